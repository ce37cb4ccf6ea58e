"""Reading range text, as players paste it from other tools.

Letter case and rank order are free. Where terms overlap the later weight stands, and a weight
inside another multiplies it::

    range  = terms ["Weights:" terms]               the second list weighs hands of the first
    terms  = (term | group)...                      apart by , / ; space or "and"
    group  = "[50]" terms "[/50]" | "0.5(" terms ")"
    term   = hands [":" weight]                     AKs:0.5  AKs:50%
           | hands "@" percent | hands "(" percent ")" | percent ":" hands
    hands  = hand | hand "+" | hand "-" [hand]      AQ  TT+  55-  A5s-A2s  T9s-65s  K7-K3s  A5s-2s
           | rank "x" ["s" | "o"] ["+"]             Axs, A*s: every lower kicker. Kx+: any K or A
           | card card                              AsKh
           | share | share "-" share                15%  top 15%  5%-15%
           | "random" | "any two" | "none"
    hand   = rank rank ["s" | "o"]
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.deck import (
    ACE,
    CARD_NAMES,
    COMBOS,
    HAND_NAMES,
    RANKS,
    Indexes,
    check_length,
    combos,
    plain,
    spell_cards,
)
from foldeq_xl.cards.dialects import has_weights_first, with_our_weights, with_weights_last
from foldeq_xl.cards.ranking import top_combos
from foldeq_xl.core.domains import PROBABILITY, Floats
from foldeq_xl.core.errors import DomainError, FoldeqError, WrongKindError
from foldeq_xl.core.numerals import quote, read_number

WEIGHT_DECIMALS = 12

_DECIMAL = r"(?:[0-9]{1,9}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})"
_PERCENT = rf"(?:{_DECIMAL}|[0-9]{{1,2}},[0-9]{{1,9}})"
_WORD = r"[^\s,;/:\[\]]+"
_END = r"(?![^\s,;/\[])"
_SPACE = r"[^\S\n]*+"
_TOKEN = re.compile(
    rf"""[\s,;/]+ | and{_END}
    | \[ \s*+ (?P<closing>/)? \s*+ (?P<percent>{_PERCENT}) \s*+ %? \s*+ \]
    | (?P<hands> any\s++(?:two|2)(?:\s++cards)? | (?:top\s*+)?{_DECIMAL}{_SPACE}%(?!{_SPACE}[-–])
        | {_WORD} (?: {_SPACE}[-–\u2014−] | (?<=[-–\u2014−]){_SPACE}{_WORD} | {_SPACE}\+ )*+ )
      (?: {_SPACE} : {_SPACE} (?P<weight> {_PERCENT}{_SPACE}% | 0,[0-9]+{_END} | {_WORD} ) )? {_END}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HAND = re.compile(r"(10|[2-9tjqka])(10|[2-9tjqkax])([so]?)")
_SHARES = re.compile(rf"(?:top)?(?:({_DECIMAL})%?-)?({_DECIMAL})%")
_BARE_SHARE = re.compile(rf"{_DECIMAL}\s*%")
_LIKE_A_LABEL = 0.15
"""A share this near to the size of the rest of the text may be its label."""
_WEIGHT_OR_HAND = re.compile(r"0,[2-9]{2}")
_WEIGHTS_HEADING = re.compile(r"\bweights\s*+:", re.IGNORECASE)
_SHORT_END = re.compile(r"(10|[2-9tjqk])[so]?")
_OMAHA = re.compile(r"((10|[2-9tjqka])[shdc]?){4,6}(ds|ss)?|.*\$(ds|ss|np).*")
_EVERY_HAND = {"xx", "random", "any", "all", "anytwo", "any2", "anytwocards", "any2cards"}


class _Hand(NamedTuple):
    high: int
    low: int
    suits: str


def read_text(name: str, text: str) -> Floats:
    """The weight that range text gives each combo.

    >>> float(read_text("hands", "QQ+, [50]AKs, KK[/50]").sum())
    17.0
    """
    check_length(name, len(text))
    text = with_our_weights(name, text)
    try:
        return _read(name, text)
    except FoldeqError:
        if not has_weights_first(text):
            raise
    return _read(name, with_weights_last(name, text))


def _read(name: str, text: str) -> Floats:
    listed, *weighed = _WEIGHTS_HEADING.split(text, maxsplit=1)
    weights = np.zeros(COMBOS, dtype=np.float64)
    terms = list(_terms(name, listed))
    for _, held, weight in terms:
        weights[held] = weight
    _refuse_a_label(name, terms)
    factors = np.ones(COMBOS, dtype=np.float64)
    for typed, held, weight in _terms(name, weighed[0]) if weighed else ():
        if not weights[held].any():
            raise WrongKindError(f"{name} has a weight for {quote(typed)}, which is not in it")
        factors[held] = weight
    return np.round(weights * factors, WEIGHT_DECIMALS)


def _refuse_a_label(name: str, terms: list[tuple[str, Indexes, float]]) -> None:
    """Charts print a list's size before or after it. Read as a top share, that would add hands."""
    for (typed, held, weight), others in ((terms[0], terms[1:]), (terms[-1], terms[:-1])):
        if others and weight == 1 and _BARE_SHARE.fullmatch(typed):
            listed = np.zeros(COMBOS, dtype=np.float64)
            for _, other, its_weight in others:
                listed[other] = its_weight
            if (
                abs(listed.sum() - len(held)) <= _LIKE_A_LABEL * len(held)
                and not listed[held].all()
            ):
                raise WrongKindError(
                    f"{name} has {quote(typed)}, which may only be the size of the list beside it; "
                    f'leave it out, or type "top {typed}" to add those hands'
                )


def _terms(name: str, text: str) -> Iterator[tuple[str, Indexes, float]]:
    """Each term's hands as typed, their combos, and their weight."""
    brackets: list[float] = []
    position, has_hands = 0, False
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            raise _unknown(name, re.split(r"[,;\n]", text[position:])[0])
        position = token.end()
        if typed := token["hands"]:
            weight = _weight(name, token["weight"], token[0]) if token["weight"] else 1.0
            has_hands = True
            yield typed, _term(name, typed), weight * prod(brackets)
        elif token["percent"]:
            weight = _weight(name, token["percent"] + "%", token[0])
            if not token["closing"]:
                brackets.append(weight)
            elif not brackets or brackets.pop() != weight:
                raise WrongKindError(f"{name} has {quote(token[0])} out of place")
    if brackets:
        tag = f"{100 * brackets[-1]:.12g}"
        raise WrongKindError(f"{name} has [{tag}] with no [/{tag}] after it")
    if not has_hands:
        raise _unknown(name, text)


def _weight(name: str, text: str, term: str) -> float:
    if _WEIGHT_OR_HAND.fullmatch(text):
        raise WrongKindError(
            f"{name} {quote(term)} could mean a weight of 0.{text[2:]}, or of 0 and then the hand "
            f"{text[2:]}; type a decimal point, or a space after the comma"
        )
    label = f"{name}: the weight in {quote(term)}"
    return round(PROBABILITY.check_one(label, read_number(label, text)), WEIGHT_DECIMALS)


@lru_cache(maxsize=2048)  # a sheet's cells read the same ranges over and over
def _term(name: str, typed: str) -> Indexes:
    """The combos that one term names."""
    word = plain("".join(typed.split())).replace("*", "x")
    if hands := _hands(word):
        return np.concatenate([_hand_combos()[hand] for hand in hands])
    if (cards := spell_cards(word)) and len(cards) == 2:
        if cards[0] == cards[1]:
            raise DomainError(f"{name} has {CARD_NAMES[cards[0]]} twice in {quote(typed)}")
        return np.array([combos().of_cards[cards]], dtype=np.intp)
    if shares := _SHARES.fullmatch(word):
        narrow, wide = sorted(float(percent) / 100 for percent in shares.groups("0"))
        if wide > 1:
            raise DomainError(f"{name} cannot be more than 100% of hands, as {quote(typed)} is")
        return top_combos(wide)[len(top_combos(narrow)) :]
    if word in _EVERY_HAND or word == "none":
        return np.arange(0 if word == "none" else COMBOS, dtype=np.intp)
    raise _unknown(name, typed)


def _hands(word: str) -> list[_Hand]:
    """The hands in ``aq``, ``axs``, ``tt+`` or ``a5s-a2s``; none for anything else."""
    start, dash, stop = word.partition("-")
    first = _hand(start if dash else start.removesuffix("+"))
    if first is None:
        return []
    if "x" in word:
        return [] if dash else _any_kicker(first, and_better="+" in word)
    if dash and not stop:
        return _and_worse(first)
    if dash:
        # The end may leave out the high card, as in A5s-2s. Either end may leave out the s or o.
        is_short = _SHORT_END.fullmatch(stop) and first.high != first.low
        last = _hand(RANKS[first.high].lower() + stop if is_short else stop)
        if last is None:
            return []
        return _span(
            *(end._replace(suits=end.suits or first.suits or last.suits) for end in (first, last))
        )
    if not word.endswith("+"):
        return [first]
    gap = first.high - first.low
    if gap <= 1:
        return _span(first, _Hand(ACE, ACE - gap, first.suits))
    return _span(first, first._replace(low=first.high - 1))


def _any_kicker(first: _Hand, *, and_better: bool) -> list[_Hand]:
    highs = range(first.high, ACE + 1 if and_better else first.high + 1)
    pairs = [_Hand(high, high, "") for high in highs if and_better and not first.suits]
    return pairs + [_Hand(high, low, first.suits) for high in highs for low in range(high)]


def _and_worse(first: _Hand) -> list[_Hand]:
    """Tools disagree on 76s-, which may go down the kickers or the connectors, so that is none."""
    if first.high == first.low:
        return _span(first, _Hand(0, 0, ""))
    return _span(first, first._replace(low=0)) if first.high - first.low > 1 else []


def _hand(word: str) -> _Hand | None:
    match = _HAND.fullmatch(word)
    if match is None or word.startswith("2x"):
        return None
    names = (name.replace("10", "t").replace("x", "2").upper() for name in match.group(1, 2))
    low, high = sorted(map(RANKS.index, names))
    return None if high == low and match[3] else _Hand(high, low, match[3])


def _span(first: _Hand, last: _Hand) -> list[_Hand]:
    """The hands along a row or a diagonal of the grid; none if the two ends share neither."""
    first, last = sorted((first, last))
    gap, lows = first.high - first.low, range(first.low, last.low + 1)
    if first.suits != last.suits or (first.suits and 0 in (gap, last.high - last.low)):
        return []
    if gap == last.high - last.low:
        return [_Hand(low + gap, low, first.suits) for low in lows]
    if first.high == last.high != last.low:
        return [first._replace(low=low) for low in lows]
    return []


@cache
def _hand_combos() -> dict[_Hand, Indexes]:
    table = {}
    for place, name in enumerate(HAND_NAMES):
        hand = _Hand(RANKS.index(name[0]), RANKS.index(name[1]), name[2:])
        table[hand] = np.flatnonzero(combos().hand == place)
        if hand.suits == "o":
            both = (table[hand._replace(suits="s")], table[hand])
            table[hand._replace(suits="")] = np.concatenate(both)
    return table


def _unknown(name: str, typed: str) -> WrongKindError:
    if _OMAHA.fullmatch(plain(typed)):
        return WrongKindError(
            f"{name} has {quote(typed)}, which is not range text for hold'em; for a hand of four "
            "or more cards, use OMAHA_EQUITY"
        )
    return WrongKindError(
        f"{name} has {quote(typed)}, which is not range text such as TT+, AQs, A5s-A2s, AsKh or 15%"
    )
