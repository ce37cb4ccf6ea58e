"""The Winning Poker Network (ACR), in the format that it wrote until 2019."""

import re
from decimal import Decimal

from foldeq_xl.review.reading.dialect import AMOUNT, CARDS, Dialect
from foldeq_xl.review.reading.errors import not_understood
from foldeq_xl.review.reading.hand import (
    PLAY_MONEY,
    UNKNOWN_STACK,
    ZERO,
    Award,
    Hand,
    Seat,
    Tournament,
)
from foldeq_xl.review.reading.notation import MONEY, read_cards, read_money
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import check_board, cut_off
from foldeq_xl.review.reading.times import read_time
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_play
from foldeq_xl.review.reading.variants import fixed_limit, variant_named

_OPENING = re.compile(r"Game started at: ")

_HEADER = re.compile(
    rf"Game ID: (?P<id>\d+) (?P<small_blind>{MONEY})/(?P<big_blind>{MONEY}) "
    r"(?P<table>.*)\((?P<game>[^()]+)\)[^()]*$"
)
_TOURNAMENT = re.compile(r"^(?P<name>.*), Table \d+")
_LIMIT = re.compile(r"\b(?:PLH?E?|FLH?E?|(?:Pot|Fixed)[ -]Limit)\b")
_JACKPOT_TABLE = re.compile(r"\bJP\b")
_POT = re.compile(rf"Pot: ({MONEY})(?:\. Rake ({MONEY}))?(?:\. JP fee ({MONEY}))?\.?$")
_RESULT = re.compile(
    r"\*?Player (?P<player>.*?) (?P<showdown>(?:does ?n[o']t show|mucks|shows:).*)"
    rf"Bets: (?P<bets>{MONEY})\. Collects: (?P<collects>{MONEY})\. "
)
_DIALECT = Dialect(
    {
        rf"has small blind {AMOUNT}": "small blind",
        rf"has big blind {AMOUNT}": "big blind",
        rf"ante {AMOUNT}": "dead",
        rf"(?:raises|allin) {AMOUNT}": "bet",
        rf"(?P<cap>caps) {AMOUNT}": "bet",
        rf"received card: {CARDS}": "dealt",
        r"received a card\.": "nothing",
    }
)
_LARGEST_JACKPOT_FEE = Decimal("0.50")
_UNNAMED = "(unnamed)"


def read(lines: list[str]) -> Hand:
    if len(lines) < 3:
        raise cut_off(lines)
    header = _HEADER.match(lines[1])
    if not header:
        raise not_understood(lines[1], "the game and the blinds in")
    limit = _LIMIT.search(header["table"])
    variant = variant_named(f"{header['game']} {limit[0] if limit else ''}")
    if "------ Summary ------" not in lines[:-1]:
        raise cut_off(lines)

    end = lines.index("------ Summary ------")
    table, summary = header["table"], lines[end + 1 :]
    money = PLAY_MONEY if table.startswith("PM ") else "USD"
    blinds = read_money(header["small_blind"]), read_money(header["big_blind"])
    tournament = _tournament(table, summary)
    hand = Hand("WPN", header["id"], read_time(lines[0]), money, *blinds, tournament, variant)

    read_play(hand, _in_common_form(hand, lines[2:end]), _DIALECT)
    if _is_fixed_limit(hand):
        raise fixed_limit()
    _read_summary(hand, summary, table)
    if not any(line.startswith("Game ended") for line in summary):
        hand.broken_end = lines[-1]
        contenders = hand.never_folded()
        if len(contenders) > 1 and not all(map(hand.hole_cards, contenders)):
            raise cut_off(lines)  # a showdown's cards are in the summary alone
    return hand


def _tournament(table: str, summary: list[str]) -> Tournament | None:
    """A tournament has no number, and may have no name, but only cash games state a rake."""
    is_cash = table.startswith("PM ") or "Rake" in "".join(summary[:1])
    return find_tournament(table, _TOURNAMENT) or (None if is_cash else Tournament())


def _in_common_form(hand: Hand, lines: list[str]) -> list[str]:
    """Drop the word "Player", and seat the late arrival whom the site lists with no name."""
    if any(line.startswith("Player  ") for line in lines):
        hand.seats[_UNNAMED] = Seat(0, UNKNOWN_STACK)
        lines = [
            re.sub(r"(?<=^Player) (?= )|(?<=returned to)$", f" {_UNNAMED}", line) for line in lines
        ]
    return [line.removeprefix("Player ") for line in lines]


def _is_fixed_limit(hand: Hand) -> bool:
    """Whether the posted big blind is the header's lower stake, the only sign of a limit game."""
    posts = {action.move: action.amount for action in reversed(hand.streets[0])}
    small, big = posts.get("small blind", ZERO), posts.get("big blind")
    return small < hand.small_blind == big != hand.big_blind


def _read_summary(hand: Hand, summary: list[str], table: str) -> None:
    totals = _POT.match(summary[0])
    if not totals:
        raise not_understood(summary[0], "the pot in")
    pot, rake, jackpot_fee = (read_money(amount or "0") for amount in totals.groups())
    check_board(hand, summary)

    wagered = ZERO
    results = {line: _RESULT.match(line) for line in summary if "Player " in line[:8]}
    hand.unread += [line for line, result in results.items() if not result]
    for result in filter(None, results.values()):
        player = result["player"].strip(" ") or _UNNAMED
        wagered += read_money(result["bets"])
        if collected := read_money(result["collects"]):
            hand.awards.append(Award(player, collected))
        if shown := re.search(CARDS, result["showdown"]):
            hand.shown[player] = read_cards(shown["cards"])

    # A player with no name may have no line here either. The ledger checks that they could win.
    unclaimed = pot - sum(award.amount for award in hand.awards)
    is_complete = summary[-1].startswith("Game ended") and not hand.unread
    if _UNNAMED in hand.seats and unclaimed > 0 and is_complete:
        hand.awards.append(Award(_UNNAMED, unclaimed))

    # Older summaries do not list the fee that jackpot tables took.
    unlisted = wagered - pot - rake
    if not jackpot_fee and _JACKPOT_TABLE.search(table) and 0 < unlisted <= _LARGEST_JACKPOT_FEE:
        jackpot_fee = unlisted
    hand.total_pot, hand.rake = pot, rake + jackpot_fee


FORMAT = TextFormat("WPN", (_OPENING,), read)
