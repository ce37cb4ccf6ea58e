"""The hands of some runouts of a flop, in a few buckets by strength."""

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import combos
from foldeq_xl.cards.evaluator import STRENGTHS, Strengths
from foldeq_xl.solvers.postflop.hands import Hands
from foldeq_xl.solvers.row_sums import Array

RIVERS_PER_TURN = 48
_TINY = 1e-30


class RiverBuckets:
    """Arrays are by runout first, in lists by player."""

    def __init__(self, hands: Hands, strengths: list[Strengths], count: int) -> None:
        self._held, self._count = hands.held, count
        self.levels = _levels(strengths)
        """By hand: its place among the runout's strengths, counting from 1. 0 if it is blocked."""
        self.weights: list[Array] = [
            weights.astype(np.float32) * (levels > 0)
            for levels, weights in zip(self.levels, hands.weights, strict=True)
        ]
        top = 1 + int(max(each.max() for each in self.levels))
        self._by_level = [_totals(self.levels[p], self.weights[p], top) for p in (0, 1)]

        # The two ranges count equally, however narrow one is. Buckets are finest near the nuts.
        oop, ip = (each / (each.sum(axis=1, keepdims=True) + _TINY) for each in self._by_level)
        shares = (oop + ip) / 2
        beaten_by = shares[:, ::-1].cumsum(axis=1)[:, ::-1] - shares / 2
        scores = 1 - np.sqrt(np.clip(beaten_by, 1e-9, 1))
        self._of_level = (count * scores).astype(np.intp)
        places = [each + top * np.arange(len(each))[:, None] for each in self.levels]
        self._scores = [scores.astype(np.float32).take(each) for each in places]
        self.of_hand = [self._of_level.take(each) for each in places]
        self.bucket_weights = [_totals(self._of_level, each, count) for each in self._by_level]

    def changes(self, range_sizes: list[float]) -> Array:
        """By turn and river, a point: how far the river moves each hand from its mean."""
        coordinates = []
        for *both, size in zip(self._scores, self.weights, range_sizes, strict=True):
            scores, weights = (each.reshape(-1, RIVERS_PER_TURN, each.shape[1]) for each in both)
            means = (scores * weights).sum(axis=1) / (weights.sum(axis=1) + _TINY)
            coordinates.append((scores - means[:, None]) * np.sqrt(weights / size))
        return np.concatenate(coordinates, axis=2)

    def matchups(self) -> tuple[Array, Array]:
        """By OOP's bucket and IP's: the weight of the pairs that can be dealt, and OOP's margin."""
        count, (oop, ip) = self._count, self.bucket_weights
        # Pairs that share a card come off. Twins share two, and so come off twice.
        pairs = oop[:, :, None] * ip[:, None]
        pairs -= self._by_card(0) @ self._by_card(1).swapaxes(1, 2)
        _, ours, theirs = np.intersect1d(self._held[0], self._held[1], return_indices=True)
        twins = self.weights[0][:, ours] * self.weights[1][:, theirs]
        pairs += _totals(self.of_hand[0][:, ours], twins, count)[:, None] * np.eye(count)
        pairs = np.maximum(pairs, 0)

        weaker = self._by_level[1].cumsum(axis=1) - self._by_level[1] / 2
        beaten = _totals(self._of_level, self._by_level[0] * weaker, count)
        within = 2 * (beaten - oop * (ip.cumsum(axis=1) - ip / 2)) / (oop * ip + 1e-12)
        order = np.arange(count)
        signs = np.sign(order[:, None] - order) + np.clip(within, -1, 1)[:, None] * np.eye(count)
        return pairs, pairs * signs

    def _by_card(self, player: int) -> Array:
        """By bucket and card: the weight that holds it."""
        first, second = (
            _totals(52 * self.of_hand[player] + cards, self.weights[player], 52 * self._count)
            for cards in combos().cards[:, self._held[player]]
        )
        return (first + second).reshape(-1, self._count, 52)


def _levels(strengths: list[Strengths]) -> list[NDArray[np.uint8]]:
    both = np.hstack([np.zeros_like(strengths[0][:, :1]), *strengths])
    numbers = (np.bincount(both.ravel(), minlength=STRENGTHS) > 0).cumsum().astype(np.intp) - 1
    places = numbers[both] + (numbers[-1] + 1) * np.arange(len(both))[:, None]
    is_held = np.zeros((len(both), numbers[-1] + 1), dtype=np.uint8)
    is_held.put(places, 1)
    levels = is_held.cumsum(axis=1, dtype=np.uint8).take(places[:, 1:]) - 1
    return [each.copy() for each in np.hsplit(levels, [strengths[0].shape[1]])]


def _totals(groups: NDArray[np.integer], weights: Array, count: int) -> Array:
    """For each row, the weight in each of so many groups."""
    places = groups + count * np.arange(len(groups), dtype=np.intp)[:, None]
    totals = np.bincount(places.ravel(), weights.ravel(), count * len(groups))
    return np.asarray(totals, np.float64).reshape(-1, count)
