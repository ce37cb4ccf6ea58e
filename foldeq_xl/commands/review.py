"""``foldeq review``: turn hand histories and spot logs into one workbook."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from foldeq_xl.commands import CommandError, Commands
from foldeq_xl.files import check_writable, writing

if TYPE_CHECKING:
    from foldeq_xl.books.review.report import Report
    from foldeq_xl.review.session import Review

_SKIPS_SHOWN = 3
_QUIET_SECONDS = 2


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("review", help="review hand histories or a spot log")
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="files, folders or zip archives"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("review.xlsx"), metavar="FILE", help="default: review.xlsx"
    )
    parser.add_argument(
        "--hero",
        action="append",
        default=[],
        metavar="NAME",
        help="whose play to review; repeat it for each site. Default: whoever was dealt cards",
    )
    parser.add_argument("--force", action="store_true", help="replace the workbook if it exists")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from foldeq_xl.books.review.report import Report
    from foldeq_xl.review.session import read_review
    from foldeq_xl.review.sources import find_files

    out = options.out.expanduser()
    files = _apart_from(out, find_files(path.expanduser() for path in options.paths))
    check_writable(out, replace=options.force)
    if out.suffix.lower() != ".xlsx":
        raise CommandError(f"--out must end in .xlsx, or Excel will not open {out}")

    with _progress_bar("Reading") as progress:
        review = read_review(files, options.hero, progress)
    report = Report(review)
    with _progress_bar("Writing") as progress, writing(out, replace=options.force) as stream:
        report.save(stream, progress)
    for line in (*_summary(review, report), f"wrote {out}"):
        print("".join(char if char.isprintable() else "?" for char in line))
    return 0


def _apart_from(out: Path, files: list[Path]) -> list[Path]:
    """An earlier review may be replaced where it lies, but never a file that is to be read."""
    from foldeq_xl.review.log_tables import is_review
    from foldeq_xl.review.sources import Source, open_sources

    if not out.is_file():
        return files
    same = [file for file in files if file.is_file() and file.samefile(out)]
    for source in open_sources(same):
        if not (isinstance(source, Source) and source.name in map(str, same) and is_review(source)):
            raise CommandError(f"{out} is one of the files to review; choose another --out")
    return [file for file in files if file not in same]


@contextmanager
def _progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """It shows only in a terminal, and only once the work has proved long."""
    from tqdm import tqdm

    look = "{desc} {percentage:3.0f}% {bar} {remaining} left"
    with tqdm(
        desc=label, total=1000, bar_format=look, delay=_QUIET_SECONDS, disable=None, leave=False
    ) as bar:

        def advance(done: float) -> None:
            if step := int(done * 1000) - bar.n:
                bar.update(step)

        yield advance


def _summary(review: "Review", report: "Report") -> Iterator[str]:
    from foldeq_xl.review.wording import counted

    yield review.describe()
    for rate in report.win_rates:
        interval = (
            "95% interval {:+,.1f} to {:+,.1f}".format(*rate.interval) if rate.interval else ""
        )
        yield (
            f"  {rate.money}: {counted(rate.hands, 'hand')}, net {rate.net:+,.2f}, "
            f"{rate.per_100:+,.1f} bb/100 ({interval or 'too few hands for an interval'})"
        )
    yield from (f"  {finding.words}" for finding in report.findings.shown)
    yield from review.warnings()
    if review.duplicates:
        yield f"{counted(review.duplicates, 'duplicate')} counted once"
    if review.skipped:
        yield f"{len(review.skipped):,} skipped; the Skipped sheet lists each with its reason"
    for file, line, _, reason in review.skipped[:_SKIPS_SHOWN]:
        yield f"  {file}{f', line {line}' if line else ''}: {reason}"
