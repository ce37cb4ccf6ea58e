"""The game of push or fold at a whole table: its decisions, and what each all-in changes.

A *push* is the first all-in, a *call* is the second, and an *overcall* is the third. Each decision
is named by its `AllIns`, so (0, 3) is seat 3's call of a push from seat 0.
"""

from collections.abc import Callable
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.table.seats import MAX_ALL_IN, AllIns, Results, Seats
from foldeq_xl.solvers.table.showdowns import TWO_WAY_RESULTS, three_way

TerminalValues: TypeAlias = Callable[[Seats, NDArray[np.intp], Results], Floats]
"""By showdown, result and seat: what the end of the hand is worth."""


class TableGame:
    """With a ``pusher``, no other seat may be first in, and that seat's fold is worth 0."""

    def __init__(self, seats: Seats, values: TerminalValues, pusher: int | None = None) -> None:
        self.players = len(seats)
        pushes, calls, overcalls = (
            [each for each in combinations(range(len(seats)), size) if pusher in (None, each[0])]
            for size in range(1, MAX_ALL_IN + 1)
        )
        self.decisions: list[AllIns] = pushes + calls + overcalls
        self.pushes = slice(len(pushes))
        self.calls = slice(len(pushes), len(pushes) + len(calls))
        self.overcalls = slice(self.calls.stop, None)
        self.work = 600 + 55 * len(self.decisions)
        """What one round of the solver costs."""
        self.is_forced = np.array([seats.is_forced(decision) for decision in self.decisions])
        self.has_room = np.array([seats.has_room(decision) for decision in self.decisions])
        self.is_choice = self.has_room & ~self.is_forced

        self.pushers = np.array(pushes, dtype=np.intp).ravel()
        self.call_seats = np.array(calls, dtype=np.intp).reshape(-1, 2)
        self.overcall_seats = np.array(overcalls, dtype=np.intp).reshape(-1, 3)
        self.push_of = np.array([pushes.index(each[:1]) for each in calls], dtype=np.intp)
        """By call: the push that it answers."""
        self.call_of = np.array([calls.index(each[:2]) for each in overcalls], dtype=np.intp)
        """By overcall: the call that it follows."""

        self.uncalled = values(seats, self.pushers[:, None], ((0,),))[:, 0]
        """By push and seat: the value if nobody calls."""
        called = values(seats, self.call_seats, TWO_WAY_RESULTS)
        self.call_adds = called - self.uncalled[self.push_of, None]
        """By call, result and seat: what the call changes."""
        results, _, results_of_terms = three_way()
        between_first_two = [1 + int(np.sign(first - second)) for first, second, _ in results]
        overcalled = values(seats, self.overcall_seats, results)
        self.overcall_adds = overcalled - called[self.call_of][:, between_first_two]
        """The same for an overcall."""
        for_its_players = np.take_along_axis(self.overcall_adds, self.overcall_seats[:, None], 2)
        self.overcall_adds_by_term = results_of_terms @ for_its_players
        """By overcall, term of the three-way table, and each of its three players."""
        self.swing = float(np.ptp(called, axis=(0, 1)).mean()) / 2
        """What the average seat stands to win or lose in this hand."""
