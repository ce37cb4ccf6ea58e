"""PokerStars' summaries, saved or e-mailed: a heading, everyone's places, and closing sentences.

Rooms that run its software write the same under their own names.
"""

import re
from decimal import Decimal

from foldeq_xl.review.reading.errors import BadHandError, not_understood
from foldeq_xl.review.reading.hand import ZERO
from foldeq_xl.review.reading.notation import currency_of
from foldeq_xl.review.reading.summaries.parts import (
    PLACE,
    Standing,
    SummaryFormat,
    SummaryLines,
    Terms,
    TournamentSummary,
)
from foldeq_xl.review.reading.tournaments import is_knockout, read_price

_OPENINGS = (
    re.compile(r"PokerStars Tournament #\d+, "),
    # Any other room's name. A hand's header has these words too, but then a date.
    re.compile(
        r" Tournament #(?P<line>(?<=\w Tournament #))\d+, (?!.* \d{4}[/-]\d)"
        r"(?=(?:.*\n+){1,2}\s*(?:Buy-In|Freeroll))"
    ),
)
_ROW = re.compile(
    r"(?P<place>\d+): (?P<name>.+?)(?: \[(?P<entries>\d{1,3})\])? \(.*?\),(?: (?P<prize>.*))?"
)
_AMOUNT = r"((?:[A-Z]{3} |[^\w\s])[\d,]+\.\d\d|[\d,]+)"
_FINISH = re.compile(rf"You finished (?:the tournament )?in {PLACE} place(?: \([^()]*\))?\.")
_FINISH_UNPLACED = "You finished the tournament"
_AWARD = re.compile(rf"An? {_AMOUNT} award has been credited[^.]*\.")
_PAID = re.compile(rf"You made \d+ (?:re-?entr|rebuy|add-?on)[\w -]* for a total of {_AMOUNT}\.")
_BOUGHT = re.compile(r"(\d+) (?:re-?entr|rebuy)")
_BOUNTIES = re.compile(rf"You collected \d+ bount\w+ for a total of {_AMOUNT}\.")
_STILL_PLAYING = "still playing"
_SPIN_SEATS = 3
"""A spin's pool is drawn by lot, so it says nothing of the buy-in."""
_FULL_POOL = Decimal("0.9")
_ABOUT_MONEY = re.compile(
    r"[$€£₹]|\b(?:USD|EUR|GBP|CAD|INR)\b|total of|award|bount|re-?buy|re-?entr|add-?on"
)
_TICKET = re.compile(r"ticket|qualified", re.IGNORECASE)


def read(page: SummaryLines) -> TournamentSummary:
    room, number, game = page.need(r"(\S+).*? Tournament #(\d+), (.*)", "the game").groups()
    terms, closing = _terms(page), _closing(page)
    rows = list(filter(None, map(_ROW.fullmatch, page.lines)))
    closed = _Closed(page, terms.buy_in or ZERO, closing)
    hero, players = "", None
    standing = Standing(note="The summary does not say which player you are")
    if finish := _FINISH.search(closing):
        hero, standing = _own_standing(closed, int(finish[1]), rows)
    elif _FINISH_UNPLACED in closing and rows:
        players = _everyone(closed, rows)
        if all(row["prize"] in (None, _STILL_PLAYING) for row in rows):
            standing = closed.standing(None, ZERO, ZERO)
    elif len(rows) < (terms.entrants or 0) or not (
        _STILL_PLAYING in closing or _ROW.fullmatch(page.lines[-1])
    ):
        raise page.lacks("your finish")
    site = "PokerStars" if "PokerStars" in room else room
    terms = terms._replace(money=page.money)
    return TournamentSummary(site, number, game, page.start(), terms, hero, standing, players)


def _terms(page: SummaryLines) -> Terms:
    """A saved summary adds the bounty to the prize in the buy-in, so only the pool shows it."""
    entrants = int(page.need(r"(\d{1,7}) players", "the number of players")[1])
    price = page.need(r"Buy-In: (.*)|Freeroll.*", "the buy-in")[1] or "Free"
    buy_in, pool = page.amount(price), page.pool(r"Total Prize Pool: (.*)")
    paid_in = (read_price(price.partition("/")[0])[0] or ZERO) * entrants
    keeps_bounties = pool is not None and entrants > _SPIN_SEATS and pool < _FULL_POOL * paid_in
    return Terms(page.money, buy_in, entrants, pool, keeps_bounties or is_knockout("", price))


def _closing(page: SummaryLines) -> str:
    """The sentences after the heading, in one line, since an e-mail wraps them anywhere."""
    start = page.need(r"Tournament started.*", "the start").end()
    lines = page.text[start:].split("\n")
    closing = " ".join(line for line in lines if not _ROW.fullmatch(line))
    is_whole = closing.endswith((".", "!", ".com")) or _ROW.fullmatch(page.lines[-1])
    if (page.ends_mid_line and not is_whole) or closing.rfind("(") > closing.rfind(")"):
        raise page.lacks("the end")
    return closing


class _Closed:
    """What the closing sentences say that the owner paid and collected."""

    def __init__(self, page: SummaryLines, buy_in: Decimal, closing: str) -> None:
        self.page, self.text, self._buy_in = page, closing, buy_in
        rest = closing
        for sentence in (_AWARD, _PAID, _BOUNTIES):
            rest = sentence.sub("", rest)
        if unread := next(filter(_ABOUT_MONEY.search, re.split(r"(?<=[.!]) +", rest)), None):
            raise not_understood(unread, "the sentence")
        self._paid, self._bounties, self.awarded = (
            sum((_amount(page, text) for text in sentence.findall(closing)), ZERO)
            for sentence in (_PAID, _BOUNTIES, _AWARD)
        )
        self._bought = sum(map(int, _BOUGHT.findall(closing)))

    def standing(
        self, finish: int | None, prize: Decimal, tickets: Decimal | None, entries: int = 1
    ) -> Standing:
        cost = self._buy_in + (self._paid or self._buy_in * (entries - 1))
        entries = max(entries, 1 + self._bought)
        return Standing(cost, finish, prize + self._bounties, tickets, self._bounties, "", entries)

    def standing_in(self, row: re.Match[str]) -> Standing:
        prize, tickets = _prize(self.page, row["prize"] or "")
        return self.standing(int(row["place"]), prize, tickets, int(row["entries"] or 1))


def _own_standing(closed: _Closed, finish: int, rows: list[re.Match[str]]) -> tuple[str, Standing]:
    greeted = closed.page.find(r"Dear (.+),")
    hero = greeted[1] if greeted else ""
    holders = [row for row in rows if int(row["place"]) == finish and hero in ("", row["name"])]
    if len({(row["prize"], row["entries"]) for row in holders}) > 1:
        raise BadHandError(
            f"Several players share place {finish}, and it does not say which is you"
        )
    if holders:
        return holders[0]["name"] if len(holders) == 1 else "", closed.standing_in(holders[0])
    if greeted and (closed.awarded or "Thank you" in closed.text):
        tickets = None if _TICKET.search(closed.text) else ZERO
        return hero, closed.standing(finish, closed.awarded, tickets)
    raise closed.page.lacks("your prize")


def _everyone(closed: _Closed, rows: list[re.Match[str]]) -> dict[str, Standing]:
    """Those who are out. A player who entered twice has two rows, of which the higher counts."""
    highest = {row["name"]: row for row in reversed(rows)}
    return {
        name: closed.standing_in(row)
        for name, row in highest.items()
        if row["prize"] != _STILL_PLAYING
    }


def _prize(page: SummaryLines, text: str) -> tuple[Decimal, Decimal | None]:
    """The cash, and the value of a ticket. An amount in a ticket's name need not be its value."""
    cash = re.sub(r" ?\([\d.]+%\)$", "", text)
    if not _TICKET.search(cash):
        return _amount(page, cash or "0"), ZERO
    if "+" in cash:
        raise not_understood(text, "the prize")
    target = page.find(r"Target Tournament #\d+ Buy-In: (.*)")
    return ZERO, page.amount(target[1]) if target else None


def _amount(page: SummaryLines, text: str) -> Decimal:
    """Only the heading tells Canadian dollars from American ones."""
    is_canadian = page.money == "CAD" and currency_of(text) == "USD"
    return page.amount(f"{text} CAD" if is_canadian else text)


FORMAT = SummaryFormat("PokerStars", _OPENINGS, read)
