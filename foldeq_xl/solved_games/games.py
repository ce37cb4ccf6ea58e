"""The stored games, and their spots."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from foldeq_xl.core.domains import Floats
from foldeq_xl.solved_games.shapes import Shape
from foldeq_xl.solvers.preflop.game import CHARTS_GAME, USUAL_RAKE

FILE = files(__package__) / "games.npz"
CASH = {bb: f"9 max {bb}bb, {USUAL_RAKE}" for bb in (10, 15, 22, 32, 48, 70, 100, 150, 250)}
TOURNAMENTS = {bb: f"9 max {bb}bb, bb ante" for bb in (7, 11, 15, 20, 25, 30, 40, 50, 70, 100, 200)}
HEADS_UP = {bb: f"heads-up {bb}bb" for bb in (6, 9, 12, 17, 25, 40, 65, 100, 200)}
GAMES = (CHARTS_GAME, *CASH.values(), *TOURNAMENTS.values(), *HEADS_UP.values())
GAIN_STEPS = 100
"""Gains are stored in so many steps to a pot."""


class SolvedSpot(NamedTuple):
    """One decision. Each array has a figure for each of the 169 hands."""

    shape: Shape
    sizes: tuple[float, ...]
    """What each action so far made its seat's bet."""
    raise_to: float
    """The raise on offer that is not all in, or 0."""
    percents: Floats
    """How often the hand gets here; and then calls or checks, raises, and goes all in."""
    gains: Floats
    """By calling and by the better raise, against folding, in `GAIN_STEPS`."""

    @property
    def weights(self) -> Floats:
        return self.percents[0] / 100

    @property
    def strategy(self) -> Floats:
        """How often it calls, raises and goes all in."""
        return self.percents[1:] / 100


@cache
def solved_spots(game: str) -> dict[str, SolvedSpot]:
    """By the spot, typed without its sizes: "BTN raise, BB all in, BTN"."""
    parts = "spots", "shapes", "sizes", "percents", "gains"
    with FILE.open("rb") as file, np.load(file) as stored:
        spots, shapes, sizes, percents, gains = (stored[f"{game}/{part}"] for part in parts)
    return {
        spot: SolvedSpot(Shape(*shape), tuple(filter(None, earlier)), raise_to, *arrays)
        for spot, shape, (raise_to, *earlier), *arrays in zip(
            spots.tolist(), shapes.tolist(), sizes.tolist(), percents, gains, strict=True
        )
    }
