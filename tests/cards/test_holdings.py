import random
from itertools import combinations

import numpy as np
import pytest

from foldeq_xl.cards import range_combos, range_filter
from foldeq_xl.cards.filters import FILTER_WORDS
from foldeq_xl.cards.holdings import describe_holding
from foldeq_xl.cards.ranges import read_range
from foldeq_xl.core.errors import DomainError, WrongKindError
from tests.cards import naive

BIG_HANDS = {
    naive.STRAIGHT: "straight",
    naive.FLUSH: "flush",
    naive.FULL_HOUSE: "full house",
    naive.QUADS: "quads",
    naive.STRAIGHT_FLUSH: "straight flush",
}


def read(text):
    return read_range("hands", text)


@pytest.mark.parametrize(
    ("hole", "board", "made", "draws"),
    [
        ("AsAd", "Ks7d2c", "overpair", ()),
        ("KhQd", "Ks7d2c", "top pair", ()),
        ("QhQd", "Ks7d2c", "underpair", ()),
        ("8h7h", "Ks7d2c", "middle pair", ()),
        ("Ah2h", "Ks7d2c", "bottom pair", ()),
        ("7h7s", "Ks7d2c", "set", ()),
        ("Kh7h", "Ks7d2c", "two pair", ()),
        ("AhQh", "Ks7d2c", "ace high", ()),
        ("QhJh", "Ks7d7c", "no pair", ()),
        ("KhJh", "Ks7d7c", "top pair", ()),
        ("8h7h", "Ks7d7c", "trips", ()),
        ("2h2d", "7s7d7c", "full house", ()),
        ("AhQh", "7s7d7c", "ace high", ()),
        ("7h2h", "KsKd7c2c", "middle pair", ()),
        ("Kh7h", "Ks7d2c2d", "two pair", ()),
        ("3h3d", "KsKd9c9d5h", "no pair", ()),
        ("9h9d", "5s6d7c8h9s", "no pair", ()),
        ("Th2d", "5s6d7c8h9s", "straight", ()),
        ("2s2d", "AsJs9s7s4s", "no pair", ()),
        ("5s2d", "AsJs9s7s4s", "flush", ()),
        ("AhKd", "9s9d9h9c", "ace high", ()),
        ("Jh9h", "Kh7h2c", "no pair", ("flush draw",)),
        ("JsJd", "Kh7h2h3h", "underpair", ()),
        ("9s8s", "7s6d2s", "no pair", ("flush draw", "open-ender")),
        ("9s7h", "Jd8c5h", "no pair", ("open-ender",)),
        ("AsKd", "QhJc2d", "ace high", ("gutshot",)),
        ("As2d", "3h4c9d", "ace high", ("gutshot",)),
        ("2s2d", "6h7c8d9s", "underpair", ()),
        ("Js2d", "6h7c8d9s", "no pair", ("gutshot",)),
        ("9s8s", "7s6d5s", "straight", ("flush draw",)),
        ("9s8s", "7s6d2sKhKd", "no pair", ()),
    ],
)
def test_holdings(hole, board, made, draws):
    assert describe_holding(hole, board) == (made, draws, made not in ("no pair", "ace high"))


def test_made_hands_and_draws_agree_with_a_naive_evaluator():
    rng = random.Random(5)
    decks = [naive.DECK, naive.DECK[::2], naive.DECK[:28]]
    for trial in range(1200):
        cards = rng.sample(decks[trial % 3], rng.choice([5, 6, 7]))
        hole, board = cards[:2], cards[2:]
        made, draws, _ = describe_holding("".join(hole), "".join(board))
        category, ranks = naive.best_hand(cards)

        if category < naive.STRAIGHT:
            pairs = ranks[: 2 if category == naive.TWO_PAIR else min(category, 1)]
            own = {naive.RANKS.index(card[0]) for card in hole} & set(pairs)
            assert (made not in ("no pair", "ace high")) == bool(own)
            assert (made == "two pair") == (len(own) == 2)
            assert (made in ("set", "trips")) == (category == naive.TRIPS and bool(own))
        elif made != BIG_HANDS[category]:
            assert category == naive.QUADS or naive.best_hand(board) == (category, ranks)

        if len(board) < 5 and category < naive.STRAIGHT:
            outs = sum(makes_own_straight(hole, [*board, rank + "?"]) for rank in naive.RANKS)
            assert ("gutshot" in draws, "open-ender" in draws) == (outs == 1, outs > 1)
            suits = [card[1] for card in cards]
            assert ("flush draw" in draws) == any(suits.count(card[1]) == 4 for card in hole)


def makes_own_straight(hole, board):
    def straight(cards):
        ranks = {card[0] for card in cards}
        return max(
            (low for low in range(10) if set("A23456789TJQKA"[low:][:5]) <= ranks), default=-1
        )

    return straight(hole + board) > straight(board)


@pytest.mark.parametrize("board", ["Kh7h2c", "9s8s8d7c", "AsKsQs5s5d"])
def test_filters_use_the_same_definitions(board):
    described = {}
    for hole in combinations([card for card in naive.DECK if card not in naive.split(board)], 2):
        made, draws, _ = describe_holding("".join(hole), board)
        for word in (made, *draws, *["no pair"] * (made == "ace high")):
            described.setdefault(word, []).append("".join(hole))
    for word, holes in described.items():
        assert np.array_equal(read(range_filter("random", board, word)), read(holes)), word


@pytest.mark.parametrize(
    ("keep", "expected"),
    [
        ("sets", 3 * 3),
        ("Two Pairs", 3 * 3 * 3),
        ("overpair", 6),
        ("top pair", 3 * 40),
        ("TPTK", 3 * 4),
        ("top pair+", 120 + 6 + 27 + 9),
        ("top pair or better", 162),
        ("underpairs", 9 * 6),
        ("second pair", 120),
        ("middle pair+", 162 + 120 + 5 * 6),
        ("pair", 3 * 120 + 10 * 6),
        ("pair+", 420 + 27 + 9),
        ("pocket pairs", 10 * 6 + 9),
        ("flush draws", 55),
        ("nut flush draw", 10),
        ("bottom pair with a flush draw", 10),
        ("sets and flush-draws", 9 + 55),
        (["sets", None, "fd"], 9 + 55),
        ("backdoor flush draw", 11 * 38 + 66),
        ("air", 1176 - 456 - 45),
        ("gutshot, straights, full houses, flushes, overcards", 0),
    ],
)
def test_counts_on_a_dry_flop(keep, expected):
    assert range_combos(range_filter("random", "Kh7h2c", keep)) == expected


@pytest.mark.parametrize(
    ("hands", "board", "keep", "expected"),
    [
        ("AK,QJ,T9,A5", "9s8s2d", "overcards", "AK,QJ"),
        ("JTs,QJs,AKs", "9s8s2d", "combo draw", "QsJs,JsTs"),
        ("JTs,QJs,AKs", "9s8s2d", "open-ender+", "JTs,AsKs,QsJs"),
        ("JTs,QJs,AKs", "9s8s2d", "straight draws", "QJs,JTs"),
        ("QJ,AK,K4", "Ts6d2c", "backdoor straight draw", "AK,K4,QJ"),
        ("KsQd,QsJd,KdQs", "As7s2s", "nfd", "KsQd"),
        ("KsQs,QsJs", "As7s2s", "nut flush", "KsQs"),
        ("AA:0.5,QQ", ["Ks", "7d", "2c", None], "overpair", "AA:0.5"),
        ("A7s,88", "7s7d2c", "trips+", "Ah7h,Ac7c"),
    ],
)
def test_filters(hands, board, keep, expected):
    assert np.array_equal(read(range_filter(hands, board, keep)), read(expected))


@pytest.mark.parametrize("word", FILTER_WORDS)
def test_every_listed_word_matches_something(word):
    boards = ("Ts9s8d", "KsQsJs", "9s9dAc")
    assert any(range_filter("random", board, word) != "none" for board in boards)


def test_refusals():
    with pytest.raises(WrongKindError, match=r'keep has "monsters".*top pair.*gutshot'):
        range_filter("AA", "Ks7d2c", "sets, monsters")
    with pytest.raises(WrongKindError, match="keep is blank"):
        range_filter("AA", "Ks7d2c", None)
    with pytest.raises(WrongKindError, match="goes after a made hand"):
        range_filter("AA", "Ks7d2c", "air+")
    with pytest.raises(DomainError, match="board must be 3, 4 or 5 cards"):
        range_filter("AA", "", "sets")
    with pytest.raises(DomainError, match="Ks is in both hole and board"):
        describe_holding("AsKs", "Ks7d2c")
