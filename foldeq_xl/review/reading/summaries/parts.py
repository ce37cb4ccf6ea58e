"""A tournament's summary in words that no longer depend on the site, and aids to reading one."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from foldeq_xl.core.numerals import quote
from foldeq_xl.review.reading.errors import BadHandError, not_understood
from foldeq_xl.review.reading.hand import NO_TIME, PLAY_MONEY, ZERO
from foldeq_xl.review.reading.summary import ends_mid_line, without_next_title
from foldeq_xl.review.reading.times import read_time
from foldeq_xl.review.reading.tournaments import read_price

PLACE = r"(\d{1,7})(?:st|nd|rd|th)"
_KNOWN_MONEY = re.compile(rf"[A-Z]{{3,4}}|{PLAY_MONEY}|")


class Standing(NamedTuple):
    """How one player came out. None is what the file does not say."""

    cost: Decimal | None = None
    """All that was paid: fees, rebuys and re-entries too."""
    finish: int | None = None
    won: Decimal | None = None
    """Cash and bounties."""
    tickets: Decimal | None = None
    """Their face value."""
    bounties: Decimal | None = ZERO
    """The part of ``won`` that was not for the finish."""
    note: str = ""
    entries: int = 1
    """How many stacks were bought: entries and rebuys."""


class Terms(NamedTuple):
    """What a tournament costs and pays. None is what the file does not say."""

    money: str
    buy_in: Decimal | None
    """The price of one entry."""
    entrants: int | None
    pool: Decimal | None = None
    is_knockout: bool = False


class TournamentSummary(NamedTuple):
    site: str
    number: str
    name: str
    time: datetime
    terms: Terms
    hero: str
    """Blank if it does not say."""
    standing: Standing
    players: Mapping[str, Standing] | None = None
    """Everyone's standing, where the summary does not say whose it is."""
    seconds_played: int | None = None
    """Where each entry has a summary of its own, this helps to tell them apart."""
    counts_bounties: bool = False
    """Whether the site always includes bounties in what was won."""


class SummaryFormat(NamedTuple):
    name: str
    openings: tuple[re.Pattern[str], ...]
    """As for a `TextFormat`."""
    read: Callable[["SummaryLines"], TournamentSummary]
    """The summary on a page, or a `BadHandError`."""


class SummaryLines:
    """The text of one summary. Its amounts must all be in one currency, which is ``money``."""

    def __init__(self, text: str, file: str) -> None:
        self.file, self.money = file, ""
        self.lines = without_next_title([line for raw in text.split("\n") if (line := raw.strip())])
        self.text = "\n".join(self.lines)
        self.ends_mid_line = ends_mid_line(text)
        self.ends_with_blank_line = text.endswith("\n\n")

    def find(self, pattern: str) -> re.Match[str] | None:
        """The first line that is all of this pattern."""
        return re.search(f"^(?:{pattern})$", self.text, re.MULTILINE)

    def need(self, pattern: str, what: str) -> re.Match[str]:
        if found := self.find(pattern):
            return found
        raise self.lacks(what)

    def lacks(self, what: str) -> BadHandError:
        return BadHandError(
            f"Cannot find {what}. It may be cut off: it ends {quote(self.lines[-1], 80)}"
        )

    def refuse_unless(self, lines: list[str], pattern: str) -> None:
        """Raise for the first of these lines that is not all of the pattern."""
        for line in lines:
            if not re.fullmatch(pattern, line):
                raise self.lacks("the end") if line == self.lines[-1] else not_understood(line)

    def amount(self, text: str) -> Decimal:
        """An amount, or the sum of a price's parts."""
        amount, money = read_price(text)
        if amount is None or not _KNOWN_MONEY.fullmatch(money):
            raise not_understood(text, "the amount")
        if money and self.money not in ("", money):
            kinds = f"{self.money} and {money}".replace(PLAY_MONEY, "an amount with no currency")
            raise BadHandError(f"It mixes {kinds}, at {quote(text)}")
        self.money = self.money or money
        return amount

    def pool(self, pattern: str) -> Decimal | None:
        """The prize pool in a line, unless it is no sum of this tournament's money."""
        found = self.find(pattern)
        amount, money = read_price(found[1] if found else "")
        if not amount or not _KNOWN_MONEY.fullmatch(money) or self.money not in ("", money):
            return None
        self.money = money
        return amount

    def count(self, pattern: str) -> int:
        """The number in a line, or 0 if there is no such line."""
        found = self.find(pattern)
        return int(found[1]) if found else 0

    def start(self) -> datetime:
        found = self.find(r"Tournament started( .*)")
        return read_time(found[1]) if found else NO_TIME
