from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

import foldeq_xl as fe
from tests.books.scenarios import close, recalculated

RAISE = {"pot": 150, "bet": 175, "equity": 0.2, "fold_equity": 0.3, "villain_call": 125}
SIZES = [0.25, 0.5, 0.75, 1, 2, 5]
book = recalculated(
    "break_even.xlsx",
    raised=RAISE | {"rake_called": 5, "rake_folded": 3, "realisation": 0.9},
    tables={"grid_start": 2.5, "grid_step": 4, "size_1": 0.25, "size_6": 5},
    value_bet={"equity": 0.6, "realisation": 2, "rake_called": None},
    hopeless={"fold_equity": 0, "realisation": 0.2},
    uncovered={"bet": 100, "villain_call": 9},
    near={"fold_equity": 0.111},
    bad={"equity": 25, "grid_step": "ten", "size_2": None},
)


def test_it_opens_on_the_published_semi_bluff(book):
    assert book["opening"]["folds_needed"] == close(1 / 9)
    assert book["opening"]["verdict"] == (
        "Profitable if villain folds more than 11.1% of the time. At 40.0% folds it wins 13.00."
    )


def test_the_calculator_counts_the_call_rake_and_realisation(book):
    values, details = book["raised"], (125, 5, 3)
    assert values["folds_needed"] == close(fe.fe_crit(150, 175, 0.18, *details))
    assert values["most_calls"] == close(1 - values["folds_needed"])
    assert values["bet_ev"] == close(fe.foldeq_ev(150, 175, 0.3, 0.18, *details))
    assert values["ev_when_called"] == close(fe.called_ev(150, 175, 0.18, 125, 5))
    assert values["equity_needed"] * 0.9 == close(fe.eq_crit(150, 175, 0.3, *details))
    assert "it loses 22.33" in values["verdict"]


def test_the_calculator_at_its_extremes(book):
    assert book["value_bet"]["realised_equity"] == 1
    assert book["value_bet"]["verdict"].startswith("This bet needs no folds")
    assert book["hopeless"]["equity_needed"] == "none will do"
    assert book["near"]["verdict"].endswith("it loses less than 0.01.")
    assert "effective stack" in book["uncovered"]["spot_problem"]


@pytest.mark.parametrize(("scenario", "start", "step"), [("opening", 10, 10), ("tables", 2.5, 4)])
def test_the_heat_maps(book, scenario, start, step):
    axis = start + step * np.arange(20)
    assert_allclose(book[scenario]["folds_needed_grid"], fe.bluff_alpha(axis[:, None], axis))
    assert_allclose(book[scenario]["most_calls_grid"], fe.mdf(axis[:, None], axis))


def test_the_semi_bluff_tables(book):
    values, rates = book["tables"], np.linspace(0, 1, 21)[:, None]
    assert_allclose(values["folds_needed_table"], fe.fe_crit(1, SIZES, rates / 2), atol=1e-12)
    assert_allclose(values["equity_needed_table"], fe.eq_crit(1, SIZES, rates), atol=1e-12)
    corners = [fe.foldeq_ev(1, SIZES, *corner) for corner in product((0, 0.5, 1), repeat=2)]
    assert_allclose(values["ev_table"], corners, atol=1e-12)


def test_bad_inputs_give_words(book):
    values = book["bad"]
    assert values["spot_problem"] == "Equity when called must be a number from 0% to 100%."
    assert values["most_calls_problem"].startswith("On Folds needed: Step must be a number")
    assert not values["folds_needed"]
    assert values.errors() == {}
