"""Other people's files, where they are at hand."""

import json
import re
from decimal import Decimal
from itertools import pairwise

import pytest

from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.reading.errors import BadHandError
from foldeq_xl.review.reading.reader import Passage
from foldeq_xl.review.reading.readers import read_source
from foldeq_xl.review.sources.files import open_sources

pytestmark = pytest.mark.slow


def read_all(paths):
    """Each file's ledgers, and the reasons for its refused hands."""
    found = {}
    for path in sorted(paths):
        (source,) = open_sources([path])
        ledgers, reasons = found[f"{path.parent.name}/{path.name}"] = [], []
        for passage in read_source(source):
            try:
                ledgers += [settle(passage.read())] if isinstance(passage, Passage) else []
            except BadHandError as error:
                reasons.append(str(error))
    return found


@pytest.fixture(scope="module")
def folders(hand_histories):
    return hand_histories, *map(hand_histories.with_name, ("more-histories", "omaha"))


@pytest.fixture(scope="module")
def files(folders):
    return read_all([*folders[0].glob("*/*.txt"), *folders[1].glob("*/*"), *folders[2].glob("*/*")])


def test_every_expected_net(files, folders):
    for folder in folders:
        expected = json.loads((folder / "expected.json").read_bytes(), parse_float=Decimal)
        for name, hand in expected.items():
            nets = next(each.nets for each in files[name][0] if each.hand.id == hand["hand_id"])
            assert {player: nets.get(player, 0) for player in hand["net"]} == hand["net"], name


def test_only_cut_off_and_cancelled_hands_and_other_games_are_refused(files):
    for name, (ledgers, reasons) in files.items():
        if name.startswith("other/"):
            is_read = "stray_trailing_byte" in name or re.search("PLO|RushAndCash", name)
            assert bool(ledgers) == bool(is_read), name
        else:
            assert ledgers or reasons, name
            allowed = "cut off|cancelled|Another game|a Payout and a win"
            assert all(re.search(allowed, reason) for reason in reasons), name


def test_every_omaha_hand_is_read_with_heros_cards(files, folders):
    for name, expected in json.loads((folders[2] / "expected.json").read_bytes()).items():
        ledgers, reasons = files[name]
        hands = [each.hand for each in ledgers if each.hand.variant.is_omaha]
        assert (len(hands), reasons) == (expected["omaha_hands"], []), name
        assert all(len(hand.hole_cards(expected["hero"])) >= 4 for hand in hands if hand.dealt), (
            name
        )
        assert any(hand.variant.is_hi_lo for hand in hands) == bool(re.search("PLO8|Hi-Lo", name))


def test_blinds_with_no_sign_are_in_the_money_of_the_stacks(files):
    (ledgers,) = (ledgers for name, (ledgers, _) in files.items() if "iPoker.archive" in name)
    assert {each.hand.money for each in ledgers} == {"USD"}


def stacks_in_turn(ledgers):
    """A player's stack as one hand leaves it, and as the next has it. Hidden names go by seat."""
    for before, after in pairwise(sorted(ledgers, key=lambda ledger: ledger.hand.time)):
        by_seat = {seat.number: name for name, seat in after.hand.seats.items()}
        for name, net in before.nets.items():
            number, stack = before.hand.seats[name]
            if later := after.hand.seats.get(
                by_seat.get(number) if before.hand.anonymous else name
            ):
                yield stack + net, later.stack


@pytest.mark.parametrize(
    "part",
    [
        *("USD-250-202006", "T99999", "T88888", "Full.History", "201608.Hyper", "Cap.HH"),
        *("second.trny", "HUSNG-0.25", "Twister", "201701.new.datetime"),
        *("Input_Log_001", "Input_Log_002", "log2.csv", "ZZA-ru.csv"),
    ],
)
def test_nets_lead_to_the_next_hands_stacks(files, part):
    (ledgers,) = (ledgers for name, (ledgers, _) in files.items() if part in name)
    left, found = zip(*stacks_in_turn(ledgers), strict=True)
    assert left == found
