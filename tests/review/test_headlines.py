"""What a review says first, and what it keeps out of a headline."""

from dataclasses import replace
from decimal import Decimal

import pytest

from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.analysis.winnings import winnings
from foldeq_xl.review.statistics.win_rates import win_rates
from scripts.make_example_history import EXAMPLE, PLANTED, weights
from tests.review.hands import FLOP_BET, WINAMAX, stars
from tests.review.judging import analysed, holding, section
from tests.review.scripts import played, seen

WENT, CHANGES = "How it went", "What to change"
COSTLIEST, POTS = "The costliest decisions", "The biggest pots"


def result_of_nets(nets, money="USD"):
    """The headline for hands that won these big blinds, at 1/2."""
    (steal,) = played("BTN to 5", "BTN", money=money).results
    hands = [replace(steal, net=Decimal(2 * net), net_bb=net, all_in_ev=2 * net) for net in nets]
    (point,) = winnings(win_rates(hands), [], [])
    return point


@pytest.mark.parametrize(
    ("nets", "rate"),
    [
        ([3, 1] * 150, None),  # a narrow interval, but no big pot has come yet
        ([11, -10] * 1000, "+50.0"),  # give or take 196 * 10.5 / sqrt(2000) = 46
        ([21, -20] * 1000, None),  # give or take 90
        ([4, -4] * 1000, "+0.0"),  # give or take 18
    ],
)
def test_a_win_rate_is_a_headline_only_when_it_means_something(nets, rate):
    point = result_of_nets(nets)
    assert (f"at {rate} bb/100" in point.headline) if rate else ("bb/100" not in str(point))


@pytest.mark.parametrize(("sign", "stakes"), [(1, "higher"), (-1, "lower")])
def test_money_and_big_blinds_of_opposite_signs_are_explained(sign, stakes):
    (steal,) = played("BTN to 5", "BTN", money="USD").results
    hands = [
        replace(steal, big_blind=Decimal(blind), net=Decimal(net), net_bb=bb, all_in_ev=net)
        for blind, net, bb in ((10, 50 * sign, 5 * sign), (1, -20 * sign, -20 * sign))
    ]
    (point,) = winnings(win_rates(hands), [], [])
    assert point.figure == f"{-15 * sign:+} bb" and f"better at {stakes} stakes" in point.text
    assert not result_of_nets([5, -20]).text


def test_tournament_chips_are_not_added_up():
    point = result_of_nets([5, -8], "Tournament chips")
    assert point.headline == "Tournament chips: lost 3.0 big blinds in 2 hands"


def test_all_in_luck_is_told_with_the_result_and_with_the_pot():
    # Hero had 7 outs in 44 for a pot of 57.5, so luck cost 9.1 of the 30 big blinds.
    review = review_hands({"a": WINAMAX.encode()}, quick=True)
    for title in WENT, POTS:
        (point,) = section(review, title).points
        assert point.figure == "-30 bb"
        assert point.text.endswith("All-in luck cost you 9 bb: without it, -21 bb.")


@pytest.mark.slow
def test_the_example_night_names_its_planted_habits_and_a_mistake_after_the_flop():
    review = review_hands(EXAMPLE, workers=2)
    assert [each.title for each in review.sections] == [WENT, CHANGES, COSTLIEST, POTS]
    planted = weights(",".join(PLANTED))
    loose = [each for each in review.preflop_check.mistakes if each.fault.standard == "Fold"]
    assert sum(planted[each.result.starting_hand] for each in loose) > len(loose) / 2
    assert review.pot_check.judged == 10
    assert "straight flush" in section(review, COSTLIEST).points[0].headline


def test_a_habit_outranks_a_costlier_one_off():
    opens = [holding("72o", "UTG", "UTG to 5")] * 5
    review = analysed(holding("AA", "BB", "UTG to 200, BB folds"), *opens)
    habit, one_off = section(review, CHANGES).points
    assert (habit.headline, one_off.headline) == (
        "1. Open fewer hands before the CO",
        "2. Call more all-ins",
    )
    assert habit.text.startswith("5 mistakes cost")
    assert one_off.small_print.startswith(
        "Look at hand 1. AA, BB v UTG all in for about 100bb: folded."
    )
    assert section(review, COSTLIEST).points[0].headline.startswith("AA")


def test_time_away_is_told_once():
    review = analysed(*[holding("AA", "CO", "CO folds")] * 30)
    assert not section(review, CHANGES).points
    assert section(review, CHANGES).note.endswith(" You seemed to be away for 30 hands.")


def test_a_finding_and_the_mistakes_of_its_habit_are_one_piece_of_advice():
    review = analysed(*[holding("KTs", "HJ", "HJ calls 2, BB checks")] * 20)
    (point,) = (each for each in section(review, CHANGES).points if "first in" in each.headline)
    assert "20 of 20 (100%). Sound is 0 to 5%. 20 mistakes cost" in point.text


def test_no_two_pieces_of_advice_are_opposite():
    review = analysed(holding("AA", "UTG", "UTG folds"), holding("72o", "UTG", "UTG to 5"))
    headlines = [point.headline for point in section(review, CHANGES).points]
    assert headlines == ["1. Open more hands before the CO"]


def test_the_summary_is_about_the_game_played_most():
    usual = [holding("72o", "UTG", "UTG to 5", money="Play money")] * 2
    review = analysed(holding("AA", "CO", "CO folds"), *usual)
    assert [point.headline for point in section(review, CHANGES).points] == [
        "1. Open fewer hands before the CO",
        "In USD: Open more hands from the CO and BTN",
    ]


def test_a_hand_reads_one_street_to_a_line():
    script = "BTN to 5, BB calls 3 | BB bets 20, BTN calls 20 | BB bets 40, BTN folds"
    (point,) = section(analysed(seen(script, "BTN"), solve=False), POTS).points
    assert [line.split()[0] for line in point.small_print.split("\n")] == ["Hand", "Flop", "Turn"]
    assert point.text == "Flop not judged: the solver did not get to it."


def test_advice_with_nothing_to_say_explains_itself():
    advice = section(review_hands({"a": stars(FLOP_BET).encode()}, quick=True), CHANGES)
    assert not advice.points
    assert advice.note.startswith("Nothing stands out. Judged 1 of 1 decision before the flop.")


def test_the_chart_tells_winnings_with_a_showdown_from_those_without():
    steal = seen("BTN to 5", "BTN")  # wins the blinds of 3
    (chart,) = analysed(steal, seen("BTN to 5, BB calls 3", "BTN", wins="BB"), solve=False).charts
    assert chart.lines["Without showdown"] == [0, 3, 3]
    assert chart.lines["With showdown"] == [0, 0, -5]
    assert chart.lines["Net"] == [0, 3, -2]


def test_a_loss_within_the_margin_is_called_close():
    """Three ways, 44 has about 25% against two strong ranges, and needs 32%."""
    script = "UTG to 6, HJ to 200, SB calls 199, UTG calls 194"
    (point,) = section(analysed(holding("44", "UTG", script)), POTS).points
    assert point.text == "No clear mistake. Close: Preflop."
