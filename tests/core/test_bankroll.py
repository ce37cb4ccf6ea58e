import numpy as np
import pytest
from numpy.testing import assert_allclose

import foldeq_xl as fe


def test_bankroll_needed_is_the_inverse_of_risk_of_ruin():
    risks = np.array([1e-6, 0.01, 0.5, 1])
    assert_allclose(fe.risk_of_ruin(5, 90, fe.bankroll_needed(5, 90, risks)), risks)


def test_risk_of_ruin_is_near_the_exact_gamblers_ruin():
    wins = 0.505  # even-money bets of 1, from a bankroll of 100
    sd = 2 * np.sqrt(wins * (1 - wins))
    assert fe.risk_of_ruin(2 * wins - 1, sd, 100) == pytest.approx(((1 - wins) / wins) ** 100, 1e-3)


def test_a_full_kelly_bankroll_is_lost_once_in_e_squared():
    assert fe.risk_of_ruin(5, 90, fe.kelly_bankroll(5, 90)) == pytest.approx(np.exp(-2))


@pytest.mark.parametrize("win_rate", [0, -5])
def test_without_an_edge_ruin_is_certain(win_rate):
    assert fe.risk_of_ruin(win_rate, 90, 1e9) == 1
    with pytest.raises(fe.NoAnswerError):
        fe.bankroll_needed(win_rate, 90, 0.05)
    with pytest.raises(fe.NoAnswerError):
        fe.kelly_bankroll(win_rate, 90)
