"""iPoker's XML. Files are often not well-formed, so each game is parsed by itself."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache, partial
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from foldeq_xl.review.reading.blinds import take_blinds_from_posts
from foldeq_xl.review.reading.errors import (
    BadHandError,
    CutOffError,
    not_understood,
)
from foldeq_xl.review.reading.hand import (
    CHIPS,
    PLAY_MONEY,
    ZERO,
    Award,
    Deed,
    Hand,
    Move,
    Outcome,
    Seat,
    Tournament,
)
from foldeq_xl.review.reading.notation import (
    LOCAL_MONEY,
    currency_of,
    read_cards,
    read_local_money,
)
from foldeq_xl.review.reading.reader import Found, Passage, Reader
from foldeq_xl.review.reading.splitter import cut_before
from foldeq_xl.review.reading.times import read_local_time
from foldeq_xl.review.reading.tournaments import (
    read_price,
    tournament_of,
)
from foldeq_xl.review.reading.variants import Variant, variant_named
from foldeq_xl.review.sources.files import Skipped, Source

_SIGNS = re.compile(r"<game [^>]*gamecode=|<session [^>]*sessioncode=")
_GAME = re.compile(r"<game[ >]")
_GAME_CODE = re.compile(r"gamecode=[\"'](\w+)")
_GENERAL = re.compile(r"<general>(?:(?!<general>).)*?<gametype>.*?</general>", re.DOTALL)
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")

_BLINDS = re.compile(r" ([^\s/\d]*\d[^/]*)/([^\d]*\d.*?)(?: Ante.*)?$")
_AMOUNT = re.compile(rf"{LOCAL_MONEY}[^\W\d]{{0,3}}\.?")
_TABLE_NUMBER = re.compile(r"(?:, |\(#)(\d{5,})")
_HIDDEN_NAME = re.compile(r"Player \d+")
_FIRST_TO_RETURN_BETS = 20
"""From this client version on, ``win`` leaves out an uncalled bet."""

_MOVES: dict[str, Move] = {
    "0": "fold", "1": "small blind", "2": "big blind", "3": "call", "4": "check", "5": "bet",
    "6": "bet", "7": "bet", "15": "dead", "23": "raise to",
}  # fmt: skip
_ALL_IN, _SITTING_OUT = "7", ("8", "9")


class _Session(NamedTuple):
    owner: str
    money: str
    small_blind: Decimal
    big_blind: Decimal
    awards_hold_refund: bool
    tournament: Tournament | None
    outcome: Outcome | None
    variant: Variant


def _passages(source: Source) -> Iterator[Found]:
    general = ""
    with source.text() as stream:
        for line, is_game, text in cut_before(stream, _GAME):
            if "<!ENTITY" in text:
                reason = "XML that declares entities, as no history does; it is read no further"
                yield Skipped(source.name, None, "", reason)
                return
            game, end, between = text.partition("</game>") if is_game else ("", "", text)
            if is_game:
                code = _GAME_CODE.search(game)
                yield Passage(line, code[1] if code else "", game + end, partial(_read, general))
            if "<gametype>" in text:  # sessions may follow one another
                found = _GENERAL.search(between or text)
                general = found[0] if found else ""


def _read(general: str, text: str) -> Hand:
    is_closed = text.endswith("</game>")
    session, game = _read_session(general), _parse(text if is_closed else text + "</game>")
    if not is_closed and not any(map(_number, game.findall("round"))):
        # It could pass for a walk. If a later round is missing, the ledger will notice.
        raise CutOffError("The hand is cut off before the cards are dealt")
    hand = Hand(
        "iPoker",
        game.get("gamecode", ""),
        read_local_time(game.findtext("general/startdate", "")),
        session.money,
        session.small_blind,
        session.big_blind,
        session.tournament,
        session.variant,
        {session.owner: session.outcome} if session.outcome else {},
        owner=session.owner,
        states_rake=False,
        broken_end="" if is_closed else text.rstrip().rpartition("\n")[2].strip()[-80:],
        awards_hold_refund=session.awards_hold_refund,
    )
    _read_players(hand, game.findall("general/players/player"))
    for round in sorted(game.findall("round"), key=_number):
        _read_round(hand, round)
    if not hand.big_blind:
        take_blinds_from_posts(hand)
    return hand


@lru_cache(maxsize=64)
def _read_session(text: str) -> _Session:
    if not text:
        raise BadHandError("The session's heading, which names the game and the player, is missing")
    facts = {fact.tag: (fact.text or "").strip() for fact in _parse(text)}
    game = facts.get("gametype", "")
    variant = variant_named(f"{game} Holdem", states_limit=True)  # which may go unnamed

    found = _BLINDS.search(game)
    blinds = found.groups() if found else (facts.get("smallblind", ""), facts.get("bigblind", ""))
    small, big = (_read_amount(blind.strip() or "0") for blind in blinds)
    tournament = None
    if not big or facts.get("tournamentname") or facts.get("tournamentcode"):
        tournament, money, small, big = _tournament(facts), CHIPS, ZERO, ZERO
    elif facts.get("mode", "real") != "real" or facts.get("currency") == "fun":
        money = PLAY_MONEY
    else:  # "currency" is the account's, which need not be the table's
        marked = currency_of(blinds[1]) if re.search("[$€£]|[A-Z]{3}", blinds[1]) else ""
        money = facts.get("tablecurrency") or marked or facts.get("currency") or CHIPS

    version = facts.get("client_version", "").partition(".")[0][:4]
    is_new = version.isdecimal() and int(version) >= _FIRST_TO_RETURN_BETS
    returns_bets = is_new or facts.get("uncalled_bet_enabled") == "true"
    owner = facts.get("nickname", "")
    return _Session(
        owner, money, small, big, not returns_bets, tournament, _outcome(facts), variant
    )


def _tournament(facts: dict[str, str]) -> Tournament:
    """Older files have the number only in the table's name."""
    numbered = _TABLE_NUMBER.search(facts.get("tablename", ""))
    prices = (facts.get(name, "") for name in ("totalbuyin", "buyin"))
    return tournament_of(
        facts.get("tournamentcode") or (numbered[1] if numbered else ""),
        facts.get("tournamentname", ""),
        next((price for price in prices if read_price(price)[0] is not None), ""),
    )


def _outcome(facts: dict[str, str]) -> Outcome | None:
    """The heading has the owner's result, or place 0 if it was written before the end."""
    place = facts.get("place", "")[:7]
    if not place.isdecimal() or not int(place):
        return None
    return Outcome(int(place), read_price(facts.get("win", ""))[0])


def _read_players(hand: Hand, players: list[Element]) -> None:
    """Read seats and winnings. ``bet`` is ignored, because it can count a blind twice."""
    for player in players:
        name, seat = player.get("name", ""), _number(player, "seat")
        hand.seats[name] = Seat(seat, _amount(player, "chips"))
        if player.get("dealer") == "1":
            hand.button = seat
        if won := _amount(player, "win"):
            hand.awards.append(Award(name, won))
        if rake := player.get("rakeamount") and _amount(player, "rakeamount"):
            hand.rake, hand.states_rake = hand.rake + rake, True
    hand.anonymous = any(map(_HIDDEN_NAME.fullmatch, hand.seats))


def _read_round(hand: Hand, round: Element) -> None:
    """Round 0 has the blinds, and round 1 the rest of the play before the flop."""
    for cards in round.findall("cards"):
        suit_last = " ".join([card[1:] + card[0] for card in (cards.text or "").split()])
        if cards.get("type") != "Pocket":
            hand.board += read_cards(suit_last)
        elif held := read_cards(suit_last):
            name = cards.get("player", "")
            (hand.dealt if name == hand.owner else hand.shown)[name] = held
    if _number(round) > 1:
        hand.streets.append([])
    for action in sorted(round.findall("action"), key=_number):
        name, kind = action.get("player", ""), action.get("type", "")
        if kind in _SITTING_OUT:
            has_posted = any(each.player == name for each in hand.streets[0])
            if has_posted:
                hand.streets[-1].append(Deed(name, "fold"))
            continue
        if kind not in _MOVES:
            raise not_understood(kind, "the action of type")
        move, amount = _MOVES[kind], _amount(action, "sum")
        if move == "big blind" and amount > hand.big_blind > 0:
            move = "post"  # both missed blinds in one
        hand.streets[-1].append(Deed(name, move, amount, all_in=kind == _ALL_IN))


def _parse(text: str) -> Element:
    try:
        return ElementTree.fromstring(_BARE_AMPERSAND.sub("&amp;", text))
    except (ElementTree.ParseError, ValueError) as error:
        raise CutOffError(f"The XML is cut off or damaged ({error})") from None


def _number(element: Element, name: str = "no") -> int:
    text = element.get(name, "")
    if not text.isdecimal() or len(text) > 9:
        raise not_understood(text, f"the {name} of <{element.tag}> in")
    return int(text)


def _amount(element: Element, name: str) -> Decimal:
    return _read_amount(element.get(name) or "0")


@lru_cache(maxsize=1 << 15)
def _read_amount(text: str) -> Decimal:
    if not _AMOUNT.fullmatch(text):
        raise not_understood(text, "the amount")
    return read_local_money(text)


FORMAT = Reader("iPoker", lambda text: bool(_SIGNS.search(text)), _passages)
