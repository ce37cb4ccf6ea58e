from dataclasses import replace
from decimal import Decimal

import pytest
from foldeq_xl.review.statistics.defence import by_pressure
from foldeq_xl.review.statistics.preflop import by_way_in

from foldeq_xl.review.play.record import Record
from foldeq_xl.review.play.results import big_pots
from foldeq_xl.review.play.view import Field
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.statistics.fold_rates import by_opponent, by_situation
from foldeq_xl.review.statistics.win_rates import by_position, opens, win_rates
from tests.review.scripts import played, spots

WALK = played("", "BB").results[0]


def result(net, money="USD", big_blind=2):
    return replace(WALK, money=money, net=Decimal(net), net_bb=float(net) / big_blind)


def record_of(*hands):
    record = Record()
    for script, hero, options in hands:
        played(script, hero, record=record, **options)
    return record


def test_a_group_needs_the_mean_of_its_bets_break_evens():
    (rate,) = by_situation(spots(1, 1) + spots(0, 1, bet=2.5))
    assert (rate.bets, rate.folds, rate.key.size) == (2, 1, "up to half pot")
    assert rate.needed == pytest.approx((1 / 3 + 1 / 5) / 2)
    assert rate.bluff_profit == (10 - 2.5) / 2 / 2


def test_what_is_kept_apart_and_in_what_order():
    sample = [
        *spots(0, 1, money="Play money"),
        *spots(0, 1, money="Tournament chips"),
        *spots(0, 1, field=Field.MULTIWAY),
        *spots(0, 1, street=Street.RIVER),
        *spots(0, 1, street=Street.TURN),
        *spots(0, 1, bet=5.01),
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


def test_opens_by_position_and_size_with_what_they_netted():
    record = record_of(
        ("BTN to 5", "BTN", {}),
        ("BTN to 5, BB to 20, BTN folds", "BTN", {}),
        ("BTN to 6", "BTN", {}),
        ("SB to 5", "SB", {}),
    )
    small, large, blind = by_way_in(record.entries)
    assert (small.key[2:], large.key.size) == (("Open", "BTN", "about 2.5 bb"), "about 3 bb")
    assert (small.raises.rate, small.raises.needed, small.net) == (0.5, 5 / 8, (1.5 - 2.5) / 2)
    assert (blind.net, blind.gain) == (1, 1.5)  # folding would have lost the small blind


def test_defence_is_heads_up_and_calls_are_judged_on_the_river_alone():
    raised, checks = "BTN to 5, BB calls 3 | ", "BB checks, BTN checks | " * 2
    three_way = "CO to 5, BTN calls 5, BB calls 3 | BB bets 4, CO folds, BTN folds"
    record = record_of(
        (raised + "BB bets 11, BTN calls 11 | " + checks[:-3], "BTN", {}),
        (raised + checks + "BB bets 11, BTN calls 11", "BTN", {"wins": "BTN"}),
        (raised + checks + "BB bets 11, BTN folds", "BTN", {}),
        (three_way, "BTN", {}),
    )
    flop, river, any_size = by_pressure(record.faced)
    assert (flop.faced, flop.calls.count, any_size.faced) == (1, 0, 2)
    assert (river.rate, river.alpha, river.calls.won, river.calls.needed) == (0.5, 0.5, 1, 1 / 3)


def test_positions_rake_showdowns_and_opens():
    showdown = "CO to 5, BB calls 3" + " | BB checks, CO checks" * 3
    record = record_of(
        (showdown, "CO", {"wins": "CO", "rake": 1}),
        ("", "CO", {"cards": "Qs As"}),
        ("BTN to 5", "BB", {}),
        ("", "UTG", {"cards": "7c 2d"}),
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


def test_money_is_never_mixed():
    hands = [result(500, "Play money"), result(90, "Tournament chips"), result(3, "EUR")]
    rates = win_rates([*hands, result("0.1"), result("0.2")])
    assert [(rate.money, rate.net) for rate in rates] == [
        ("USD", Decimal("0.3")),
        ("EUR", 3),
        ("Tournament chips", 90),
        ("Play money", 500),
    ]
    assert rates[0].interval is None


def test_the_interval_of_a_win_rate():
    # +3 and -1 big blinds by turns: a mean of 1, and a deviation of 2 * sqrt(100 / 99).
    (rate,) = win_rates([result(6), result(-10, big_blind=10)] * 50)
    margin = 1.96 * 100 * 2 * (100 / 99) ** 0.5 / 10
    assert rate.interval == pytest.approx((100 - margin, 100 + margin))
