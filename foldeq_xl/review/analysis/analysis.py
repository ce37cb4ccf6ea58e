"""Everything that a review works out, once, for whatever shows it."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any, Protocol

from foldeq_xl.review.analysis.charts import charts_of
from foldeq_xl.review.analysis.headlines import sections_of
from foldeq_xl.review.analysis.points import Section
from foldeq_xl.review.analysis.winnings import winnings
from foldeq_xl.review.intake.contents import Contents
from foldeq_xl.review.mistakes.excuses import Excuses
from foldeq_xl.review.mistakes.own_charts import Charts
from foldeq_xl.review.mistakes.pot_check import USUAL_POTS, PotCheck
from foldeq_xl.review.mistakes.preflop_check import PreflopCheck
from foldeq_xl.review.mistakes.shove_check import ShoveCheck
from foldeq_xl.review.statistics.findings import Findings
from foldeq_xl.review.statistics.win_rates import win_rates
from foldeq_xl.review.tournaments.returns import returns_of

_SKIPS_SHOWN = 3
_SHOVES_FIRST = 200
"""A night's shoves are solved in less time than one pot."""
_WORTH_WORKERS = 1.5
"""The seconds of solving from which it pays to start processes."""


class Job(Protocol):
    """Something to solve. Its answer depends on nothing else, so any process may find it."""

    @property
    def usual_seconds(self) -> float: ...

    def answer(self) -> Any: ...


class Analysis:
    """It starts with all that needs no solving, and `solve` fills in the rest.

    `str` gives its headlines as plain text. Text from a player's files is not escaped.
    """

    def __init__(
        self, contents: Contents, own_charts: Charts | None = None, pots: int = USUAL_POTS
    ) -> None:
        self.contents, record = contents, contents.record
        self.description, self.skipped = contents.describe(), contents.skipped
        self.warnings = list(contents.warnings())
        self.win_rates = win_rates(record.results)
        main_game = self.win_rates[0].game if self.win_rates else ""
        self.tournaments, self.returns = contents.tournaments, returns_of(contents.tournaments)
        self.charts = charts_of(self.win_rates)
        self.findings = Findings(record)

        excuses = Excuses(self.tournaments, self.findings)
        self.shove_check = ShoveCheck(record.short_stacks, excuses)
        self.preflop_check = PreflopCheck(record, own_charts or {}, self.shove_check, excuses)
        self.pot_check = PotCheck(contents, main_game, pots, self.findings, excuses)
        self._answers: dict[Job, Any] = {}
        shoves = self.shove_check.jobs
        wanted: list[Job] = [
            *shoves[:_SHOVES_FIRST],
            *self.pot_check.jobs,
            *self.preflop_check.jobs,
        ]
        self.unsolved = dict.fromkeys([*wanted, *shoves])
        """In the order of solving."""
        self.conclude()

    def solve(self, workers: int = 1) -> Generator[float, None, None]:
        """Yields the share that is done after each job. `conclude` may be called at any of them."""
        jobs = list(self.unsolved)
        done, seconds = 0.0, sum(job.usual_seconds for job in jobs)
        if workers < 2 or seconds < _WORTH_WORKERS:
            answers = (_answer(job) for job in jobs)
        else:
            from foldeq_xl.review.intake.workers import map_in_order  # a browser has no processes

            answers = map_in_order(_answer, jobs, workers, batch_size=1)
        with closing(answers):
            for job, answer in zip(jobs, answers, strict=True):
                self._answers[job] = answer
                del self.unsolved[job]
                done += job.usual_seconds
                yield min(done / seconds, 1)
        if jobs:
            self.conclude()

    def conclude(self) -> None:
        """Bring the verdicts and the headlines up to date with what has been solved."""
        self.shove_check.conclude(self._answers)
        self.preflop_check.conclude(self._answers)
        self.pot_check.conclude(self._answers, self.preflop_check)
        checks = self.preflop_check, self.shove_check, self.pot_check
        sections = [
            Section(
                "How it went", winnings(self.win_rates, self.returns, self.contents.typed_spots)
            ),
            *(sections_of(self.win_rates, self.findings, *checks) if self.win_rates else ()),
        ]
        self.sections = [each for each in sections if each.points or each.note]

    def __str__(self) -> str:
        return "\n".join(
            "".join(char if char.isprintable() else "?" for char in line) for line in self._lines()
        )

    def _lines(self) -> Iterator[str]:
        yield self.description
        for title, points, note in self.sections:
            yield from ("", title)
            for headline, figure, text, small_print in points:
                yield f"  {headline} [{figure}]" if figure else f"  {headline}"
                yield from (f"    {line}" for line in f"{text}\n{small_print}".split("\n") if line)
            if note:
                yield f"  {note}"
        yield ""
        yield from self.warnings
        yield from self.contents.remarks()
        if self.skipped:
            yield f"{self.contents.count_skipped()}; the Skipped sheet lists each with its reason"
        for file, line, _, reason in self.skipped[:_SKIPS_SHOWN]:
            yield f"  {file}{f', line {line}' if line else ''}: {reason}"


def _answer(job: Job) -> Any:
    """None if it fails in any way. One hand must never cost the whole review."""
    try:
        return job.answer()
    except Exception:
        return None
