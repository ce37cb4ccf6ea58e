"""One worksheet. Rows and columns count from 1."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import Any, Literal

from openpyxl.cell import Cell
from openpyxl.styles.cell_style import StyleArray
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.theme import Style
from foldeq_xl.catalog.formula import Expr, Term

ROW_HEIGHT = 18
_LINE_HEIGHT = 15


def at(row: int, column: int, fix: Literal["", "row", "column", "both"] = "") -> Expr:
    """A cell's address. ``fix`` says what stays put when the formula is filled."""
    across = "$" if fix in ("column", "both") else ""
    down = "$" if fix in ("row", "both") else ""
    return Expr(f"{across}{get_column_letter(column)}{down}{row}")


@dataclass(frozen=True)
class Area:
    """A rectangle of cells on a page."""

    page: "Page"
    top: int
    left: int
    height: int = 1
    width: int = 1

    @property
    def bottom(self) -> int:
        return self.top + self.height - 1

    @property
    def right(self) -> int:
        return self.left + self.width - 1

    @property
    def local(self) -> Expr:
        """Its fixed address, for a formula on the same page."""
        first, last = at(self.top, self.left, "both"), at(self.bottom, self.right, "both")
        return first if first == last else Expr(f"{first}:{last}")

    @property
    def ref(self) -> Expr:
        """Its fixed address, for a formula on any page."""
        return Expr(f"{quote_sheetname(self.page.sheet.title)}!{self.local}")

    @property
    def cells(self) -> str:
        """Its address as openpyxl takes it."""
        return self.local.text.replace("$", "")

    def each(self) -> list[Expr]:
        """The address of each of its cells, row by row."""
        rows, columns = range(self.top, self.bottom + 1), range(self.left, self.right + 1)
        return [at(row, column) for row in rows for column in columns]

    def row(self, index: int) -> "Area":
        return Area(self.page, self.top + index, self.left, 1, self.width)

    def column(self, index: int) -> "Area":
        return Area(self.page, self.top, self.left + index, self.height, 1)

    def named(self, name: Expr | str) -> Expr:
        """Give it a workbook-wide name, so that formulas read as words."""
        name = str(name)
        names = self.page.sheet.parent.defined_names  # type: ignore[union-attr]
        if name in names:
            raise ValueError(f"the name {name} is taken")
        names[name] = DefinedName(name, attr_text=self.ref.text)
        return Expr(name)


class Page:
    """A sheet with its title in A1 and its purpose in A2, one page wide in print."""

    def __init__(self, sheet: Worksheet, title: str, purpose: str, widths: Sequence[float]) -> None:
        self.sheet = sheet
        self.widths = widths
        self._styles: dict[Style, StyleArray] = {}
        for column, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.sheet_view.showGridLines = False
        sheet.sheet_format.defaultRowHeight = ROW_HEIGHT
        sheet.sheet_format.customHeight = True
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.fitToHeight = 0
        sheet.page_setup.orientation = "landscape" if sum(widths) > 125 else "portrait"
        margins = sheet.page_margins
        margins.left = margins.right = margins.top = margins.bottom = 0.5

        self.put(1, 1, title, theme.TITLE)
        self.put(2, 1, purpose, theme.NOTE.but(size=11))
        sheet.row_dimensions[1].height = 28

    @property
    def part(self) -> str:
        """The name of its XML in the saved workbook."""
        return f"xl/worksheets/sheet{self.sheet.parent.index(self.sheet) + 1}.xml"  # type: ignore[union-attr]

    def put(self, row: int, column: int, value: "Term | None", style: Style = theme.TEXT) -> Area:
        """Write a formula, a number, or text that stays text whatever it starts with."""
        self._write([row], [column], [value], style)
        return Area(self, row, column)

    def put_row(self, row: int, left: int, values: Sequence["Term | None"], style: Style) -> Area:
        self._write(repeat(row), count(left), values, style)
        return Area(self, row, left, 1, len(values))

    def put_column(
        self, top: int, column: int, values: Sequence["Term | None"], style: Style
    ) -> Area:
        self._write(count(top), repeat(column), values, style)
        return Area(self, top, column, len(values), 1)

    def spill(self, area: Area, formula: str, style: Style) -> None:
        """A formula that fills ``area``. Excel would put an @ before a plain one."""
        for row in range(area.top, area.bottom + 1):
            self.put_row(row, area.left, [None] * area.width, style)
        self.sheet.cell(area.top, area.left).value = ArrayFormula(area.cells, f"={formula}")

    def across(self, row: int, left: int = 1, right: int | None = None) -> Area:
        """Part of a row; by default, up to the page's edge."""
        return Area(self, row, left, 1, (right or len(self.widths)) - left + 1)

    def heading(self, line: Area, text: "Term | None") -> None:
        self.put_row(line.top, line.left, [text] + [None] * (line.width - 1), theme.HEADING)

    def paragraph(
        self, line: Area, text: "Term | None", style: Style = theme.TEXT, lines: int = 1
    ) -> None:
        """Wrapped text. Rows do not grow for merged cells, so a formula must state its lines."""
        self.put(line.top, line.left, text, style.but(wrap=True))
        if line.width > 1:
            self.sheet.merge_cells(line.cells)
        self.fit(line, text if isinstance(text, str) else "\n" * (lines - 1), style)

    def fit(self, line: Area, text: str, style: Style = theme.TEXT) -> None:
        """Make a row tall enough for wrapped text."""
        room = int(sum(self.widths[line.left - 1 : line.right]) * 11 / style.size)
        lines = sum(len(textwrap.wrap(part, room)) or 1 for part in text.split("\n"))
        row = self.sheet.row_dimensions[line.top]
        row.height = max(row.height or ROW_HEIGHT, lines * _LINE_HEIGHT * style.size / 11 + 4)

    def freeze(self, body: Area) -> None:
        """Keep what is above and to the left of ``body`` in view, and its header in print."""
        self.sheet.freeze_panes = at(body.top, body.left).text
        self.sheet.print_title_rows = f"{body.top - 1}:{body.top - 1}"

    def print_on_one_page(self) -> None:
        self.sheet.page_setup.fitToHeight = 1

    def _write(
        self, rows: Iterable[int], columns: Iterable[int], values: Iterable[Any], style: Style
    ) -> None:
        looks = self._looks(style)
        for row, column, value in zip(rows, columns, values, strict=False):
            cell: Any = self.sheet.cell(
                row, column, f"={value}" if isinstance(value, Expr) else value
            )
            if isinstance(value, str):
                cell.data_type = "s"
            cell._style = StyleArray(looks)

    def _looks(self, style: Style) -> StyleArray:
        """Setting a style in openpyxl is far slower than copying one already set."""
        if style not in self._styles:
            sample: Any = Cell(self.sheet, 1, 1)
            style.apply(sample)
            self._styles[style] = sample._style
        return self._styles[style]
