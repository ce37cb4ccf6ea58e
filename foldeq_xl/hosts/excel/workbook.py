"""Checks of a workbook that is meant to call the xlwings functions. They need no Excel."""

import re
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from warnings import catch_warnings
from zipfile import ZipFile

import openpyxl

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.hosts.excel import settings
from foldeq_xl.hosts.excel.machine import is_this_python
from foldeq_xl.hosts.excel.macros import PROJECT
from foldeq_xl.hosts.findings import Finding, fault, fine, note
from foldeq_xl.hosts.system import SetupError

IMPORT = "On the xlwings tab, click Import Functions. Then press Ctrl+Alt+F9 and save."

_MANY_CALLS = 1_000
_CALL = re.compile(rf"\b(?:{'|'.join(FUNCTIONS)})\(".encode())
_FORMULA = re.compile(rb"<f\b([^>]*?)(?:/>|>([^<]*)</f>)")
_SHARED = re.compile(rb'\bsi="(\d+)"')


@dataclass(frozen=True)
class Workbook:
    path: Path
    project: bytes
    """The VBA project, in which the names of modules and references stand uncompressed."""
    settings: dict[str, str]
    names: frozenset[str]
    calls: int

    @property
    def imported(self) -> bool:
        return b"Module=xlwings_udfs" in self.project

    def findings(self) -> Iterator[Finding]:
        if self.path.suffix.lower() != ".xlsm":
            yield fault("It cannot hold macros.", "Save it as an Excel Macro-Enabled Workbook.")
        yield self._reference()
        yield from self._settings()
        if self.imported:
            yield fine("Functions have been imported.")
        else:
            yield fault("The functions have not been imported.", IMPORT)
        if clashes := sorted(self.names & FUNCTIONS.keys()):
            yield fault(
                f"It has names, such as {clashes[0]}, that clash with the functions.",
                "Delete them under Formulas > Name Manager, or use them without xlwings.",
            )
        if self.calls > _MANY_CALLS:
            yield note(
                f"{self.calls:,} cells each call Python on their own, which is slow.",
                "Give one formula whole ranges, as in =MDF(A2:A5000,B2:B5000), and let it spill.",
            )

    def _reference(self) -> Finding:
        standalone = b"Module=xlwings\r\n" in self.project
        if standalone or "xlwings.xlam".encode("utf-16-le") in self.project:
            return fine("Its macros can reach xlwings.")
        return fault(
            'No reference to xlwings was found in it: cells would show "Object required".',
            "Press Alt+F11, open Tools > References, tick xlwings and save.",
        )

    def _settings(self) -> Iterator[Finding]:
        def put(name: str, value: str) -> str:
            return f"On a sheet named {settings.NAME}, from A1 down, put {name} beside {value}"

        modules = self.settings.get(settings.MODULES, "")
        if settings.MODULE in modules.split(";"):
            yield fine(f"It imports from {settings.MODULE}.")
        else:
            fact = f"It does not import from {settings.MODULE}."
            yield fault(fact, put(settings.MODULES, settings.MODULE))

        python = self.settings.get(settings.INTERPRETER, "")
        if is_this_python(python):
            yield fine("It starts this Python.")
        else:
            fact = f"It starts {python or 'whichever Python is on the PATH'}, not this one."
            yield fault(fact, put(settings.INTERPRETER, sys.executable))

        searches = self.settings.get(settings.SEARCH_BESIDE_WORKBOOK, "true").lower() == "true"
        if searches and any("onedrive" in part.lower() for part in self.path.resolve().parts):
            fact = "It is in OneDrive, where xlwings can fail to find its folder."
            yield fault(fact, put(settings.SEARCH_BESIDE_WORKBOOK, "false"))


def read(path: Path) -> Workbook:
    try:
        with ZipFile(path) as archive:
            parts = archive.namelist()
            project = archive.read(PROJECT) if PROJECT in parts else b""
            sheets = (part for part in parts if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part))
            calls = sum(_calls(archive.read(sheet)) for sheet in sheets)
        with (
            catch_warnings(action="ignore"),  # about features that openpyxl would not save
            closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book,
        ):
            own, names = _settings_sheet(book), frozenset(map(str.upper, book.defined_names))
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror or error}") from error
    except Exception as error:  # a damaged file fails in too many ways to list
        raise SetupError(f"{path} is not an .xlsm or .xlsx workbook") from error
    files = settings.read(settings.home_file()) | settings.read(path.with_name(settings.NAME))
    return Workbook(path, project, files | own, names, calls)


def _settings_sheet(book: openpyxl.Workbook) -> dict[str, str]:
    """As xlwings reads it: down from A1, as far as the first gap."""
    found: dict[str, str] = {}
    for sheet in book.worksheets:
        if sheet.title.lower() == settings.NAME:
            for name, value in sheet.iter_rows(max_col=2, values_only=True):
                if name is None:
                    break
                found[str(name).upper()] = "" if value is None else str(value)
    return found


def _calls(sheet: bytes) -> int:
    """Cells that call our functions. Excel stores a filled formula once, under a shared number."""
    calls = 0
    ours: set[bytes] = set()
    for attributes, formula in _FORMULA.findall(sheet):
        shared = _SHARED.findall(attributes)
        if _CALL.search(formula) or ours.intersection(shared):
            calls += 1
            ours.update(shared)
    return calls
