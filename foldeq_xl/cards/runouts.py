"""Random boards for sampled deals.

Each `play` method returns every player's mean share of the pot in each deal, and the share of that
deal's boards that counted. A board that needs a card in someone's hand does not count.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import COMBOS, Cards, CardSets, Indexes, card_set, combos
from foldeq_xl.cards.evaluator import Boards, Strengths, split_pot
from foldeq_xl.core.domains import Floats

_WHOLE = 2520
_SHARES = np.array([0, *(_WHOLE // winners for winners in range(1, 10))], dtype=np.uint16)


class ListedRunouts:
    """After the flop there are few runouts, so every strength is worked out once and looked up."""

    batch = 4096
    _PER_DEAL = 3
    _PER_SLOW_DEAL = 24

    def __init__(self, ranges: Sequence[Floats], board: Cards, dead: Cards) -> None:
        held = np.flatnonzero(np.any(ranges, axis=0))
        self._table = Boards.runouts(board, dead).strength_table(held)
        self._per_deal = self._PER_DEAL
        self._starts = np.zeros(COMBOS, dtype=np.intp)
        self._starts[held] = np.arange(len(held)) * self._table.shape[1]

    def use_more_runouts(self) -> None:
        """Play more runouts per deal: when deals are slow to find, that cuts the error faster."""
        self._per_deal = self._PER_SLOW_DEAL

    def play(self, held: Indexes, random: np.random.PCG64) -> tuple[Floats, Floats | float]:
        runouts = self._table.shape[1]
        drawn = random_places(random, (min(self._per_deal, runouts), held.shape[1]), runouts)
        strengths = self._table.take(self._starts.take(held)[:, None] + drawn)
        is_dealt = strengths.min(axis=0) > 0
        return _mean_shares(strengths, is_dealt), is_dealt.sum(axis=0, dtype=np.uint8) / len(drawn)


class ShuffledBoards:
    """Before the flop, luck is mostly in the board. So one shuffle is cut into many boards."""

    batch = 2048
    _PER_DEAL = 8

    def __init__(self, dead: Cards) -> None:
        self._dead = dead

    def play(self, held: Indexes, random: np.random.PCG64) -> tuple[Floats, Floats | float]:
        players, deals = held.shape
        gone = combos().bits.take(held).sum(axis=0) + np.int64(card_set(self._dead))
        boards = min((52 - 2 * players - len(self._dead)) // 5, self._PER_DEAL)
        cards = deal_cards(gone, 5 * boards, random)
        dealt = Boards.completing((), cards.reshape(5, boards, deals))
        return _mean_shares(np.array([dealt.strengths(combo) for combo in held]), True), 1.0


def deal_cards(gone: CardSets, count: int, random: np.random.PCG64) -> Indexes:
    """A column of ``count`` random cards for each set of cards that are gone."""
    # Shuffle by sorting on random high bits. Cards that are gone get the top bit, and sort last.
    order = np.unpackbits(gone.astype("<i8").view(np.uint8), bitorder="little")
    order = order.reshape(-1, 64)[:, :52].astype(np.uint32) << np.uint32(31)
    order |= random_words(random, (len(gone), 52), "<u2").astype(np.uint32) << np.uint32(6)
    order |= np.arange(52, dtype=np.uint32)
    order.sort(axis=1)
    return (order[:, :count].astype(np.uint8) & np.uint8(63)).T.astype(np.intp, order="C")


def random_places(random: np.random.PCG64, shape: tuple[int, ...], count: int) -> Indexes:
    """Random whole numbers below ``count``."""
    words = random_words(random, shape, "<u4")
    return (words.astype(np.int64) * count >> 32).astype(np.intp, copy=False)


def _mean_shares(strengths: Strengths, counts: NDArray[np.bool_] | bool) -> Floats:
    """Each player's mean share in each deal, from strengths by player, board and deal."""
    wins, winners = split_pot(strengths)
    # In 2,520ths, which up to nine players can split evenly.
    each = _SHARES.take(winners * counts)
    return np.asarray((wins * each).sum(axis=1, dtype=np.uint32) / (_WHOLE * strengths.shape[1]))


def random_words(
    random: np.random.PCG64, shape: tuple[int, ...], dtype: str
) -> NDArray[np.uint16 | np.uint32]:
    count = int(np.prod(shape))
    raw = random.random_raw(count * np.dtype(dtype).itemsize // 8 + 1)
    return raw.astype("<u8", copy=False).view(dtype)[:count].reshape(shape)
