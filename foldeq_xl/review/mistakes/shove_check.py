"""Every push-or-fold decision in tournaments, held against the equilibrium for chips."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from foldeq_xl.core.wording import counted
from foldeq_xl.review.mistakes.excuses import Excuses
from foldeq_xl.review.mistakes.mistake import Fault, Mistake, tally, worst_first
from foldeq_xl.review.mistakes.shove_verdicts import Shove, judged, not_judged
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.short_stacks import DEEPEST, ShortStack, Unsolvable
from foldeq_xl.review.play.situations import Unjudged
from foldeq_xl.solvers.push_fold.judge import Gain, NotJudged, PushFoldSpot, judge

MAX_SOLVED = 5_000
"""Past this many decisions, only the newest go to the solver."""


@dataclass(frozen=True)
class ShoveJob:
    spot: PushFoldSpot

    usual_seconds: ClassVar = 0.01

    def answer(self) -> Gain | NotJudged:
        return judge(self.spot)


class ShoveCheck:
    """It has no verdicts until `conclude` is given the answers to its `jobs`, or some of them."""

    def __init__(self, decisions: Iterable[ShortStack], excuses: Excuses) -> None:
        self._newest_first = sorted(decisions, key=lambda each: each.result.order, reverse=True)
        self._excuses = excuses
        solvable = {
            (each.result, each.turn): each.spot
            for each in self._newest_first
            if isinstance(each.spot, PushFoldSpot)
        }
        self.jobs = [ShoveJob(spot) for spot in solvable.values()][:MAX_SOLVED]
        self.too_old = len(solvable) - len(self.jobs)
        self.outcomes: dict[tuple[Result, int], Fault | Unjudged | None] = dict.fromkeys(solvable)
        """By hand and turn, for the decisions that are this check's to judge. None is sound."""

    def conclude(self, answers: Mapping[Any, Any]) -> None:
        shoves = [self._shove(decision, answers) for decision in self._newest_first]
        self.shoves = sorted(shoves, key=lambda shove: (shove.lost is None, -(shove.lost or 0)))
        """The largest loss first, and those not judged last. Otherwise the newest first."""
        self.judged = sum(shove.gain is not None for shove in shoves)
        self.mistakes = worst_first(
            Mistake(shove.decision.result, shove.fault) for shove in shoves if shove.fault
        )
        self.habits = tally(self.mistakes)

    def coverage(self) -> str:
        decisions = counted(len(self.shoves), "decision")
        words = f"Judged {self.judged:,} of {decisions} at {DEEPEST}bb or less."
        if self.too_old:
            words += (
                f" Only the newest {MAX_SOLVED:,} are solved: to judge the {self.too_old:,} before "
                "them, review their files apart."
            )
        return words

    def _shove(
        self, decision: ShortStack, answers: Mapping[ShoveJob, Gain | NotJudged | None]
    ) -> Shove:
        if isinstance(decision.spot, Unsolvable):
            return not_judged(decision, decision.spot)
        answer = answers.get(ShoveJob(decision.spot), Unjudged.NOT_SOLVED) or Unjudged.FAILED
        key = decision.result, decision.turn
        if isinstance(answer, NotJudged):
            self.outcomes[key] = Unjudged.UNUSUAL
            return not_judged(decision, answer.value)
        if isinstance(answer, Gain):
            shove = judged(decision, answer, decision.result in self._excuses.for_bounties)
            excuse = shove.fault and self._excuses.excuse(
                key[0], shove.fault.change, decision.folded
            )
            if not excuse:
                self.outcomes[key] = shove.fault
                return shove
            answer = excuse
        self.outcomes[key] = answer
        return not_judged(decision, answer.reason)
