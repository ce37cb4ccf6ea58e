"""A table's rows as spots. What a column means is decided once, from all of it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from math import isinf
from pathlib import PurePath
from statistics import fmean

from foldeq_xl.cards.strength import Purpose, Strength
from foldeq_xl.core.domains import AMOUNT, POSITIVE, PROBABILITY
from foldeq_xl.core.errors import FoldeqError, WrongKindError
from foldeq_xl.core.numerals import quote
from foldeq_xl.core.wording import counted
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.play.lines import Aggression
from foldeq_xl.review.play.plays import LogRow, Play
from foldeq_xl.review.play.view import Field
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.sources.files import Skipped
from foldeq_xl.review.spot_logs import dates
from foldeq_xl.review.spot_logs.amounts import PERCENT, Amount, AmountReader, unit_in
from foldeq_xl.review.spot_logs.answers import Answers
from foldeq_xl.review.spot_logs.headings import plain
from foldeq_xl.review.spot_logs.tables import LogTable, Row
from foldeq_xl.review.spot_logs.totals import totals_among
from foldeq_xl.review.spot_logs.workbook_rows import NotCalculated

TYPED = "Typed log"
EXAMPLE = "Example:"
"""The start of the note in each example row of the session_review workbook."""
BLUFF_EQUITY, VALUE_EQUITY = 0.1, 0.5
"""The most equity that a typed bluff has, and the least that a typed value bet has."""

_STREETS = {
    **dict.fromkeys(("preflop", "pre", "pf", "p"), Street.PREFLOP),
    **dict.fromkeys(("flop", "f"), Street.FLOP),
    **dict.fromkeys(("turn", "t"), Street.TURN),
    **dict.fromkeys(("river", "r"), Street.RIVER),
}
_CHIPS = {"pot": POSITIVE, "bet": POSITIVE, "villain_call": AMOUNT}
_THOUSANDS = re.compile(r"\bk\b|000|thousand", re.IGNORECASE)
_IN_CHIPS = "give each bet in chips, under Bet"
_SMALLEST_IN_POTS, _LARGEST_IN_POTS = 0.1, 3
"""Players seldom bet outside these sizes."""
_USUAL_PERCENTAGES = {10, 20, 25, 30, 33, 40, 50, 60, 66, 67, 70, 75, 80, 100, 120, 125, 150, 200}


def read_spots(table: LogTable) -> Iterator[Play | Skipped]:
    """A spot or a `Skipped` for each row, or a single `Skipped` if the whole table is unusable."""
    totals = {row.number for row in totals_among(table.rows)}
    table.rows = [row for row in table.rows if row.number not in totals]
    reader = _RowReader(table)
    if problem := table.problem() or reader.problem():
        if table.rows:
            problem += f" (the table at row {table.line}, of {counted(len(table.rows), 'row')})"
        yield Skipped(table.name, None, "", problem)
        return
    has_own_rows = not all(_is_example(row.cells.get("note")) for row in table.rows)
    for row in table.rows:
        if has_own_rows and _is_example(row.cells.get("note")):
            yield Skipped(table.name, row.number, "", "An example: clear its note to count it")
            continue
        try:
            yield reader.spot(row)
        except FoldeqError as error:
            yield Skipped(table.name, row.number, "", str(error))
    for number in totals:
        yield Skipped(table.name, number, "", "A row of totals or averages, not a spot")


def _is_example(note: object) -> bool:
    return str(note).startswith(EXAMPLE)


class _RowReader:
    def __init__(self, table: LogTable) -> None:
        self._table = table
        self._reader = AmountReader(table.texts(*_CHIPS, "equity"), table.delimiter)
        self._amounts = {column: self._column(column) for column in (*_CHIPS, "equity")}
        self._units = {column: self._unit_of(column) for column in _CHIPS}
        self._equity_scale = self._scale_of_equity()
        self._short_dates = dates.short_formats(table.texts("date"))
        # A row without both amounts is unfinished, and says nothing of how folds are marked.
        whole = self._amounts["pot"].keys() & self._amounts["bet"].keys()
        self._answers = Answers(
            row.cells.get("folded") for row in table.rows if row.number in whole
        )

    def problem(self) -> str | None:
        """Why the whole table is unusable, or None."""
        heading = self._table.heading("bet")
        if re.search(r"%|pot|per ?cent|pct|fraction|ratio|\bx\b|×", heading, re.IGNORECASE):
            return f"{quote(heading)} is a share of the pot: {_IN_CHIPS}"
        if len({bool(_THOUSANDS.search(self._table.heading(each))) for each in ("pot", "bet")}) > 1:
            return "Only one of Pot and Bet is headed as in thousands; use one unit for both"
        if self._equity_scale is None:
            return "Equity holds both fractions and percentages; type a % sign in each cell"
        if self._are_bets_shares():
            return f"The numbers under {quote(heading)} look like shares of the pot: {_IN_CHIPS}"
        return self._answers.problem() if self._table.rows else "A spot log with no rows"

    def spot(self, row: Row) -> Play:
        cells = row.cells
        if row.overflows:
            raise WrongKindError("there are more cells than headings; put quotes round any commas")
        for column, cell in cells.items():
            if isinstance(cell, NotCalculated) and column not in ("date", "note", "own_price"):
                raise WrongKindError(
                    f"{_name(column)} is the formula {quote(cell.formula)}, with no stored value; "
                    "open the file in Excel or Calc and save it"
                )
        pot, bet, villain_call = self._chips(row)
        street, folded = _street(cells.get("street")), self._answers.read(cells.get("folded"))
        when, equity = cells.get("date", ""), self._equity(row)
        is_raise = villain_call < bet or street is Street.PREFLOP
        time = dates.read_date(when if isinstance(when, date) else _text(when), self._short_dates)
        place = f"{PurePath(self._table.name).name} row {row.number}"
        return Play(
            LogRow(place, time, TYPED, _text(cells.get("note", "")), equity),
            street,
            Choice.RAISE,
            Aggression.RAISE if is_raise else Aggression.BET,
            Field.HEADS_UP,
            " ".join(_text(cells.get("villain", "")).split()),
            pot,
            bet,
            villain_call,
            folded,
            Strength(purpose=None if street is Street.PREFLOP else _purpose(equity)),
        )

    def _chips(self, row: Row) -> tuple[float, float, float]:
        """The pot, the bet and villain's call, which must be in one unit."""
        amounts = {column: one for column in _CHIPS if (one := self._amount(row, column))}
        chips = {
            name: _CHIPS[name].check_one(_name(name), one.value) for name, one in amounts.items()
        }
        if missing := next((column for column in ("pot", "bet") if column not in chips), None):
            raise WrongKindError(f"{missing} is empty")
        units = {
            unit: name for name, one in amounts.items() if (unit := one.unit or self._units[name])
        }
        if len(units) > 1:
            both = " and ".join(f"{_name(column)} is in {unit}" for unit, column in units.items())
            raise WrongKindError(f"{both}; use one unit for the whole row")
        pot, bet = chips["pot"], chips["bet"]
        if isinf(bet / pot):
            raise WrongKindError("pot is too small to divide by")
        if bet < _LARGEST_IN_POTS and bet % 1 and bet < pot / 50:
            raise WrongKindError(f"a bet of {bet:g} into {pot:g} looks like a share of the pot")
        return pot, bet, chips.get("villain_call", bet)

    def _equity(self, row: Row) -> float | None:
        if (amount := self._amount(row, "equity")) is None:
            return None
        if amount.unit not in (None, PERCENT):
            raise WrongKindError(f"equity must be a share of the pot, and is in {amount.unit}")
        return PROBABILITY.check_one(
            "equity", amount.value / (1 if amount.unit else self._equity_scale or 1)
        )

    def _amount(self, row: Row, column: str) -> Amount | None:
        return self._amounts[column].get(row.number) or self._read(row, column)

    def _read(self, row: Row, column: str) -> Amount | None:
        return self._reader.read(_name(column), row.cells.get(column), is_share=column == "equity")

    def _column(self, column: str) -> dict[int, Amount]:
        """The amounts that can be read, by row."""
        amounts = {}
        for row in self._table.rows:
            with suppress(FoldeqError):
                if amount := self._read(row, column):
                    amounts[row.number] = amount
        return amounts

    def _unit_of(self, column: str) -> str | None:
        """The unit for cells that name none: the heading's, or the one that most cells name."""
        units = Counter(amount.unit for amount in self._amounts[column].values())
        most = (unit for unit, cells in units.items() if unit and 2 * cells > units.total())
        return unit_in(self._table.heading(column)) or next(most, None)

    def _scale_of_equity(self) -> int | None:
        """What to divide equity by: 100, 1, or None if unclear. Even "Equity %" may hold 0.25."""
        values = [
            one.value for one in self._amounts["equity"].values() if one.value and not one.unit
        ]
        large = sum(value > 1 for value in values)
        if PERCENT not in self._table.heading("equity"):
            return 100 if large > len(values) / 2 else 1
        if not large:
            return 100 if set(values) == {1} else 1
        return 100 if large >= sum(value < 1 for value in values) else None

    def _are_bets_shares(self) -> bool:
        """Whether every bet could be a share of the pot, and too many would be absurd as chips."""
        pots, bets = self._amounts["pot"], self._amounts["bet"]
        pairs = [(pots[row].value, bets[row].value) for row in pots.keys() & bets.keys()]
        pairs = [(pot, bet) for pot, bet in pairs if pot > 0 < bet]
        if not pairs or self._units["bet"]:
            return False
        # "Bet size" is what players call a share, so it may be a percentage and needs less proof.
        is_size = plain(self._table.heading("bet")) == "betsize"
        percentages = _USUAL_PERCENTAGES if is_size else ()
        could_be_shares = all(bet <= _LARGEST_IN_POTS or bet in percentages for _, bet in pairs)
        absurd = fmean(not _SMALLEST_IN_POTS <= bet / pot <= _LARGEST_IN_POTS for pot, bet in pairs)
        return could_be_shares and (absurd >= 1 / 5 if is_size else absurd > 1 / 2)


def _name(column: str) -> str:
    return column.replace("_", "'s ")


def _text(cell: object) -> str:
    if isinstance(cell, NotCalculated):
        return ""
    whole = isinstance(cell, float) and cell.is_integer()
    return unicodedata.normalize("NFC", f"{cell:.0f}" if whole else str(cell))


def _purpose(equity: float | None) -> Purpose | None:
    """Bluff or value. In between it is None, as equity cannot tell a draw from a weak pair."""
    if equity is None or BLUFF_EQUITY < equity < VALUE_EQUITY:
        return None
    return Purpose.BLUFF if equity <= BLUFF_EQUITY else Purpose.VALUE


def _street(cell: object) -> Street | None:
    if cell is None:
        return None
    word = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(cell)).lower())
    if street := _STREETS.get(word):
        return street
    raise WrongKindError(f"street must be preflop, flop, turn or river, not {quote(str(cell))}")
