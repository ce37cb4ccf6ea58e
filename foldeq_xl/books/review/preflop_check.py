"""The Preflop check sheet: hero's habits and rates, above the list of mistakes."""

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import Page
from foldeq_xl.books.review.columns import COUNT, LOSS, NAME, PARAGRAPH, cards, if_varied, names
from foldeq_xl.books.review.listing import TEXT, WORDS, Listing, ListingColumn, printable
from foldeq_xl.books.review.pasting import preflop_formula
from foldeq_xl.core.wording import counted
from foldeq_xl.review.mistakes.mistake import Mistake
from foldeq_xl.review.mistakes.preflop_check import PreflopCheck
from foldeq_xl.review.statistics.groups import MIN_BETS

_TOP = 5
_HABITS_COLUMN = 7
_NONE_FOUND = "No mistake was found."


def list_preflop_mistakes(book: Book, check: PreflopCheck) -> Listing[Mistake]:
    columns: list[ListingColumn[Mistake]] = [
        names("Hand", check.mistakes, lambda row: row.result.hand),
        ListingColumn("Position", 11, lambda row: row.result.position),
        cards("Cards", 10, lambda row: row.result.cards, WORDS),
        ListingColumn("Spot", 32, lambda row: row.fault.spot, WORDS.but(wrap=True)),
        ListingColumn("Did", 17, lambda row: row.fault.did),
        ListingColumn("Chart", 21, lambda row: row.fault.standard, WORDS.but(wrap=True)),
        ListingColumn("Why", 56, lambda row: row.fault.why, PARAGRAPH),
        ListingColumn("Lost (bb)", 9, lambda row: row.fault.cost, LOSS),
        ListingColumn("Kind", 44, lambda row: row.fault.kind),
        if_varied(ListingColumn("Money", 17, lambda row: row.result.money), check.mistakes),
        ListingColumn("Formula to paste", 90, lambda each: preflop_formula(each.fault.job), NAME),
    ]
    charts = "the solver"
    if own := len(check.own_charts):
        charts = f"{counted(own, 'chart')} of your own, and by the solver elsewhere"
    header = _TOP + max(len(check.rates), len(check.habits), 1) + 4
    listing = Listing(
        book,
        "Preflop check",
        columns,
        check.mistakes,
        "Preflop mistakes",
        f"Folding against playing on, and open limps, judged by {charts}.",
        header=header,
    )
    page = listing.page
    page.paragraph(page.across(3, 1, _HABITS_COLUMN), check.coverage(), theme.NOTE)
    _write_rates(page, check)
    _write_habits(page, check)
    page.heading(page.across(header - 1), "Each mistake, worst first")
    if not check.mistakes:
        page.sheet.row_dimensions[header - 1].hidden = True
        page.sheet.row_dimensions[header].hidden = True
    return listing


def _write_rates(page: Page, check: PreflopCheck) -> None:
    page.heading(
        page.across(_TOP, 1, _HABITS_COLUMN - 1),
        "How often you make each play, in the common spots",
    )
    titles = ["Play", None, None, "You", "Chart, same cards", "Chances"]
    page.put_row(_TOP + 1, 1, titles, theme.HEADER.but(border=None))
    page.put(_TOP + 1, 1, titles[0], theme.HEADER.but(border=None, align="left"))
    for row, rate in enumerate(check.rates, _TOP + 2):
        colour = theme.INK if rate.chances >= MIN_BETS else theme.FADED
        page.put_row(row, 1, [rate.play, None, None], TEXT)
        share = WORDS.but(format=theme.WHOLE_PERCENT, colour=colour)
        page.put_row(row, 4, [rate.hero, rate.chart], share)
        page.put(row, 6, rate.chances, COUNT)


def _write_habits(page: Page, check: PreflopCheck) -> None:
    page.heading(page.across(_TOP, _HABITS_COLUMN), "What to change")
    is_mixed = len({habit.money for habit in check.habits}) > 1
    lines = [f"{habit}" + f", in {printable(habit.money)}" * is_mixed for habit in check.habits]
    lines = lines or [_NONE_FOUND]
    page.put_column(_TOP + 1, _HABITS_COLUMN, lines, theme.TEXT.but(bold=True))
