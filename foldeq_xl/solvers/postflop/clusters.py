"""Grouping points that lie close together. Each function does so for several sets side by side."""

import numpy as np

from foldeq_xl.cards.deck import Indexes
from foldeq_xl.solvers.row_sums import Array

_ROUNDS = 4


def ward(points: Array, count: int) -> Indexes:
    """Ward's method: keep merging the two groups whose union spreads least.

    ``points`` is by set, point and coordinate. Returns each point's group.
    """
    sets, size, _ = points.shape
    products = points @ points.swapaxes(1, 2)
    squares = np.diagonal(products, axis1=1, axis2=2)
    costs = squares[:, :, None] + squares[:, None] - 2 * products + np.diag([np.inf] * size)
    every, sizes = np.arange(sets), np.ones((sets, size))
    groups = np.tile(np.arange(size, dtype=np.intp), (sets, 1))
    for _ in range(size - count):
        kept, gone = np.divmod(costs.reshape(sets, -1).argmin(axis=1), size)
        a, b, between = sizes[every, kept, None], sizes[every, gone, None], costs[every, kept, gone]
        merged = (a + sizes) * costs[every, kept] + (b + sizes) * costs[every, gone]
        merged = (merged - sizes * between[:, None]) / (a + b + sizes)
        costs[every, kept] = costs[every, :, kept] = merged
        costs[every, gone] = costs[every, :, gone] = np.inf
        sizes[every, kept] += b[:, 0]
        groups = np.where(groups == gone[:, None], kept[:, None], groups)
    numbers = (groups == np.arange(size)).cumsum(axis=1) - 1
    return np.take_along_axis(numbers, groups, axis=1)


def k_means(points: Array, weights: Array, count: int) -> Indexes:
    """Each point's group, from seeds that are far apart. ``weights`` is by set and point."""
    every, squares = np.arange(len(points)), np.einsum("spc,spc->sp", points, points)
    seeds, distances, pull = [], squares + 1, weights**0.25
    for _ in range(count):
        seeds.append(seed := points[every, (distances * pull).argmax(axis=1)])
        to_seed = squares - 2 * (points @ seed[:, :, None])[..., 0] + (seed * seed).sum(1)[:, None]
        distances = np.minimum(distances, to_seed) if len(seeds) > 1 else to_seed

    centres = np.stack(seeds, axis=1)
    for round_ in range(_ROUNDS):
        nearness = points @ centres.swapaxes(1, 2)
        nearness -= (centres * centres).sum(axis=2)[:, None] / 2
        groups: Indexes = nearness.argmax(axis=2)
        if round_ + 1 < _ROUNDS:
            parts = memberships(groups, weights, count)
            means = parts.swapaxes(1, 2) @ points
            centres = np.where(parts.max(axis=1)[..., None], means, centres)
    return groups


def memberships(groups: Indexes, weights: Array, count: int) -> Array:
    """By set, point and group: the point's part of the group's weight."""
    parts = np.zeros((*groups.shape, count), weights.dtype)
    np.put_along_axis(parts, groups[..., None], weights[..., None], axis=2)
    parts /= parts.sum(axis=1, keepdims=True) + 1e-30
    return parts
