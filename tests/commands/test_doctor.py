"""``foldeq doctor`` on a stand-in for Windows, with one thing broken at a time."""

import platform
import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName
from pyopenvba import ExcelFile

from foldeq_xl.cli import main
from foldeq_xl.hosts.excel import library
from foldeq_xl.hosts.excel.addin import setup, vba, xlam
from foldeq_xl.hosts.excel.addin.vba import Target
from foldeq_xl.hosts.excel.fallback import settings, xlwings_addin
from tests.hosts.windows import EXCEL, POLICY, SECURITY, Windows


@pytest.fixture
def windows(monkeypatch, tmp_path):
    """Fully set up for the fallback route."""
    windows = Windows(monkeypatch, tmp_path)
    windows.trust()
    xlwings_addin.install(replace=False)
    settings.start_home_file()
    return windows


@pytest.fixture
def addin(windows):
    """With our add-in, and nothing of the fallback."""
    windows.xlwings_addin.unlink()
    windows.settings.unlink()
    del windows.registry[SECURITY, "AccessVBOM"]
    setup.write(windows.addin, replace=False)
    return windows.addin


@pytest.fixture
def doctor(windows, capsys):
    """Run it, and return each finding of one verdict together with its cure."""

    def doctor(*words, verdict="FIX"):
        status = main(["doctor", *map(str, words)])
        out = capsys.readouterr().out
        assert status == ("  FIX " in out)
        return re.findall(rf"^  {verdict} +(.*(?:\n {{8}}.*)?)", out, re.MULTILINE)

    return doctor


@cache
def imported_project(refers_to_xlwings):
    """A real VBA project, as Import Functions leaves it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "a.xlsm")
        source = library.shipped("quickstart.xlsm")
        with ExcelFile(source) if refers_to_xlwings else ExcelFile.create_new(path) as file:
            file.vba_project().add_module("xlwings_udfs", "")
            file.save(path)
        with ZipFile(path) as archive:
            return archive.read("xl/vbaProject.bin")


def workbook(path, refers_to_xlwings=True, changes=(), edit=lambda book: None):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("xlwings.conf")
    for row in (settings.for_workbook() | dict(changes)).items():
        if row[1] is not None:
            sheet.append([row[0].title(), row[1]])
    edit(book)
    path.parent.mkdir(exist_ok=True)
    book.save(path)
    with ZipFile(path, "a") as archive:
        archive.writestr("xl/vbaProject.bin", imported_project(refers_to_xlwings))
    return path


def only(findings, *words):
    (finding,) = findings
    assert [word for word in words if word not in finding] == []


def test_healthy_computer_and_workbook(windows, doctor):
    workbook(windows.starter)
    before = {path: path.stat().st_mtime_ns for path in windows.home.rglob("*")}
    assert doctor() == []
    assert "Functions have been imported." in doctor(verdict="ok")
    without_addin, without_calc = doctor(verdict="note")
    assert "foldeq install excel-addin" in without_addin
    assert "LibreOffice was not found" in without_calc
    assert {path: path.stat().st_mtime_ns for path in windows.home.rglob("*")} == before


def test_fresh_starter_lacks_only_the_import(windows, doctor):
    del windows.registry[SECURITY, "AccessVBOM"]
    main(["install", "excel"])
    windows.trust()
    only(doctor(), "not been imported", "Import Functions")


def test_the_add_in_needs_no_trust_and_no_macro_workbook(windows, addin, doctor):
    windows.registry[SECURITY, "VBAWarnings"] = 4
    openpyxl.Workbook().save(windows.home / "plain.xlsx")
    assert doctor() == doctor("plain.xlsx") == []
    assert "The add-in is up to date, and starts this Python." in doctor(verdict="ok")
    windows.registry[rf"{POLICY}\Trusted Locations", "AllLocationsDisabled"] = 1
    only(doctor(), "blocks macros")


def test_someone_elses_xlwings_is_not_taken_for_the_fallback(windows, doctor):
    windows.xlwings_addin.write_bytes(b"older")
    windows.settings.unlink()
    only(doctor(), "foldeq.xlam is not installed")


def test_the_add_in_missing_or_damaged(addin, doctor):
    addin.write_bytes(addin.read_bytes()[:-100])
    only(doctor(), "damaged", "foldeq install excel-addin --force")
    addin.unlink()
    only(doctor(), "foldeq.xlam is not installed", "foldeq install excel-addin")


@pytest.mark.parametrize(
    ("change", "fact"),
    [
        ({"python": "old/pythonw.exe"}, "old/pythonw.exe, which has moved or gone"),
        ({"python": __file__}, "not this Python"),
        ({"xlwings": "0.1.2"}, "is for xlwings 0.1.2"),
        ({"dll64": "elsewhere.dll"}, "another release"),
    ],
)
def test_the_add_in_points_elsewhere(addin, doctor, change, fact):
    addin.write_bytes(xlam.build(replace(Target.here(), **change)))
    only(doctor(), fact, "Close Excel and run: foldeq install excel-addin")
    assert main(["install", "excel-addin"]) == 0
    assert doctor() == []


def test_the_add_in_of_a_release_with_other_functions(addin, doctor, monkeypatch):
    monkeypatch.setattr(vba, "FUNCTIONS", {})
    only(doctor(), "another release", "foldeq install excel-addin")


def test_the_add_ins_dll_is_missing(windows, addin, doctor):
    windows.dlls[32].unlink()
    only(doctor(), windows.dlls[32].name, f"--force-reinstall xlwings=={library.version()}")


def test_xlwings_add_in_missing_or_of_another_version(windows, doctor):
    workbook(windows.starter)
    windows.xlwings_addin.write_bytes(b"older")
    only(doctor(), "not the one that came with xlwings", "--replace-addin")
    windows.xlwings_addin.unlink()
    only(doctor(), "not installed", "foldeq install excel")


def test_trust_is_needed_only_until_the_import(windows, doctor):
    windows.registry[SECURITY, "AccessVBOM"] = 0
    only(doctor(), "Trust access to the VBA project object model")
    workbook(windows.starter)
    assert doctor() == []


def test_policy_outranks_the_users_setting(windows, doctor):
    windows.registry[POLICY, "AccessVBOM"] = 0
    only(doctor(), "Trust access", "administrator")


def test_macros_blocked(windows, doctor):
    windows.registry[SECURITY, "VBAWarnings"] = 4
    only(doctor(), "blocks macros", "with notification")


def test_store_excel(windows, doctor):
    (windows.home / "Local/Packages/Microsoft.Office.Desktop_8wekyb3d8bbwe").mkdir(parents=True)
    assert doctor() == []  # the folder may be left over
    del windows.registry[EXCEL]
    only(doctor(), "Microsoft Store", "office.com")


def test_store_python(doctor, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", r"C:\Program Files\WindowsApps\Python.3.12")
    only(doctor(), "Microsoft Store", "python.org")


def test_python_whose_path_is_outside_the_code_page(windows, doctor, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")
    monkeypatch.setattr(sys, "executable", str(windows.home / "venv/покер/python.exe"))
    workbook(windows.starter)
    only(doctor(), "all the letters", "plain folder")


def test_com_server_that_does_not_load(windows, doctor):
    windows.python_fails = "ImportError: DLL load failed"
    only(doctor(), "DLL load failed", "--force-reinstall pywin32")


def test_library_out_of_the_add_ins_reach(windows, doctor):
    windows.dlls[64].unlink()
    only(doctor(), windows.dlls[64].name, "virtual environment")


def test_the_installers_python_is_never_sent_to_pip(windows, doctor, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(windows.home))
    (windows.home / "foldeq-files.txt").touch()
    windows.python_fails = "ImportError: DLL load failed"
    only(doctor(), "DLL load failed", "run the foldeq_xl installer again")
    windows.python_fails = None
    windows.dlls[64].unlink()
    only(doctor(), windows.dlls[64].name, "run the foldeq_xl installer again")


def test_no_excel_is_no_fault(windows, doctor):
    windows.registry.clear()
    assert doctor() == []
    assert "Excel was not found." in doctor(verdict="note")


def test_other_systems_get_the_routes_that_work(doctor, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr("foldeq_xl.hosts.calc.office.findings", list)
    only(doctor(verdict="note"), "functions_lite.xlsx", "foldeq install calc")


@pytest.mark.parametrize(
    ("name", "broken", "words"),
    [
        ("a.xlsm", {"refers_to_xlwings": False}, ("No reference", "Tools > References")),
        ("a.xlsm", {"changes": {"UDF MODULES": "mine"}}, ("UDF MODULES beside foldeq_xl.udfs",)),
        ("a.xlsm", {"changes": {"INTERPRETER_WIN": "old/python"}}, ("starts old/python",)),
        ("a.xlsx", {}, ("cannot hold macros",)),
        (
            "OneDrive - Club/a.xlsm",
            {"changes": {"ADD_WORKBOOK_TO_PYTHONPATH": True}},
            ("OneDrive", "ADD_WORKBOOK_TO_PYTHONPATH beside false"),
        ),
        (
            "a.xlsm",
            {"edit": lambda book: book.defined_names.add(DefinedName("mdf", attr_text="1"))},
            ("MDF", "Name Manager"),
        ),
    ],
)
def test_workbook_faults(windows, doctor, name, broken, words):
    only(doctor(workbook(windows.home / name, **broken)), *words)


def test_our_settings_are_safe_in_onedrive(windows, doctor):
    assert doctor(workbook(windows.home / "OneDrive/a.xlsm")) == []


def test_settings_missing_from_the_sheet_come_from_files(windows, doctor):
    path = workbook(windows.starter, changes={"INTERPRETER_WIN": None, "UDF MODULES": None})
    path.with_name("xlwings.conf").write_text('"UDF Modules","mine;foldeq_xl.udfs"\n')
    assert doctor() == []
    windows.settings.unlink()
    only(doctor(), "whichever Python is on the PATH")


def test_many_calls_earn_advice_even_when_stored_as_one_shared_formula(windows, doctor):
    first = '<f t="shared" ref="A1:A1500" si="0">MDF(B1,1)</f><f>SUM(1)</f>'
    with ZipFile(workbook(windows.starter), "a") as archive:
        archive.writestr("xl/worksheets/more.xml", first + '<f t="shared" si="0"/>' * 1499)
    assert any(note.startswith("1,500 cells each call") for note in doctor(verdict="note"))


@pytest.mark.parametrize(("content", "why"), [(None, "cannot read"), (b"text", "is not an .xlsm")])
def test_unreadable_workbook_is_one_line(windows, capsys, content, why):
    if content:
        windows.starter.write_bytes(content)
    assert main(["doctor", str(windows.starter)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert why in line
