"""PokerNow's CSV logs. The newest row is first, and the log does not name its owner."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from foldeq_xl.review.reading.blinds import take_blinds_from_posts
from foldeq_xl.review.reading.dialect import AMOUNT, Dialect
from foldeq_xl.review.reading.errors import BadHandError, CutOffError, lost_symbols
from foldeq_xl.review.reading.hand import CHIPS, ZERO, Award, Deed, Hand, Seat, Unclaimed
from foldeq_xl.review.reading.notation import MONEY, read_cards, read_money
from foldeq_xl.review.reading.reader import Found, Passage, Reader
from foldeq_xl.review.reading.times import read_iso_time
from foldeq_xl.review.reading.transcript import deal, read_aside
from foldeq_xl.review.reading.variants import variant_named
from foldeq_xl.review.sources import limits
from foldeq_xl.review.sources.files import Skipped, Source

CHIPS_IN_CENTS = f"{CHIPS} in cents mode"
"""Switching that mode on writes 100 chips as 1.00, so the two cannot be added up."""

_COLUMNS = ("entry", "at", "order")
_HEADINGS = re.compile(
    r"(?:^[^\w\n]*|\}\W{0,2})"  # a JSON download that is joined before the log has no line end
    r'(?:entry|at|order)"? ?([,;\t])\W*(?:entry|at|order)\W+(?:entry|at|order)\b',
    re.IGNORECASE | re.MULTILINE,
)
_PLAYER = r'"(?P<name>.*?) @ (?P<id>[\w-]+)"'
_START = re.compile(
    r"-- starting hand #(\d+)(?: \(id: (\w+)\))?(.*?)(?:\((?:dealer: |dead button).*)?$"
)
_DEALER = re.compile(rf"\(dealer: {_PLAYER}\)")
_STACKS = re.compile(r"^Players? stacks: (.*)", re.MULTILINE)
_STACK = re.compile(rf"(?:#(?P<seat>\d\d?) )?{_PLAYER} \((?P<stack>{MONEY})\)(?: \| |$)")
_OWN_CARDS = re.compile(r"^Your hand is (.*)", re.MULTILINE)
_SHOWS = re.compile(rf"^{_PLAYER} (?:shows a |wins .*\(hand: )(.*)", re.MULTILINE)
_WHOLE_BLIND = re.compile(rf'" posts a (small|big) blind of ({MONEY})$', re.MULTILINE)
_PLAYER_ENTRY = re.compile(rf"{_PLAYER} (?P<words>.*)")
_STREET = re.compile(r"(flop|turn|river)(?: \((second \w+)\))?: (.*)", re.IGNORECASE)
_RETURNED = re.compile(rf"Uncalled bet of ({MONEY}) returned to {_PLAYER}")
_LOST_SUIT = re.compile(
    r'^(?:Your hand is |(?:flop|turn|river)[^:\n]*: +\[?|".*" shows a )'
    r"(?:10|[2-9JQKA])(?![♠♥♦♣shdc]).*",
    re.IGNORECASE | re.MULTILINE,
)
_END = "-- ending hand #"

# Every amount is the street's total, a call's too.
_DIALECT = Dialect(
    {
        rf"calls (?:with |and (?P<cap>all in) with )?{AMOUNT}": "call to",
        rf"(?:bets|raises to|raises with|raises and (?P<cap>all in) with) {AMOUNT}": "raise to",
        rf"(?:posts a bet of|calls) {AMOUNT}(?: and go all in)? \(bomb pot bet\)": "dead",
        rf"posts a miss(?:ing|ed) small blind of {AMOUNT}": "dead",
        rf"posts a miss(?:ing|ed) big blind of {AMOUNT}": "post to",
        r"(?:shows a |wins .*\(hand: )(?P<cards>.*)": "show",
        rf"gained {AMOUNT}": "collect",
        rf"paid {AMOUNT} for the 7-2 bounty .*": "pay",
        rf"collected {AMOUNT} from the 7-2 bounty": "receive",
        r"chooses to .*|.* Nit\b.*": "nothing",
    }
)


class _Entry(NamedTuple):
    line: int
    words: str
    time: str
    order: float
    has_order: bool


class _Context(NamedTuple):
    """What a hand needs to know from the rest of its log."""

    time: str
    small_blind: Decimal
    big_blind: Decimal
    claimants: frozenset[tuple[str, str]]
    """The id and name of each player whose log it could be."""


def _passages(source: Source) -> Iterator[Found]:
    limits.check_fits_in_memory(f"the log {source.name}", source.size)
    try:
        logs = _logs(source)
    except csv.Error:
        yield Skipped(source.name, None, "", "Cannot be read: a quote is never closed")
        return
    for log in logs:
        hands = list(_hands(log))
        claimants = _claimants([text for _, text in hands])
        blinds = {"small": ZERO, "big": ZERO}  # a bomb pot or a short stack does not show them
        for first, text in hands:
            posted = {size: read_money(amount) for size, amount in _WHOLE_BLIND.findall(text)}
            if not posted.items() <= blinds.items():
                blinds = dict.fromkeys(blinds, ZERO) | posted
            context = _Context(first.time, blinds["small"], blinds["big"], claimants)
            start = _START.match(first.words)
            hand_id = start[2] or start[1] if start else ""
            yield Passage(first.line, hand_id, text, partial(_read, context))


def _logs(source: Source) -> list[list[_Entry]]:
    """Each in the order of play. A file may hold several, joined end to end."""
    logs: list[list[_Entry]] = [[]]
    headings = _HEADINGS.search(source.start)
    with source.text() as stream:
        lines = (line.replace("\0", "").removeprefix("\ufeff") for line in stream)
        rows = csv.reader(lines, delimiter=headings[1] if headings else ",", skipinitialspace=True)
        places = [0, 1, 2]
        for row in rows:
            words, time, order = (
                row[place].strip() if place < len(row) else "" for place in places
            )
            if len(time + order) < 20 and set(
                titles := [cell.strip().lower() for cell in row]
            ) >= set(_COLUMNS):
                places = list(map(titles.index, _COLUMNS))
                logs.append([])
            elif words:
                # Spreadsheets round the order column on saving. Tied rows keep their file order.
                number = logs[-1][-1].order if logs[-1] else 0.0
                with suppress(ValueError):
                    number = float(order.replace(",", "."))
                words = " ".join(words.splitlines()).replace("\xa0", " ").strip()
                logs[-1].append(_Entry(rows.line_num, words, time, number, bool(order)))
    for log in filter(None, logs):
        if log[0].has_order and not log[-1].has_order:
            log.pop()  # the row is cut off, perhaps inside its time
        if log[0].order >= log[-1].order:
            log.reverse()
        # The order column can lose a digit, so sort by time first if the times are in ISO form.
        has_times = all(entry.time[:4].isdecimal() and entry.time[-1] == "Z" for entry in log)
        log.sort(key=lambda entry: (entry.time if has_times else "", entry.order))
    return logs


def _hands(log: list[_Entry]) -> Iterator[tuple[_Entry, str]]:
    """Split at each hand's start, because cards are shown and bounties paid after its end line."""
    starts = [at for at, entry in enumerate(log) if entry.words.startswith("-- starting hand")]
    first = starts[0] if starts else len(log)
    if any(entry.words.startswith(_END) for entry in log[:first]):
        starts.insert(0, 0)
    for start, end in zip(starts, [*starts[1:], len(log)], strict=False):
        yield log[start], "\n".join(entry.words for entry in log[start:end])


def _claimants(hands: list[str]) -> frozenset[tuple[str, str]]:
    """The log's possible owners: whoever shows one of "your" cards, or else all not ruled out."""
    proven: set[tuple[str, str]] = set()
    possible: set[tuple[str, str]] | None = None
    for text in hands:
        own, stacks = _OWN_CARDS.search(text), _STACKS.search(text)
        if not own or not stacks:
            continue
        cards = set(read_cards(own[1]))
        seated = {seat["id"]: seat["name"] for seat in _STACK.finditer(stacks[1])}
        for name, player_id, shown in _SHOWS.findall(text):
            seated.pop(player_id, None)
            if cards.intersection(read_cards(shown)):
                proven.add((player_id, name))
        still = {each for each in possible or () if each[0] in seated or each[1] in seated.values()}
        possible = set(seated.items()) if possible is None else still
    return frozenset(proven or possible or ())


def _read(context: _Context, text: str) -> Hand:
    header, *entries = text.split("\n")
    if not (start := _START.match(header)):
        raise CutOffError("The hand is cut off: the log does not hold its start")
    variant = variant_named(start[3].strip(" ()") or "Hold'em")  # once its only game
    if _END not in text:
        raise CutOffError("The hand is cut off: the log stops before its end")
    if lost := _LOST_SUIT.search(text):
        raise lost_symbols(lost[0])
    if not (stacks := _STACKS.search(text)):
        raise BadHandError("The hand lists no stacks")

    seats = list(_STACK.finditer(stacks[1]))
    money = CHIPS_IN_CENTS if any("." in seat["stack"] for seat in seats) else CHIPS
    blinds = context.small_blind, context.big_blind
    hand = Hand("PokerNow", start[2] or start[1], read_iso_time(context.time), money, *blinds)
    hand.variant, names = variant, _seat(hand, seats)
    for entry in entries:
        _read_entry(hand, names, entry)
    if sum(hand.cash_outs.values()):
        raise BadHandError("Does not balance: the bounties paid are not those collected")
    if not hand.big_blind or not hand.small_blind:
        take_blinds_from_posts(hand)
    hand.button = _button(hand, names, header)

    if own := _OWN_CARDS.search(text):
        # A player may take a new name, or come back under a new id.
        by_id = frozenset(names[each] for each, _ in context.claimants if each in names)
        claimants = by_id or frozenset(name for _, name in context.claimants if name in hand.seats)
        if len(claimants) == 1:
            hand.dealt[min(claimants)] = read_cards(own[1])
        else:
            hand.unclaimed = Unclaimed(read_cards(own[1]), claimants)
    return hand


def _seat(hand: Hand, seats: list[re.Match[str]]) -> dict[str, str]:
    """Seat the players and return their names by id. If two share a name, the id is appended."""
    names = {}
    for place, seat in enumerate(seats, 1):
        name = seat["name"]
        if sum(other["name"] == name for other in seats) > 1:
            name += f" @ {seat['id']}"
        names[seat["id"]] = name
        hand.seats[name] = Seat(int(seat["seat"] or place), read_money(seat["stack"]))
    return names


def _read_entry(hand: Hand, names: dict[str, str], entry: str) -> None:
    if action := _PLAYER_ENTRY.match(entry):
        name, phrase = names.get(action["id"], action["name"]), _DIALECT.phrase(action["words"])
        if phrase is None:
            hand.unread.append(entry)
        elif phrase.move:
            hand.streets[-1].append(Deed(name, phrase.move, phrase.amount, phrase.all_in))
        else:
            read_aside(hand, name, phrase, entry)
            # 2020 logs show and win in one row.
            if won := re.match(rf"wins ({MONEY}) ", action["words"]):
                hand.awards.append(Award(name, read_money(won[1])))
    elif street := _STREET.match(entry):
        if street[2] == "second board":
            hand.play_two_boards()
            hand.deal_second_board(read_cards(street[3]))
        if not street[2]:
            deal(hand, street[1], read_cards(street[3]), entry)
    elif returned := _RETURNED.match(entry):
        hand.returned[names.get(returned["id"], returned["name"])] = read_money(returned[1])


def _button(hand: Hand, names: dict[str, str], header: str) -> int:
    """The button's seat. A dead button is taken to be just before the first blind."""
    dealer = _DEALER.search(header)
    if dealer and dealer["id"] in names:
        return hand.seats[names[dealer["id"]]].number
    blinds = (each.player for each in hand.streets[0] if each.move.endswith("blind"))
    first = hand.seats.get(next(blinds, ""))
    return first.number - 1 if first else 0


def _has_headings(text: str) -> bool:
    """The first test is for speed: every piece of every history comes here."""
    return "order" in text.lower() and bool(_HEADINGS.search(text))


FORMAT = Reader("PokerNow", _has_headings, _passages)
