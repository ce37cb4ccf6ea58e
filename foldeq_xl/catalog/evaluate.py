"""Cells in, cells out: what every host that runs Python calls.

Single-value arguments broadcast as Excel's do, and each element succeeds or fails alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.catalog.cells import (
    Answer,
    Cell,
    CellError,
    IncomingError,
    Rows,
    as_rows,
    is_blank,
    used_size,
)
from foldeq_xl.catalog.function import Arg, Function
from foldeq_xl.catalog.kinds import Block, Content
from foldeq_xl.catalog.returns import TOO_LARGE
from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError, FoldeqError, WrongKindError
from foldeq_xl.core.tables import Format

MAX_RANGE_TEXT = 100_000
"""The most characters, summed over the distinct hand ranges in one broadcast argument."""
WHOLE_LINE = 16_384
"""A range this long is a whole row or column of the sheet, so only its used part is read."""
_LARGEST_SPILL = 3_000_000
"""The work that each function's ``max_cells`` stands for."""


def evaluate(function: Function, cells: Sequence[Any], work: float = budget.FULL) -> Answer:
    """The function's value, a list of rows of values, or an error value. Bad input never raises.

    Each of ``cells`` is a number, text, None for a blank, a list, or a list of rows. ``work`` is
    the formula's budget, which a slow host sets lower.
    """
    try:
        with np.errstate(all="ignore"), budget.limited_to(work):
            return _evaluate(function, cells)
    except (FoldeqError, IncomingError) as error:
        return CellError.of(error)


def _evaluate(function: Function, cells: Sequence[Any]) -> Answer:
    if len(cells) > len(function.args):
        raise WrongKindError(f"too many arguments for {function.signature}")
    given: dict[str, Rows] = {arg.name: [[None]] for arg in function.args[len(cells) :]}
    spills = False
    for arg, cell in zip(function.args, cells, strict=False):
        rows = given[arg.name] = [[cell]] if type(cell) is float else _rows(arg.name, cell)
        if (len(rows) > 1 or len(rows[0]) > 1) and arg.kind.broadcasts:
            if not function.returns.single:
                raise WrongKindError(f"{arg.name} must be one value, as the answer fills a range")
            spills = True
    if spills:
        return _spill(function, given)

    values: dict[str, Any] = {}
    for arg in function.args:
        value = _read(arg, given[arg.name])
        values[arg.name] = (
            values[value.name] * arg.share_copied if isinstance(value, Arg) else value
        )
    return function.returns.cells(function.compute(*values.values()), given[function.args[0].name])


def _rows(name: str, cell: Any) -> Rows:
    if type(cell) is list and len(cell) == 1 and type(cell[0]) is list and cell[0]:
        return cell  # one row, which is how xlwings hands over even a single cell
    return as_rows(name, cell)


def _read(arg: Arg, rows: Rows) -> Any:
    """The value of a block or of one cell. For a blank, the default."""
    if isinstance(arg.kind, Block):
        value = arg.kind.read(arg.name, rows)
    else:
        value = None if is_blank(rows[0][0]) else arg.kind.read(arg.name, rows[0][0])
    if value is None and arg.default is None:
        raise WrongKindError(f"{arg.name} is blank")
    return arg.default if value is None else value


@dataclass
class _Spill:
    """A spilled result being built: its flattened cells, and a mask of those not yet failed."""

    shape: tuple[int, int]
    cells: NDArray[np.object_]
    pending: NDArray[np.bool_]

    @classmethod
    def of(cls, height: int, width: int) -> "_Spill":
        return cls((height, width), np.empty(height * width, object), np.ones(height * width, bool))

    def fail(self, where: NDArray[np.bool_], errors: Any) -> None:
        """Set the marked elements to errors. An element that has already failed keeps its error."""
        where = where & self.pending
        self.cells[where] = np.broadcast_to(errors, where.shape)[where]
        self.pending &= ~where

    def stretch(self, grid: NDArray[Any], filler: Any) -> NDArray[Any]:
        """One value per element: single rows and columns repeat, and short ones are filled."""
        full = np.full(self.shape, filler, grid.dtype)
        full[tuple(slice(size if size > 1 else None) for size in grid.shape)] = grid
        return full.ravel()

    def read(self, arg: Arg, rows: Rows) -> Floats:
        """An argument's number for each element; NaN where it copies another argument."""
        shape = len(rows), len(rows[0])
        cells = [cell for row in rows for cell in row]
        wanted = np.flatnonzero(self.pending) if shape == self.shape else np.arange(len(cells))
        values = _read_each(arg, [cells[place] for place in wanted.tolist()])
        numbers, errors = np.full(shape, np.nan), np.full(shape, None, object)
        numbers.flat[wanted] = [one if type(one) is float else np.nan for one in values]
        errors.flat[wanted] = [one if type(one) is CellError else None for one in values]
        fits = all(size in (1, full) for size, full in zip(shape, self.shape, strict=True))
        if errors.any() or not fits:
            errors = self.stretch(errors, CellError("#N/A", f"{arg.name} has no cell for this one"))
            self.fail(errors.astype(bool), errors)
        return self.stretch(numbers, np.nan)


def _read_each(arg: Arg, cells: list[Any]) -> list[Any]:
    """The value of each cell, or its error. A text is read once, however many cells hold it."""

    def read(cell: Any) -> Any:
        try:
            return _read(arg, [[cell]])
        except (FoldeqError, IncomingError) as error:
            return CellError.of(error)

    texts = {cell for cell in cells if type(cell) is str}
    if arg.kind.content is Content.RANGES and sum(map(len, texts)) > MAX_RANGE_TEXT:
        raise DomainError(f"{arg.name} has over {MAX_RANGE_TEXT:,} characters of different ranges")
    known = {text: read(text) for text in texts}
    domain = arg.kind.each_number
    if domain and set(map(type, cells)) == {float} and domain.holds(np.array(cells)).all():
        return cells  # the usual case, and much quicker
    return [known[cell] if type(cell) is str else read(cell) for cell in cells]


def _spill(function: Function, given: dict[str, Rows]) -> list[list[Cell]]:
    grids = _trim({arg.name: given[arg.name] for arg in function.args if arg.kind.broadcasts})
    height = max(len(rows) for rows in grids.values())
    width = max(len(rows[0]) for rows in grids.values())
    if height * width > function.max_cells:
        raise DomainError(
            f"the answer would fill {height * width:,} cells; the limit is {function.max_cells:,}"
        )
    budget.check_count(height * width, _LARGEST_SPILL // function.max_cells, "cells")

    spill = _Spill.of(height, width)
    blocks = {
        arg.name: _read(arg, given[arg.name]) for arg in function.args if arg.name not in grids
    }
    numbers: dict[str, Floats] = {}
    for arg in function.args:
        if arg.name in grids:
            own = numbers[arg.name] = spill.read(arg, grids[arg.name])
            if isinstance(arg.default, Arg):
                copied = numbers[arg.default.name] * arg.share_copied
                numbers[arg.name] = np.where(np.isnan(own), copied, own)

    _compute(function, blocks, numbers, spill)
    rows: list[list[Cell]] = spill.cells.reshape(spill.shape).tolist()
    return rows


def _trim(grids: dict[str, Rows]) -> dict[str, Rows]:
    """Whole rows and columns, cut back to the last cell that any argument uses."""
    whole = [name for name, rows in grids.items() if max(len(rows), len(rows[0])) >= WHOLE_LINE]
    sizes = [
        used_size(rows) if name in whole else (len(rows), len(rows[0]))
        for name, rows in grids.items()
    ]
    # Keep at least two cells, because a single cell would be broadcast.
    height, width = (max(2, *used) for used in zip(*sizes, strict=True))
    for name in whole:
        rows = grids[name][: height if len(grids[name]) >= WHOLE_LINE else None]
        grids[name] = [row[:width] for row in rows] if len(rows[0]) >= WHOLE_LINE else rows
    return grids


def _compute(
    function: Function, blocks: dict[str, Any], numbers: dict[str, Floats], spill: _Spill
) -> None:
    """Compute all elements in one call.

    If it raises, fail the elements at fault and try the rest.
    """
    while spill.pending.any():
        live = spill.pending.copy()
        try:
            values = function.compute(**blocks, **{name: numbers[name][live] for name in numbers})
        except FoldeqError as error:
            live[live.copy()] = True if error.where is None else error.where
            spill.fail(live, CellError.of(error))
        else:
            if function.returns.format is not Format.TEXT:
                values = np.where(np.isfinite(values), values + 0.0, np.array(TOO_LARGE))
            spill.cells[live] = values
            return
