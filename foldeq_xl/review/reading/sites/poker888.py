"""888poker. It states no rake and no uncalled bet, and writes numbers and cards by the locale."""

import re

from foldeq_xl.review.reading.blinds import take_blinds_from_posts
from foldeq_xl.review.reading.dialect import LOCAL_AMOUNT, LOCAL_SEAT, Dialect
from foldeq_xl.review.reading.errors import abandoned, lost_symbols, not_understood
from foldeq_xl.review.reading.hand import NO_TIME, PLAY_MONEY, Hand
from foldeq_xl.review.reading.notation import (
    LOCAL_MONEY,
    currency_of,
    find_game,
    read_local_money,
)
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import cut_off, without_next_title
from foldeq_xl.review.reading.times import read_local_time
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_play

# The name in the title varies: Cassava, 888.ro, Snap Poker, BLAST.
_OPENING = re.compile(r"\*\*\*\*\*? \w[\w. -]{0,40} Hand History for Game \d")
_HEADER = re.compile(rf"({LOCAL_MONEY})/({LOCAL_MONEY}) Blinds (.*) - \*\*\*(.*)")
_TOURNAMENT = re.compile(r"^Tournament(?: #(?P<number>\d+)(?: (?P<price>.*) - Table)?)?")
_PLAY_MONEY = ("(Practice Play)", "(Play Money)")
_RUNOUT = re.compile(r"^(?:First|Second) runout ")

_CARD = re.compile(r"(10|Kn|\w)(Pik|Herz|Karo|Kreuz|[shdc])")
_SUITS = {"Pik": "s", "Herz": "h", "Karo": "d", "Kreuz": "c"}
_RANKS = {
    **{rank: rank for rank in "23456789TJQKA"},
    "10": "T",
    **dict(zip(("Kn", "D", "E"), "JQA", strict=True)),  # Swedish
    **dict(zip("BVH", "JQK", strict=True)),  # Dutch
    **dict(zip("ВДКТ", "JQKA", strict=True)),  # Russian
    **dict(zip("ÂÄÊÒ", "JQKA", strict=True)),  # Russian decoded as cp1252
}


def _read_cards(text: str) -> tuple[str, ...]:
    if "?" in text:
        raise lost_symbols(text.strip())
    cards = []
    for word in re.findall(r"\w+", text):
        found = _CARD.fullmatch(word)
        if not found or found[1] not in _RANKS:
            raise not_understood(word, "the card")
        cards.append(_RANKS[found[1]] + _SUITS.get(found[2], found[2]))
    return tuple(cards)


_DIALECT = Dialect(
    {
        rf"(?:raises|bets){LOCAL_AMOUNT}": "bet",
        rf"calls{LOCAL_AMOUNT}": "call",
        rf"posts small blind{LOCAL_AMOUNT}": "small blind",
        rf"posts big blind{LOCAL_AMOUNT}": "big blind",
        rf"posts dead blind \[ ?(?P<amount>{LOCAL_MONEY}) ?\+ ?(?P<more>{LOCAL_MONEY}) ?\]": "post",
        rf"posts (?:the )?ante{LOCAL_AMOUNT}": "dead",
        rf"collected{LOCAL_AMOUNT}": "collect",
        r"did not show his hand": "nothing",
    },
    seat=LOCAL_SEAT,
    money=read_local_money,
    cards=_read_cards,
)


def read(lines: list[str]) -> Hand:
    lines = without_next_title(lines)
    if "** Summary **" in lines and not any(line.startswith("** Dealing") for line in lines):
        raise abandoned()
    if "** Summary **" not in lines[2:-1] or lines[-1].count("[") > lines[-1].count("]"):
        raise cut_off(lines)
    if not (header := _HEADER.match(lines[1])):
        raise not_understood(lines[1], "the game and the blinds in")
    small, big, game, time = header.groups()
    variant, _ = find_game(game)
    hand = Hand(
        "888poker",
        lines[0].strip("* ").rpartition(" ")[2],
        read_local_time(time) if time else NO_TIME,
        PLAY_MONEY if lines[2].endswith(_PLAY_MONEY) else currency_of(big),
        read_local_money(small),
        read_local_money(big),
        find_tournament(lines[2], _TOURNAMENT),
        variant,
        states_rake=False,
    )
    play = [_RUNOUT.sub("", line) for line in lines[3:]]
    read_play(hand, play, _DIALECT)
    if hand.never_folded() - {won.player for won in hand.awards}:
        hand.broken_end = lines[-1]  # nothing marks the end, so a winner's line may be missing
    if not hand.big_blind:  # a BLAST that has run out of time puts everyone all in
        take_blinds_from_posts(hand)
    return hand


FORMAT = TextFormat("888poker", (_OPENING,), read)
