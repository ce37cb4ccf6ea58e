"""A filterable table of up to a million rows.

openpyxl lays out the sheet, its headings and its styles. It cannot store a formula's value, and
even its write-only mode is slow, so the rows are streamed into the sheet as it is saved.
"""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Generic, TypeAlias, TypeVar
from xml.sax.saxutils import escape

from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import Area
from foldeq_xl.books.kit.theme import Style
from foldeq_xl.catalog.formula import Expr
from foldeq_xl.ooxml.parts import Parts, append, patched
from foldeq_xl.review.reading.hand import NO_TIME

Item = TypeVar("Item")
Value: TypeAlias = str | float | Decimal | datetime | None
CellFinder: TypeAlias = Callable[[str], Expr]
"""Gives the cell under a heading, in the row that a formula is in."""

TEXT = theme.TEXT.but(border="under")
WORDS = TEXT.but(align="center")

_ROW = "\0"
"""A placeholder for the row number. It cannot occur in text, because `printable` replaces it."""
_LONGEST_TEXT = 16_000
_TALLEST_ROW = 400
_CARD = re.compile(r"\b([2-9TJQKA][shdc])\b")
_ILLEGAL = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_IDS_ARE_TEXT = (
    '<ignoredErrors><ignoredError sqref="A1:A1048576" numberStoredAsText="1"/></ignoredErrors>'
)


@dataclass(frozen=True)
class ListingColumn(Generic[Item]):
    """A column of a `Listing`. If it has a ``formula``, ``value`` gives the number to store."""

    title: str
    width: float
    value: Callable[[Item], Value]
    style: Style = WORDS
    formula: Callable[[CellFinder], Expr] | None = None
    has_cards: bool = False
    """Whether to give each suit in its text a colour."""
    folded: bool = False
    """Whether it starts hidden, behind a + above the sheet."""


class Listing(Generic[Item]):
    """A sheet with a row per item.

    Without a title, the headings are in row 1, where tools such as pandas expect them. A ``header``
    row further down leaves room for more above the table.
    """

    def __init__(
        self,
        book: Book,
        name: str,
        columns: Sequence[ListingColumn[Item]],
        items: Sequence[Item],
        title: str = "",
        purpose: str = "",
        header: int | None = None,
    ) -> None:
        self.columns, self.items = columns, items
        self._wrapped = [column for column in columns if column.style.wrap]
        self.page = page = book.page(name, title, purpose, [column.width for column in columns])
        is_at_the_top, header = header is None, header or (4 if title else 1)
        self.body = Area(page, header + 1, 1, max(len(items), 1), len(columns))

        self._styles = []
        for place, column in enumerate(columns, 1):
            page.put(header, place, column.title, theme.HEADER.but(wrap=True))
            page.put(self.body.top, place, None, column.style)
            self._styles.append(page.sheet.cell(self.body.top, place).style_id)
            if column.folded:
                looks = page.sheet.column_dimensions[get_column_letter(place)]
                looks.hidden, looks.outlineLevel = True, 1

        book.finishing_touches.append(self._let_ids_be_text)
        sheet = page.sheet
        sheet.auto_filter.ref = Area(page, header, 1, self.body.height + 1, len(columns)).cells
        if is_at_the_top:
            sheet.row_dimensions[header].height = 48 if title else 34
            page.freeze(self.body.column(0 if title else 1))

    def note(self, text: str) -> None:
        """A second line under the title."""
        self.page.put(3, 1, text, theme.NOTE)

    def column(self, title: str) -> Area:
        return self.body.column([column.title for column in self.columns].index(title))

    def fill(self, sheet_xml: str) -> Iterator[str]:
        """The sheet as openpyxl saved it, with the rows in place of its one blank row."""
        corner = self.body.cells.rpartition(":")[2]
        sheet_xml = patched(sheet_xml, '<dimension ref="[^"]*"', f'<dimension ref="A1:{corner}"')
        yield sheet_xml[: sheet_xml.index(f'<row r="{self.body.top}"')]

        columns = [self._cells(place) for place in range(len(self.columns))]
        for index, cells in enumerate(zip(*columns, strict=True)):
            row = f'<row r="{_ROW}"{self._row_attributes(index)}>{"".join(cells)}</row>'
            yield row.replace(_ROW, str(self.body.top + index))

        yield sheet_xml[sheet_xml.index("</sheetData>") :]

    def _let_ids_be_text(self, parts: Parts) -> None:
        """Or Excel would flag each hand's number as a number stored as text."""
        append(parts, self.page.part, "worksheet", _IDS_ARE_TEXT)

    def _row_attributes(self, index: int) -> str:
        if not self._wrapped:
            return ""
        lines = max(_lines(column, self.items[index]) for column in self._wrapped)
        return f' ht="{min(15 * max(lines, 1) + 5, _TALLEST_ROW)}" customHeight="1"'

    def _cells(self, place: int) -> Iterator[str]:
        """A column's cells as XML. Most values recur, so each is written out only once."""
        column = self.columns[place]
        start = f'<c r="{get_column_letter(place + 1)}{_ROW}" s="{self._styles[place]}"'
        as_xml = _with_suits_coloured if column.has_cards else _text
        formula = escape(column.formula(self._cell).text) if column.formula else ""

        @lru_cache(maxsize=1 << 12)
        def cell(value: Value) -> str:
            if value in (None, "", NO_TIME):
                return f"{start}/>"
            if formula:
                return f"{start}><f>{formula}</f><v>{value}</v></c>"
            if isinstance(value, str):
                return f'{start} t="inlineStr"><is>{as_xml(value)}</is></c>'
            return f"{start}><v>{to_excel(value) if isinstance(value, datetime) else value}</v></c>"

        return map(cell, map(column.value, self.items))

    def _cell(self, title: str) -> Expr:
        return Expr(get_column_letter(self.column(title).left) + _ROW)


def _lines(column: ListingColumn[Item], item: Item) -> int:
    text, width = str(column.value(item)), int(column.width)
    return _wrapped_lines(text, width) if len(text) > width or "\n" in text else 1


@lru_cache(maxsize=1 << 12)
def _wrapped_lines(text: str, width: int) -> int:
    return sum(len(textwrap.wrap(line, width)) for line in text.splitlines())


def printable(text: str) -> str:
    """Text that a workbook can hold. Control characters become their symbols, such as ␇."""

    def symbol(found: re.Match[str]) -> str:
        code = ord(found[0])
        return chr(0x2400 + code if code < 0x20 else 0xFFFD)

    return _ILLEGAL.sub(symbol, text[:_LONGEST_TEXT])


def _text(text: str) -> str:
    xml = _LIKE_AN_ESCAPE.sub("_x005F_", escape(printable(text)))
    return f"<t>{xml}</t>" if text == text.strip() else f'<t xml:space="preserve">{xml}</t>'


def _with_suits_coloured(text: str) -> str:
    """The cell's value is still plain text, such as "Ah Qd", which the card functions can read."""
    pieces = _CARD.split(text)
    if len(pieces) == 1:
        return _text(text)
    return "".join([_run(piece, place % 2 == 1) for place, piece in enumerate(pieces) if piece])


@lru_cache(maxsize=1 << 12)
def _run(text: str, is_card: bool) -> str:
    colour, bold = (theme.SUITS[text[1]], "<b/>") if is_card else (theme.INK, "")
    font = f'<rFont val="Calibri"/>{bold}<color rgb="FF{colour}"/><sz val="11"/>'
    return f"<r><rPr>{font}</rPr>{_text(text)}</r>"
