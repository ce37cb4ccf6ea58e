"""The binomial distribution function, which numpy lacks."""

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.core.domains import Floats

_TERMS_AT_ONCE = 1 << 20


def binomial_cdf(successes: ArrayLike, trials: ArrayLike, rate: ArrayLike) -> Floats:
    """The chance of at most ``successes`` in ``trials``, to about 1e-14.

    Terms are built outwards from the mode by their ratios and divided by their total, so no
    factorial is needed and nothing overflows. Those beyond nine deviations are too small to count.

    >>> float(binomial_cdf(1, 3, 0.5))
    0.5
    """
    arrays = np.broadcast_arrays(successes, trials, rate)
    k, n, p = (np.asarray(array, dtype=np.float64).reshape(-1, 1) for array in arrays)
    spread = np.sqrt(np.max(n * p * (1 - p), initial=0))
    reach = int(min(np.max(n, initial=1), 9 * spread + 20))
    steps = np.arange(1.0, reach + 1)

    chance = np.empty(len(k))
    size = max(1, _TERMS_AT_ONCE // reach)
    for start in range(0, len(k), size):
        block = slice(start, start + size)
        chance[block] = _sum_terms(k[block], n[block], p[block], steps)
    return chance.reshape(arrays[0].shape)


def _sum_terms(k: Floats, n: Floats, p: Floats, steps: Floats) -> Floats:
    p = np.clip(p, 1e-300, 1 - 2.0**-53)
    odds = p / (1 - p)
    mode = np.minimum(np.floor((n + 1) * p), n)
    above, below = mode + steps, mode - steps
    up = np.cumprod(np.maximum(n - above + 1, 0) / above * odds, axis=1)
    down = np.cumprod(np.maximum(below + 1, 0) / (n - below) / odds, axis=1)
    counted = (mode <= k)[:, 0] + (up * (above <= k) + down * (below <= k)).sum(axis=1)
    chance: Floats = np.minimum(counted / (1 + (up + down).sum(axis=1)), 1.0)
    return chance
