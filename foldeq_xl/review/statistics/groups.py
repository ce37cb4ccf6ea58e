"""What rows are grouped by, and the figures that any group has."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import StrEnum
from math import fsum, inf, sqrt
from typing import NamedTuple, TypeVar

from foldeq_xl.review.reading.hand import PLAY_MONEY, TOURNAMENT_CHIPS

Row = TypeVar("Row")
Key = TypeVar("Key", bound=Hashable)

MIN_BETS = 20
"""A group with fewer gets no verdict."""
MIN_HANDS = 30
"""With fewer hands, an interval from the normal approximation would be far too narrow."""
STANDARD_ERRORS = 1.96
"""Either side of the mean, for 95% confidence."""


class GameKind(StrEnum):
    CASH = "Cash"
    TOURNAMENT = "Tournament"
    PLAY_MONEY = "Play money"
    TYPED = "Typed log"


class Size(StrEnum):
    SMALL = "up to half pot"
    MEDIUM = "half to 3/4 pot"
    LARGE = "3/4 to full pot"
    OVERBET = "1 to 2 pots"
    HUGE = "over 2 pots"


SIZES = dict(zip(Size, (0.5, 0.75, 1.0, 2.0, inf), strict=True))
"""The largest bet in each band, in pots."""


class Mean(NamedTuple):
    value: float
    error: float
    """The standard error; infinite for a single amount."""


def game_of(money: str) -> GameKind:
    """The kind of game for a kind of money. Typed spots have "" as their money."""
    games = {
        "": GameKind.TYPED,
        TOURNAMENT_CHIPS: GameKind.TOURNAMENT,
        PLAY_MONEY: GameKind.PLAY_MONEY,
    }
    return games.get(money, GameKind.CASH)


def size_of(pots: float) -> Size:
    pots = round(pots, 9)
    return next(size for size, most in SIZES.items() if pots <= most)


def grouped(rows: Iterable[Row], key_of: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups: defaultdict[Key, list[Row]] = defaultdict(list)
    for row in rows:
        groups[key_of(row)].append(row)
    return dict(groups)


def in_order(key: Iterable[object]) -> list[tuple[int, str]]:
    """A sort key that puts enums in the order of their members, and blanks last."""
    return [
        (list(type(part)).index(part), "")
        if isinstance(part, StrEnum)
        else (0, str(part))
        if part
        else (99, "")
        for part in key
    ]


def average(amounts: Iterable[float | None]) -> float | None:
    """The mean of the amounts that are not None, or None if there are none."""
    known = [amount for amount in amounts if amount is not None]
    return fsum(known) / len(known) if known else None


def mean_of(amounts: Sequence[float]) -> Mean:
    count = len(amounts)
    mean = fsum(amounts) / count
    squares = fsum((amount - mean) ** 2 for amount in amounts)
    return Mean(mean, sqrt(squares / (count - 1) / count) if count > 1 else inf)
