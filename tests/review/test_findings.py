"""The fixed questions, from samples with one thing planted in each. The blinds are 1 and 2."""

import random
from dataclasses import replace

import pytest

from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.play.questions import Case, Question
from foldeq_xl.review.play.record import Record
from foldeq_xl.review.play.rows import rows_of
from foldeq_xl.review.statistics.findings import Findings, Verdict
from tests.review.scripts import HEADS_UP, seen
from tests.tools import LONG_HISTORIES, shared

AIR, TOP_PAIR, WEAK_PAIR = "Jc 5d", "Kc Qd", "7c 6d"
FLOP = "BTN to 5, BB calls 3 | "  # a pot of 11
TURN = FLOP + "BB checks, BTN bets 4.5, BB calls 4.5 | "  # a pot of 20
RIVER = FLOP + "BB checks, BTN checks | " * 2


def findings(*groups, hero="BTN", **details):
    """Each group is a count, a script and hero's cards."""
    hands = [
        rows_of(seen(script, hero, cards=cards, **details))
        for count, script, cards in groups
        for _ in range(count)
    ]
    return Findings(Record(hands))


def cases(script, hero, shown=(), **details):
    view = seen(script, hero, **details)
    view.hand.shown = dict(shown)
    return {case.question: case[1:4] for case in rows_of(view).cases}


def river_bets(folds, calls):
    bet = RIVER + "BB checks, BTN bets 11, BB "
    return (folds, bet + "folds", TOP_PAIR), (calls, bet + "calls 11", TOP_PAIR)


@pytest.mark.parametrize(
    ("question", "hero", "script", "expected"),
    [
        ("FOLD_TO_C_BET", "BTN", FLOP + "BB checks, BTN bets 11, BB folds", (1, 0.45, 0.6)),
        ("FOLD_TO_C_BET", "UTG", FLOP + "BB checks, BTN bets 11, BB calls 11", (0, 0.45, 0.6)),
        ("FOLD_TO_TURN_BARREL", "BTN", TURN + "BB checks, BTN bets 20, BB folds", (1, 0.45, 0.525)),
        (
            "FOLD_WHEN_WEAK",
            "BB",
            FLOP + "BB checks, BTN checks | BB bets 11, BTN folds",
            (1, 0.45, 0.6),
        ),
        ("FOLD_RIVER_WHEN_WEAK", "BB", RIVER + "BB bets 11, BTN folds", (1, 0.5, 0.6)),
        ("FOLD_TO_RAISE", "BTN", FLOP + "BB bets 9, BTN to 20, BB folds", (1, 0.45, 0.6)),
        ("FOLD_TO_BET", "BB", FLOP + "BB checks, BTN bets 11, BB folds", (1, 0.47, 0.68)),
        ("FOLD_TO_STEAL", "UTG", "BTN to 6, BB folds", (1, 0.35, 0.65)),
        ("FOLD_TO_STEAL", "UTG", "BTN to 7, BB folds", None),
        ("FOLD_TO_STEAL", "UTG", "HJ to 5, BB folds", None),
        ("FOLD_BIG_BLIND", "BB", "CO to 5, BB calls 3", (0, 0.35, 0.65)),
        ("FOLD_BIG_BLIND", "BB", "CO to 5, BTN calls 5, BB folds", None),
        ("FOLD_TO_THREE_BET", "BB", "CO to 5, BB to 20, CO folds", (1, 0.3, 0.65)),
        ("CALL_THREE_BET", "CO", "CO to 5, BB to 20, CO calls 15", (1, 0.15, 0.45)),
        ("LIMP", "CO", "CO calls 2, BB checks", (1, 0, 0.05)),
        ("LIMP", "SB", "SB calls 1, BB checks", None),
        ("OPEN_EARLY", "HJ", "HJ to 5", (1, 0.12, 0.27)),
        ("OPEN_LATE", "CO", "CO folds", (0, 0.28, 0.5)),
        ("OPEN_LATE", "CO", "UTG straddles 4, CO folds, BTN to 10, UTG folds", None),
        ("OPEN_SMALL_BLIND", "SB", "SB calls 1, BB checks", (0, 0.33, 0.7)),
        ("COLD_CALL", "BTN", "CO to 5, BTN calls 5", (1, 0, 0.1)),
        ("COLD_CALL", "BB", "CO to 5, BB calls 3", None),
        ("THREE_BET", "BB", "CO to 5, BB calls 3", (0, 0.06, 0.16)),
    ],
)
def test_what_counts_and_its_sound_range(question, hero, script, expected):
    assert cases(script, hero).get(Question[question]) == (expected and pytest.approx(expected))


@pytest.mark.parametrize(
    ("question", "cards", "script", "is_yes"),
    [
        ("C_BET_AIR", AIR, FLOP + "BB checks, BTN checks", False),
        ("C_BET_AIR", TOP_PAIR, FLOP + "BB checks, BTN checks", None),
        ("CHECK_BACK_VALUE", TOP_PAIR, RIVER + "BB checks, BTN checks", True),
        ("CHECK_BACK_VALUE", WEAK_PAIR, RIVER + "BB checks, BTN checks", None),
        ("BET_SMALL", "7c 7d", RIVER + "BB checks, BTN bets 6, BB folds", True),
        ("BET_SMALL", "7c 7d", RIVER + "BB checks, BTN bets 7, BB folds", False),
    ],
)
def test_questions_about_heros_cards(question, cards, script, is_yes):
    assert cases(script, "BTN", cards=cards).get(Question[question], [None])[0] is is_yes


@pytest.mark.parametrize(
    ("bet", "question", "below"), [(11, Question.BLUFF_BIG, 0.05), (5, Question.BLUFF_SMALL, 0.1)]
)
def test_a_called_river_bet_is_held_against_the_pot_odds(bet, question, below):
    script, odds = RIVER + f"BB bets {bet}, BTN calls {bet}", bet / (11 + 2 * bet)
    for shown, is_bluff in ((("Jd", "Td"), True), (("2d", "Td"), False)):
        expected = pytest.approx((is_bluff, odds - below, odds + 0.05))
        assert cases(script, "BTN", {"BB": shown})[question] == expected
    assert question not in cases(script, "BTN")


def test_preflop_questions_need_three_players_and_twenty_big_blinds():
    assert not cases("SB to 5, BB folds", "SB", table=HEADS_UP)
    assert Question.OPEN_LATE not in cases("BTN to 5", "BTN", stacks={"BTN": 39})
    assert Question.OPEN_LATE in cases("BTN to 5", "BTN", stacks={"BTN": 40})


@pytest.mark.parametrize(
    ("folds", "calls", "verdict"),
    [
        (19, 0, Verdict.TOO_FEW),
        (18, 2, Verdict.LIKELY),  # at 60%, 18 or more of 20 has a chance of 0.0036
        (19, 1, Verdict.CLEAR),  # 0.0005
        (17, 3, Verdict.LUCK),  # 0.016
        (11, 9, Verdict.SOUND),
        (4, 16, Verdict.LIKELY),  # at 50%, 4 or fewer has a chance of 0.0059
    ],
)
def test_a_count_is_tested_against_the_nearer_edge(folds, calls, verdict):
    found = findings(*river_bets(folds, calls))
    assert found.count_of("USD", Question.FOLD_RIVER_WHEN_WEAK).verdict is verdict


def test_a_finding_gives_its_count_its_yardstick_and_what_is_at_stake():
    found = findings(*river_bets(27, 3), (4, RIVER + "BB checks, BTN checks", AIR))
    count = found.count_of("USD", Question.FOLD_RIVER_WHEN_WEAK)
    assert count.advice == "Bluff the river when they show weakness"
    assert count.evidence == (
        "They fold in a weak spot on the river: 27 of 30 (90%). "
        "A bluff needs 60% to beat checking. You checked air 4 times."
    )
    assert count.at_stake == pytest.approx(0.75 * (0.9 - 0.6) * 4 * 0.8 * 5.5)
    assert count.example.cards == AIR


def test_what_the_table_does_to_others_gives_way_to_what_it_does_to_hero():
    others = 300, "CO to 5, BB folds", AIR
    own = (10, "BTN to 5, BB folds", AIR), (10, "BTN to 5, BB calls 3", AIR)
    verdicts = [
        findings(others, *more).count_of("USD", Question.FOLD_TO_STEAL).verdict
        for more in (own[:1], own)
    ]
    assert verdicts == [Verdict.CLEAR, Verdict.NOT_AGAINST_HERO]


def test_counts_that_call_for_one_change_are_one_finding_and_opposite_ones_cancel():
    steals = [(3, "CO to 5, BB folds", AIR), (1, "BTN to 5, BB folds", AIR), (9, "BTN folds", AIR)]
    (finding,) = (each for each in findings(*steals * 10).ranked if "CO and BTN" in each.headline)
    assert finding.headline == "Open more hands from the CO and BTN"
    assert {count.question for count in finding.counts} == {
        Question.FOLD_TO_STEAL,
        Question.OPEN_LATE,
    }
    always = findings((30, "BTN to 5, BB folds", AIR))
    assert always.count_of("USD", Question.OPEN_LATE).verdict is Verdict.CANCELLED
    assert not always.ranked


def test_two_currencies_do_not_make_one_sample():
    limps = [
        rows_of(seen("CO calls 2, BB checks", "CO", money=each)) for each in ["USD", "EUR"] * 15
    ]
    assert {count.verdict for count in Findings(Record(limps)).counts} == {Verdict.TOO_FEW}


def test_under_one_review_in_twenty_of_sound_play_has_a_finding():
    """Each review has every question, with its true rate anywhere in a range of 20 points."""
    rng, hand, alarms = random.Random(1), rows_of(seen("BTN to 5", "BTN")), 0
    for _ in range(200):
        sample = []
        for question in Question:
            low = rng.uniform(0, 0.6)
            rate, count = rng.uniform(low, low + 0.2), rng.choice([20, 50, 200])
            sample += [
                Case(question, rng.random() < rate, low, low + 0.2, True, 5) for _ in range(count)
            ]
        record = Record([hand._replace(result=replace(hand.result), cases=sample)])
        alarms += bool(Findings(record).ranked)
    assert alarms < 0.05 * 200


@pytest.mark.slow
@pytest.mark.parametrize("name", LONG_HISTORIES)
def test_real_histories_have_findings_and_their_halves_agree(name):
    review = review_hands(shared(f"long-histories/{name}.zip"), quick=True)
    assert len(review.findings.ranked) >= 2
    record, halves = review.contents.record, []
    for half in (slice(0, len(record.results) // 2), slice(len(record.results) // 2, None)):
        part, hands = Record(), set(record.results[half])
        for money, asked in record.asked.items():
            for case, hand in (each for its in asked.values() for each in its.with_hands()):
                if hand in hands:
                    part.asked[money][case.question].add(case, hand)
        halves.append({(each.money, each.change) for each in Findings(part).ranked})
    assert halves[0] and halves[1]
    assert not {(money, change.opposite) for money, change in halves[0]} & halves[1]
