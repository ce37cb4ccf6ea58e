"""iPoker's text layout. Cards have the suit first, and the winners are named in the summary.

An uncalled bet has no line. Old files count it among the winnings, and those marked "Uncalled:Y"
do not. The rake is stated, so the ledger can tell which.
"""

import re

from foldeq_xl.review.reading.blinds import take_blinds_from_posts
from foldeq_xl.review.reading.dialect import LOCAL_AMOUNT, Dialect
from foldeq_xl.review.reading.errors import BadHandError, not_understood
from foldeq_xl.review.reading.hand import CHIPS, ZERO, Deed, Hand, Tournament, explained
from foldeq_xl.review.reading.notation import (
    LOCAL_MONEY,
    currency_of,
    find_game,
    read_cards,
    read_local_money,
)
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import cut_off
from foldeq_xl.review.reading.times import read_time
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_play

_OPENING = re.compile(r"GAME #(?<!_GAME #)\d{5}")  # "MERGE_GAME #" is another network's
_HEADER = re.compile(r"GAME #(\d+):?(.*)( [\d-]{8,10} [\d:]{5,8})/?(.*)")
_MONTH_FIRST = re.compile(r"(?<= )(\d\d-\d\d)-(\d{4})")
_BLINDS = re.compile(rf" ({LOCAL_MONEY})/({LOCAL_MONEY})")
_TOURNAMENT_FACTS = (
    re.compile(r", (?P<number>\d+), \d+ \(Tournament: "),
    re.compile(r"\(Tournament: (?P<name>.*) Buy-In: (?P<price>.*)\)"),
)
_TOTALS = re.compile(rf"Total pot ({LOCAL_MONEY}) Rake ({LOCAL_MONEY})")
_DEALER = re.compile(r"Seat (\d\d?): .* in chips\).* DEALER")
_HIDDEN_NAME = re.compile(r"Player \d+")
_SUIT_FIRST = re.compile(r"\b([SHDC])(10|\w)\b")

_DIALECT = Dialect(
    {
        r"Fold": "fold",
        r"Check": "check",
        rf"Call{LOCAL_AMOUNT}": "call",
        rf"(?:Bet|Raise(?: to)?|(?P<cap>Allin)){LOCAL_AMOUNT}": "bet",
        rf"Raise \(NF\){LOCAL_AMOUNT}": "raise to",
        rf"Post Ante(?P<cap> Allin)?{LOCAL_AMOUNT}": "dead",
        rf"(?:Post )?SB(?P<cap> Allin)?{LOCAL_AMOUNT}": "small blind",
        rf"(?:Post )?BB(?P<cap> Allin)?{LOCAL_AMOUNT}": "big blind",
        rf"Post(?: DB)?(?P<cap> Allin)?{LOCAL_AMOUNT}": "post",
        rf"wins{LOCAL_AMOUNT}": "collect",
        r"": "nothing",  # a name by itself is a player who sits out
    },
    after_name=": ",
    seat=rf"Seat (\d\d?): (.+) \( ?({LOCAL_MONEY}) in chips\)",
    money=read_local_money,
    cards=lambda text: read_cards(_SUIT_FIRST.sub(r"\2\1", text)),
)


def read(lines: list[str]) -> Hand:
    totals = next(filter(None, map(_TOTALS.fullmatch, lines)), None)
    if not totals:
        raise cut_off(lines)
    hand = _read_header(lines)
    hand.total_pot, hand.rake = map(read_local_money, totals.groups())
    read_play(hand, [line for line in lines[1:] if line != totals[0]], _DIALECT)
    if sum(award.amount for award in hand.awards) < hand.total_pot:  # which is after rake
        raise cut_off(lines)
    payers = {action.player for action in hand.streets[0] if action.amount}
    if len(payers) == 1 and hand.total_pot and " Uncalled:Y " in lines[0]:
        # The ledger would take the win for an old file's returned bet.
        raise explained(hand, BadHandError("A blind is missing: only one player paid into the pot"))

    hand.button = next((int(found[1]) for found in map(_DEALER.match, lines) if found), 0)
    hand.anonymous = any(map(_HIDDEN_NAME.fullmatch, hand.seats))
    if not hand.big_blind:
        take_blinds_from_posts(hand)
    hand.streets[0] = [_by_its_size(hand, action) for action in hand.streets[0]]
    return hand


def _read_header(lines: list[str]) -> Hand:
    """A tournament's chips carry a currency sign too, and only newer files state its blinds."""
    if not (header := _HEADER.fullmatch(" ".join(lines[0].split()))):
        raise not_understood(lines[0], "the game and the time in")
    hand_id, game, time, zone = header.groups()
    variant, end = find_game(game)
    stakes = game[end:]
    tournament = None
    if "Tournament" in stakes:
        tournament = find_tournament("\n".join(lines[1:3]), *_TOURNAMENT_FACTS) or Tournament()
        facts = next((line for line in lines if line.startswith("Table Info:")), "")
        money, blinds = CHIPS, _BLINDS.search(facts)
    elif blinds := _BLINDS.match(stakes):
        stacks = (line.rpartition("(")[2] for line in lines if line.startswith("Seat "))
        money = currency_of(f"{blinds[0]} {next(stacks, '').partition(' in chips')[0]}")
    else:
        raise not_understood(lines[0], "the blinds in")
    small, big = map(read_local_money, blinds.groups()) if blinds else (ZERO, ZERO)
    return Hand(
        "iPoker",
        hand_id,
        read_time(_MONTH_FIRST.sub(r"\2-\1", time) + f" {zone}"),
        money,
        small,
        big,
        tournament,
        variant,
        other_move_meanings=({"bet": "raise to"},),  # a "Raise" without "(NF)" may be either
    )


def _by_its_size(hand: Hand, action: Deed) -> Deed:
    """A "Post BB" above the big blind is both missed blinds in one or, if larger, a straddle."""
    if action.move != "big blind" or action.amount <= hand.big_blind:
        return action
    is_straddle = action.amount > hand.small_blind + hand.big_blind
    return action._replace(move="straddle to" if is_straddle else "post")


FORMAT = TextFormat("iPoker", (_OPENING,), read)
