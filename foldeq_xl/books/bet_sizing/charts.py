"""The charts, and the table behind them."""

from dataclasses import replace

from foldeq_xl.books.bet_sizing.curve import fold_rate
from foldeq_xl.books.bet_sizing.model import (
    BEST_BETS,
    BEST_EVS,
    DEPTH,
    EQUITIES,
    HANDS,
    LEAST,
    POT,
    TITLES,
    when_called,
)
from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.charts import Axis, ChartSeries, add_chart
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.page import Area
from foldeq_xl.books.kit.table import SheetTable
from foldeq_xl.catalog.betting import FOLDEQ_EV
from foldeq_xl.catalog.formula import join, xl

_STEPS = 100


def add_page(book: Book, spot: Form, compared: Form) -> None:
    widths = [11, 11, 13] + [15] * (3 * HANDS + 1)
    page = book.workings("EV by size", "EV by bet size", "The figures behind the charts.", widths)
    table = SheetTable(page, 4, _STEPS + 1, spot)
    page.freeze(table.body)
    steps = table.add("Of the stack", [n / _STEPS for n in range(_STEPS + 1)], theme.WHOLE_PERCENT)
    bets = table.add("Bet", POT * xl.MIN(xl.MAX(steps.cell * DEPTH, LEAST), DEPTH), theme.CHIPS)
    folds = table.add("Villain folds", fold_rate(bets.cell / POT), theme.PERCENT)

    lines, checking = [], []
    for hand, colour in zip(range(1, HANDS + 1), theme.SERIES, strict=False):
        title, equity = xl.INDEX(TITLES, hand), xl.INDEX(EQUITIES, hand)
        called = table.add(join(title, ", called"), when_called(equity, folds.cell), theme.PERCENT)
        ev = FOLDEQ_EV.cell(POT, bets.cell, folds.cell, called.cell)
        evs = table.add(title, ev, theme.SIGNED)
        checking.append(table.add(join(title, ", check"), equity * POT, theme.CHIPS))
        lines.append(ChartSeries(evs.title, bets, evs, colour))
    pot = table.add("A fold wins", POT, theme.CHIPS)
    table.body.named("ev_by_size")
    best_bet, best_ev = (
        page.put(3, column, xl.INDEX(row, 1)) for column, row in enumerate((BEST_BETS, BEST_EVS), 1)
    )

    x, y = Axis("Bet (chips)", low=0), Axis("EV (chips)")
    yours = [
        replace(lines[0], name="Betting"),
        ChartSeries("Checking", bets, checking[0], theme.SERIES[1], "dashed"),
        ChartSeries("The best play", best_bet, best_ev, theme.INK, "points"),
    ]
    add_chart(Area(spot.page, 4, 5, spot.row - 4), "Your hand's EV by bet size", x, y, yours)
    below = Area(compared.page, compared.row + 1, 1, 18, HANDS + 1)
    call_wins = ChartSeries("Above: a call beats a fold", bets, pot, theme.INK, "dotted")
    add_chart(below, "EV by bet size, for each equity", x, y, [*lines[1:], call_wins])
    add_chart(
        Area(compared.page, below.bottom + 2, 1, 14, HANDS + 1),
        "How often villain folds",
        x,
        Axis("Folds", theme.WHOLE_PERCENT, 0, 1),
        [ChartSeries(folds.title, bets, folds, theme.NAVY)],
    )
