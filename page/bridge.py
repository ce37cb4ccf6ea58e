"""The page's Python half: it calls `review_hands`, and hands the result over as plain data."""

import gc
import json
from collections import Counter
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import PurePosixPath
from time import monotonic
from typing import Any, TypeAlias

from foldeq_xl.books.review.graphs import LOOKS
from foldeq_xl.core.wording import counted
from foldeq_xl.hand_review import FileError, NoHeroError, Progress, Review, review_hands
from foldeq_xl.process import RARE_COLLECTION
from foldeq_xl.review.sources import limits

File: TypeAlias = tuple[str, bytes]
Job: TypeAlias = tuple[list[File], list[str], File | None]
"""The files, the heroes, and the player's own charts. JavaScript sends each tuple as a list."""

_REASONS_SHOWN = 6
_SOLVING_PER_SAVE = 5
"""Between two outcomes, it solves for so many times as long as one takes to make."""


def refusal(count: int, size: int) -> str | None:
    """The outcome for so many files and bytes, if they are too much to load into memory."""
    try:
        limits.check_files(count)
        limits.check_bytes(size)
    except FileError as error:
        return _failure(error)
    return None


def run(
    job: Job, show_progress: Callable[[str, int], None], show: Callable[[str, bytes], None]
) -> None:
    """``show`` is given each outcome as JSON, with its workbook, which is empty after a failure."""
    gc.set_threshold(RARE_COLLECTION)
    gc.collect()  # the review before this one
    try:
        for outcome, workbook in outcomes(job, _in_percent(show_progress)):
            show(json.dumps(outcome), workbook)
    except FileError as error:
        show(_failure(error), b"")
    except MemoryError:
        show(_failure(limits.too_much("the files fill the browser's memory")), b"")


def outcomes(job: Job, progress: Progress) -> Iterator[tuple[dict[str, Any], bytes]]:
    """The review with nothing solved; again now and then as verdicts come; and the whole."""
    files, heroes, charts = job
    pairs = [(name, content) for name, content in files]
    pairs.sort(key=lambda pair: PurePosixPath(pair[0]))  # as the command walks a folder
    ranges = (charts[0], charts[1]) if charts else None
    review = review_hands(pairs, heroes, ranges=ranges, progress=progress, quick=True)
    if review.contents.is_empty:
        raise FileError(review.contents.why_empty())

    solving = review.solve()
    while True:
        start = monotonic()
        review.save(workbook := BytesIO(), progress=progress)
        facts = {"summary": _summary(review), "players": _players(review)}
        yield facts | {"isJudging": bool(review.unsolved)}, workbook.getvalue()
        if not review.unsolved:
            return
        due = monotonic() + _SOLVING_PER_SAVE * (monotonic() - start)
        for done in solving:
            progress("Judging", done)
            if monotonic() > due:
                review.conclude()
                break


def _in_percent(show: Callable[[str, int], None]) -> Progress:
    """Pass progress on only when it changes, since each call leaves Python."""
    shown = ("", 0)

    def progress(stage: str, done: float) -> None:
        nonlocal shown
        if (now := (stage, int(100 * done))) != shown:
            show(*(shown := now))

    return progress


def _failure(error: FileError) -> str:
    if not isinstance(error, NoHeroError):
        return json.dumps({"error": str(error), "players": []})
    players = [_player(*each, error.played) for each in error.players]
    return json.dumps({"error": error.problem, "players": players})


def _players(review: Review) -> list[dict[str, Any]]:
    """Who could be chosen as hero, if hands were skipped for want of one."""
    if not review.contents.needs_hero:
        return []
    heroes = Counter(result.hero for result in review.contents.results)
    others = (each for each in review.contents.likely_heroes if each[0] not in heroes)
    return [
        *(_player(*each, is_hero=True) for each in heroes.most_common()),
        *(_player(*each) for each in others),
    ]


def _player(name: str, count: int, played: str = "hand", is_hero: bool = False) -> dict[str, Any]:
    return {"name": name, "played": counted(count, played), "isHero": is_hero}


def _summary(review: Review) -> dict[str, Any]:
    return {
        "description": review.description,
        "warnings": review.warnings,
        "sections": [
            section._asdict() | {"points": [point._asdict() for point in section.points]}
            for section in review.sections
        ],
        "charts": [chart._asdict() | {"looks": LOOKS} for chart in review.charts],
        "remarks": list(review.contents.remarks()),
        "skipped": _skipped(review) if review.skipped else None,
    }


def _skipped(review: Review) -> dict[str, Any]:
    """The commonest reasons, each with the first place that it applies to."""
    counts = Counter(each.reason for each in review.skipped)
    firsts = {each.reason: each for each in reversed(review.skipped)}
    reasons = [
        firsts[reason]._asdict() | {"count": count}
        for reason, count in counts.most_common(_REASONS_SHOWN)
    ]
    return {"total": review.contents.count_skipped(), "reasons": reasons}
