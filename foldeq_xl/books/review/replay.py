"""The Replay sheet: a row for each of hero's decisions in the biggest pots, with its verdict."""

from dataclasses import replace
from math import isnan

from openpyxl.formatting.rule import FormulaRule

from foldeq_xl.books.kit import theme
from foldeq_xl.books.kit.book import Book
from foldeq_xl.books.kit.page import at
from foldeq_xl.books.review.columns import (
    BIG_BLINDS,
    LOSS,
    NAME,
    PARAGRAPH,
    PERCENT,
    SIGNED_BIG_BLINDS,
    cards,
    hole_cards,
    if_varied,
    names,
    variants,
)
from foldeq_xl.books.review.listing import WORDS, Listing, ListingColumn
from foldeq_xl.books.review.pasting import postflop_formula, preflop_formula
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.mistakes.pot_check import PotCheck, PotVerdict

_RANGES = ("OOP's range", "IP's range")


def list_replay(book: Book, check: PotCheck) -> Listing[PotVerdict]:
    verdicts = check.verdicts
    places = {id(verdict): place for place, verdict in enumerate(verdicts)}

    def formula(verdict: PotVerdict) -> str:
        if not verdict.priced:
            return preflop_formula(verdict.preflop)
        ranges = (listing.column(title).row(places[id(verdict)]).ref for title in _RANGES)
        return postflop_formula(verdict.priced, *ranges)

    columns: list[ListingColumn[PotVerdict]] = [
        names("Hand", verdicts, lambda row: row.pot.result.hand),
        ListingColumn("Net (bb)", 9, lambda row: row.pot.result.net_bb, SIGNED_BIG_BLINDS),
        ListingColumn("Position", 10, lambda row: row.pot.result.position),
        hole_cards(verdicts, lambda row: row.pot.result.cards, WORDS),
        ListingColumn("Street", 9, lambda row: row.step.play.street),
        cards("Board", 15, lambda row: row.step.play.board),
        ListingColumn("Before you", 22, lambda row: row.step.before, PARAGRAPH),
        ListingColumn("Did", 17, lambda row: row.step.did, PARAGRAPH.but(bold=True)),
        ListingColumn("Best", 11, lambda row: row.best, WORDS.but(wrap=True)),
        ListingColumn("Lost (bb)", 8, lambda row: row.lost, LOSS),
        ListingColumn("Verdict", 52, lambda row: row.words, PARAGRAPH),
        _ev("EV fold", Choice.FOLD),
        _ev("EV check or call", Choice.CHECK, Choice.CALL),
        _ev("EV bet or raise", Choice.RAISE),
        ListingColumn("Holding", 20, lambda row: row.step.play.strength.words, PARAGRAPH),
        ListingColumn(
            "Pot (bb)", 8, lambda row: row.step.play.in_bb(row.step.play.pot), BIG_BLINDS
        ),
        ListingColumn(
            "To call (bb)", 8, lambda row: row.step.play.in_bb(row.step.play.to_call), BIG_BLINDS
        ),
        ListingColumn("Stack to pot", 8, lambda row: row.step.stack_to_pot, BIG_BLINDS),
        ListingColumn("Equity needed", 9, lambda row: row.step.equity_needed, PERCENT),
        ListingColumn("Folds needed", 9, lambda row: row.step.folds_needed, PERCENT),
        cards("Shown", 12, lambda row: row.pot.shown, PARAGRAPH),
        ListingColumn("Equity in hindsight", 10, lambda row: row.step.hindsight, PERCENT),
        if_varied(ListingColumn("Money", 17, lambda row: row.pot.result.money), verdicts),
        *variants(verdicts, lambda row: row.pot.result.variant),
        *(replace(_range(title, player), folded=True) for player, title in enumerate(_RANGES)),
        ListingColumn("Formula to paste", 100, formula, NAME),
    ]
    purpose = f"{check.coverage()} EVs are in big blinds, from that decision on."
    listing = Listing(book, "Replay", columns, verdicts, "Your biggest pots, step by step", purpose)
    listing.note(
        "To see a whole solved game, copy its formula from the formula bar into an empty sheet of "
        "this workbook. It needs the functions installed."
    )
    _shade(listing)
    return listing


def _ev(title: str, *choices: Choice) -> ListingColumn[PotVerdict]:
    def value(verdict: PotVerdict) -> float | None:
        evs = verdict.priced.evs if verdict.priced else {}
        return next((evs[each] for each in choices if each in evs and not isnan(evs[each])), None)

    return ListingColumn(title, 9, value, SIGNED_BIG_BLINDS)


def _range(title: str, player: int) -> ListingColumn[PotVerdict]:
    return ListingColumn(title, 12, lambda row: row.priced and str(row.priced.game[player]), NAME)


def _shade(listing: Listing[PotVerdict]) -> None:
    """Each mistake, and the first row of each hand."""
    body = listing.body
    is_mistake = at(body.top, listing.column("Lost (bb)").left, "column") > 0
    starts = at(body.top, 1, "column").differs(at(body.top - 1, 1, "column"))
    for holds, colour in ((is_mistake, theme.BAD), (starts, theme.PALE)):
        rule = FormulaRule([holds.text], fill=theme.solid(colour), stopIfTrue=True)
        body.page.sheet.conditional_formatting.add(body.cells, rule)
