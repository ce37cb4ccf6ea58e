"""Push or fold for a whole table, in prize money.

`game` lists the decisions, `gains` values a strategy, and `equilibrium` improves it. `judge` runs
the same rounds for a single decision in chips, and stops early.
"""

from foldeq_xl.solvers.push_fold.api import push_fold_grid, push_fold_range, push_fold_table

__all__ = ["push_fold_grid", "push_fold_range", "push_fold_table"]
