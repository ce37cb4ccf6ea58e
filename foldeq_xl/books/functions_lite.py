"""functions_lite.xlsx: every function, carried in the workbook for the xlwings Lite add-in."""

from foldeq_xl.books import function_lists
from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import BETTING_TERMS, Book
from foldeq_xl.books.kit.page import Area, Page
from foldeq_xl.catalog import FUNCTIONS, TOPICS
from foldeq_xl.catalog.calls import WHY
from foldeq_xl.hosts.lite import storage
from foldeq_xl.hosts.lite.runtime import CHECK

_STEPS = (
    "1. Add xlwings Lite, which is free: on the Home tab click Add-ins, search for xlwings and "
    "click Add. If Excel shows Enable Editing, click that first.",
    "2. Open it: click the xlwings Lite button at the right end of the Home tab. Once you have "
    "saved this workbook, Lite should start by itself.",
    "3. When Lite asks whether you trust this workbook, say yes. Then wait until it has started, "
    "which needs the internet.",
    f"4. Type ={CHECK}(Z1) in the cream cell below, and leave it there. It should say that all "
    f"{len(FUNCTIONS)} functions work.",
)
_NEXT = (
    "5. Add a sheet and type any example below. The functions belong to this workbook, so work in "
    "it or in a copy. A share shows as 0.111 until you format it as a percentage. If your Excel "
    "separates arguments with semicolons, so do these: =FE_CRIT(40;30;25%)."
)


def build() -> Book:
    book = Book("Poker functions for xlwings Lite")
    book.finishing_touches.append(storage.embed)
    page = book.page(
        "Start here",
        "Every poker function, with no Python to install",
        "For Excel 2021 or later on Windows and Mac, and Excel on the web.",
        [44, 26, 42, 50],
    )
    _examples(page, _steps(page) + 2)
    function_lists.arguments(book, FUNCTIONS.values(), lambda arg: arg.kind.words)
    book.about(
        {
            "Conventions": (
                *BETTING_TERMS,
                "Type a list as {70;30}. Where the decimal mark is a comma, {70,30} is the one "
                "number 70.3.",
                "Text or a blank where a number is needed gives #VALUE!, an impossible number "
                f"#NUM!, and a question with no answer #N/A. ={WHY}() gives the latest cause.",
            ),
            "Blank cells and zeros": (
                "Some versions of Excel hand a blank cell to an add-in as 0. So that this cannot "
                'change an answer, a 0 gives #VALUE!. Write a zero as "0", or cells as D2&"".',
                f"Once {CHECK} has found that your Excel tells them apart, most zeros are taken as "
                "they are. If a formula refused one before the check had run, enter it again.",
            ),
            "If the functions do not appear": (
                "If a formula shows #NAME?, Lite is not open, or has not loaded the code. Its "
                "editor should show a main.py that mentions foldeq_xl.",
                "If it shows other code, someone with Python can run: foldeq install lite. That "
                "writes main.py and requirements.txt, to paste into Lite's editor.",
                "Never copy a sheet of functions.xlsx into this workbook. Its names break these.",
            ),
            "Limits": (
                "The code was tested in Pyodide, the Python that Lite uses. It has not run in "
                "xlwings Lite or in Excel.",
                "Office restarts an add-in that is busy for 5 seconds, so a formula may do only a "
                "twentieth of the usual work. A larger one's error says what to cut.",
                "In Excel 2021 and 2024 every error is #VALUE!, and one inside an array is text, "
                "which IFERROR misses and SUM skips. Test such cells with ISNUMBER.",
                "Dates count as numbers. Refer to the cells that you use, not to whole columns.",
            ),
        },
        needs="It needs the xlwings Lite add-in, and carries Python code but no macros.",
    )
    return book


def _steps(page: Page) -> int:
    """Write the steps, and return their last row."""
    page.heading(page.across(4), "Set up")
    for row, step in enumerate(_STEPS, 5):
        page.paragraph(page.across(row), step)
    check = Area(page, 5 + len(_STEPS), 1)  # not merged: Excel may treat the result as an array
    page.paragraph(check, None, theme.INPUT.but(align="left"), lines=5)
    page.paragraph(page.across(check.top + 1), _NEXT)
    return check.top + 1


def _examples(page: Page, row: int) -> None:
    page.put_row(row, 1, ["Type", "It should show", "The question", "What it gives"], theme.HEADER)
    page.sheet.print_title_rows = f"{row}:{row}"
    for topic in TOPICS:
        page.heading(page.across(row := row + 1), topic.title)
        for function in topic.functions:
            typed, shown, *_ = function_lists.example(function)
            page.paragraph(Area(page, row := row + 1, 1), typed, function_lists.TYPED)
            for column, text in enumerate((shown, function.example.question, function.help), 2):
                page.paragraph(Area(page, row, column), text, function_lists.WRAPPED)
