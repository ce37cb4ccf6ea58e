"""888poker's summaries, which have no name and no date."""

import re

from foldeq_xl.review.reading.hand import NO_TIME, ZERO
from foldeq_xl.review.reading.summaries.parts import (
    Standing,
    SummaryFormat,
    SummaryLines,
    Terms,
    TournamentSummary,
)
from foldeq_xl.review.reading.tournaments import is_knockout

_OPENING = re.compile(r"\*\*\*\*\* (?:\w[\w. -]{0,40} )?Tournament Summary \*\*\*")
_END = r"(.+) finished (\d{1,7})/(\d{1,7})(?: and won (.+))?"
_KNOWN = (
    rf"(?:Tournament ID|Buy-In|Rebuy|Add-On): .*|.+ performed \d{{1,4}} (?:rebuy|add-on)s|{_END}"
)


def read(page: SummaryLines) -> TournamentSummary:
    number = page.need(r"Tournament ID: (\d+)", "the number")[1]
    hero, finish, entrants, prize = page.need(_END, "your finish").groups()
    page.refuse_unless(page.lines[1:], _KNOWN)
    if page.ends_mid_line and not re.search(r"[.,]\d\d(?: ?[^\w\s])$|\.\d\d$", prize or ""):
        raise page.lacks("the end of the last line")  # more digits, or a prize, could follow

    price = page.need(r"Buy-In: (.*)", "the buy-in")[1]
    cost = buy_in = page.amount(price)
    bought = {
        extra: page.count(rf".+ performed (\d+) {extra.lower()}s") for extra in ("Rebuy", "Add-On")
    }
    for extra, times in bought.items():
        if times:
            cost += times * page.amount(page.need(rf"{extra}: (.*)", f"the {extra} cost")[1])
    won = page.amount(prize or "0")
    standing = Standing(cost, int(finish), won, ZERO, entries=1 + bought["Rebuy"])
    terms = Terms(page.money, buy_in, int(entrants), is_knockout=is_knockout("", price))
    return TournamentSummary("888poker", number, "", NO_TIME, terms, hero, standing)


FORMAT = SummaryFormat("888poker", (_OPENING,), read)
