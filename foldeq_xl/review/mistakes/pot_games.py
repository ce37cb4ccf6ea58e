"""The game in which one street's real betting is a line."""

from math import ceil, floor
from typing import NamedTuple

from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.solvers.postflop.spot import Spot

_USUAL_SIZES, _RIVER_SIZES, _LATER_SIZES = [60], [50, 100], "75%"
_ORDINARY_SIZES = range(25, 111)
"""In percent. Any other bet of hero's is added to the usual sizes, and takes the place of none."""
_USUAL_RAISE = 3.0


class StreetBetting(NamedTuple):
    """One street's betting, in big blinds. The players take turns, and OOP is first."""

    board: str
    pot: float
    stack: float
    moves: tuple[tuple[Choice, float], ...]
    """Each choice, and the player's bet after it."""
    first_turn: int = 0
    is_under_way: bool = False
    """Whether it is the rest of a street, so that its first bet has been made already."""

    @property
    def bets(self) -> list[int]:
        """The turns with a bet or a raise."""
        return [turn for turn, (choice, _) in enumerate(self.moves) if choice is Choice.RAISE]

    def parts(self) -> list["StreetBetting"]:
        """A game has one raise. So a re-raise starts another, whose first bet is that raise."""
        if len(self.bets) < 3:
            return [self]
        bet, raise_, re_raise = self.bets[:3]
        matched, checks = self.moves[bet][1], raise_ % 2
        later = ((choice, level - matched) for choice, level in self.moves[raise_:])
        moves = (*[(Choice.CHECK, 0.0)] * checks, *later)
        amounts = self.pot + 2 * matched, self.stack - matched
        rest = StreetBetting(self.board, *amounts, moves, self.first_turn + raise_ - checks, True)
        return [self._replace(moves=self.moves[:re_raise]), *rest.parts()]


class StreetGame(NamedTuple):
    """The arguments of ACTION_EV, but for the line."""

    oop: str
    ip: str
    board: str
    pot: float
    stack: float
    bet_sizes: str
    raise_multiple: float
    locks: tuple[tuple[str, str], ...]
    later_sizes: str

    def spot(self) -> Spot:
        return Spot((3, 4, 5), *self)


def game_of(part: StreetBetting, oop: str, ip: str, hero: int) -> tuple[StreetGame, list[str]]:
    """The game, and each move as a step of its line.

    A size that villain bet is the only one. With a choice, the solver might never use it, and there
    would be no range to play against.
    """
    board, is_river = part.board.replace(" ", ""), len(part.board.split()) == 5
    usual = _RIVER_SIZES if is_river else _USUAL_SIZES
    steps, real = [choice.lower() for choice, _ in part.moves], []
    multiple, locks = _USUAL_RAISE, []
    if part.bets:
        turn, *raises = part.bets
        bet = part.moves[turn][1]
        percent = max(min(round(100 * bet / part.pot), floor(100 * part.stack / part.pot)), 1)
        real = ["all in" if bet >= part.stack else f"{percent}%"]
        steps[turn] = "all in" if bet >= part.stack else f"bet {percent}%"
        if raises:
            multiple = ceil(1000 * part.moves[raises[0]][1] / (percent * part.pot) - 1e-9) / 10
        if part.is_under_way:
            locks = [(", ".join(steps[: each + 1]), "random") for each in range(turn + 1)]
        if part.is_under_way or turn % 2 != hero:
            usual = []
        elif percent in _ORDINARY_SIZES:
            usual = sorted(usual, key=lambda size: abs(size - percent))[1:]
    sizes = ", ".join([*(f"{size}%" for size in usual), *real])
    tree = sizes, multiple, tuple(locks), "" if is_river else _LATER_SIZES
    return StreetGame(oop, ip, board, round(part.pot, 2), round(part.stack, 2), *tree), steps
