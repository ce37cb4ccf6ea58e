"""Tables that grow a column at a time, each column one formula."""

from collections.abc import Sequence

from openpyxl.utils import get_column_letter

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.form import Form
from foldeq_xl.books.kit.page import Area, Page
from foldeq_xl.catalog.formula import Expr, Term

FIXED = "A fixed table. To rebuild it, run: foldeq workbooks"

ROW, ROW_ABOVE = "{row}", "{row above}"
"""They stand for row numbers, in a formula that is written once and filled down."""


def filled_to(row: int, formula: Expr) -> Expr:
    return Expr(formula.text.replace(ROW, str(row)).replace(ROW_ABOVE, str(row - 1)))


class SheetColumn(Area):
    @property
    def cell(self) -> Expr:
        """Its cell in whichever row a table's formula is written to."""
        return Expr(f"${get_column_letter(self.left)}{ROW}")

    @property
    def title(self) -> Area:
        return self.row(-1)


class SheetTable:
    """Titles in row ``top``, and ``height`` rows under them. Blank while ``form`` has an error."""

    def __init__(self, page: Page, top: int, height: int, form: Form | None = None) -> None:
        self.page, self._form = page, form
        self.body = Area(page, top + 1, 1, height, 0)

    def add(
        self,
        title: Term,
        content: Expr | Sequence[Term],
        format: str = theme.GENERAL,
        name: Expr | str | None = None,
    ) -> SheetColumn:
        """A column: one formula for every row, or a value for each."""
        top, height = self.body.top, self.body.height
        self.body = Area(self.page, top, 1, height, self.body.width + 1)
        column = SheetColumn(self.page, top, self.body.right, height)
        if isinstance(content, Expr):
            content = [filled_to(row, content) for row in range(top, top + height)]
        if self._form:
            ready = self._form.when_ready
            content = [ready(each) if isinstance(each, Expr) else each for each in content]
        self.page.paragraph(column.title, title, theme.HEADER)
        self.page.put_column(top, column.left, content, theme.CELL.but(format=format))
        if name is not None:
            column.named(name)
        return column
