"""The two usual deals at a final table: by ICM, and by chip chop."""

from foldeq_xl.books.kit import inputs, theme
from foldeq_xl.books.kit.form import Form, amount_text
from foldeq_xl.books.kit.page import Area
from foldeq_xl.catalog.formula import IF, Expr, join, xl
from foldeq_xl.core.domains import ROUNDING

TITLES = ("ICM deal", "Chip chop", "Gain from chop")


def add_deals(form: Form, chips: Area, values: Area, places: Area, body: Area) -> None:
    """Ask what is set aside, and fill ``body``, beside the table's columns, with `TITLES`."""
    stacks, prizes = Expr("stacks"), Expr("prizes")
    form.heading("A deal")
    note = "money off first prize, still played for; 0 for none"
    aside = xl.N(form.ask("set_aside", "Set aside", 2000, inputs.CHIPS, note, optional=True))
    first, second = (xl.N(xl.INDEX(prizes, place)) for place in (1, 2))
    limit = join("Set aside can be at most ", amount_text(first - second))
    too_much = aside > first - second + ROUNDING * first
    form.require_not(too_much, join(limit, ": first prize less second."))
    form.end_inputs()

    players = xl.COUNT(stacks)
    left = xl.SUMIF(places.local, join("<=", players), prizes)
    money = form.show("deal_money", "Money to divide now", left - aside, theme.CHIPS)
    lowest = xl.N(xl.INDEX(prizes, players))
    note = "a chip chop pays everyone this, and the rest by chips"
    lowest = form.show("lowest_prize", "Lowest prize left", lowest, theme.CHIPS, note)

    for seat in range(body.height):
        stack, row = chips.row(seat).each()[0], body.row(seat)
        share = stack / xl.SUM(stacks)  # under ICM, also the chance of first prize
        icm, chop, _ = row.each()
        figures = (
            (values.row(seat).each()[0] - aside * share, theme.RESULT, theme.CHIPS),
            (lowest + (money - players * lowest) * share, theme.RESULT, theme.CHIPS),
            (xl.ROUND(chop - icm, 6), theme.VALUE, theme.SIGNED),
        )
        for column, (figure, style, format) in enumerate(figures, row.left):
            shown = form.when_ready(IF(xl.ISNUMBER(stack), figure, ""))
            form.page.put(row.top, column, shown, style.but(format=format))
    body.column(0).named("deal_icm")
    chops, gains = body.column(1).named("deal_chop"), body.column(2).named("deal_gains")
    later = IF(aside > 0, join(" The winner later gets ", amount_text(aside), " as well."), "")
    form.verdict("deal_verdict", join(_verdict(stacks, chops, gains, first - aside), later))


def _verdict(stacks: Expr, chops: Expr, gains: Expr, top_prize: Expr) -> Expr:
    def gain_of(stack: Expr) -> Expr:
        gain = xl.INDEX(gains, xl.MATCH(stack, stacks, 0))
        return join(amount_text(xl.ABS(gain)), IF(gain < 0, " less", " more"))

    compared = join(
        join("Compared with ICM, a chip chop pays the biggest stack ", gain_of(xl.MAX(stacks))),
        join(" and the shortest ", gain_of(xl.MIN(stacks)), "."),
        IF(
            xl.ROUND(xl.MAX(chops) - top_prize, 2) > 0,
            " The biggest stack would get more than is left in first prize.",
            "",
        ),
    )
    return IF(xl.ROUND(xl.MAX(gains), 2).equals(0), "Both deals pay the same.", compared)
