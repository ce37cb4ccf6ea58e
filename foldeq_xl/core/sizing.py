"""How much to bet, when the size of a bet changes how often villain folds.

EV can have several humps. So the search first finds every size at which EV turns. Between two
turns EV is monotone: the best bet is one of the turns, and each stretch holds at most one root.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.core import budget
from foldeq_xl.core.curves import Curve, CurveLike, as_curve
from foldeq_xl.core.domains import (
    AMOUNT,
    ORDINAL,
    POSITIVE,
    PROBABILITY,
    ROUNDING,
    Floats,
    Numbers,
    require,
    result,
)
from foldeq_xl.core.errors import NoAnswerError, WrongKindError

__all__ = ["barrel_ev", "best_bet", "best_bet_ev", "breakeven_bets", "fold_curve", "geometric_bet"]

DEEPEST = 1e6
"""The largest stack, in pots."""

WORK_PER_POINT = 3
"""What each point of a curve costs, for each best bet."""

_TOKEN_BET = 1e-9
"""Stands for any bet at all, in pots: a curve may give it folds that a check does not get."""
_FLAT = 1e-15
"""A smaller slope of EV is rounding, as it is wherever a bluff breaks even at every size."""


def fold_curve(bet_in_pots: ArrayLike, curve: CurveLike) -> Numbers:
    """Villain's fold rate at a bet of so many pots.

    >>> round(fold_curve(0.5, "suspicious"), 3), fold_curve(1, [(0.5, 0.25), (1.5, 0.75)])
    (0.227, 0.5)
    """
    return result(as_curve(curve).folds(AMOUNT.check("bet_in_pots", bet_in_pots)))


def best_bet(pot: ArrayLike, stack: ArrayLike, equity: ArrayLike, curve: CurveLike) -> Numbers:
    """The bet from 0 (a check) to ``stack`` with the highest EV; of equals, the smallest.

    EV(bet) = foldeq_ev(pot, bet, fold_curve(bet / pot, curve), equity when called)

    On the curve "mdf" villain folds the worst hands, so equity when called is
    (equity - folds) / (1 - folds), and at least 0. On any other, it is ``equity``.

    >>> round(best_bet(100, 500, 0.8, "mdf")), round(best_bet(100, 500, 0.1, "suspicious"))
    (58, 271)
    """
    return result(_best(pot, stack, equity, curve)[0])


def best_bet_ev(pot: ArrayLike, stack: ArrayLike, equity: ArrayLike, curve: CurveLike) -> Numbers:
    """The EV of `best_bet`.

    >>> round(best_bet_ev(100, 500, 0.1, "suspicious"), 1)
    16.2
    """
    return result(_best(pot, stack, equity, curve)[1])


def breakeven_bets(pot: float, stack: float, equity: float, curve: CurveLike) -> Floats:
    """Every bet up to ``stack`` at which EV crosses zero, ascending.

    >>> breakeven_bets(100, 500, 0.1, "suspicious").round().tolist()
    [45.0, 107.0, 381.0]
    """
    pot = POSITIVE.check_one("pot", pot)
    depth = float(_depth(pot, AMOUNT.check_one("stack", stack)))
    roots = _Sizing(as_curve(curve), PROBABILITY.check_one("equity", equity), depth).roots()
    if not roots.size:
        raise NoAnswerError("EV does not cross zero at any bet up to this stack")
    return roots * pot


def geometric_bet(pot: ArrayLike, stack: ArrayLike, streets: ArrayLike) -> Numbers:
    """The pot fraction that, bet and called on each street, ends all in.

    fraction = ((1 + 2 * stack / pot) ** (1 / streets) - 1) / 2

    >>> round(geometric_bet(100, 1300, 3), 6)
    1.0
    """
    growth = 1 + 2 * AMOUNT.check("stack", stack) / POSITIVE.check("pot", pot)
    return result((growth ** (1 / ORDINAL.check("streets", streets)) - 1) / 2)


def barrel_ev(
    pot: ArrayLike, bets: ArrayLike, fold_equities: ArrayLike, equity: ArrayLike = 0.0
) -> Numbers:
    """The EV of betting street after street. Each fold rate is conditional on getting there.

    calls[i] = (1 - fold_equities[0]) * ... * (1 - fold_equities[i])
    EV = pot + sum(calls * bets) - calls[-1] * (1 - equity) * (pot + 2 * sum(bets))

    >>> round(barrel_ev(10, [7, 18], [0.4, 0.5], 0.2), 2)
    5.2
    """
    pot, equity = POSITIVE.check("pot", pot), PROBABILITY.check("equity", equity)
    bets = AMOUNT.check_list("bets", bets)
    folds = PROBABILITY.check_list("fold_equities", fold_equities)
    if len(bets) != len(folds):
        raise WrongKindError(f"bets has {len(bets)} streets but fold_equities has {len(folds)}")
    calls = np.cumprod(1 - folds)
    showdown, invested = calls[-1], bets.sum()
    # Hero gains each bet that is called, and hands back at showdown what villain's equity claims.
    return result(pot + calls @ bets - showdown * (1 - equity) * (pot + 2 * invested))


@dataclass(frozen=True)
class _Sizing:
    """One hand against one curve, with every amount in pots."""

    curve: Curve
    equity: float
    depth: float

    def showdown(self, folds: Floats) -> tuple[Floats, Numbers]:
        """How often hero is called and wins, and how much of that each extra fold takes away."""
        if self.curve.folds_worst_hands:
            return np.maximum(self.equity - folds, 0), np.where(folds < self.equity, 1.0, 0.0)
        return (1 - folds) * self.equity, self.equity

    def ev(self, bets: Floats) -> Floats:
        folds = self.curve.folds(bets)
        return folds + self.showdown(folds)[0] * (1 + 2 * bets) - (1 - folds) * bets

    def ev_slope(self, bets: Floats) -> Floats:
        folds = self.curve.folds(bets)
        wins, lost_per_fold = self.showdown(folds)
        from_folds = self.curve.slope(bets) * (1 + bets - lost_per_fold * (1 + 2 * bets))
        slopes: Floats = from_folds + 2 * wins - (1 - folds)
        return np.where(abs(slopes) > _FLAT, slopes, 0.0)

    def turns(self) -> Floats:
        """Ascending bets, from a token one to the stack, between which EV is monotone."""
        corners = self.curve.corners
        # Where the curve is straight, EV is a parabola, so its slope is linear between corners.
        probes = np.concatenate([corners, np.nextafter(corners, np.inf)])
        if not corners.size:
            probes = np.expm1(np.arange(0, np.log1p(self.depth), 0.005))
        probes = self._within_reach(probes)

        slopes = self.ev_slope(probes)
        if corners.size:
            turns = _straight_crossings(probes, slopes)
        else:
            turns = _crossings(self.ev_slope, probes, slopes)
        return self._within_reach(np.append(corners, turns))

    def _within_reach(self, bets: Floats) -> Floats:
        """The bets, sorted and clipped to between `_TOKEN_BET` and the stack, plus those two."""
        ends = min(_TOKEN_BET, self.depth), self.depth
        return np.unique(np.clip(np.append(bets, ends), *ends))

    def best(self) -> tuple[float, float]:
        bets = self.turns()
        bets = np.append(0.0, bets[bets > 0])
        evs = np.append(self.equity, self.ev(bets[1:]))
        first = np.argmax(evs >= np.max(evs - _noise(bets)))
        return bets[first], evs[first]

    def roots(self) -> Floats:
        bets = self.turns()
        evs = self.ev(bets)
        evs[abs(evs) <= _noise(bets)] = 0
        roots = _crossings(self.ev, bets, evs)
        ends_on_one = evs[-1] == 0 and evs.any() and self.ev_slope(bets[-1:]).any()
        return np.append(roots, self.depth) if ends_on_one else roots


def _noise(bets: Floats) -> Floats:
    """An upper bound on the rounding error in the EV of these bets."""
    return ROUNDING / 100 * (1 + bets)


def _crossings(function: Callable[[Floats], Floats], points: Floats, values: Floats) -> Floats:
    """A zero of ``function`` wherever its ``values`` at ascending ``points`` change sign."""
    low, high, at_low, _ = _sign_changes(points, values)
    # With few zeros to find, numpy tries many cuts at once as fast as it would bisect.
    cuts = np.linspace(0, 1, 2 + max(256 // (len(low) + 1), 1))[:, None]
    each = np.arange(len(low))
    while np.any(high - low > 4 * np.spacing(high)):
        tried = np.minimum(low + cuts * (high - low), high)
        before = np.count_nonzero(function(tried[1:-1]) * np.sign(at_low) > 0, axis=0)
        low, high = tried[before, each], tried[before + 1, each]
    return high


def _straight_crossings(points: Floats, values: Floats) -> Floats:
    """As `_crossings`, for a function that is straight between the points."""
    low, high, at_low, at_high = _sign_changes(points, values)
    return np.append(low + (high - low) * at_low / (at_low - at_high), points[values == 0])


def _sign_changes(points: Floats, values: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The points on either side of each change of sign, and the values there."""
    points, values = points[values != 0], values[values != 0]
    changes = np.flatnonzero(np.diff(np.sign(values)))
    return points[changes], points[changes + 1], values[changes], values[changes + 1]


def _depth(pot: float | Floats, stack: float | Floats) -> float | Floats:
    require(stack <= DEEPEST * pot, f"stack must be at most {DEEPEST:,.0f} pots")
    return stack / pot


def _best(
    pot: ArrayLike, stack: ArrayLike, equity: ArrayLike, curve: CurveLike
) -> tuple[Floats, Floats]:
    pot, stack = POSITIVE.check("pot", pot), AMOUNT.check("stack", stack)
    equity, shape = PROBABILITY.check("equity", equity), as_curve(curve)
    depth = _depth(pot, stack)
    work = WORK_PER_POINT * max(shape.corners.size, 1)
    budget.check_count(np.broadcast(equity, depth).size, work, "bets from this curve")
    solve = np.vectorize(lambda *spot: _Sizing(shape, *spot).best(), otypes="dd")
    bet, ev = solve(equity, depth)
    return np.where(bet == depth, stack, bet * pot), ev * pot
