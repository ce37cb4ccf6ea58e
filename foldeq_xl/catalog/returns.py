"""The kinds of answer, and how each becomes cells. Hosts use only a kind's properties."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from foldeq_xl.catalog.cells import Answer, Cell, CellError, Rows
from foldeq_xl.core.tables import Column, Format, Table

TOO_LARGE = CellError("#NUM!", "the answer is too large to hold")
_VALUES = {
    Format.AMOUNT: "number",
    Format.SHARE: "share (0.25 is 25%)",
    Format.TEXT: "piece of range text",
}


class AnswerKind(ABC):
    format: Format
    single = False
    """Only single values can be spilled over ranges of arguments."""
    follows_first_argument = False
    columns: tuple[Column, ...] = ()
    """The columns, if the answer starts with a row of headings."""

    @abstractmethod
    def cells(self, answer: Any, first_argument: Rows) -> Answer: ...

    @property
    @abstractmethod
    def words(self) -> str:
        """What a Python caller gets."""

    def format_of(self, column: int) -> Format:
        return self.format


@dataclass(frozen=True)
class Value(AnswerKind):
    format: Format
    single = True

    @property
    def words(self) -> str:
        return f"One {_VALUES[self.format]}; an array of them if any argument is an array"

    def cells(self, answer: float | str, first_argument: Rows) -> Cell:
        return _cell(answer, TOO_LARGE)


@dataclass(frozen=True)
class Entries(AnswerKind):
    """One value per entry of the first argument: a row if that is a row, otherwise a column."""

    format: Format
    follows_first_argument = True

    @property
    def words(self) -> str:
        return f"A flat array, each entry one {_VALUES[self.format]}"

    def cells(self, answer: Any, first_argument: Rows) -> list[list[Cell]]:
        cells = [_cell(value, TOO_LARGE) for value in answer.ravel().tolist()]
        is_across = len(first_argument) == 1 and len(first_argument[0]) > 1
        return [cells] if is_across else [[cell] for cell in cells]


@dataclass(frozen=True)
class Grid(AnswerKind):
    """Rows of numbers with no headings."""

    format: Format
    gap: str = "there is no value here"
    """What a NaN means. It is shown as #N/A."""

    @property
    def words(self) -> str:
        return f"A 2-D array, each entry one {_VALUES[self.format]}, or NaN if {self.gap}"

    def cells(self, answer: Any, first_argument: Rows) -> list[list[Cell]]:
        missing = CellError("#N/A", self.gap)
        return [[_cell(value, missing) for value in row] for row in answer.tolist()]


@dataclass(frozen=True)
class Headed(AnswerKind):
    """A `Table`. Any columns that it has beyond those declared are in ``format``."""

    columns: tuple[Column, ...]
    format: Format = Format.AMOUNT

    @property
    def words(self) -> str:
        return f"A named tuple of arrays: {', '.join(column.field for column in self.columns)}"

    def cells(self, answer: Table, first_argument: Rows) -> list[list[Cell]]:
        columns = (
            [
                column.heading,
                *(_cell(value, "" if column.gap else TOO_LARGE) for value in each.tolist()),
            ]
            for column, each in zip(answer.columns, answer, strict=True)
        )
        return list(map(list, zip(*columns, strict=True)))

    def format_of(self, column: int) -> Format:
        return self.columns[column].format if column < len(self.columns) else self.format


def _cell(value: float | str, if_missing: Cell) -> Cell:
    if isinstance(value, str):
        return value
    return float(value) + 0.0 if math.isfinite(value) else if_missing  # + 0.0 turns -0 into 0


AMOUNT, SHARE, TEXT = Value(Format.AMOUNT), Value(Format.SHARE), Value(Format.TEXT)
LIST = Entries(Format.AMOUNT)
