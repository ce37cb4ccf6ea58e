"""The games that a review reads, and the names that sites give them."""

import re
from functools import lru_cache
from typing import NamedTuple

from foldeq_xl.core.numerals import quote
from foldeq_xl.review.reading.errors import OtherGameError, not_understood

OMAHA_SIZES = (4, 5, 6)

_HOLDEM = r"(?:Texas )?Hold.?em"
_LIMIT = r"(?:(?:\w+[ -])?Limit|[NPF]L\b)"
_HI_LO = r"Hi(?:gh)?[ /-]?Low?|H/L"
_OMAHA = (
    r"(?:(?<![\d.,])[456][ -]?Card )?(?:Omaha|\b(?:PL|NL|FL)O(?![a-z]))"
    rf"(?:(?:[ -]?[456]8?|8)(?![\d.,/]))?(?: ?(?:{_HI_LO})| Hi\b)?"
)
_CHANGED_RULES = r"(?:6\+|Six Plus|Split|Swap|Showtime|Tempest|Deep Water|Double) "
_OTHERS = r"Stud|7CARD|Razz|Draw|Badugi|Courchevel|Fusion|Pineapple|Short ?Deck|Six Plus|6\+"

GAME = (
    rf"(?:{_CHANGED_RULES})?"
    rf"(?:{_HOLDEM} ?\(?{_LIMIT}|\b{_LIMIT} {_HOLDEM}|(?:\b{_LIMIT} )?{_OMAHA}(?: ?\(?{_LIMIT})?)"
    rf"|\bNLHE?\b|All-In Poker No Limit|{_OTHERS}"
)
"""A pattern for the whole name of any game. It needs `re.IGNORECASE`."""
NAME_BEFORE_THE_GAME = rf"(?P<name>.*?) (?i:{GAME})\)?(?! .*(?:Hold.?em|Omaha|PLO))"
"""A tournament's, which may mention a game itself."""

_IS_OTHER = re.compile(rf"{_CHANGED_RULES}(?:{_HOLDEM}|Omaha)|{_OTHERS}", re.IGNORECASE)
_IS_OMAHA = re.compile(_OMAHA, re.IGNORECASE)
_IS_HOLDEM = re.compile(rf"{_HOLDEM}|\bNLH|All-In Poker", re.IGNORECASE)
_NO_LIMIT = re.compile(r"No[ -]Limit|\b(?:NL(?:HE?|O\d?)?|SL|БЛ)\b", re.IGNORECASE)
_POT_LIMIT = re.compile(r"Pot[ -]Limit|\b(?:PL(?:HE?|O\d?)?|LP|ПЛ)\b", re.IGNORECASE)
_FIXED_LIMIT = re.compile(r"Limit|\b(?:FL(?:HE?|O\d?)?|L|Л)\b", re.IGNORECASE)


class Variant(NamedTuple):
    """No rate, chart or finding pools the hands of two variants."""

    hole_cards: int = 2
    is_hi_lo: bool = False
    has_two_boards: bool = False
    """With betting after both are dealt. Running it twice is not that."""

    @property
    def is_omaha(self) -> bool:
        return self.hole_cards in OMAHA_SIZES

    @property
    def has_equity(self) -> bool:
        """Whether the best high hand on one board takes a whole pot."""
        return not (self.is_hi_lo or self.has_two_boards)

    def __str__(self) -> str:
        name = {2: "Hold'em", 4: "Omaha"}.get(self.hole_cards, f"{self.hole_cards}-card Omaha")
        return "Double-board " * self.has_two_boards + name + " hi/lo" * self.is_hi_lo


HOLDEM = Variant()
"""The only one that is judged."""


@lru_cache(maxsize=1 << 10)
def variant_named(name: str, *, states_limit: bool = False) -> Variant:
    """Raises for any other game. With ``states_limit``, a name with none is of a limit game.

    >>> [str(variant_named(name)) for name in ("NLH", "PLO-5", "Omaha H/L(Pot Limit)")]
    ["Hold'em", '5-card Omaha', 'Omaha hi/lo']
    """
    if other := _IS_OTHER.search(name):
        raise OtherGameError(quote(other[0]))
    omaha = omaha_in(name)
    if not omaha and not _IS_HOLDEM.search(name):
        raise not_understood(name, "the game in")
    if not _NO_LIMIT.search(name):
        if _POT_LIMIT.search(name):
            if not omaha:
                raise OtherGameError("pot-limit hold'em")
        elif states_limit or _FIXED_LIMIT.search(name):
            raise fixed_limit()
    return omaha or HOLDEM


def omaha_in(text: str) -> Variant | None:
    if not (found := _IS_OMAHA.search(text)):
        return None
    size = re.search("[456]", found[0])
    return Variant(int(size[0]) if size else 4, bool(re.search(f"(?i)8|{_HI_LO}", found[0])))


def fixed_limit() -> OtherGameError:
    return OtherGameError("one with a fixed limit")
