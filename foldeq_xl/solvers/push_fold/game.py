"""The game of push or fold at a whole table, and what each hand gains by going all in.

A strategy has a row for each decision and a column for each starting hand. Card removal is exact
between players who are all in. Other seats count by how often they go in, averaged over hands.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.products import product
from foldeq_xl.solvers.table.seats import MAX_ALL_IN, AllIns, Results, Seats
from foldeq_xl.solvers.table.showdowns import (
    HANDS,
    TWO_WAY_RESULTS,
    hand_chances,
    three_way,
    two_way,
)

_TREMBLE = 1e-7 * np.eye(HANDS)[0]
"""A player who goes all in where the strategy never does is taken to hold aces."""
_BLOCKED = 0.1
"""A hand folds if two all-ins leave less than this share of its usual chance, as aces and aces do
for any ace. What the three-way table says about such a hand is mostly its own error."""


TerminalValues: TypeAlias = Callable[[Seats, NDArray[np.intp], Results], Floats]
"""By showdown, result and seat: what the end of the hand is worth."""


class TableGame:
    """The decisions are the pushes, then the calls, then the overcalls.

    With a ``pusher``, no other seat may be first in, and that seat's fold is worth 0.
    """

    def __init__(self, seats: Seats, values: TerminalValues, pusher: int | None = None) -> None:
        self.players = len(seats)
        singles, pairs, triples = (
            [each for each in combinations(range(len(seats)), size) if pusher in (None, each[0])]
            for size in range(1, MAX_ALL_IN + 1)
        )
        self.decisions: list[AllIns] = singles + pairs + triples
        self.work = 600 + 55 * len(self.decisions)
        """What one round of the solver costs."""
        self.pushes = slice(len(singles))
        self.calls = slice(len(singles), len(singles) + len(pairs))
        self.overcalls = slice(self.calls.stop, None)
        self.is_forced = np.array([seats.is_forced(decision) for decision in self.decisions])
        self.has_room = np.array([seats.has_room(decision) for decision in self.decisions])
        self.is_choice = self.has_room & ~self.is_forced

        self.pushers = np.array(singles, dtype=np.intp).ravel()
        self.pairs = np.array(pairs, dtype=np.intp).reshape(-1, 2)
        self.triples = np.array(triples, dtype=np.intp).reshape(-1, 3)
        self.push_of = np.array([singles.index(pair[:1]) for pair in pairs], dtype=np.intp)
        self.pair_of = np.array([pairs.index(triple[:2]) for triple in triples], dtype=np.intp)

        results = three_way().results
        between_first_two = [1 + int(np.sign(first - second)) for first, second, _ in results]
        self.steal = values(seats, self.pushers[:, None], ((0,),))[:, 0]
        """By pusher and seat: the value if nobody calls."""
        called = values(seats, self.pairs, TWO_WAY_RESULTS)
        self.call_adds = called - self.steal[self.push_of, None]
        """By pair, result and seat: what the call changes."""
        self.overcall_adds = (
            values(seats, self.triples, results) - called[self.pair_of][:, between_first_two]
        )
        self.overcall_terms = three_way().results_of_terms @ np.take_along_axis(
            self.overcall_adds, self.triples[:, None], axis=2
        )
        """By triple, term and player in the triple."""
        self.swing = float(np.ptp(called, axis=(0, 1)).mean()) / 2
        """What the average seat stands to win or lose in this hand."""


class Play:
    """What follows from one strategy. A gain is over folding, given that the decision is reached.

    The gain of a hand is weighted by its chance, so that a row adds up to the decision's gain.
    """

    def __init__(self, game: TableGame, strategy: Floats) -> None:
        self.game = game
        ranges = strategy + _TREMBLE
        self._call = ranges[game.calls]

        # Forwards through the hand: the chance of each all-in and its results, given those before.
        self._pushed = ranges[game.pushes] @ hand_chances()
        pushed_hands = ranges[game.pushes] / self._pushed[:, None]
        self._facing_push = product(pushed_hands, two_way()).swapaxes(0, 1)[game.push_of]
        """By pair, result and the caller's hand."""
        call_results = np.einsum("prh,ph->pr", self._facing_push, self._call)

        pusher_factors, caller_factors, overcaller_factors = three_way().factors
        self._pusher_terms = product(pushed_hands, pusher_factors)[game.push_of[game.pair_of]]
        self._caller_terms = product(self._call, caller_factors)[game.pair_of]
        self._overcaller_terms = product(ranges[game.overcalls], overcaller_factors)
        called = call_results.sum(axis=1)[game.pair_of, None]
        self._facing_call = self._pusher_terms * self._caller_terms / called
        """By triple and term of the three-way table."""
        overcall_results = product(
            self._facing_call * self._overcaller_terms, three_way().results_of_terms
        )

        # Backwards: an all-in is worth what it changes itself, and what the next one adds.
        self._overcalls = self._overcall_turns(overcall_results)
        self._calls = self._call_turns(call_results)
        self._pushes = self._push_turns()

    def _overcall_turns(self, results: Floats) -> "_Turns":
        game = self.game
        return _Turns(
            shape=(len(game.pairs), game.players),
            places=(game.pair_of, game.triples[:, 2]),
            chance=np.where(game.is_forced[game.overcalls], 1, results.sum(axis=1)),
            adds=np.einsum("tr,trs->ts", results, game.overcall_adds),
        )

    def _call_turns(self, results: Floats) -> "_Turns":
        game, called = self.game, results.sum(axis=1)
        showdown = np.einsum("pr,prs->ps", results, game.call_adds)
        return _Turns(
            shape=(len(game.pushers), game.players),
            places=(game.push_of, game.pairs[:, 1]),
            chance=called,
            adds=showdown + called[:, None] * self._overcalls.value,
        )

    def _push_turns(self) -> "_Turns":
        game = self.game
        return _Turns(
            shape=(1, game.players),
            places=(np.zeros_like(game.pushers), game.pushers),
            chance=self._pushed,
            adds=self._pushed[:, None] * (game.steal + self._calls.value),
        )

    @property
    def values(self) -> Floats:
        """Each seat's prize money."""
        values: Floats = self._pushes.value[0]
        return values

    @cached_property
    def reach(self) -> Floats:
        """How often each decision comes up."""
        game = self.game
        calls = (self._pushes.reach * self._pushed)[game.push_of] * self._calls.reach
        overcalls = (calls * self._calls.chance)[game.pair_of] * self._overcalls.reach
        return np.concatenate([self._pushes.reach, calls, overcalls])

    def gains(self) -> Floats:
        return np.concatenate([self.push_gains(), self.call_gains(), self.overcall_gains()])

    def gains_if_held(self) -> Floats:
        """What each hand gains when it is dealt. NaN where two all-ins leave it hardly possible."""
        overcalls = np.where(self._is_blocked, np.nan, self._overcaller_chances)
        pushes = np.tile(hand_chances(), (len(self.game.pushers), 1))
        chances: Floats = np.concatenate([pushes, self._facing_push.sum(axis=1), overcalls])
        return self.gains() / chances

    def push_gains(self) -> Floats:
        """What taking the blinds gains, and what each seat adds to that by being first to call."""
        game = self.game
        stolen = game.steal[np.arange(len(game.pushers)), game.pushers]
        stealing = np.outer(stolen - self._pushes.folding, hand_chances())

        pairs, (pusher, caller) = np.arange(len(game.pairs)), game.pairs.T
        results = product(
            self._call, two_way().swapaxes(1, 2)
        )  # by result, pair and the pusher's hand
        if_called = np.einsum("rph,pr->ph", results, game.call_adds[pairs, :, pusher])
        if_called += self._after_overcalls(0, self._caller_terms)

        # By pusher, seat and the pusher's hand, whose cards change how often that seat calls:
        folds = np.ones((len(game.pushers), game.players, HANDS))
        folds[game.push_of, caller] = 1 - results.sum(axis=0) / hand_chances()
        gets_to_caller = folds.cumprod(axis=1)[game.push_of, caller - 1]
        adds = np.zeros_like(folds)
        adds[game.push_of, caller] = gets_to_caller * if_called
        gains: Floats = stealing + adds.sum(axis=1)
        return gains

    def call_gains(self) -> Floats:
        caller = self.game.pairs[:, 1]
        adds = self.game.call_adds[np.arange(len(caller)), :, caller] - self._calls.folding[:, None]
        gains: Floats = np.einsum("prh,pr->ph", self._facing_push, adds)
        return gains + self._after_overcalls(1, self._pusher_terms)

    def overcall_gains(self) -> Floats:
        adds = product(
            self._facing_call * self.game.overcall_terms[:, :, 2], three_way().factors[2].T
        )
        gains = adds - self._overcalls.folding[:, None] * self._overcaller_chances
        return np.where(self._is_blocked, -abs(gains), gains)

    @cached_property
    def _overcaller_chances(self) -> Floats:
        """By triple and hand: the chance of holding it, given the first two all-ins."""
        _, factors, results_of_terms = three_way()
        chances: Floats = product(self._facing_call * results_of_terms.sum(axis=1), factors[2].T)
        return chances

    @property
    def _is_blocked(self) -> NDArray[np.bool_]:
        return self._overcaller_chances < _BLOCKED * hand_chances()

    def _after_overcalls(self, player: int, rival: Floats) -> Floats:
        """By pair and hand: what overcalls add for the pusher (0) or the caller (1)."""
        game = self.game
        reach = np.zeros((len(game.pairs), len(game.triples)))
        reach[game.pair_of, np.arange(len(game.triples))] = self._overcalls.reach
        terms = product(reach, rival * self._overcaller_terms * game.overcall_terms[:, :, player])
        adds: Floats = product(terms, three_way().factors[player].T)
        return adds


class _Turns:
    """Rounds in which the seats decide in turn, until one goes all in.

    Each decision has a place (its round and seat), a chance of going in, and what that adds for
    every seat, already weighted by the chance.
    """

    def __init__(
        self,
        shape: tuple[int, int],
        places: tuple[NDArray[np.intp], NDArray[np.intp]],
        chance: Floats,
        adds: Floats,
    ) -> None:
        rounds, players = shape
        self.chance = chance.clip(0, 1)
        folds, onward = np.ones((rounds, players + 1)), np.zeros((rounds, players + 1, players))
        round_, seat_ = places
        # A seat's fold is stored at the next seat, which it leads to.
        folds[round_, seat_ + 1], onward[places] = 1 - self.chance, adds
        first = seat_.min(initial=players)
        for seat in reversed(range(first, players)):
            onward[:, seat] += folds[:, seat + 1, None] * onward[:, seat + 1]
        self.value: Floats = onward[:, first]
        """By round and seat: what the whole round adds."""
        self.folding: Floats = onward[round_, seat_ + 1, seat_]
        """By decision: what the rest of the round adds for the player who folds."""
        self.reach: Floats = folds.cumprod(axis=1)[places]
