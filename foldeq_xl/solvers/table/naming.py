"""Seats as users give them: a place in their list of stacks, counting from 1, or a name.

A sheet can ask about many seats at once, as an array of numbers. So a name travels as a code.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.core.domains import AMOUNT, Domain, Floats
from foldeq_xl.core.errors import DomainError
from foldeq_xl.core.positions import SEAT_NAMES, seat_at, seat_name

MAX_PLAYERS = 9
SEAT = Domain(f"a whole number from 1 to {MAX_PLAYERS}", low=1, high=MAX_PLAYERS, whole=True)
_CODES = {name: -1e9 - place for place, name in enumerate(SEAT_NAMES)}
_NAMES = {code: name for name, code in _CODES.items()}


def seat_code(cell: Any) -> float | None:
    """The code for a seat's name, or None for anything else."""
    return _CODES.get(seat_name(cell) or "") if isinstance(cell, str) else None


def named_seats(cell: Any) -> list[Any]:
    """The names in text such as "BTN, SB". Anything else stays as it is."""
    words = cell.replace(",", " ").split() if isinstance(cell, str) else []
    return words if words and all(map(seat_code, words)) else [cell]


def check_seats(name: str, given: Any) -> Floats:
    """Each seat as its number or its code."""
    cells = np.array(given, dtype=object)
    numbers = np.reshape([seat_code(cell) or cell for cell in cells.flat], cells.shape)
    is_named = np.isin(numbers, list(_NAMES))
    SEAT.check(name, numbers[~is_named])
    return numbers.astype(np.float64)


@dataclass(frozen=True)
class ListedStacks:
    """The user's list of stacks, in which a player who is out has 0."""

    stacks: tuple[float, ...]

    @classmethod
    def of(cls, stacks: ArrayLike) -> "ListedStacks":
        listed = cls(tuple(AMOUNT.check_list("stacks", stacks).tolist()))
        if not 2 <= (players := len(listed.places)) <= MAX_PLAYERS:
            raise DomainError(f"stacks must have 2 to {MAX_PLAYERS} players, not {players:,}")
        return listed

    @property
    def places(self) -> list[int]:
        """Where in the list each player who is dealt in stands, counting from 0."""
        return [place for place, stack in enumerate(self.stacks) if stack]

    @property
    def dealt_in(self) -> tuple[float, ...]:
        return tuple(filter(None, self.stacks))

    def seat(self, name: str, number: float) -> int:
        """The place of a seat among those who are dealt in, counting from 0."""
        places = self.places
        if number in _NAMES:
            return seat_at(_NAMES[number], len(places))
        if number > places[-1] + 1:
            raise DomainError(
                f"{name} must be from 1 to {places[-1] + 1}, as stacks has that many players"
            )
        if number - 1 not in places:
            raise DomainError(f"{name} names seat {number:g}, which has no chips")
        return places.index(int(number) - 1)
