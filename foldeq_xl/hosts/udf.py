"""A declaration as an xlwings function."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import xlwings as xw

from foldeq_xl.catalog.cells import Cell, CellError
from foldeq_xl.catalog.evaluate import evaluate
from foldeq_xl.catalog.function import Function

CATEGORY = "Poker (foldeq_xl)"


def as_udf(function: Function) -> Callable[..., Any]:
    """The function, registered with its help. xlwings cannot return errors, so they are text."""
    signature = Signature(
        [
            Parameter(
                arg.name,
                Parameter.POSITIONAL_OR_KEYWORD,
                default=None if arg.optional else Parameter.empty,
            )
            for arg in function.args
        ]
    )

    def udf(*cells: Any, **named: Any) -> Any:
        if named:
            bound = signature.bind(*cells, **named)
            bound.apply_defaults()
            cells = bound.args
        answer = evaluate(function, cells)
        if isinstance(answer, list):
            return [[_shown(cell) for cell in row] for row in answer]
        return _shown(answer)

    udf.__name__ = udf.__qualname__ = function.name
    udf.__doc__ = function.help
    udf.__signature__ = signature  # type: ignore[attr-defined]
    for arg in function.args:
        # ndim=2 tells a row from a column, and err_to_str an error from a blank.
        udf = xw.arg(arg.name, doc=arg.full_help, ndim=2, err_to_str=True)(udf)
    registered: Callable[..., Any] = xw.func(category=CATEGORY)(udf)
    return registered


def _shown(cell: Cell) -> float | str:
    return str(cell) if isinstance(cell, CellError) else cell
