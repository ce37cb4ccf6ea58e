from contextlib import closing
from datetime import datetime
from functools import cache

import openpyxl
import pytest

from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.spot_logs.files import REVIEW_SHEETS
from scripts.make_example_history import SoundDeal, deal_hands
from tests.excel_lint import repair_causes, schema_errors
from tests.libreoffice import Values, recalculate
from tests.review.hands import (
    FLOP_BET,
    GG_ALL_IN,
    GG_OPENING,
    GG_RUNOUT,
    SOUND,
    STEAL,
    WINAMAX,
    joined,
    stars,
)
from tests.review.more_hands import MORE
from tests.review.reading import FORMER_SHEETS
from tests.review.test_tournaments import ROWS as SUMMARIES
from tests.tools import LONG_HISTORIES, ROOT, shared

HOSTILE = '=1+1\x07<&"_x0041_'
LOG = """Villain,Street,Pot,Bet,Equity,Folded,Note
@Al,Flop,40,30,25%,no,=SUM(A1)\x1b
Bo,Flop,x,1,,no,the pot was never written down for this one
"""
ONE_SIDED = "Street,Pot,Bet,Folded\n" + "Preflop,3,5,yes\nFlop,10,5,yes\nRiver,10,10,no\n" * 30
FOLDS_ACES = """
    *** HOLE CARDS ***
    Dealt to Ann [Ac Ad]
    Ann: folds
    Bob: folds
    Uncalled bet ($1) returned to Cy
    Cy collected $2 from pot
    *** SUMMARY ***
    Total pot $2 | Rake $0
"""
LIMPS = """
    *** HOLE CARDS ***
    Dealt to Ann [9c 8c]
    Ann: calls $2
    Bob: folds
    Cy: raises $8 to $10
    Ann: folds
    Uncalled bet ($8) returned to Cy
    Cy collected $5 from pot
    *** SUMMARY ***
    Total pot $5 | Rake $0
"""
FOLDS_THE_NUTS = """
    *** HOLE CARDS ***
    Dealt to Ann [Ah Qh]
    Ann: raises $4 to $6
    Bob: folds
    Cy: calls $4
    *** FLOP *** [Kh 7h 2c]
    Cy: checks
    Ann: bets $7
    Cy: calls $7
    *** TURN *** [Kh 7h 2c] [3s]
    Cy: checks
    Ann: checks
    *** RIVER *** [Kh 7h 2c 3s] [9h]
    Cy: bets $27 and is all-in
    Ann: folds
    Uncalled bet ($27) returned to Cy
    Cy collected $27 from pot
    *** SUMMARY ***
    Total pot $27 | Rake $0
"""
RELEASED = {
    ("Fold rates", 4): "Game|Field|Street|Action|Size|Bets|Folds|Fold rate|Break-even",
    ("Opponents", 4): "Opponent|Site|Game|Street|Bets|Folds|Fold rate|Break-even",
    ("Spots", 1): "Hand|Street|Action|Pot|Bet|Villain call|Size (pots)|Break-even|"
    "Folded|Equity|Folds needed with equity|Response|Position|Cards|Board|Holding|Strength|"
    "Opponents|Field|Villain|Hand net|Big blind|Money|Site|Time|Note",
    ("Hands", 1): "Hand|Time|Site|Hero|Money|Big blind|Position|Cards|Board|Net|"
    "All-in EV|Net (bb)|All-in EV (bb)",
    ("Skipped", 1): "File|Line|Hand|Reason",
}
"""The headings that remain from version 1, by sheet and row."""


def save(folder, *histories, quick=True, **options):
    paths = [folder / f"{number}.txt" for number in range(len(histories))]
    for path, history in zip(paths, histories, strict=True):
        path.write_text(history, encoding="utf-8")
    with (folder / "review.xlsx").open("wb") as stream:
        review_hands(paths, quick=quick, **options).save(stream)
    return folder / "review.xlsx"


@cache
def rows_of(path, name):
    with closing(openpyxl.load_workbook(path, data_only=True, read_only=True)) as book:
        return list(book[name].values)


def records(path, name, header=1):
    titles, *rows = rows_of(path, name)[header - 1 :]
    return [dict(zip(titles, row, strict=True)) for row in rows]


def summary_text(path):
    return [value for row in rows_of(path, "Summary") for value in row if value not in (None, "")]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Dealt hands, with one in euros, many against an awkward name, and two logs."""
    dealt = "".join(history for history, _ in deal_hands(400, seed=1))
    awkward = "".join(stars(FLOP_BET, number=n).replace("Cy", HOSTILE) for n in range(1, 31))
    histories = WINAMAX, awkward, stars("", number=99), ONE_SIDED, LOG, dealt
    return save(tmp_path_factory.mktemp("review"), *histories)


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    """Three hands, each with one plain mistake."""
    hands = (
        stars(FOLDS_THE_NUTS, stacks=(100, 100, 40)),
        stars(STEAL, number=2),
        stars(FOLDS_ACES, number=3),
    )
    return save(tmp_path_factory.mktemp("review"), *hands, quick=False)


@pytest.fixture(scope="module")
def book(report):
    return openpyxl.load_workbook(report)


def test_hands_sheet(report):
    hands = records(report, "Hands")
    assert len(hands) == 431
    assert [hand["Time"] for hand in hands] == sorted(hand["Time"] for hand in hands)
    first = hands[0]
    assert (first["Hand"], first["Time"]) == ("12-3-1700000000", datetime(2023, 11, 14, 22, 13, 20))
    assert (first["Money"], first["Net"], first["Net (bb)"]) == ("EUR", -30, -30)
    assert first["All-in EV"] == pytest.approx(57.5 * 7 / 44 - 30)
    assert (hands[1]["Hand"], hands[1]["Net"], hands[1]["All-in EV (bb)"]) == ("1", 6.35, 3.175)


def test_spots_sheet(report, book):
    spots = records(report, "Spots")
    wanted = ("Hand", "Street", "Pot", "Bet", "Villain call", "Break-even", "Folded")
    assert [spots[3][title] for title in wanted] == [
        "1",
        "Flop",
        13,
        5,
        5,
        pytest.approx(5 / 18),
        "Yes",
    ]
    assert spots[-1]["Folds needed with equity"] == pytest.approx(1 / 9)
    sheet = book["Spots"]
    assert sheet["H5"].value == "=E5/(D5+E5)"
    assert sheet.auto_filter.ref == sheet.dimensions


@pytest.mark.parametrize(("name", "header"), RELEASED)
def test_released_headings_keep_their_places(report, name, header):
    released = RELEASED[name, header].split("|")
    assert list(records(report, name, header)[0])[: len(released)] == released


def test_a_hands_statistics_and_action(report):
    hand = records(report, "Hands")[1]
    stats = "VPIP", "Open", "3-bet", "C-bet", "Showdown", "Won showdown"
    assert [hand[stat] for stat in stats] == [1, 1, None, 1, 0, None]
    assert (hand["Rake"], hand["Stakes"], hand["Session"], hand["Cards"]) == (
        0.65,
        "1/2",
        2,
        "Ah Qh",
    )
    assert hand["Action"].endswith(
        "Flop Kh 7h 2c (pot 6.5): BB checks, Hero bets 2.5, BB folds | Hero wins"
    )


def test_suits_differ_in_colour(report):
    book = openpyxl.load_workbook(report, rich_text=True)
    flop = [run for run in book["Hands"]["I2"].value if run.text.strip()]
    assert len({run.text[1] for run in flop}) == len({run.font.color.rgb for run in flop}) == 4


def test_findings_gives_each_questions_count_range_and_verdict(tmp_path):
    limps = (stars(LIMPS, number=number) for number in range(1, 21))
    steals = (stars(STEAL, number=number) for number in range(21, 31))
    path = save(tmp_path, "".join([*limps, *steals]))
    rows = {row["Question"]: row for row in records(path, "Findings", 4)}

    def read(question):
        titles = "Times", "Out of", "Rate", "Sound from", "Sound to", "Verdict"
        return [rows[question][title] for title in titles]

    limp = "You open-limp, outside the small blind"
    assert read(limp) == pytest.approx([20, 30, 2 / 3, 0, 0.05, "Clear"])
    assert read("You open from the CO or BTN") == pytest.approx([10, 30, 1 / 3, 0.28, 0.5, "Sound"])
    assert read("They fold the big blind to a steal") == pytest.approx(
        [10, 10, 1, 0.35, 0.65, "Too few"]
    )
    advice = {question: row["What to do"] for question, row in rows.items() if row["What to do"]}
    assert advice == {
        limp: "Raise or fold when you are first in",
        "You open from the CO or BTN": "Preflop check faults 10 hands of this kind",  # all 72o
    }
    # Three quarters of the gap to the edge, times 5% of a pot of 1.5bb for each chance.
    assert rows[limp]["At stake (bb)"] == pytest.approx(0.75 * (2 / 3 - 0.05) * 0.05 * 1.5 * 30)
    assert int(rows[limp]["A hand to look at"]) <= 20


def test_replay_prices_each_decision_of_a_big_pot(solved):
    rows = [row for row in records(solved, "Replay", 4) if row["Hand"] == "1"]
    assert [(row["Street"], row["Pot (bb)"], row["To call (bb)"]) for row in rows] == [
        ("Preflop", 1.5, 1),
        ("Flop", 6.5, 0),
        ("Turn", 13.5, 0),
        ("River", 27, 13.5),
    ]
    opening, flop, _, river = rows
    assert (opening["Verdict"], opening["Lost (bb)"]) == ("No mistake to play on.", 0)
    assert flop["Folds needed"] == pytest.approx(7 / (13 + 7))
    # The nuts cannot lose or tie, so a call wins the whole pot of 27bb.
    assert (river["Best"], river["Verdict"]) == ("Call", "Mistake: calling makes 27.0bb more.")
    titles = "EV fold", "EV check or call", "Lost (bb)", "Equity needed"
    assert [river[title] for title in titles] == pytest.approx([0, 27, 27, 1 / 3], abs=0.01)
    assert river["EV bet or raise"] is None


def test_preflop_check_lists_the_mistakes_worst_first(solved):
    sheet = rows_of(solved, "Preflop check")
    header = next(number for number, row in enumerate(sheet, 1) if row and row[0] == "Hand")
    aces, trash = mistakes = records(solved, "Preflop check", header)
    titles = "Hand", "Cards", "Did", "Chart"
    assert [[row[title] for title in titles] for row in mistakes] == [
        ["3", "Ac Ad", "Folded", "Raise"],
        ["2", "7c 2d", "Raised to 3bb", "Fold"],
    ]
    assert aces["Spot"].startswith("BTN first in")
    assert aces["Why"] == "Here the solver plays all pairs."
    # Aces make more than the blinds. A bad open loses at least the margin, and at most itself.
    assert aces["Lost (bb)"] > 1.5 and 0.05 * 1.5 < trash["Lost (bb)"] < 3
    assert sheet[2][0] == "Judged 3 of 3 decisions before the flop."
    (opens,) = (row for row in sheet if row and row[0] == "Open from BTN")
    assert opens[3:6] == pytest.approx((2 / 3, 2 / 3, 3))  # it should be AQs and AA


def test_users_text_stays_text(report, book):
    for name in ("Opponents", "Spots"):
        cells = [
            cell for row in book[name].iter_rows() for cell in row if "=1+1␇<&" in str(cell.value)
        ]
        assert cells and all(cell.data_type == "s" for cell in cells)
    assert records(report, "Spots")[-1]["Note"] == "=SUM(A1)␛"


def test_fold_rates_carry_their_sample_size_and_break_even(report):
    (row,) = (r for r in records(report, "Opponents", 4) if r["Opponent"] == "@Al")
    assert (row["Bets"], row["Folds"], row["Fold rate"]) == (1, 0, 0)
    assert row["Break-even"] == pytest.approx(30 / (40 + 30))
    rates = records(report, "Fold rates", 4)
    (row,) = (r for r in rates if (r["Money"] or None, r["Street"]) == (None, "River"))
    assert (row["Bets"], row["Folds"], row["Break-even"]) == (30, 0, 0.5)


def test_summary_and_skipped(report, book):
    words = summary_text(report)
    assert "2 skipped: the Skipped sheet gives each one's reason." in words
    assert "What to change" in words
    assert words[words.index("EUR") + 1 :][:2] == [1, -30]
    assert [(row["Line"], row["Hand"]) for row in records(report, "Skipped")] == [
        (1, "99"),
        (3, None),
    ]
    assert len(book["Summary"]._charts) == 1


@pytest.mark.host
def test_stored_values_are_what_libreoffice_calculates(report):
    results = recalculate(report, {"as built": {}})
    stored, calculated = Values(report).filled(), results["as built"].filled()
    assert stored.keys() == calculated.keys()
    for place, value in stored.items():
        if isinstance(value, int | float):
            assert calculated[place] == pytest.approx(value, rel=1e-9, abs=1e-9), place
        elif isinstance(value, str) and "=1+1" not in value:
            assert calculated[place] == value, place


def test_excel_would_not_repair_it(report, solved):
    assert repair_causes(report) == repair_causes(solved) == []


@pytest.mark.host
def test_the_xml_is_valid(report, solved):
    assert schema_errors(report) == schema_errors(solved) == []


@pytest.mark.host
def test_the_xml_is_valid_with_every_sheet_and_chart(tmp_path, long_history):
    path = save(
        tmp_path,
        *(file.read_text("utf-8") for file in (ROOT / "examples").iterdir()),
        *(long_history.read_text("utf-8"), ONE_SIDED, LOG, WINAMAX, *SUMMARIES),
    )
    book = openpyxl.load_workbook(path)
    assert {sheet.title for sheet in book if sheet.sheet_state != "visible"} == {
        "Chart data", "Profit data"
    }  # fmt: skip
    assert set(book.sheetnames) == REVIEW_SHEETS - FORMER_SHEETS
    assert len(book["Tournaments"]._charts) == 2
    assert (schema_errors(path), repair_causes(path)) == ([], [])


@pytest.mark.host
@pytest.mark.parametrize("name", LONG_HISTORIES)
def test_the_review_of_a_real_history_is_valid(tmp_path, name):
    review_hands(shared(f"long-histories/{name}.zip"), quick=True).save(tmp_path / "review.xlsx")
    assert schema_errors(tmp_path / "review.xlsx") == []


@pytest.mark.parametrize("only", [LOG, stars("")], ids=["a log", "a skipped hand"])
def test_a_review_without_hands(tmp_path, only):
    path = save(tmp_path, only)
    count = "Logged flop bets: 0 of 1 got folds, where a pure bluff needs 43%"  # 30 into 40
    assert (count in summary_text(path)) == (only is LOG)
    assert not any(any(hand.values()) for hand in records(path, "Hands"))
    assert repair_causes(path) == []


def test_sheets_with_nothing_to_show_are_hidden(tmp_path, book):
    small = openpyxl.load_workbook(save(tmp_path, stars(FOLDS_ACES)))
    hidden = {sheet.title for sheet in small if sheet.sheet_state == "hidden"}
    assert hidden >= {"Replay", "Spots", "Facing", "Skipped"}
    assert not hidden & {"Summary", "Hands", "Findings", "About"}
    assert {book[name].sheet_state for name in ("Findings", "Replay", "Skipped")} == {"visible"}


def test_a_check_with_no_mistakes_shows_its_rates_and_nameless_opponents_are_hidden(tmp_path):
    (first, _), *_ = deal_hands(1, seed=1, kind=SoundDeal)
    path = save(tmp_path, first)
    assert any(str(text).startswith("Nothing stands out") for text in summary_text(path))
    book = openpyxl.load_workbook(path)
    assert book["Preflop check"].sheet_state == "visible"
    won = joined(GG_OPENING, GG_ALL_IN, GG_RUNOUT, "Hero collected $40 from pot")
    book = openpyxl.load_workbook(save(tmp_path, joined(won, "*** SUMMARY ***\nTotal pot $40")))
    assert (book["Spots"].sheet_state, book["Opponents"].sheet_state) == ("visible", "hidden")


@pytest.mark.parametrize(
    ("name", "functions"),
    [("Replay", {"=PREFLOP_STRATEGY", "=ACTION_EV"}), ("Preflop check", {"=PREFLOP_STRATEGY"})],
)
def test_a_formula_to_paste_is_text(solved, name, functions):
    sheet = openpyxl.load_workbook(solved)[name]
    cells = [cell for row in sheet for cell in row if str(cell.value).startswith("=")]
    assert {cell.value.partition("(")[0] for cell in cells} == functions
    assert {cell.data_type for cell in cells} == {"s"}


def test_a_history_that_hides_the_rake_is_flagged(tmp_path):
    end = "Hero collected $40 from pot\n*** SUMMARY ***\nTotal pot $40"
    path = save(tmp_path, joined(GG_OPENING, GG_ALL_IN, GG_RUNOUT, end), SOUND["WPN classic"][0])
    assert "GGPoker left the rake out of 1 hand, so Net overstates wins." in summary_text(path)


def test_a_session_at_two_stakes(tmp_path):
    higher = stars(FLOP_BET, number=2, time="2024/01/05 12:30:00 ET").replace("$1/$2", "$2/$4")
    rows = records(save(tmp_path, stars(FLOP_BET), higher), "Sessions", 4)
    assert [(row["Session"], row["Stakes"], row["Hands"]) for row in rows] == [
        ("All", "1/2", 1),
        ("All", "2/4", 1),
        (1, "1/2 and 2/4", 2),
    ]
    assert (rows[-1]["Hours"], rows[-1]["Net (bb)"]) == (0.5, pytest.approx(6.35 / 2 + 6.35 / 4))


def test_every_sites_hands_in_one_workbook(tmp_path):
    path = save(tmp_path, *(history for history, _ in (SOUND | MORE).values()))
    undated = records(path, "Hands")[0]
    assert (undated["Site"], undated["Time"], undated["Session"]) == ("888poker", None, None)
    assert "No date" in [row["Session"] for row in records(path, "Sessions", 4)]
    assert repair_causes(path) == []
