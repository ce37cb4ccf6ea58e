"""One player's part in one round of play, on all the lines that lead to that round.

An array has a row for the start of each line, and then a row for every action that the player
could take.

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
from foldeq_xl.solvers.products import Array, product
from foldeq_xl.solvers.row_sums import SMALL, RowSums, in_each_precision


class Choice(NamedTuple):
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
    above: slice
    """The rows of the turn before."""
    to_parents: RowSums


class _Siblings:
    """Sets each action's row against the sum of those of its decision."""

    def __init__(self, lines: int, choices: Sequence[Choice], columns: int) -> None:
        counts = [1] * lines + [choice.rows.stop - choice.rows.start for choice in choices]
        owners = np.arange(len(counts)).repeat(counts)
        is_small = len(owners) ** 2 * columns <= SMALL
        self._matrix = in_each_precision(owners[:, None] == owners) if is_small else None
        self._runs, start = [], 0
        for count, run in groupby(counts):
            self._runs.append((slice(start, start := start + count * len(list(run))), count))

    def apply(self, operation: np.ufunc, rows: Array, summed: Array) -> None:
        if self._matrix:
            operation(rows, product(self._matrix[rows.dtype.char], summed), out=rows)
            return
        for run, count in self._runs:
            these, terms = (each[run].reshape(-1, count, rows.shape[1]) for each in (rows, summed))
            operation(these, terms.sum(axis=1, keepdims=True), out=these)


class Side:
    def __init__(self, lines: int, choices: Sequence[Choice], columns: int) -> None:
        """The choices are in order of their rows, and so of their turns."""
        self.lines, self.choices = lines, choices
        self.shape = choices[-1].rows.stop if choices else lines, columns
        self._locked = [(choice.rows, choice.lock) for choice in choices if choice.lock]

        self._siblings = _Siblings(lines, choices, columns)
        self._turns: list[_Turn] = []
        above = slice(0, lines)
        for _, its_choices in groupby(choices, lambda choice: choice.turn):
            parents = [c.before for c in its_choices for _ in range(c.rows.start, c.rows.stop)]
            turn = slice(above.stop, above.stop + len(parents))
            owners = [parent - above.start for parent in parents]
            sums = RowSums.by_owner(owners, above.stop - above.start, columns)
            self._turns.append(_Turn(turn, np.array(parents, dtype=np.intp), above, sums))
            above = turn

    def reach(self, strategy: Array, entering: Array) -> Array:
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
        for rows, _, above, to_parents in reversed(self._turns):
            part = values[above]
            part += to_parents.of(np.multiply(strategy[rows], values[rows], out=weighted[rows]))
        return weighted

    def regret(self, strategy: Array, values: Array) -> None:
        """As `follow`, and then leave each free action only what it gains over the strategy."""
        self._siblings.apply(np.subtract, values, self.follow(strategy, values))
        for rows, lock in self._locked:
            free = (lock.is_free * strategy[rows] * values[rows]).sum(axis=0)
            values[rows] = lock.left * values[rows] - free

    def share_out(self, amounts: Array) -> Array:
        """Turn amounts above 0 into the strategy that plays the free actions in that proportion."""
        self._siblings.apply(np.divide, amounts, amounts)
        for rows, lock in self._locked:
            free = lock.is_free * (amounts[rows] + 1e-30)
            amounts[rows] = lock.shares + lock.left * free / (free.sum(axis=0) + ~lock.has_choice)
        return amounts
