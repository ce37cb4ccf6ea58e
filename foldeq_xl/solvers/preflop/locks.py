"""Locks: what a player is known to do, typed as rows of a line and a range."""

from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.deck import HAND_NAMES, Cells
from foldeq_xl.cards.ranges import range_grid, read_range
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError
from foldeq_xl.solvers.lock_rows import conflicts, lock_rows
from foldeq_xl.solvers.preflop.betting import RAISES, Action, Move, State
from foldeq_xl.solvers.preflop.spots import action_of, passed_over, read_phrases, words_of
from foldeq_xl.solvers.preflop.tree import usual_actions


class _Pattern(NamedTuple):
    """An action of a lock's line. With no amount, a raise stands for any size."""

    seat: int
    move: Move
    to: float | None

    def fits(self, action: Action) -> bool:
        return (self.seat, self.move) == action[:2] and self.to in (None, action.to)


class _Lock(NamedTuple):
    line: tuple[_Pattern, ...]
    """Without the folds, except for a last one."""
    hands: bytes

    def next_at(self, state: State) -> _Pattern | None:
        """What its line has the seat do now, if that is how play has gone."""
        turn = len(state.line)
        if turn >= len(self.line) or self.line[turn].seat != state.seat:
            return None
        return self.line[turn] if all(map(_Pattern.fits, self.line, state.line)) else None


class Locks(tuple[_Lock, ...]):
    @classmethod
    def read(cls, cells: Cells, start: State) -> "Locks":
        locks: list[_Lock] = []
        for name, line, hands in lock_rows(cells, example="CO raise"):
            state, patterns = start, []
            phrases = read_phrases(name, line, len(start.bets))
            if not phrases[-1].move:
                raise DomainError(f'{name} must end in an action, such as "CO raise"')
            for phrase in phrases:
                *_, state = passed_over(name, state, phrase)
                action = action_of(name, state, phrase, state.usual_raises())
                is_sized = phrase.to is not None and action.move is Move.RAISE
                if action.move is not Move.FOLD or phrase is phrases[-1]:
                    patterns.append(_Pattern(*action[:2], action.to if is_sized else None))
                state = state.after(action)
            read_range(name, hands)  # so that an error names the row
            locks.append(_Lock(tuple(patterns), range_grid(hands).tobytes()))
        return cls(locks)

    def offered(self, state: State, actions: list[Action]) -> list[Action]:
        """The actions, with any that the locks' lines take here. Their size replaces the usual."""
        for lock in self:
            wanted = lock.next_at(state)
            if not wanted or wanted.move is Move.FOLD or any(map(wanted.fits, actions)):
                continue
            if wanted.move is Move.RAISE:
                sizes = [action.to for action in state.usual_raises()[:1]]
                action = state.raise_to(wanted.to or min(sizes, default=state.stack))
            else:
                action = state.all_in() if wanted.move is Move.ALL_IN else state.stay()
            # A line's earlier limp is no reason to let the solution limp.
            if action.move in RAISES or wanted is lock.line[-1]:
                actions = with_action(actions, action)
        return actions

    def usual(self, state: State) -> list[Action]:
        return self.offered(state, usual_actions(state))

    def hands_taking(self, state: State, action: Action) -> Floats | None:
        """How often each hand takes an action, if that is locked."""
        found = {
            lock.hands
            for lock in self
            if len(lock.line) == len(state.line) + 1
            and (wanted := lock.next_at(state))
            and wanted.fits(action)
        }
        if len(found) > 1:
            line = words_of(state.after(action)) or "a fold"
            raise DomainError(f'locks has "{line}" twice, with different hands')
        return np.frombuffer(found.pop()) if found else None


def with_action(actions: list[Action], action: Action) -> list[Action]:
    """In order of size, with this in place of any action of its kind."""
    others = [each for each in actions if each.move is not action.move]
    return sorted([*others, action], key=lambda each: each.to)


def check_shares(state: State, shares: list[Floats | None], held: Floats) -> None:
    """Refuse locks that give a hand too much or too little to do. None is a free action."""
    total = np.sum([each for each in shares if each is not None], axis=0)
    for is_wrong, problem in conflicts(total, any(each is None for each in shares)):
        for hand in np.flatnonzero(is_wrong & (held > 0))[:1]:
            where = f'after "{words_of(state)}"' if state.line else "first in"
            who = f"{state.game.names[state.seat]}'s {HAND_NAMES[hand]}"
            raise DomainError(f"locks cannot hold together: {where}, {who} {problem}")
