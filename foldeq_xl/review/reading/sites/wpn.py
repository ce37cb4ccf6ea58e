"""The Winning Poker Network (ACR), in the format that it has written since 2019."""

import re

from foldeq_xl.review.reading.dialect import AMOUNT, Dialect
from foldeq_xl.review.reading.hand import Hand
from foldeq_xl.review.reading.notation import MONEY, read_header
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import lacks_seats, summary_awards
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_transcript

_OPENING = re.compile(r"Hand #\d+ - ")
_TOURNAMENT = re.compile(r"(?:- (?P<name>.*))?Tournament #(?P<number>\d*)")

_DIALECT = Dialect(
    {
        rf"raises {AMOUNT} to {MONEY}": "bet",
        rf"(?P<cap>caps) {AMOUNT}": "bet",
    }
)


def read(lines: list[str]) -> Hand:
    hand_id, _, game = lines[0].removeprefix("Hand #").partition(" ")
    time, variant, currency, blinds = read_header(game)
    tournament = find_tournament(game, _TOURNAMENT)
    hand = Hand("WPN", hand_id, time, currency, blinds[0], blinds[1], tournament, variant)
    summary = read_transcript(hand, lines, _DIALECT)

    # A pot that nobody contested may be named in the summary alone.
    winners = {award.player for award in hand.awards}
    if sum(award.amount for award in hand.awards) != hand.total_pot:
        credited = summary_awards(hand, summary)
        hand.awards += [award for award in credited if award.player not in winners]
        hand.broken_end = lines[-1] if lacks_seats(hand, summary) else ""
    return hand


FORMAT = TextFormat("WPN", (_OPENING,), read)
