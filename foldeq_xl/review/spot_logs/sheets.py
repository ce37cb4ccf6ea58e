"""The cells of a CSV file or a workbook, a sheet at a time."""

import csv
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from foldeq_xl.files import FileError
from foldeq_xl.review.sources.files import FileKind, Source
from foldeq_xl.review.spot_logs.text_rows import delimiter_of, read_rows
from foldeq_xl.review.spot_logs.workbook_rows import read_sheets

RowCells: TypeAlias = dict[int, object]
"""A row's cells that are not blank, by their place from 0."""


class UnreadableError(Exception):
    """A file that cannot be opened as a table. The message is the reason that is shown."""


class Sheet(NamedTuple):
    name: str
    """The file's name, and the sheet's if it has one."""
    rows: Iterator[tuple[int, RowCells, int]]
    """The rows that are not blank, as (row number, cells, width including blanks)."""
    title: str = ""
    delimiter: str | None = None


@contextmanager
def open_sheets(source: Source, delimiter: str | None = None) -> Iterator[list[Sheet]]:
    """The file's sheets, which can only be read inside the ``with`` block.

    Text is split at ``delimiter``, or else at whatever parts a spot log's headings.
    """
    if source.form is FileKind.TEXT:
        try:
            delimiter = delimiter or delimiter_of(source.start) or ","
            yield [Sheet(source.name, _filled(read_rows(source, delimiter)), delimiter=delimiter)]
        except csv.Error as error:
            raise UnreadableError("Cannot be read: a quoted cell is too long") from error
        return
    with source.open() as stream, warnings.catch_warnings(action="ignore"):
        try:
            sheets = read_sheets(source, stream).items()
            yield [Sheet(f"{source.name} [{name}]", _filled(rows), name) for name, rows in sheets]
        except (FileError, KeyboardInterrupt, SystemExit):
            raise
        except ImportError as error:
            cure = "save it as .xlsx, or reinstall python-calamine, which does not load"
            raise UnreadableError(f"Cannot be read: {cure}") from error
        except BaseException as error:  # errors vary, and calamine's panic is no Exception
            raise UnreadableError("Cannot be read: not a workbook, or locked or damaged") from error


def _filled(rows: Iterable[tuple[int, Sequence[object]]]) -> Iterator[tuple[int, RowCells, int]]:
    for number, row in rows:
        trimmed = (_trim(cell) if isinstance(cell, str) else cell for cell in row)
        if cells := {place: cell for place, cell in enumerate(trimmed) if cell not in (None, "")}:
            yield number, cells, len(row)


def _trim(text: str) -> str:
    return text.strip().strip("\u200b\u200e\u200f").strip()
