"""What the workbooks that list functions share."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import Area
from foldeq_xl.catalog.cells import answer_rows
from foldeq_xl.catalog.evaluate import evaluate
from foldeq_xl.catalog.function import Arg, Function
from foldeq_xl.core.tables import Format
from foldeq_xl.hosts.reference import summary

WRAPPED = theme.TEXT.but(size=10, border="under")
TYPED = WRAPPED.but(bold=True)
FORMATS = {Format.TEXT: theme.GENERAL, Format.AMOUNT: theme.CHIPS, Format.SHARE: theme.PERCENT}


class Worked(NamedTuple):
    """A function's example."""

    typed: str
    answer: str
    """In a few words."""
    height: int
    width: int


def example(function: Function) -> Worked:
    answer = evaluate(function, function.example.cells)
    rows, words = answer_rows(answer), summary(answer, function.returns)
    return Worked(f"={function.example_call}", words, len(rows), len(rows[0]))


def arguments(book: Book, functions: Iterable[Function], must_be: Callable[[Arg], str]) -> None:
    """A sheet that explains each argument."""
    purpose = "Square brackets mark the optional ones."
    page = book.page("Arguments", "What each argument means", purpose, [22, 78, 36])
    page.put_row(4, 1, ["Argument", "Meaning", "Must be"], theme.HEADER)
    page.freeze(Area(page, 5, 1))
    row = 5
    for function in functions:
        page.heading(page.across(row), function.name)
        for line, arg in enumerate(function.args, row + 1):
            name = f"[{arg.name}]" if arg.optional else arg.name
            for column, text in enumerate((name, arg.full_help, must_be(arg)), 1):
                page.paragraph(Area(page, line, column), text, WRAPPED)
        row += len(function.args) + 1
