"""How a game is to be solved, and what that will cost. It is counted without building the game."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.deck import Cards
from foldeq_xl.core import budget
from foldeq_xl.solvers.postflop.betting import Rules, State
from foldeq_xl.solvers.postflop.buckets import Detail
from foldeq_xl.solvers.postflop.hands import Hands
from foldeq_xl.solvers.postflop.locks import LockRow
from foldeq_xl.solvers.postflop.streets import LikeRivers
from foldeq_xl.solvers.postflop.suits import Suits

ONE_STREET, EXACT, BUCKETED = 0.0005, 0.005, 0.02
"""The most that the two players together may be able to gain, in starting pots."""

FLOP_STEPS = 100
"""A flop takes at least these, to settle its rarer lines."""

_FINE, _COARSE = Detail(64, 6, 16), Detail(48, 5, 12)
_MANY_ROWS = 700
_PER_RUNOUT = 100
"""What a runout's showdown costs beyond its hands, in hands."""
MOST_EXACT = 7_000_000
"""A flop whose every bet is all in has no buckets, up to this many numbers."""


class PostflopQuestion(NamedTuple):
    """All that a solution depends on."""

    rules: Rules
    oop: bytes
    ip: bytes
    board: Cards
    locks: tuple[LockRow, ...]

    def hands(self) -> Hands:
        weights = np.frombuffer(self.oop), np.frombuffer(self.ip)
        locked = [np.frombuffer(row.hands) for row in self.locks if isinstance(row.hands, bytes)]
        is_merged = len(self.board) < 5 and not any(row.place.dealt for row in self.locks)
        return Hands(weights, self.board, Suits(self.board, [*weights, *locked], is_merged))

    @property
    def advice(self) -> str:
        """What would make the game smaller."""
        rules = self.rules
        drops = {
            "use fewer bet_sizes": len(rules.sizes) > 1,
            "give just one size in later_sizes": len(rules.later_sizes) > 1,
            "leave out raise_multiple": rules.raise_multiple,
            "use narrower ranges": True,
        }
        return ", or ".join(drop for drop, helps in drops.items() if helps)


class Plan(NamedTuple):
    target: float
    detail: Detail | None
    """None if every hand and card is exact."""
    draft_share: float
    """If under 1, it is first solved with like rivers as one, in this share of the work."""
    rows: list[int]
    """Each player's, by street."""
    setup_work: float
    step_work: float
    usual_steps: float

    @staticmethod
    @lru_cache(maxsize=64)
    def of(question: PostflopQuestion) -> "Plan":
        rules, hands, rows = question.rules, question.hands(), _rows(question.rules)
        if len(rows) == 1:
            return _one_street(hands, rows)
        if rules.streets == 2:
            has_river_locks = any(row.place.state.street for row in question.locks)
            return _exact(hands, rows, has_draft=not has_river_locks)
        only_all_in = {*rules.sizes, *rules.later_sizes} == {rules.stack}
        if only_all_in and _numbers(hands, rows) <= MOST_EXACT:
            return _exact(hands, rows, has_draft=False)._replace(usual_steps=FLOP_STEPS)
        return _bucketed(hands, rows)

    @property
    def usual_work(self) -> float:
        return self.setup_work + self.usual_steps * self.step_work

    @property
    def most_steps(self) -> int:
        """After these the game is left unsolved, and its cell says how near it came."""
        return int((0.3 if self.target == ONE_STREET else 0.85) * budget.FULL / self.step_work)


def _one_street(hands: Hands, rows: list[int]) -> Plan:
    held, pairs = sum(map(len, hands.held)), len(hands.held[0]) * len(hands.held[1])
    setup, step = 3000 + 0.01 * pairs, 60 + 3e-5 * rows[0] * pairs
    if len(hands.board) == 5:
        step = 60 + 0.009 * rows[0] * held
    elif len(hands.board) == 3:
        setup += len(hands.runouts(1)) * (400 + held + 0.01 * pairs)
    return Plan(ONE_STREET, None, 1, rows, setup, step, 95 * rows[0] ** (1 / 3))


def _exact(hands: Hands, rows: list[int], has_draft: bool) -> Plan:
    numbers = _numbers(hands, rows)
    share = LikeRivers(hands).count / len(hands.runouts(1)) if has_draft else 1
    steps = 21 * sum(rows) ** (1 / 3) * min(share + 0.15, 1)
    return Plan(
        EXACT, None, share, rows, 3000 + 0.6 * numbers / rows[-1], 300 + 0.007 * numbers, steps
    )


def _numbers(hands: Hands, rows: list[int]) -> int:
    """In the two players' arrays for the river."""
    runouts = len(hands.runouts(1)) * (48 if len(hands.board) == 3 else 1)
    return rows[-1] * runouts * (sum(map(len, hands.held)) + _PER_RUNOUT)


def _bucketed(hands: Hands, rows: list[int]) -> Plan:
    (oop, ip), turns = map(len, hands.held), len(hands.runouts(1))
    buckets, classes, strengths = _COARSE if rows[-1] > _MANY_ROWS else _FINE
    buckets = min(buckets, max(oop, ip))
    step = 500 + turns * (
        buckets + 0.0125 * (2 * buckets * rows[1] + classes * strengths * rows[-1])
    )
    setup = turns * (1500 + 5 * (oop + ip) + 0.012 * oop * ip)
    steps = max(FLOP_STEPS, 13 * sum(rows) ** (1 / 3))
    return Plan(BUCKETED, Detail(buckets, classes, strengths), 1, rows, setup, step, steps)


def _rows(rules: Rules) -> list[int]:
    """By street: the rows of a player's arrays. Lines with the same pot are counted as one."""
    rows, lines, firsts = [], Counter([1.0]), {1.0: State(rules)}
    while lines:
        later, actions = Counter[float](), 0
        next_firsts = {}
        for pot, count in lines.items():
            ends = [each.after(a) for each in firsts[pot].decisions() for a in each.options()]
            actions += count * len(ends)
            for dealt in filter(None, map(State.next_street, ends)):
                if dealt.options():
                    later[key := round(dealt.pot, 9)] += count
                    next_firsts[key] = dealt
        rows.append(lines.total() + actions // 2)
        lines, firsts = later, next_firsts
    return rows
