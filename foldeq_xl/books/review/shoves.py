"""The Shoves sheet: each push-or-fold decision in tournaments, with the largest loss first."""

from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.review.columns import BIG_BLINDS, EACH, LOSS, NAME, PARAGRAPH, cards, names
from foldeq_xl.books.review.listing import WORDS, Listing, ListingColumn
from foldeq_xl.review.mistakes.shove_check import ShoveCheck
from foldeq_xl.review.mistakes.shove_verdicts import Shove

_PURPOSE = (
    "All in against folding, in chips, if everyone else plays push or fold perfectly. Histories "
    "do not hold the prizes, so each verdict says what could overturn it."
)
_STACK = "Stack is the effective one: yours, or the deepest opponent's still in if that is less."


def list_shoves(book: Book, check: ShoveCheck) -> Listing[Shove]:
    columns: list[ListingColumn[Shove]] = [
        names("Hand", check.shoves, lambda row: row.decision.result.hand),
        ListingColumn("Tournament", 14, lambda row: row.decision.result.tournament_number, NAME),
        ListingColumn("Position", 10, lambda row: row.decision.result.position),
        cards("Cards", 9, lambda row: row.decision.result.cards, WORDS),
        ListingColumn("Stack (bb)", 9, lambda row: row.decision.stack, BIG_BLINDS),
        ListingColumn("Facing", 24, lambda shove: shove.decision.facing or "Unopened", PARAGRAPH),
        ListingColumn("Did", 16, lambda row: row.decision.did),
        ListingColumn("All in gains (bb)", 11, lambda row: row.gain, EACH),
        ListingColumn("Lost (bb)", 9, lambda row: row.lost, LOSS),
        ListingColumn("Verdict", 72, lambda row: row.verdict, PARAGRAPH),
        ListingColumn("Kind", 28, lambda shove: shove.fault and shove.fault.kind),
    ]
    listing = Listing(book, "Shoves", columns, check.shoves, "Push or fold", _PURPOSE)
    listing.note(f"{check.coverage()} {_STACK}")
    return listing
