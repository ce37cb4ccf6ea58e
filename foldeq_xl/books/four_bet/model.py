"""What each play is worth with each of the 169 hands, and the advice that follows."""

from collections.abc import Iterator

from foldeq_xl.books.four_bet import ranges, spot
from foldeq_xl.books.four_bet.spot import Working
from foldeq_xl.books.kit import hands, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.table import SheetTable
from foldeq_xl.cards import flop_share
from foldeq_xl.catalog.betting import CALLED_EV
from foldeq_xl.catalog.formula import IF, Expr, join, xl

# Columns of the table, with a row for each hand.
FOLDS, CALLS, SHOVES = Expr("hand_folds"), Expr("hand_calls"), Expr("hand_shoves")
EQUITY, WHEN_CALLED = Expr("hand_equity"), Expr("hand_when_called")
WHEN_SHOVED, SHOVE_GAIN = Expr("hand_when_shoved"), Expr("hand_shove_gain")
FLAT_EV, BEST_EV = Expr("hand_flat_ev"), Expr("hand_best_ev")
CALL_OFF_EV, BLUFF_EV = Expr("hand_call_ev"), Expr("hand_fold_ev")
OPENED, PLAYS, ADVICE = Expr("hand_opened"), Expr("hand_plays"), Expr("hand_advice")

FOUR_BET, CALL, FOLD = "4-bet", "call", "fold"
CLOSE = Expr("close_within")


class _CalledPot:
    """The pot after a call, or after a called 4-bet."""

    def __init__(self, name: str, tables: ranges.FlopTables, cost: Expr, pot: Expr) -> None:
        self._name, self._tables, self._cost, self._formula = name, tables, cost, pot
        parts = "pot", "spr", "shallow", "deep", "rake"
        self._pot, self._spr, self._shallow, self._deep, self._rake = (
            Expr(f"{name}_bet_{part}") for part in parts
        )

    def workings(self) -> Iterator[Working]:
        title, pot, spr = f"{self._name.capitalize()}-bet pot", self._pot, self._spr
        shallow, deep = flop_share.depths(spr)
        rake = (spot.rake(pot) + spot.rake(flop_share.grown(pot, xl.MIN(spr, 1)))) / 2
        yield Working(pot, title, self._formula)
        yield Working(spr, f"{title}: stack behind over it", (spot.BET - self._cost) / pot)
        yield Working(self._shallow, f"{title}: weight of the shallow term", shallow)
        yield Working(self._deep, f"{title}: weight of the deep term", deep)
        yield Working(self._rake, f"{title}: rake", rake)

    def ev(self, table: SheetTable, hand: Expr) -> Expr:
        equity, shallow, deep = (_looked_up(each, hand) for each in self._tables)
        share = equity + self._shallow * shallow + self._deep * deep
        share = table.add(f"Share of the {self._name}-bet pot", share, theme.PERCENT).cell
        return share * (self._pot - self._rake) - self._cost


_CALLED = _CalledPot("three", ranges.AFTER_A_CALL, spot.TO_CALL, spot.POT + spot.TO_CALL)
_RAISED = _CalledPot(
    "four",
    ranges.AFTER_A_FOUR_BET,
    spot.RAISE,
    spot.POT + spot.RAISE + spot.FOUR_BET - spot.THREE_BET,
)
WORKINGS = (
    *_CALLED.workings(),
    *_RAISED.workings(),
    Working(CLOSE, "Plays are close within", xl.ROUND(flop_share.CLOSE * spot.POT, 1)),
)


def every_hand(book: Book, form: Form) -> None:
    widths = [6, 8, 9] + [13] * 17
    page = book.workings("Every hand", "Every hand", "The figures behind the advice.", widths)
    table, hand = hands.workings(page, 4, form)

    def share(title: str, formula: Expr, name: Expr) -> Expr:
        return table.add(title, formula, theme.PERCENT, name).cell

    def ev(title: str, formula: Expr, name: Expr) -> Expr:
        return table.add(title, formula, theme.SIGNED, name).cell

    calling, shoving = (_looked_up(each, hand) for each in (ranges.CALLS, ranges.SHOVES))
    folds = share("Villain folds", xl.MAX(1 - (calling + shoving) * spot.READ_FACTOR, 0), FOLDS)
    calls = share("Villain calls", (1 - folds) * calling / (calling + shoving), CALLS)
    shoves = share("Villain shoves", 1 - folds - calls, SHOVES)
    equity = share("Equity all in", _looked_up(ranges.ALL_IN_EQUITY, hand), EQUITY)
    all_in = CALLED_EV.cell(spot.POT, spot.BET, equity, spot.CALL, spot.RAKE_ALL_IN)
    all_in = ev("EV all in", all_in, WHEN_SHOVED)
    unshoved = folds * spot.POT + calls * ev("EV when called", _RAISED.ev(table, hand), WHEN_CALLED)
    call_off = ev("4-bet, call a shove", unshoved + shoves * all_in, CALL_OFF_EV)
    bluff = ev("4-bet, fold to a shove", unshoved + shoves * giving_up(all_in), BLUFF_EV)
    ev("Gain by calling a shove", all_in - giving_up(all_in), SHOVE_GAIN)

    # The advice is drawn from the figures as they are shown.
    four_bet = ev("Better 4-bet", xl.ROUND(xl.MAX(call_off, bluff), 1), BEST_EV)
    call = ev("Call the 3-bet", xl.ROUND(_CALLED.ev(table, hand), 1), FLAT_EV)
    least = table.add("Close to the best", xl.ROUND(xl.MAX(four_bet, call, 0) - CLOSE, 1)).cell
    evs = {FOUR_BET: four_bet, CALL: call, FOLD: Expr.of(0)}
    listed = join(*(IF(its > least, f"/{play}", "") for play, its in evs.items()))
    plays = table.add("Plays", xl.MID(listed, 2, 20), name=PLAYS).cell
    short = IF(plays.equals("/".join(evs)), "close", plays)
    opened = table.add("Opened", _looked_up(ranges.OPENED, hand), name=OPENED).cell
    table.add("Advice", IF(opened > 0, short, join("(", short, ")")), name=ADVICE)


def giving_up(all_in: Expr) -> Expr:
    """The EV of folding to a shove. After a 4-bet all in there is no folding."""
    return IF(spot.ALL_IN, all_in, -spot.RAISE)


def _looked_up(table: Expr, hand: Expr) -> Expr:
    return xl.INDEX(table, hand, spot.COLUMN)
