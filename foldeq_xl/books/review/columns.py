"""The styles and kinds of column that the review's listings share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from foldeq_xl.books.kit import theme
from foldeq_xl.books.review.listing import TEXT, WORDS, ListingColumn
from foldeq_xl.review.reading.variants import HOLDEM, Variant

Item = TypeVar("Item")

NAME = TEXT.but(format=theme.AS_TEXT)
PARAGRAPH = TEXT.but(wrap=True)
PERCENT = WORDS.but(format=theme.PERCENT)
SIZE = WORDS.but(format=theme.CHIPS)
COUNT = WORDS.but(format=theme.WHOLE)
CHIPS = TEXT.but(align="right", format=theme.CHIPS)
SIGNED = TEXT.but(align="right", format=theme.SIGNED)
BIG_BLINDS = WORDS.but(format=theme.TENTHS)
SIGNED_BIG_BLINDS = WORDS.but(format=theme.SIGNED_TENTHS)
EACH = WORDS.but(format=theme.SIGNED)
LOSS = WORDS.but(format='0.00;;"-"', bold=True)
TIME = WORDS.but(format="yyyy-mm-dd hh:mm:ss")


def cards(
    title: str, width: float, text: Callable[[Item], str], style: theme.Style = TEXT
) -> ListingColumn[Item]:
    return ListingColumn(title, width, text, style, has_cards=True)


def hole_cards(
    items: Sequence[Item], text: Callable[[Item], str], style: theme.Style = TEXT
) -> ListingColumn[Item]:
    return cards("Cards", max(_width(items, text), 9), text, style)


def names(
    title: str, items: Sequence[Item], text: Callable[[Item], str], most: int = 42
) -> ListingColumn[Item]:
    """Text from a user's files, in a column as wide as the longest."""
    return ListingColumn(title, min(max(_width(items, text), 11), most), text, NAME)


def variants(
    items: Sequence[Item], variant: Callable[[Item], Variant]
) -> list[ListingColumn[Item]]:
    """A column that names each row's variant, unless all are hold'em."""
    if all(variant(item) == HOLDEM for item in items):
        return []
    return [ListingColumn("Variant", 24, lambda item: str(variant(item)))]


def if_varied(column: ListingColumn[Item], items: Sequence[Item]) -> ListingColumn[Item]:
    """The column, hidden if it has the same value in every row."""
    said = (value for value in map(column.value, items) if value)
    first = next(said, None)
    return replace(column, folded=bool(items) and all(value == first for value in said))


def _width(items: Sequence[Item], text: Callable[[Item], str]) -> float:
    return 1.1 * max(map(len, map(text, items)), default=0) + 2
