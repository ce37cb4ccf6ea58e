"""From games solved on paper, to an exact linear programme, to a best response found afresh."""

import pickle

import numpy as np
import pytest

import foldeq_xl as fe
from foldeq_xl import udfs
from foldeq_xl.core import budget
from foldeq_xl.solvers.postflop import settling, solving
from tests.reference import reference
from tests.solvers.walker import Walker, rows

BOARD = "Ks9d7c4h2s"
POLAR = "AA,33", "QQ", BOARD, 100, 100, [1]
MIXED = (
    "KK,99,AK,KQ:0.5,QJs,JTs,88",
    "77,KJs,K9s,TT:0.4,A9s,86s,QTs",
    BOARD,
    60,
    170,
    [0.5, 1.25],
    3,
)


@pytest.mark.parametrize("case", reference("river"), ids=lambda case: case["name"])
def test_values_match_an_exact_linear_programme(case):
    game = [case[name] for name in ("oop", "ip", "board", "pot", "stack", "bet_sizes")]
    value = fe.river_ev(*game, case["raise_multiple"])
    assert value == pytest.approx(case["oop_value_chips"], abs=0.0005 * case["pot"])
    summary = rows(fe.river_summary(*game, case["raise_multiple"]))
    chips = {(row["line"], row["action"]): row["chips"] for row in summary}
    bets = [action for line, action in chips if not line and action != "check"]
    assert [{"bet": chips["", bet], "raise_to": chips.get((bet, "raise"))} for bet in bets] == case[
        "tree_sizes"
    ]


@pytest.mark.parametrize("size", [0.25, 0.5, 1])
def test_nuts_or_air_against_a_bluff_catcher(size):
    game, alpha = (*POLAR[:5], [size]), size / (1 + size)
    bet = rows(fe.river_summary(*game))[1]
    assert bet["frequency"] == pytest.approx((1 + alpha) / 2, abs=0.003)
    assert (bet["folds_won"], bet["folds_needed"]) == (pytest.approx(alpha, abs=0.005), alpha)
    assert fe.range_combos(fe.river_range(*game, line="bet, call")) == pytest.approx(
        6 * (1 - alpha), abs=0.03
    )

    facing = fe.river_strategy(*game, line="bet")
    assert facing._fields == ("combo", "holding", "weight", "equity", "ev", "fold", "call")
    assert facing.equity == pytest.approx(size / (1 + 2 * size), abs=0.003)  # just the pot odds
    assert facing.ev == pytest.approx(0, abs=0.3)


def test_the_published_strategies_cannot_be_exploited():
    tables = (fe.combo_equity(hands, "random", BOARD) for hands in MIXED[:2])
    river = Walker(*(dict(zip(*table[:2], strict=True)) for table in tables), *MIXED[2:])
    oop, ip = (river.game_value(player, best=True) for player in (0, 1))
    assert 0 <= oop + ip - river.pot <= 0.0005 * river.pot
    assert river.pot - ip <= fe.river_ev(*MIXED) <= oop


def test_the_ranges_of_a_decision_add_up_to_the_range_that_came_to_it():
    parts = [
        fe.river_range(*MIXED, f"check, bet 50%, {last}") for last in ("fold", "call", "raise")
    ]
    checked = fe.river_range(*MIXED, "check")
    assert sum(map(fe.range_grid, parts)) == pytest.approx(fe.range_grid(checked), abs=1e-9)
    table = fe.river_strategy(*MIXED, "check, bet 50%")
    assert table.weight.sum() == pytest.approx(fe.range_combos(checked))


def test_a_raise_needs_folds_for_the_pot_that_it_can_win():
    (row,) = (
        r
        for r in rows(fe.river_summary(*MIXED))
        if (r["line"], r["action"]) == ("bet 50%", "raise")
    )
    assert (row["player"], row["chips"], row["folds_needed"]) == ("IP", 90, 90 / (90 + 90))


def test_sizes_that_the_stack_makes_one():
    table = fe.river_summary(*POLAR[:4], 80, [3, 0.5, 1], 3)
    assert list(table.action[table.line == ""]) == ["check", "bet 50%", "bet 80%"]
    assert list(table.action[table.line == "bet 80%"]) == ["fold", "call"]
    assert list(table.chips[table.line == "bet 50%, raise"]) == [0, 30]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Check,  BET 50 % ", "check, bet 50%"),
        ("x/b 0.5/r", "check, bet 50%, raise"),
        ("b50/r/f", "bet 50%, raise, fold"),
        ("x/b50/c", "check, bet 50%, call"),
        ("checks - bets 30", "check, bet 50%"),
        ("bet 50% pot; raise to 90", "bet 50%, raise"),
        ("check, bet 125%, all-in", "check, bet 125%, raise"),
        (["check", None, "bet 50"], "check, bet 50%"),
    ],
)
def test_lines_as_people_type_them(typed, meant):
    steps = typed if isinstance(typed, list) else [typed]
    # The error for one step more spells out the line as it was read.
    with pytest.raises(fe.DomainError, match=f'after "{meant}"'):
        fe.river_range(*MIXED, [*steps, "dance"])


def test_a_capped_bet_answers_to_the_size_that_was_asked_for():
    short = *POLAR[:4], 80, [1]
    assert fe.river_range(*short, line="bet 100%") == fe.river_range(*short, line="bet 80%")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        (
            {"line": "bet 75%"},
            '#NUM! line has "bet 75%" first, where OOP can check, bet 50% or bet 125%',
        ),
        ({"line": "bet 52%"}, "where OOP can check, bet 50% or"),
        ({"line": "bet 50%, all in"}, "where IP can fold, call or raise"),
        ({"line": "bet"}, "where OOP can check, bet 50% or"),
        ({"line": "bet 50%, check"}, "where IP can fold, call or raise"),
        ({"line": "check, check"}, "ends the hand"),
        ({"line": "check, check, fold"}, "when the hand is over"),
        ({"board": "Ks9d7c4h"}, "board must be 5 cards, not 4"),
        ({"oop": "none"}, "oop must hold at least one hand"),
        ({"ip": "KsKh"}, "ip cannot be dealt"),
        ({"oop": "AsAh", "ip": "AsQs"}, "cannot be dealt together"),
        ({"bet_sizes": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]}, "at most 5 sizes"),
        ({"bet_sizes": [0]}, "bet_sizes must be"),
        ({"raise_multiple": 1}, "raise_multiple must be above 1"),
    ],
)
def test_clear_errors(changes, error):
    names = "oop", "ip", "board", "pot", "stack", "bet_sizes", "raise_multiple", "line"
    cells = dict(zip(names, (*MIXED, None), strict=True)) | changes
    assert error in udfs.RIVER_STRATEGY(*cells.values())


def test_what_is_never_played_is_left_empty():
    game = "AA,33:0.25", "QQ", BOARD, 100, 300, [1], 3
    table = udfs.RIVER_SUMMARY(*game)
    assert table[0] == [
        "Line",
        "Player",
        "Action",
        "Chips",
        "Frequency",
        "Folds won",
        "Folds needed",
    ]
    assert table[1][:4] + table[1][5:] == ["", "OOP", "check", 0, "", ""]
    assert {row[4] for row in table if row[0] == "check, bet 100%, raise"} == {""}
    assert udfs.RIVER_STRATEGY(*game, "check, bet, raise").startswith("#N/A IP never plays")


def test_cells_about_one_game_share_one_solve_and_agree_on_every_run(monkeypatch):
    solves, solve = [], solving.Training
    monkeypatch.setattr(solving, "Training", lambda *args: solves.append(1) or solve(*args))
    before = fe.river_range(*MIXED, "check")
    solving.SOLVES.forget()
    solves.clear()
    fe.river_summary(*MIXED)
    fe.river_ev(MIXED[0].lower(), MIXED[1], "2s 4h 7c 9d Ks", 6, 17, [1.25, 0.5], 3)
    assert (fe.river_range(*MIXED, "check"), len(solves)) == (before, 1)


def test_a_game_is_the_same_in_any_unit_and_however_it_is_spelt():
    tenth = MIXED[0].lower(), MIXED[1], "2s 4h 7c 9d Ks", 6, 17, [1.25, 0.5], 3
    assert fe.river_ev(*tenth) == pytest.approx(fe.river_ev(*MIXED) / 10)
    assert fe.river_range(*tenth, "check") == fe.river_range(*MIXED, "check")


def test_a_game_that_is_not_solved_says_how_near_it_came(monkeypatch):
    monkeypatch.setattr(solving.Plan, "most_steps", 10)
    answers = udfs.RIVER_EV(*MIXED[:4], [171, 1], *MIXED[5:])
    solving.SOLVES.forget()
    assert answers[0][0].startswith("#N/A the solver came within")


def test_a_table_can_be_pickled():
    table = pickle.loads(pickle.dumps(fe.river_strategy(*POLAR)))
    assert (table.columns[-1].heading, table.bet_100[0]) == ("Bet 100%", 1)


@pytest.mark.parametrize(
    ("game", "value"),
    [
        # From a linear programme.
        (("99,AA", "77,65s", "Kh9h4c2s7d", 100, 500, 1, 3), 76.38),
        # A third of the deals are the nuts, and each carries bet / (pot + bet) bluffs.
        (("QQ,JJ", "65s", "QhTh5c5d2h", 100, 500, [0.5, 1, 2]), 100 / 3 * (1 + 2 / 3)),
        (("A9s", "AQs", "QhTh5c5d2h", 100, 100, [0.33, 0.75], 3), 100 / 3 * (1 + 3 / 7)),
    ],
)
def test_games_that_thousandths_cannot_solve(game, value):
    assert udfs.RIVER_EV(*game) == pytest.approx(value, abs=0.05)


def test_thousandths_are_kept_where_they_suffice():
    shares = np.array(fe.river_strategy(*MIXED)[5:])
    assert np.array_equal(shares, shares.round(3))


RESIDUE = "30%", "TT+,AK", "Ac7sJh6c6s", 100, 300, [0.75], 0


def test_a_bet_that_is_left_from_the_first_guesses_is_never_played():
    assert fe.river_range(*RESIDUE, "bet 75%") == "none"
    assert np.isnan(fe.river_strategy(*RESIDUE, "bet 75%").ev).all()


WIDE = RESIDUE, ("15%", "15%", "4c8d7cAs6s", 100, 300, [0.25, 0.5, 0.75, 1, 2], 3)


def check_pot_odds(game):
    summary = rows(fe.river_summary(*game))
    chips = {f"{row['line']}, {row['action']}".lstrip(", "): row["chips"] for row in summary}
    tables = {}
    for row in summary:
        if row["action"] == "call" and not np.isnan(row["frequency"]):
            tables[row["line"]] = fe.river_strategy(*game, row["line"])

    for line, table in tables.items():
        pot = 100 + sum(chips[each] for each in chips if f"{line},".startswith(f"{each},"))
        to_call = chips[f"{line}, call"]
        gain = table.equity * (pot + to_call) - to_call
        assert not ((table.call > 0) & (gain < -0.05 * pot)).any(), line
        assert not ((table.fold > 0) & (gain > 0.05 * pot)).any(), line


@pytest.mark.parametrize("game", WIDE)
def test_no_table_calls_or_folds_plainly_against_the_pot_odds(game):
    check_pot_odds(game)


@pytest.mark.parametrize("game", WIDE)
def test_nor_does_one_whose_losing_actions_could_not_be_removed(monkeypatch, game):
    monkeypatch.setattr(settling, "without_blunders", lambda *_: None)
    monkeypatch.setattr(solving, "SOLVES", budget.SharedSolves(solving._solve, keep=1))
    check_pot_odds(game)


@pytest.mark.parametrize(
    ("pot", "stack", "size"), [(100, 90, 0.3), (100, 210, 0.7), (30, 30, 1 / 3)]
)
def test_a_raise_of_exactly_the_stack_is_all_in(pot, stack, size):
    game = "99,AK,65s", "KQ,77", "Kh9h4c2s7d", pot, stack, [size], 3
    assert fe.river_range(*game, "bet, all in") == fe.river_range(*game, "bet, raise")


def test_a_spill_of_large_games_is_refused_before_any_is_solved(monkeypatch):
    monkeypatch.setattr(solving, "Training", None)
    stacks, sizes = [[1000 + 100 * each] for each in range(100)], [0.25, 0.5, 0.75, 1, 2]
    for function in udfs.RIVER_EV, udfs.RIVER_RANGE:
        for (cell,) in function("random", "random", BOARD, 100, stacks, sizes, 3):
            assert cell.startswith("#NUM! this would take too long")
            assert cell.endswith("give each of these 100 games its own formula")


def test_a_spill_stops_after_slow_games_whether_or_not_they_were_kept(monkeypatch):
    solve = solving.Training
    monkeypatch.setattr(
        solving, "Training", lambda *game: budget.spend(0.6 * budget.FULL) or solve(*game)
    )
    solving.SOLVES.forget()
    for _ in range(2):
        first, second, third = udfs.RIVER_EV(*POLAR[:4], [[100], [50], [100]], [1])
        assert first == third == [pytest.approx(75, abs=0.05)]
        assert second[0].endswith("give this game its own formula")
    solving.SOLVES.forget()
