"""The heads-up flop, turn and river, as games for the engine.

`spot` reads the cells, and `plans` decides how to solve them. `betting` gives a game its tree,
which `locks` may constrain. Its cards are exact `streets`, or `buckets` after a flop, and hands are
compared by `matrices` or at a `showdown`. `settling` runs the engine, `tidying` rounds its answer,
and `solution` keeps the result.
"""

from foldeq_xl.solvers.postflop.api import (
    action_ev,
    flop_ev,
    flop_range,
    flop_strategy,
    flop_summary,
    river_ev,
    river_range,
    river_strategy,
    river_summary,
    turn_ev,
    turn_range,
    turn_strategy,
    turn_summary,
)

__all__ = [
    "action_ev",
    "flop_ev",
    "flop_range",
    "flop_strategy",
    "flop_summary",
    "river_ev",
    "river_range",
    "river_strategy",
    "river_summary",
    "turn_ev",
    "turn_range",
    "turn_strategy",
    "turn_summary",
]
