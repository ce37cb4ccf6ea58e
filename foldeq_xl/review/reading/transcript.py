"""The layout that the sites share: seats, a line for each thing a player does, and a summary.

A site's reader parses its own header and lists the phrases in which it differs. Lines that mean
nothing to the accounts, such as chat, are passed over; if one did move chips, the ledger notices.
"""

import re

from foldeq_xl.core.numerals import quote
from foldeq_xl.review.reading.dialect import CARDS, Dialect, Phrase
from foldeq_xl.review.reading.errors import BadHandError, CancelledError
from foldeq_xl.review.reading.hand import STREETS, ZERO, Award, Deed, Hand, Street, explained
from foldeq_xl.review.reading.notation import MONEY, read_money
from foldeq_xl.review.reading.summary import (
    lacks_seats,
    read_summary,
    split_at_summary,
    summary_awards,
)
from foldeq_xl.review.reading.tournaments import read_outcomes, with_bounty

_BUTTON = re.compile(r"Seat #?(\d{1,9}) is the button")
_SEAT_NUMBER = re.compile(r"Seat #?\d+ ?[:-]")
_STREET = re.compile(
    r"\*\*\*? (?:Dealing )?(FIRST |SECOND |THIRD )?(FLOP|TURN|RIVER)( \d)? \*\*(.*)", re.IGNORECASE
)
_OTHER_MARKERS = re.compile(r"\*\*\*? .*(?:HOLE|PRE|SHOW|BLIND|DOWN|SUMMARY)", re.IGNORECASE)
_HARMLESS = re.compile(
    r' said, "|(?:joins|leaves|joined|left) the|connected|timed out|returned$|sit(?:s|ting) out'
    r"|allowed to|time.?bank"
)
_DEALT = re.compile(rf"Dealt to (.+) {CARDS}$")
_RETURNED = re.compile(rf"Uncalled bet (?:of )?\(?({MONEY})\)? returned to (.+)")
_HOUSE_MONEY = re.compile(rf"[\w -]+ [Pp]ot ?: total ({MONEY})$")


def read_transcript(hand: Hand, lines: list[str], dialect: Dialect) -> list[str]:
    """Fill in a hand from all that follows its header, and give back the summary's lines."""
    if "Hand cancelled" in lines or "*** HAND CANCELLED ***" in lines:
        raise CancelledError("The hand was cancelled")
    play, summary = split_at_summary(lines)
    try:
        read_play(hand, play, dialect)
        read_summary(hand, summary)
    except BadHandError as error:
        raise explained(hand, error) from None
    if not hand.awards and not hand.cash_outs:
        hand.awards = summary_awards(hand, summary)
    if (hand.cash_outs or not hand.awards) and lacks_seats(hand, summary):
        hand.broken_end = lines[-1]
    return summary


def read_play(hand: Hand, lines: list[str], dialect: Dialect) -> None:
    """Fill in the seats and all that happens before the summary."""
    start = _read_seats(hand, lines, dialect)
    if hand.tournament:
        read_outcomes(hand, lines[start:])
        if " bounty)" in lines[start - 1]:
            hand.tournament = with_bounty(hand.tournament, lines[start - 1])
    after_name, phrase_of = dialect.after_name, dialect.phrase
    plain_names = _plain_names(hand, after_name)
    actions, later_run = hand.streets[0], False
    for line in lines[start:]:
        name, _, words = line.partition(after_name)
        if "timeout)" in words or " has timed out" in line:
            hand.timed_out.add(line.partition(" has timed out")[0] if "has timed" in line else name)
        phrase = phrase_of(words) if name in plain_names else None
        if phrase is None:
            if line.startswith("**"):
                later_run = _read_street(hand, line, dialect) or later_run
                actions = hand.streets[-1]
                continue
            if _read_dealer(hand, line, dialect):
                continue
            if not (said := _find_speaker(hand, line, dialect)):
                if not _HARMLESS.search(line):
                    hand.unread.append(line)
                continue
            name, phrase = said

        if phrase.move is None:
            read_aside(hand, name, phrase, line)
        else:
            actions.append(Deed(name, phrase.move, phrase.amount, phrase.all_in))
            if later_run:
                hand.play_two_boards()


def _read_seats(hand: Hand, lines: list[str], dialect: Dialect) -> int:
    """Seat the players, and say where the play starts."""
    start = 0
    for index, line in enumerate(lines):
        if taken := dialect.seat(line):
            name, seat = taken
            if hand.seats.setdefault(name, seat).number != seat.number:
                raise BadHandError(f"{quote(name)} is in two seats")
            if line.endswith(" is sitting out"):
                hand.sitting_out.add(name)
            start = index + 1
        elif start and not line.startswith("Seat "):
            break
        elif _SEAT_NUMBER.match(line):
            hand.unread.append(line)
        elif button := _BUTTON.search(line):
            hand.button = int(button[1])
    if not start:
        raise BadHandError("The hand lists no seats")
    return start


def _read_street(hand: Hand, line: str, dialect: Dialect) -> bool:
    """Deal a street. True when it belongs to a second or third run of the board."""
    found = _STREET.match(line)
    if not found:
        if not _OTHER_MARKERS.match(line):
            hand.unread.append(line)
        return False
    run, street, run_number = (part and part.upper() for part in found.groups()[:3])
    if run not in (None, "FIRST ") or run_number not in (None, " 1"):
        hand.deal_second_board(dialect.cards(found[4]))
        return True
    deal(hand, street, dialect.cards(found[4]), line)
    return False


def deal(hand: Hand, street: str, cards: tuple[str, ...], line: str) -> None:
    """Add a street's cards. Most sites repeat the earlier cards too, some in another order."""
    new = cards[len(hand.board) :] if len(cards) > 1 else cards
    in_order = STREETS.index(Street(street.title())) == len(hand.streets)
    if not in_order or (len(cards) > 1 and set(cards[: len(hand.board)]) != set(hand.board)):
        raise BadHandError(f"{quote(line, 80)} does not follow from the street before it")
    hand.board += new
    hand.streets.append([])


def read_aside(hand: Hand, name: str, phrase: Phrase, line: str) -> None:
    """Record an action that is not part of the betting."""
    match phrase.verb:
        case "collect":
            hand.awards.append(Award(name, phrase.amount, phrase.pot))
        case "show":
            hand.show(name, phrase.cards)
        case "return":
            hand.returned[name] = hand.returned.get(name, ZERO) + phrase.amount
        case "all in" if hand.streets[-1] and hand.streets[-1][-1].player == name:
            hand.streets[-1][-1] = hand.streets[-1][-1]._replace(all_in=True)
        case "dealt":
            hand.dealt[name] = hand.dealt.get(name, ()) + phrase.cards
        case "receive":
            hand.cash_outs[name] = hand.cash_outs.get(name, ZERO) + phrase.amount
        case "pay":
            hand.cash_outs[name] = hand.cash_outs.get(name, ZERO) - phrase.amount
        case "unknown":
            raise BadHandError(f"Cannot tell what this line does to the result: {quote(line, 160)}")


def _read_dealer(hand: Hand, line: str, dialect: Dialect) -> bool:
    """Read dealt cards, a returned bet or house money. Return whether the line was one of these."""
    if line.startswith("Dealt to "):
        if found := _DEALT.match(line):
            name = found[1].strip(" ")
            if name not in hand.seats and (name := name.removesuffix(":")) not in hand.seats:
                raise BadHandError(f"Cards are dealt to {quote(name)}, who has no seat")
            if cards := dialect.cards(found["cards"]):
                hand.dealt[name] = cards
        return True
    if found := _RETURNED.match(line):
        name = found[2].strip(" ")
        hand.returned[name] = hand.returned.get(name, ZERO) + read_money(found[1])
    elif " total " in line and (found := _HOUSE_MONEY.match(line)):
        hand.house_money += read_money(found[1])
    return found is not None


def _plain_names(hand: Hand, after_name: str) -> set[str]:
    """The players who can be identified by cutting a line at the first ``after_name``."""
    longer = [name for name in hand.seats if after_name in name]
    return hand.seats.keys() - {name.partition(after_name)[0] for name in longer}


def _find_speaker(hand: Hand, line: str, dialect: Dialect) -> tuple[str, Phrase] | None:
    """The slow way to split a line, which also copes with names that begin with another name."""
    for name in sorted(filter(line.startswith, hand.seats), key=len, reverse=True):
        words = line[len(name) :]
        if words.startswith((":", " ")) and (phrase := dialect.phrase(words.lstrip(": "))):
            return name, phrase
    return None
