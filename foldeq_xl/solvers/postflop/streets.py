"""Every card to come, dealt exactly."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import Indexes, combos
from foldeq_xl.cards.evaluator import Strengths
from foldeq_xl.solvers.engine.tree import Deal, Matchups
from foldeq_xl.solvers.postflop.hands import Hands
from foldeq_xl.solvers.postflop.matrices import Matrices
from foldeq_xl.solvers.postflop.showdown import Showdowns
from foldeq_xl.solvers.row_sums import Array

RIVERS, TURNS = 52 - 4 - 2 * 2, 52 - 3 - 2 * 2
"""The cards that can come, once the board and both hands are known."""
_FEW_PAIRS = 80_000
"""With no more pairs of hands than this, a river is quickest as a matrix."""


class Streets(NamedTuple):
    """The cards' part of a game, for the engine."""

    matchups: list[Matchups]
    deals: list[Deal]

    @classmethod
    def exact(cls, hands: Hands, rows: Sequence[int]) -> "Streets":
        """``rows`` is about how many each street with any betting has."""
        strengths, to_come = hands.strengths(), 5 - len(hands.board)
        counts = np.array(list(hands.suits.next_cards.values()), dtype=np.int16)
        later: list[Matchups] = []
        if to_come == 2:
            by_turn = margins_by_turn(hands, strengths)
            margins = np.einsum("t,tab->ab", counts, by_turn) / (TURNS * RIVERS)
            later += [Matrices(hands.are_apart[None], by_turn / RIVERS) for _ in rows[1:2]]
        elif to_come:
            margins = summed_margins(*(each.repeat(counts, axis=0) for each in strengths)) / RIVERS
        elif hands.are_apart.size <= _FEW_PAIRS:
            margins = summed_margins(*strengths)
        else:
            return cls([Showdowns(hands.held, strengths, rows[0])], [])
        if len(rows) > max(to_come, 1):
            later.append(Showdowns(hands.held, strengths, rows[-1]))
        deals: list[Deal] = [CardDeal.of(hands, street) for street in range(1, len(rows))]
        return cls.starting(hands, margins, later, deals)

    @classmethod
    def starting(
        cls, hands: Hands, margins: NDArray[np.number], later: list[Matchups], deals: list[Deal]
    ) -> "Streets":
        """From the first street's margins and the first deal, as they are with suits unmerged."""
        unblocked: NDArray[Any] = hands.are_apart
        margins = margins * unblocked
        if hands.are_merged:
            oop, ip = (kinds.means() for kinds in hands.kinds)
            unblocked, margins = (oop.T @ each @ ip for each in (unblocked, margins))
        deals = [_unmerging(hands, first) for first in deals[:1]] + deals[1:]
        return cls([Matrices(unblocked[None], margins[None]), *later], deals)


class CardDeal(NamedTuple):
    is_free: list[Array]
    """By player, earlier runout, card and hand: 1, or 0 where the hand holds the card."""
    chances: Array
    """By card, in a column."""

    @classmethod
    def of(cls, hands: Hands, street: int) -> "CardDeal":
        """The deal that starts a street."""
        cards = np.array([runout[-1] for runout in hands.runouts(street)], dtype=np.intp)
        cards = cards.reshape(len(hands.runouts(street - 1)), -1, 1)
        counts = list(hands.suits.next_cards.values()) if street == 1 else [1]
        first, second = combos().cards
        is_free = [(first[held] != cards) & (second[held] != cards) for held in hands.held]
        chances = np.c_[counts] / (RIVERS if len(hands.board) + street == 5 else TURNS)
        return cls([each.astype(np.float32) for each in is_free], chances)

    def forward(self, player: int, reach: Array) -> Array:
        before, _, hands = self.is_free[player].shape
        return (reach.reshape(-1, before, 1, hands) * self.is_free[player]).reshape(len(reach), -1)

    def back(self, player: int, values: Array, staked: Array) -> Array:
        chances = self.is_free[player] * self.chances.astype(values.dtype)
        means: Array = np.einsum("lbch,bch->lbh", values.reshape(-1, *chances.shape), chances)
        return means.reshape(len(values), -1)


class LikeRivers:
    """The rivers of a turn, in classes that make the same hands: a rank, and any suit that matters.

    A class differs from its cards only in the hands that they block. So a game of classes is a
    close draft of the real one, and several times smaller.
    """

    def __init__(self, hands: Hands) -> None:
        self._hands = hands
        suits, ranks = np.divmod(list(hands.suits.next_cards), 13)
        can_flush = np.bincount(np.array(hands.board) // 13, minlength=4)[suits] >= 2
        _, self._classes = np.unique(ranks + 13 * (1 + suits) * can_flush, return_inverse=True)
        self.count = int(self._classes.max()) + 1

    @property
    def columns(self) -> list[Indexes]:
        """By player: the draft's column for each of the real river's."""
        return [
            (len(held) * self._classes[:, None] + np.arange(len(held))).ravel()
            for held in self._hands.held
        ]

    def streets(self, real: Streets, rows: int) -> Streets:
        hands, is_class = self._hands, self._classes == np.arange(self.count)[:, None]
        strengths = [
            np.array([each[some].max(axis=0) for some in is_class]) for each in hands.strengths()
        ]
        is_free, chances = CardDeal.of(hands, 1)
        parts = is_class * chances.T / (is_class @ chances)
        deal = CardDeal([(parts @ each).astype(np.float32) for each in is_free], is_class @ chances)
        return Streets(
            [real.matchups[0], Showdowns(hands.held, strengths, rows)], [_unmerging(hands, deal)]
        )


class _Unmerging(NamedTuple):
    """A deal from kinds of hands, each of which stands for its hands in equal parts."""

    deal: Deal
    means: list[Array]
    """By player, hand and kind."""

    def forward(self, player: int, reach: Array) -> Array:
        return self.deal.forward(player, self._by_hand(player, reach))

    def back(self, player: int, values: Array, staked: Array) -> Array:
        values = self.deal.back(player, values, self._by_hand(1 - player, staked))
        return values @ self.means[player].astype(values.dtype)

    def _by_hand(self, player: int, reach: Array) -> Array:
        return reach @ self.means[player].T.astype(reach.dtype)


def _unmerging(hands: Hands, deal: Deal) -> Deal:
    return _Unmerging(deal, [kinds.means() for kinds in hands.kinds]) if hands.are_merged else deal


def summed_margins(
    oop: NDArray[np.unsignedinteger], ip: NDArray[np.unsignedinteger]
) -> NDArray[np.int8]:
    """From strengths by river and hand: the rivers that each OOP hand wins, less those it loses.

    A hand that a river blocks loses there. Each of two hands is blocked twice, so that cancels.
    """
    margins = np.zeros((oop.shape[1], ip.shape[1]), dtype=np.int8)
    for ours, theirs in zip(oop[:, :, None], ip, strict=True):
        margins += (ours > theirs).view(np.int8)
        margins -= (ours < theirs).view(np.int8)
    return margins


def margins_by_turn(
    hands: Hands, strengths: list[Strengths] | list[NDArray[np.uint8]]
) -> NDArray[np.int8]:
    """As `summed_margins` for each turn of a flop; 0 for hands that cannot meet on it."""
    oop, ip = (each.reshape(len(hands.runouts(1)), -1, each.shape[1]) for each in strengths)
    margins = np.array(list(map(summed_margins, oop, ip)))
    margins *= hands.are_apart
    margins *= oop.max(axis=1)[:, :, None] > 0
    margins *= ip.max(axis=1)[:, None] > 0
    return margins
