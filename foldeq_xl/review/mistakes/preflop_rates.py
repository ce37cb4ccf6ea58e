"""How often hero made each play, and how often the standard would have with the same cards."""

from dataclasses import dataclass

from foldeq_xl.core.positions import BIG_BLIND
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.mistakes.preflop_verdicts import PreflopDecision
from foldeq_xl.review.play.changes import LATE_SEATS

_PLAYS = (
    "Open before the CO",
    *(f"Open from {seat}" for seat in (*LATE_SEATS, "SB")),
    *("Call in the big blind", "Call an open elsewhere", "3-bet", "Call a 3-bet", "4-bet"),
)


@dataclass
class Rate:
    play: str
    chances: int = 0
    taken: int = 0
    expected: float = 0

    @property
    def hero(self) -> float:
        return self.taken / self.chances

    @property
    def chart(self) -> float:
        return self.expected / self.chances


class Rates:
    def __init__(self) -> None:
        self._rates = {play: Rate(play) for play in _PLAYS}

    def count(self, decision: PreflopDecision, calls: float, raises: float) -> None:
        """``calls`` and ``raises`` are how often the standard does so with hero's hand."""
        shape, seat = decision.situation.shape, decision.play.position
        if shape.others != bool(shape.raises) or shape.raises > 2 or shape.is_for_stacks:
            return
        call, raise_ = "Call a 3-bet", "4-bet"
        if shape.raises == 1:
            call, raise_ = _PLAYS[4 if seat == BIG_BLIND else 5], "3-bet"
        elif not shape.raises:
            call, raise_ = "", f"Open from {seat}" if f"Open from {seat}" in _PLAYS else _PLAYS[0]
        for play, choice, share in ((call, Choice.CALL, calls), (raise_, Choice.RAISE, raises)):
            if rate := self._rates.get(play):
                rate.chances += 1
                rate.taken += decision.play.choice is choice
                rate.expected += share

    def listed(self) -> list[Rate]:
        return [rate for rate in self._rates.values() if rate.chances]
