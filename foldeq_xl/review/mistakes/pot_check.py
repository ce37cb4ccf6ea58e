"""The biggest pots, with a verdict on each of hero's decisions where the solver can give one."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from foldeq_xl.core.wording import counted
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.intake.contents import Contents
from foldeq_xl.review.mistakes.excuses import Excuses
from foldeq_xl.review.mistakes.mistake import Fault, Mistake, tally, worst_first
from foldeq_xl.review.mistakes.pot_prices import PotJob, Priced
from foldeq_xl.review.mistakes.pot_verdicts import Weighed, is_bluff_catch, weigh
from foldeq_xl.review.mistakes.pots import BigPot, PotStep, pot_of
from foldeq_xl.review.mistakes.preflop_check import PreflopCheck
from foldeq_xl.review.mistakes.preflop_prices import PreflopJob
from foldeq_xl.review.mistakes.preflop_verdicts import SMALLEST_LOSS
from foldeq_xl.review.play.questions import question_of_a_river_bet
from foldeq_xl.review.play.situations import Situation, Unjudged
from foldeq_xl.review.statistics.findings import Findings
from foldeq_xl.review.statistics.groups import grouped

USUAL_POTS = 10
LISTED = 15
"""Of each game, judged or not."""


class PotVerdict(NamedTuple):
    """A row of the Replay sheet."""

    pot: BigPot
    step: PotStep
    words: str
    fault: Fault | None = None
    best: str = ""
    priced: Priced | None = None
    preflop: PreflopJob | None = None
    left: Unjudged | None = None

    @property
    def lost(self) -> float | None:
        return self.fault.cost if self.fault else None if self.left else 0


class PotCheck:
    """It has no verdicts until `conclude` is given the answers to its `jobs`, or some of them."""

    def __init__(
        self, contents: Contents, main_game: str, most: int, findings: Findings, excuses: Excuses
    ) -> None:
        """It solves the ``most`` biggest heads-up pots in the main game, and in all."""
        self._findings, self._excuses, self._raked = findings, excuses, contents.record.raked
        hands = list(contents.biggest.largest_first())

        @cache
        def pot(place: int) -> BigPot:
            result = hands[place].result
            return pot_of(
                contents.biggest.view_of(result), hands[place], result.money in self._raked
            )

        def solvable(places: Iterable[int]) -> Iterator[int]:
            heads_up = (place for place in places if hands[place].is_heads_up)
            return islice((place for place in heads_up if isinstance(pot(place).job, PotJob)), most)

        by_game = grouped(range(len(hands)), lambda place: hands[place].result.game)
        chosen = {*solvable(range(len(hands))), *solvable(by_game.get(main_game, ()))}
        self.jobs = [job for place in sorted(chosen) if isinstance(job := pot(place).job, PotJob)]
        self.pots = [
            pot(place)
            for game in sorted(by_game, key=lambda game: game != main_game)
            for rank, place in enumerate(by_game[game])
            if rank < LISTED or place in chosen
        ]
        """By game, the largest first."""
        self._heads_up = contents.record.heads_up_pots

    def conclude(self, answers: Mapping[Any, Any], preflop: PreflopCheck) -> None:
        self.verdicts = [
            self._before_the_flop(pot, step, preflop)
            if step.play.situation
            else self._after(pot, step, answers)
            for pot in self.pots
            for step in pot.steps
        ]
        after = [each for each in self.verdicts if not each.step.play.situation]
        self.judged = len({each.pot.result for each in after if not each.left})
        self.mistakes = worst_first(
            Mistake(each.pot.result, each.fault) for each in after if each.fault
        )
        self.habits = tally(self.mistakes)

    def coverage(self) -> str:
        pots = f"{self.judged:,} of {counted(self._heads_up, 'heads-up pot')}"
        if not self.judged:
            return "After the flop, no pot was judged."
        return f"After the flop, judged {pots}{', the biggest' * (self.judged < self._heads_up)}."

    def _before_the_flop(self, pot: BigPot, step: PotStep, check: PreflopCheck) -> PotVerdict:
        situation, outcome = step.play.situation, check.outcomes.get((pot.result, step.play.turn))
        is_raked = pot.result.money in self._raked
        job = PreflopJob.of(situation, is_raked) if isinstance(situation, Situation) else None
        if isinstance(outcome, Unjudged):
            return _not_judged(pot, step, outcome)._replace(preflop=job)
        if outcome:
            return PotVerdict(
                pot, step, f"Mistake. {outcome.why}", outcome, outcome.standard, preflop=job
            )
        done = "fold" if step.play.choice is Choice.FOLD else "play on"
        if (loss := check.losses.get((pot.result, step.play.turn), 0)) > SMALLEST_LOSS:
            words = f"Close: to {done} loses {loss:.1f}bb, which is within the margin."
            return PotVerdict(pot, step, words, preflop=job)
        return PotVerdict(pot, step, f"No mistake to {done}.", preflop=job)

    def _after(self, pot: BigPot, step: PotStep, answers: Mapping[PotJob, Any]) -> PotVerdict:
        play, priced = step.play, None
        weighed: Weighed | Unjudged
        if not step.is_heads_up and pot.job is not Unjudged.VARIANT:
            weighed = Unjudged.MULTIWAY
        elif isinstance(pot.job, Unjudged):
            weighed = pot.job
        elif not (answer := answers.get(pot.job)):
            weighed = Unjudged.FAILED if pot.job in answers else Unjudged.NOT_SOLVED
        else:
            priced = answer[play.board, play.turn]
            facing = f" v {step.before}" if play.faced else ""
            spot = f"{play.strength.words} on {play.board}{facing}"
            weighed = weigh(play, priced, step.did, spot)
        if isinstance(weighed, Weighed) and weighed.fault:
            is_fold = play.choice is Choice.FOLD
            weighed = self._excuses.excuse(pot.result, weighed.fault.change, is_fold) or weighed
        if isinstance(weighed, Unjudged):
            verdict = _not_judged(pot, step, weighed)._replace(priced=priced)
        else:
            verdict = PotVerdict(
                pot, step, weighed.words, weighed.fault, weighed.best.capitalize(), priced
            )
        return verdict._replace(words=verdict.words + self._bluffs_needed(pot, step))

    def _bluffs_needed(self, pot: BigPot, step: PotStep) -> str:
        play = step.play
        if not (play.faced and is_bluff_catch(play)):
            return ""
        words = f" A bluff-catcher needs {play.pot_odds:.0%} of such bets to be bluffs."
        if shown := self._findings.count_of(pot.result.money, question_of_a_river_bet(play.faced)):
            words += f" Called, they showed no pair {shown.yeses:,} of {shown.count:,} times."
        return words


def _not_judged(pot: BigPot, step: PotStep, why: Unjudged) -> PotVerdict:
    return PotVerdict(pot, step, f"Not judged: {why.reason}.", left=why)
