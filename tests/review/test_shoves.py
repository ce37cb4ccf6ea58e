"""Shoves, from hand text. Gains are held against the whole table's solve, or worked out by hand."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

import foldeq_xl as fe
from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.mistakes import shove_check
from foldeq_xl.solvers.push_fold.judge import Gain
from tests.review.scripts import played
from tests.review.shoves import BIG_BLIND, hand_text

ALL = 10**6
FOUR = [900, 1200, 700, 1400]


def review_of(*hands, **options):
    return review_hands({"hands.txt": "".join(hands).encode()}, **options)


def shoves(*details, **more):
    review = review_of(hand_text(*details, **more))
    assert not review.skipped
    return review.shove_check.shoves


def grid_gain(stacks, hero, hand, all_in=(), small=50, **antes):
    faced = [seat + 1 for seat in all_in]
    grid = fe.push_fold_grid(
        stacks, [sum(stacks)], BIG_BLIND, hero + 1, faced, small_blind=small, **antes
    )
    return grid.flat[HAND_NAMES.index(hand)] / BIG_BLIND


@pytest.mark.parametrize(
    ("stacks", "hero", "all_in", "posts"),
    [
        pytest.param([1000, 800], 0, (), {}, id="heads-up push"),
        pytest.param([1000, 800], 1, (0,), {"ante": 10}, id="heads-up call"),
        pytest.param(FOUR, 0, (), {"ante": 25}, id="antes"),
        pytest.param(FOUR, 1, (), {"bb_ante": 100}, id="big-blind ante"),
        pytest.param(FOUR, 3, (1,), {"bb_ante": 100}, id="call with one's own ante in"),
        pytest.param(FOUR, 2, (), {"small": 0}, id="dead small blind"),
        pytest.param(FOUR, 1, (0,), {}, id="re-shove"),
        pytest.param(FOUR, 3, (0, 2), {}, id="overcall"),
        pytest.param([6000, 700, 900], 0, (), {}, id="hero covers"),
        pytest.param([800, 900, 70], 0, (), {"ante": 10}, id="short big blind"),
        pytest.param([800, 30, 900], 0, (), {}, id="short small blind"),
        pytest.param([5, 800, 900, 700], 1, (), {"ante": 10}, id="all in by the ante"),
        pytest.param([800, 900, 150], 0, (), {"bb_ante": 100}, id="short big-blind ante"),
    ],
)
def test_planted_mistakes_lose_what_the_grid_says(stacks, hero, all_in, posts):
    bets = dict.fromkeys(all_in, ALL)
    (fold,) = shoves(stacks, hero, "KK", bets, **posts)
    (shove,) = shoves(stacks, hero, "32o", bets | {hero: ALL}, **posts)
    assert fold.lost == pytest.approx(grid_gain(stacks, hero, "KK", all_in, **posts), abs=0.12)
    assert shove.gain == pytest.approx(grid_gain(stacks, hero, "32o", all_in, **posts), abs=0.12)
    assert shove.lost == -shove.gain
    assert shove.fault.kind == ("calls all-ins too wide" if all_in else "shoves too wide")


@pytest.mark.parametrize(("hero", "all_in"), [(0, ()), (1, ()), (2, (0,))])
def test_a_player_who_follows_the_ranges_makes_no_mistakes(hero, all_in):
    stacks, faced = [900, 1200, 700], [seat + 1 for seat in all_in]
    text = fe.push_fold_range(stacks, [1], BIG_BLIND, hero + 1, faced, bb_ante=100)
    hands = []
    for number, (hand, weight) in enumerate(zip(HAND_NAMES, fe.range_grid(text).flat, strict=True)):
        bets = dict.fromkeys([*all_in, hero] if weight else all_in, ALL)
        hands.append(hand_text(stacks, hero, hand, bets, bb_ante=100, number=number))
    check = review_of(*hands).shove_check
    assert (check.judged, check.mistakes) == (169, [])


def test_a_call_of_a_blind_that_is_all_in_is_priced_by_hand():
    # 20 more wins a pot of 140, and aces have 85.2% against any two cards.
    (shove,) = shoves([3000, 70], 0, "AA", {0: 70})
    assert shove.gain == pytest.approx(0.852 * 1.4 - 0.2, abs=0.01)
    assert (shove.decision.facing, shove.decision.did) == ("BB all in by posting", "Called")


@pytest.mark.parametrize(
    ("stacks", "hero", "bets", "stack"),
    [
        ([1500, 4000, 4000], 0, {}, 15),
        ([1510, 4000, 4000], 0, {}, None),
        ([4000, 4000, 800], 1, {}, 8),
        ([4000, 4000, 800], 0, {}, None),
        ([800, 4000, 4000], 2, {0: ALL}, 8),
        ([800, 4000, 4000], 1, {0: ALL}, None),
        (FOUR, 3, {0: 200}, None),
        (FOUR, 2, {0: 100}, None),
        ([300, 1200, 700, 1400], 3, {0: ALL, 1: 300}, None),
        (FOUR, 3, {}, None),
    ],
)
def test_only_short_stacks_that_are_first_in_or_face_all_ins_are_listed(stacks, hero, bets, stack):
    listed = [shove.decision.stack for shove in shoves(stacks, hero, "A5o", bets)]
    assert listed == ([stack] if stack else [])


def test_a_bet_that_keeps_a_few_chips_back_is_an_all_in():
    (raised,) = shoves(FOUR, 0, "32o", {0: 850})
    assert raised.lost == pytest.approx(-grid_gain(FOUR, 0, "32o"), abs=0.1)
    (called,) = shoves(FOUR, 3, "32o", {0: 850, 3: 850})
    assert called.lost == pytest.approx(-grid_gain(FOUR, 3, "32o", (0,)), abs=0.1)
    assert called.decision.facing == "CO raised to 8.5bb"


@pytest.mark.parametrize(
    ("bets", "details", "reason"),
    [
        ({0: 100}, {}, "only an all-in and a fold"),
        ({0: 200, 1: ALL}, {}, "only an all-in and a fold"),
        ({}, {"away": [0]}, "you seemed to be away"),
        ({0: ALL}, {"away": [2]}, "big blind was sitting out"),
        ({}, {"bb_ante": 1150, "ante_first": True}, "unusual"),
    ],
)
def test_what_the_solver_cannot_answer_is_listed_and_not_judged(bets, details, reason):
    (shove,) = shoves([900, 1000, 1200], 0, "72o", bets, **details)
    assert (shove.gain, shove.lost, shove.fault) == (None, None, None)
    assert shove.verdict.startswith("Not judged") and reason in shove.verdict


def test_a_player_who_sits_out_leaves_dead_money_and_cannot_call():
    (shove,) = shoves([900, 1000, 1200], 0, "K9o", {}, ante=10, away=[1])
    two_left = grid_gain([900, 1260], 0, "K9o", small=0, ante=10, bb_ante=60)
    assert shove.lost == pytest.approx(two_left, abs=0.05)
    (came_back,) = shoves([900, 1000, 1200], 0, "K9o", {1: ALL}, ante=10, away=[1])
    assert len(came_back.decision.spot.stacks) == 3


def test_a_small_loss_is_no_mistake():
    assert 0 < grid_gain([1000, 1000], 0, "Q7o") < 0.1
    (shove,) = shoves([1000, 1000], 0, "Q7o", {})
    assert (shove.lost, shove.verdict[:5]) == (0, "Close")


@pytest.mark.parametrize(
    ("stacks", "hero", "hand", "bets", "words"),
    [
        ([1400, 1400, 1400], 0, "AJo", {}, "a small raise may do better"),
        ([600, 1400, 1400], 2, "KK", {0: ALL}, "Only a severe bubble"),
        ([1400, 1400, 1400], 2, "AJo", {0: ALL}, "Near the money or a pay jump, a fold"),
        ([900, 1400, 1400], 2, "72o", {0: ALL, 2: 900}, "Prizes seldom overturn that."),
        ([1400, 1400, 900], 2, "72o", {0: ALL, 2: ALL}, "Prizes seldom overturn that."),
        ([1400, 900, 900], 0, "32o", {0: ALL}, "shorter stacks who must fold"),
        ([400, 900, 900, 900, 900, 900], 0, "T5o", {0: ALL}, "the blinds coming"),
    ],
)
def test_a_mistake_says_what_could_overturn_it(stacks, hero, hand, bets, words):
    (shove,) = shoves(stacks, hero, hand, bets)
    assert shove.verdict.startswith("Mistake") and words in shove.verdict
    assert "bounty" not in shove.verdict


@pytest.mark.parametrize(
    ("stacks", "hero", "hand", "bets", "words"),
    [
        ([900, 1400, 1400], 2, "72o", {0: ALL, 2: 900}, "A bounty may justify a call."),
        ([1400, 900, 900], 0, "32o", {0: ALL}, "A bounty may justify a shove."),
        ([1400, 1400, 1400], 0, "AJo", {}, "A bounty on you draws more calls."),
        ([1400, 1400, 900], 2, "72o", {0: ALL, 2: ALL}, "Prizes seldom overturn that."),
    ],
)
def test_in_a_knockout_so_may_a_bounty_if_it_is_at_stake(stacks, hero, hand, bets, words):
    (shove,) = shoves(stacks, hero, hand, bets, bounty=True)
    assert shove.verdict.startswith("Mistake") and shove.verdict.endswith(words)


def test_a_summary_alone_may_show_that_there_were_bounties():
    summary = (
        "PokerStars Tournament #77, No Limit Hold'em\nBuy-In: $0.50/$0.50/$0.10 USD\n90 players\n"
        "Tournament started 2025/03/01 12:00:00 ET\n  50: Hero (Peru),\n\n"
        "You finished in 50th place.\n\n"
    )
    hand = hand_text([900, 1400, 1400], 2, "72o", {0: ALL, 2: 900})
    review = review_hands({"hands.txt": hand.encode(), "summary.txt": summary.encode()})
    (shove,) = review.shove_check.shoves
    assert shove.verdict.endswith("A bounty may justify a call.")


@pytest.mark.parametrize("hand", ["A8o", "Q7o", "32o"])
def test_prizes_excuse_nothing_between_the_last_two(hand):
    (shove,) = shoves([1000, 1000], 0, hand, {})
    assert shove.verdict.endswith("the last players, prizes do not change that.")


def folds(*hands):
    return [hand_text([1000, 1000], 0, hand, {}, number=n) for n, hand in enumerate(hands, 1)]


def test_the_sheet_and_the_summary_put_the_largest_losses_first():
    best_first = ["AA", "KK", "QQ", "JJ", "TT", "99", "88", "77", "66", "55", "44"]
    limp = hand_text([1000, 1000], 0, "T9s", {0: 100}, number=99)
    review = review_of(limp, *folds("72o", *sorted(best_first)))
    review.save(saved := BytesIO())
    heading, *rows = load_workbook(saved)["Shoves"].iter_rows(min_row=4, values_only=True)
    assert heading[:10] == (
        *("Hand", "Tournament", "Position", "Cards", "Stack (bb)", "Facing", "Did"),
        *("All in gains (bb)", "Lost (bb)", "Verdict"),
    )
    assert [row[3][0] for row in rows] == [hand[0] for hand in (*best_first, "72o", "T9s")]
    assert rows[0][1:7] == ("77", "SB", "Ah Ad", 10, "Unopened", "Folded")

    assert "Judged 12 of 13 decisions" in load_workbook(saved)["Shoves"]["A3"].value

    sections = {each.title: each.points for each in review.sections}
    habit = sections["What to change"][0]
    lost = sum(grid_gain([1000, 1000], 0, hand) for hand in best_first)
    assert habit.headline == "1. Shove more hands with a short stack"
    assert float(habit.figure.removesuffix(" bb")) == pytest.approx(-lost, abs=0.8)  # rounded
    assert [each.headline[:2] for each in sections["The costliest decisions"]] == best_first[:3]


def test_the_summary_says_what_could_overturn_a_mistake():
    review = review_of(hand_text([1400, 1400, 1400], 2, "AJo", {0: ALL}))
    assert "Too good to fold at this price. Near the money or a pay jump, a fold" in str(review)


def test_cash_hands_have_no_shoves():
    assert not played("BTN to 20", "BTN", stacks={"BTN": 20}).short_stacks


def test_past_the_limit_only_the_newest_are_judged(monkeypatch):
    monkeypatch.setattr(shove_check, "MAX_SOLVED", 2)
    check = review_of(*reversed(folds("AA", "KK", "QQ"))).shove_check
    assert [each.result.starting_hand for each in check.mistakes] == ["KK", "QQ"]
    assert check.shoves[-1].verdict == "Not judged: the solver did not get to it."
    assert "newest 2" in check.coverage() and "the 1 before" in check.coverage()


@pytest.mark.slow
def test_workers_give_the_same_verdicts_and_report_progress():
    hands, calls = folds(*HAND_NAMES), []
    shared = review_of(*hands, workers=2, progress=lambda *call: calls.append(call))
    assert [each.gain for each in shared.shove_check.shoves] == pytest.approx(
        [each.gain for each in review_of(*hands).shove_check.shoves]
    )
    assert [done for stage, done in calls if stage == "Judging"] == pytest.approx(
        [n / 169 for n in range(1, 170)]
    )


def test_lost_is_what_the_decision_gave_up_and_not_what_all_in_gains():
    hands = hand_text(FOUR, 0, "AA", {0: ALL}), hand_text(FOUR, 0, "32o", {0: ALL}, number=2)
    review_of(*hands).save(stream := BytesIO())
    headings, *rows = load_workbook(stream)["Shoves"].iter_rows(4, values_only=True)
    gain, lost = headings.index("All in gains (bb)"), headings.index("Lost (bb)")
    trash, aces = rows
    assert (aces[gain] > 2, aces[lost]) == (True, 0)
    assert trash[lost] == -trash[gain] > 0.5


def test_a_loss_within_the_solvers_error_is_close(monkeypatch):
    monkeypatch.setattr(shove_check, "judge", lambda spot: Gain(0.4, error=0.5))
    (shove,) = shoves(FOUR, 0, "A5o", {})
    assert (shove.fault, shove.verdict[:5]) == (None, "Close")


def test_covering_one_of_two_all_ins_is_enough_for_a_bounty():
    (shove,) = shoves([600, 1500, 1000], 2, "32o", {0: ALL, 1: ALL, 2: ALL}, bounty=True)
    assert "A bounty may justify a call" in shove.verdict
