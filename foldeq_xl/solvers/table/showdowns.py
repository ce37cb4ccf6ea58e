"""How two or three starting hands fare against each other, with card removal and ties.

A *result* ranks the hands, with 0 for the best: (1, 0, 1) is a win for the second of three players,
with the other two tied. scripts/build_three_way_table.py builds the tables.
"""

from functools import cache
from importlib.resources import files
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from foldeq_xl.cards.deck import COMBOS, combos
from foldeq_xl.cards.preflop import matchups
from foldeq_xl.core.domains import Floats

HANDS = 169
TWO_WAY_RESULTS = ((0, 1), (0, 0), (1, 0))
TERMS = {"a>b>c": 72, "a=b>c": 20, "a>b=c": 24, "a=b=c": 4}
"""For each kind of three-way result, how many terms are stored."""
_RESULT_OF_EACH_KIND = ((0, 1, 2), (0, 0, 1), (0, 1, 1), (0, 0, 0))
_THREE_HAND_DEALS = COMBOS * 1225 * 1128


class ThreeWay(NamedTuple):
    """A table of every three hands would be too large, so it is stored as a sum of *terms*.

    A term is the product of one factor for each player's hand. The chance that hands a, b and c are
    dealt, and end in each result, is::

        (factors[0, a] * factors[1, b] * factors[2, c]) @ results_of_terms

    A whole range stands in for a hand as ``weights @ factors[player]``.
    """

    results: tuple[tuple[int, ...], ...]
    factors: Floats
    """By player, hand and term."""
    results_of_terms: Floats
    """The weights, by term and result."""


@cache
def hand_chances() -> Floats:
    return np.bincount(combos().hand) / COMBOS


@cache
def two_way() -> Floats:
    """The chance of each deal and result: by result, the first hand and the second."""
    tied = np.zeros((HANDS, HANDS), dtype=np.float64)
    rows, columns = np.triu_indices(HANDS)
    tied[rows, columns] = tied[columns, rows] = _load("ties")
    chances, wins_less_losses = matchups()
    untied = chances * (1 - tied)
    won, lost = (untied + wins_less_losses) / 2, (untied - wins_less_losses) / 2
    return np.array([won, chances * tied, lost])


@cache
def three_way() -> ThreeWay:
    """The 13 results are the four stored kinds, with the players in every order that differs."""
    # Scaled so that the product of three is the chance of dealing those hands' combos.
    scale = np.bincount(combos().hand)[:, None] / _THREE_HAND_DEALS ** (1 / 3)
    by_kind = np.split(_load("three_way") * scale, np.cumsum(list(TERMS.values()))[:-1], axis=2)
    by_result = {
        tuple(kind[player] for player in order): factors[list(order)]
        for kind, factors in zip(_RESULT_OF_EACH_KIND, by_kind, strict=True)
        for order in permutations(range(3))
    }
    results, terms = tuple(by_result), [factors.shape[2] for factors in by_result.values()]
    weights = _with_ties_counted_once(results).repeat(terms, axis=0)
    return ThreeWay(results, np.concatenate([*by_result.values()], axis=2), weights)


def _with_ties_counted_once(results: tuple[tuple[int, ...], ...]) -> Floats:
    """By stored result and true result.

    The table for "a>b>c" also holds the tied deals, settled by drawing lots. So each tie is taken
    back out of the results that the lots could have made of it.
    """
    weights = np.eye(len(results), dtype=np.float64)
    for row, result in enumerate(results):
        if len(set(result)) < 3:
            draws = np.array([_could_be_drawn_from(result, other) for other in results])
            weights[row] -= draws / draws.sum()
    return weights


def _could_be_drawn_from(tied: tuple[int, ...], untied: tuple[int, ...]) -> bool:
    in_order = [rank for _, rank in sorted(zip(untied, tied, strict=True))]
    return len(set(untied)) == 3 and in_order == sorted(tied)


def _load(name: str) -> Any:
    with (files(__package__) / "tables" / f"{name}.npy").open("rb") as file:
        return np.load(file).astype(np.float64)
