"""Solving a game within the budget, once for all the cells that ask about it."""

from collections.abc import Mapping

import numpy as np

from foldeq_xl.core import budget
from foldeq_xl.core.errors import NoAnswerError
from foldeq_xl.solvers.engine.game import TwoPlayerGame
from foldeq_xl.solvers.engine.regrets import RegretLearner
from foldeq_xl.solvers.engine.tree import ChanceNode, DecisionNode, Lock, Node, TerminalNode
from foldeq_xl.solvers.postflop.betting import Player, State
from foldeq_xl.solvers.postflop.buckets import bucketed_streets
from foldeq_xl.solvers.postflop.locks import check_locks, lock_decisions
from foldeq_xl.solvers.postflop.plans import FLOP_STEPS, Plan, PostflopQuestion
from foldeq_xl.solvers.postflop.settling import Training
from foldeq_xl.solvers.postflop.solution import Solution
from foldeq_xl.solvers.postflop.streets import LikeRivers, Streets

_DRAFT_MARGIN = 0.75
"""A draft is solved to this share of the target, as it loses a little on the real cards."""
_FLOP_AIM = 0.7
"""As a share of the target."""


def solved(question: PostflopQuestion) -> Solution:
    plan = Plan.of(question)
    budget.check(plan.usual_work, question.advice)  # even if a solution is kept
    solution = SOLVES(question, advice=question.advice)
    if not solution.exploitability <= plan.target:
        raise NoAnswerError(
            f"the solver came within {solution.exploitability:.3%} of the pot, short of "
            f"{plan.target:.2%}; use smaller bet_sizes, or {question.advice}"
        )
    return solution


def _solve(question: PostflopQuestion) -> Solution:
    plan, hands = Plan.of(question), question.hands()
    budget.spend(plan.setup_work)
    locks: Mapping[State, Lock] = lock_decisions(question.locks, hands)
    tree = _tree_from(State(question.rules), locks)
    oop, ip = (
        np.asarray(np.bincount(k.of_hand, w), float)
        for k, w in zip(hands.kinds, hands.weights, strict=True)
    )
    if plan.detail:
        streets = bucketed_streets(hands, plan.detail)
    else:
        streets = Streets.exact(hands, plan.rows)
    game = TwoPlayerGame(tree, (oop, ip), *streets)
    check_locks(locks, game, hands)

    if len(hands.board) == 3 and len(game.rounds) > 1:
        training = Training(RegretLearner(game), plan.step_work, plan.most_steps)
        return Solution.of_flop(game, hands, *training.until(_FLOP_AIM * plan.target, FLOP_STEPS))
    if plan.draft_share < 1:
        rivers = LikeRivers(hands)
        draft = RegretLearner(
            TwoPlayerGame(tree, (oop, ip), *rivers.streets(streets, plan.rows[-1]))
        )
        training = Training(draft, plan.draft_share * plan.step_work, plan.most_steps)
        training.until(_DRAFT_MARGIN * plan.target)
        learner = draft.carried_to(game, [slice(None), slice(None), *rivers.columns])
    else:
        learner = RegretLearner(game)
    training = Training(learner, plan.step_work, plan.most_steps)
    return Solution(game, hands, *training.until_fit_to_show(plan.target))


def _tree_from(state: State, locks: Mapping[State, Lock]) -> Node:
    """The betting as a tree for the engine, with each decision named by its state.

    Payoffs are what is collected, less what is added, less half the starting pot, which makes them
    zero-sum. Where no betting is left, the cards to come are counted in the hands' margins.
    """
    if options := state.options():
        children = [_tree_from(state.after(action), locks) for action in options]
        return DecisionNode(state, state.player, children, locks.get(state))
    if state.has_fold:
        won = 0.5 + state.put_in(state.player.other)
        return TerminalNode(fixed=won if state.player is Player.OOP else -won)
    if (dealt := state.next_street()) and dealt.options():
        return ChanceNode(_tree_from(dealt, locks), state.pot / 2)
    return TerminalNode(stake=state.pot / 2)


SOLVES = budget.SharedSolves(_solve, keep=32)
