"""A solved game, and the figures that can be read from it at any point of a line."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.deck import Cards
from foldeq_xl.core.domains import Floats
from foldeq_xl.solvers.engine.game import EVERY, PLAYERS, Strategies, TwoPlayerGame, best_play
from foldeq_xl.solvers.engine.sides import PlayerSide
from foldeq_xl.solvers.postflop.betting import Action, State
from foldeq_xl.solvers.postflop.hands import Hands
from foldeq_xl.solvers.postflop.tidying import BLUNDER, DECIMALS, losses, rounded, unblocked
from foldeq_xl.solvers.row_sums import Array

_HALF_POT = 0.5
"""What the engine's payoffs leave out."""


class HandFigures(NamedTuple):
    """For each hand of the player to act, against the opponent's range on that line."""

    weight: Array
    equity: Array
    """NaN, as is `ev`, if the hand meets this line too rarely for its play to converge."""
    ev: Array
    """In starting pots, from here on."""
    strategy: Array
    """A row for each action."""
    action_evs: Array
    """The same. NaN if the opponent never plays this line against the hand."""


class _Values(NamedTuple):
    """A player's, by street."""

    won: list[Array]
    against: list[Array]
    """The opponent's reach from which they were worked out."""


class Solution:
    """A decision on the river of a turn game also needs the card that was ``dealt``."""

    def __init__(
        self, game: TwoPlayerGame, hands: Hands, strategies: Strategies, exploitability: float
    ) -> None:
        self._game, self._strategies = game, strategies
        self.hands, self.exploitability = hands, exploitability
        self._values: dict[int, _Values] = {}

    @classmethod
    def of_flop(
        cls, game: TwoPlayerGame, hands: Hands, average: Strategies, exploitability: float
    ) -> "Solution":
        """Keeps only the first street, since no line can go past it."""
        first = game.first_round()
        solution = cls(
            first, hands, rounded({s: average[s] for s in first.sides}, DECIMALS), exploitability
        )
        solution.value = game.value(average) + _HALF_POT
        for player in PLAYERS:
            # The average play says little of hands that seldom get there, so they play their best.
            theirs = game.reaches(1 - player, average)
            solution._values[player] = _Values(game.walk(player, theirs, best_play)[:1], theirs[:1])
        return solution

    @cached_property
    def value(self) -> float:
        """OOP's chips collected less chips added, in starting pots."""
        return self._game.value(self._strategies) + _HALF_POT

    def is_ruled_out(self, state: State, dealt: Cards = ()) -> bool:
        """Whether the locks or the card leave the opponent no hand with which to come here.

        Nothing is then at stake, so the decision was never solved.
        """
        other, faced = state.player.other, self._game.decisions[state].faced
        return not self._can_reach[other][state.street][
            faced, self.hands.columns(other, state.street, dealt)
        ].any()

    def range_taking(self, state: State, action: Action, dealt: Cards = ()) -> Floats:
        """The weight with which each hand comes to a decision and takes an action."""
        row = self._game.decisions[state].rows.start + state.options().index(action)
        return self._weights(state, row, dealt)

    def frequencies(self, state: State) -> Floats:
        """How often each action is taken on the first street, over the deals that get there.

        If the opponent never does, the player's own range gives the weights. If the player never
        does, or the decision is ruled out, the result is NaN.
        """
        if self.is_ruled_out(state):
            return np.full(len(state.options()), np.nan)
        decision, round_, player = self._game.decisions[state], self._game.rounds[0], state.player
        weight = self._reaches[player][0][decision.before]
        deals = (
            weight * unblocked(round_, player, self._reaches[player.other][0][[decision.faced]])[0]
        )
        deals = deals if deals.any() else weight
        strategy = self._strategies[round_.sides[player]][decision.rows]
        return np.minimum(strategy @ deals / (deals.sum() or np.nan), 1)

    def hand_figures(self, state: State, dealt: Cards = ()) -> HandFigures:
        player, street = state.player, state.street
        decision, round_ = self._game.decisions[state], self._game.rounds[street]
        strategy = self._strategies[round_.sides[player]][decision.rows]
        won, against = (each[street] for each in self._values_of(player))
        theirs = np.array(
            [self._reaches[player.other][street][decision.faced], against[decision.faced]]
        )
        shown, valued = unblocked(round_, player, theirs)
        shown, valued = (
            np.where((shown > 0) & (each > 0), each, np.nan) for each in (shown, valued)
        )

        evs = won[decision.rows] / valued + _HALF_POT + state.put_in(player)
        blunders = ((losses(decision, won, valued) > BLUNDER) & (strategy > 0)).any(axis=0)
        ev = np.where(blunders, np.nan, (strategy * evs).sum(axis=0))
        _, margins = round_.matchups.against(player, theirs[:1], EVERY, EVERY)
        equity = np.where(blunders, np.nan, np.clip((1 + margins / shown) / 2, 0, 1))
        columns = self.hands.columns(player, street, dealt)
        figures = (each[..., columns] for each in (equity, ev, strategy, evs))
        return HandFigures(self._weights(state, decision.before, dealt), *figures)

    @cached_property
    def _reaches(self) -> list[list[Array]]:
        return [self._game.reaches(player, self._strategies) for player in PLAYERS]

    @cached_property
    def _can_reach(self) -> list[list[Array]]:
        return [self._game.can_reach(player) for player in PLAYERS]

    def _weights(self, state: State, row: int, dealt: Cards) -> Floats:
        columns = self.hands.columns(state.player, state.street, dealt)
        weights = self._reaches[state.player][state.street][row, columns].astype(np.float64)
        return weights if state.street else weights / self.hands.kinds[state.player].sizes[columns]

    def _values_of(self, player: int) -> _Values:
        """Where a hand never goes it has no strategy to follow, so it plays its best."""
        sides = (round_.sides[player] for round_ in self._game.rounds)
        reaches, theirs = (
            dict(zip(sides, self._reaches[player], strict=True)),
            self._reaches[1 - player],
        )

        def decide(side: PlayerSide, values: Array) -> None:
            for decision in reversed(side.decisions):
                actions, is_there = values[decision.rows], reaches[side][decision.before] > 0
                followed = (self._strategies[side][decision.rows] * actions).sum(axis=0)
                values[decision.before] += np.where(is_there, followed, decision.best(actions))

        if player not in self._values:
            self._values[player] = _Values(self._game.walk(player, theirs, decide), theirs)
        return self._values[player]
