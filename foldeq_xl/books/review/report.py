"""A review as one workbook."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, BinaryIO

from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.review import rows
from foldeq_xl.books.review.about import ABOUT
from foldeq_xl.books.review.findings import list_findings
from foldeq_xl.books.review.fold_rates import list_fold_rates, list_opponents
from foldeq_xl.books.review.listing import Listing
from foldeq_xl.books.review.preflop_check import list_preflop_mistakes
from foldeq_xl.books.review.replay import list_replay
from foldeq_xl.books.review.sessions import list_sessions
from foldeq_xl.books.review.shoves import list_shoves
from foldeq_xl.books.review.stats import write_stats
from foldeq_xl.books.review.summary import Summary
from foldeq_xl.books.review.tournaments import list_tournaments
from foldeq_xl.ooxml.seal import write_sealed
from foldeq_xl.review.analysis.analysis import Analysis
from foldeq_xl.review.play.view import ANONYMOUS
from foldeq_xl.review.statistics.fold_rates import by_opponent, by_situation


class Report:
    """The sheets of a review, laid out and ready to save."""

    def __init__(self, analysis: Analysis) -> None:
        contents, rates = analysis.contents, analysis.win_rates
        self._book = book = Book("Session review")
        summary = Summary(book, analysis)
        self._listings: list[Listing[Any]] = []
        add, spots = self._add, contents.spots()
        # In order of use: what to change, the hands that mattered, tables, and then the rows.
        if rates:
            add(list_replay(book, analysis.pot_check))
            check = analysis.preflop_check
            add(list_preflop_mistakes(book, check), is_empty=not check.judged)
            if analysis.shove_check.shoves:
                add(list_shoves(book, analysis.shove_check))
            add(list_findings(book, analysis))
        if analysis.tournaments:
            add(list_tournaments(book, analysis.tournaments, analysis.returns))
        if rates:
            add(rows.list_big_pots(book, rates))
            write_stats(book, rates)
            add(list_sessions(book, rates, contents.results))
        add(list_fold_rates(book, by_situation(spots)))
        opponents = by_opponent(spots)
        add(
            list_opponents(book, opponents),
            is_empty=all(o.key.name == ANONYMOUS for o in opponents),
        )
        add(hands := rows.list_hands(book, contents.results))
        add(rows.list_spots(book, spots))
        if rates:
            add(rows.list_facing(book, contents.record.faced))
        add(rows.list_skipped(book, contents.skipped))
        summary.write(hands)
        book.about(ABOUT)

    def save(self, stream: BinaryIO, progress: Callable[[float], None] = lambda done: None) -> None:
        """Write the workbook, telling ``progress`` the share of the rows that is done."""
        parts = self._book.parts()
        listings = {listing.page.part: listing for listing in self._listings}
        done, total = count(1), sum(len(listing.items) + 2 for listing in self._listings)

        def pieces(name: str) -> Iterator[str]:
            for piece in listings[name].fill(parts[name]):
                yield piece
                progress(next(done) / total)

        write_sealed(stream, parts, {name: pieces(name) for name in listings})

    def _add(self, listing: Listing[Any], is_empty: bool | None = None) -> None:
        """A sheet is empty if it has no rows, unless ``is_empty`` says otherwise.

        It is then hidden and not left out, as a player's formulas may look for it.
        """
        self._listings.append(listing)
        if is_empty is None:
            is_empty = not listing.items
        if is_empty:
            listing.page.sheet.sheet_state = "hidden"
