"""Predictive CFR+, updating the callers and the pushers in turn.

The game is not zero-sum, so nothing promises that it settles. The answer carries its own measure.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.push_fold.gains import StrategyGains
from foldeq_xl.solvers.push_fold.game import TableGame
from foldeq_xl.solvers.table.showdowns import HANDS

_MIN_ROUNDS, MAX_ROUNDS = 20, 300
_CHECK_EVERY = 5
_EASY_ROUNDS = 30
"""Past this the target is relaxed. A game that is slow to close its last gap tends to cycle."""
_PREDICTION = 0.6
"""How far the last step is expected to repeat. At 1, about one game in ten overshoots."""
_LATE_WEIGHT = 5
"""Round t counts about t to this power in the average."""
_RESIDUE = 0.03
"""A frequency this close to never or always is what is left of the first rounds."""
_RARE = 1e-4
"""A decision is rare if it comes up in a smaller share of hands than this."""
_CLEAR = 0.01
"""A gain or loss is clear if it is over this share of the largest in its decision."""


class Equilibrium(NamedTuple):
    strategy: Floats
    """By decision and starting hand: how often it goes all in, in hundredths."""
    gaps: Floats
    """By seat: the most that it could gain by changing its strategy alone."""


def equilibrium(game: TableGame, wanted_gap: float) -> Equilibrium:
    steps = rounds(game)
    average, last = next(steps)
    for round_ in range(1, MAX_ROUNDS + 1):
        budget.spend(game.work)
        average, last = next(steps)
        is_due = round_ >= _MIN_ROUNDS and round_ % _CHECK_EVERY == 0
        if is_due and _gaps(game, average).max() < wanted_gap * max(round_ / _EASY_ROUNDS, 1) ** 2:
            break
    return _corrected(game, _tidied(game, average, last, wanted_gap), wanted_gap)


def rounds(game: TableGame) -> Iterator[tuple[Floats, Floats]]:
    """The average strategy and the latest, at the start and after each round. Both are reused."""
    is_choice = game.is_choice[:, None]
    strategy = np.where(is_choice, 0.5, game.has_room[:, None]).repeat(HANDS, axis=1)
    average, regrets = strategy.copy(), np.zeros((2, *strategy.shape))

    def learn(rows: slice, gains: Floats, round_: int) -> None:
        now, regret = strategy[rows], regrets[:, rows]
        latest = np.array([gains * (1 - now), gains * -now])
        regret[:] = np.maximum(regret + latest, 0) * (round_ / (round_ + 1))
        going, folding = np.maximum(regret + _PREDICTION * latest, 0)
        np.divide(going, going + folding, out=now, where=is_choice[rows] & (going + folding > 0))

    for round_ in count(1):
        yield average, strategy
        play = StrategyGains(game, strategy)
        learn(game.calls, play.call_gains(), round_)
        learn(game.overcalls, play.overcall_gains(), round_)
        learn(game.pushes, StrategyGains(game, strategy).push_gains(), round_)
        average += (strategy - average) * ((_LATE_WEIGHT + 1) / (_LATE_WEIGHT + round_))


def _tidied(game: TableGame, average: Floats, last: Floats, wanted_gap: float) -> Equilibrium:
    """Round the average strategy, which still holds traces of the early rounds.

    A hand that the last round always or never played, rightly, takes that pure strategy, unless
    this would widen the gap.
    """
    rounded = np.where(abs(average - average.round()) < _RESIDUE, average.round(), average.round(2))
    is_decided = last == (StrategyGains(game, average).gains() > 0)
    purified = np.where(is_decided, last, rounded)
    answers = (Equilibrium(each, _gaps(game, each)) for each in (purified, rounded))
    return min(answers, key=lambda answer: max(answer.gaps.max(), wanted_gap))


def _corrected(game: TableGame, found: Equilibrium, wanted_gap: float) -> Equilibrium:
    """Play the clearly better action in rare decisions, whose faults the gap hardly sees."""
    strategy = found.strategy.copy()
    is_rare = (game.is_choice & (StrategyGains(game, strategy).reach < _RARE))[:, None]
    for rows in game.calls, game.overcalls:
        gains = np.nan_to_num(StrategyGains(game, strategy).gains_if_held()[rows])
        is_clear = abs(gains) > _CLEAR * abs(gains).max(axis=1, keepdims=True)
        np.copyto(strategy[rows], gains > 0, where=is_rare[rows] & is_clear)
    answers = Equilibrium(strategy, _gaps(game, strategy)), found
    return min(answers, key=lambda answer: max(answer.gaps.max(), wanted_gap))


def _gaps(game: TableGame, strategy: Floats) -> Floats:
    """A seat decides at most once in a hand, so its gains at each decision add up."""
    play = StrategyGains(game, strategy)
    gains = play.gains()
    missed = (np.maximum(gains, 0) - strategy * gains).sum(axis=1) * play.reach
    actors = [decision[-1] for decision in game.decisions]
    gaps: Floats = np.bincount(actors, missed * game.is_choice).astype(float)
    return gaps
