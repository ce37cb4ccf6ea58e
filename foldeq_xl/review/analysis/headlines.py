"""What a review says first. It is about the game that was played most."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from foldeq_xl.core.wording import counted, listed
from foldeq_xl.review.analysis.points import Point, Section, big_blinds
from foldeq_xl.review.analysis.winnings import luck
from foldeq_xl.review.mistakes.mistake import Habit, Mistake, tally, worst_first
from foldeq_xl.review.mistakes.pot_check import PotCheck, PotVerdict
from foldeq_xl.review.mistakes.preflop_check import PreflopCheck
from foldeq_xl.review.mistakes.shove_check import ShoveCheck
from foldeq_xl.review.play.changes import Change
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.situations import Unjudged
from foldeq_xl.review.reading.variants import HOLDEM
from foldeq_xl.review.statistics.findings import Finding, Findings
from foldeq_xl.review.statistics.groups import grouped
from foldeq_xl.review.statistics.win_rates import WinRate

MOST_CHANGES = 5
_DECISIONS_SHOWN, _POTS_SHOWN = 3, 3
_SMALLEST_BIG_POT, SMALLEST_HABIT = 20, 1
"""In big blinds."""


class _Advice(NamedTuple):
    """It has a habit, a finding or both."""

    change: Change
    habit: Habit | None
    finding: Finding | None

    @property
    def worth(self) -> float:
        """In big blinds. The two count the same hands, so they are not added."""
        return max(
            self.habit.cost if self.habit else 0, self.finding.at_stake if self.finding else 0
        )

    @property
    def figure(self) -> str:
        return big_blinds(-self.worth)

    @property
    def rank(self) -> tuple[bool, float]:
        is_one_off = not self.finding and not (self.habit and self.habit.mistakes[1:])
        return is_one_off or self.worth < SMALLEST_HABIT, -self.worth


def sections_of(
    rates: Sequence[WinRate],
    findings: Findings,
    preflop: PreflopCheck,
    shoves: ShoveCheck,
    pots: PotCheck,
) -> Iterator[Section]:
    every_mistake = worst_first(preflop.mistakes + shoves.mistakes + pots.mistakes)
    mistakes = grouped(every_mistake, lambda each: each.result.money)
    judged = [rate for rate in rates if rate.variant == HOLDEM]
    changes, notes = [], []
    for rate in judged:
        advice = _advice(rate.money, mistakes.get(rate.money, []), findings)
        if rate is judged[0]:
            changes += [_point(rank, each) for rank, each in enumerate(advice[:MOST_CHANGES], 1)]
        else:
            changes += [Point(f"In {rate.game}: {one.change}", one.figure) for one in advice[:1]]
    if judged:
        notes += [] if changes else ["Nothing stands out."]
        notes += [preflop.coverage(), pots.coverage()]
    if away := sum(result.is_away for rate in rates for result in rate.results):
        notes.append(f"You seemed to be away for {counted(away, 'hand')}.")
    if others := [rate for rate in rates if rate.variant != HOLDEM]:
        hands = counted(sum(rate.hands for rate in others), "hand")
        names = listed(str(rate.variant) for rate in others)
        notes.append(f"Only hold'em is judged, and not your {hands} of {names}.")
    yield Section("What to change", changes, " ".join(notes))

    costliest = mistakes.get(judged[0].money, [])[:_DECISIONS_SHOWN] if judged else []
    yield Section("The costliest decisions", [*map(_decision, costliest)])

    main = rates[0].game
    verdicts = grouped(pots.verdicts, lambda each: each.pot.result)
    big = (p.result for p in pots.pots if p.result.game == main and p.size >= _SMALLEST_BIG_POT)
    shown = sorted(islice(big, _POTS_SHOWN), key=lambda result: -abs(result.net_bb))
    if biggest := [_pot(result, verdicts[result]) for result in shown]:
        yield Section("The biggest pots", biggest, "Replay has each decision in these, and more.")


def _advice(money: str, mistakes: list[Mistake], findings: Findings) -> list[_Advice]:
    """Of two that are opposite, only the first is kept: a finding, or else the costlier."""
    habits = {habit.change: habit for habit in tally(mistakes)}
    found = {each.change: each for each in findings.ranked if each.money == money and each.at_stake}
    kept: dict[Change, _Advice] = {}
    for change in (*found, *habits):
        if change.opposite not in kept:
            kept[change] = _Advice(change, habits.get(change), found.get(change))
    return sorted(kept.values(), key=lambda each: each.rank)


def _point(rank: int, advice: _Advice) -> Point:
    lines, example = [], ""
    if finding := advice.finding:
        lines.append(finding.evidence)
        if hand := finding.counts[0].example:
            example = f"Look at hand {hand.hand}, with {hand.cards or 'unknown cards'}."
    if habit := advice.habit:
        worst, hands = (
            habit.mistakes[0],
            listed(each.result.starting_hand for each in habit.mistakes),
        )
        lines.append(
            f"{counted(len(habit.mistakes), 'mistake')} cost {habit.cost:,.1f} bb, with {hands}."
        )
        example = f"Look at hand {worst.result.hand}. {worst}. {worst.fault.why}"
    return Point(f"{rank}. {advice.change}", advice.figure, " ".join(lines), example)


def _decision(mistake: Mistake) -> Point:
    result, fault = mistake
    caution = fault.why if result.tournament else ""  # it says what prizes might change
    return Point(str(mistake), big_blinds(-fault.cost), caution, _story(result))


def _pot(result: Result, verdicts: list[PotVerdict]) -> Point:
    headline = f"{'Won' if result.net > 0 else 'Lost'} with {result.cards or 'unknown cards'}"
    headline += f" ({result.position})" + (f" against {result.shown}" if result.shown else "")
    remarks = [*_how_it_was_played(verdicts), luck(result.net_bb, result.all_in_ev_bb)]
    return Point(headline, big_blinds(result.net_bb), " ".join(remarks).strip(), _story(result))


def _how_it_was_played(verdicts: list[PotVerdict]) -> Iterator[str]:
    if verdicts[0].left is Unjudged.VARIANT:
        return
    for each in verdicts:
        if fault := each.fault:
            better = fault.standard.lower()
            yield f"{each.step.play.street}: a mistake of {fault.cost:.1f} bb. Better: {better}."
    left = [(each.step.play.street, each.left) for each in verdicts if each.left]
    if left := [(street, why) for street, why in left if why is not Unjudged.FREE]:
        yield f"{left[0][0]} not judged: {left[0][1].reason}."
    elif not any(each.fault for each in verdicts):
        close = [each.step.play.street for each in verdicts if each.words.startswith("Close")]
        yield (
            f"No clear mistake. Close: {listed(map(str, close))}." if close else "No mistake found."
        )


def _story(result: Result) -> str:
    return f"Hand {result.hand}: {result.story_by_street}"
