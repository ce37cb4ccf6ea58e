"""The quick judge of shoves, against the solve of the whole table."""

import pytest

from foldeq_xl.solvers.push_fold.judge import NotJudged, PushFoldSpot, judge
from tests.solvers.spots import random_spots, whole_table_gains

USUAL = PushFoldSpot((900, 4000, 1200, 700), 100, 50, 0, 100, seat=2, all_in=(), hand="K7o")


@pytest.mark.parametrize(
    ("count", "sizes"), [(8, (2, 3, 4)), pytest.param(40, (5, 6, 8, 9), marks=pytest.mark.slow)]
)
def test_it_is_within_its_error_of_the_whole_table(count, sizes):
    for spot in random_spots(count, seed=1, sizes=sizes):
        gains = whole_table_gains(spot)
        closest = min(gains, key=lambda hand: abs(gains[hand]))
        for hand in spot.hand, closest:
            gain = judge(spot._replace(hand=hand))
            assert gain.big_blinds == pytest.approx(gains[hand], abs=gain.error), (spot, hand)
            assert gain.error < max(0.35, abs(gain.big_blinds) / 3)


def test_a_seat_that_is_all_in_by_posting_need_not_be_listed():
    spot = USUAL._replace(stacks=(10, 4000, 1200, 700), ante=12, bb_ante=0)
    gain = judge(spot)
    assert gain == judge(spot._replace(all_in=(0,)))
    assert gain.big_blinds == pytest.approx(whole_table_gains(spot)["K7o"], abs=gain.error)


def test_ten_seats_play_as_the_last_four_once_six_have_folded():
    ten = USUAL._replace(stacks=(3000,) * 6 + USUAL.stacks, seat=8)
    assert judge(ten) == pytest.approx(judge(USUAL))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"stacks": (900,) * 11}, NotJudged.NOT_A_TABLE),
        ({"big_blind": 0}, NotJudged.NOT_A_TABLE),
        ({"all_in": (3,)}, NotJudged.NOT_A_TABLE),
        ({"seat": 3}, NotJudged.NO_CHOICE),
        ({"stacks": (900, 4000, 50, 700)}, NotJudged.NO_CHOICE),
        ({"seat": 3, "all_in": (0, 1, 2)}, NotJudged.TOO_MANY_ALL_IN),
        ({"stacks": (5000, 4000, 1200, 700), "all_in": (0,)}, NotJudged.TOO_DEEP),
    ],
)
def test_it_says_why_it_cannot_judge(changes, reason):
    assert judge(USUAL._replace(**changes)) is reason
