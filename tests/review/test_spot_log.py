from datetime import datetime

import openpyxl
import pytest

from foldeq_xl.files import FileError
from foldeq_xl.review.intake.gathering import read_contents
from foldeq_xl.review.sources import limits

HEADER = "Date,Villain,Street,Pot,Bet,Villain's call,Equity,Folded?,Note\n"
ROW = "2025-03-14,Zoé,Flop,1200.5,600,450,0.25,Yes,draw\n"


@pytest.fixture
def read(tmp_path):
    def read(*texts, encoding="utf-8"):
        paths = [tmp_path / f"log{number}.csv" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode(encoding))
        return read_contents(paths)

    return read


def essentials(review):
    assert not review.skipped
    return [
        (
            s.result.time,
            s.villain,
            s.street,
            s.pot,
            s.added,
            s.villain_call,
            s.result.equity,
            s.folded,
        )
        for s in review.typed_spots
    ]


EXPECTED = [(datetime(2025, 3, 14), "Zoé", "Flop", 1200.5, 600, 450, 0.25, True)]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + ROW,
        "My spots,,\n\n" + HEADER + ",,,,,,,,\n" + ROW + "\n\n" + HEADER,
        "sep=;\r\n"
        + HEADER.replace(",", ";")
        + "14.03.2025;Zoé;flop;1.200,50 €;600;450;25 %;ja;\r\n",
        HEADER.replace(",", "\t") + "3/14/25\t Zoé \tF\t$1,200.50\t600.00\t450\t25%\tTRUE\n",
        "FOLDED, equity (%), villain_call, Bet ($), POT, street, opponent, date\n"
        'y, 25, 450, 600, "1,200.50", FLOP, Zoé, 14/03/2025',
    ],
    ids=["plain", "title and blank rows", "German", "American", "own headings"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_logs_as_people_save_them(read, text, encoding):
    assert essentials(read(text, encoding=encoding)) == EXPECTED


def test_only_pot_bet_and_folded_are_needed(read):
    assert essentials(read("pot,bet,folded\n40,30,no")) == [("", "", None, 40, 30, 30, None, False)]


@pytest.mark.parametrize(
    ("sound", "bad", "reason"),
    [
        ("1200.5", "", "pot is empty"),
        ("1200.5", "lots", 'pot must be a number, not "lots"'),
        ("1200.5", "-5", "pot must be more than 0"),
        ("1200.5", "1e999", "finite"),
        ("1200.5", "1e-320", "too small"),
        ("600", "50%", "bet must be an amount of chips"),
        ("450", "#N/A!", "villain's call must be a number"),
        ("0.25", "25", "for 25 percent type 25%"),
        ("Yes", "maybe", "yes or no"),
        ("Yes", "", "folded? is empty"),
        ("Flop", "fifth", "street must be"),
        ("1200.5", "1,200.5", "more cells than headings"),
    ],
)
def test_a_bad_row_is_reported_by_number(read, sound, bad, reason):
    review = read(HEADER + ROW + "\n" + ROW.replace(sound, bad) + ROW)
    (skipped,) = review.skipped
    assert len(review.typed_spots) == 2
    assert skipped.line == 4 and reason in skipped.reason


def test_three_digits_after_a_mark_are_read_by_the_rest_of_the_file(read):
    def pots(other_bet):
        review = read(f"pot;bet;folded\n1.200;600;yes\n50;{other_bet};no")
        return [spot.pot for spot in review.typed_spots], [s.reason for s in review.skipped]

    assert pots("12,5") == ([1200, 50], [])
    assert pots("12.5") == ([1.2, 50], [])
    assert pots("12") == (
        [50],
        ['pot "1.200" could mean 1200 or 1.2; type the one you mean'],
    )


def test_a_date_that_could_be_read_two_ways_stays_as_typed(read):
    assert (
        read(HEADER + ROW.replace("2025-03-14", "01/02/2025")).typed_spots[0].result.time
        == "01/02/2025"
    )


@pytest.mark.parametrize("typed", ["14 Mar 2025", "14-Mar-25", '"March 14, 2025"', "45730"])
def test_other_ways_to_write_a_date(read, typed):
    assert essentials(read(HEADER + ROW.replace("2025-03-14", typed))) == EXPECTED


def test_a_stray_quote_loses_no_row(read):
    notes = ['"never closed', "plain", '"big" bluff', '"two\nlines"', '"last']
    review = read(HEADER + "".join(ROW.replace("draw", note) for note in notes))
    expected = ["never closed", "plain", "big bluff", "two\nlines", "last"]
    assert [spot.result.note for spot in review.typed_spots] == expected


def test_a_copy_of_a_log_counts_once_but_a_repeated_bet_counts_twice(read):
    review = read(HEADER + ROW * 2, HEADER + ROW * 3)
    assert (len(review.typed_spots), review.duplicates) == (3, 2)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("pot,bet\n1,2", "no column headed Folded"),
        ("pot,bet,pot,folded\n1,2,3,no", "Two columns are headed Pot"),
        ("pot,Bet (% pot),folded\n40,75,no", "give each bet in chips"),
        ("pot,Bet size (pots),folded\n40,0.75,no", "give each bet in chips"),
        (HEADER, "no rows"),
    ],
)
def test_a_table_that_cannot_be_a_log(read, text, reason):
    with pytest.raises(FileError, match=reason):
        read(text)


def test_of_two_headings_for_one_column_the_surer_is_read(read):
    (spot,) = read("Player,Bet size,Pot,Bet,Villain,Folded\nMe,0.75,40,30,Zoé,no").typed_spots
    assert (spot.added, spot.villain) == (30, "Zoé")


def test_a_cell_shown_as_a_percentage_is_one(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (["Pot", "Bet", "Equity %", "Folded"], [40, 30, 1, "no"], [40, 0.75, None, "no"]):
        sheet.append(row)
    sheet["C2"].number_format = sheet["B3"].number_format = "0%"
    book.save(tmp_path / "log.xlsx")
    review = read_contents([tmp_path / "log.xlsx"])
    assert [spot.result.equity for spot in review.typed_spots] == [1]
    assert [row.reason for row in review.skipped] == ['bet must be an amount of chips, not "75%"']


def test_too_many_rows(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LOG_ROWS", 3)
    with pytest.raises(FileError, match="over 3 rows"):
        read(HEADER + ROW * 4)


def test_a_workbook_with_the_log_off_the_corner_of_its_second_sheet(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("March")
    sheet.append(["Live spots"])
    sheet.append([None, *HEADER.replace("Equity", "Equity %").strip().split(",")])
    sheet.append([None, datetime(2025, 3, 14), "Zoé", "Flop", 1200.5, "600", 450, 0.25, True])
    sheet.append([None, None, None, "Turn", datetime(2025, 1, 2), 5, None, None, False])
    book.save(tmp_path / "log.xlsx")
    review = read_contents([tmp_path / "log.xlsx"])
    skipped = review.skipped.pop()
    assert essentials(review) == EXPECTED
    assert skipped.file.endswith("[March]") and skipped.line == 4


def test_examples_count_only_until_the_log_has_another_row(read):
    example = ROW.replace("draw", "Example: a draw")
    assert len(read(HEADER + example).typed_spots) == 1
    review = read(HEADER + example + ROW)
    assert [spot.result.note for spot in review.typed_spots] == ["draw"]
    assert [(each.line, each.reason[:10]) for each in review.skipped] == [(2, "An example")]
