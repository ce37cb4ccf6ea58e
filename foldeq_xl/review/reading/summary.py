"""The summary that ends a hand: the pot, the fees, the board and the seats."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from foldeq_xl.core.numerals import quote
from foldeq_xl.review.reading.dialect import AMOUNT, CARDS
from foldeq_xl.review.reading.errors import BadHandError, CutOffError, not_understood
from foldeq_xl.review.reading.hand import ZERO, Award, Hand
from foldeq_xl.review.reading.notation import MONEY, read_cards, read_money

_TOTAL = re.compile(rf"Total [Pp]ot:? ?\(?({MONEY})(?:[ )]|, |$)")
_FEE = re.compile(rf"([A-Za-z][A-Za-z ]*):? \(?({MONEY})\)?(?= *(?:\||$))")
_NEXT_TITLE = re.compile(r"#Game No ?:.*|Game #\d+ starts.*")
_AFTER_THE_TOTAL = re.compile(r"\||, (?=Rake)")
_BOARD = re.compile(rf"(?:FIRST )?Board(?: 1)?:? {CARDS}")
_SHOWN = re.compile(rf" (?:showed|mucked) {CARDS}")
_WON = re.compile(rf" (?:won|collected) {AMOUNT}")


def split_at_summary(lines: list[str]) -> tuple[list[str], list[str]]:
    if "*** SUMMARY ***" in lines:
        end = lines.index("*** SUMMARY ***")
        return lines[1:end], lines[end + 1 :]
    for end, line in enumerate(lines):
        if _TOTAL.match(line):  # the summary's heading is missing or worded differently
            return [line for line in lines[1:end] if "summary" not in line.lower()], lines[end:]
    raise cut_off(lines)


def without_next_title(lines: list[str]) -> list[str]:
    """Drop the next hand's title, which partypoker and 888poker put above the line we split at."""
    ending = (_NEXT_TITLE.sub("", line).strip() for line in lines[1:][-3:])
    return [*lines[: max(len(lines) - 3, 1)], *filter(None, ending)]


def cut_off(lines: list[str]) -> BadHandError:
    return CutOffError(f"The hand is cut off, or has no summary: it ends {quote(lines[-1], 80)}")


def ends_mid_line(text: str) -> bool:
    """Whether a hand's last line has no line end. That is so of some whole hands too."""
    ending = re.sub(rf"(?:{_NEXT_TITLE.pattern})\s*", "", text[-300:])
    return not ending.rstrip(" \t").endswith("\n")


def lacks_seats(hand: Hand, summary: list[str]) -> bool:
    """Whether the summary has no line for a player who stayed to the end."""
    return not hand.never_folded() <= {name for name, _ in _seat_lines(hand, summary)}


def summary_is_cut(hand: Hand, text: str) -> bool:
    """Whether the summary stops before a fact that is nowhere else and that no sum would miss.

    Those are the cards of a player who mucked, and the rake if the winnings do not prove it.
    """
    is_broken = ends_mid_line(text)
    whole_lines, _, last = text.rpartition("\n") if is_broken else (text, "", "")
    if (hand.hides_rake or hand.cash_outs) and last.strip().lower().startswith("total pot"):
        return True
    if not (is_broken or ": mucks" in text) or len(contenders := hand.never_folded()) < 2:
        return False
    listed = re.findall(r"Seat (\d+): ", whole_lines.partition("*** SUMMARY ***")[2])
    return any(
        (is_broken or f"{name}: mucks" in text) and not hand.hole_cards(name)
        for name, seat in hand.seats.items()
        if name in contenders and str(seat.number) not in listed
    )


def read_summary(hand: Hand, summary: list[str]) -> None:
    # A total such as 3.37k is rounded, so it is not matched or checked.
    if total := _TOTAL.match(_totals(summary)):
        hand.total_pot = read_money(total[1])
    hand.rake = sum(read_fees(summary).values(), ZERO)
    check_board(hand, summary)
    for name, words in _seat_lines(hand, [line for line in summary if "ed [" in line]):
        if shown := _SHOWN.search(words):
            hand.show(name, read_cards(shown["cards"]))


def summary_awards(hand: Hand, summary: list[str]) -> list[Award]:
    """The winnings that these lines of a summary credit to each seat."""
    return [
        Award(name, read_money(amount))
        for name, words in _seat_lines(hand, summary)
        for amount in _WON.findall(words)
    ]


def read_fees(summary: list[str]) -> Mapping[str, Decimal]:
    """What the site took, by name, from a line such as "Total pot $9 | Rake $1 | JP Fee $0.2"."""
    return _fees("".join(_AFTER_THE_TOTAL.split(_totals(summary), 1)[1:]))


def check_board(hand: Hand, summary: list[str]) -> None:
    """Check the summary's copy of the board, which reveals a missing street."""
    for line in summary:
        if found := _BOARD.match(line):
            if sorted(read_cards(found["cards"])) not in ([], sorted(hand.board)):
                raise BadHandError("The board in the summary is not the one that was dealt")
            return


def _totals(summary: list[str]) -> str:
    for line in summary:
        if line[:9].lower() == "total pot":
            return line
    raise not_understood(summary[0], "a total pot in") if summary else cut_off(["*** SUMMARY ***"])


@lru_cache(maxsize=1 << 12)
def _fees(fields: str) -> dict[str, Decimal]:
    found = _FEE.findall(fields)
    return {name: read_money(fee) for name, fee in found if "pot" not in name.split()}


def _seat_lines(hand: Hand, summary: list[str]) -> list[tuple[str, str]]:
    """Each player named at the start of a summary line, and the rest of that line."""
    found = []
    for line in summary:
        seat, _, words = line.partition(": ")
        words = words.lstrip(" ")
        for name in filter(words.startswith, hand.seats):
            if seat == f"Seat {hand.seats[name].number}":
                found.append((name, words[len(name) :]))
    return found
