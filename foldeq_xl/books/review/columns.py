"""The styles and kinds of column that the review's listings share."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

from foldeq_xl.books.kit import theme
from foldeq_xl.books.review.listing import ListingColumn
from foldeq_xl.review.reading.variants import HOLDEM

Item = TypeVar("Item")

TEXT = theme.TEXT.but(border="under")
NAME = TEXT.but(format=theme.AS_TEXT)
PARAGRAPH = TEXT.but(wrap=True)
WORDS = TEXT.but(align="center")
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


def field(
    title: str, width: float, attribute: str, style: theme.Style = WORDS
) -> ListingColumn[Any]:
    return ListingColumn(title, width, attrgetter(attribute), style)


def cards(
    title: str, width: float, attribute: str, style: theme.Style = TEXT
) -> ListingColumn[Any]:
    return ListingColumn(title, width, attrgetter(attribute), style, has_cards=True)


def hole_cards(
    items: Sequence[Any], attribute: str, style: theme.Style = TEXT
) -> ListingColumn[Any]:
    longest = max(map(len, map(attrgetter(attribute), items)), default=0)
    return cards("Cards", max(longest * 1.1 + 2, 9), attribute, style)


def variants(items: Sequence[Any], attribute: str) -> list[ListingColumn[Any]]:
    """A column that names each row's variant, unless all are hold'em."""
    variant = attrgetter(attribute)
    if all(variant(item) == HOLDEM for item in items):
        return []
    return [ListingColumn("Variant", 24, lambda item: str(variant(item)), WORDS)]


def names(title: str, items: Sequence[Any], attribute: str, most: int = 42) -> ListingColumn[Any]:
    """Text from a user's files, in a column as wide as the longest."""
    longest = max(map(len, map(attrgetter(attribute), items)), default=0)
    return field(title, min(max(longest * 1.1 + 2, 11), most), attribute, NAME)


def if_varied(column: ListingColumn[Item], items: Sequence[Item]) -> ListingColumn[Item]:
    """The column, hidden if it has the same value in every row."""
    said = (value for value in map(column.value, items) if value)
    first = next(said, None)
    return replace(column, folded=bool(items) and all(value == first for value in said))
