"""The heads-up equilibrium when the small blind may only push or fold, as ranges and grids.

Both start with the same stack, and post the ante and then their blind, as far as the stack goes.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.cards.preflop import matchups
from foldeq_xl.cards.saddle_point import saddle_point
from foldeq_xl.cards.spelling import write_hands
from foldeq_xl.core.domains import AMOUNT, Domain, Floats, Texts, each_text

NASH_STACK = Domain("above 0 and at most 200 big blinds", low=0, high=200, above_low=True)

_DECIMALS = 3


class _Game(NamedTuple):
    """In stacks, the small blind gains ``push @ (steal + called @ call)`` over always folding."""

    steal: Floats
    called: Floats

    @classmethod
    def of(cls, stack: float, ante: float) -> "_Game":
        chances, wins_less_losses = matchups()
        small, big = min(ante + 0.5, stack) / stack, min(ante + 1, stack) / stack
        return cls((small + big) * chances.sum(axis=1), wins_less_losses - big * chances)

    def exploitability(self, push: Floats, call: Floats) -> float:
        """What the two players together could gain by changing strategy."""
        best_push = np.maximum(self.steal + self.called @ call, 0).sum()
        best_call = push @ self.steal + np.minimum(push @ self.called, 0).sum()
        return max(float(best_push - best_call), 0.0)


class PushFold(NamedTuple):
    """How often each hand goes all in, as 13 x 13 grids in the order of `HAND_NAMES`."""

    push: Floats
    call: Floats
    exploitability: float
    """Big blinds per hand that the two players together could gain by changing strategy."""


def nash_push(stack_bb: ArrayLike, ante_bb: ArrayLike = 0.0) -> Texts:
    """The small blind's pushing range. The stack is counted before blinds and antes.

    >>> nash_push(1)
    'random'
    """
    return _as_text(lambda game: game.push, stack_bb, ante_bb)


def nash_call(stack_bb: ArrayLike, ante_bb: ArrayLike = 0.0) -> Texts:
    """The big blind's calling range. A hand that mixes carries its frequency as a weight.

    >>> nash_call(20).startswith("33+,A2s+,")
    True
    """
    return _as_text(lambda game: game.call, stack_bb, ante_bb)


def nash_grids(stack_bb: float, ante_bb: float = 0.0) -> PushFold:
    """Both players' frequencies, to three decimals, exactly as the range text gives them."""
    stack, ante = NASH_STACK.check_one("stack_bb", stack_bb), AMOUNT.check_one("ante_bb", ante_bb)
    push, call, exploitability = _equilibrium(stack, ante)
    return PushFold(push.copy(), call.copy(), exploitability)


def _as_text(side: Callable[[PushFold], Floats], stack_bb: ArrayLike, ante_bb: ArrayLike) -> Texts:
    def text(stack: float, ante: float) -> str:
        return write_hands(side(_equilibrium(stack, ante)))

    return each_text(text, NASH_STACK.check("stack_bb", stack_bb), AMOUNT.check("ante_bb", ante_bb))


@lru_cache(maxsize=256)
def _equilibrium(stack: float, ante: float) -> PushFold:
    game = _Game.of(stack, ante)
    push, call = np.round(saddle_point(*game), _DECIMALS)
    return PushFold(
        push.reshape(13, 13), call.reshape(13, 13), stack * game.exploitability(push, call)
    )
