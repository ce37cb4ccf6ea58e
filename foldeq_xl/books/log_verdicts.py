"""What a count of folds says about bluffing, as the formulas of the spot log."""

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.inputs import Between
from foldeq_xl.books.kit.page import Area, Page, at
from foldeq_xl.catalog.betting import BLUFF_CONFIDENCE
from foldeq_xl.catalog.formula import Expr, cases, xl
from foldeq_xl.review.statistics.groups import MIN_BETS

SURE = 0.95
QUESTION = "Would a bluff pay here?"
PAYS, LOSES, UNCLEAR = "A bluff would pay", "A bluff would lose", "Not clear"
TOO_FEW, NOT_JUDGED = "Too few bets", "Not judged"
WIDTH = 19

EXPLANATION = (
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

_FORM = "thresholds"
_FEWEST, _SURE, _PROBLEM = Expr("fewest_bets"), Expr("sure_enough"), Expr(f"{_FORM}_problem")


def ask_thresholds(page: Page, row: int) -> Area:
    """The inputs that end a Summary sheet. Returns the cell that names a bad one."""
    form = Form(page, _FORM, row)
    form.heading("What a verdict needs")
    form.ask(_FEWEST, "Fewest bets", MIN_BETS, Between(1, 100_000, whole=True))
    form.ask(_SURE, "Least confidence", SURE, Between(0.5, 0.9999, theme.PERCENT))
    return form.end_inputs()


def confidence_formula(bets: Expr, folds: Expr, break_even: Expr) -> Expr:
    """BLUFF_CONFIDENCE for a break-even rate r, which is that of a bet of r into 1 - r."""
    return BLUFF_CONFIDENCE.cell(1 - break_even, break_even, folds, bets)


def verdict_formula(bets: Expr, confidence: Expr, is_not_judged: Expr) -> Expr:
    return cases(
        (is_not_judged, NOT_JUDGED),
        (_PROBLEM.differs(""), "See Summary"),
        (bets < _FEWEST, TOO_FEW),
        (confidence >= _SURE, PAYS),
        (confidence <= 1 - _SURE, LOSES),
        otherwise=UNCLEAR,
    )


def mark(body: Area, verdicts: Area) -> None:
    """Fade the rows without a verdict, and colour the verdicts of the others."""
    word, formats = at(body.top, verdicts.left, "column"), body.page.sheet.conditional_formatting
    faded = Font(color=f"FF{theme.FADED}", italic=True)
    formats.add(
        body.cells,
        FormulaRule([xl.OR(*map(word.equals, (TOO_FEW, NOT_JUDGED, ""))).text], font=faded),
    )
    for outcome, colour in ((PAYS, theme.GOOD), (LOSES, theme.BAD)):
        rule = FormulaRule([word.equals(outcome).text], fill=theme.solid(colour))
        formats.add(verdicts.cells, rule)
