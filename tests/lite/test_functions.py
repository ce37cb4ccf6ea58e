"""The code that the workbook carries, run without the package, against the native results."""

import numpy as np
import pytest
from pytest import approx

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.cells import CellError, answer_rows
from foldeq_xl.catalog.evaluate import evaluate
from tests.lite import engines
from tests.lite.engines import as_lite_passes
from tests.tools import marked

BLANK = [[None]]
"""From an Excel that passes blanks faithfully. In the others it is 0."""
VALUE, NUM, NA, DIV0 = ({"error": code} for code in ("#VALUE!", "#NUM!", "#N/A", "#DIV/0!"))
GRID = [[1] + [0] * 12] + [[0] * 13] * 12

# The answers are worked by hand: a called bet is worth equity * final pot - bet.
ANSWERED = {
    "omitted": (("CALLED_EV", 100, 50, 0.5, None, 20), 40),
    "blank": (("CALLED_EV", 100, 50, 0.5, BLANK), 50),
    "zero as text": (("CALLED_EV", 100, 50, 0.5, "0"), 25),
    "zero that is the default": (("CALLED_EV", 100, 50, 0.5, 50, 0), 50),
    "required zero as text": (("CALLED_EV", 100, 50, "0"), -50),
    "zero for cards": (("RANGE_COMBOS", "AA", 0), 6),
    "zero among cards": (("RANGE_COMBOS", "AA", [["As", 0]]), 3),
    "zero among ranges": (("RANGE_COMBOS", [["AA"], [22], [0]]), 12),
    "zeros in a grid": (("RANGE_COMBOS", GRID), 6),
    "blank after a list": (("ICM_EQUITY", [[3], [1], [None]], 8), [[6], [2]]),
    "row": (("MDF", [[10, 30]], 10), [[0.5, 0.75]]),
    "grid": (("MDF", [[10], [30]], [[10, 90]]), [[0.5, 0.1], [0.75, 0.25]]),
    "beyond 32 bits": (("MDF", 3e10, 1e10), 0.75),
}
FAILED = {
    "impossible": (("FE_CRIT", 40, 30, 25), [[NUM]]),
    "no answer": (("MAX_BET", 100, 0.5, 0.6), [[NA]]),
    "error in": (("CALLED_EV", 100, 50, 0.5, "#DIV/0!"), [[DIV0]]),
    "error that Lite cannot return": (("MDF", [["#SPILL!", 10]], 10), [[VALUE, 0.5]]),
    "each alone": (("MDF", [[10, None, -1, "#DIV/0!"]], 10), [[0.5, VALUE, NUM, DIV0]]),
    "each zero alone": (("CALLED_EV", 100, 50, 0.5, [[50], [0]]), [[50], [VALUE]]),
}
REFUSED = {
    "blank": (("MDF", BLANK, 10), "MDF: pot is blank"),
    "error that Lite cannot return": (("MDF", "#SPILL!", 10), "an argument is #SPILL!"),
    "word": (("MDF", "lots", 10), "pot must be a number"),
    "false": (("CALLED_EV", 100, 50, 0.5, False), "cannot be FALSE"),
    "villain_call": (("CALLED_EV", 100, 50, 0.5, 0), "villain_call has a 0 or a blank"),
    "share_received": (("SWAP_EV", 10, 20, 0.1, 0), "share_received has a 0 or a blank"),
    "share of hands": (("COLD_BLUFF_RANGE", 65, 95, 0), "calling_range has a 0 or a blank"),
    "required number": (("CALLED_EV", 100, 50, 0), "equity has a 0 or a blank"),
    "within a list": (("ICM_EQUITY", [[3, 0, 1]], 8), "stacks has a 0 or a blank"),
    "within a curve": (("FOLD_CURVE", 1.5, [[1, 0], [2, 0.5]]), "curve has a 0 or a blank"),
    "grid of zeros": (("RANGE_COMBOS", [[0] * 13] * 13), "hands has a 0 or a blank"),
    "hands": (("RANGE_COMBOS", 0), "hands has a 0 or a blank"),
    "players": (("MULTIWAY_EQUITY", [["AA"], ["KK"], [0]]), "players has a 0 or a blank"),
    "end of a list": (("ICM_EQUITY", [[3], [1], [0]], 8), "stacks has a 0 or a blank"),
    "row of a curve": (("FOLD_CURVE", 0.5, [[1, 0.5], [0, 0]]), "curve has a 0 or a blank"),
}
EXAMPLES = {name: (name, *function.example.cells) for name, function in FUNCTIONS.items()}
# Work that examples are too small to show: 64-bit masks, enumeration and sampling.
HARDER = {
    "flop": ("RANGE_EQUITY", "22+,A2s+,KTs+", "random", "Ks7d2c"),
    "dead cards": ("RANGE_EQUITY", "AsKs", "QQ+", None, "2c2d"),
    "three ranges": ("MULTIWAY_EQUITY", [["TT+"], ["AQ+"], ["77,87s"]], "Ks7d2c"),
    "sampled": ("MULTIWAY_EQUITY", [["15%"]] * 6),
    "Omaha, sampled": ("OMAHA_EQUITY", [["15%"], ["AA$ds,JJ-KK!ss"]]),
    "Omaha, six cards": ("OMAHA_EQUITY", [["AcKcQdJd9h8h"], ["*"]], "Tc7c2d"),
    "Omaha, every deal": ("OMAHA_EQUITY", [["AcKcQdJd"], ["TT"]], "Tc7c2d3h", "9c"),
    "Omaha, a top share": ("OMAHA_PERCENT", "15%$np", "AcKc"),
    "locks": ("RIVER_EV", "AA,33", "QQ", "Ks9d7c4h2s", 100, 100, 1, None, [["b, c", "QQ:0.2"]]),
    "buckets": ("FLOP_EV", "99,44,AKs,65s", "KQs,TT,T9s", "Qd8d4d", 100, 400, 0.5),
    "every runout": ("FLOP_EV", "10%", "20%", "Ks7d2c", 100, 100, "none"),
    "large field": ("ICM_EQUITY", [[n] for n in range(1, 200)], [[50], [30], [20]]),
}
# These change what the functions remember, so they come last and in this order.
STORY = {
    "refusal": ("FE_CRIT", 40, 30, 25),
    "why": ("FOLDEQ_WHY",),
    "check on a number": ("FOLDEQ_CHECK", 5),
    "check on a blank": ("FOLDEQ_CHECK", BLANK),
    "reload": ("edit main.py", "", ""),
    "trusted zero": ("CALLED_EV", 100, 50, 0),
    "trusted gap": ("ICM_EQUITY", [[3, 0, 1]], 8),
    "villain_call": ("CALLED_EV", 100, 50, 0.5, 0),
    "check on a zero": ("FOLDEQ_CHECK", 0),
    "doubted zero": ("CALLED_EV", 100, 50, 0),
    "too much": ("TURN_EV", "BB call v BTN", "BTN open", "Kh9h4c2s", 100, 900, "50%, 100%", 3),
    "why too much": ("FOLDEQ_WHY",),
    "Excel 2021": ("change runtime", "1.3"),
    "impossible there": ("FE_CRIT", 40, 30, 25),
    "no answer there": ("MAX_BET", 100, 0.5, 0.6),
    "check there": ("FOLDEQ_CHECK", BLANK),
    "break": ("edit main.py", '"MDF": ', '"MDF": 1 + '),
    "check when broken": ("FOLDEQ_CHECK", BLANK),
}


@pytest.fixture(
    scope="module",
    params=[engines.this_python, *marked("host", engines.pyodide)],
)
def lite(request):
    """Gives what a call showed. Each engine is started once, for every call of this module."""
    calls = [call for cases in (ANSWERED, FAILED, REFUSED) for call, _ in cases.values()]
    calls += [*EXAMPLES.values(), *HARDER.values()]
    sent = [
        call if call[0].islower() else [call[0], *map(as_lite_passes, call[1:])]
        for call in [*calls, *STORY.values()]
    ]
    report = request.param(sent)
    shown = report["shown"]
    report["story"] = dict(zip(STORY, shown[len(calls) :], strict=True))
    report["of"] = dict(zip(map(repr, calls), shown, strict=False))
    return report


@pytest.mark.parametrize("case", EXAMPLES | HARDER)
def test_it_matches_the_native_result(lite, case):
    name, *cells = call = (EXAMPLES | HARDER)[case]
    native = answer_rows(evaluate(FUNCTIONS[name], cells))
    assert not isinstance(native[0][0], CellError)
    within = 0.005 if case == "sampled" else 1e-9  # five standard errors
    if name.startswith(("PREFLOP_", "FLOP_", "TURN_", "RIVER_", "ACTION_")):
        within = 0.05 if case == "buckets" else 0.002  # solved in single precision
    assert lite["of"][repr(call)] == [
        [NA if isinstance(one, CellError) else approx(one, abs=within) for one in row]
        for row in native
    ]


@pytest.mark.parametrize("case", ANSWERED)
def test_blanks_zeros_and_arrays_that_are_not_in_doubt(lite, case):
    call, expected = ANSWERED[case]
    assert np.array(lite["of"][repr(call)]) == approx(np.atleast_2d(expected))


@pytest.mark.parametrize("case", FAILED)
def test_errors_are_real(lite, case):
    call, expected = FAILED[case]
    assert lite["of"][repr(call)] == expected


@pytest.mark.parametrize("case", REFUSED)
def test_a_wrong_kind_or_a_doubtful_zero_is_refused_with_its_cause(lite, case):
    call, cause = REFUSED[case]
    ((cell,),) = lite["of"][repr(call)]
    assert cause in cell["message"]


def test_why_gives_the_latest_cause(lite):
    assert lite["story"]["why"][0][0].startswith("FE_CRIT: equity must be between 0 and 1")


def test_a_game_that_would_get_the_add_in_restarted_says_what_to_make_smaller(lite):
    assert lite["story"]["too much"] == [[NUM]]
    assert "in this add-in; use fewer bet_sizes" in lite["story"]["why too much"][0][0]


def test_a_single_error_is_real_in_an_excel_that_would_show_its_code_as_text(lite):
    story = lite["story"]
    assert "equity must be between 0 and 1" in story["impossible there"][0][0]["message"]
    assert story["no answer there"][0][0]["error"] == "#VALUE!"
    assert "inside an array may be text" in story["check there"][0][0]


def test_the_self_check(lite):
    said = {case: rows[0][0] for case, rows in lite["story"].items() if case.startswith("check")}
    works = f"All {len(FUNCTIONS)} functions work."
    assert said["check on a number"] == "Give FOLDEQ_CHECK an empty cell."
    assert said["check on a blank"].startswith(f"{works} This Excel tells blank cells from 0.")
    assert said["check on a zero"].startswith(f"{works} This Excel turns blank cells into 0")
    assert said["check when broken"] == "Do not rely on this workbook: wrong answers from MDF."


def test_a_required_zero_is_trusted_only_while_the_check_finds_blanks_passed_as_blanks(lite):
    story = lite["story"]
    assert story["trusted zero"] == [[-50]]
    assert story["trusted gap"] == [approx([6, 0, 2])]
    assert "villain_call has a 0 or a blank" in story["villain_call"][0][0]["message"]
    assert "equity has a 0 or a blank" in story["doubted zero"][0][0]["message"]


def test_every_function_is_registered_with_its_help(lite):
    assert lite["functions"].keys() == {*FUNCTIONS, "FOLDEQ_CHECK", "FOLDEQ_WHY"}
    for name, function in FUNCTIONS.items():
        arguments = [[arg.name, arg.full_help] for arg in function.args]
        assert lite["functions"][name] == [function.help, arguments]
