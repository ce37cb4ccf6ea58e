import random

import numpy as np
import pytest

from foldeq_xl.cards import HAND_NAMES, folds_grid, range_combos, shove_ev, shove_grid, shove_range
from foldeq_xl.cards.deck import CARD_NAMES, combos
from foldeq_xl.cards.ranges import read_range
from foldeq_xl.core.errors import DomainError, WrongKindError
from tests.cards import naive

THREEBETS = "88+,AQ+,AJs,KQs,A5s-A2s"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((15, 97, "TT", THREEBETS, "JJ+,AK", "", 89), -4.078048282955),
        ((15, 97, "As5s", THREEBETS, "JJ+,AK", None, 89), -5.217963864093),
        ((20, 60, "Jh9h", THREEBETS, "KK+,AK,KQs", "Kh7h2c"), 11.233801428923),
    ],
)
def test_cases_worked_apart_from_the_product(arguments, expected):
    ev = shove_ev(*arguments)
    assert type(ev) is float
    assert ev == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_a_weighted_range_of_hands_matches_brute_force(seed):
    rng = random.Random(seed)
    cards = rng.sample(naive.DECK, 13)
    board = "".join(cards[: 4 + seed % 2])
    hero, villain = (naive.random_range(rng, cards[3:], 7) for _ in range(2))
    continuing = {combo: rng.choice([0, 0.25, 1]) for combo in villain}

    total = dealt = 0
    for (ours, theirs), weight in naive.deals([hero, villain], board):
        calls = min(continuing[theirs] / villain[theirs], 1)
        called = naive.shares([ours, theirs], board)[0] * (10 + 30 + 25) - 30
        total += weight * ((1 - calls) * 10 + calls * called)
        dealt += weight
    texts = map(naive.text, (hero, villain, continuing))
    assert shove_ev(10, 30, *texts, board, 25) == pytest.approx(total / dealt, abs=1e-10)


def test_amounts_broadcast():
    grid = shove_ev([[10], [15]], [50, 97], "TT", THREEBETS, "JJ+,AK", villain_call=[42, 89])
    assert grid.shape == (2, 2)
    assert grid[1, 1] == pytest.approx(-4.078048282955)


@pytest.mark.parametrize("board", ["", "Kh7h2c"])
@pytest.mark.parametrize("continuing", ["none", "32o", "AsAh"])
def test_with_no_combo_to_continue_villain_always_folds(continuing, board):
    assert shove_ev(15, 97, "AsKs", THREEBETS, continuing, board) == 15


@pytest.mark.parametrize("board", ["", "Kh7h2c9s"])
def test_the_grid_is_the_ev_of_each_hand(board):
    spot = (THREEBETS + ",7s6s:0.5", "JJ+,AK:0.7,76s", board, 89)
    expected = [shove_ev(15, 97, hand, *spot) for hand in HAND_NAMES]
    assert shove_grid(15, 97, *spot).ravel() == pytest.approx(expected, abs=1e-9)


def test_only_hands_that_cannot_be_dealt_have_no_ev():
    grid = shove_grid(20, 60, "AsAh", "AA", "KsKhKd")
    assert [HAND_NAMES[place] for place in np.flatnonzero(np.isnan(grid))] == ["KK"]


def test_the_preflop_range_is_the_grid_above_zero():
    spot = (15, 97, THREEBETS, "QQ+,AK", "", 89)
    profits = (shove_grid(*spot) > 0).astype(float)
    assert 0 < profits.sum() < 169
    assert np.array_equal(read_range("hands", shove_range(*spot)), read_range("hands", profits))


def test_after_the_flop_suits_matter():
    spot = (THREEBETS, "88+,AK,KQs", "Kh7h2c")
    shoves = read_range("hands", shove_range(20, 40, *spot))
    assert shoves @ read_range("hands", "Jh9h") == 1
    assert shoves @ read_range("hands", "Js9s") == 0
    for combo in np.flatnonzero(combos().without((24, 18, 39)))[::13]:  # Kh, 7h, 2c
        hand = "".join(CARD_NAMES[card] for card in combos().cards[:, combo])
        assert shoves[combo] == (shove_ev(20, 40, hand, *spot) > 0)


def test_the_range_may_be_empty_or_everything():
    assert shove_range(1, 100, "AsKs", "AsKs", "QsJsTs") == "none"
    assert range_combos(shove_range(1, 100, "random", "none")) == 1326


def test_refusals():
    with pytest.raises(DomainError, match="hand and villain_range cannot be dealt"):
        shove_ev(15, 97, "AsKs", "AsAh", "AA")
    with pytest.raises(DomainError, match="hand cannot be dealt"):
        shove_ev(15, 97, "AsKs", "QQ", "QQ", "As7d2c")
    with pytest.raises(DomainError, match="pot must be more than 0"):
        shove_ev(-1, 97, "AK", "QQ", "QQ")
    with pytest.raises(WrongKindError, match="continuing_range is blank"):
        shove_ev(15, 97, "AK", "QQ", "")
    with pytest.raises(WrongKindError, match="bet must be a single number"):
        shove_grid(15, [50, 97], "QQ", "QQ")


def test_folds_grid_counts_blockers_as_by_hand():
    # Against QQ+ and AK, continuing with KK+: six QQ and sixteen AK fold.
    folds = dict(zip(HAND_NAMES, folds_grid("QQ+,AK", "KK+").flat, strict=True))
    assert folds["72o"] == pytest.approx(22 / 34)
    assert folds["A5s"] == pytest.approx((6 + 12) / (6 + 12 + 6 + 3))
    assert np.isnan(folds_grid("QQ+", "KK+", "2s2h2d")[12, 12])
