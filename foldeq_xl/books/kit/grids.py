"""Two-way tables and heat maps."""

from collections.abc import Callable

from openpyxl.formatting.rule import ColorScaleRule, FormulaRule

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.inputs import Between
from foldeq_xl.books.kit.page import Area, at
from foldeq_xl.catalog.formula import Expr, Term

_STEPS = 20
_AXIS = Between(0.01, 100_000)


def fill(body: Area, formula: Callable[[Expr, Expr], Term], format: str) -> Area:
    """One formula over a block, of the header to its left and the header above it."""
    style = theme.CELL.but(format=format)
    for row in range(body.top, body.bottom + 1):
        for column in range(body.left, body.right + 1):
            value = formula(at(row, body.left - 1, "column"), at(body.top - 1, column, "row"))
            body.page.put(row, column, value, style)
    return body


def shade(body: Area, *, high_is_good: bool) -> None:
    """Colour shares from white at 0% to blue (good) or orange (bad) at 100%."""
    end = theme.GOOD if high_is_good else theme.BAD
    rule = ColorScaleRule("num", 0, theme.WHITE, end_type="num", end_value=1, end_color=end)
    body.page.sheet.conditional_formatting.add(body.cells, rule)


def shade_by_sign(body: Area) -> None:
    """Colour losses orange and gains blue, deeper the larger they are."""
    body.page.sheet.conditional_formatting.add(
        body.cells,
        ColorScaleRule("min", None, theme.BAD, "num", 0, theme.WHITE, "max", None, theme.GOOD),
    )


def highlight(body: Area, when: Callable[[Expr], Expr], colour: str) -> None:
    """Fill each cell of which ``when`` is true."""
    rule = FormulaRule([when(at(body.top, body.left)).text], fill=theme.solid(colour))
    body.page.sheet.conditional_formatting.add(body.cells, rule)


class PotByBet:
    """A page for a 20 x 20 table over pots and bets, with the start and step of both as inputs."""

    def __init__(self, book: Book, sheet: str, title: str, purpose: str) -> None:
        self.page = book.page(sheet, title, purpose, [10] + [7] * _STEPS)
        self.form = Form(self.page, sheet.lower().replace(" ", "_"), row=3)

    def ask_axis(self) -> tuple[Expr, Expr]:
        return (
            self.form.ask("grid_start", "Start", 10, _AXIS, "bb; the smallest pot and bet"),
            self.form.ask("grid_step", "Step", 10, _AXIS, "bb"),
        )

    def draw(self, axis: tuple[Expr, Expr], formula: Callable[[Expr, Expr], Expr]) -> Area:
        """Fill the table with ``formula(pot, bet)``."""
        page, ready, (start, step) = self.page, self.form.when_ready, axis
        self.form.end_inputs()
        label, top = self.form.row, self.form.row + 1
        page.heading(page.across(label), None)
        page.put(label, 2, "Bet: the chips you add (bb)", theme.HEADING)
        page.put(top, 1, "Pot (bb)", theme.HEADER)
        bets = [start] + [at(top, column) + step for column in range(2, _STEPS + 1)]
        pots = [start] + [at(row, 1) + step for row in range(top + 1, top + _STEPS)]
        page.put_row(top, 2, [ready(bet) for bet in bets], theme.HEADER)
        page.put_column(top + 1, 1, [ready(pot) for pot in pots], theme.HEADER)

        body = Area(page, top + 1, 2, _STEPS, _STEPS)
        body.named(f"{self.form.name}_grid")
        page.freeze(body)
        page.print_on_one_page()
        return fill(body, lambda pot, bet: ready(formula(pot, bet)), theme.PERCENT)
