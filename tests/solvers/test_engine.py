"""The engine on small games whose answers are published, built here without any of our poker."""

from itertools import permutations

import numpy as np
import pytest
from pytest import approx

from foldeq_xl.solvers import row_sums
from foldeq_xl.solvers.engine import sides
from foldeq_xl.solvers.engine.game import TwoPlayerGame
from foldeq_xl.solvers.engine.regrets import RegretLearner
from foldeq_xl.solvers.engine.tree import ChanceNode, DecisionNode, Lock, TerminalNode


class OneCardEach:
    """Hands from a deck of ranks, on some boards. A pair with the board beats any other."""

    def __init__(self, deck, boards, chance=1.0):
        cards = range(len(deck))
        self._is_free = np.array([[card not in board for card in cards] for board in boards], "f")
        self.columns, self._chance = (self._is_free.size,) * 2, chance
        strength = np.array(
            [[rank + 9 * (rank in [deck[c] for c in board]) for rank in deck] for board in boards]
        )
        apart = np.broadcast_to(1 - np.eye(len(deck)), (len(boards), len(deck), len(deck)))
        self._matrices = apart, np.sign(strength[:, :, None] - strength[:, None]) * apart

    def against(self, player, theirs, folds, shown):
        ranges = theirs.reshape(-1, *self._is_free.shape)
        both = (
            np.einsum("nrt,rot->nro", ranges[rows], matrix)
            for rows, matrix in zip((folds, shown), self._matrices, strict=True)
        )
        return np.vstack(list(both)).reshape(-1, self.columns[0]).astype(theirs.dtype)

    def forward(self, player, reach):
        before = reach.reshape(len(reach), -1, 1, hands := self._is_free.shape[1])
        return (before * self._is_free.reshape(before.shape[1], -1, hands)).reshape(len(reach), -1)

    def back(self, player, values, staked):
        hands = self._is_free.shape[1]
        possible = (values * self._is_free.ravel()).reshape(
            len(values), staked.shape[1] // hands, -1, hands
        )
        return self._chance * possible.sum(axis=2).reshape(staked.shape)


def game_of(root, stages):
    return TwoPlayerGame(root, (np.ones(stages[0].columns[0]),) * 2, stages, stages[1:])


def limit_round(bet, max_bets, put_in, then, line="", name="", locks=()):
    """Each player has ``put_in`` so far. In a line, x checks, b bets or raises, and c calls."""
    player, bets = len(line) % 2, line.count("b")
    if line == "xx" or line.endswith("c"):
        return then(put_in + bet * bets, name + line + "/")
    if line.endswith("f"):
        return TerminalNode(fixed=(put_in + bet * (bets - 1)) * (-1 if player else 1))
    actions = ("fcb" if bets < max_bets else "fc") if bets else "xb"
    children = [limit_round(bet, max_bets, put_in, then, line + a, name, locks) for a in actions]
    return DecisionNode(name + line, player, children, dict(locks).get(name + line))


def showdown(put_in, name):
    return TerminalNode(stake=put_in)


def kuhn(**locks):
    return game_of(limit_round(1, 1, 1, showdown, locks=locks), [OneCardEach([0, 1, 2], [()])])


def solve(game, steps):
    learner = RegretLearner(game)
    for _ in range(steps):
        learner.step()
    return learner.average()


def shares(game, strategies, name, action):
    return strategies[game.sides[len(name) % 2]][game.decisions[name].rows][action]


def test_kuhn_poker():
    """Kuhn (1950). The hands are a jack, a queen and a king."""
    game = kuhn()
    strategies = solve(game, 400)
    assert game.value(strategies) == approx(-1 / 18, abs=1e-4)
    assert 0 <= game.exploitability(strategies) < 1e-3
    jack, queen, king = shares(game, strategies, "", 1)
    assert (queen, king) == approx((0, 3 * jack), abs=0.01)
    assert shares(game, strategies, "xb", 1)[1] == approx(jack + 1 / 3, abs=0.01)
    assert shares(game, strategies, "b", 1) == approx([0, 1 / 3, 1], abs=0.01)
    assert shares(game, strategies, "x", 1) == approx([1 / 3, 0, 1], abs=0.01)


def test_best_responses_to_playing_kuhn_at_random():
    """OpenSpiel's figures: random play is worth 1/8, and exploitable for 11/12 in all."""
    game = kuhn()
    uniform = solve(game, 0)
    assert game.value(uniform) == approx(1 / 8)
    assert game.exploitability(uniform) == approx(11 / 12)


def test_a_lock_is_kept_and_exploited():
    # The second player always calls a bet, and never bets. So the first bets only the king, and
    # wins 2, 0 and -1 with king, queen and jack.
    ones = np.ones(3)
    always = Lock(np.array([0 * ones, ones]), np.array([True, False])[:, None])
    never = Lock(np.zeros((2, 3)), np.array([True, False])[:, None])
    game = kuhn(b=always, x=never)
    strategies = solve(game, 100)
    assert game.value(strategies) == approx(1 / 3, abs=1e-4)
    assert game.exploitability(strategies) == approx(0, abs=1e-4)
    assert list(shares(game, strategies, "b", 1)) == [1, 1, 1]


DECK = [0, 0, 1, 1, 2, 2]


def leduc():
    def second_round(put_in, name):
        return ChanceNode(limit_round(4, 2, put_in, showdown, name=name))

    stages = [OneCardEach(DECK, [()]), OneCardEach(DECK, [(card,) for card in range(6)], 1 / 4)]
    return game_of(limit_round(2, 2, 1, second_round), stages)


def test_best_responses_to_playing_leduc_at_random():
    """OpenSpiel's figures."""
    game = leduc()
    uniform = solve(game, 0)
    assert game.value(uniform) == approx(-0.078125)
    assert game.exploitability(uniform) == approx(4.747222222222222)


@pytest.mark.parametrize("small", [0, 10**6])
def test_leduc_poker(monkeypatch, small):
    """Its value to the first player is -0.0856 (Southey and others' game, by linear programme)."""
    for module in row_sums, sides:  # large games take another route through their sums
        monkeypatch.setattr(module, "SMALL", small)
    game = leduc()
    strategies = solve(game, 300)
    assert 0 <= game.exploitability(strategies) < 0.004
    assert game.value(strategies) == approx(-0.0856, abs=0.0005)
    assert -game.best_response(1, strategies) <= -0.0856 <= game.best_response(0, strategies)


def test_two_deals_in_a_row_are_one_deal_of_two_cards():
    deck = [*DECK, 3, 3]
    start, pairs = OneCardEach(deck, [()]), list(permutations(range(8), 2))
    one_card = OneCardEach(deck, [(card,) for card in range(8)], 1 / 6)

    def game(deals, stages):
        def last_round(put_in, name):
            return deals(limit_round(2, 1, put_in, showdown, name=name))

        return game_of(limit_round(1, 1, 1, last_round), [start, *stages])

    in_turn = game(
        lambda rest: ChanceNode(ChanceNode(rest)), [one_card, OneCardEach(deck, pairs, 1 / 5)]
    )
    at_once = game(ChanceNode, [OneCardEach(deck, pairs, 1 / 30)])
    for steps, tolerance in (0, 1e-6), (60, 0.005):
        results = [(each, solve(each, steps)) for each in (in_turn, at_once)]
        first, second = ((each.value(found), each.exploitability(found)) for each, found in results)
        assert first == approx(second, abs=tolerance)
    assert first[1] < 0.02
