"""The engine's `Matchups` on complete boards, in time that grows only with the number of hands.

A hand faces the whole range, less the hands with its first card, less those with its second, plus
its *twin*: the same two cards, which were taken off twice.

So the opponent's hands are listed in 53 *groups*: all of them, and then those with each card. Each
group is sorted by strength. Any weight that a hand needs is a difference of running totals down
that list. Within a group, the weaker hands less the stronger come to::

    (total before the ties + total after them) - (total at the group's start + at its end)
"""

from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import COMBOS, Indexes, combos
from foldeq_xl.cards.evaluator import STRENGTHS, Strengths
from foldeq_xl.solvers.row_sums import Array

_CARDS = 52
_GROUPS_PER_HAND = 3
_FITS_THE_CACHE = 200_000
"""So many numbers."""
_NUMBERS_PER_CALL = 250
"""`cumsum` adds about so many in the time that it takes to call numpy."""


class Showdowns:
    def __init__(self, held: list[Indexes], strengths: list[Strengths], rows: int) -> None:
        """Strengths are by runout and hand. About ``rows`` ranges will be given at a time."""
        runouts = len(strengths[0])
        self.columns = runouts * len(held[0]), runouts * len(held[1])
        self._hands = [len(each) for each in held]
        size = max(_FITS_THE_CACHE // (_GROUPS_PER_HAND * rows * max(self._hands)), 1)
        batches = [[each[at : at + size] for each in strengths] for at in range(0, runouts, size)]
        self._batches = [
            [_Batch(player, held, some, rows) for some in batches] for player in (0, 1)
        ]

    def against(self, player: int, theirs: Array, folds: slice, shown: slice) -> Array:
        folding = len(theirs[folds])
        result = np.empty((folding + len(theirs[shown]), self.columns[player]), theirs.dtype)
        our_hands, their_hands, start = self._hands[player], self._hands[1 - player], 0
        for batch in self._batches[player]:
            end = start + batch.runouts
            unblocked, margins = batch.against(theirs[:, start * their_hands : end * their_hands])
            ours = slice(start * our_hands, end * our_hands)
            result[:folding, ours], result[folding:, ours] = unblocked[folds], margins[shown]
            start = end
        return result


class _Batch:
    """One player's hands on a few runouts. It works out once which totals each hand needs."""

    def __init__(
        self, player: int, held: list[Indexes], strengths: list[Strengths], rows: int
    ) -> None:
        ours, theirs, self.runouts = held[player], held[1 - player], len(strengths[0])
        self._totals = totals = _RunningTotals(_sort_keys(theirs, strengths[1 - player]), rows)

        starts = STRENGTHS * np.arange(1, _CARDS + 1, dtype=np.int64)
        edges = np.array([starts, starts + STRENGTHS, np.full_like(starts, STRENGTHS)])
        self._edges = totals.rows_below(edges[:, None])
        """By runout and card: the start of its group, its end, and the end of the first group."""
        our_keys = _sort_keys(ours, strengths[player])
        self._ties = np.vstack([totals.rows_below(our_keys), totals.rows_below(our_keys + 1)])
        """By runout and hand: before its ties and after them, in each of its groups."""

        runout = np.arange(self.runouts, dtype=np.intp)[:, None]
        self._cards = (_CARDS * runout + combos().cards[:, None, ours]).reshape(2, -1)
        place = np.full(COMBOS, -1, dtype=np.intp)
        place[theirs] = np.arange(len(theirs))
        self._twins = np.where(place[ours] < 0, -1, len(theirs) * runout + place[ours]).ravel()

    def against(self, ranges: Array) -> tuple[Array, Array]:
        """For each range: the weight that each hand leaves unblocked, and its margin."""
        weights = np.empty((ranges.shape[1] + 1, len(ranges)), ranges.dtype)
        weights[:-1], weights[-1] = ranges.T, 0
        totals = self._totals.of(weights)

        # Each of a hand's two cards brings half of the whole range's weight with it.
        start, end, whole_range = totals.take(self._edges, axis=0)
        start += 0.5 * whole_range
        unblocked = _sum_of_rows(start - end, self._cards)
        unblocked += weights.take(self._twins, axis=0)
        margins = _sum_of_rows(start + end, self._cards)
        margins -= _sum_of_rows(totals, self._ties)
        return unblocked.T, margins.T


class _RunningTotals:
    """Totals down each runout's list of hands, which starts with a 0.

    `cumsum` adds one number at a time, and adding whole rows is many times quicker. So each list is
    cut into *lanes* that are summed side by side, and each lane then gains the sum of those before.
    The totals have a row for each step down a lane, each lane and each runout, in that order.
    """

    def __init__(self, keys: NDArray[np.int64], ranges: int) -> None:
        """From `_sort_keys`, for about so many ranges at a time."""
        groups, runouts, hands = keys.shape
        self._length = length = groups * hands
        self._runout = np.arange(runouts, dtype=np.intp)[:, None]
        keys = keys.swapaxes(0, 1).reshape(runouts, length)
        order = np.argsort(keys, axis=1, kind="stable")
        # Offsetting each runout's keys lets one search serve them all.
        self._offsets = self._runout.astype(np.int64) * (_CARDS + 1) * STRENGTHS
        self._sorted_keys = (np.take_along_axis(keys, order, axis=1) + self._offsets).ravel()

        self._steps = steps = ceil(sqrt(length * runouts * ranges / _NUMBERS_PER_CALL))
        self._lanes = lanes = length // steps + 1
        listed = np.full((runouts, lanes * steps), runouts * hands, dtype=np.intp)
        listed[:, 1 : length + 1] = order % hands + hands * self._runout
        self._weight_rows = listed.reshape(runouts, lanes, steps).T.ravel()

    def rows_below(self, keys: NDArray[np.int64]) -> Indexes:
        """For several sets of keys by runout: the rows with the total of all lower keys."""
        found = np.searchsorted(self._sorted_keys, keys + self._offsets)
        lane, step = np.divmod(found - self._length * self._runout, self._steps)
        rows = (step * self._lanes + lane) * len(self._runout) + self._runout
        return rows.reshape(len(keys), -1)

    def of(self, weights: Array) -> Array:
        """``weights`` has a row for each runout and hand, and a last row of zeros."""
        totals = weights.take(self._weight_rows, axis=0)
        steps = totals.reshape(self._steps, self._lanes, -1)
        so_far = steps[0]
        for step in steps[1:]:
            so_far = np.add(step, so_far, out=step)
        steps[:, 1:] += so_far[:-1].cumsum(axis=0)
        return totals


def _sort_keys(held: Indexes, strengths: Strengths) -> NDArray[np.int64]:
    """Where each hand sorts in the group of all hands, and in the groups of its two cards.

    The first is strongest first. That turns its sign, so that the three can simply be added up.
    """
    first, second = STRENGTHS * (1 + combos().cards[:, held].astype(np.int64))
    return np.array(
        [STRENGTHS - 1 - strengths.astype(np.int64), first + strengths, second + strengths]
    )


def _sum_of_rows(table: Array, rows: Indexes) -> Array:
    total = table.take(rows[0], axis=0)
    for more in rows[1:]:
        total += table.take(more, axis=0)
    return total
