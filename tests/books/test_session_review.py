import csv

import openpyxl
import pytest

from foldeq_xl.books.session_review import ROWS, build
from foldeq_xl.review.intake.gathering import read_contents
from foldeq_xl.review.statistics.fold_rates import by_opponent
from tests.excel_lint import repair_causes
from tests.libreoffice import Values, recalculate, type_into

LAST = 4 + ROWS


def typed(*rows):
    """The log's first 40 rows, of villain, street, pot, bet, call, equity and folded."""
    return {"Log!A5:I44": [cell for row in rows for cell in (None, *row, None)]}


HALF_POTS = typed(
    *[("Al", "Flop", 100, 50, None, None, "Yes")] * 9,
    *[(" al ", "Flop", 100, 50, None, None, "No")] * 11,
    ("A*", "Turn", 40, 30, None, 0.25, "No"),
    ("Bo?", None, 15, 97, 89, 0.336, "No"),
)
BAD_ROWS = typed(
    ("Al", "Flop", 100, 50, None, None, "Yes"),
    ("Al", "Flop", "lots", 50, None, None, "Yes"),
    ("Al", "Flop", 100, 50, None, 25, "Yes"),
    ("Al", "Flop", 100, 50, None, None, None),
    ("Al", "Fifth", 100, 50, None, None, "No"),
    ("Al", "Flop", 100, "=1/0", None, None, "No"),
)
AT_THE_END = {f"Log!D{LAST}:H{LAST}": [10, 5, None, None, "No"], f"Log!D{LAST + 1}": 10}
JUNK = (None, 95, "high", "=1/0")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("log") / "session_review.xlsx"
    path.write_bytes(build().to_bytes())
    return path


@pytest.fixture(scope="module")
def results(path):
    scenarios = {"as built": {}, "half pots": HALF_POTS, "bad": BAD_ROWS, "end": AT_THE_END}
    junk = {junk: HALF_POTS | {"sure_enough": junk} for junk in JUNK}
    return recalculate(path, scenarios | junk | {"empty": typed()})


@pytest.mark.host
def test_stored_values_are_what_libreoffice_calculates(path, results):
    stored, calculated = Values(path).filled(), results["as built"].filled()
    assert stored.keys() == calculated.keys()
    for place, value in stored.items():
        assert calculated[place] == (pytest.approx(value) if isinstance(value, float) else value)


@pytest.mark.host
def test_a_rows_verdict(results):
    book = results["half pots"]
    assert book["Log!J25"] == "Profitable if villain folds more than 11.1%"
    assert book["Log!K25:N25"] == pytest.approx([0.75, 3 / 7, 1 / 9, -5])
    # Wilcox's 4-bet, with the slip corrected.
    assert book["Log!M26:N26"] == pytest.approx([0.663, -29.46], abs=0.005)


@pytest.mark.host
def test_summaries_by_street_size_and_villain(results):
    book = results["half pots"]
    # 9 folds to 20 half-pot bets: at most 9 of 21 at a third each is 87.5% by the binomial table.
    flop = [20, 9, 0.45, pytest.approx(1 / 3), pytest.approx(0.875, abs=5e-4), "Not clear", 350]
    flop += [0, 0, 0, 0]  # with no equity typed, none is a real bluff or a value bet
    assert [row[2] for row in book["by_street"]] == [22, None, 20, 1, None, 22]
    assert book["by_size"][5] == ["Flop", "up to half pot", *flop]
    assert book["by_villain"][0] == [1, "Al", *flop]
    assert [row[1:3] for row in book["by_villain"][1:4]] == [["A*", 1], ["Bo?", 1], [None, None]]


@pytest.mark.host
def test_a_bad_row_says_why_and_is_not_counted(results):
    book = results["bad"]
    assert [verdict.split(" must")[0] for verdict in book["Log!J6:J10"]] == [
        "Pot",
        "Equity",
        "Folded?",
        "Street",
        "Bet",
    ]
    assert book["by_street"][0][2] == 1
    assert book["log_warning"].endswith(": 5")
    assert list(book.errors()) == [("Log", "E10")]


@pytest.mark.host
@pytest.mark.parametrize("junk", JUNK)
def test_a_bad_threshold_gives_words_and_no_verdict(results, junk):
    book = results[junk]
    assert book["thresholds_problem"].startswith("Least confidence must be a number from 50%")
    assert {row[7] for row in book["by_street"] + book["by_villain"]} == {"See Summary", None}


@pytest.mark.host
def test_example_rows_count_only_until_there_is_another(path, results):
    assert results["as built"]["by_street"][0][2] == 5
    assert results["as built"]["log_warning"].startswith("These are the examples")
    assert results["end"]["by_street"][0][2] == 1
    assert all(verdict.startswith("An example") for verdict in results["end"]["Log!J5:J9"])
    assert not results["half pots"]["log_warning"]
    assert list(read_contents([path]).warnings()) == [
        "The log holds only 5 example rows, and none of yours."
    ]


@pytest.mark.host
def test_the_last_row_counts_and_one_beyond_it_is_flagged(results):
    assert results["end"][f"Log!K{LAST}"] == 0.5
    assert results["end"]["Log!A3"].startswith("The log ends")


@pytest.mark.host
def test_an_empty_log_shows_no_errors(results):
    assert results["empty"].errors() == {}
    assert results["empty"]["by_street"][0][2] is None


@pytest.mark.host
def test_foldeq_review_reads_it_back_and_agrees(path, results, tmp_path):
    book = openpyxl.load_workbook(path)
    type_into(book, HALF_POTS)
    book.save(tmp_path / "mine.xlsx")
    with (tmp_path / "mine.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(results["half pots"].workbook["Log"].values)

    for name in ("mine.xlsx", "mine.csv"):
        review = read_contents([tmp_path / name])
        al = by_opponent(review.typed_spots)[0]
        assert (len(review.typed_spots), review.skipped, [*review.warnings()]) == (22, [], [])
        assert [al.key.name, al.bets, al.folds] == results["half pots"]["by_villain"][0][1:4]


def test_excel_would_not_repair_it(path):
    assert repair_causes(path) == []
