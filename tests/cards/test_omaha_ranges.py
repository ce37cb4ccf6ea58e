"""Omaha range text, against a plain look at each of the 270,725 hands."""

import random
from collections import Counter
from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import pytest

from foldeq_xl import DomainError, WrongKindError, omaha_percent, range_equity
from foldeq_xl.cards.deck import CARD_NAMES
from foldeq_xl.cards.omaha.ranges import read_range
from foldeq_xl.cards.omaha.ranking import classes
from tests.cards.naive import DECK
from tests.tools import marked

HANDS = comb(52, 4)


def shape(letters):
    return sorted(Counter(letters).values())


def has_pair(ranks, among):
    return any(ranks.count(rank) >= 2 for rank in among)


PLAINLY = {
    "*": lambda hand, ranks, suits: True,
    "AA": lambda hand, ranks, suits: ranks.count("A") >= 2,
    "AKQ": lambda hand, ranks, suits: {*"AKQ"} <= {*ranks},
    "AsKs": lambda hand, ranks, suits: "As" in hand and "Ks" in hand,
    "Ass": lambda hand, ranks, suits: "As" in hand and suits.count("s") >= 2,
    "AsA": lambda hand, ranks, suits: "As" in hand and ranks.count("A") >= 2,
    "sA": lambda hand, ranks, suits: any(
        one[1] == "s" and other[0] == "A" for one in hand for other in hand if one != other
    ),
    "sshh": lambda hand, ranks, suits: suits.count("s") == suits.count("h") == 2,
    "QQ+": lambda hand, ranks, suits: has_pair(ranks, "QKA"),
    "44-": lambda hand, ranks, suits: has_pair(ranks, "234"),
    "JJ-99": lambda hand, ranks, suits: has_pair(ranks, "9TJ"),
    "$ds": lambda hand, ranks, suits: shape(suits) == [2, 2],
    "$ss": lambda hand, ranks, suits: shape(suits) == [1, 1, 2],
    "$np": lambda hand, ranks, suits: len({*ranks}) == 4,
    "AA:$ds, JJ!JJJ": lambda hand, ranks, suits: (
        (ranks.count("A") >= 2 and shape(suits) == [2, 2]) or ranks.count("J") == 2
    ),
    "A!K:Q": lambda hand, ranks, suits: "A" in ranks and "K" not in ranks and "Q" in ranks,
    "(A,K)$np!(Q,cc)": lambda hand, ranks, suits: (
        {*"AK"} & {*ranks} and len({*ranks}) == 4 and "Q" not in ranks and suits.count("c") < 2
    ),
}


@cache
def every_hand(deck):
    hands = combinations(deck, 4)
    return [(hand, "".join(hand)[::2], "".join(hand)[1::2]) for hand in hands]


def count(hands, dead=""):
    return round(omaha_percent(hands, dead) * comb(52 - len(dead) // 2, 4))


@pytest.mark.parametrize("cards", [22, *marked("slow", 52)])
@pytest.mark.parametrize("text", PLAINLY)
def test_a_range_holds_the_hands_that_a_plain_look_finds(text, cards):
    deck = tuple(DECK[-6:] + random.Random(1).sample(DECK[:-6], cards - 6))
    dead = [card for card in DECK if card not in deck]
    expected = {frozenset(hand[0]) for hand in every_hand(deck) if PLAINLY[text](*hand)}
    held = read_range("hands", text).without(tuple(map(CARD_NAMES.index, dead)))
    assert expected
    assert set(map(frozenset, np.array(CARD_NAMES)[held.cards.T].tolist())) == expected
    assert omaha_percent(text, dead) == len(expected) / comb(cards, 4)


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        ("AA", 6 * comb(48, 2) + 4 * 48 + 1),
        ("aa**", 6_961),
        ("JJ+", 27_628),  # this and the next are published in xiapl's manual
        ("AK", 17_316),
        ("$DS", 6 * comb(13, 2) ** 2),
        ("$np", comb(13, 4) * 4**4),
        ("A♠ 10♥ 9d 8c", 1),
        (["As", "Th", "9d", "8c"], 1),
        ("As,Ks", HANDS - comb(50, 4)),
        ([["AAAA"], [None], [9876.0]], 1 + 4**4),
        (22, 6_961),
        ("AA!A", 0),
        (1, HANDS),
        ("0%", 0),
    ],
)
def test_counts_that_are_derived_or_published(hands, expected):
    assert count(hands) == expected


def test_a_top_share_is_whole_classes_of_that_size():
    assert classes().max() + 1 == 16_432  # the published number of distinct Omaha hands
    assert abs(count("15%") - 0.15 * HANDS) <= 12  # a class has at most 24 hands
    assert count("15%") == count(0.15) == count("15 %") == count("5%") + count("5%-15%")
    assert count("15%:Ass") == count("15%:Acc")


def test_the_ranking_agrees_with_the_books_on_the_best_and_worst_hands():
    assert count("0.1%:AAKK$ds") == count("AAKK$ds") == 6
    assert count("10%:AKQJ$ds") == count("AKQJ$ds") == 36
    assert count("2222!99.9%") == 1


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ("AAxx", "suit variables"),
        ("RROO", "rank variables"),
        ("random", r"type \*"),
        ("$tp", "only macros"),
        ("AA@50", "weights"),
        ("AA:0.5", "weights"),
        (["AA", 0.5], "weights"),
        ("15%6h", "one ranking"),
        ("[A-J][A-J]", "lists"),
        ("AK+", "only spans"),
        ("9876-", "only spans"),
        ("AKs", "tools differ"),
        ("AAds", "tools differ"),
        ("AAKKss", "tools differ"),
        ("AA:ds", "tools differ"),
        ("AA!KK$ds", "needs brackets"),
        ("22,5%", "decimal point"),
        ("AA KK", '"KK": put ","'),
        ("AA(KK)", 'put ","'),
        ("(AA", "no partner"),
        ("AA)", "no partner"),
        ("AA,", "needs hands at its end"),
        ("!AA", 'needs hands before "!"'),
        ("(" * 500, "20 deep"),
        ("AAKKQ", "5 cards"),
        ("AsAs", "As twice"),
        ("101%", "more than 100%"),
        (15, "type 15%"),
        ("", "blank"),
    ],
)
def test_what_is_unsupported_or_in_doubt_is_refused_by_name(hands, cause):
    with pytest.raises((WrongKindError, DomainError), match=cause):
        omaha_percent(hands)


@pytest.mark.parametrize("hand", ["AsAhKsKh", "As Ah Ks Kh 2c", "AAKK", "AKQJds", "AA$ds"])
def test_a_holdem_function_points_to_omaha(hand):
    with pytest.raises(WrongKindError, match="OMAHA_EQUITY"):
        range_equity(hand, "QQ")
