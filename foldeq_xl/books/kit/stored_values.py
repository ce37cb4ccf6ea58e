"""Formulas' values, for readers that do not calculate: Protected View, previews and pandas.

ironcalc computes them, but its own save drops charts and validation, so only the values are taken.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any
from xml.sax.saxutils import unescape
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.utils.cell import range_to_tuple

from foldeq_xl.books.kit.cells import SheetCells, value_text
from foldeq_xl.ooxml.parts import Parts

if TYPE_CHECKING:
    from ironcalc import Model

_CHART_SOURCE = re.compile(r"<(num|str)Ref><f>([^<]+)</f>")

_Reader = Callable[[str, str, int, int], Any]
"""From the kind of a series ("num" or "str"), a sheet's name, a row and a column to the value."""


def can_store_values() -> bool:
    """Whether ironcalc loads. Some machines have no build of it, or lack a library it needs."""
    try:
        return hasattr(import_module("ironcalc"), "load_from_xlsx")
    except (ImportError, OSError):
        return False


def store_cells(parts: Parts, workbook: Workbook, sheets: Sequence[SheetCells]) -> None:
    """Put the cells, with their values, into ``parts``, which is ``workbook`` saved without them.

    Charts get their points too. Without ironcalc, only those of fixed tables do, and formulas have
    no values. The file still asks to be calculated when it is opened.
    """
    names = [f"xl/worksheets/sheet{place + 1}.xml" for place in range(len(sheets))]
    unvalued = {
        name: cells.put_into(parts[name]) for name, cells in zip(names, sheets, strict=True)
    }
    if not can_store_values():
        parts |= unvalued
        _cache_charts(parts, partial(_fixed_value, workbook))
        return
    model = _calculated(parts | unvalued)
    for place, name in enumerate(names):
        parts[name] = sheets[place].put_into(parts[name], partial(model.get_cell_value, place))
    _cache_charts(parts, partial(_computed_value, model, workbook.sheetnames))


def _calculated(parts: Parts) -> "Model":
    import ironcalc

    with TemporaryDirectory() as folder:
        path = Path(folder, "draft.xlsx")
        with ZipFile(path, "w") as draft:
            for name, xml in parts.items():
                draft.writestr(name, xml)
        model = ironcalc.load_from_xlsx(str(path))
    model.evaluate()
    return model


def _computed_value(
    model: "Model", sheet_names: Sequence[str], kind: str, sheet: str, row: int, column: int
) -> Any:
    read = model.get_formatted_cell_value if kind == "str" else model.get_cell_value
    return read(sheet_names.index(sheet), row, column)


def _fixed_value(workbook: Workbook, kind: str, sheet: str, row: int, column: int) -> Any:
    cell = workbook[sheet].cell(row, column)
    return None if cell.data_type == "f" else cell.value


def _cache_charts(parts: Parts, read: _Reader) -> None:
    for name, xml in parts.items():
        if name.startswith("xl/charts/chart"):
            parts[name] = _CHART_SOURCE.sub(partial(_cached_series, read), xml)


def _cached_series(read: _Reader, source: re.Match[str]) -> str:
    kind = source[1]
    title, (left, top, right, bottom) = range_to_tuple(unescape(source[2]))
    values = [
        read(kind, title, row, column)
        for row in range(top or 1, (bottom or 1) + 1)
        for column in range(left or 1, (right or 1) + 1)
    ]
    points = "".join(
        f'<pt idx="{index}"><v>{value_text(value)}</v></pt>'
        for index, value in enumerate(values)
        if value is not None and (kind == "str" or not isinstance(value, str))
    )
    return f'{source[0]}<{kind}Cache><ptCount val="{len(values)}"/>{points}</{kind}Cache>'
