"""Locks: what a player is known to do, typed as rows of a line and a range."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.deck import Cards, Cells, Indexes, combo_names, combos
from foldeq_xl.cards.filters import Filter
from foldeq_xl.cards.ranges import read_range
from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.solvers.engine.game import TwoPlayerGame
from foldeq_xl.solvers.engine.tree import Lock
from foldeq_xl.solvers.lock_rows import conflicts, lock_rows
from foldeq_xl.solvers.postflop.betting import State
from foldeq_xl.solvers.postflop.hands import Hands
from foldeq_xl.solvers.postflop.lines import LineReader, Place

_WORK_PER_HOLDING = 15
_BARE_SHARE = re.compile(r"0?[.,]\d+|[\d.,]+\s?%")


class LockRow(NamedTuple):
    place: Place
    hands: bytes | str
    """Each combo's weight, or filter words."""


def read_locks(cells: Cells, lines: LineReader) -> tuple[LockRow, ...]:
    rows = []
    for name, line, hands in lock_rows(cells, example="bet 75%, call"):
        place = lines.read(name, line)
        if place.last is None or not place.state.actions:
            raise DomainError(f"{name} must end in an action, not in a card")
        rows.append(LockRow(place, _read_hands(name, hands)))
    return tuple(rows)


def _read_hands(name: str, cell: Cells) -> bytes | str:
    try:
        weights = read_range(name, cell)
    except WrongKindError as not_a_range:
        try:
            Filter(cell)
        except WrongKindError:
            advice = 'nor is it all filter words, such as "top pair+, flush draws"'
            raise WrongKindError(f"{not_a_range}; {advice}") from None
        return str(cell)
    if _BARE_SHARE.fullmatch(str(cell).strip()) and weights.min() < weights.max():
        raise WrongKindError(
            f"{name} has a share alone, which could mean how often or which hands; type "
            '"random:50%" for every hand half of the time, or "top 50%" for the best starting hands'
        )
    return weights.tobytes()


def lock_decisions(rows: Sequence[LockRow], hands: Hands) -> dict[State, Lock]:
    """A row that names the river card takes the place of one that does not, on that river."""
    by_decision = defaultdict(list)
    for row in sorted(rows, key=lambda row: len(row.place.dealt)):
        if row.place.last is not None:
            by_decision[row.place.last].append(row)
    return {state: _lock(state, its_rows, hands) for state, its_rows in by_decision.items()}


def _lock(state: State, rows: list[LockRow], ranges: Hands) -> Lock:
    options, runouts = state.options(), ranges.runouts(state.street)
    held = ranges.solved(state.player, state.street)
    shares = np.zeros((len(options), len(runouts), len(held)))
    is_free = np.ones((len(options), len(runouts), len(held)), dtype=np.bool_)
    typed = set()
    for place, hands in rows:
        action = options.index(place.state.actions[-1])
        which = [runouts.index(place.dealt)] if place.dealt else list(range(len(runouts)))
        weights = np.array([_weights(hands, held, ranges.board + runouts[one]) for one in which])
        differing = held[(weights != shares[action, which]).any(axis=0)]
        if place in typed and differing.size:
            hand = combo_names(differing)[0]
            raise DomainError(f'locks has "{place}" twice, and the rows differ about {hand}')
        typed.add(place)
        shares[action, which], is_free[action, which] = weights, False
    return Lock(shares.reshape(len(options), -1), is_free.reshape(len(options), -1))


def _weights(hands: bytes | str, held: Indexes, board: Cards) -> Floats:
    is_possible = combos().without(board)[held]
    if isinstance(hands, bytes):
        return np.frombuffer(hands)[held] * is_possible
    budget.spend(_WORK_PER_HOLDING * len(held))
    weights = np.zeros(len(held))
    weights[is_possible] = Filter(hands).keeps(held[is_possible], board)
    return weights


def check_locks(locks: Mapping[State, Lock], game: TwoPlayerGame, hands: Hands) -> None:
    """Refuse locks that give a hand too much or too little to do, where it can get to them."""
    can_reach = {player: game.can_reach(player) for player in {state.player for state in locks}}
    for state, lock in locks.items():
        gets_here = can_reach[state.player][state.street][game.decisions[state].before] > 0
        held = hands.solved(state.player, state.street)
        for is_wrong, problem in conflicts(lock.shares.sum(axis=0), lock.has_choice):
            for runout, hand in np.argwhere((gets_here & is_wrong).reshape(-1, len(held)))[:1]:
                place = Place(state, hands.runouts(state.street)[runout])
                where = f'after "{place}"' if state.line else "at the first decision"
                name = combo_names(held)[hand]
                raise DomainError(f"locks cannot hold together: {where}, {name} {problem}")
