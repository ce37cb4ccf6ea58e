"""Comparing one player's hands with several ranges of the other's: the engine's `Matchups`."""

from math import ceil, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import COMBOS, Indexes, combos
from foldeq_xl.cards.evaluator import STRENGTHS, Strengths
from foldeq_xl.solvers.products import Array, product

_CARDS = 52
_FITS_THE_CACHE = 200_000


class Matrices:
    """Every hand against every other. Each matrix is by runout, OOP's hand and IP's."""

    def __init__(self, unblocked: NDArray[Any], margins: NDArray[Any]) -> None:
        """One matrix of ``unblocked`` weights may serve for every runout."""
        runouts, oop, ip = margins.shape
        self.columns = runouts * oop, runouts * ip
        self._given = unblocked, margins
        self._ready: dict[tuple[int, str], list[Array]] = {}

    def against(self, player: int, theirs: Array, folds: slice, shown: slice) -> Array:
        unblocked, margins = self._ready.get((player, theirs.dtype.char)) or self._prepare(
            player, theirs.dtype
        )
        folding, showing = theirs[folds], theirs[shown]
        if len(margins) == 1:  # with so few rows, this way round is much the quicker
            return np.concatenate(
                [product(unblocked[0], folding.T).T, product(margins[0], showing.T).T]
            )
        result = np.empty((len(folding) + len(showing), self.columns[player]), theirs.dtype)
        by_runout(folding, unblocked, result[: len(folding)])
        by_runout(showing, margins, result[len(folding) :])
        return result

    def _prepare(self, player: int, dtype: np.dtype[Any]) -> list[Array]:
        """The matrices for one player, laid out in memory as `against` reads them."""
        unblocked, margins = self._given
        both = [unblocked, -margins if player else margins]
        if bool(player) == (len(margins) == 1):
            both = [each.swapaxes(1, 2) for each in both]
        ready = self._ready[player, dtype.char] = [each.astype(dtype, order="C") for each in both]
        return ready


def by_runout(rows: Array, matrices: Array, out: Array | None = None) -> Array:
    """Each runout's part of the rows, times its own matrix."""
    _, before, after = matrices.shape
    out = np.empty((len(rows), rows.shape[1] // before * after), rows.dtype) if out is None else out
    parts, products = rows.reshape(len(rows), -1, before), out.reshape(len(rows), -1, after)
    product(parts.swapaxes(0, 1), matrices, out=products.swapaxes(0, 1))
    return out


class Showdowns:
    """Hands on complete boards, in time that grows only with their number."""

    def __init__(self, held: list[Indexes], strengths: list[Strengths], rows: int) -> None:
        """Strengths are by runout and hand. About ``rows`` ranges will be given at a time."""
        runouts = len(strengths[0])
        self.columns = runouts * len(held[0]), runouts * len(held[1])
        self._hands = [len(each) for each in held]
        step = max(_FITS_THE_CACHE // (3 * rows * max(self._hands)), 1)
        self._parts = [
            [
                _RunningTotals(
                    held[us],
                    strengths[us][at : at + step],
                    held[1 - us],
                    strengths[1 - us][at : at + step],
                    rows,
                )
                for at in range(0, runouts, step)
            ]
            for us in (0, 1)
        ]

    def against(self, player: int, theirs: Array, folds: slice, shown: slice) -> Array:
        count = len(theirs[folds])
        result = np.empty((count + len(theirs[shown]), self.columns[player]), theirs.dtype)
        ours, others, start = self._hands[player], self._hands[1 - player], 0
        for part in self._parts[player]:
            end = start + part.runouts
            unblocked, margins = part.against(theirs[:, start * others : end * others])
            its = result[:, start * ours : end * ours]
            its[:count], its[count:], start = unblocked[folds], margins[shown], end
        return result


class _RunningTotals:
    """A hand faces the whole range, less the hands with its first card, less those with its second,
    plus its own twin, which was taken off twice.

    So the opponent's hands are listed in 53 groups: all of them, and those with each card. Each
    group is sorted by strength. Any weight that a hand needs is then a difference of running totals
    down that list. Within a group, the weaker hands less the stronger come to::

        (total before the ties + total after them) - (total at the group's start + at its end)
    """

    def __init__(
        self,
        ours: Indexes,
        our_strengths: Strengths,
        theirs: Indexes,
        their_strengths: Strengths,
        rows: int,
    ) -> None:
        self.runouts, listed = len(our_strengths), 3 * len(theirs)
        runouts, runout = self.runouts, np.arange(self.runouts, dtype=np.intp)[:, None]
        keys = _keys(theirs, their_strengths).transpose(1, 0, 2).reshape(runouts, listed)
        order = np.argsort(keys, axis=1, kind="stable")
        # Offsetting each runout's keys lets one search serve them all.
        offsets = runout.astype(np.int64) * (_CARDS + 1) * STRENGTHS
        sorted_keys = (np.take_along_axis(keys, order, axis=1) + offsets).ravel()

        # The list is cut into lanes, which are summed side by side: see `_accumulate`.
        depth = ceil(sqrt(listed * runouts * rows / 250))
        lanes = listed // depth + 1
        self._shape = depth, lanes
        self._zeros = runouts * len(theirs)
        padded = np.full((runouts, depth * lanes), self._zeros, dtype=np.intp)
        padded[:, 1 : listed + 1] = order % len(theirs) + len(theirs) * runout
        self._order = padded.reshape(runouts, lanes, depth).transpose(2, 1, 0).ravel()

        def total_before(wanted: NDArray[np.int64]) -> Indexes:
            """The row with the total of the hands whose keys are lower."""
            count = np.searchsorted(sorted_keys, wanted + offsets) - listed * runout
            lane, step = np.divmod(count, depth)
            return ((step * lanes + lane) * runouts + runout).reshape(len(wanted), -1)

        groups = STRENGTHS * np.arange(1, _CARDS + 1, dtype=np.int64)
        edges = np.array([groups, groups + STRENGTHS, 0 * groups + STRENGTHS])
        self._edges = total_before(edges[:, None])
        self._cards = (_CARDS * runout + combos().cards[:, None, ours]).reshape(2, -1)
        our_keys = _keys(ours, our_strengths)
        self._ties = np.vstack([total_before(our_keys), total_before(our_keys + 1)])

        place = np.full(COMBOS, -1, dtype=np.intp)
        place[theirs] = np.arange(len(theirs))
        self._twins = np.where(
            place[ours] < 0, self._zeros, len(theirs) * runout + place[ours]
        ).ravel()

    def against(self, ranges: Array) -> tuple[Array, Array]:
        weights = np.empty((self._zeros + 1, len(ranges)), ranges.dtype)
        weights[:-1], weights[-1] = ranges.T, 0
        totals = weights.take(self._order, axis=0)
        _accumulate(totals.reshape(*self._shape, -1))

        start, end, half = totals.take(self._edges, axis=0)
        half *= 0.5
        half += start
        unblocked = _sum(half - end, self._cards)
        unblocked += weights.take(self._twins, axis=0)
        margins = _sum(half + end, self._cards)
        margins -= _sum(totals, self._ties)
        return unblocked.T, margins.T


def _keys(held: Indexes, strengths: Strengths) -> NDArray[np.int64]:
    """Where each hand sorts in the group of all hands, and in the groups of its two cards.

    The first is strongest first. That turns its sign, so that the three can simply be added up.
    """
    first, second = STRENGTHS * (1 + combos().cards[:, held].astype(np.int64))
    return np.array(
        [STRENGTHS - 1 - strengths.astype(np.int64), first + strengths, second + strengths]
    )


def _accumulate(lanes: Array) -> None:
    """Running totals in place, down a list that is laid out by step and lane.

    `cumsum` adds one number at a time. Adding whole rows is many times quicker.
    """
    above = lanes[0]
    for row in lanes[1:]:
        above = np.add(row, above, out=row)
    lanes[:, 1:] += above[:-1].cumsum(axis=0)


def _sum(table: Array, rows: Indexes) -> Array:
    total = table.take(rows[0], axis=0)
    for more in rows[1:]:
        total += table.take(more, axis=0)
    return total
