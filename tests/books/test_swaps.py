import numpy as np
from numpy.testing import assert_allclose

import foldeq_xl as fe
from tests.books.scenarios import close, recalculated
from tests.core.test_icm import finishing_orders
from tests.reference import reference

NINE = reference("icm")[-1]
STACKS, PRIZES = [4200, 1800, 1350, 900, 600], [500, 300, 200]
RNG = np.random.default_rng(8)
SHARES = RNG.uniform(0, 0.12, (8, 8)).round(3) * (1 - np.eye(8))
EVS, BUY_INS, CASHES = RNG.uniform(0, 2000, (3, 8)).round(2)

book = recalculated(
    "swaps.xlsx",
    unequal={"ev_you": 6, "ev_partner": 4, "sd_partner": 140, "bankroll_partner": 9000}
    | {"swap_given": 0.1, "swap_received": 0.25, "correlation": -0.2}
    | {"stacks": NINE["stacks"], "prizes": NINE["payouts"]},
    full={"pool_names": list("ABCDEFGH"), "pool_shares": SHARES.ravel().tolist()}
    | {"pool_evs": [*EVS], "pool_buy_ins": [*BUY_INS], "pool_cashes": [*CASHES]}
    | {"stacks": [STACKS[0], None, *STACKS[1:]], "prizes": PRIZES}
    | {"your_seat": 4, "partner_seat": 1, "deal_given": 0.3, "deal_received": 0.1},
    gift={
        "prizes": [100_000, 50_000],
        "deal_bankroll_you": 2000,
        "deal_given": 1,
        "deal_received": 0,
    },
    lottery={"stacks": [1, 99], "prizes": [1e6], "deal_bankroll_you": 300_000, "deal_received": 0}
    | {"ev_you": 30, "sd_you": 1500, "swap_given": 0.5},
    gap={"prizes": [100, None, 30], "pool_shares": [1, 0.2]},
    bad={"pool_shares": [None, 0.6, 0.5], "partner_seat": 3, "sd_you": "high"},
    nameless={
        "pool_names": ["You", "Player 2"],
        "prizes": [10, 10],
        "correlation": -1,
        "swap_given": 0.5,
    },
)


def test_it_opens_on_the_published_swap(book):
    values = book["opening"]
    assert values["swap_ev_after"] == close([11.4, 0.6])
    assert values["swap_fair"] == ["none", "none"]
    assert values["swap_verdict"].startswith("This swap is bad for you and good for your partner.")


def test_an_unequal_swap_from_both_sides(book):
    values = book["unequal"]
    ev, sd, roll, given = np.array([[6, 4], [90, 140], [2000, 9000], [0.1, 0.25]])
    ev_after = fe.swap_ev(ev, ev[::-1], given, given[::-1])
    sd_after = fe.swap_sd(sd, sd[::-1], given, given[::-1], -0.2)
    assert_allclose(values["swap_ev_after"], ev_after)
    assert_allclose(values["swap_sd_after"], sd_after)
    assert_allclose(values["swap_fair"], fe.swap_fair(ev, ev[::-1], given))
    assert_allclose(values["swap_best"], fe.swap_best(ev, ev[::-1], sd, sd[::-1], roll, -0.2))
    assert_allclose(values["swap_ruin_before"], fe.risk_of_ruin(ev, sd, roll))
    assert_allclose(values["swap_ruin_after"], fe.risk_of_ruin(ev_after, sd_after, roll))
    assert_allclose(values["swap_worth"], ev_after - ev - (sd_after**2 - sd**2) / (2 * roll))

    shares, yours, _, _, their_sd = np.transpose(values["every_share"])
    assert_allclose(yours, fe.swap_ev(6, 4, shares))
    assert_allclose(their_sd, fe.swap_sd(140, 90, shares, correlation=-0.2))


def test_a_pool_of_eight_settles_to_the_cent(book):
    values, profits = book["full"], CASHES - BUY_INS
    settled = fe.swap_pool(profits, SHARES)
    assert_allclose(values["pool_evs_after"], fe.swap_pool(EVS, SHARES))
    assert_allclose(values["pool_settled"], settled)
    assert_allclose(np.subtract(values["pool_receives"], values["pool_pays"]), settled - profits)
    payments = np.array([[cell or 0 for cell in row] for row in values["pool_payments"]])
    assert_allclose(payments.sum(axis=0) - payments.sum(axis=1), settled - profits, atol=0.01)


def test_half_of_two_equal_stacks_removes_all_variance(book):
    values = book["opening"]
    assert values["icm_values"][:2] == values["deal_ev_after"] == close([7500, 7500])
    assert values["deal_sd_before"] == close([2500, 2500])
    assert values["deal_sd_after"] == close([0, 0], 1e-3)


def test_nine_players_match_pokerkit(book):
    assert_allclose(book["unequal"]["icm_values"], NINE["equities"], rtol=1e-10)


def test_the_final_table_swap_matches_every_finishing_order(book):
    orders, chances = zip(*finishing_orders(STACKS), strict=True)
    prizes = np.array([*PRIZES, 0, 0])[np.argsort(orders)]
    after = 0.7 * prizes[:, 2] + 0.1 * prizes[:, 0]
    mean = after @ chances
    assert book["full"]["deal_ev_after"][0] == close(mean)
    assert book["full"]["deal_sd_after"][0] == close(np.sqrt((after - mean) ** 2 @ chances))


def test_bad_inputs_give_words(book):
    values = book["bad"]
    assert values["pool_problem"] == "You: the shares given add up to more than 100%."
    assert values["deal_problem"] == "You and your partner must both have a stack."
    assert values["swap_problem"].startswith("Your standard deviation must be a number")
    assert book["nameless"]["pool_problem"] == "Player 3 needs a name."
    assert values.errors() == book["nameless"].errors() == {}


def test_giving_prizes_away_is_never_called_good(book):
    assert book["gift"]["deal_verdict"].startswith("This swap is bad for you")
    assert book["lottery"]["deal_verdict"].startswith(
        "This swap is a trade between EV and risk for"
    )


def test_swings_too_large_for_the_bankroll_are_not_priced(book):
    values = book["lottery"]
    assert values["swap_worth"][0] == values["swap_best"][0] == "unknown"
    assert values["swap_verdict"].endswith("swings are too large for a bankroll.")


def test_a_gap_in_the_prizes_is_refused_and_the_pools_diagonal_ignored(book):
    assert book["gap"]["field_problem"].endswith("without gaps.")
    assert book["gap"]["pool_evs_after"][:2] == close([120, 0])
