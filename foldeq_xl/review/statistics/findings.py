"""The answer to each fixed question, and the changes that the answers call for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import fsum
from statistics import fmean
from typing import NamedTuple, TypeAlias

from foldeq_xl.cards.holdings import Rung
from foldeq_xl.core.binomial import binomial_cdf
from foldeq_xl.core.wording import times
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.play.changes import Change
from foldeq_xl.review.play.plays import LogRow, Play
from foldeq_xl.review.play.questions import (
    Question,
    is_air,
    question_of_a_bet,
    question_of_a_river_bet,
)
from foldeq_xl.review.play.record import Cases, Record
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.view import Field
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.reading.variants import HOLDEM
from foldeq_xl.review.statistics.groups import grouped

FEWEST_CASES = 20
CLEAR, LIKELY = 0.002, 0.01
"""The chance of such a count, were the true rate at the nearer edge of the sound range."""
_TRUSTED = 0.75
"""The share of the gap to the edge that counts: one that stands out tends to be overstated."""
_PER_CHECK, _PER_CHANCE = 0.8, 0.05
"""The pots in play in each check with air, and in each of hero's other chances."""


class Verdict(StrEnum):
    CLEAR = "Clear"
    LIKELY = "Likely"
    LUCK = "Could be luck"
    NOT_AGAINST_HERO = "Not so against you"
    CANCELLED = "Cancelled out"
    """Another count calls for the opposite change."""
    SOUND = "Sound"
    TOO_FEW = "Too few"


@dataclass(frozen=True)
class Count:
    """A row of the Findings sheet."""

    question: Question
    money: str
    asked: Cases
    yeses: int
    low: float
    high: float
    verdict: Verdict = Verdict.TOO_FEW
    at_stake: float | None = None
    """In big blinds, by a rule of thumb. None unless it is a finding."""
    chances: str = ""
    """What hero did that the change would alter."""
    example: Result | LogRow | None = None

    @property
    def count(self) -> int:
        return len(self.asked.cases)

    @property
    def rate(self) -> float:
        return self.yeses / self.count

    @property
    def is_high(self) -> bool:
        return self.rate > self.high

    @property
    def edge(self) -> float:
        return self.high if self.is_high else self.low

    @property
    def change(self) -> Change:
        return Change(self.question.topic, self.is_high == self.question.high_means_more)

    @property
    def advice(self) -> str:
        return "" if self.at_stake is None else str(self.change)

    @property
    def evidence(self) -> str:
        """Such as "They fold to a c-bet: 44 of 65 (68%). A bluff needs 52% to beat checking."."""
        yardstick = f"Sound is {100 * self.low:.0f} to {self.high:.0%}."
        if self.question.is_about_bluffing:
            aim = "beat checking" if self.is_high else "be worth making"
            yardstick = f"A bluff needs {self.edge:.0%} to {aim}."
        elif self.question.is_about_calling:
            yardstick = f"A bluff-catcher needs about {self.high - 0.05:.0%}."
        seen = f"{self.question.words}: {self.yeses:,} of {self.count:,} ({self.rate:.0%})."
        return f"{seen} {yardstick} {self.chances}".strip()


class Finding(NamedTuple):
    """The counts that call for one change, with the most at stake first."""

    money: str
    change: Change
    counts: list[Count]

    @property
    def at_stake(self) -> float:
        return fsum(count.at_stake or 0 for count in self.counts)

    @property
    def headline(self) -> str:
        return str(self.change)

    @property
    def advice(self) -> str:
        return f"{self.change}."

    @property
    def evidence(self) -> str:
        return " ".join(count.evidence for count in self.counts)


class Findings:
    def __init__(self, record: Record) -> None:
        plays = grouped(filter(_is_heads_up_holdem, record.plays), lambda play: play.result.money)
        self.counts = [
            count
            for money, asked in record.asked.items()
            for count in _without_opposites(list(_counts(money, asked, plays.get(money, []))))
        ]
        """By money, and then in the order of the questions."""
        found = sorted(
            (c for c in self.counts if c.at_stake is not None), key=lambda c: -(c.at_stake or 0)
        )
        changes = grouped(found, lambda count: (count.money, count.change))
        self.ranked = sorted(
            (Finding(*key, its) for key, its in changes.items()), key=lambda f: -f.at_stake
        )

    def count_of(self, money: str, question: Question) -> Count | None:
        return next((c for c in self.counts if (c.money, c.question) == (money, question)), None)


def _is_heads_up_holdem(play: Play) -> bool:
    """After the flop."""
    is_heads_up = play.street is not Street.PREFLOP and play.field is not Field.MULTIWAY
    return is_heads_up and play.result.variant == HOLDEM


def _counts(money: str, asked: Mapping[Question, Cases], plays: list[Play]) -> Iterator[Count]:
    for question in filter(asked.__contains__, Question):
        count = _tally(question, money, asked[question])
        count = replace(count, verdict=_verdict(count))
        yield _priced(count, plays) if count.verdict in (Verdict.CLEAR, Verdict.LIKELY) else count


def _tally(question: Question, money: str, asked: Cases) -> Count:
    yeses = sum(case.is_yes for case in asked.cases)
    low, high = fmean(case.low for case in asked.cases), fmean(case.high for case in asked.cases)
    return Count(question, money, asked, yeses, low, high)


def _verdict(count: Count) -> Verdict:
    if count.count < FEWEST_CASES:
        return Verdict.TOO_FEW
    if count.low <= count.rate <= count.high:
        return Verdict.SOUND
    if count.is_high:
        chance = binomial_cdf(count.count - count.yeses, count.count, 1 - count.high)
    else:
        chance = binomial_cdf(count.yeses, count.count, count.low)
    if chance >= LIKELY:
        return Verdict.LUCK
    own = [case.is_yes for case in count.asked.cases if case.has_hero]
    if len(own) >= FEWEST_CASES and (sum(own) / len(own) > count.edge) != count.is_high:
        return Verdict.NOT_AGAINST_HERO
    return Verdict.CLEAR if chance < CLEAR else Verdict.LIKELY


def _without_opposites(counts: list[Count]) -> list[Count]:
    called_for = {count.change for count in counts if count.advice}
    return [
        replace(count, verdict=Verdict.CANCELLED, at_stake=None, example=None)
        if count.advice and count.change.opposite in called_for
        else count
        for count in counts
    ]


_Stake: TypeAlias = tuple[float, Result | LogRow, bool]
"""The big blinds in play, the hand, and whether it shows what to change."""


def _priced(count: Count, plays: Sequence[Play]) -> Count:
    words, stakes = _in_play(count, plays)
    at_stake = _TRUSTED * abs(count.rate - count.edge) * fsum(stake for stake, _, _ in stakes)
    _, example = max(
        ((stake, hand) for stake, hand, is_one in stakes if is_one),
        key=lambda each: each[0],
        default=(0, None),
    )
    chances = f"You {words} {times(len(stakes))}." if words and stakes else ""
    return replace(count, at_stake=at_stake, chances=chances, example=example)


def _in_play(count: Count, plays: Sequence[Play]) -> tuple[str, list[_Stake]]:
    """What hero did, and each time that hero did it."""
    question, is_high = count.question, count.is_high

    def each(
        choices: Sequence[Choice], fits: Callable[[Play], bool], pots: float = 1
    ) -> list[_Stake]:
        chosen = (play for play in plays if play.choice in choices and fits(play))
        return [
            (pots * (p.in_bb(p.pot + (p.added or p.to_call)) or 0), p.result, True) for p in chosen
        ]

    def could_bluff(play: Play) -> bool:
        return play.field is Field.HEADS_UP and is_air(play) and question_of_a_bet(play) is question

    def could_catch(play: Play) -> bool:
        is_weak = play.strength.rung < Rung.TOP_PAIR and (
            not is_high or play.strength.only_beats_bluffs
        )
        bet = (
            play.faced if play.street is Street.RIVER and play.strength.words and is_weak else None
        )
        return bool(bet and question_of_a_river_bet(bet) is question)

    if question.is_about_bluffing and is_high:
        did = "folded air to a bet" if question is Question.FOLD_TO_RAISE else "checked air"
        passes = each((Choice.CHECK, Choice.FOLD), could_bluff, _PER_CHECK)
        # Ace high counts as air before the river, but it is no example of a check to change.
        return did, [(stake, hand, "A" not in hand.cards) for stake, hand, _ in passes]
    if question.is_about_bluffing:
        return "bluffed with air", each([Choice.RAISE], could_bluff)
    if question.is_about_calling:
        did, choice = ("folded", Choice.FOLD) if is_high else ("called", Choice.CALL)
        return f"{did} with less than top pair", each([choice], could_catch)
    own = ((case, hand) for case, hand in count.asked.with_hands() if case.has_hero)
    return "", [(_PER_CHANCE * case.pot, hand, case.is_yes == is_high) for case, hand in own]
