"""Live formulas that find the best size, however many humps EV has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from foldeq_xl.books.bet_sizing import curve
from foldeq_xl.books.bet_sizing.model import (
    CURVE,
    DEPTH,
    EQUITIES,
    FOUND_EVS,
    FOUND_SIZES,
    HANDS,
    LEAST,
    showdown_line,
    when_called,
)
from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.page import Area, at
from foldeq_xl.catalog.betting import FOLDEQ_EV
from foldeq_xl.catalog.formula import IF, Expr, xl

METHOD = (
    "EV can have several humps, so the search tries the smallest bet, every tenth of a pot up to "
    "ten pots, the stack, every point of your own curve, and the top of each hump that algebra can "
    "find. It then closes in on the best, to 0.0001 of a pot."
)

_TOP = 9
_EV_PLACES = 12
"""Where EV is flat, as for a bluff against minimum defence, the smallest size must win the tie."""
_STRETCHES = range(1, curve.MAX_POINTS)
_FIGURE = theme.CELL.but(format="0.0000")


class _Try(NamedTuple):
    """The cells from which one row of the search works out the size to try."""

    step: Expr
    equity: Expr
    best_so_far: Expr


def _point(row: _Try) -> Expr:
    return IF(CURVE.equals(curve.OWN), xl.INDEX(curve.SIZES, row.step), 0)


def _hump(row: _Try, *, beats_a_caller: bool) -> Expr:
    """The vertex of the parabola that EV follows on a straight stretch of the user's curve.

    At size x, folds = start + slope * x, and
    EV = folds + (a - b * folds) * (1 + 2x) - (1 - folds) * x.
    """
    size, rate, slope = (
        xl.INDEX(each, row.step) for each in (curve.SIZES, curve.RATES, curve.SLOPES)
    )
    a, b = showdown_line(row.equity, beats_a_caller=beats_a_caller)
    start = rate - slope * size
    vertex = ((slope * (1 - b) + 2 * a - 1) / (2 * b - 1) - start) / (2 * slope)
    return IF(CURVE.equals(curve.OWN), xl.IFERROR(vertex, 0), 0)


def _mdf_hump(row: _Try) -> Expr:
    """Where the same EV peaks if folds = x / (1 + x). For a strong hand it is beyond ten pots."""
    a, b = showdown_line(row.equity, beats_a_caller=True)
    return IF(b > a, xl.SQRT(b / (2 * (b - a))) - 1, 0)


def _nearby(row: _Try) -> Expr:
    return row.best_so_far + row.step


_BLOCKS: Sequence[tuple[str, Sequence[float], Callable[[_Try], Expr]]] = (
    ("Pots", [tenths / 10 for tenths in range(101)], lambda row: row.step),
    ("Your point no.", range(1, curve.MAX_POINTS + 1), _point),
    ("Value hump after point no.", _STRETCHES, partial(_hump, beats_a_caller=True)),
    ("Bluff hump after point no.", _STRETCHES, partial(_hump, beats_a_caller=False)),
    ("The hump of mdf", [1], _mdf_hump),
    ("Stacks", [1], lambda row: row.step * DEPTH),
    *(
        ("The best so far, plus", [n / 10**zoom for n in range(-9, 10)], _nearby)
        for zoom in (2, 3, 4)
    ),
)


def add_page(book: Book, spot: Form) -> None:
    purpose = "Sizes and EVs are in pots. The last three blocks close in on the best size so far."
    page = book.workings(
        "Search", "The search for the best size", purpose, [24] + [10] * (3 * HANDS + 1)
    )
    page.put_column(4, 1, ["Equity", "Best size", "Its EV"], theme.TEXT)
    page.put_row(_TOP - 1, 1, ["Try", "Step"] + ["Size", "Folds", "EV"] * HANDS, theme.HEADER)
    page.put_column(_TOP, 1, [label for label, steps, _ in _BLOCKS for _ in steps], theme.NOTE)
    page.put_column(_TOP, 2, [step for _, steps, _ in _BLOCKS for step in steps], theme.CELL)
    page.freeze(Area(page, _TOP, 3))

    for hand in range(HANDS):
        equity = page.put(4, 3 + hand, spot.when_ready(xl.INDEX(EQUITIES, hand + 1)), _FIGURE)
        tried = Area(page, _TOP, 3 + 3 * hand, 0, 3)
        for _, steps, propose in _BLOCKS:
            for row in range(tried.bottom + 1, tried.bottom + 1 + len(steps)):
                wanted = propose(_Try(at(row, 2, "column"), equity.local, _best(tried)))
                size, folds = at(row, tried.left), at(row, tried.left + 1)
                ev = FOLDEQ_EV.cell(1, size, folds, when_called(equity.local, folds))
                formulas = (
                    xl.MIN(xl.MAX(wanted, LEAST), DEPTH),
                    curve.fold_rate(size),
                    xl.ROUND(ev, _EV_PLACES),
                )
                page.put_row(row, tried.left, [*map(spot.when_ready, formulas)], _FIGURE)
            tried = Area(page, _TOP, tried.left, tried.height + len(steps), 3)
        found = _best(tried), xl.MAX(tried.column(2).local)
        page.put_column(5, 3 + hand, [*map(spot.when_ready, found)], _FIGURE)
    Area(page, 5, 3, 1, HANDS).named(FOUND_SIZES)
    Area(page, 6, 3, 1, HANDS).named(FOUND_EVS)


def _best(tried: Area) -> Expr:
    sizes, evs = tried.column(0).local, tried.column(2).local
    return xl.INDEX(sizes, xl.MATCH(xl.MAX(evs), evs, 0))
