"""Spots that a player typed. A row that cannot be read is reported by its number."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from math import isinf
from pathlib import PurePath

from foldeq_xl.core.domains import AMOUNT, POSITIVE, PROBABILITY, Domain
from foldeq_xl.core.errors import FoldeqError, WrongKindError
from foldeq_xl.core.numerals import quote, read_number
from foldeq_xl.review.log_tables import Row, Table
from foldeq_xl.review.sources import Skipped
from foldeq_xl.review.spots import HEADS_UP, Spot

TYPED = "Typed log"
EXAMPLE = "Example:"
"""How the note begins in each made-up row that the ready log opens on."""

_STREETS = {
    **dict.fromkeys(("preflop", "pre", "pf", "p"), "Preflop"),
    **dict.fromkeys(("flop", "f"), "Flop"),
    **dict.fromkeys(("turn", "t"), "Turn"),
    **dict.fromkeys(("river", "r"), "River"),
}
_YES = "yes y true 1 1.0 x ✓ ✔ fold folds folded wahr vrai verdadero ja oui si sí sim"
_NO = "no n false 0 0.0 call calls called raise raises raised falsch faux falso nein non não"
_FOLDED = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_NOTHING = {"-", "–", "—", "?", "n/a", "na", "null", "none"}
_NUMBER_COLUMNS = ("pot", "bet", "villain_call", "equity")

_UNIT = re.compile(r"^'|(?:US|[AC])?[$€£¥₹]|\b(?:usd|eur|gbp|chips)\b|bb$", re.IGNORECASE)
_THREE_PLACES = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_DECIMAL_MARK = re.compile(r"(?:\d*|[\d ']*[.,]\d{3})([.,])(?:\d{1,2}|\d{4,})|0([.,])\d+")
_ISO_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T](\d\d?):(\d\d)(?::\d\d)?)?")
_SHORT_DATE = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)")
_NAMED_MONTHS = ("%d %b %Y", "%d %b %y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_SERIAL_DATE = re.compile(r"[3-7]\d{4}(?:\.\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def read_spots(table: Table) -> Iterator[Spot | Skipped]:
    reader = _RowReader(table)
    for row in table.rows:
        try:
            yield reader.spot(row)
        except FoldeqError as error:
            yield Skipped(table.name, row.number, "", str(error))


class _RowReader:
    """Reads each row in the light of the whole table, which shows how numbers and dates go."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._decimal_mark = _decimal_mark(_texts(table, _NUMBER_COLUMNS))
        self._day_first = _day_first(_texts(table, ["date"]))
        self._equity_out_of_100 = table.equity_in_percent and _is_out_of_100(table)

    def spot(self, row: Row) -> Spot:
        cells = row.cells
        if row.overflows:
            raise WrongKindError("there are more cells than headings; put quotes round any commas")
        pot, bet = self._number(cells, "pot", POSITIVE), self._number(cells, "bet", POSITIVE)
        if pot is None or bet is None:
            raise WrongKindError(f"{'pot' if pot is None else 'bet'} is empty")
        if isinf(bet / pot):
            raise WrongKindError("pot is too small to divide by")
        villain_call = self._number(cells, "villain_call", AMOUNT)
        if villain_call is None:
            villain_call = bet
        street, folded = _street(cells.get("street")), _folded(cells.get("folded"))
        return Spot(
            hand=f"{PurePath(self._table.name).name} row {row.number}",
            time=self._date(cells.get("date", "")),
            site=TYPED,
            money="",
            street=street,
            action="Raise" if villain_call < bet or street == "Preflop" else "Bet",
            field=HEADS_UP,
            villain=" ".join(_text(cells.get("villain", "")).split()),
            pot=pot,
            bet=bet,
            villain_call=villain_call,
            folded=folded,
            equity=self._number(cells, "equity", PROBABILITY),
            note=_text(cells.get("note", "")),
        )

    def _number(self, cells: dict[str, object], column: str, domain: Domain) -> float | None:
        cell, name = cells.get(column), column.replace("_", "'s ")
        if cell is None or str(cell).lower() in _NOTHING:
            return None
        if isinstance(cell, bool) or not isinstance(cell, str | int | float):
            raise WrongKindError(f"{name} must be a number, not {quote(str(cell))}")
        is_percent = "%" in str(cell)
        if is_percent and column != "equity":
            raise WrongKindError(f"{name} must be an amount of chips, not {quote(str(cell))}")
        text = self._unambiguous(name, _bare(cell)) if isinstance(cell, str) else repr(cell)
        number = read_number(name, text)
        if column == "equity" and self._equity_out_of_100 and not is_percent:
            number /= 100
        return domain.check_one(name, number)

    def _unambiguous(self, name: str, text: str) -> str:
        """Settle whether 1,200 or 1.200 is over a thousand, by the table's other numbers."""
        found = _THREE_PLACES.fullmatch(text)
        if not found:
            return text
        mark = found[1]
        if self._decimal_mark:
            return text.replace(mark, "." if mark == self._decimal_mark else "")
        if mark == "," and self._table.delimiter == ",":
            return text.replace(",", "")
        raise WrongKindError(
            f"{name} {quote(text)} could mean {text.replace(mark, '')} or "
            f"{float(text.replace(',', '.')):g}; type the one you mean"
        )

    def _date(self, cell: object) -> datetime | str:
        """No figure depends on the date, so one that could be read two ways stays as typed."""
        if isinstance(cell, date):
            return cell if isinstance(cell, datetime) else datetime(cell.year, cell.month, cell.day)
        text = _text(cell)
        if _SERIAL_DATE.fullmatch(text):
            return _SPREADSHEET_EPOCH + timedelta(days=float(text))
        with suppress(ValueError):
            if found := _ISO_DATE.fullmatch(text):
                year, month, day, hour, minute = (int(part or 0) for part in found.groups())
                return datetime(year, month, day, hour, minute)
            if (found := _SHORT_DATE.fullmatch(text)) and self._day_first is not None:
                first, second, year = int(found[1]), int(found[3]), int(found[4])
                day, month = (first, second) if self._day_first else (second, first)
                return datetime(year + 2000 * (year < 100), month, day)
        for format in _NAMED_MONTHS:
            with suppress(ValueError):
                return datetime.strptime(text.replace(",", "").replace("-", " "), format)
        return text


def _texts(table: Table, columns: Iterable[str]) -> list[str]:
    cells = (row.cells.get(column) for column in columns for row in table.rows)
    return [cell for cell in cells if isinstance(cell, str)]


def _bare(number: str) -> str:
    return _UNIT.sub("", unicodedata.normalize("NFKC", number[:100])).strip()


def _decimal_mark(numbers: list[str]) -> str | None:
    """The decimal mark, if all the numbers that plainly have one agree."""
    found = (_DECIMAL_MARK.fullmatch(_bare(number).rstrip("% ")) for number in numbers)
    marks = {match[1] or match[2] for match in found if match}
    return marks.pop() if len(marks) == 1 else None


def _is_out_of_100(table: Table) -> bool:
    """A heading such as "Equity %" may stand over 25, or over cells that hold 0.25."""
    equities = (str(row.cells.get("equity", "")) for row in table.rows)
    return all(not re.match(r"0?[.,]\d", equity) or "%" in equity for equity in equities)


def _day_first(dates: list[str]) -> bool | None:
    """Whether the day comes before the month, if the dates show it."""
    found = [match for text in dates if (match := _SHORT_DATE.fullmatch(text))]
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in found)
    month_first = any(int(match[3]) > 12 for match in found)
    return day_first if day_first != month_first else None


def _text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return unicodedata.normalize("NFC", f"{cell:.0f}" if whole else str(cell))


def _lower(cell: object) -> str:
    return unicodedata.normalize("NFKC", str(cell)).lower()


def _street(cell: object) -> str:
    if cell is None:
        return ""
    if street := _STREETS.get(re.sub(r"[\W_]", "", _lower(cell))):
        return street
    raise WrongKindError(f"street must be preflop, flop, turn or river, not {quote(str(cell))}")


def _folded(cell: object) -> bool:
    if cell is None:
        raise WrongKindError("folded? is empty; type yes or no")
    folded = _FOLDED.get(_lower(cell))
    if folded is None:
        raise WrongKindError(f"folded? must be yes or no, not {quote(str(cell))}")
    return folded
