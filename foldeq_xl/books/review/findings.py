"""The Findings sheet: each fixed question, with its count, its sound range and its verdict."""

from openpyxl.formatting.rule import FormulaRule

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import at
from foldeq_xl.books.review.columns import COUNT, NAME, PARAGRAPH, if_varied
from foldeq_xl.books.review.listing import WORDS, Listing, ListingColumn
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
        ListingColumn("Question", 56, lambda row: row.question.words, PARAGRAPH),
        ListingColumn("Times", 9, lambda row: row.yeses, COUNT),
        ListingColumn("Out of", 9, lambda row: row.count, COUNT),
        ListingColumn(
            "Rate", 8, lambda count: count.rate, _SHARE, lambda cell: cell("Times") / cell("Out of")
        ),
        ListingColumn("Sound from", 8, lambda row: row.low, _SHARE),
        ListingColumn("Sound to", 8, lambda row: row.high, _SHARE),
        ListingColumn("Verdict", 18, lambda row: row.verdict),
        ListingColumn("What to do", 44, advice, PARAGRAPH.but(bold=True)),
        ListingColumn("At stake (bb)", 10, lambda row: row.at_stake, COUNT),
        ListingColumn(
            "A hand to look at", 18, lambda count: count.example.hand if count.example else "", NAME
        ),
        if_varied(ListingColumn("Money", 17, lambda row: row.money), counts),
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
