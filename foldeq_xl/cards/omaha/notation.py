"""Reading four-card range text, in the commonest forms of ProPokerTools' generic syntax::

    range   = both ("," both)...                    or
    both    = part ((":" | "!") part)...            and; but not
    part    = (term | macro | "(" range ")") macro...
    term    = pattern                               AA  AsKs  Ass  *: at least these cards
            | pair "+" | pair "-" [pair]            QQ+  55-  JJ-AA
            | share | share "-" share               15%  5%-15%
    pattern = (rank | rank suit | suit | "*" [suit])...
    macro   = "$ds" | "$ss" | "$np"

The rest of that syntax is refused by name, and so is text that tools read in different ways.
"""

import re
from functools import cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import RANKS, SUITS, plain, read_cards
from foldeq_xl.cards.omaha.hands import Chosen, every_hand
from foldeq_xl.cards.omaha.ranking import top_hands
from foldeq_xl.core import budget
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.core.numerals import quote

_WORK_PER_TERM = 2_000
_DEEPEST = 20

_RANK = "[2-9tjqka]"
_SHARE = r"([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)"
_TOKEN = re.compile(r"[,:!()]|\$?[^\s,:!()$]+|\$")
_SLOT = re.compile(rf"(?=.)({_RANK}|\*)?([shdc])?")
_PATTERN = re.compile(r"[2-9tjqka*shdc]+")
_PAIRS = re.compile(rf"({_RANK})\1(?:(\+)|-(?:({_RANK})\3)?)")
_SHARES = re.compile(rf"(?:{_SHARE}%?-)?{_SHARE}%")
_DECIMAL_COMMA = re.compile(r"(?<![\w.])[0-9]{1,2},[0-9]+%")
_LOOSE_SUITS = re.compile(rf"[2-9tjqka*]{{2,}}[shdc]+|{_RANK}?ds")

_UNSUPPORTED = {
    r"\$.*": "the only macros are $ds, $ss and $np",
    r".*@.*|[0-9]*\.[0-9]+": "weights are not supported",
    r".*%6h": "there is only one ranking, so leave out 6h",
    r".*[\[\]{}].*": "lists in [ ] or { } are not supported",
    r".*[+-].*": "the only spans are of pairs, such as QQ+ or JJ-AA, and of shares",
    r"random|any|all": "type * for any hand",
    r"[2-9tjqka*shdcwxyz]+": "suit variables are not supported; use $ds or $ss, and * for any card",
    r"[2-9a-z*]+": "rank variables and names are not supported",
}


def read_text(name: str, text: str) -> Chosen:
    """The hands that range text holds.

    >>> int(read_text("hands", "AA$ds, KKKK").sum())
    865
    """
    tokens = _TOKEN.findall(re.sub(r"(?<=[0-9])\s+%", "%", text))
    terms = sum(token not in ",:!()" for token in tokens)
    budget.spend(terms * _WORK_PER_TERM, f"use fewer terms in {name}")
    if number := _DECIMAL_COMMA.search(text):
        raise _refusal(name, number[0], "type a decimal point, or a space after the comma")
    return _Reader(name, tokens).whole()


class _Reader:
    """A method for each rule of the grammar, which takes its tokens and returns their hands."""

    def __init__(self, name: str, tokens: list[str]) -> None:
        self._name = name
        self._left = ["", *reversed(tokens)]
        """The next token is last, and an empty one ends the text."""

    def whole(self) -> Chosen:
        return self._range("", depth=0)

    def _range(self, closing: str, depth: int) -> Chosen:
        if depth > _DEEPEST:
            raise DomainError(f"{self._name} has brackets more than {_DEEPEST} deep")
        chosen = self._both(depth)
        while (token := self._left.pop()) == ",":
            chosen = chosen | self._both(depth)
        if token == closing:
            return chosen
        if token in ("", ")"):
            raise WrongKindError(f"{self._name} has a bracket with no partner")
        raise _refusal(self._name, token, 'put "," (or), ":" (and) or "!" (but not) before it')

    def _both(self, depth: int) -> Chosen:
        chosen = self._part(depth)
        while True:
            if self._left[-1].startswith("$") or self._accept(":"):
                chosen = chosen & self._part(depth)
            elif self._accept("!"):
                chosen = chosen & ~self._part(depth)
                if self._left[-1].startswith("$"):
                    raise _refusal(self._name, self._left[-1], 'after "!" it needs brackets')
            else:
                return chosen

    def _part(self, depth: int) -> Chosen:
        token = self._left.pop()
        if token == "(":
            return self._range(")", depth + 1)
        if token in ("", ",", ":", "!", ")"):
            place = f"before {quote(token)}" if token else "at its end"
            raise WrongKindError(f"{self._name} needs hands {place}, such as AA or *")
        return _term(self._name, token)

    def _accept(self, token: str) -> bool:
        if found := self._left[-1] == token:
            self._left.pop()
        return found


def _term(name: str, typed: str) -> Chosen:
    word = plain(typed)
    if word in ("$ds", "$ss"):
        return _matches(_suits()) == (2 if word == "$ds" else 1)
    if word == "$np":
        return _matches(_ranks()) == 0
    if shares := _SHARES.fullmatch(word):
        narrow, wide = sorted(float(percent) / 100 for percent in shares.groups("0"))
        if wide > 1:
            raise DomainError(f"{name} cannot be more than 100% of hands, as {quote(typed)} is")
        return top_hands(wide) & ~top_hands(narrow)
    word = word.replace("10", "t")
    if pairs := _PAIRS.fullmatch(word):
        last = "a" if pairs[2] else pairs[3] or "2"
        low, high = sorted(RANKS.index(rank.upper()) for rank in (pairs[1], last))
        return _has_pair(low, high)
    if _PATTERN.fullmatch(word):
        return _pattern(name, typed, word)
    reasons = (reason for form, reason in _UNSUPPORTED.items() if re.fullmatch(form, word))
    raise _refusal(name, typed, next(reasons, "Omaha ranges look like AA, AsKs, QQ+$ds or 15%"))


def _pattern(name: str, typed: str, word: str) -> Chosen:
    """The hands that have a different card for each slot of a pattern."""
    if _LOOSE_SUITS.fullmatch(word):
        advice = "tools differ on its suits; use $ds or $ss, or put suited cards first, as in KsA"
        raise _refusal(name, typed, advice)
    slots = _SLOT.findall(word)
    if len(slots) > 4:
        raise DomainError(f"{name} has {len(slots)} cards in {quote(typed)}; ranges are for four")
    read_cards(name, [rank + suit for rank, suit in slots if rank.isalnum() and suit])  # none twice

    fits = np.array([_fits(rank, suit) for rank, suit in slots])
    chosen = np.zeros(len(every_hand().bits), dtype=np.bool_)
    for places in permutations(range(4), len(slots)):
        chosen |= fits[np.arange(len(slots)), places].all(axis=0)
    return chosen


def _fits(rank: str, suit: str) -> Chosen:
    """Whether each card of each hand fits a slot."""
    fits = np.ones(_ranks().shape, dtype=np.bool_)
    if rank.isalnum():
        fits &= _ranks() == RANKS.index(rank.upper())
    if suit:
        fits &= _suits() == SUITS.index(suit)
    return fits


def _has_pair(low: int, high: int) -> Chosen:
    pairs = combinations(_ranks(), 2)
    return np.any([(one == other) & (low <= one) & (one <= high) for one, other in pairs], axis=0)


def _matches(values: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """How many of each hand's six pairs of cards have the same value."""
    return np.sum([one == other for one, other in combinations(values, 2)], axis=0, dtype=np.uint8)


@cache
def _ranks() -> NDArray[np.uint8]:
    return every_hand().cards % np.uint8(13)


@cache
def _suits() -> NDArray[np.uint8]:
    return every_hand().cards // np.uint8(13)


def _refusal(name: str, typed: str, reason: str) -> WrongKindError:
    return WrongKindError(f"{name} has {quote(typed)}: {reason}")
