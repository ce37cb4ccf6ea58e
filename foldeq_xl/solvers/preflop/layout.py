"""A tree laid out in arrays, with a row for each action and a column for each starting hand.

Decisions are ranked by how many actions they have. The rows hold every decision's first action
other than folding, then the second of those that have one, and so on, and last all the folds. So
whatever is done across a decision's actions is a few operations on whole blocks of rows.
"""

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.cards.deck import Indexes
from foldeq_xl.solvers.preflop.tree import START, Edge, Ending, Tree, TreeDecision
from foldeq_xl.solvers.row_sums import Array


class Layout:
    """A *range* is a row that is not a fold. The seats' ranges at the start come after those."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        counts = np.array([len(decision.actions) for decision in tree.decisions])
        ranked = np.argsort(-counts, kind="stable")
        self.ranks: list[int] = np.argsort(ranked).tolist()
        """Where each of the tree's decisions is in `decisions`."""
        self.decisions = [tree.decisions[place] for place in ranked]
        sizes = [int((counts > number).sum()) for number in range(1, counts.max())]
        *starts, self.ranges = np.cumsum([0, *sizes]).tolist()
        self._starts = [self.ranges, *starts]
        self._blocks = [(slice(at, at + n), slice(n)) for at, n in zip(starts, sizes, strict=True)]
        self.folds = slice(self.ranges, None)
        self.decision_of = indexes(np.concatenate([np.arange(n) for n in (*sizes, len(counts))]))
        self.actions = [
            decision.actions[number]
            for number, size in (*enumerate(sizes, 1), (0, len(counts)))
            for decision in self.decisions[:size]
        ]
        """By row."""

        self.seats = indexes([each.state.seat for each in self.decisions])
        self.reached_by = indexes([self.row_of(each.reached_by) for each in self.decisions])
        self.entered_with = indexes(
            [self.range_at(each, each.state.seat) for each in self.decisions]
        )
        """By decision: the range with which its seat comes to it."""
        self.range_before = self.entered_with[self.decision_of[: self.ranges]]
        self.own_turns = levels(np.where(self.range_before < self.ranges, self.range_before, -1))
        """The ranges of each seat's first actions, then of its second, and so on."""

    def row_of(self, edge: Edge) -> int:
        """-1 for the start."""
        return -1 if edge == START else self._starts[edge[1]] + self.ranks[edge[0]]

    def rows_of(self, place: int) -> list[int]:
        """The rows of one of the tree's decisions, with the fold first."""
        return [self.row_of((place, n)) for n in range(len(self.tree.decisions[place].actions))]

    def range_at(self, point: TreeDecision | Ending, seat: int) -> int:
        edge = point.last_actions[seat]
        return self.ranges + seat if edge == START else self.row_of(edge)

    def across(self, combine: np.ufunc, rows: Array) -> Array:
        """By decision: the sum, or the largest, of its actions' rows."""
        result = rows[self.folds].copy()
        for block, decisions in self._blocks:
            combine(result[decisions], rows[block], out=result[decisions])
        return result

    def spread(self, by_decision: Array) -> Array:
        """The same for each of a decision's rows."""
        return by_decision.take(self.decision_of, axis=0)


class PathProducts:
    """Multiplies rows along the paths of a tree, a level at a time."""

    def __init__(self, parents: Indexes) -> None:
        by_depth = levels(parents)
        self._order = np.concatenate([*by_depth, [0]])
        self.places = np.append(np.argsort(self._order[:-1]), len(parents))
        """Where each row is in the products. The last, for the start, is all 1."""
        ends = np.cumsum([len(level) for level in by_depth]).tolist()
        self._steps = [
            (slice(end - len(level), end), self.places[parents[level]])
            for level, end in zip(by_depth[1:], ends[1:], strict=True)
        ]

    def of(self, factors: Array) -> Array:
        products = factors.take(self._order, axis=0)
        products[-1] = 1
        for level, parents in self._steps:
            products[level] *= products.take(parents, axis=0)
        return products


def levels(parents: Indexes) -> list[Indexes]:
    """The rows with no parent, which is -1; then their children; and so on."""
    depths, above = np.zeros(len(parents), dtype=np.intp), parents
    while (above >= 0).any():
        depths += above >= 0
        above = np.where(above >= 0, parents[above], -1)
    return [np.flatnonzero(depths == depth) for depth in range(depths.max() + 1)]


def indexes(values: ArrayLike) -> Indexes:
    return np.array(values, dtype=np.intp)
