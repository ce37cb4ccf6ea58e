"""Players who follow the solvers, at 1/2. They use their own bet sizes, and not the review's."""

from functools import cache

import numpy as np

from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.cards.strength import starting_hand
from foldeq_xl.solvers.postflop.spot import Spot
from foldeq_xl.solvers.preflop.api import follow, preflop_range
from foldeq_xl.solvers.preflop.betting import Move
from foldeq_xl.solvers.preflop.game import read_game
from tests.review.scripts import SIX, seen

DECK = [rank + suit for rank in "AKQJT98765432" for suit in "cdhs"]
_ORDER = (*SIX[3:], *SIX[:3])


def before_the_flop(rng, depth):
    """One hand, as each player who acted saw it. Any flop is checked down."""
    cards = rng.sample(DECK, 17)
    holes = {seat: cards[2 * place : 2 * place + 2] for place, seat in enumerate(_ORDER)}
    line, deeds = (), []
    while (state := _point(depth, line).state).waiting:
        seat, (actions, shares, *_) = _ORDER[state.seat], _answer(depth, line)
        hand = HAND_NAMES.index(starting_hand(tuple(holes[seat])))
        (action,) = rng.choices(actions, shares[:, hand] + 1e-12)
        chips = {
            Move.FOLD: "folds",
            Move.CHECK: "checks",
            Move.CALL: f"calls {2 * (action.to - state.bets[state.seat]):g}",
        }
        deeds.append(f"{seat} {chips.get(action.move, f'to {2 * action.to:g}')}")
        line += (action,)
    details = {"board": " ".join(cards[12:]), "stacks": dict.fromkeys(SIX, 2 * depth)}
    return [
        seen(", ".join(deeds), seat, cards=" ".join(holes[seat]), **details)
        for seat in dict.fromkeys(_ORDER[action.seat] for action in line)
    ]


@cache
def _point(depth, line):
    if line:
        return _point(depth, line[:-1]).after(line[-1])
    return follow("UTG", read_game(f"6 max {depth}bb", ()), (), ends_in_action=False)[0]


@cache
def _answer(depth, line):
    return _point(depth, line).answer()


def after_the_flop(rng):
    """A pot in which the big blind calls the button's 2.5bb open, as each of them saw it."""
    game, names = "6 max 100bb", ("BB", "BTN")
    ranges = [preflop_range(spot, game) for spot in ("BTN raise 2.5, BB call", "BTN raise 2.5")]
    board, holes = rng.sample(DECK, 5), []
    pot, stack, streets = 11.0, 195.0, ["BTN to 5, BB calls 3"]
    for size in (3, 4, 5):
        spot = Spot((size,), *ranges, "".join(board[:size]), pot, stack, "33%, 75%", 3, (), "66%")
        if not holes:
            holes.append(_drawn(rng, spot.strategy(""), board))
            holes.append(_drawn(rng, spot.strategy("check"), board + holes[0]))
        steps, deeds, bets = _street(rng, spot, names, holes)
        streets.append(", ".join(deeds))
        pot, stack = pot + sum(bets), stack - bets[0]
        if steps[-1] == "fold" or stack < 1:
            break
        last_turns = sorted((len(steps) - 1, len(steps) - 2), key=lambda turn: turn % 2)
        ranges = [str(spot.range(steps[: turn + 1])) for turn in last_turns]
    return [
        seen(" | ".join(streets), name, cards=" ".join(hole), board=" ".join(board))
        for name, hole in zip(names, holes, strict=True)
    ]


def _drawn(rng, strategy, dead):
    weights = [
        weight * (not any(card in combo for card in dead))
        for combo, weight in zip(strategy.combo, strategy.weight, strict=True)
    ]
    (combo,) = rng.choices(strategy.combo, weights)
    return [combo[:2], combo[2:]]


def _street(rng, spot, names, holes):
    """Its line for the solver, its deeds for a script, and what each player put in."""
    summary, steps, deeds, bets = spot.summary(), [], [], [0.0, 0.0]
    while (here := np.flatnonzero(summary.line == ", ".join(steps))).size:
        player, strategy = len(steps) % 2, spot.strategy(steps)
        (row,) = np.flatnonzero(strategy.combo == "".join(holes[player]))
        (chosen,) = rng.choices(here, [column[row] for column in list(strategy)[5:]])
        steps.append(str(summary.action[chosen]))
        added, move = round(summary.chips[chosen], 2), steps[-1].split()[0]
        added = round(max(bets) - bets[player], 2) if move == "call" else added
        bets[player] += added
        words = {"fold": "folds", "check": "checks", "call": f"calls {added:g}"}
        deeds.append(f"{names[player]} {words.get(move, f'to {bets[player]:g}')}")
    return steps, deeds, bets
