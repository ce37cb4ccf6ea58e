"""The replay and the ledger at their edges, against chips counted from the actions."""

from dataclasses import replace
from decimal import Decimal

import pytest

from foldeq_xl.review.accounting.all_in import all_in_ev
from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.reading.errors import BadHandError
from foldeq_xl.review.reading.hand import Award, Deed, Hand, Seat, Tournament
from tests.review.scripts import NOON

BLINDS = "Bob small blind 1, Cy big blind 2, "
LIMPED = BLINDS + "Ann call 2, Bob call 1, Cy check 0"
THREE_WAY = BLINDS + "Ann raise to 100, Bob call 99, Cy call 18"
"""With Cy's 20 chips, a main pot of 60 and a side pot of 160."""


def settled(script, awards, *, stacks=(100, 100, 100), big_blind=2, **fields):
    """A hand that reaches the river. Ann has the button, and awards are (player, chips, pot)."""
    hand = Hand("Test", "1", NOON, "USD", Decimal(big_blind) / 2, Decimal(big_blind), button=1)
    for number, (name, stack) in enumerate(zip(("Ann", "Bob", "Cy"), stacks, strict=True), 1):
        hand.seats[name] = Seat(number, Decimal(stack))
    streets = [list(map(_action, filter(str.strip, part.split(",")))) for part in script.split("|")]
    hand.streets = [*streets, [], [], []][:4]
    hand.board = "Kh", "7h", "2c", "3s", "9d"
    hand.awards = [Award(name, Decimal(chips), *pot) for name, chips, *pot in awards]
    return settle(replace(hand, **fields))


def _action(words):
    name, *move, amount = words.split()
    return Deed(name, " ".join(move), Decimal(amount))


def test_a_player_who_checks_and_leaves_without_answering_a_bet_has_folded():
    ledger = settled(LIMPED + "| Bob check 0, Cy check 0, Ann bet 5, Cy call 5", [("Cy", 16)])
    assert ledger.betting.contenders == ["Cy", "Ann"]
    assert [(pot.amount, pot.eligible) for pot in ledger.pots()] == [(16, ["Cy", "Ann"])]
    last = ledger.betting.decisions[1][-1]
    assert (last.player, last.choice) == ("Bob", Choice.FOLD)


def test_what_a_player_has_staked_includes_the_ante():
    ledger = settled("Ann dead 1, Bob dead 1, Cy dead 1, " + LIMPED, [("Cy", 9)])
    assert [each.staked for each in ledger.betting.decisions[0]] == [1, 1 + 1, 1 + 2]


def test_a_player_whom_a_call_puts_all_in_could_not_raise():
    script = BLINDS + "Ann raise to 20, Bob call 19, Cy call 18"
    ledger = settled(script, [("Cy", 60)], stacks=(100, 100, 20))
    assert [each.could_raise for each in ledger.betting.decisions[0]] == [True, True, False]


def test_a_full_blind_put_in_over_a_short_big_blind_is_a_call():
    script = "Bob small blind 1, Cy big blind 1.5, Ann bet 2, Bob bet 1"
    ledger = settled(script, [("Ann", "5.5")], stacks=(100, 100, "1.5"))
    assert [each.choice for each in ledger.betting.decisions[0]] == [Choice.CALL, Choice.CALL]


def test_the_rake_is_shared_by_what_each_winner_collected():
    awards = [("Cy", 57), ("Bob", 160, 1)]
    ledger = settled(THREE_WAY, awards, stacks=(100, 100, 20), rake=Decimal(3))
    paid = [float(ledger.rake_paid(name)) for name in ("Ann", "Bob", "Cy")]
    assert paid == pytest.approx([0, 3 * 160 / 217, 3 * 57 / 217])


def test_a_pot_forfeited_by_cashing_out_bears_its_share_of_the_rake():
    cashed_out = {"forfeited": Decimal(160), "cash_outs": {"Bob": Decimal(130)}}
    ledger = settled(THREE_WAY, [("Cy", 57)], stacks=(100, 100, 20), rake=Decimal(3), **cashed_out)
    assert float(ledger.rake_paid("Cy")) == pytest.approx(3 * 57 / 217)
    assert (ledger.nets["Bob"], ledger.collected("Bob"), ledger.winners()) == (30, 0, ["Cy"])


def test_money_that_the_site_adds_is_in_the_main_pot():
    ledger = settled(THREE_WAY, [("Bob", 230)], stacks=(100, 100, 20), house_money=Decimal(10))
    assert [pot.amount for pot in ledger.pots()] == [70, 160]


def test_a_short_stack_cannot_win_a_chip_of_the_side_pot():
    with pytest.raises(BadHandError, match="more than they could win"):
        settled(THREE_WAY, [("Cy", 61), ("Bob", 159)], stacks=(100, 100, 20))


def test_pots_that_the_site_numbers_the_other_way_round_keep_their_sizes():
    ledger = settled(THREE_WAY, [("Bob", 160, 0), ("Bob", 60, 1)], stacks=(100, 100, 20))
    assert [pot.amount for pot in ledger.pots_after_rake()] == [60, 160]


def test_all_in_ev_counts_the_ante_as_put_in():
    antes = "Ann dead 1, Bob dead 1, Cy dead 1, "
    script = antes + LIMPED + "| | Bob bet 97, Cy fold 0, Ann call 97"
    ledger = settled(script, [("Bob", 203)], shown={"Ann": ("Ah", "Qh"), "Bob": ("Ks", "Kd")})
    # Nine hearts are left, and the 2 and the 3 pair the board.
    assert all_in_ev(ledger, "Ann") == pytest.approx(203 * 7 / 44 - 100)


@pytest.mark.parametrize(
    ("big_blind", "each", "most"),
    [(2, 10, 3), (2, 100, 10), (20, 100, 20)],
    ids=["a tenth of the pot", "ten dollars", "one big blind"],
)
def test_the_limits_of_a_rake_that_is_not_stated(big_blind, each, most):
    blinds = f"Bob small blind {big_blind / 2}, Cy big blind {big_blind}, "
    script = blinds + f"Ann raise to {each}, Bob call to {each}, Cy call to {each}"

    def rake_of(missing):
        awards = [("Ann", 3 * each - missing)]
        return settled(script, awards, big_blind=big_blind, states_rake=False).rake

    assert (rake_of(0), rake_of(most)) == (0, most)
    for missing in Decimal("-0.01"), most + Decimal("0.01"):
        with pytest.raises(BadHandError, match="no plausible rake"):
            rake_of(missing)


def test_an_award_of_tournament_chips_may_be_rounded_by_half_a_chip_and_no_more():
    script = BLINDS + "Ann raise to 4.5, Bob call to 4.5, Cy call to 4.5"
    assert settled(script, [("Ann", 14)], tournament=Tournament("7")).nets["Ann"] == 9.5
    with pytest.raises(BadHandError, match="Does not balance"):
        settled(script, [("Ann", 15)], tournament=Tournament("7"))
