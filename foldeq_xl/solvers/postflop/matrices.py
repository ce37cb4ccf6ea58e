"""The engine's `Matchups` as matrices, which hold any figure for each pair of hands."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.solvers.row_sums import Array


class Matrices:
    """Each is by runout, OOP's hand and IP's."""

    def __init__(self, unblocked: NDArray[Any], margins: NDArray[Any]) -> None:
        """One matrix of ``unblocked`` weights may serve for every runout."""
        runouts, oop, ip = margins.shape
        self.columns = runouts * oop, runouts * ip
        self._runouts, self._given = runouts, (unblocked, margins)
        self._laid_out: dict[tuple[int, np.dtype[Any]], list[Array]] = {}

    def against(self, player: int, theirs: Array, folds: slice, shown: slice) -> Array:
        if (key := (player, theirs.dtype)) not in self._laid_out:
            self._laid_out[key] = self._lay_out(*key)
        unblocked, margins = self._laid_out[key]
        folding, showing = theirs[folds], theirs[shown]
        if self._runouts == 1:  # with so few rows, the matrix is much quicker on the left
            return np.concatenate([(unblocked[0] @ folding.T).T, (margins[0] @ showing.T).T])
        result = np.empty((len(folding) + len(showing), self.columns[player]), theirs.dtype)
        by_runout(folding, unblocked, result[: len(folding)])
        by_runout(showing, margins, result[len(folding) :])
        return result

    def _lay_out(self, player: int, dtype: np.dtype[Any]) -> list[Array]:
        """The matrices from one player's side, in the order in which `against` reads them."""
        unblocked, margins = self._given
        both = [unblocked, -margins if player else margins]
        player_of_the_rows = player if self._runouts == 1 else 1 - player
        if player_of_the_rows:
            both = [each.swapaxes(1, 2) for each in both]
        return [each.astype(dtype, order="C") for each in both]


def by_runout(rows: Array, matrices: Array, out: Array | None = None) -> Array:
    """Each runout's part of the rows, times its own matrix."""
    _, before, after = matrices.shape
    out = np.empty((len(rows), rows.shape[1] // before * after), rows.dtype) if out is None else out
    parts, products = rows.reshape(len(rows), -1, before), out.reshape(len(rows), -1, after)
    np.matmul(parts.swapaxes(0, 1), matrices, out=products.swapaxes(0, 1))
    return out
