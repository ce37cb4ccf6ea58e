"""The user's own fold curve, and the fold rate on whichever curve is chosen."""

from foldeq_xl.books.bet_sizing.model import CURVE, VILLAIN
from foldeq_xl.books.kit import inputs, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.charts import Axis, ChartSeries, add_chart
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.page import Area, at
from foldeq_xl.catalog.formula import IF, Expr, xl
from foldeq_xl.catalog.sizing import named_curve

OWN = "my own"
MAX_POINTS = 12
SIZES, RATES, SLOPES = Expr("sorted_sizes"), Expr("sorted_rates"), Expr("sorted_slopes")

_TOP = 5
_SIZE = inputs.Between(0, 1000, theme.PERCENT)


def fold_rate(size: Expr) -> Expr:
    """On the chosen curve, at a size in pots."""
    from_first = xl.MAX(size, xl.MIN(SIZES))
    place = xl.MATCH(from_first, SIZES, 1)
    beyond = from_first - xl.INDEX(SIZES, place)
    return named_curve(size, CURVE, xl.INDEX(RATES, place) + xl.INDEX(SLOPES, place) * beyond)


def add_page(book: Book) -> Form:
    purpose = (
        f"Up to {MAX_POINTS} points, in any order. Start at 0% and 0%, or tiny bets get folds."
    )
    page = book.page("My curve", "Your own fold curve", purpose, [17, 17, 3, 60])
    form = Form(page, "curve", row=3)
    page.put_row(_TOP - 1, 1, ["Bet (% of pot)", "Villain folds"], theme.HEADER)
    spare, style = [None] * (MAX_POINTS - 6), theme.INPUT.but(format=theme.PERCENT)
    typed_sizes = page.put_column(_TOP, 1, [0, 0.25, 0.5, 1, 2, 4, *spare], style)
    typed_rates = page.put_column(_TOP, 2, [0, 0.15, 0.3, 0.5, 0.65, 0.7, *spare], style)
    sizes = form.admit_all(typed_sizes, "own_sizes", "Each bet", _SIZE)
    rates = form.admit_all(typed_rates, "own_rates", "Each fold rate", inputs.SHARE)

    whole_points = xl.COUNTIFS(sizes, ">=0", rates, ">=0")
    half_typed = xl.COUNT(sizes, rates) > 2 * whole_points
    form.require_not(half_typed, "Each point needs both a bet and a fold rate.")
    form.require_not(whole_points.equals(0), "Type at least one point.")
    repeats = xl.MAX(*(xl.COUNTIF(sizes, size) * xl.COUNT(size) for size in typed_sizes.each()))
    form.require_not(repeats > 1, "A bet size appears twice.")
    form.end_inputs()
    unused = f'This curve is not in use. Choose "{OWN}" as the villain on the first sheet.'
    note = xl.IFERROR(IF(VILLAIN.equals(OWN), "This curve is in use.", unused), unused)
    page.put(_TOP + MAX_POINTS + 1, 1, note, theme.NOTE).named("curve_in_use")
    x, y = _add_sorted_page(book, form, sizes, rates)
    add_chart(
        Area(page, _TOP - 1, 4, MAX_POINTS + 1),
        "Your curve, which is flat beyond its ends",
        Axis("Bet (% of pot)", theme.WHOLE_PERCENT, 0),
        Axis("Villain folds", theme.WHOLE_PERCENT, 0, 1),
        [ChartSeries(None, x, y, theme.NAVY)],
    )
    return form


def _add_sorted_page(book: Book, form: Form, sizes: Expr, rates: Expr) -> tuple[Area, Area]:
    """The points in order. Spare rows repeat the last, so that the curve is flat from there."""
    purpose = "The points from My curve, in order. Spare rows repeat the last."
    page = book.workings("Sorted curve", "Your curve, sorted", purpose, [20] * 4)
    style = theme.CELL.but(format=theme.PERCENT)
    page.put_row(_TOP - 1, 1, ["Point", "Bet (% of pot)", "Folds", "Slope to next"], theme.HEADER)
    for row in range(_TOP, _TOP + MAX_POINTS):
        page.put(row, 1, row - _TOP + 1, theme.CELL)
        nth = xl.MIN(at(row, 1), xl.COUNT(sizes))
        size, rate, next_size, next_rate = Area(page, row, 2, 2, 2).each()
        slope = IF(next_size > size, (next_rate - rate) / (next_size - size), 0)
        formulas = xl.SMALL(sizes, nth), xl.INDEX(rates, xl.MATCH(size, sizes, 0)), slope
        page.put_row(row, 2, [form.when_ready(formula) for formula in formulas], style)
    body = Area(page, _TOP, 2, MAX_POINTS, 3)
    for column, name in enumerate((SIZES, RATES, SLOPES)):
        body.column(column).named(name)
    return body.column(0), body.column(1)
