"""Sums of an array's rows, such as those of each decision's actions."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.floating[Any]]

SMALL = 1_000_000
"""Up to this many multiplications, one matrix product is quicker than several calls."""


def in_each_precision(matrix: NDArray[Any]) -> dict[str, Array]:
    """By `dtype.char`, so that a product need not convert it each time."""
    return {char: matrix.astype(char) for char in "fd"}


class RowSums:
    """A product with a sparse matrix. `np.add.reduceat` and `np.add.at` are many times slower."""

    def __init__(
        self, terms: Sequence[Mapping[int, float]], shape: tuple[int, int] | None = None
    ) -> None:
        """Each row of the result is the sum of some rows, each times a factor.

        If the arrays to be given have a known ``shape`` that is small, the matrix is kept dense.
        """
        self._matrix = None
        if shape and len(terms) * shape[0] * shape[1] <= SMALL:
            matrix = np.zeros((len(terms), shape[0]))
            for row, its_terms in zip(matrix, terms, strict=True):
                row[list(its_terms)] = list(its_terms.values())
            self._matrix = in_each_precision(matrix)
            return

        # Every sum's first term, then the second of those that have one, and so on: with the
        # longest sums first, each addition is of two whole blocks.
        sums = [tuple(each.items()) or ((0, 0.0),) for each in terms]
        distinct = sorted(dict.fromkeys(sums), key=len, reverse=True)
        places = {each: place for place, each in enumerate(distinct)}
        blocks = [[each[n] for each in distinct if len(each) > n] for n in range(len(distinct[0]))]
        rows, factors = np.transpose([term for block in blocks for term in block])
        self._rows, self._sizes = rows.astype(np.intp), [len(block) for block in blocks]
        self._factors = factors[:, None] if (factors != 1).any() else None
        self._places = np.array([places[each] for each in sums], dtype=np.intp)

    @classmethod
    def by_owner(cls, owners: Sequence[int], count: int, columns: int | None = None) -> "RowSums":
        """Adds each row to the sum of its owner. An owner of ``count`` or more has no sum."""
        terms: list[dict[int, float]] = [{} for _ in range(count)]
        for row, owner in enumerate(owners):
            if owner < count:
                terms[owner][row] = 1
        return cls(terms, (len(owners), columns) if columns else None)

    def of(self, rows: Array) -> Array:
        if self._matrix:
            return self._matrix[rows.dtype.char] @ rows
        terms, start = rows.take(self._rows, axis=0), self._sizes[0]
        if self._factors is not None:
            terms *= self._factors.astype(rows.dtype)
        for size in self._sizes[1:]:
            terms[:size] += terms[start : start + size]
            start += size
        return terms.take(self._places, axis=0)
