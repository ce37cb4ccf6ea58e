"""GGPoker, as downloaded from PokerCraft; and ClubGG, whose ids start with ring_ or the like."""

import re

from foldeq_xl.review.reading.dialect import AMOUNT, Dialect
from foldeq_xl.review.reading.hand import Hand
from foldeq_xl.review.reading.notation import read_header
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import read_fees, summary_is_cut
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_transcript
from foldeq_xl.review.reading.variants import NAME_BEFORE_THE_GAME

# Other rooms' names also end in "Poker", but their ids have no letters.
_OPENING = re.compile(r"Poker Hand #(?:[A-Z]+\d+|[a-z]+_\d+|(?<![^\n]Poker Hand #)\d+):")
_TOURNAMENT = re.compile(rf"Tournament #(?P<number>\d*)(?:, {NAME_BEFORE_THE_GAME})?")

_DIALECT = Dialect(
    {
        rf"posts missed blind {AMOUNT}": "dead",
        rf"Bet & Muck {AMOUNT}": "bet",
        r"Bet & Muck folds": "nothing",  # the betting is over, so this only concedes the showdown
        rf"Receives Cashout {AMOUNT}": "receive",
        rf"Pays Cashout Risk {AMOUNT}": "pay",
        rf"pay premium of all-in insurance {AMOUNT}": "pay",
        rf"get \w+ compensation of all-in insurance {AMOUNT}": "receive",
        r"get an all-in insurance .*": "nothing",
    },
    after_name=": ",
)


def read(lines: list[str]) -> Hand:
    hand_id, _, game = lines[0].removeprefix("Poker Hand #").partition(":")
    time, variant, currency, blinds = read_header(game)
    tournament = find_tournament(game, _TOURNAMENT)
    site = "ClubGG" if "_" in hand_id else "GGPoker"
    hand = Hand(site, hand_id, time, currency, blinds[0], blinds[1], tournament, variant)
    hand.anonymous = True
    summary = read_transcript(hand, lines, _DIALECT)
    fees = read_fees(summary)
    hand.hides_rake = not fees and not tournament

    # The tax is sometimes part of the rake and sometimes on top of it. The total tells which.
    if fees.get("Tax") and hand.total_pot != hand.rake + sum(won.amount for won in hand.awards):
        hand.rake -= fees["Tax"]
    return hand


FORMAT = TextFormat("GGPoker", (_OPENING,), read, summary_is_cut)
