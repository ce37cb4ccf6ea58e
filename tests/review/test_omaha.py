"""Omaha in the review: read like hold'em, counted for its money, and never pooled or judged."""

from decimal import Decimal
from io import BytesIO

import openpyxl
import pytest

from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.reading.errors import BadHandError, OtherGameError
from foldeq_xl.review.reading.notation import read_header
from foldeq_xl.review.reading.variants import variant_named
from tests.review import more_hands
from tests.review.hands import FLOP_BET, RIVER_MISSES, SHORT_CY, STEAL, TURN_ALL_IN, stars
from tests.review.judging import section
from tests.review.reading import ledger_of

SET_HOLDS = """
    Cy collected $101 from pot
    *** SUMMARY ***
    Total pot $101 | Rake $0
"""
MORE_CARDS = {"Ah Qh": "Ah Qh 8c 8d", "7s 7d": "7s 7d Jc Td", "7c 2d": "7c 2d 3d 4s"}


def omaha(play, game="Omaha Pot Limit", **details):
    for two, four in MORE_CARDS.items():
        play = play.replace(two, four)
    return stars(play, **details).replace("Hold'em No Limit", game)


def all_in(game="Omaha Pot Limit", **details):
    return omaha(TURN_ALL_IN + RIVER_MISSES + SET_HOLDS, game, stacks=SHORT_CY, **details)


def reviewed(*histories, **options):
    return review_hands({"hands.txt": "\n".join(histories).encode()}, **options)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Omaha Pot Limit", "Omaha"),
        ("Omaha No Limit", "Omaha"),
        ("PLO", "Omaha"),
        ("PLO 4", "Omaha"),
        ("Pot Limit Omaha Hi", "Omaha"),
        ("5 Card Omaha Pot Limit", "5-card Omaha"),
        ("Omaha5 pot limit", "5-card Omaha"),
        ("PLO-5", "5-card Omaha"),
        ("Pot Limit Omaha 5 Hi", "5-card Omaha"),
        ("6 Card Omaha Pot Limit", "6-card Omaha"),
        ("Omaha Hi/Lo Pot Limit", "Omaha hi/lo"),
        ("Omaha8 pot limit", "Omaha hi/lo"),
        ("PLO8", "Omaha hi/lo"),
        ("5Card Omaha H/L(Pot Limit)", "5-card Omaha hi/lo"),
        ("Tournament #1, Omaholic PLO-5 $5 Omaha Pot Limit - Level1", "Omaha"),
        ("Tournament #1, After the PLO $5 Hold'em No Limit - Level1", "Hold'em"),
    ],
)
def test_a_header_names_the_variant(written, name):
    header = read_header(f"{written} ($1/$2) - 2024/01/05 12:00:00")
    assert (str(header.variant), header.blinds) == (name, (1, 2))


@pytest.mark.parametrize("blinds", ["5/10", "4/8", "50/100", "6.25/12.50"])
def test_blinds_after_the_name_are_not_its_number_of_cards(blinds):
    assert str(variant_named(f"Omaha {blinds}")) == "Omaha"


@pytest.mark.parametrize(
    ("history", "holdem", "game"),
    [
        (more_hands.PARTY_CASH, "NL Texas Hold'em", "PL Omaha Hi"),
        (more_hands.EIGHTS, "No Limit Holdem", "Pot Limit Omaha"),
        (more_hands.COIN_SPLASH, "NLH", "PLO 4"),
        (more_hands.IGNITION_CASH, "HOLDEM", "OMAHA"),
        (more_hands.IPOKER, "Holdem SL", "Omaha PL"),
        (
            more_hands.pokernow(more_hands.POKERNOW_HAND),
            "No Limit Texas Hold'em",
            "Pot Limit Omaha Hi",
        ),
        (more_hands.OHH, "Holdem", "OmahaHiLo"),
    ],
    ids=["partypoker", "888poker", "CoinPoker", "Ignition", "iPoker", "PokerNow", "OHH"],
)
def test_the_money_is_the_same_whatever_the_game(history, holdem, game):
    ledger = ledger_of(history.replace(holdem, game))
    assert ledger.hand.variant.is_omaha
    assert ledger.nets == ledger_of(history).nets


def test_the_cards_tell_what_the_name_leaves_out_but_never_make_holdem_omaha():
    assert str(ledger_of(omaha(STEAL).replace("3d 4s", "3d 4s 5s")).hand.variant) == "5-card Omaha"
    with pytest.raises(OtherGameError, match="4 hole cards"):
        ledger_of(omaha(STEAL, "Hold'em No Limit"))
    with pytest.raises(OtherGameError, match="7 hole cards"):
        ledger_of(omaha(STEAL).replace("3d 4s", "3d 4s 5s 6s 8s"))


def test_a_hand_that_does_not_balance_is_refused():
    with pytest.raises(BadHandError, match="balance"):
        ledger_of(omaha(FLOP_BET).replace("$12.35", "$14.35"))


def test_all_in_ev_uses_exactly_two_hole_cards():
    """On Kh 7h 2c 3s, Ann wins with the 8s and the seven hearts that do not pair the board."""
    (result,) = reviewed(all_in()).contents.results
    assert (result.net, result.all_in_ev) == (-50, pytest.approx(101 * 8 / 40 - 50))


TWO_BOARDS = all_in().replace("2c]\nCy", "2c]\n*** SECOND FLOP *** [3c 4c 5c]\nCy")


def test_a_hand_on_two_boards_shows_both():
    (result,) = reviewed(TWO_BOARDS).contents.results
    assert " | Flop Kh 7h 2c and 3c 4c 5c (pot 6.5): " in result.story


@pytest.mark.parametrize(
    ("history", "name"),
    [
        (all_in("Omaha Hi/Lo Pot Limit"), "Omaha hi/lo"),
        (TWO_BOARDS, "Double-board Omaha"),
    ],
)
def test_split_pots_count_for_their_money_with_no_all_in_ev(history, name):
    review = reviewed(history)
    (result,) = review.contents.results
    assert (result.game, result.net, result.all_in_ev) == (f"{name}, USD", -50, -50)
    assert {each.step.hindsight for each in review.pot_check.verdicts} == {None}


def test_cards_shown_a_few_at_a_time_are_put_together():
    shown = "Cy: shows [7s]\nCy: shows [7d Jc]\nCy: shows [Td]"
    assert ledger_of(all_in().replace("Cy: shows [7s 7d Jc Td]", shown)).hand.hole_cards("Cy") == (
        ("7s", "7d", "Jc", "Td")
    )


@pytest.fixture(scope="module")
def night():
    """Three steals with 72o in hold'em, for +3 each; and 25 in Omaha, and a lost all-in."""
    holdem = [stars(STEAL, number=number) for number in range(3)]
    steals = [omaha(STEAL, number=number) for number in range(10, 35)]
    return reviewed(*holdem, *steals, all_in(number=99))


def test_the_nights_total_has_omaha_and_no_rate_pools_it(night):
    assert [point.headline for point in section(night, "How it went").points] == [
        "USD in all: won 34.00 in 29 hands",
        "Omaha, USD: won 25.00 in 26 hands",
        "Hold'em, USD: won 9.00 in 3 hands",
    ]
    assert [(rate.money, rate.net) for rate in night.win_rates] == [
        ("USD", 25),
        ("USD", Decimal(9)),
    ]
    assert [chart.hands[-1] for chart in night.charts] == [26]


def test_no_holdem_standard_judges_omaha(night):
    assert [each.result.cards for each in night.preflop_check.mistakes] == ["7c 2d"] * 3
    assert max(count.count for count in night.findings.counts) == 3
    changes = section(night, "What to change")
    assert changes.note.endswith("Only hold'em is judged, and not your 26 hands of Omaha.")
    (pot,) = section(night, "The biggest pots").points
    assert pot.headline == "Lost with Ah Qh 8c 8d (BTN) against BB 7s 7d Jc Td"
    assert pot.text == "All-in luck cost you 10 bb: without it, -15 bb."


def test_each_sheet_keeps_the_games_apart(night):
    night.save(stream := BytesIO())
    book = openpyxl.load_workbook(stream, data_only=True)

    def column(sheet, *titles):
        rows = list(book[sheet].values)
        top = next(place for place, row in enumerate(rows) if "Variant" in row)
        return [tuple(row[rows[top].index(title)] for title in titles) for row in rows[top + 1 :]]

    assert column("Fold rates", "Variant", "Street", "Bets", "Folds", "Real bluffs") == [
        ("Hold'em", "Preflop", 3, 3, None),
        ("Omaha", "Turn", 1, 0, None),
        ("Omaha", "Preflop", 26, 25, None),
    ]
    assert set(column("Sessions", "Variant", "Hands")) == {("Hold'em", 3), ("Omaha", 26)}
    results = {row[0]: row[1:3] for row in book["Summary"].values}
    assert (results["Omaha, USD"], results["Hold'em, USD"]) == ((26, 25), (3, 9))
    headings = [
        row[0] for row in book["Stats"].values if str(row[0]).startswith(("By pos", "What"))
    ]
    assert [heading[:18] for heading in headings] == [
        "By position: Omaha",
        "By position: Hold'",
        "What you open, whe",
    ]


def test_omaha_tournaments_have_their_own_roi():
    def bust(number, game):
        header = f"Tournament #{number}, $9+$1 USD {game} - Level I (1/2)"
        history = all_in(number=number) if "Omaha" in game else stars(STEAL, number=number)
        lines = history.replace("$", "").split("\n")
        lines[0] = f"PokerStars Hand #{number}: {header} - 2024/01/05 12:00:00 ET"
        lines.insert(lines.index("*** SUMMARY ***"), "Ann finished the tournament in 3rd place")
        return "\n".join(lines)

    review = reviewed(bust(1, "5 Card Omaha Pot Limit"), bust(2, "Hold'em No Limit"), quick=True)
    assert {each.game: each.cost for each in review.returns} == {"5-card Omaha, USD": 10, "USD": 10}
