"""Malmuth-Harville prize values for any size of field, as a race of exponential clocks.

Give each player a clock that rings at a rate equal to their stack. The first to ring wins, the
second is runner-up, and so on: that is exactly the Malmuth-Harville model. So ::

    value[i] = integral over t of  rate[i] * exp(-rate[i] * t) * E[prize[others rung by t]]

The number rung by t is a sum of coin flips. Its characteristic function is a product with one
factor per player, so leaving a player out is one division, and only a few dozen frequencies
matter however large the field. The integral is taken by Gauss-Legendre panels.

When only one table's stacks change, the rest of the field is summed once for all the outcomes.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats

_NEGLIGIBLE = 39.0
"""exp(-39) is lost in the rounding of a float."""

_CLOCKS_AT_ONCE = 2_000
_WORK_PER_FACTOR = 0.012
_WORK_PER_TIME, _WORK_PER_CLOCK, _WORK_PER_SEAT_PAIR = 60, 0.03, 0.005
EVERYONE = slice(None)


def race_values(stacks: Floats, prizes: Floats, wanted: slice = EVERYONE) -> Floats:
    """The expected prize of each player wanted. Stacks are above zero, and outnumber the prizes."""
    rates = stacks / stacks.sum()
    times, weights = _quadrature(rates, len(prizes))
    values = np.zeros(len(rates))[wanted]
    size = max(1, _CLOCKS_AT_ONCE // len(rates))
    for start in range(0, len(times), size):
        block = slice(start, start + size)
        silent = np.exp(-np.outer(times[block], rates))
        values += weights[block] @ (silent[:, wanted] * _prize_on_ringing(silent, prizes, wanted))
    return values * rates[wanted]


def race_work(stacks: Floats, paid: int) -> float:
    """The work of `race_values`, from the factors that it multiplies."""
    times, _ = _quadrature(stacks / stacks.sum(), paid)
    frequencies = min(len(stacks) // 2 + 4, 30)
    return _WORK_PER_FACTOR * len(times) * (100 + len(stacks) * frequencies)


def table_race_values(tables: Floats, before: Floats, others: Floats, prizes: Floats) -> Floats:
    """As `race_values`, for each row of stacks that a table may have in place of ``before``.

    An empty stack gets nothing. The work is spent from the budget.
    """
    chips = before.sum() + others.sum()
    rates, seats = tables / chips, len(before)
    field = np.append(before, others) / chips
    times, weights = _quadrature(field, len(prizes), slowest=rates[rates > 0].min())
    budget.spend(_WORK_PER_SEAT_PAIR * len(times) * len(tables) * seats**2)
    ladders = _prizes_among_others(times, others / chips, prizes, seats)

    values = np.zeros((seats, len(tables)))
    size = max(1, _CLOCKS_AT_ONCE // len(tables))
    for start in range(0, len(times), size):
        block = slice(start, start + size)
        silent = np.exp(-rates.T[:, None] * times[block, None])
        values += weights[block] @ (silent * _prize_at_table(silent, ladders[:, block, None]))
    return values.T * rates


def _prizes_among_others(times: Floats, rates: Floats, prizes: Floats, seats: int) -> Floats:
    """By the number rung at the table, and time: the expected prize for ringing just then."""
    ladders = np.zeros((seats, len(times)))
    if not rates.size:
        return ladders + np.pad(prizes, (0, seats))[:seats, None]
    distinct, counts = np.unique(rates, return_counts=True)
    factor_work = 2 * _WORK_PER_FACTOR * len(distinct) * min(len(rates) // 2 + 4, 30)
    budget.spend(len(times) * (_WORK_PER_TIME + _WORK_PER_CLOCK * len(rates) + factor_work))

    size = max(1, min(_CLOCKS_AT_ONCE // len(distinct), 16))
    for start in range(0, len(times), size):
        block = slice(start, start + size)
        silent = np.exp(-np.outer(times[block], distinct))
        places, angles = _likely_places(silent.repeat(counts, axis=1), most_ahead=len(rates))
        everyone = (_factors(silent, angles) ** counts).prod(axis=2)
        for rung in range(seats):
            spectrum = _prize_spectrum(prizes[rung:], places, angles)
            ladders[rung, block] = (spectrum * everyone).real.sum(axis=1)
    return ladders


def _prize_at_table(silent: Floats, ladder: Floats) -> Floats:
    """By seat, time and table: the expected prize for ringing just then.

    ``ladder`` is by the number rung at the table. Each seat pairs the chances of that number among
    the earlier seats with a ladder that is already averaged over the later ones.
    """
    rung = 1 - silent
    ladders = [ladder]
    for later in rung[:0:-1]:
        ladders.append(ladders[-1][:-1] + later * (ladders[-1][1:] - ladders[-1][:-1]))

    expected = np.empty_like(silent)
    chances = np.zeros((len(silent) + 1, *silent.shape[1:]))
    chances[0] = 1
    for seat, averaged in enumerate(reversed(ladders)):
        so_far = chances[: seat + 1]
        expected[seat] = (so_far * averaged).sum(axis=0)
        moved = so_far * rung[seat]
        so_far -= moved
        chances[1 : seat + 2] += moved
    return expected


def _count_rung(silent: Floats) -> tuple[Floats, Floats]:
    """The mean and variance of the number of clocks rung, from each one's chance of not ringing."""
    rung = 1 - silent
    return rung.sum(axis=1), (rung * silent).sum(axis=1)


def _reach(variance: Floats) -> Floats:
    """How far from its mean the number rung can stray, but for a negligible chance."""
    return 8.5 * np.sqrt(variance) + 12


def _prize_on_ringing(silent: Floats, prizes: Floats, wanted: slice) -> Floats:
    """For each time (row) and wanted player (column), the expected prize for ringing just then.

    ``silent`` is each player's chance of not having rung by each time. The prize depends on how
    many of the others have rung, and its mean is a weighted sum over the frequencies of that
    number's characteristic function. The arrays here are by time, frequency and player.
    """
    places, angles = _likely_places(silent, most_ahead=silent.shape[1] - 1)
    each_player = _factors(silent, angles)
    whole_field = each_player.prod(axis=2, keepdims=True)
    weights = _prize_spectrum(prizes, places, angles)[:, :, None]
    # Dividing by a player's own factor leaves the function for all the others.
    by_frequency = weights * whole_field / each_player[:, :, wanted]
    expected: Floats = by_frequency.real.sum(axis=1)
    return expected


def _likely_places(silent: Floats, most_ahead: int) -> tuple[NDArray[np.int64], Floats]:
    """For each time, a window of the places that may go next; and the frequencies that matter."""
    mean, variance = _count_rung(silent)
    reach = int(_reach(variance).max()) + 1
    # With an odd span, -1 is not one of the roots of unity, so no factor can be zero.
    span = min(most_ahead + 1, 2 * reach) | 1
    first = np.clip(mean.astype(np.int64) - reach, 0, max(most_ahead + 1 - span, 0))
    angles = 2 * np.pi / span * np.arange(span // 2 + 1)
    matters = (variance.min() - 0.25) * (1 - np.cos(angles)) < _NEGLIGIBLE
    return first[:, None] + np.arange(span, dtype=np.int64), angles[matters]


def _factors(silent: Floats, angles: Floats) -> NDArray[np.complex128]:
    """By time, frequency and player: the characteristic function of that player having rung."""
    factors: NDArray[np.complex128]
    factors = (np.exp(1j * angles) - 1)[:, None] * (1 - silent)[:, None, :].astype(np.complex128)
    factors += 1
    return factors


def _prize_spectrum(
    prizes: Floats, places: NDArray[np.int64], angles: Floats
) -> NDArray[np.complex128]:
    """By time and frequency: the weights that turn a characteristic function into a mean prize."""
    span = places.shape[1]
    window = np.append(prizes, 0.0)[np.minimum(places, len(prizes))]
    spectrum = np.fft.rfft(window)[:, : len(angles)]
    spectrum *= np.exp(-1j * np.outer(places[:, 0] % span, angles)) / span
    spectrum[:, 1:] *= 2  # for the mirror-image frequencies
    return spectrum


def _quadrature(rates: Floats, paid: int, slowest: float = 1.0) -> tuple[Floats, Floats]:
    """Times and weights that integrate the race until the last prize has gone.

    ``slowest`` is any lower rate that they must also suit.
    """
    last = np.log(_NEGLIGIBLE / min(rates.min(), slowest))
    log_times = np.arange(1.0, last + 0.25, 0.25)
    mean, variance = _count_rung(np.exp(-np.outer(np.exp(log_times), rates)))
    running = 1 + np.count_nonzero(mean - _reach(variance) < paid)

    # A panel may span a factor of four in time, or four deviations of the number rung.
    by_count = np.diff(mean) / np.sqrt(np.minimum(variance[1:], variance[:-1]) + 1) / 4
    effort = np.append(0.0, np.cumsum(np.maximum(by_count, 0.25 / np.log(4))))[:running]
    marks = np.linspace(0, effort[-1], int(effort[-1]) + 2)
    edges = np.append(0.0, np.exp(np.interp(marks, effort, log_times[:running])))

    nodes, weights = _gauss_legendre()
    half_widths = np.diff(edges)[:, None] / 2
    return (edges[:-1, None] + half_widths * (1 + nodes)).ravel(), (half_widths * weights).ravel()


@cache
def _gauss_legendre() -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(16)
