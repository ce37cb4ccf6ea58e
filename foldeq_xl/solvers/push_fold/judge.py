"""What going all in gains in chips, quickly enough for every such decision in a history.

Two short cuts leave the game as it is in `push_fold_grid`. In chips a fold is worth the same
whatever follows, so only the play after the first all-in is solved. And the solver stops as soon
as the one hand that was held has a clear answer.
"""

from enum import Enum
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.push_fold.equilibrium import rounds
from foldeq_xl.solvers.push_fold.gains import StrategyGains
from foldeq_xl.solvers.push_fold.game import TableGame
from foldeq_xl.solvers.table.seats import AllIns, Results, Seats

MAX_SEATS = 10
MAX_DEPTH = 25
"""In big blinds. A deeper all-in says little about a range that the equilibrium would give it."""
_CHECKS = (4, 6, 9, 13, 20, 32)
"""The rounds after which the gain is looked at."""
_LEAST_ROUNDS = (6, 9, 9)
_LEAST_ERROR = (0.05, 0.15, 0.2)
"""For a push, a call and an overcall. The errors are in big blinds."""
_CLEAR = 3
"""A gain of this many times its error needs no more rounds."""


class PushFoldSpot(NamedTuple):
    """One decision. Amounts are in chips, and seats count from 0 in order of action."""

    stacks: tuple[float, ...]
    """Before posting. The last two are the small and the big blind."""
    big_blind: float
    small_blind: float
    ante: float
    bb_ante: float
    seat: int
    all_in: tuple[int, ...]
    """The earlier seats that are all in. The other earlier seats have folded."""
    hand: str
    """One of `HAND_NAMES`, such as "AKs"."""


class Gain(NamedTuple):
    """What going all in gains over folding."""

    big_blinds: float
    error: float
    """How far that may be from the whole table's solve. It is an estimate, not a proof."""


class NotJudged(Enum):
    NOT_A_TABLE = f"the stacks, blinds and seats do not make a table of 2 to {MAX_SEATS}"
    NO_CHOICE = "there was nothing to call, or no chips left to call with"
    TOO_MANY_ALL_IN = "more than three players would be all in"
    TOO_DEEP = f"an all-in was for more than {MAX_DEPTH} big blinds"
    BLOCKED = "the two players all in should almost always hold this hand's cards"


def judge(spot: PushFoldSpot) -> Gain | NotJudged:
    """What going all in gains with this hand, when the rest play the equilibrium for chips.

    >>> gain = judge(PushFoldSpot((1000, 1000), 100, 50, 0, 0, seat=1, all_in=(0,), hand="AA"))
    >>> round(gain.big_blinds)
    8
    """
    if not _is_a_table(spot):
        return NotJudged.NOT_A_TABLE
    posts = np.divide([spot.small_blind, spot.ante, spot.bb_ante], spot.big_blind)
    seats = Seats(tuple(stack / spot.big_blind for stack in spot.stacks), 1.0, *posts.tolist())
    decision = seats.with_the_forced((*spot.all_in, spot.seat))
    if seats.is_forced(decision):
        return NotJudged.NO_CHOICE
    if not seats.has_room(decision):
        return NotJudged.TOO_MANY_ALL_IN
    if _deepest_all_in(seats, decision) > MAX_DEPTH:
        return NotJudged.TOO_DEEP
    gain = _gain(seats, decision, HAND_NAMES.index(spot.hand))
    return NotJudged.BLOCKED if np.isnan(gain.big_blinds) else gain


def _is_a_table(spot: PushFoldSpot) -> bool:
    return (
        2 <= len(spot.stacks) <= MAX_SEATS
        and all(0 < amount < np.inf for amount in (*spot.stacks, spot.big_blind))
        and all(0 <= amount < np.inf for amount in (spot.small_blind, spot.ante, spot.bb_ante))
        and spot.small_blind <= spot.big_blind
        and 0 <= spot.seat < len(spot.stacks)
        and all(0 <= other < spot.seat for other in spot.all_in)
    )


def _deepest_all_in(seats: Seats, decision: AllIns) -> float:
    """The largest effective stack of any of these seats, against those still in at its turn."""
    depths = []
    for turn, seat in enumerate(decision):
        rivals = [*decision[:turn], *range(seat + 1, len(seats))]
        depths.append(min(seats.live[seat], seats.live[rivals].max()))
    return float(max(depths))


def _gain(seats: Seats, decision: AllIns, hand: int) -> Gain:
    """The error is how far this hand's gain, and the average hand's, moved since the last check."""
    game = TableGame(seats, _chips_won, pusher=decision[0])
    row, faced = game.decisions.index(decision), len(decision) - 1
    checks = (
        (round_, StrategyGains(game, average).gains_if_held()[row])
        for round_, (average, _) in enumerate(islice(rounds(game), _CHECKS[-1] + 1))
        if round_ in _CHECKS
    )
    for (_, before), (round_, gains) in pairwise(checks):
        moved = abs(gains - np.nan_to_num(before))
        drift = float(moved[hand] + np.nanmean(moved))
        gain = Gain(float(gains[hand]), _LEAST_ERROR[faced] + drift)
        is_steady = drift < _LEAST_ERROR[0]
        is_clear = abs(gain.big_blinds) > _CLEAR * gain.error
        if round_ >= _LEAST_ROUNDS[faced] and (is_steady or is_clear):
            break
    return gain


def _chips_won(seats: Seats, all_ins: NDArray[np.intp], results: Results) -> Floats:
    """Each seat's chips after the hand, less those that it keeps by folding."""
    return seats.stacks_after(all_ins, results) - (seats.live - seats.posted)
