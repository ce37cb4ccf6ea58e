"""From the engine's averages to strategies that are fit to show.

A play that comes up once in 10,000 deals can be absurd and still cost too little to fail the
exploitability test. So each hand's actions are also judged against the range that it faces there.
"""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.solvers.engine.game import EVERY, GameRound, Strategies, TwoPlayerGame, following
from foldeq_xl.solvers.engine.sides import DecisionRows
from foldeq_xl.solvers.postflop.betting import Player, State
from foldeq_xl.solvers.row_sums import Array

DECIMALS = 3
BLUNDER = 0.05
"""An action is a blunder if it trails the hand's best by this share of the pot at the decision."""

_LEAST_UNITS = 3
"""In units of the last decimal. Rarer actions are leftovers from early steps, and are dropped."""
_RARE_LINE = 0.003
"""As a share of a range. A rarer line that is answered with blunders is a leftover too."""
_MAX_PASSES = 8
_NOISE = 1e-12
"""As a share of a range. Subtraction can leave this much where a hand blocks all of it."""
_TINY = 1e-100
"""So that a hand with no amounts at all takes its free actions equally."""


def rounded(strategies: Strategies, decimals: int) -> Strategies:
    tidy: Strategies = {side: strategy.astype(np.float64) for side, strategy in strategies.items()}
    for side, strategy in tidy.items():
        for decision in side.decisions:
            strategy[decision.rows] = _rounded_shares(decision, strategy[decision.rows], decimals)
    return tidy


def _rounded_shares(decision: DecisionRows, amounts: Array, decimals: int) -> Array:
    """Shares in proportion to the amounts. Rounding their running total keeps the sum at 1."""
    units = 10.0**decimals
    free = decision.free_part(amounts + _TINY)
    free *= free >= free.sum(axis=0) * (_LEAST_UNITS / units)
    for action in range(1, len(free)):  # a running total, and quicker than `cumsum`
        free[action] += free[action - 1]
    whole_units = np.rint(free * (units / np.maximum(free[-1], _TINY)))
    whole_units[1:] -= whole_units[:-1]
    return decision.with_locks(whole_units / units)


def unblocked(round_: GameRound, player: int, theirs: Array) -> Array:
    """For each row of the opponent's: the weight that each hand does not block, less any noise."""
    one_margin = slice(1)  # the least that may be asked for
    weights = round_.matchups.against(player, theirs, EVERY, one_margin)[:-1]
    return np.where(weights > _NOISE * theirs.sum(axis=1, keepdims=True), weights, 0)


def losses(decision: DecisionRows, values: Array, unblocked_weight: Array) -> Array:
    """How far each free action trails the hand's best, as a share of the pot at the decision.

    ``unblocked_weight`` is the weight that each hand faces there.
    """
    actions = values[decision.rows]
    best = decision.free_part(actions, -np.inf).max(axis=0)
    one_pot = unblocked_weight * cast(State, decision.name).pot  # in the units of the values
    return decision.free_part(best - actions) / np.where(one_pot > 0, one_pot, np.inf)


def without_blunders(
    game: TwoPlayerGame, strategies: Strategies, decimals: int
) -> Strategies | None:
    """Nearby strategies in which no hand blunders on a line that it plays, or None.

    The game must have a single round. Mending one player's blunders changes the ranges that the
    other faces, so they take turns until neither has any.
    """
    strategies = {side: strategy.copy() for side, strategy in strategies.items()}
    remover, passes_with_none = _BlunderRemover(game, strategies, decimals), 0
    for player in list(Player) * _MAX_PASSES:
        passes_with_none = 0 if remover.remove_blunders(player) else passes_with_none + 1
        if passes_with_none == len(Player):
            return strategies
    return None


class _BlunderRemover(NamedTuple):
    """Changes the strategies in place."""

    game: TwoPlayerGame
    strategies: Strategies
    decimals: int

    def remove_blunders(self, player: Player) -> bool:
        """Returns whether the player was making any."""
        own_losses, is_played = self._losses(player), self._reach(player) > 0
        badly_answered = [
            decision.faced
            for decision, loss in own_losses
            if (loss * is_played[decision.rows] > BLUNDER).any()
        ]
        if not badly_answered:
            return False

        # A better answer to a rare line could make that line profitable, so drop the line instead.
        their_weights = self._reach(player.other).sum(axis=1)
        is_dropped = np.zeros(len(their_weights), dtype=np.bool_)
        is_dropped[badly_answered] = their_weights[badly_answered] < _RARE_LINE * their_weights[0]
        if is_dropped.any():
            for decision, loss in self._losses(player.other):
                self._remove_actions(player.other, decision, is_dropped[decision.rows, None], loss)
        for decision, loss in own_losses:
            if not is_dropped[decision.faced]:
                self._remove_actions(player, decision, loss > BLUNDER, loss)
        return True

    def _reach(self, player: Player) -> Array:
        return self.game.reaches(player, self.strategies)[0]

    def _losses(self, player: Player) -> list[tuple[DecisionRows, Array]]:
        """Each of the player's decisions, with its `losses`."""
        theirs = self._reach(player.other)
        (values,) = self.game.walk(player, [theirs], following(self.strategies))
        weights = unblocked(self.game.rounds[0], player, theirs)
        decisions = self.game.sides[player].decisions
        return [(each, losses(each, values, weights[each.faced])) for each in decisions]

    def _remove_actions(
        self, player: Player, decision: DecisionRows, is_removed: NDArray[np.bool_], loss: Array
    ) -> None:
        """A hand's other actions grow in proportion. With none, it takes the best that is left."""
        shares = self.strategies[self.game.sides[player]][decision.rows]
        if (shares * is_removed).any():
            kept = decision.free_part(shares * ~is_removed)
            loss = decision.free_part(np.where(is_removed, np.inf, loss), np.inf)
            amounts = np.where(kept.any(axis=0), kept, loss == loss.min(axis=0))
            shares[:] = _rounded_shares(decision, amounts, self.decimals)
