"""The inputs, and the amounts that follow from them. All are in big blinds."""

from typing import NamedTuple

from foldeq_xl.books.four_bet import ranges
from foldeq_xl.books.kit import hands, inputs, theme
from foldeq_xl.books.kit.form import Form, amount_text, given, or_else
from foldeq_xl.cards.charts import SEATS
from foldeq_xl.catalog.formula import IF, Expr, Term, join, xl
from foldeq_xl.solvers.preflop.game import CHARTS_GAME, read_game

HAND, SEAT, VILLAIN_SEAT = Expr("your_hand"), Expr("your_seat"), Expr("villain_seat")
STACK, OPEN = Expr("effective_stack"), Expr("open_size")
THREE_BET, FOUR_BET = Expr("three_bet_size"), Expr("four_bet_size")
POT, TO_CALL, RAISE = Expr("pot"), Expr("to_call"), Expr("four_bet_cost")
BET, CALL, RAKE_ALL_IN = Expr("bet"), Expr("villain_call"), Expr("rake_all_in")
COLUMN, READ_FACTOR, IS_USUAL = Expr("column_of_ranges"), Expr("read_factor"), Expr("is_usual")
ALL_IN = RAISE >= BET

_VILLAINS = _SOLVED, _PUBLISHED = "Plays the solved game", "Folds or shoves (published example)"
_VILLAIN, _READ = Expr("villain"), Expr("folds_read")
IS_PUBLISHED = _VILLAIN.equals(_PUBLISHED)
_RAKE, _CAP = Expr("rake_share"), Expr("rake_cap")
_PAIR = xl.MATCH(join(SEAT, " v ", VILLAIN_SEAT), ranges.SEAT_PAIRS, 0)
_COLUMN = IF(IS_PUBLISHED, xl.INDEX(ranges.PUBLISHED_ROWS, _PAIR), _PAIR)
_GAME = read_game(CHARTS_GAME)
_NEAR = 0.2
"""A stack or size within this share of the solved game's still counts as its own."""


class Working(NamedTuple):
    """A figure that follows from the inputs."""

    name: Expr
    label: str
    formula: Term
    format: str = theme.CHIPS
    is_checked: bool = False
    """Whether the check of the inputs reads it, so that it cannot wait for that check."""


def of_villain(column: Expr) -> Expr:
    return xl.INDEX(column, COLUMN)


def rake(pot: Expr) -> Expr:
    return xl.MIN(_RAKE * pot, _CAP)


def ask_the_spot(form: Form) -> None:
    form.heading("The spot")
    form.ask(HAND, "Your hand", "TT", hands.HAND_LIST, "choose, or type: AKs, A5s, KQo")
    form.ask(SEAT, "You open from", "HJ", inputs.OneOf(SEATS[:-1]), "choose")
    form.ask(VILLAIN_SEAT, "Villain 3-bets from", "SB", inputs.OneOf(SEATS[1:]), "choose")
    form.ask(_VILLAIN, "Villain", _SOLVED, inputs.OneOf(_VILLAINS), "choose")
    share, note = inputs.Between(0, 0.99, theme.PERCENT), "your read, if you have one"
    form.ask(_READ, "Villain folds to a 4-bet", None, share, note, optional=True)
    form.require_not(
        xl.IFERROR(_PAIR, 0).equals(0), f"Villain must sit after you: {', '.join(SEATS)}."
    )


def ask_the_sizes(form: Form) -> list[Working]:
    blinds, depth = inputs.Between(1, 1000), _GAME.seats.stacks[0]
    form.heading("Stack and sizes, in big blinds")
    form.ask(STACK, "Effective stack", depth, blinds, "the smaller of the two")

    def size(name: str, label: str, usual: Expr, note: str = "") -> Expr:
        typed = form.ask(name, label, None, blinds, f"blank for the usual{note}", optional=True)
        return or_else(typed, usual)

    usual = [of_villain(sizes) for sizes in ranges.USUAL_SIZES]
    opened = size("open_to", "You open to", usual[0])
    three_bet = size("three_bet_to", "Villain 3-bets to", OPEN * usual[1] / usual[0])
    four_bet = size(
        "four_bet_to", "You 4-bet to", THREE_BET * usual[2] / usual[1], "; your stack for all in"
    )
    form.require_not(OPEN < 2, "The open must be to at least 2.")
    form.require_not(THREE_BET <= OPEN, "The 3-bet must be more than the open.")
    form.require_not(THREE_BET >= STACK, "The stack must be more than the 3-bet.")
    smallest = xl.MIN(2 * THREE_BET - OPEN, STACK)
    form.require_not(
        xl.ROUND(FOUR_BET - smallest, 9) < 0,
        join("The 4-bet must be to at least ", amount_text(smallest), "."),
    )

    dead_small = IF(xl.OR(SEAT.equals("SB"), VILLAIN_SEAT.equals("SB")), 0, 0.5)
    dead_big = IF(VILLAIN_SEAT.equals("BB"), 0, 1)
    solved = [Expr.of(depth), *usual]
    amounts = zip((STACK, OPEN, THREE_BET, FOUR_BET), solved, strict=True)
    near = [xl.ROUND(xl.ABS(amount / its - 1), 9) <= _NEAR for amount, its in amounts]
    stays = of_villain(ranges.STAYING_SHARES) / of_villain(ranges.THREE_BET_SHARES)
    return [
        Working(
            COLUMN, "Which of the tables' ranges apply", _COLUMN, theme.GENERAL, is_checked=True
        ),
        Working(OPEN, "The open", opened, is_checked=True),
        Working(THREE_BET, "The 3-bet", three_bet, is_checked=True),
        Working(FOUR_BET, "The 4-bet", xl.MIN(four_bet, STACK), is_checked=True),
        Working(POT, "Pot", OPEN + THREE_BET + dead_small + dead_big),
        Working(TO_CALL, "A call adds", THREE_BET - OPEN),
        Working(RAISE, "The 4-bet adds", FOUR_BET - OPEN),
        Working(BET, "Your bet, all in", STACK - OPEN),
        Working(CALL, "Villain adds, all in", STACK - THREE_BET),
        Working(_RAKE, "Rake", IF(IS_PUBLISHED, 0, _GAME.rake), theme.PERCENT),
        Working(_CAP, "Rake cap", _GAME.cap),
        Working(RAKE_ALL_IN, "Rake, all in", rake(POT + BET + CALL)),
        Working(
            READ_FACTOR,
            "Your read scales calls and shoves by",
            IF(given(_READ), (1 - _READ) / stays, 1),
        ),
        Working(IS_USUAL, "Stack and sizes are near the usual", xl.AND(*near), theme.GENERAL),
    ]
