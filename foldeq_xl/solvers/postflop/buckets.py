"""The turn and river of a flop, with like hands solved as one. The flop's hands stay exact.

Every turn card is kept. Its rivers are pooled into a few classes that change the hands alike. On
the river, a bucket holds hands of like strength. On the turn, it holds hands with like chances of
each river bucket. A bucket's values are the mean of its hands'.

Arrays are by turn first. Each deal makes up for the margins that it blurs.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import Indexes
from foldeq_xl.solvers.postflop.clusters import k_means, memberships, ward
from foldeq_xl.solvers.postflop.hands import Hands
from foldeq_xl.solvers.postflop.matrices import Matrices, by_runout
from foldeq_xl.solvers.postflop.river_buckets import RIVERS_PER_TURN, RiverBuckets
from foldeq_xl.solvers.postflop.streets import RIVERS, TURNS, Streets, margins_by_turn
from foldeq_xl.solvers.row_sums import Array

_SINGLE = np.float32
_RUNOUTS_AT_ONCE = 10 * RIVERS_PER_TURN
"""Each turn is bucketed by itself, and all of them at once would double a solve's memory."""
_RIVER_GROWTH = 1.5
"""What the river's classes blur is won in a pot that has grown by about this much."""


class Detail(NamedTuple):
    turn_buckets: int
    river_classes: int
    river_buckets: int


class _TurnDeal(NamedTuple):
    """From the flop's hands to each turn's buckets. Lists are by player."""

    places: list[Indexes]
    """By turn and hand: its bucket's column."""
    is_free: list[Array]
    """The same: 1, or 0 where it holds the turn card."""
    chances: Array
    """Of each turn, in a column."""
    columns: int
    blurred: list[Array]

    def forward(self, player: int, reach: Array) -> Array:
        places, is_free = self.places[player].ravel(), self.is_free[player]
        dealt = [np.bincount(places, (line * is_free).ravel(), self.columns) for line in reach]
        return np.array(dealt, dtype=reach.dtype)

    def back(self, player: int, values: Array, staked: Array) -> Array:
        by_hand = values.take(self.places[player], axis=1)
        means: Array = np.einsum("lth,th->lh", by_hand, self.is_free[player] * self.chances)
        return means + by_runout(staked, self.blurred[player])


class _RiverDeal(NamedTuple):
    """From each turn's buckets to those of its classes of river. Lists are by player."""

    moves: list[Array]
    """By turn bucket and river bucket: the rivers on which its mean hand goes there."""
    blurred: list[Array]

    def forward(self, player: int, reach: Array) -> Array:
        return by_runout(reach, self.moves[player])

    def back(self, player: int, values: Array, staked: Array) -> Array:
        means = by_runout(values, self.moves[player].swapaxes(1, 2))
        return means + by_runout(staked, self.blurred[player])


class _TurnBuckets(NamedTuple):
    """One player's."""

    parts: Array
    """By hand and bucket: the hand's part of the bucket's weight."""
    moves: Array
    """As in `_RiverDeal`."""

    @classmethod
    def of(
        cls, rivers: RiverBuckets, player: int, classes: Indexes, detail: Detail
    ) -> "_TurnBuckets":
        weights, buckets = rivers.weights[player], detail.river_buckets
        shape = turns, hands, _, _ = len(classes), weights.shape[1], detail.river_classes, buckets
        places = rivers.of_hand[player].reshape(turns, -1, hands) + buckets * classes[:, :, None]
        places += detail.river_classes * buckets * np.arange(turns * hands).reshape(turns, 1, hands)
        counts = np.bincount(places.ravel(), (weights > 0).ravel(), int(np.prod(shape)))
        moves = counts.astype(_SINGLE).reshape(shape)

        # A hand's point is its chance of being above each bucket, in each class of river.
        is_above = np.tri(buckets, k=-1, dtype=_SINGLE)
        above = (moves.reshape(-1, buckets) @ is_above).reshape(shape)
        sizes = (classes[:, None] == np.arange(detail.river_classes)[:, None]).sum(axis=2)
        points = above / np.maximum(above[..., :1] + moves[..., :1], 1)
        points *= np.sqrt(sizes, dtype=_SINGLE)[:, None, :, None]
        weights = weights.reshape(turns, -1, hands).max(axis=1)
        groups = k_means(points.reshape(turns, hands, -1), weights, detail.turn_buckets)
        parts = memberships(groups, weights, detail.turn_buckets)
        return cls(parts, parts.swapaxes(1, 2) @ moves.reshape(turns, hands, -1))


def bucketed_streets(hands: Hands, detail: Detail) -> Streets:
    oop, ip, river_unblocked, river_margins, levels = _bucket_every_turn(hands, detail)
    by_turn = margins_by_turn(hands, levels)
    turn_unblocked = _between(oop.parts, hands.are_apart, ip.parts)
    turn_margins = np.array(list(map(_between, oop.parts, by_turn, ip.parts))) / RIVERS
    counts = np.array(list(hands.suits.next_cards.values()), dtype=np.int16)
    margins = np.einsum("t,tab->ab", counts, by_turn) / (TURNS * RIVERS)

    moves = [oop.moves, ip.moves]
    blurred = [_RIVER_GROWTH * each for each in _blurred(moves, turn_margins, river_margins)]
    turn_deal = _turn_deal([oop.parts, ip.parts], counts / TURNS, margins, turn_margins)
    later = Matrices(turn_unblocked, turn_margins), Matrices(river_unblocked, river_margins)
    return Streets.starting(hands, margins, [*later], [turn_deal, _RiverDeal(moves, blurred)])


def _bucket_every_turn(
    hands: Hands, detail: Detail
) -> tuple[_TurnBuckets, _TurnBuckets, Array, Array, list[NDArray[np.uint8]]]:
    """Each player's buckets, the river's two matrices, and `RiverBuckets.levels`."""
    strengths, batches = hands.strengths(), []
    range_sizes = [
        (weights.astype(_SINGLE) * (each > 0)).sum(axis=1).max()
        for weights, each in zip(hands.weights, strengths, strict=True)
    ]
    for start in range(0, len(strengths[0]), _RUNOUTS_AT_ONCE):
        some = [each[start : start + _RUNOUTS_AT_ONCE] for each in strengths]
        rivers = RiverBuckets(hands, some, detail.river_buckets)
        classes = ward(rivers.changes(range_sizes), detail.river_classes)
        oop, ip = (_TurnBuckets.of(rivers, player, classes, detail) for player in (0, 1))
        batches.append((*oop, *ip, *_pooled(rivers, classes, detail.river_classes), *rivers.levels))
    oop_parts, oop_moves, ip_parts, ip_moves, unblocked, margins, *levels = map(
        np.concatenate, zip(*batches, strict=True)
    )
    oop, ip = _TurnBuckets(oop_parts, oop_moves), _TurnBuckets(ip_parts, ip_moves)
    return oop, ip, unblocked, margins, levels


def _between(oop_parts: Array, by_hands: NDArray[Any], ip_parts: Array) -> Array:
    """A figure for each pair of hands, averaged for each pair of buckets."""
    return oop_parts.swapaxes(-1, -2) @ by_hands.astype(_SINGLE) @ ip_parts


def _pooled(rivers: RiverBuckets, classes: Indexes, count: int) -> list[Array]:
    """The river's two matrices for each class, per pair of hands and weighted by its chance."""
    is_class = (classes[:, None] == np.arange(count)[:, None]).astype(_SINGLE)

    def by_class(by_river: Array) -> Array:
        by_turn = by_river.reshape(len(classes), RIVERS_PER_TURN, -1).astype(_SINGLE)
        return (is_class @ by_turn).reshape(-1, *by_river.shape[1:])

    oop, ip = map(by_class, rivers.bucket_weights)
    pairs = RIVERS * oop[:, :, None] * ip[:, None] + 1e-30
    return [by_class(each) / pairs for each in rivers.matchups()]


def _turn_deal(parts: list[Array], chances: Array, before: Array, after: Array) -> _TurnDeal:
    turns, _, buckets = parts[0].shape
    chances = chances.astype(_SINGLE)[:, None]
    belongs: list[Array] = [(each > 0).astype(_SINGLE) for each in parts]
    moves = [each.swapaxes(0, 1).reshape(1, -1, turns * buckets) for each in belongs]
    return _TurnDeal(
        [each.argmax(axis=2) + buckets * np.arange(turns)[:, None] for each in belongs],
        [each.max(axis=2) for each in belongs],
        chances,
        turns * buckets,
        _blurred(moves, before[None], after * chances[:, None]),
    )


def _blurred(moves: list[Array], before: Array, after: Array) -> list[Array]:
    """By player: the margins before a deal, less those after it, ready for the opponent's reach."""
    oop, ip = moves
    runouts, hands, _ = oop.shape
    dealt = by_runout(oop.swapaxes(0, 1).reshape(hands, -1), after).reshape(hands, runouts, -1)
    lost = before - dealt.swapaxes(0, 1) @ ip.swapaxes(1, 2)
    return [each.astype(_SINGLE, order="C") for each in (lost.swapaxes(1, 2), -lost)]
