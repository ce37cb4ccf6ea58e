"""What a player reads in the four functions."""

import numpy as np
import pytest
from pytest import approx

import foldeq_xl as fe
from foldeq_xl import udfs
from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.cells import CellError
from foldeq_xl.catalog.evaluate import evaluate
from foldeq_xl.hosts.lite.runtime import BUDGET as LITE_BUDGET
from foldeq_xl.solved_games.games import GAMES, solved_spots
from foldeq_xl.solvers.preflop import solving

SHORT = "9 max 22bb, bb ante"


def of(grid, hand):
    return np.ravel(grid)[fe.HAND_NAMES.index(hand)]


def share(*spot, **more):
    return fe.range_percent(fe.preflop_range(*spot, **more))


@pytest.mark.parametrize(
    ("spot", "game", "actions"),
    [
        ("CO", None, ["fold", "raise 2.5"]),
        ("CO", "9 max 18bb, bb ante", ["fold", "raise 2", "all in"]),
        ("CO raise 2.2, BB", "6 max 100bb", ["fold", "call", "raise 10"]),
        ("SB limp, BB", "heads-up 20bb", ["check", "raise 4", "all in"]),
        ("BTN all in, BB", SHORT, ["fold", "call"]),
        ("UTG limp, HJ limp, BTN", None, ["fold", "call", "raise 4.5"]),
        ("BTN raise, UTG", "8 max 200bb, straddle", ["fold", "call", "raise 22.5"]),
    ],
)
def test_the_strategy_has_a_column_for_each_action_and_then_for_each_ev(spot, game, actions):
    headings, *rows = udfs.PREFLOP_STRATEGY(spot, game)
    evs = [f"EV {action}" for action in actions if action != "fold"]
    assert headings == ["Hand", "Weight", *actions, *evs]
    assert [row[0] for row in rows] == list(fe.HAND_NAMES)
    assert [sum(row[2 : 2 + len(actions)]) for row in rows] == approx([1] * 169)
    assert [row[0] for row in udfs.PREFLOP_SUMMARY(spot, game)] == ["Action", *actions]


def test_the_four_functions_agree_about_one_spot():
    table, summary = (f("BTN raise, BB", SHORT) for f in (fe.preflop_strategy, fe.preflop_summary))
    shove = "BTN raise, BB all in"
    assert fe.preflop_grid(shove, SHORT).ravel() == approx(table.ev_all_in, abs=1e-3)
    assert fe.range_grid(fe.preflop_range(shove, SHORT)).ravel() == approx(table.all_in)
    assert summary.range[-1] == fe.preflop_range(shove, SHORT)
    assert summary.frequency.sum() == approx(1)
    assert summary.frequency[-1] == approx(fe.range_percent(summary.range[-1]), abs=0.02)
    assert summary.folds_needed[-1] == approx(fe.fe_crit(4.5, 20, 0))
    opens, calls = (share(spot, SHORT) for spot in ("BTN raise", f"{shove}, BTN call"))
    assert summary.folds_won[-1] == approx(1 - calls / opens, abs=0.03)


def test_a_hand_does_not_take_an_action_that_its_own_row_prices_as_a_loss():
    spots = ("BTN raise, BB", SHORT, 4.5), ("HJ raise, SB raise, HJ", "", 14.5), ("UTG", SHORT, 2.5)
    for spot, game, pot in spots:
        table = fe.preflop_strategy(spot, game)._asdict()
        evs = {"fold": 0} | {name[3:]: ev for name, ev in table.items() if name[:3] == "ev_"}
        best = np.max(np.broadcast_arrays(*evs.values()), axis=0)
        lost = sum(table[action] * (best - ev) for action, ev in evs.items())
        assert lost[table["weight"] > 0].max() < 0.02 * pot


def test_a_re_shove_at_22bb_is_no_longer_any_two_cards():
    hands = fe.range_grid(fe.preflop_range("BTN raise, BB all in", SHORT))
    assert 0.1 < fe.range_percent(hands) < 0.3
    assert (
        min(of(hands, "55"), of(hands, "A9o")) > 0.5 and of(hands, "72o") == of(hands, "J4o") == 0
    )


def test_ranges_move_as_players_know_they_should():
    opens = [share(f"{seat} raise", "6 max 100bb") for seat in ("UTG", "HJ", "CO", "BTN")]
    assert opens == sorted(opens)
    assert share("CO raise", "6 max 100bb, ante 0.2") > opens[2] + 0.05
    assert share("BTN raise, BB call", "6 max 100bb") > share("BTN raise, BB call") + 0.05
    defends = [share(f"BTN raise {size}, BB call") for size in (2, 2.5, 3.37)]
    assert defends == sorted(defends, reverse=True)
    bubble = "bb ante", [40, 12, 15, 20], [50, 30, 20]
    assert share("CO all in, BB call", *bubble) < share("CO all in, BB call", *bubble[:2]) / 2


def test_small_pairs_gain_as_stacks_deepen():
    depths = 25, 100, 400
    for gains in (
        [of(fe.preflop_grid("UTG raise 2.5, BB call", f"6 max {bb}bb"), "22") for bb in depths],
        [of(fe.call_grid(4, 1.5, bb, "UTG open", "OOP"), "22") for bb in depths],
    ):
        assert gains == sorted(gains)


def test_a_straddle_is_a_third_blind_that_acts_last():
    game = "6 max 200bb, straddle"
    assert fe.preflop_summary("HJ", game).folds_needed[-1] == approx(5 / (3.5 + 5))
    assert fe.preflop_summary("BB call, UTG", game).action[0] == "check"


def test_a_read_replaces_the_opener_s_range():
    def three_bets(opens):
        locks = [["CO raise", opens]]
        assert share("CO raise", "6 max 100bb", locks=locks) == approx(fe.range_percent(opens))
        return share("CO raise, BTN raise", "6 max 100bb", locks=locks)

    assert three_bets("8%") < three_bets("25%") < three_bets("60%")


def test_a_limper_has_a_typical_range_that_a_lock_replaces():
    limps = fe.range_grid(fe.preflop_range("UTG limp"))
    assert of(limps, "AA") == 0.33 and of(limps, "KTo") > 0.9 and of(limps, "72o") < 0.1
    trapped = share("UTG limp, BTN raise", locks=[["UTG limp", "QQ+,AK"]])
    assert trapped < 0.05 < 0.1 < share("UTG limp, BTN raise") < 0.5


def test_a_chart_s_name_is_the_baseline_until_a_game_is_given():
    assert fe.range_percent(fe.preflop_range("BB call v BTN")) == fe.range_percent("BB call v BTN")
    assert udfs.PREFLOP_RANGE([["BB", "call", "v BTN"]]) == fe.preflop_range("BB call v BTN")
    assert fe.preflop_range("BB call v BTN", SHORT) == fe.preflop_range("BTN raise, BB call", SHORT)


@pytest.mark.parametrize(
    ("spot", "game"),
    [
        ("btn opens 2,  BB  shoves", "9-max 22BB; big blind ante 1"),
        ("UTG fold > Button: raise to 2bb > SB folds > BB all-in", "full ring, 22 bb, BB ante"),
        ([["BTN raise"], [None], ["BB jam"]], [["9 max", "22bb", "bb ante"]]),
    ],
)
def test_other_ways_to_type_a_spot_mean_the_same(spot, game):
    assert udfs.PREFLOP_RANGE(spot, game) == fe.preflop_range("BTN raise, BB all in", SHORT)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["BTN raise, CO"], "SB is to act and can fold, call, raise to 4 or more or go all in"),
        (["BTN raise 1.5, BB"], "raise to 2 or more"),
        (["BTN raise 150, BB"], "go all in for 100"),
        (["BTN raise, BB check, BTN"], "BB is to act and can fold, call"),
        (["BTN raise, BB limp, BTN"], "BB is to act"),
        (["BTN raise, BB call, BTN"], "nobody is left to act"),
        (["BB"], "nobody is left to act"),
        (["BTN raise"], 'end with the seat to act, as in "BTN raise, SB"'),
        (["CO, BTN"], "must say what CO does"),
        (["BTN raise 2,5, BB"], "decimal point"),
        (["BTN donks, BB"], "not a seat and then fold"),
        (["UTG+2", "6 max 100bb"], "UTG+2"),
        (["BTN", "6 max"], "needs the seats and the depth"),
        (["BTN", "10 max 100bb"], "2 to 9 seats"),
        (["BTN", "6 max 5000bb"], "from 0.01 to 1,000 big blinds"),
        (["BTN", "6 max 100bb, ante 12.5%"], "type it as in"),
        (["BTN", "6 max 100bb 50bb"], "depth twice"),
        (["BTN", "6 max 100bb cap 3"], "a cap and no rake"),
        (["SB", "heads-up 100bb, straddle"], "three seats or more"),
        (["BTN", "6 max 20bb", [10, 20, 30]], "3 players, but game has 6 seats"),
        (["BTN", "bb ante", [3000, 2000, 1000]], "big blinds"),
        (["BTN", "3 max 20bb", None, None, [10]], "only with payouts"),
        (["BTN", "3 max 20bb, rake 5%", None, [2, 1]], "cannot have a rake"),
        (["BTN", None, None, None, None, [["CO", "15%"]]], "must end in an action"),
        (["BTN", None, None, None, None, [["CO raise", "lots"]]], "row 1 of locks"),
        (["CO raise, BTN", None, None, None, None, [["CO raise", "none"]]], "no hand plays"),
        (["CO", SHORT, None, None, None, [["CO raise", "AA"], ["CO jam", "AA"]]], "more than 100%"),
    ],
)
def test_a_slip_is_an_error_that_names_the_cause(arguments, cause):
    assert cause in udfs.PREFLOP_STRATEGY(*arguments)


def test_cells_about_one_game_share_a_solve(monkeypatch):
    solves, learner = [], solving.MirrorDescent
    monkeypatch.setattr(solving, "MirrorDescent", lambda *a: solves.append(1) or learner(*a))
    solving.SOLVES.forget()
    fe.preflop_strategy("CO", SHORT)
    fe.preflop_summary("CO raise, BB", SHORT)
    fe.preflop_grid("CO raise, BTN all in, CO call", SHORT)
    fe.preflop_range("CO raise 2", "9-max 22bb bb ante 1")
    assert len(solves) == 1


def in_lite(*cells):
    return evaluate(FUNCTIONS["PREFLOP_SUMMARY"], cells, LITE_BUDGET)


@pytest.mark.parametrize("game", ["9 max 100bb, rake 5% cap 3", "9 max 25bb, bb ante"])
@pytest.mark.parametrize("spot", ["UTG raise, HJ call, BTN", "UTG limp, HJ limp, BTN"])
def test_common_spots_fit_lite_s_budget(spot, game):
    assert not isinstance(in_lite(spot, game), CellError)


def test_over_the_budget_it_refuses_before_solving_and_says_what_to_change(monkeypatch):
    monkeypatch.setattr(solving, "MirrorDescent", None)
    refusal = in_lite("UTG", "bb ante", list(range(12, 30, 2)), list(range(9, 0, -1)))
    assert "start the spot at a later seat" in refusal.message


@pytest.mark.parametrize("game", GAMES[::4])
def test_the_stored_games_are_what_the_solver_gives_today(game):
    """If not, run scripts/build_solved_games.py."""
    stored, table = solved_spots(game)["SB"], fe.preflop_strategy("SB", game)
    assert abs(1 - stored.strategy.sum(axis=0) - table.fold).mean() < 0.02
