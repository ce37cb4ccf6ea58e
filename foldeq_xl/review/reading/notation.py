"""Amounts, cards and games as hand histories spell them."""

import re
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from foldeq_xl.cards.deck import RANKS
from foldeq_xl.review.reading.errors import not_understood
from foldeq_xl.review.reading.hand import PLAY_MONEY
from foldeq_xl.review.reading.times import YEAR_FIRST, read_time
from foldeq_xl.review.reading.variants import GAME, Variant, variant_named

_SIGN = r"(?:Rs\. ?|[A-Z]{1,2}\$|[^\x00-#%-\x7f]{1,3})?"
_DIGITS = r"[0-9]{1,3}(?:,[0-9]{3}){1,4}(?:\.[0-9]{1,4})?|[0-9]{1,15}(?:\.[0-9]{1,4}|,[0-9]{1,2})?"
MONEY = rf"{_SIGN}(?:{_DIGITS}){_SIGN}"
"""A pattern for an amount with any currency sign on either side."""

_LOCAL_DIGITS = r"[0-9]{1,15}(?:[ .,'’\u202f][0-9]{3}){0,4}(?:[.,][0-9]{1,2})?"
LOCAL_MONEY = rf"(?:[A-Z]{{3}}|{_SIGN}) ?{_LOCAL_DIGITS} ?{_SIGN}(?: ?[A-Z]{{3}})?"
"""The same where numbers follow the player's locale, as in "1.183.764 $" or "25 000"."""

_LOCAL_NUMBER = re.compile(_LOCAL_DIGITS)
_CENTS = re.compile(r"[.,](?=[0-9]{1,2}$)")
_NUMBER = re.compile(_DIGITS)
_DECIMAL_COMMA = re.compile(r",(?=[0-9]{1,2}$)")
_CARDS = {
    rank.lower() + written: rank.replace("10", "T") + suit
    for rank in (*RANKS, "10")
    for suit, symbol in zip("shdc", "♠♥♦♣", strict=True)
    for written in (suit, symbol)
}
_CARD = re.compile(r"(?:10|[2-9tjqka])[shdc♠♥♦♣]")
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
    "₮": "USDT",
    "Rs": "INR",
}
_GAME = re.compile(GAME, re.IGNORECASE)


class Header(NamedTuple):
    time: datetime
    variant: Variant
    currency: str
    """The currency marked on the blinds, or play money if there is none."""
    blinds: tuple[Decimal, ...]
    """Two amounts, or three with an ante or a straddle, in the site's order."""


def read_header(text: str) -> Header:
    """The game, blinds and time that follow a hand's id. Any other game is refused."""
    first_time = YEAR_FIRST.search(text)
    cut = first_time.start() if first_time else len(text)
    game = _read_game(text[:cut])
    return Header(read_time(text[cut:] or text), *game)


@lru_cache(maxsize=1 << 15)
def read_money(text: str) -> Decimal:
    """The amount in text that matched `MONEY`."""
    digits = max(_NUMBER.findall(text), key=len)
    return Decimal(_DECIMAL_COMMA.sub(".", digits).replace(",", ""))


@lru_cache(maxsize=1 << 15)
def read_local_money(text: str) -> Decimal:
    """The amount in text that matched `LOCAL_MONEY`. Three digits after a mark are thousands."""
    whole, *cents = _CENTS.split(max(_LOCAL_NUMBER.findall(text), key=len))
    return Decimal(".".join([re.sub(r"\D", "", whole), *cents]))


def read_cards(text: str) -> tuple[str, ...]:
    """The cards in text such as "[Ks 10d 2c] [7h]" or "K♠, 10♦". Face-down ones are left out."""
    return tuple([_CARDS[card] for card in _CARD.findall(text.lower())])


@lru_cache(maxsize=1 << 10)
def find_game(text: str) -> tuple[Variant, int]:
    """The game that a header names, and the index just after its name."""
    games = list(_GAME.finditer(text))
    if not games:
        raise not_understood(text, "the game in")
    game = games[-1]  # a tournament's name comes first, and may mention others
    return variant_named(game[0]), game.end()


@lru_cache(maxsize=1 << 10)
def _read_game(text: str) -> tuple[Variant, str, tuple[Decimal, ...]]:
    variant, end = find_game(text)
    stakes = _STAKES.search(text, end)
    if not stakes:
        raise not_understood(text, "the blinds in")
    return variant, currency_of(stakes[0]), tuple(map(read_money, stakes["blinds"].split("/")))


def currency_of(stakes: str) -> str:
    """The currency of stakes such as "$1/$2 CAD" or "1€/2€". An unknown sign is returned as is."""
    if code := _CODE.search(stakes):
        return code[0]
    sign = _CURRENCY_SIGN.search(stakes)
    return _CURRENCIES.get(sign[0], sign[0]) if sign else PLAY_MONEY
