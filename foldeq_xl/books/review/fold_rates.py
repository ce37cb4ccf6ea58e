"""The Fold rates and Opponents sheets: plain counts of hero's bets and the folds that they won."""

from collections.abc import Callable, Sequence
from typing import Any

from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.theme import Style
from foldeq_xl.books.review.columns import COUNT, EACH, PERCENT, names, variants
from foldeq_xl.books.review.listing import TEXT, Listing, ListingColumn
from foldeq_xl.cards.strength import Purpose
from foldeq_xl.review.reading.variants import HOLDEM
from foldeq_xl.review.statistics.fold_rates import FoldRate, KindOfBet, Opponent, Stage

_PURPOSE = "Counts of your own bets, for formulas such as BLUFF_CONFIDENCE. They give no verdict."


def list_fold_rates(book: Book, rates: Sequence[FoldRate[KindOfBet]]) -> Listing[Any]:
    keys: list[ListingColumn[Any]] = [
        *variants(rates, lambda row: row.key.variant),
        ListingColumn("Game", 12, lambda row: row.key.game, TEXT),
        ListingColumn("Field", 10, lambda row: row.key.field, TEXT),
        ListingColumn(
            "Street",
            10 if all(rate.key.street for rate in rates) else 16,
            lambda rate: rate.key.street or Stage.NOT_GIVEN,
            TEXT,
        ),
        ListingColumn("Action", 9, lambda row: row.key.action, TEXT),
        ListingColumn("Size", 15, lambda row: row.key.size, TEXT),
    ]
    return Listing(book, "Fold rates", keys + _counts(), rates, "How often they fold", _PURPOSE)


def list_opponents(book: Book, rates: Sequence[FoldRate[Opponent]]) -> Listing[Any]:
    keys = [
        names("Opponent", rates, lambda row: row.key.name),
        ListingColumn("Site", 12, lambda row: row.key.site, TEXT),
        ListingColumn("Game", 12, lambda row: row.key.game, TEXT),
        *variants(rates, lambda row: row.key.variant),
        ListingColumn("Street", 16, lambda row: row.key.stage, TEXT),
    ]
    return Listing(book, "Opponents", keys + _counts(), rates, "How often each one folds", _PURPOSE)


def _counts() -> list[ListingColumn[Any]]:
    return [
        ListingColumn("Bets", 8, lambda row: row.bets, COUNT),
        ListingColumn("Folds", 9, lambda row: row.folds, COUNT),
        ListingColumn(
            "Fold rate", 9, lambda row: row.rate, PERCENT, lambda cell: cell("Folds") / cell("Bets")
        ),
        ListingColumn("Break-even", 10, lambda row: row.needed, PERCENT),
        _purpose("Real bluffs", Purpose.BLUFF, lambda row: row.bets, COUNT),
        _purpose("Real bluffs' fold rate", Purpose.BLUFF, lambda row: row.rate, PERCENT),
        _purpose("Real bluffs made (bb each)", Purpose.BLUFF, lambda row: row.gain, EACH),
        _purpose("Semi-bluffs", Purpose.SEMI_BLUFF, lambda row: row.bets, COUNT),
        _purpose("Semi-bluffs made (bb each)", Purpose.SEMI_BLUFF, lambda row: row.gain, EACH),
        _purpose("Value bets", Purpose.VALUE, lambda row: row.bets, COUNT),
        _purpose("Value bets paid", Purpose.VALUE, lambda bets: 1 - bets.rate, PERCENT),
        ListingColumn("Money", 17, lambda row: row.key.money),
    ]


def _purpose(
    title: str, purpose: Purpose, figure: Callable[[FoldRate[Any]], float | None], style: Style
) -> ListingColumn[Any]:
    def value(rate: FoldRate[Any]) -> float | None:
        bets = rate.made_for(purpose)
        is_sorted = rate.key.variant == HOLDEM and not rate.is_preflop
        return figure(bets) if bets.spots or (style is COUNT and is_sorted) else None

    return ListingColumn(title, 9 if style is COUNT else 12, value, style)
