"""Solving one tree within the budget, once for all the cells that ask about it."""

from typing import NamedTuple

import numpy as np

from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import NoAnswerError
from foldeq_xl.solvers.preflop.betting import RAISES, Action, Line, State
from foldeq_xl.solvers.preflop.endings import ThreeAllIn, kind_of
from foldeq_xl.solvers.preflop.layout import Layout
from foldeq_xl.solvers.preflop.learning import (
    CHECKS,
    WORST_GAP,
    FreeActions,
    MeasuredStrategy,
    MirrorDescent,
)
from foldeq_xl.solvers.preflop.locks import Locks, check_shares
from foldeq_xl.solvers.preflop.play import Payoffs
from foldeq_xl.solvers.preflop.tree import Tree
from foldeq_xl.solvers.table.showdowns import HANDS

_ADVICE = (
    "start the spot at a later seat, lock the range of the first player in, "
    "or group others into fewer rows"
)


class PreflopQuestion(NamedTuple):
    """All that a solution depends on."""

    root: State
    actions: tuple[Action, ...]
    """Those on offer at the root, other than folding."""
    ranges: bytes
    """Each seat's weight for each hand, at the root."""
    locks: Locks
    assumed: tuple[Action, bytes] | None = None
    """An action at the root, and the hands that are taken to play it."""


class Answer(NamedTuple):
    """One solved decision. Arrays have a row for each action, and a column for each hand."""

    actions: tuple[Action, ...]
    """The fold comes first."""
    strategy: Floats
    gains: Floats
    """Against folding."""
    folds_won: Floats
    """How often a raise takes the pot at once."""


class SolvedTree(NamedTuple):
    answers: dict[tuple[Line, int], Answer]
    """By the line and the seat to act. Lean decisions have none."""
    gap: float

    def at(self, state: State) -> Answer | None:
        return self.answers.get((state.line, state.seat))


def solved(question: PreflopQuestion) -> SolvedTree:
    solution = SOLVES(question)
    if not solution.gap <= WORST_GAP:
        raise NoAnswerError(
            f"this game did not settle: a player could still gain {solution.gap:.1%} of the pot"
        )
    return solution


def _solve(question: PreflopQuestion) -> SolvedTree:
    root, actions, ranges, locks, _ = question

    def adjust(state: State, usual: list[Action]) -> list[Action]:
        return list(actions) if state is root else locks.offered(state, usual) if locks else usual

    tree = Tree(root, adjust)
    work = step_work(tree)
    budget.spend(20 * work)
    budget.check(CHECKS[0] * work, _ADVICE)
    layout, entering = Layout(tree), np.frombuffer(ranges).reshape(-1, HANDS)
    free_actions = FreeActions(layout, _locked_rows(question, layout, entering))
    found = MirrorDescent(Payoffs(layout, entering), free_actions).solve(work)
    return SolvedTree(_answers(layout, found), found.gap)


def step_work(tree: Tree) -> float:
    three_way = sum(kind_of(ending.state) is ThreeAllIn for ending in tree.endings)
    work = 180 + 3.6 * len(tree.decisions) + (120 + 14 * three_way if three_way else 0)
    return work * (1.4 if tree.decisions[0].state.game.stakes else 1)


def _locked_rows(question: PreflopQuestion, layout: Layout, entering: Floats) -> dict[int, Floats]:
    locked: dict[int, Floats] = {}
    reach = np.concatenate([np.ones((layout.ranges, HANDS)), entering])
    for place, decision in enumerate(layout.tree.decisions if question.locks else ()):
        state, rows = decision.state, layout.rows_of(place)
        shares = [question.locks.hands_taking(state, action) for action in decision.actions]
        held = reach[layout.range_at(decision, state.seat)]
        if any(each is not None for each in shares):
            check_shares(state, shares[state.can_check :], held)
        left = 1 - sum(each for each in shares if each is not None)
        for number, (row, hands) in enumerate(zip(rows, shares, strict=True)):
            if hands is not None:
                locked[row] = hands
            if number:
                reach[row] = held * (left if hands is None else hands)
    if question.assumed:
        action, assumed = question.assumed
        rows = layout.rows_of(0)
        left = 1 - sum(locked.get(row, 0) for row in rows)
        locked[rows[1 + question.actions.index(action)]] = np.frombuffer(assumed) * left
    return locked


def _answers(layout: Layout, found: MeasuredStrategy) -> dict[tuple[Line, int], Answer]:
    tree, answers = layout.tree, {}
    following = {each.reached_by: place for place, each in enumerate(tree.decisions)}
    uncontested = {each.reached_by for each in tree.endings if len(each.state.in_hand) == 1}
    for place, decision in enumerate(tree.decisions):
        if decision.is_lean:
            continue
        rows = layout.rows_of(place)
        folds_won = np.zeros((len(rows), HANDS))
        for number, action in enumerate(decision.actions):
            edge = place, number
            while action.move in RAISES and edge in following:
                edge = following[edge], 0
            if action.move in RAISES and edge in uncontested:
                before, after = found.play.chances_of([rows[number], layout.row_of(edge)])
                folds_won[number] = np.minimum(after / before, 1)
        values = found.values[rows].astype(np.float64)
        strategy = found.strategy[rows].astype(np.float64).round(6) + 0.0
        answer = Answer(tuple(decision.actions), strategy, values - values[0], folds_won)
        answers[decision.state.line, decision.state.seat] = answer
    return answers


SOLVES = budget.SharedSolves(_solve, keep=256, advice=_ADVICE)
