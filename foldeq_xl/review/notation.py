"""Amounts, cards, times and games as hand histories spell them."""

import re
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from foldeq_xl.cards.deck import RANKS, SUITS
from foldeq_xl.core.numerals import quote
from foldeq_xl.review.hand import PLAY_MONEY, BadHandError

_SIGN = r"(?:Rs\. ?|[A-Z]{1,2}\$|[^\x00-#%-\x7f]{1,3})?"
_DIGITS = r"[0-9]{1,3}(?:,[0-9]{3}){1,4}(?:\.[0-9]{1,4})?|[0-9]{1,15}(?:\.[0-9]{1,4}|,[0-9]{1,2})?"
MONEY = rf"{_SIGN}(?:{_DIGITS}){_SIGN}"
"""A pattern for an amount with any currency sign on either side."""

_NUMBER = re.compile(_DIGITS)
_DECIMAL_COMMA = re.compile(r",(?=[0-9]{1,2}$)")
_CARDS = {
    (rank + suit).lower(): rank.replace("10", "T") + suit
    for rank in (*RANKS, "10")
    for suit in SUITS
}
_TIME = re.compile(r" \[?(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d?):(\d\d?)( \(?ET\b)?")
_STAKES = re.compile(rf"(?<=[( ])(?P<blinds>{MONEY}(?:/{MONEY}){{1,2}})(?=[ (),]|$)[^()]*")
_CODE = re.compile(r"\b(?!CAP)[A-Z]{3}\b")
_CURRENCY_SIGN = re.compile(r"Rs|[A-Z]{0,2}\$|[^\x00-\x7f\s]+")
_CURRENCIES = {
    "$": "USD",
    "US$": "USD",
    "C$": "CAD",
    "CA$": "CAD",
    "€": "EUR",
    "£": "GBP",
    "¥": "CNY",
    "₹": "INR",
    "Rs": "INR",
}
_GAME = re.compile(
    r"(?:(?:6\+|Six Plus|Split|Swap|Showtime|Tempest|Deep Water) )?Hold.?em ?\(?(?:\w+ )?Limit"
    r"|Omaha|PLO|Stud|Razz|Draw|Badugi|Courchevel|Fusion|Short ?Deck|Six Plus",
    re.IGNORECASE,
)
_NO_LIMIT_HOLDEM = re.compile(r"Hold.?em ?\(?No Limit", re.IGNORECASE)


class Header(NamedTuple):
    time: datetime
    currency: str
    """As the blinds are marked; play money if they are not."""
    blinds: tuple[Decimal, ...]
    """Two amounts, or three with an ante or a straddle, in the site's order."""


def read_header(text: str) -> Header:
    """The game, blinds and time that follow a hand's id. Any other game is refused."""
    first_time = _TIME.search(text)
    cut = first_time.start() if first_time else len(text)
    currency, blinds = _read_game(text[:cut])
    return Header(read_time(text[cut:]), currency, blinds)


def read_time(text: str) -> datetime:
    """The last time in the text, moved to UTC if it is Eastern time."""
    try:
        *parts, eastern = _TIME.findall(text)[-1]
        year, month, day, hour, minute, second = map(int, parts)
        time = datetime(year, month, day, hour, minute, second)
    except (IndexError, ValueError):
        time = datetime.min
    if not 1990 <= time.year <= 2200:
        raise BadHandError("The hand has no readable date and time")
    if eastern:
        spring, autumn = _summer_time(time.year)
        time += timedelta(hours=4 if spring <= time < autumn else 5)
    return time


@lru_cache(maxsize=1 << 15)
def read_money(text: str) -> Decimal:
    """The amount in text that matched `MONEY`."""
    digits = max(_NUMBER.findall(text), key=len)
    return Decimal(_DECIMAL_COMMA.sub(".", digits).replace(",", ""))


def read_cards(text: str) -> tuple[str, ...]:
    """The cards in text such as "[Ks 10d 2c] [7h]". Face-down ones are left out."""
    words = text.lower().replace("[", " ").replace("]", " ").replace(",", " ").split()
    return tuple([_CARDS[word] for word in words if word in _CARDS])


def another_game(name: str) -> BadHandError:
    return BadHandError(f"Another game, {quote(name)}: only no-limit hold'em is read")


@lru_cache(maxsize=1 << 10)
def _read_game(text: str) -> tuple[str, tuple[Decimal, ...]]:
    games = list(_GAME.finditer(text))
    if not games:
        raise BadHandError("The first line does not name no-limit hold'em")
    game = games[-1]  # a tournament's name comes first, and may mention others
    if not _NO_LIMIT_HOLDEM.fullmatch(game[0]):
        raise another_game(game[0].replace("(", " "))
    stakes = _STAKES.search(text, game.end())
    if not stakes:
        raise BadHandError("Cannot find the blinds in the first line")
    return _currency(stakes[0]), tuple(map(read_money, stakes["blinds"].split("/")))


def _currency(stakes: str) -> str:
    """The money of stakes such as "$1/$2 CAD" or "1€/2€". An unknown sign stands for itself."""
    if code := _CODE.search(stakes):
        return code[0]
    sign = _CURRENCY_SIGN.search(stakes)
    return _CURRENCIES.get(sign[0], sign[0]) if sign else PLAY_MONEY


@lru_cache
def _summer_time(year: int) -> tuple[datetime, datetime]:
    """When US clocks go forward and back. Windows has no time zone database to ask."""

    def sunday_from(month: int, day: int) -> datetime:
        earliest = datetime(year, month, day, 2)
        return earliest + timedelta(days=6 - earliest.weekday())

    if year < 2007:
        return sunday_from(4, 1), sunday_from(10, 25)
    return sunday_from(3, 8), sunday_from(11, 1)
