"""Optimistic mirror descent: each hand's odds of an action grow with what the action gains.

With three players or more, nothing promises that this settles, so the answer carries its measure.
The constants were tuned together, for the smallest gap after a hundred steps, on games of 2 to 9
seats and 8 to 400 big blinds.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.ranking import percentiles
from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.preflop.betting import RAISES, Move
from foldeq_xl.solvers.preflop.endings import SINGLE, chip_values
from foldeq_xl.solvers.preflop.layout import Layout, indexes
from foldeq_xl.solvers.preflop.play import TREMBLE, Payoffs, StrategyValues
from foldeq_xl.solvers.row_sums import Array
from foldeq_xl.solvers.table.showdowns import HANDS

CHECKS = [100, 160, 260, 420, 680]
"""The steps after which the gap is measured."""
_CHEAP = 100_000
"""A small tree goes on to the third check, within this much work, to settle its rarer lines too."""
WANTED_GAP, WORST_GAP = 0.004, 0.02
"""As shares of the pot at the first decision."""

_STEP, _POT_POWER, _STACK_POWER, _LONGEST_STEP = 2.7, 0.6, 0.15, 1.5
_OPTIMISM = 1.1
"""How far the last step is expected to repeat."""
_CAUTION, _MEMORY = 7.0, 0.9
"""A decision whose gains swing about takes shorter steps, until that is forgotten."""
_FLOOR = 7.0
"""An action whose odds are this many powers of e behind is not taken, but can soon come back."""
_LATE_WEIGHT, _SLOWING = 2.5, 0.8
"""Step t counts t to the first in the average. After each check, steps shrink by the second."""
_RESIDUE, _LARGE_RESIDUE, _PLAIN_LOSS = 0.02, 0.2, 0.02
"""A frequency under the first is left from early steps, as is one under the second that loses the
third in pots."""
_PLAYED = (0.3, 0.15, 0.06, 0.03)
"""The first guess at the share of hands that raise, after 0 to 3 raises. Twice as many call."""


class MeasuredStrategy(NamedTuple):
    strategy: Array
    """In hundredths."""
    play: StrategyValues
    values: Array
    """By row."""
    gap: float
    """The most that any one seat could gain by changing, as a share of the pot."""


class FreeActions:
    """Which actions are free, and how often each hand takes the rest."""

    def __init__(self, layout: Layout, locked: Mapping[int, Floats]) -> None:
        """``locked`` is by row. Nobody folds who could check."""
        self._layout = layout
        checks = [rank for rank, each in enumerate(layout.decisions) if each.state.can_check]
        self.barred = indexes([*locked, *(layout.ranges + rank for rank in checks)])
        self._locked = np.zeros((len(layout.actions), HANDS), SINGLE) if locked else None
        if self._locked is not None:
            self._locked[list(locked)] = list(locked.values())
            self._left = np.maximum(1 - layout.across(np.add, self._locked), 0)

    def in_proportion(self, odds: Array) -> Array:
        """The strategy that shares what the locks leave by these odds, which it overwrites."""
        odds[self.barred] = 0
        total = self._layout.across(np.add, odds)
        if self._locked is None:
            odds /= self._layout.spread(total)
            return odds
        return self._locked + odds * self._layout.spread(self._left / (total + 1e-30))

    def in_hundredths(self, odds: Array) -> Array:
        """As `in_proportion`, rounded so that each decision still adds up to 1."""
        layout, strategy = self._layout, self.in_proportion(odds)
        locked = 0 if self._locked is None else self._locked
        free = strategy - locked
        rounded = free.round(2)
        ranked = free + np.linspace(0, 1e-4, len(free), dtype=SINGLE)[:, None]  # so that none tie
        is_largest = ranked == layout.spread(self.best_free(ranked))
        return locked + rounded + is_largest * layout.spread(layout.across(np.add, free - rounded))

    def best_free(self, values: Array) -> Array:
        """By decision."""
        if self.barred.size:
            values = values.copy()
            values[self.barred] = -1e30
        return self._layout.across(np.maximum, values)

    def best(self, values: Array) -> Array:
        """By decision: the value of the best play that keeps to the locks."""
        if self._locked is None:
            return self.best_free(values)
        free = np.where(self._left > 1e-5, self.best_free(values), 0)
        return self._layout.across(np.add, self._locked * values) + self._left * free


class MirrorDescent:
    def __init__(self, payoffs: Payoffs, free_actions: FreeActions) -> None:
        self._payoffs, self._free_actions, self._layout = payoffs, free_actions, payoffs.layout
        layout, states = self._layout, [each.state for each in payoffs.layout.decisions]
        pots, stacks = np.array([(state.pot, state.stack) for state in states]).T
        self._chips = chip_values(payoffs.game, layout.tree.decisions[0].state.pot)
        steps = _STEP / pots**_POT_POWER * (50 / np.maximum(stacks, 5)) ** _STACK_POWER
        self._steps = (steps / self._chips[layout.seats]).astype(SINGLE)[:, None]
        self._pots = (pots * self._chips[layout.seats]).astype(SINGLE)[:, None]

        first = free_actions.in_proportion(_first_odds(layout, pots, stacks))
        self._odds = np.log(first + 1e-3)
        self._odds[free_actions.barred] = -_FLOOR
        self._last_step = np.zeros_like(self._odds)
        self._last_gains: Array | None = None
        self._swings = np.zeros_like(self._steps)
        # Each step values a seat's later decisions as the step before left them.
        self._worth = self._exact(StrategyValues(payoffs, first + TREMBLE), self._following(first))[
            1
        ]

    def solve(self, work_per_step: float) -> MeasuredStrategy:
        total, done = np.zeros((), SINGLE), 0
        found: list[MeasuredStrategy] = []
        cheap = sum(check * work_per_step <= _CHEAP for check in CHECKS[1:3])
        for check in CHECKS[cheap:]:
            budget.spend((check - done) * work_per_step)
            for step in range(done, check):
                total = total + self._step() * SINGLE((step / CHECKS[0]) ** _LATE_WEIGHT)
            for each in self._tidied(total):
                if each.gap <= WANTED_GAP:
                    return each
                found.append(each)
            done, self._steps = check, self._steps * SINGLE(_SLOWING)
        return min(found, key=lambda each: each.gap)

    def _step(self) -> Array:
        layout, free_actions = self._layout, self._free_actions
        odds = self._odds + _OPTIMISM * self._last_step
        odds -= layout.spread(free_actions.best_free(odds))
        odds = np.exp(np.clip(odds, -_FLOOR, 0, out=odds), out=odds)
        odds -= SINGLE(np.exp(-_FLOOR) - 1e-9)
        strategy = free_actions.in_proportion(odds)
        strategy += TREMBLE

        play = StrategyValues(self._payoffs, strategy)
        values = play.action_values(self._worth)
        self._worth = layout.across(np.add, strategy * values)
        gains = values - layout.spread(self._worth)
        if self._last_gains is not None:
            change = self._last_gains - gains
            change *= change
            change *= strategy
            held = play.ranges.hands.take(layout.entered_with, axis=0)
            swing = np.einsum("dh,dh->d", layout.across(np.add, change), held)[:, None]
            self._swings = _MEMORY * self._swings + swing * self._steps**2
        self._last_gains = gains

        values -= layout.spread(free_actions.best_free(values))
        values *= layout.spread(self._steps / np.sqrt(1 + _CAUTION * self._swings))
        self._last_step = np.clip(values, -_LONGEST_STEP, 0, out=values)
        self._odds += values
        self._odds -= layout.spread(free_actions.best_free(self._odds))
        np.clip(self._odds, -_FLOOR, 0, out=self._odds)
        return play.reach

    def _tidied(self, reach: Array) -> Iterator[MeasuredStrategy]:
        """The strategy with this total reach: less its residue, and then with it.

        What looks like residue may be a rare trap, without which an opponent could run wild.
        """
        layout = self._layout
        average = np.zeros_like(self._odds)
        average[: layout.ranges] = reach[: layout.ranges] / reach[layout.range_before]
        average[layout.folds] = np.maximum(1 - layout.across(np.add, average), 0)
        values, _ = self._exact(
            StrategyValues(self._payoffs, average + TREMBLE), self._following(average)
        )
        losses = layout.spread(self._free_actions.best_free(values)) - values
        is_plain = losses > _PLAIN_LOSS * layout.spread(self._pots)
        for least in (np.where(is_plain, _LARGE_RESIDUE, _RESIDUE), is_plain * _RESIDUE):
            kept = average * ((average >= least) | (losses <= 0)) + SINGLE(1e-9) * (losses <= 0)
            yield self._measured(self._free_actions.in_hundredths(kept), average)

    def _measured(self, strategy: Array, average: Array) -> MeasuredStrategy:
        layout, free_actions = self._layout, self._free_actions
        # An action that is never taken keeps the hands that the answers to it were found for.
        play = StrategyValues(self._payoffs, strategy + 1e-4 * average + TREMBLE / 100)
        values, worth = self._exact(play, self._following(strategy))
        _, best = self._exact(play, free_actions.best)
        is_first = layout.entered_with >= layout.ranges
        held = play.ranges.hands[layout.entered_with] * play.chances_of(layout.reached_by)
        gains = np.bincount(layout.seats[is_first], ((best - worth) * held).sum(axis=1)[is_first])
        pot = layout.tree.decisions[0].state.pot * np.maximum(self._chips, self._chips.mean())
        return MeasuredStrategy(strategy, play, values, float((gains / pot[: len(gains)]).max()))

    def _following(self, strategy: Array) -> Callable[[Array], Array]:
        return lambda values: self._layout.across(np.add, strategy * values)

    def _exact(self, play: StrategyValues, decide: Callable[[Array], Array]) -> tuple[Array, Array]:
        """The value of each row and each decision. Each pass settles one more of a seat's turns."""
        values, worth = play.folding, self._layout.across(np.add, np.zeros_like(self._odds))
        for _ in self._layout.own_turns:
            worth = decide(values := play.action_values(worth))
        return values, worth


def _first_odds(layout: Layout, pots: Floats, stacks: Floats) -> Array:
    """Odds against folding. An even start leaves many times the gap."""
    raises = np.array([min(len(each.state.raisers), 3) for each in layout.decisions])
    moves = np.array([action.move for action in layout.actions])
    played = np.array(_PLAYED)[raises[layout.decision_of]] * np.where(
        [m in RAISES for m in moves], 1, 2
    )
    odds = 5 / (1 + np.exp(np.minimum(4 * (percentiles() / played[:, None] - 1), 30)))
    all_in = moves == Move.ALL_IN
    odds[all_in] *= np.minimum(4 * pots / stacks, 1)[layout.decision_of[all_in], None] ** 2
    odds[(moves == Move.FOLD) | (moves == Move.CHECK)] = 1
    return odds.astype(SINGLE)
