"""What follows from one strategy: each action's range, and its value to each hand.

A value is given that the decision is reached. A hand's own cards change how often each opponent
takes each action, but the opponents' cards do not change each other's.
"""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.deck import Indexes
from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.preflop.endings import SINGLE, Ranges, kind_of, worth
from foldeq_xl.solvers.preflop.layout import Layout, PathProducts, indexes
from foldeq_xl.solvers.row_sums import Array, RowSums
from foldeq_xl.solvers.table.showdowns import HANDS, hand_chances, two_way

TREMBLE = 1e-6
"""Every hand takes every action at least this often, so that each has an answer."""


class _Matchups(NamedTuple):
    """By the opponent's hand and one's own."""

    dealt: Array
    """The chance of the one, given the other."""
    won: Array
    """That, times one's equity."""
    tied: Array
    chances: Array
    """Of each hand."""


@cache
def matchups() -> _Matchups:
    lost, tied, won = two_way() / hand_chances()
    every = lost + tied + won, won + tied / 2, tied, hand_chances()
    return _Matchups(*(each.astype(SINGLE) for each in every))


class Payoffs:
    """What a tree pays: at its endings, and for each fold."""

    def __init__(self, layout: Layout, entering: Floats) -> None:
        """``entering`` has each seat's range at the start."""
        self.layout, self.game = layout, layout.decisions[0].state.game
        self.entering = (entering + TREMBLE).astype(SINGLE)
        self.paths = PathProducts(layout.reached_by[layout.decision_of])
        tree, seats = layout.tree, range(len(entering))

        kinds = defaultdict(list)
        for number, ending in enumerate(tree.endings):
            kinds[kind_of(ending.state), len(ending.state.in_hand)].append(number)
        rows = indexes([[layout.range_at(each, seat) for seat in seats] for each in tree.endings])
        self.endings = [
            kind([tree.endings[number].state for number in numbers], rows[numbers])
            for (kind, _), numbers in kinds.items()
        ]
        self._numbers = np.concatenate([*kinds.values()])
        edges = indexes([layout.row_of(each.reached_by) for each in tree.endings])

        # After its action, a seat next meets an ending or another decision of its own.
        self.own_decisions = np.flatnonzero(layout.entered_with < layout.ranges)
        owners = [endings.rows.ravel() for endings in self.endings]
        events = [np.tile(edges[numbers], players) for (_, players), numbers in kinds.items()]
        owners.append(layout.entered_with[self.own_decisions])
        events.append(layout.reached_by[self.own_decisions])
        self.sums = RowSums.by_owner(np.concatenate(owners).tolist(), layout.ranges)
        self.events = self.paths.places[np.concatenate(events)]

        self._folding = self._values_of_leaving()
        self._ending_places = self.paths.places[edges[self._numbers]]
        if self.game.stakes:
            follows = np.zeros((len(layout.decisions), len(tree.endings)))
            for place, endings in tree.after_folds.items():
                follows[layout.ranks[place], endings] = 1
            self._follows_fold = follows[:, self._numbers]

    def folding(self, ranges: Ranges, paths: Array) -> Array:
        """By decision. With prizes, a player who folds gains if another is then knocked out."""
        if not self.game.stakes:
            return self._folding
        chances = paths.take(self._ending_places, axis=0).astype(np.float64) @ hand_chances()
        values = np.concatenate([endings.for_every_seat(ranges) for endings in self.endings])
        follows, seats = self._follows_fold, self.layout.seats[:, None]
        total = follows @ chances[:, None]
        won = np.take_along_axis(follows @ (chances[:, None] * values), seats, axis=1)
        return np.where(total > 0, won / np.maximum(total, 1e-300), self._folding).astype(SINGLE)

    def _values_of_leaving(self) -> Array:
        """What a fold is worth if those who are left then share the pot."""
        states, seats = [each.state for each in self.layout.decisions], self.layout.seats
        after = self.game.seats.live - self.game.seats.ante - np.array([s.bets for s in states])
        wanted = [not self.game.stakes or s.can_check for s in states]
        for row in np.flatnonzero(wanted) if self.game.stakes else ():
            rivals = [seat for seat in states[row].in_hand if seat != seats[row]]
            after[row, rivals] += states[row].pot / len(rivals)
        values = np.zeros((len(states), HANDS), SINGLE)
        if any(wanted):
            values[wanted] = np.take_along_axis(
                worth(self.game, after[wanted]), seats[wanted, None], 1
            )
        return values


class StrategyValues:
    def __init__(self, payoffs: Payoffs, strategy: Array) -> None:
        """``strategy`` has, by row, how often each hand takes the action. None may be 0."""
        self._payoffs, layout = payoffs, payoffs.layout
        actions = slice(layout.ranges)
        self.reach = reach = np.concatenate([strategy[actions], payoffs.entering])
        for rows in layout.own_turns:
            reach[rows] *= reach.take(layout.range_before[rows], axis=0)

        dealt, won, tied, chances = matchups()
        unblocked, weights = reach @ dealt, reach / (reach @ chances)[:, None]
        ties = reach @ tied / unblocked if payoffs.game.stakes else unblocked
        self.ranges = Ranges(weights * chances, weights, reach @ won / unblocked, ties)
        self._endings = [endings.values(self.ranges) for endings in payoffs.endings]

        taken = np.empty_like(strategy)
        np.divide(
            unblocked[actions], unblocked.take(layout.range_before, axis=0), out=taken[actions]
        )
        taken[layout.folds] = -1
        taken[layout.folds] = np.abs(layout.across(np.add, taken)) + TREMBLE
        self._paths = payoffs.paths.of(taken)
        self.folding = payoffs.folding(self.ranges, self._paths)

    def chances_of(self, rows: Indexes | list[int] | slice) -> Array:
        """How often play comes to these rows, for an onlooker who holds each hand."""
        return self._paths.take(self._payoffs.paths.places[rows], axis=0)

    def action_values(self, decisions: Array) -> Array:
        """By row, given the value of each decision to its seat."""
        payoffs, start = self._payoffs, 0
        weighted = self._paths.take(payoffs.events, axis=0)
        for values in (*self._endings, decisions.take(payoffs.own_decisions, axis=0)):
            values = values.reshape(-1, values.shape[-1])
            weighted[start : (start := start + len(values))] *= values
        totals = payoffs.sums.of(weighted)
        totals /= self.chances_of(slice(len(totals))) + 1e-35
        return np.concatenate([totals, self.folding])
