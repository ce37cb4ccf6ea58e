"""The sheets with a row for each thing: a hand, a bet made, a bet faced, or something skipped."""

from collections.abc import Sequence
from dataclasses import replace

from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.review.columns import (
    BIG_BLINDS,
    CHIPS,
    NAME,
    PARAGRAPH,
    PERCENT,
    SIGNED,
    SIGNED_BIG_BLINDS,
    SIZE,
    TIME,
    cards,
    hole_cards,
    if_varied,
    names,
    variants,
)
from foldeq_xl.books.review.listing import TEXT, Listing, ListingColumn
from foldeq_xl.cards.strength import Purpose
from foldeq_xl.catalog.betting import BLUFF_ALPHA, FE_CRIT
from foldeq_xl.core.betting import fe_crit
from foldeq_xl.review.play.chances import Stat
from foldeq_xl.review.play.plays import LogRow, Play
from foldeq_xl.review.play.results import BIG_POTS, Result, big_pots
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.sources.files import Skipped
from foldeq_xl.review.statistics.groups import size_of
from foldeq_xl.review.statistics.win_rates import WinRate

_MARKS = {True: 1, False: 0, None: None}
_MAX_STYLED_HANDS = 20_000
"""With more hands, Action is plain: colours and wrapping double the sheet's time to open."""


def list_hands(book: Book, results: Sequence[Result]) -> Listing[Result]:
    variant = variants(results, lambda row: row.variant)
    columns: list[ListingColumn[Result]] = [
        names("Hand", results, lambda row: row.hand),
        ListingColumn("Time", 20, lambda row: row.time, TIME),
        if_varied(ListingColumn("Site", 13, lambda row: row.site), results),
        if_varied(names("Hero", results, lambda row: row.hero), results),
        if_varied(ListingColumn("Money", 17, lambda row: row.money), results),
        *variant,
        if_varied(ListingColumn("Big blind", 12, lambda row: row.big_blind, CHIPS), results),
        ListingColumn("Position", 11, lambda row: row.position),
        hole_cards(results, lambda row: row.cards),
        cards("Board", 17, lambda row: row.board),
        ListingColumn("Net", 11, lambda row: row.net, SIGNED),
        ListingColumn("All-in EV", 11, lambda row: row.all_in_ev, SIGNED),
        ListingColumn("Net (bb)", 11, lambda row: row.net_bb, SIGNED),
        ListingColumn("All-in EV (bb)", 11, lambda row: row.all_in_ev_bb, SIGNED),
        cards("Action", 110, lambda row: row.story, PARAGRAPH)
        if len(results) <= _MAX_STYLED_HANDS
        else ListingColumn("Action", 250, lambda row: row.story, TEXT),
        cards("Shown", 44 if variant else 22, lambda row: row.shown),
        ListingColumn("Preflop", 20, lambda row: row.preflop),
        ListingColumn("Starting hand", 11, lambda row: row.starting_hand),
        ListingColumn("Stakes", 13, lambda row: row.stakes),
        ListingColumn("Session", 11, lambda row: row.session),
        ListingColumn("Rake", 10, lambda row: row.rake, CHIPS),
        *map(_chance, Stat),
        replace(
            ListingColumn("Tournament", 18, lambda row: row.tournament_number, NAME),
            folded=not any(result.tournament_number for result in results),
        ),
        ListingColumn("Stack (bb)", 10, lambda row: row.stack_bb, BIG_BLINDS),
        ListingColumn("Effective stack (bb)", 14, lambda row: row.depth),
        *(
            [replace(ListingColumn("Game", 30, lambda row: row.game), folded=True)]
            if variant
            else []
        ),
    ]
    return Listing(book, "Hands", columns, results)


def list_spots(book: Book, spots: Sequence[Play]) -> Listing[Play]:
    typed_only: list[ListingColumn[Play]] = [
        ListingColumn("Equity", 10, _equity, PERCENT),
        ListingColumn(
            "Folds needed with equity",
            16,
            _folds_needed,
            PERCENT,
            lambda cell: FE_CRIT.cell(*map(cell, ("Pot", "Bet", "Equity", "Villain call"))),
        ),
    ]
    any_typed = any(isinstance(spot.result, LogRow) for spot in spots)
    columns: list[ListingColumn[Play]] = [
        names("Hand", spots, lambda row: row.result.hand),
        ListingColumn("Street", 10, lambda row: row.street),
        ListingColumn("Action", 10, lambda row: row.action),
        ListingColumn("Pot", 10, lambda row: row.pot, CHIPS),
        ListingColumn("Bet", 10, lambda row: row.added, CHIPS),
        ListingColumn("Villain call", 10, lambda row: row.villain_call, CHIPS),
        ListingColumn("Size (pots)", 10, lambda row: row.size, SIZE, lambda c: c("Bet") / c("Pot")),
        ListingColumn(
            "Break-even",
            10,
            lambda row: row.break_even,
            PERCENT,
            lambda cell: BLUFF_ALPHA.cell(cell("Pot"), cell("Bet")),
        ),
        ListingColumn("Folded", 10, lambda spot: _yes_or_no(spot.folded)),
        *(typed_only if any_typed else []),
        ListingColumn("Response", 12, lambda row: row.response),
        ListingColumn("Position", 11, lambda row: row.result.position),
        hole_cards(spots, lambda row: row.result.cards),
        cards("Board", 17, lambda row: row.board),
        names("Holding", spots, lambda row: row.strength.words),
        replace(
            ListingColumn("Strength", 13, lambda row: row.strength.kind), folded=True
        ),  # Purpose says it better
        replace(ListingColumn("Opponents", 15, lambda row: row.opponents), folded=True),
        ListingColumn("Field", 15, lambda row: row.field),
        if_varied(names("Villain", spots, lambda row: row.villain), spots),
        replace(ListingColumn("Hand net", 13, lambda row: row.result.net, SIGNED), folded=True),
        if_varied(ListingColumn("Big blind", 12, lambda row: row.result.big_blind, CHIPS), spots),
        if_varied(ListingColumn("Money", 17, lambda row: row.result.money), spots),
        *variants(spots, lambda row: row.result.variant),
        if_varied(ListingColumn("Site", 13, lambda row: row.result.site), spots),
        replace(ListingColumn("Time", 20, lambda row: row.result.time, TIME), folded=not any_typed),
        *([ListingColumn("Note", 60, _note, NAME)] if any_typed else []),
        ListingColumn("Purpose", 12, lambda row: row.strength.purpose),
        ListingColumn("Line", 14, lambda row: row.line),
        ListingColumn("Pot (bb)", 9, lambda spot: spot.in_bb(spot.pot), BIG_BLINDS),
        ListingColumn("Bet (bb)", 9, lambda spot: spot.in_bb(spot.added), BIG_BLINDS),
        ListingColumn("Result (bb)", 10, lambda row: row.gain, SIGNED_BIG_BLINDS),
        ListingColumn(
            "Hand net (bb)", 11, lambda spot: spot.in_bb(spot.result.net), SIGNED_BIG_BLINDS
        ),
        ListingColumn("Seat", 15, lambda row: row.seat),
        ListingColumn("Pot type", 11, lambda row: row.pot_kind),
        ListingColumn("Size", 16, lambda spot: size_of(spot.size)),
        ListingColumn("Unmade hand", 11, _bluffing_hand),
    ]
    return Listing(book, "Spots", columns, spots)


def list_facing(book: Book, faced: Sequence[Play]) -> Listing[Play]:
    columns: list[ListingColumn[Play]] = [
        names("Hand", faced, lambda row: row.result.hand),
        ListingColumn("Street", 10, lambda row: row.street),
        hole_cards(faced, lambda row: row.result.cards),
        cards("Board", 17, lambda row: row.board),
        names("Holding", faced, lambda row: row.strength.words),
        ListingColumn("Pot (bb)", 9, lambda row: row.in_bb(row.pot), BIG_BLINDS),
        ListingColumn("To call (bb)", 10, lambda row: row.in_bb(row.to_call), BIG_BLINDS),
        ListingColumn(
            "Pot odds",
            10,
            lambda row: row.pot_odds,
            PERCENT,
            lambda cell: cell("To call") / (cell("Pot") + cell("To call")),
        ),
        ListingColumn("Response", 12, lambda row: row.choice),
        ListingColumn("Result (bb)", 10, lambda row: row.gain, SIGNED_BIG_BLINDS),
        cards("Shown", 20, lambda row: row.result.shown),
        ListingColumn("Bluff-catcher", 11, _bluff_catcher),
        ListingColumn("Faced", 10, lambda row: row.faced and row.faced.action),
        ListingColumn("Size", 16, lambda row: row.faced and size_of(row.faced.size)),
        ListingColumn("Line", 14, lambda row: row.faced and row.faced.line),
        ListingColumn("Field", 11, lambda row: row.field),
        ListingColumn("Position", 11, lambda row: row.result.position),
        ListingColumn("Seat", 15, lambda row: row.seat),
        ListingColumn("Pot type", 11, lambda row: row.pot_kind),
        ListingColumn("Pot", 10, lambda row: row.pot, CHIPS),
        ListingColumn("To call", 10, lambda row: row.to_call, CHIPS),
        ListingColumn("Hand net", 11, lambda row: row.result.net, SIGNED),
        if_varied(names("Villain", faced, lambda row: row.faced.name if row.faced else ""), faced),
        if_varied(ListingColumn("Money", 17, lambda row: row.result.money), faced),
        *variants(faced, lambda row: row.result.variant),
    ]
    return Listing(book, "Facing", columns, faced)


def list_big_pots(book: Book, rates: Sequence[WinRate]) -> Listing[Result]:
    results = [result for rate in rates for result in big_pots(rate.results)]
    columns: list[ListingColumn[Result]] = [
        ListingColumn("Net (bb)", 10, lambda row: row.net_bb, SIGNED_BIG_BLINDS),
        ListingColumn("All-in EV (bb)", 10, lambda row: row.all_in_ev_bb, SIGNED_BIG_BLINDS),
        ListingColumn("Position", 11, lambda row: row.position),
        hole_cards(results, lambda row: row.cards),
        cards("Action", 70, lambda row: row.story_by_street, PARAGRAPH),
        cards("Shown", 14, lambda row: row.shown, PARAGRAPH),
        ListingColumn("Net", 11, lambda row: row.net, SIGNED),
        if_varied(ListingColumn("Money", 17, lambda row: row.money), results),
        *variants(results, lambda row: row.variant),
        names("Hand", results, lambda row: row.hand),
    ]
    purpose = f"Up to {BIG_POTS} losses and then {BIG_POTS} wins, in big blinds."
    return Listing(book, "Big pots", columns, results, "Your biggest pots", purpose)


def list_skipped(book: Book, skipped: Sequence[Skipped]) -> Listing[Skipped]:
    reason = names("Reason", skipped, lambda row: row.reason, 120)
    columns = [
        names("File", skipped, lambda row: row.file, 110),
        ListingColumn("Line", 10, lambda row: row.line),
        names("Hand", skipped, lambda row: row.hand),
        replace(reason, width=max(reason.width, 40), style=TEXT),
    ]
    return Listing(book, "Skipped", columns, skipped)


def _chance(stat: Stat) -> ListingColumn[Result]:
    width = max(*map(len, stat.split()), 6) + 5
    return ListingColumn(stat.value, width, lambda result: _MARKS[result.chances.get(stat)])


def _equity(spot: Play) -> float | None:
    return spot.result.equity if isinstance(spot.result, LogRow) else None


def _note(spot: Play) -> str:
    return spot.result.note if isinstance(spot.result, LogRow) else ""


def _folds_needed(spot: Play) -> float | None:
    if (equity := _equity(spot)) is None:
        return None
    return float(fe_crit(spot.pot, spot.added, equity, spot.villain_call))


def _bluffing_hand(spot: Play) -> str:
    if spot.strength.purpose is Purpose.BLUFF:
        return "Ace high" if spot.strength.only_beats_bluffs else "Air"
    return "Draw" if spot.strength.purpose is Purpose.SEMI_BLUFF else ""


def _bluff_catcher(row: Play) -> str:
    is_known = row.street is Street.RIVER and row.strength.purpose
    return _yes_or_no(row.strength.only_beats_bluffs) if is_known else ""


def _yes_or_no(truth: bool) -> str:
    return "Yes" if truth else "No"
