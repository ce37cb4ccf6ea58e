"""Winamax. It writes no line for an uncalled bet: the refund is part of what is collected."""

import re

from foldeq_xl.review.reading.dialect import AMOUNT, Dialect
from foldeq_xl.review.reading.errors import not_understood
from foldeq_xl.review.reading.hand import PLAY_MONEY, Hand
from foldeq_xl.review.reading.notation import read_header
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_transcript

_OPENING = re.compile(r"Winamax Poker - (?!Tournament summary)")

_HEADER = re.compile(r"HandId: #(?P<id>[\w-]+) - (?P<game>.*)")
_TOURNAMENT = re.compile(
    r'^Winamax Poker - Tournament(?: "(?P<name>.*)" buyIn: (?P<price>.*) level:)?'
    r"(?:.*\n.*\((?P<number>\d+)\)#)?"
)
# Both missed blinds may be written as one large "small blind", so the amount decides what is live.
_DIALECT = Dialect(
    {rf"posts (?:small|big) blind {AMOUNT}(?: and is all-in)? out of position": "post"}
)


def read(lines: list[str]) -> Hand:
    header = _HEADER.search(lines[0])
    if not header:
        raise not_understood(lines[0], "the hand's id in")
    time, variant, money, blinds = read_header(header["game"])
    table = "".join(lines[1:2])
    if "(real money)" not in table:
        money = PLAY_MONEY
    elif money not in ("USD", "GBP"):
        money = "EUR"  # also where the sign was lost with the file's encoding
    tournament = find_tournament(f"{lines[0]}\n{table}", _TOURNAMENT)
    if tournament and tournament.money != "USD":
        tournament = tournament._replace(money=money)
    hand = Hand("Winamax", header["id"], time, money, blinds[-2], blinds[-1], tournament, variant)
    read_transcript(hand, lines, _DIALECT)
    hand.anonymous = any(name.startswith("Incognito") for name in hand.seats)
    return hand


FORMAT = TextFormat("Winamax", (_OPENING,), read)
