"""The decisions that can follow one decision, cut down to those that matter to it.

While at most two players are in the pot, each has every usual action. Beyond that the tree is
*lean*: it only has to tell the first two what a third player may do to them. A question about a
lean decision gets a tree of its own, which starts there.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from foldeq_xl.solvers.preflop.betting import RAISES, Action, Move, State

Adjust: TypeAlias = Callable[[State, list[Action]], list[Action]]
"""Changes the actions, other than folding, that are on offer at a decision."""
Edge: TypeAlias = tuple[int, int]
"""A decision's place in `Tree.decisions`, and an action's place in it. Folding is 0."""
START: Edge = (-1, 0)

_MOST_CALLERS = 2


class TreeDecision(NamedTuple):
    state: State
    actions: Sequence[Action]
    """The fold comes first, even where a check makes it pointless."""
    reached_by: Edge
    last_actions: tuple[Edge, ...]
    """Each seat's latest action, or `START`."""
    is_lean: bool


class Ending(NamedTuple):
    state: State
    reached_by: Edge
    last_actions: tuple[Edge, ...]


class _Leanness(NamedTuple):
    """What has been done at lean decisions so far."""

    actions: int = 0
    raises: int = 0
    newcomers: int = 0


class Tree:
    """In chips a fold is worth the same whatever follows, so the first seat's fold ends it."""

    def __init__(self, root: State, adjust: Adjust) -> None:
        self.decisions: list[TreeDecision] = []
        self.endings: list[Ending] = []
        self.after_folds: dict[int, slice] = {}
        """By decision: the endings that can follow its fold, if that is played out."""
        self._root, self._adjust = root, adjust
        self._grow(root, START, (START,) * len(root.bets), _Leanness())

    def _grow(self, state: State, edge: Edge, last: tuple[Edge, ...], lean: _Leanness) -> None:
        while state.waiting:
            seat, entered = state.seat, state.entered
            is_lean = edge != START and (lean.actions > 0 or len(entered | {seat}) > 2)
            actions = self._lean_actions(state, entered, lean) if is_lean else usual_actions(state)
            if actions := self._adjust(state, actions):
                break
            state = state.after(state.stay() if state.can_check else state.fold())
        else:
            self.endings.append(Ending(state, edge, last))
            return

        place = len(self.decisions)
        self.decisions.append(TreeDecision(state, [state.fold(), *actions], edge, last, is_lean))
        if not state.can_check and (place or state.game.stakes):
            first, rest = len(self.endings), lean if place else _Leanness(actions=1)
            self._grow(state.after(state.fold()), (place, 0), last, rest)
            self.after_folds[place] = slice(first, len(self.endings))
        for number, action in enumerate(actions, 1):
            after = lean
            if is_lean and (entered or seat == self._root.seat):
                is_raise, is_new = action.move in RAISES, seat not in entered
                after = _Leanness(lean.actions + 1, lean.raises + is_raise, lean.newcomers + is_new)
            taken = (*last[:seat], (place, number), *last[seat + 1 :])
            self._grow(state.after(action), (place, number), taken, after)

    def _lean_actions(self, state: State, entered: set[int], lean: _Leanness) -> list[Action]:
        seat, stay, raises = state.seat, state.stay(), state.usual_raises()
        if not entered:  # the first seat has folded, and it only matters what that is worth
            return usual_actions(state)
        callers, is_raised = state.callers, bool(state.raisers)
        has_room = callers < _MOST_CALLERS or not is_raised or seat == self._root.seat
        if seat in entered:
            since = {action.seat for action in state.line if action.move in RAISES}
            was_in = seat in since or state.bets[seat] > state.game.blind or len(state.raisers) == 1
            goes_on = was_in if lean.raises < 2 else seat == state.raisers[-2]
            if not (has_room and (goes_on or seat == self._root.seat)):
                return []
            return [stay, *([] if callers else raises[-1:] if lean.actions else raises[:1])]
        closes = seat == state.in_hand[-1] and len(state.raisers) < 2
        if lean.newcomers:
            return [stay] if closes and has_room and raises and not lean.raises else []
        may_call = closes or not raises or (len(state.raisers) == 1 and not callers)
        return [stay] * (may_call and has_room) + raises[:1]


def usual_actions(state: State) -> list[Action]:
    """Every action but folding that a solved game offers. First in, only a small blind may limp."""
    stay, raises = state.stay(), state.usual_raises()
    is_open_limp = bool(raises) and not state.line and stay.move is Move.CALL
    may_limp = len(state.in_hand) == 2 and (len(state.bets) == 2 or not state.game.rake)
    return raises if is_open_limp and not may_limp else [stay, *raises]
