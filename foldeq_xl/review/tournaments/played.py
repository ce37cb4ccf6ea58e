"""Each tournament that hero played, from its summary, its hands or both."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from math import fsum

from foldeq_xl.review.play.results import Result
from foldeq_xl.review.reading.hand import NO_TIME, PLAY_MONEY, ZERO, Tournament
from foldeq_xl.review.reading.summaries.parts import Standing, TournamentSummary
from foldeq_xl.review.reading.variants import HOLDEM, Variant, omaha_in
from foldeq_xl.review.statistics.groups import grouped
from foldeq_xl.review.tournaments.witnesses import Account, told_by_both, told_by_hands


@dataclass(frozen=True)
class Played:
    """A row of the Tournaments sheet. What no file says is blank or None."""

    site: str
    number: str
    name: str
    time: datetime
    money: str
    entrants: int | None
    account: Account
    results: list[Result]
    is_summarised: bool
    """Whether a summary gives the result. Hands need not mention every rebuy, bounty or ticket."""
    is_knockout: bool
    may_lack_bounties: bool
    """Whether it is a knockout whose files do not say what bounties hero collected."""

    @property
    def standing(self) -> Standing:
        return self.account.standing

    @property
    def variant(self) -> Variant:
        """That of most of its hands; or, with none, any Omaha that its name mentions."""
        variants = Counter(result.variant for result in self.results)
        return (
            max(variants, key=variants.__getitem__) if variants else omaha_in(self.name) or HOLDEM
        )

    @property
    def note(self) -> str:
        silence = "The files state no bounties" if self.may_lack_bounties else ""
        return ". ".join(filter(None, [self.standing.note, *self.account.disagreements, silence]))

    @property
    def buy_in(self) -> Decimal:
        """The price of one entry; or, where that was free or is not known, all that was paid."""
        return self.account.buy_in or self.standing.cost or ZERO

    @property
    def is_freeroll(self) -> bool:
        return self.standing.cost == 0

    @property
    def returned(self) -> Decimal:
        return (self.standing.won or ZERO) + (self.standing.tickets or ZERO)

    @property
    def profit(self) -> Decimal | None:
        if self.standing.cost is None or self.standing.won is None or not self.money:
            return None
        return self.returned - self.standing.cost

    @property
    def won_unpriced_ticket(self) -> bool:
        standing = self.standing
        return self.is_summarised and standing.tickets is None and standing.won is not None

    @property
    def is_in_the_money(self) -> bool:
        """Bounties alone do not count, where the site tells them from prizes."""
        return self.returned > (self.standing.bounties or ZERO) or self.won_unpriced_ticket

    @property
    def net_bb(self) -> float | None:
        return fsum(result.net_bb for result in self.results) if self.results else None

    @property
    def all_in_ev_bb(self) -> float | None:
        return fsum(result.all_in_ev_bb for result in self.results) if self.results else None


def join(summaries: Sequence[TournamentSummary], results: Sequence[Result]) -> list[Played]:
    """In order of time. Hands with no tournament number are grouped by its name."""
    by_key = {(summary.site, summary.number, ""): summary for summary in summaries}
    hands = grouped((result for result in results if result.tournament), _key)
    played = [_played(key[0], by_key.get(key), hands.get(key, [])) for key in {*by_key, *hands}]
    monies = Counter(one.money for one in played if one.money not in ("", PLAY_MONEY))
    usual = max(sorted(monies), key=monies.__getitem__, default="")
    return sorted(
        (replace(one, money=usual) if _needs_no_currency(one) else one for one in played),
        key=lambda one: (one.time, len(one.number), one.number, one.site, one.name),
    )


def _needs_no_currency(one: Played) -> bool:
    """A freeroll that paid nothing often names none, and nothing is nothing in any money."""
    return not one.money and one.is_freeroll and not one.returned


def _key(result: Result) -> tuple[str, str, str]:
    number, name, *_ = result.tournament or Tournament()
    return result.site, number, "" if number else name


def _played(site: str, summary: TournamentSummary | None, results: list[Result]) -> Played:
    facts = (results and results[0].tournament) or Tournament()
    number, name, money, *_ = facts
    time, entrants = results[0].time if results else NO_TIME, None
    account = told_by_hands(facts, results)
    is_knockout = facts.is_knockout
    if summary:
        if money and summary.terms.money not in ("", money):
            account = Account(None, Standing())  # amounts in another money bear no witness
        account = told_by_both(summary, account)
        number, name, money = summary.number, summary.name or name, summary.terms.money or money
        time, entrants = time if summary.time == NO_TIME else summary.time, summary.terms.entrants
        is_knockout |= summary.terms.is_knockout
    has_witness = (
        account.standing.bounties
        or (summary and summary.counts_bounties)
        or (results and results[-1].outcome)  # hands that announce an exit announce bounties too
    )
    return Played(
        site,
        number,
        name,
        time,
        money,
        entrants,
        account,
        results,
        is_summarised=bool(summary and summary.standing.won is not None),
        is_knockout=is_knockout,
        may_lack_bounties=is_knockout and not has_witness,
    )
