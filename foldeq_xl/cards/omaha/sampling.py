"""Omaha equity from random deals, repeatably, where there are too many to list."""

from collections.abc import Sequence
from math import comb

import numpy as np

from foldeq_xl.cards.deck import Cards, CardSets, Indexes, card_set
from foldeq_xl.cards.evaluator import Boards, split_pot
from foldeq_xl.cards.omaha.evaluator import strengths
from foldeq_xl.cards.omaha.hands import Hands
from foldeq_xl.cards.runouts import deal_cards, random_places
from foldeq_xl.cards.sampling import EMPTY_BATCHES, SEED, SMALLER, STANDARD_ERROR, Tally
from foldeq_xl.core import budget
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError

_BATCH = 4096
_TRIES = (1, 2, 4, 8, 16, 32, 64, 128, 128)
"""The hands drawn for each range in turn. The later it comes, the fewer of them fit."""
_GIVE_UP = 4_000_000
"""The work after which sampling stops, and the error is left as it is."""
_WORK_PER_DEAL, _WORK_PER_TRY, _WORK_PER_PAIR = 0.3, 0.01, 0.02


def sampled_equities(
    ranges: Sequence[Hands], players: int, size: int, board: Cards, dead: Cards
) -> Floats:
    """A row of equity and standard error for each player.

    The first players hold ``ranges``, and the rest any ``size`` cards.
    """
    random, others = np.random.PCG64(SEED), players - len(ranges)
    tally = Tally([hands.bits for hands in ranges] + [np.empty(0)] * others)
    work = _BATCH * (
        _WORK_PER_DEAL
        + _WORK_PER_TRY * sum(_TRIES[: len(ranges)])
        + _WORK_PER_PAIR * players * comb(size, 2)
    )
    for batch in range(1, int(_GIVE_UP / work)):
        budget.spend(work, SMALLER)
        holes, gone, weights = _deal_ranges(ranges, board + dead, random)
        cards = deal_cards(gone, others * size + 5 - len(board), random)
        *other_holes, runouts = np.split(cards, size * np.arange(1, others + 1))
        boards = Boards.completing(board, runouts)
        made = np.array([strengths(hole, boards) for hole in holes + other_holes])
        wins, winners = split_pot(made)
        tally.add(wins * (weights / winners), weights, weights.max(initial=0))

        if (estimate := tally.estimate()) is None:
            if batch == EMPTY_BATCHES:
                break
        elif (error := estimate[:, 1].max()) <= STANDARD_ERROR:
            break
        else:
            budget.check(min(batch * work * (error / STANDARD_ERROR) ** 2, _GIVE_UP), SMALLER)
    if estimate is None:
        raise DomainError("players can seldom or never be dealt together: they need the same cards")
    return estimate


def _deal_ranges(
    ranges: Sequence[Hands], seen: Cards, random: np.random.PCG64
) -> tuple[list[Indexes], CardSets, Floats]:
    """Each player's cards in a batch of deals, with the cards that are gone and each deal's weight.

    A player takes the first of several draws that fits. Alone, that would favour those dealt
    earlier, so the deal is weighted by the share of draws that fitted.
    """
    gone = np.full(_BATCH, card_set(seen), dtype=np.int64)
    weights, deals = np.ones(_BATCH, dtype=np.float64), np.arange(_BATCH)
    held = []
    for hands, tries in zip(ranges, _TRIES, strict=False):
        drawn = random_places(random, (tries, _BATCH), len(hands.bits))
        fits = hands.bits.take(drawn) & gone == 0
        held.append(drawn[fits.argmax(axis=0), deals])
        gone |= hands.bits.take(held[-1])
        weights *= fits.sum(axis=0, dtype=np.uint8) / tries
    dealt = np.flatnonzero(weights)
    holes = [hands.holes(places[dealt]) for hands, places in zip(ranges, held, strict=True)]
    return holes, gone[dealt], weights[dealt]
