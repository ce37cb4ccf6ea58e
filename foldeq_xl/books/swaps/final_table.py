"""A final table: ICM values by live formulas, the deals, and a swap between two of the players.

The workings have a row for each set of players that could fill the top places. Its chance follows
from the sets one player smaller, so nine players take 511 rows, not 362,880 finishing orders.
"""

from itertools import pairwise

from foldeq_xl.books.kit import inputs, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.page import Area, at
from foldeq_xl.books.swaps import deals, pair
from foldeq_xl.books.swaps.pair import CASHES, PROFIT
from foldeq_xl.catalog.formula import IF, Expr, Term, join, total, xl

_SEATS = 9
_STACKS, _PRIZES = Expr("stacks"), Expr("prizes")
_NAMES, _YOU, _PARTNER = Expr("player_names"), Expr("your_name"), Expr("partner_name")
_IS_YOU, _IS_PARTNER = Expr("is_you"), Expr("is_partner")
_MEANS, _SQUARES, _PRODUCT = Expr("mean_prize"), Expr("mean_square"), Expr("mean_product")
_EXAMPLE_THOUSANDS = (2450, 5900, 1120, 3300, 640, 4150, 1780, 2860, 900)
_EXAMPLE_PRIZES = (36_000, 25_500, 18_200, 13_000, 9_300, 6_700, 4_800, 3_500, 2_600)


def add_page(book: Book) -> Form:
    """Add the main sheet, and return its form of stacks and prizes, which the workings need."""
    page = book.page(
        "Final table",
        "Deals and swaps at a final table",
        f"Up to {_SEATS} players. Clear the stack of anyone who is out.",
        [26, 13, 12, 12, 12, 12, 14, 2, 7, 14],
    )
    table, top = Form(page, "field", row=3), 6
    page.heading(page.across(top - 2), "The table")
    titles = ["Player", "Stack (chips)", "ICM value", "Deviation", *deals.TITLES]
    page.put_row(top - 1, 1, titles, theme.HEADER)
    page.put_row(top - 1, 9, ["Place", "Prize (money)"], theme.HEADER)
    names = [f"Seat {seat + 1}" for seat in range(_SEATS)]
    page.put_column(top, 1, names, theme.INPUT.but(align="left")).named(_NAMES)
    chips = [1000 * thousands for thousands in _EXAMPLE_THOUSANDS]
    stacks = page.put_column(top, 2, chips, theme.INPUT.but(format=theme.WHOLE))
    places = page.put_column(top, 9, range(1, _SEATS + 1), theme.HEADER)
    prizes = page.put_column(top, 10, _EXAMPLE_PRIZES, theme.INPUT.but(format=theme.CHIPS))
    table.admit_all(stacks, _STACKS, "Each stack", inputs.Between(0.01, 100 * inputs.BILLION))
    table.admit_all(prizes, _PRIZES, "Each prize", inputs.CHIPS)
    table.require_not(xl.COUNT(_STACKS) < 2, "Type at least two stacks.")
    gaps = xl.COUNTIFS(_PRIZES, ">=0", places.local, join(">", xl.COUNT(_PRIZES))) > 0
    missing = xl.OR(xl.SUM(_PRIZES).equals(0), gaps)
    table.require_not(missing, "Type the prizes from first place down, without gaps.")
    rises = xl.OR(*(lower > higher for higher, lower in pairwise(prizes.each())))
    table.require_not(rises, "No prize can be larger than the one above it.")
    table.end_inputs()

    for seat in range(1, _SEATS + 1):
        mean = xl.INDEX(_MEANS, seat)
        figures = mean, xl.SQRT(xl.MAX(xl.INDEX(_SQUARES, seat) - mean**2, 0))
        seated = xl.ISNUMBER(at(top + seat - 1, 2, "column"))
        shown = [table.when_ready(IF(seated, figure, "")) for figure in figures]
        page.put_row(top + seat - 1, 3, shown, theme.VALUE.but(format=theme.CHIPS))
    values = Area(page, top, 3, _SEATS)
    values.named("icm_values")
    Area(page, top, 4, _SEATS).named("icm_deviations")

    deal = Form(page, "deal", top + _SEATS + 1)
    deal.builds_on(table)
    body = Area(page, top, 5, _SEATS, len(deals.TITLES))
    deals.add_deals(deal, stacks, values, places, body)
    swap = Form(page, "final", deal.row + 1)
    swap.builds_on(table)
    _swap(swap, pair.add_steps(book, swap))
    page.print_on_one_page()
    return table


def _swap(form: Form, steps: Form) -> None:
    form.heading("A swap, if you play on without a deal")
    form.header("You", "Partner")
    _ask_players(form)
    examples = (50_000, 50_000)
    bankroll = pair.ask_both(
        form,
        "final_bankroll",
        "Bankroll",
        examples,
        inputs.POSITIVE_CHIPS,
        "money, apart from this event",
    )
    pair.ask_terms(form, CASHES, PROFIT)
    costs = pair.step(steps, "cost", "Buy-in that is shared", pair.buy_ins_counted(form, PROFIT))
    shares = pair.ask_given(form, 0.1)
    pair.ask_received(form)
    form.end_inputs()

    seats = [xl.MATCH(1, who, 0) for who in (_IS_YOU, _IS_PARTNER)]
    ev, sd = (
        pair.step(steps, name, label, (xl.INDEX(Expr(f"icm_{name}s"), seat) for seat in seats))
        for name, label in (("value", "ICM value"), ("deviation", "Its deviation"))
    )
    correlation = Expr("final_correlation")
    you, partner = map(_player, ev, sd, shares, bankroll, costs)
    pair.show_answer(pair.Swap(form, you, partner, correlation, PROFIT, steps))
    ratio = xl.MAX(-1, xl.MIN(1, (_PRODUCT - ev[0] * ev[1]) / (sd[0] * sd[1])))
    note = "you compete for the same prizes"
    form.show(correlation, "Correlation", IF(sd[0] * sd[1] > 0, ratio, 0), "0.00", note)


def _ask_players(form: Form) -> None:
    """The workings compare names one by one, because MATCH treats * and ? as wildcards."""
    listed = inputs.OneOf(_NAMES, words="a name that is in the table exactly once")
    cells = form.ask_each("Player", ("Seat 1", "Seat 8"), listed, "pick from the list")
    sides = ("Your name", _YOU, _IS_YOU), ("Your partner's name", _PARTNER, _IS_PARTNER)
    for column, (label, name, marks) in enumerate(sides):
        inputs.validate(cells.column(column), label, listed)
        cells.column(column).named(name)
        form.require_not(xl.SUM(marks).differs(1), f"{label} must be in the table exactly once.")
        unseated = xl.NOT(xl.ISNUMBER(xl.INDEX(_STACKS, xl.MATCH(1, marks, 0))))
        form.require_not(unseated, "You and your partner must both have a stack.")
    same = xl.SUMPRODUCT(_IS_YOU, _IS_PARTNER) > 0
    form.require_not(same, "You and your partner must be different players.")


def _player(value: Expr, sd: Expr, gives: Expr, bankroll: Expr, cost: Expr) -> pair.Party:
    """A player whose wealth includes the value of their seat.

    The deviation is capped so that giving action away for nothing never looks good, as no prize is
    negative. EV here is prize money, so a swap on profit applies to EV less ``cost``, the buy-in.
    """
    wealth = bankroll + value
    most_sd = xl.MIN(wealth / 2, xl.SQRT(value * wealth))
    return pair.Party(value, sd, gives, wealth, most_sd, -cost)


def add_workings(book: Book, table: Form) -> None:
    page = book.workings(
        "ICM workings",
        "Every way to fill the top places",
        "A 1 marks a player who has finished in them. Chances are per chip still in play.",
        [16] + [10] * _SEATS + [13] * 6,
    )
    ready, top, seats = table.when_ready, 12, range(_SEATS)
    sets = range(2**_SEATS - 1)
    left, prize, chance, paid, yours, theirs = range(_SEATS + 2, _SEATS + 8)

    def by_seat(row: int, label: str, formulas: list[Term]) -> Area:
        page.put(row, 1, label, theme.NOTE)
        return page.put_row(row, 2, [ready(each) for each in formulas], theme.CELL)

    def down(column: int) -> Expr:
        return Area(page, top, column, len(sets)).local

    def still_in(seat: int) -> Expr:
        return 1 - down(2 + seat)

    chips = by_seat(4, "Chips", [xl.N(xl.INDEX(_STACKS, seat + 1)) for seat in seats])
    by_seat(5, "Is you", [_is(_YOU, seat) for seat in seats]).named(_IS_YOU)
    by_seat(6, "Is your partner", [_is(_PARTNER, seat) for seat in seats]).named(_IS_PARTNER)
    stack, is_you, is_partner = ([at(row, 2 + seat, "row") for seat in seats] for row in (4, 5, 6))
    means = [stack[s] * xl.SUMPRODUCT(still_in(s), down(paid)) for s in seats]
    squares = [stack[s] * xl.SUMPRODUCT(still_in(s), down(paid), down(prize)) for s in seats]
    # Your prize times your partner's, counted when the later of the two finishes.
    products = [
        stack[s]
        * xl.SUMPRODUCT(
            still_in(s), down(prize), is_partner[s] * down(yours) + is_you[s] * down(theirs)
        )
        for s in seats
    ]
    by_seat(7, "Mean prize", list(means)).named(_MEANS)
    by_seat(8, "Mean square", list(squares)).named(_SQUARES)
    product = by_seat(9, "Mean product", list(products))
    page.put(9, left, ready(xl.SUM(product.local)), theme.RESULT).named(_PRODUCT)

    titles = "Chips left", "Next prize", "Chance", "× next prize", "× your prize", "× partner's"
    page.put_row(top - 1, 1, ["Set", *range(1, _SEATS + 1), *titles], theme.HEADER)
    page.freeze(Area(page, top, 2))
    for members in sets:
        row = top + members
        marks = page.put_row(row, 1, [members, *(members >> s & 1 for s in seats)], theme.CELL)
        finished = Expr(f"{at(row, 2)}:{at(row, marks.right)}")
        # For each member, the row of the set without them.
        before = {s: row - (1 << s) for s in seats if members >> s & 1}
        flows = [
            total(*(stack[s] * at(r, chance) for s, r in before.items()))
            if members
            else Expr.of(1),
            *(
                total(
                    *(stack[s] * (at(r, column) + who[s] * at(r, paid)) for s, r in before.items())
                )
                for column, who in ((yours, is_you), (theirs, is_partner))
            ),
        ]
        per_chip = [IF(at(row, left) > 0, flow / at(row, left), 0) for flow in flows]
        formulas = [
            xl.SUMPRODUCT(1 - finished, chips.local),
            xl.N(xl.INDEX(_PRIZES, xl.SUM(finished) + 1)),
            per_chip[0],
            at(row, chance) * at(row, prize),
            *per_chip[1:],
        ]
        page.put_row(row, left, [ready(formula) for formula in formulas], theme.CELL)


def _is(player: Expr, seat: int) -> Expr:
    """1 if the player is in this seat, else 0. A bad name gives 0, so the ICM values still show."""
    named = xl.AND(
        player.differs(""), join(player, "").equals(join(xl.INDEX(_NAMES, seat + 1), ""))
    )
    return xl.IFERROR(IF(named, 1, 0), 0)
