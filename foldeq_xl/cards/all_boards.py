"""Known hands against every five-card board, by counting boards rather than dealing them.

Without flushes, the million or so boards fall into 6,175 sets of ranks, each with one result and a
count that is a product of binomials. Flushes then correct that total one suit at a time, as no
board has three cards in each of two suits. Each part depends on only a few facts about the deal, so
it is cached and reused across the combos of a range.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.deck import ALL_RANKS, Cards, Indexes, card_set, combos
from foldeq_xl.cards.evaluator import RANK_KEYS, by_column, pots_won, tables
from foldeq_xl.core.domains import Floats


class _SuitedBoards(NamedTuple):
    """The kinds of board with three or more cards of one suit."""

    suited: Indexes
    """The set of ranks in the suit."""
    others: Indexes
    """The ranks outside it, as a row of `other_slots`."""
    row: Indexes
    other_slots: Indexes


class AllBoards:
    """Exact preflop equity for any number of deals from a deck without the ``dead`` cards."""

    def __init__(self, dead: Cards) -> None:
        self._dead = dead
        self._dead_bits = card_set(dead)
        self._parts: dict[tuple[int, ...], Floats] = {}

    def shares(self, held: Sequence[int]) -> Floats:
        """Each player's share of the pot, for one combo each."""
        columns = tuple(tables().column.item(combo) for combo in held)
        if columns not in self._parts:
            strengths = by_column()[list(columns)]
            self._parts[columns] = pots_won(strengths, ways_by_row(self._left(held)))
        won = self._parts[columns]

        bits = [combos().bits.item(combo) for combo in held] + [self._dead_bits]
        for shift in range(0, 52, 13):
            suited = tuple(cards >> shift & ALL_RANKS for cards in bits)
            if columns + suited not in self._parts:
                self._parts[columns + suited] = _flush_correction(columns, suited, self._left(held))
            won = won + self._parts[columns + suited]
        return won / comb(52 - 2 * len(held) - len(self._dead), 5)

    def _left(self, held: Sequence[int]) -> Indexes:
        return ranks_left((*combos().cards[:, held].flat, *self._dead))


def ranks_left(gone: Cards) -> Indexes:
    """How many cards of each rank are still in the deck."""
    return 4 - np.bincount(np.array(gone, dtype=np.intp) % 13, minlength=13)


def ways_by_row(left: Indexes) -> Floats:
    """How many boards have the ranks of each row of the evaluator's table."""
    return _ways(left, _board_slots())


def flush_boards(gone: int, left: Indexes, needed: int) -> tuple[Indexes, Indexes, Floats]:
    """The kinds of board with at least ``needed`` cards of a suit whose ``gone`` ranks are out.

    Each has its set of ranks in the suit, its row, and the number of ways to deal it.
    """
    kinds = _suited_boards()
    # Boards are ordered from five cards of the suit down to three.
    count = sum(comb(13, size) * comb(17 - size, 12) for size in range(needed, 6))
    chosen = np.flatnonzero(kinds.suited[:count] & gone == 0)
    left_in_suit = ~gone >> np.arange(13, dtype=np.intp) & 1
    ways = _ways(left - left_in_suit, kinds.other_slots).take(kinds.others.take(chosen))
    return kinds.suited.take(chosen), kinds.row.take(chosen), ways


def _flush_correction(columns: tuple[int, ...], suited: tuple[int, ...], left: Indexes) -> Floats:
    """The pots that flushes in one suit move between the players.

    ``suited`` holds the ranks of that suit in each player's hand, and then among the dead cards.
    """
    needed = 5 - max(ranks.bit_count() for ranks in suited[:-1])
    board_suited, rows, ways = flush_boards(sum(suited), left, needed)
    unsuited = by_column()[list(columns)].take(rows, axis=1)
    flushes = tables().flush.take(board_suited | np.array(suited[:-1], dtype=np.intp)[:, None])
    return pots_won(np.maximum(unsuited, flushes), ways) - pots_won(unsuited, ways)


def _ways(left: Indexes, slots: Indexes) -> Floats:
    """The number of ways to draw each set of ranks, given how many of each rank are left.

    The nth card of a rank multiplies the ways by (left - n + 1) / n; `_slots` finds each factor.
    """
    copies = np.arange(4, dtype=np.float64)
    factors = np.append(np.maximum(left[:, None] - copies, 0) / (copies + 1), 1.0)
    return np.asarray(np.rint(factors.take(slots).prod(axis=0)))


def _slots(ranks: Sequence[int], width: int) -> list[int]:
    slots = [4 * rank + ranks[:place].count(rank) for place, rank in enumerate(ranks)]
    return slots + [52] * (width - len(slots))


@cache
def _board_slots() -> Indexes:
    slots = [_slots(ranks, 5) for ranks in tables().board_ranks.tolist()]
    return np.array(slots, dtype=np.intp).T.copy()


@cache
def _suited_boards() -> _SuitedBoards:
    keys = np.array(RANK_KEYS, dtype=np.intp)
    parts: list[Indexes] = []
    other_slots: list[list[int]] = []
    for size in (5, 4, 3):
        inside = np.array(list(combinations(range(13), size)), dtype=np.intp)
        outside = list(combinations_with_replacement(range(13), 5 - size))
        sums = keys[inside].sum(axis=1)[:, None] + keys[np.array(outside, np.intp)].sum(axis=1)
        suited = (1 << inside).sum(axis=1)[:, None]
        others = len(other_slots) + np.arange(len(outside), dtype=np.intp)
        part = np.broadcast_arrays(suited, others, tables().row[sums])
        parts.append(np.array(part, dtype=np.intp).reshape(3, -1))
        other_slots += [_slots(ranks, 2) for ranks in outside]
    suited, others, row = np.concatenate(parts, axis=1)
    return _SuitedBoards(suited, others, row, np.array(other_slots, dtype=np.intp).T.copy())
