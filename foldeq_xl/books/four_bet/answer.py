"""The verdict for one hand, its plays side by side, and their chart."""

from foldeq_xl.books.four_bet import model, ranges, spot
from foldeq_xl.books.four_bet.spot import Working
from foldeq_xl.books.kit import hands, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.charts import Axis, ChartSeries, add_chart
from foldeq_xl.books.kit.form import Form, contains, percent_text
from foldeq_xl.books.kit.page import Area
from foldeq_xl.books.kit.table import SheetTable
from foldeq_xl.catalog.formula import IF, Expr, cases, join, xl

_PLACE, _CHOICE, _THEN = Expr("hand_place"), Expr("choice_words"), Expr("shove_words")
_PLANS = {"calling": "4-bet, call a shove", "folding": "4-bet, fold to a shove"}
_CALL_TITLE = "Call the 3-bet"
_FLAT_EV, _FOLDS = Expr("flat_ev"), Expr("villain_folds")


def _yours(column: Expr) -> Expr:
    return xl.INDEX(column, _PLACE)


def _blinds(amount: Expr) -> Expr:
    return join(xl.ROUND(amount, 1), "bb")


def workings() -> list[Working]:
    hand, plays, gain = _yours(hands.NAME_COLUMN), _yours(model.PLAYS), _yours(model.SHOVE_GAIN)
    choice = cases(
        (contains(plays, "/"), join("Close with ", hand, ": ", xl.SUBSTITUTE(plays, "/", " or "))),
        (plays.equals(model.FOLD), join("Fold ", hand)),
        (plays.equals(model.CALL), join("Call the 3-bet with ", hand)),
        otherwise=join("4-bet ", hand),
    )
    then = cases(
        (xl.NOT(contains(plays, model.FOUR_BET)), ""),
        (spot.ALL_IN, " The 4-bet is all in."),
        (gain > model.CLOSE, " After a 4-bet, call a shove."),
        (gain < -model.CLOSE, " After a 4-bet, fold to a shove. Bluff with only a few such hands."),
        otherwise=" After a 4-bet, calling a shove is close.",
    )
    return [
        Working(_PLACE, "Row of your hand", hands.HAND_LIST.place(spot.HAND), theme.GENERAL),
        Working(_CHOICE, "The play", choice, theme.GENERAL),
        Working(_THEN, "And then", then, theme.GENERAL),
    ]


def show(form: Form) -> None:
    form.heading("The answer")
    unopened = IF(
        _yours(model.OPENED) > 0, "", join(" It is too weak to open from ", spot.SEAT, ".")
    )
    form.verdict("verdict", join(_CHOICE, ".", _THEN, unopened))

    columns = _columns(form)
    columns.header("Fold", _CALL_TITLE, *_PLANS.values())
    evs = [_yours(ev) for ev in (model.FLAT_EV, model.CALL_OFF_EV, model.BLUFF_EV)]
    cells = columns.show_each("EV against folding (bb)", [0, *evs], theme.SIGNED_TENTHS, key=True)
    for place, name in enumerate([_FLAT_EV, *(Expr(f"{plan}_ev") for plan in _PLANS)], 1):
        cells.column(place).named(name)
    form.row = columns.row
    form.say("situation", _situation())
    note = join(
        "What a flop is worth is a fitted model, so a gap under ",
        _blinds(model.CLOSE),
        " is close.",
    )
    form.page.paragraph(form.line(), form.when_ready(note), theme.NOTE)
    form.caution("caution", caution())


def caution() -> Expr:
    too_many_folds = (
        "Villain folds too much: a 4-bet profits with any two cards, until they adjust. "
    )
    unusual = "Villain's ranges are still those for 100bb and the usual sizes, so this is rough."
    any_two_profit = xl.MIN(model.BEST_EV) > 0
    return xl.TRIM(join(IF(any_two_profit, too_many_folds, ""), IF(spot.IS_USUAL, "", unusual)))


def _situation() -> Expr:
    return join(
        "You open to ", _blinds(spot.OPEN), ", and villain 3-bets to ", _blinds(spot.THREE_BET),
        " with ", percent_text(spot.of_villain(ranges.THREE_BET_SHARES)),
        " of hands. If you 4-bet to ", _blinds(spot.FOUR_BET),
        ", villain folds ", percent_text(_yours(model.FOLDS), 0),
        ", calls ", percent_text(_yours(model.CALLS), 0),
        " and shoves ", percent_text(_yours(model.SHOVES), 0),
        IF(spot.IS_PUBLISHED, f", with {ranges.PUBLISHED_SHOVES}.", "."),
    )  # fmt: skip


def break_even(form: Form) -> None:
    """What each plan for a 4-bet needs, to beat folding."""
    percent, signed = theme.PERCENT, theme.SIGNED
    form.heading("What a 4-bet needs to beat folding")
    form.show(_FOLDS, "Villain folds", _yours(model.FOLDS), percent, "after your blockers")
    form.show("equity", "Equity all in", _yours(model.EQUITY), percent, "against the shoves")
    price = (spot.BET - spot.RAISE) / (spot.POT + spot.BET + spot.CALL - spot.RAKE_ALL_IN)
    form.show("equity_needed", "Equity needed to call a shove", price, percent, "after rake")

    columns = _columns(form)
    columns.header(*_PLANS.values())

    def row(name: str, label: str, formulas: list[Expr], format: str, note: str = "") -> list[Expr]:
        cells = columns.show_each(label, formulas, format, note)
        return [cells.column(i).named(f"{plan}_{name}") for i, plan in enumerate(_PLANS)]

    all_in = _yours(model.WHEN_SHOVED)
    plans = [all_in, model.giving_up(all_in)]
    shoved = row("ev_when_shoved", "EV when villain shoves", plans, signed)
    called = _yours(model.CALLS) * _yours(model.WHEN_CALLED)
    means = [(called + _yours(model.SHOVES) * ev) / (1 - _FOLDS) for ev in shoved]
    unfolded = row("ev_unless_folds", "EV when villain calls or shoves", means, signed)
    losses = [xl.MAX(-ev, 0) for ev in unfolded]
    needed = row("folds_needed", "Folds needed", [it / (it + spot.POT) for it in losses], percent)
    staying = spot.of_villain(ranges.STAYING_SHARES) * spot.READ_FACTOR
    shares, note = [staying / (1 - folds) for folds in needed], "of all hands, blockers aside"
    row("narrowest_range", "Narrowest 3-bet range", shares, '[>1]"none";0.0%', note)
    form.row = columns.row


def _columns(form: Form) -> Form:
    """The same form, without merged cells."""
    return Form(form.page, form.name, form.row, right=5)


def chart(book: Book, form: Form) -> None:
    page = book.workings(
        "By folds", "EV by how often villain folds", "The figures behind the chart.", [24] * 4
    )
    rates = [tenths / 10 for tenths in range(11)]
    table = SheetTable(page, 4, len(rates), form)
    folds = table.add("Villain folds", rates, theme.PERCENT)
    calling, folding = (
        table.add(
            title,
            folds.cell * spot.POT + (1 - folds.cell) * Expr(f"{plan}_ev_unless_folds"),
            theme.SIGNED,
        )
        for plan, title in _PLANS.items()
    )
    flat = table.add(_CALL_TITLE, _FLAT_EV, theme.SIGNED)
    table.body.named("ev_by_folds")
    add_chart(
        Area(form.page, 4, 7, 14),
        "Your hand's EV by how often villain folds",
        Axis("Villain folds", theme.WHOLE_PERCENT, 0, 1),
        Axis("EV (bb)"),
        [
            ChartSeries(calling.title, folds, calling),
            ChartSeries(folding.title, folds, folding, theme.SERIES[1], "dashed"),
            ChartSeries(flat.title, folds, flat, theme.SERIES[2], "dotted"),
        ],
    )
