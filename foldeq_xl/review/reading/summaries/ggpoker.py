"""GGPoker's summaries, as downloaded from PokerCraft. Bounties are part of the prize."""

import re
from decimal import Decimal

from foldeq_xl.review.reading.hand import ZERO
from foldeq_xl.review.reading.summaries.parts import (
    PLACE,
    Standing,
    SummaryFormat,
    SummaryLines,
    Terms,
    TournamentSummary,
)

# A hand's header has the same words, but after others and before a date.
_OPENING = re.compile(r"Tournament #(?<!\S Tournament #)\d+, (?!.* \d{4}/\d\d?/)")
_SPIN_END = rf"You finished in {PLACE} place\."
_END = (
    r"You (?:(?:made|have re-entered) (?P<again>\d{1,3}) (?:re-entries|times),? and )?"
    r"(?:received a total of (?P<total>.+)|(?:have )?advanced to (?P<day>.+) with .+ chips)\."
)
_KNOWN_CLOSING = rf"You finished the tournament in {PLACE} place\.|{_SPIN_END}|{_END}"


def read(page: SummaryLines) -> TournamentSummary:
    number, name = page.need(r"Tournament #(\d+), (.*), [^,\n]*", "the name").groups()
    price = page.need(r"Buy-in: (.*)", "the buy-in")[1]
    buy_in = page.amount(price)
    entrants = int(page.need(r"(\d{1,7}) Players", "the number of players")[1])
    row = page.need(rf"{PLACE} : (.+?), (.*)", "your finish")
    page.refuse_unless(page.lines[page.lines.index(row[0]) + 1 :], _KNOWN_CLOSING)
    won, tickets = _prize(page, row[3])

    if not (end := page.find(_END)) and not page.find(_SPIN_END):
        raise page.lacks("the total received")
    said = end.groupdict() if end else {}
    if total := said.get("total"):
        received, _ = _prize(page, total)
        if received + tickets < won:
            raise page.lacks("the whole of the total received")
        won = won if tickets else received
    day, may_hold_bounties = said.get("day"), won and price.count("+") > 1
    entries = 1 + int(said.get("again") or 0)
    standing = Standing(
        buy_in * entries,
        int(row[1]),
        won,
        tickets,
        bounties=won if day else None if may_hold_bounties else ZERO,
        note=f"Went on to {day}; the finish is this day's" if day else "",
        entries=entries,
    )
    pool = page.pool("Total Prize Pool: (.*)")
    terms = Terms(page.money, buy_in, entrants, pool)
    return TournamentSummary(
        "GGPoker", number, name, page.start(), terms, row[2], standing, counts_bounties=True
    )


def _prize(page: SummaryLines, text: str) -> tuple[Decimal, Decimal]:
    """The cash and the seat in text such as "$13", "0 chips" or "$0 Entry$7.02"."""
    seat, _, cash = text.removesuffix(" chips").rpartition(" Entry")
    return page.amount(cash or "0"), page.amount(seat or "0")


FORMAT = SummaryFormat("GGPoker", (_OPENING,), read)
