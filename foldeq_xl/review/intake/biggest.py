"""The text of the hands with the biggest pots, kept so that only those are gone through again."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest

from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.intake.digest import Heroes, hand_and_hero
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.rows import Rows
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.reader import Passage

MOST_POTS = 500
"""Of each game, heads-up and otherwise."""
_SMALLEST = 4
"""In big blinds."""
_MOST_HELD = 10 * MOST_POTS


class Biggest:
    def __init__(self) -> None:
        self._hands: dict[Result, tuple[Rows, Passage, Heroes]] = {}

    def offer(self, rows: Rows, passage: Passage, heroes: Heroes) -> None:
        if (rows.stake >= _SMALLEST and any(play.added for play in rows.plays)) or rows.is_heads_up:
            self._hands[rows.result] = rows, passage, heroes
            if len(self._hands) % _MOST_HELD == 0:
                self._hands = {
                    each.result: self._hands[each.result] for each in self.largest_first()
                }

    def withdraw(self, result: Result) -> None:
        self._hands.pop(result, None)

    def largest_first(self) -> Iterator[Rows]:
        kinds = defaultdict(list)
        for rows, _, _ in self._hands.values():
            kinds[rows.result.money, rows.result.variant, rows.is_heads_up].append(rows)
        kept = [rows for kind in kinds.values() for rows in nlargest(MOST_POTS, kind, _size)]
        return iter(sorted(kept, key=_size, reverse=True))

    def view_of(self, result: Result) -> View:
        hand, hero = hand_and_hero(*self._hands[result][1:])
        assert hero is not None
        return View(settle(hand), hero)


def _size(rows: Rows) -> tuple[float, object]:
    return rows.stake, rows.result.order
