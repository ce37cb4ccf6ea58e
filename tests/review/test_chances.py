"""The statistics that trackers count, as docs/review-columns.md defines them."""

import pytest

from foldeq_xl.review.intake.gathering import read_contents
from foldeq_xl.review.statistics.win_rates import win_rates
from tests.reference import reference
from tests.review.scripts import HEADS_UP, played

CHECKED_DOWN = " | BB checks, BTN checks" * 3

EDGES = {
    "a walk is no decision": ("", "BB", {}, {}),
    "a fold, first in": ("", "CO", {}, {"VPIP": 0, "PFR": 0, "Open": 0}),
    "an open": ("CO to 6", "CO", {}, {"VPIP": 1, "PFR": 1, "Open": 1}),
    "an open limp": (
        "CO calls 2, BB to 8, CO folds",
        "CO",
        {},
        {"VPIP": 1, "PFR": 0, "Open": 0, "3-bet": 0},
    ),
    "a raise of a limper is no open": (
        "CO calls 2, BTN to 8, CO folds",
        "BTN",
        {},
        {"VPIP": 1, "PFR": 1},
    ),
    "nor is it a steal": (
        "CO calls 2, BTN to 8, BB folds, CO folds",
        "BB",
        {},
        {"VPIP": 0, "PFR": 0, "3-bet": 0},
    ),
    "a check in the big blind is not voluntary": (
        "BTN calls 2, BB checks" + CHECKED_DOWN,
        "BB",
        {"wins": "BTN"},
        {"VPIP": 0, "PFR": 0, "Showdown": 1, "Won showdown": 0},
    ),
    "a steal": ("BTN to 5", "SB", {}, {"VPIP": 0, "PFR": 0, "3-bet": 0, "Fold to steal": 1}),
    "an early open is no steal": ("HJ to 5", "BB", {}, {"VPIP": 0, "PFR": 0, "3-bet": 0}),
    "a caller ends the steal": (
        "CO to 5, BTN calls 5, BB to 25, CO folds, BTN folds",
        "BB",
        {},
        {"VPIP": 1, "PFR": 1, "3-bet": 1},
    ),
    "a fold to a 3-bet": (
        "CO to 5, BTN to 15, CO folds",
        "CO",
        {},
        {"VPIP": 1, "PFR": 1, "Open": 1, "Fold to 3-bet": 1},
    ),
    "a cold 4-bet is not the opener's to face": (
        "CO to 5, BTN to 15, BB to 40, CO folds, BTN folds",
        "CO",
        {},
        {"VPIP": 1, "PFR": 1, "Open": 1},
    ),
    "a 3-bet that hero did not open against": (
        "CO to 5, BTN to 15, CO folds",
        "BB",
        {},
        {"VPIP": 0, "PFR": 0},
    ),
    "a straddle is no raise": (
        "UTG straddles 4, HJ folds, CO to 12, BTN folds, SB folds, BB folds, UTG folds",
        "CO",
        {},
        {"VPIP": 1, "PFR": 1, "Open": 1},
    ),
    "and is not voluntary": (
        "UTG straddles 4, HJ folds, CO to 12, BTN folds, SB folds, BB folds, UTG folds",
        "UTG",
        {},
        {"VPIP": 0, "PFR": 0, "3-bet": 0},
    ),
    "a shove that covers hero cannot be 3-bet": (
        "BTN to 200, BB folds",
        "BB",
        {"stacks": {"BB": 50}},
        {"VPIP": 0, "PFR": 0, "Fold to steal": 1},
    ),
    "nor can one with nobody else left": (
        "BTN to 30, BB calls 28",
        "BB",
        {"stacks": {"BTN": 30}, "wins": "BB"},
        {"VPIP": 1, "PFR": 0, "Fold to steal": 0, "Showdown": 1, "Won showdown": 1},
    ),
    "but it can with a player behind": (
        "CO to 30, BTN folds",
        "BTN",
        {"stacks": {"CO": 30}},
        {"VPIP": 0, "PFR": 0, "3-bet": 0},
    ),
    "an all-in raiser has no c-bet": (
        "BTN to 30, BB calls 28",
        "BTN",
        {"stacks": {"BTN": 30}, "wins": "BTN BB"},
        {"VPIP": 1, "PFR": 1, "Open": 1, "Showdown": 1, "Won showdown": 1},
    ),
    "a blind that is all in has no decision": (
        "BTN calls 2, BB checks",
        "BB",
        {"stacks": {"BB": 2}, "wins": "BTN"},
        {"Showdown": 1, "Won showdown": 0},
    ),
    "heads-up, the button opens": (
        "SB to 5, BB folds",
        "SB",
        {"table": HEADS_UP},
        {"VPIP": 1, "PFR": 1, "Open": 1},
    ),
    "and steals": (
        "SB to 5, BB folds",
        "BB",
        {"table": HEADS_UP},
        {"VPIP": 0, "PFR": 0, "3-bet": 0, "Fold to steal": 1},
    ),
}

FLOPS = {
    "a c-bet": ("BB checks, BTN bets 5, BB folds", {"C-bet": 1}, {"Fold to c-bet": 1}),
    "a check-raise": (
        "BB checks, BTN bets 5, BB to 15, BTN folds",
        {"C-bet": 1},
        {"Fold to c-bet": 0},
    ),
    "a lead takes the chance away": ("BB bets 5, BTN to 15, BB folds", {}, {}),
    "a delayed bet": ("BB checks, BTN checks | BB checks, BTN bets 5, BB folds", {"C-bet": 0}, {}),
}


@pytest.mark.parametrize(("script", "hero", "options", "expected"), EDGES.values(), ids=EDGES)
def test_edges(script, hero, options, expected):
    assert played(script, hero, **options).results[0].chances == expected


@pytest.mark.parametrize(("flop", "raiser", "caller"), FLOPS.values(), ids=FLOPS)
def test_c_bets(flop, raiser, caller):
    for hero, expected in ("BTN", raiser), ("BB", caller):
        chances = played(f"BTN to 5, BB calls 3 | {flop}", hero).results[0].chances
        assert {stat: chances[stat] for stat in chances if "c-bet" in stat.lower()} == expected
        assert chances["Showdown"] == 0


def test_a_c_bet_that_was_raised_first_is_not_the_one_faced():
    script = (
        "CO to 5, BTN calls 5, BB calls 3 | BB checks, CO bets 5, BTN to 15, BB folds, CO folds"
    )
    assert "Fold to c-bet" not in played(script, "BB").results[0].chances


@pytest.mark.parametrize("name", [name for name in reference("stats") if name != "about"])
def test_the_reference_totals(hand_histories, name):
    review = read_contents([hand_histories / name])
    (rate,) = win_rates(review.results)
    expected = reference("stats")[name]
    calls = sum((row.street, row.choice) == ("River", "Call") for row in review.record.faced)
    assert (calls, round(float(rate.rake), 2)) == (
        expected.pop("River calls"),
        expected.pop("Rake"),
    )
    assert {stat: list(rate.frequency(stat)) for stat in expected} == expected
