"""Finding LibreOffice and driving its extension manager, on systems that are not this one."""

import platform
import subprocess
from types import SimpleNamespace

import pytest

from foldeq_xl.cli import main
from foldeq_xl.hosts.calc import extension, office
from foldeq_xl.hosts.system import SetupError
from tests.hosts.windows import Windows


@pytest.fixture
def windows(monkeypatch, tmp_path):
    monkeypatch.delenv("UserInstallation", raising=False)
    return Windows(monkeypatch, tmp_path)


@pytest.fixture
def unopkg(monkeypatch, windows):
    """LibreOffice in Program Files, with a manager that notes its commands and gives one reply."""
    make(windows.home / "LibreOffice/program", "unopkg.com", "pythonloader.py")
    manager = SimpleNamespace(commands=[], returncode=0, stdout=b"", stderr=b"")

    def run(command, **_):
        manager.commands.append(command[1:])
        return manager

    monkeypatch.setattr(subprocess, "run", run)
    return manager


def make(folder, *names):
    folder.mkdir(parents=True)
    for name in names:
        (folder / name).touch()
    return folder / names[0]


def test_found_on_another_drive_through_the_registry(windows):
    manager = make(windows.home / "D/program", "unopkg.com")
    windows.registry[r"HKEY_LOCAL_MACHINE\SOFTWARE\LibreOffice\UNO\InstallPath", ""] = (
        manager.parent
    )
    assert office.find().unopkg == manager


@pytest.mark.skipif(platform.system() == "Darwin", reason="the real one would be found first")
def test_found_among_a_mac_users_applications(windows, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    contents = windows.home / "Applications/LibreOffice.app/Contents"
    manager = make(contents / "MacOS", "unopkg")
    make(contents / "Resources", "pythonloader.py")
    assert office.find().unopkg == manager
    assert office.find().runs_python


def test_without_python_support_the_package_is_named(windows):
    make(windows.home / "LibreOffice/program", "unopkg.com")
    with pytest.raises(SetupError, match="python3-uno"):
        office.find().install()


@pytest.mark.parametrize(("user", "shared"), [(0, True), (1000, False)])
def test_only_root_installs_for_everyone(unopkg, monkeypatch, user, shared):
    monkeypatch.setattr("os.geteuid", lambda: user, raising=False)
    office.find().install()
    assert ("--shared" in unopkg.commands[0]) == shared


def test_running_libreoffice_is_left_alone(unopkg, windows):
    make(windows.home / "Roaming/LibreOffice/4", ".lock")
    with pytest.raises(SetupError, match="LibreOffice is running"):
        office.find().install()
    assert not unopkg.commands


def test_worker_that_cannot_start_is_not_installed(unopkg, windows):
    windows.python_fails = "No module named foldeq_xl"
    with pytest.raises(SetupError, match="No module named foldeq_xl"):
        office.find().install()
    assert not unopkg.commands


def test_when_the_manager_fails_the_extension_is_kept_to_add_by_hand(unopkg, windows):
    unopkg.returncode = 1
    unopkg.stderr = "\r\nERROR: disk full\r\n\r\nERROR: unopkg failed.\r\n".encode("utf-16-le")
    for _ in range(2):
        with pytest.raises(SetupError, match=r"^unopkg add failed: disk full; .*Manager") as error:
            office.find().install()
    (kept,) = windows.home.glob("*.oxt")
    assert str(error.value).endswith(str(kept))
    assert kept.read_bytes() == extension.build()


@pytest.mark.parametrize(
    ("version", "status", "words"),
    [(None, "note", "not installed"), ("0.0.1", "FIX", "another Python or another release")],
)
def test_missing_or_stale_extension_has_a_cure(unopkg, version, status, words):
    unopkg.stdout = b"Identifier: org.other\n  Version: 2.0\n"
    if version:
        unopkg.stdout += f"Identifier: {extension.IDENTIFIER}\n  Version: {version}\n".encode()
    *_, finding = office.findings()
    assert (finding.status, words in finding.fact) == (status, True)
    assert finding.cure.endswith("foldeq install calc")


@pytest.mark.parametrize(
    ("programs", "warned"), [(["unopkg"], True), (["unopkg", "python"], False)]
)
def test_a_calc_that_borrows_python_is_to_be_started_from_the_menu(
    unopkg, windows, monkeypatch, capsys, programs, warned
):
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    manager = make(windows.home / "lib/program", *programs, "pythonloader.py")
    monkeypatch.setattr(office, "find", lambda: office.Office(manager))
    unopkg.stdout = f"{extension.IDENTIFIER}\n  Version: {extension.version()}\n".encode()
    for words in (["install", "calc", "--all-users"], ["doctor"]):
        assert main(words) == 0
        assert ("from your desktop's menu" in capsys.readouterr().out) == warned


def test_root_must_ask_before_it_installs_for_everyone(unopkg, monkeypatch, capsys):
    monkeypatch.setattr(office, "for_all_users", lambda: True)
    assert (main(["install", "calc"]), unopkg.commands) == (1, [])
    assert "add --all-users" in capsys.readouterr().err
