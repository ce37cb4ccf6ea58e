"""Keeping a blank cell from passing for 0.

Some versions of Excel give an add-in 0 for a blank cell, alone or in a range (office-js issues 4702
and 5262). A 0 is therefore refused wherever a blank would give another answer. The text "0" is
never in doubt, and neither is ``D2&""``.
"""

from typing import Any

from foldeq_xl.catalog.cells import Rows, as_rows
from foldeq_xl.catalog.function import Arg
from foldeq_xl.catalog.kinds import CellLayout, Content, Kind


def read(arg: Arg, given: Any, *, strict: bool) -> Rows:
    """An argument's cells, with an error in place of each 0 that is in doubt.

    Where a blank would be an error, as for a required number, a 0 is in doubt only if ``strict``.
    """
    rows = [list(map(_without_null, row)) for row in as_rows(arg.name, given)]
    if arg.kind.blank_is_zero or arg.default == 0:
        return rows
    if _zeros_can_only_be_blanks(arg.kind, rows):
        return [[None if _is_zero(cell) else cell for cell in row] for row in rows]

    doubt = (
        f"#VALUE! {arg.name} has a 0 or a blank cell, which Excel may not tell apart; "
        'write a zero as "0", or cells as D2&""'
    )
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            if _is_zero(cell) and (strict or _blank_is_allowed(arg, rows, down, across)):
                row[across] = doubt
    return rows


def _zeros_can_only_be_blanks(kind: Kind, rows: Rows) -> bool:
    """Whether a 0 would mean nothing: in words, among hands, or alone where a table belongs."""
    if kind.content is Content.WORDS:
        return True
    if kind.layout is CellLayout.JOINED:
        return not all(_is_zero(cell) for row in rows for cell in row)
    return len(rows) == len(rows[0]) == 1 and not kind.takes_one_number


def _blank_is_allowed(arg: Arg, rows: Rows, down: int, across: int) -> bool:
    """Whether a blank in this cell would give another answer, rather than an error."""
    if arg.kind.content is not Content.NUMBERS:
        return True
    if arg.kind.layout is CellLayout.LIST:
        return (down, across) == (len(rows) - 1, len(rows[0]) - 1)
    if arg.kind.layout is CellLayout.TABLE:
        return all(map(_is_zero, rows[down]))
    return arg.optional


def _is_zero(cell: Any) -> bool:
    return cell == 0 and cell is not False


def _without_null(cell: Any) -> Any:
    """From Pyodide 0.28 JavaScript's null is not None, and older xlwings passes it on."""
    return None if type(cell).__name__ == "JsNull" else cell
