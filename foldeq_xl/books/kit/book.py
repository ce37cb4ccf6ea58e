"""A workbook: its sheets, its About page and its saved form."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO

from openpyxl import Workbook

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.cells import SheetCells, declare_spills, without_cells
from foldeq_xl.books.kit.page import Page
from foldeq_xl.books.kit.stored_values import store_cells
from foldeq_xl.ooxml.parts import Parts, unpack
from foldeq_xl.ooxml.schema import in_order
from foldeq_xl.ooxml.seal import sealed

CONVENTIONS = (
    "Cream cells with blue text are inputs. Everything else is a formula or a fixed table. "
    "While an input is missing or impossible, a line below them says so and results are blank.",
)
WORKINGS = (
    "The workings and fixed tables are on hidden sheets, so that they do not print. To see one, "
    "right-click a sheet's tab and choose Unhide (Show Sheet in Calc; View, Hidden sheets in "
    "Google Sheets)."
)
BETTING_TERMS = (
    "Pot: everything in the middle before you act, including the blinds, your earlier chips and "
    "any bet you face.",
    "Bet: the chips you add now, in effective stacks. Raising to 110 with 15 already in is 95.",
    "Equity: your share of the pot against the hands that call, ties included.",
    "EV is measured against folding now. A bet with positive EV need not beat checking.",
)


class Book:
    def __init__(self, title: str) -> None:
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.worksheets[0])
        self.workbook.properties.title = title
        self.workbook.properties.creator = "foldeq_xl"
        self.finishing_touches: list[Callable[[Parts], None]] = []
        """Changes to make to the XML, once openpyxl has written it."""
        self.known: dict[str, dict[str, str | float]] = defaultdict(dict)
        """By sheet and address, the values of formulas whose inputs are written only later."""

    def page(self, name: str, title: str, purpose: str, widths: Sequence[float]) -> Page:
        return Page(self.workbook.create_sheet(name), title, purpose, widths)

    def workings(self, name: str, title: str, purpose: str, widths: Sequence[float]) -> Page:
        """A hidden sheet, which also stays out of print. About should include `WORKINGS`."""
        page = self.page(name, title, purpose, widths)
        page.sheet.sheet_state = "hidden"
        return page

    def about(
        self,
        sections: Mapping[str, Sequence[str]],
        needs: str = "It needs no add-in and holds no macros.",
    ) -> None:
        """The last sheet: conventions, formulas and limits."""
        purpose = f"Made by foldeq_xl. {needs}"
        page = self.page("About", "About this workbook", purpose, [55, 55])
        row = 4
        for heading, paragraphs in sections.items():
            page.heading(page.across(row), heading)
            for line, text in enumerate(paragraphs, row + 1):
                page.paragraph(page.across(line), text, theme.TEXT)
            row += len(paragraphs) + 2
        page.print_on_one_page()

    def parts(self) -> Parts:
        """The workbook's XML, in which every formula carries its value."""
        sheets = [SheetCells(each, self.known[each.title]) for each in self.workbook.worksheets]
        outline = BytesIO()
        with without_cells(self.workbook):
            self.workbook.save(outline)
        parts = unpack(outline)
        if any(sheet.spilled for sheet in sheets):
            declare_spills(parts)
        store_cells(parts, self.workbook, sheets)
        parts["xl/styles.xml"] = in_order(parts["xl/styles.xml"], "font")  # openpyxl's is wrong
        for touch in self.finishing_touches:
            touch(parts)
        return parts

    def to_bytes(self) -> bytes:
        return sealed(self.parts())
