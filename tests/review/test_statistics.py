from dataclasses import replace
from decimal import Decimal

import pytest

from foldeq_xl.review.play.results import big_pots
from foldeq_xl.review.play.view import Field
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.statistics.fold_rates import by_opponent, by_situation
from foldeq_xl.review.statistics.win_rates import by_position, opens, win_rates
from tests.review.scripts import played, record_of_views, seen, spots

WALK = played("", "BB").results[0]


def result(net, money="USD", big_blind=2):
    return replace(WALK, money=money, net=Decimal(net), net_bb=float(net) / big_blind)


def test_a_group_needs_the_mean_of_its_bets_break_evens():
    (rate,) = by_situation(spots(1, 1) + spots(0, 1, added=2.5))
    assert (rate.bets, rate.folds, rate.key.size) == (2, 1, "up to half pot")
    assert rate.needed == pytest.approx((1 / 3 + 1 / 5) / 2)


def test_what_is_kept_apart_and_in_what_order():
    sample = [
        *spots(0, 1, money="Play money"),
        *spots(0, 1, money="Tournament chips"),
        *spots(0, 1, field=Field.MULTIWAY),
        *spots(0, 1, street=Street.RIVER),
        *spots(0, 1, street=Street.TURN),
        *spots(0, 1, added=5.01),
        *spots(0, 1),
        *spots(0, 1, money="EUR"),
        *spots(0, 1, field=Field.ALL_IN_OPPONENT),
    ]
    assert [rate.key[1:4] for rate in by_situation(sample)] == [
        ("EUR", "Heads-up", "Flop"),
        ("USD", "Heads-up", "Flop"),
        ("USD", "Heads-up", "Flop"),
        ("USD", "Heads-up", "Turn"),
        ("USD", "Heads-up", "River"),
        ("USD", "Multiway", "Flop"),
        ("Tournament chips", "Heads-up", "Flop"),
        ("Play money", "Heads-up", "Flop"),
    ]


def test_namesakes_on_two_sites_are_two_people_but_typed_names_ignore_case():
    sample = spots(0, 3, villain="Cy") + spots(0, 1, villain="Cy", site="Winamax")
    sample += [spot for name in ("Al", "AL") for spot in spots(0, 1, villain=name, money="")]
    assert [(rate.key.name, rate.bets) for rate in by_opponent(sample)] == [
        ("Cy", 3),
        ("Al", 2),
        ("Cy", 1),
    ]


def test_positions_rake_showdowns_and_opens():
    showdown = "CO to 5, BB calls 3" + " | BB checks, CO checks" * 3
    record = record_of_views(
        seen(showdown, "CO", wins="CO", rake=1),
        seen("", "CO", cards="Qs As"),
        seen("BTN to 5", "BB"),
        seen("", "UTG", cards="7c 2d"),
    )
    (rate,) = win_rates(record.results)
    assert (rate.per_100, rate.showdown_per_100, rate.rake_per_100) == (37.5, 62.5, 12.5)
    assert [(seat, each.per_100) for seat, each in by_position(rate).items()] == [
        ("UTG", 0),
        ("CO", 125),
        ("BB", -100),
    ]
    assert opens(rate) == {"AQs": (1, 2), "72o": (0, 1)}


def test_big_pots_go_by_big_blinds():
    (rate,) = win_rates([result(-50, big_blind=10), result(-20), result(0), result(8), result(9)])
    assert [hand.net for hand in big_pots(rate.results, 2)] == [-20, -50, 9, 8]
    assert len(big_pots(rate.results, 15)) == 4


def test_money_is_never_mixed_and_the_most_played_comes_first():
    hands = [result(3, "EUR"), *[result(30, "Tournament chips")] * 3]
    hands += [result(125, "Play money")] * 4
    rates = win_rates([*hands, result("0.1"), result("0.2")])
    assert [(rate.money, rate.net) for rate in rates] == [
        ("Play money", 500),
        ("Tournament chips", 90),
        ("USD", Decimal("0.3")),
        ("EUR", 3),
    ]
    assert rates[0].interval is None


def test_the_interval_of_a_win_rate():
    # +3 and -1 big blinds by turns: a mean of 1, and a deviation of 2 * sqrt(100 / 99).
    (rate,) = win_rates([result(6), result(-10, big_blind=10)] * 50)
    margin = 1.96 * 100 * 2 * (100 / 99) ** 0.5 / 10
    assert rate.interval == pytest.approx((100 - margin, 100 + margin))
