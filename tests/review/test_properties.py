"""Seeded runs over generated hands, sound and damaged."""

import random
import re

import pytest

from foldeq_xl.review.accounting.all_in import all_in_ev
from foldeq_xl.review.accounting.balance import HIGHEST_RAKE
from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.intake.gathering import read_contents
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.errors import BadHandError
from scripts.make_example_history import EXAMPLE, deal_hands, example_night
from tests.review.hands import SOUND, stars
from tests.review.more_hands import MORE
from tests.review.reading import ledger_of, passages_in, record_of
from tests.review.scripts import record_of_views
from tests.review.writers import WRITERS, file_of


@pytest.fixture(scope="module")
def dealt():
    return list(deal_hands(1000, seed=11))


def test_nets_match_the_dealers_own_accounts(dealt):
    for history, cents in dealt:
        assert {name: net * 100 for name, net in ledger_of(history).nets.items()} == cents


def test_all_in_ev_moves_chips_between_players_and_makes_none(dealt):
    all_ins = 0
    for history, cents in dealt:
        ledger = ledger_of(history)
        evs = {name: all_in_ev(ledger, name) for name in cents}
        assert sum(evs.values()) == pytest.approx(sum(cents.values()) / 100, abs=1e-9)
        all_ins += any(ev != cents[name] / 100 for name, ev in evs.items())
    assert all_ins > 5


def test_there_is_a_spot_for_every_bet_and_raise(dealt):
    for history, _ in dealt:
        spots = record_of(history, "Hero").bets
        assert len(spots) == len(re.findall(r"^Hero: (?:bets|raises)", history, re.MULTILINE))
        assert all(spot.pot > 0 and spot.added > 0 for spot in spots)


def test_there_is_a_row_for_every_answer_to_a_bet_after_the_flop(dealt):
    for history, _ in dealt:
        after_the_flop = history.partition("*** FLOP")[2]
        answers = re.findall(r"^Hero: (fold|call|raise)s", after_the_flop, re.MULTILINE)
        assert [faced.choice.lower() for faced in record_of(history, "Hero").faced] == answers


def test_the_players_shares_of_the_rake_add_up(dealt):
    for history, cents in dealt:
        ledger = ledger_of(history)
        assert float(sum(map(ledger.rake_paid, cents))) == pytest.approx(-sum(cents.values()) / 100)


def test_the_shipped_example_is_what_the_script_deals():
    assert EXAMPLE.read_text(encoding="utf-8") == example_night()


def damage(history, luck):
    lines = history.splitlines(keepends=True)
    line, place = luck.randrange(len(lines)), luck.randrange(len(history))
    digit = luck.choice([found.start() for found in re.finditer(r"\d", history)] or [0])
    return luck.choice(
        [
            history[:place],
            history[place:],
            history[:place] + history[place + luck.randrange(1, 9) :],
            history[:digit] + luck.choice("0123456789") + history[digit + 1 :],
            "".join(lines[:line] + lines[line + 1 :]),
            "".join(lines[: line + 1] + lines[line:]),
        ]
    )


def readable(history):
    for passage in passages_in(history):
        try:
            yield settle(passage.read())
        except BadHandError:
            continue


def test_a_hand_with_one_fault_is_refused_or_still_right(dealt):
    luck, refused = random.Random(1), 0
    for history, cents in dealt * 3:
        ledgers = list(readable(damage(history, luck)))
        refused += not ledgers
        for ledger in ledgers:
            assert all(ledger.nets.get(name, 0) * 100 == net for name, net in cents.items())
    assert 1000 < refused < 2500


@pytest.mark.slow
@pytest.mark.parametrize("site", WRITERS)
def test_so_is_one_from_another_site_to_within_a_rake(dealt, site):
    """Where no rake is stated, a winning that is a little off cannot be told from one."""
    luck, refused, tried = random.Random(5), 0, 0
    for history, cents in dealt[:600]:
        sound = ledger_of(history)
        if site == "PokerNow" and sound.rake:
            continue
        ledgers = list(readable(damage(file_of(site, [sound]), luck)))
        tried, refused = tried + 1, refused + (not ledgers)
        for ledger in ledgers:
            slack = 0 if ledger.hand.states_rake else sound.betting.pot * 100 * HIGHEST_RAKE + 1
            nets = sorted(net * 100 for net in ledger.nets.values() if net)
            expected = sorted(filter(None, cents.values()))
            assert all(abs(a - b) <= slack for a, b in zip(nets, expected, strict=True))
    assert tried / 4 < refused < tried


def test_no_damage_to_any_sites_hands_crashes():
    luck, survivors = random.Random(2), 0
    for history, _ in list((SOUND | MORE).values()) * 120:
        for _ in range(luck.randint(1, 3)):
            history = damage(history, luck) or "?"
        lines = history.split("\n")
        if luck.random() < 0.3:
            lines.insert(luck.randrange(len(lines)), lines.pop(luck.randrange(len(lines))))
        for ledger in readable("\n".join(lines)):
            survivors += 1
            record = record_of_views(*(View(ledger, player) for player in ledger.nets))
            assert all(abs(result.all_in_ev) < 1e9 for result in record.results)
            assert all(0 <= row.pot_odds < 1 and row.faced.break_even < 1 for row in record.faced)
    assert survivors > 200


def test_random_bytes_in_a_file_never_stop_the_run(tmp_path):
    luck = random.Random(3)
    sound, broken = tmp_path / "sound.txt", tmp_path / "broken.txt"
    sound.write_text(SOUND["an uncalled bet is not lost"][0].replace("#1:", "#99:"))
    everything = "".join(history for history, _ in SOUND.values()) + stars("")
    for encoding in ["utf-8", "utf-16"] * 20:
        content = bytearray(everything.encode(encoding))
        for _ in range(60):
            content[luck.randrange(len(content))] = luck.randrange(256)
        broken.write_bytes(content)
        review = read_contents([sound, broken])
        assert review.results and review.skipped
