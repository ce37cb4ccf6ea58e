"""The Stats sheet: each statistic by position and stack, and the hands that hero opens."""

from collections.abc import Mapping, Sequence

from openpyxl.worksheet.pagebreak import Break

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import Area, Page
from foldeq_xl.books.review.listing import printable
from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.review.play.chances import MEANINGS, Stat
from foldeq_xl.review.reading.variants import HOLDEM
from foldeq_xl.review.statistics.groups import MIN_BETS
from foldeq_xl.review.statistics.win_rates import WinRate, by_depth, by_position, opens

_FIRST_STAT = 5
_SAMPLE = theme.CELL.but(colour=theme.GREY, size=9, format=theme.WHOLE)
_HEADER = theme.HEADER.but(wrap=True)
_SQUARE = theme.CELL.but(size=9, wrap=True)
_SHADES = (theme.WHITE, "E3EFF8", "C7DFF1", "ABCFEA", theme.GOOD)
"""From never opened to always."""


def write_stats(book: Book, rates: Sequence[WinRate]) -> None:
    page = book.page(
        "Stats",
        "How you play from each seat and stack",
        f"Beside each rate is the number of chances. Rates from under {MIN_BETS} are grey.",
        [10] + [9] * (_FIRST_STAT - 2 + 2 * len(Stat)),
    )
    row = 4
    for rate in rates:
        if row > 4:
            page.sheet.row_breaks.append(Break(row - 1))
        page.heading(page.across(row), f"By position: {printable(rate.game)}")
        row = _table(page, row + 1, "Position", {**by_position(rate), "All": rate}) + 1
        if len(depths := by_depth(rate)) > 1:
            page.heading(page.across(row), "By effective stack at the deal, in big blinds")
            row = _table(page, row + 1, "Stack", depths) + 1
        if rate is rates[0]:
            _meanings(page, row)
        if rate.variant == HOLDEM:
            page.heading(
                page.across(row, 1, 13), "What you open, when everyone before you has folded"
            )
            _chart(page, row + 1, rate)
        row += 15 if rate.variant == HOLDEM or rate is rates[0] else 0


def _table(page: Page, top: int, title: str, groups: Mapping[str, WinRate]) -> int:
    """Write a table with a row for each group, and return the row after it."""
    titles = [title, "Hands", "bb/100", "Give or take"]
    titles += [title for stat in Stat for title in (stat.value, "of")]
    page.put_row(top, 1, titles, _HEADER.but(size=9))
    page.sheet.row_dimensions[top].height = 30
    for row, (name, group) in enumerate(groups.items(), top + 1):
        cell = theme.CELL.but(bold=name == "All")
        page.put(row, 1, name, theme.HEADER)
        page.put(row, 2, group.hands, cell.but(format=theme.WHOLE))
        page.put(row, 3, group.per_100, cell.but(format=theme.SIGNED_TENTHS))
        page.put(row, 4, group.margin, _SAMPLE)
        for place, stat in enumerate(Stat):
            taken, chances = group.frequency(stat)
            colour = theme.INK if chances >= MIN_BETS else theme.FADED
            style = cell.but(format=theme.WHOLE_PERCENT, colour=colour, fill=theme.PALE)
            page.put(row, _FIRST_STAT + 2 * place, taken / chances if chances else None, style)
            page.put(row, _FIRST_STAT + 2 * place + 1, chances or None, _SAMPLE)
    return top + len(groups) + 1


def _chart(page: Page, top: int, rate: WinRate) -> None:
    counts = opens(rate)
    for place, name in enumerate(HAND_NAMES):
        row, column = divmod(place, 13)
        words, style = name, _SQUARE.but(colour=theme.FADED)
        if name in counts:
            taken, chances = counts[name]
            shade = _SHADES[round(taken / chances * (len(_SHADES) - 1))]
            words, style = f"{name}\n{taken} of {chances}", _SQUARE.but(fill=shade)
            if chances > 99:
                words = f"{name}\n{taken / chances:.0%}"
        page.put(top + row, 1 + column, words, style)
        page.sheet.row_dimensions[top + row].height = 28


def _meanings(page: Page, top: int) -> None:
    page.heading(page.across(top, 15), "What each statistic counts")
    for row, (stat, meaning) in enumerate(MEANINGS.items(), top + 1):
        page.put(row, 15, stat.value, theme.TEXT.but(bold=True))
        page.paragraph(Area(page, row, 17, 1, 8), meaning, theme.NOTE)
