"""The rows of a typed log, out of a CSV file or a workbook, under whatever headings it has."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import openpyxl

from foldeq_xl.core.numerals import quote
from foldeq_xl.files import FileError
from foldeq_xl.review import limits
from foldeq_xl.review.decoding import as_text
from foldeq_xl.review.sources import READ_ERRORS, Source

_HEADINGS = {
    "date": ("date", "day", "time", "datetime", "when"),
    "villain": ("villain", "opponent", "player"),
    "street": ("street",),
    "pot": ("pot", "potsize"),
    "bet": ("bet", "betsize", "mybet", "yourbet", "herobet"),
    "villain_call": ("villainscall", "villaincall", "villaincalls", "call", "tocall"),
    "equity": ("equity", "equitywhencalled", "equityifcalled", "myequity", "eq"),
    "folded": ("folded", "fold", "folds", "villainfolded", "didvillainfold"),
    "note": ("note", "notes", "comment", "comments"),
}
"""The headings that each column may have, the surest first."""
_NEEDED = ("pot", "bet", "folded")
_HEADER_WITHIN = 50
_WIDEST = 100
_PREVIEW = 1 << 14
_PERCENT_FORMAT = re.compile(r'(?<!["\\])%')


class NotALogError(Exception):
    """A table that cannot serve as a spot log. The message is the reason that is shown."""


class _Percent(float):
    """A cell that shows 75%, which must not pass for a bet of 0.75 chips."""

    def __str__(self) -> str:
        return f"{self * 100:g}%"


class Row(NamedTuple):
    number: int
    cells: dict[str, object]
    """By column; blank cells are left out."""
    overflows: bool
    """Whether it has more cells than there are headings."""


class Table(NamedTuple):
    name: str
    rows: list[Row]
    equity_in_percent: bool
    delimiter: str | None


def read_tables(source: Source) -> list[Table]:
    """Every spot log in a file: none if it is something else, such as a hand history."""
    if source.encoding is None:
        return _read_workbook(source)
    with as_text(source.open(), source.encoding) as stream:
        text = stream.read(_PREVIEW)
        delimiter = _delimiter(text)
        if delimiter is None:
            return []
        _check_size(source)
        text += stream.read()
    table = _table(source.name, _records(text, delimiter), delimiter)
    return [table] if table else []


def is_review(source: Source) -> bool:
    """Whether this is a workbook that `foldeq review` wrote."""
    if source.encoding is not None:
        return False
    names = b""
    with (
        suppress(*READ_ERRORS, RuntimeError),
        source.open() as stream,
        zipfile.ZipFile(stream) as archive,
        archive.open("xl/workbook.xml") as part,
    ):
        names = part.read(1 << 20)
    return all(b'name="%s"' % sheet in names for sheet in (b"Summary", b"Spots", b"Skipped"))


def _check_size(source: Source) -> None:
    if source.size > limits.MOST_BYTES_IN_MEMORY:
        most = limits.MOST_BYTES_IN_MEMORY // 1_000_000
        raise limits.too_much(f"the spot log {source.name} is over {most} MB unpacked")


def _delimiter(preview: str) -> str | None:
    """The separator under which an early line reads as the headings."""
    for line in preview.lower().split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]:
        if "pot" in line and "bet" in line and ' said, "' not in line:
            for delimiter in ",;\t|":
                if _columns(line.split(delimiter)).keys() >= {"pot", "bet"}:
                    return delimiter
    return None


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """A quoted cell may span lines, but a stray quote must not swallow the rows below it."""
    lines = io.StringIO(text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a"))
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = read(lines, strict=True)
    while True:
        start = lines.tell()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            lines.seek(start)
            yield next(read([lines.readline()[: csv.field_size_limit()]]))


def _read_workbook(source: Source) -> list[Table]:
    if is_review(source):
        raise NotALogError("An earlier review, not a spot log")
    _check_size(source)
    with source.open() as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl remarks on features that it does not keep
        try:
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            tables = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state the size wrongly
                rows = (list(map(_as_shown, row)) for row in sheet.iter_rows(max_col=_WIDEST))
                if table := _table(f"{source.name} [{sheet.title}]", rows, None):
                    tables.append(table)
        except (FileError, NotALogError):
            raise
        except Exception as error:  # a damaged workbook fails in any number of ways
            raise NotALogError("Cannot be read: the workbook is damaged") from error
    if not tables:
        raise NotALogError("A workbook with no sheet that has the columns Pot, Bet and Folded?")
    return tables


def _as_shown(cell: Any) -> object:
    is_percent = type(cell.value) in (int, float) and _PERCENT_FORMAT.search(cell.number_format)
    return _Percent(cell.value) if is_percent else cell.value


def _table(name: str, records: Iterable[Sequence[object]], delimiter: str | None) -> Table | None:
    numbered = enumerate(records, start=1)
    for _, headings in islice(numbered, _HEADER_WITHIN):
        columns = _columns(headings)
        if "pot" in columns and "bet" in columns:
            break
    else:
        return None
    if "folded" not in columns:
        if delimiter is None:
            return None  # a sheet of summaries may well have a pot and a bet
        raise NotALogError("A table with Pot and Bet, but no column headed Folded?")
    _check_headings(headings, columns)

    rows: list[Row] = []
    for number, record in numbered:
        cells = {
            column: cell
            for column, place in columns.items()
            if place < len(record) and (cell := _trim(record[place])) is not None
        }
        if cells and not _repeats_headings(cells):
            overflows = any(_trim(cell) is not None for cell in record[len(headings) :])
            rows.append(Row(number, cells, overflows))
            if len(rows) > limits.MOST_LOG_ROWS:
                raise limits.too_much(f"the spot log {name} has over {limits.MOST_LOG_ROWS:,} rows")
    equity_heading = str(headings[columns["equity"]]) if "equity" in columns else ""
    return Table(name, rows, "%" in equity_heading, delimiter)


def _columns(headings: Sequence[object]) -> dict[str, int]:
    """Where each known column is. "Bet" is preferred to a "Bet size" beside it."""
    plain = [_plain(heading) for heading in headings]
    return {
        column: plain.index(name)
        for column, names in _HEADINGS.items()
        for name in reversed(names)
        if name in plain
    }


def _repeats_headings(cells: dict[str, object]) -> bool:
    """Logs that were joined end to end have their headings again, among the rows."""
    return all(_plain(cells.get(column)) in _HEADINGS[column] for column in _NEEDED)


def _check_headings(headings: Sequence[object], columns: dict[str, int]) -> None:
    plain = [_plain(heading) for heading in headings]
    for column in _NEEDED:
        if plain.count(column) > 1:
            raise NotALogError(f"Two columns are headed {column.title()}: rename one")
    bet = str(headings[columns["bet"]])
    if "%" in bet or "pot" in bet.lower():
        raise NotALogError(f"{quote(bet)} is a share of the pot: give each bet in chips, under Bet")


def _plain(heading: object) -> str:
    """A heading without its case, punctuation and any unit in brackets."""
    if not isinstance(heading, str):
        return ""
    words = unicodedata.normalize("NFKC", heading[:100]).lower()
    return re.sub(r"\([^)]*\)|\[[^\]]*\]|[^a-z]", "", words)


def _trim(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return cell.strip().strip("\u200b\u200e\u200f").strip() or None
