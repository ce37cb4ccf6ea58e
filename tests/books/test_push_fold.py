import pytest
from numpy.testing import assert_allclose

import foldeq_xl as fe
from tests.books.scenarios import recalculated

book = recalculated(
    "push_fold.xlsx",
    deep={"stack": 20, "calling": "Top 25%"},
    one_blind={"stack": 1, "calling": "Top 5%"},
    between={"stack": 7.3},
)


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ("opening", "At 10bb, Nash pushes 58.3% of hands and calls 37.4%."),
        ("deep", "At 20bb, Nash pushes 40.2% of hands and calls 21.7%."),
    ],
)
def test_the_known_equilibria(book, scenario, words):
    assert book[scenario]["verdict"].startswith(words)


def test_the_charts_spell_the_nash_ranges(book):
    for name, text in (("nash_push", fe.nash_push(20)), ("nash_call", fe.nash_call(20))):
        labels = [label for row in book["deep"][f"{name}_label_map"] for label in row if label]
        charted = ",".join(label.replace(" ", ":") for label in labels)
        assert_allclose(fe.range_grid(charted), fe.range_grid(text), atol=0.01)


def test_the_best_response_matches_the_engine(book):
    evs = fe.shove_grid(1.5, 19.5, "random", "25%", villain_call=19)
    assert_allclose(book["deep"]["ev_map"], evs, atol=1e-7)
    pushed = [[bool(label) for label in row] for row in book["deep"]["best_push_label_map"]]
    assert pushed == (evs > 0).tolist()


def test_with_one_big_blind_nobody_can_fold(book):
    evs = fe.shove_grid(1.5, 0.5, "random", "random", villain_call=0)
    assert_allclose(book["one_blind"]["ev_map"], evs, atol=1e-7)


def test_a_stack_between_the_solved_ones_is_refused(book):
    assert (
        book["between"]["spot_problem"] == "Effective stack must be from 1 to 20, in steps of 0.5."
    )
    assert book["between"].errors() == {}
