"""What cells ask about a table of push or fold. Users count seats from 1."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.cards.nash import NASH_STACK
from foldeq_xl.cards.spelling import write_hands
from foldeq_xl.core import budget
from foldeq_xl.core.domains import AMOUNT, NUMBER, POSITIVE, Floats, Texts, each_text
from foldeq_xl.core.errors import DomainError, NoAnswerError
from foldeq_xl.core.positions import position_names
from foldeq_xl.core.tables import Column, Format, Table
from foldeq_xl.solvers.push_fold.equilibrium import equilibrium
from foldeq_xl.solvers.push_fold.gains import StrategyGains
from foldeq_xl.solvers.push_fold.game import TableGame
from foldeq_xl.solvers.table.naming import ListedStacks, check_seats, named_seats
from foldeq_xl.solvers.table.seats import MAX_ALL_IN, AllIns, Seats
from foldeq_xl.solvers.table.showdowns import hand_chances
from foldeq_xl.solvers.table.stakes import Stakes

DECISIONS = (
    Column("Seat", Format.AMOUNT),
    Column("Position", Format.TEXT),
    Column("Facing", Format.TEXT, "when nobody is all in yet"),
    Column("Share", Format.SHARE),
    Column("Range", Format.TEXT),
    Column("Gap", Format.SHARE),
)
NOT_SETTLED = "not settled: "

WANTED_GAP, WORST_GAP = 2e-6, 2e-4
"""As shares of what the average player has still to win, or can win or lose in the hand if less."""
_USUAL_WORK = 80_000
"""About what a slow table takes, for each player."""
_MAX_ANTE = 10


class _Solved(NamedTuple):
    strategy: dict[AllIns, Floats]
    gains: dict[AllIns, Floats]
    gaps: Floats
    """By seat, as a share of the prizes and bounties."""
    is_settled: bool


def push_fold_range(
    stacks: ArrayLike,
    payouts: ArrayLike,
    big_blind: ArrayLike,
    seat: ArrayLike,
    all_in: ArrayLike = (),
    ante: ArrayLike = 0.0,
    bb_ante: ArrayLike = 0.0,
    small_blind: ArrayLike | None = None,
    others: ArrayLike = (),
    bounties: ArrayLike = (),
) -> Texts:
    """The range with which ``seat`` pushes, or calls the seats in ``all_in``.

    In a satellite with one to go, the big blind calls an all-in with very little:

    >>> push_fold_range([2000] * 5, [25] * 4, 200, 5, all_in=[4])
    'JJ+'
    """
    listed = ListedStacks.of(stacks)
    chips, stakes = listed.dealt_in, Stakes.of(listed.stacks, payouts, others, bounties)

    def text(seat: float, *blinds: float) -> str:
        seats = _seats(chips, *blinds)
        decision = _decision(listed, seats, seat, all_in)
        return write_hands(_settled(seats, stakes).strategy[decision])

    blinds = _blinds(big_blind, small_blind, ante, bb_ante)
    if (levels := len(set(np.broadcast(*blinds)))) > 1:
        budget.check_count(levels, _USUAL_WORK * len(chips), "blind levels")
    return each_text(text, check_seats("seat", seat), *blinds)


def push_fold_table(
    stacks: ArrayLike,
    payouts: ArrayLike,
    big_blind: float,
    ante: float = 0.0,
    bb_ante: float = 0.0,
    small_blind: float | None = None,
    others: ArrayLike = (),
    bounties: ArrayLike = (),
) -> Table:
    """Every decision, seat by seat.

    >>> table = push_fold_table([10, 10, 10], [1], 1)
    >>> list(zip(table.position, table.facing))[-3:]
    [('BB', 'BTN'), ('BB', 'SB'), ('BB', 'BTN, SB')]
    """
    listed = ListedStacks.of(stacks)
    chips, stakes = listed.dealt_in, Stakes.of(listed.stacks, payouts, others, bounties)
    seats = _one_level(chips, big_blind, small_blind, ante, bb_ante)
    solved, names = SOLVES(seats, stakes), position_names(len(seats))
    walk = (len(seats) - 1,)
    rows = [
        (
            listed.places[decision[-1]] + 1,
            names[decision[-1]],
            ", ".join(names[seat] for seat in decision[:-1]),
            min(hands @ hand_chances(), 1),
            ("" if solved.is_settled else NOT_SETTLED) + write_hands(hands),
            solved.gaps[decision[-1]],
        )
        for decision, hands in solved.strategy.items()
        if decision != walk
        and seats.has_room(decision)
        and seats.with_the_forced(decision) == decision
    ]
    return Table.of(DECISIONS, *zip(*sorted(rows, key=lambda row: row[0]), strict=True))


def push_fold_grid(
    stacks: ArrayLike,
    payouts: ArrayLike,
    big_blind: float,
    seat: int | str,
    all_in: ArrayLike = (),
    ante: float = 0.0,
    bb_ante: float = 0.0,
    small_blind: float | None = None,
    others: ArrayLike = (),
    bounties: ArrayLike = (),
) -> Floats:
    """What each hand gains by going all in rather than folding, as a 13 x 13 grid.

    With the chips in play as the one prize, it is in chips. Aces call a shove of 10 big blinds:

    >>> round(float(push_fold_grid([10, 10], [20], 1, 2, all_in=[1])[0, 0]))
    8
    """
    listed = ListedStacks.of(stacks)
    chips, stakes = listed.dealt_in, Stakes.of(listed.stacks, payouts, others, bounties)
    seats = _one_level(chips, big_blind, small_blind, ante, bb_ante)
    decision = _decision(listed, seats, NUMBER.check_one("seat", check_seats("seat", seat)), all_in)
    if seats.is_forced(decision):
        raise NoAnswerError("this seat cannot fold: it is all in already, or has nothing to call")
    solved = _settled(seats, stakes)
    gains, weights = solved.gains[decision], solved.strategy[decision]
    # A hand that is mixed, or on the wrong side of 0 by the solver's error, is indifferent.
    is_indifferent = ((gains > 0) & (weights < 1)) | ((gains < 0) & (weights > 0))
    return np.where(is_indifferent, 0.0, gains).reshape(13, 13)


def _solve(seats: Seats, stakes: Stakes) -> _Solved:
    game = TableGame(seats, stakes.terminal_values)
    at_stake = min(stakes.per_player, game.swing)
    strategy, gaps = equilibrium(game, WANTED_GAP * at_stake)
    gains = StrategyGains(game, strategy).gains_if_held()
    return _Solved(
        dict(zip(game.decisions, strategy, strict=True)),
        dict(zip(game.decisions, gains, strict=True)),
        gaps / stakes.total,
        bool(gaps.max() <= WORST_GAP * at_stake),
    )


SOLVES = budget.SharedSolves(
    _solve,
    keep=64,
    advice="give it fewer stacks by moving the seats that have folded to others, "
    "or group others as a few rows under the headings Stack and Players",
)


def _settled(seats: Seats, stakes: Stakes) -> _Solved:
    solved = SOLVES(seats, stakes)
    if not solved.is_settled:
        raise NoAnswerError(
            f"this game did not settle: a player could still gain {solved.gaps.max():.4%} of "
            "the prizes; PUSH_FOLD_TABLE shows how far it got"
        )
    return solved


_BLINDS = ("big_blind", "small_blind", "ante", "bb_ante")


def _blinds(
    big_blind: ArrayLike, small_blind: ArrayLike | None, ante: ArrayLike, bb_ante: ArrayLike
) -> tuple[Floats, ...]:
    big = POSITIVE.check("big_blind", big_blind)
    small = big / 2 if small_blind is None else AMOUNT.check("small_blind", small_blind)
    return big, small, AMOUNT.check("ante", ante), AMOUNT.check("bb_ante", bb_ante)


def _one_level(stacks: tuple[float, ...], *blinds: Any) -> Seats:
    named = zip(_BLINDS, _blinds(*blinds), strict=True)
    return _seats(stacks, *(AMOUNT.check_one(name, amount) for name, amount in named))


def _seats(stacks: tuple[float, ...], big: float, small: float, ante: float, dead: float) -> Seats:
    if small > big:
        raise DomainError("small_blind is more than big_blind")
    for is_so, mistake in (
        (min(stacks) > NASH_STACK.high * big, f"every stack is over {NASH_STACK.high} big blinds"),
        (max(stacks) < big, "every stack is under one big blind"),
        (max(ante, dead) > _MAX_ANTE * big, f"an ante is over {_MAX_ANTE} big blinds"),
    ):
        if is_so:
            raise DomainError(f"{mistake}; give stacks, blinds and antes in the same unit")
    seats = Seats(stacks, big, small, ante, dead)
    short = len(seats.all_in_by_posting)
    if len(seats) > MAX_ALL_IN and short >= MAX_ALL_IN - 1:
        raise DomainError(
            f"{short} stacks are all in by posting, which leaves no room for a push and a call "
            f"within {MAX_ALL_IN} all-ins"
        )
    return seats


def _decision(listed: ListedStacks, seats: Seats, seat_number: float, faced: ArrayLike) -> AllIns:
    seat, numbers = listed.seat("seat", seat_number), check_seats("all_in", named_seats(faced))
    all_in = [listed.seat("all_in", each) for each in numbers.flat]
    if any(other >= seat for other in all_in):
        place = listed.places[seat] + 1
        raise DomainError(f"all_in can only list seats that act before seat {place}")
    if len(set(all_in)) < len(all_in):
        raise DomainError("all_in lists a seat twice")
    decision = seats.with_the_forced((*sorted(all_in), seat))
    if decision == (len(seats) - 1,):
        raise DomainError("the big blind wins if all fold; say in all_in who pushed")
    if not seats.has_room(decision):
        raise DomainError(
            f"at most {MAX_ALL_IN} players can be all in, with seat and any who cannot fold"
        )
    return decision
