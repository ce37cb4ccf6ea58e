"""Exact shares of the pot for Omaha hands whose cards are known.

Before the flop, boards are counted rather than dealt, as `all_boards` explains.
"""

from collections.abc import Sequence
from itertools import combinations
from math import comb

import numpy as np

from foldeq_xl.cards.all_boards import flush_boards, ranks_left, ways_by_row
from foldeq_xl.cards.deck import ALL_RANKS, Cards, card_set
from foldeq_xl.cards.evaluator import Boards, Strengths, pots_won
from foldeq_xl.cards.omaha.evaluator import columns, flush_table, strengths, unsuited_table
from foldeq_xl.core.domains import Floats

HAND_SIZES = (4, 5, 6)


def shares(holes: Sequence[Cards], board: Cards, gone: Cards) -> Floats:
    """Each hand's share over every runout. ``gone`` is their cards, and any others that are out."""
    if not board:
        return _before_the_flop(holes, gone)
    runouts = Boards.runouts(board, gone)
    cards = np.array(holes, dtype=np.intp).T[:, :, None]
    return pots_won(strengths(cards, runouts), 1.0) / len(runouts.bits)


def _before_the_flop(holes: Sequence[Cards], gone: Cards) -> Floats:
    left = ranks_left(gone)
    unsuited = _best_of_pairs(unsuited_table(), holes)
    won = pots_won(unsuited, ways_by_row(left))
    for suit in range(4):
        in_suit = [tuple(card for card in hole if card // 13 == suit) for hole in holes]
        if max(map(len, in_suit)) >= 2:
            suited, rows, ways = flush_boards(card_set(gone) >> 13 * suit & ALL_RANKS, left, 3)
            flushes = _best_of_pairs(flush_table(), in_suit).take(suited, axis=1)
            counted = unsuited.take(rows, axis=1)
            won += pots_won(np.maximum(counted, flushes), ways) - pots_won(counted, ways)
    return won / comb(52 - len(gone), 5)


def _best_of_pairs(table: Strengths, holes: Sequence[Cards]) -> Strengths:
    """For each hand, the best that any two of its cards make in each row of a table."""
    best = np.zeros((len(holes), len(table)), dtype=np.uint16)
    for row, hole in zip(best, holes, strict=True):
        for pair in combinations(hole, 2):
            np.maximum(row, table[:, columns()[pair]], out=row)
    return best
