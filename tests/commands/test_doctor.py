"""``foldeq doctor`` on a stand-in for Windows, with one thing broken at a time."""

import platform
import re
import sys
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

from foldeq_xl.cli import main
from foldeq_xl.hosts.excel import addin, settings
from tests.hosts.windows import EXCEL, POLICY, SECURITY, Windows

REFERENCE = "xlwings.xlam".encode("utf-16-le")
IMPORTED = b"Module=xlwings_udfs\r\n"


@pytest.fixture
def windows(monkeypatch, tmp_path):
    """Fully set up."""
    windows = Windows(monkeypatch, tmp_path)
    windows.trust()
    addin.install(replace=False)
    settings.start_home_file()
    return windows


@pytest.fixture
def doctor(windows, capsys):
    """Run it, and return each finding of one verdict together with its cure."""

    def doctor(*words, verdict="FIX"):
        status = main(["doctor", *map(str, words)])
        out = capsys.readouterr().out
        assert status == ("  FIX " in out)
        return re.findall(rf"^  {verdict} +(.*(?:\n {{8}}.*)?)", out, re.MULTILINE)

    return doctor


def workbook(path, project=REFERENCE + IMPORTED, changes=(), edit=lambda book: None):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("xlwings.conf")
    for row in (settings.for_workbook() | dict(changes)).items():
        if row[1] is not None:
            sheet.append([row[0].title(), row[1]])
    edit(book)
    path.parent.mkdir(exist_ok=True)
    book.save(path)
    with ZipFile(path, "a") as archive:
        archive.writestr("xl/vbaProject.bin", project)
    return path


def only(findings, *words):
    (finding,) = findings
    assert [word for word in words if word not in finding] == []


def test_healthy_computer_and_workbook(windows, doctor):
    workbook(windows.starter)
    before = {path: path.stat().st_mtime_ns for path in windows.home.rglob("*")}
    assert doctor() == []
    assert "Functions have been imported." in doctor(verdict="ok")
    only(doctor(verdict="note"), "LibreOffice was not found")
    assert {path: path.stat().st_mtime_ns for path in windows.home.rglob("*")} == before


def test_fresh_starter_lacks_only_the_import(windows, doctor):
    del windows.registry[SECURITY, "AccessVBOM"]
    main(["install", "excel"])
    windows.trust()
    only(doctor(), "not been imported", "Import Functions")


def test_add_in_missing_or_of_another_version(windows, doctor):
    windows.addin.write_bytes(b"older")
    only(doctor(), "not the one that came with xlwings", "--replace-addin")
    windows.addin.unlink()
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
    only(doctor(), "all the letters", "plain folder")


def test_com_server_that_does_not_load(windows, doctor):
    windows.python_fails = "ImportError: DLL load failed"
    only(doctor(), "DLL load failed", "--force-reinstall pywin32")


def test_library_out_of_the_add_ins_reach(windows, doctor):
    windows.library.unlink()
    only(doctor(), windows.library.name, "virtual environment")


def test_no_excel_is_no_fault(windows, doctor):
    windows.registry.clear()
    assert doctor() == []
    assert "Excel was not found." in doctor(verdict="note")


def test_other_systems_get_the_routes_that_work(doctor, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr("foldeq_xl.hosts.calc.office.findings", list)
    only(doctor(verdict="note"), "functions.xlsx", "foldeq install calc")


@pytest.mark.parametrize(
    ("name", "broken", "words"),
    [
        ("a.xlsm", {"project": IMPORTED}, ("No reference", "Tools > References")),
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
    assert doctor(verdict="note")[0].startswith("1,500 cells each call Python")


@pytest.mark.parametrize(("content", "why"), [(None, "cannot read"), (b"text", "is not an .xlsm")])
def test_unreadable_workbook_is_one_line(windows, capsys, content, why):
    if content:
        windows.starter.write_bytes(content)
    assert main(["doctor", str(windows.starter)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert why in line
