"""``foldeq install excel-addin``, on a stand-in for a Windows computer."""

import platform
from dataclasses import replace
from pathlib import Path

import pytest

from foldeq_xl.cli import main
from foldeq_xl.hosts.excel.addin import xlam
from foldeq_xl.hosts.excel.addin.vba import Target
from tests.hosts.windows import Windows


@pytest.fixture
def windows(monkeypatch, tmp_path):
    return Windows(monkeypatch, tmp_path)


@pytest.fixture
def install(windows, capsys):
    def install(*words, status=0):
        assert main(["install", "excel-addin", *words]) == status
        return "".join(capsys.readouterr())

    return install


def test_it_writes_one_file_and_remove_takes_it_away(windows, install):
    def files():
        return {path for path in windows.home.rglob("*") if path.is_file()}

    windows.python.with_name("pythonw.exe").touch()
    before = files()
    assert "Restart Excel" in install()
    assert files() - before == {windows.addin}
    assert xlam.target_of(windows.addin).python == str(windows.python.with_name("pythonw.exe"))
    assert "Removed" in install("--remove")
    assert files() == before
    assert "does not have" in install("--remove")


def test_an_add_in_of_ours_is_renewed_unasked(windows, install):
    windows.addin.parent.mkdir(parents=True)
    windows.addin.write_bytes(xlam.build(replace(Target.here(), xlwings="0.1")))
    install()
    assert xlam.target_of(windows.addin) == Target.here()


@pytest.mark.parametrize("words", [[], ["--remove"]])
def test_any_other_file_stays_unless_forced(windows, install, words):
    windows.addin.parent.mkdir(parents=True)
    windows.addin.write_bytes(b"mine")
    assert "--force" in install(*words, status=1)
    assert windows.addin.read_bytes() == b"mine"
    install(*words, "--force")
    assert not windows.addin.exists() if words else xlam.target_of(windows.addin)


def test_while_excel_holds_the_file_the_cure_is_to_close_it(windows, install, monkeypatch):
    install()

    def locked(*_, **__):
        raise PermissionError

    monkeypatch.setattr(Path, "unlink", locked)
    install()  # nothing has changed, so nothing is written
    assert "close Excel" in install("--remove", status=1)


def test_a_python_that_cannot_serve_is_reported_at_once(windows, install):
    windows.python_fails = "ImportError: DLL load failed"
    out = install(status=1)
    assert "DLL load failed" in out
    assert "Restart Excel" not in out


def test_elsewhere_it_only_writes_the_file_when_asked(windows, install, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    assert "only on Windows" in install(status=1)
    assert "must end in .xlam" in install("--out", "a.xlsx", status=1)
    install("--out", "here/a.xlam")
    assert xlam.target_of(windows.home / "here/a.xlam") == Target.here()
    assert not windows.addin.exists()
