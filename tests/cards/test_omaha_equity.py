"""Omaha equity, against another engine's figures and against dealing with a plain evaluator."""

import json
import random
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from foldeq_xl import DomainError, TooMuchWorkError, omaha_equity
from foldeq_xl.cards.omaha import enumeration, sampling
from foldeq_xl.cards.showdown import pot_shares
from foldeq_xl.core import budget
from tests.cards.naive import DECK, best_hand, split
from tests.tools import marked, shared

EXACTLY = {"rtol": 0, "atol": 1e-13}


def showdown(holes, board):
    threes = list(combinations(board, 3))
    values = [
        max(best_hand(two + three) for two in combinations(hole, 2) for three in threes)
        for hole in holes
    ]
    return [(value == max(values)) / values.count(max(values)) for value in values]


def every_runout(holes, board, deck):
    runouts = combinations(deck, 5 - len(board))
    return [showdown(holes, [*board, *runout]) for runout in runouts]


def all_but(cards):
    return [card for card in DECK if card not in cards]


@pytest.mark.parametrize(
    ("hands", "board", "first"),
    [  # every runout, scored by phevaluator 0.6.0
        (["AsAhKsKh", "JdTd9c8c"], "", 166_923 / 271_502),
        (["AsAhKd3d", "KsKhQcJc", "9d8d7c6c"], "", 127_087 / 329_004),
        (["AsAhKsKhQd", "JdTd9c8c7h"], "", 469_247 / 850_668),
        (["KsKh4d3c", "AdQdJsTs"], "Kd9d2c", 463 / 820),
    ],
)
def test_known_hands_match_another_engine(hands, board, first):
    assert_allclose(omaha_equity(hands, board)[0], [first, 0], **EXACTLY)


def test_known_hands_match_the_reference():
    for case in json.loads(shared("reference/omaha.json").read_text("utf-8")):
        hands, board = case["hands"], case["board"]
        expected = [float(Fraction(each)) for each in case["equity_fraction"]]
        assert_allclose(omaha_equity(hands, board)[:, 0], expected, **EXACTLY)
        assert_allclose(pot_shares(hands, board, [range(len(hands))])[0], expected, **EXACTLY)


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (["2s3s7h8d", "AsAhKdQc"], "4s9sJsKs6h"),  # one spade makes no flush
        (["3c3d7h8h", "AsKd2c4d"], "9s9h9d9cJs"),  # only three of the board play
        (["KsKh2c3d", "7s7h7d7c"], "Kd8s4h9cQd"),  # and only two of the hand
    ],
)
def test_a_hand_plays_exactly_two_cards(hands, board):
    assert omaha_equity(hands, board).tolist() == [[1, 0], [0, 0]]


@pytest.mark.parametrize("seed", [*range(12), *marked("slow", *range(12, 120))])
def test_known_hands_match_dealing_every_runout(seed):
    rng, size, dealt = random.Random(seed), 4 + seed % 3, (0, 3, 4, 5)[seed % 4]
    # Two suits make many flushes, and few ranks many full houses and ties.
    pool = rng.choice([DECK, [card for card in DECK if card[1] in "cs"], DECK[-28:]])
    cards = rng.sample(pool, 3 * size + 7)
    holes = [cards[seat * size :][:size] for seat in range(3)]
    board, deck = cards[-7:][:dealt], cards[-7:][dealt:]
    found = omaha_equity(["".join(hole) for hole in holes], board, all_but(cards))
    assert_allclose(found[:, 0], np.mean(every_runout(holes, board, deck), axis=0), **EXACTLY)


def test_a_side_pot_is_played_without_the_cards_of_the_other_hands():
    hands, board = ["JsTs9h8h", "QdQc5d4c", "AsKs3h2d"], "Qs7s6d2c"
    deck = all_but(split("".join(hands) + board))
    expected = np.mean(every_runout([split(hands[0]), split(hands[1])], split(board), deck), axis=0)
    assert_allclose(pot_shares(hands, board, [[0, 1]]), [[*expected, 0]], **EXACTLY)
    before_the_flop = omaha_equity(hands[:2], dead=hands[2])[:, 0]
    assert_allclose(pot_shares(hands, "", [[0, 1]]), [[*before_the_flop, 0]], **EXACTLY)


def test_a_pot_of_holdem_and_omaha_hands_is_refused():
    with pytest.raises(DomainError, match="one size, not 4 and 2"):
        pot_shares(["AsAhKsKh", "2c2d"], "", [[0, 1]])


@pytest.mark.parametrize("board", ["", "Ks7s2d", "Ks7s2d8h"])
def test_narrow_ranges_match_every_deal_however_they_overlap(board):
    ranges = [["AsAhQsJd", "9c9dTsJd", "AsAd5c6c"], ["AsTs9c9d", "AhAdQs5c"]]
    cards = {*split("".join(ranges[0] + ranges[1]) + "Ks7s2d8h3s")}
    results = []
    for deal in product(*ranges):
        if len(held := {*split("".join(deal))}) == 8:
            deck = sorted(cards - held - {*split(board)})
            results += every_runout([split(hand) for hand in deal], split(board), deck)
    found = omaha_equity([",".join(hands) for hands in ranges], board, all_but(cards))
    assert_allclose(found.T, [np.mean(results, axis=0), [0, 0]], **EXACTLY)


@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["AsKsQhJh", "TT99,AAKK$ds"], ""),
        (["AsKsQhJh", "*"], "Ts9s2d3c8d"),
        # Dealing these in turn without weights would be out by many standard errors.
        (
            ["AsAh7c7d,3c3d4h4s", "AsKsQsJd,AsKsQsJc,9h9dTsTc", "AhKh5c5d,AhKh6c6d,9h9s8c8d"],
            "Kd9c2h",
        ),
    ],
)
def test_a_sample_agrees_with_every_deal(players, board, monkeypatch):
    exact = omaha_equity(players, board)
    monkeypatch.setattr(enumeration, "_MOST_WORK", 0)
    equities, errors = omaha_equity(players, board).T
    assert not exact[:, 1].any()
    assert all(errors > 0)
    assert all(errors <= 0.001)
    assert all(abs(equities - exact[:, 0]) < 4 * errors)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "size", "board"),
    [(["AA", "KK"], 4, ""), (["A", "AK", "*"], 4, "Qs7s2d"), (["AsAhKsQd3c", "*"], 5, "")],
)
def test_wide_ranges_match_plain_dealing(players, size, board):
    def draw(text):
        while True:
            hole = split(text) if len(text) == 2 * size else rng.sample(DECK, size)
            ranks = "".join(hole)[::2]
            if all(ranks.count(rank) >= text.count(rank) for rank in "AK"):
                return hole

    rng, results = random.Random(1), []
    while len(results) < 10_000:
        holes = [draw(text) for text in players]
        cards = [card for hole in holes for card in hole] + split(board)
        if len({*cards}) == len(cards):
            runout = rng.sample(all_but(cards), 5 - len(board) // 2)
            results.append(showdown(holes, split(board) + runout))
    assert_allclose(omaha_equity(players, board)[:, 0], np.mean(results, axis=0), atol=0.015)


def test_any_hand_is_dealt_from_the_cards_that_are_left():
    hero, villain, board = "AsKsQhJh2c", "9c9d8c7d3h", "9s4s2d3cTd"
    found = omaha_equity(["*", hero], board, all_but(split(hero + villain + board)))
    assert found[:, 0].tolist() == [1, 0]


def test_a_sample_is_the_same_every_time_and_however_players_sit():
    first = omaha_equity(["AA", "*", "KK$ds"], "Ks7d2c")
    assert omaha_equity(["KK$ds", "AA", "*"], "Ks7d2c")[[1, 2, 0]].tolist() == first.tolist()


def test_a_sample_that_will_pass_the_budget_is_refused_after_one_batch(monkeypatch):
    batches, deal = [], sampling._deal_ranges
    monkeypatch.setattr(sampling, "_deal_ranges", lambda *args: batches.append(1) or deal(*args))
    with budget.limited_to(50_000), pytest.raises(TooMuchWorkError):
        omaha_equity(["AA", "KK"])
    assert len(batches) == 1


@pytest.mark.parametrize(
    ("players", "board", "dead", "cause"),
    [
        (["AsAhKsKh"], "", "", "2 to 9"),
        (["AsAhKsKh", "AsQdJd9c"], "", "", "As is in both range 1 of players and range 2"),
        (["AsAhKsKh", "*"], "Kh7d2c", "", "Kh is in both range 1 of players and board"),
        (["AsAhKsKh", "*"], "", "Ks", "Ks is in both range 1 of players and dead"),
        (["AsAsKsKh", "*"], "", "", "As twice"),
        (["AsAhKsKh", "QdJd9c8c7c"], "", "", "one size, not 4 and 5"),
        (["AsAhKsKhQdJd9c", "*"], "", "", "4, 5 or 6 cards, not 7"),
        (["AsAhKsKhQd", "JJ"], "", "", r"5 cards or \*"),
        (["AsAhKsKhQdJd", *"*" * 7], "", "", "too few cards to deal 8 hands of 6"),
        (["AsAhKsKh", "AAA"], "", "", "range 2 .* in another hand"),
        (["*", "AAA"], "AsAd2c", "", "range 2 .* on the board"),
        (["*", "AA!A"], "", "", "at least one hand"),
        (["AAAA", "AAKK"], "", "", "cannot be dealt together"),
        (["AA", "AA", "AA"], "", "", "never be dealt together"),
        (["AA", "KK"], "2c3c", "", "board must be"),
    ],
)
def test_an_impossible_deal_names_its_cause(players, board, dead, cause):
    with pytest.raises(DomainError, match=cause):
        omaha_equity(players, board, dead)
