"""A table of locks, before the flop or after it: rows of a line, and the hands that end it so."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from foldeq_xl.cards.deck import Cells, filled_cells
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.solvers.row_sums import Array

MAX_LOCKS = 200
_SLACK = 1e-6
"""How far a hand's locked shares may miss 100%, so that thirds can be typed."""


def lock_rows(cells: Cells, example: str) -> Iterator[tuple[str, Any, Any]]:
    """Each row's name for an error, its line and its hands. Blanks and headings are passed over."""
    if not any(True for _ in filled_cells(cells)):
        return
    shape = f'two columns: a line such as "{example}", and the hands that take its last action'
    table = np.array(cells, dtype=object, ndmin=2)
    if table.ndim != 2 or table.shape[1] != 2:
        raise WrongKindError(f"locks must be {shape}")
    if len(table) > MAX_LOCKS:
        raise DomainError(f"locks has {len(table):,} rows; the limit is {MAX_LOCKS}")
    for number, (line, hands) in enumerate(table, 1):
        filled = [str(cell).strip().lower() for cell in filled_cells([line, hands])]
        if len(filled) == 1:
            raise WrongKindError(f'row {number} of locks needs {shape}, or "none"')
        if filled not in ([], ["line", "range"], ["spot", "range"]):
            yield f"row {number} of locks", line, hands


def conflicts(total: Array, has_free_action: ArrayLike) -> Iterator[tuple[NDArray[np.bool_], str]]:
    """From each hand's ``total`` of locked shares: the hands with a problem, and its wording."""
    yield total > 1 + _SLACK, "is locked to actions that add up to more than 100%"
    is_stuck = (total < 1 - _SLACK) & np.logical_not(has_free_action)
    yield is_stuck, "has no action left, since all are locked"
