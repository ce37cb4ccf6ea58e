import numpy as np
import pytest
from numpy.testing import assert_allclose

import foldeq_xl as fe


@pytest.mark.parametrize("seed", range(10))
def test_ev_and_sd_match_the_swapped_results_themselves(seed):
    rng = np.random.default_rng(seed)
    you = rng.normal(5, 90, 200)
    partner = rng.normal(2, 40, 200) + rng.uniform(-1, 1) * you
    given, received = rng.uniform(0, 1, 2)
    after = you * (1 - given) + partner * received
    rho = np.corrcoef(you, partner)[0, 1]
    assert fe.swap_ev(you.mean(), partner.mean(), given, received) == pytest.approx(after.mean())
    assert fe.swap_sd(you.std(), partner.std(), given, received, rho) == pytest.approx(after.std())


@pytest.mark.parametrize("seed", range(40))
def test_no_share_beats_swap_best(seed):
    rng = np.random.default_rng(seed)
    evs, sds, rho = rng.uniform(-5, 10, 2), rng.uniform(0, 150, 2), rng.uniform(-1, 1)
    shares = np.linspace(0, 1, 10_001)
    worth = fe.swap_ev(*evs, shares) - fe.swap_sd(*sds, shares, correlation=rho) ** 2 / (2 * 900)
    assert fe.swap_best(*evs, *sds, 900, rho) == pytest.approx(shares[worth.argmax()], abs=1e-4)


def test_swap_best_follows_ev_when_the_risk_cannot_change():
    assert fe.swap_best([6, 4, 5], 5, 90, 90, 2000, 1).tolist() == [0, 1, 0]


def test_a_fair_share_leaves_ev_unchanged():
    you, partner = np.array([[15, 5], [-4, -8], [0, 3], [3, 0.3]]).T
    assert_allclose(fe.swap_ev(you, partner, 0.1, fe.swap_fair(you, partner, 0.1)), you, atol=1e-12)
    assert fe.swap_fair(0, 0, 0.2) == 0.2


@pytest.mark.parametrize("evs", [(15, -3), (15, 1), (15, 0)])
def test_no_fair_share(evs):
    with pytest.raises(fe.NoAnswerError):
        fe.swap_fair(*evs, 0.2)


@pytest.mark.parametrize("seed", range(10))
def test_a_pool_conserves_money(seed):
    rng = np.random.default_rng(seed)
    values, shares = rng.normal(0, 1000, 8), rng.uniform(0, 1 / 8, (8, 8))
    assert fe.swap_pool(values, shares).sum() == pytest.approx(values.sum())


def test_a_pool_ignores_the_diagonal_and_empty_seats_and_leaves_its_input_alone():
    shares = np.array([[7, 0.25, 0], [0.5, -1, 0], [0, 0, 0]])
    assert fe.swap_pool([100, 40], shares).tolist() == [95, 45]
    assert shares[0, 0] == 7


def test_a_player_may_give_away_everything_but_no_more():
    shares = np.zeros((4, 4))
    shares[1] = 0.1, 0, 0.2, 0.7
    assert fe.swap_pool([0, 10, 0, 0], shares)[1] == pytest.approx(0)
    shares[1, 0] = 0.11
    with pytest.raises(fe.DomainError, match="player 2 giving away 101%"):
        fe.swap_pool([0, 10, 0, 0], shares)


@pytest.mark.parametrize("shares", [[[0, 0.1]], [[0, 0, 0.1], [0, 0, 0], [0, 0, 0]]])
def test_shares_must_fit_the_players(shares):
    with pytest.raises(fe.WrongKindError, match="shares"):
        fe.swap_pool([1, 2], shares)
