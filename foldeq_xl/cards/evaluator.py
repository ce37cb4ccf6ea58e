"""The strength of two hole cards on five board cards, for whole arrays of them at once.

Suits aside, there are only 6,175 boards and 91 pairs of hole cards, so one table holds every
result. A board finds its row by adding up a key for each card. A second table, indexed by the
ranks held in the board's longest suit, scores flushes, and the higher score stands.

A strength is ``category << 12 | rank within the category``. Higher wins, and none is 0.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import chain, combinations, combinations_with_replacement
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import ACE, ALL_RANKS, Cards, CardSets, Indexes, card_set, combos
from foldeq_xl.core.domains import Floats

Strengths: TypeAlias = NDArray[np.uint16]

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(1, 10)
CATEGORY_SHIFT = 12
STRENGTHS = (STRAIGHT_FLUSH + 1) << CATEGORY_SHIFT
"""Every strength is below this."""

RANK_KEYS = (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415)
"""Each is the least number that keeps the sums of all five-card sets of ranks distinct."""

_COUNT_KEYS = tuple(5**rank for rank in range(13))
"""Their sum over any cards has the count of each rank as a digit."""

_SUIT_BITS = 12
CARD_KEYS = tuple(key << _SUIT_BITS | 1 << 3 * suit for suit in range(4) for key in RANK_KEYS)
"""Their sum over a board has its rank key in the high bits, and a 3-bit count per suit below."""


class Tables(NamedTuple):
    """Everything the evaluator looks up."""

    board_ranks: Indexes
    """The five ranks, ascending, of each of the 6,175 rows."""
    row: NDArray[np.int16]
    """The row for a sum of `RANK_KEYS`."""
    column: Indexes
    """The column for each combo."""
    unsuited: Strengths
    flush: Strengths
    """The strength for each set of ranks in one suit; 0 where there are fewer than five."""
    longest_suit: NDArray[np.int8]
    """The longest suit for each packed set of suit counts."""


class Boards(NamedTuple):
    """Five-card boards, in arrays of any one shape."""

    bits: CardSets
    row: Indexes
    suit: NDArray[np.int64]
    """The only suit in which each could give a flush."""

    @classmethod
    def from_sums(cls, keys: NDArray[np.int64], bits: CardSets) -> "Boards":
        """Boards from the sums of their cards' `CARD_KEYS` and of their bits."""
        row = tables().row.take((keys >> _SUIT_BITS).astype(np.intp, copy=False))
        counts = (keys & (1 << _SUIT_BITS) - 1).astype(np.intp, copy=False)
        return cls(bits, row.astype(np.intp), tables().longest_suit.take(counts).astype(np.int64))

    @classmethod
    def completing(cls, board: Cards, cards: Indexes) -> "Boards":
        """The boards made by adding ``cards[0]``, ``cards[1]``... to those already dealt."""
        keys = np.array(CARD_KEYS, dtype=np.int64).take(cards).sum(axis=0)
        bits = (np.int64(1) << cards.astype(np.int64, copy=False)).sum(axis=0)
        return cls.from_sums(
            keys + np.int64(sum(CARD_KEYS[card] for card in board)),
            bits + np.int64(card_set(board)),
        )

    @classmethod
    def runouts(cls, board: Cards, dead: Cards) -> "Boards":
        """Every way to finish a flop, turn or river."""
        deck = np.array(sorted(set(range(52)).difference(board, dead)), dtype=np.intp)
        return cls.completing(board, deck.take(_choices(len(deck), 5 - len(board))))

    def strengths(self, held: Indexes) -> Strengths:
        """The strength of combos, which broadcast against the boards and share no card."""
        table = tables()
        unsuited = table.unsuited.take(self.row * table.unsuited.shape[1] + table.column[held])
        shift = 13 * self.suit
        suited = combos().bits[held] >> shift
        suited |= self.bits >> shift
        suited &= ALL_RANKS
        flushes: Strengths = table.flush.take(suited.astype(np.intp, copy=False))
        return np.maximum(unsuited, flushes, out=flushes)

    def strength_table(self, held: Indexes) -> Strengths:
        """A row for each combo and a column for each board; 0 where the two share a card."""
        table = tables()
        columns, of_combo = np.unique(table.column[held], return_inverse=True)
        strengths = by_column()[columns].take(self.row, axis=1)[of_combo]

        board_suited = (self.bits >> 13 * self.suit & ALL_RANKS).astype(np.intp)
        for suit in range(4):
            in_suit = board_suited * (self.suit == suit)
            if (needed := 5 - int(rank_counts().take(in_suit).max(initial=0))) <= 2:
                ranks = (combos().bits[held] >> 13 * suit & ALL_RANKS).astype(np.intp)
                can_flush = np.flatnonzero(rank_counts().take(ranks) >= needed)
                distinct, of_combo = np.unique(ranks[can_flush], return_inverse=True)
                flushes = table.flush.take(distinct[:, None] | in_suit)
                strengths[can_flush] = np.maximum(strengths[can_flush], flushes[of_combo])

        free_bytes = (~self.bits).astype("<i8").view(np.uint8).reshape(-1, 8)
        is_free = np.unpackbits(free_bytes.T.copy(), axis=0, bitorder="little")
        first, second = combos().cards[:, held]
        strengths *= is_free[first] & is_free[second]
        return strengths


def split_pot(strengths: Strengths) -> tuple[NDArray[np.bool_], NDArray[np.uint8]]:
    """For players along the first axis: who wins each showdown, and how many share it."""
    wins = strengths == strengths.max(axis=0)
    return wins, wins.view(np.uint8).sum(axis=0, dtype=np.uint8)


def pots_won(strengths: Strengths, weights: Floats | float) -> Floats:
    """Each player's weighted number of pots, from a row of strengths for each."""
    wins, winners = split_pot(strengths)
    return np.asarray(wins.astype(np.float64) @ (weights / winners.astype(np.float64)))


@cache
def tables() -> Tables:
    """The evaluator's tables, built on first use."""
    fives = np.array(list(combinations_with_replacement(range(13), 5)), dtype=np.intp)
    board_ranks = fives[fives[:, 0] != fives[:, 4]]
    keys = np.array(RANK_KEYS, dtype=np.intp)[board_ranks].sum(axis=1)
    row = np.zeros(keys.max() + 1, dtype=np.int16)
    row[keys] = np.arange(len(keys))

    highs, lows = np.tril_indices(13)
    high, low = combos().cards % 13
    unsuited = unsuited_strengths([*board_ranks.T[:, :, None], highs, lows])

    suit_counts = np.arange(1 << _SUIT_BITS)[:, None] >> 3 * np.arange(4) & 7
    longest_suit = suit_counts.argmax(axis=1).astype(np.int8)
    column = high * (high + 1) // 2 + low
    return Tables(board_ranks, row, column, unsuited, _flush_strengths(), longest_suit)


@cache
def by_column() -> Strengths:
    """`Tables.unsuited` transposed, for reading a few hands on many boards."""
    return tables().unsuited.T.copy()


def strength_of(cards: Cards) -> int:
    """The strength of one hand of five to seven cards. For many hands, use `Boards`.

    >>> strength_of((12, 0, 1, 2, 16)) >> CATEGORY_SHIFT == STRAIGHT
    True
    """
    keys, unsuited = _by_rank_counts(len(cards))
    key, suits = 0, [0, 0, 0, 0]
    for card in cards:
        key += _COUNT_KEYS[card % 13]
        suits[card // 13] |= 1 << card % 13
    flush = _flush_strengths().item(max(suits, key=int.bit_count))
    return max(unsuited.item(bisect_left(keys, key)), flush)


def straight_in(ranks: int) -> int:
    """The strength of the best straight in a set of ranks, or 0."""
    return _straights(STRAIGHT).item(ranks)


@cache
def _by_rank_counts(size: int) -> tuple[Sequence[int], Strengths]:
    """Every hand of so many ranks: its sum of `_COUNT_KEYS`, ascending, and its strength."""
    every_rank = chain.from_iterable(combinations_with_replacement(range(13), size))
    ranks = np.fromiter(every_rank, np.intp).reshape(-1, size)
    ranks = ranks[(ranks[:, :-4] != ranks[:, 4:]).all(axis=1)]  # no five of a kind
    keys = np.array(_COUNT_KEYS, dtype=np.int64)[ranks].sum(axis=1)
    order = keys.argsort()
    return array("q", keys[order].tobytes()), unsuited_strengths(list(ranks[order].T))


def unsuited_strengths(cards: list[Indexes]) -> Strengths:
    """The best five of up to seven ranks, given as arrays that broadcast together."""
    once = twice = thrice = four_times = np.zeros(1, dtype=np.uint16)
    for rank in cards:
        bit = (1 << rank).astype(np.uint16)
        four_times, thrice = four_times | thrice & bit, thrice | twice & bit
        twice, once = twice | once & bit, once | bit

    # Seven ranks hold at most one set of quads, two of trips or three pairs. Working on each
    # pattern's own hands keeps the first call quick.
    strengths = _score(HIGH_CARD, _order(5)).take(once)
    pairs = rank_counts().take(twice)
    for category, chosen, made, size, others, kickers, ways in (
        (PAIR, pairs == 1, twice, 1, once, 3, 286),
        (TWO_PAIR, pairs >= 2, twice, 2, once, 1, 13),
        (TRIPS, thrice > 0, thrice, 1, once, 2, 78),
        (FULL_HOUSE, (thrice > 0) & (pairs >= 2), thrice, 1, twice, 1, 13),
        (QUADS, four_times > 0, four_times, 1, once, 1, 13),
    ):
        places = np.flatnonzero(chosen)
        best = _best(size).take(made.take(places))
        kicker = _order(kickers).take(others.take(places) ^ best)
        strengths.put(places, _score(category, _order(size).take(best) * ways + kicker))
    return np.maximum(strengths, _straights(STRAIGHT).take(once))


@cache
def _flush_strengths() -> Strengths:
    flushes = np.maximum(_score(FLUSH, _order(5)), _straights(STRAIGHT_FLUSH))
    return flushes * (rank_counts() >= 5)


def _score(category: int, order: Strengths) -> Strengths:
    return order + np.uint16(category << CATEGORY_SHIFT)


@cache
def _straights(category: int) -> Strengths:
    """For each set of ranks, the score of its best straight, or 0."""
    ranks = np.arange(ALL_RANKS + 1, dtype=np.uint16)
    ace_low_too = ranks << 1 | ranks >> ACE
    scores = np.zeros_like(ranks)
    for low in range(10):
        scores[ace_low_too >> low & 0b11111 == 0b11111] = category << CATEGORY_SHIFT | low
    return scores


@cache
def _choices(cards: int, count: int) -> Indexes:
    """Every combination of ``count`` indexes below ``cards``, one per column."""
    return np.array(list(combinations(range(cards), count)), dtype=np.intp).T.copy()


@cache
def rank_counts() -> NDArray[np.uint8]:
    """For each set of ranks, how many it holds."""
    ranks = np.arange(ALL_RANKS + 1, dtype=np.uint16)
    return np.asarray(sum(ranks >> rank & 1 for rank in range(13)), dtype=np.uint8)


@cache
def _best(count: int) -> Strengths:
    """For each set of ranks, the highest ``count`` of them."""
    ranks = np.arange(ALL_RANKS + 1, dtype=np.uint16)
    for _ in range(13 - count):
        ranks &= ranks - (rank_counts().take(ranks) > count)
    return ranks


@cache
def _order(count: int) -> Strengths:
    """For each set of ranks, where its best ``count`` stand among all sets of that many."""
    sets_below = np.cumsum(rank_counts() == count) - (rank_counts() == count)
    return np.asarray(sets_below.take(_best(count)), dtype=np.uint16)
