"""Hidden sheets that list the spots, and say in words what is wrong with an edited chart."""

from foldeq_xl.books.kit import hands, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.table import SheetTable
from foldeq_xl.books.preflop import charts
from foldeq_xl.books.preflop.wording import PastAction, raise_words, story
from foldeq_xl.cards.charts import OPEN_TO, SPOTS, PreflopSpot, baseline, usual_sizes
from foldeq_xl.catalog.formula import IF, Expr, cases, join, xl

SPOT_NAMES, STORIES, RAISE_WORDS = Expr("spot_names"), Expr("spot_stories"), Expr("spot_raises")
ARRIVING, CALLING, RAISING = Expr("arriving_charts"), Expr("calling_charts"), Expr("raising_charts")
FAULTS = Expr("spot_faults")
FIRST_FAULT = Expr("first_fault")
NO_CHART = "-"

_CHARTS, _CHART_FAULTS = Expr("checked_charts"), Expr("chart_faults")
_PLACES, _HEADINGS_FAULT = Expr("column_places"), Expr("headings_fault")
_TOLERANCE = 1e-9


def add_pages(book: Book) -> None:
    _check_each_chart(book)
    _check_each_spot(book)


def _weights(chart: Expr) -> Expr:
    return xl.INDEX(charts.WEIGHTS, charts.row_of(chart), 0)


def _last_place(is_true: Expr) -> Expr:
    """The last column of weights in which a condition holds, or 0."""
    return xl.SUMPRODUCT(xl.MAX(is_true * _PLACES))


def _check_each_chart(book: Book) -> None:
    purpose = "Whether each chart is there once, with a weight from 0 to 1 for every hand."
    page = book.workings("Chart checks", "Chart checks", purpose, [23, 12, 80])
    count = len(hands.NAMES)
    page.put(3, 1, "Columns of weights")
    page.put_row(3, 2, range(1, count + 1), theme.TEXT).named(_PLACES)
    are_whole = xl.AND(
        xl.COLUMNS(charts.HANDS).equals(count), xl.COUNT(charts.COLUMNS).equals(count)
    )
    words = f"the first row must name each of the {count} hands once, as text, and nothing else."
    page.put(4, 1, IF(are_whole, "", words)).named(_HEADINGS_FAULT)

    table = SheetTable(page, 5, len(baseline()))
    chart = table.add("Chart", list(baseline()), name=_CHARTS).cell
    weights = _weights(chart)
    # Text compares as greater than any number. An error value leaves the hand unknown.
    place = xl.IFERROR(_last_place((weights < 0) + (weights > 1)), 0)
    bad = table.add("Bad weight in column", place).cell
    which = IF(bad > 0, _hand(bad), "every weight")
    fault = cases(
        (_HEADINGS_FAULT.differs(""), _HEADINGS_FAULT),
        (xl.COUNTIF(charts.NAMES, chart).differs(1), join(chart, " must have exactly one row.")),
        (
            charts.WEIGHT.refuses_any(weights),
            join(which, " in ", chart, f" must be {charts.WEIGHT.words}, or blank."),
        ),
        otherwise="",
    )
    table.add("Fault", fault, name=_CHART_FAULTS)


def _check_each_spot(book: Book) -> None:
    purpose = "The charts behind each spot, and whether a hand continues more than it arrived."
    page = book.workings("Spots", "Spots", purpose, [18, 60, 16, 23, 23, 23, 40, 12, 80, 8])
    table = SheetTable(page, 4, len(SPOTS))
    table.add("Spot", [str(spot) for spot in SPOTS], name=SPOT_NAMES)
    table.add("So far", [_story(spot) for spot in SPOTS], name=STORIES)
    table.add("The raise", [_raise_words(spot) for spot in SPOTS], name=RAISE_WORDS)
    before = [spot.before.raising if spot.before else NO_CHART for spot in SPOTS]
    arriving = table.add("Gets here", before, name=ARRIVING).cell
    calling = table.add("Calls", [spot.calling or NO_CHART for spot in SPOTS], name=CALLING).cell
    raising = table.add("Raises", [spot.raising for spot in SPOTS], name=RAISING).cell

    def fault_of(chart: Expr) -> Expr:
        return IF(chart.equals(NO_CHART), "", xl.INDEX(_CHART_FAULTS, xl.MATCH(chart, _CHARTS, 0)))

    def last_above(limit: Expr | int) -> Expr:
        return _last_place(_weights(calling) + _weights(raising) - limit > _TOLERANCE)

    faults = [(fault_of(chart).differs(""), fault_of(chart)) for chart in (arriving, calling)]
    bad = table.add("Fault in a chart", cases(*faults, otherwise=fault_of(raising))).cell
    place = cases(
        (xl.OR(bad.differs(""), calling.equals(NO_CHART)), 0),
        (arriving.equals(NO_CHART), last_above(1)),
        otherwise=last_above(_weights(arriving)),
    )
    over = table.add("Too much in column", place).cell
    limit = IF(arriving.equals(NO_CHART), "1", join("its weight in ", arriving))
    too_much = join(
        _hand(over), " continues more than it arrived. ", calling, " and ", raising,
        " add up to more than ", limit, ".",
    )  # fmt: skip
    fault = table.add("Fault", IF(over > 0, too_much, bad), name=FAULTS).cell
    has_fault = table.add("Has a fault", IF(fault.equals(""), 0, 1))
    first = xl.IFERROR(xl.INDEX(FAULTS, xl.MATCH(1, has_fault.local, 0)), "")
    page.put(3, 1, first).named(FIRST_FAULT)


def _hand(place: Expr) -> Expr:
    return xl.INDEX(charts.HANDS, 1, place)


def _sizes(spot: PreflopSpot) -> tuple[float, ...]:
    if not spot.raises:
        return (OPEN_TO,)
    is_opener = spot.raises == 2
    return usual_sizes(spot.seat, spot.versus) if is_opener else usual_sizes(spot.versus, spot.seat)


def _story(spot: PreflopSpot) -> str:
    seats = [(spot.seat, spot.versus)[(spot.raises - step) % 2] for step in range(spot.raises)]
    actions = [PastAction(seat, "raise", to) for seat, to in zip(seats, _sizes(spot), strict=False)]
    return story(spot.seat, actions)


def _raise_words(spot: PreflopSpot) -> str:
    return raise_words(spot.raises, (*_sizes(spot), 0)[spot.raises])
