"""PokerStars, and the converters that write other rooms' hands in its format."""

import re

from foldeq_xl.review.reading.dialect import AMOUNT, Dialect
from foldeq_xl.review.reading.hand import (
    PLAY_MONEY,
    ZERO,
    Hand,
)
from foldeq_xl.review.reading.notation import MONEY, read_header, read_money
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import summary_awards, summary_is_cut
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_transcript
from foldeq_xl.review.reading.variants import GAME

_OPENINGS = (
    re.compile(r"Poker(?:Stars|Master|Bros)[\w .]{0,20}?(?i:Hand|Game) #\d+:"),
    re.compile(r"POKERSTARS[\w .]{0,20}?(?i:Hand|Game) #\d+:"),
    # Any other room's name, if a date follows on the same line.
    re.compile(r" #(?P<line>(?<=\w Hand #)|(?<=\w Game #))\d+:(?=.{0,200} \d{4}[/-]\d)"),
)

_TOURNAMENT = re.compile(
    rf"(?i:tournament) #(?P<number>\d*)(?:, (?P<price>.*?) +(?i:{GAME}|Hold.?em|No Limit|NL))?"
)
_CLUB = re.compile(r"\{.*\}")
_NAMED_POT = re.compile(rf"(?:Main|Side) pot(?:-\d)? ({MONEY})\.")
_DIALECT = Dialect({rf"cashed out the hand for {AMOUNT}(?: .*)?": "receive"}, after_name=": ")


def read(lines: list[str]) -> Hand:
    title, _, rest = lines[0].partition("#")
    hand_id, _, game = _CLUB.sub("", rest).partition(":")
    time, variant, money, blinds = read_header(game)
    if "(Play Money)" in "".join(lines[1:2]):
        money = PLAY_MONEY
    site = "PokerStars" if "pokerstars" in title.lower() else title.partition(" ")[0]
    tournament = find_tournament(game, _TOURNAMENT)
    hand = Hand(site, hand_id, time, money, blinds[0], blinds[1], tournament, variant)

    summary = read_transcript(hand, lines, _DIALECT)
    if hand.cash_outs:
        _read_forfeits(hand, summary)
        hand.stated_pots = [read_money(pot) for pot in _NAMED_POT.findall(summary[0])]
    return hand


def _read_forfeits(hand: Hand, summary: list[str]) -> None:
    """A player who cashed out still "won" in the summary, but collected none of that pot."""
    won = summary_awards(hand, summary)
    for player in hand.cash_outs:
        credited = sum((award.amount for award in won if award.player == player), ZERO)
        collected = sum(award.amount for award in hand.awards if award.player == player)
        hand.forfeited += max(credited - collected, ZERO)


FORMAT = TextFormat("PokerStars", _OPENINGS, read, summary_is_cut)
