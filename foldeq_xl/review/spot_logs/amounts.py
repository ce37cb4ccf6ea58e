"""Amounts as players type them, such as $45, 1.2k, 45,50 € or 5bb."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from foldeq_xl.core.errors import WrongKindError
from foldeq_xl.core.numerals import quote, read_number
from foldeq_xl.review.spot_logs.workbook_rows import Formatted

PERCENT = "%"
BIG_BLINDS = "big blinds"

_UNITS = {
    "dollars": "$ us$ a$ au$ c$ ca$ nz$ hk$ s$ mx$ usd cad aud nzd dollars",
    "euros": "€ eur euro euros",
    "pounds": "£ gbp",
    "reais": "r$ brl",
    "francs": "chf fr fr. sfr",
    "kroner": "kr kr. sek nok dkk",
    "zloty": "zł zl pln",
    "koruna": "kč czk",
    "forint": "ft huf",
    "lei": "lei ron",
    "roubles": "₽ руб руб. р р. rub",
    "hryvnia": "₴ грн uah",
    "rupees": "₹ rs rs. inr",
    "yen or yuan": "¥ 円 元 jpy cny rmb",
    "won": "₩ krw",
    "pesos": "₱ php mxn ars",
    "lira": "₺ tl try",
    "shekels": "₪ ils",
    "rand": "r zar",
    "chips": "chips",
    BIG_BLINDS: "bb bbs blinds",
}
_UNIT_OF = {sign: unit for unit, signs in _UNITS.items() for sign in signs.split()}
_SCALES = {"k": 1e3, "к": 1e3, "m": 1e6}
_NOTHING = {"-", "–", "—", "?", "n/a", "na", "null", "none"}

_AMOUNT = re.compile(
    r"'?(?P<sign>[-+−]?)(?P<before>[^\d\s.,+−-]+\.?)?\s*"
    r"(?P<digits>[-+−]?[\d.,'’ ]*\d(?:e[-+]?\d+)?[.,]?)"
    r"(?:(?<=[.,])-)?\s*(?P<scale>[kкm](?![^\W\d]))?\s*(?P<after>\D*)"
)
_SHARE_OF_POT = re.compile(r"%|\d\s*[/⁄]\s*\d|^/$|(?<![a-z])[x×](?![a-z])|pot|half|psb")
_THREE_PLACES = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")
_DECIMAL_MARK = re.compile(r"(?:\d*|[\d ']*[.,]\d{3})([.,])(?:\d{1,2}|\d{4,})|0([.,])\d+")


class Amount(NamedTuple):
    value: float
    unit: str | None
    """A currency, `BIG_BLINDS`, or `PERCENT`, whose value has been divided by 100."""


class AmountReader:
    """Reads a table's amounts. The other decimals in the table decide if 1,200 is 1200 or 1.2."""

    def __init__(self, texts: Iterable[str], delimiter: str | None) -> None:
        amounts = filter(None, (_AMOUNT.fullmatch(_lower(text)) for text in texts))
        found = (_DECIMAL_MARK.fullmatch(amount["digits"].strip()) for amount in amounts)
        marks = {match[1] or match[2] for match in found if match}
        self._decimal_mark = marks.pop() if len(marks) == 1 else None
        self._delimiter = delimiter

    def read(self, name: str, cell: object, *, is_share: bool = False) -> Amount | None:
        """None for an empty cell. Only a share may be a percentage, and only chips have units."""
        if cell is None or str(cell).lower() in _NOTHING:
            return None
        if isinstance(cell, bool) or not isinstance(cell, str | int | float):
            raise _not_a_number(name, cell)
        words = _lower(cell if isinstance(cell, str) else getattr(cell, "marks", ""))
        if not is_share and _SHARE_OF_POT.search(words):
            raise WrongKindError(f"{name} must be an amount of chips, not {quote(str(cell))}")
        if isinstance(cell, str):
            return self._read_text(name, cell, words)
        if isinstance(cell, Formatted) and PERCENT in words:
            return Amount(cell if words == PERCENT else cell / 100, PERCENT)
        return Amount(float(cell), _UNIT_OF.get(words.strip()))

    def _read_text(self, name: str, cell: str, words: str) -> Amount:
        found = _AMOUNT.fullmatch(words)
        if not found:
            raise _not_a_number(name, cell)
        signs = {sign.strip() for sign in found.group("before", "after") if sign}
        units = {PERCENT if sign == PERCENT else _UNIT_OF.get(sign) for sign in signs}
        if None in units or len(units) > 1:
            raise _not_a_number(name, cell)
        unit = units.pop() if units else None
        value = read_number(name, self._unambiguous(name, found["sign"] + found["digits"].strip()))
        return Amount(
            value / 100 if unit == PERCENT else value * _SCALES.get(found["scale"], 1), unit
        )

    def _unambiguous(self, name: str, text: str) -> str:
        found = _THREE_PLACES.fullmatch(text)
        if not found:
            return text
        mark = found[1]
        if self._decimal_mark:
            return text.replace(mark, "." if mark == self._decimal_mark else "")
        if mark == "," and self._delimiter == ",":
            return text.replace(",", "")
        raise WrongKindError(
            f"{name} {quote(text)} could mean {text.replace(mark, '')} or "
            f"{read_number(name, text.replace(',', '.')):g}; type the one you mean"
        )


def unit_in(heading: str) -> str | None:
    """The unit named in a heading such as "Pot ($)" or "Bet in bb"."""
    words = re.findall(r"\b\w{0,2}\$|\w+|\S", _lower(heading).replace("big blinds", "bb"))
    return next((_UNIT_OF[word] for word in words if word in _UNIT_OF), None)


def _lower(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:100]).lower()


def _not_a_number(name: str, cell: object) -> WrongKindError:
    return WrongKindError(f"{name} must be a number, not {quote(str(cell))}")
