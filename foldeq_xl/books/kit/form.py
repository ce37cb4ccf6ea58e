"""Labelled inputs and results, flowing down a page.

A form ends its inputs with one line that names the first bad one. While any input is bad, every
result is blank, so the user sees one message instead of many error values.
"""

from collections.abc import Sequence

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.inputs import Accepts, Between, validate
from foldeq_xl.books.kit.page import Area, Page
from foldeq_xl.books.kit.theme import Style
from foldeq_xl.catalog.formula import IF, Expr, Term, cases, join, xl


class Form:
    """Labels in the first column, values in ``column``, and notes to their right.

    Headings end at column ``right``. On narrow columns a value is merged across ``span`` of them.
    """

    def __init__(
        self,
        page: Page,
        name: str,
        row: int = 4,
        column: int = 2,
        right: int | None = None,
        span: int = 1,
    ) -> None:
        self.page, self.name, self.row, self.column = page, name, row, column
        self._span = span
        self._right = right
        self._problem = Expr(f"{name}_problem")
        self._checks: list[tuple[Expr, Term]] = []

    def continued_on(self, page: Page) -> "Form":
        """For more results on another page, which are blank whenever this form's are."""
        return Form(page, self.name)

    def line(self) -> Area:
        """Take the next row."""
        self.row += 1
        return self.page.across(self.row - 1, 1, self._right)

    def heading(self, text: Term) -> None:
        self.page.heading(self.line(), text)

    def header(self, *titles: Term) -> Area:
        return self.page.put_row(self.line().top, self.column, titles, theme.HEADER)

    def ask(
        self,
        name: Expr | str,
        label: str,
        example: float | str | None,
        accepts: Accepts,
        note: str = "",
        *,
        optional: bool = False,
    ) -> Expr:
        """One input, filled in with an example."""
        cell = self.ask_each(label, [example], accepts, note)
        return self.admit(cell, name, label, accepts, optional=optional)

    def ask_numbered(
        self, name: str, label: str, each: str, examples: Sequence[float], accepts: Accepts
    ) -> list[Expr]:
        """A row of inputs named ``name_1``, ``name_2``... Errors call them "``each`` 1" etc."""
        cells = self.ask_each(label, examples, accepts)
        return [
            self.admit(cells.column(i), f"{name}_{i + 1}", f"{each} {i + 1}", accepts)
            for i in range(cells.width)
        ]

    def ask_each(
        self,
        label: str,
        examples: Sequence[float | str | None],
        accepts: Accepts,
        note: str = "",
    ) -> Area:
        """A row of input cells. The caller must name and validate each with `admit`."""
        return self._write(label, examples, theme.INPUT.but(format=accepts.format), note)

    def admit(
        self, cell: Area, name: Expr | str, label: str, accepts: Accepts, *, optional: bool = False
    ) -> Expr:
        """Name an input cell and guard it."""
        validate(cell, label, accepts)
        value = cell.named(name)
        bad = accepts.refuses(value)
        if optional:
            self.require_not(
                xl.AND(given(value), bad), f"{label} must be {accepts.words}, or blank."
            )
        else:
            self.require_not(bad, f"{label} must be {accepts.words}.")
        return value

    def admit_all(self, cells: Area, name: Expr | str, label: str, accepts: Between) -> Expr:
        """Name a range of input cells, of which any may be blank, and guard it."""
        validate(cells, label, accepts)
        values = cells.named(name)
        self.require_not(accepts.refuses_any(values), f"{label} must be {accepts.words}.")
        return values

    def require_not(self, fault: Expr, message: Term) -> None:
        """A rule across inputs. It is only looked at once those before it have passed."""
        self._checks.append((fault, message))

    def refuse_inserted_rows(self, name: Expr, rows: int) -> None:
        """For a list with formulas beside it: a total would silently miss an inserted row."""
        message = "An inserted row has no formulas. Delete it, and use the spare rows."
        self.require_not(xl.ROWS(name) > rows, message)

    def builds_on(self, other: "Form", when: Expr | None = None) -> None:
        """Show nothing here while another form has a bad input."""
        elsewhere = join(f"On {other.page.sheet.title}: ", other._problem)
        message = other._problem if other.page is self.page else elsewhere
        stuck = other._problem.differs("")
        self.require_not(stuck if when is None else xl.AND(when, stuck), message)

    def end_inputs(self, line: Area | None = None) -> Area:
        """Write the line that names the first bad input: the next, or one set aside earlier."""
        row = (line or self.line()).top
        cell = self.page.put(row, 1, cases(*self._checks, otherwise=""), theme.PROBLEM)
        cell.named(self._problem)
        return cell

    def when_ready(self, formula: Term) -> Expr:
        """The formula, or a blank while an input is bad."""
        return IF(self._problem.equals(""), formula, "")

    def show(
        self,
        name: Expr | str,
        label: str,
        formula: Term,
        format: str,
        note: str = "",
        *,
        key: bool = False,
    ) -> Expr:
        """One result. A key result stands out."""
        return self.show_each(label, [formula], format, note, key=key).named(name)

    def show_each(
        self,
        label: str,
        formulas: Sequence[Term],
        format: str,
        note: str = "",
        *,
        key: bool = False,
    ) -> Area:
        style = (theme.RESULT if key else theme.VALUE).but(format=format)
        return self._write(label, [self.when_ready(each) for each in formulas], style, note)

    def say(
        self,
        name: str,
        formula: Expr,
        style: Style = theme.TEXT,
        lines: int = 2,
        line: Area | None = None,
    ) -> None:
        """Words from a formula, on the next line or on one set aside earlier."""
        line = line or self.line()
        self.page.paragraph(line, self.when_ready(formula), style, lines)
        line.column(0).named(name)

    def verdict(self, name: str, formula: Expr, lines: int = 2, line: Area | None = None) -> None:
        """The result, spelled out."""
        self.say(name, formula, theme.VERDICT, lines, line)

    def caution(self, name: str, formula: Expr, lines: int = 2) -> None:
        """An assumption that could change the verdict, stated where the verdict is read."""
        self.say(name, formula, theme.TEXT.but(colour=theme.ALERT), lines)

    def _write(self, label: str, values: Sequence["Term | None"], style: Style, note: str) -> Area:
        row = self.line().top
        self.page.put(row, 1, label, theme.TEXT.but(bold=style.bold))
        area = self.page.put_row(row, self.column, values, style)
        if self._span > 1:
            self.page.sheet.merge_cells(Area(self.page, row, self.column, 1, self._span).cells)
        if note:
            self.page.put(row, area.right + self._span, f"  {note}", theme.NOTE)
        return area


def given(cell: Expr) -> Expr:
    """Whether an optional input has been filled in."""
    return xl.NOT(xl.ISBLANK(cell))


def or_else(cell: Expr, default: Term) -> Expr:
    return IF(xl.ISBLANK(cell), default, cell)


def contains(text: Expr, part: str) -> Expr:
    return xl.SUBSTITUTE(text, part, "").differs(text)


# TEXT() would need format codes in the reader's language. FIXED() works in all of them.
def percent_text(share: Expr, decimals: int = 1) -> Expr:
    return join(xl.FIXED(share * 100, decimals), "%")


def amount_text(amount: Expr) -> Expr:
    return xl.FIXED(amount, 2)


def outcome_text(ev: Expr) -> Expr:
    """For example "wins 4.00"."""
    size = IF(
        xl.ABS(ev) < 0.01, join("less than ", amount_text(Expr.of(0.01))), amount_text(xl.ABS(ev))
    )
    return cases(
        (xl.ROUND(ev, 9).equals(0), "breaks even"),
        otherwise=join(IF(ev > 0, "wins ", "loses "), size),
    )
