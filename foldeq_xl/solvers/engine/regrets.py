"""Discounted counterfactual regret minimisation, with the players taking turns.

The constants were tuned together, for the fewest steps on poker's flop, turn and river.
"""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from foldeq_xl.cards.deck import Indexes
from foldeq_xl.solvers.engine.game import PLAYERS, Strategies, TwoPlayerGame
from foldeq_xl.solvers.engine.sides import PlayerSide
from foldeq_xl.solvers.row_sums import Array

_WARM_UP = 15
"""The regrets of step t count t / (t + this), so the first wild guesses are soon outweighed."""
_LOSSES_KEPT = np.array(0.8, np.float32)
"""The share of a negative regret that is carried to the next step."""
_OPTIMISM = np.array(0.15, np.float32)
"""The share of the latest regret that is predicted to recur. It stops small games from cycling."""
_LATE_WEIGHT = 4
"""Step t counts t to this power in the average strategy."""
_PAST_KEPT = 0.3
"""The weight that the average of another game keeps."""
_FEW_NUMBERS = 4000
"""So small a game is as quick in double precision, and then the same on every computer."""
_ONE = np.array(1, np.float32)
"""numpy converts a plain number afresh in every call, which a small game would feel."""
_FLOOR = 1e-12
"""The least regret that any action has, so that a hand with none plays every action equally."""


class RegretLearner:
    """Plays a game against itself. Its average strategies tend to an equilibrium."""

    def __init__(self, game: TwoPlayerGame) -> None:
        self.game, self.steps = game, 0
        is_small = sum(prod(side.shape) for side in game.sides) <= _FEW_NUMBERS
        dtype: type[np.floating[Any]] = np.float64 if is_small else np.float32
        self._regrets = {side: np.zeros(side.shape, dtype) for side in game.sides}
        self._reach_sums = {side: np.zeros(side.shape, dtype) for side in game.sides}
        # numpy compares with an array several times faster than with a number.
        self._floors = {side: np.full(side.shape[1], _FLOOR, dtype) for side in game.sides}
        self._strategies = self.average()

    def step(self) -> None:
        self.steps += 1
        game, weight = self.game, self.steps / (self.steps + _WARM_UP)
        for player in PLAYERS:
            theirs = game.reaches(1 - player, self._strategies, weight)
            game.walk(player, theirs, self._learn)
            for round_, reach in zip(game.rounds, theirs, strict=True):
                reach *= self.steps**_LATE_WEIGHT / weight
                self._reach_sums[round_.sides[1 - player]] += reach

    def average(self) -> Strategies:
        sums = self._reach_sums
        return {side: side.share_out(sums[side] + self._floors[side]) for side in sums}

    def carried_to(
        self, game: TwoPlayerGame, columns: Sequence[Indexes | slice]
    ) -> "RegretLearner":
        """Go on in a game with the same tree, each side starting from the given columns of ours."""
        learner = RegretLearner(game)
        learner.steps = self.steps
        for old, new, its_columns in zip(self.game.sides, game.sides, columns, strict=True):
            learner._regrets[new][:] = self._regrets[old][:, its_columns]
            learner._strategies[new][:] = self._strategies[old][:, its_columns]
            learner._reach_sums[new][:] = _PAST_KEPT * self._reach_sums[old][:, its_columns]
        return learner

    def _learn(self, side: PlayerSide, latest: Array) -> None:
        regrets, strategy = self._regrets[side], self._strategies[side]
        side.regret(strategy, latest)
        regrets += latest
        # The old strategy is spent, so its array is used for the next.
        np.maximum(regrets, np.multiply(regrets, _LOSSES_KEPT, out=strategy), out=regrets)
        np.multiply(latest, _OPTIMISM, out=strategy)
        strategy += regrets
        side.share_out(np.maximum(strategy, self._floors[side], out=strategy))
        # Round what came from the floor down to 0. Products of such tiny numbers are very slow.
        strategy += _ONE
        strategy -= _ONE
