"""The Shoves sheet: each push-or-fold decision in tournaments, with the largest loss first."""

from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.review.columns import (
    BIG_BLINDS,
    EACH,
    LOSS,
    NAME,
    PARAGRAPH,
    WORDS,
    cards,
    field,
    names,
)
from foldeq_xl.books.review.listing import Listing, ListingColumn
from foldeq_xl.review.mistakes.shove_check import ShoveCheck
from foldeq_xl.review.mistakes.shove_verdicts import Shove

_PURPOSE = (
    "All in against folding, in chips, if everyone else plays push or fold perfectly. Histories "
    "do not hold the prizes, so each verdict says what could overturn it."
)
_STACK = "Stack is the effective one: yours, or the deepest opponent's still in if that is less."


def list_shoves(book: Book, check: ShoveCheck) -> Listing[Shove]:
    columns: list[ListingColumn[Shove]] = [
        names("Hand", check.shoves, "decision.result.hand"),
        field("Tournament", 14, "decision.result.tournament_number", NAME),
        field("Position", 10, "decision.result.position"),
        cards("Cards", 9, "decision.result.cards", WORDS),
        field("Stack (bb)", 9, "decision.stack", BIG_BLINDS),
        ListingColumn("Facing", 24, lambda shove: shove.decision.facing or "Unopened", PARAGRAPH),
        field("Did", 16, "decision.did"),
        field("All in gains (bb)", 11, "gain", EACH),
        field("Lost (bb)", 9, "lost", LOSS),
        field("Verdict", 72, "verdict", PARAGRAPH),
        ListingColumn("Kind", 28, lambda shove: shove.fault and shove.fault.kind, WORDS),
    ]
    listing = Listing(book, "Shoves", columns, check.shoves, "Push or fold", _PURPOSE)
    listing.note(f"{check.coverage()} {_STACK}")
    return listing
