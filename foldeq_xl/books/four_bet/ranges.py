"""Both players' ranges for each pair of seats, and the fixed tables that follow from them."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from foldeq_xl.books.kit import hands, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import Area
from foldeq_xl.books.kit.table import FIXED, SheetTable
from foldeq_xl.cards import range_grid
from foldeq_xl.cards.charts import SEATS, PreflopSpot
from foldeq_xl.cards.flop_share import depths, heads_up_share
from foldeq_xl.cards.preflop import matchups
from foldeq_xl.catalog.formula import Expr
from foldeq_xl.core.domains import Floats
from foldeq_xl.solved_games.games import solved_spots
from foldeq_xl.solvers.preflop.game import CHARTS_GAME

PUBLISHED_THREE_BETS, PUBLISHED_SHOVES = "88+,AQ+,AJs,KQs,A5s-A2s", "JJ+,AK"
_PUBLISHED_SIZES = 3, 11, 24

# With a row for each pair of seats, and then for the published example in and out of position.
SEAT_PAIRS, PUBLISHED_ROWS = Expr("seat_pairs"), Expr("published_rows")
USUAL_SIZES = Expr("usual_opens"), Expr("usual_three_bets"), Expr("usual_four_bets")
THREE_BET_SHARES, STAYING_SHARES = Expr("three_bet_shares"), Expr("staying_shares")


class FlopTables(NamedTuple):
    """A hand's share of a pot is equity + shallow x the one term + deep x the other."""

    equity: Expr
    shallow: Expr
    deep: Expr


# With a row for each hand, and a column for each of those rows.
OPENED, CALLS, SHOVES = Expr("opened_table"), Expr("calls_table"), Expr("shoves_table")
ALL_IN_EQUITY = Expr("all_in_equity_table")
AFTER_A_CALL, AFTER_A_FOUR_BET = (
    FlopTables(*(Expr(f"{pot}_{part}_table") for part in FlopTables._fields))
    for pot in ("three_bet", "four_bet")
)


class _Ranges(NamedTuple):
    """Weights of the 169 hands, from the start of the hand."""

    name: str
    sizes: tuple[float, ...]
    in_position: bool
    opens: Floats
    your_calls: Floats
    your_four_bets: Floats
    three_bets: Floats
    calls: Floats
    shoves: Floats


def fixed_tables(book: Book) -> None:
    every = [*_solved(), _published(in_position=True), _published(in_position=False)]
    _seats(book, every)
    figures = [_by_hand(each) for each in every]
    columns = {
        f"{each.name}: {name}": its[name]
        for name in figures[0]
        for each, its in zip(every, figures, strict=True)
    }
    title = "How villain answers a 4-bet after your blockers, and what each hand collects"
    table = hands.fixed_table(book, "Hands", title, columns, "0.000")
    for place, name in enumerate(figures[0]):
        left = table.left + place * len(every)
        Area(table.page, table.top, left, table.height, len(every)).named(name)


def _solved() -> Iterator[_Ranges]:
    spots = solved_spots(CHARTS_GAME)
    for you, villain in combinations(SEATS, 2):
        three_bet = f"{you} raise, {villain} raise, {you}"
        yours, theirs = spots[three_bet], spots[f"{three_bet} raise, {villain}"]
        yield _Ranges(
            f"{you} v {villain}",
            theirs.sizes,
            PreflopSpot(you, 2, villain).in_position,
            *(yours.weights * taken for taken in (1, *yours.strategy[:2])),
            *(theirs.weights * taken for taken in (1, *theirs.strategy[::2])),
        )


def _published(in_position: bool) -> _Ranges:
    """It gives only villain's shoves. The other ranges are ours."""
    texts = "random", "HJ call 3-bet v SB", "none", PUBLISHED_THREE_BETS, "none", PUBLISHED_SHOVES
    weights = (range_grid(text).ravel() for text in texts)
    name = f"Published, {'in' if in_position else 'out of'} position"
    return _Ranges(name, _PUBLISHED_SIZES, in_position, *weights)


def _seats(book: Book, every: list[_Ranges]) -> None:
    page = book.workings("Seats", "Usual sizes and ranges", FIXED, [26] + [14] * 6)
    table, chances = SheetTable(page, 4, len(every)), matchups()[0].sum(axis=1)
    table.add("Seats", [each.name for each in every], name=SEAT_PAIRS)
    sizes = zip(*(each.sizes for each in every), strict=True)
    titles = "Open (bb)", "3-bet (bb)", "4-bet (bb)"
    for title, column, name in zip(titles, sizes, USUAL_SIZES, strict=True):
        table.add(title, column, name=name)
    for title, name, shares in (
        ("Villain 3-bets", THREE_BET_SHARES, [each.three_bets for each in every]),
        ("Calls or shoves", STAYING_SHARES, [each.calls + each.shoves for each in every]),
    ):
        table.add(title, (shares @ chances).tolist(), theme.PERCENT, name)
    rows = [len(every) - each.in_position for each in every]
    table.add("Row of the published example", rows, name=PUBLISHED_ROWS)


def _by_hand(ranges: _Ranges) -> dict[Expr, Floats]:
    deals, leads = matchups()
    met = deals @ ranges.three_bets
    called = _flop_terms(ranges.your_calls, ranges.three_bets, ranges.in_position, has_raised=False)
    raised = _flop_terms(ranges.your_four_bets, ranges.calls, ranges.in_position, has_raised=True)
    return {
        OPENED: ranges.opens,
        CALLS: deals @ ranges.calls / met,
        SHOVES: deals @ ranges.shoves / met,
        ALL_IN_EQUITY: 0.5 + leads @ ranges.shoves / (2 * deals @ ranges.shoves),
        **dict(zip((*AFTER_A_CALL, *AFTER_A_FOUR_BET), (*called, *raised), strict=True)),
    }


def _flop_terms(yours: Floats, theirs: Floats, in_position: bool, has_raised: bool) -> Floats:
    """As in `FlopTables`. The model is linear in those terms, so three depths give them."""
    ratios = np.array([0.0, 1.0, 10.0])
    shares = [heads_up_share(yours, theirs, spr, in_position, has_raised) for spr in ratios]
    return np.asarray(np.linalg.solve(np.transpose([np.ones(3), *depths(ratios)]), shares).round(4))
