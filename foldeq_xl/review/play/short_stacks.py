"""Hero's push-or-fold decision in a tournament hand, with the table that a solver needs for it."""

from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from foldeq_xl.core.positions import SMALL_BLIND
from foldeq_xl.review.accounting.replay import Choice, Event
from foldeq_xl.review.play.positions import preflop_order
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.hand import ZERO
from foldeq_xl.solved_games.shapes import COMMITTED
from foldeq_xl.solvers.push_fold import judge
from foldeq_xl.solvers.table.seats import Seats

DEEPEST = 15
"""The effective stack, in big blinds, up to which a decision is listed."""


class Unsolvable(StrEnum):
    """Why the solver is not asked. Each follows "Not judged: "."""

    KEPT_CHIPS_BACK = "only an all-in and a fold are compared"
    UNKNOWN_CARDS = "your cards are not known"
    HERO_AWAY = "you seemed to be away"
    BIG_BLIND_AWAY = "the big blind was sitting out"
    UNUSUAL_TABLE = "the blinds, antes or order of play were unusual"


class ShortStack(NamedTuple):
    """A decision in a pot that is unopened, or holds only all-ins."""

    result: Result
    turn: int
    stack: float
    """In big blinds, before posting: hero's, or the deepest opponent's still in if that is less."""
    facing: str
    """Such as "CO all in for 8.5bb". Blank if nobody is all in."""
    did: str
    is_call: bool
    """Whether hero faces an all-in, or has only all-in blinds left to beat."""
    folded: bool
    covers: bool
    """Whether hero could knock out a player who is all in or, first in, one who is yet to act."""
    is_heads_up: bool
    """Whether only two players were dealt in."""
    spot: judge.PushFoldSpot | Unsolvable


def short_stack_at(view: View, turn: int, result: Result) -> ShortStack | None:
    """None unless this preflop decision is one."""
    decision = view.streets[0][turn]
    if not view.hand.tournament or decision.choice is Choice.CHECK:
        return None
    own = _starting_stack(view, view.hero)
    rivals = {name: _starting_stack(view, name) for name in decision.opponents}
    stack = view.bb(min(own, max(rivals.values())))
    entered = [each for each in view.streets[0][:turn] if each.choice is not Choice.FOLD]
    if stack > DEEPEST or not all(map(_is_committed, entered)):
        return None
    all_in = [each.player for each in entered]
    if view.hero in all_in or not rivals.keys() >= set(all_in):
        return None
    by_posting = [name for name in rivals if not decision.behind[name] and name not in all_in]
    facing = [_all_in_words(view, each) for each in entered]
    facing += [f"{view.positions[name]} all in by posting" for name in by_posting]
    return ShortStack(
        result,
        turn,
        stack,
        ", ".join(facing),
        _did_words(view, decision),
        is_call=bool(all_in) or len(by_posting) == len(rivals),
        folded=decision.choice is Choice.FOLD,
        covers=any(own >= rivals[name] for name in all_in or rivals),
        is_heads_up=len(view.positions) == 2,
        spot=_spot(view, decision, all_in, result.starting_hand),
    )


def _starting_stack(view: View, player: str) -> Decimal:
    """The ledger knows better than the list of seats, for a player who went all in."""
    betting = view.ledger.betting
    if player in betting.behind:
        return betting.live[player] + betting.dead[player] + betting.behind[player]
    return view.hand.seats[player].stack


def _is_committed(decision: Event) -> bool:
    """Whether a call or raise is as good as all in, as a small one is if it covers the others."""
    deepest = max(map(decision.reach, decision.opponents))
    return decision.level >= Decimal(COMMITTED) * min(decision.reach(decision.player), deepest)


def _spot(
    view: View, decision: Event, all_in: list[str], hand: str
) -> judge.PushFoldSpot | Unsolvable:
    if decision.choice is not Choice.FOLD and not _is_committed(decision):
        return Unsolvable.KEPT_CHIPS_BACK
    if not hand:
        return Unsolvable.UNKNOWN_CARDS
    order, away = preflop_order(view.positions), _away(view)
    if view.hero in away:
        return Unsolvable.HERO_AWAY
    if order[-1] in away:
        return Unsolvable.BIG_BLIND_AWAY
    order = [name for name in order if name not in away]
    seat, seats = order.index(view.hero), _seats(view, order, away)
    in_turn = set(all_in) <= set(order[:seat]) and set(order[seat:]) <= decision.behind.keys()
    if seats is None or not in_turn:
        return Unsolvable.UNUSUAL_TABLE
    blinds = seats.big_blind, seats.small_blind, seats.ante, seats.bb_ante
    return judge.PushFoldSpot(seats.stacks, *blinds, seat, tuple(map(order.index, all_in)), hand)


def _away(view: View) -> set[str]:
    """Those who were dealt in while sitting out, and did not come back to play the hand."""
    played = {each.player for each in view.streets[0] if each.choice is not Choice.FOLD}
    first = view.streets[0][0]
    return {name for name in view.hand.sitting_out - played if first.behind.get(name)}


def _seats(view: View, order: list[str], away: set[str]) -> Seats | None:
    """The solver's table, or None if it would post other chips than the players did.

    What absent players posted is dead money, as a big-blind ante is, so it is added to that.
    """
    dead, blinds = view.ledger.betting.dead, view.streets[0][0].in_front
    posted = {name: dead[name] + blinds.get(name, ZERO) for name in view.positions}
    abandoned = sum(posted[name] for name in away)
    ante = max((dead[name] for name in order[:-1]), default=ZERO)
    bb_ante = max(dead[order[-1]] - ante, ZERO)
    has_small_blind = len(order) > 1 and view.positions[order[-2]] == SMALL_BLIND
    small_blind = blinds.get(order[-2], ZERO) if has_small_blind else ZERO

    stacks = [_starting_stack(view, name) for name in order]
    stacks[-1] += abandoned
    amounts = view.hand.big_blind, small_blind, ante, bb_ante + abandoned
    seats = Seats(tuple(map(float, stacks)), *map(float, amounts))
    posted[order[-1]] -= bb_ante
    is_same = len(order) > 1 and np.allclose(
        [*seats.posted, seats.dead], [*(float(posted[name]) for name in order), seats.bb_ante]
    )
    return seats if is_same else None


def _all_in_words(view: View, decision: Event) -> str:
    verb = "raised to" if decision.choice is Choice.RAISE else "called"
    if decision.level == decision.reach(decision.player):
        verb = "all in for"
    return f"{view.positions[decision.player]} {verb} {_amount(view, decision.level)}"


def _did_words(view: View, decision: Event) -> str:
    if decision.choice is Choice.FOLD:
        return "Folded"
    is_all_in = decision.level == decision.reach(view.hero)
    if decision.choice is Choice.RAISE:
        return "Went all in" if is_all_in else f"Raised to {_amount(view, decision.level)}"
    if is_all_in:
        return "Called all in"
    return "Limped" if decision.could_raise and not decision.raises else "Called"


def _amount(view: View, chips: Decimal) -> str:
    return f"{round(view.bb(chips), 1):g}bb"
