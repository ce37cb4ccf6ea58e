"""The add-in's VBA starting a real Python, through xlwings' DLL."""

import site
import subprocess
import sys
import venv
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
import win32api
import win32con
import win32event

from foldeq_xl.hosts.excel.addin import server, xlam
from foldeq_xl.hosts.excel.addin.vba import Target
from tests.addin.excel import VALUE, Excel
from tests.windows.system import System


@pytest.fixture
def system():
    with closing(System()) as system:
        yield system


@pytest.fixture
def start(tmp_path, system):
    def start(**changes):
        path = tmp_path / "foldeq.xlam"
        path.write_bytes(xlam.build(replace(Target.here(), **changes)))
        return Excel(path, system, bits=64 if sys.maxsize > 2**32 else 32)

    return start


def environment(folder, *, sees_our_packages):
    venv.create(folder)
    if sees_our_packages:
        lines = (f"import site; site.addsitedir({one!a})\n" for one in site.getsitepackages())
        (folder / "Lib/site-packages/outer.pth").write_text("".join(lines))
    return str(folder / "Scripts/pythonw.exe")


def process_of(system):
    pid = system.ask_server("__import__('os').getpid()")
    return win32api.OpenProcess(win32con.PROCESS_TERMINATE | win32con.SYNCHRONIZE, False, pid)


def has_ended(process):
    return win32event.WaitForSingleObject(process, 60_000) == win32event.WAIT_OBJECT_0


def test_a_python_whose_path_has_spaces_accents_and_other_alphabets(start, system, tmp_path):
    folder, before = tmp_path / "José & co $(x) покер", Path.cwd()
    excel = start(python=environment(folder, sees_our_packages=True))
    assert excel.call("MDF", 30, 10) == 0.75, excel.why()
    assert Path(system.ask_server("__import__('sys').prefix")) == folder
    assert Path.cwd() == before


def test_files_beside_the_workbook_are_never_run(start, tmp_path, monkeypatch):
    for name in "xlwings.py", "numpy.py", "sitecustomize.py", "pythonw.exe":
        (tmp_path / name).write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert start().call("MDF", 30, 10) == 0.75


def test_a_killed_python_comes_back_and_ends_with_its_host(start, system):
    excel = start()
    excel.call("MDF", 10, 10)
    win32api.TerminateProcess(first := process_of(system), 1)
    assert has_ended(first)
    assert excel.call("MDF", 30, 10) == 0.75, excel.why()
    second = process_of(system)
    system.close()
    assert has_ended(second)


def test_a_python_without_the_package_fails_every_cell_after_one_try(start, system, tmp_path):
    excel = start(python=environment(tmp_path / "bare", sees_our_packages=False))
    assert {excel.call("MDF", pot, 10) for pot in range(1000)} == {VALUE}
    assert "did not start (Python process exited" in excel.why()
    assert len(system.started) == 1


def test_a_dll_of_another_xlwings_is_named(start, tmp_path):
    gone = str(tmp_path / "xlwings-0.1.dll")
    excel = start(dll32=gone, dll64=gone)
    assert excel.call("MDF", 30, 10) == VALUE
    assert f"cannot load {gone}" in excel.why()


def test_the_dll_for_either_excel_has_the_function_that_the_vba_declares():
    for dll, machine in (Target.here().dll32, b"L\x01"), (Target.here().dll64, b"d\x86"):
        content = Path(dll).read_bytes()
        assert b"PE\0\0" + machine in content[:1024]
        assert b"\0XLPyDLLActivateAuto\0" in content


def test_a_server_that_excel_never_reaches_ends_by_itself():
    code = f"import {server.__name__} as server; server.CONNECT_TIMEOUT = 0.5; server.main()"
    class_id = "{0b0e7a52-7d0b-4c5e-9d0e-6f6c64657121}"
    run = subprocess.run([sys.executable, "-c", code, class_id], capture_output=True, timeout=100)
    assert (run.returncode, run.stderr) == (1, b"")


@pytest.mark.parametrize(("first", "hunts"), [("os", False), ("xlwings", True)])
def test_we_leave_no_exit_handler_that_kills_excel(first, hunts):
    code = (
        f"import {first}, foldeq_xl.udfs, xlwings;"
        "xlwings._xlwindows.Apps.cleanup = lambda: print('hunting')"
    )
    assert (b"hunting" in subprocess.check_output([sys.executable, "-c", code])) == hunts
