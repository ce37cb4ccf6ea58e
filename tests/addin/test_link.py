"""How the VBA starts Python and copes without it, on a stand-in whose faults can be set."""

from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import PureWindowsPath

import pytest

from foldeq_xl.hosts.excel.addin import xlam
from foldeq_xl.hosts.excel.addin.vba import RETRY_SECONDS, Target
from tests.addin.excel import VALUE, Excel
from tests.addin.stand_in import StandIn

HOME = r"C:\Users\José O'Neil & $(co)\покер 🂡"
TARGET = Target(
    rf"{HOME}\Scripts\pythonw.exe",
    "1.2",
    rf"{HOME}\xlwings32-1.2.dll",
    rf"{HOME}\xlwings64-1.2.dll",
)
NOON = datetime(2026, 1, 2, 12)


@pytest.fixture
def windows():
    return StandIn()


@pytest.fixture
def start(tmp_path, windows):
    def start(target=TARGET, bits=64):
        path = tmp_path / "foldeq.xlam"
        path.write_bytes(xlam.build(target))
        excel = Excel(path, windows, bits)
        excel.app.freeze_clock(NOON)
        return excel

    return start


def whole(text):
    """VBA holds a letter beyond U+FFFF as two halves."""
    return str(text).encode("utf-16", "surrogatepass").decode("utf-16")


@pytest.mark.parametrize("bits", [32, 64])
def test_one_python_is_started_whatever_the_letters_in_its_path(start, windows, bits):
    excel = start(bits=bits)
    assert [excel.call("MDF", pot, 10) for pot in (10, 30)] == [0.5, 0.75]
    assert list(map(whole, windows.loaded)) == [rf"{HOME}\xlwings{bits}-1.2.dll"]
    ((command, folder),) = windows.started
    assert whole(folder) == rf"{HOME}\Scripts"
    assert command.startswith(r".\pythonw.exe -E -P ")
    assert command.isascii()
    assert windows.folder == r"C:\Documents"


def test_a_long_path_keeps_to_the_lines_that_vba_takes(start, windows, tmp_path):
    folder = PureWindowsPath("C:/", "я" * 240)
    start(replace(TARGET, python=str(folder / "pythonw.exe"))).call("MDF", 1, 1)
    assert windows.started[0][1] == str(folder)
    lines = xlam.vba.source(replace(TARGET, python=str(folder / "pythonw.exe"))).splitlines()
    assert max(map(len, lines)) <= 1023


def test_a_dead_python_is_replaced_and_the_cell_still_gets_its_answer(start, windows):
    excel = start()
    for deaths in range(3):
        assert excel.call("MDF", 30, 10) == 0.75
        assert len(windows.started) == deaths + 1
        windows.running.clear()


def test_a_python_that_cannot_start_is_waited_for_once(start, windows):
    excel = start()
    windows.start_failure = "Python process exited.\nCommand: ..."
    assert {excel.call("MDF", pot, 10) for pot in range(1000)} == {VALUE}
    assert excel.why().endswith("did not start (Python process exited.); run: foldeq doctor")
    assert (len(windows.started), windows.folder) == (1, r"C:\Documents")

    windows.start_failure = None
    excel.app.freeze_clock(NOON + timedelta(seconds=RETRY_SECONDS + 1))
    assert excel.call("MDF", 30, 10) == 0.75


def test_a_call_that_kills_python_is_not_tried_for_ever(start, windows):
    excel = start()
    windows.deadly.add("MDF")
    assert {excel.call("MDF", pot, 10) for pot in range(10)} == {VALUE}
    assert "again after a restart" in excel.why()
    assert len(windows.started) == 2


@pytest.mark.parametrize(
    ("gone", "cause"), [(r"C:\env\xlwings64-1.2.dll", "Python has moved"), (r"C:\env", "is gone")]
)
def test_a_moved_python_is_named_and_nothing_else_is_started(start, windows, gone, cause):
    windows.missing.add(gone)
    excel = start(Target(r"C:\env\pythonw.exe", "1.2", "x.dll", r"C:\env\xlwings64-1.2.dll"))
    assert excel.call("MDF", 30, 10) == VALUE
    why = excel.why()
    assert gone in why
    assert cause in why
    assert not windows.started
