"""Every decision before the flop, held against the solver or the player's own charts.

Each is first priced from the stored spot most like it, which settles most. The rest are solved at
their own table, the costliest first, up to `MOST_SOLVED`.
"""

from collections import Counter
from collections.abc import Mapping
from math import fsum
from typing import Any, NamedTuple

from foldeq_xl.core.wording import counted
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.mistakes.chart_verdicts import chart_for
from foldeq_xl.review.mistakes.excuses import Excuses
from foldeq_xl.review.mistakes.mistake import Fault, Mistake, tally, worst_first
from foldeq_xl.review.mistakes.own_charts import Charts
from foldeq_xl.review.mistakes.preflop_prices import PreflopJob, Prices, nearest
from foldeq_xl.review.mistakes.preflop_rates import Rates
from foldeq_xl.review.mistakes.preflop_verdicts import MARGIN, PreflopDecision
from foldeq_xl.review.mistakes.shove_check import ShoveCheck
from foldeq_xl.review.play.record import Record
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.situations import Situation, Unjudged
from foldeq_xl.review.statistics.groups import grouped
from foldeq_xl.solvers.preflop.betting import Move

MOST_SOLVED = 120
_SURELY_SOUND, _SURELY_WRONG = 0.5, 1.5
"""A near spot settles a loss of under, or over, so many margins."""
_DEEPEST_SHOVE, _WORTH_A_SHOVE = 25, 1
"""A deeper all-in is solved, unless raising gains this many pots."""
_DEAR, _WORTH_THE_PRICE = 10, 0.3
"""Paying so many big blinds is solved, unless a distant spot has it gain this many pots."""


class _Doubt(NamedTuple):
    decision: PreflopDecision
    prices: Prices | None
    """From a near spot, if there is one."""
    size: float
    """Roughly the big blinds that it may have lost."""


class PreflopCheck:
    """It has no verdicts until `conclude` is given the answers to its `jobs`, or some of them."""

    def __init__(self, record: Record, own: Charts, shoves: ShoveCheck, excuses: Excuses) -> None:
        self.own_charts = list(own)
        """The names of the charts that the player replaced."""
        self._own, self._shoves, self._excuses = own, shoves, excuses
        self._rates, self._doubts = Rates(), list[_Doubt]()
        self._settled: dict[tuple[Result, int], Fault | Unjudged] = {}
        """By hand and turn. A sound decision has no entry."""
        self._decisions = 0
        for play in record.plays:
            if play.situation and isinstance(result := play.result, Result):
                self._decisions += 1
                if isinstance(play.situation, Unjudged):
                    self._settled[result, play.turn] = play.situation
                elif (result, play.turn) not in shoves.outcomes:
                    self._screen(
                        PreflopDecision(result, play, play.situation, result.money in record.raked)
                    )
        self.rates = self._rates.listed()

        by_job = grouped(self._doubts, lambda doubt: doubt.decision.job)
        sizes = {job: fsum(doubt.size for doubt in doubts) for job, doubts in by_job.items()}
        self.jobs = sorted(sizes, key=lambda job: -sizes[job])[:MOST_SOLVED]

    def conclude(self, answers: Mapping[Any, Any]) -> None:
        self.outcomes = dict(self._settled)
        self.losses: dict[tuple[Result, int], float] = {}
        """In big blinds, for the decisions that were solved, whether or not they are mistakes."""
        for decision, estimate, _ in self._doubts:
            self._keep(self.outcomes, decision, _outcome(decision, estimate, answers))
            if prices := answers.get(decision.job):
                self.losses[decision.result, decision.play.turn] = (
                    decision.loss(prices) * decision.pot
                )
        faults = (
            (key[0], fault) for key, fault in self.outcomes.items() if isinstance(fault, Fault)
        )
        self.mistakes = worst_first(Mistake(*each) for each in faults)
        self.habits = tally(self.mistakes)
        self.outcomes |= {key: each for key, each in self._shoves.outcomes.items() if each}
        self.left = Counter(each for each in self.outcomes.values() if isinstance(each, Unjudged))
        self.judged = self._decisions - self.left.total()

    def coverage(self) -> str:
        words = f"Judged {self.judged:,} of {counted(self._decisions, 'decision')} before the flop."
        left = "; ".join(f"{count:,} {reason}" for reason, count in self.left.most_common())
        return f"{words} Left: {left}." if left else words

    def _screen(self, decision: PreflopDecision) -> None:
        situation, hand = decision.situation, decision.hand
        like = nearest(situation.shape, situation.seats, situation.has_antes, decision.is_raked)
        prices = like and Prices(like.calling, like.raising)
        loss = decision.loss(prices) if prices else MARGIN
        if chart := chart_for(decision, self._own):
            self._rates.count(decision, chart.calls[hand], chart.raises[hand])
            self._keep(self._settled, decision, chart.fault(decision, max(loss, 0) * decision.pot))
            return
        is_near = bool(like and like.is_near and not situation.is_oversized)
        if like and is_near and like.spot.percents[0, hand]:
            calls, *raises = like.spot.percents[1:, hand].tolist()
            self._rates.count(decision, calls / 100, sum(raises) / 100)
        if _is_a_deep_shove(situation) and loss > -_WORTH_A_SHOVE:
            self._doubts.append(_Doubt(decision, None, decision.pot))
        elif prices and is_near and decision.is_open_limp:
            self._keep(self._settled, decision, decision.fault(prices))
        elif loss > _surely_sound(decision, is_near):
            size = (max(loss, 0) + MARGIN) * decision.pot
            self._doubts.append(
                _Doubt(decision, prices if is_near and not decision.job.locks else None, size)
            )

    def _keep(
        self,
        outcomes: dict[tuple[Result, int], Fault | Unjudged],
        decision: PreflopDecision,
        outcome: Fault | Unjudged | None,
    ) -> None:
        result, play, *_ = decision
        if isinstance(outcome, Fault):
            outcome = (
                self._excuses.excuse(result, outcome.change, play.choice is Choice.FOLD) or outcome
            )
        if outcome:
            outcomes[result, play.turn] = outcome


def _surely_sound(decision: PreflopDecision, is_near: bool) -> float:
    """The estimated loss, in pots, under which a decision needs no solve."""
    if is_near:
        return _SURELY_SOUND * decision.margin()
    is_dear = decision.play.added and decision.situation.shape.to_call >= _DEAR
    return -_WORTH_THE_PRICE if is_dear else -MARGIN


def _is_a_deep_shove(situation: Situation) -> bool:
    shape = situation.shape
    return (
        situation.did.move is Move.ALL_IN
        and shape.depth > _DEEPEST_SHOVE
        and not shape.is_for_stacks
    )


def _outcome(
    decision: PreflopDecision, estimate: Prices | None, answers: Mapping[PreflopJob, Prices | None]
) -> Fault | Unjudged | None:
    if prices := answers.get(job := decision.job):
        margin = decision.margin(prices.is_assumed)
    elif job in answers or not estimate:
        return Unjudged.FAILED if job in answers else Unjudged.NOT_SOLVED
    else:
        prices, margin = estimate, _SURELY_WRONG * decision.margin()
    is_wrong = decision.is_open_limp or decision.loss(prices) > margin
    return decision.fault(prices) if is_wrong else None
