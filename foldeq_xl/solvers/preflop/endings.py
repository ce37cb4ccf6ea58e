"""What the ends of a tree are worth to each starting hand: pots taken, all-ins and flops.

Values are stacks after the hand, or what those are worth in prizes, less what they were before it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import Indexes
from foldeq_xl.cards.flop_share import Flops, grown
from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.preflop.betting import State
from foldeq_xl.solvers.preflop.game import Game
from foldeq_xl.solvers.row_sums import Array
from foldeq_xl.solvers.table.seats import Results
from foldeq_xl.solvers.table.showdowns import TWO_WAY_RESULTS, three_way

SINGLE = np.float32
_LATER_BETS = 0.5
"""With prizes at stake, a flop risks up to this many pots more, which makes it worth less."""
_BLOCKED = 1e-4
"""Keeps a hand that two other all-ins all but rule out from dividing nothing by nothing."""


class Ranges(NamedTuple):
    """A row for each action in a tree: the range that takes it, and how each hand fares then."""

    hands: Array
    """How often each hand is held. A row adds up to 1."""
    weights: Array
    """The same, without regard to how many combos a hand has."""
    equity: Array
    """Each hand's equity against the range."""
    ties: Array
    """Its chance of a tie. It is worked out only for prizes, where a tie is not half a win."""


class Endings:
    """Those of one kind, with the same number of players. Arrays are by player, ending and hand."""

    def __init__(self, states: Sequence[State], rows: Indexes) -> None:
        """``rows`` has, by ending and seat, the row of `Ranges` with which the seat got there."""
        self._game = game = states[0].game
        by_bet = [sorted(state.in_hand, key=state.bets.__getitem__) for state in states]
        self.players = np.array(by_bet, dtype=np.intp)
        """By ending: the seats, from the smallest bet up."""
        self.rows = np.take_along_axis(rows, self.players, axis=1).T.copy()
        put_in = np.array([state.bets for state in states]) + game.seats.ante
        self._put_in = np.minimum(put_in, np.sort(put_in)[:, -2:-1])  # less any uncalled bet
        self._prepare(states)

    def _prepare(self, states: Sequence[State]) -> None:
        self._outcomes = self._after(((0,),))
        self._won = self._own(self._outcomes)[..., :1]

    def values(self, ranges: Ranges) -> Array:
        """What each player ends with."""
        return self._won

    def for_every_seat(self, ranges: Ranges) -> Floats:
        """By ending and seat, on average. A seat that has folded may still have a stake in it."""
        return self._outcomes.mean(axis=1)

    def _after(self, results: Results) -> Floats:
        """By ending, result and seat: the value of a showdown."""
        seats, game = self._game.seats, self._game
        after = seats.stacks_after(self.players, results, self._put_in)
        if game.rake and len(results) > 1:
            won = after - (seats.live - self._put_in)[:, None]
            pots = won.sum(axis=2, keepdims=True)
            after -= won * game.raked(pots) / pots
        return worth(game, after)

    def _own(self, outcomes: Floats) -> Array:
        """By player, ending and result: the players' own part of the outcomes."""
        own = np.take_along_axis(outcomes, self.players[:, None], axis=2)
        return own.transpose(2, 0, 1).astype(SINGLE)


class TwoAllIn(Endings):
    def _prepare(self, states: Sequence[State]) -> None:
        self._outcomes = self._after(TWO_WAY_RESULTS)
        own = self._own(self._outcomes)
        own[1] = own[1, :, ::-1]
        won, tied, self._lost = np.split(own, 3, axis=2)
        self._swing, self._for_a_tie = won - self._lost, tied - (won + self._lost) / 2

    def values(self, ranges: Ranges) -> Array:
        values = ranges.equity.take(self.rows[::-1], axis=0)
        values *= self._swing
        values += self._lost
        if self._game.stakes:
            values += self._for_a_tie * ranges.ties.take(self.rows[::-1], axis=0)
        return values

    def for_every_seat(self, ranges: Ranges) -> Floats:
        first, second = self.rows
        equity = (ranges.hands[first] * ranges.equity[second]).sum(axis=1, keepdims=True)
        return equity * self._outcomes[:, 0] + (1 - equity) * self._outcomes[:, 2]


class ThreeAllIn(Endings):
    def _prepare(self, states: Sequence[State]) -> None:
        table = three_way()
        self._outcomes = self._after(table.results)
        own = self._own(self._outcomes)
        self._least, self._most = own.min(axis=2, keepdims=True), own.max(axis=2, keepdims=True)
        self._results_of_terms = table.results_of_terms.astype(SINGLE)
        self._won_by_term = (own - self._least) @ self._results_of_terms.T
        self._factors = table.factors.astype(SINGLE)
        self._dealt = (table.factors * table.results_of_terms.sum(axis=1)).astype(SINGLE)

    def values(self, ranges: Ranges) -> Array:
        terms = ranges.weights.take(self.rows, axis=0) @ self._factors
        faced = terms[[1, 0, 0]] * terms[[2, 2, 1]]
        dealt = faced @ self._dealt.swapaxes(1, 2)
        faced *= self._won_by_term
        floor = _BLOCKED * dealt.max(axis=2, keepdims=True)
        won = faced @ self._factors.swapaxes(1, 2) / np.maximum(dealt, floor)
        return np.clip(self._least + won, self._least, self._most)

    def for_every_seat(self, ranges: Ranges) -> Floats:
        terms = ranges.weights.take(self.rows, axis=0) @ self._factors
        chances = terms.prod(axis=0) @ self._results_of_terms
        return np.einsum("er,ers->es", chances / chances.sum(axis=1)[:, None], self._outcomes)


class _Pot(NamedTuple):
    """The main pot of several flops, or one of their side pots."""

    where: tuple[slice, slice | Indexes]
    """The players and the endings that have it."""
    flops: Flops
    worth: Array


class Flop(Endings):
    """Pots that are shared by the model of a flop. With nothing behind, that is by equity.

    A player's value is taken to be a straight line, from winning nothing to winning everything.
    """

    def _prepare(self, states: Sequence[State]) -> None:
        game, players = self._game, self.players
        levels, pots = game.seats.pots(players, self._put_in)
        bets, whole = levels, pots.sum(axis=1, keepdims=True)
        behind = game.seats.live[players] - bets
        behind = np.minimum(behind, np.sort(behind)[:, -2:-1])
        depth = np.minimum(behind.max(axis=1, keepdims=True) / whole, 1)
        rake = (game.raked(whole) + game.raked(grown(whole, depth))) / 2
        pots *= 1 - rake / whole

        kept = game.seats.live - self._put_in
        lost: Array
        if game.stakes:
            later = np.minimum(behind.min(axis=1, keepdims=True), _LATER_BETS * whole)
            lost, slope = self._in_prizes(kept, pots.cumsum(axis=1), later)
        else:
            self._outcomes = worth(game, kept[:, None])
            lost, slope = self._own(self._outcomes)[..., 0].T, np.ones_like(bets)
        self._lost = lost.T[..., None].astype(SINGLE)

        self._pots = []
        for first in range(players.shape[1] - 1):
            if (some := np.flatnonzero(pots[:, first] > 0)).size:
                # Nobody bets for a pot in which a player is all in.
                room = behind[some, first:] * behind[some, first:].all(axis=1, keepdims=True)
                facts = [_position_and_initiative(states[int(i)], players[i, first:]) for i in some]
                position, initiative = np.transpose(facts, (2, 1, 0))
                flops = Flops((room / whole[some]).T, position, initiative, SINGLE)
                value = (slope[some, first:] * pots[some, first, None]).T[..., None]
                where = slice(first, None), some if first else slice(None)
                self._pots.append(_Pot(where, flops, value.astype(SINGLE)))

    def _in_prizes(self, kept: Floats, at_stake: Floats, later: Floats) -> tuple[Floats, Floats]:
        """By ending and player: the value of a share of 0, and of each chip in a share."""
        count, is_seat = at_stake.shape[1], np.eye(kept.shape[1])[self.players]
        others = (is_seat.sum(axis=1, keepdims=True) - is_seat) / (count - 1)
        later = later[..., None]
        pot, won = at_stake.max(axis=1)[:, None, None], at_stake[..., None]
        winning = kept[:, None] + is_seat * won + others * (pot - won) + later * (is_seat - others)
        losing = kept[:, None] + others * pot - later * (is_seat - others)
        self._outcomes, losses = worth(self._game, np.array([winning, losing]))
        best, worst = ((each * is_seat).sum(axis=2) for each in (self._outcomes, losses))
        slope = (best - worst) / (at_stake + 2 * later[..., 0])
        return worst + slope * later[..., 0], slope

    def values(self, ranges: Ranges) -> Array:
        main, *sides = (self._winnings(pot, ranges) for pot in self._pots)
        main += self._lost
        for pot, won in zip(self._pots[1:], sides, strict=True):
            main[pot.where] += won
        return main

    def _winnings(self, pot: _Pot, ranges: Ranges) -> Array:
        rows = self.rows[pot.where]
        won = pot.flops.shares(ranges.equity.take(rows, axis=0), ranges.hands.take(rows, axis=0))
        won *= pot.worth
        return won


def kind_of(state: State) -> type[Endings]:
    with_chips = sum(state.bets[seat] < state.game.most[seat] for seat in state.in_hand)
    if len(state.in_hand) == 1:
        return Endings
    return {2: TwoAllIn, 3: ThreeAllIn}.get(len(state.in_hand), Flop) if with_chips < 2 else Flop


def worth(game: Game, after: NDArray[np.float64]) -> Floats:
    """What rows of stacks have gained since the start of the hand, in chips or in prizes."""
    before = np.array(game.seats.stacks)
    if game.stakes:
        return game.stakes.worth(game.seats, after) - game.stakes.worth(game.seats, before[None])
    return after - before


def chip_values(game: Game, pot: float) -> Floats:
    """By seat: about what a big blind is worth, when it wins or loses a pot like this one."""
    stacks = np.array(game.seats.stacks)
    if not game.stakes:
        return np.ones_like(stacks)
    moved = np.minimum(stacks / 2, pot)
    from_others = np.eye(len(stacks)) - stacks * (1 - np.eye(len(stacks))) / (
        stacks.sum() - stacks[:, None]
    )
    moved = np.minimum(moved, (stacks.sum() - stacks) / 2)[:, None] * from_others
    up, down = worth(game, stacks + np.array([moved, -moved]))
    values: Floats = (up - down).diagonal() / (2 * moved.diagonal())
    return np.maximum(values, max(values.mean(), 1e-12) / 20)


def _position_and_initiative(state: State, players: Indexes) -> list[tuple[float, float]]:
    """For each player, averaged over the opponents."""
    seats, opponents = players.tolist(), len(players) - 1
    raiser = state.raisers[-1] if state.raisers and state.raisers[-1] in seats else None
    return [
        (
            2 * sum(state.acts_after(seat, other) for other in seats) / opponents - 1,
            0 if raiser is None else 1 if seat == raiser else -1 / opponents,
        )
        for seat in seats
    ]
