import io
import shutil
import sys
from contextlib import chdir, closing, redirect_stderr, redirect_stdout

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from foldeq_xl import hand_review
from foldeq_xl.books.review import listing
from foldeq_xl.cli import main
from foldeq_xl.commands import review
from foldeq_xl.ooxml.parts import PROPERTIES, pack, patch, unpack
from foldeq_xl.review.intake import gathering
from foldeq_xl.review.sources import limits
from foldeq_xl.review.spot_logs.files import REVIEW_SHEETS
from tests.review.hands import FLOP_BET, SOUND, stars
from tests.review.reading import FORMER_SHEETS
from tests.tools import ROOT


@pytest.fixture
def foldeq(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hands.txt").write_text(stars(FLOP_BET) + stars("", number=2), encoding="utf-8")

    def run(*words):
        return main(["review", "--quick", *map(str, words)]), *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """The review of the examples: the workbook, and the command's status, output and errors."""
    folder, out, err = tmp_path_factory.mktemp("example"), io.StringIO(), io.StringIO()
    with chdir(folder), redirect_stdout(out), redirect_stderr(err):
        status = main(["review", str(ROOT / "examples"), "--pots", "1"])
    return folder / "review.xlsx", status, out.getvalue(), err.getvalue()


def sheet_names(path):
    with closing(openpyxl.load_workbook(path, read_only=True)) as book:
        return book.sheetnames


def test_the_example_prints_the_headlines_of_its_summary(example):
    path, status, out, err = example
    assert (status, err) == (0, "")
    assert out.startswith("369 hands by Hero on PokerStars") and out.endswith("wrote review.xlsx\n")
    with closing(openpyxl.load_workbook(path, read_only=True)) as book:
        texts = [row[0] for row in book["Summary"].iter_rows(min_row=2, values_only=True) if row[0]]
    headlines = texts[: texts.index("Results, with each kind of money apart")]
    assert len(headlines) > 20
    for line in "\n".join(headlines).splitlines():
        assert line in out
    assert sheet_names(path)[0] == "Summary"


def test_a_named_hero_and_a_skipped_hand(foldeq):
    status, out, _ = foldeq("hands.txt", "--hero", "Cy", "--out", "new/cy.xlsx")
    assert status == 0
    assert "USD: lost 6.00 in 1 hand [-3.0 bb]" in out
    assert "hands.txt, line 22: The hand is cut off" in out


def test_it_replaces_its_own_workbook_only_when_asked_and_does_not_read_it(foldeq, tmp_path):
    foldeq(".")
    status, _, err = foldeq(".")
    assert status == 1 and "--force" in err
    assert "1 skipped" in foldeq(".", "--force")[1]
    assert "review.xlsx: An earlier review" in foldeq(".", "--out", "second.xlsx")[1]


@pytest.mark.parametrize("path", ["log.xlsx", "."])
def test_it_never_replaces_an_input(foldeq, tmp_path, path):
    log = shutil.copy(ROOT / "workbooks" / "session_review.xlsx", tmp_path / "log.xlsx")
    before = log.read_bytes()
    status, _, err = foldeq(path, "--out", "log.xlsx", "--force")
    assert status == 1 and "one of the files to review" in err
    assert log.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.txt"], "cannot find missing.txt"),
        (["hands.txt", "--out", "review.csv"], "must end in .xlsx"),
        (["hands.txt", "--out", "."], "is a folder"),
        (["hands.txt", "--hero", "Zed"], 'Likely names: "Ann" (1 hand), "Bob" (1 hand)'),
        (["observed.txt"], "there is no hero"),
        (["observed.txt"], "with --hero"),
    ],
)
def test_an_error_is_one_line_and_leaves_no_file(foldeq, tmp_path, words, message):
    (tmp_path / "observed.txt").write_text(SOUND["a walk"][0], encoding="utf-8")
    status, out, err = foldeq(*words)
    assert (status, out, err.count("\n")) == (1, "", 1) and message in err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hands.txt", "observed.txt"]


def test_an_interrupted_run_keeps_the_old_workbook(foldeq, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    foldeq("hands.txt")
    old = (tmp_path / "review.xlsx").read_bytes()
    monkeypatch.setattr(listing.Listing, "fill", interrupt)
    assert foldeq("hands.txt", "--force")[0] == 130
    assert (tmp_path / "review.xlsx").read_bytes() == old
    assert len(list(tmp_path.iterdir())) == 2


def test_force_replaces_nothing_but_a_whole_review_of_ours(foldeq, tmp_path):
    foldeq("hands.txt")
    cut_short = (path := tmp_path / "review.xlsx").read_bytes()[:-900]
    for content in (cut_short, b"My notes", (ROOT / "workbooks/staking.xlsx").read_bytes()):
        path.write_bytes(content)
        status, _, err = foldeq("hands.txt", "--force")
        assert (status, path.read_bytes()) == (1, content) and "not one of our reviews" in err


@pytest.mark.parametrize(
    ("terminal", "quiet", "shown"), [(1, 0, True), (0, 0, False), (1, 60, False)]
)
def test_the_progress_bar_is_for_long_runs_in_a_terminal(
    foldeq, monkeypatch, terminal, quiet, shown
):
    stderr = io.StringIO()
    stderr.isatty = lambda: bool(terminal)
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setattr(review, "_QUIET_SECONDS", quiet)
    foldeq("hands.txt")
    assert ("Reading" in stderr.getvalue()) == shown


def test_a_log_added_to_an_earlier_review_is_read_and_never_replaced(foldeq, tmp_path):
    foldeq("hands.txt")
    book = openpyxl.load_workbook("review.xlsx")
    live = book.create_sheet("Live")
    for row in ["Pot", "Bet", "Folded?"], [100, 50, "y"]:
        live.append(row)
    book.save("review.xlsx")
    before = (tmp_path / "review.xlsx").read_bytes()

    for path in "review.xlsx", ".", "hands.txt":
        status, _, err = foldeq(path, "--force")
        assert status == 1 and "choose another name" in err
    assert (tmp_path / "review.xlsx").read_bytes() == before
    assert foldeq("review.xlsx", "--out", "new.xlsx")[1].startswith("1 typed spot\n")


def test_a_review_with_any_added_sheet_is_never_replaced(foldeq):
    foldeq("hands.txt")
    book = openpyxl.load_workbook("review.xlsx")
    book.create_sheet("My notes")["A1"] = "Fold more"
    book.save("review.xlsx")
    assert 'has your own sheet "My notes"' in foldeq("hands.txt", "--force")[2]


def as_released(path):
    """The first two releases wrote the same parts in order of name, with no seal."""
    parts = unpack(path)
    patch(parts, PROPERTIES, "<cp:version>.*</cp:version>", "")
    path.write_bytes(pack(parts))


def save_with(path, edit):
    book = openpyxl.load_workbook(path)
    edit(book)
    book.save(path)
    return path.read_bytes()


EDITS = {
    "a column of notes": lambda book: book["Hands"].cell(2, 60, "Tilted"),
    "a changed cell": lambda book: book["Hands"].cell(2, 1, "The big one"),
    "a comment": lambda book: setattr(book["Spots"]["A2"], "comment", Comment("Why?", "Me")),
    "a colour": lambda book: setattr(book["Hands"]["A2"], "font", Font(color="FF0000")),
    "a renamed sheet": lambda book: setattr(book["Summary"], "title", "March"),
}


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_a_review_is_replaced_until_it_is_edited(foldeq, tmp_path, edit, released):
    path = tmp_path / "review.xlsx"
    for _ in range(2):
        assert foldeq("hands.txt", "--force")[0] == 0
        if released:
            as_released(path)
    edited = save_with(path, edit)
    status, _, err = foldeq("hands.txt", "--force")
    assert (status, path.read_bytes()) == (1, edited) and "choose another name" in err


def test_the_seal_covers_the_rows_and_a_password_is_an_edit(foldeq, tmp_path):
    foldeq("hands.txt")
    parts = unpack(path := tmp_path / "review.xlsx")
    changed = {name: xml.replace("The hand is cut off", "My note") for name, xml in parts.items()}
    for content in pack(changed), b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600):
        path.write_bytes(content)
        assert (foldeq("hands.txt", "--force")[0], path.read_bytes()) == (1, content)


def test_an_edit_made_while_the_hands_are_read_is_kept(foldeq, tmp_path, monkeypatch):
    def read_contents(*args, read=gathering.read_contents):
        save_with(tmp_path / "review.xlsx", EDITS["a column of notes"])
        return read(*args)

    foldeq("hands.txt")
    monkeypatch.setattr(hand_review, "read_contents", read_contents)
    assert foldeq("hands.txt", "--force")[0] == 1
    assert openpyxl.load_workbook("review.xlsx")["Hands"].cell(2, 60).value == "Tilted"


@pytest.mark.parametrize("text", [stars("", number=2), "Pot,Bet,Folded?\nx,y,z\n", "Dear diary"])
def test_a_review_of_nothing_replaces_nothing(foldeq, tmp_path, text):
    foldeq("hands.txt")
    before = (tmp_path / "review.xlsx").read_bytes()
    (tmp_path / "bad.txt").write_text(text, encoding="utf-8")
    status, out, err = foldeq("bad.txt", "--force")
    assert (status, out, err.count("\n")) == (1, "", 1) and "bad.txt" in err
    assert (tmp_path / "review.xlsx").read_bytes() == before


def test_a_review_larger_than_any_log_can_be_replaced_and_passed_over(foldeq, example, monkeypatch):
    shutil.copy(example[0], "review.xlsx")
    monkeypatch.setattr(limits, "MAX_BYTES_IN_MEMORY", 200_000)
    assert "An earlier review" in foldeq(".", "--out", "second.xlsx")[1]
    assert foldeq("hands.txt", "--force")[0] == 0


def test_the_reader_knows_every_sheet_that_a_review_has(example):
    sheets = {*sheet_names(example[0]), "Profit data"}  # one result makes no chart
    assert sheets == REVIEW_SHEETS - FORMER_SHEETS


def test_without_calamine_the_other_files_are_read_and_the_cause_is_named(
    foldeq, tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    (tmp_path / "log.xls").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
    status, out, _ = foldeq("hands.txt", "log.xls")
    assert status == 0 and "reinstall python-calamine" in out
