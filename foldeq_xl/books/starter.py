"""The sheets of the starter workbook for xlwings: a live example of every function."""

from collections.abc import Mapping

from foldeq_xl.books import function_lists
from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import Area, Page
from foldeq_xl.cards import HAND_NAMES
from foldeq_xl.catalog import TOPICS
from foldeq_xl.catalog.formula import IF, Expr, xl
from foldeq_xl.catalog.function import Function
from foldeq_xl.core.tables import Format

FIRST_ANSWER = "first_answer"
"""The name of a cell that holds a number once the functions work."""

_RESULT = 4
_WRAPPED = theme.TEXT.but(size=10)


def build(settings_sheet: str, settings: Mapping[str, str]) -> Book:
    """The examples, then a sheet of xlwings' settings."""
    book = Book("Poker functions")
    _examples(book)
    sheet = book.workbook.create_sheet(settings_sheet)  # no title: xlwings reads from A1
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 34, 80
    for name, value in settings.items():
        sheet.append([name, value or None])
    return book


def _examples(book: Book) -> None:
    page = book.page(
        "Examples",
        "Poker functions, from Python",
        "Type =FE_CRIT(40,30,25%) in any cell of this workbook. Add sheets for your own work.",
        [44, 52, 28, *[12] * 13],
    )
    page.put_row(5, 1, ["Question", "Type", "Should be", "Result"], theme.HEADER)
    page.freeze(Area(page, 6, 1))
    row, results = 6, []
    for topic in TOPICS:
        page.heading(page.across(row), topic.title)
        row += 1
        for function in topic.functions:
            results.append(_example(page, row, function))
            row += results[-1].height
    page.put(3, 1, _status(results[0].named(FIRST_ANSWER)), theme.TEXT.but(bold=True))


def _status(answer: Expr) -> Expr:
    waiting = (
        "Not ready: click Enable Content, then Import Functions on the xlwings tab, "
        "then press Ctrl+Alt+Shift+F9."
    )
    broken = "Excel cannot reach Python. In a terminal, run: foldeq doctor"
    return IF(
        xl.ISNUMBER(answer), "The functions are working.", IF(xl.ISTEXT(answer), broken, waiting)
    )


def _example(page: Page, row: int, function: Function) -> Area:
    typed, expected, height, width = function_lists.example(function)
    for column, text in enumerate((function.example.question, typed, expected), 1):
        page.paragraph(Area(page, row, column), text, _WRAPPED)

    result = Area(page, row, _RESULT, height, width)
    style = theme.RESULT.but(format=function_lists.FORMATS[function.returns.format])
    if function.returns.format is Format.TEXT:
        style = theme.TEXT.but(bold=True)
    page.spill(result, function.example_call, style)
    for place in range(result.width if function.returns.columns else 0):
        for (cell,) in page.sheet[result.column(place).cells]:
            cell.number_format = function_lists.FORMATS[function.returns.format_of(place)]
    if result.height == result.width == 13:
        _label_hands(result)
    return result


def _label_hands(grid: Area) -> None:
    """The name is part of each cell's number format, because a spill can hold only its values."""
    cells = (cell for row in grid.page.sheet[grid.cells] for cell in row)
    for name, cell in zip(HAND_NAMES, cells, strict=True):
        number = cell.number_format
        cell.number_format = f'"{name} "{number};"{name} "-{number}'
