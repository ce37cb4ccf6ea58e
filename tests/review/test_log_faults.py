"""Logs that invite a misreading. Each is counted rightly, or reported with its cause."""

import re
import shutil
import subprocess
from zipfile import ZipFile

import openpyxl
import pytest

from foldeq_xl.review.intake.gathering import read_contents
from tests.tools import marked, soffice

HEAD = "Pot,Bet,Folded?"


@pytest.fixture
def review_of(tmp_path):
    """Reviews a file beside a sound log, whose spot is then left out."""
    sound = tmp_path / "sound.csv"
    sound.write_text(f"{HEAD}\n1,1,y")

    def review_of(path):
        review = read_contents([sound, path])
        del review.typed_spots[0]
        return review

    return review_of


@pytest.fixture
def csv(tmp_path, review_of):
    def csv(*lines, encoding="utf-8"):
        path = tmp_path / "log.csv"
        path.write_text("\n".join(lines), encoding)
        return review_of(path)

    return csv


@pytest.fixture
def workbook(tmp_path):
    """Sheets of rows. A cell may be a pair of a value and its number format."""

    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for i, row in enumerate(rows, 1):
                for j, cell in enumerate(row, 1):
                    value, shown = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.cell(i, j, value).number_format = shown
        book.save(tmp_path / "log.xlsx")
        return tmp_path / "log.xlsx"

    return workbook


def spots(review):
    return [(spot.pot, spot.added, spot.folded) for spot in review.typed_spots]


def reasons(review):
    return [skipped.reason for skipped in review.skipped]


def reported(review, *words):
    """Whether the rows on Skipped are, in order, those that hold these words."""
    return [word in reason for word, reason in zip(words, reasons(review), strict=True)] == [
        True
    ] * len(words)


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("✓", "x"),
        ("✔️", "✗"),
        ("y", "X"),
        ("1", "x"),
        ("fold", "x"),
        ("x", "no"),
        ("f", "c"),
        ("T", "F"),
    ],
)
def test_a_mark_means_the_opposite_of_the_columns_other_answer(csv, yes, no):
    review = csv(HEAD, *[f"100,50,{yes}"] * 5, *[f"100,50,{no}"] * 25)
    assert [spot.folded for spot in review.typed_spots] == [True] * 5 + [False] * 25


@pytest.mark.parametrize(
    "marks",
    [["x"] * 20 + [""] * 60, ["x"] * 30, ["✓"] * 20 + [""] * 60, ["y"] * 20 + ["nope"] * 10,
     ["call"] * 30 + ["-"] * 9, ["y"] * 20 + ["n"] + [""] * 59,
     ["fold"] * 9 + ["f"] * 9, ["FALSE"] * 9 + ["F"] * 9, ["✗"] * 9 + ["x"] * 9],
)  # fmt: skip
def test_a_column_whose_unread_rows_could_be_one_answer_is_reported_whole(csv, marks):
    review = csv(HEAD, *(f"100,50,{mark}" for mark in marks))
    assert spots(review) == []
    assert reported(review, "type Yes or No in every row")


def test_a_few_unfinished_rows_do_not_cost_the_table(csv):
    review = csv(HEAD, *(f"100,50,{mark}" for mark in ("y", "y", "y", "n", "", "")))
    assert (len(spots(review)), len(review.skipped)) == (4, 2)
    assert spots(csv(HEAD, "100,50,y", "Average pot,100", "Fold rate,1")) == [(100, 50, True)]


def test_an_x_beside_both_answers_is_reported(csv):
    review = csv(HEAD, "9,1,y", "9,2,n", "9,3,x")
    assert spots(review) == [(9, 1, True), (9, 2, False)]
    assert reported(review, 'not "x"')


@pytest.mark.parametrize(
    ("heading", "rows"),
    [
        ("Bet size", [(100, 0.75)] * 30),
        ("Bet", [(12, 0.5), (40, 1), (6.5, 0.33), (90, 2)]),
        ("Bet size", [(5, 0.5), (4, 0.75), (3, 1), (60, 0.33), (2, 0.75)]),
        ("Bet size", [(12, 75), (45, 33), (230, 50), (20, 66), (400, 75)]),
        ("Bet (x)", [(10, 5)]),
        ("Bet (percent)", [(100, 50)]),
    ],
)
def test_a_column_of_shares_of_the_pot_is_not_read_as_chips(csv, heading, rows):
    review = csv(f"Pot,{heading},Folded?", *(f"{pot},{bet},y" for pot, bet in rows))
    assert spots(review) == []
    assert reported(review, "give each bet in chips")


@pytest.mark.parametrize(
    "rows",
    [
        [(0.45, 0.3), (1.2, 0.75)],
        [(100, 50), (150, 75), (300, 200)] * 2,
        [(20, 10), (40, 30), (100, 75), (300, 25), (60, 50), (150, 200)],
    ],
)
def test_chips_that_only_resemble_shares_are_read(csv, rows):
    review = csv("Pot,Bet size,Folded?", *(f"{pot},{bet},y" for pot, bet in rows))
    assert spots(review) == [(*row, True) for row in rows]


@pytest.mark.parametrize("bet", ["2.5x", "1/2", "½", "75%", "half pot", "0.75 pot", "x3", "0.75"])
def test_a_share_among_chips_is_reported(csv, bet):
    review = csv(HEAD, "100,50,y", "80,60,n", f"100,{bet},y")
    assert len(spots(review)) == 2
    assert [skipped.line for skipped in review.skipped] == [4]


@pytest.mark.parametrize("shown", ["0%", '0.0"x"', r"0.0\x", "# ?/?", '0.00" pot"', '0"%"'])
def test_a_cell_formatted_as_a_share_is_reported(workbook, review_of, shown):
    review = review_of(workbook(a=[HEAD.split(","), [100, 50, "y"], [4, (2.5, shown), "y"]]))
    assert spots(review) == [(100, 50, True)]
    assert reported(review, "must be an amount of chips")


@pytest.mark.parametrize(
    "lines",
    [
        ["Pot ($),Bet (bb),Folded?", "100,5,y"],
        ["Pot $,Bet in bb,Folded?", "100,5,y"],
        ["Pot$,Bet BB,Folded?", "100,5,y"],
        ["Pot (k),Bet,Folded?", "12,8000,y"],
        [HEAD, "$45,5bb,y"],
        [HEAD, "€100,$50,n"],
        ["Pot (bb),Bet,Folded?", "10,$5,y"],
        ["Pot,Bet,Villain's call,Folded?", "$45,$20,5 BB,y"],
    ],
)
def test_two_units_in_a_row_are_reported(csv, lines):
    review = csv(*lines)
    assert spots(review) == []
    assert reported(review, "use one unit")


def test_one_cells_unit_does_not_spread_to_its_column(csv):
    review = csv(HEAD, "$100,50,y", "$90,5bb,y", "$80,40,n")
    assert spots(review) == [(100, 50, True), (80, 40, False)]


def test_units_in_number_formats_are_compared_too(workbook, review_of):
    dollars, blinds = (45, '"$"#,##0.00'), (5, '0" bb"')
    rows = [HEAD.split(","), [dollars, blinds, "y"], [dollars, (20, "[$$-409]0_);(0)"), "n"]]
    review = review_of(workbook(a=rows))
    assert spots(review) == [(45, 20, False)]
    assert reported(review, "pot is in dollars and bet is in big blinds")


@pytest.mark.parametrize(
    ("pot", "bet", "amounts"),
    [
        ("45,50 €", "20 €", (45.5, 20)),
        ("R$ 45", "R$ 20", (45, 20)),
        ("45 kr", "kr. 20", (45, 20)),
        ("CHF 1'200", "600", (1200, 600)),
        ("45 zł", "20,- zł", (45, 20)),
        ("USD 45", "$20", (45, 20)),
        ("1.2k", "0.8K", (1200, 800)),
        ("$2M", "1m", (2e6, 1e6)),
        ("1,5k", "800 chips", (1500, 800)),
        ("12bb", "6 BB", (12, 6)),
    ],
)
def test_amounts_as_players_type_them(csv, pot, bet, amounts):
    assert spots(csv("Pot;Bet;Folded?", f"{pot};{bet};y")) == [(*amounts, True)]


@pytest.mark.parametrize(
    ("heading", "typed", "equities"),
    [
        ("Equity %", [25, 0.5, 1, 40], [0.25, 0.005, 0.01, 0.4]),
        ("Equity %", [0.25, 1, "40%"], [0.25, 1, 0.4]),
        ("Equity", [25, 1, 40], [0.25, 0.01, 0.4]),
        ("Equity", [0.25, 1, 0], [0.25, 1, 0]),
    ],
)
def test_equity_has_one_scale_for_the_whole_column(csv, heading, typed, equities):
    review = csv(f"Pot,Bet,{heading},Folded?", *(f"100,50,{equity},y" for equity in typed))
    assert [spot.result.equity for spot in review.typed_spots] == equities


def test_one_percentage_does_not_rescale_a_column_of_fractions(csv):
    review = csv("Pot,Bet,Equity %,Folded?", *(f"100,50,{one},y" for one in (0.25, 0.3, 0.4, 35)))
    assert reported(review, "both fractions and percentages")


def test_to_call_is_the_players_own_price(csv):
    review = csv("Pot,To call,Bet,Folded?", "100,20,60,y")
    assert review.typed_spots[0].villain_call == 60
    assert "not as villain's call" in next(review.warnings())


def test_an_open_quote_swallows_no_row(csv):
    review = csv(
        f"{HEAD},Note", '100,50,y,"he said hi', "80,40,n,ok", "70,30,n", "60,30,y,he is 6'2\""
    )
    assert [spot.pot for spot in review.typed_spots] == [100, 80, 70, 60]


@pytest.mark.parametrize(
    "row", ["USD 100,USD 60,n,ok", "200,half pot,n,ok", "100,,n,ok", "70,30,,x"]
)
@pytest.mark.parametrize("last", ["60,30,y,", "60,30,y,he is 6'2\""])
def test_nor_a_row_that_is_unusual(csv, row, last):
    review = csv(f"{HEAD},Note", '100,50,y,"he said hi', row, last)
    assert len(spots(review)) + len(review.skipped) == 3


@pytest.mark.parametrize("end", ["then 3 chips, 2 calls", "200, 350, 500"])
def test_a_note_of_several_lines_may_come_before_the_amounts(csv, end):
    review = csv(f"Note,{HEAD}", '"tanked,', f'{end}",100,50,y')
    assert (spots(review), reasons(review)) == ([(100, 50, True)], [])


def test_a_second_row_of_headings_is_followed(csv):
    review = csv(HEAD, "100,50,y", "", "Bet,Pot,Folded?", "30,90,n", "Pot,Bet,Result", "5,5,fold")
    assert spots(review) == [(100, 50, True), (90, 30, False)]
    assert reported(review, "no column headed Folded?")


def test_tables_side_by_side_are_both_read(workbook, review_of):
    titles = HEAD.split(",")
    level = [[*titles, None, *titles], [9, 1, "y", None, 8, 2, "n"], [None] * 4 + [7, 3, "n"]]
    stepped = [titles, [6, 4, "y", None, *titles], [5, 5, "y", None, 4, 6, "n"]]
    review = review_of(workbook(level=level, stepped=stepped))
    assert sorted(pot for pot, _, _ in spots(review)) == [4, 5, 6, 7, 8, 9]
    assert reasons(review) == []


def test_words_in_a_row_are_not_taken_for_headings(csv):
    review = csv(f"{HEAD},Action,Size", "100,100,fold,bet,pot", "50,50,call,bet,pot")
    assert (spots(review), reasons(review)) == ([(100, 100, True), (50, 50, False)], [])


def test_nor_where_the_amounts_are_odd(csv):
    review = csv(f"Action,{HEAD}", "bet,1200 chips,800 chips,fold", "bet,,pot,fold", "bet,9,5,call")
    assert spots(review) == [(1200, 800, True), (9, 5, False)]
    assert [skipped.line for skipped in review.skipped] == [3]


def test_columns_beyond_a_blank_one_are_read(csv):
    (spot,) = csv(f"{HEAD},,Street,Q1", "100,50,y,,river,").typed_spots
    assert spot.street == "River"


def test_a_spot_is_not_a_total_for_a_word_in_it(csv):
    review = csv(f"Villain,{HEAD},Stack,Note", "Suma,100,50,y,,", "b,90,50,n,average,total")
    assert (len(spots(review)), reasons(review)) == (2, [])


@pytest.mark.parametrize(
    "last",
    ["Total,300,150,1", "Average:,150,75,0.5", "SUM,300,150,", ",300,150,1", ",$300,$150,1",
     "Total January,200,90,1", "Bo Total,200,90,0"],
)  # fmt: skip
def test_a_row_of_totals_is_reported(csv, last):
    review = csv(f"Villain,{HEAD}", "Average Joe,100,50,1", "b,200,100,0", last)
    assert len(spots(review)) == 2
    assert reported(review, "totals")


def test_spots_outside_any_table_are_reported(csv):
    review = csv("7,90,45,n", "8,80,40,y", f"No.,{HEAD}", "1,100,50,y", "2", "3;70;30;n")
    assert spots(review) == [(100, 50, True)]
    assert reported(review, "Rows 1 to 2 look like spots", "looks like a spot")


def test_a_cyrillic_name(csv):
    review = csv("Villain;Pot;Bet;Folded?", "Иван;100;50;y", encoding="cp1251")
    assert review.typed_spots[0].villain == "Иван"


MONTHS = {
    "Jan": [["Pot", "Bet", "Folded?"], [100, 50, "y"]],
    "Feb": [["Pot", "Bet", "Result"], [80, 40, "fold"]],
    "Mar": [[], [None, "Pot", "Bet", "Folded?"], [None, 70, 30.5, False]],
    "Apr": [["Pott", "Bet", "Folded?"], [70, 30, "n"]],
    "May": [[60, 30, "n"]],
    "Notes": [["Bankroll", 500], ["Sessions", 3]],
}


@pytest.mark.parametrize("form", ["xlsx", *marked("host", "ods", "xls")])
def test_no_sheet_vanishes(workbook, review_of, tmp_path, form):
    path = workbook(**MONTHS)
    if form != "xlsx":
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        convert = [soffice(), profile, "--headless", "--convert-to", form, "--outdir", tmp_path]
        subprocess.run([*convert, path], check=True, capture_output=True, timeout=120)
    review = review_of(path.with_suffix(f".{form}"))
    assert spots(review) == [(100, 50, True), (70, 30.5, False)]
    assert [skipped.file[-5:] for skipped in review.skipped] == ["[Apr]", "[Feb]", "[May]"]
    assert reported(review, "no column headed Pot", "no column headed Folded?", "like a spot")


@pytest.mark.parametrize(
    "rows",
    [
        [["Pot", "Amount", "Result"], [100, 50, "won"]],
        [[100, 50, 1], [80, 40, 0]],
        [["Pot", 100, 80], ["Bet", 50, 40], ["Folded?", "y", "n"]],
    ],
)
def test_nor_does_one_with_no_table(workbook, review_of, rows):
    assert reported(review_of(workbook(good=MONTHS["Jan"], odd=rows)), "Numbers, but no row")


def test_a_damaged_old_workbook_is_reported(tmp_path, review_of):
    (tmp_path / "log.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(range(256)) * 9)
    assert reported(review_of(tmp_path / "log.xls"), "locked or damaged")


@pytest.mark.parametrize("stored", ["<v></v>", "<v>0</v>"])
def test_a_formula_that_was_never_calculated_is_reported(workbook, review_of, tmp_path, stored):
    titles = ["Pot", "Bet", "Villain's call", "Folded?"]
    draft = workbook(
        a=[titles, [22, 55, "=B2-10", "y"], ["=A2", "=B2", None, "=D2"], [9, 3, 0, "n"]]
    )
    with ZipFile(shutil.move(draft, tmp_path / "old")) as old, ZipFile(draft, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub("<v ?/>|<v></v>", stored, old.read(name).decode()))
    review = review_of(draft)
    assert spots(review) == [(9, 3, False)]
    assert reported(review, '"=B2-10", with no stored value', "with no stored value")


def test_a_formatted_cell_in_the_last_row_adds_nothing(tmp_path, review_of):
    book = openpyxl.Workbook()
    book.active.append(HEAD.split(","))
    book.active.append([100, 50, "y"])
    book.active["XFD1048576"].number_format = "0%"
    book.save(tmp_path / "log.xlsx")
    assert spots(review_of(tmp_path / "log.xlsx")) == [(100, 50, True)]
