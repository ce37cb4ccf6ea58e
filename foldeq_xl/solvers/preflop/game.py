"""A game before the flop, and how it is typed: "9 max 25bb, bb ante". Amounts are in big blinds."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.cards.deck import Cells, check_length, filled_cells, plain
from foldeq_xl.core.domains import AMOUNT, Domain, Floats
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.core.numerals import quote
from foldeq_xl.core.positions import position_names
from foldeq_xl.solvers.table.naming import MAX_PLAYERS
from foldeq_xl.solvers.table.seats import Seats
from foldeq_xl.solvers.table.stakes import Stakes

USUAL_RAKE = "rake 5% cap 3"
CHARTS_GAME = f"6 max 100bb, {USUAL_RAKE}"
STACK = Domain("from 0.01 to 1,000 big blinds", low=0.01, high=1000)

_AMOUNT = r"(\d{1,9}(?:\.\d{1,12})?|\.\d{1,12})"
_PARTS = {
    "heads-up": r"heads[- ]?up|hu\b",
    "full ring": r"full[- ]?ring",
    "seats": r"(\d{1,9})[- ]?(?:max|handed|seats|players)",
    "bb ante": rf"(?:bb|big[- ]blind)[- ]ante(?: {_AMOUNT}(?![\d.]*[- ]?(?:max|handed|bb)))?",
    "ante": rf"antes? {_AMOUNT}(?: ?bb)?(?![\d.]* ?%)",
    "straddle": rf"straddle(?: {_AMOUNT}(?![\d.]*[- ]?(?:max|handed|bb)))?",
    "small blind": rf"(?:sb|small blind) {_AMOUNT}(?: ?bb)?",
    "no rake": r"no rake",
    "rake": rf"rake {_AMOUNT} ?%",
    "cap": rf"cap {_AMOUNT}(?: ?bb)?",
    "depth": rf"{_AMOUNT} ?bbs?(?: deep)?",
}
_SYNONYMS = {"heads-up": ("seats", 2), "full ring": ("seats", 9), "no rake": ("rake", 0)}
_UNLESS_GIVEN = {"bb ante": 1, "straddle": 2}
_MOST = {"ante": 2, "bb ante": 10, "straddle": 10, "small blind": 1, "rake": 20}
_EXAMPLES = '"6 max 100bb", "9 max 25bb, bb ante" or "8 max 200bb, straddle, rake 5% cap 3"'


@dataclass(frozen=True)
class Game:
    seats: Seats
    rake: float = 0.0
    """The share of a pot that sees a flop, up to ``cap``."""
    cap: float = np.inf
    stakes: Stakes | None = None
    """None when it is played for chips."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return position_names(len(self.seats))

    @cached_property
    def most(self) -> tuple[float, ...]:
        """What each seat can bet, beyond its ante."""
        return tuple((self.seats.live - self.seats.ante).tolist())

    @property
    def blind(self) -> float:
        """What it costs to limp."""
        return self.seats.straddle or 1.0

    def raked(self, pots: Floats) -> Floats:
        return np.minimum(self.rake * pots, self.cap)


def read_game(
    text: Cells, stacks: ArrayLike = (), payouts: ArrayLike = (), others: Any = ()
) -> Game:
    """
    >>> game = read_game("heads-up 20bb, ante 0.125")
    >>> game.seats.stacks, game.seats.ante
    ((20.0, 20.0), 0.125)
    """
    typed, has_prizes = " ".join(map(str, filled_cells(text))), bool(np.size(payouts))
    parts = _parts(typed or CHARTS_GAME)
    if "rake" in parts and has_prizes and typed:
        raise DomainError("game cannot have a rake when there are payouts")
    if "cap" in parts and "rake" not in parts:
        raise WrongKindError('game has a cap and no rake; type both, as in "rake 5% cap 3"')
    if np.size(others) and not has_prizes:
        raise DomainError("others count only with payouts")
    seats = Seats(
        _stacks(parts, stacks),
        big_blind=1.0,
        small_blind=parts.get("small blind", 0.5),
        ante=parts.get("ante", 0.0),
        bb_ante=parts.get("bb ante", 0.0),
        straddle=parts.get("straddle", 0.0),
    )
    if "straddle" in parts and (len(seats) < 3 or seats.straddle <= 1):
        raise DomainError("a straddle needs three seats or more, and must be over one big blind")
    if has_prizes:
        return Game(seats, stakes=Stakes.of(seats.stacks, payouts, others))
    return Game(seats, parts.get("rake", 0) / 100, parts.get("cap", np.inf))


def _parts(typed: str) -> dict[str, float]:
    check_length("game", len(typed))
    if comma := re.search(r"\d,\d", typed):
        raise WrongKindError(f"game has {quote(comma[0])}; type a decimal point, or a space")
    parts: dict[str, float] = {}
    for phrase in re.split("[,;]", plain(typed)):
        rest = " ".join(phrase.split())
        while rest:
            matches = ((name, re.match(pattern, rest)) for name, pattern in _PARTS.items())
            name, found = next((each for each in matches if each[1]), ("", None))
            if not found:
                raise WrongKindError(f"game has {quote(rest)}; type it as in {_EXAMPLES}")
            name, amount = _SYNONYMS.get(name) or (name, found[1] or _UNLESS_GIVEN[name])
            if parts.setdefault(name, float(amount)) != float(amount):
                raise WrongKindError(f"game gives the {name} twice")
            if parts[name] > _MOST.get(name, np.inf):
                unit = "%" if name == "rake" else " big blinds"
                raise DomainError(f"game's {name} must be at most {_MOST[name]}{unit}")
            rest = rest[found.end() :].lstrip()
    return parts


def _stacks(parts: dict[str, float], listed: ArrayLike) -> tuple[float, ...]:
    stacks = STACK.check_list("stacks", listed) if np.size(listed) else AMOUNT.check("stacks", ())
    seats = int(parts.get("seats", len(stacks)))
    if not stacks.size and not parts.keys() >= {"seats", "depth"}:
        raise WrongKindError(f"game needs the seats and the depth, as in {_EXAMPLES}")
    if not 2 <= seats <= MAX_PLAYERS:
        raise DomainError(f"game must have 2 to {MAX_PLAYERS} seats, not {seats:,}")
    if not stacks.size:
        return (STACK.check_one("game's depth", parts["depth"]),) * seats
    if len(stacks) != seats:
        raise DomainError(f"stacks has {len(stacks)} players, but game has {seats} seats")
    return tuple(stacks.tolist())
