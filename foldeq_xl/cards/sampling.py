"""Equity for any number of ranges from random deals, where there are too many to list.

Only the generator's raw bits are used, from one seed. numpy promises that those never change,
so a cell shows the same figure on every recalculation and every machine.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.cards.deck import Cards, Indexes, combos
from foldeq_xl.cards.heads_up import whole_weights
from foldeq_xl.cards.runouts import ListedRunouts, ShuffledBoards, random_words
from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats

STANDARD_ERROR = 0.001
SEED = 52
EMPTY_BATCHES = 8
"""After so many batches with no deal, there is taken to be none."""
SMALLER = "use fewer players, or ranges that overlap less"

_BATCH = 2048
_MAX_DEALS = 200 * _BATCH
_GIVE_UP = 2_000_000
"""The work after which `_deal_in_turn` stops, and the error is left as it is."""
_WORK_PER_PLAYER, _WORK_PER_CARD = 315, 21
"""In each batch: a player's fixed cost, and what `_deal_in_turn` adds for each card of a range."""
_URN = 1 << 13
_ATTEMPTS = 1 << 14
_POOR_ACCEPTANCE = 0.05
_WORST_ACCEPTANCE = 0.005


class _Deals(NamedTuple):
    held: Indexes
    """A row of combos for each player."""
    weights: Floats
    """How likely each deal is, over how likely it was to be drawn, up to a constant."""
    heaviest: float
    """The largest weight that a deal could have, whether or not one so heavy was drawn."""


class Tally:
    """Running sums over weighted deals, for each player's equity and its standard error.

    The error allows for the heaviest deal that could still come. Without that, uneven weights can
    hide most of the probability in deals that are never drawn, while the rest look like certainty.
    """

    def __init__(self, ranges: Sequence[NDArray[np.generic]]) -> None:
        # Players with the same range have the same equity, so their results are averaged.
        alike = np.array([[np.array_equal(one, other) for other in ranges] for one in ranges])
        self._pooled = alike / alike.sum(axis=1)
        self._total, self._squares, self._heaviest = 0.0, 0.0, 0.0
        self._won, self._cross, self._won_squares = np.zeros((3, len(ranges)), dtype=np.float64)

    def add(self, pots: Floats, weights: Floats, heaviest: float) -> None:
        """Count deals. ``pots`` has a row for each player: their share of each, by its weight."""
        pots = self._pooled @ pots
        self._total += float(weights.sum())
        self._squares += float(weights @ weights)
        self._heaviest = max(self._heaviest, heaviest)
        self._won += pots.sum(axis=1)
        self._cross += pots @ weights
        self._won_squares += (pots * pots).sum(axis=1)

    def estimate(self) -> Floats | None:
        """A row of equity and standard error for each player; None until a deal has counted."""
        if not self._total:
            return None
        equity = self._won / self._total
        spread = self._won_squares - 2 * equity * self._cross + equity**2 * self._squares
        spread += (self._heaviest / 2) ** 2
        return np.column_stack([equity, np.sqrt(spread.clip(0)) / self._total])


def sampled_equities(ranges: Sequence[Floats], board: Cards, dead: Cards) -> Floats | None:
    """A row of equity and standard error for each player; None if no deal can be found."""
    random, tally = np.random.PCG64(SEED), Tally(ranges)
    runouts = ListedRunouts(ranges, board, dead) if board else ShuffledBoards(dead)
    for batch, (held, weights, heaviest) in enumerate(_deals(ranges, runouts, random), 1):
        if len(weights):
            shares, played = runouts.play(held, random)
            tally.add(shares * weights, played * weights, heaviest)
        if (estimate := tally.estimate()) is None:
            if batch == EMPTY_BATCHES:
                break
        elif estimate[:, 1].max() <= STANDARD_ERROR:
            break
    return tally.estimate()


def _deals(
    ranges: Sequence[Floats], runouts: ListedRunouts | ShuffledBoards, random: np.random.PCG64
) -> Iterator[_Deals]:
    """Batches of deals, by the quicker `_deal_blind` unless it rejects nearly all of them."""
    urns = [_Urn.of(weights) for weights in ranges]
    first = _deal_blind(urns, _ATTEMPTS, random)
    acceptance, size = first.weights.sum() / _ATTEMPTS, runouts.batch
    if acceptance < _POOR_ACCEPTANCE and isinstance(runouts, ListedRunouts):
        runouts.use_more_runouts()
    if acceptance < _WORST_ACCEPTANCE:
        players = [_Pairs.of(weights) for weights in ranges]
        work = sum(_WORK_PER_PLAYER + _WORK_PER_CARD * len(each.cards) for each in players)
        deal, batches = partial(_deal_in_turn, players), _GIVE_UP // work
    else:
        attempts = round(size / (len(first.weights) / _ATTEMPTS))
        work = len(urns) * (_WORK_PER_PLAYER + attempts // 400)
        deal, batches = partial(_deal_blind, urns, attempts), _MAX_DEALS // size
    for _ in range(batches):
        budget.spend(work, SMALLER)
        yield deal(random)


class _Urn(NamedTuple):
    """A range as equally likely slots, shared among its combos roughly in proportion to weight."""

    held: Indexes
    bits: NDArray[np.int64]
    weights: Floats
    """For each slot, the weight that corrects for rounding to whole slots."""
    heaviest: float

    @classmethod
    def of(cls, weights: Floats) -> "_Urn":
        held = np.flatnonzero(weights)
        due = np.cumsum(whole_weights(weights[held]))
        spare = np.rint(due / due[-1] * (_URN - len(held))).astype(np.intp)
        slots = 1 + np.diff(spare, prepend=0)
        fair = weights[held] / weights.sum() * _URN / slots
        bits = combos().bits[held]
        return cls(held.repeat(slots), bits.repeat(slots), fair.repeat(slots), float(fair.max()))


def _deal_blind(urns: Sequence[_Urn], attempts: int, random: np.random.PCG64) -> _Deals:
    """Draw every player's hand, and throw away the whole deal if two share a card.

    Drawing again for the second player alone would favour the first.
    """
    words = random_words(random, (len(urns), attempts), "<u2")
    slots = (words & np.uint16(_URN - 1)).astype(np.intp)
    either, both = np.zeros((2, attempts), dtype=np.int64)
    for urn, drawn in zip(urns, slots, strict=True):
        bits = urn.bits.take(drawn)
        either |= bits
        both += bits
    draws = list(zip(urns, slots.take(np.flatnonzero(either == both), axis=1), strict=True))
    return _Deals(
        np.array([urn.held.take(drawn) for urn, drawn in draws]),
        reduce(np.multiply, (urn.weights.take(drawn) for urn, drawn in draws)),
        prod(urn.heaviest for urn in urns),
    )


class _Pairs(NamedTuple):
    """A range as a table of first cards by second cards."""

    cards: Indexes
    held: Indexes
    weights: Floats
    is_even: bool
    """Whether all of its combos weigh the same."""

    @classmethod
    def of(cls, weights: Floats) -> "_Pairs":
        cards = np.unique(combos().cards[:, weights > 0])
        held = combos().of_cards[np.ix_(cards, cards)]
        pairs = np.triu(whole_weights(weights)[held], 1)
        return cls(cards, held, pairs, bool(pairs[pairs > 0].min() == pairs.max()))


def _deal_in_turn(players: Sequence[_Pairs], random: np.random.PCG64) -> _Deals:
    """Deal each player from the cards left, weighting the deal by how much choice they had."""
    is_left, deals = np.ones((52, _BATCH), dtype=np.bool_), np.arange(_BATCH)
    held, weights = np.zeros((len(players), _BATCH), np.intp), np.ones(_BATCH, dtype=np.float64)
    # The weight if every combo left had the largest weight.
    room = np.ones(_BATCH, dtype=np.float64)
    for seat, (cards, index, pairs, is_even) in enumerate(players):
        choices = is_left[cards].astype(np.float64)
        first, left = _pick(choices * (pairs @ choices), random)
        second, _ = _pick(choices * pairs.T.take(first, axis=1), random)
        held[seat] = index[first, second]
        is_left[cards[first], deals] = is_left[cards[second], deals] = False

        weights *= left / pairs.sum()
        if not is_even:
            left = (choices * (np.sign(pairs) @ choices)).sum(axis=0) * pairs.max()
        room *= np.minimum(left / pairs.sum(), 1)
    alive = np.flatnonzero(weights)
    return _Deals(held.take(alive, axis=1), weights[alive], float(room[alive].max(initial=0)))


def _pick(weights: Floats, random: np.random.PCG64) -> tuple[Indexes, Floats]:
    """Draw a row for each column, in proportion to its weights.

    Returns the rows and the columns' sums. ``weights`` is overwritten.
    """
    for above, row in pairwise(weights):  # several times quicker than `cumsum`
        row += above
    points = weights[-1] * (random_words(random, weights.shape[1:], "<u4") / 2.0**32)
    return (weights[:-1] <= points).sum(axis=0, dtype=np.uint8).astype(np.intp), weights[-1]
