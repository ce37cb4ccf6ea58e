"""The charts of running winnings, and the sheet that holds their points."""

from collections.abc import Sequence

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.charts import Axis, ChartSeries, Look, add_chart
from foldeq_xl.books.kit.page import Area
from foldeq_xl.books.review.listing import printable
from foldeq_xl.review.analysis.charts import MAX_POINTS, WinningsChart

LOOKS: tuple[tuple[str, Look], ...] = (
    (theme.SERIES[2], "solid"),
    (theme.SERIES[4], "dashed"),
    (theme.SERIES[0], "dotted"),
    (theme.SERIES[1], "dotted"),
)
"""The colour and look of each of a chart's lines, here and on the review page."""
_HANDS = "Hands"
_WIDTHS = (12, 14, 14, 19, 19, 3)


class Graphs:
    """Each chart has a block of columns: the hands played, and each of its lines."""

    def __init__(self, book: Book, count: int) -> None:
        self._page = page = book.workings(
            "Chart data",
            "Running totals for the charts",
            f"A fixed table, thinned to {MAX_POINTS:,} points. To rebuild it, run: foldeq review",
            [*_WIDTHS] * count,
        )
        page.freeze(Area(page, 6, 1))
        self._lefts = iter(range(1, count * len(_WIDTHS), len(_WIDTHS)))

    def draw(self, place: Area, chart: WinningsChart) -> None:
        game, unit, count = printable(chart.game), printable(chart.unit), chart.hands[-1]
        left = next(self._lefts)
        heading = game if game.endswith(unit) else f"{game}, in {unit}"
        self._page.heading(Area(self._page, 4, left, 1, 1 + len(LOOKS)), heading)

        hands = self._put(left, _HANDS, chart.hands)
        lines = [
            ChartSeries(name, hands, self._put(left + 1 + line, name, totals), *LOOKS[line])
            for line, (name, totals) in enumerate(chart.lines.items())
        ]
        add_chart(
            place,
            printable(chart.title),
            Axis(_HANDS, theme.WHOLE if count > 9 else theme.GENERAL, 0, count),
            Axis(f"Running total ({unit})"),
            lines,
        )

    def _put(self, column: int, title: str, values: Sequence[float]) -> Area:
        self._page.put(5, column, title, theme.HEADER)
        format = theme.WHOLE if title == _HANDS else theme.SIGNED
        return self._page.put_column(6, column, values, theme.CELL.but(format=format))
