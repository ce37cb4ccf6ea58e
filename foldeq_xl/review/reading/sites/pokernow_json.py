"""PokerNow's JSON download: a heading that names its owner, and a list of hands of numbered events.

Each hand is decoded by itself, so that a file that is cut off, damaged or joined to another
still gives its whole hands. Keys may be in any order.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from foldeq_xl.core.numerals import quote
from foldeq_xl.review.reading.errors import (
    BadHandError,
    CutOffError,
    not_understood,
)
from foldeq_xl.review.reading.hand import (
    CHIPS,
    STREETS,
    ZERO,
    Award,
    Deed,
    Hand,
    Move,
    Seat,
    Tournament,
)
from foldeq_xl.review.reading.json_fields import (
    Fields,
    amount_in,
    cards_in,
    field_in,
    first_object,
    objects_in,
    text_in,
)
from foldeq_xl.review.reading.reader import Passage, Reader
from foldeq_xl.review.reading.sites.pokernow import CHIPS_IN_CENTS
from foldeq_xl.review.reading.transcript import deal
from foldeq_xl.review.reading.variants import HOLDEM, variant_named
from foldeq_xl.review.sources import limits
from foldeq_xl.review.sources.files import Source

_SIGNS = re.compile(r'"(?:handVersion"\s*:|tournamentSlug"\s*:|gameId"\s*:\s*"pgl)')
_LIST_START = re.compile(r'"hands"\s*:\s*\[')
_LIST_END = re.compile(r"\s*\]([^{}\[\]]*\})?")
_FACT = re.compile(r'"(playerId|gameId|tournamentSlug)"\s*:\s*(?:"([^"]*)"|null)')
_OBJECT = re.compile(r'\{\s*"')
_LONGEST_HAND = 1 << 17

_NEEDED = ("id", "gameType", "cents", "smallBlind", "bigBlind", "dealerSeat", "startedAt")
_HOLDEM = "th"
_EPOCH, _LATEST = datetime(1970, 1, 1), datetime(2200, 1, 1)

# Every amount is the street's total. The smallest opening bet is written as a call, so bets (1),
# calls (7) and raises (8) are left for the ledger to tell apart. 4 and 5 are missed blinds.
_MOVES: dict[int, Move] = {
    0: "check", 1: "raise to", 2: "big blind", 3: "small blind", 4: "post to", 5: "dead",
    6: "straddle to", 7: "raise to", 8: "raise to", 11: "fold", 13: "dead",
}  # fmt: skip
_BOARD, _WIN, _SHOW, _END, _RETURN, _RAKE = 9, 10, 12, 15, 16, 19
_NO_CHIPS_MOVE = (14, _END, 17, 20, 22)
"""A vote on running it twice, the hand's end and start, and news of the nit game."""
_SIDE_GAMES = {18: "a 7-2 bounty", 21: "a nit penalty"}

Heading = dict[str, str]


class _Piece(NamedTuple):
    start: int
    end: int
    hand_id: str = ""
    is_hand: bool = False


def _passages(source: Source) -> Iterator[Passage]:
    limits.check_fits_in_memory(f"the download {source.name}", source.size)
    with source.text() as stream:
        text = stream.read().replace("\0", "").replace("\xa0", " ")
    line, counted = 1, 0
    for before, start, stop in _lists(text):
        pieces, after = _split_list(text, start, stop)
        parse = partial(_read, _heading(before, after))
        for begin, end, hand_id, is_hand in pieces:
            line, counted = line + text.count("\n", counted, begin), begin
            yield Passage(line, hand_id, text[begin:end], parse if is_hand else _refuse)


def _lists(text: str) -> Iterator[tuple[str, int, int]]:
    """For each list of hands: the heading before it, its start, and the furthest it can reach."""
    found = list(_LIST_START.finditer(text))
    stops = [*(each.start() for each in found), len(text)]
    if text.find('"handVersion"', 0, stops[0]) >= 0:  # the start of the file is lost
        yield "", 0, stops[0]
    for each, earliest, stop in zip(found, [0, *stops], stops[1:], strict=False):
        yield "{" + text[earliest : each.start()].rpartition("{")[2], each.end(), stop


def _split_list(text: str, at: int, stop: int) -> tuple[list[_Piece], str]:
    """The hands of a list, with any damage between them, and the part of the heading after it."""
    pieces: list[_Piece] = []
    while not (closed := _LIST_END.match(text, at, stop)):
        if not (hand := _next_hand(text, at, stop)):
            return [*pieces, _Piece(at, stop)], ""
        if text[at : hand.start].strip() not in ("", ","):
            pieces.append(_Piece(at, hand.start))
        pieces.append(hand)
        at = hand.end
    return pieces, closed[1] or ""


def _next_hand(text: str, at: int, stop: int) -> _Piece | None:
    while found := _OBJECT.search(text, at, stop):
        start, at = found.span()
        with suppress(BadHandError):
            fields, length = first_object(text[start : min(start + _LONGEST_HAND, stop)])
            at = start + length
            if "events" in fields:
                return _Piece(start, at, text_in(fields, "id"), is_hand=True)
    return None


def _heading(before: str, after: str) -> Heading | None:
    """The facts around a list of hands, or None if a cut may have taken any that are needed."""
    facts = dict(_FACT.findall(before + after))
    is_whole = (before and after) or ("playerId" in facts and len(facts) > 1)
    return facts if is_whole else None


def _refuse(text: str) -> Hand:
    raise CutOffError("The JSON is cut off or damaged")


def _read(heading: Heading | None, text: str) -> Hand:
    if heading is None:
        raise CutOffError("The file is cut off, and has lost the part that says whose it is")
    fields, _ = first_object(text)
    if missing := [name for name in _NEEDED if fields.get(name) is None]:
        raise BadHandError(f"The hand has no {missing[0]}")
    game = text_in(fields, "gameType")
    variant = HOLDEM if game.lower() == _HOLDEM else variant_named(game)

    in_cents = field_in(fields, "cents", bool, False)
    unit, money = (Decimal("0.01"), CHIPS_IN_CENTS) if in_cents else (Decimal(1), CHIPS)
    hand = Hand(
        "PokerNow",
        text_in(fields, "id"),
        _time(amount_in(fields, "startedAt")),
        money,
        amount_in(fields, "smallBlind") * unit,
        amount_in(fields, "bigBlind") * unit,
        Tournament(slug) if (slug := heading.get("tournamentSlug")) else None,
        variant._replace(has_two_boards=bool(fields.get("doubleBoard"))),
        button=int(amount_in(fields, "dealerSeat")),
    )
    names = _read_players(hand, objects_in(fields, "players"), heading.get("playerId"), unit)
    events = [field_in(event, "payload", dict, {}) for event in objects_in(fields, "events")]
    _read_events(hand, names, events, unit)
    return hand


def _time(milliseconds: Decimal) -> datetime:
    since = timedelta(milliseconds=int(milliseconds))
    if since > _LATEST - _EPOCH:
        raise not_understood(str(milliseconds), "a date and time in")
    return _EPOCH + since


def _read_players(
    hand: Hand, players: list[Fields], owner_id: str | None, unit: Decimal
) -> dict[str, str]:
    """Seat the players and return their names by seat. If two share a name, the id is appended."""
    names = {}
    for player in players:
        name, player_id = field_in(player, "name", str, ""), text_in(player, "id")
        if sum(other.get("name") == name for other in players) > 1:
            name += f" @ {player_id}"
        names[text_in(player, "seat")] = name
        hand.seats[name] = Seat(int(amount_in(player, "seat")), amount_in(player, "stack") * unit)
        if player_id == owner_id:
            hand.owner = name
        if cards := cards_in(player, "hand"):  # the others' are listed only if they were shown
            (hand.dealt if player_id == owner_id else hand.shown)[name] = cards
    return names


def _read_events(hand: Hand, names: dict[str, str], events: list[Fields], unit: Decimal) -> None:
    kinds = [_kind(event) for event in events]
    if _END not in kinds:
        raise CutOffError("The hand is cut off: the download was made before its end")
    is_later_run = False
    for kind, event in zip(kinds, events, strict=True):
        amount = amount_in(event, "value") * unit
        if kind in _MOVES:
            if is_later_run:
                hand.play_two_boards()
            hand.streets[-1].append(_action(_player(names, event), _MOVES[kind], amount, event))
        elif kind == _BOARD and amount_in(event, "run") > 1:
            is_later_run = True
        elif kind == _BOARD:
            if not 0 < (turn := int(amount_in(event, "turn"))) < len(STREETS):
                raise not_understood(str(turn), "the street numbered")
            deal(hand, STREETS[turn], cards_in(event), f"The {STREETS[turn].lower()}")
        elif kind in (_WIN, _SHOW):
            hand.show(name := _player(names, event), cards_in(event))
            if kind == _WIN:
                pot = max(int(amount_in(event, "position")) - 1, 0)
                hand.awards.append(Award(name, amount, pot))
        elif kind == _RETURN:
            name = _player(names, event)
            hand.returned[name] = hand.returned.get(name, ZERO) + amount
        elif kind == _RAKE:
            hand.rake += amount
        elif kind in _SIDE_GAMES:
            raise BadHandError(f"Cannot tell who paid what for {_SIDE_GAMES[kind]}")
        elif kind not in _NO_CHIPS_MOVE:
            raise not_understood(str(kind), "the event of type")


def _kind(event: Fields) -> int:
    if event.get("type") is None:
        raise BadHandError("An event has no type")
    return int(amount_in(event, "type"))


def _action(name: str, move: Move, amount: Decimal, event: Fields) -> Deed:
    if move in ("fold", "check"):
        return Deed(name, move)
    if not amount:
        raise BadHandError(f"A bet by {quote(name)} has no amount")
    return Deed(name, "dead" if event.get("bombPot") else move, amount, event.get("allIn") is True)


def _player(names: dict[str, str], event: Fields) -> str:
    if (seat := text_in(event, "seat")) not in names:
        raise BadHandError(f"Nobody sits in the seat {quote(seat)}")
    return names[seat]


FORMAT = Reader("PokerNow", lambda text: bool(_SIGNS.search(text)), _passages)
