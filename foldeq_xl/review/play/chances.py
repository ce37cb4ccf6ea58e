"""The statistics that trackers count: when hero had the chance of each, and what hero did."""

from collections.abc import Iterator
from enum import StrEnum

from foldeq_xl.core.positions import BIG_BLIND, SMALL_BLIND
from foldeq_xl.review.accounting.replay import Choice, Event
from foldeq_xl.review.play.changes import LATE_SEATS
from foldeq_xl.review.play.view import View


class Stat(StrEnum):
    VPIP = "VPIP"
    PFR = "PFR"
    OPEN = "Open"
    THREE_BET = "3-bet"
    FOLD_TO_THREE_BET = "Fold to 3-bet"
    FOLD_TO_STEAL = "Fold to steal"
    C_BET = "C-bet"
    FOLD_TO_C_BET = "Fold to c-bet"
    SHOWDOWN = "Showdown"
    WON_SHOWDOWN = "Won showdown"


MEANINGS = {
    Stat.VPIP: "Called or raised, of hands with a decision before the flop",
    Stat.PFR: "Raised, of the same hands",
    Stat.OPEN: "Raised, when everyone before you had folded",
    Stat.THREE_BET: "Raised, when facing just one raise that could be raised",
    Stat.FOLD_TO_THREE_BET: "Folded, when you made the first raise and faced the second",
    Stat.FOLD_TO_STEAL: "Folded a blind, facing only an open from the CO, BTN or SB",
    Stat.C_BET: "Bet the flop, when you raised last before it and could bet first",
    Stat.FOLD_TO_C_BET: "Folded, when facing that bet unraised",
    Stat.SHOWDOWN: "Reached showdown, of flops seen",
    Stat.WON_SHOWDOWN: "Collected any of the pot, of showdowns",
}
_TAKEN_BY_FOLDING = {Stat.FOLD_TO_THREE_BET, Stat.FOLD_TO_STEAL, Stat.FOLD_TO_C_BET}
STEALING_SEATS = (*LATE_SEATS, SMALL_BLIND)


def chances(view: View) -> dict[Stat, bool]:
    """Whether hero took each chance. A statistic for which hero had no chance is left out."""
    hero, taken = view.hero, {}
    preflop = [each.choice for each in view.streets[0] if each.player == hero]
    if preflop:
        taken[Stat.VPIP] = Choice.CALL in preflop or Choice.RAISE in preflop
        taken[Stat.PFR] = Choice.RAISE in preflop
    for stat, decision in _moments(view):
        taken[stat] = decision.choice is (
            Choice.FOLD if stat in _TAKEN_BY_FOLDING else Choice.RAISE
        )

    contenders = view.ledger.betting.behind
    if view.hand.board and Choice.FOLD not in preflop:
        taken[Stat.SHOWDOWN] = hero in contenders and len(contenders) > 1
        if taken[Stat.SHOWDOWN]:
            taken[Stat.WON_SHOWDOWN] = view.ledger.collected(hero) > 0
    return taken


def _moments(view: View) -> Iterator[tuple[Stat, Event]]:
    """The decisions that count towards a statistic."""
    for street, turn, decision in view.own_decisions:
        if street == 0:
            yield from ((stat, decision) for stat in _before_the_flop(view, turn, decision))
        elif street == 1 and (stat := _on_the_flop(view, turn, decision)):
            yield stat, decision


def _before_the_flop(view: View, turn: int, decision: Event) -> Iterator[Stat]:
    entered = [each for each in view.streets[0][:turn] if each.choice is not Choice.FOLD]
    if not entered and decision.could_raise:
        yield Stat.OPEN
    if not decision.raises:
        return
    first = next(each for each in entered if each.choice is Choice.RAISE)
    if decision.raises == 2 and first.player == view.hero:
        yield Stat.FOLD_TO_THREE_BET
    if decision.raises == 1:
        # An all-in for less than a full raise does not let a limper raise again.
        is_closed = first.level < 2 * first.price and any(e.player == view.hero for e in entered)
        if decision.could_raise and not is_closed:
            yield Stat.THREE_BET
        in_a_blind = view.positions[view.hero] in (SMALL_BLIND, BIG_BLIND)
        if in_a_blind and len(entered) == 1 and view.positions[first.player] in STEALING_SEATS:
            yield Stat.FOLD_TO_STEAL


def _on_the_flop(view: View, turn: int, decision: Event) -> Stat | None:
    if not (raiser := view.last_raise(0)):
        return None
    if bet := view.last_raise(1, turn):
        return Stat.FOLD_TO_C_BET if decision.raises == 1 and bet.player == raiser.player else None
    return Stat.C_BET if raiser.player == view.hero and decision.could_raise else None
