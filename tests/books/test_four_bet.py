import numpy as np
import pytest
from numpy.testing import assert_allclose

import foldeq_xl as fe
from tests.books.scenarios import close, recalculated

WIDE, BLUFFS = "66+,A2s+,AJo+,KTs+,KQo,QJs", "QQ+,AK,A5s-A2s"
book = recalculated(
    "four_bet.xlsx",
    bluffs={"your_hand": "A5s", "shoves": BLUFFS, "three_bets": WIDE, "villain_stack": 60}
    | {"seats": "Neither of us", "antes": 1, "open_to": 2.5, "three_bet_to": 8},
    share={"your_hand": 22, "shoves": "QQ+", "three_bet_share": 0.09, "seats": "Both of us"},
    big_blind={"your_hand": "aa", "seats": "Villain is the big blind"},
    uncovered={"shoves": BLUFFS, "three_bets": "TT+,AQ+"},
    narrow={"three_bet_share": 0.03},
    short={"your_stack": 11},
)


def test_it_opens_on_tens_against_jacks_or_better_and_ace_king(book):
    values = book["opening"]
    assert (values["pot"], values["bet"], values["villain_call"]) == (15, 97, 89)
    assert values["equity"] == close(0.336535013642)  # OMPEval
    assert values["four_bet_ev"] == close(-4.078048282955)  # the worked case for SHOVE_EV
    assert values["ev_all_in"] == close(0.336535013642 * 201 - 97)
    assert values["narrowest_range"] == close(
        fe.fourbet_range(15, 97, 89, 0.336535013642, "JJ+,AK")
    )
    assert values["verdict"].startswith(
        "This 4-bet loses 4.08: it needs 66.2% folds and gets 57.0%."
    )


def test_blockers_and_the_map_match_the_engine(book):
    values, stakes = book["bluffs"], (2.5 + 8 + 1.5 + 1, 57.5)
    assert values["four_bet_ev"] == close(
        fe.shove_ev(*stakes, "A5s", WIDE, BLUFFS, villain_call=52)
    )
    assert values["villain_folds"] == close(fe.range_folds(WIDE, BLUFFS, "As5s"))
    left = fe.range_combos(BLUFFS, "As5s")
    assert values["narrowest_combos"] == close(left / (1 - values["folds_needed"]))
    grid = fe.shove_grid(*stakes, WIDE, BLUFFS, villain_call=52)
    assert_allclose(values["ev_map"], grid, atol=1e-7)
    assert [bool(name) for name in values["hand_if_good"]] == (grid > 0).ravel().tolist()


def test_a_typed_share_and_the_chart_follow_fourbet_ev(book):
    values, spot = book["share"], (14, 97, 89, fe.range_equity("22", "QQ+"))
    assert values["four_bet_ev"] == close(fe.fourbet_ev(*spot, 0.09, "QQ+"))
    shares, evs = np.transpose(values["ev_by_range"])
    assert_allclose(evs, fe.fourbet_ev(*spot, shares, "QQ+"), atol=1e-7)


def test_aces_need_no_folds(book):
    assert book["big_blind"]["pot"] == 14.5
    assert book["big_blind"]["verdict"].endswith("It profits against any range.")


@pytest.mark.parametrize(
    ("scenario", "words"),
    [("uncovered", "must include every hand"), ("short", "Both stacks"), ("narrow", "3.02%")],
)
def test_impossible_spots_are_refused(book, scenario, words):
    assert words in book[scenario]["spot_problem"]
    assert book[scenario].errors() == {}
