"""How far a cash player's results can stray, and the bankroll that survives it."""

from statistics import NormalDist
from typing import NamedTuple

from foldeq_xl.books.kit import inputs, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.charts import Axis, ChartSeries, add_chart
from foldeq_xl.books.kit.form import Form, given, percent_text
from foldeq_xl.books.kit.page import Area
from foldeq_xl.books.kit.table import SheetTable
from foldeq_xl.catalog.bankroll import BANKROLL_NEEDED, CHANCE_DOWN, RISK_OF_RUIN
from foldeq_xl.catalog.formula import IF, Expr, cases, join, xl

_STEPS = 50
_RANGES = (70, 95)
"""The percentage of results that each range holds."""
_SIGNED_WHOLE = "+#,##0;-#,##0;0"
_CHANCE = "0.00%"


class Sample(NamedTuple):
    """Some hands at a win rate and a deviation, which are both per 100 hands."""

    win_rate: Expr
    sd: Expr
    hands: Expr

    @property
    def expected(self) -> Expr:
        return self.win_rate * self.hands / 100

    @property
    def deviation(self) -> Expr:
        return self.sd * xl.SQRT(self.hands / 100)

    @property
    def chance_down(self) -> Expr:
        return CHANCE_DOWN.cell(self.win_rate, self.sd, self.hands / 100)

    def ends(self, percent: int) -> list[Expr]:
        """The low and the high end of one of the ranges."""
        reach = Expr(f"reach_{percent}") * self.deviation
        return [self.expected - reach, self.expected + reach]


def add_pages(book: Book) -> None:
    page = book.page(
        "Variance",
        "How far can my results swing?",
        "For cash games: the range of results, the chance of being down, and the bankroll needed.",
        [30, 13, 13, 36, 2, 72],
    )
    form = Form(page, "variance", right=4)
    form.heading("Your game")
    sample = Sample(
        form.ask("win_rate", "Win rate", 5, inputs.Between(-200, 200), "bb/100, after rake"),
        form.ask("win_sd", "Standard deviation", 90, inputs.Between(1, 2000), "bb/100"),
        form.ask("hands", "Hands", 100_000, inputs.Between(100, inputs.BILLION, theme.WHOLE)),
    )
    risks = inputs.Between(0.0001, 0.99, _CHANCE)
    risk = form.ask("accepted_risk", "Risk of ruin you accept", 0.05, risks)
    buy_in = form.ask("buy_in_size", "One buy-in", 100, inputs.Between(1, 10_000), "bb")
    note = "bb; may be blank"
    amounts = inputs.Between(0, inputs.BILLION, theme.WHOLE)
    bankroll = form.ask("bankroll", "Your bankroll", 3000, amounts, note, optional=True)
    form.end_inputs()

    _show_answer(form, sample, risk, buy_in, bankroll)
    _add_chart(book, form, sample, Area(page, 4, 6, form.row - 4))
    page.print_on_one_page()


def _show_answer(form: Form, sample: Sample, risk: Expr, buy_in: Expr, bankroll: Expr) -> None:
    form.heading("The answer")
    verdict_line = form.line()
    expected = form.show("expected_result", "Expected result", sample.expected, _SIGNED_WHOLE, "bb")
    form.show("result_sd", "Its standard deviation", sample.deviation, theme.WHOLE, "bb")
    note = "after the last hand"
    down = form.show(
        "down_chance", "Chance of being down", sample.chance_down, _CHANCE, note, key=True
    )

    winning = sample.win_rate > 0
    needed = IF(winning, BANKROLL_NEEDED.cell(sample.win_rate, sample.sd, risk), "none is enough")
    note = "bb, to play these stakes for ever"
    needed = form.show("bankroll_bb", "Bankroll needed", needed, theme.WHOLE, note, key=True)
    buy_ins = IF(winning, needed / buy_in, needed)
    buy_ins = form.show("bankroll_buy_ins", "The same in buy-ins", buy_ins, theme.TENTHS)
    ruin = IF(given(bankroll), RISK_OF_RUIN.cell(sample.win_rate, sample.sd, bankroll), "")
    form.show(
        "ruin_chance", "Risk of ruin on your bankroll", ruin, _CHANCE, "of ever losing it all"
    )

    form.header("From", "To")
    for percent in _RANGES:
        label = f"{percent}% of runs end"
        ends = form.show_each(label, sample.ends(percent), _SIGNED_WHOLE, "bb")
        ends.named(f"range_{percent}")
    low, high = (xl.FIXED(end, 0) for end in ends.each())

    swings = join(
        join(
            "Over ", xl.FIXED(sample.hands, 0), " hands you expect ", xl.FIXED(expected, 0), " bb"
        ),
        join(f", and {_RANGES[-1]}% of runs end between ", low, " and ", high, " bb."),
        join(" The chance of being down at the end is ", _chance_text(down), "."),
    )
    enough = join(
        join(" To keep the risk of ever going broke to ", risk * 100, "% you need "),
        join(xl.FIXED(needed, 0), " bb, or ", xl.FIXED(buy_ins, 1), " buy-ins."),
    )
    advice = IF(winning, enough, " Without a positive win rate, no bankroll lasts for ever.")
    form.verdict("variance_verdict", join(swings, advice), lines=4, line=verdict_line)


def _chance_text(chance: Expr) -> Expr:
    """Rounding must not make a chance look impossible or certain."""
    least = Expr.of(0.001)
    return cases(
        (chance < least, join("under ", percent_text(least))),
        (chance > 1 - least, join("over ", percent_text(1 - least))),
        otherwise=percent_text(chance),
    )


def _add_chart(book: Book, form: Form, sample: Sample, place: Area) -> None:
    page = book.workings(
        "Range of results", "The range, hand by hand", "The figures behind the chart.", [14] * 8
    )
    for row, percent in enumerate(_RANGES, 4):
        page.put(row, 1, f"Standard deviations either side that hold {percent}% (fixed)")
        reach = round(NormalDist().inv_cdf(0.5 + percent / 200), 12)
        page.put(row, 5, reach, theme.VALUE.but(format="0.000")).named(f"reach_{percent}")

    table = SheetTable(page, 5 + len(_RANGES), _STEPS + 1, form)
    steps = [step / _STEPS for step in range(_STEPS + 1)]
    played = table.add("Share played", steps, theme.WHOLE_PERCENT)
    hands = table.add("Hands", played.cell * sample.hands, theme.WHOLE)
    so_far = sample._replace(hands=hands.cell)
    lines = [
        ChartSeries("Expected", hands, table.add("Expected (bb)", so_far.expected, _SIGNED_WHOLE))
    ]
    looks = zip(_RANGES, (theme.SERIES[2], theme.SERIES[1]), (True, False), strict=True)
    for percent, colour, inner in looks:
        for side, end in zip(("low", "high"), so_far.ends(percent), strict=True):
            column = table.add(f"{percent}% {side} (bb)", end, _SIGNED_WHOLE)
            name = f"{percent}% of results" if side == "low" else None
            lines.append(ChartSeries(name, hands, column, colour, "dotted" if inner else "dashed"))
    table.add("Chance down", IF(hands.cell > 0, so_far.chance_down, 0), _CHANCE)
    table.body.named("range_of_results")
    page.freeze(table.body)
    x, y = Axis("Hands played", theme.WHOLE, 0), Axis("Result (bb)", theme.WHOLE)
    add_chart(place, "The range of results", x, y, lines)
