"""Running the engine until its strategies are near enough to perfect play.

Measuring them costs as much as a step or two, so it is done only when the target may have been met.
"""

from typing import NamedTuple

from foldeq_xl.core import budget
from foldeq_xl.solvers.engine.game import Strategies, TwoPlayerGame
from foldeq_xl.solvers.engine.regrets import RegretLearner
from foldeq_xl.solvers.postflop.tidying import DECIMALS, rounded, without_blunders

_FIRST_CHECK, _LEAST_STEPS_BETWEEN_CHECKS = 24, 4
_AIM = 0.96
"""As a share of the target, since rounding loses a little."""
_MOST_DECIMALS = 6
_STEPS_BEFORE_MORE_DECIMALS = 200
_STEPS_AGAINST_BLUNDERS = 500
"""Once the target is met, run up to this many more to get rid of blunders too."""


class Measured(NamedTuple):
    strategies: Strategies
    exploitability: float

    @classmethod
    def of(cls, game: TwoPlayerGame, strategies: Strategies) -> "Measured":
        return cls(strategies, game.exploitability(strategies))


class Training:
    """A learner, and the steps that it may take."""

    def __init__(self, learner: RegretLearner, step_work: float, most_steps: int) -> None:
        self._learner, self._step_work = learner, step_work
        self._last_step = learner.steps + most_steps

    def until(self, target: float, next_check: float = _FIRST_CHECK) -> Measured:
        """Average strategies that meet the target, or else those after the last step."""
        learner = self._learner
        while True:
            while learner.steps < next_check and not self._is_over:
                budget.spend(self._step_work)
                learner.step()
            average = Measured.of(learner.game, learner.average())
            if average.exploitability <= target or self._is_over:
                return average
            # Exploitability falls with about the square of the steps.
            next_check = self._steps_times(min((average.exploitability / target) ** 0.5, 2.5))

    def until_fit_to_show(self, target: float) -> Measured:
        """As `until`, for strategies that meet the target once they are rounded.

        On a single street they are also free of blunders, unless that takes too many more steps.
        Across two, removing them would take longer than solving.
        """
        game, next_check, with_blunders = self._learner.game, float(_FIRST_CHECK), None
        while True:
            average = self.until(_AIM * target, next_check)
            shown, decimals = self._rounded(average, target)
            if shown.exploitability <= target:
                if len(game.rounds) > 1:
                    return shown
                mended = without_blunders(game, shown.strategies, decimals)
                if mended and (found := Measured.of(game, mended)).exploitability <= target:
                    return found
                with_blunders = shown
                self._last_step = min(
                    self._last_step, self._learner.steps + _STEPS_AGAINST_BLUNDERS
                )
            if self._is_over:
                return with_blunders or shown
            next_check = self._steps_times(1.08)

    @property
    def _is_over(self) -> bool:
        return self._learner.steps >= self._last_step

    def _steps_times(self, growth: float) -> float:
        steps = self._learner.steps
        return max(steps * growth, steps + _LEAST_STEPS_BETWEEN_CHECKS)

    def _rounded(self, average: Measured, target: float) -> tuple[Measured, int]:
        """With its decimals. It gets more only if it misses the target and steps cannot help."""
        is_well_within = average.exploitability <= target / 4
        is_late = self._learner.steps >= _STEPS_BEFORE_MORE_DECIMALS
        most = _MOST_DECIMALS if self._is_over or (is_late and is_well_within) else DECIMALS
        for decimals in range(DECIMALS, most + 1):
            shown = Measured.of(self._learner.game, rounded(average.strategies, decimals))
            if shown.exploitability <= target:
                break
        return shown, decimals
