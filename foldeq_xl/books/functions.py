"""functions.xlsx: the closed-form functions as named LAMBDAs, for Excel 365 without an add-in."""

from openpyxl.workbook.defined_name import DefinedName

from foldeq_xl.books import function_lists
from foldeq_xl.books.kit import grids, theme
from foldeq_xl.books.kit.book import BETTING_TERMS, Book
from foldeq_xl.books.kit.page import Area, Page
from foldeq_xl.catalog import FUNCTIONS, TOPICS
from foldeq_xl.catalog.betting import FE_CRIT
from foldeq_xl.catalog.function import Function
from foldeq_xl.hosts.lambdas import as_lambda, lambda_help

_LAMBDAS = [function for function in FUNCTIONS.values() if function.formula]


def build() -> Book:
    book = Book("Poker functions")
    for function in _LAMBDAS:
        book.workbook.defined_names[function.name] = DefinedName(
            function.name, comment=lambda_help(function), attr_text=as_lambda(function).text
        )
    _examples(book)
    _how_to(book)
    # A LAMBDA takes no range text, so a share of hands is described as the number that it is.
    function_lists.arguments(
        book, _LAMBDAS, lambda arg: getattr(arg.kind, "domain", arg.kind).words
    )
    missing = ", ".join(name for name, function in FUNCTIONS.items() if not function.formula)
    book.about(
        {
            "Conventions": (
                *BETTING_TERMS,
                "Here a range is a share of all hands, such as 6%. Range text needs Python.",
                "A blank optional argument takes its default. Text or a blank where a number is "
                "needed gives #VALUE!, an impossible number #NUM!, and a question with no answer "
                "#N/A. A probability of 25 is impossible: type 25%.",
            ),
            "Limits": (
                "LAMBDA needs Excel 365 or Excel 2024, on Windows, Mac or the web. Older Excel and "
                "LibreOffice show errors in the Result column.",
                "Give them the cells that you use, such as A2:A200. They do not cut a whole "
                "column such as A:A down to its used rows.",
                "These formulas were tested in the ironcalc engine. They have not run in Excel.",
                "These functions have no closed form, "
                f"so only functions_lite.xlsx and the add-ins have them: {missing}.",
                "Keep these names out of a workbook that uses the Python functions: they clash.",
            ),
        }
    )
    return book


def _examples(book: Book) -> None:
    page = book.page(
        "Functions",
        "Poker functions, with nothing to install",
        "Type =FE_CRIT(40,30,25%) in any cell. Ranges of hands are shares here, such as 6%. "
        "It needs Excel 365 or 2024: elsewhere the results are errors.",
        [38, 12, 15, 38, 38, 44],
    )
    titles = ["Type", "Result", "Should be", "The question", "Function", "Gives"]
    page.put_row(4, 1, titles, theme.HEADER)
    page.freeze(Area(page, 5, 1))
    row = 5
    for topic in TOPICS:
        if functions := [function for function in topic.functions if function.formula]:
            page.heading(page.across(row), topic.title)
            row += 1
            for function in functions:
                row += _example(page, row, function).height


def _example(page: Page, row: int, function: Function) -> Area:
    typed, expected, height, _ = function_lists.example(function)
    page.paragraph(Area(page, row, 1), typed, function_lists.TYPED)
    texts = expected, function.example.question, function.signature, function.help
    for column, text in enumerate(texts, 3):
        page.paragraph(Area(page, row, column), text, function_lists.WRAPPED)

    result = Area(page, row, 2, height)
    format = function_lists.FORMATS[function.returns.format]
    call = function.example_call.replace(", ", ",")
    page.spill(result, call, theme.RESULT.but(format=format))
    return result


def _how_to(book: Book) -> None:
    page = book.page(
        "How to", "Using them in your own workbook", "Names travel with a copied sheet.", [14] * 8
    )
    steps = (
        "1. Open this workbook and your own in the same Excel.",
        "2. Right-click the Functions tab, choose Move or Copy, pick your workbook and tick "
        "Create a copy.",
        "3. Your workbook now has the functions, under Formulas, Name Manager. You may delete the "
        "copied sheet.",
        "On the web, where sheets cannot be copied like that, save a copy of this workbook and "
        "work in it.",
        "If your Excel separates arguments with semicolons, so do these: =FE_CRIT(40;30;25%). "
        "Type a list as {70;30}, never {70,30}, which such an Excel reads as the number 70.3.",
    )
    for row, step in enumerate(steps, 4):
        page.paragraph(page.across(row), step)

    top = len(steps) + 5
    page.heading(page.across(top), "A column of pots by a row of bets fills a table")
    page.put(top + 2, 1, "Pot \\ bet", theme.HEADER)
    typed = theme.INPUT.but(align="center")
    bets = page.put_row(top + 2, 2, [25, 50, 75, 100, 150], typed)
    pots = page.put_column(top + 3, 1, [50, 100, 150, 200], typed)
    formula = f"{FE_CRIT.name}({pots.cells},{bets.cells},25%)"
    body = Area(page, pots.top, bets.left, pots.height, bets.width)
    page.put(top + 1, 1, f"One formula, in {body.row(0).column(0).cells}: ={formula}", theme.NOTE)
    page.spill(body, formula, theme.CELL.but(format=theme.PERCENT))
    grids.shade(body, high_is_good=False)
