"""The rows of a CSV file, which may have been typed by hand and have a quote left open."""

import csv
import re
from collections.abc import Iterator

from foldeq_xl.review.sources import limits
from foldeq_xl.review.sources.files import Source
from foldeq_xl.review.spot_logs.answers import is_answer
from foldeq_xl.review.spot_logs.headings import find_columns

DELIMITERS = ",;\t|"
_PREVIEW = 1 << 14
_LONGEST_LINE = 1 << 16
_LINES_IN_A_NOTE = 200


def read_rows(source: Source, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each with its number."""
    limits.check_fits_in_memory(f"the spot log {source.name}", source.size)
    with source.text() as stream:
        text = stream.read().replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    return enumerate(_split_rows(text.removesuffix("\n").split("\n"), delimiter), 1)


def delimiter_of(start: str) -> str | None:
    """The delimiter that splits one of the first lines into log headings, if there is one."""
    for line in start[:_PREVIEW].lower().split("\n"):
        if "pot" in line and "bet" in line and ' said, "' not in line:
            for delimiter in DELIMITERS:
                if find_columns(dict(enumerate(line.split(delimiter)))).keys() >= {"pot", "bet"}:
                    return delimiter
    return None


def _split_rows(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    """A quoted note may span lines, but a quote that is left open must not swallow a spot."""

    def cells(start: int, end: int) -> list[str]:
        some = (line[:_LONGEST_LINE] + "\n" for line in lines[start:end])
        return next(csv.reader(some, delimiter=delimiter, skipinitialspace=True)) or [""]

    def is_open(row: list[str]) -> bool:
        return row[-1].endswith("\n")

    start = 0
    while start < len(lines):
        row, end = cells(start, start + 1), start + 1
        for last in range(end, min(end + _LINES_IN_A_NOTE, len(lines)) if is_open(row) else end):
            if _starts_a_row(lines[last], delimiter):
                break
            if '"' in lines[last] and not is_open(longer := cells(start, last + 1)):
                row, end = longer, last + 1
                break
        yield row
        start = end


def _starts_a_row(line: str, delimiter: str) -> bool:
    """Whether a line starts a new row, rather than continuing a quoted note from the line above."""
    before, quote, after = line.replace('""', "").partition('"')
    if quote and after.lstrip(" ")[:1] not in ("", delimiter):
        return True
    cells = before.split(delimiter)
    numbers = [cell for cell in cells if re.search(r"\d", cell)]
    if len(cells) < 3 or not numbers:
        return False
    is_unspaced = len(numbers) > 1 and not any(cell.startswith(" ") for cell in numbers)
    return is_unspaced or any(is_answer(cell.strip()) for cell in cells)
