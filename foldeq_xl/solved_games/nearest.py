"""What a decision's plays are worth, estimated from the stored spot that is most like it."""

from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from foldeq_xl.core.domains import Floats
from foldeq_xl.solved_games.games import (
    CASH,
    GAIN_STEPS,
    HEADS_UP,
    TOURNAMENTS,
    SolvedSpot,
    solved_spots,
)
from foldeq_xl.solved_games.shapes import Shape

_KEPT_AFTER_RAKE = 0.94
_NEAR = 1.0
_DISTANCES = {"callers": 0.6, "others": 0.6, "seat": 0.3, "raiser": 0.35, "in_position": 1.0}
"""For a difference of one. The blinds are further from each other, and from the rest."""
_BLIND, _PER_PRICE, _PER_DEPTH = 1.2, 3.0, 1.0
"""The last two are for a factor of e."""


class Estimate(NamedTuple):
    """Gains are for each of the 169 hands, against folding, as shares of the pot."""

    calling: Floats
    raising: Floats
    spot: SolvedSpot
    is_near: bool


def estimate(shape: Shape, seats: int, has_antes: bool, is_raked: bool) -> Estimate | None:
    """None if no stored spot has as many raises, with the seat in the same role."""
    games = HEADS_UP if seats == 2 else TOURNAMENTS if has_antes else CASH
    game = games[min(games, key=lambda depth: abs(log(depth / shape.depth)))]
    if not (alike := _by_kind(game).get(shape[:3])):
        return None
    spots, facts = alike
    distances = abs(facts - _facts(shape)).sum(axis=1)
    spot = spots[distances.argmin()]

    # A call collects the same share of the pot as it does there, at this decision's own price.
    stored, (calling, raising) = spot.shape, spot.gains / GAIN_STEPS
    collects = (calling * stored.pot + stored.to_call) / (stored.pot + stored.to_call)
    collects *= _KEPT_AFTER_RAKE ** (is_raked - (games is CASH))
    calling = (collects * (shape.pot + shape.to_call) - shape.to_call) / shape.pot
    return Estimate(calling, raising, spot, distances.min() <= _NEAR)


@cache
def _by_kind(game: str) -> dict[tuple[float, ...], tuple[list[SolvedSpot], Floats]]:
    kinds: dict[tuple[float, ...], list[SolvedSpot]] = {}
    for spot in solved_spots(game).values():
        if spot.shape.to_call:
            kinds.setdefault(spot.shape[:3], []).append(spot)
    return {kind: (its, np.array([_facts(s.shape) for s in its])) for kind, its in kinds.items()}


def _facts(shape: Shape) -> list[float]:
    """Scaled so that their differences add up to a distance."""
    return [
        *(getattr(shape, name) * each for name, each in _DISTANCES.items()),
        _BLIND * min(shape.seat, 2),
        _PER_PRICE * log(shape.odds),
        _PER_DEPTH * log(shape.depth),
    ]
