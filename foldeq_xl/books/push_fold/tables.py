"""The fixed tables: Nash ranges for each ante and stack, and the calling ranges to choose from."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from foldeq_xl.books.kit import grids, hands, theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.table import FIXED, SheetTable
from foldeq_xl.cards import equity_grid, range_combos
from foldeq_xl.cards.deck import COMBOS, combos
from foldeq_xl.cards.nash import PushFold, nash_grids, nash_push
from foldeq_xl.cards.spelling import write_range
from foldeq_xl.catalog.formula import Expr, xl
from foldeq_xl.core.domains import Floats


class Ante(NamedTuple):
    """In big blinds: what each player posts, and what the big blind posts alone."""

    name: str
    each: float = 0
    big_blind: float = 0

    def solve(self, stack: float) -> PushFold:
        # Chips in the pot belong to nobody, so a big blind ante plays like half of it from each.
        half = self.big_blind / 2
        return nash_grids(stack + half, self.each + half)


ANTES = (
    Ante("None"),
    Ante("0.1bb each", 0.1),
    Ante("0.125bb each", 0.125),
    Ante("Big blind ante", big_blind=1),
)
STACKS = [halves / 2 for halves in range(2, 41)]
RANKING_STACK = 20
_CALLING_PERCENTS = 5, 10, 15, 20, 25, 30, 35, 40, 50, 60, 75

STACK_SIZES, ANTE_NAMES = Expr("stacks"), Expr("ante_names")
ANTES_EACH, BIG_BLIND_ANTES = Expr("antes_each"), Expr("big_blind_antes")
CALLING_NAMES, CALLING_HANDS = Expr("calling_names"), Expr("calling_hands")
EQUITIES, CALLS_LEFT = Expr("equity_table"), Expr("calls_left_table")


class Blind(NamedTuple):
    """One player's tables. ``action`` is also the name of its grid in `PushFold`."""

    action: str
    player: str

    @property
    def rates(self) -> Expr:
        """A row for each hand; a column for each stack, one ante after another."""
        return Expr(f"{self.action}_table")

    @property
    def limits(self) -> Expr:
        """A row for each hand and a column for each ante: the deepest stack played, or 0."""
        return Expr(f"{self.action}_limits")

    @property
    def exceptions(self) -> Expr:
        """For each ante, the hands that one limit does not describe."""
        return Expr(f"{self.action}_exceptions")


BLINDS = Blind("push", "the small blind pushes"), Blind("call", "the big blind calls")


def nash_column(ante_place: Expr, stack_place: Expr) -> Expr:
    return (ante_place - 1) * xl.ROWS(STACK_SIZES) + stack_place


def calling_ranges() -> dict[str, str]:
    """Range text by name: the hands that do best against a shove, nearest to each share."""
    order = np.argsort(-equity_grid(nash_push(RANKING_STACK))[0].ravel())
    shares = np.cumsum([range_combos(hands.NAMES[hand]) for hand in order]) / COMBOS
    ranges = {}
    for percent in _CALLING_PERCENTS:
        best = order[: np.abs(shares - percent / 100).argmin() + 1]
        ranges[f"Best {percent}%"] = write_range(np.isin(combos().hand, best).astype(np.float64))
    return {**ranges, "Any two": "random"}


def write(book: Book) -> None:
    calling = calling_ranges()
    page = book.workings("Lists", "The choices in each list", FIXED, [18] + [40] * 4)
    antes = SheetTable(page, 4, len(ANTES))
    antes.add("Ante", [ante.name for ante in ANTES], name=ANTE_NAMES)
    antes.add("From each player (bb)", [ante.each for ante in ANTES], name=ANTES_EACH)
    antes.add(
        "From the big blind alone (bb)", [ante.big_blind for ante in ANTES], name=BIG_BLIND_ANTES
    )
    ranges = SheetTable(page, antes.body.bottom + 2, len(calling))
    ranges.add("Calling range", list(calling), name=CALLING_NAMES)
    ranges.add("Hands", list(calling.values()), name=CALLING_HANDS)
    SheetTable(page, ranges.body.bottom + 2, len(STACKS)).add(
        "Stack (bb)", STACKS, name=STACK_SIZES
    )
    against = {name: equity_grid(text) for name, text in calling.items()}
    equities, left = ({name: both[part] for name, both in against.items()} for part in (0, 1))
    title = "Exact equity against each calling range"
    hands.fixed_table(book, "Equity", title, equities, "0.00%").named(EQUITIES)
    title = "Combos of each calling range left after blockers"
    hands.fixed_table(book, "Combos left", title, left, "0.0").named(CALLS_LEFT)
    for blind in BLINDS:
        antes.add(f"Exceptions: {blind.action}", _write_blind(book, blind), name=blind.exceptions)


def _write_blind(book: Book, blind: Blind) -> list[str]:
    """Write one player's rates and limits, and return the exceptions for each ante."""
    rates: dict[str, Floats] = {}
    limits, exceptions = {}, []
    for ante in ANTES:
        solved = {
            f"{stack:g}bb, {ante.name.lower()}": getattr(ante.solve(stack), blind.action).ravel()
            for stack in STACKS
        }
        rates |= solved
        runs = [_runs(by_stack >= 0.5) for by_stack in np.transpose(list(solved.values()))]
        limits[ante.name] = np.array([_limit(each) for each in runs])
        varying = [
            f"{name} at {_runs_text(each)}"
            for name, each in zip(hands.NAMES, runs, strict=True)
            if not _limit(each)
        ]
        exceptions.append(f"Hands that vary (bb): {'; '.join(varying) or 'none'}.")

    title = f"How often {blind.player}, by stack and ante"
    table = hands.fixed_table(
        book, f"Nash {blind.action}", title, rates, hands.rate_format(blind.action)
    )
    table.named(blind.rates)
    grids.highlight(table, lambda rate: rate.equals(1), theme.GOOD)
    grids.highlight(table, lambda rate: rate > 0, theme.BAD)
    title = f"The stack up to which {blind.player} (bb), by ante; 0 if it varies"
    hands.fixed_table(book, f"Limits, {blind.action}", title, limits, theme.GENERAL).named(
        blind.limits
    )
    return exceptions


def _runs(is_played: Sequence[bool]) -> list[tuple[float, float]]:
    """The first and last stack of each unbroken run of stacks at which a hand is played."""
    groups = groupby(zip(STACKS, is_played, strict=True), key=lambda pair: pair[1])
    runs = [[stack for stack, _ in group] for played, group in groups if played]
    return [(run[0], run[-1]) for run in runs]


def _limit(runs: list[tuple[float, float]]) -> float:
    """The stack up to which a hand is always played, and beyond which never; 0 if there is none."""
    return runs[0][1] if len(runs) == 1 and runs[0][0] == STACKS[0] else 0


def _runs_text(runs: list[tuple[float, float]]) -> str:
    return ", ".join(f"{low:g}" if low == high else f"{low:g}–{high:g}" for low, high in runs)
