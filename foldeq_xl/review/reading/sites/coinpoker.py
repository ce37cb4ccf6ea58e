"""CoinPoker, before and after its new client of 2026. Both layouts are close to PokerStars'."""

import re
from dataclasses import replace

from foldeq_xl.review.reading.dialect import AMOUNT, Dialect
from foldeq_xl.review.reading.errors import BadHandError
from foldeq_xl.review.reading.hand import CHIPS, PLAY_MONEY, Award, Deed, Hand
from foldeq_xl.review.reading.notation import MONEY, currency_of, read_header, read_money
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import summary_is_cut
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_transcript
from foldeq_xl.review.reading.variants import NAME_BEFORE_THE_GAME

_OPENING = re.compile(r"CoinPoker Hand #[\d-]+:")
_NEW_LAYOUT = re.compile(r" (?:NLH|PLO)\b")
_TOURNAMENTS = (
    re.compile(rf"Tournament #(?P<number>\d*)(?:, {NAME_BEFORE_THE_GAME})?"),
    re.compile(r"\nTournament(?: '(?P<name>.*)' '(?P<number>\d+)')?"),
)
_SPLASH = re.compile(rf"(.*)SPLASH dropped ({MONEY})$")
_TETHER = "₮"

_DIALECT = Dialect(
    {
        rf"raises {AMOUNT}": "bet",
        rf"(?P<cap>ALLIN) {AMOUNT}": "bet",
        rf"(?:posts auto big blind|AUTOBB) {AMOUNT}": "post",
        rf"posts small blind \(dead\) {AMOUNT}": "dead",
        rf"RETURN {AMOUNT}": "return",
        rf"cashed out the hand for {AMOUNT}(?: .*)?": "receive",
        r"didn't post .*": "nothing",
    },
    after_name=": ",
)


def read(lines: list[str]) -> Hand:
    hand_id, _, game = lines[0].removeprefix("CoinPoker Hand #").partition(":")
    time, variant, currency, blinds = read_header(game)
    table = "".join(lines[1:2])
    tournament = find_tournament(f"{game}\n{table}", *_TOURNAMENTS)
    money = _money(currency, table)
    hand = Hand("CoinPoker", hand_id, time, money, blinds[0], blinds[1], tournament, variant)
    hand.keeps_cashed_out_pot = True
    hand.anonymous = bool(_NEW_LAYOUT.match(game))

    # A cash-out is written again for each pot.
    lines = [
        line for at, line in enumerate(lines) if "cashed out" not in line or line not in lines[:at]
    ]
    read_transcript(hand, lines, _DIALECT)
    # At tables with an ante, a new player's post can be written with the ante's amount.
    hand.streets[0] = [
        each._replace(amount=max(each.amount, hand.big_blind))
        if each.move == "post" and not each.all_in
        else each
        for each in hand.streets[0]
    ]
    for line in list(hand.unread):
        if splash := _SPLASH.match(line):
            hand.unread.remove(line)
            _add_splash(hand, splash)
    if (raised := _with_posts_in_raises(hand.streets[0])) != hand.streets[0]:
        hand.other_versions = [replace(hand, streets=[raised, *hand.streets[1:]])]
    return hand


def _with_posts_in_raises(preflop: list[Deed]) -> list[Deed]:
    """After "AUTOBB", the total of the player's raise leaves that post out."""
    posts = {each.player: each.amount for each in preflop if each.move == "post"}
    return [
        each._replace(amount=each.amount + posts[each.player])
        if each.move == "raise to" and each.player in posts
        else each
        for each in preflop
    ]


def _money(currency: str, table: str) -> str:
    """In the older layout, only the table's name has a currency sign."""
    if currency != PLAY_MONEY:
        return currency
    return currency_of(_TETHER) if _TETHER in table else CHIPS


def _add_splash(hand: Hand, splash: re.Match[str]) -> None:
    """Add a splash: money that the site adds to the pot and pays on top of what is "collected"."""
    winners = {award.player for award in hand.awards}
    if splash[1] or len(winners) != 1 or hand.cash_outs:
        raise BadHandError(f'The hand does not say who was paid from "{splash[0]}"')
    hand.house_money += (amount := read_money(splash[2]))
    hand.awards.append(Award(winners.pop(), amount))


FORMAT = TextFormat("CoinPoker", (_OPENING,), read, summary_is_cut)
