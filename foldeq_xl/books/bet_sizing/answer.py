"""The verdict on the user's hand, and the best size for each equity."""

from foldeq_xl.books.bet_sizing import curve
from foldeq_xl.books.bet_sizing.model import (
    BEST_BETS,
    BEST_EVS,
    CURVE,
    DEPTH,
    DROP,
    EQUITIES,
    EQUITY,
    FOUND_EVS,
    FOUND_SIZES,
    HANDS,
    LEAST,
    POT,
    TITLES,
    against_best_hands,
    when_called,
)
from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form, percent_text
from foldeq_xl.catalog.betting import CALL_BEATS_FOLD, FOLDEQ_EV, POT_ODDS
from foldeq_xl.catalog.formula import IF, Expr, cases, join, xl

_FOLDS, _CALLED = Expr("best_folds"), Expr("equities_called")
_GAINS, _WORST_GAINS = Expr("gains"), Expr("gains_against_best_hands")
_COMPARED = 0.1, 0.33, 0.5, 0.9
_CLOSE = 0.01
"""In pots. A smaller gain is within what the model leaves out, such as raises."""


def show(form: Form) -> None:
    form.heading("The answer")
    form.verdict("verdict", _verdict(EQUITY))
    form.say("bluff_advice", _bluff_advice(EQUITY))
    form.caution("caution", _caution())
    form.show("your_folds", "Villain folds", _yours(_FOLDS), theme.WHOLE_PERCENT)
    form.show("your_called", "Your equity when called", _yours(_CALLED), theme.WHOLE_PERCENT)


def compare(book: Book, spot: Form) -> Form:
    """A sheet with the best size for the user's hand, and for stronger and weaker ones."""
    purpose = "For the pot, the stack and the villain on the first sheet."
    page = book.page("Other hands", "The best bet with other hands", purpose, [30] + [13] * HANDS)
    form = spot.continued_on(page)
    form.header("Your hand", *(f"{each:.0%}" for each in _COMPARED), "The nuts").named(TITLES)
    equity_row = form.show_each("Equity if you check", [EQUITY, *_COMPARED, 1], theme.PERCENT)
    equities = equity_row.each()
    checks = form.show_each("EV of checking", [equity * POT for equity in equities], theme.CHIPS)
    found = [(xl.INDEX(FOUND_SIZES, i + 1), xl.INDEX(FOUND_EVS, i + 1)) for i in range(HANDS)]
    by_hand = list(zip(equities, found, strict=True))
    sizes = [IF(xl.ROUND(ev - equity, 10) > 0, size * POT, 0) for equity, (size, ev) in by_hand]
    bets = form.show_each("Best bet", sizes, '[>=10]#,##0;[>0]0.0;"check"', key=True)
    form.show_each("    of the pot", [bet / POT for bet in bets.each()], '0%;;"–"')
    rates = [_if_betting(bet, curve.fold_rate(bet / POT)) for bet in bets.each()]
    folds = form.show_each("    villain folds", rates, theme.PERCENT)
    hands = list(zip(equities, bets.each(), folds.each(), strict=True))
    called = [_if_betting(bet, when_called(equity, rate)) for equity, bet, rate in hands]
    form.show_each("    equity when called", called, theme.PERCENT).named(_CALLED)
    worth = [xl.MAX(ev, equity) * POT for equity, (_, ev) in by_hand]
    evs = form.show_each("EV at the best size", worth, theme.CHIPS, key=True)
    gains = [ev - check for ev, check in zip(evs.each(), checks.each(), strict=True)]
    form.show_each("Gain over checking", gains, theme.SIGNED).named(_GAINS)
    worst = [_gain_against_best_hands(*hand) for hand in hands]
    form.show_each("    if only the best hands call", worst, theme.SIGNED).named(_WORST_GAINS)
    thresholds = [_call_beats_fold(equity) for equity in equities]
    form.show_each("A call beats a fold above", thresholds, theme.CHIPS).named("calls_from")

    for row, name in ((equity_row, EQUITIES), (bets, BEST_BETS), (folds, _FOLDS), (evs, BEST_EVS)):
        row.named(name)
    return form


def _yours(row: Expr) -> Expr:
    return xl.INDEX(row, 1)


def _roughly(amount: Expr) -> Expr:
    """As text, with two or three digits."""
    return xl.FIXED(amount, cases((amount >= 10, 0), (amount >= 1, 1), otherwise=2))


def _verdict(equity: Expr) -> Expr:
    bet, gain = _yours(BEST_BETS), _yours(_GAINS)
    share = 5 * xl.ROUND(20 * bet / POT, 0)
    size = cases(
        (xl.ROUND(bet / POT - DEPTH, 9) >= 0, "all in"),
        (xl.OR(xl.ROUND(bet / POT - LEAST, 9) <= 0, share.equals(0)), "small"),
        otherwise=join("about ", share, "% of the pot"),
    )
    aim = cases(
        (_yours(_CALLED) > 0.5, " for value"), (equity < 0.5, " as a bluff"), otherwise=" for folds"
    )
    betting = join(
        join("bet ", size, aim, ". "),
        join("That wins ", _roughly(gain), " more than checking"),
        IF(gain < _CLOSE * POT, ", so it is close.", "."),
    )
    checking = join("check. No bet wins more than the ", _roughly(equity * POT), " it is worth.")
    return join("With ", xl.ROUND(100 * equity, 1), "% equity, ", IF(bet > 0, betting, checking))


def _bluff_advice(equity: Expr) -> Expr:
    """A hand sized alone never bluffs a villain who defends enough, but a range must."""
    bet = _yours(BEST_BETS)
    ev = xl.ROUND(FOLDEQ_EV.cell(POT, bet, _yours(_FOLDS), 0), 6)
    share = percent_text(POT_ODDS.cell(POT + bet, bet), 0)
    beside_value = cases(
        (ev > 0, join("wins ", _roughly(ev), ": bluff the hands that cannot win a showdown.")),
        (ev < 0, join("loses ", _roughly(-ev), ": do not bluff this villain at this size.")),
        otherwise=join(
            "breaks even. For balance, make ", share, " of such bets bluffs, with your worst hands."
        ),
    )
    return cases(
        (
            xl.AND(bet > 0, _yours(_CALLED) > 0.5),
            join("A pure bluff of that size ", beside_value),
        ),
        (
            xl.AND(CURVE.equals("mdf"), bet.equals(0), equity < 0.5),
            "A pure bluff breaks even. Bluff only your worst hands, sized like your value bets.",
        ),
        otherwise="",
    )


def _caution() -> Expr:
    """Silent for a villain who calls with only the best hands, as no bet is then flattered."""
    loses = xl.N(_yours(_WORST_GAINS)) < 0
    assumption = IF(
        DROP.equals(0),
        "This model assumes that your equity never falls, which favours huge bets.",
        "This model lets villain fold some better hands and call with some worse.",
    )
    risk = " If only the best hands call, checking beats this bet."
    return IF(DROP < 1, join(assumption, IF(loses, risk, "")), "")


def _if_betting(bet: Expr, formula: Expr) -> Expr:
    return IF(bet > 0, formula, "–")


def _gain_against_best_hands(equity: Expr, bet: Expr, folds: Expr) -> Expr:
    ev = FOLDEQ_EV.cell(POT, bet, folds, against_best_hands(equity, folds))
    return _if_betting(bet, xl.ROUND(ev - equity * POT, 9))


def _call_beats_fold(equity: Expr) -> Expr:
    """The closed form holds only while equity is the same at every size."""
    threshold = xl.IFERROR(CALL_BEATS_FOLD.cell(POT, equity), "never")
    return IF(xl.AND(DROP > 0, equity > 0.5, equity < 1), "see chart", threshold)
