"""The first sheet, which shows one spot, and the live table behind its grid."""

from collections.abc import Sequence

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from foldeq_xl.books.kit import grids, hands, inputs, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form, contains, given
from foldeq_xl.books.kit.page import Area, at
from foldeq_xl.books.preflop import charts, checks, solved
from foldeq_xl.cards.charts import SEATS
from foldeq_xl.catalog.formula import IF, Expr, Term, cases, join, xl
from foldeq_xl.core.positions import position_names

_CHARTED = "6-max cash, 100bb"
_FIRST_IN, _OPEN, _ALL_IN = "no raise", "an open", " all in"
_RAISES_FACED = (_OPEN, "a 3-bet", "a 4-bet")
_FACING = (
    _FIRST_IN,
    "a limp",
    *(raised + how for raised in _RAISES_FACED for how in ("", _ALL_IN)),
)
_ACTIONS = ("All in", "Raise", "Call", "Fold")
_EVERY_SEAT = position_names(9)
_GAME, _SEAT, _FACED, _RAISER, _HAND = map(Expr, ("game", "seat", "facing", "raiser", "hand"))
_GAMES, _IS_CHARTED = Expr("games"), _GAME.equals(_CHARTED)
_SEAT_ORDER, _SPOT, _SPOT_PLACE = Expr("seat_order"), Expr("spot_name"), Expr("spot_place")
_ARRIVES, _SHOVES, _RAISES = Expr("arrives"), Expr("shoves"), Expr("raises")
_CALLS, _FOLDS = Expr("calls"), Expr("folds")
_RAISE_WORDS, _CALL_WORD = Expr("raise_words"), Expr("call_word")
_PLAY, _ADVICE, _COMBOS = Expr("play"), Expr("advice"), Expr("combos")
_NEVER = "\N{EN DASH}"
_PANEL = [15, 19, 15]
_WIDTHS = [*_PANEL, 2, 3.5, *[7.6] * 13]
_TOP, _ROW_HEIGHT = 4, 15.5
_KEY = (
    ("R50 C50", theme.WHITE, "a mix, in %: All in, Raise, Call, Fold"),
    (_NEVER, theme.RULE, "this hand never gets here"),
)


def add_page(book: Book) -> Form:
    purpose = (
        "6-max cash is a model-written baseline, which you can edit on the Charts sheet. The "
        "other games are solved, with a fitted model of what a flop is worth."
    )
    page = book.page("Preflop", "What do I do before the flop?", purpose, _WIDTHS)
    form = Form(page, "spot", _TOP, right=len(_PANEL))
    _ask(form)
    _answer(form)
    _key(form)
    grid = _grid(form)
    for row in range(_TOP, grid.bottom + 1):
        page.sheet.row_dimensions[row].height = _ROW_HEIGHT
    elsewhere = IF(checks.FIRST_FAULT.equals(""), "", join("On Charts: ", checks.FIRST_FAULT))
    page.put(_TOP - 1, 1, elsewhere, theme.PROBLEM).named("charts_problem")
    page.print_on_one_page()
    return form


def _ask(form: Form) -> None:
    seats = inputs.OneOf(_EVERY_SEAT)
    form.heading("The spot")
    form.ask(_GAME, "The game", _CHARTED, inputs.OneOf(_GAMES))
    form.ask(_SEAT, "Your seat", "BB", seats)
    form.ask(_FACED, "What you face", _OPEN, inputs.OneOf(_FACING))
    form.ask(_RAISER, "From", "BTN", seats, optional=True)
    form.ask(_HAND, "Your hand", "A5s", hands.HAND_LIST, "such as TT, AKs")

    def place(seat: Expr) -> Expr:
        return xl.IFERROR(xl.MATCH(seat, _SEAT_ORDER, 0), 0)

    def refuse_seats(is_game: Expr, its_seats: tuple[str, ...]) -> None:
        others = inputs.OneOf(its_seats).refuses
        is_absent = xl.OR(others(_SEAT), xl.AND(is_raised, others(_RAISER)))
        form.require_not(
            xl.AND(is_game, is_absent), f"This game's seats are {', '.join(its_seats)}."
        )

    is_raised, you_act_first = _FACED.differs(_FIRST_IN), place(_SEAT) < place(_RAISER)
    form.require_not(
        xl.AND(xl.NOT(is_raised), _SEAT.equals(SEATS[-1])),
        "The big blind has won if all fold to it. Choose another seat, or a raise to face.",
    )
    form.require_not(xl.AND(is_raised, xl.NOT(given(_RAISER))), "Choose the raiser's seat.")
    refuse_seats(_IS_CHARTED, SEATS)
    refuse_seats(contains(_GAME, "Heads-up"), position_names(2))
    form.require_not(
        xl.AND(is_raised, _SEAT.equals(_RAISER)), "You and the raiser need different seats."
    )
    form.require_not(
        xl.AND(contains(_FACED, "3-bet"), xl.NOT(you_act_first)),
        join(_RAISER, " acts before you, so cannot 3-bet your open. Cold 4-bets have no chart."),
    )
    form.require_not(
        xl.AND(is_raised, xl.NOT(contains(_FACED, "3-bet")), you_act_first),
        join(
            _RAISER, " acts after you, so cannot have opened",
            IF(contains(_FACED, "4-bet"), " and then 4-bet you.", ". Their raise is a 3-bet."),
        ),
    )  # fmt: skip
    is_only_all_in = xl.ISNUMBER(xl.MATCH(join(_GAME, ": ", _SPOT, _ALL_IN), solved.SPOTS, 0))
    form.require_not(
        _SPOT_PLACE.equals(""),
        IF(
            is_only_all_in,
            join('In this game that raise is all in: choose "', _FACED, _ALL_IN, '".'),
            "This game has no table for that. The function PREFLOP_STRATEGY solves any spot.",
        ),
    )
    fault = IF(_IS_CHARTED, _of_spot(checks.FAULTS), "")
    form.require_not(fault.differs(""), join("On Charts: ", fault))
    problem = form.end_inputs()
    theme.PROBLEM.but(wrap=True, size=10).apply(form.page.sheet[problem.cells])
    _merge_down(form, problem.top, 3)


def _merge_down(form: Form, top: int, rows: int) -> None:
    """Give text several rows. They cannot grow, as the grid shares them."""
    form.page.sheet.merge_cells(Area(form.page, top, 1, rows, len(_PANEL)).cells)
    form.row = top + rows


def _of_spot(column: Expr) -> Expr:
    return xl.INDEX(column, _SPOT_PLACE)


def _of_game(charted: Term, solved_column: Expr) -> Expr:
    return IF(_IS_CHARTED, charted, _of_spot(solved_column))


def _answer(form: Form) -> None:
    page = form.page
    form.heading("The answer")
    place = hands.HAND_LIST.place(_HAND)
    verdict = join(xl.INDEX(hands.NAME_COLUMN, place), ": ", xl.INDEX(_ADVICE, place), ".")
    for name, text, style, rows in (
        ("story", _of_game(_of_spot(checks.STORIES), solved.STORIES), theme.TEXT.but(wrap=True), 2),
        ("verdict", verdict, theme.VERDICT, 3),
    ):
        page.put(form.row, 1, form.when_ready(text), style).named(name)
        _merge_down(form, form.row, rows)

    form.line()
    form.header("Of hands here", "Of all hands")
    here, every = (xl.SUMPRODUCT(_ARRIVES, _COMBOS), xl.SUM(_COMBOS))
    for label, column in zip(_ACTIONS, (_SHOVES, _RAISES, _CALLS, _FOLDS), strict=True):
        combos = xl.SUMPRODUCT(column, _COMBOS)
        shares = [IF(here > 0, combos / here, _NEVER), combos / every]
        form.show_each(label, shares, theme.PERCENT).named(
            f"{label.lower().replace(' ', '_')}_shares"
        )


def _key(form: Form) -> None:
    form.line()
    form.heading("Key")
    for sample, colour, meaning in _KEY:
        row = form.line().top
        form.page.put(row, 1, sample, theme.CELL.but(size=10, fill=colour))
        form.page.put(row, 2, f"  {meaning}", theme.NOTE)


def _grid(form: Form) -> Area:
    corner = Area(form.page, _TOP, len(_PANEL) + 2)
    title = form.when_ready(join(_SPOT, ". Suited hands are above the diagonal."))
    chart = hands.HandMap(corner, title, _PLAY, theme.GENERAL)
    body = chart.body
    chosen = FormulaRule(
        [at(body.top, body.left).equals(join(_HAND, "")).text],
        font=Font(color=f"FF{theme.WHITE}"),
        fill=theme.solid(theme.NAVY),
    )
    form.page.sheet.conditional_formatting.add(body.cells, chosen)
    # A mix takes the colour of its first action above, and of its last action below.
    grids.highlight(body, lambda cell: contains(cell, " F"), theme.WHITE)
    grids.highlight(body, lambda cell: contains(cell, " C"), theme.GOOD)
    grids.highlight(body, lambda cell: contains(cell, " R"), theme.BAD)
    chart.colour(lambda play: xl.LOWER(xl.LEFT(play)).equals("a"), theme.ALL_IN)
    chart.colour(lambda play: xl.LOWER(xl.LEFT(play)).equals("r"), theme.BAD)
    chart.colour(lambda play: play.equals(_NEVER), theme.RULE)
    chart.colour(lambda play: xl.LOWER(xl.LEFT(play)).differs("f"), theme.GOOD)
    return body


def add_workings(book: Book, spot: Form) -> None:
    page = book.workings(
        "Every hand", "Every hand", "The figures behind the grid.", [6, 8, 9] + [11] * 11 + [50]
    )
    key = IF(_IS_CHARTED, _SPOT, join(_GAME, ": ", _SPOT))
    place = IF(_IS_CHARTED, xl.MATCH(key, checks.SPOT_NAMES, 0), xl.MATCH(key, solved.SPOTS, 0))
    faced = xl.SUBSTITUTE(xl.SUBSTITUTE(xl.LOWER(_FACED), "an ", ""), "a ", "")
    facing = IF(_FACED.equals(_FIRST_IN), " first in", join(" v ", xl.UPPER(_RAISER), " ", faced))
    rows: tuple[tuple[str, Expr, Sequence[Term]], ...] = (
        ("Games", _GAMES, [_CHARTED, *solved.GAMES]),
        ("Seats in order", _SEAT_ORDER, _EVERY_SEAT),
        ("The spot", _SPOT, [join(xl.UPPER(_SEAT), facing)]),
        ("Its row", _SPOT_PLACE, [place]),
        ("The raise", _RAISE_WORDS, [_of_game(_of_spot(checks.RAISE_WORDS), solved.RAISE_WORDS)]),
        ("The call", _CALL_WORD, [_of_game("call", solved.CALL_WORDS)]),
    )
    for row, (label, name, cells) in enumerate(rows, 3):
        page.put(row, 1, label)
        safe = [xl.IFERROR(each, "") if isinstance(each, Expr) else each for each in cells]
        page.put_row(row, 4, safe, theme.TEXT).named(name)

    table, hand = hands.workings(page, 4 + len(rows), spot)
    # The checks read this column, so it must not wait for them as the table's own columns do.
    column = table.add("Column on Charts", [""] * len(hands.NAMES), name=charts.COLUMNS)
    for row in range(column.top, column.bottom + 1):
        found = xl.MATCH(at(row, 2, "column"), charts.HANDS, 0)
        page.put(row, column.left, xl.IFERROR(found, ""), theme.CELL)

    def charted(names: Expr, without_a_chart: int = 0) -> Expr:
        chart = _of_spot(names)
        typed = xl.N(xl.INDEX(charts.WEIGHTS, charts.row_of(chart), column.cell))
        return IF(chart.equals(checks.NO_CHART), without_a_chart, typed)

    def weight(title: str, name: Expr, in_charts: Term, digits: Expr, arrives: Term = 1) -> Expr:
        formula = IF(_IS_CHARTED, in_charts, solved.share(_of_spot(digits), hand) * arrives)
        return table.add(title, formula, name=name).cell

    arrives = weight("Gets here", _ARRIVES, charted(checks.ARRIVING, 1), solved.ARRIVING)
    shoves = weight("All in", _SHOVES, 0, solved.SHOVING, arrives)
    raises = weight("Raises", _RAISES, charted(checks.RAISING), solved.RAISING, arrives)
    calls = weight("Calls", _CALLS, charted(checks.CALLING), solved.CALLING, arrives)
    folds = table.add("Folds", xl.MAX(arrives - shoves - raises - calls, 0), name=_FOLDS).cell
    percents = [
        table.add(f"{title}, %", IF(arrives > 0, xl.ROUND(100 * part / arrives, 0), 0)).cell
        for title, part in zip(_ACTIONS, (shoves, raises, calls, folds), strict=True)
    ]
    table.add("In the grid", IF(arrives > 0, _in_short(percents), _NEVER), name=_PLAY)
    why = IF(_IS_CHARTED, join("is not in ", _of_spot(checks.ARRIVING)), "plays otherwise before")
    never = join("never gets here, as it ", why)
    table.add("In words", IF(arrives > 0, _in_words(percents), never), name=_ADVICE)


def _in_short(percents: list[Expr]) -> Expr:
    """Such as "call" or "R50 F50", from how often a hand takes each of `_ACTIONS`."""
    parts = [
        IF(percent > 0, join(action[0], percent, " "), "")
        for action, percent in zip(_ACTIONS, percents, strict=True)
    ]
    return _pure_or(xl.TRIM(join(*parts)), ("all in", "raise", _CALL_WORD, "fold"), percents)


def _in_words(percents: list[Expr]) -> Expr:
    """Such as "call" or "call 50% of the time, fold 50% of the time"."""
    actions: tuple[Term, ...] = ("go all in", _RAISE_WORDS, _CALL_WORD, "fold")
    parts = [
        IF(percent > 0, join(", ", action, " ", percent, "% of the time"), "")
        for action, percent in zip(actions, percents, strict=True)
    ]
    listed = join(*parts)
    return _pure_or(xl.MID(listed, len(", ") + 1, xl.LEN(listed)), actions, percents)


def _pure_or(mixed: Expr, actions: tuple[Term, ...], percents: list[Expr]) -> Expr:
    always = zip((percent.equals(100) for percent in percents), actions, strict=True)
    return cases(*always, otherwise=mixed)
