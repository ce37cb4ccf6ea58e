"""When a new review may take the place of a file. Nothing that a player typed is ever lost."""

import os
from pathlib import Path

from foldeq_xl.core.numerals import quote
from foldeq_xl.files import FileError
from foldeq_xl.ooxml.seal import is_unedited
from foldeq_xl.review.intake.contents import Contents
from foldeq_xl.review.sources.files import File, FileKind, Source, open_sources
from foldeq_xl.review.spot_logs.files import LogFile, read_logs
from foldeq_xl.review.spot_logs.tables import LogTable


def without_output(out: Path, files: list[File]) -> list[File]:
    """The files to review, without an earlier review at ``out``.

    Raises if replacing ``out`` would lose anything that the player typed.
    """
    if not _is_file(out):
        return files
    workbook = _workbook_at(out)
    old = read_logs(workbook) if workbook else LogFile([])
    same = [
        file for file in files if isinstance(file, Path) and _is_file(file) and file.samefile(out)
    ]
    if same and (not old.is_review or old.added_sheets):
        raise FileError(f"{out} is one of the files to review; choose another name")
    if any(isinstance(found, LogTable) for found in old.found):
        raise FileError(f"{out} holds a spot log, which is never replaced; choose another name")
    if old.added_sheets:
        sheet = quote(old.added_sheets[0])
        raise FileError(
            f"{out} has your own sheet {sheet}, which would be lost; choose another name"
        )
    _require_unedited(out, old.is_review)
    return [file for file in files if file not in same]


def check_replaceable(out: Path, contents: Contents) -> None:
    """A review of nothing replaces nothing."""
    if _is_file(out) and contents.is_empty:
        raise FileError(f"{out} is kept, as there is {contents.why_empty()}")


def _require_unedited(out: Path, is_review: bool) -> None:
    """Any saving counts: a colour, a comment or a filter is the player's work as much as a note."""
    if not is_review:
        problem = "is not one of our reviews, or is damaged, so it is never replaced"
    elif not is_unedited(out):
        problem = "was saved by another program, so any notes or changes of yours would be lost"
    else:
        return
    raise FileError(f"{out} {problem}; choose another name, or delete it first")


def _workbook_at(path: Path) -> Source | None:
    source = next(open_sources([path]), None)
    if isinstance(source, Source) and source.name == str(path) and source.form is not FileKind.TEXT:
        return source
    return None


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - unlike Path.is_file, it never raises
