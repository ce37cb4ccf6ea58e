"""The points of a chart of running winnings."""

from typing import NamedTuple

import numpy as np

from foldeq_xl.review.statistics.groups import MIN_HANDS
from foldeq_xl.review.statistics.win_rates import WinRate

MAX_POINTS = 500
_LINES = ("Net", "All-in EV", "With showdown", "Without showdown")


class WinningsChart(NamedTuple):
    title: str
    game: str
    unit: str
    hands: list[int]
    """The x of each point: how many hands had been played."""
    lines: dict[str, list[float]]
    """By the name of the line, its running total at each point."""


def charts_of(rates: list[WinRate]) -> list[WinningsChart]:
    """One for the first game, and one for any other with enough hands."""
    return [_chart(rate) for rate in rates if rate is rates[0] or rate.hands >= MIN_HANDS]


def _chart(rate: WinRate) -> WinningsChart:
    """Tournament chips are worth less at each level, so they are charted in big blinds."""
    if rate.in_tournaments:
        unit = "big blinds"
        net, ev = np.array([(result.net_bb, result.all_in_ev_bb) for result in rate.results]).T
    else:
        unit = rate.money
        net, ev = np.array([(float(result.net), result.all_in_ev) for result in rate.results]).T
    shown = np.array([result.went_to_showdown for result in rate.results])
    steps = np.pad([net, ev, net * shown, net * ~shown], ((0, 0), (1, 0)))
    hands = np.linspace(0, rate.hands, min(rate.hands, MAX_POINTS) + 1).round().astype(np.intp)
    totals = steps.cumsum(axis=1).round(6)[:, hands].tolist()
    title = f"Winnings against all-in EV: {rate.game}"
    return WinningsChart(
        title, rate.game, unit, hands.tolist(), dict(zip(_LINES, totals, strict=True))
    )
