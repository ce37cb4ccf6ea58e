"""What each of hero's actions was worth after the flop, in a pot between two players.

Each street is solved with the sizes that were bet, and both ranges are then narrowed by what was
done. Every game goes to the solver as text, so that a formula can open the very same one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from foldeq_xl.cards.deck import combos, read_board
from foldeq_xl.cards.filters import range_filter
from foldeq_xl.cards.ranges import read_range
from foldeq_xl.cards.spelling import write_hands, write_range
from foldeq_xl.cards.strength import starting_hand
from foldeq_xl.core.domains import Floats
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.mistakes.pot_games import StreetBetting, StreetGame, game_of
from foldeq_xl.review.mistakes.preflop_prices import PreflopJob
from foldeq_xl.solvers.postflop.solving import SOLVES
from foldeq_xl.solvers.postflop.spot import Spot
from foldeq_xl.solvers.preflop.betting import Action

KEPT, ADDED = 0.02, 0.001
"""The share of each hand that stays in a range whatever is done, and hero's hand's least weight."""
RARE = 0.05
"""A line that the solution takes with under this share of a range says little of who takes it."""
AFTER_A_RARE_LINE, IN_DOUBT = 10, 2
"""The margin is so many times wider right after villain's, and wherever else a range is a guess."""

_CALLS_MULTIWAY, _KEPT_MULTIWAY = "pair+, draws", 0.1
"""Who stays in after a bet with three players or more, and the share of the rest that do."""


class Priced(NamedTuple):
    """One decision of hero's."""

    game: StreetGame
    line: str
    evs: dict[Choice, float]
    """In big blinds. A bet is of hero's own size if hero made one, and otherwise the best size."""
    doubt: int
    """How many times wider the margin must be."""


@dataclass(frozen=True)
class PotJob:
    preflop: PreflopJob
    last_action: Action
    seats: tuple[int, ...]
    """OOP's and IP's, at the table before the flop."""
    hero: int
    cards: str
    multiway_boards: tuple[str, ...]
    """For each earlier street with more than two players: its board if it had a bet, or blank."""
    rounds: tuple[StreetBetting, ...]

    usual_seconds: ClassVar = 2.5

    def answer(self) -> dict[tuple[str, int], Priced]:
        """By the board, and the turn on that street."""
        ranges = self.preflop.point().after(self.last_action).ranges
        texts = [write_hands(ranges[seat] / ranges[seat].max()) for seat in self.seats]
        walk = _Walk([read_range("range", text) for text in texts], self.hero, self.cards)
        for board in self.multiway_boards:
            walk.play_multiway(board)
        parts = (part for each in self.rounds for part in each.parts())
        return {(part.board, turn): priced for part in parts for turn, priced in walk.play(part)}


class _Walk:
    """The two ranges, as the hand goes on."""

    def __init__(self, ranges: list[Floats], hero: int, cards: str) -> None:
        self._ranges, self._hero, self._doubt = ranges, hero, 1
        self._cards = first, second = cards.split()
        self._alike = read_range("hero", starting_hand((first, second)))

    def play_multiway(self, board: str) -> None:
        self._doubt = IN_DOUBT
        if board:
            plays_on = read_range("range", range_filter("random", board, _CALLS_MULTIWAY))
            self._ranges = [
                weights * np.maximum(plays_on, _KEPT_MULTIWAY) for weights in self._ranges
            ]

    def play(self, part: StreetBetting) -> Iterator[tuple[int, Priced]]:
        game, steps = game_of(part, *self._as_text(part.board), self._hero)
        before = [read_range("range", text) for text in (game.oop, game.ip)]
        spot, self._ranges, doubt = game.spot(), list(before), self._doubt
        for turn, (choice, bet) in enumerate(part.moves):
            player = turn % 2
            taking = read_range("range", str(spot.range(steps[: turn + 1])))
            self._ranges[player] = np.maximum(taking, KEPT * before[player])
            is_answer = choice in (Choice.FOLD, Choice.CALL)
            if taking.sum() < RARE * before[player].sum() and not is_answer:
                self._doubt = IN_DOUBT
                doubt = max(doubt, IN_DOUBT if player == self._hero else AFTER_A_RARE_LINE)
            if player == self._hero and turn >= len(game.locks):
                line, own_size = ", ".join(steps[:turn]), 100 * bet / part.pot
                evs = self._evs(spot, line, own_size if choice is Choice.RAISE else None)
                yield part.first_turn + turn, Priced(game, line, evs, doubt)
        SOLVES.forget()  # a solution is large, and this one will not be asked for again

    def _as_text(self, board: str) -> tuple[str, str]:
        live = combos().without(read_board(board))
        ranges = [weights * live / (weights * live).max() for weights in self._ranges]
        ranges[self._hero] = np.maximum(ranges[self._hero], ADDED * self._alike * live)
        return write_range(ranges[0].round(3)), write_range(ranges[1].round(3))

    def _evs(self, spot: Spot, line: str, own_size: float | None) -> dict[Choice, float]:
        names, *columns = table = spot.action_evs(line)
        first, second = self._cards
        (row,) = np.flatnonzero(np.isin(names, [first + second, second + first]))
        evs, bets = {}, {}
        for action, column in zip(table.columns[1:], columns, strict=True):
            move, _, size = action.heading.partition(" ")
            if size:
                bets[float(size.removesuffix("%"))] = float(column[row])
            else:
                evs[Choice(move)] = float(column[row])
        if bets:
            size_of_note = min(
                bets, key=lambda size: abs(size - own_size) if own_size else -bets[size]
            )
            evs[Choice.RAISE] = bets[size_of_note]
        return evs
