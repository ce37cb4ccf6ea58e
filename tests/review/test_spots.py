"""Amounts follow the conventions of the betting functions, and were worked out from the actions."""

import pytest

from foldeq_xl.review.play.positions import positions
from foldeq_xl.review.play.view import View
from tests.review.hands import FLOP_BET, SOUND, WINAMAX_FRACTIONS, stars
from tests.review.reading import ledger_of
from tests.review.scripts import record_of_views


def find_spots(ledger, hero):
    return record_of_views(View(ledger, hero)).bets


def amounts(spot):
    return spot.pot, spot.added, spot.villain_call


def test_an_open_and_a_flop_bet():
    opening, flop = find_spots(ledger_of(stars(FLOP_BET)), "Ann")
    assert amounts(opening) == (3, 6, 4)
    assert (opening.action, opening.field, opening.opponents) == ("Open", "Multiway", 2)
    assert (opening.folded, opening.response, opening.strength.words) == (False, "Call", "AQs")
    assert amounts(flop) == (13, 5, 5)
    assert flop.break_even == 5 / 18
    assert (flop.folded, flop.field, flop.villain, flop.position) == (True, "Heads-up", "Cy", "BTN")
    assert (flop.board, flop.strength.words, flop.strength.kind) == (
        "Kh 7h 2c",
        "ace high, flush draw",
        "Draw",
    )


def test_a_reraise_counts_only_the_chips_added():
    ledger = ledger_of(SOUND["antes and missed small blinds are dead"][0])
    (dee,), (ed,), (ann,) = (find_spots(ledger, name) for name in ("Dee", "Ed", "Ann"))
    assert (amounts(dee), dee.action, dee.response) == ((7.5, 4, 4), "Open", "Raise")
    assert (amounts(ed), ed.action, ed.folded) == ((11.5, 18, 12), "3-bet", False)
    assert (amounts(ann), ann.action, ann.folded) == ((29.5, 40, 22), "4-bet+", True)


def test_a_shove_is_capped_at_the_effective_stack():
    ledger = ledger_of(SOUND["a winner's cash-out replaces the pot"][0])
    assert amounts(find_spots(ledger, "Ann")[-1]) == (13, 44, 44)


def test_multiway_the_deepest_opponent_sets_the_cap():
    play = """
        *** HOLE CARDS ***
        Ann: raises $98 to $100 and is all-in
        Bob: folds
        Cy: folds
        Uncalled bet ($98) returned to Ann
        Ann collected $5 from pot
        *** SUMMARY ***
        Total pot $5 | Rake $0
    """
    (spot,) = find_spots(ledger_of(stars(play, stacks=(100, 60, 20))), "Ann")
    assert amounts(spot) == (3, 60, 59)


def test_folds_do_not_win_a_pot_that_an_all_in_player_contests():
    play = """
        *** HOLE CARDS ***
        Ann: raises $4 to $6
        Bob: folds
        *** FLOP *** [Kh 7h 2c]
        *** TURN *** [Kh 7h 2c] [3s]
        *** RIVER *** [Kh 7h 2c 3s] [9d]
        Uncalled bet ($4) returned to Ann
        Ann collected $5 from pot
        *** SUMMARY ***
        Total pot $5 | Rake $0
    """
    (spot,) = find_spots(ledger_of(stars(play, stacks=(100, 100, 2))), "Ann")
    assert (spot.response, spot.folded, spot.field) == ("Fold", False, "Opponent all in")


def test_a_raise_written_as_a_bet_is_an_open_with_the_antes_in_the_pot():
    (spot,) = find_spots(ledger_of(WINAMAX_FRACTIONS), "Bob")
    assert (amounts(spot), spot.action) == ((2020, 1200.5, 1200.5), "Open")


def test_an_all_in_for_less_than_a_call_is_no_spot():
    history = SOUND["WPN classic"][0].replace("Ann raises (6)", "Ann raises (30)")
    ledger = ledger_of(history.replace("Player Ann calls (24)\n", ""))
    assert find_spots(ledger, "Cy") == []


def test_anonymous_opponents_are_not_told_apart():
    ledger = ledger_of(SOUND["GGPoker: a tax on top of the rake, and cash-outs both ways"][0])
    assert find_spots(ledger, "Hero")[0].villain == "(anonymous players)"


@pytest.mark.parametrize(
    "expected",
    ["BTN", "HJ CO BTN", "UTG HJ CO BTN", "UTG LJ HJ CO BTN", "UTG UTG+1 UTG+2 LJ HJ CO BTN"],
)
def test_positions(expected):
    others = [f"P{seat}" for seat in range(4, 3 + len(expected.split()))]
    seats = "".join(f"Seat {name[1:]}: {name} ($9 in chips)\n" for name in others)
    folds = "".join(f"{name}: folds\n" for name in others)
    walk = SOUND["a walk"][0].replace("Bob: posts", seats + "Bob: posts")
    ledger = ledger_of(walk.replace("Ann: folds", folds + "Ann: folds"))
    seats = positions(ledger.betting)
    assert [seats[name] for name in (*others, "Ann", "Bob", "Cy")] == [
        *expected.split(),
        "SB",
        "BB",
    ]


def test_positions_in_a_bomb_pot_go_by_the_seats():
    ledger = ledger_of(SOUND["WPN: a bomb pot"][0])
    assert positions(ledger.betting) == {"Bob": "SB", "Cy": "BB", "Dee Dee": "CO", "Ann": "BTN"}
