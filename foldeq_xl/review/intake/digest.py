"""One hand, from its text to hero's rows. It needs no other hand, so any process can do it."""

import re
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple, TypeAlias

from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.play.rows import Rows, rows_of
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.errors import BadHandError, OtherGameError
from foldeq_xl.review.reading.hand import Hand
from foldeq_xl.review.reading.reader import Passage


class Counted(NamedTuple):
    fingerprints: tuple[int, ...]
    """Fingerprints for finding duplicates: hands that share any of them are the same hand."""
    rows: Rows
    detail: int
    """How much this copy tells of the hand's end. A copy that was cut short may tell less."""
    is_opponent: bool
    """Whether hero was named, and the history is another player's."""


class HeroAbsent(NamedTuple):
    fingerprints: tuple[int, ...]
    site: str
    players: list[str]
    """Those who were dealt in."""
    seated: list[str]
    has_owner: bool
    """Whether somebody's cards were seen at the deal, so that it is a player's own history."""
    has_unclaimed_cards: bool
    is_anonymous: bool


class Refused(NamedTuple):
    fingerprint: int
    reason: str
    is_other_game: bool


Digest: TypeAlias = Counted | HeroAbsent | Refused


class Heroes(NamedTuple):
    named: Sequence[str]
    """The names that the player gave. Without any, hero is whoever owns each history."""
    known: Mapping[str, Sequence[str]]
    """The owners seen in other hands, by site. Used when a hand does not show its owner."""

    def among(self, hand: Hand) -> str | None:
        players, owner = hand.players(), hand.whose()
        if self.named:
            loosely = {name.casefold() for name in self.named}
            wanted = [*self.named, *(name for name in players if name.casefold() in loosely)]
        elif owner:
            wanted = [owner]
        else:
            wanted = [] if hand.unclaimed else list(self.known.get(hand.site, ()))
        return next((name for name in wanted if name in players), None)


def digest(heroes: Heroes, passage: Passage) -> Digest:
    try:
        hand, hero = hand_and_hero(passage, heroes)
        ledger = settle(hand)
        if hero is None:
            return HeroAbsent(
                _fingerprints(hand),
                hand.site,
                list(ledger.nets),
                list(hand.seats),
                has_owner=hand.whose() in ledger.nets,
                has_unclaimed_cards=bool(hand.unclaimed),
                is_anonymous=hand.anonymous,
            )
        rows, is_opponent = rows_of(View(ledger, hero)), hand.whose() not in ("", hero)
        return Counted(_fingerprints(hand), rows, _detail(hand), is_opponent)
    except BadHandError as error:
        fingerprint = _stable_hash(passage.hand_id, _wording(passage))
        return Refused(fingerprint, str(error), isinstance(error, OtherGameError))


def hand_and_hero(passage: Passage, heroes: Heroes) -> tuple[Hand, str | None]:
    """A hand, with hero's cards claimed, and hero's name in it."""
    hand = passage.read()
    hero = heroes.among(hand)
    if hand.unclaimed and hero in hand.unclaimed.claimants:
        hand.dealt[hero] = hand.unclaimed.cards
    return hand, hero


def _detail(hand: Hand) -> int:
    cards = sum(map(len, hand.shown.values()))
    return cards + len(hand.awards) + len(hand.cash_outs) + (not hand.hides_rake)


def _wording(passage: Passage) -> str:
    """What tells unreadable hands apart, whatever the spacing and the encoding.

    Given an id, the start is enough, and the end may hold part of the next hand.
    """
    letters = re.sub(r"[^0-9A-Za-z]+", "", passage.text)
    return letters[:300] if passage.hand_id else letters


def _fingerprints(hand: Hand) -> tuple[int, ...]:
    """Fingerprints that identify a hand.

    The id alone is not enough, because networks, old formats and each new log reuse ids. The time
    cannot be relied on either, because an exporter may have moved it to another zone.
    """
    table = hash(frozenset(hand.seats.values())), hand.hole_cards(hand.whose()), hand.board
    if not hand.id:
        return (_stable_hash(hand.site, hand.time, *table),)
    return _stable_hash(hand.site, hand.id, hand.time), _stable_hash(hand.site, hand.id, *table)


def _stable_hash(*facts: object) -> int:
    """A hash a tenth the size of the facts. Unlike `hash`, it is the same in every process."""
    return int.from_bytes(
        blake2b("|".join(map(str, facts)).encode(errors="replace"), digest_size=11).digest()
    )
