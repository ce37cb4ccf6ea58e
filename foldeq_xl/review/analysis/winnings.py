"""How it went, in words: the result of the main game in full, and a line for each of the rest."""

from collections.abc import Sequence

from foldeq_xl.core.wording import counted
from foldeq_xl.review.analysis.points import Point, big_blinds
from foldeq_xl.review.play.plays import Play
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.reading.variants import HOLDEM
from foldeq_xl.review.statistics.fold_rates import FoldRate
from foldeq_xl.review.statistics.groups import grouped
from foldeq_xl.review.statistics.win_rates import WinRate
from foldeq_xl.review.tournaments.returns import Returns
from foldeq_xl.review.tournaments.wording import before_bounties, omissions

_WIDEST_MARGIN = 20
"""In bb/100. A wider interval holds both a very good player and a very bad one."""
_FEWEST_HANDS_FOR_A_RATE = 2_000
"""With fewer, the interval is too narrow whenever the rare big pots have not come."""


def winnings(
    rates: Sequence[WinRate], returns: Sequence[Returns], logged: Sequence[Play]
) -> list[Point]:
    """A total over several variants comes first. What tournaments paid is before their chips."""
    cash = grouped((rate for rate in rates if not rate.in_tournaments), lambda rate: rate.money)
    points = [_total(its) for its in cash.values() if len(its) > 1]
    chips = next((rate for rate in rates if rate.in_tournaments), None)
    for rate in rates:
        paid = [*map(_returns, returns if rate is chips else ())]
        if rate is rates[0]:
            points += [*paid, _result(rate)]
        else:
            points += [
                *(Point(*each[:2]) for each in paid),
                Point(*_result(rate)[:2], _stakes(rate)),
            ]
    points += [_returns(each) for each in returns if not chips]
    streets = grouped(logged, lambda spot: None if rates else spot.street)
    return points + [
        _logged(FoldRate(each, streets[each])) for each in (*Street, None) if each in streets
    ]


def _logged(rate: FoldRate[Street | None]) -> Point:
    """A spot log has no cards or lines to judge, so this is a plain count."""
    bets = f"Logged {rate.key.lower()} bets" if rate.key else "Logged bets"
    headline = f"{bets}: {rate.folds:,} of {rate.bets:,} got folds"
    return Point(f"{headline}, where a pure bluff needs {rate.needed:.0%}", f"{rate.rate:.0%}")


def _total(rates: Sequence[WinRate]) -> Point:
    net, hands = sum(rate.net or 0 for rate in rates), sum(rate.hands for rate in rates)
    amount = f"{'won' if net >= 0 else 'lost'} {abs(net):,.2f}"
    return Point(f"{rates[0].money} in all: {amount} in {counted(hands, 'hand')}")


def _result(rate: WinRate) -> Point:
    net_bb, ev_bb, rake_bb = (
        per_100 * rate.hands / 100
        for per_100 in (rate.per_100, rate.all_in_ev_per_100, rate.rake_per_100)
    )
    if rate.net is None:
        amount, won = f"{abs(net_bb):,.1f} big blinds", net_bb >= 0
    else:
        amount, won = f"{abs(rate.net):,.2f}", rate.net >= 0
    headline = f"{rate.game}: {'won' if won else 'lost'} {amount} in {counted(rate.hands, 'hand')}"
    rake = f" Rake took {rake_bb:,.0f} bb." if round(rake_bb) else ""
    if rate.interval and _means_something(rate):
        headline += f", at {rate.per_100:+,.1f} bb/100"
        caution = "The 95% interval is {:+,.1f} to {:+,.1f} bb/100.".format(*rate.interval)
    else:
        caution = "That is too few hands to tell your win rate."
    remarks = f"{_stakes(rate)} {luck(net_bb, ev_bb)}".strip()
    return Point(headline, big_blinds(net_bb), remarks, caution + rake)


def _stakes(rate: WinRate) -> str:
    net_bb = round(rate.per_100 * rate.hands / 100)
    if rate.net is None or not net_bb or (rate.net >= 0) == (net_bb > 0):
        return ""
    better = "higher" if rate.net >= 0 else "lower"
    return f"Money and big blinds disagree, as you did better at {better} stakes."


def _returns(returns: Returns) -> Point:
    count, notes = len(returns.counted), " ".join(omissions(returns))
    title = "Tournaments" if returns.variant == HOLDEM else f"{returns.variant} tournaments"
    title += f" in {returns.money}" * bool(returns.money)
    if not count:
        headline = f"{title}: {len(returns.left_out):,} played, with no known profit"
        return Point(headline, "", notes, "The Tournaments sheet has what is known.")
    verb = "won" if returns.profit >= 0 else "lost"
    headline = f"{title}: {verb} {abs(returns.profit):,.2f} in {count:,} played"
    remarks = []
    if paid_for := len(returns.paid_for.counted):
        cashes = returns.paid_for.in_the_money
        remarks += [
            f"Paid {returns.cost:,.2f} and got back {_winnings(returns.paid_for)}.",
            f"In the money: {cashes:,} of {paid_for:,} ({cashes / paid_for:.0%}).",
            before_bounties(returns),
        ]
    if free := len(returns.freerolls.counted):
        apart = ", which ROI leaves out" if paid_for else ""
        remarks.append(f"{counted(free, 'freeroll')} won {_winnings(returns.freerolls)}{apart}.")
    text = " ".join(filter(None, remarks))
    caution = "That is too few tournaments to tell your true ROI." if paid_for else ""
    if returns.interval:
        low, high = returns.interval
        caution = f"The 95% interval for ROI is {low:+,.0%} to {high:+,.0%}"
        caution += ", so it could be luck." if low <= 0 <= high else "."
    roi = "" if returns.roi is None else f"ROI {returns.roi:+,.0%}"
    return Point(headline, roi, text, f"{caution} {notes}".strip())


def _winnings(returns: Returns) -> str:
    tickets = f", and {returns.tickets:,.2f} in tickets" if returns.tickets else ""
    return f"{returns.won:,.2f}{tickets}"


def _means_something(rate: WinRate) -> bool:
    """Whether bb/100 is known closely, or at least well enough to tell winning from losing."""
    if rate.margin is None or rate.hands < _FEWEST_HANDS_FOR_A_RATE:
        return False
    return rate.margin <= max(_WIDEST_MARGIN, abs(rate.per_100))


def luck(net_bb: float, ev_bb: float) -> str:
    if not (luck := round(net_bb) - round(ev_bb)) or abs(net_bb - ev_bb) < 1:
        return ""
    effect = "gave" if luck > 0 else "cost"
    return f"All-in luck {effect} you {abs(luck):,} bb: without it, {big_blinds(ev_bb)}."
