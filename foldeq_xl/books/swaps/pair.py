"""A swap between two players."""

from collections.abc import Iterable
from typing import NamedTuple

from foldeq_xl.books.kit import inputs, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.charts import Axis, ChartSeries, add_chart
from foldeq_xl.books.kit.form import Form, amount_text, or_else
from foldeq_xl.books.kit.page import Area
from foldeq_xl.books.kit.table import SheetTable
from foldeq_xl.catalog.bankroll import RISK_OF_RUIN
from foldeq_xl.catalog.formula import IF, Expr, cases, join, xl
from foldeq_xl.catalog.swaps import SWAP_BEST, SWAP_EV, SWAP_FAIR, SWAP_SD

Both = tuple[Expr, Expr]
"""A figure for you, and for your partner."""

PROFIT, CASHES = "profit", "cashes"
SIGNED_AMOUNT = inputs.Between(-inputs.BILLION, inputs.BILLION)
_WHO = ("you", "partner")
_UNKNOWN = "unknown"
_CORRELATION = Expr("correlation")


class Party(NamedTuple):
    ev: Expr
    sd: Expr
    gives: Expr
    wealth: Expr
    most_sd: Expr
    """Above this deviation, EV - variance / (2 * wealth) no longer says what a swap is worth."""
    extra: Expr
    """What the shares apply to beyond ``ev``: the buy-in, if EV is profit and cashes are shared."""


class Swap(NamedTuple):
    """A swap as ``you`` see it."""

    form: Form
    you: Party
    partner: Party
    correlation: Expr
    needs_buy_ins: str
    """The one basis on which the buy-ins count."""
    steps: Form
    """Where the figures go that nobody needs to read."""

    @property
    def basis(self) -> Expr:
        return Expr(f"{self.form.name}_basis")

    @property
    def sides(self) -> tuple["Swap", "Swap"]:
        return self, self._replace(you=self.partner, partner=self.you)

    @property
    def shares(self) -> Both:
        return self.you.gives, self.partner.gives

    def ev_after(self, given: Expr, received: Expr) -> Expr:
        you, partner = self.you, self.partner
        return SWAP_EV.cell(you.ev, partner.ev, given, received, you.extra, partner.extra)

    def sd_after(self, given: Expr, received: Expr) -> Expr:
        return SWAP_SD.cell(self.you.sd, self.partner.sd, given, received, self.correlation)

    def fair_share(self) -> Expr:
        you, partner = self.you, self.partner
        fair = SWAP_FAIR.cell(you.ev, partner.ev, you.gives, you.extra, partner.extra)
        return xl.IFERROR(fair, "none")

    def best_share(self) -> Expr:
        you, partner = self.you, self.partner
        shared = you.ev + you.extra, partner.ev + partner.extra
        return SWAP_BEST.cell(*shared, you.sd, partner.sd, you.wealth, self.correlation)

    def if_known(self, best: Expr) -> Expr:
        """The best share, unless the swings are too large for its formula."""
        return IF(xl.MAX(self.you.sd, self.sd_after(best, best)) > self.you.most_sd, _UNKNOWN, best)

    def show(
        self,
        name: str,
        label: str,
        both: list[Expr],
        format: str,
        note: str = "",
        key: bool = False,
    ) -> list[Expr]:
        """A row with one figure for each player, and the addresses of its two cells."""
        area = self.form.show_each(label, both, format, note, key=key)
        area.named(f"{self.form.name}_{name}")
        return area.each()


def ask_both(
    form: Form,
    name: str,
    label: str,
    examples: tuple[float | None, float | None],
    accepts: inputs.Between,
    note: str,
    *,
    optional: bool = False,
) -> Both:
    cells = form.ask_each(label, examples, accepts, note)
    you, partner = (
        form.admit(
            cells.column(i), f"{name}_{who}", f"{whose} {label.lower()}", accepts, optional=optional
        )
        for i, (who, whose) in enumerate((("you", "Your"), ("partner", "Your partner's")))
    )
    return you, partner


def ask_basis(form: Form, example: str) -> Expr:
    choices = inputs.OneOf((PROFIT, CASHES), words=f"{PROFIT} or {CASHES}")
    note = "on cashes, as is usual in tournaments, each pays their own buy-in"
    return form.ask(f"{form.name}_basis", "What is shared", example, choices, note)


def ask_terms(form: Form, example: str, needed_on: str) -> None:
    """Ask whether profit or cashes are shared, and the buy-ins, which count on one of the two."""
    counts = ask_basis(form, example).equals(needed_on)
    note = f"yours and your partner's, with fees; only on {needed_on}"
    name = f"{form.name}_buy_in"
    buy_ins = ask_both(form, name, "Buy-in", (None, None), inputs.CHIPS, note, optional=True)
    missing = xl.AND(counts, xl.COUNT(*buy_ins) < 2)
    form.require_not(missing, f"A swap on {needed_on} needs both buy-ins.")


def buy_ins_counted(form: Form, needed_on: str) -> list[Expr]:
    """Each buy-in that `ask_terms` asked for, or 0 if it does not count."""
    counts = Expr(f"{form.name}_basis").equals(needed_on)
    return [IF(counts, buy_in, 0) for buy_in in _buy_ins(form)]


def _buy_ins(form: Form) -> list[Expr]:
    return [Expr(f"{form.name}_buy_in_{who}") for who in _WHO]


def add_steps(book: Book, form: Form) -> Form:
    purpose = f"Figures on the way to the answer on {form.page.sheet.title}."
    page = book.workings(f"{form.page.sheet.title} steps", "Steps", purpose, [44, 16, 16])
    steps = form.continued_on(page)
    steps.header("You", "Partner")
    return steps


def step(steps: Form, name: str, label: str, both: Iterable[Expr]) -> list[Expr]:
    """A row of the steps, with a name for each player's figure."""
    row = steps.show_each(label, list(both), theme.GENERAL)
    return [row.column(i).named(f"{steps.name}_{name}_{who}") for i, who in enumerate(_WHO)]


def ask_given(form: Form, example: float) -> Both:
    """The shares given and received. `ask_received` must follow, here or further down."""
    given = form.ask(
        f"{form.name}_given", "Share you give", example, inputs.SHARE, "of your action"
    )
    return given, or_else(Expr(f"{form.name}_received"), given)


def ask_received(form: Form) -> None:
    name, note = f"{form.name}_received", "blank for an equal swap"
    form.ask(name, "Share you receive", None, inputs.SHARE, note, optional=True)


def add_page(book: Book) -> Swap:
    page = book.page(
        "Swap",
        "Is this swap good for me?",
        "A swap trades EV for smaller swings. For tournaments, fill in the Details below too.",
        [30, 13, 13, 44, 2, 58],
    )
    form = Form(page, "swap", right=4)
    form.heading("The swap")
    form.header("You", "Partner")
    ev = ask_both(
        form, "ev", "Win rate", (15, -3), SIGNED_AMOUNT, "bb/100, or profit per tournament"
    )
    note = "in the same unit; your tracker shows it"
    sd = ask_both(form, "sd", "Standard deviation", (90, 90), inputs.CHIPS, note)
    note = "bb, or money for tournaments"
    bankroll = ask_both(form, "bankroll", "Bankroll", (2000, 2000), inputs.POSITIVE_CHIPS, note)
    shares = ask_given(form, 0.2)
    problem_line = form.line()

    extras = buy_ins_counted(form, CASHES)
    you, partner = (
        Party(ev[i], sd[i], shares[i], bankroll[i], bankroll[i] / 2, extras[i]) for i in (0, 1)
    )
    swap = Swap(form, you, partner, _CORRELATION, CASHES, add_steps(book, form))
    ev_after, sd_after = show_answer(swap)
    swap.show("ruin_before", "Risk of ruin before", [*map(_ruin, ev, sd, bankroll)], "0.00%")
    ruin_after = [*map(_ruin, ev_after, sd_after, bankroll)]
    swap.show("ruin_after", "Risk of ruin after", ruin_after, "0.00%", key=True)

    _ask_details(form, you, partner, swap.basis)
    form.end_inputs(problem_line)
    page.print_on_one_page()
    return swap


def _ask_details(form: Form, you: Party, partner: Party, basis: Expr) -> None:
    form.line()
    form.heading("Details, set for an equal swap in cash games")
    ask_terms(form, PROFIT, CASHES)
    least_cashed = xl.MIN(you.ev + you.extra, partner.ev + partner.extra)
    impossible = xl.AND(basis.equals(CASHES), least_cashed < 0)
    form.require_not(impossible, "Nobody can lose more per tournament than the buy-in.")
    ask_received(form)
    form.ask(_CORRELATION, "Correlation", 0, inputs.Between(-1, 1), "0 unless you share a table")


def _ruin(ev: Expr, sd: Expr, bankroll: Expr) -> Expr:
    return IF(sd > 0, RISK_OF_RUIN.cell(ev, sd, bankroll), IF(ev < 0, 1, 0))


def show_answer(swap: Swap) -> tuple[list[Expr], list[Expr]]:
    """The verdict and the figures behind it. Returns each player's EV and deviation after."""
    form, sides, chips = swap.form, swap.sides, theme.CHIPS
    players = [side.you for side in sides]
    form.heading("The answer")
    verdict_line = form.line()
    unused = xl.AND(swap.basis.differs(swap.needs_buy_ins), xl.COUNT(*_buy_ins(form)) > 0)
    warning = f'The buy-ins that you typed count only if "{swap.needs_buy_ins}" is what is shared.'
    form.caution(f"{form.name}_caution", IF(unused, warning, ""), lines=1)
    form.header("You", "Partner")
    swap.show("ev_before", "EV before", [player.ev for player in players], chips)
    evs = [side.ev_after(*side.shares) for side in sides]
    evs = swap.show("ev_after", "EV after", evs, chips, key=True)
    swap.show("sd_before", "Standard deviation before", [player.sd for player in players], chips)
    sds = [side.sd_after(*side.shares) for side in sides]
    sds = swap.show("sd_after", "Standard deviation after", sds, chips, key=True)

    worths = [*map(_worth, players, evs, sds)]
    note = "the gain in EV, allowing for risk"
    worths = swap.show("worth", "Worth, given the bankroll", worths, theme.SIGNED, note, key=True)
    fair = [side.fair_share() for side in sides]
    swap.show("fair", "Fair share to receive", fair, "0.00%", "keeps EV the same")
    best = step(swap.steps, "best", "Best equal swap, by formula", map(Swap.best_share, sides))
    best = [*map(Swap.if_known, sides, best)]
    swap.show("best", "Best equal swap", best, theme.PERCENT, "for that player's bankroll")

    judged = map(_judgement, players, evs, sds, worths)
    yours, theirs = swap.show("judged", "So the swap is", [*judged], theme.GENERAL)
    unknown = IF(
        xl.COUNT(*worths) < 2, " Worth is unknown where swings are too large for a bankroll.", ""
    )
    verdict = join(
        join(
            "This swap on ",
            xl.LOWER(swap.basis),
            " is ",
            yours,
            " for you and ",
            theirs,
            " for your partner.",
        ),
        _change(" Your EV", swap.you.ev, evs[0]),
        _change(" Your deviation", swap.you.sd, sds[0]),
        unknown,
    )
    form.verdict(f"{form.name}_verdict", verdict, lines=3, line=verdict_line)
    return evs, sds


def _worth(player: Party, ev: Expr, sd: Expr) -> Expr:
    gain = ev - player.ev - (sd**2 - player.sd**2) / (2 * player.wealth)
    return IF(xl.MAX(sd, player.sd) > player.most_sd, _UNKNOWN, gain)


def _change(what: str, before: Expr, after: Expr) -> Expr:
    old, new = amount_text(before), amount_text(after)
    moved = join(" goes from ", old, " to ", new)
    return join(what, IF(old.equals(new), join(" stays at ", old), moved), ".")


def _judgement(player: Party, ev: Expr, sd: Expr, worth: Expr) -> Expr:
    """Judge a swap by its worth or, if that is unknown, by whether EV and risk agree."""
    richer, safer = xl.ROUND(ev - player.ev, 6), xl.ROUND(player.sd - sd, 6)
    gain = IF(xl.ISNUMBER(worth), xl.ROUND(worth, 6), richer + safer)
    return cases(
        (xl.AND(worth.equals(_UNKNOWN), richer * safer < 0), "a trade between EV and risk"),
        (gain.equals(0), "neutral"),
        (gain > 0, "good"),
        otherwise="bad",
    )


def add_chart_figures(book: Book, swap: Swap) -> None:
    page = book.workings(
        "Every share", "Every equal swap", "The figures behind the charts.", [19] * 5
    )
    table = SheetTable(page, 4, 21, swap.form)
    shares = table.add("Share swapped", [step / 20 for step in range(21)], theme.WHOLE_PERCENT)
    sides = list(zip(("You", "Partner"), swap.sides, strict=True))
    for top, what, after in ((4, "EV", Swap.ev_after), (18, "Deviation", Swap.sd_after)):
        yours, theirs = (
            table.add(f"{who}: {what}", after(side, shares.cell, shares.cell), theme.CHIPS)
            for who, side in sides
        )
        add_chart(
            Area(swap.form.page, top, 6, 14),
            f"{what} after an equal swap",
            Axis("Share swapped", theme.WHOLE_PERCENT, 0, 1),
            Axis(f"{what} (your unit)"),
            [
                ChartSeries("You", shares, yours),
                ChartSeries("Partner", shares, theirs, theme.SERIES[1], "dashed"),
            ],
        )
    table.body.named("every_share")
