"""session_review.xlsx: a log of live spots, whose verdicts fill in as rows are added."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from math import inf
from typing import NamedTuple

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from foldeq_xl.books.kit import grids, theme
from foldeq_xl.books.kit.book import BETTING_TERMS, Book
from foldeq_xl.books.kit.form import Form, given, or_else, percent_text
from foldeq_xl.books.kit.inputs import (
    CHIPS,
    POSITIVE_CHIPS,
    SHARE,
    Accepts,
    Between,
    OneOf,
    validate,
)
from foldeq_xl.books.kit.page import Area, Page, at
from foldeq_xl.books.kit.table import ROW, ROW_ABOVE, filled_to
from foldeq_xl.catalog.betting import BLUFF_ALPHA, BLUFF_CONFIDENCE, CALLED_EV, FE_CRIT
from foldeq_xl.catalog.formula import IF, Expr, Term, cases, join, xl
from foldeq_xl.review.reading.hand import STREETS, Street
from foldeq_xl.review.spot_logs.spots import BLUFF_EQUITY, EXAMPLE, VALUE_EQUITY
from foldeq_xl.review.statistics.groups import MIN_BETS, SIZES, Size

ROWS = 1000
VILLAINS = 100

_HEADER = 4
_PAYS, _LOSES, _UNCLEAR = "A bluff would pay", "A bluff would lose", "Not clear"
_TOO_FEW, _NOT_JUDGED = "Too few bets", "Not judged"
_FEWEST, _SURE = Expr("fewest_bets"), Expr("sure_enough")
_OWN_ROWS = Expr("own_rows")
_PREFLOP = Street.PREFLOP.value
_STREETS = tuple(street.value for street in STREETS)
_ENTRY = theme.INPUT.but(align="center")
_INPUTS: dict[str, tuple[float, theme.Style]] = {
    "Date": (12, _ENTRY.but(format="yyyy-mm-dd")),
    "Villain": (16, theme.INPUT.but(align="left", format=theme.AS_TEXT)),
    "Street": (10, _ENTRY),
    "Pot": (9, _ENTRY),
    "Bet": (9, _ENTRY),
    "Villain's call": (9, _ENTRY),
    "Equity": (9, _ENTRY.but(format=theme.WHOLE_PERCENT)),
    "Folded?": (9, _ENTRY),
    "Note": (28, theme.INPUT.but(align="left", format=theme.AS_TEXT)),
}
_RESULTS: dict[str, tuple[float, theme.Style]] = {
    "Verdict": (44, theme.CELL.but(align="left")),
    "Size (pots)": (8, theme.CELL.but(format=theme.CHIPS)),
    "Break-even": (11, theme.CELL.but(format=theme.PERCENT)),
    "Folds needed with equity": (13, theme.CELL.but(format=theme.PERCENT)),
    "Expected gain": (11, theme.CELL.but(format=theme.SIGNED)),
}
_WORKINGS = ("Problem", "Name", "Villain number")
_TITLES = (*_INPUTS, *_RESULTS, *_WORKINGS)
_RULES: dict[str, tuple[Accepts, bool]] = {
    "Street": (OneOf(_STREETS, words="Preflop, Flop, Turn or River"), False),
    "Pot": (POSITIVE_CHIPS, True),
    "Bet": (POSITIVE_CHIPS, True),
    "Villain's call": (CHIPS, False),
    "Equity": (SHARE, False),
    "Folded?": (OneOf(("Yes", "No"), words="Yes or No"), True),
}
"""What each column accepts, and whether it must be filled in."""

_EXAMPLES = (
    ("Red cap", "Flop", 45, 20, None, 0.1, "Yes", "type over these rows"),
    ("Seat 7", "Turn", 120, 90, None, 0.2, "No", "flush draw"),
    ("Red cap", "Preflop", 22, 55, 45, 0.35, "Yes", "a 3-bet"),
    ("Red cap", "River", 200, 150, None, 0, "Yes", "a pure bluff"),
    ("Seat 7", "Flop", 60, 30, None, 0.7, "No", "top pair"),
)
_HOW_JUDGED = (
    "Break-even is the fold rate that a pure bluff needs: bet ÷ (pot + bet), before rake. For a "
    "group it is the mean over its bets.",
    "Bluff confidence is BLUFF_CONFIDENCE: the probability that the true fold rate is above "
    "break-even, from a uniform prior. It takes one row at a time, so among many rows a few will "
    "look sure by luck.",
    "A verdict says what a bluff with no equity would have made, had it got the folds that all "
    "your bets there got. It is not what your bets made: a draw or a made hand can pay where a "
    "bluff would lose, and your real bluffs may have got fewer folds than the rest.",
    "A verdict also pools every kind of pot, and counts a check as worth 0, which before the river "
    "it is not. A bluff that pays can still make less than a check.",
    "A raise before the flop is not judged in this way, because it keeps much of its equity when "
    "it is called.",
)
_TALLY = {
    "Bets": 9,
    "Folds": 9,
    "Fold rate": 11,
    "Break-even": 12,
    "Bluff confidence": 17,
    "Verdict": 19,
    "Expected gain": 15,
    "Real bluffs": 12,
    "Real bluffs' folds": 17,
    "Value bets": 12,
    "Value bets paid": 16,
}


class _Log(NamedTuple):
    """The log's columns, by name. A row with a problem has no size, and so is never counted."""

    street: Expr
    equity: Expr
    folded: Expr
    note: Expr
    size: Expr
    break_even: Expr
    gain: Expr
    problem: Expr
    name: Expr
    villain: Expr


def build() -> Book:
    book = Book("Session review")
    page = book.page(
        "Log",
        "Which of your bets paid?",
        "Type a row for each bet or raise. Pot, Bet and Folded? are needed. Use any one unit.",
        [width for width, _ in (_INPUTS | _RESULTS).values()],
    )
    log = _log(page)
    _summary(book, log)
    _villains(book, log)
    book.about(
        {
            "Conventions": (
                "Cream cells with blue text are inputs. A row with a missing or impossible entry "
                "says so under Verdict, and is left out of the summaries until it is put right.",
                *BETTING_TERMS[:3],
                "Villain's call: the chips villain adds to call. Blank means the bet; it is less "
                "when you raise. After the flop, a blank equity is worked out as 0.",
                f"A real bluff has a typed equity of up to {BLUFF_EQUITY:.0%}, and a value bet has "
                f"{VALUE_EQUITY:.0%} or more. A value bet is paid when villain does not fold.",
                "Folded? is Yes when the bet won the pot at once.",
            ),
            "Formulas": (
                *_HOW_JUDGED,
                "Expected gain is the pot if villain folded, and otherwise equity × (pot + bet + "
                "villain's call) − bet. It is measured against folding, before rake.",
            ),
            "Limits": (
                f"The log has {ROWS:,} rows and lists {VILLAINS} villains. For more, for several "
                "logs together, or for findings that allow for luck across groups, run: "
                "foldeq review session_review.xlsx --out review.xlsx",
                "To remove a spot, clear its cream cells. Three hidden columns to the right of the "
                "log check each row and number the villains.",
            ),
        }
    )
    return book


def _log(page: Page) -> _Log:
    body = Area(page, _HEADER + 1, 1, ROWS, len(_TITLES))
    column = {title: body.column(place) for place, title in enumerate(_TITLES)}
    page.put_row(_HEADER, 1, _TITLES, theme.HEADER.but(wrap=True))
    page.sheet.row_dimensions[_HEADER].height = 34
    page.freeze(body)

    for title, (_, style) in (_INPUTS | _RESULTS).items():
        page.put_column(body.top, column[title].left, [None] * ROWS, style)
    for title, (accepts, _) in _RULES.items():
        validate(column[title], title, accepts)
    for row, example in enumerate(_EXAMPLES, body.top):
        entries = (date(2025, 3, 14), *example[:-1], f"{EXAMPLE} {example[-1]}")
        for place, value in enumerate(entries, 1):
            page.sheet.cell(row, place).value = value

    for title, formula in _row_formulas().items():
        for row in range(body.top, body.bottom + 1):
            page.sheet.cell(row, column[title].left, f"={filled_to(row, formula)}")
    for title in _WORKINGS:
        page.sheet.column_dimensions[get_column_letter(column[title].left)].hidden = True
    problem = at(body.top, column["Problem"].left)
    grids.highlight(column["Verdict"], lambda _: problem.differs(""), theme.BAD)

    own_rows = xl.COUNT(column["Pot"].local) - _examples_in(column["Note"].local)
    page.put(3, column["Problem"].left, own_rows).named(_OWN_ROWS)

    beyond = Area(page, body.bottom + 1, column["Pot"].left, 10 * ROWS, 2)
    full = f"The log ends at row {body.bottom}. Rows below that count only in foldeq review."
    page.put(3, 1, IF(xl.COUNT(beyond.local) > 0, full, ""), theme.PROBLEM)
    titles = (
        "Street",
        "Equity",
        "Folded?",
        "Note",
        "Size (pots)",
        "Break-even",
        "Expected gain",
        *_WORKINGS,
    )
    return _Log(*(column[t].named(f"log_{n}") for t, n in zip(titles, _Log._fields, strict=True)))


def _row_formulas() -> dict[str, Expr]:
    letters = {title: get_column_letter(place) for place, title in enumerate(_TITLES, 1)}
    cell = {title: Expr(letter + ROW) for title, letter in letters.items()}
    pot, bet, size, name = cell["Pot"], cell["Bet"], cell["Size (pots)"], cell["Name"]
    equity, call = xl.N(cell["Equity"]), or_else(cell["Villain's call"], bet)
    needed = cell["Folds needed with equity"]

    def if_counted(formula: Term) -> Expr:
        return IF(size.equals(""), "", formula)

    def above(title: str) -> Expr:
        return Expr(f"{letters[title]}${_HEADER}:{letters[title]}{ROW_ABOVE}")

    faults = []
    for title, (accepts, must_be_given) in _RULES.items():
        bad = accepts.refuses(cell[title])
        fault = bad if must_be_given else xl.AND(given(cell[title]), bad)
        faults.append((fault, f"{title} must be {accepts.words}"))
    is_stale_example = xl.AND(_OWN_ROWS > 0, _examples_in(cell["Note"]) > 0)
    faults.append((is_stale_example, "An example: clear the row, or its note to count it"))
    empty = xl.COUNTA(Expr(f"{cell['Date']}:{cell['Note']}")).equals(0)
    threshold = join("Profitable if villain folds more than ", percent_text(needed))
    first_seen = xl.MATCH(_without_wildcards(name), above("Name"), 0)
    number = xl.IFERROR(
        xl.INDEX(above("Villain number"), first_seen), xl.MAX(above("Villain number")) + 1
    )
    lacks_equity = xl.AND(cell["Street"].equals(_PREFLOP), xl.NOT(given(cell["Equity"])))
    gain = IF(cell["Folded?"].equals("Yes"), pot, CALLED_EV.cell(pot, bet, equity, call))
    return {
        "Problem": cases((empty, ""), *faults, otherwise=""),
        "Size (pots)": IF(xl.OR(empty, cell["Problem"].differs("")), "", xl.ROUND(bet / pot, 9)),
        "Verdict": cases(
            (size.equals(""), cell["Problem"]),
            (needed.equals(""), "Before the flop, a verdict needs your equity"),
            (needed > 0, threshold),
            otherwise="Profitable even if villain never folds",
        ),
        "Break-even": if_counted(BLUFF_ALPHA.cell(pot, bet)),
        "Folds needed with equity": if_counted(
            IF(lacks_equity, "", FE_CRIT.cell(pot, bet, equity, call))
        ),
        "Expected gain": IF(needed.equals(""), "", gain),
        "Name": if_counted(xl.IFERROR(xl.TRIM(cell["Villain"]), "")),
        "Villain number": IF(name.equals(""), "", number),
    }


def _examples_in(notes: Expr) -> Expr:
    return xl.COUNTIF(notes, f"{EXAMPLE}*")


def _without_wildcards(text: Expr) -> Expr:
    for wildcard in "~*?":
        text = xl.SUBSTITUTE(text, wildcard, f"~{wildcard}")
    return text


def _summary(book: Book, log: _Log) -> None:
    page = book.page(
        "Summary",
        "Would a bluff pay here?",
        "The verdict pools all your bets. Faded rows have too few, or hold raises before the flop.",
        [20, 17, *_TALLY.values()],
    )
    form = Form(page, "summary", row=3)
    faulty = xl.COUNTIF(log.problem, "?*")
    warning = cases(
        (faulty > 0, join("Rows of the log left out until they are put right: ", faulty)),
        (_examples_in(log.note) > 0, "These are the examples. They count until you add a row."),
        otherwise="",
    )
    page.put(form.line().top, 1, warning, theme.PROBLEM).named("log_warning")

    counted: list[Term] = [log.size, ">0"]
    streets: list[tuple[list[Term], list[Term]]] = [(["Every street", "any size"], counted)]
    streets += [([street, "any size"], [*counted, log.street, street]) for street in _STREETS]
    streets.append((["After the flop", "any size"], [*counted, log.street, f"<>{_PREFLOP}"]))
    form.heading("By street")
    _tally(form, log, ["Street", "Size"], streets).named("by_street")

    limits: dict[Size, list[Term]] = {}
    for size, (low, high) in zip(SIZES, pairwise([0, *SIZES.values()]), strict=True):
        limits[size] = [log.size, join(">", low)]
        if high < inf:
            limits[size] += [log.size, join("<=", high)]
    form.heading("By street and size")
    _tally(
        form,
        log,
        ["Street", "Size"],
        [
            ([s, size.value], [*band, log.street, s])
            for s in _STREETS
            for size, band in limits.items()
        ],
    ).named("by_size")
    thresholds = Form(page, "thresholds", form.row)
    thresholds.heading("What a verdict needs")
    thresholds.ask(_FEWEST, "Fewest bets", MIN_BETS, Between(1, 100_000, whole=True))
    thresholds.ask(_SURE, "Least confidence", 0.95, Between(0.5, 0.9999, theme.PERCENT))
    thresholds.end_inputs()
    page.print_on_one_page()


def _villains(book: Book, log: _Log) -> None:
    page = book.page(
        "Villains",
        "Would a bluff pay against this player?",
        "Names appear as you log them; spell each the same way. Only bets after the flop count.",
        [6, 24, *_TALLY.values()],
    )
    form = Form(page, "villains", row=3)
    more = f"Only the first {VILLAINS} villains are listed. foldeq review lists them all."
    page.put(form.line().top, 1, IF(xl.MAX(log.villain) > VILLAINS, more, ""), theme.PROBLEM)
    rows: list[tuple[list[Term], list[Term]]] = []
    for number in range(1, VILLAINS + 1):
        own = at(form.row + number, 1)
        name = xl.IFERROR(xl.INDEX(log.name, xl.MATCH(own, log.villain, 0)), "")
        rows.append(([number, name], [log.villain, own, log.street, f"<>{_PREFLOP}"]))
    body = _tally(form, log, ["No.", "Villain"], rows)
    body.named("by_villain")
    page.freeze(body)


def _tally(
    form: Form, log: _Log, titles: list[str], rows: Sequence[tuple[list[Term], list[Term]]]
) -> Area:
    """A row of figures for each pair of labels and COUNTIFS conditions."""
    page = form.page
    page.put_row(form.line().top, 1, [*titles, *_TALLY], theme.HEADER)
    body = Area(page, form.row, 1, len(rows), len(titles) + len(_TALLY))
    for labels, which in rows:
        row = form.line().top
        bets, folds, _, break_even, confidence = (at(row, len(titles) + n) for n in range(1, 6))
        page.put_row(row, 1, labels, theme.CELL.but(align="left"))
        count = xl.COUNTIFS(*which)
        page.put(row, len(titles) + 1, IF(count > 0, count, ""), theme.CELL.but(format=theme.WHOLE))
        any_preflop = xl.COUNTIFS(*which, log.street, _PREFLOP) > 0
        bluffs = [*which, log.equity, join("<=", BLUFF_EQUITY)]
        value = [*which, log.equity, join(">=", VALUE_EQUITY)]
        # A break-even rate of r is that of a bet of r into 1 - r.
        how_sure = BLUFF_CONFIDENCE.cell(1 - break_even, break_even, folds, bets)
        figures = [
            (xl.COUNTIFS(*which, log.folded, "Yes"), theme.WHOLE),
            (folds / bets, theme.PERCENT),
            (xl.SUMIFS(log.break_even, *which) / bets, theme.PERCENT),
            (IF(any_preflop, "", how_sure), theme.PERCENT),
            (_verdict(bets, confidence), theme.GENERAL),
            (xl.SUMIFS(log.gain, *which), theme.SIGNED),
            (xl.COUNTIFS(*bluffs), theme.WHOLE),
            (xl.COUNTIFS(*bluffs, log.folded, "Yes"), theme.WHOLE),
            (xl.COUNTIFS(*value), theme.WHOLE),
            (xl.COUNTIFS(*value, log.folded, "No"), theme.WHOLE),
        ]
        for place, (formula, format) in enumerate(figures, len(titles) + 2):
            page.put(row, place, IF(bets.equals(""), "", formula), theme.CELL.but(format=format))
    _mark(body, body.column(len(titles) + list(_TALLY).index("Verdict")))
    form.line()
    return body


def _verdict(bets: Expr, confidence: Expr) -> Expr:
    return cases(
        (confidence.equals(""), _NOT_JUDGED),
        (Expr("thresholds_problem").differs(""), "See Summary"),
        (bets < _FEWEST, _TOO_FEW),
        (confidence >= _SURE, _PAYS),
        (confidence <= 1 - _SURE, _LOSES),
        otherwise=_UNCLEAR,
    )


def _mark(body: Area, verdicts: Area) -> None:
    """Fade the rows without a verdict, and colour the verdicts of the others."""
    word, formats = at(body.top, verdicts.left, "column"), body.page.sheet.conditional_formatting
    faded = Font(color=f"FF{theme.FADED}", italic=True)
    formats.add(
        body.cells,
        FormulaRule([xl.OR(*map(word.equals, (_TOO_FEW, _NOT_JUDGED, ""))).text], font=faded),
    )
    for outcome, colour in ((_PAYS, theme.GOOD), (_LOSES, theme.BAD)):
        rule = FormulaRule([word.equals(outcome).text], fill=theme.solid(colour))
        formats.add(verdicts.cells, rule)
