"""A macro-enabled workbook, made without Excel.

Only Excel can write a VBA project, so we take the one in xlwings' own template. It already refers
to the add-in, which users otherwise have to tick by hand, and it expects exactly two sheets.
"""

from io import BytesIO
from zipfile import ZipFile

import openpyxl

from foldeq_xl.files import zipped
from foldeq_xl.hosts.excel import addin

PROJECT = "xl/vbaProject.bin"

_EDITS = {
    "[Content_Types].xml": (
        'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"',
        'application/vnd.ms-excel.sheet.macroEnabled.main+xml"/>'
        f'<Override PartName="/{PROJECT}" ContentType="application/vnd.ms-office.vbaProject"',
    ),
    "xl/_rels/workbook.xml.rels": (
        "</Relationships>",
        '<Relationship Id="rIdMacros" Target="vbaProject.bin" '
        'Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject"/>'
        "</Relationships>",
    ),
}


def name_as_in_template(workbook: openpyxl.Workbook) -> None:
    """Give a workbook and its two sheets the code names by which the VBA project knows them."""
    workbook.code_name = "ThisWorkbook"
    for sheet, name in zip(workbook.worksheets, ("Sheet1", "Sheet2"), strict=True):
        sheet.sheet_properties.codeName = name


def with_project(xlsx: bytes) -> bytes:
    """The workbook as an ``.xlsm`` file. The same input always gives the same bytes."""
    with ZipFile(BytesIO(xlsx)) as plain, ZipFile(addin.shipped("quickstart.xlsm")) as template:
        parts = {name: plain.read(name) for name in plain.namelist()}
        parts[PROJECT] = template.read(PROJECT)
    for name, (old, new) in _EDITS.items():
        parts[name] = parts[name].replace(old.encode(), new.encode())
    return zipped(parts)
