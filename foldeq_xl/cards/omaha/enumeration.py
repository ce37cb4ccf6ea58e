"""Exact Omaha equity, from every way to give each player a hand and finish the board."""

from collections.abc import Sequence
from math import comb, prod

import numpy as np

from foldeq_xl.cards.deck import Cards, CardSets, Indexes
from foldeq_xl.cards.evaluator import Boards, pots_won
from foldeq_xl.cards.omaha.evaluator import strengths
from foldeq_xl.cards.omaha.hands import Hands
from foldeq_xl.cards.omaha.showdown import shares
from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats

_MOST_WORK = 200_000
"""About what a sample takes."""
_WORK_BEFORE_THE_FLOP, _WORK_PER_RUNOUT = 700, 0.1
"""For one player in one deal."""


def is_quick(ranges: Sequence[Hands], board: Cards) -> bool:
    return _work(ranges, board) <= _MOST_WORK


def exact_equities(ranges: Sequence[Hands], board: Cards, dead: Cards) -> Floats | None:
    """A row of equity and an error of 0 for each player; None if there is no deal."""
    budget.spend(_work(ranges, board), "use fewer players, or narrower ranges")
    holes, held = _every_deal(ranges)
    if not len(held):
        return None
    if board:
        runouts = Boards.runouts(board, dead)
        is_dealt = held[:, None] & runouts.bits == 0
        made = np.array([strengths(hole[:, :, None], runouts)[is_dealt] for hole in holes])
        equities = pots_won(made, 1.0) / made.shape[1]
    else:
        deals = ([tuple(hole) for hole in deal] for deal in holes.transpose(2, 0, 1).tolist())
        equities = np.mean([shares(deal, (), sum(deal, dead)) for deal in deals], axis=0)
    return np.column_stack([equities, np.zeros_like(equities)])


def _every_deal(ranges: Sequence[Hands]) -> tuple[Indexes, CardSets]:
    """Cards by player, place in the hand and deal; and all the cards that each deal holds."""
    places = np.indices([len(hands.bits) for hands in ranges]).reshape(len(ranges), -1)
    bits = np.array([hands.bits[row] for hands, row in zip(ranges, places, strict=True)])
    held = np.bitwise_or.reduce(bits)
    is_apart = held == bits.sum(axis=0)
    holes = [hands.holes(row[is_apart]) for hands, row in zip(ranges, places, strict=True)]
    return np.array(holes), held[is_apart]


def _work(ranges: Sequence[Hands], board: Cards) -> float:
    runouts = comb(52 - len(board), 5 - len(board))
    each = _WORK_PER_RUNOUT * (runouts + 1) if board else _WORK_BEFORE_THE_FLOP
    return prod(len(hands.bits) for hands in ranges) * len(ranges) * each
