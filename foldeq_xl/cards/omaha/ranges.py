"""Omaha hands and ranges as they arrive from a sheet, and a range's size."""

import re
from math import comb
from numbers import Real

from foldeq_xl.cards.deck import Cells, check_length, filled_cells, read_cards
from foldeq_xl.cards.omaha.hands import Hands, every_hand
from foldeq_xl.cards.omaha.notation import read_text
from foldeq_xl.cards.ranges import as_one_hand, number_text
from foldeq_xl.core.errors import DomainError, WrongKindError

_SHORT_NUMBER = re.compile(r"[0-9]{1,2}|[0-9]*\.[0-9]+")
"""Alone in a cell, this may be a share of hands. Longer whole numbers can only be ranks."""


def omaha_percent(hands: Cells, dead: Cells = "") -> float:
    """A four-card Omaha range as a share of all the hands still possible.

    >>> round(omaha_percent("AA") * 270_725)
    6961
    """
    gone = read_cards("dead", dead)
    if not (possible := comb(52 - len(gone), 4)):
        raise DomainError("dead must leave at least four cards in the deck")
    return len(read_range("hands", range_text("hands", hands)).without(gone).bits) / possible


def read_range(name: str, text: str) -> Hands:
    return every_hand().only(read_text(name, text))


def range_text(name: str, cells: Cells) -> str:
    """One text for a cell or a run of them. Single cards make a hand, and anything else a list."""
    texts = [_cell_text(name, cell) for cell in filled_cells(cells)]
    check_length(name, sum(map(len, texts)))
    if not texts:
        raise WrongKindError(f'{name} is blank; it must be an Omaha hand or range such as "AA"')
    text = ", ".join(texts)
    if _SHORT_NUMBER.fullmatch(text):
        return number_text(name, float(text))
    return as_one_hand(" ".join(texts), range(2, 7)) or text


def _cell_text(name: str, cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, Real) and not isinstance(cell, bool):
        return str(cell).removesuffix(".0")
    raise WrongKindError(f'{name} must be an Omaha hand or range such as "AA", or a share of hands')
