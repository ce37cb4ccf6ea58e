"""The flop: postflop-solver's figures, games whose answers are exact, and what a player reads."""

import json

import numpy as np
import pytest
from pytest import approx

import foldeq_xl as fe
from foldeq_xl import udfs
from foldeq_xl.solvers.postflop import plans, solving, suits
from tests.tools import shared

ARGUMENTS = "oop", "ip", "board", "pot", "stack", "bet_sizes", "raise_multiple"
SMALL = "99,44,AK,QJs,65s", "KQ,KJs,TT,AhQh,T9s", "Kh9h4c", 100, 400, [0.5], 3


def forget():
    solving.SOLVES.forget()
    plans.Plan.of.cache_clear()


@pytest.mark.parametrize(
    "place", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (0, 2, 3, 4))]
)
def test_it_is_close_to_postflop_solver(place):
    case = json.loads(shared("reference/flop.json").read_bytes())[place]
    game, later = [case[name] for name in ARGUMENTS], case.get("later_bet_sizes", ())
    value = fe.flop_ev(*game, later_sizes=later)
    assert value == approx(case["oop_value_chips"], abs=0.005 * case["pot"])

    misses = []
    for line, theirs in case["combo_evs"].items():
        if line in ("", "check") or case["frequencies"]["check"][line.split(", ")[1]] > 0.01:
            combos, *evs = fe.action_ev(*game, line, later_sizes=later)
            off = 100 * np.transpose(evs) / case["pot"] - [theirs["evs"][each] for each in combos]
            misses += abs(off - off.mean(axis=1, keepdims=True)).max(axis=1).tolist()
    assert np.median(misses) < 1 and np.quantile(misses, 0.95) < 5


@pytest.mark.parametrize("board", ["Kh9h4c", "8s8d3h", "Qd8d4d"])
def test_with_no_bets_the_value_is_the_equity(board):
    ranges = "BB call v BTN", "UTG open"
    value = fe.flop_ev(*ranges, board, 100, 400, "none")
    assert value == approx(100 * fe.range_equity(*ranges, board), abs=1e-4)


def test_a_shove_and_its_call_are_priced_exactly():
    """Nobody may check, so nothing is left to the later streets."""
    game, locks = (*SMALL[:4], 150, "all in"), [("bet", "random")]
    table = fe.action_ev(*game, 0, "bet", locks)
    for combo, fold, call in zip(*table, strict=True):
        assert (fold, call) == approx(
            (0, 400 * fe.range_equity(combo, SMALL[0], SMALL[2]) - 150), abs=1e-3
        )


def test_when_every_bet_is_all_in_no_card_is_bucketed(monkeypatch):
    """A set shoves, as an overpair that sees the cards for free would draw out 9% of the time."""
    monkeypatch.setattr(solving, "bucketed_streets", None)
    game = "9h9c", "AsAh", "Ks9d4c", 100, 100, "all in"
    table, equity = fe.action_ev(*game), fe.range_equity(*game[:3])
    assert (table.bet_100[0], fe.flop_ev(*game)) == approx((100, 100), abs=0.5)
    assert 100 * equity <= table.check[0] <= 100 - 100 * 2 / 45 + 0.5


def test_the_nuts_or_air_bets_three_streets_as_the_theory_says():
    """Quads or nothing, against a full house. Each pot bet lets the range grow by half again."""
    oop, ip = "KsKh,3h2h:0.5,3d2d:0.5,3c2c:0.5,3s2s:0.5", "AsAh"
    locked_in = fe.flop_ev(oop, ip, "KdKcAd", 100, 1300, [1], later_sizes="none")
    assert locked_in == approx(100 / 3 * 1.5, abs=2.5)
    assert fe.flop_ev(oop, ip, "KdKcAd", 100, 1300, [1]) > locked_in + 15


@pytest.mark.slow
def test_buckets_are_close_to_every_card_dealt(monkeypatch):
    game = "TT,AKs", "88,99,A5s,76s", "8s8d3s", 100, 200, [0.75]
    estimate = fe.flop_ev(*game)
    exact = plans.Plan(plans.EXACT, None, 1, [5, 15, 30], 0, 100, 1)
    monkeypatch.setattr(plans.Plan, "of", lambda _: exact)
    solving.SOLVES.forget()
    assert fe.flop_ev(*game) == approx(estimate, abs=0.5)
    solving.SOLVES.forget()


def test_locking_a_decision_to_its_own_solution_leaves_the_value_alone():
    table = fe.flop_strategy(*SMALL)
    bets = ",".join(
        f"{c}:{share}" for c, share in zip(table.combo, table.bet_50, strict=True) if share
    )
    assert fe.flop_ev(*SMALL, [("bet", bets)]) == approx(fe.flop_ev(*SMALL), abs=0.3)


def test_a_lock_on_the_flop_is_exploited():
    locks = [("bet, call", "none"), ("bet, raise", "none")]
    assert fe.action_ev(*SMALL, "", locks).bet_50 == approx(100)


@pytest.mark.parametrize("cards", ["", "2s", "2s7d"])
def test_action_evs_are_the_strategy_s_ev_taken_apart(cards):
    game = *SMALL[:2], SMALL[2] + cards, *SMALL[3:]
    strategy = (fe.flop_strategy, fe.turn_strategy, fe.river_strategy)[len(cards) // 2]
    for line in "", "check", "bet":
        shares, evs = strategy(*game, line), fe.action_ev(*game, line)
        assert evs._fields == ("combo", *shares._fields[5:])
        assert evs.combo.tolist() == shares.combo.tolist()
        settled = ~np.isnan(shares.ev)
        mixed = (np.array(shares[5:]) * evs[1:]).sum(axis=0)
        assert (settled.any() or line) and mixed[settled] == approx(shares.ev[settled], abs=1e-4)


def test_action_evs_on_the_river_by_hand():
    """Queens call half the time: aces win 100 or 200 by betting, and air breaks even."""
    table = fe.action_ev("AA,33", "QQ", "Ks9d7c4h2s", 100, 100, [1])
    assert 100 <= table.check[0] < table.bet_100[0] == approx(150, abs=0.5)
    assert (table.check[-1], table.bet_100[-1]) == approx((0, 0), abs=0.5)


def test_a_combo_that_the_solution_plays_otherwise_still_has_its_evs():
    game = (
        "AA,33",
        "QQ",
        "Ks9d7c4h2s",
        100,
        100,
        [1],
        0,
        "check, bet",
        [("check, bet", "random"), ("bet", "AA")],
    )
    assert set(fe.river_strategy(*game).combo) < set((table := fe.action_ev(*game)).combo)
    assert (table.combo[-1][0], table.call[-1], table.call[0]) == ("A", approx(200), approx(-100))


def test_later_sizes_are_for_later_streets_only():
    turn = *SMALL[:2], SMALL[2] + "2s", *SMALL[3:]
    assert fe.turn_ev(*turn, later_sizes=[0.5]) == fe.turn_ev(*turn)
    river = fe.turn_strategy(*turn, "check, check, 7d", later_sizes="25%, 100%")
    assert river._fields[5:] == ("check", "bet_25", "bet_100")
    assert "bet 50%" in fe.turn_summary(*turn, later_sizes="25%").action


@pytest.mark.parametrize("board", ["Qd8d4d", "Qd8d4d2d", "Qd8d4c2c"])
def test_merging_suits_changes_no_answer(monkeypatch, board):
    game = "AA,88,AK,JTs", "KK,AQ,44,76s", board, 100, 200, [0.75], 0
    line = "check, check, 9s" * (len(board) == 8)
    merged = fe.action_ev(*game), fe.action_ev(*game, line)
    monkeypatch.setattr(plans, "Suits", lambda board, ranges, _: suits.Suits(board, ranges, False))
    forget()
    plain = fe.action_ev(*game), fe.action_ev(*game, line)
    forget()
    for ours, theirs, within in zip(merged, plain, (1, 4), strict=True):
        checks = [table.check[np.argsort(table.combo)] for table in (ours, theirs)]
        assert sorted(ours.combo) == sorted(theirs.combo)
        assert np.nanmedian(abs(checks[0] - checks[1])) < within


def test_on_a_merged_river_each_suit_keeps_its_own_blockers():
    game = "AA,88,AK,JTs", "KK,AQ,44,76s", "Qd8d4d2d", 100, 200, [0.75], 0
    table, theirs = (
        fe.turn_strategy(*game, "check, check, Ac"),
        fe.turn_range(*game, "check, check, Ac"),
    )
    assert table.combo.size and not any("Ac" in combo for combo in table.combo)
    for combo, equity in zip(table.combo, table.equity, strict=True):
        assert np.isnan(equity) or equity == approx(
            fe.range_equity(combo, theirs, game[2] + "Ac"), abs=1e-5
        )


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"line": "bet, call"}, "ends the flop; to go on, give each player's FLOP_RANGE"),
        ({"line": "bet, call, 7h"}, "when the flop's betting is over"),
        ({"locks": [["check, check, bet", "none"]]}, "when the flop's betting is over"),
        ({"later_sizes": "lots"}, 'later_sizes must be sizes such as "50%, all in"'),
        ({"later_sizes": 75}, "for 75 percent type 75%"),
        ({"board": "Kh9h4c2s"}, "board must be 3 cards, not 4"),
    ],
)
def test_clear_errors(changes, error):
    cells = dict(zip(ARGUMENTS, SMALL, strict=True)) | dict.fromkeys(
        ("line", "locks", "later_sizes")
    )
    assert error in udfs.FLOP_STRATEGY(*(cells | changes).values())


def test_a_game_over_the_budget_is_refused_before_it_is_built(monkeypatch):
    monkeypatch.setattr(solving, "bucketed_streets", None)
    refusal = udfs.FLOP_EV("random", "random", "Ks7d2c", 10, 2000, "25%, 50%, 100%, 200%", 3)
    assert refusal.startswith("#NUM! this would take too long for one formula; use fewer bet_sizes")


def test_every_cell_about_a_flop_shares_its_solve(monkeypatch):
    fe.flop_ev(*SMALL)
    monkeypatch.setattr(solving, "TwoPlayerGame", None)
    assert {"", "check", "bet 50%"} <= set(fe.flop_summary(*SMALL).line)
    assert fe.range_combos(fe.flop_range(*SMALL, "bet, call")) > 0
    assert len(fe.action_ev(*SMALL, "bet").combo) == fe.range_combos(SMALL[1], SMALL[2])
