"""What the tournaments in each currency came to, and how far luck could have moved that."""

from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import starmap

import numpy as np

from foldeq_xl.review.reading.hand import PLAY_MONEY, ZERO
from foldeq_xl.review.reading.variants import HOLDEM, Variant
from foldeq_xl.review.statistics.groups import grouped
from foldeq_xl.review.tournaments.played import Played

MIN_TOURNAMENTS = 20
"""With fewer, ROI gets no interval."""
FIRST_PRIZE_POWER = 0.75
"""A rule of thumb: first prize, in buy-ins, is the number of entrants to this power."""
USUAL_FIELD = 100
"""The entrants assumed where no file states them."""
_DRAWS = 5_000
_BANDS = [Decimal(step).scaleb(power) for power in range(-1, 10) for step in (1, 2, 5)]


class Returns:
    """Tournaments of one variant in one currency.

    Only those with a known cost and result are counted. Freerolls count towards the profit, but not
    towards ROI.
    """

    def __init__(self, key: tuple[str, Variant], played: Sequence[Played]) -> None:
        self.money, self.variant = self._key = key
        self.game = self.money if self.variant == HOLDEM else f"{self.variant}, {self.money}"
        self.counted = [one for one in played if one.profit is not None]
        self.left_out = [one for one in played if one.profit is None]
        self.cost = sum((one.standing.cost or ZERO for one in self.counted), ZERO)
        self.won = sum((one.standing.won or ZERO for one in self.counted), ZERO)
        self.tickets = sum((one.standing.tickets or ZERO for one in self.counted), ZERO)
        self.in_the_money = sum(one.is_in_the_money for one in self.counted)

    @property
    def profit(self) -> Decimal:
        return self.won + self.tickets - self.cost

    @cached_property
    def paid_for(self) -> "Returns":
        return Returns(self._key, [one for one in self.counted if not one.is_freeroll])

    @cached_property
    def freerolls(self) -> "Returns":
        return Returns(self._key, [one for one in self.counted if one.is_freeroll])

    def by_buy_in(self) -> list["Returns"]:
        """Those paid for, in bands that end at 1, 2, 5, 10, 20 and so on."""
        bands = grouped(self.paid_for.counted, lambda one: bisect_left(_BANDS, one.buy_in))
        return [Returns(self._key, bands[band]) for band in sorted(bands)]

    @property
    def roi(self) -> float | None:
        return float(self.paid_for.profit / self.cost) if self.cost else None

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        if len(paid_for := self.paid_for.counted) < MIN_TOURNAMENTS:
            return None
        return roi_interval(
            [float(one.standing.cost or 0) for one in paid_for],
            [float(one.returned) for one in paid_for],
            [one.entrants or max(one.standing.finish or 0, USUAL_FIELD) for one in paid_for],
        )


def returns_of(played: Sequence[Played]) -> list[Returns]:
    """Real money first, and within that the most played. Those with no currency come last."""
    every = starmap(Returns, grouped(played, lambda one: (one.money, one.variant)).items())
    return sorted(
        every, key=lambda one: (not one.money, one.money == PLAY_MONEY, -len(one.counted))
    )


def roi_interval(
    costs: Sequence[float], returns: Sequence[float], entrants: Sequence[int]
) -> tuple[float, float]:
    """A 95% interval for ROI.

    Most of a player's return lies in rare top prizes, which a sample often lacks, so the usual
    interval is far too low and narrow. This is a Bayesian bootstrap with one more tournament, like
    one of those played: lost for the lower end, and won outright for the upper (after Gaffke,
    2005). Where every tournament pays the same or nothing, it is Clopper and Pearson's interval.
    """
    cost, returned = np.array(costs), np.array(returns)
    first_prize = np.maximum(cost * np.maximum(np.power(entrants, FIRST_PRIZE_POWER), 2), returned)
    luck = np.random.default_rng(0)
    amounts = np.stack([cost, returned])
    spent, won = np.array([amounts @ luck.exponential(size=len(cost)) for _ in range(_DRAWS)]).T
    extra, weight = luck.choice(len(cost), _DRAWS), luck.exponential(size=_DRAWS)
    spent += weight * cost[extra]
    low = np.quantile(won / spent, 0.025)
    high = np.quantile((won + weight * first_prize[extra]) / spent, 0.975)
    return float(low) - 1, float(high) - 1
