"""What each hand gains by going all in, when a table plays a given strategy.

A strategy has a row for each decision and a column for each starting hand. Card removal is exact
between players who are all in. Other seats count by how often they go in, averaged over hands.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.push_fold.game import TableGame
from foldeq_xl.solvers.table.showdowns import HANDS, hand_chances, three_way, two_way

_TREMBLE = 1e-7 * np.eye(HANDS)[0]
"""A player who goes all in where the strategy never does is taken to hold aces."""
_BLOCKED = 0.1
"""A hand folds if two all-ins leave less than this share of its usual chance, as aces and aces do
for any ace. What the three-way table says about such a hand is mostly its own error."""
_PUSHER, _CALLER, _OVERCALLER = range(3)


class StrategyGains:
    """A gain is over folding, given that the decision is reached.

    The gain of a hand is weighted by its chance, so that a row adds up to the decision's gain.
    """

    def __init__(self, game: TableGame, strategy: Floats) -> None:
        self.game = game
        ranges = strategy + _TREMBLE
        self._calling_ranges = ranges[game.calls]

        # Forwards through the hand: the chance of each all-in and its results, given those before.
        self._push_chances = ranges[game.pushes] @ hand_chances()
        pushed_hands = ranges[game.pushes] / self._push_chances[:, None]
        self._facing_push = (pushed_hands @ two_way()).swapaxes(0, 1)[game.push_of]
        """By call, result and the caller's hand: its chance, given the push."""
        call_results = np.einsum("crh,ch->cr", self._facing_push, self._calling_ranges)

        pusher_factors, caller_factors, overcaller_factors = three_way().factors
        self._pusher_terms = (pushed_hands @ pusher_factors)[game.push_of[game.call_of]]
        self._caller_terms = (self._calling_ranges @ caller_factors)[game.call_of]
        self._overcaller_terms = ranges[game.overcalls] @ overcaller_factors
        called = call_results.sum(axis=1)[game.call_of, None]
        self._facing_call = self._pusher_terms * self._caller_terms / called
        """By overcall and term of the three-way table: the first two ranges' part, given both."""
        overcall_results = (
            self._facing_call * self._overcaller_terms
        ) @ three_way().results_of_terms

        # Backwards: an all-in is worth what it changes itself, and what the next one adds.
        self._overcalls = self._overcalls_in_turn(overcall_results)
        self._calls = self._calls_in_turn(call_results)
        self._pushes = self._pushes_in_turn()

    def _overcalls_in_turn(self, results: Floats) -> "_SeatsInTurn":
        game = self.game
        return _SeatsInTurn(
            shape=(len(game.call_seats), game.players),
            places=(game.call_of, game.overcall_seats[:, _OVERCALLER]),
            chance=np.where(game.is_forced[game.overcalls], 1, results.sum(axis=1)),
            adds=np.einsum("or,ors->os", results, game.overcall_adds),
        )

    def _calls_in_turn(self, results: Floats) -> "_SeatsInTurn":
        game, called = self.game, results.sum(axis=1)
        showdown = np.einsum("cr,crs->cs", results, game.call_adds)
        return _SeatsInTurn(
            shape=(len(game.pushers), game.players),
            places=(game.push_of, game.call_seats[:, _CALLER]),
            chance=called,
            adds=showdown + called[:, None] * self._overcalls.value,
        )

    def _pushes_in_turn(self) -> "_SeatsInTurn":
        game = self.game
        return _SeatsInTurn(
            shape=(1, game.players),
            places=(np.zeros_like(game.pushers), game.pushers),
            chance=self._push_chances,
            adds=self._push_chances[:, None] * (game.uncalled + self._calls.value),
        )

    @cached_property
    def reach(self) -> Floats:
        """How often each decision comes up."""
        game = self.game
        calls = (self._pushes.reach * self._push_chances)[game.push_of] * self._calls.reach
        overcalls = (calls * self._calls.chance)[game.call_of] * self._overcalls.reach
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
        stolen = game.uncalled[np.arange(len(game.pushers)), game.pushers]
        stealing = np.outer(stolen - self._pushes.folding, hand_chances())

        calls, (pusher, caller) = np.arange(len(game.call_seats)), game.call_seats.T
        results = self._calling_ranges @ two_way().swapaxes(
            1, 2
        )  # by result, call and the pusher's hand
        if_called = np.einsum("rch,cr->ch", results, game.call_adds[calls, :, pusher])
        if_called += self._added_by_overcalls(_PUSHER, self._caller_terms)

        # By pusher, seat and the pusher's hand, whose cards change how often that seat calls:
        folds = np.ones((len(game.pushers), game.players, HANDS))
        folds[game.push_of, caller] = 1 - results.sum(axis=0) / hand_chances()
        gets_to_caller = folds.cumprod(axis=1)[game.push_of, caller - 1]
        adds = np.zeros_like(folds)
        adds[game.push_of, caller] = gets_to_caller * if_called
        gains: Floats = stealing + adds.sum(axis=1)
        return gains

    def call_gains(self) -> Floats:
        """What the showdown gains over leaving it to later seats, and what overcalls add."""
        caller = self.game.call_seats[:, _CALLER]
        adds = self.game.call_adds[np.arange(len(caller)), :, caller] - self._calls.folding[:, None]
        gains: Floats = np.einsum("crh,cr->ch", self._facing_push, adds)
        return gains + self._added_by_overcalls(_CALLER, self._pusher_terms)

    def overcall_gains(self) -> Floats:
        by_term = self._facing_call * self.game.overcall_adds_by_term[:, :, _OVERCALLER]
        adds = by_term @ three_way().factors[_OVERCALLER].T
        gains = adds - self._overcalls.folding[:, None] * self._overcaller_chances
        return np.where(self._is_blocked, -abs(gains), gains)

    @cached_property
    def _overcaller_chances(self) -> Floats:
        """By overcall and hand: the chance of holding it, given the first two all-ins."""
        _, factors, results_of_terms = three_way()
        chances: Floats = (self._facing_call * results_of_terms.sum(axis=1)) @ factors[
            _OVERCALLER
        ].T
        return chances

    @property
    def _is_blocked(self) -> NDArray[np.bool_]:
        return self._overcaller_chances < _BLOCKED * hand_chances()

    def _added_by_overcalls(self, player: int, other_terms: Floats) -> Floats:
        """By call and hand, for the pusher or the caller, given the other's terms."""
        game = self.game
        reach = np.zeros((len(game.call_seats), len(game.overcall_seats)))
        reach[game.call_of, np.arange(len(game.overcall_seats))] = self._overcalls.reach
        terms = reach @ (
            other_terms * self._overcaller_terms * game.overcall_adds_by_term[:, :, player]
        )
        adds: Floats = terms @ three_way().factors[player].T
        return adds


class _SeatsInTurn:
    """Seats decide in turn until one goes all in: first to push, or after each push, or each call.

    Each such run of decisions is a *lap*. A decision has a place (its lap and seat), a chance of
    going in, and what that adds for every seat, already weighted by the chance.
    """

    def __init__(
        self,
        shape: tuple[int, int],
        places: tuple[NDArray[np.intp], NDArray[np.intp]],
        chance: Floats,
        adds: Floats,
    ) -> None:
        (laps, players), (lap_of, seat_of) = shape, places
        self.chance = chance.clip(0, 1)
        # By lap and seat: how often the seat before it folds, and what is added from its turn on.
        passed_to, onward = np.ones((laps, players + 1)), np.zeros((laps, players + 1, players))
        passed_to[lap_of, seat_of + 1], onward[places] = 1 - self.chance, adds
        first = seat_of.min(initial=players)
        for seat in reversed(range(first, players)):
            onward[:, seat] += passed_to[:, seat + 1, None] * onward[:, seat + 1]
        self.value: Floats = onward[:, first]
        """By lap and seat: what the whole lap adds."""
        self.folding: Floats = onward[lap_of, seat_of + 1, seat_of]
        """By decision: what the rest of the lap adds for the player who folds."""
        self.reach: Floats = passed_to.cumprod(axis=1)[places]
        """By decision: how often its lap gets that far."""
