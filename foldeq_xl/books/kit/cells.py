"""A sheet's cells as XML.

openpyxl holds the cells, and writes the rest of the sheet. It is several times slower at writing
cells, and it can neither store a formula's value nor let an array spill.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from openpyxl import Workbook
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.formula import ArrayFormula

from foldeq_xl.ooxml.parts import WORKBOOK, Parts, add_part, patched

_OFFICE = "http://schemas.openxmlformats.org"
_SPILLS = ' cm="1"'
"""Marks an array formula as one that spills, by pointing at the entry below."""
_DYNAMIC_ARRAYS = (
    f'<metadata xmlns="{_OFFICE}/spreadsheetml/2006/main" '
    'xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">'
    '<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" '
    'pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" '
    'clearComments="1" assign="1" coerce="1" cellMeta="1"/></metadataTypes>'
    '<futureMetadata name="XLDAPR" count="1"><bk><extLst>'
    '<ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">'
    '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>'
    '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>'
)


class _Computed(NamedTuple):
    """A formula, or an empty cell into which one spills."""

    row: int
    column: int
    start: str
    formula: str = ""

    def xml(self, value: str | float | None) -> str:
        if value is None:
            return f"{self.start}>{self.formula}<v/></c>" if self.formula else f"{self.start}/>"
        if isinstance(value, str):
            kind = ' t="e"' if value in ERROR_CODES else ' t="str"'
        else:
            kind = ' t="b"' if isinstance(value, bool) else ""
        return f"{self.start}{kind}>{self.formula}<v>{value_text(value)}</v></c>"


class SheetCells:
    """The rows of one sheet. Take them before the workbook is saved, as that lists their styles."""

    def __init__(self, sheet: Any, known: Mapping[str, str | float]) -> None:
        self._known, self._extent = known, sheet.calculate_dimension()
        self.spilled: set[tuple[int, int]] = set()
        self._styles: dict[bytes, str] = {}
        rows: dict[int, list[str | _Computed]] = {row: [] for row in sheet.row_dimensions}
        for (row, column), cell in sorted(sheet._cells.items()):
            rows.setdefault(row, []).append(self._piece(row, column, cell))
        self._pieces: list[str | _Computed] = []
        for row, cells in sorted(rows.items()):
            looks = "".join(f' {name}="{its}"' for name, its in sheet.row_dimensions.get(row, ()))
            self._pieces += [f'<row r="{row}"{looks}>', *cells, "</row>"]

    def put_into(self, outline: str, value_at: Callable[[int, int], Any] = lambda *_: None) -> str:
        """The sheet as saved `without_cells`, made whole, with a value for each formula."""
        rows = "".join(
            piece if isinstance(piece, str) else piece.xml(value_at(piece.row, piece.column))
            for piece in self._pieces
        )
        outline = patched(outline, '<dimension ref="[^"]*"', f'<dimension ref="{self._extent}"')
        return patched(
            outline, "<sheetData>.*</sheetData>|<sheetData ?/>", f"<sheetData>{rows}</sheetData>"
        )

    def _style(self, cell: Any) -> str:
        looks = bytes(cell._style or b"")
        if looks not in self._styles:
            self._styles[looks] = f' s="{cell.style_id}"' if cell.has_style else ""
        return self._styles[looks]

    def _piece(self, row: int, column: int, cell: Any) -> str | _Computed:
        value, style = cell.value, self._style(cell)
        start = f'<c r="{get_column_letter(column)}{row}"{style}'
        if isinstance(value, ArrayFormula):
            self.spilled.update(CellRange(value.ref).cells)
            formula = f'<f t="array" ref="{value.ref}">{escape(str(value.text)[1:])}</f>'
            return _Computed(row, column, start + _SPILLS, formula)
        if cell.data_type == "f":
            computed = _Computed(row, column, start, f"<f>{escape(value[1:])}</f>")
            known = self._known.get(cell.coordinate) if self._known else None
            return computed if known is None else computed.xml(known)
        if (row, column) in self.spilled:
            return _Computed(row, column, start)
        if value is None:
            return f"{start}/>" if style else ""
        if value == "":
            return f'{start} t="inlineStr"/>'
        if isinstance(value, str):
            kept = "" if value == value.strip() else ' xml:space="preserve"'
            return f'{start} t="inlineStr"><is><t{kept}>{escape(value)}</t></is></c>'
        return f"{start}><v>{to_excel(value) if cell.data_type == 'd' else value:.16g}</v></c>"


@contextmanager
def without_cells(workbook: Workbook) -> Iterator[None]:
    """Hide every sheet's cells from openpyxl, which has no public way to leave them unsaved."""
    held: dict[Any, Any] = {}
    try:
        for sheet in workbook.worksheets:
            held[sheet], sheet._cells = sheet._cells, {}
        yield
    finally:
        for sheet, cells in held.items():
            sheet._cells = cells


def declare_spills(parts: Parts) -> None:
    add_part(
        parts,
        "xl/metadata.xml",
        _DYNAMIC_ARRAYS,
        media="application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml",
        owner=WORKBOOK,
        role=f"{_OFFICE}/officeDocument/2006/relationships/sheetMetadata",
    )


def value_text(value: str | float) -> str:
    """A computed value as XML. Adding 0.0 turns -0 into 0."""
    return escape(value) if isinstance(value, str) else f"{value + 0.0:.15g}"
