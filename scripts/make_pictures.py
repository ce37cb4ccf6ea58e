"""Render the manual's pictures into docs/pictures/.

Usage: python -m scripts.make_pictures   (needs soffice, pdftoppm and the `pictures` extra)

A picture is the first page of a workbook, or a table of the guide as a live Calc works it out. A
table gets only the formats and colours that its page tells the reader to add.
"""

import subprocess
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from openpyxl import load_workbook
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from PIL import Image, ImageOps

from foldeq_xl.hand_review import review_hands
from tests.live_calc import live_calc
from tests.manual import DOCS, typed_tables
from tests.tools import ROOT

WORKBOOKS = ("bet_sizing", "break_even", "preflop", "push_fold", "staking")


class Steps(NamedTuple):
    """What a page of the guide does to its sheet after typing."""

    formats: dict[str, str]
    grid: str | None = None
    """It is centred with its labels, and green above 0."""
    widths: tuple[float, ...] = (7,) * 14


SHEETS = {
    "get-set-up": Steps({"A1:A1": "0.0%"}, "B3:N15"),
    "play-a-bubble": Steps({"C2:C4": "0.0%"}, "B7:N19"),
    "solve-a-spot": Steps(
        {"B3:B3": "0%", "E6:G19": "0%", "B22:C26": "0.00"}, widths=(22,) + (13,) * 6
    ),
}
_MOST_ROWS = 26
GREEN = PatternFill(bgColor="C6E7CE")


def guide_sheets(scratch: Path) -> Iterator[Path]:
    """Type each page's first table into Calc, and save the answers laid out for printing."""
    with live_calc(scratch / "calc") as calc:
        for name in SHEETS:
            rows, *_ = typed_tables(DOCS / "guide" / f"{name}.md").values()
            calc.sheet({cell: typed for cell, typed, _ in rows})
            path = scratch / f"{name.replace('-', '_')}.xlsx"
            calc.do("save", str(path))
            book = load_workbook(path, data_only=True)
            lay_out(book.worksheets[0], SHEETS[name])
            book.save(path)
            yield path


def lay_out(sheet: Worksheet, steps: Steps) -> None:
    sheet.column_dimensions.clear()
    for column, width in enumerate(steps.widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    for block, code in steps.formats.items():
        for cell in chain(*sheet[block]):
            cell.number_format = code
    if steps.grid:
        labelled = CellRange(steps.grid)
        labelled.expand(left=1, up=1)
        for cell in chain(*sheet[labelled.coord]):
            cell.alignment = Alignment(horizontal="center")
        rule = CellIsRule(operator="greaterThan", formula=["0"], fill=GREEN)
        sheet.conditional_formatting.add(steps.grid, rule)
    sheet.delete_rows(_MOST_ROWS + 1, sheet.max_row)
    sheet.print_area = sheet.dimensions
    sheet.print_options.headings = sheet.print_options.gridLines = True
    sheet.oddHeader.center.text = sheet.oddFooter.center.text = ""
    sheet.page_setup.orientation = "landscape"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def first_page(workbook: Path, scratch: Path) -> Image.Image:
    profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", scratch]
    subprocess.run([*convert, workbook], check=True, capture_output=True, timeout=300)
    stem = scratch / workbook.stem
    subprocess.run(
        ["pdftoppm", "-png", "-r", "120", "-singlefile", f"{stem}.pdf", stem], check=True
    )
    page = Image.open(f"{stem}.png").convert("RGB")
    return ImageOps.expand(page.crop(ImageOps.invert(page).getbbox()), 12, "white")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        review = scratch / "review.xlsx"
        review_hands(ROOT / "examples").save(review)
        ready_made = [ROOT / "workbooks" / f"{name}.xlsx" for name in WORKBOOKS]
        for workbook in (review, *ready_made, *guide_sheets(scratch)):
            picture = first_page(workbook, scratch).quantize(128, Image.Quantize.MAXCOVERAGE)
            picture.save(DOCS / "pictures" / f"{workbook.stem}.png", optimize=True)
