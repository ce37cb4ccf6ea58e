"""A hidden sheet of solved games, with a row for each spot."""

from collections.abc import Iterator

import numpy as np

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.table import FIXED, SheetTable
from foldeq_xl.books.preflop.wording import PastAction, raise_words, story
from foldeq_xl.cards.charts import RAISES
from foldeq_xl.catalog.formula import Expr, xl
from foldeq_xl.core.domains import Floats
from foldeq_xl.solved_games.games import CASH, HEADS_UP, TOURNAMENTS, SolvedSpot, solved_spots

GAMES = {
    "9-max cash, 100bb": CASH[100],
    **{f"Heads-up, {depth}bb": HEADS_UP[depth] for depth in (100, 25)},
    **{f"Tournament, {depth}bb": TOURNAMENTS[depth] for depth in (50, 40, 30, 25, 20, 15)},
}
SPOTS, STORIES = Expr("solved_spots"), Expr("solved_stories")
RAISE_WORDS, CALL_WORDS = Expr("solved_raise_words"), Expr("solved_call_words")
ARRIVING, SHOVING = Expr("solved_arriving"), Expr("solved_shoving")
RAISING, CALLING = Expr("solved_raising"), Expr("solved_calling")

_PARTS = 4
"""Mixes are shown in quarters, since the model of a flop knows no more."""
_VERY_RARE = 0.003


def add_page(book: Book) -> None:
    purpose = f"{FIXED}. Each of the 169 hands has a digit: how often it does so, in quarters."
    page = book.workings("Solved", "Solved games", purpose, [48, 70, 18, 8] + [30] * 4)
    names, stories, raises, calls, *hands = zip(*_rows(), strict=True)
    table = SheetTable(page, 4, len(names))
    table.add("Spot", names, name=SPOTS)
    table.add("So far", stories, name=STORIES)
    table.add("The raise", raises, name=RAISE_WORDS)
    table.add("The call", calls, name=CALL_WORDS)
    titles = {"Gets here": ARRIVING, "All in": SHOVING, "Raises": RAISING, "Calls": CALLING}
    for (title, name), digits in zip(titles.items(), hands, strict=True):
        table.add(title, digits, theme.AS_TEXT, name)


def share(digits: Expr, hand: Expr) -> Expr:
    """One hand's share, from a cell of digits."""
    return xl.MID(digits, hand, 1) / _PARTS


def _rows() -> Iterator[tuple[str, ...]]:
    for label, game in GAMES.items():
        spots = {line: spot for line, spot in solved_spots(game).items() if spot.weights.any()}
        for line, spot in spots.items():
            *steps, seat = line.split(", ")
            moves = zip((step.split(" ", 1) for step in steps), spot.sizes, strict=True)
            actions = [PastAction(who, move, to) for (who, move), to in moves]
            is_limped = any(action.move == "call" for action in actions)
            if len(actions) > 1 if is_limped else not _happens(line, spots):
                continue
            raises = len(actions) - is_limped
            yield (
                f"{label}: {_name(seat, actions)}",
                story(seat, actions),
                raise_words(raises, spot.raise_to, is_limped),
                "check" if is_limped else "call" if actions else "limp",
                *map(_digits, _in_quarters(spot)),
            )


def _name(seat: str, actions: list[PastAction]) -> str:
    if not actions:
        return f"{seat} first in"
    last = actions[-1]
    faced = "limp" if last.move == "call" else RAISES[len(actions) - 1]
    return f"{seat} v {last.seat} {faced}" + " all in" * (last.move == "all in")


def _happens(line: str, spots: dict[str, SolvedSpot]) -> bool:
    """Whether the solution makes each raise of a line, so that the tables fit together."""
    *earlier, _ = line.split(", ")
    if not earlier:
        return True
    seat, move = earlier.pop().split(" ", 1)
    before = spots[line := ", ".join([*earlier, seat])]
    hands = before.strategy[2 if move == "all in" else 1]
    return float(np.average(hands, weights=before.weights)) >= _VERY_RARE and _happens(line, spots)


def _in_quarters(spot: SolvedSpot) -> list[Floats]:
    """The running totals are rounded, so that a hand's actions never add up to more than one."""
    totals = np.rint(_PARTS * spot.strategy[::-1].cumsum(axis=0))
    return [np.rint(_PARTS * spot.weights), *np.diff(totals, axis=0, prepend=0)]


def _digits(quarters: Floats) -> str:
    return "".join(map(str, quarters.astype(int).tolist()))
