"""One hand from hero's seat: a row of the Hands sheet."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from heapq import nlargest, nsmallest
from sys import intern

from foldeq_xl.cards.strength import starting_hand
from foldeq_xl.review.accounting.all_in import all_in_ev
from foldeq_xl.review.play.chances import Stat, chances
from foldeq_xl.review.play.story import shown_cards, tell
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.hand import UNKNOWN_STACK, Outcome, Tournament
from foldeq_xl.review.reading.variants import HOLDEM, Variant

BIG_POTS = 15
"""How many losses, and how many wins, are shown for each game."""


class Depth(StrEnum):
    """Bands of the effective stack, in big blinds. Each includes its upper end."""

    SHOVING = "Up to 15"
    SHORT = "15 to 25"
    MEDIUM = "25 to 40"
    LONG = "40 to 70"
    FULL = "70 to 150"
    DEEP = "Over 150"


_DEPTHS, _UPPER_ENDS = tuple(Depth), (15, 25, 40, 70, 150)


@dataclass(slots=True, eq=False)
class Result:
    """Amounts are in the hand's own money."""

    hand: str
    time: datetime
    site: str
    hero: str
    money: str
    stakes: str
    big_blind: Decimal
    position: str
    cards: str
    starting_hand: str
    board: str
    shown: str
    story: str
    net: Decimal
    net_bb: float
    all_in_ev: float
    rake: Decimal
    hides_rake: bool
    chances: dict[Stat, bool]
    """Do not modify: other hands share this dictionary."""
    variant: Variant = HOLDEM
    players: int = 0
    """How many were dealt in."""
    stack: Decimal = UNKNOWN_STACK
    """Hero's, before the blinds and antes."""
    depth: Depth | None = None
    tournament: Tournament | None = None
    outcome: Outcome | None = None
    """What the hand announced about hero's tournament."""
    is_away: bool = False
    """Whether hero sat out or timed out; or, once the hands are in order, seemed to."""
    preflop: str = ""
    """The ways in which hero put chips in before the flop."""
    session: int | None = None
    """Counted from 1, once all the hands are in order."""
    is_among_others: bool = False
    """Whether the review has other variants too."""

    @property
    def game(self) -> str:
        """What rates are kept apart by. Such as "Omaha, USD", or "USD" if all hands are hold'em."""
        if self.variant == HOLDEM and not self.is_among_others:
            return self.money
        return f"{self.variant}, {self.money}"

    @property
    def order(self) -> tuple[datetime, int, str]:
        """Sorts hands as they were played."""
        return self.time, len(self.hand), self.hand

    @property
    def story_by_street(self) -> str:
        """A line for each. Who won ends the last."""
        *streets, end = self.story.split(" | ")
        return (
            "\n".join(streets) + f". {end}"
            if end.endswith(("wins", "pot")) and streets
            else "\n".join([*streets, end])
        )

    @property
    def all_in_ev_bb(self) -> float:
        if self.all_in_ev == float(self.net):
            return self.net_bb
        return self.all_in_ev / float(self.big_blind)

    @property
    def stack_bb(self) -> float | None:
        return None if self.stack == UNKNOWN_STACK else round(float(self.stack / self.big_blind), 2)

    @property
    def tournament_number(self) -> str:
        return self.tournament.number if self.tournament else ""

    @property
    def rake_bb(self) -> float:
        return float(self.rake / self.big_blind)

    @property
    def went_to_showdown(self) -> bool:
        return self.chances.get(Stat.SHOWDOWN, False)


def result_of(view: View) -> Result:
    ledger, hand, hero = view.ledger, view.hand, view.hero
    return Result(
        hand=hand.id,
        time=hand.time,
        site=hand.site,
        hero=intern((hero == hand.owner and hand.owner_alias) or hero),
        money=hand.money,
        stakes=_stakes(hand.small_blind, hand.big_blind),
        big_blind=hand.big_blind,
        position=view.positions[hero],
        cards=" ".join(view.cards),
        starting_hand=starting_hand(view.cards) if view.is_judged else "",
        variant=hand.variant,
        board=" ".join(hand.board),
        shown=shown_cards(view),
        story=tell(view),
        net=ledger.nets[hero],
        net_bb=float(ledger.nets[hero] / hand.big_blind),
        all_in_ev=all_in_ev(ledger, hero),
        rake=ledger.rake_paid(hero),
        hides_rake=hand.hides_rake,
        players=len(view.positions),
        stack=hand.seats[hero].stack,
        depth=_depth_of(view),
        tournament=hand.tournament,
        outcome=hand.outcomes.get(hero),
        is_away=hero in hand.timed_out or (hero in hand.sitting_out and not view.has_played),
        chances=_shared(tuple(chances(view).items())),
    )


def _depth_of(view: View) -> Depth | None:
    """By hero's stack, or the largest of the opponents' if that is less."""
    seats, hero = view.hand.seats, view.hero
    others = [seats[name].stack for name in view.positions if name != hero]
    stack = min(seats[hero].stack, max(others, default=UNKNOWN_STACK))
    return None if stack == UNKNOWN_STACK else _DEPTHS[bisect_left(_UPPER_ENDS, view.bb(stack))]


def big_pots(results: Iterable[Result], count: int = BIG_POTS) -> list[Result]:
    """The largest losses and then the largest wins, in big blinds."""
    results = list(results)
    losses = nsmallest(count, results, key=lambda one: (one.net_bb, one.hand))
    wins = nlargest(count, results, key=lambda one: (one.net_bb, one.hand))
    return [one for one in losses if one.net < 0] + [one for one in wins if one.net > 0]


@lru_cache(maxsize=1 << 10)
def _stakes(small: Decimal, big: Decimal) -> str:
    """Such as "0.25/0.50" or "1/2"."""
    places = max(-int(blind.normalize().as_tuple().exponent) for blind in (small, big))
    places = max(places, 2) if places > 0 else 0
    return f"{small:,.{places}f}/{big:,.{places}f}"


@lru_cache(maxsize=1 << 12)
def _shared(taken: tuple[tuple[Stat, bool], ...]) -> dict[Stat, bool]:
    """One dictionary per pattern.

    Patterns are few, and one per hand would double the memory used.
    """
    return dict(taken)
