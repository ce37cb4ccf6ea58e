"""The Fold rates and Opponents sheets: plain counts of hero's bets and the folds that they won."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.theme import Style
from foldeq_xl.books.review.columns import COUNT, EACH, PERCENT, TEXT, field, names, variants
from foldeq_xl.books.review.listing import Listing, ListingColumn
from foldeq_xl.cards.strength import Purpose
from foldeq_xl.review.reading.variants import HOLDEM
from foldeq_xl.review.statistics.fold_rates import FoldRate, KindOfBet, Opponent, Stage

_PURPOSE = "Counts of your own bets, for formulas such as BLUFF_CONFIDENCE. They give no verdict."


def list_fold_rates(book: Book, rates: Sequence[FoldRate[KindOfBet]]) -> Listing[Any]:
    keys: list[ListingColumn[Any]] = [
        *variants(rates, "key.variant"),
        field("Game", 12, "key.game", TEXT),
        field("Field", 10, "key.field", TEXT),
        ListingColumn(
            "Street",
            10 if all(rate.key.street for rate in rates) else 16,
            lambda rate: rate.key.street or Stage.NOT_GIVEN,
            TEXT,
        ),
        field("Action", 9, "key.action", TEXT),
        field("Size", 15, "key.size", TEXT),
    ]
    return Listing(book, "Fold rates", keys + _counts(), rates, "How often they fold", _PURPOSE)


def list_opponents(book: Book, rates: Sequence[FoldRate[Opponent]]) -> Listing[Any]:
    keys = [
        names("Opponent", rates, "key.name"),
        field("Site", 12, "key.site", TEXT),
        field("Game", 12, "key.game", TEXT),
        *variants(rates, "key.variant"),
        field("Street", 16, "key.stage", TEXT),
    ]
    return Listing(book, "Opponents", keys + _counts(), rates, "How often each one folds", _PURPOSE)


def _counts() -> list[ListingColumn[Any]]:
    return [
        field("Bets", 8, "bets", COUNT),
        field("Folds", 9, "folds", COUNT),
        ListingColumn(
            "Fold rate", 9, attrgetter("rate"), PERCENT, lambda cell: cell("Folds") / cell("Bets")
        ),
        field("Break-even", 10, "needed", PERCENT),
        _purpose("Real bluffs", Purpose.BLUFF, attrgetter("bets"), COUNT),
        _purpose("Real bluffs' fold rate", Purpose.BLUFF, attrgetter("rate"), PERCENT),
        _purpose("Real bluffs made (bb each)", Purpose.BLUFF, attrgetter("gain"), EACH),
        _purpose("Semi-bluffs", Purpose.SEMI_BLUFF, attrgetter("bets"), COUNT),
        _purpose("Semi-bluffs made (bb each)", Purpose.SEMI_BLUFF, attrgetter("gain"), EACH),
        _purpose("Value bets", Purpose.VALUE, attrgetter("bets"), COUNT),
        _purpose("Value bets paid", Purpose.VALUE, lambda bets: 1 - bets.rate, PERCENT),
        field("Money", 17, "key.money"),
    ]


def _purpose(
    title: str, purpose: Purpose, figure: Callable[[FoldRate[Any]], float | None], style: Style
) -> ListingColumn[Any]:
    def value(rate: FoldRate[Any]) -> float | None:
        bets = rate.made_for(purpose)
        is_sorted = rate.key.variant == HOLDEM and not rate.is_preflop
        return figure(bets) if bets.spots or (style is COUNT and is_sorted) else None

    return ListingColumn(title, 9 if style is COUNT else 12, value, style)
