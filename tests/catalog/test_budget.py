"""One work budget for each formula: a smaller one refuses sooner, and never changes an answer."""

import pytest

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.cells import CellError, answer_rows
from foldeq_xl.catalog.evaluate import evaluate
from foldeq_xl.core import budget
from foldeq_xl.core.errors import TooMuchWorkError
from foldeq_xl.hosts.lite.runtime import BUDGET
from tests.hosts.examples import work_example

RIVER = "AA,KQ,65s", "QQ,AK", "Ks9d7c4h2s", 100
COSTLY = {
    "RIVER_EV": ((*RIVER, 300, [0.5, 1], 3), "fewer bet_sizes"),
    "TURN_EV": (("99,JhTh", "KQs", "Kh9h4c2d", 100, 300, 1, 3), "leave out raise_multiple"),
    "PUSH_FOLD_TABLE": (([10, 12, 14], [2, 1], 1), "fewer stacks"),
    "ICM_EQUITY": (([*range(1, 100)], [50, 30, 20]), "group the lower prizes"),
    "BUBBLE_FACTOR": (([5, 3, 2], [2, 1], 1, 2), "group the lower prizes"),
    "MULTIWAY_EQUITY": (([["20%"], ["30%"], ["40%"]],), "fewer players"),
    "OMAHA_EQUITY": (([["AsKsQhJh"], ["*"]],), "fewer players"),
    "OMAHA_PERCENT": (("AA,KK",), "fewer terms"),
    "COMBO_EQUITY": (("AK", "TT+", None, "2c"), "narrower ranges"),
    "BEST_BET": ((1, 5, [0.1, 0.2], [[n, 0.5] for n in range(200)]), "ask for at most"),
    "MDF": (([*range(1, 101)], 10), "at most 33 cells"),
}


def first_cell(answer):
    return answer_rows(answer)[0][0]


@pytest.mark.parametrize("name", COSTLY)
def test_a_small_budget_says_what_to_make_smaller_whatever_was_calculated_before(name):
    function, (cells, advice) = FUNCTIONS[name], COSTLY[name]
    refusal = first_cell(evaluate(function, cells, 1000))
    assert refusal.code == "#NUM!"
    assert advice in refusal.message

    answer = evaluate(function, cells)
    assert not isinstance(first_cell(answer), CellError)
    assert first_cell(evaluate(function, cells, 1000)) == refusal
    assert evaluate(function, cells, budget.FULL / 20) == answer


def test_all_the_examples_fit_one_formula_in_lite_as_its_self_check_works_them_at_once():
    with budget.limited_to(BUDGET):
        for function in FUNCTIONS.values():
            work_example(function)


@pytest.fixture
def squares():
    """Solves that cost their own number, and a list of those that were started."""
    started = []

    def solve(number):
        started.append(number)
        budget.spend(number)
        return number**2

    return budget.SharedSolves(solve, keep=2, advice="take a smaller number"), started


def test_a_formula_pays_for_each_of_its_games_once_even_if_they_were_kept(squares):
    square, started = squares
    for _ in range(2):
        with budget.limited_to(10):
            assert [square(6), square(6), square(6)] == [36] * 3
            with pytest.raises(TooMuchWorkError, match="its own formula"):
                square(5)
            assert square(6) == 36
    assert started == [6, 5]


def test_a_game_that_was_too_large_is_tried_again_only_with_more_to_spend(squares):
    square, started = squares
    for _ in range(3):
        with budget.limited_to(10), pytest.raises(TooMuchWorkError, match="a smaller number"):
            square(11)
    assert (square(11), started) == (121, [11, 11])


def test_the_games_used_last_are_kept(squares):
    square, started = squares
    assert [square(number) for number in (1, 2, 1, 3, 1, 2)] == [1, 4, 1, 9, 1, 4]
    assert started == [1, 2, 3, 2]
