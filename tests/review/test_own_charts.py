"""A player's own charts, as spreadsheets save them."""

import subprocess

import openpyxl
import pytest

from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.cli import main
from foldeq_xl.files import FileError
from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.mistakes.own_charts import read_own_charts
from foldeq_xl.review.sources.files import Upload
from tests.tools import ROOT, soffice

SHIPPED = ROOT / "workbooks" / "preflop.xlsx"
OURS = {"BTN open": {"AA": 1, "22": 0.5, "95o": 0.125}}


def table(*rows, delimiter=",", hands=HAND_NAMES):
    lines = [["Chart", *hands]]
    lines += [[name, *(str(weights.get(hand, "")) for hand in hands)] for name, weights in rows]
    return "".join(delimiter.join(line) + "\r\n" for line in lines)


def read(file):
    charts = read_own_charts([Upload("mine.csv", file) if isinstance(file, bytes) else file])
    return {
        name: {hand: weight for hand, weight in zip(HAND_NAMES, weights, strict=True) if weight}
        for name, weights in charts.items()
    }


@pytest.mark.parametrize(
    "file",
    [
        table(*OURS.items()).encode(),
        table(*OURS.items(), hands=sorted(HAND_NAMES)).encode("utf-8-sig"),
        table(*OURS.items(), delimiter="\t").encode("utf-16"),
        table(("bu RFI", {"AA": "100%", "22": '"0,5"', "95o": "12.5%", "32o": 0})).encode(),
        table(*OURS.items()).replace(",33,", ",33.00,").replace(",44,", ",4400%,").encode(),
        (
            "sep=;\nMy charts\n\n"
            + table(("BTN open", {"AA": "1,00", "22": "50 %", "95o": "0,125"}), delimiter=";")
        ).encode(),
    ],
    ids=["plain", "sorted", "tabs", "percentages", "formatted headings", "decimal commas"],
)
def test_text_as_people_save_it(file):
    assert read(file) == OURS


def test_the_shipped_workbook_is_the_baseline():
    assert read(SHIPPED) == {}


@pytest.fixture
def edited(tmp_path):
    workbook = openpyxl.load_workbook(SHIPPED)
    header, *rows = workbook["Charts"].rows
    row = next(row for row in rows if row[0].value == "BTN open")
    for heading, cell in zip(header[1:], row[1:], strict=True):
        cell.value, cell.number_format = OURS["BTN open"].get(heading.value), "0.0%"
        if heading.value.isdigit():
            heading.value, heading.number_format = int(heading.value), "General"
    workbook.save(tmp_path / "edited.xlsx")
    return tmp_path / "edited.xlsx"


def saved_by_calc(path, form):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", form, "--outdir", path.parent / "out", path]
    subprocess.run([soffice(), profile, *convert], check=True, capture_output=True, timeout=300)
    (saved,) = (path.parent / "out").glob("*-Charts.csv" if form.startswith("csv") else "*")
    return saved


def test_an_edited_workbook_whose_pairs_became_numbers(edited):
    assert read(edited) == OURS


@pytest.mark.host
@pytest.mark.parametrize(
    "form", ["xlsx", "ods", "xls", "csv:Text - txt - csv (StarCalc):59,34,76,,,0,,,,,,-1"]
)
def test_saved_by_calc(edited, form):
    assert read(saved_by_calc(edited, form)) == OURS


@pytest.mark.host
@pytest.mark.parametrize("form", ["xlsx", "ods", "xls"])
def test_an_error_value_is_not_a_weight_of_zero(tmp_path, form):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Chart", *HAND_NAMES])
    workbook.active.append(["BTN open", "=1/0", 1])
    workbook.save(tmp_path / "mine.xlsx")
    with pytest.raises(FileError, match=r"row 2: the weight of AA must be a number.*#DIV/0!"):
        read(saved_by_calc(tmp_path / "mine.xlsx", form))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table(("CO open", {}), ("BTN opne", {})), 'row 3: the name "BTN opne" is not'),
        (table(("UTG call v BTN", {})), "row 2: .* cannot happen"),
        (table(("", {"AA": 1})), "row 2: the first column must name a chart"),
        (table(("BTN open", {}), ("BU open", {})), "row 3: BTN open is already in row 2"),
        (table(("BTN open", {"KQs": 50})), 'row 2: the weight of KQs must be from 0 .* "50"'),
        (table(("BTN open", {"KQs": "-0.5"})), "row 2: the weight of KQs must be from 0"),
        (table(("BTN open", {"KQs": "#REF!"})), "row 2: the weight of KQs must be a number"),
        (table(("BTN open", {"KQs": "0,5"})), "row 2: it has more cells than there are headings"),
        (table(("BTN open", {"AA": 1}))[:-90], "row 2: it has fewer cells .* so it is cut off"),
        (table(hands=HAND_NAMES[:-1]), "row 1: .* none for 22"),
        (table(hands=[*HAND_NAMES, "AA"]), "row 1: two columns are headed AA"),
        (
            table(("BB call v CO", {"77": 1}), ("BB 3-bet v CO", {"77": 0.5})),
            "row 2 and row 3: .* give 77 more than 100%",
        ),
        (table(), "holds no charts"),
        ("BTN open,22+", "holds no charts"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_row(text, message):
    with pytest.raises(FileError, match=f"^mine.csv.*{message}"):
        read(text.encode())


@pytest.fixture
def hands(tmp_path):
    (tmp_path / "hands.txt").write_bytes((ROOT / "examples" / "hands.txt").read_bytes()[:20_000])
    return tmp_path / "hands.txt"


def test_the_call_and_the_command_take_ranges(hands, tmp_path):
    any_two = dict.fromkeys(HAND_NAMES, 1)
    text = table(*((f"{seat} open", any_two) for seat in ("UTG", "HJ", "CO", "BTN", "SB")))
    found = review_hands(hands, ranges=("mine.csv", text.encode()), quick=True).preflop_check
    assert {rate.chart for rate in found.rates if rate.play.startswith("Open")} == {1}

    mine, out = tmp_path / "mine.csv", tmp_path / "review.xlsx"
    mine.write_bytes(text.encode())
    assert main(["review", str(hands), "--ranges", str(mine), "--out", str(out), "--quick"]) == 0
    assert "5 charts of your own" in openpyxl.load_workbook(out)["Preflop check"]["A2"].value


def test_the_review_never_replaces_the_ranges(hands, tmp_path):
    (mine := tmp_path / "preflop.xlsx").write_bytes(SHIPPED.read_bytes())
    with pytest.raises(FileError, match="choose another name"):
        review_hands(hands, ranges=mine, save_to=mine, replace=True)
    assert mine.read_bytes() == SHIPPED.read_bytes()
