"""four_bet.xlsx: facing a 3-bet, whether to fold, call or 4-bet, and then what to do if shoved."""

from foldeq_xl.books.four_bet import answer, maps, model, ranges, spot
from foldeq_xl.books.kit import hands, theme
from foldeq_xl.books.kit.book import CONVENTIONS, WORKINGS, Book
from foldeq_xl.books.kit.form import Form
from foldeq_xl.catalog.formula import xl

_ABOUT = {
    "Conventions": (
        *CONVENTIONS,
        "EV is measured against folding to the 3-bet. A size above the stack is all in. "
        "A size left blank keeps its usual proportion to the raise before it.",
        "The solved game is six-handed cash at 100bb, with 5% rake capped at 3bb, and none without "
        "a flop. Both players' ranges are fixed tables from PREFLOP_STRATEGY.",
        "The verdict names the play with the highest EV, and any within 5% of the pot of it. "
        "Against the solved villain a good bluff only breaks even, so many hands are close.",
        "Your two cards remove combos from villain's ranges, and are counted exactly.",
        "A read on folds scales villain's calls and shoves alike. It changes neither the hands in "
        "them nor the price of calling the 3-bet.",
        hands.LAYOUT,
        WORKINGS,
    ),
    "Formulas": (
        "EV of seeing a flop = share × (pot − rake) − the chips you add",
        "Share = equity + shallow term × SPR ÷ (SPR + 0.7) + deep term × SPR ÷ (SPR + 6), where "
        "SPR is the stack left over the pot. The terms are those of the functions' model of a flop",
        "EV of calling the shove = equity × (final pot − rake) − your bet, all in",
        "Folding to the shove loses the chips that the 4-bet adds",
        "EV of the 4-bet = folds × pot + calls × EV of the flop + shoves × EV when shoved",
        "Narrowest 3-bet range = villain's calls and shoves ÷ (1 − folds needed)",
        "The published example is TT against the small blind, from Jack Wilcox's \"4Betting "
        'Mathematics". It has no rake. It gives −26.6bb and 64% for calling the shove, having '
        "taken 1 − 0.336 as 0.634. The exact figures are −29.36bb and 66.2%. We take its villain "
        f"to 3-bet {ranges.PUBLISHED_THREE_BETS}.",
    ),
    "Limits": (
        "What a flop is worth is a fitted model. Its choice between a call and a raise is rough.",
        "Villain's ranges stay as they are, whatever the sizes and however often you bluff. "
        "So the smallest 4-bet always looks the best bluff, though real players call it more.",
        "Nobody else is in the hand. For another game, or ranges that answer your sizes or your "
        "read, use PREFLOP_STRATEGY. For ranges of your own, use CALL_GRID and RERAISE_GRID.",
    ),
}


def build() -> Book:
    book = Book("4-bet")
    page = book.page(
        "4-bet",
        "Facing a 3-bet: fold, call or 4-bet?",
        "You open and villain 3-bets. If you 4-bet, villain folds, calls or goes all in.",
        [29, 21, 21, 21, 22, 2, 58],
    )
    form = Form(page, "spot", right=5, span=2)
    spot.ask_the_spot(form)
    problem_line = form.line()
    answer.show(form)
    answer.break_even(form)
    form.line()
    figures = spot.ask_the_sizes(form)
    form.row = problem_line.top  # on the first screen, though it speaks for every input
    form.end_inputs()
    page.print_on_one_page()

    maps.draw(book, form)
    _workings(book, form, [*figures, *model.WORKINGS, *answer.workings()])
    model.every_hand(book, form)
    answer.chart(book, form)
    ranges.fixed_tables(book)
    book.about(_ABOUT)
    return book


def _workings(book: Book, inputs: Form, figures: list[spot.Working]) -> None:
    page = book.workings("Workings", "Workings", "What follows from the inputs.", [44, 44])
    form = Form(page, inputs.name)
    for name, label, formula, format, is_checked in figures:
        cell = form.show_each(label, [formula], format)
        if is_checked:
            page.put(cell.top, cell.left, xl.IFERROR(formula, 0), theme.VALUE.but(format=format))
        cell.named(name)
