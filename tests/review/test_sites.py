import json
import re
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from foldeq_xl.review.reading.errors import BadHandError
from tests.review.hands import CLASSIC, FLOP_BET, SOUND, STEAL, WINAMAX, WINAMAX_FRACTIONS, stars
from tests.review.reading import ledger_of

CASH = "Hold'em No Limit ($1/$2 USD)"


@pytest.mark.parametrize("trap", SOUND)
def test_every_players_net_is_exact(trap):
    history, nets = SOUND[trap]
    assert ledger_of(history).nets == {name: Decimal(str(net)) for name, net in nets.items()}


@pytest.mark.parametrize(
    ("game", "money", "big_blind"),
    [
        ("Hold'em No Limit ($1/$2)", "USD", 2),
        ("Hold'em No Limit ($1/$2 CAD)", "CAD", 2),
        ("Hold'em No Limit (C$1/C$2)", "CAD", 2),
        ("Hold'em No Limit (US$1/US$2)", "USD", 2),
        ("Hold'em No Limit (R$1/R$2)", "R$", 2),
        ("HOLD'EM NO LIMIT ($1/$2 - $40 CAP -  USD)", "USD", 2),
        ("Tournament #7, Daily $5 Hold'em No Limit   - Level9(1/2(1))", "Tournament chips", 2),
        ("Hold'em No Limit (£1/£2)", "GBP", 2),
        ("Hold'em No Limit (Rs. 1/Rs. 2 INR)", "INR", 2),
        ("Hold'em No Limit ($1/$2 - $40 Cap -  USD)", "USD", 2),
        ("Hold'em No Limit (€1/€2 EUR) [AAMS ID: M1]", "EUR", 2),
        ("Hold'em No Limit (1/2)", "Play money", 2),
        ("{Omaha Club 5/10}  Hold'em No Limit ($1/$2 USD)", "USD", 2),
        ("8-Game (Hold'em No Limit, $1/$2 USD)", "USD", 2),
        (
            "Tournament #7, $5+$1 USD Hold'em No Limit - Level X (1,000/2,000)",
            "Tournament chips",
            2000,
        ),
        (
            "Zoom Tournament #7, 90+10 Hold'em No Limit - Match Round I, Level I (1/2)",
            "Tournament chips",
            2,
        ),
    ],
)
def test_pokerstars_headers(game, money, big_blind):
    hand = ledger_of(stars(STEAL).replace(CASH, game)).hand
    assert (hand.money, hand.big_blind) == (money, big_blind)


@pytest.mark.parametrize(
    ("history", "site", "hand_id", "money", "big_blind"),
    [
        (SOUND["WPN classic"][0], "WPN", "601", "USD", 2),
        (CLASSIC.replace("Testville (JP) - 2", "PM Testville"), "WPN", "601", "Play money", 2),
        (
            CLASSIC.replace("Testville (JP) - 2", "$5 Turbo, Table 1"),
            "WPN",
            "601",
            "Tournament chips",
            2,
        ),
        (WINAMAX, "Winamax", "12-3-1700000000", "EUR", 1),
        (WINAMAX.replace("€", ""), "Winamax", "12-3-1700000000", "EUR", 1),
        (WINAMAX.replace("real", "play"), "Winamax", "12-3-1700000000", "Play money", 1),
        (WINAMAX_FRACTIONS, "Winamax", "9-4-1288000000", "Tournament chips", 1000),
    ],
    ids=range(7),
)
def test_other_headers(history, site, hand_id, money, big_blind):
    hand = ledger_of(history).hand
    assert (hand.site, hand.id, hand.money, hand.big_blind) == (site, hand_id, money, big_blind)


@pytest.mark.parametrize(
    ("written", "utc"),
    [
        ("2024/01/05 12:00:00 ET", datetime(2024, 1, 5, 17)),
        ("2024/03/10 1:59:00 ET", datetime(2024, 3, 10, 6, 59)),
        ("2024/03/10 3:00:00 ET", datetime(2024, 3, 10, 7)),
        ("2024/11/03 2:00:00 ET", datetime(2024, 11, 3, 7)),
        ("2006/03/20 12:00:00 ET", datetime(2006, 3, 20, 17)),
        ("2024/07/06 1:00:00 CET [2024/07/05 19:00:00 ET]", datetime(2024, 7, 5, 23)),
        ("2008/08/17 - 01:14:43 (ET)", datetime(2008, 8, 17, 5, 14, 43)),
        ("2024/01/05 12:00:00 CET", datetime(2024, 1, 5, 11)),
        ("2024/07/05 12:00:00 CET", datetime(2024, 7, 5, 10)),
        ("2024/01/05 12:00:00 UTC", datetime(2024, 1, 5, 12)),
    ],
)
def test_local_time_becomes_utc(written, utc):
    assert ledger_of(stars(STEAL, time=written)).hand.time == utc


@pytest.mark.parametrize(
    "game",
    [
        "Omaha Limit ($1/$2 USD)",
        "Omaha Hi/Lo Limit ($1/$2 USD)",
        "Courchevel Pot Limit ($1/$2 USD)",
        "Showtime Omaha Pot Limit ($1/$2 USD)",
        "Hold'em Limit ($1/$2 USD)",
        "Hold'em Pot Limit ($1/$2 USD)",
        "6+ Hold'em No Limit ($1/$2 USD)",
        "Split Hold'em No Limit ($1/$2 USD)",
    ],
)
def test_other_games_are_refused(game):
    with pytest.raises(BadHandError, match="Another game"):
        ledger_of(stars(STEAL).replace(CASH, game))


def test_a_classic_tournament_with_no_name_is_known_by_its_lack_of_rake():
    nameless = CLASSIC.replace("Testville (JP) - 2", "").replace("Collects: 58", "Collects: 61")
    cash = nameless.replace("Pot: 58. Rake 2.75. JP fee 0.25", "Pot: 61. Rake 0")
    assert ledger_of(cash).hand.money == "USD"
    assert ledger_of(cash.replace(". Rake 0", "")).hand.money == "Tournament chips"


def test_a_hand_that_balances_without_its_blinds_is_refused():
    play = STEAL.replace("Bob: folds", "Bob: raises $4 to $10").replace("$5", "$12")
    play = play.replace("Cy: folds", "Cy: folds\n    Ann: folds").replace("to Ann\n", "to Bob\n")
    history = stars(play.replace("Ann collected", "Bob collected"))
    with pytest.raises(BadHandError, match="Nobody posts"):
        ledger_of(re.sub(".* posts .*", "", history))


def test_a_classic_limit_game_is_known_by_its_blinds():
    with pytest.raises(BadHandError, match="Another game"):
        ledger_of(CLASSIC.replace("601 1/2", "601 2/4"))


@pytest.mark.parametrize(
    ("sound", "damaged", "reason"),
    [
        ("collected $12.35", "collected $12.36", "Does not balance"),
        ("Rake $0.65", "Rake $0.60", "Does not balance"),
        ("Total pot $13", "Total pot $14", "Does not balance"),
        ("Cy: calls $4\n", "", "out of the hand"),
        ("Cy: calls $4", "Cy: calls $3", "Does not balance"),
        ("Ann collected", "Bob collected", "more than they could win"),
        ("returned to Ann", "returned to Zed", "without having played"),
        ("Ann ($100", "Ann ($8", "with a stack of 2"),
        ("Cy: folds", "Cy: checks", "facing a bet"),
        ("[Ah Qh]", "[Ah Kh]", "Kh is dealt twice"),
        ("[Ah Qh]", "[Ah Qh 4c 5c]", "4 hole cards"),
        ("*** FLOP *** [Kh 7h 2c]\n", "", "board in the summary"),
        ("FLOP", "TURN", "does not follow"),
        ("*** SUMMARY ***\nTotal pot $13 | Rake $0.65\nBoard [Kh 7h 2c]", "", "cut off"),
        ("Total pot $13 | Rake $0.65\nBoard [Kh 7h 2c]", "", "cut off"),
        ("*** SUMMARY", "Hand cancelled\n*** SUMMARY", "cancelled"),
        ("2024/01/05", "2024/13/05", "date"),
        ("Seat 2: Bob", "Seat 2: Ann", "two seats"),
        ("*** SUMMARY", "Ann: takes a cash out of $9\n*** SUMMARY", "Cannot tell"),
    ],
)
def test_a_damaged_hand_is_refused_with_its_reason(sound, damaged, reason):
    history = stars(FLOP_BET)
    assert sound in history
    with pytest.raises(BadHandError, match=reason):
        ledger_of(history.replace(sound, damaged))


def test_only_a_jackpot_table_may_hide_a_fee():
    with pytest.raises(BadHandError, match="Does not balance"):
        ledger_of(CLASSIC.replace(". JP fee 0.25", "").replace("(JP) ", ""))


def test_rounding_covers_half_a_chip_and_no_more():
    with pytest.raises(BadHandError, match="Does not balance"):
        ledger_of(WINAMAX_FRACTIONS.replace("3221", "3222"))


VARIANTS = Path(__file__).with_name("variants")
"""Made-up hands, after faults reported against other importers. Each names the fault it shows."""
EXPECTED = json.loads((VARIANTS / "expected.json").read_bytes(), parse_float=Decimal)


@pytest.mark.parametrize("name", EXPECTED)
def test_converters_and_rarer_wordings(name):
    ledger = ledger_of((VARIANTS / name).read_text("utf-8"))
    assert (ledger.hand.id, ledger.nets) == (EXPECTED[name]["hand_id"], EXPECTED[name]["net"])


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("Hold'em No Limit", "NL Holdem"),
        ("Hold'em No Limit", "Texas Hold'em No-Limit"),
        ("posts small blind $1", "posts the small blind of $1"),
        ("posts big blind $2", "Posts Big Blind [$2 USD]."),
        ("Uncalled bet ($5)", "Uncalled bet of $5"),
        ("*** FLOP ***", "*** Flop ***"),
        ("*** SUMMARY ***", "*** Summary ***"),
        ("*** SUMMARY ***", ""),
        ("Total pot $13 | Rake $0.65", "Total Pot: $13 | Rake: $0.65"),
        ("Board [Kh 7h 2c]", "Board [2c 7h Kh]"),
        ("Ann collected", "Ann collects"),
        ("PokerStars Hand", "Some Room Game"),
    ],
)
def test_other_wordings_give_the_same_nets(usual, other):
    assert usual in stars(FLOP_BET)
    nets = ledger_of(stars(FLOP_BET).replace(usual, other)).nets
    assert nets == {"Ann": Decimal("6.35"), "Bob": -1, "Cy": -6}


def test_another_room_keeps_its_name():
    assert ledger_of(stars(STEAL).replace("PokerStars", "MPLPoker")).hand.site == "MPLPoker"


@pytest.mark.parametrize(
    ("usual", "unknown"),
    [
        ("Cy: calls $4", "Cy: matches the bet of $4"),
        ("Bob: posts small blind $1", "Bob: chips in $1"),
        ("Ann collected $12.35 from pot", "Ann drags $12.35"),
        ("Seat 2: Bob ($100 in chips)", "Seat 2: Bob, with $100"),
        ("*** FLOP *** [Kh 7h 2c]", "*** FLOPPED *** [Kh 7h 2c]"),
        ("Total pot $13 | Rake $0.65", "Pot size $13, rake $0.65"),
        ("Hold'em No Limit", "Sin Limite"),
        ("2024/01/05", "5 Jan 24"),
        ("($1/$2 USD)", "(one and two)"),
    ],
)
def test_the_reason_quotes_the_line_that_was_not_understood(usual, unknown):
    history = stars(FLOP_BET).replace("Cy: checks", "Cy is disconnected\nCy: checks")
    with pytest.raises(BadHandError, match=f"^Cannot read .*{re.escape(unknown)}"):
        ledger_of(history.replace(usual, unknown))
