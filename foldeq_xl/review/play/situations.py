"""A decision before the flop as the solver takes it: a table, and a sequence of actions.

Amounts are rounded, and stacks that hardly matter are made equal, so that many hands share one.
"""

from enum import Enum
from functools import lru_cache
from math import log
from typing import NamedTuple, TypeAlias

from foldeq_xl.core.errors import FoldeqError
from foldeq_xl.core.positions import SMALL_BLIND
from foldeq_xl.review.accounting.replay import Choice, Event
from foldeq_xl.review.play.positions import preflop_order
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.hand import ZERO
from foldeq_xl.solved_games.shapes import Shape
from foldeq_xl.solvers.preflop.betting import Action, Move, State
from foldeq_xl.solvers.preflop.game import read_game
from foldeq_xl.solvers.preflop.spots import words_of
from foldeq_xl.solvers.table.naming import MAX_PLAYERS

_DEPTHS = (*range(16, 30, 2), 30, 35, 40, 50, 60, 75, 100, 125, 150, 200, 300, 500)
UNSTATED_STACK = 100
_SHORT = 25
"""A player still to act has their own stack only if it is under this, and under hero's."""
_OVERSIZED = 1.6
"""A raise of over this many times the solver's size says little of the range behind it."""

_Steps: TypeAlias = tuple[tuple[int, Choice, float], ...]
"""The seat, choice and bet of each action."""


class Unjudged(Enum):
    """Why a decision has no verdict: as it follows a count, and as it follows "Not judged: "."""

    FREE = "with nothing to call", "there was nothing to call"
    VARIANT = "in a game that is not judged", "only hold'em on one board is judged"
    UNKNOWN_CARDS = "with your cards unknown", "your cards are not known"
    UNUSUAL = "at an unusual table", "the posts, stacks or order of play were unusual"
    AWAY = "in time away", "you seemed to be away"
    PRIZES = (
        "that prizes may excuse",
        "at a final table or late in a satellite, prizes may excuse a tight fold",
    )
    OPPONENTS = (
        "that may pay against these opponents",
        "the findings show that it may pay against these opponents",
    )
    NOT_SOLVED = "that the solver did not get to", "the solver did not get to it"
    FAILED = "that the solver could not settle", "the solver could not settle it"
    MULTIWAY = "in a multiway pot", "three or more players were in the pot"
    RARE_LINE = "after a rare line", "the solver never plays your opponent's line"

    def __init__(self, counted: str, reason: str) -> None:
        self.counted, self.reason = counted, reason

    def __str__(self) -> str:
        return self.counted


class Situation(NamedTuple):
    """As the PREFLOP_ functions take it, but for any rake."""

    spot: str
    game: str
    stacks: tuple[float, ...]
    """Empty if all are the game's depth."""
    shape: Shape
    seats: int
    has_antes: bool
    blind: float
    """The straddle, or 1."""
    price: float
    is_oversized: bool
    """Whether the last raise is far larger than any that the solver would make."""
    last_raise: str
    """The line up to it."""
    did: Action

    @property
    def faces_all_in(self) -> bool:
        return self.last_raise.endswith(Move.ALL_IN.value)


class Seating:
    """One hand's seats and posts, in big blinds."""

    def __init__(self, view: View) -> None:
        self._view, first = view, view.streets[0][0]
        self.order: list[str | None] = [*preflop_order(view.positions)]
        if SMALL_BLIND not in view.positions.values():
            self.order.insert(-1, None)
        *others, small, big = (view.bb(first.in_front.get(name or "", ZERO)) for name in self.order)
        straddle = others[0] if others and others[0] > 1 else 0
        self._is_usual = small <= 1 and 0 < big <= 1 and sum(others) == straddle

        dead = view.ledger.betting.dead
        ante = min(dead.values()) if None not in self.order else ZERO
        self._ante = round(view.bb(ante), 3)
        self._bb_ante = round(
            view.bb(first.pot - sum(first.in_front.values()) - ante * len(dead)), 2
        )
        posts = {"ante": self._ante, "bb ante": self._bb_ante, "straddle": round(straddle, 1)}
        self._posts = "".join(f", {name} {amount:g}" for name, amount in posts.items() if amount)
        self._posts += "" if abs(small - 0.5) < 0.11 else f", sb {small:.1g}"

    def seat_of(self, player: str) -> int:
        return self.order[-MAX_PLAYERS:].index(player)

    def situation(self, turn: int) -> Situation | Unjudged:
        """For the decision at a turn of the betting, by any player."""
        view, order = self._view, self.order
        *earlier, event = events = view.streets[0][: turn + 1]
        spare = len(order) - MAX_PLAYERS
        entered = {each.player for each in earlier if each.choice is not Choice.FOLD}
        if not self._is_usual or not {*event.behind, *entered}.isdisjoint(order[: max(spare, 0)]):
            return Unjudged.UNUSUAL
        order = order[max(spare, 0) :]

        reach = {name: view.bb(event.reach(name)) for name in event.behind}
        own = reach.pop(event.player)
        rivals = [reach[name] for name in entered if name in reach] or reach.values()
        depth = _rounded_stack(min(own, max(rivals)))
        deepest = _rounded_stack(min(own, max(reach.values()))) if depth <= _SHORT else depth
        stacks = [
            min(_rounded_stack(reach[name]), deepest)
            if name in reach and (name in entered or reach[name] < _SHORT)
            else deepest
            for name in order
        ]
        steps = tuple(
            (order.index(each.player), each.choice, _rounded_bet(view, each))
            for each in events
            if each.choice is not Choice.FOLD or each is event
        )
        if len(set(stacks)) > 1 or deepest <= _SHORT:  # the antes count, so put them back
            stacks[-1] += self._bb_ante
            stacks = [round(each + self._ante, 3) for each in stacks]
        return _situation(self._posts, tuple(stacks), steps)


def _rounded_bet(view: View, event: Event) -> float:
    """Infinite for all in."""
    bet = view.bb(event.level)
    if event.added == event.behind[event.player]:
        return float("inf")
    return round(bet, 1) if bet < 2.8 else round(2 * bet) / 2 if bet < 8 else float(round(bet))


@lru_cache(maxsize=1 << 12)
def _rounded_stack(stack: float) -> float:
    if stack == float("inf"):
        return UNSTATED_STACK
    if stack < _DEPTHS[0]:
        return max(round(2 * stack) / 2, 0.5)
    return min(_DEPTHS, key=lambda depth: abs(log(depth / stack)))


@lru_cache(maxsize=1 << 14)
def _situation(posts: str, stacks: tuple[float, ...], steps: _Steps) -> Situation | Unjudged:
    are_equal = len(set(stacks)) == 1
    game = f"{len(stacks)} max" + f" {stacks[0]:g}bb" * are_equal + posts
    stacks = () if are_equal else stacks
    try:
        state = _first_state(game, stacks)
    except FoldeqError:
        return Unjudged.UNUSUAL
    is_oversized, last_raise = False, ""
    for number, (seat, choice, bet) in enumerate(steps, 1):
        while state.waiting and state.seat != seat and not state.can_check:
            state = state.after(state.fold())
        if not state.waiting or state.seat != seat:
            return Unjudged.UNUSUAL
        action = state.fold() if choice is Choice.FOLD else state.stay()
        if choice is Choice.RAISE:
            action = state.raise_to(max(bet, round(state.price + state.least_raise, 2)))
        if number == len(steps):
            break
        if action.move in (Move.RAISE, Move.ALL_IN):
            is_oversized = min(action.to, state.stack) > _OVERSIZED * state.usual_raises()[-1].to
            last_raise = words_of(state.after(action))
        state = state.after(action)
    seats = state.game.seats
    spot = f"{words_of(state)}, {state.game.names[seat]}".lstrip(", ")
    has_antes = seats.ante * len(seats) + seats.bb_ante > 0.4
    table = Shape.of(state), len(seats), has_antes, state.game.blind
    return Situation(spot, game, stacks, *table, state.price, is_oversized, last_raise, action)


@lru_cache(maxsize=1 << 10)
def _first_state(game: str, stacks: tuple[float, ...]) -> State:
    return State.first(read_game(game, stacks))
