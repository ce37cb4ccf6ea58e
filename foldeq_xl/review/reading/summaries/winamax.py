"""Winamax's summaries. Each entry into a tournament adds one to the file."""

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
from foldeq_xl.review.reading.tournaments import is_knockout

_OPENING = re.compile(r"Winamax Poker - Tournament summary")
_MOST_PAID = 0.2
"""The share of a field that may well have a prize."""
_PRIZE = re.compile(r"(?:(Ticket|Bounty) )?(.*)")
_SECONDS = {"d": 86_400, "h": 3_600, "min": 60, "s": 1}


def read(page: SummaryLines) -> TournamentSummary:
    name, number = page.need(r"Winamax.*? : (.*)\((\d+)\)[^()\n]*", "the number").groups()
    terms, note = _terms(page)
    cost = terms.buy_in or ZERO
    bought = {
        extra: page.count(rf"Your {extra.lower()}s : (\d{{1,4}})") for extra in ("Rebuy", "Addon")
    }
    for extra, times in bought.items():
        if times:
            cost += times * page.amount(page.need(rf"{extra} cost : (.*)", f"the {extra} cost")[1])

    end = page.need(rf"You finished in (?:{PLACE}|\.\.\.) place", "your finish")
    page.refuse_unless(page.lines[page.lines.index(end[0]) + 1 :], r"You won .+")
    standing = Standing(cost, note="The summary was written before the end")
    if end[1]:
        finish = int(end[1])
        may_be_cut = finish <= _MOST_PAID * (terms.entrants or 0) and not page.ends_with_blank_line
        if end[0] == page.lines[-1] and (finish == 1 or may_be_cut):
            raise page.lacks("your prize")
        standing = Standing(cost, finish, *_winnings(page, terms), note=note)
    player = page.find(r"Player : (.+)")
    return TournamentSummary(
        "Winamax",
        number,
        name,
        page.start(),
        terms._replace(money=page.money),
        player[1] if player else "",
        standing._replace(entries=1 + bought["Rebuy"]),
        seconds_played=_seconds_played(page),
    )


def _terms(page: SummaryLines) -> tuple[Terms, str]:
    """The terms, and a note if the buy-in had to be corrected.

    Some knockouts leave the bounty out of the buy-in. The pool shows it, if it holds exactly twice
    the stated part of every entry.
    """
    entrants = int(page.need(r"Registered players : (\d{1,7})", "the number of players")[1])
    price = page.need(r"Buy-In : (.*)", "the buy-in")[1]
    buy_in, pool = page.amount(price), page.pool(r"Prizepool : (.*)")
    has_bounties = bool(page.find(r".*Type : knockout")) or is_knockout("", price)
    terms = Terms(page.money, buy_in, entrants, pool, has_bounties)
    for_prizes, *others = map(page.amount, price.split("+"))
    if has_bounties and len(others) == 1 and pool == 2 * for_prizes * entrants:
        note = f"The summary's buy-in of {buy_in:,.2f} leaves out the bounty, as its pool shows"
        return terms._replace(buy_in=buy_in + for_prizes), note
    return terms, ""


def _winnings(page: SummaryLines, terms: Terms) -> tuple[Decimal, Decimal | None, Decimal]:
    """Cash with bounties, tickets, and bounties. A prize that is no amount is a named ticket."""
    said = page.find(r"You won (.+)")
    if said and page.ends_mid_line and "Bounty" not in said[1] and terms.is_knockout:
        raise page.lacks("the end")

    prizes = dict.fromkeys((None, "Ticket", "Bounty"), ZERO)
    is_priced = True
    for part in filter(None, map(_PRIZE.fullmatch, said[1].split(" + ") if said else ())):
        kind, amount = part.groups()
        if page.ends_mid_line and amount[-1].isascii():  # an amount ends with its sign
            raise page.lacks("the end")
        if kind != "Bounty" and re.search("[A-Za-z]{4}", amount):
            is_priced = False
        else:
            prizes[kind] += page.amount(amount)
    bounties = prizes["Bounty"]
    return prizes[None] + bounties, prizes["Ticket"] if is_priced else None, bounties


def _seconds_played(page: SummaryLines) -> int:
    played = page.find(r"You played (.*)")
    parts = re.findall(r"(\d{1,4})(d|h|min|s)", played[1] if played else "")
    return sum(int(count) * _SECONDS[unit] for count, unit in parts)


FORMAT = SummaryFormat("Winamax", (_OPENING,), read)
