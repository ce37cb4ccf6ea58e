"""The Findings sheet: each fixed question, with its count, its sound range and its verdict."""

from openpyxl.formatting.rule import FormulaRule

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import at
from foldeq_xl.books.review.columns import COUNT, NAME, PARAGRAPH, WORDS, field, if_varied
from foldeq_xl.books.review.listing import Listing, ListingColumn
from foldeq_xl.review.analysis.analysis import Analysis
from foldeq_xl.review.reading.variants import HOLDEM
from foldeq_xl.review.statistics.findings import FEWEST_CASES, Count

_SHARE = WORDS.but(format=theme.WHOLE_PERCENT)


def list_findings(book: Book, analysis: Analysis) -> Listing[Count]:
    monies = [rate.money for rate in analysis.win_rates if rate.variant == HOLDEM]
    counts = sorted(analysis.findings.counts, key=lambda count: monies.index(count.money))
    habits = [habit for habit in analysis.preflop_check.habits if habit.mistakes[1:]]

    def advice(count: Count) -> str:
        """A player may make a play as often as is sound, and with the wrong hands."""
        if count.advice or not count.question.is_about_hero:
            return count.advice
        same = (h for h in habits if (h.money, h.change.topic) == (count.money, count.change.topic))
        habit = next(same, None)
        return f"Preflop check faults {len(habit.mistakes):,} hands of this kind" if habit else ""

    columns: list[ListingColumn[Count]] = [
        field("Question", 56, "question.words", PARAGRAPH),
        field("Times", 9, "yeses", COUNT),
        field("Out of", 9, "count", COUNT),
        ListingColumn(
            "Rate", 8, lambda count: count.rate, _SHARE, lambda cell: cell("Times") / cell("Out of")
        ),
        field("Sound from", 8, "low", _SHARE),
        field("Sound to", 8, "high", _SHARE),
        field("Verdict", 18, "verdict"),
        ListingColumn("What to do", 44, advice, PARAGRAPH.but(bold=True)),
        field("At stake (bb)", 10, "at_stake", COUNT),
        ListingColumn(
            "A hand to look at", 18, lambda count: count.example and count.example.hand, NAME
        ),
        if_varied(field("Money", 17, "money"), counts),
    ]
    purpose = (
        "The same questions in every review. The sound ranges are model-written rules of thumb."
    )
    listing = Listing(book, "Findings", columns, counts, "What many hands show", purpose)
    listing.note(
        f"A verdict needs {FEWEST_CASES} cases. For opponents, every heads-up bet at your tables "
        "counts, and not only yours."
    )
    has_advice = at(listing.body.top, listing.column("What to do").left, "column").differs("")
    rule = FormulaRule([has_advice.text], fill=theme.solid(theme.PALE))
    listing.page.sheet.conditional_formatting.add(listing.body.cells, rule)
    return listing
