"""Winnings and their uncertainty: in all, and by position, session and stake."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from math import fsum, sqrt

from foldeq_xl.review.play.chances import Stat
from foldeq_xl.review.play.positions import order_of_play
from foldeq_xl.review.play.results import Depth, Result
from foldeq_xl.review.reading.hand import ZERO
from foldeq_xl.review.reading.variants import Variant
from foldeq_xl.review.statistics.groups import (
    MIN_HANDS,
    STANDARD_ERRORS,
    grouped,
    mean_of,
)

_ALL_LEVELS = "All levels"


@dataclass(frozen=True)
class WinRate:
    """Hands of one game, in time order. Rates are big blinds per 100 hands."""

    results: list[Result]

    @property
    def money(self) -> str:
        return self.results[0].money

    @property
    def variant(self) -> Variant:
        return self.results[0].variant

    @property
    def game(self) -> str:
        return self.results[0].game

    @property
    def in_tournaments(self) -> bool:
        return self.results[0].tournament is not None

    @property
    def hands(self) -> int:
        return len(self.results)

    @cached_property
    def net(self) -> Decimal | None:
        """None for tournament chips, like the other sums: they are worth less at each level."""
        return None if self.in_tournaments else sum((result.net for result in self.results), ZERO)

    @cached_property
    def all_in_ev(self) -> float | None:
        return None if self.in_tournaments else fsum(result.all_in_ev for result in self.results)

    @cached_property
    def rake(self) -> Decimal | None:
        return None if self.in_tournaments else sum((result.rake for result in self.results), ZERO)

    @cached_property
    def per_100(self) -> float:
        return self._per_100(result.net_bb for result in self.results)

    @cached_property
    def all_in_ev_per_100(self) -> float:
        return self._per_100(result.all_in_ev_bb for result in self.results)

    @cached_property
    def rake_per_100(self) -> float:
        return self._per_100(result.rake_bb for result in self.results if result.rake)

    @cached_property
    def showdown_per_100(self) -> float:
        return self._per_100(result.net_bb for result in self.results if result.went_to_showdown)

    @cached_property
    def deviation(self) -> float | None:
        """The standard deviation per 100 hands, or None with too few hands."""
        if self.hands < MIN_HANDS:
            return None
        return mean_of([result.net_bb for result in self.results]).error * sqrt(100 * self.hands)

    @property
    def margin(self) -> float | None:
        """Half the width of `interval`."""
        if self.deviation is None:
            return None
        return STANDARD_ERRORS * self.deviation / sqrt(self.hands / 100)

    @property
    def interval(self) -> tuple[float, float] | None:
        margin = self.margin
        return None if margin is None else (self.per_100 - margin, self.per_100 + margin)

    def frequency(self, stat: Stat) -> tuple[int, int]:
        """How many times hero took the action, and how many chances there were."""
        taken = self._chances[stat, True]
        return taken, taken + self._chances[stat, False]

    @cached_property
    def _chances(self) -> Counter[tuple[Stat, bool]]:
        return Counter(chance for result in self.results for chance in result.chances.items())

    def _per_100(self, big_blinds: Iterable[float]) -> float:
        return 100 * fsum(big_blinds) / self.hands


def win_rates(results: Iterable[Result]) -> list[WinRate]:
    """One for each variant in each kind of money: the most played first."""
    rates = map(WinRate, grouped(results, lambda result: result.game).values())
    return sorted(rates, key=lambda rate: (-rate.hands, rate.game))


def by_position(rate: WinRate) -> dict[str, WinRate]:
    groups = grouped(rate.results, lambda result: result.position)
    return {position: WinRate(groups[position]) for position in sorted(groups, key=order_of_play)}


def by_depth(rate: WinRate) -> dict[str, WinRate]:
    groups = grouped(rate.results, lambda result: result.depth)
    return {depth.value: WinRate(groups[depth]) for depth in Depth if depth in groups}


def by_stake(rate: WinRate) -> dict[str, WinRate]:
    """Lowest stakes first. Tournament hands form one group, as their blinds are not stakes."""
    if rate.in_tournaments:
        return {_ALL_LEVELS: rate}
    groups = grouped(rate.results, lambda result: result.stakes)
    in_turn = sorted(groups, key=lambda stakes: groups[stakes][0].big_blind)
    return {stakes: WinRate(groups[stakes]) for stakes in in_turn}


def by_session(results: Iterable[Result]) -> list[WinRate]:
    """One per session and game."""
    groups = grouped(results, lambda result: (result.session, result.game))
    return [WinRate(hands) for hands in groups.values()]


def opens(rate: WinRate) -> dict[str, tuple[int, int]]:
    """For each starting hand, the times that hero opened it, and the chances."""
    could_open = (result for result in rate.results if Stat.OPEN in result.chances)
    return {
        name: (sum(result.chances[Stat.OPEN] for result in hands), len(hands))
        for name, hands in grouped(could_open, lambda result: result.starting_hand).items()
    }
