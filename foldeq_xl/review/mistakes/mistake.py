"""What every kind of mistake has in common. It needs no sample, so it has no p-value."""

from collections.abc import Iterable
from math import fsum
from typing import NamedTuple

from foldeq_xl.core.wording import times
from foldeq_xl.review.mistakes.preflop_prices import PreflopJob
from foldeq_xl.review.play.changes import Change
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.statistics.groups import grouped


class Fault(NamedTuple):
    """What was wrong with a decision."""

    change: Change
    kind: str
    """Such as "calls re-raises with weak hands"."""
    spot: str
    did: str
    standard: str
    """What the solver or the player's chart does."""
    why: str
    cost: float
    """In big blinds."""
    job: PreflopJob | None = None
    """The spot, for a decision before the flop."""


class Mistake(NamedTuple):
    result: Result
    fault: Fault

    def __str__(self) -> str:
        """Such as "95o, CO first in: raised to 2.5bb. Better: fold"."""
        fault = self.fault
        did, standard = fault.did.lower(), fault.standard.lower()
        return f"{self.result.starting_hand}, {fault.spot}: {did}. Better: {standard}"


class Habit(NamedTuple):
    """The mistakes that call for one change, worst first."""

    money: str
    change: Change
    mistakes: list[Mistake]

    @property
    def kind(self) -> str:
        return self.mistakes[0].fault.kind

    @property
    def cost(self) -> float:
        return fsum(each.fault.cost for each in self.mistakes)

    def __str__(self) -> str:
        """Such as "Plays weak hands against a re-raise: 12 times (K9o, A7o, J8s)"."""
        hands = list(dict.fromkeys(each.result.starting_hand for each in self.mistakes))
        count = times(len(self.mistakes))
        return f"{self.kind[0].upper()}{self.kind[1:]}: {count} ({', '.join(hands[:3])})"


def worst_first(mistakes: Iterable[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda each: (-each.fault.cost, each.result.order))


def tally(mistakes: Iterable[Mistake]) -> list[Habit]:
    """The one that cost most in all comes first."""
    alike = grouped(mistakes, lambda mistake: (mistake.result.money, mistake.fault.change))
    return sorted((Habit(*key, its) for key, its in alike.items()), key=lambda habit: -habit.cost)
