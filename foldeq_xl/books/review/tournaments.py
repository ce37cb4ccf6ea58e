"""The Tournaments sheet: returns and a chart for each currency, above a row for each tournament."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.charts import Axis, ChartSeries, add_chart
from foldeq_xl.books.kit.page import Area, Page
from foldeq_xl.books.review.columns import (
    CHIPS,
    COUNT,
    PARAGRAPH,
    SIGNED,
    SIGNED_BIG_BLINDS,
    variants,
)
from foldeq_xl.books.review.listing import WORDS, Listing, ListingColumn, printable
from foldeq_xl.review.analysis.charts import MAX_POINTS
from foldeq_xl.review.tournaments.played import Played
from foldeq_xl.review.tournaments.returns import Returns
from foldeq_xl.review.tournaments.wording import before_bounties, buy_ins, omissions, reading

_TOP = 4
_CHART_ROWS, _CHART_COLUMNS = 14, ((1, 4), (5, 12))
_ROI = "+0%;-0%;0%"
_TOTALS = {
    "Currency": theme.GENERAL,
    "Tournaments counted": theme.WHOLE,
    "Buy-in": theme.GENERAL,
    "In the money": theme.WHOLE_PERCENT,
    "Total cost": theme.CHIPS,
    "Total won": theme.CHIPS,
    "Total tickets": theme.CHIPS,
    "Total profit": theme.SIGNED,
    "ROI": _ROI,
    "95% interval: from": _ROI,
    "95% interval: to": _ROI,
    "Reading": theme.GENERAL,
}


def list_tournaments(
    book: Book, played: Sequence[Played], returns: Sequence[Returns]
) -> Listing[Played]:
    columns: list[ListingColumn[Played]] = [
        ListingColumn("Tournament", 18, lambda row: row.number, WORDS.but(format=theme.AS_TEXT)),
        ListingColumn("Date", 17, lambda row: row.time, WORDS.but(format="yyyy-mm-dd hh:mm")),
        ListingColumn("Name", 42, lambda row: row.name, PARAGRAPH),
        ListingColumn("Money", 12, lambda row: row.money),
        ListingColumn("Cost", 12, lambda row: row.standing.cost, CHIPS),
        ListingColumn("Won", 12, lambda row: row.standing.won, CHIPS),
        ListingColumn("Tickets", 11, lambda row: row.standing.tickets, CHIPS),
        ListingColumn("Profit", 13, lambda row: row.profit, SIGNED),
        ListingColumn("Finish", 10, lambda row: row.standing.finish, COUNT),
        ListingColumn("Entrants", 13, lambda row: row.entrants, COUNT),
        ListingColumn("Hands", 13, lambda one: len(one.results) or None, COUNT),
        ListingColumn("Net (bb)", 21, lambda row: row.net_bb, SIGNED_BIG_BLINDS),
        ListingColumn("All-in EV (bb)", 11, lambda row: row.all_in_ev_bb, SIGNED_BIG_BLINDS),
        ListingColumn("Site", 13, lambda row: row.site),
        ListingColumn("Note", 44, lambda row: row.note, PARAGRAPH),
        *variants(played, lambda row: row.variant),
    ]
    totals = [row for each in returns for row in _totals_of(each)]
    charted = [each for each in returns if len(each.counted) > 1]
    notes = [
        f"{each.game}: {words}".removeprefix(": ")
        for each in returns
        for words in filter(None, [before_bounties(each), *omissions(each)])
    ]
    notes_top = _TOP + (len(totals) + 1 if totals else 0)
    charts_top = notes_top + len(notes) + 1
    header = charts_top + (_CHART_ROWS + 1) * -(-len(charted) // len(_CHART_COLUMNS)) + 1
    purpose = "Profit is all that the files say you won, less all you paid. The rest is left empty."
    listing = Listing(
        book, "Tournaments", columns, played[::-1], "Your tournaments", purpose, header=header
    )

    page = listing.page
    if totals:
        _write_totals(page, totals)
    page.put_column(notes_top, 1, list(map(printable, notes)), theme.NOTE)
    if charted:
        _draw_charts(book, page, charts_top, charted)
    page.heading(page.across(header - 1), "Each tournament, newest first")
    page.sheet.row_dimensions[header].height = 34
    return listing


def _totals_of(returns: Returns) -> Iterator[tuple[str, Returns, bool]]:
    """Each row's buy-in, its tournaments, and whether it is a main row."""
    bands = returns.by_buy_in()
    if bands:
        yield "All but freerolls" if returns.freerolls.counted else "All", returns.paid_for, True
    if len(bands) > 1:
        yield from ((buy_ins(band), band, False) for band in bands)
    if returns.freerolls.counted:
        yield "Freerolls", returns.freerolls, True


def _write_totals(page: Page, totals: Sequence[tuple[str, Returns, bool]]) -> None:
    page.put_row(_TOP, 1, list(_TOTALS), theme.HEADER.but(wrap=True))
    page.sheet.row_dimensions[_TOP].height = 34
    for row, (buy_in, each, is_main) in enumerate(totals, _TOP + 1):
        count, amounts = len(each.counted), (each.cost, each.won, each.tickets, each.profit)
        values: list[str | float | None] = [printable(each.game), count, buy_in]
        values += [each.in_the_money / count, *map(float, amounts), each.roi]
        values += [*(each.interval or (None, None)), reading(each) if each.cost else None]
        for column, (value, format) in enumerate(zip(values, _TOTALS.values(), strict=True), 1):
            page.put(row, column, value, theme.CELL.but(format=format, bold=is_main))


def _draw_charts(book: Book, page: Page, top: int, charted: Sequence[Returns]) -> None:
    data = book.workings(
        "Profit data",
        "Running profit for the charts on Tournaments",
        f"A fixed table, thinned to {MAX_POINTS:,} points. To rebuild it, run: foldeq review",
        [14, 14] * len(charted),
    )
    for place, each in enumerate(charted):
        game, count, left = printable(each.game), len(each.counted), 2 * place + 1
        running = [0, *accumulate(one.profit or 0 for one in each.counted)]
        points = np.linspace(0, count, min(count, MAX_POINTS) + 1).round().astype(int).tolist()
        data.put_row(4, left, ["Tournaments", game], theme.HEADER)
        x = data.put_column(5, left, points, theme.CELL)
        profits = [float(running[point]) for point in points]
        y = data.put_column(5, left + 1, profits, theme.CELL.but(format=theme.SIGNED))

        down, across = divmod(place, len(_CHART_COLUMNS))
        first, last = _CHART_COLUMNS[across]
        add_chart(
            Area(page, top + down * (_CHART_ROWS + 1), first, _CHART_ROWS, last - first + 1),
            f"Tournament profit: {game}",
            Axis("Tournaments", theme.WHOLE, 0, max(count, 10)),
            Axis(f"Running total ({printable(each.money)})"),
            [ChartSeries(None, x, y, theme.SERIES[2])],
        )
