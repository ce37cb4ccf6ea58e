"""The turn: another solver's values, and every figure worked out afresh from the tables."""

from functools import cache

import numpy as np
import pytest
from pytest import approx

import foldeq_xl as fe
from foldeq_xl import udfs
from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.cells import CellError
from foldeq_xl.catalog.evaluate import evaluate
from foldeq_xl.core import budget
from foldeq_xl.solvers.postflop import solving
from tests.cards import naive
from tests.reference import reference
from tests.solvers.walker import cards_of, rows

ARGUMENTS = "oop", "ip", "board", "pot", "stack", "bet_sizes", "raise_multiple"
BOARD = "Kh9h4c2s"
OOP = {"9s9c": 1, "AhQh": 0.5, "JhTh": 1, "QsJs": 0.75, "KsQd": 0.3}
IP = {"KsQs": 1, "AhKd": 0.4, "TsTd": 1, "5h3h": 0.6}
RIVERS = [rank + suit for rank in "23456789TJQKA" for suit in "shdc" if rank + suit not in BOARD]
SMALL = naive.text(OOP), naive.text(IP), BOARD, 100, 400, [0.5], 3


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=case["name"], marks=[pytest.mark.slow] * (place > 3))
        for place, case in enumerate(reference("turn"))
    ],
)
def test_values_match_postflop_solver(case):
    game = [case[name] for name in ARGUMENTS]
    assert fe.turn_ev(*game) == approx(case["oop_value_chips"], abs=0.005 * case["pot"])
    first = [row["chips"] for row in rows(fe.turn_summary(*game)) if not row["line"]]
    assert first == [float(name.partition(" ")[2] or 0) for name in case["root_frequencies"]]


class Turn:
    """The game by its written rules, for one bet size. A line is a tuple of actions and a card."""

    def __init__(self, pot, stack, size, multiple):
        self.pot, self.stack, self.size, self.multiple = pot, stack, size, multiple
        self.game = naive.text(OOP), naive.text(IP), BOARD, pot, stack, [size], multiple

    @cache  # noqa: B019
    def table(self, line):
        return {row["combo"]: row for row in rows(fe.turn_strategy(*self.game, ", ".join(line)))}

    def options(self, street, before):
        """What each action brings this street's bet to, when each has put in ``before``."""
        left = self.stack - before
        bet = min(self.size * (self.pot + 2 * before), left)
        if street in ((), ("check",)) and left:
            return {"check": 0, "bet": bet}
        if street[-1:] == ("bet",):
            raises = (
                {"raise": min(self.multiple * bet, left)} if self.multiple and bet < left else {}
            )
            return {"fold": 0, "call": bet} | raises
        if street[-1:] == ("raise",):
            return {"fold": bet, "call": min(self.multiple * bet, left)}
        return {}

    def value(self, me, hand, theirs, line=(), street=(), before=0, level=0, *, best):
        """Chips collected less all chips put in, summed over the weights in ``theirs``."""
        if not theirs:
            return 0
        is_mine, river = len(street) % 2 == me, [step for step in line if step in RIVERS]
        if street[-1:] == ("fold",):
            return sum(theirs.values()) * (
                self.pot * is_mine + (before + level) * (2 * is_mine - 1)
            )
        if options := self.options(street, before):

            def after(action, theirs):
                onward = (*line, action), (*street, action), before, options[action]
                return self.value(me, hand, theirs, *onward, best=best)

            def share(combo, action):
                row = self.table(line)[combo]
                return next(row[name] for name in row if name.startswith(action))

            if not is_mine:
                parts = {a: {o: w * share(o, a) for o, w in theirs.items()} for a in options}
                return sum(after(a, {o: w for o, w in parts[a].items() if w}) for a in options)
            if best:
                return max(after(action, theirs) for action in options)
            return sum(share(hand, a) * after(a, theirs) for a in options if share(hand, a))
        if river:
            won = sum(w * pot_share(hand, other, *river) for other, w in theirs.items())
            return won * (self.pot + 2 * (before + level)) - sum(theirs.values()) * (before + level)
        return sum(
            self.value(me, hand, without(theirs, card), (*line, card), (), level, best=best) / 44
            for card in RIVERS
            if card not in hand
        )

    def game_value(self, me, *, best=False):
        ours, theirs = (IP, OOP) if me else (OOP, IP)
        deals = sum(w * sum(without(theirs, hand).values()) for hand, w in ours.items())
        values = (w * self.value(me, h, without(theirs, h), best=best) for h, w in ours.items())
        return sum(values) / deals


def without(hands, cards):
    return {hand: weight for hand, weight in hands.items() if not cards_of(hand) & cards_of(cards)}


@cache
def strength(hand, river):
    return naive.best_hand(cards_of(hand + BOARD + river))


def pot_share(hand, other, river):
    ours, theirs = strength(hand, river), strength(other, river)
    return (ours > theirs) + (ours == theirs) / 2


@pytest.mark.parametrize(
    "turn",
    [
        pytest.param(Turn(100, 150, 0.75, 0), id="a river bet that the stack caps"),
        pytest.param(Turn(40, 55, 0.5, 3), id="raises, all in on the turn", marks=pytest.mark.slow),
        pytest.param(Turn(10, 90, 0.5, 2.5), id="raises on both streets", marks=pytest.mark.slow),
    ],
)
def test_the_published_strategies_win_the_value_and_cannot_be_exploited(turn):
    assert fe.turn_ev(*turn.game) == approx(turn.game_value(0), abs=1e-6 * turn.pot)
    best = turn.game_value(0, best=True) + turn.game_value(1, best=True)
    assert 0 <= best / turn.pot - 1 <= 0.005
    for hand, row in turn.table(()).items():
        theirs = without(IP, hand)
        ev = turn.value(0, hand, theirs, best=False) / sum(theirs.values())
        assert row["ev"] == approx(ev, abs=1e-6 * turn.pot)
        assert row["equity"] == approx(fe.range_equity(hand, naive.text(IP), BOARD))


def test_a_river_decision_has_the_ranges_that_came_to_it_without_the_card():
    line = "bet, call, Th, bet"
    table = fe.turn_strategy(*SMALL, line)
    assert table.weight.sum() == approx(fe.range_combos(fe.turn_range(*SMALL, "bet, call"), "Th"))
    assert fe.turn_range(*SMALL, "bet, call, Th") == fe.range_minus(
        fe.turn_range(*SMALL, "bet, call"), "JhTh"
    )
    bets = fe.turn_range(*SMALL, line)
    for row in rows(table):
        if not np.isnan(row["ev"]):
            assert row["equity"] == approx(fe.range_equity(row["combo"], bets, BOARD + "Th"))
    assert dict(zip(table.combo, table.holding, strict=True))["5h3h"] == "flush"


def test_with_every_bet_locked_out_the_value_is_the_equity():
    lines = "bet", "check, bet", "check, check, bet", "check, check, check, bet"
    value = fe.turn_ev(*SMALL, [(line, "none") for line in lines])
    assert value == approx(100 * fe.range_equity(*SMALL[:3]))


def test_the_summary_is_of_the_turn_alone():
    lines = {row["line"] for row in rows(fe.turn_summary(*SMALL[:6]))}
    assert lines == {"", "check", "bet 50%", "check, bet 50%"}


@pytest.mark.parametrize(
    "typed", ["b/c/7H/b", "bet-call-7h-bet", "bet 50, call, river 7♥, bet 100", "b50,c,7h,b50"]
)
def test_lines_through_a_card(typed):
    with pytest.raises(fe.DomainError, match='after "bet 50%, call, 7h, bet 50%"'):
        fe.turn_range(*SMALL, f"{typed}, dance")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"line": "bet, call"}, 'must name the river card after "bet 50%, call"'),
        ({"line": "check, check, check"}, 'must name the river card after "check, check"'),
        ({"line": "bet, call, Kh"}, "already on the board"),
        ({"line": "bet, 7h"}, "where IP can fold, call or raise"),
        ({"line": "bet, fold, 7h"}, "when the hand is over"),
        ({"line": "bet, call, 7h, 8h"}, "where OOP can check or bet 50%"),
        ({"line": "bet, call", "stack": 50}, "ends the hand"),
        ({"board": BOARD + "7d"}, "board must be 4 cards, not 5"),
    ],
)
def test_clear_errors(changes, error):
    cells = dict(zip((*ARGUMENTS, "line"), (*SMALL, None), strict=True)) | changes
    assert error in udfs.TURN_STRATEGY(*cells.values())


def test_a_game_over_the_budget_is_refused_before_it_is_built(monkeypatch):
    monkeypatch.setattr(solving, "Streets", None)
    refusal = udfs.TURN_EV("random", "random", BOARD, 100, 2000, "33%, 75%, 150%", 3)
    assert refusal == (
        "#NUM! this would take too long for one formula; "
        "use fewer bet_sizes, or give just one size in later_sizes, or leave out raise_multiple, "
        "or use narrower ranges"
    )


def test_cells_about_one_game_share_one_solve(monkeypatch):
    value = fe.turn_ev(*SMALL)
    monkeypatch.setattr(solving, "Training", None)
    fe.turn_summary(*SMALL)
    fe.turn_strategy(*SMALL, "bet")
    assert fe.turn_ev(*SMALL[:2], "2s 4c 9h Kh", 1, 4, "50%", "3x") == approx(value / 100)


def test_a_kept_solution_does_not_change_what_is_refused():
    game = ["9h9c", "AsAh", "Ks9d7c4h", 1, 1, 1]

    def answers(work):
        return not isinstance(evaluate(FUNCTIONS["TURN_EV"], game, work), CellError)

    def answers_afresh(work):
        solving.SOLVES.forget()
        return answers(work)

    budgets = np.geomspace(2_000, 200_000, 25)
    afresh = list(map(answers_afresh, budgets))
    assert not afresh[0]
    assert afresh[-1]
    assert list(map(answers, budgets)) == afresh


@pytest.mark.parametrize(
    ("stack", "river"), [(250, ["bet 50%", "all in", "call"]), (120, ["bet 50%", "call"])]
)
def test_river_bets_and_raises_are_capped_at_what_the_turn_left(stack, river):
    steps = ["bet", "call", *river]
    locks = [(", ".join(steps[: end + 1]), "random") for end in range(len(steps))]
    game, pot = (*SMALL[:4], stack, [0.5], 3), 100 + 2 * stack
    assert fe.turn_ev(*game, locks) == approx(pot * fe.range_equity(*SMALL[:3]) - stack)
    table = fe.turn_strategy(*game, "bet, call, 7h", locks)
    assert table.ev == approx(pot * table.equity - (stack - 50))


@pytest.mark.parametrize("stack", range(41, 60))
def test_rounding_leaves_nothing_to_bet_after_an_all_in(stack):
    game = *SMALL[:3], 70, stack, 0.3, 3
    assert "ends the hand" in udfs.TURN_STRATEGY(*game, "bet, raise, call")


def test_a_spill_over_the_budget_is_refused_before_any_game_is_built(monkeypatch):
    monkeypatch.setattr(solving, "Streets", None)
    with pytest.raises(fe.DomainError, match="give each of these 60 games its own formula"):
        fe.turn_ev("random", "random", BOARD, 100, np.arange(300, 360), [0.5])


def test_the_games_of_one_formula_add_up():
    def value(stack):
        return fe.turn_ev("9h9c", "AsAh", "Ks9d7c4h", 100, stack, [1])

    with budget.limited_to(100_000):
        value(100)
        with pytest.raises(fe.DomainError, match="its own formula"):
            list(map(value, range(50, 100)))
