"""Rare ways of writing a hand. The made-up hands in `oddities` came with fault reports."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from foldeq_xl.review.reading.errors import BadHandError
from tests.review.more_hands import EIGHTS, OHH, OHH_NETS, POKERNOW_HAND, ohh, pokernow
from tests.review.reading import ledger_of

FOLDER = Path(__file__).with_name("oddities")
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes(), parse_float=Decimal)


def oddity(name):
    (path,) = FOLDER.glob(f"{name}*")
    return path.read_text(encoding="utf-8")


def hero_net(history):
    ledger = ledger_of(history)
    return ledger.nets[ledger.hand.whose()]


@pytest.mark.parametrize("name", EXPECTED)
def test_heros_net(name):
    assert hero_net(oddity(name)) == EXPECTED[name]["hero_net"]


@pytest.mark.parametrize(
    ("name", "old", "new", "net"),
    [
        ("coinpoker_raise", "₮0.25 to ₮0.50", "₮0.50 to ₮0.75", "0.99"),
        ("ignition", "Raises 300", "Raises chip info(timeout) 300", "-300"),
        ("ignition", "Call 200", "Call chip info(timeout) 200", "-300"),
        ("ohh_straddle", '"amount": 3,', '"amount": 4,', "4"),
    ],
)
def test_other_ways_to_write_the_same_play(name, old, new, net):
    assert old in oddity(name)
    assert hero_net(oddity(name).replace(old, new)) == Decimal(net)


def test_a_blind_written_in_full_takes_only_what_the_ante_left():
    """Hero has 200 left for the blind, and wins four antes of 100 and three bets of 200."""
    history = oddity("coinpoker_blind").replace("(60 in", "(300 in").replace("60 ALLIN", "100")
    for old, new in (("240", "1,000"), ("920", "400"), ("1,160", "1,400")):
        history = history.replace(old, new)
    assert hero_net(history) == 700


@pytest.mark.parametrize(("call", "won"), [("0.15", "0.97"), ("0.25", "1.07")])
def test_a_second_small_blind_is_live_or_dead_as_the_call_shows(call, won):
    history = oddity("partypoker").replace("0.15", call).replace("0.97", won)
    ledger = ledger_of(history)
    assert (ledger.nets["orrowby"], ledger.rake) == (Decimal("0.32"), Decimal("0.03"))


def ohh_pot(number=0, **win):
    wins = [{"player_id": 7, "win_amount": 19, **win}]
    return [{"number": number, "amount": 20, "rake": 1, "player_wins": wins}]


@pytest.mark.parametrize("number", ["0", 0.0, "0.0", "1", None])
def test_a_pots_number_however_it_is_written(number):
    assert ledger_of(ohh(2.5, 9, 7, pots=ohh_pot(number))).nets == OHH_NETS


@pytest.mark.parametrize(
    ("win", "changes", "net"),
    [({}, {}, 9 + 5), ({"cashout_amount": 15}, {}, 15 - 10 + 5), ({}, {"tournament": True}, 9)],
)
def test_a_bonus_is_paid_on_top_in_a_cash_game(win, changes, net):
    ledger = ledger_of(ohh(2.5, 9, 7, pots=ohh_pot(bonus_amount=5, **win), **changes))
    assert (ledger.nets, ledger.rake) == ({"Ann": -10, "Bob": net}, 1)


@pytest.mark.parametrize("amount", [25, -25])
def test_a_player_adjustment_is_no_part_of_the_hand(amount):
    fields = json.loads(ohh(2.5, 9, 7))
    adjustment = {"player_id": 0, "action": "Player Adjustment", "amount": amount}
    fields["ohh"]["rounds"][1]["actions"].append(adjustment)
    assert ledger_of(json.dumps(fields)).nets == OHH_NETS


@pytest.mark.parametrize(
    "history",
    [
        pokernow(POKERNOW_HAND).encode("cp1252", "replace").decode("cp1252"),
        pokernow(POKERNOW_HAND).encode().decode("cp1252", "replace"),
        EIGHTS.encode("cp1252", "replace").decode("cp1252"),
    ],
    ids=["suits lost", "suits garbled", "Russian ranks lost"],
)
def test_cards_lost_to_an_encoding(history):
    with pytest.raises(BadHandError, match="saved in another encoding, such as Windows-1252"):
        ledger_of(history)


@pytest.mark.parametrize(
    "ending",
    [
        "Cy folds\n** Summary **\nBob collected [ 0,50 $ ]",
        "** Summary **",
        "** Dealing down cards **\nCy folds\n** Summary **\nBob collected [ 0,50 $ ]",
    ],
)
def test_a_hand_abandoned_before_the_deal(ending):
    with pytest.raises(BadHandError, match=r"abandoned before the deal$"):
        ledger_of(EIGHTS.partition("Cy posts")[0] + ending)


def test_a_log_with_no_break_spaces():
    log = pokernow(POKERNOW_HAND).replace(" ", "\xa0")
    assert ledger_of(log).nets == {"Ann": 1, 'B @ "b"|ob': -7, "Cy": 6}


def test_a_player_with_no_name_is_called_by_their_seat(review):
    (result,) = review(OHH.replace('"Ann"', '""')).results
    assert (result.hero, result.net) == ("(seat 5)", -10)
