"""bet_sizing.xlsx: the best bet, when its size changes how often villain folds."""

from foldeq_xl.books.bet_sizing import answer, charts, curve, search
from foldeq_xl.books.bet_sizing.model import (
    CURVE,
    DEPTH,
    DROP,
    EQUITY,
    LEAST,
    METHOD,
    POT,
    STACK,
    TYPED_DROP,
    VILLAIN,
)
from foldeq_xl.books.kit import inputs, theme
from foldeq_xl.books.kit.book import BETTING_TERMS, CONVENTIONS, WORKINGS, Book
from foldeq_xl.books.kit.form import Form, or_else
from foldeq_xl.catalog.formula import IF, cases
from foldeq_xl.core.curves import NAMED

_SOLID, _PUBLISHED = "solid", "published"
_VILLAINS = (_SOLID, _PUBLISHED, *(name for name in NAMED if name != "mdf"), curve.OWN)


def build() -> Book:
    book = Book("Bet sizing")
    page = book.page(
        "Bet sizing",
        "How much should I bet?",
        "You are last to act on the river. Bigger bets fold out more hands, and better ones call.",
        [26, 13, 56, 2, 62],
    )
    form = Form(page, "spot", right=3)
    _ask(form)
    problem_line = form.line()
    answer.show(form)
    _ask_details(form)
    compared = answer.compare(book, form)
    form.builds_on(curve.add_page(book), when=VILLAIN.equals(curve.OWN))
    form.end_inputs(problem_line)

    charts.add_page(book, form, compared)
    search.add_page(book, form)
    page.print_on_one_page()
    book.about(
        {
            "Conventions": (
                *CONVENTIONS,
                *BETTING_TERMS[:2],
                "Equity: your share of the pot against villain's whole range, ties included. A "
                "check is worth equity × pot. EV is measured against folding now.",
            ),
            "Villains: how often each folds to a bet of b pots": (
                f"{_SOLID}: b ÷ (1 + b), the mdf curve. Villain defends just enough that a pure "
                "bluff breaks even. BEST_BET agrees, but has no smallest bet.",
                "suspicious: b ÷ (1 + exp(b ÷ 2.7)). Folds peak at 75% near 3.5 pots; beyond that, "
                "villain smells a bluff.",
                f"{_PUBLISHED}: the suspicious curve, with equity that never falls, as in "
                "BEST_BET on that curve. Every other villain folds the worst hands first.",
                "logistic: 1 − 1 ÷ (1 + exp(4b − 4)). Villain folds half the time to a bet of pot.",
                f"{curve.OWN}: your points, joined by straight lines and flat beyond the ends.",
            ),
            "Method": (
                "EV = folds × pot + (1 − folds) × (equity when called × (pot + 2 × bet) − bet)",
                METHOD,
                "Bluff share = bet ÷ (pot + 2 × bet), which leaves a bluff-catcher nothing to gain "
                "by calling.",
                search.METHOD,
                WORKINGS,
            ),
            "Limits": (
                "One street, no rake and no raises. Each hand is sized alone, against a villain "
                "who does not learn what your sizes mean. Against one who does, use fewer sizes. "
                "Where villain raises often, check the thinnest value bets.",
                "The named curves are illustrations, not measurements of any player.",
            ),
        }
    )
    return book


def _ask(form: Form) -> None:
    form.heading("The spot")
    form.ask(POT, "Pot", 100, inputs.POSITIVE_CHIPS, "chips")
    form.ask(STACK, "Effective stack", 500, inputs.POSITIVE_CHIPS, "chips you can bet")
    form.require_not(STACK > 1000 * POT, "The stack must be at most 1,000 pots.")
    form.ask(EQUITY, "Your equity", 0.8, inputs.SHARE, "how often you win if you check")
    note = f'{_SOLID}: defends well. About explains "{_PUBLISHED}" and the rest'
    form.ask(VILLAIN, "Villain", _SOLID, inputs.OneOf(_VILLAINS), note)


def _ask_details(form: Form) -> None:
    """The lesser inputs, and the model that they and the choice of villain come to."""
    form.line()
    form.heading("Details")
    form.ask(LEAST, "Smallest bet", 0.25, inputs.Between(0.001, 10, theme.PERCENT), "of the pot")
    note = f"blank is 100%, or 0% if {_PUBLISHED}. Type less for a draw"
    shares = inputs.Between(0, 1, theme.WHOLE_PERCENT)
    form.ask(TYPED_DROP, "Weak hands fold first", None, shares, note, optional=True)
    published = VILLAIN.equals(_PUBLISHED)
    note = "0%: equity never falls. 100%: only the best hands call"
    drop = or_else(TYPED_DROP, IF(published, 0, 1))
    form.show(DROP, "    in use", drop, theme.WHOLE_PERCENT, note)
    shape = cases((VILLAIN.equals(_SOLID), "mdf"), (published, "suspicious"), otherwise=VILLAIN)
    form.show(CURVE, "Fold curve", shape, theme.GENERAL)
    form.show(DEPTH, "Stack in pots", STACK / POT, "0.00")
