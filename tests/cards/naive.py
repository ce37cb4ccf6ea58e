"""Slow, plain poker that shares no code with the engine, to check it against."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import prod

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
SHAPES = {
    (2, 1, 1, 1): PAIR,
    (2, 2, 1): TWO_PAIR,
    (3, 1, 1): TRIPS,
    (3, 2): FULL_HOUSE,
    (4, 1): QUADS,
}


def split(text):
    return [text[place : place + 2] for place in range(0, len(text), 2)]


@cache
def _five(ranks, is_flush):
    groups = sorted(((n, RANKS.index(rank)) for rank, n in Counter(ranks).items()), reverse=True)
    shape, order = zip(*groups, strict=True)
    if shape in SHAPES:
        return SHAPES[shape], order
    if order == (12, 3, 2, 1, 0):
        order = (3, 2, 1, 0, -1)
    if order[0] - order[4] == 4:
        return (STRAIGHT_FLUSH if is_flush else STRAIGHT), order
    return (FLUSH if is_flush else HIGH_CARD), order


def best_hand(cards):
    """The category and the ranks, most telling first, of the best five among five or more."""
    return max(
        _five("".join(five)[::2], len(set("".join(five)[1::2])) == 1)
        for five in combinations(sorted(cards), 5)
    )


def shares(hands, board, dead=""):
    """Known hands' shares of the pot, by dealing every runout."""
    gone = split("".join(hands) + board + dead)
    runouts = list(combinations([card for card in DECK if card not in gone], 5 - len(board) // 2))
    won = [0.0] * len(hands)
    for runout in runouts:
        values = [_showdown(hand + board + "".join(runout)) for hand in hands]
        for seat, value in enumerate(values):
            won[seat] += (value == max(values)) / values.count(max(values)) / len(runouts)
    return won


@cache
def _showdown(text):
    return best_hand(split(text))


def deals(ranges, gone=""):
    """Each deal from ranges given as {combo: weight}, with its weight."""
    for hands in product(*ranges):
        cards = split("".join(hands) + gone)
        if len(set(cards)) == len(cards):
            yield hands, prod(weights[hand] for weights, hand in zip(ranges, hands, strict=True))


def equities(ranges, board, dead=""):
    played = [(shares(hands, board, dead), weight) for hands, weight in deals(ranges, board + dead)]
    total = sum(weight for _, weight in played)
    return [sum(won[seat] * w for won, w in played) / total for seat in range(len(ranges))]


def random_range(random, cards, size):
    """Weighted combos of these cards. Few cards make for many blockers."""
    chosen = random.sample(list(combinations(cards, 2)), size)
    return {first + second: random.choice([1, 1, 0.5, 0.37, 0.02]) for first, second in chosen}


def text(weights):
    return ",".join(f"{combo}:{weight}" for combo, weight in weights.items())
