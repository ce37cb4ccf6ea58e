"""Cards, ranges and all-in equity for hold'em, in numpy alone."""

from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.cards.ranges import range_combos, range_folds, range_grid, range_percent, range_top

__all__ = ["HAND_NAMES", "range_combos", "range_folds", "range_grid", "range_percent", "range_top"]
