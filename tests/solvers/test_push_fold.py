import numpy as np
import pytest
from numpy.testing import assert_allclose

import foldeq_xl as fe
from foldeq_xl import udfs
from foldeq_xl.solvers.push_fold import api, equilibrium
from foldeq_xl.solvers.push_fold.gains import StrategyGains
from foldeq_xl.solvers.push_fold.game import TableGame
from foldeq_xl.solvers.table import showdowns
from foldeq_xl.solvers.table.seats import Seats
from foldeq_xl.solvers.table.stakes import Stakes
from tests.reference import reference
from tests.solvers.dealer import Dealer

CASES = reference("push_fold")
PRIZES = [50, 30, 20]


def percent(hands):
    return fe.range_combos(hands) / 13.26


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["stacks"]))
def test_ranges_match_other_solvers(case):
    table = case["stacks"], case["payouts"], case["big_blind"]
    for *all_in, seat, expected in case["decisions"]:
        hands = fe.push_fold_range(*table, seat, all_in, case["ante"])
        assert percent(hands) == pytest.approx(expected, abs=case["points"]), (all_in, seat)


def test_the_value_of_each_seat_matches_a_published_solution():
    stacks, prizes = (10, 20, 30, 23, 12), np.array([6, 4, 3, 2, 1]) * 6.25
    game = TableGame(
        Seats(stacks, 1, 0.5, 0.25, 0), Stakes.of(stacks, prizes, (), ()).terminal_values
    )
    values = StrategyGains(game, equilibrium.equilibrium(game, 1e-4).strategy)._pushes.value[0]
    assert_allclose(values + prizes[-1], [15.52, 21.2, 24.83, 22.23, 16.22], atol=0.015)


@pytest.mark.parametrize(("stack", "ante"), [(0.4, 0), (0.8, 0), (3, 0.1), (10, 0), (20, 0.125)])
def test_two_players_and_one_prize_are_the_nash_chart(stack, ante):
    table = fe.push_fold_table([stack, stack + 7], [1], 1, ante)
    for ours, chart in zip(
        table.range, (fe.nash_push(stack, ante), fe.nash_call(stack, ante)), strict=True
    ):
        assert percent(fe.range_minus(ours, chart)) + percent(fe.range_minus(chart, ours)) < 0.5


@pytest.mark.parametrize(
    "table",
    [
        ([9.0, 4, 15, 7], PRIZES, 1, 0, 1),
        ([6.0, 12, 3, 1.5], PRIZES, 1, 0.125, 1),  # the big blind cannot pay all of its ante
        ([0.1, 5, 8, 6], [65, 35], 1, 0.2, 0),  # the first seat is all in by posting
    ],
)
def test_nobody_gains_by_changing_when_real_cards_are_dealt(table):
    assert Dealer(*table).gains(fe.push_fold_table(*table)).max() < 1e-4


def test_dealing_real_cards_does_catch_the_wrong_strategy():
    for_chips = fe.push_fold_table([9, 4, 15, 7], [1], 1, 0, 1)
    assert Dealer([9.0, 4, 15, 7], PRIZES, 1, 0, 1).gains(for_chips).max() > 2e-3


@pytest.mark.parametrize(
    ("stacks", "seat", "all_in"),
    [
        ([3000, 6000, 1000, 1000], 3, [1, 2]),
        ([5000, 10000, 2000, 1000, 1000], 3, [1, 2]),
        ([1900, 7200, 9100, 27300, 1300, 3300], 5, [3, 4]),
    ],
)
def test_a_satellite_overcall_holds_no_hand_that_two_pairs_of_aces_rule_out(stacks, seat, all_in):
    hands = fe.push_fold_range(stacks, [1] * (len(stacks) - 1), 200, seat, all_in)
    assert fe.range_minus(hands, "KK+") == "none"


def test_aces_overcall_a_range_that_is_mostly_aces():
    # Dealt out, this call gains between 1% and 2% of an average stake.
    assert fe.push_fold_range([10000, 2000, 1800, 300], PRIZES, 200, 3, [1, 2]) == "AA"


def test_two_way_ties_are_exact():
    chances = showdowns.two_way()[:, 0, 0]  # aces tie unless either makes a flush
    assert_allclose(chances / chances.sum(), [0.0217, 0.9565, 0.0217], atol=6e-5)


@pytest.mark.parametrize("ranges", [("30%", "10%", "5%"), ("random", "22+,A2+", "JJ+,AK")])
def test_the_three_way_table_gives_the_equities_of_real_deals(ranges):
    results, factors, weights = showdowns.three_way()
    terms = [
        fe.range_grid(hands).ravel() @ columns
        for hands, columns in zip(ranges, factors, strict=True)
    ]
    chances = np.prod(terms, axis=0) @ weights
    wins = np.array(results) == 0
    equities = chances @ (wins / wins.sum(axis=1, keepdims=True)) / chances.sum()
    assert_allclose(equities, fe.multiway_equity(ranges)[:, 0], atol=0.004)


def test_side_pots_and_a_big_blind_ante():
    seats = Seats((3, 8, 20, 6), big_blind=2, small_blind=1, ante=0, bb_ante=2)
    after = seats.stacks_after(np.array([[0, 1, 2]]), [(0, 1, 2), (0, 0, 1)])[0]
    # The main pot is three 3s, the big blind's 2 and its ante. The side pot is two 5s.
    assert_allclose(after, [[13, 10, 12, 2], [6.5, 16.5, 12, 2]])


def test_the_table_has_a_row_for_each_decision_and_agrees_with_the_ranges():
    stacks = [14, 9, 22, 5, 17, 11, 30, 8, 12]
    table = fe.push_fold_table(stacks, PRIZES, 1, bb_ante=1)
    assert len(table.seat) == 8 + 36 + 84
    assert " ".join(dict.fromkeys(table.position)) == "UTG UTG+1 UTG+2 LJ HJ CO BTN SB BB"
    row = list(zip(table.position, table.facing, strict=True)).index(("SB", "UTG+1, CO"))
    assert table.range[row] == fe.push_fold_range(stacks, PRIZES, 1, 8, [6, 2], bb_ante=1)
    assert_allclose(table.share * 100, [percent(hands) for hands in table.range])
    assert table.gap.max() < 1e-6


def test_a_seat_that_is_all_in_by_posting_need_not_be_listed():
    table = [0.1, 5, 8, 6], PRIZES, 1
    assert fe.push_fold_range(*table, 1, ante=0.2) == "random"
    assert fe.push_fold_range(*table, 4, ante=0.2) == "random"  # there is nothing to call
    assert fe.push_fold_range(*table, 3, ante=0.2) == fe.push_fold_range(*table, 3, [1], 0.2)


def test_the_table_has_no_row_in_which_a_seat_that_cannot_fold_has_folded():
    table = fe.push_fold_table([0.1, 5, 8, 6], PRIZES, 1, ante=0.2)
    assert all(facing.startswith("CO") for facing in table.facing[table.seat > 1])


def test_a_big_blind_pays_only_as_much_of_its_ante_as_it_has_left():
    owes_more, owes_all = (
        fe.push_fold_table([6, 12, 1.5], PRIZES, 1, bb_ante=ante) for ante in (3, 0.5)
    )
    assert list(owes_more.range) == list(owes_all.range)


def test_in_cells_seats_spill_and_blanks_take_their_defaults():
    table = [[3000, 2000, 1000]], [[65, 35]], 200
    pushes = fe.push_fold_table(table[0][0], table[1][0], 200, small_blind=100).range[:2]
    assert udfs.PUSH_FOLD_RANGE(*table, [[1, 2]], [[None]]) == [list(pushes)]
    assert udfs.PUSH_FOLD_RANGE(*table, 2, [[0, None]]) == pushes[1]
    assert udfs.PUSH_FOLD_RANGE(*table, 3, [[None, 2]]) == udfs.PUSH_FOLD_RANGE(*table, 3, 2)


def test_a_game_that_has_not_settled_says_so(monkeypatch):
    monkeypatch.setattr(equilibrium, "MAX_ROUNDS", 2)
    monkeypatch.setattr(api, "SOLVES", api._solve)
    with pytest.raises(fe.NoAnswerError, match="did not settle"):
        fe.push_fold_range([10, 12, 14], PRIZES, 1, 1)
    assert fe.push_fold_table([10, 12, 14], PRIZES, 1).range[0].startswith("not settled: ")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"stacks": [10]}, "2 to 9 players, not 1"),
        ({"stacks": [10] * 10}, "2 to 9 players, not 10"),
        ({"stacks": [10, -1, 10, 10]}, "stacks must be 0 or more"),
        ({"stacks": [0.5, 0.4], "payouts": [1], "seat": 1}, "in the same unit"),
        ({"stacks": [5000] * 4}, "same unit"),
        ({"big_blind": 500}, "under one big blind"),
        ({"bb_ante": 200}, "an ante is over 10 big blinds"),
        ({"stacks": [10, 10, 0.5, 1]}, "2 stacks are all in by posting"),
        ({"payouts": [20, 30, 50]}, "first place down"),
        ({"payouts": [25] * 4}, "everyone the same"),
        ({"seat": 5}, "seat must be from 1 to 4"),
        ({"seat": 4}, "big blind wins if all fold"),
        ({"all_in": [3]}, "act before seat 3"),
        ({"all_in": [1, 1]}, "twice"),
        ({"seat": 4, "all_in": [1, 2, 3]}, "at most 3 players"),
        ({"stacks": [10, 10, 10, 1], "all_in": [1, 2]}, "any who cannot fold"),
        ({"big_blind": np.linspace(1, 2, 32)}, "at most 31 blind levels"),
        ({"small_blind": 2}, "more than big_blind"),
    ],
)
def test_impossible_tables_name_the_cause(changes, cause):
    usual = {"stacks": [10] * 4, "payouts": PRIZES, "big_blind": 1, "seat": 3}
    with pytest.raises(fe.FoldeqError, match=cause):
        fe.push_fold_range(**usual | changes)
