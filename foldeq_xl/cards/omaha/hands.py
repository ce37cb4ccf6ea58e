"""Lists of Omaha hands, and all 270,725 of four cards."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import Cards, CardSets, Indexes, card_set

Chosen: TypeAlias = NDArray[np.bool_]
"""A range: whether it holds each of `every_hand`."""


class Hands(NamedTuple):
    """Hands of one size, all equally likely."""

    cards: NDArray[np.uint8]
    """A column for each hand."""
    bits: CardSets

    @classmethod
    def of(cls, cards: NDArray[np.integer] | Sequence[Sequence[int]]) -> "Hands":
        columns = np.array(cards, dtype=np.uint8)
        return cls(columns, (np.int64(1) << columns.astype(np.int64)).sum(axis=0))

    def only(self, chosen: Chosen) -> "Hands":
        return Hands(self.cards.compress(chosen, axis=1), self.bits[chosen])

    def without(self, cards: Cards) -> "Hands":
        return self.only(self.bits & np.int64(card_set(cards)) == 0)

    def holes(self, places: Indexes) -> Indexes:
        """The cards of some of the hands, as the evaluator takes them."""
        return self.cards.take(places, axis=1).astype(np.intp)


@cache
def every_hand() -> Hands:
    """Every hand of four cards."""
    pairs = np.array(np.triu_indices(52, 1), dtype=np.uint8)
    low, high = np.nonzero(pairs[1, :, None] < pairs[0])
    return Hands.of(np.concatenate([pairs.take(low, axis=1), pairs.take(high, axis=1)]))
