"""A player's own charts, from a file laid out as the Charts sheet of preflop.xlsx."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from foldeq_xl.cards.charts import SPOTS, baseline, read_name
from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.cards.ranges import range_grid
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.core.numerals import quote, read_number
from foldeq_xl.core.wording import listed
from foldeq_xl.files import FileError
from foldeq_xl.review.sources.files import (
    READ_ERRORS,
    File,
    Skipped,
    Source,
    open_sources,
    unreadable,
)
from foldeq_xl.review.spot_logs.sheets import RowCells, Sheet, UnreadableError, open_sheets
from foldeq_xl.review.spot_logs.text_rows import DELIMITERS
from foldeq_xl.review.spot_logs.workbook_rows import NotCalculated

Charts: TypeAlias = Mapping[str, Floats]
"""By a chart's name, a weight for each hand, in the order of `HAND_NAMES`."""

_SHEET = "Charts"
_HANDS = {hand.lower(): hand for hand in HAND_NAMES}
_HANDS_IN_A_HEADER = 14
"""More than a row of a 13 x 13 grid holds."""
_LINES_SEARCHED = 50
_ROUNDING = 0.011
"""Two weights that were each rounded to a whole percent may add up to this much over 1."""


class _Row(NamedTuple):
    number: int
    weights: Floats


def read_own_charts(files: Iterable[File]) -> Charts:
    """The charts that differ from the baseline. Raises `FileError` for any fault."""
    found = [_charts_in(source) for source in islice(open_sources(files), 2)]
    if len(found) != 1:
        raise FileError("the ranges must be one workbook or CSV file")
    return {
        name: row.weights
        for name, row in found[0].items()
        if not np.array_equal(row.weights, baseline_weights(name))
    }


def baseline_weights(chart: str) -> Floats:
    return range_grid(baseline()[chart]).ravel()


def _charts_in(source: Source | Skipped) -> dict[str, _Row]:
    if isinstance(source, Skipped):
        raise FileError(f"{source.file}: {source.reason}")
    try:
        with open_sheets(source, _delimiter_of(source.start)) as sheets:
            named = [sheet for sheet in sheets if sheet.title.casefold() == _SHEET.casefold()]
            tables = {sheet.name: rows for sheet in named or sheets if (rows := _charts_on(sheet))}
    except UnreadableError as error:
        raise FileError(f"{source.name}: {error}") from error
    except READ_ERRORS as error:
        raise FileError(f"{source.name}: {unreadable(source.name, error).reason}") from error
    if not tables:
        raise FileError(
            f"{source.name} holds no charts. Lay it out as the {_SHEET} sheet of preflop.xlsx: "
            "a row of the 169 hands, then a row for each chart, with its name first"
        )
    if len(tables) > 1:
        raise FileError(f"{source.name} has several sheets of charts; name one of them {_SHEET}")
    ((where, rows),) = tables.items()
    _check_totals(where, rows)
    return rows


def _delimiter_of(start: str) -> str:
    """The header has 169 delimiters, and no decimal comma to be mistaken for one."""
    lines = start.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    header = next((line for line in lines if "aks" in line.lower() and "kqs" in line.lower()), "")
    return max(DELIMITERS, key=header.count)


def _charts_on(sheet: Sheet) -> dict[str, _Row]:
    charts: dict[str, _Row] = {}
    columns: dict[str, int] = {}
    for number, cells, width in sheet.rows:
        try:
            if _is_header(cells):
                columns, widest = _hand_columns(cells), width
            elif columns:
                if sheet.delimiter and width > widest:  # as when a decimal comma splits a cell
                    raise DomainError("it has more cells than there are headings")
                if sheet.delimiter and width <= max(columns.values()):
                    raise DomainError("it has fewer cells than there are hands, so it is cut off")
                name = _name_in(cells, min(columns.values()))
                if name in charts:
                    raise DomainError(f"{name} is already in row {charts[name].number}")
                charts[name] = _Row(number, np.fromiter(_weights(cells, columns), float))
        except (DomainError, WrongKindError) as error:
            raise FileError(f"{sheet.name}, row {number}: {error}") from error
    return charts


def _hand_in(cell: object) -> str | None:
    """A spreadsheet turns a heading such as 22 into a number, and may save it as 22.00 or 2200%."""
    text = str(cell)
    with suppress(WrongKindError):
        text = f"{cell if isinstance(cell, float) else read_number('heading', text):g}"
    return _HANDS.get(text.lower())


def _is_header(cells: RowCells) -> bool:
    return len(set(map(_hand_in, cells.values())) - {None}) >= _HANDS_IN_A_HEADER


def _hand_columns(header: RowCells) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place, cell in header.items():
        if (hand := _hand_in(cell)) and columns.setdefault(hand, place) != place:
            raise DomainError(f"two columns are headed {hand}")
    if missing := [hand for hand in HAND_NAMES if hand not in columns]:
        raise DomainError(f"each hand needs a column, and there is none for {listed(missing)}")
    return columns


def _name_in(cells: RowCells, first_hand: int) -> str:
    names = [cell for place, cell in cells.items() if place < first_hand and isinstance(cell, str)]
    if not names:
        raise WrongKindError("the first column must name a chart, such as BTN open")
    return read_name("the name", names[0])


def _weights(cells: RowCells, columns: dict[str, int]) -> Iterator[float]:
    for hand in HAND_NAMES:
        cell, name = cells.get(columns[hand], 0), f"the weight of {hand}"
        if isinstance(cell, NotCalculated):
            raise DomainError(f"{name} is a formula that was never calculated; open and save it")
        weight = cell if isinstance(cell, float) else read_number(name, str(cell))
        if not 0 <= weight <= 1:
            raise DomainError(f"{name} must be from 0 to 1, or to 100%, not {quote(str(cell))}")
        yield weight


def _check_totals(where: str, rows: dict[str, _Row]) -> None:
    for spot in SPOTS:
        if spot.calling in rows and spot.raising in rows:
            calls, raises = rows[spot.calling], rows[spot.raising]
            total = calls.weights + raises.weights
            if total.max() > 1 + _ROUNDING:
                raise FileError(
                    f"{where}, row {calls.number} and row {raises.number}: {spot.calling} and "
                    f"{spot.raising} give {HAND_NAMES[total.argmax()]} more than 100% between them"
                )
