"""Cards, ranges and all-in equity, in numpy alone. docs/ranges.md is the guide."""

from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.cards.equity import equity_grid, multiway_equity, range_equity
from foldeq_xl.cards.filters import range_filter
from foldeq_xl.cards.nash import nash_call, nash_grids, nash_push
from foldeq_xl.cards.omaha.equity import omaha_equity
from foldeq_xl.cards.omaha.ranges import omaha_percent
from foldeq_xl.cards.preflop_grids import call_grid, reraise_grid
from foldeq_xl.cards.range_algebra import range_best, range_both, range_minus, range_scale
from foldeq_xl.cards.range_tables import (
    bet_or_check,
    combo_equity,
    next_card_equity,
    range_breakdown,
)
from foldeq_xl.cards.ranges import (
    preflop_range as preflop_range,  # the charts alone; `foldeq_xl.preflop_range` also solves
)
from foldeq_xl.cards.ranges import (
    range_combos,
    range_folds,
    range_grid,
    range_percent,
    range_top,
)
from foldeq_xl.cards.shove import folds_grid, shove_ev, shove_grid, shove_range

__all__ = [
    "HAND_NAMES",
    "bet_or_check",
    "call_grid",
    "combo_equity",
    "equity_grid",
    "folds_grid",
    "multiway_equity",
    "nash_call",
    "nash_grids",
    "nash_push",
    "next_card_equity",
    "omaha_equity",
    "omaha_percent",
    "range_best",
    "range_both",
    "range_breakdown",
    "range_combos",
    "range_equity",
    "range_filter",
    "range_folds",
    "range_grid",
    "range_minus",
    "range_percent",
    "range_scale",
    "range_top",
    "reraise_grid",
    "shove_ev",
    "shove_grid",
    "shove_range",
]
