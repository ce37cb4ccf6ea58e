"""The figures that the sheets share, and how equity falls as villain folds more.

If villain folds the worst hands first, every fold is a hand that you were beating. Your equity
against the rest is then (equity - folds) / (1 - folds), and at least 0. The workbook takes the
share ``DROP`` of the fall to that level.
"""

from foldeq_xl.catalog.formula import Expr, cases

HANDS = 6
"""The user's hand, four to compare, and the nuts. Each row named below has a cell for each."""

POT, STACK, LEAST, DEPTH = Expr("pot"), Expr("stack"), Expr("smallest_bet"), Expr("depth")
EQUITY, VILLAIN, TYPED_DROP = Expr("your_equity"), Expr("villain"), Expr("equity_drop")
CURVE, DROP = Expr("curve_used"), Expr("drop_used")
"""What those two inputs come to. ``DROP`` runs from 0, where equity never falls, to 1, where
villain always folds the worst hands."""
TITLES, EQUITIES = Expr("hand_titles"), Expr("equities")
FOUND_SIZES, FOUND_EVS = Expr("found_sizes"), Expr("found_evs")
BEST_BETS, BEST_EVS = Expr("best_bets"), Expr("best_evs")

METHOD = (
    "If villain always folds the worst hands, equity when called = (equity − folds) ÷ (1 − folds), "
    'and at least 0. "Weak hands fold first" is how much of that fall you suffer. 100% suits the '
    "river against a player who reads the board. Use less for a draw, which keeps its outs against "
    "good hands. At 0%, as in the published model, equity never falls."
)


def against_best_hands(equity: Expr, folds: Expr) -> Expr:
    """Equity when called, if villain folds exactly the worst hands."""
    return cases(
        (equity.equals(1), 1), (folds < equity, (equity - folds) / (1 - folds)), otherwise=0
    )


def when_called(equity: Expr, folds: Expr) -> Expr:
    return (1 - DROP) * equity + DROP * against_best_hands(equity, folds)


def showdown_line(equity: Expr, *, beats_a_caller: bool) -> tuple[Expr, Expr]:
    """``(a, b)`` such that (1 - folds) * equity when called = a - b * folds.

    One line holds while folds are below equity, so that you beat some callers, and one above.
    """
    kept = (1 - DROP) * equity
    return (equity, kept + DROP) if beats_a_caller else (kept, kept)
