"""Ignition, Bovada and Bodog. Players are named by position, and only [ME] marks the owner."""

import re

from foldeq_xl.review.reading.blinds import take_blinds_from_posts
from foldeq_xl.review.reading.dialect import AMOUNT, CARDS, Dialect
from foldeq_xl.review.reading.errors import not_understood
from foldeq_xl.review.reading.hand import BOARD_SIZES, ZERO, Hand
from foldeq_xl.review.reading.notation import MONEY, currency_of, read_cards, read_money
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import cut_off, read_fees, read_summary
from foldeq_xl.review.reading.times import read_time
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_play
from foldeq_xl.review.reading.variants import variant_named

_OPENINGS = (re.compile(r"Ignition Hand #"), re.compile(r"Bo(?:vada|dog[\w. ]{0,8}) Hand #"))
_TITLE = re.compile(r"(Ignition|Bovada|Bodog).*? Hand #(\w+)")
_STAKES = re.compile(rf"(?:Level \d+ \(|Stakes: )({MONEY})[/-]({MONEY})")
_TOURNAMENT = re.compile(r"Tournament #(?P<number>[\w-]*)")
_ME = re.compile(r" +\[ME\]")
_SEAT = re.compile(rf"Seat \d+: ((.+?)( +\[ME\])? \(({MONEY}) in chips\))")
_NOISE = ("Table ", "Seating Info", "Player Info", "Enter(", "Leave(", "Seat ", "Sitout")
_DEAL, _SUMMARY = "*** HOLE CARDS ***", "*** SUMMARY ***"
_BUTTON, _SMALL_BLIND, _BIG_BLIND = "Dealer", "Small Blind", "Big Blind"

_WHY = r"(?: chip info)?(?: ?\([^()]*\))?"
"""Such as "(timeout)" or " chip info(timeout)"."""
_RAISES = rf"(?:raises{_WHY}|all-in\(raise[^()]*\))"
_DIALECT = Dialect(
    {
        rf"card dealt to a spot {CARDS}": "dealt",
        rf"folds?{_WHY}(?: & shows.*)?": "fold",
        rf"checks{_WHY}": "check",
        rf"calls?{_WHY} {AMOUNT}": "call",
        rf"{_RAISES} {AMOUNT} to {MONEY}": "bet",
        rf"{_RAISES} {AMOUNT}": "raise to",  # until 2012
        rf"(?:bets|(?P<cap>all-in)){_WHY} {AMOUNT}": "bet",
        rf"ante chip {AMOUNT}": "dead",
        rf"(?:ante/)?small blind {AMOUNT}": "small blind",
        rf"big blind(?:/bring in)? {AMOUNT}": "big blind",
        rf"posts (?:dead )?chip {AMOUNT}": "post",
        rf"return uncalled portion of bet {AMOUNT}": "return",
        rf"hand result {AMOUNT}": "collect",
        rf"hand result-(?P<side>side) pot (?P<pot>){AMOUNT}": "collect",
        # A showdown lists the best five cards. The hole cards were dealt face up.
        r"(?:showdown|mucks|does not show|set dealer|draw for|ranking|prize|bounty|table|seat"
        r"|sit|stand|re-?join|leave|enter).*": "nothing",
    },
    after_name=" : ",
)


def read(lines: list[str]) -> Hand:
    if _SUMMARY not in lines:
        raise cut_off(lines)
    end = lines.index(_SUMMARY)
    seats = list(filter(None, map(_SEAT.match, lines[:end])))
    hand = _read_header(lines, first_stack=seats[0][4] if seats else "")
    hand.owner = next((seat[2] for seat in seats if seat[3]), "")

    # In a tournament the "seat" number is the entrant's number, so renumber in listed order.
    numbered = [f"Seat {number}: {seat[1]}" for number, seat in enumerate(seats, 1)]
    play = numbered + [line for line in lines[1:end] if not line.startswith(_NOISE)]
    play = [_ME.sub("", line) if "[ME]" in line else line for line in play]
    read_play(hand, _with_forced_all_ins_named(play), _DIALECT)
    hand.button = _button(hand)
    if not hand.big_blind:
        take_blinds_from_posts(hand)

    if summary := lines[end + 1 :]:  # a Zone hand may have none
        _deal_unwritten_streets(hand, play, summary)
        read_summary(hand, summary)
        hand.states_rake = bool(read_fees(summary))
    if len(summary) < 2 and not hand.board:  # the board may have been in the summary
        hand.broken_end = lines[-1]
    return hand


def _read_header(lines: list[str], first_stack: str) -> Hand:
    header = lines[0]
    if not (title := _TITLE.match(header)):
        raise not_understood(header, "the hand's id in")
    variant = variant_named(header[title.end() :])
    stakes = _STAKES.search(" ".join(lines[:2]))
    small_blind, big_blind = map(read_money, stakes.groups()) if stakes else (ZERO, ZERO)
    return Hand(
        title[1],
        title[2],
        read_time(header),
        currency_of(first_stack),
        small_blind,
        big_blind,
        find_tournament(header, _TOURNAMENT),
        variant,
        anonymous=True,
        owner_alias="Hero",
        states_rake=False,
        awards_hold_refund=True,
    )


def _with_forced_all_ins_named(play: list[str]) -> list[str]:
    """Before the deal, "All-in" stands for whichever ante or blind took the last chip."""
    deal = play.index(_DEAL) if _DEAL in play else 0
    posts = play[:deal]
    anted = {line.partition(" : ")[0] for line in posts if " : Ante chip" in line}
    for place, line in enumerate(posts):
        name, _, amount = line.partition(" : All-in ")
        if amount:
            blind = "Big blind" if name == _BIG_BLIND else "Small blind"
            post = "Ante chip" if anted and name not in anted else blind
            posts[place] = f"{name} : {post} {amount} all-in"
    return posts + play[deal:]


def _button(hand: Hand) -> int:
    """The button's seat. If no player has it, it is taken to be just before the blinds."""
    if _BUTTON in hand.seats:
        return hand.seats[_BUTTON].number
    first = hand.seats.get(_SMALL_BLIND) or hand.seats.get(_BIG_BLIND)
    return first.number - 1 if first else 0


def _deal_unwritten_streets(hand: Hand, play: list[str], summary: list[str]) -> None:
    """Until 2012, after an all-in before the flop, only the summary had the board."""
    board = next((read_cards(line) for line in summary[:2] if line.startswith("Board")), ())
    was_bet_on = any(" : Checks" in line or " : Bets" in line for line in play)
    if not hand.board and len(board) == BOARD_SIZES[-1] and not was_bet_on:
        hand.board = board
        hand.streets += [[] for _ in BOARD_SIZES[1:]]


FORMAT = TextFormat("Ignition", _OPENINGS, read)
