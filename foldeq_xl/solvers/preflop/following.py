"""Following a line of play: the range with which each action is taken, and the solve that says so.

A tree is solved from the first decision that matters. Where the line leaves that tree, by another
size or with a third player, the ranges so far are held fixed and a new tree is solved from there.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import NoAnswerError
from foldeq_xl.solvers.preflop.betting import RAISES, Action, Move, State
from foldeq_xl.solvers.preflop.locks import Locks, with_action
from foldeq_xl.solvers.preflop.play import matchups
from foldeq_xl.solvers.preflop.solving import Answer, PreflopQuestion, SolvedTree, solved
from foldeq_xl.solvers.preflop.spots import words_of
from foldeq_xl.solvers.preflop.typical import typical_hands
from foldeq_xl.solvers.table.showdowns import HANDS, hand_chances

RARE, VERY_RARE = 0.02, 0.004
"""Under this share of its seat's hands, a solution says little of who takes an action. The second
is for a raise or a call for all the chips, which may rightly be aces alone."""


class Taking(NamedTuple):
    hands: Floats
    """How often each hand that comes to the decision takes the action."""
    solution: SolvedTree | None
    """The solve that says so, and covers what may follow. None if locked or assumed."""
    is_assumed: bool = False


@dataclass(frozen=True)
class Point:
    """A point in a line of play."""

    state: State
    locks: Locks
    ranges: Floats
    """By seat and hand: the weight with which it has come this far."""
    solution: SolvedTree | None = None
    assumed: frozenset[Action] = frozenset()
    """The actions so far that were given a typical range."""

    @classmethod
    def first(cls, state: State, locks: Locks) -> "Point":
        return cls(state, locks, np.ones((len(state.bets), HANDS)))

    @property
    def weights(self) -> Floats:
        """The range of the seat to act."""
        weights: Floats = self.ranges[self.state.seat]
        return weights

    @property
    def deals(self) -> Floats:
        """How often the seat to act holds each hand, with the others' blockers. It adds up to 1."""
        others = [seat for seat in self.state.in_hand if seat != self.state.seat]
        unblocked = self.ranges[others] @ matchups().dealt
        deals: Floats = (
            self.weights
            * hand_chances()
            * (unblocked / unblocked.max(axis=1)[:, None]).prod(axis=0)
        )
        if not deals.any():
            raise NoAnswerError(
                f'the ranges that play "{words_of(self.state)}" cannot all be dealt'
            )
        return deals / deals.sum()

    def answer(self) -> Answer:
        """The decision of the seat to act, with its usual actions."""
        return self._answer_in(self._solution_with(self.locks.usual(self.state)))

    def gains_of(self, action: Action) -> Floats:
        """What each hand gains by an action, usual or not."""
        usual = self.locks.usual(self.state)
        if action.move is Move.FOLD or action in usual:
            answer = self.answer()
        elif solution := self.taking(action).solution:
            answer = self._answer_in(solution)
        else:
            is_locked = self.locks.hands_taking(self.state, action) is not None
            assumed = None if is_locked else (action, typical_hands(self.state, action).tobytes())
            answer = self._answer_in(self._solve(with_action(usual, action), assumed))
        gains: Floats = answer.gains[answer.actions.index(action)]
        return gains

    def taking(self, action: Action) -> Taking:
        state, usual = self.state, self.locks.usual(self.state)
        if (locked := self.locks.hands_taking(state, action)) is not None:
            return Taking(locked, None)
        if action.move in RAISES:
            alone = [each for each in usual if each.move not in RAISES] + [action]
            tries = [(with_action(usual, action), VERY_RARE), (alone, VERY_RARE)]
            tries = tries if action in usual or action.move is Move.RAISE else tries[1:]
        elif action.move is Move.FOLD:
            tries = [(usual, 0)]
        else:
            least = RARE if action.to < state.stack else VERY_RARE
            tries = [(usual, least)] if action in usual else []
        for actions, least in tries:
            answer = self._answer_in(solution := self._solution_with(actions))
            hands = answer.strategy[answer.actions.index(action)]
            if hands @ self.deals >= least:
                return Taking(hands, solution)
        return Taking(typical_hands(state, action), None, is_assumed=True)

    def after(self, action: Action) -> "Point":
        """A fold needs no solve, as the cards that are folded are left out."""
        state = self.state.after(action)
        if action.move is Move.FOLD:
            return replace(self, state=state)
        hands, solution, is_assumed = self.taking(action)
        ranges = self.ranges.copy()
        ranges[action.seat] *= hands
        if not ranges[action.seat].any():
            raise NoAnswerError(f'no hand plays "{words_of(state)}", so there is nothing to answer')
        assumed = self.assumed | {action} if is_assumed else self.assumed
        return Point(state, self.locks, ranges, solution, assumed)

    def _solution_with(self, actions: list[Action]) -> SolvedTree:
        """The one in hand if it offers just these actions here, and otherwise a new one."""
        known = self.solution and self.solution.at(self.state)
        if self.solution and known and list(known.actions[1:]) == actions:
            return self.solution
        return self._solve(actions)

    def _solve(
        self, actions: list[Action], assumed: tuple[Action, bytes] | None = None
    ) -> SolvedTree:
        ranges = self.ranges.tobytes()
        return solved(PreflopQuestion(self.state, tuple(actions), ranges, self.locks, assumed))

    def _answer_in(self, solution: SolvedTree) -> Answer:
        return solution.answers[self.state.line, self.state.seat]
