"""The charts for one stack and for all stacks, and the live table behind them."""

from foldeq_xl.books.kit import hands, inputs, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.page import Area
from foldeq_xl.books.push_fold import tables
from foldeq_xl.catalog.betting import FOLDEQ_EV
from foldeq_xl.catalog.formula import IF, Expr, join, xl

_STACK_LIST = inputs.OneOf(tables.STACK_SIZES, words="from 1 to 20, in steps of 0.5")
_ANTE_LIST, _CALLING_LIST = inputs.OneOf(tables.ANTE_NAMES), inputs.OneOf(tables.CALLING_NAMES)
_STACK, _ANTE, _CALLING = Expr("stack"), Expr("ante"), Expr("calling")
_ANTE_PLACE, _RANGE_PLACE = Expr("ante_place"), Expr("range_place")
_PUSH, _CALL, _BEST, _EV = Expr("push_rate"), Expr("call_rate"), Expr("best_rate"), Expr("push_ev")
_WIDTHS = [*hands.MAP_WIDTHS, 2, *hands.MAP_WIDTHS]
_LEFT, _RIGHT = 1, len(hands.MAP_WIDTHS) + 2
_LARGE_EV = 0.5
_CAUTION = (
    "Pushing is compared only with folding, and in chips. Above about 10bb a limp or a small raise "
    "often earns more. Hands that are half orange are mixed: play them as often as they say."
)


def draw(book: Book) -> None:
    spot = _one_stack(book)
    _all_stacks(book, spot)
    _every_hand(book, spot)


def _one_stack(book: Book) -> Form:
    purpose = (
        f"The small blind goes all in or folds, and the big blind calls or folds. {hands.LAYOUT}"
    )
    page = book.page("Push or fold", "Heads-up: push or fold?", purpose, _WIDTHS)
    form = Form(page, "spot", column=5, span=3)
    form.ask(
        _STACK,
        "Effective stack",
        10,
        _STACK_LIST,
        "bb, 1 to 20 by halves: the smaller stack, before blinds and antes",
    )
    form.ask(
        _ANTE,
        "Ante",
        tables.ANTES[0].name,
        _ANTE_LIST,
        "with a big blind ante (1bb), count the big blind's stack after paying it",
    )
    form.ask(_CALLING, "Your opponent calls", "Best 40%", _CALLING_LIST)
    listed = xl.INDEX(tables.CALLING_HANDS, _RANGE_PLACE)
    page.put(form.row - 1, 8, form.when_ready(join("\N{NO-BREAK SPACE}" * 2, listed)), theme.NOTE)
    form.end_inputs()

    share = hands.share_of_hands
    verdict = join(
        "At ", _STACK, "bb, Nash pushes ", share(_PUSH), " of hands and calls ", share(_CALL),
        ". Against your opponent, push ", share(_BEST), ".",
    )  # fmt: skip
    form.verdict("verdict", verdict, lines=1)
    page.paragraph(form.line(), _CAUTION, theme.NOTE)

    top, below = form.row + 1, form.row + 1 + hands.MAP_HEIGHT
    for row, column, title, rates, action in (
        (top, _LEFT, "Nash: the small blind pushes", _PUSH, "push"),
        (top, _RIGHT, "Best response: push these against your opponent", _BEST, "push"),
        (below, _LEFT, "Nash: the big blind calls", _CALL, "call"),
    ):
        hands.HandMap(
            Area(page, row, column), title, rates, hands.rate_format(action)
        ).colour_by_rate()
    title = "EV of pushing against your opponent (bb)"
    hands.HandMap(Area(page, below, _RIGHT), title, _EV, theme.SIGNED).colour_by_sign(_LARGE_EV)
    page.print_on_one_page()
    return form


def _all_stacks(book: Book, spot: Form) -> None:
    purpose = f"Play a hand at any effective stack up to its figure. {hands.LAYOUT}"
    page = book.page("All stacks", "Nash at every stack", purpose, _WIDTHS)
    form = Form(page, "limits", row=3)
    form.builds_on(spot)
    form.end_inputs()
    form.verdict("limits_ante", join("Ante, as chosen on the first sheet: ", _ANTE), lines=1)
    top, deepest = form.row + 1, tables.STACKS[-1]
    for column, blind in zip((_LEFT, _RIGHT), tables.BLINDS, strict=True):
        title = f"{blind.player.capitalize()} up to (bb)"
        format = f'[>={deepest:g}]0"+";[=0]"varies";0.0'
        chart = hands.HandMap(Area(page, top, column), title, _limit(blind), format)
        chart.colour(lambda limit: limit >= deepest, theme.GOOD)
        chart.colour(lambda limit: limit >= deepest / 2, theme.SLIGHTLY_GOOD)
        chart.colour(lambda limit: limit.equals(0), theme.BAD)
        line = page.across(chart.body.bottom + 2, column, chart.body.right)
        exceptions = xl.INDEX(blind.exceptions, _ANTE_PLACE)
        form.say(f"{blind.action}_note", exceptions, lines=4, line=line)
    page.print_on_one_page()


def _limit(blind: tables.Blind) -> Expr:
    return Expr(f"{blind.action}_limit")


def _every_hand(book: Book, spot: Form) -> None:
    page = book.workings(
        "Every hand", "Every hand", "The figures behind the charts.", [6, 8, 9] + [15] * 8
    )
    form = Form(page, "workings", row=3, column=5)
    form.builds_on(spot)
    form.end_inputs()
    plain, any_two = theme.GENERAL, xl.ROWS(tables.CALLING_NAMES)
    small = form.show("small_blind", "Small blind", 0.5, plain)
    big = form.show("big_blind", "Big blind", 1, plain)
    form.show(_ANTE_PLACE, "Place of the ante in its list", _ANTE_LIST.place(_ANTE), plain)
    each = xl.INDEX(tables.ANTES_EACH, _ANTE_PLACE)
    antes = form.show(
        "antes", "Antes in the pot", 2 * each + xl.INDEX(tables.BIG_BLIND_ANTES, _ANTE_PLACE), plain
    )
    behind = form.show("stack_after_ante", "Stack after the ante", _STACK - each, plain)
    pot = form.show("pot", "Pot", antes + small + xl.MIN(big, behind), plain)
    to_call = form.show("villain_call", "The big blind calls", xl.MAX(behind - big, 0), plain)
    column = tables.nash_column(_ANTE_PLACE, _STACK_LIST.place(_STACK))
    solved = form.show("nash_place", "Column for the ante and stack", column, plain)
    chosen = IF(to_call > 0, _CALLING_LIST.place(_CALLING), any_two)
    form.show(_RANGE_PLACE, "Column for the range", chosen, plain)

    table, hand = hands.workings(page, form.row + 1, form)
    for blind, rates in zip(tables.BLINDS, (_PUSH, _CALL), strict=True):
        table.add(
            f"Nash {blind.action}",
            xl.INDEX(blind.rates, hand, solved),
            hands.rate_format(blind.action),
            rates,
        )
        table.add(
            f"Limit, {blind.action}", xl.INDEX(blind.limits, hand, _ANTE_PLACE), name=_limit(blind)
        )
    equity = table.add(
        "Equity when called", xl.INDEX(tables.EQUITIES, hand, _RANGE_PLACE), theme.PERCENT
    )
    calls = xl.INDEX(tables.CALLS_LEFT, hand, _RANGE_PLACE) / xl.INDEX(
        tables.CALLS_LEFT, hand, any_two
    )
    folds = table.add("Opponent folds", 1 - calls, theme.PERCENT)
    worth = FOLDEQ_EV.cell(pot, behind - small, folds.cell, equity.cell, to_call)
    ev = table.add("EV of pushing", worth, theme.SIGNED, _EV)
    table.add("Best response", IF(ev.cell > 0, 1, 0), hands.rate_format("push"), _BEST)
