"""A game cut into rounds at its deals, and the one walk over it that every calculation uses."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from typing import NamedTuple, TypeAlias

import numpy as np

from foldeq_xl.solvers.engine.sides import DecisionRows, PlayerSide
from foldeq_xl.solvers.engine.tree import (
    ChanceNode,
    Deal,
    DecisionNode,
    Matchups,
    Node,
    TerminalNode,
)
from foldeq_xl.solvers.row_sums import Array, RowSums

PLAYERS = (0, 1)
EVERY = slice(None)

Strategies: TypeAlias = dict[PlayerSide, Array]
Decide: TypeAlias = Callable[[PlayerSide, Array], None]
"""Given what each row wins before the player's next decision of a round, adds what follows."""


class _Point(NamedTuple):
    """A node of a round. Each pair is by player."""

    node: Node
    rows: tuple[int, int]
    """Of the last action."""
    turns: tuple[int, int] = 0, 0


class GameRound:
    """The play between two deals, on every line that comes to it."""

    def __init__(self, roots: Sequence[Node], matchups: Matchups) -> None:
        self.matchups = matchups
        decisions, ends = _lay_out(roots)
        self.sides = [PlayerSide(len(roots), decisions[p], matchups.columns[p]) for p in PLAYERS]
        self._payoffs = [_Payoffs(player, self.sides, ends) for player in PLAYERS]

        deals = [(end.node, end.rows) for end in ends if isinstance(end.node, ChanceNode)]
        self.next_roots = [chance.child for chance, _ in deals]
        self.deal_rows = np.array([rows for _, rows in deals], dtype=np.intp).reshape(-1, 2).T
        """By player: the row at which each line of the next round leaves this one."""
        self.deal_stakes = np.array([[chance.stake] for chance, _ in deals], dtype=np.float32)

    def terminal_values(self, player: int, their_reach: Array) -> Array:
        """What each of a player's rows wins where the game ends before their next decision."""
        payoffs = self._payoffs[player]
        theirs = their_reach.take(payoffs.their_rows, axis=0)
        return payoffs.sums.of(self.matchups.against(player, theirs, payoffs.folds, payoffs.shown))


def _lay_out(roots: Sequence[Node]) -> tuple[list[list[DecisionRows]], list[_Point]]:
    """Each player's decisions in a round, given rows by turn, and the points at which it ends."""
    decisions: list[list[DecisionRows]] = [[], []]
    points, ends = [_Point(root, (line, line)) for line, root in enumerate(roots)], []
    # The players take turns, so going a level at a time keeps each one's turns in order.
    while points:
        ends += [point for point in points if not isinstance(point.node, DecisionNode)]
        level = [(node, a, b) for node, a, b in points if isinstance(node, DecisionNode)]
        points = []
        for node, rows, turns in sorted(level, key=lambda each: len(each[0].children)):
            player, own = node.player, decisions[node.player]
            first = own[-1].rows.stop if own else len(roots)
            its_rows = slice(first, first + len(node.children))
            own.append(
                DecisionRows(
                    node.name, its_rows, turns[player], rows[player], rows[1 - player], node.lock
                )
            )
            turns = turns[0] + 1 - player, turns[1] + player
            for row, child in enumerate(node.children, first):
                points.append(_Point(child, (rows[0], row) if player else (row, rows[1]), turns))
    return decisions, ends


class _Payoffs:
    """What a player wins at a round's terminals."""

    def __init__(self, player: int, sides: Sequence[PlayerSide], ends: Sequence[_Point]) -> None:
        terminals = [
            (end.rows[player], end.rows[1 - player], end.node)
            for end in ends
            if isinstance(end.node, TerminalNode)
        ]
        folds = {row for _, row, end in terminals if end.fixed} or {0}
        shown = {row for _, row, end in terminals if end.stake} or {0}
        rows = [*sorted(folds - shown), *sorted(folds & shown), *sorted(shown - folds)]
        self.their_rows = np.array(rows, dtype=np.intp)
        self.folds, self.shown = slice(len(folds)), slice(-len(shown), None)

        height, columns = sides[player].shape
        terms: list[dict[int, float]] = [{} for _ in range(height)]
        places = {row: place for place, row in enumerate(rows)}
        for own, theirs, end in terminals:
            if end.fixed:
                terms[own][places[theirs]] = -end.fixed if player else end.fixed
            if end.stake:
                terms[own][places[theirs] + len(folds) + len(shown) - len(rows)] = end.stake
        self.sums = RowSums(terms, (len(folds) + len(shown), columns))


def following(strategies: Strategies) -> Decide:
    """Decide as the strategies say."""

    def decide(side: PlayerSide, values: Array) -> None:
        side.follow(strategies[side], values)

    return decide


def best_play(side: PlayerSide, values: Array) -> None:
    for decision in reversed(side.decisions):
        values[decision.before] += decision.best(values[decision.rows])


class TwoPlayerGame:
    def __init__(
        self,
        root: Node,
        ranges: tuple[Array, Array],
        matchups: Sequence[Matchups],
        deals: Sequence[Deal] = (),
    ) -> None:
        """There are matchups for the start, and for after each deal on the longest line."""
        self.ranges, self._deals = ranges, deals
        self.rounds = [GameRound([root], matchups[0])]
        while roots := self.rounds[-1].next_roots:
            self.rounds.append(GameRound(roots, matchups[len(self.rounds)]))
        self.sides = [side for round_ in self.rounds for side in round_.sides]
        self.decisions: dict[Hashable, DecisionRows] = {
            decision.name: decision for side in self.sides for decision in side.decisions
        }
        unblocked, _ = matchups[0].against(0, ranges[1][None], EVERY, EVERY)
        self._pairs = float(unblocked @ ranges[0])

    def first_round(self) -> "TwoPlayerGame":
        """A copy that has let go of the later rounds. It has reaches, but cannot be walked."""
        game = copy(self)
        game.rounds, game.sides, game._deals = self.rounds[:1], self.rounds[0].sides, ()
        game.decisions = {
            decision.name: decision for side in game.sides for decision in side.decisions
        }
        return game

    def reaches(self, player: int, strategies: Strategies, scale: float = 1) -> list[Array]:
        """A player's reach in each round."""
        side = self.rounds[0].sides[player]
        reaches = [side.reach(strategies[side], scale * self.ranges[player])]
        for earlier, deal, round_ in zip(self.rounds, self._deals, self.rounds[1:], strict=False):
            entering = deal.forward(player, reaches[-1].take(earlier.deal_rows[player], axis=0))
            reaches.append(round_.sides[player].reach(strategies[round_.sides[player]], entering))
        return reaches

    def walk(self, player: int, their_reaches: Sequence[Array], decide: Decide) -> list[Array]:
        """A player's values in each round. Later rounds are decided first."""
        later: list[Array] = []
        for number in reversed(range(len(self.rounds))):
            round_, theirs = self.rounds[number], their_reaches[number]
            values = round_.terminal_values(player, theirs)
            if later:
                staked = theirs[round_.deal_rows[1 - player]] * round_.deal_stakes
                won = self._deals[number].back(player, later[0][: len(staked)], staked)
                for row, its_values in zip(round_.deal_rows[player], won, strict=True):
                    values[row] += its_values
            decide(round_.sides[player], values)
            later.insert(0, values)
        return later

    def can_reach(self, player: int) -> list[Array]:
        """Above 0 wherever the locks and the deals do not rule the player out."""
        sides = (round_.sides[player] for round_ in self.rounds)
        every_action = {side: side.share_out(np.ones(side.shape, np.float32)) for side in sides}
        return self.reaches(player, every_action)

    def on_average(self, player: int, values: Sequence[Array]) -> float:
        """What the player wins in an average deal, from the result of a walk."""
        return float(values[0][0] @ self.ranges[player]) / self._pairs

    def value(self, strategies: Strategies) -> float:
        """What player 0 wins in an average deal."""
        return self.on_average(0, self.walk(0, self.reaches(1, strategies), following(strategies)))

    def best_response(self, player: int, strategies: Strategies) -> float:
        """The most that a player can win against the other's strategy, keeping to any locks."""
        values = self.walk(player, self.reaches(1 - player, strategies), best_play)
        return self.on_average(player, values)

    def exploitability(self, strategies: Strategies) -> float:
        """What the two players together could gain by changing strategy."""
        return sum(self.best_response(player, strategies) for player in PLAYERS)
