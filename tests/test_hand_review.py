"""The public call, as a script or a web page uses it."""

import shutil
import subprocess
import sys
from io import BytesIO

import openpyxl
import pytest

from foldeq_xl.files import zipped
from foldeq_xl.hand_review import FileError, NoHeroError, review_hands
from foldeq_xl.ooxml.parts import unpack
from tests.review.hands import FLOP_BET, SOUND, stars
from tests.tools import ROOT

FIRST, SECOND = (stars(FLOP_BET, number=number).encode() for number in (1, 2))


def test_paths_bytes_and_zips_give_the_same_review(tmp_path):
    (tmp_path / "a.txt").write_bytes(FIRST)
    (tmp_path / "b.txt").write_bytes(SECOND)
    from_folder = review_hands(str(tmp_path), quick=True)
    assert from_folder.description.startswith("2 hands")
    for files in (
        {"a.txt": FIRST, "b.txt": SECOND},
        [("both.zip", zipped({"a.txt": FIRST, "in.zip": zipped({"b.txt": SECOND})}))],
        [tmp_path / "a.txt", ("b.txt", memoryview(SECOND))],
    ):
        review = review_hands(files, quick=True)
        assert (str(review), review.charts) == (str(from_folder), from_folder.charts)


def test_files_of_one_name_are_told_apart():
    review = review_hands([("hands.txt", FIRST), ("hands.txt", b"Dear diary")], quick=True)
    assert [each.file for each in review.skipped] == ["hands.txt (2)"]


def test_a_hero_is_one_name_or_several():
    for heroes in "Cy", ["Zed", "Cy"]:
        (chart,) = review_hands({"a": FIRST, "b": SECOND}, heroes, quick=True).charts
        assert (chart.hands, chart.lines["Net"]) == ([0, 1, 2], [0, -6, -12])


def test_no_message_speaks_of_the_command_line(tmp_path):
    with pytest.raises(NoHeroError, match="Bob") as no_hero:
        review_hands({"observed.txt": SOUND["a walk"][0].encode()})
    review = review_hands({"a": FIRST}, quick=True, save_to=tmp_path / "review.xlsx")
    with pytest.raises(FileError, match="already exists") as taken:
        review.save(tmp_path / "review.xlsx")
    assert " --" not in f"{no_hero.value} {taken.value}"


def test_progress_runs_through_each_stage_in_turn():
    calls = []
    review = review_hands({"a": FIRST + SECOND}, pots=1, progress=lambda *call: calls.append(call))
    review.save(BytesIO(), progress=lambda *call: calls.append(call))
    stages = ["Reading", "Judging", "Writing"]
    assert calls == sorted(calls, key=lambda call: (stages.index(call[0]), call[1]))
    assert list(dict(calls)) == stages
    assert (dict(calls)["Judging"], calls[-1]) == (pytest.approx(1), ("Writing", 1))


def test_saving_never_replaces_a_file_that_was_reviewed(tmp_path):
    log = shutil.copy(ROOT / "workbooks" / "session_review.xlsx", tmp_path / "log.xlsx")
    before = log.read_bytes()
    with pytest.raises(FileError, match="one of the files to review"):
        review_hands(log).save(log, replace=True)
    assert log.read_bytes() == before


def test_it_needs_nothing_that_a_browser_lacks(tmp_path):
    code = """
import sys
sys.modules.update(dict.fromkeys(["ironcalc", "tqdm", "subprocess", "xlwings", "python_calamine"]))
from foldeq_xl.hand_review import review_hands
review_hands({"hands.txt": sys.stdin.buffer.read()}).save(sys.argv[1])
"""
    path = tmp_path / "review.xlsx"
    run = subprocess.run([sys.executable, "-c", code, path], input=FIRST, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert openpyxl.load_workbook(path, data_only=True)["Hands"]["A2"].value == "1"


def test_without_ironcalc_the_workbook_is_the_same_and_its_chart_has_points(monkeypatch):
    review = review_hands({"a": FIRST, "b": SECOND}, "Cy", quick=True)
    review.save(usual := BytesIO())
    monkeypatch.setitem(sys.modules, "ironcalc", None)
    review.save(without := BytesIO())
    undated = {"docProps/core.xml": ""}
    parts = unpack(without) | undated
    assert parts == unpack(usual) | undated
    assert '<pt idx="1"><v>-6</v></pt><pt idx="2"><v>-12</v></pt>' in parts["xl/charts/chart1.xml"]


def test_clutter_in_an_uploaded_folder_is_passed_over():
    review = review_hands({"in/a": FIRST, "in/.DS_Store": b"\0\1", "in/.git/b": SECOND}, quick=True)
    assert (review.description[:7], review.skipped) == ("1 hand ", [])
