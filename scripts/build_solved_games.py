"""Rebuild foldeq_xl/solved_games/games.npz, after any change to the preflop solver.

Usage: python -m scripts.build_solved_games
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

import numpy as np

from foldeq_xl.core.errors import FoldeqError
from foldeq_xl.review.intake.workers import map_in_order
from foldeq_xl.solved_games.games import FILE, GAIN_STEPS, GAMES
from foldeq_xl.solved_games.shapes import Shape
from foldeq_xl.solvers.preflop.api import follow
from foldeq_xl.solvers.preflop.betting import RAISES, Move
from foldeq_xl.solvers.preflop.following import Point
from foldeq_xl.solvers.preflop.game import Game, read_game

MOST_ACTIONS, LONGEST_LINE = 3, 6
KINDS = ((Move.CALL, Move.CHECK), (Move.RAISE,), (Move.ALL_IN,))
LATE = ("HJ", "CO", "BTN", "SB", "BB")
LIMPS = ("UTG+1 call", "UTG+1 call, UTG+2 call", "UTG+1 call, UTG+2 call, LJ call")
CROWDED = (
    *(f"{limps}, {seat}" for limps in LIMPS for seat in LATE[:-1]),
    *(f"{limps}, HJ raise, {seat}" for limps in LIMPS[:2] for seat in LATE[2:]),
    *(f"{limps}, {raised}, UTG+1" for limps in LIMPS for raised in ("CO raise", "BB raise")),
    *(f"{limps}, CO raise, BB call, UTG+1" for limps in LIMPS[:2]),
    *(f"UTG+1 call, CO call, {raised}, UTG+1 call, CO" for raised in ("BTN raise", "BB raise")),
    "UTG+1 call, SB call, BB raise, SB",
    "UTG+1 call, HJ raise, BTN call, BB",
    "UTG+1 call, CO all in, UTG+1",
    "UTG+1 call, CO all in, BB",
    *(
        f"{opener} raise, {caller} call, {seat}"
        for opener, caller, seat in combinations(("UTG+1", *LATE), 3)
        if (opener, caller) in (("UTG+1", "HJ"), ("HJ", "CO"), ("CO", "BTN"), ("BTN", "SB"))
    ),
    *(f"UTG+1 raise, LJ call, HJ call, {seat}" for seat in LATE[2:]),
    *(f"UTG+1 raise, HJ {move}, {seat}" for move in ("raise", "all in") for seat in LATE[2:]),
    *(f"CO raise, BTN {move}, {seat}" for move in ("raise", "all in") for seat in LATE[3:]),
    "BTN raise, SB raise, BB",
    *(f"HJ raise, CO call, BB {move}, {seat}" for move in ("raise", "all in") for seat in LATE[:2]),
    "HJ raise, CO raise, BB call, HJ",
    "UTG+1 call, HJ raise, BTN raise, UTG+1",
    "HJ all in, CO call, BB",
    "HJ raise, CO raise, HJ raise, CO all in, HJ",
)
"""With more than two players in the pot. A line that a short game does not allow is left out."""


def two_player_spots(game: Game) -> Iterator[tuple[str, Point]]:
    """Each seat first in, and all that one opponent and it may then face, up to a 4-bet."""

    def from_here(line: str, seat: str, opponents: tuple[str, ...]) -> Iterator[tuple[str, Point]]:
        point, _ = follow(line + seat, game, ends_in_action=False)
        yield line + seat, point
        for action in point.answer().actions[1:] if len(point.state.line) < MOST_ACTIONS else ():
            if action.move in RAISES or not line:
                for other in opponents:
                    yield from from_here(f"{line}{seat} {action.move.value}, ", other, (seat,))

    for place, seat in enumerate(game.names[:-1]):
        yield from from_here("", seat, game.names[place + 1 :])


def row(point: Point, has_strategy: bool) -> dict[str, Any]:
    state, shape = point.state, Shape.of(point.state)
    actions, strategy, gains, _ = point.answer()
    raise_to = sum(action.to for action in actions if action.move is Move.RAISE)
    sizes = [raise_to, *(action.to for action in state.line), *[0] * LONGEST_LINE]
    taken = [strategy[[each.move in kind for each in actions]].sum(axis=0) for kind in KINDS]
    calling = point.gains_of(state.stay())
    raising = max_of(gains[[each.move in RAISES for each in actions]], otherwise=calling)
    return {
        "shapes": np.array(shape, dtype=np.float32),
        "sizes": sizes[: 1 + LONGEST_LINE],
        "percents": np.rint(100 * has_strategy * np.array([point.weights, *taken])).astype(
            np.uint8
        ),
        "gains": np.rint(GAIN_STEPS * np.array([calling, raising]) / shape.pot).astype(np.int16),
    }


def max_of(rows: Any, otherwise: Any) -> Any:
    return rows.max(axis=0) if len(rows) else otherwise


def solve(text: str) -> dict[str, Any]:
    game = read_game(text)
    rows = {spot: row(point, True) for spot, point in two_player_spots(game)}
    for spot in CROWDED if len(game.names) == 9 else ():
        with suppress(FoldeqError):
            rows.setdefault(spot, row(follow(spot, game, ends_in_action=False)[0], False))
    parts = {part: [each[part] for each in rows.values()] for part in next(iter(rows.values()))}
    return {
        f"{text}/{part}": np.array(values)
        for part, values in (parts | {"spots": list(rows)}).items()
    }


def main() -> None:
    from scripts.build_solved_games import solve  # under a name that the workers can import

    arrays: dict[str, Any] = {}
    for solved in map_in_order(solve, GAMES, os.cpu_count() or 1, batch_size=1):
        arrays |= solved
    np.savez_compressed(str(FILE), **arrays)


if __name__ == "__main__":
    main()
