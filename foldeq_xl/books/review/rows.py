"""The sheets with a row for each thing: a hand, a bet made, a bet faced, or something skipped."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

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
    TEXT,
    TIME,
    WORDS,
    cards,
    field,
    hole_cards,
    if_varied,
    names,
    variants,
)
from foldeq_xl.books.review.listing import Listing, ListingColumn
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
    variant = variants(results, "variant")
    columns: list[ListingColumn[Result]] = [
        names("Hand", results, "hand"),
        field("Time", 20, "time", TIME),
        if_varied(field("Site", 13, "site"), results),
        if_varied(names("Hero", results, "hero"), results),
        if_varied(field("Money", 17, "money"), results),
        *variant,
        if_varied(field("Big blind", 12, "big_blind", CHIPS), results),
        field("Position", 11, "position"),
        hole_cards(results, "cards"),
        cards("Board", 17, "board"),
        field("Net", 11, "net", SIGNED),
        field("All-in EV", 11, "all_in_ev", SIGNED),
        field("Net (bb)", 11, "net_bb", SIGNED),
        field("All-in EV (bb)", 11, "all_in_ev_bb", SIGNED),
        cards("Action", 110, "story", PARAGRAPH)
        if len(results) <= _MAX_STYLED_HANDS
        else field("Action", 250, "story", TEXT),
        cards("Shown", 44 if variant else 22, "shown"),
        field("Preflop", 20, "preflop"),
        field("Starting hand", 11, "starting_hand"),
        field("Stakes", 13, "stakes"),
        field("Session", 11, "session"),
        field("Rake", 10, "rake", CHIPS),
        *map(_chance, Stat),
        replace(
            field("Tournament", 18, "tournament_number", NAME),
            folded=not any(result.tournament_number for result in results),
        ),
        field("Stack (bb)", 10, "stack_bb", BIG_BLINDS),
        field("Effective stack (bb)", 14, "depth"),
        *([replace(field("Game", 30, "game"), folded=True)] if variant else []),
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
        names("Hand", spots, "result.hand"),
        field("Street", 10, "street"),
        field("Action", 10, "action"),
        field("Pot", 10, "pot", CHIPS),
        field("Bet", 10, "added", CHIPS),
        field("Villain call", 10, "villain_call", CHIPS),
        ListingColumn("Size (pots)", 10, attrgetter("size"), SIZE, lambda c: c("Bet") / c("Pot")),
        ListingColumn(
            "Break-even",
            10,
            attrgetter("break_even"),
            PERCENT,
            lambda cell: BLUFF_ALPHA.cell(cell("Pot"), cell("Bet")),
        ),
        ListingColumn("Folded", 10, lambda spot: _yes_or_no(spot.folded), WORDS),
        *(typed_only if any_typed else []),
        field("Response", 12, "response"),
        field("Position", 11, "result.position"),
        hole_cards(spots, "result.cards"),
        cards("Board", 17, "board"),
        names("Holding", spots, "strength.words"),
        replace(field("Strength", 13, "strength.kind"), folded=True),  # Purpose says it better
        replace(field("Opponents", 15, "opponents"), folded=True),
        field("Field", 15, "field"),
        if_varied(names("Villain", spots, "villain"), spots),
        replace(field("Hand net", 13, "result.net", SIGNED), folded=True),
        if_varied(field("Big blind", 12, "result.big_blind", CHIPS), spots),
        if_varied(field("Money", 17, "result.money"), spots),
        *variants(spots, "result.variant"),
        if_varied(field("Site", 13, "result.site"), spots),
        replace(field("Time", 20, "result.time", TIME), folded=not any_typed),
        *([ListingColumn("Note", 60, _note, NAME)] if any_typed else []),
        field("Purpose", 12, "strength.purpose"),
        field("Line", 14, "line"),
        ListingColumn("Pot (bb)", 9, lambda spot: spot.in_bb(spot.pot), BIG_BLINDS),
        ListingColumn("Bet (bb)", 9, lambda spot: spot.in_bb(spot.added), BIG_BLINDS),
        field("Result (bb)", 10, "gain", SIGNED_BIG_BLINDS),
        ListingColumn(
            "Hand net (bb)", 11, lambda spot: spot.in_bb(spot.result.net), SIGNED_BIG_BLINDS
        ),
        field("Seat", 15, "seat"),
        field("Pot type", 11, "pot_kind"),
        ListingColumn("Size", 16, lambda spot: size_of(spot.size), WORDS),
        field("Unmade hand", 11, "unmade"),
    ]
    return Listing(book, "Spots", columns, spots)


def list_facing(book: Book, faced: Sequence[Play]) -> Listing[Play]:
    columns: list[ListingColumn[Play]] = [
        names("Hand", faced, "result.hand"),
        field("Street", 10, "street"),
        hole_cards(faced, "result.cards"),
        cards("Board", 17, "board"),
        names("Holding", faced, "strength.words"),
        ListingColumn("Pot (bb)", 9, lambda row: row.in_bb(row.pot), BIG_BLINDS),
        ListingColumn("To call (bb)", 10, lambda row: row.in_bb(row.to_call), BIG_BLINDS),
        ListingColumn(
            "Pot odds",
            10,
            attrgetter("pot_odds"),
            PERCENT,
            lambda cell: cell("To call") / (cell("Pot") + cell("To call")),
        ),
        field("Response", 12, "choice"),
        field("Result (bb)", 10, "gain", SIGNED_BIG_BLINDS),
        cards("Shown", 20, "result.shown"),
        ListingColumn("Bluff-catcher", 11, _bluff_catcher, WORDS),
        field("Faced", 10, "faced.action"),
        ListingColumn("Size", 16, lambda row: row.faced and size_of(row.faced.size), WORDS),
        field("Line", 14, "faced.line"),
        field("Field", 11, "field"),
        field("Position", 11, "result.position"),
        field("Seat", 15, "seat"),
        field("Pot type", 11, "pot_kind"),
        field("Pot", 10, "pot", CHIPS),
        field("To call", 10, "to_call", CHIPS),
        field("Hand net", 11, "result.net", SIGNED),
        if_varied(names("Villain", faced, "faced.name"), faced),
        if_varied(field("Money", 17, "result.money"), faced),
        *variants(faced, "result.variant"),
    ]
    return Listing(book, "Facing", columns, faced)


def list_big_pots(book: Book, rates: Sequence[WinRate]) -> Listing[Result]:
    results = [result for rate in rates for result in big_pots(rate.results)]
    columns: list[ListingColumn[Result]] = [
        field("Net (bb)", 10, "net_bb", SIGNED_BIG_BLINDS),
        field("All-in EV (bb)", 10, "all_in_ev_bb", SIGNED_BIG_BLINDS),
        field("Position", 11, "position"),
        hole_cards(results, "cards"),
        cards("Action", 70, "story_by_street", PARAGRAPH),
        cards("Shown", 14, "shown", PARAGRAPH),
        field("Net", 11, "net", SIGNED),
        if_varied(field("Money", 17, "money"), results),
        *variants(results, "variant"),
        names("Hand", results, "hand"),
    ]
    purpose = f"Up to {BIG_POTS} losses and then {BIG_POTS} wins, in big blinds."
    return Listing(book, "Big pots", columns, results, "Your biggest pots", purpose)


def list_skipped(book: Book, skipped: Sequence[Skipped]) -> Listing[Skipped]:
    reason = names("Reason", skipped, "reason", 120)
    columns = [
        names("File", skipped, "file", 110),
        field("Line", 10, "line"),
        names("Hand", skipped, "hand"),
        replace(reason, width=max(reason.width, 40), style=TEXT),
    ]
    return Listing(book, "Skipped", columns, skipped)


def _chance(stat: Stat) -> ListingColumn[Result]:
    width = max(*map(len, stat.split()), 6) + 5
    return ListingColumn(stat.value, width, lambda result: _MARKS[result.chances.get(stat)], WORDS)


def _equity(spot: Play) -> float | None:
    return spot.result.equity if isinstance(spot.result, LogRow) else None


def _note(spot: Play) -> str:
    return spot.result.note if isinstance(spot.result, LogRow) else ""


def _folds_needed(spot: Play) -> float | None:
    if (equity := _equity(spot)) is None:
        return None
    return float(fe_crit(spot.pot, spot.added, equity, spot.villain_call))


def _bluff_catcher(row: Play) -> str:
    is_known = row.street is Street.RIVER and row.strength.purpose
    return _yes_or_no(row.strength.only_beats_bluffs) if is_known else ""


def _yes_or_no(truth: bool) -> str:
    return "Yes" if truth else "No"
