"""Ranges as they arrive from a sheet, and what can be counted from them without dealing a board."""

import re
from collections.abc import Container
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.cards import charts
from foldeq_xl.cards.deck import (
    COMBOS,
    Cards,
    Cells,
    check_length,
    combos,
    filled_cells,
    plain,
    read_cards,
    spell_cards,
)
from foldeq_xl.cards.notation import WEIGHT_DECIMALS, read_text
from foldeq_xl.cards.ranking import top_combos
from foldeq_xl.cards.spelling import write_range
from foldeq_xl.core.domains import LARGEST, PROBABILITY, Floats, Texts, each_text
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.core.numerals import read_number

# A comma counts as a decimal comma only where it cannot be separating two hands, as in "76,54".
_NUMERAL = re.compile(r"-?(\d*\.?\d+|0,\d+|\d*[.,]?\d+\s?%)", re.ASCII)
_HAND_NUMBER = re.compile(r"(10|[2-9]){2}")


def range_combos(hands: Cells, dead: Cells = "") -> float:
    """The weighted number of combos left once the dead cards are out.

    >>> range_combos("KK+,AK", dead="As5s")
    21.0
    """
    return float((read_range("hands", hands) * combos().without(read_cards("dead", dead))).sum())


def range_percent(hands: Cells, dead: Cells = "") -> float:
    """A range's combos as a share of all the two-card hands still possible.

    >>> round(range_percent("88+/AJs/AQ+"), 3)
    0.059
    """
    possible = comb(52 - len(read_cards("dead", dead)), 2)
    if not possible:
        raise DomainError("dead must leave at least two cards in the deck")
    return range_combos(hands, dead) / possible


def range_folds(villain_range: Cells, continuing_range: Cells, dead: Cells = "") -> float:
    """How often villain folds. Of each combo's two weights, the smaller continues.

    folds = 1 - continuing combos / villain's combos

    >>> round(range_folds("88+,AQ+,AJs,KQs,A5s-A2s", "JJ+,AK", dead="AsKd"), 2)
    0.64
    """
    held, continuing = read_villain(villain_range, continuing_range, dead=read_cards("dead", dead))
    return float((held - continuing).sum() / held.sum())


def range_grid(hands: Cells) -> Floats:
    """The mean weight of each starting hand: 13 x 13, aces top left, suited above the diagonal.

    >>> range_grid("AA, AKs:0.5, KsKh, KdKc, KsKc")[:2, :2].tolist()
    [[1.0, 0.5], [0.0, 0.5]]
    """
    table = combos()
    sizes = table.by_hand(np.ones(COMBOS, dtype=np.float64))
    return np.round(table.by_hand(read_range("hands", hands)) / sizes, WEIGHT_DECIMALS)


def range_top(share: ArrayLike) -> Texts:
    """Range text for the best whole hands that come nearest to a share of all combos.

    >>> range_top(0.02)
    'JJ+'
    """

    def top(share: float) -> str:
        weights = np.zeros(COMBOS, dtype=np.float64)
        weights[top_combos(share)] = 1
        return write_range(weights)

    return each_text(top, PROBABILITY.check("share", share))


def preflop_range(spot: Cells) -> str:
    """Range text for one of the baseline charts, which are model-written and no solver's output.

    >>> preflop_range("BB 5-bet v UTG")
    'KK+,QQ:0.5,AKs,AKo:0.5'
    """
    name = charts.read_name("spot", " ".join(map(str, filled_cells(spot))))
    return write_range(read_range("spot", name))


def read_range(name: str, cells: Cells) -> Floats:
    """A weight for each combo, from text, a chart's name, a number, cells or a 13 x 13 grid."""
    values, length = [], -1
    for cell in filled_cells(cells):
        check_length(name, length := length + 1 + (len(cell) if isinstance(cell, str) else 0))
        values.append(_value(name, cell))
    if not values:
        raise WrongKindError(f'{name} is blank; it must be a range such as "TT+,AK"')
    numbers = [value for value in values if isinstance(value, float)]
    if len(numbers) == len(values) and (grid := _painted_grid(name, cells)) is not None:
        return grid
    if any(number <= 1 for number in numbers) and (len(values) > 1 or _is_block(cells)):
        raise WrongKindError(
            f"{name} has a fraction among other cells, which could be a share or a weight; "
            'give a 13 x 13 grid of weights, or text such as "15%,AKs:0.5"'
        )

    texts = [value if isinstance(value, str) else number_text(name, value) for value in values]
    text = "\n".join(texts)
    if charts.mentions_a_seat(text):
        return read_text(name, charts.baseline()[charts.read_name(name, text)])
    return read_text(name, as_one_hand(text, (2, 4, 5, 6)) or text)


def as_one_hand(text: str, sizes: Container[int]) -> str:
    """Single cards with spaces between them, closed up; or empty for any other text."""
    words = text.split(maxsplit=6)
    is_hand = len(words) in sizes and all(len(spell_cards(plain(one)) or ()) == 1 for one in words)
    return "".join(words) if is_hand else ""


def read_live_range(name: str, cells: Cells, board: Cards = (), dead: Cards = ()) -> Floats:
    """As `read_range`, less the combos that seen cards rule out. At least one must be left."""
    weights = read_range(name, cells)
    if not weights.any():
        raise DomainError(f"{name} must hold at least one hand")
    for place, cards in (("on the board", board), ("in dead", dead)):
        if cards:
            weights = weights * combos().without(cards)
            if not weights.any():
                raise DomainError(f"{name} cannot be dealt: it needs a card that is {place}")
    return weights


def read_villain(
    villain_range: Cells, continuing_range: Cells, board: Cards = (), dead: Cards = ()
) -> tuple[Floats, Floats]:
    """The weights that villain holds, and the part of them that does not fold."""
    held = read_live_range("villain_range", villain_range, board, dead)
    return held, np.minimum(held, read_range("continuing_range", continuing_range))


def _value(name: str, cell: object) -> str | float:
    """A cell as range text or as a number, whether it holds the number or spells it."""
    if isinstance(cell, str):
        text = cell.strip()
        if len(text) > 64 or not _NUMERAL.fullmatch(text):
            return cell
        number = read_number(name, text)
        # 2200% is not pocket deuces.
        spells_a_hand = _HAND_NUMBER.fullmatch(text) or (text.endswith("%") and number > 1)
        return cell if spells_a_hand else number
    value = cell.item() if isinstance(cell, np.generic) else cell
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST:
        return float(value)
    raise WrongKindError(f'{name} must be a range such as "TT+,AK", or a share of hands')


def _is_block(cells: Cells) -> bool:
    shape = np.array(cells, dtype=np.object_).shape
    return len(shape) == 2 and min(shape) > 1


def _painted_grid(name: str, cells: Cells) -> Floats | None:
    """The weights in cells that hold only numbers and blanks, if the cells are 13 x 13."""
    grid = np.array(cells, dtype=np.object_)
    if grid.shape != (13, 13):
        return None
    numbers = [_value(name, next(filled_cells(cell), 0.0)) for cell in grid.flat]
    weights = PROBABILITY.check(f"each weight in {name}", np.array(numbers, dtype=np.float64))
    return np.round(weights, WEIGHT_DECIMALS)[combos().hand]


def number_text(name: str, number: float) -> str:
    """A number as range text: a share of hands, or the hand that it spells."""
    if 0 <= number <= 1:
        return f"{100 * number:.20f}%"
    digits = f"{number:.12g}"
    if _HAND_NUMBER.fullmatch(digits) and digits[0] >= digits[1]:  # 25 is more likely 25%
        return digits
    hint = f"; for the top {digits} percent type {digits}%" if 1 < number <= 100 else ""
    raise DomainError(
        f"{name} must be a share of hands from 0 to 1 or a hand such as 76, not {digits}{hint}"
    )
