"""Workbooks as LibreOffice calculates them, with no stored value to lean on."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from tests.tools import soffice


class Values:
    """A workbook's values. ``book["pot"]`` reads a name: a value, a list, or a list of rows."""

    def __init__(self, path):
        self.workbook = openpyxl.load_workbook(path, data_only=True)

    def __getitem__(self, name):
        rows = [[cell.value for cell in row] for row in cells_named(self.workbook, name)]
        if len(rows) > 1 and len(rows[0]) > 1:
            return rows
        line = [value for row in rows for value in row]
        return line if len(line) > 1 else line[0]

    def filled(self):
        """Every value that is not blank, by sheet and address."""
        return {
            (sheet.title, cell.coordinate): cell.value
            for sheet in self.workbook
            for row in sheet.iter_rows()
            for cell in row
            if cell.value not in (None, "")
        }

    def errors(self):
        return {at: value for at, value in self.filled().items() if str(value).startswith("#")}


def cells_named(workbook, name):
    """The rows of cells under a defined name, or at an address such as ``Sheet!B4``."""
    if "!" in name:
        title, address = name.split("!")
    else:
        ((title, address),) = workbook.defined_names[name].destinations
    cells = workbook[title][address.replace("$", "")]
    return cells if isinstance(cells, tuple) else ((cells,),)


def type_into(workbook, changes):
    """Set inputs by name. A range takes a flat list, and is cleared beyond the list's end."""
    for name, typed in changes.items():
        values = iter(typed if isinstance(typed, list) else [typed])
        for row in cells_named(workbook, name):
            for cell in row:
                cell.value = next(values, None)


def recalculate(path, scenarios):
    """The workbook's `Values` under each named set of changed inputs, from one LibreOffice run."""
    program = soffice()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        drafts = {key: folder / f"{number}.xlsx" for number, key in enumerate(scenarios)}
        for key, draft in drafts.items():
            workbook = openpyxl.load_workbook(path)  # saving drops every stored value
            type_into(workbook, scenarios[key])
            workbook.save(draft)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        convert = ["--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
        subprocess.run(
            [program, profile, *convert, *drafts.values()],
            check=True,
            capture_output=True,
            timeout=600,
        )
        return {key: Values(folder / "out" / draft.name) for key, draft in drafts.items()}
