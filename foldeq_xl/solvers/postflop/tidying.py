"""From the engine's averages to strategies that are fit to show.

A play that comes up once in 10,000 deals can be absurd and still cost too little to fail the
exploitability test. So each hand's actions are also judged against the range that it faces there.
"""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.solvers.engine.game import EVERY, Game, Round, Strategies, following
from foldeq_xl.solvers.engine.sides import Choice
from foldeq_xl.solvers.postflop.betting import Player, State
from foldeq_xl.solvers.products import Array

DECIMALS = 3
PLAIN_LOSS = 0.05
"""An action is a blunder if it trails the hand's best by this share of the pot at the decision."""

_NEVER = 3
"""In units of the last decimal. Rarer actions are leftovers from early steps, and are dropped."""
_RARE = 0.003
"""As a share of a range. A rarer line that is answered with blunders is a leftover too."""
_MAX_PASSES = 8
_NOISE = 1e-12
_TINY = 1e-100


def rounded(strategies: Strategies, decimals: int) -> Strategies:
    tidy: Strategies = {side: strategy.astype(np.float64) for side, strategy in strategies.items()}
    for side, strategy in tidy.items():
        for choice in side.choices:
            strategy[choice.rows] = _rounded_shares(choice, strategy[choice.rows], decimals)
    return tidy


def _rounded_shares(choice: Choice, amounts: Array, decimals: int) -> Array:
    """Shares in proportion to the amounts. Rounding their running total keeps the sum at 1."""
    units = 10.0**decimals
    free = choice.free_part(amounts + _TINY)
    free *= free >= free.sum(axis=0) * (_NEVER / units)
    for action in range(1, len(free)):
        free[action] += free[action - 1]
    so_far = np.rint(free * (units / np.maximum(free[-1], _TINY)))
    so_far[1:] -= so_far[:-1]
    return choice.with_locks(so_far / units)


def unblocked(round_: Round, player: int, theirs: Array) -> Array:
    """For each row of the opponent's: the weight that each hand does not block, less any noise."""
    weights = round_.matchups.against(player, theirs, EVERY, slice(1))[:-1]
    return np.where(weights > _NOISE * theirs.sum(axis=1, keepdims=True), weights, 0)


def losses(choice: Choice, values: Array, opposed: Array) -> Array:
    """How far each free action trails the hand's best, as a share of the pot at the decision.

    ``opposed`` is the weight that each hand faces there.
    """
    actions, stakes = values[choice.rows], opposed * cast(State, choice.name).pot
    behind = choice.free_part(choice.free_part(actions, -np.inf).max(axis=0) - actions)
    return behind / np.where(stakes > 0, stakes, np.inf)


def without_blunders(game: Game, strategies: Strategies, decimals: int) -> Strategies | None:
    """Nearby strategies in which no hand blunders on a line that it plays, or None.

    The game must have a single round. Mending one player's blunders changes the ranges that the
    other faces, so they take turns until neither has any.
    """
    sweep = _BlunderSweep(game, strategies, decimals)
    sound_in_a_row = 0
    for player in list(Player) * _MAX_PASSES:
        sound_in_a_row = 0 if sweep.mend(player) else sound_in_a_row + 1
        if sound_in_a_row == len(Player):
            return sweep.strategies
    return None


class _BlunderSweep:
    def __init__(self, game: Game, strategies: Strategies, decimals: int) -> None:
        self._game, self._sides, self._decimals = game, game.sides, decimals
        self.strategies = {side: strategy.copy() for side, strategy in strategies.items()}

    def mend(self, player: Player) -> bool:
        """Remove a player's blunders, and say whether any was being played."""
        lost, is_played = self._losses(player), self._reach(player) > 0
        faced = [c.faced for c, loss in lost if (loss * is_played[c.rows] > PLAIN_LOSS).any()]
        if not faced:
            return False

        # Mending the answer to a rare line could make that line profitable, so drop the line.
        their_shares = self._reach(player.other).sum(axis=1)
        is_dropped = np.zeros(len(their_shares), dtype=np.bool_)
        is_dropped[faced] = their_shares[faced] < _RARE * their_shares[0]
        if is_dropped.any():
            for choice, loss in self._losses(player.other):
                self._remove(player.other, choice, is_dropped[choice.rows, None], loss)
        for choice, loss in lost:
            if not is_dropped[choice.faced]:
                self._remove(player, choice, loss > PLAIN_LOSS, loss)
        return True

    def _reach(self, player: Player) -> Array:
        return self._game.reaches(player, self.strategies)[0]

    def _losses(self, player: Player) -> list[tuple[Choice, Array]]:
        theirs = self._reach(player.other)
        (values,) = self._game.walk(player, [theirs], following(self.strategies))
        opposed = unblocked(self._game.rounds[0], player, theirs)
        return [(c, losses(c, values, opposed[c.faced])) for c in self._sides[player].choices]

    def _remove(
        self, player: Player, choice: Choice, is_removed: NDArray[np.bool_], loss: Array
    ) -> None:
        """A hand that is left with no action takes the best of the others."""
        shares = self.strategies[self._sides[player]][choice.rows]
        if (shares * is_removed).any():
            kept = choice.free_part(shares * ~is_removed)
            merit = choice.free_part(np.where(is_removed, -np.inf, -loss), -np.inf)
            amounts = np.where(kept.any(axis=0), kept, merit == merit.max(axis=0))
            shares[:] = _rounded_shares(choice, amounts, self._decimals)
