"""A history's text, taken through the stages of the review without a file."""

import io

from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.play.record import Record
from foldeq_xl.review.play.rows import rows_of
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.reader import Passage
from foldeq_xl.review.reading.readers import read_source
from foldeq_xl.review.sources.files import FileKind, Source

FORMER_SHEETS = {"Bet or check", "Defence", "Preflop", "Examples"}
"""Only the reviews of earlier releases have these, and the reader must still know them."""


def passages_in(history):
    content = history.encode()
    source = Source(
        "made up", len(content), lambda: io.BytesIO(content), FileKind.TEXT, "utf-8", history
    )
    return [found for found in read_source(source) if isinstance(found, Passage)]


def ledger_of(history):
    (passage,) = passages_in(history)
    return settle(passage.read())


def record_of(history, hero):
    return Record([rows_of(View(ledger_of(history), hero))])
