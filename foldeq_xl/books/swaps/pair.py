"""A swap between two players."""

from collections.abc import Callable
from dataclasses import dataclass

from foldeq_xl.books.kit import inputs, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.charts import Axis, Line, add_chart
from foldeq_xl.books.kit.form import Form, amount_text, or_else
from foldeq_xl.books.kit.page import Area, at
from foldeq_xl.books.kit.table import Table
from foldeq_xl.catalog.bankroll import RISK_OF_RUIN
from foldeq_xl.catalog.formula import IF, Expr, cases, join, xl
from foldeq_xl.catalog.swaps import SWAP_BEST, SWAP_EV, SWAP_FAIR, SWAP_SD

Both = tuple[Expr, Expr]
"""A figure for you, and for your partner."""

SIGNED_AMOUNT = inputs.Between(-inputs.BILLION, inputs.BILLION)


@dataclass(frozen=True)
class Swap:
    """A swap as one of the two players sees it."""

    form: Form
    ev: Both
    sd: Both
    bankroll: Both
    shares: Both
    correlation: Expr

    @property
    def other_side(self) -> "Swap":
        ev, sd, bankroll, shares = (b[::-1] for b in (self.ev, self.sd, self.bankroll, self.shares))
        return Swap(self.form, ev, sd, bankroll, shares, self.correlation)

    def ev_after(self, given: Expr, received: Expr) -> Expr:
        return SWAP_EV.cell(*self.ev, given, received)

    def sd_after(self, given: Expr, received: Expr) -> Expr:
        return SWAP_SD.cell(*self.sd, given, received, self.correlation)

    def row(
        self, name: str, label: str, formula: Callable[["Swap"], Expr], format: str, note: str = ""
    ) -> Both:
        """Show one figure for both players."""
        figures = [formula(self), formula(self.other_side)]
        area = self.form.show_each(label, figures, format, note, key=name.endswith("_after"))
        area.named(f"{self.form.name}_{name}")
        return at(area.top, area.left), at(area.top, area.right)


def ask_both(
    form: Form,
    name: str,
    label: str,
    examples: tuple[float, float],
    accepts: inputs.Between,
    note: str,
) -> Both:
    cells = form.ask_each(label, examples, accepts, note)
    return (
        form.admit(cells.column(0), f"{name}_you", f"Your {label[0].lower()}{label[1:]}", accepts),
        form.admit(
            cells.column(1),
            f"{name}_partner",
            f"Your partner's {label[0].lower()}{label[1:]}",
            accepts,
        ),
    )


def ask_shares(form: Form, example: float) -> Both:
    """The shares given and received."""
    given = form.ask(f"{form.name}_given", "Share you give", example, inputs.SHARE)
    received = form.ask(
        f"{form.name}_received",
        "Share you receive",
        None,
        inputs.SHARE,
        "blank for an equal swap",
        optional=True,
    )
    return given, or_else(received, given)


def add_page(book: Book) -> Swap:
    page = book.page(
        "Swap",
        "Is this swap good for me?",
        "A swap trades some of your EV for smaller swings. Use one unit throughout.",
        [32, 13, 13, 42, 2, 58],
    )
    form = Form(page, "swap", right=4)
    form.heading("The players")
    form.header("You", "Partner")
    ev = ask_both(
        form, "ev", "Win rate", (15, -3), SIGNED_AMOUNT, "bb/100, or profit per tournament"
    )
    sd = ask_both(form, "sd", "Standard deviation", (90, 90), inputs.CHIPS, "over the same stretch")
    bankroll = ask_both(
        form, "bankroll", "Bankroll", (2000, 2000), inputs.SOME_CHIPS, "bb, or money"
    )
    form.heading("The swap")
    shares = ask_shares(form, 0.2)
    correlation = form.ask(
        "correlation", "Correlation", 0, inputs.Between(-1, 1), "0 unless you share a table"
    )
    form.end_inputs()

    swap = Swap(form, ev, sd, bankroll, shares, correlation)
    ev_after, sd_after = show_answer(swap)
    for name, label, evs, sds in (
        ("ruin_before", "Risk of ruin before", ev, sd),
        ("ruin_after", "Risk of ruin after", ev_after, sd_after),
    ):
        Swap(form, evs, sds, bankroll, shares, correlation).row(name, label, _ruin, "0.00%")
    page.print_on_one_page()
    return swap


def _ruin(side: Swap) -> Expr:
    ev, sd = side.ev[0], side.sd[0]
    return IF(sd > 0, RISK_OF_RUIN.cell(ev, sd, side.bankroll[0]), IF(ev < 0, 1, 0))


def show_answer(swap: Swap) -> tuple[Both, Both]:
    """The verdict and the figures behind it. Returns EV and deviation after the swap."""
    form = swap.form
    form.heading("The answer")
    verdict_row = form.line().top
    form.header("You", "Partner")
    swap.row("ev_before", "EV before", lambda side: side.ev[0], theme.CHIPS)
    ev = swap.row("ev_after", "EV after", lambda side: side.ev_after(*side.shares), theme.CHIPS)
    swap.row("sd_before", "Standard deviation before", lambda side: side.sd[0], theme.CHIPS)
    sd = swap.row(
        "sd_after",
        "Standard deviation after",
        lambda side: side.sd_after(*side.shares),
        theme.CHIPS,
    )

    gains = [
        ev[i] - swap.ev[i] - (sd[i] ** 2 - swap.sd[i] ** 2) / (2 * swap.bankroll[i]) for i in (0, 1)
    ]
    worth = form.show_each(
        "Worth, given the bankroll",
        gains,
        theme.SIGNED,
        "the gain in EV, allowing for risk",
        key=True,
    )
    worth.named(f"{form.name}_worth")
    swap.row(
        "fair",
        "Fair share to receive",
        lambda side: xl.IFERROR(SWAP_FAIR.cell(*side.ev, side.shares[0]), "none"),
        theme.PERCENT,
        "for the share given, to keep EV the same",
    )
    swap.row(
        "best",
        "Best equal swap",
        lambda side: SWAP_BEST.cell(*side.ev, *side.sd, side.bankroll[0], side.correlation),
        theme.PERCENT,
        "for that player's bankroll",
    )

    yours, theirs = map(_judgement, worth.each())
    end, form.row = form.row, verdict_row
    for_both = join("This swap is ", yours, " for you and ", theirs, " for your partner.")
    changes = _change(" Your EV", swap.ev[0], ev[0]), _change(" Your deviation", swap.sd[0], sd[0])
    form.verdict(f"{form.name}_verdict", join(for_both, *changes))
    form.row = end
    return ev, sd


def _change(what: str, before: Expr, after: Expr) -> Expr:
    old, new = amount_text(before), amount_text(after)
    moved = join(" goes from ", old, " to ", new)
    return join(what, IF(old.equals(new), join(" stays at ", old), moved), ".")


def _judgement(worth: Expr) -> Expr:
    return cases((xl.ROUND(worth, 6).equals(0), "neutral"), (worth > 0, "good"), otherwise="bad")


def add_chart_figures(book: Book, swap: Swap) -> None:
    page = book.page("Every share", "Every equal swap", "The figures behind the charts.", [19] * 5)
    table = Table(page, 4, 21, swap.form)
    shares = table.add("Share swapped", [step / 20 for step in range(21)], theme.WHOLE_PERCENT)
    sides = ("You", swap), ("Partner", swap.other_side)
    for top, what, after in ((4, "EV", Swap.ev_after), (17, "Deviation", Swap.sd_after)):
        yours, theirs = (
            table.add(f"{who}: {what}", after(side, shares.cell, shares.cell), theme.CHIPS)
            for who, side in sides
        )
        add_chart(
            Area(swap.form.page, top, 6, 13),
            f"{what} after an equal swap",
            Axis("Share swapped", theme.WHOLE_PERCENT, 0, 1),
            Axis(f"{what} (your unit)"),
            [
                Line("You", shares, yours),
                Line("Partner", shares, theirs, theme.SERIES[1], "dashed"),
            ],
        )
    table.body.named("every_share")
