"""The solved game, against best responses worked out apart and against the push/fold solver."""

import numpy as np
import pytest
from pytest import approx

import foldeq_xl as fe
from foldeq_xl import udfs
from foldeq_xl.solvers.preflop import learning, solving
from foldeq_xl.solvers.preflop.betting import Move, State
from foldeq_xl.solvers.preflop.game import read_game
from foldeq_xl.solvers.preflop.locks import Locks
from foldeq_xl.solvers.preflop.tree import usual_actions
from tests.solvers.preflop import published_model as model


class HeadsUp:
    """Walks a solution by plain recursion, with its own count of the chips."""

    def __init__(self, depth, rake=0, cap=0):
        self.depth, self.rake = depth, lambda pot: min(rake * pot, cap)
        root = State.first(read_game(f"heads-up {depth}bb, rake {100 * rake}% cap {cap}"))
        question = solving.PreflopQuestion(
            root, tuple(usual_actions(root)), np.ones(338).tobytes(), Locks()
        )
        self.answers = solving.solved(question).answers

    def value(self, hero, is_best):
        ranges = np.ones((2, 169))
        return np.average(self.at((), [0.5, 1], ranges, hero, is_best), weights=model.COMBOS)

    def at(self, line, bets, ranges, hero, is_best):
        """What each of hero's hands wins from here, times the chance that villain gets here."""
        seat = len(line) % 2
        if (line, seat) not in self.answers:
            return self.met(ranges, hero) * self.when_called(line, bets[0], ranges, hero)
        values, answer = [], self.answers[line, seat]
        for action, hands in zip(answer.actions, answer.strategy, strict=True):
            after = ranges.copy()
            after[seat] *= hands + 1e-7
            if action.move is Move.FOLD:
                values.append(self.met(after, hero) * bets[seat] * (-1 if seat == hero else 1))
            else:
                raised = [action.to if each == seat else bets[each] for each in (0, 1)]
                values.append(self.at((*line, action), raised, after, hero, is_best))
        if seat != hero:
            return sum(values)
        return np.max(values, axis=0) if is_best else (answer.strategy * values).sum(axis=0)

    def met(self, ranges, hero):
        return model.matchups()[1] @ ranges[1 - hero] / 1225

    def when_called(self, line, bet, ranges, hero):
        raisers = [each.seat for each in line if each.move in (Move.RAISE, Move.ALL_IN)]
        init = 0 if not raisers else 1 if raisers[-1] == hero else -1
        pot = 2 * bet
        spr = (self.depth - bet) / pot
        rake = (self.rake(pot) + self.rake(pot * (1 + 2 * min(spr, 1)))) / 2
        share = model.shares(ranges[hero], ranges[1 - hero], spr, init, pos=1 - 2 * hero)
        return share * (pot - rake) - bet


@pytest.mark.parametrize("game", [(12,), (30,), (100, 0.05, 3)])
def test_neither_seat_gains_by_a_best_response_that_is_worked_out_apart(game):
    walk = HeadsUp(*game)
    values = [walk.value(seat, is_best=False) for seat in (0, 1)]
    gains = [walk.value(seat, is_best=True) - values[seat] for seat in (0, 1)]
    assert min(gains) >= 0 and max(gains) < 0.01
    if not game[1:]:
        assert sum(values) == approx(0, abs=0.01)


def test_the_evs_in_cells_are_those_of_that_walk():
    walk, table = HeadsUp(30), fe.preflop_strategy("SB", "heads-up 30bb")
    stated = table.call * table.ev_call + table.raise_2 * table.ev_raise_2 - 0.5
    assert stated == approx(walk.at((), [0.5, 1], np.ones((2, 169)), 0, False), abs=0.05)


def agreement(ours, theirs):
    return np.average(
        (fe.range_grid(ours) > 0.5).ravel() == (fe.range_grid(theirs) > 0.5).ravel(),
        weights=model.COMBOS,
    )


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [([5] * 6, []), ([4, 5, 3, 5.5], []), ([5, 3, 4.5, 5], [50, 30, 20])],
)
def test_with_no_room_to_raise_small_it_is_the_push_fold_solver(stacks, payouts):
    """Under 36% of these stacks is no legal raise, so only the small blind's limp has to go."""
    game, locks = "ante 0.125", [["SB limp", "none"]]
    for spot, seat, all_in in (
        ("CO all in", "CO", []),
        ("SB all in", "SB", []),
        ("CO all in, BB call", "BB", ["CO"]),
        ("BTN all in, BB call", "BB", ["BTN"]),
    ):
        ours = fe.preflop_range(spot, game, stacks, payouts, locks=locks)
        theirs = fe.push_fold_range(stacks, payouts or [1], 1, seat, all_in, ante=0.125)
        assert agreement(ours, theirs) >= 0.97, spot


def test_locked_to_push_or_fold_it_is_the_heads_up_nash_solution():
    locks = [["SB limp", "none"], ["SB raise", "none"]]
    push = fe.preflop_range("SB all in", "heads-up 10bb", locks=locks)
    call = fe.preflop_range("SB all in, BB call", "heads-up 10bb", locks=locks)
    assert agreement(push, fe.nash_push(10)) >= 0.98 and agreement(call, fe.nash_call(10)) >= 0.98


def test_a_call_for_all_the_chips_is_priced_by_exact_equity_with_side_money_returned():
    """The big blind adds 11 to a pot of 12 + 12 + 0.5 + 1 ante. The button's other 18 go back."""
    gains = fe.preflop_grid(
        "BTN all in, BB call", "bb ante", [30, 20, 13], locks=[["BTN all in", "TT+,AK"]]
    )
    assert gains == approx(fe.equity_grid("TT+,AK")[0] * 25.5 - 11, abs=0.01)


def test_with_prizes_that_call_is_priced_by_icm():
    def worth(*stacks):
        return fe.icm_equity(stacks, [65, 35])[2]

    won, lost, folded = worth(18, 19.5, 24.5), 0, worth(31.5, 19.5, 11)
    locks = [["BTN all in", "AA"], ["BTN all in, SB call", "none"]]
    gains = fe.preflop_grid("BTN all in, BB call", "3 max", [30, 20, 12], [65, 35], locks=locks)
    equity = fe.range_equity("KK", "AA")
    assert gains[1, 1] == approx(equity * won + (1 - equity) * lost - folded, abs=0.05)


def test_a_game_that_does_not_settle_is_not_available(monkeypatch):
    monkeypatch.setattr(learning, "CHECKS", [2])
    solving.SOLVES.forget()
    with pytest.raises(fe.NoAnswerError, match="did not settle"):
        fe.preflop_strategy("BTN", "6 max 61bb")
    assert udfs.PREFLOP_RANGE("BTN raise", "6 max 61bb").startswith("#N/A")
    solving.SOLVES.forget()
