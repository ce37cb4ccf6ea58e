"""One copy of each value that many hands repeat. It takes a third off a long review's memory."""

from collections import defaultdict
from typing import Any

from foldeq_xl.review.play.plays import Play
from foldeq_xl.review.play.rows import Rows

_OF_A_RESULT = ("cards", "starting_hand", "preflop", "stack", "net", "net_bb", "all_in_ev", "rake")


class Sharing:
    def __init__(self) -> None:
        self._seen: dict[str, dict[Any, Any]] = defaultdict(dict)
        """By field, as values of different kinds can be equal: True and 1.0, for one."""
        self._of_a_play = [self._seen[field] for field in Play._fields]

    def compact(self, rows: Rows) -> Rows:
        for field in _OF_A_RESULT:
            value = getattr(rows.result, field)
            setattr(rows.result, field, self._seen[field].setdefault(value, value))
        return rows._replace(
            plays=tuple(map(self._play, rows.plays)),
            short_stacks=tuple(rows.short_stacks),
            cases=tuple(map(self._seen["case"].setdefault, rows.cases, rows.cases)),
        )

    def _play(self, play: Play) -> Play:
        if play.faced:
            play = play._replace(faced=self._play(play.faced))
        shared = Play._make(map(dict.setdefault, self._of_a_play, play, play))
        self._seen["result"].clear()  # these two never come again
        self._seen["faced"].clear()
        return shared
