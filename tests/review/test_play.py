"""What the record says of a hand: its story, hero's lines and purposes, and the bets faced."""

from datetime import timedelta

import pytest

from foldeq_xl.cards.strength import strength_of
from tests.review.hands import SOUND
from tests.review.reading import record_of
from tests.review.scripts import HEADS_UP, NOON, played, record_of_views, seen

RAISED = "BTN to 5, BB calls 3 | "
TO_THE_RIVER = RAISED + "BB checks, BTN checks | " * 2


@pytest.mark.parametrize(
    ("cards", "board", "purpose"),
    [
        ("2c 2d", "Js Jh Qd Tc 4s", "Marginal"),
        ("2c 2d", "Js Jh Qd Qc 4s", "Bluff"),  # counterfeited: it plays the board
        ("2c 3d", "As Kh Qd Jc Ts", "Bluff"),
        ("Kc 3d", "Qs Qh Qd 8c 8s", "Bluff"),
        ("9c 9d", "Ks 7h 2d", "Marginal"),
        ("Ac Ad", "Ks 7h 2d", "Value"),
        ("Ac Kd", "Ks 7h 2d", "Value"),
        ("8c 7d", "Ks 7h 2d", "Marginal"),
        ("Ah Qh", "Kh 7h 2c", "Semi-bluff"),
        ("Ah Qh", "Kh 7h 2c 3s 9d", "Bluff"),  # the draw has missed
        ("9c 8d", "7h 6s 2c", "Semi-bluff"),
        ("Ac Kd", "Kh 7h 2h 3h", "Marginal"),  # any heart beats it
        ("4h 4d", "Kh 7h 2h 9h", "Marginal"),
        ("Ah 4d", "Kh 7h 2h 9h", "Value"),
        ("Ac Jd", "Js Th 9d 8c", "Marginal"),  # any queen or seven beats it
        ("2c 2d", "Js Jh Jd Tc 4s", "Marginal"),
        ("4c 4d", "4s Kh Kd Qc Qs", "Marginal"),
        ("Kc 4d", "4s Kh Kd Qc Qs", "Value"),
        ("2c 2d", "2s 8h 9d Tc Js", "Marginal"),
        ("5c 2d", "6s 7h 8d 9c Ks", "Marginal"),
        ("Tc 2d", "6s 7h 8d 9c Ks", "Value"),
    ],
)
def test_purpose(cards, board, purpose):
    assert strength_of(tuple(cards.split()), tuple(board.split())).purpose == purpose


@pytest.mark.parametrize(
    ("play", "hero", "lines"),
    [
        ("BB checks, BTN bets 5, BB calls 5 | BB checks, BTN bets 9, BB folds", "BTN",
         ["C-bet", "Barrel"]),
        ("BB checks, BTN checks | BB checks, BTN bets 5, BB folds", "BTN", ["Delayed c-bet"]),
        ("BB bets 5, BTN folds", "BB", ["Lead"]),
        ("BB bets 5, BTN to 15, BB folds", "BTN", ["Raise"]),
        ("BB checks, BTN bets 5, BB to 15, BTN folds", "BB", ["Check-raise"]),
        ("BB bets 5, BTN calls 5 | BB checks, BTN bets 9, BB folds", "BTN", ["Stab"]),
    ],
)  # fmt: skip
def test_lines(play, hero, lines):
    spots = [spot for spot in played(RAISED + play, hero).bets if spot.street != "Preflop"]
    assert [spot.line for spot in spots] == lines
    assert {spot.seat for spot in spots} == {"In position" if hero == "BTN" else "Out of position"}


@pytest.mark.parametrize(
    ("preflop", "kind"),
    [
        ("SB calls 1, BB checks", "Limped"),
        ("SB to 5, BB calls 3", "Raised"),
        ("SB to 5, BB to 15, SB calls 10", "3-bet"),
    ],
)
def test_heads_up_the_small_blind_is_in_position(preflop, kind):
    spot = played(f"{preflop} | BB checks, SB bets 4, BB folds", "SB", table=HEADS_UP).bets[-1]
    assert (spot.pot_kind, spot.seat, spot.in_bb(spot.added)) == (kind, "In position", 2)


def test_a_river_call():
    record = played(TO_THE_RIVER + "BB bets 11, BTN calls 11", "BTN", wins="BTN", rake=1)
    (row,) = record.faced
    assert (row.street, row.pot, row.to_call, row.choice) == ("River", 22, 11, "Call")
    assert (row.pot_odds, row.faced.break_even) == (1 / 3, 1 / 2)
    assert row.gain == (22 - 1) / 2  # the pot that a fold gives up, less rake


def test_a_raise_faced_costs_only_the_difference():
    (row,) = played(RAISED + "BB checks, BTN bets 5, BB to 16, BTN folds", "BTN").faced
    assert (row.pot, row.to_call, row.faced.line, row.gain) == (32, 11, "Check-raise", 0)
    assert row.faced.break_even == 16 / (16 + 16)


def test_chips_that_hero_cannot_match_are_not_in_the_price_or_the_pot():
    script = TO_THE_RIVER + "BB bets 195, BTN calls 22"
    (row,) = played(script, "BTN", stacks={"BTN": 27}, wins="BB").faced
    assert (row.pot, row.to_call, row.faced.size, row.gain) == (33, 22, 2, -11)


def test_a_split_pot_is_half_a_win_and_half_the_rake():
    record = played(TO_THE_RIVER + "BB bets 11, BTN calls 11", "BTN", wins="BTN BB", rake=3)
    assert (record.faced[0].gain, record.results[0].rake) == (((33 - 3) / 2 - 11) / 2, 1.5)


def test_only_a_winner_pays_rake():
    assert played(RAISED + "BB bets 5, BTN folds", "BTN", rake=1).results[0].rake == 0


def test_a_hand_in_one_line():
    (result,) = record_of(SOUND["a winner's cash-out replaces the pot"][0], "Ann").results
    assert result.story.startswith(
        "Hero (BTN) raises to 3, BB calls 2 | Flop Kh 7h 2c (pot 6.5): BB checks, Hero checks | "
        "Turn 3s (pot 6.5): BB checks, Hero bets 47 all in, BB calls 22 all in | River 9d"
    )
    assert (result.shown, result.stakes) == ("BB 7s 7d", "1/2")
    assert played("", "BB").results[0].story == "Everyone folds | Hero wins"


def test_a_gap_of_over_an_hour_ends_a_session():
    times = (NOON + timedelta(minutes=minutes) for minutes in (121, 0, 60, 122))
    record = record_of_views(*(seen("", "BB", time=time) for time in times))
    assert [result.session for result in record.results] == [1, 1, 2, 2]
