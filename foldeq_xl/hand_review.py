"""Reviewing hands from Python. ``foldeq review`` prints what `review_hands` returns."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TypeAlias

from foldeq_xl.books.review.replacing import check_replaceable, without_output
from foldeq_xl.books.review.report import Report
from foldeq_xl.files import FileError, check_writable, writing
from foldeq_xl.review.analysis.analysis import Analysis
from foldeq_xl.review.intake.biggest import MOST_POTS
from foldeq_xl.review.intake.contents import Contents
from foldeq_xl.review.intake.gathering import NoHeroError, read_contents
from foldeq_xl.review.mistakes.own_charts import Charts, read_own_charts
from foldeq_xl.review.mistakes.pot_check import USUAL_POTS
from foldeq_xl.review.sources.files import File, find_files, uploads

__all__ = ["FileError", "NoHeroError", "Review", "review_hands"]

AnyPath: TypeAlias = str | PathLike[str]
Progress: TypeAlias = Callable[[str, float], None]
"""Called with the stage, "Reading", "Judging" or "Writing", and the share of it that is done."""


def _quietly(stage: str, done: float) -> None:
    """Progress that shows nothing."""


class Review(Analysis):
    """What `review_hands` found. docs/python.md lists its attributes."""

    def __init__(
        self, contents: Contents, files: list[File], own_charts: Charts, pots: int
    ) -> None:
        super().__init__(contents, own_charts, pots)
        self._paths: list[File] = [file for file in files if isinstance(file, Path)]

    def save(
        self, to: AnyPath | BinaryIO, *, replace: bool = False, progress: Progress = _quietly
    ) -> None:
        """Write the workbook to a binary stream, or to a path, where it appears all at once.

        An existing file is kept unless ``replace`` is true. Even then, one that was reviewed, or
        is a workbook that a player has saved, is refused with a `FileError`.
        """
        if not isinstance(to, str | PathLike):
            Report(self).save(to, partial(progress, "Writing"))
            return
        path = Path(to).expanduser()
        _check_destination(path, self._paths, replace)
        check_replaceable(path, self.contents)
        with writing(path, replace=replace) as stream:
            self.save(stream, progress=progress)


def review_hands(
    files: AnyPath | Mapping[str, bytes] | Iterable[AnyPath | tuple[str, bytes]],
    heroes: str | Iterable[str] = (),
    *,
    ranges: AnyPath | tuple[str, bytes] | None = None,
    progress: Progress = _quietly,
    workers: int = 1,
    save_to: AnyPath | None = None,
    replace: bool = False,
    pots: int = USUAL_POTS,
    quick: bool = False,
) -> Review:
    """Read hand histories and spot logs, and work out what they teach.

    Args:
        files: Paths of files, folders or zip archives; or the names and bytes of files or zip
            archives, as pairs or as a mapping.
        heroes: Whose play to review. By default, whoever owns each history.
        ranges: The path, or the name and bytes, of the player's own preflop charts, laid out as
            the Charts sheet of preflop.xlsx. Charts that it leaves out keep the baseline.
        progress: Called often, with the stage and the share of it that is done.
        workers: How many processes may share the reading and judging. With 1, none is started.
        save_to: Where to save the workbook, if that is known already. A path that would be
            refused is then refused before the long work, and an earlier review there is not read.
        replace: As for `Review.save`.
        pots: How many of the biggest heads-up pots to judge after the flop.
        quick: Whether to leave out all the solving. `Review.solve` can do it later.

    Raises:
        FileError: There is nothing to review, or too much. Its message is worded for a player.
        NoHeroError: A `FileError` that ``heroes`` can mend. It lists likely names.

    >>> log = b"Street,Pot,Bet,Folded?\\nRiver,100,50,yes\\nRiver,80,,no\\n"
    >>> review = review_hands({"friday.csv": log})
    >>> review.description
    '1 typed spot'
    >>> [(each.file, each.line) for each in review.skipped]
    [('friday.csv', 3)]
    >>> from io import BytesIO
    >>> review.save(workbook := BytesIO())
    >>> workbook.getvalue()[:2]
    b'PK'
    """
    if not 0 <= pots <= MOST_POTS:
        raise FileError(f"pots must be from 0 to {MOST_POTS}, not {pots:,}")
    ranges_files = _files_of([] if ranges is None else [ranges])
    found = [file for file in _files_of(files) if file not in ranges_files]
    own_charts = {} if ranges is None else read_own_charts(ranges_files)
    if save_to is not None:
        found = _check_destination(Path(save_to).expanduser(), found, replace)
    names = [heroes] if isinstance(heroes, str) else list(heroes)
    contents = read_contents(found, names, partial(progress, "Reading"), workers)
    review = Review(contents, found + ranges_files, own_charts, pots)
    with closing(review.solve(workers)) as solving:
        for done in () if quick else solving:
            progress("Judging", done)
    if save_to is not None:
        review.save(save_to, replace=replace, progress=progress)
    return review


def _files_of(
    given: AnyPath | Mapping[str, bytes] | Iterable[AnyPath | tuple[str, bytes]],
) -> list[File]:
    if isinstance(given, str | PathLike):
        given = [given]
    items = list(given.items() if isinstance(given, Mapping) else given)
    paths = (Path(item).expanduser() for item in items if not isinstance(item, tuple))
    return [*find_files(paths), *uploads(item for item in items if isinstance(item, tuple))]


def _check_destination(path: Path, files: list[File], replace: bool) -> list[File]:
    """Raise unless a review of ``files`` may go to ``path``. Returns them without what is there."""
    others = without_output(path, files)
    check_writable(path, replace=replace)
    if path.suffix.lower() != ".xlsx":
        raise FileError(f"the name must end in .xlsx, or Excel will not open {path}")
    return others
