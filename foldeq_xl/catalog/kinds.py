"""The kinds of argument, and how each is read from cells.

A `Number` is read one cell at a time, so that it can broadcast. A `Block` is read whole. Hosts look
at a kind's properties, never its class, so a new kind works in all of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from foldeq_xl.cards.deck import check_length
from foldeq_xl.cards.reraises import range_share
from foldeq_xl.catalog.cells import Rows, is_blank, number, used_size, value_of
from foldeq_xl.core import domains
from foldeq_xl.core.domains import Domain
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.core.numerals import quote
from foldeq_xl.solvers.table.naming import named_seats, seat_code
from foldeq_xl.solvers.table.stakes import has_headings

MAX_CELLS = 100_000
"""The most cells in one argument or one result, not counting trailing blanks."""


class Content(Enum):
    """What an argument's cells hold."""

    NUMBERS = auto()
    RANGES = auto()
    """Range text, or a number for a share of hands. Here 22 and "22" can differ."""
    WORDS = auto()


class CellLayout(Enum):
    """How an argument's cells make up its value."""

    CELL = auto()
    """One cell is one value, and a range of them broadcasts."""
    LIST = auto()
    TABLE = auto()
    JOINED = auto()
    """Any number of cells are the parts of one value."""


class Kind:
    """What a host may ask about any kind of argument."""

    content: Content
    layout: CellLayout
    blank_is_zero = False

    @property
    def broadcasts(self) -> bool:
        return self.layout is CellLayout.CELL

    @property
    def takes_one_number(self) -> bool:
        """Whether a lone number can be the whole argument. If not, a lone 0 was a blank cell."""
        return self.content is not Content.WORDS

    @property
    def each_number(self) -> Domain | None:
        """What every cell must hold, if each is one plain number."""
        return None


@dataclass(frozen=True)
class Number(Kind):
    """A single number. A range of them broadcasts."""

    domain: Domain
    content = Content.NUMBERS
    layout = CellLayout.CELL

    @property
    def words(self) -> str:
        return self.domain.words

    @property
    def each_number(self) -> Domain:
        return self.domain

    def read(self, name: str, cell: Any) -> float:
        value = cell if type(cell) is float and cell >= 0 else number(name, cell)
        if not self.domain.holds(value):
            raise self.domain.refusal(name, value)
        return value


@dataclass(frozen=True)
class Chips(Number):
    """An amount of chips or money. Text such as "5%" is a share of something, and no amount."""

    def read(self, name: str, cell: Any) -> float:
        if type(cell) is str and cell.rstrip().endswith("%"):
            number(name, cell)  # an error value, or text that is no number, has its own message
            raise WrongKindError(f"{name} must be an amount, and not a share such as {quote(cell)}")
        return Number.read(self, name, cell)


@dataclass(frozen=True)
class Share(Number):
    """A share of all hands, as a number or as range text."""

    content = Content.RANGES

    @property
    def words(self) -> str:
        return "a share of all hands, or range text"

    def read(self, name: str, cell: Any) -> float:
        if type(cell) is float and 0 <= cell <= 1:
            return super().read(name, cell)
        return super().read(name, float(range_share(name, value_of(name, cell))))


@dataclass(frozen=True)
class Spelled(Number):
    """A number that has spellings of its own, such as "2.5x"."""

    read_text: Callable[[str], float]

    def read(self, name: str, cell: Any) -> float:
        value = value_of(name, cell)
        return super().read(name, self.read_text(value) if isinstance(value, str) else value)


class Block(Kind, ABC):
    """An argument that takes all of its cells together."""

    words: str

    def read(self, name: str, rows: Rows) -> Any:
        """The argument's value, or None if every cell is blank."""
        height, width = used_size(rows)
        if height * width > MAX_CELLS:
            raise DomainError(f"{name} has more than {MAX_CELLS:,} cells")
        return self._read(name, rows, height, width) if height else None

    @abstractmethod
    def _read(self, name: str, rows: Rows, height: int, width: int) -> Any: ...


def _line(name: str, rows: Rows, height: int, width: int) -> list[Any]:
    """The cells of one row or column, which may end in blanks but has no gaps."""
    if height > 1 and width > 1:
        raise WrongKindError(f"{name} must be one row or one column")
    cells = [cell for row in rows[:height] for cell in row[:width]]
    for place, cell in enumerate(cells, 1):
        if is_blank(cell):
            raise WrongKindError(f"{name} has a blank at place {place}")
    return cells


class NumberList(Block):
    content, layout = Content.NUMBERS, CellLayout.LIST
    example = "{50;30}"

    def __init__(self, each: Number) -> None:
        self.each = each
        self.words = f"a row or column, each {each.words}"

    @property
    def each_number(self) -> Domain:
        return self.each.domain

    def _read(self, name: str, rows: Rows, height: int, width: int) -> list[float]:
        cells = _line(name, rows, height, width)
        lone = str(value_of(name, cells[0])).strip() if len(cells) == 1 else ""
        if "," in lone or " " in lone:  # "50,30" is not 50.3, nor "500 300" half a million
            raise WrongKindError(
                f"{name} must be cells or an array such as {self.example}, not text"
            )
        return [self.each.read(name, cell) for cell in cells]


class SpelledList(Block):
    """A list whose cells may be numbers or text, which the function itself reads."""

    content, layout = Content.NUMBERS, CellLayout.LIST

    def __init__(self, words: str) -> None:
        self.words = words

    def _read(self, name: str, rows: Rows, height: int, width: int) -> list[float | str]:
        return [value_of(name, cell) for cell in _line(name, rows, height, width)]


@dataclass(frozen=True)
class SeatNumber(Number):
    """A seat's number or its name. Only the function knows the table, so a name becomes a code."""

    @property
    def words(self) -> str:
        return f'{self.domain.words}, or a name such as "BTN"'

    def read(self, name: str, cell: Any) -> float:
        return seat_code(cell) or Number.read(self, name, cell)


class SeatList(NumberList):
    """A list of seats, possibly empty. Blanks and zeros are ignored."""

    blank_is_zero = True
    example = "{1;2}"

    def _read(self, name: str, rows: Rows, height: int, width: int) -> list[float]:
        cells = (cell for row in rows[:height] for cell in row[:width] if not is_blank(cell))
        seats = [seat for cell in cells if cell is False or cell != 0 for seat in named_seats(cell)]
        return super()._read(name, [seats], 1, len(seats))


class AmountsBySeat(NumberList):
    """An amount for each seat. A blank is 0, and keeps its place."""

    blank_is_zero = True
    _MOST_SEATS = 10

    def _read(self, name: str, rows: Rows, height: int, width: int) -> list[float]:
        if width == 1 and len(rows) > 1:
            height = min(len(rows), max(height, self._MOST_SEATS))
        elif height == 1:
            width = min(len(rows[0]), max(width, self._MOST_SEATS))
        cells = [[0.0 if is_blank(cell) else cell for cell in row[:width]] for row in rows[:height]]
        return super()._read(name, cells, height, width)


class CountedStacks(NumberList):
    """Stacks in a list, or under the headings Stack and Players. Blanks and zeros are nobody."""

    layout = CellLayout.TABLE
    blank_is_zero = True

    def __init__(self) -> None:
        super().__init__(AMOUNT)
        self.words = "a row or column of stacks, or two columns headed Stack and Players"

    def _read(self, name: str, rows: Rows, height: int, width: int) -> Any:
        if height == width == 1 and len(rows[0]) != 2:
            return super()._read(name, rows, height, width)
        top = int(has_headings(rows[0][:width]))
        return [row[: max(width, 2)] for row in rows[:top]] + [
            [0.0 if is_blank(cell) else self.each.read(name, cell) for cell in row[: max(width, 2)]]
            for row in rows[top:height]
        ]


class ShareTable(Block):
    """What each player gives to each other. The diagonal is ignored."""

    content, layout = Content.NUMBERS, CellLayout.TABLE
    blank_is_zero = True
    words = "a square of shares; blanks are 0"
    _MAX_PLAYERS = 300

    @property
    def each_number(self) -> Domain:
        return domains.PROBABILITY

    def read(self, name: str, rows: Rows) -> list[list[float]]:
        # An all-blank table is not a missing argument: it means that nobody swapped.
        return super().read(name, rows) or self._read(name, rows, 0, 0)

    def _read(self, name: str, rows: Rows, height: int, width: int) -> list[list[float]]:
        if max(height, width) > self._MAX_PLAYERS:
            raise DomainError(f"{name} has more than {self._MAX_PLAYERS} players")
        return [
            [
                0.0 if i == j or is_blank(cell) else PROBABILITY.read(name, cell)
                for j, cell in enumerate(row[: self._MAX_PLAYERS])
            ]
            for i, row in enumerate(rows[: self._MAX_PLAYERS])
        ]


class NumberOrGrid(Block):
    """One number for every starting hand, or a 13 x 13 grid with one for each."""

    content, layout = Content.NUMBERS, CellLayout.TABLE

    def __init__(self, each: Number, or_word: str) -> None:
        self.each, self.or_word = each, or_word
        self.words = f"a number {each.words}, or a 13 x 13 grid of them"

    def _read(self, name: str, rows: Rows, height: int, width: int) -> Any:
        if height == width == 1 and len(rows) != 13:
            is_word = str(rows[0][0]).strip().lower() == self.or_word
            return self.or_word if is_word else self.each.read(name, rows[0][0])
        cells = [row[:width] for row in rows[:height]]
        if (height, width) != (13, 13) or any(is_blank(cell) for row in cells for cell in row):
            raise WrongKindError(f"{name} must be one number, or a 13 x 13 grid with no blanks")
        return [[self.each.read(name, cell) for cell in row] for row in cells]


class _Curve(Block):
    content, layout = Content.NUMBERS, CellLayout.TABLE
    words = "a curve's name, or two columns of points"

    @property
    def takes_one_number(self) -> bool:
        return False

    def _read(self, name: str, rows: Rows, height: int, width: int) -> Any:
        if height == width == 1:
            return value_of(name, rows[0][0])
        points = [row[:width] for row in rows[:height] if not all(map(is_blank, row))]
        if any(is_blank(cell) for point in points for cell in point):
            raise WrongKindError(f"{name} needs both a bet size and a fold rate in every row")
        return [[number(name, cell) for cell in point] for point in points]


class _Locks(Block):
    content, layout = Content.WORDS, CellLayout.TABLE
    words = "two columns: a line, and a range or filter words"

    def _read(self, name: str, rows: Rows, height: int, width: int) -> Rows:
        return [
            [None if is_blank(cell) else value_of(name, cell) for cell in row[: max(width, 2)]]
            for row in rows[:height]
        ]


class _Hands(Block):
    content, layout = Content.RANGES, CellLayout.JOINED
    words = "range text, a chart's name, a top share, a run of cells or a 13 x 13 grid of weights"

    def _read(self, name: str, rows: Rows, height: int, width: int) -> Any:
        if len(rows) == len(rows[0]) == 13:
            height = width = 13
        elif len(rows) > 1 and len(rows[0]) > 1:  # stay 2-D, or a weight would be read as a share
            height, width = max(height, 2), max(width, 2)
        cells = [
            [None if is_blank(cell) else value_of(name, cell) for cell in row[:width]]
            for row in rows[:height]
        ]
        return cells[0][0] if height == width == 1 else cells


class _OmahaHands(_Hands):
    words = "Omaha range text, a top share, or a run of cells"


class _Players(SpelledList):
    content = Content.RANGES


class _Text(Block):
    """Text, which may be spread over a run of cells."""

    content, layout = Content.WORDS, CellLayout.JOINED

    def __init__(self, words: str, separator: str) -> None:
        self.words, self.separator = words, separator

    def _read(self, name: str, rows: Rows, height: int, width: int) -> str:
        cells = [cell for row in rows[:height] for cell in row[:width] if not is_blank(cell)]
        values = [value_of(name, cell) for cell in cells]
        if not all(isinstance(value, str) for value in values):
            raise WrongKindError(f"{name} must be {self.words}, not a number")
        check_length(name, sum(len(str(value)) for value in values))
        return self.separator.join(map(str, values))


NUMBER = Number(domains.NUMBER)
RATIO = Number(domains.AMOUNT)
AMOUNT = Chips(domains.AMOUNT)
POSITIVE = Chips(domains.POSITIVE)
PROBABILITY = Number(domains.PROBABILITY)
POSITIVE_PROBABILITY = Number(domains.POSITIVE_PROBABILITY)
CORRELATION = Number(domains.CORRELATION)
COUNT = Number(domains.COUNT)
ORDINAL = Number(domains.ORDINAL)
SHARE = Share(domains.PROBABILITY)
POSITIVE_SHARE = Share(domains.POSITIVE_PROBABILITY)

SHARE_TABLE = ShareTable()
CURVE = _Curve()
LOCKS = _Locks()
HANDS = _Hands()
OMAHA_HANDS = _OmahaHands()
PLAYERS = _Players("a row or column of ranges")
CARDS = _Text("cards such as Ks7d2c", " ")
SPOT = _Text('actions such as "CO raise 2.2, BB"', ", ")
GAME = _Text('a game such as "9 max 25bb, bb ante"', ", ")
POSITION = _Text('"IP" or "OOP"', " ")
LINE = _Text('actions such as "check, bet 75%"', ", ")
HOLDINGS = _Text('words such as "top pair+, flush draw"', ", ")
