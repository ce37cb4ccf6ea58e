import numpy as np
import pytest
from numpy.testing import assert_allclose

import foldeq_xl as fe


def test_ev_is_zero_at_the_narrowest_ranges():
    equity = np.linspace(0.05, 0.45, 9)
    narrowest = fe.fourbet_range(15, 97, 89, equity, 0.03)
    assert_allclose(fe.fourbet_ev(15, 97, 89, equity, narrowest, 0.03), 0, atol=1e-12)
    assert fe.fourbet_ev(65, 95, 0, 0, fe.cold_bluff_range(65, 95, 0.06), 0.06) == pytest.approx(0)


def test_a_hand_that_profits_all_in_needs_only_the_shoving_range():
    assert fe.fourbet_range(15, 97, 89, 0.8, 0.03) == 0.03


@pytest.mark.parametrize(
    ("hands", "share"),
    [
        ("15%", 0.15),
        ("0,06", 0.06),
        ("22", 6 / 1326),
        ("22-22", 6 / 1326),
        ("76s,76o", 16 / 1326),
        ("88,99", 12 / 1326),
        (1, 1),
        ("AK", 16 / 1326),
    ],
)
def test_a_range_is_a_share_or_text(hands, share):
    assert fe.cold_bluff_range(1, 0, hands) == pytest.approx(share)


def test_a_list_may_mix_shares_and_text():
    assert_allclose(fe.cold_bluff_range(1, 1, ["AA", 0.1]), [12 / 1326, 0.2])


@pytest.mark.parametrize(
    ("number", "words"),
    [(22, "22% or pocket deuces"), (76, "76% or the hand 76"), (6, "type 6%"), ("25", "type 25%")],
)
def test_a_number_above_one_is_never_guessed(number, words):
    with pytest.raises(fe.DomainError, match=words):
        fe.cold_bluff_range(65, 95, number)


def test_villain_cannot_shove_more_than_was_three_bet():
    with pytest.raises(fe.DomainError, match="cannot be wider"):
        fe.fourbet_ev(15, 97, 89, 0.3, "QQ+", "JJ+")
