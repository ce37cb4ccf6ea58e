"""The strength of Omaha hands: the best of any two hole cards with any three of the board.

The choice of three is made once, in two tables with a column for each of the 91 pairs of ranks.
One has a row for each board with suits set aside, and the other for each set of ranks in one suit.
Rows, columns and strengths are those of the hold'em evaluator.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from foldeq_xl.cards.deck import ALL_RANKS, Indexes, combos
from foldeq_xl.cards.evaluator import Boards, Strengths, rank_counts, tables, unsuited_strengths

_COLUMNS = 91


def strengths(holes: Indexes, boards: Boards) -> Strengths:
    """``holes[0]``, ``holes[1]``... are the hands' cards, which broadcast against the boards."""
    suited = (boards.bits >> 13 * boards.suit & ALL_RANKS).astype(np.intp)
    unsuited_at, flush_at = boards.row * _COLUMNS, suited * _COLUMNS
    in_suit = holes // 13 == boards.suit
    best = np.zeros(in_suit.shape[1:], dtype=np.uint16)
    for first, second in combinations(range(len(holes)), 2):
        column = columns().take(52 * holes[first] + holes[second])
        flush = flush_table().take(flush_at + column) * (in_suit[first] & in_suit[second])
        best = np.maximum(best, np.maximum(unsuited_table().take(unsuited_at + column), flush))
    return best


@cache
def columns() -> Indexes:
    """The column for any two cards."""
    return tables().column[combos().of_cards]


@cache
def unsuited_table() -> Strengths:
    """The strength of two ranks on each row's board, flushes aside."""
    threes = np.array(list(combinations_with_replacement(range(13), 3)), dtype=np.intp).T
    fives = np.zeros((13, 13, 13, _COLUMNS), dtype=np.uint16)
    fives[tuple(threes)] = unsuited_strengths([*threes[:, :, None], *np.tril_indices(13)])
    best = np.zeros_like(tables().unsuited)
    for three in combinations(tables().board_ranks.T, 3):
        np.maximum(best, fives[three], out=best)
    return best


@cache
def flush_table() -> Strengths:
    """The flush that two suited ranks make with each set of the board's ranks in the suit, or 0."""
    high, low = np.tril_indices(13)
    threes = np.flatnonzero(rank_counts() == 3)
    best = np.zeros((ALL_RANKS + 1, _COLUMNS), dtype=np.uint16)
    best[threes] = tables().flush.take(threes[:, None] | 1 << high | 1 << low)
    for rank in range(13):  # a set with this rank makes at least what it would without it
        without, holding = best.reshape(-1, 2, _COLUMNS << rank).swapaxes(0, 1)
        np.maximum(holding, without, out=holding)
    return best
