"""What must hold of every function, now and later."""

import re
from inspect import Parameter, signature

import numpy as np
import pytest
from numpy.testing import assert_allclose

import foldeq_xl
from foldeq_xl import udfs
from foldeq_xl.catalog import FUNCTIONS, kinds
from foldeq_xl.catalog.function import Arg
from tests.reference import reference

every_function = pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)

# Users' workbooks hold these for years. Add optional arguments at the end; change nothing else.
RELEASED = """
FOLDEQ_EV(pot, bet, fold_equity, equity, [villain_call], [rake_called], [rake_folded])
FE_CRIT(pot, bet, [equity], [villain_call], [rake_called], [rake_folded])
EQ_CRIT(pot, bet, fold_equity, [villain_call], [rake_called], [rake_folded])
CALLED_EV(pot, bet, equity, [villain_call], [rake_called])
BLUFF_ALPHA(pot, bet)
MDF(pot, bet)
POT_ODDS(pot, to_call, [rake_called])
MAX_BET(pot, fold_equity, [equity])
CALL_BEATS_FOLD(pot, equity)
FE_VS_CHECK(pot, bet, equity_called, equity_checked)
FE_PER_PLAYER(pot, bet, opponents, [equity])
BLUFF_CONFIDENCE(pot, bet, folds, chances)
COLD_BLUFF_RANGE(pot, bet, calling_range)
FOURBET_EV(pot, bet, villain_call, equity, threebet_range, shoving_range)
FOURBET_RANGE(pot, bet, villain_call, equity, shoving_range)
FOLD_CURVE(bet_in_pots, curve)
BEST_BET(pot, stack, equity, curve)
BEST_BET_EV(pot, stack, equity, curve)
BREAKEVEN_BETS(pot, stack, equity, curve)
GEOMETRIC_BET(pot, stack, streets)
BARREL_EV(pot, bets, fold_equities, [equity])
RANGE_COMBOS(hands, [dead])
RANGE_PERCENT(hands, [dead])
RANGE_FOLDS(villain_range, continuing_range, [dead])
RANGE_GRID(hands)
RANGE_TOP(share)
RANGE_FILTER(hands, board, keep)
RANGE_EQUITY(hero, villain, [board], [dead])
MULTIWAY_EQUITY(players, [board], [dead])
SHOVE_EV(pot, bet, hand, villain_range, continuing_range, [board], [villain_call])
SHOVE_GRID(pot, bet, villain_range, continuing_range, [board], [villain_call])
SHOVE_RANGE(pot, bet, villain_range, continuing_range, [board], [villain_call])
NASH_PUSH(stack_bb, [ante_bb])
NASH_CALL(stack_bb, [ante_bb])
SWAP_EV(ev_you, ev_partner, share_given, [share_received])
SWAP_SD(sd_you, sd_partner, share_given, [share_received], [correlation])
SWAP_FAIR(ev_you, ev_partner, share_given)
SWAP_BEST(ev_you, ev_partner, sd_you, sd_partner, bankroll, [correlation])
SWAP_POOL(values, shares)
ICM_EQUITY(stacks, payouts)
BUBBLE_FACTOR(stacks, payouts, hero, villain)
ICM_FE_CRIT(stacks, payouts, hero, villain, pot, bet, equity, [villain_call])
RISK_OF_RUIN(win_rate, sd, bankroll)
BANKROLL_NEEDED(win_rate, sd, risk)
KELLY_BANKROLL(win_rate, sd, [fraction])
CALL_EV(pot, to_call, equity, [rake_called])
IMPLIED_ODDS(pot, to_call, equity)
BLUFF_SHARE(pot, bet)
FOLDS_GRID(villain_range, continuing_range, [board])
RANGE_MINUS(hands, other)
RANGE_BOTH(hands, other)
RANGE_BEST(hands, villain, board, share)
RANGE_BREAKDOWN(hands, board, [dead])
COMBO_EQUITY(hands, villain, [board], [dead])
NEXT_CARD_EQUITY(hero, villain, board)
BET_OR_CHECK(pot, bet, hands, villain_range, continuing_range, board, [villain_call])
RIVER_EV(oop, ip, board, pot, stack, bet_sizes, [raise_multiple])
RIVER_SUMMARY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple])
RIVER_STRATEGY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line])
RIVER_RANGE(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line])
SWAP_EV(ev_you, ev_partner, share_given, [share_received], [buyin_you], [buyin_partner])
SWAP_FAIR(ev_you, ev_partner, share_given, [buyin_you], [buyin_partner])
ICM_CALL_EQUITY(stacks, payouts, hero, villain, pot, to_call)
BOUNTY_ODDS(pot, to_call, bounty, prize_money, chips_in_play)
DEAL(stacks, payouts, [set_aside])
STAKE_EV(buyin, roi, sold, markup)
BACKER_ROI(roi, markup)
MAKEUP(results, player_share, [opening])
CHANCE_DOWN(win_rate, sd, periods)
DOWNSWING_CHANCE(win_rate, sd, depth, periods)
PREFLOP_RANGE(spot)
PREFLOP_STRATEGY(spot, [game], [stacks], [payouts], [others], [locks])
PREFLOP_SUMMARY(spot, [game], [stacks], [payouts], [others], [locks])
PREFLOP_GRID(spot, [game], [stacks], [payouts], [others], [locks])
PREFLOP_RANGE(spot, [game], [stacks], [payouts], [others], [locks])
RANGE_SCALE(hands, factor)
CALL_GRID(pot, to_call, stack, villain_range, position, [rake_called], [realisation])
RERAISE_GRID(pot, bet, villain_call, stack, villain_range, calling_range, raising_range, position, \
[rake_called], [realisation])
PUSH_FOLD_TABLE(stacks, payouts, big_blind, [ante], [bb_ante], [small_blind], [others], [bounties])
PUSH_FOLD_RANGE(stacks, payouts, big_blind, seat, [all_in], [ante], [bb_ante], [small_blind], \
[others], [bounties])
PUSH_FOLD_GRID(stacks, payouts, big_blind, seat, [all_in], [ante], [bb_ante], [small_blind], \
[others], [bounties])
RIVER_EV(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [locks])
RIVER_SUMMARY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [locks])
RIVER_STRATEGY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks])
RIVER_RANGE(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks])
TURN_EV(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [locks])
TURN_SUMMARY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [locks])
TURN_STRATEGY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks])
TURN_RANGE(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks])
FLOP_EV(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [locks], \
[later_sizes])
FLOP_SUMMARY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [locks], \
[later_sizes])
FLOP_STRATEGY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks], \
[later_sizes])
FLOP_RANGE(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks], \
[later_sizes])
TURN_EV(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [locks], \
[later_sizes])
TURN_SUMMARY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [locks], \
[later_sizes])
TURN_STRATEGY(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks], \
[later_sizes])
TURN_RANGE(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks], \
[later_sizes])
ACTION_EV(oop, ip, board, pot, stack, bet_sizes, [raise_multiple], [line], [locks], \
[later_sizes])
PUSH_FOLD_TABLE(stacks, payouts, big_blind, [ante], [bb_ante], [small_blind])
PUSH_FOLD_RANGE(stacks, payouts, big_blind, seat, [all_in], [ante], [bb_ante], [small_blind])
OMAHA_EQUITY(players, [board], [dead])
OMAHA_PERCENT(hands, [dead])
"""


@pytest.mark.parametrize("released", RELEASED.strip().splitlines())
def test_released_formulas_keep_working(released):
    function = FUNCTIONS[released.partition("(")[0]]
    assert function.signature.startswith((released, released[:-1] + ", ["))


def test_every_function_is_listed_as_released_with_all_its_arguments():
    assert set(RELEASED.strip().splitlines()) >= {each.signature for each in FUNCTIONS.values()}


@every_function
def test_pythons_help_describes_each_argument(function):
    assert function.name.lower() in foldeq_xl.__all__
    words = " ".join(function.compute.__doc__.split())
    assert all(f"{arg.name} : " in words and arg.help in words for arg in function.args)
    assert re.search("Returns ------- (One|A) ", words)


def test_what_was_exported_still_is():
    names = {}
    exec("from foldeq_xl import *\nfrom foldeq_xl.cards import nash_push as push", names)
    assert {"HAND_NAMES", "DomainError", "equity_grid", "nash_grids", "cards"} <= names.keys()
    assert names["push"] is foldeq_xl.nash_push


@pytest.mark.parametrize("case", reference("functions"), ids=lambda case: case["function"])
def test_cells_and_python_match_the_worked_cases(case):
    for call in getattr(udfs, case["function"]), getattr(foldeq_xl, case["function"].lower()):
        value = np.ravel(call(*case["args"]))
        assert_allclose(value, case["expected"], rtol=0, atol=case["tolerance"])


@every_function
def test_a_declaration_agrees_with_its_maths(function):
    assert getattr(foldeq_xl, function.name.lower()) is function.compute
    parameters = signature(function.compute).parameters
    assert list(parameters) == [arg.name for arg in function.args]
    for arg in function.args:
        declared = None if isinstance(arg.default, Arg) else arg.default
        assert parameters[arg.name].default == (declared if arg.optional else Parameter.empty)


@every_function
def test_the_maths_accepts_no_number_that_the_declaration_refuses(function):
    example = dict(zip([arg.name for arg in function.args], function.example.args, strict=False))
    for arg in function.args:
        if isinstance(arg.kind, kinds.Number):
            for outside in (
                arg.kind.domain.low - 1 - abs(arg.kind.domain.low),
                arg.kind.domain.high * 2,
            ):
                with pytest.raises(foldeq_xl.DomainError, match=arg.name):
                    function.compute(**example | {arg.name: outside})


@every_function
def test_no_example_has_a_list_that_a_decimal_comma_would_make_one_number(function):
    assert not re.search(r"\{[^;}]*,[^;}]*\}", function.example_call)


@every_function
def test_the_example_gives_an_answer(function):
    cells = np.ravel(getattr(udfs, function.name)(*function.example.args))
    assert not any(str(cell).startswith("#") for cell in cells)
