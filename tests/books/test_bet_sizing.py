import numpy as np
import pytest
from numpy.testing import assert_allclose

import foldeq_xl as fe
from tests.books.scenarios import close, recalculated

OWN = [(2.37, 0.9), (0, 0), (0.8, 0.1), (2.38, 0.2), (14, 0.3), (31, 0.95)]
SPOTS = {
    "opening": (100, 500, "suspicious"),
    "logistic": (12, 70, "logistic"),
    "mdf": (7, 30, "mdf"),
    "deep": (3, 2000, "suspicious"),
    "own": (10, 400, OWN),
}
EQUITIES = [0.1, 0.33, 0.5, 0.9, 1]


def typed(pot, stack, curve):
    if isinstance(curve, str):
        return {"pot": pot, "stack": stack, "curve": curve}
    sizes, rates = map(list, zip(*curve, strict=True))
    return typed(pot, stack, "my own") | {"own_sizes": sizes, "own_rates": rates}


book = recalculated(
    "bet_sizing.xlsx",
    **{name: typed(*spot) for name, spot in SPOTS.items() if name != "opening"},
    check=typed(100, 100, "suspicious"),
    twice=typed(100, 500, [(1, 0.2), (1, 0.3)]),
    half=typed(100, 500, [(1, 0.2), (2, None)]),
    unused={"own_rates": [25]},
)


@pytest.mark.parametrize("name", SPOTS)
def test_the_live_search_finds_the_cores_maximum(book, name):
    pot, stack, curve = SPOTS[name]
    best = fe.best_bet(pot, stack, EQUITIES, curve)
    assert_allclose(book[name]["best_bets"], best, atol=1e-4 * pot)
    assert_allclose(book[name]["best_evs"], fe.best_bet_ev(pot, stack, EQUITIES, curve), rtol=1e-7)


@pytest.mark.parametrize("name", SPOTS)
def test_the_charted_figures(book, name):
    pot, _, curve = SPOTS[name]
    table = np.array(book[name]["ev_by_size"])
    bets, folds = table[:, [1]], table[:, [2]]
    assert_allclose(folds, fe.fold_curve(bets / pot, curve), atol=1e-12)
    assert_allclose(table[:, 3:13:2], fe.foldeq_ev(pot, bets, folds, EQUITIES), atol=1e-8)
    assert_allclose(table[0, 4:13:2], np.multiply(EQUITIES, pot))


def test_the_verdict_and_where_a_call_beats_a_fold(book):
    assert book["opening"]["verdict"] == "With 10.0% equity, bet 270.98 for an EV of 16.20."
    assert book["check"]["verdict"] == "With 10.0% equity, check for an EV of 10.00."
    assert book["opening"]["calls_from"] == ["never", "never", "never", close(12.5), 0]


def test_a_bad_curve_matters_only_when_it_is_chosen(book):
    assert book["twice"]["spot_problem"] == "On My curve: A bet size appears twice."
    assert "both a bet and a fold rate" in book["half"]["spot_problem"]
    assert book["unused"]["best_bets"] == book["opening"]["best_bets"]
    assert book["twice"].errors() == book["half"].errors() == book["unused"].errors() == {}
