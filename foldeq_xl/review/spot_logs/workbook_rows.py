"""The rows of a workbook's sheets, with each cell as the player saw it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO
from itertools import repeat
from typing import Any, NamedTuple, TypeAlias
from zipfile import ZipFile, is_zipfile

import openpyxl

from foldeq_xl.review.sources import limits
from foldeq_xl.review.sources.files import FileKind, Source

NumberedRows: TypeAlias = Iterator[tuple[int, Sequence[object]]]

_MAX_COLUMNS = 256
_FORMULA_WITHOUT_VALUE = re.compile(rb"(?:</f>|<f[^>]*/>)(?:<v ?/>|<v>0?</v>)?</c>")
_ODS_ERROR = b'office:string-value="" calcext:value-type="error"'
_FORMAT_WORDS = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([^\x00-\x7f]|[$%/x])'
)


class Formatted(float):
    """A number whose format adds to its meaning, as in 75%, 2.5x, 1/2 or 5 bb."""

    marks: str

    @classmethod
    def of(cls, value: float, marks: str) -> "Formatted":
        number = cls(value)
        number.marks = marks
        return number

    def __str__(self) -> str:
        if self.marks == "/":
            return f"{self:g}, shown as a fraction"
        return f"{self * 100:g}%" if self.marks == "%" else f"{self:g}{self.marks}"


class NotCalculated(NamedTuple):
    """A formula with no stored value, because the program that wrote it never calculated it."""

    formula: str


def read_sheets(source: Source, stream: Any) -> dict[str, NumberedRows]:
    """By title. A sheet is read only when its rows are, so a large review's cost nothing."""
    return (_xlsx if source.form is FileKind.XLSX else _other_workbook)(source, stream)


def _xlsx(source: Source, stream: Any) -> dict[str, NumberedRows]:
    archive = ZipFile(stream)
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    opened = {part for part in sizes if not part.startswith("xl/worksheets/")}
    _check_size(source, sum(sizes[part] for part in opened))
    # Some programs store 0 for every formula, and ask for them all to be calculated.
    stale = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    values = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    formulas = cache(lambda: openpyxl.load_workbook(stream, read_only=True))

    def rows(title: str) -> NumberedRows:
        opened.add(part := values[title]._worksheet_path)  # type: ignore[attr-defined]
        _check_size(source, sum(sizes[part] for part in opened))
        # Opening the formulas as well takes twice as long, so only where one may have no value.
        doubtful = _FORMULA_WITHOUT_VALUE.search(archive.read(part))
        typed_rows = _rows(formulas()[title]) if doubtful else repeat((0, ()))
        for (number, row), (_, typed) in zip(_rows(values[title]), typed_rows, strict=False):
            cells = list(map(_as_shown, row))
            for place, (stored, cell) in enumerate(zip(row, typed, strict=False)):
                is_unset = stored.value is None or (stale and not stored.value)
                if cell.data_type == "f" and stored.data_type == "n" and is_unset:
                    cells[place] = NotCalculated(str(getattr(cell.value, "text", cell.value)))
            yield number, cells

    return {sheet.title: rows(sheet.title) for sheet in values.worksheets}


def _rows(sheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    sheet.reset_dimensions()  # some programs state the size wrongly
    return ((number, row[:_MAX_COLUMNS]) for number, row in enumerate(sheet.iter_rows(), 1) if row)


def _as_shown(cell: Any) -> object:
    if type(cell.value) in (int, float) and cell.number_format != "General":
        words = _FORMAT_WORDS.findall(cell.number_format.partition(";")[0])
        if marks := "".join(map("".join, words)).strip():
            is_percent = any(word[3] == "%" for word in words)  # "%" in quotes does not scale
            return Formatted.of(cell.value, "%" if is_percent else marks.replace("%", " %"))
    return cell.value


def _other_workbook(source: Source, stream: Any) -> dict[str, NumberedRows]:
    """.ods, .xls or .xlsb. calamine gives neither formats nor formulas."""
    from python_calamine import CalamineWorkbook, CellError  # not at the top: few logs need it

    _check_size(source, source.size)
    book = CalamineWorkbook.from_filelike(_with_errors_shown(stream))

    def rows(title: str) -> NumberedRows:
        sheet = book.get_sheet_by_name(title)
        cells: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for number, row in enumerate(cells, 1):
            yield number, [cell.value if isinstance(cell, CellError) else cell for cell in row]

    return {title: rows(title) for title in book.sheet_names}


def _with_errors_shown(stream: Any) -> Any:
    """Calc stores an error in an .ods as an empty value. Without that, its text is read."""
    if not is_zipfile(stream):
        stream.seek(0)
        return stream
    with ZipFile(stream) as saved, ZipFile(copy := BytesIO(), "w") as shown:
        for part in saved.namelist():
            shown.writestr(part, saved.read(part).replace(_ODS_ERROR, b""))
    copy.seek(0)
    return copy


def _check_size(source: Source, size: int) -> None:
    limits.check_fits_in_memory(f"the spot log {source.name}", size)
