"""The review's first sheet: the headlines, then charts, figures, and what was and was not read."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TypeAlias

from openpyxl.worksheet.pagebreak import Break

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.page import Area, at
from foldeq_xl.books.review.graphs import Graphs
from foldeq_xl.books.review.listing import Listing, printable
from foldeq_xl.catalog.formula import IF, Expr, cases, xl
from foldeq_xl.review.analysis.analysis import Analysis
from foldeq_xl.review.analysis.charts import WinningsChart
from foldeq_xl.review.analysis.points import Point, Section
from foldeq_xl.review.play.chances import Stat
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.reading.variants import HOLDEM
from foldeq_xl.review.statistics.groups import MIN_HANDS, STANDARD_ERRORS
from foldeq_xl.review.statistics.win_rates import WinRate

_Value: TypeAlias = str | float | Decimal | None

_HEADINGS = {
    "Money": 20,
    "Hands": 11,
    "Net": 15,
    "All-in EV": 15,
    "bb/100": 12,
    "95% interval: from": 14,
    "95% interval: to": 13,
    "All-in EV bb/100": 11,
    "Std deviation bb/100": 14,
    "Reading": 19,
}
_SOURCES = {
    "Rake": theme.CHIPS,
    "Rake bb/100": theme.TENTHS,
    "Before rake bb/100": theme.SIGNED_TENTHS,
    "Showdown bb/100": theme.SIGNED_TENTHS,
    "No showdown bb/100": theme.SIGNED_TENTHS,
    "All-in luck bb/100": theme.SIGNED_TENTHS,
}
_LABEL = theme.CELL.but(bold=True)
_RATE = theme.SIGNED_TENTHS
_FORMATS = (
    theme.WHOLE,
    theme.SIGNED,
    theme.SIGNED,
    _RATE,
    _RATE,
    _RATE,
    _RATE,
    theme.TENTHS,
    theme.GENERAL,
)
_TOO_FEW, _WINNING, _LOSING, _UNCLEAR = "Too few hands", "Winning", "Losing", "Too close to call"
_CHART_ROWS = 18
_CHARTS_A_PAGE = 3
_ROWS_ABOVE_A_CHART = 42
"""The most rows of headlines that leave room for a chart on the first printed page."""


class Summary:
    """It is the first sheet, but is written last: its formulas refer to the others."""

    def __init__(self, book: Book, analysis: Analysis) -> None:
        self._book, self._analysis, self._review = book, analysis, analysis.contents
        widths = list(_HEADINGS.values())
        widths[0] = max([widths[0], *(len(rate.game) + 6 for rate in analysis.win_rates)])
        self.page = book.page("Summary", "Session review", printable(analysis.description), widths)
        self.page.sheet.page_setup.orientation = "portrait"
        self._form = Form(self.page, "summary", row=3)

    def write(self, hands: Listing[Result]) -> None:
        self._warnings()
        for section in self._analysis.sections:
            self._section(section)
        if rates := self._analysis.win_rates:
            self._charts(self._analysis.charts)
            self._results(rates, hands)
        self._counts()

    def _say(self, text: str, style: theme.Style) -> None:
        self.page.paragraph(self._form.line(), printable(text), style)

    def _warnings(self) -> None:
        review = self._review
        if review.skipped:
            words = f"{review.count_skipped()}: the Skipped sheet gives each one's reason."
            self._say(words, theme.PROBLEM)
        for warning in self._analysis.warnings:
            self._say(warning, theme.PROBLEM)
        self._form.line()

    def _results(self, rates: Sequence[WinRate], hands: Listing[Result]) -> None:
        form, page = self._form, self.page
        is_all_holdem = all(rate.variant == HOLDEM for rate in rates)
        form.heading(f"Results, with each {'kind of money' if is_all_holdem else 'game'} apart")
        self._header(list(_HEADINGS))
        money, net, ev, net_bb, ev_bb = (
            hands.column(title).named(name)
            for title, name in (
                ("Money" if is_all_holdem else "Game", "hand_money"),
                ("Net", "hand_net"),
                ("All-in EV", "hand_ev"),
                ("Net (bb)", "hand_net_bb"),
                ("All-in EV (bb)", "hand_ev_bb"),
            )
        )
        first_row = form.row
        for rate in rates:
            row = form.line().top
            unit, count, _, _, per_100, low, high, _, deviation, _ = (
                at(row, column) for column in range(1, len(_HEADINGS) + 1)
            )
            squares = xl.SUMPRODUCT(money.equals(unit) * (net_bb - per_100 / 100) ** 2)
            margin = STANDARD_ERRORS * deviation / xl.SQRT(count / 100)
            enough = xl.ISNUMBER(deviation)
            formulas = [
                xl.COUNTIF(money, unit),
                xl.SUMIF(money, unit, net),
                xl.SUMIF(money, unit, ev),
                100 * xl.SUMIF(money, unit, net_bb) / count,
                IF(enough, per_100 - margin, ""),
                IF(enough, per_100 + margin, ""),
                100 * xl.SUMIF(money, unit, ev_bb) / count,
                IF(count < MIN_HANDS, "", xl.SQRT(100 * squares / (count - 1))),
                cases(
                    (xl.NOT(enough), _TOO_FEW),
                    (low > 0, _WINNING),
                    (high < 0, _LOSING),
                    otherwise=_UNCLEAR,
                ),
            ]
            page.put(row, 1, printable(rate.game), _LABEL)
            self._put_formulas(row, formulas, _values(rate), _FORMATS)
        if any(rate.in_tournaments for rate in rates):
            self._say(
                "Tournament chips are worth less at each level, so only big blinds are added up.",
                theme.NOTE,
            )
        form.line()
        self._sources(rates, first_row, hands)

    def _sources(self, rates: Sequence[WinRate], results_row: int, hands: Listing[Result]) -> None:
        """Write the table that splits each result into rake, showdown and luck."""
        self._header(["Where it came from", *_SOURCES])
        money, net_bb = Expr("hand_money"), Expr("hand_net_bb")
        rake = hands.column("Rake").named("hand_rake")
        big_blind = hands.column("Big blind").named("hand_big_blind")
        showdown = hands.column(Stat.SHOWDOWN).named("hand_showdown")
        for above, rate in enumerate(rates, results_row):
            row = self._form.line().top
            unit, count, per_100, ev_per_100 = (at(above, column) for column in (1, 2, 5, 8))
            figures: list[tuple[Expr, _Value]] = [
                (xl.SUMIF(money, unit, rake), rate.rake),
                (
                    100 * xl.SUMPRODUCT(money.equals(unit) * rake / big_blind) / count,
                    rate.rake_per_100,
                ),
                (per_100 + at(row, 3), rate.per_100 + rate.rake_per_100),
                (100 * xl.SUMIFS(net_bb, money, unit, showdown, 1) / count, rate.showdown_per_100),
                (per_100 - at(row, 5), rate.per_100 - rate.showdown_per_100),
                (per_100 - ev_per_100, rate.per_100 - rate.all_in_ev_per_100),
            ]
            self.page.put(row, 1, f"In {printable(rate.game)}", _LABEL)
            formulas, values = zip(*figures, strict=True)
            self._put_formulas(row, formulas, values, list(_SOURCES.values()))
        self._form.line()

    def _header(self, titles: list[str]) -> None:
        row = self._form.line().top
        self.page.put_row(row, 1, titles, theme.HEADER.but(wrap=True))
        self.page.sheet.row_dimensions[row].height = 34

    def _put_formulas(
        self, row: int, formulas: Sequence[Expr], values: Sequence[_Value], formats: Sequence[str]
    ) -> None:
        for column, (formula, value, format) in enumerate(
            zip(formulas, values, formats, strict=True), 2
        ):
            term = None if value is None else formula  # tournament chips have no sum
            cell = self.page.put(row, column, term, theme.CELL.but(format=format))
            if value is not None:
                known = value if isinstance(value, str) else float(value)
                self._book.known[self.page.sheet.title][cell.cells] = known

    def _section(self, section: Section) -> None:
        self._form.heading(section.title)
        for point in section.points:
            self._point(point)
        if section.note:
            self._say(section.note, theme.NOTE if section.points else theme.TEXT)
        self._form.line()

    def _point(self, point: Point) -> None:
        page, row, last = self.page, self._form.line().top, len(_HEADINGS)
        page.paragraph(page.across(row, 1, last - 1), printable(point.headline), theme.VERDICT)
        page.put(row, last, point.figure or None, theme.VERDICT.but(align="right", wrap=False))
        for text, style in ((point.text, theme.TEXT), (point.small_print, theme.NOTE)):
            if text:
                self._say(text, style)

    def _charts(self, charts: Sequence[WinningsChart]) -> None:
        graphs = Graphs(self._book, len(charts))
        on_first_page = 1 if self._form.row <= _ROWS_ABOVE_A_CHART else 0
        for place, chart in enumerate(charts):
            if place % _CHARTS_A_PAGE == on_first_page:
                self.page.sheet.row_breaks.append(Break(self._form.row - 1))
            graphs.draw(Area(self.page, self._form.row, 1, _CHART_ROWS, len(_HEADINGS)), chart)
            self._form.row += _CHART_ROWS + 1

    def _counts(self) -> None:
        review, form = self._review, self._form
        form.heading("What was read")
        for label, count, note in (
            ("Hands reviewed", len(review.results), ""),
            (
                "Bets and raises",
                len(review.spots()),
                "typed ones too" if review.typed_spots else "",
            ),
            *([("Tournaments", len(review.tournaments), "")] if review.tournaments else []),
            ("Duplicates", review.duplicates, "seen again, and counted once"),
            ("Not dealt in", review.sat_out, "hands that you sat out or watched"),
            ("Skipped", len(review.skipped), "hands, summaries, log rows or files"),
        ):
            row = form.line().top
            self.page.put(row, 1, label)
            self.page.put(row, 2, count, theme.VALUE.but(format=theme.WHOLE))
            self.page.put(row, 3, f"  {note}" if note else None, theme.NOTE)
        form.line()


def _values(rate: WinRate) -> list[_Value]:
    """The values of the formulas in a row of results."""
    low: _Value = ""
    high: _Value = ""
    deviation: _Value = ""
    reading = _TOO_FEW
    if rate.interval and rate.deviation is not None:
        (low, high), deviation = rate.interval, rate.deviation
        reading = _WINNING if low > 0 else _LOSING if high < 0 else _UNCLEAR
    totals: list[_Value] = [rate.hands, rate.net, rate.all_in_ev, rate.per_100]
    return [*totals, low, high, rate.all_in_ev_per_100, deviation, reading]
