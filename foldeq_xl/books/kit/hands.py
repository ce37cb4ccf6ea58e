"""The 169 starting hands: fixed tables with a row for each, and 13 x 13 maps over them."""

from collections.abc import Callable, Mapping

from foldeq_xl.books.kit import grids, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form, percent_text
from foldeq_xl.books.kit.inputs import OneOf
from foldeq_xl.books.kit.page import Area, Page, at
from foldeq_xl.books.kit.table import FIXED, SheetTable
from foldeq_xl.cards import HAND_NAMES, range_combos
from foldeq_xl.cards.deck import ACES_FIRST
from foldeq_xl.catalog.formula import IF, Expr, Term, join, xl
from foldeq_xl.core.domains import Floats

NAMES = list(HAND_NAMES)
MAP_WIDTHS = [3.5] + [6.7] * 13
LAYOUT = "Pairs are on the diagonal, suited hands above it and offsuit hands below."
MAP_HEIGHT = 29
"""Rows from the title of one map to the title of the next."""
NAME_COLUMN = Expr("hand_names")
HAND_LIST = OneOf(NAME_COLUMN, theme.AS_TEXT, "a hand such as TT, AKs or AKo")

_COMBOS = Expr("combos")
_DECIMALS = 10
_HALF_HEIGHT = 13
_NAME = theme.CELL.but(size=10, bold=True, border="upper half")


def fixed_table(
    book: Book,
    sheet: str,
    title: str,
    columns: Mapping[str, Floats],
    format: str,
) -> Area:
    """A hidden sheet of figures that only Python can compute: a column for each 13 x 13 grid."""
    widest = max(len(name) for name in columns)
    page = book.workings(sheet, title, FIXED, [8] + [min(max(widest + 3, 7), 30)] * len(columns))
    table = SheetTable(page, 4, len(NAMES))
    table.add("Hand", NAMES)
    for name, grid in columns.items():
        table.add(name, grid.ravel().round(_DECIMALS).tolist(), format)
    figures = Area(page, table.body.top, 2, len(NAMES), len(columns))
    page.freeze(figures)
    return figures


def workings(page: Page, top: int, form: Form) -> tuple[SheetTable, Expr]:
    """A live table with a row for each hand, and the cell that holds the row's number."""
    table = SheetTable(page, top, len(NAMES), form)
    page.freeze(table.body)
    number = table.add("No.", range(1, len(NAMES) + 1))
    table.add("Hand", NAMES, name=NAME_COLUMN)
    table.add("Combos", [range_combos(name) for name in NAMES], name=_COMBOS)
    return table, number.cell


def share_of_hands(played: Expr) -> Expr:
    """As text, the share of all combos played, from a column of `workings` that says how often."""
    return percent_text(xl.SUMPRODUCT(played * _COMBOS) / xl.SUM(_COMBOS))


class HandMap:
    """A titled 13 x 13 chart. Each hand takes two cells: its name, and its value underneath."""

    def __init__(self, corner: Area, title: Term, by_hand: Expr, format: str) -> None:
        """``by_hand`` is a column of the `workings` table."""
        page, top, left = corner.page, corner.top + 2, corner.left + 1
        page.heading(page.across(corner.top, corner.left, corner.left + 13), title)
        page.put_row(top - 1, corner.left, [None, *ACES_FIRST], theme.HEADER)
        self.body = Area(page, top, left, 26, 13)
        self.body.named(f"{by_hand}_map")
        value_style = theme.CELL.but(format=format, size=9, border="lower half")
        for down, rank in enumerate(ACES_FIRST):
            row = top + 2 * down
            page.put_column(row, corner.left, [rank, None], theme.HEADER)
            page.sheet.merge_cells(Area(page, row, corner.left, 2).cells)
            for half in (row, row + 1):
                page.sheet.row_dimensions[half].height = _HALF_HEIGHT
            for across in range(13):
                column = left + across
                beside, above = at(row, corner.left, "column"), at(top - 1, column, "row")
                if across == down:
                    name = join(beside, above)
                else:
                    name = join(beside, above, "s") if across > down else join(above, beside, "o")
                page.put(row, column, name, _NAME)
                value = xl.INDEX(by_hand, xl.MATCH(at(row, column), NAME_COLUMN, 0))
                page.put(row + 1, column, value, value_style)

    def colour(self, when: Callable[[Expr], Expr], colour: str) -> None:
        """Fill both cells of each hand whose value passes ``when``. The first rule to pass wins."""
        top, left = self.body.top, self.body.left
        value = IF(self._is_name, at(top + 1, left), at(top, left))
        grids.highlight(self.body, lambda _: xl.AND(value.differs(""), when(value)), colour)

    def colour_by_sign(self, large: float) -> None:
        """Gains blue and losses orange, deeper once they reach ``large``."""
        self.colour(lambda ev: ev >= large, theme.GOOD)
        self.colour(lambda ev: ev > 0, theme.SLIGHTLY_GOOD)
        self.colour(lambda ev: ev <= -large, theme.BAD)
        self.colour(lambda ev: ev < 0, theme.SLIGHTLY_BAD)

    def colour_by_rate(self) -> None:
        """A hand that is always played is blue. A mixed one is half blue and half orange."""
        grids.highlight(
            self.body,
            lambda cell: xl.AND(xl.NOT(self._is_name), xl.N(cell) > 0, xl.N(cell) < 1),
            theme.BAD,
        )
        self.colour(lambda rate: rate > 0, theme.GOOD)

    @property
    def _is_name(self) -> Expr:
        """For a conditional format: whether the cell being coloured is in a row of names."""
        top, left = self.body.top, self.body.left
        return xl.MOD(xl.ROWS(Expr(f"{at(top, left, 'row')}:{at(top, left)}")), 2).equals(1)


def rate_format(action: str) -> str:
    """A number format that shows 100% as the action, 0% as "fold", and only a mix as a figure."""
    return f'[=1]"{action}";[=0]"fold";0.0%'
