"""Preflop mistakes. The blinds are 1 and 2, so a raise "to 5" is to 2.5bb.

What is planted here is what no published chart plays, and what passes is what they disagree on.
"""

import random
from decimal import Decimal

import pytest

from foldeq_xl.cards import range_grid
from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.mistakes import preflop_check
from foldeq_xl.review.mistakes.preflop_prices import PreflopJob
from foldeq_xl.review.play.situations import Unjudged
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.hand import TOURNAMENT_CHIPS, Deed, Outcome
from tests.review.judging import analysed, holding
from tests.review.scripts import HEADS_UP, SIX
from tests.review.simulated import before_the_flop
from tests.tools import LONG_HISTORIES, shared

NINE = ("BTN", "SB", "BB", "UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO")
FOUR_BET = "CO to 5, BTN to 15, CO to 42, "


def check(*views, **own):
    charts = {name.replace("_", " "): range_grid(text).ravel() for name, text in own.items()}
    return analysed(*views, own_charts=charts).preflop_check


def kinds(*views, **own):
    return [mistake.fault.kind for mistake in check(*views, **own).mistakes]


@pytest.mark.parametrize(
    ("hand", "hero", "script", "kind"),
    [
        ("95o", "UTG", "UTG to 5", "plays weak hands first in before the CO"),
        ("72o", "BTN", "BTN to 5", "plays weak hands first in from the CO or BTN"),
        ("AQs", "UTG", "UTG folds", "folds good hands first in before the CO"),
        ("KJs", "SB", "SB folds", "folds good hands first in from the small blind"),
        ("KTs", "HJ", "HJ calls 2, BB checks", "limps first in"),
        ("72o", "BB", "UTG to 6, BB calls 4", "plays weak hands in the big blind"),
        ("KTs", "BB", "BTN to 5, BB folds", "folds good hands in the big blind"),
        ("QQ", "CO", "UTG to 5, CO folds", "folds good hands against a raise"),
        ("J4o", "CO", "UTG to 5, CO to 15, UTG folds", "plays weak hands against a raise"),
        ("K9o", "BTN", "BTN to 5, SB to 22, BTN calls 17", "plays weak hands against a re-raise"),
        ("AQs", "BTN", "BTN to 5, SB to 22, BTN folds", "folds good hands against a re-raise"),
        ("KK", "CO", FOUR_BET + "BTN to 200, CO folds", "folds good hands against an all-in"),
        ("KJo", "BB", "UTG to 200, BB calls 198", "plays weak hands against an all-in"),
        ("A5o", "CO", "UTG to 5, CO to 200, UTG folds", "plays weak hands all in"),
    ],
)
def test_a_planted_mistake_is_listed(hand, hero, script, kind):
    assert kinds(holding(hand, hero, script)) == [kind]


@pytest.mark.parametrize(
    ("hand", "hero", "script"),
    [
        ("K7o", "BTN", "BTN to 5"),
        ("22", "UTG", "UTG to 5"),
        ("76s", "UTG", "UTG to 5"),
        ("ATo", "UTG", "UTG folds"),
        ("J6o", "SB", "SB calls 1, BB checks"),
        ("AA", "SB", "SB calls 1, BB checks"),
        ("AA", "BTN", "CO to 5, BTN calls 5"),
        ("TT", "CO", "UTG to 5, CO calls 5"),
        ("K4s", "BB", "BTN to 5, BB to 22, BTN folds"),
        ("QQ", "BB", "UTG to 200, BB calls 198"),
        ("AQo", "BTN", FOUR_BET + "BTN folds"),
        ("QQ", "CO", FOUR_BET + "BTN to 200, CO folds"),
        ("QQ", "BTN", "CO to 5, BTN to 15, CO to 200, BTN folds"),
    ],
)
def test_what_good_players_disagree_on_passes(hand, hero, script):
    found = check(holding(hand, hero, script))
    assert (found.mistakes, found.left) == ([], {})


@pytest.mark.parametrize(
    ("script", "details"),
    [
        ("CO to 5, BB {}", {"stacks": {"CO": 80}}),
        ("SB to 7, BB {}", {"table": HEADS_UP}),
        ("UTG+1 to 5, BB {}", {"table": NINE}),
        ("CO to 7, BTN calls 7, BB {}", {}),
        ("HJ calls 2, CO to 9, BB {}, HJ folds", {}),
        ("UTG straddles 4, CO to 10, BB {}, UTG folds", {}),
        ("HJ to 4, CO to 12, BB {}, HJ folds", {}),
        ("CO to 6, BB {}", {"money": TOURNAMENT_CHIPS, "stacks": dict.fromkeys(SIX, 60)}),
    ],
    ids=["short", "heads-up", "nine", "a caller", "a limper", "a straddle", "a 3-bet", "chips"],
)
def test_every_kind_of_table_is_judged(script, details):
    price = int(script.partition(", BB")[0].split()[-1])
    call, fold = script.format(f"calls {price - 2}"), script.format("folds")
    plays = ("72o", call), ("KK", fold), ("72o", fold), ("KK", call)
    found = check(*(holding(hand, "BB", each, **details) for hand, each in plays))
    assert ({each.result.hand for each in found.mistakes}, found.judged) == ({"1", "2"}, 4)


def test_antes_make_a_wider_defence_right():
    view = holding("J8o", "BB", "CO to 4, BB folds")
    assert not kinds(view)
    view.hand.streets[0][:0] = [Deed(name, "dead", Decimal("0.5")) for name in SIX]
    view.hand.awards = [view.hand.awards[0]._replace(amount=view.hand.awards[0].amount + 3)]
    assert kinds(View(settle(view.hand), "BB")) == ["folds good hands in the big blind"]


def test_the_size_of_the_raise_can_excuse_a_play():
    assert kinds(holding("K9s", "BB", "BTN to 5, BB folds"))
    assert not kinds(holding("K9s", "BB", "BTN to 24, BB folds"))


def test_folding_aces_to_a_shove_costs_what_they_would_have_won():
    """Against any strong range aces have 80 to 90% of a pot of 200.5bb, for 99bb more."""
    (mistake,) = check(holding("AA", "BB", "UTG to 200, BB folds")).mistakes
    assert 0.8 * 200.5 - 99 < mistake.fault.cost < 0.9 * 200.5 - 99


def test_folding_kings_to_a_five_bet_is_priced_against_a_tight_range():
    """They have 18% against 6 AA, 50% against 1 KK, 82% against 3 QQ and 68.5% against 5 AK."""
    equity = (6 * 0.18 + 0.5 + 3 * 0.82 + 5 * 0.685) / 15
    (mistake,) = check(holding("KK", "CO", FOUR_BET + "BTN to 200, CO folds")).mistakes
    assert mistake.fault.cost == pytest.approx(equity * 201.5 - 79, abs=0.5)
    assert mistake.fault.why == (
        "Against KK+,QQ:0.5,AKs,AKo:0.5, the solver plays pairs down to KK."
    )


def test_mistakes_are_ordered_tallied_and_counted():
    opens = [holding(hand, "CO", "CO to 5") for hand in ("95o", "32o", "95o", "AKs")]
    free = holding("AA", "BB", "HJ calls 2, BB checks")
    found = check(*opens, holding("AA", "CO", "CO folds"), free)
    assert [each.result.starting_hand for each in found.mistakes] == ["AA", "32o", "95o", "95o"]
    assert str(found.mistakes[1]) == "32o, CO first in: raised to 2.5bb. Better: fold"
    assert set(map(str, found.habits)) == {
        "Folds good hands first in from the CO or BTN: once (AA)",
        "Plays weak hands first in from the CO or BTN: 3 times (32o, 95o)",
    }
    rates = [(rate.play, rate.hero, rate.chart) for rate in found.rates]
    assert rates == [("Open from CO", 4 / 5, 2 / 5)]
    assert (
        found.coverage() == "Judged 5 of 6 decisions before the flop. Left: 1 with nothing to call."
    )


def test_own_charts_replace_the_solver_only_where_named():
    assert not kinds(holding("95o", "BTN", "BTN to 5"), BTN_open="100%")
    assert kinds(holding("95o", "CO", "CO to 5"), BTN_open="100%")
    assert not kinds(holding("AJs", "UTG", "UTG folds"), UTG_open="QQ+,AK")
    (mistake,) = check(holding("JJ", "UTG", "UTG to 5"), UTG_open="QQ+,AK").mistakes
    assert mistake.fault.why == "Here your chart plays pairs down to QQ."


@pytest.mark.parametrize(("folds", "is_away"), [(23, False), (24, True)])
def test_a_long_run_of_folds_is_time_away(folds, is_away):
    run = [holding("72o", "CO", "CO folds")] * folds
    found = check(*run, holding("AA", "CO", "CO folds"), holding("AA", "CO", "CO to 5"))
    assert (len(found.mistakes), found.left[Unjudged.AWAY]) == (not is_away, is_away)


@pytest.mark.parametrize(("finish", "is_excused"), [(3, True), (40, False)])
def test_a_tight_fold_at_a_final_table_is_not_faulted(finish, is_excused):
    hands = [
        holding(hand, "CO", script, money=TOURNAMENT_CHIPS)
        for hand, script in (("AQs", "CO folds"), ("32o", "CO to 5"))
    ]
    hands[-1].hand.outcomes = {"CO": Outcome(finish)}
    faulted = {each.result.starting_hand for each in check(*hands).mistakes}
    assert faulted == ({"32o"} if is_excused else {"32o", "AQs"})


def test_past_the_cap_the_costliest_are_solved_and_the_rest_are_reported(monkeypatch):
    monkeypatch.setattr(preflop_check, "MOST_SOLVED", 1)
    shoves = (holding("J4o", "CO", f"CO to {n}", stacks={"CO": n}) for n in (100, 200))
    dear = holding("J4o", "CO", "UTG to 5, HJ to 16, CO to 200, UTG folds, HJ folds")
    found = check(*shoves, dear)
    assert [each.result.hand for each in found.mistakes] == ["3"]
    assert found.coverage().endswith("Left: 2 that the solver did not get to.")


def test_a_solve_that_fails_leaves_its_hand_unjudged(monkeypatch):
    monkeypatch.setattr(PreflopJob, "answer", lambda _: 1 / 0)
    found = check(holding("32o", "CO", "CO to 5"), holding("KTs", "HJ", "HJ calls 2, BB checks"))
    assert [each.fault.kind for each in found.mistakes] == ["limps first in"]
    assert found.left == {Unjudged.FAILED: 1}


@pytest.mark.slow
@pytest.mark.parametrize("depth", [40, 100])
def test_players_who_follow_the_solution_are_almost_never_faulted(depth):
    rng = random.Random(depth)
    found = check(*(view for _ in range(300) for view in before_the_flop(rng, depth)))
    assert found.judged > 1500
    assert len(found.mistakes) <= 0.003 * found.judged


@pytest.mark.slow
@pytest.mark.parametrize("name", LONG_HISTORIES)
def test_most_decisions_in_real_histories_are_judged_even_before_any_solving(name):
    review = review_hands(shared(f"long-histories/{name}.zip"), quick=True)
    found = review.preflop_check
    to_call = found.judged + found.left.total() - found.left[Unjudged.FREE]
    assert found.judged + len(review.shove_check.jobs) >= 0.85 * to_call


def test_at_a_table_of_ten_only_a_first_seat_that_played_is_too_many_for_the_solver():
    ten = (*NINE[:6], "UTG+3", *NINE[6:])
    assert kinds(holding("AA", "CO", "CO folds", table=ten))
    limp_fold = "UTG calls 2, HJ to 8, CO to 24, UTG folds, HJ to 60, CO folds"
    assert check(holding("KK", "CO", limp_fold, table=ten)).left == {Unjudged.UNUSUAL: 2}
