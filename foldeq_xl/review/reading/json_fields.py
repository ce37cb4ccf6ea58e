"""The fields of a hand written as JSON. One of the wrong kind is a `BadHandError`."""

import json
import re
from decimal import Decimal
from typing import Any, TypeVar

from foldeq_xl.review.reading.errors import CutOffError, not_understood
from foldeq_xl.review.reading.hand import ZERO
from foldeq_xl.review.reading.notation import read_cards

Kind = TypeVar("Kind")
Fields = dict[str, Any]

_DECODER = json.JSONDecoder(parse_float=Decimal)
_PLACES = 6
"""Decimal places kept, because some writers leave float noise such as 0.30000000000000004."""


def first_object(text: str) -> tuple[Fields, int]:
    """The object that starts at the first brace, and the index just after it."""
    try:
        return _DECODER.raw_decode(text, text.index("{"))
    except (ValueError, ArithmeticError, RecursionError):
        raise CutOffError("The JSON is cut off or damaged") from None


def field_in(fields: Fields, name: str, kind: type[Kind], default: Kind) -> Kind:
    value = fields.get(name)
    if value is None or value == "":
        return default
    if not isinstance(value, kind):
        raise not_understood(str(value), f"the {name}")
    return value


def objects_in(fields: Fields, name: str) -> list[Fields]:
    items: list[Any] = field_in(fields, name, list, [])
    if not all(isinstance(item, dict) for item in items):
        raise not_understood(str(items), f"the {name}")
    return items


def text_in(fields: Fields, name: str) -> str:
    value = fields.get(name)
    return "" if value is None else str(value).strip().removesuffix(".0")


def amount_in(fields: Fields, name: str) -> Decimal:
    if not (value := fields.get(name)):
        return ZERO
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", value):
        value = Decimal(value)
    if type(value) not in (int, Decimal) or not 0 <= value < 10**15:
        raise not_understood(str(value), f"the {name}")
    amount = Decimal(value)
    rounded = round(amount, _PLACES)
    return amount if rounded == amount else rounded.normalize() + ZERO


def cards_in(fields: Fields, name: str = "cards") -> tuple[str, ...]:
    return read_cards(str(fields.get(name) or ""))
