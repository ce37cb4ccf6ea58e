"""One player's part in one round of play, on all the lines that lead to that round.

An array has a column for each hand. It has a row for the start of each line, and then a row for
every action that the player could take. For the first player in a round with one bet::

    row 0   the start
    row 1   check          } the first turn, which follows row 0
    row 2   bet            }
    row 3   check, fold    } the second turn, which follows row 1
    row 4   check, call    }

Whatever is done for a decision is done for a whole turn's rows at once.

- A *strategy* holds the chance of each action at its decision, and 1 for the starts.
- A *reach* holds the weight with which a hand makes all of its own choices up to that row.
- *Values* are counterfactual: what a hand wins, summed over the opponent's reach.
"""

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.deck import Indexes
from foldeq_xl.solvers.engine.tree import Lock
from foldeq_xl.solvers.row_sums import SMALL, Array, RowSums, in_each_precision


class DecisionRows(NamedTuple):
    """One decision. Its methods take and give arrays of its own rows."""

    name: Hashable
    rows: slice
    turn: int
    """How many actions the player has already taken in this round."""
    before: int
    """The row of the player's own last action."""
    faced: int
    """The row of the opponent's last action."""
    lock: Lock | None

    @property
    def actions(self) -> int:
        return int(self.rows.stop - self.rows.start)

    def free_part(self, array: Array, otherwise: float = 0.0) -> Array:
        """The array, with ``otherwise`` for each action that is locked."""
        return np.where(self.lock.is_free, array, otherwise) if self.lock else array

    def with_locks(self, free_shares: Array) -> Array:
        """The whole strategy, from how the free actions share what the locks leave."""
        return self.lock.shares + self.lock.left * free_shares if self.lock else free_shares

    def best(self, values: Array) -> Array:
        """The value of the best play."""
        best_free = self.free_part(values, -np.inf).max(axis=0)
        if not self.lock:
            return best_free
        locked = (self.lock.shares * values).sum(axis=0)
        return locked + self.lock.left * np.where(self.lock.has_choice, best_free, 0)


class _Turn(NamedTuple):
    """All of the player's first actions, or all the second, and so on."""

    rows: slice
    parents: Indexes
    """For each of those rows: that of the player's action before it."""
    earlier_rows: slice
    """Those of the turn before, or of the starts."""
    sums_by_parent: RowSums


class _DecisionTotals:
    """Combines each action's row with the total of its decision's rows. A start stands alone."""

    def __init__(self, lines: int, decisions: Sequence[DecisionRows], columns: int) -> None:
        counts = [1] * lines + [decision.actions for decision in decisions]
        owners = np.arange(len(counts)).repeat(counts)
        is_small = len(owners) ** 2 * columns <= SMALL
        self._same_decision = in_each_precision(owners[:, None] == owners) if is_small else None
        self._blocks: list[tuple[slice, int]] = []
        """The rows of neighbouring decisions with equally many actions, and that number."""
        start = 0
        for count, neighbours in groupby(counts):
            end = start + count * len(list(neighbours))
            self._blocks.append((slice(start, end), count))
            start = end

    def apply(self, operation: np.ufunc, rows: Array, summed: Array) -> None:
        """Replace ``rows`` by ``operation(rows, the totals of summed)``."""
        if self._same_decision:
            operation(rows, self._same_decision[rows.dtype.char] @ summed, out=rows)
            return
        for block, count in self._blocks:
            by_decision = -1, count, rows.shape[1]
            these, terms = rows[block].reshape(by_decision), summed[block].reshape(by_decision)
            operation(these, terms.sum(axis=1, keepdims=True), out=these)


class PlayerSide:
    def __init__(self, lines: int, decisions: Sequence[DecisionRows], columns: int) -> None:
        """The decisions are in order of their rows, and so of their turns."""
        self.lines, self.decisions = lines, decisions
        self.shape = decisions[-1].rows.stop if decisions else lines, columns
        self._locked = [(decision.rows, decision.lock) for decision in decisions if decision.lock]
        self._totals = _DecisionTotals(lines, decisions, columns)

        self._turns: list[_Turn] = []
        earlier = slice(0, lines)
        for _, its_decisions in groupby(decisions, lambda decision: decision.turn):
            parents = [each.before for each in its_decisions for _ in range(each.actions)]
            rows = slice(earlier.stop, earlier.stop + len(parents))
            owners = [parent - earlier.start for parent in parents]
            sums = RowSums.by_owner(owners, earlier.stop - earlier.start, columns)
            self._turns.append(_Turn(rows, np.array(parents, dtype=np.intp), earlier, sums))
            earlier = rows

    def reach(self, strategy: Array, entering: Array) -> Array:
        """The reach of every row, from that of the starts."""
        reach = np.empty_like(strategy)
        reach[: self.lines] = entering
        for rows, parents, _, _ in self._turns:
            np.multiply(strategy[rows], reach.take(parents, axis=0), out=reach[rows])
        return reach

    def follow(self, strategy: Array, values: Array) -> Array:
        """Add to each row's value what the strategy wins later in the round.

        Returns each action's value times its chance.
        """
        weighted = np.empty_like(values)
        weighted[: self.lines] = 0
        for rows, _, earlier_rows, sums_by_parent in reversed(self._turns):
            np.multiply(strategy[rows], values[rows], out=weighted[rows])
            values[earlier_rows] += sums_by_parent.of(weighted[rows])
        return weighted

    def regret(self, strategy: Array, values: Array) -> None:
        """As `follow`, and then leave each free action only what it gains over the strategy."""
        self._totals.apply(np.subtract, values, self.follow(strategy, values))
        for rows, lock in self._locked:
            # A free action can take over only the share that the locks leave.
            won_by_the_free = (lock.is_free * strategy[rows] * values[rows]).sum(axis=0)
            values[rows] = lock.left * values[rows] - won_by_the_free

    def share_out(self, amounts: Array) -> Array:
        """Turn amounts above 0 into the strategy that plays the free actions in that proportion."""
        self._totals.apply(np.divide, amounts, amounts)
        for rows, lock in self._locked:
            free = lock.is_free * (amounts[rows] + 1e-30)
            total = np.where(lock.has_choice, free.sum(axis=0), 1)
            amounts[rows] = lock.shares + lock.left * free / total
        return amounts
