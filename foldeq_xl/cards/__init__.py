"""Cards, ranges and all-in equity for hold'em, in numpy alone. docs/ranges.md is the guide."""

from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.cards.equity import equity_grid, multiway_equity, range_equity
from foldeq_xl.cards.filters import range_filter
from foldeq_xl.cards.nash import nash_call, nash_grids, nash_push
from foldeq_xl.cards.ranges import range_combos, range_folds, range_grid, range_percent, range_top
from foldeq_xl.cards.shove import folds_grid, shove_ev, shove_grid, shove_range

__all__ = [
    "HAND_NAMES",
    "equity_grid",
    "folds_grid",
    "multiway_equity",
    "nash_call",
    "nash_grids",
    "nash_push",
    "range_combos",
    "range_equity",
    "range_filter",
    "range_folds",
    "range_grid",
    "range_percent",
    "range_top",
    "shove_ev",
    "shove_grid",
    "shove_range",
]
