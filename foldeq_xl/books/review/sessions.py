"""The Sessions sheet: a row for each stake, and then for each session."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.review.columns import (
    BIG_BLINDS,
    CHIPS,
    COUNT,
    SIGNED,
    SIGNED_BIG_BLINDS,
    names,
    variants,
)
from foldeq_xl.books.review.listing import WORDS, Listing, ListingColumn
from foldeq_xl.core.wording import listed
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.statistics.win_rates import WinRate, by_session, by_stake

_EVERY_SESSION = "All"


class _Row(NamedTuple):
    session: int | str
    stakes: str
    rate: WinRate

    @property
    def hours(self) -> float:
        """From the first hand of each session to its last."""
        sessions = [rate.results for rate in by_session(self.rate.results)]
        return sum((hands[-1].time - hands[0].time).total_seconds() for hands in sessions) / 3600


def list_sessions(book: Book, rates: Sequence[WinRate], results: Sequence[Result]) -> Listing[_Row]:
    rows = [_Row(_EVERY_SESSION, *stake) for rate in rates for stake in by_stake(rate).items()]
    rows += [
        _Row(rate.results[0].session or "No date", listed(by_stake(rate)), rate)
        for rate in by_session(results)
    ]
    columns: list[ListingColumn[_Row]] = [
        ListingColumn("Session", 11, lambda row: row.session),
        ListingColumn(
            "Start", 17, lambda r: r.rate.results[0].time, WORDS.but(format="yyyy-mm-dd hh:mm")
        ),
        replace(names("Stakes", rows, lambda row: row.stakes), style=WORDS),
        ListingColumn("Money", 17, lambda row: row.rate.money),
        *variants(rows, lambda row: row.rate.variant),
        ListingColumn("Hours", 9, lambda row: row.hours, BIG_BLINDS),
        ListingColumn("Hands", 10, lambda row: row.rate.hands, COUNT),
        ListingColumn("Net", 12, lambda row: row.rate.net, SIGNED),
        ListingColumn(
            "Net (bb)", 11, lambda row: row.rate.per_100 * row.rate.hands / 100, SIGNED_BIG_BLINDS
        ),
        ListingColumn("bb/100", 11, lambda row: row.rate.per_100, SIGNED_BIG_BLINDS),
        ListingColumn("Give or take (95%)", 12, lambda row: row.rate.margin, BIG_BLINDS),
        ListingColumn(
            "All-in EV bb/100", 12, lambda row: row.rate.all_in_ev_per_100, SIGNED_BIG_BLINDS
        ),
        ListingColumn("Rake", 10, lambda row: row.rate.rake, CHIPS),
        ListingColumn("Rake bb/100", 11, lambda row: row.rate.rake_per_100, BIG_BLINDS),
    ]
    purpose = "Each stake in all, and then each session. A gap of over an hour ends a session."
    return Listing(book, "Sessions", columns, rows, "Your stakes and sessions", purpose)
