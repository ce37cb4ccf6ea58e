"""partypoker, 888poker, CoinPoker, Ignition, iPoker, PokerNow and Open Hand History."""

import json
from datetime import datetime
from decimal import Decimal

import pytest

from foldeq_xl.files import FileError
from foldeq_xl.review.play.positions import positions
from foldeq_xl.review.reading.errors import BadHandError, OtherGameError
from foldeq_xl.review.reading.hand import NO_TIME
from scripts.make_example_history import deal_hands
from tests.review import more_hands as hands
from tests.review.hands import STEAL, stars
from tests.review.more_hands import ANN, CY, MORE, POKERNOW_HAND, ohh, pokernow
from tests.review.reading import ledger_of, record_of
from tests.review.writers import WRITERS, file_of

UNSHOWN = POKERNOW_HAND.replace(f"{ANN} shows a A♥, 10♥.", "")


@pytest.fixture(scope="module")
def dealt():
    return [history for history, _ in deal_hands(400, seed=5)]


@pytest.mark.parametrize("trap", MORE)
def test_every_players_net_is_exact(trap):
    history, nets = MORE[trap]
    assert ledger_of(history).nets == {name: Decimal(str(net)) for name, net in nets.items()}


@pytest.mark.parametrize("site", WRITERS)
def test_the_same_play_gives_the_same_review_from_every_site(review, dealt, site):
    def essence(row):
        result = getattr(row, "result", row)
        if row is result:
            figures = result.net, round(result.all_in_ev, 1), result.rake, result.big_blind
            return result.hand, result.time, result.story, result.chances, result.shown, *figures
        return row._replace(
            result=None, name="", villain="", faced=row.faced and essence(row.faced)
        )

    ledgers = list(map(ledger_of, dealt))
    theirs = review(file_of(site, ledgers), heroes=["Hero"])
    kept = [
        h for h, ledger in zip(dealt, ledgers, strict=True) if site != "PokerNow" or not ledger.rake
    ]
    ours = review("".join(kept))
    assert (theirs.skipped, theirs.duplicates) == ([], 0)
    for rows in "results", "plays":
        assert [*map(essence, getattr(theirs.record, rows))] == [
            *map(essence, getattr(ours.record, rows))
        ]


@pytest.mark.parametrize(
    ("history", "facts"),
    [
        (
            hands.PARTY_CASH,
            ("partypoker", "71", "EUR", "0.25", datetime(2024, 7, 5, 18, 52), False),
        ),
        (
            hands.PARTY_TOURNAMENT,
            (
                "partypoker",
                "72",
                "Tournament chips",
                "1000",
                datetime(2013, 7, 28, 21, 1, 39),
                False,
            ),
        ),
        (
            hands.PARTY_NEW,
            ("partypoker", "1700000000ab73", "USD", "1", datetime(2026, 2, 9, 17, 55, 26), True),
        ),
        (hands.EIGHTS, ("888poker", "81", "USD", "1", datetime(2011, 7, 3, 0, 50, 21), False)),
        (hands.BLAST, ("888poker", "82", "Tournament chips", "2500", NO_TIME, False)),
        (hands.COIN_OLD, ("CoinPoker", "91", "USDT", "1", datetime(2025, 1, 12, 4, 28, 44), False)),
        (
            hands.COIN_SPLASH,
            ("CoinPoker", "92", "USDT", "1", datetime(2026, 3, 20, 12, 58, 11), True),
        ),
        (
            hands.IGNITION_CASH,
            ("Bovada", "61", "USD", "0.25", datetime(2018, 3, 19, 10, 6, 32), True),
        ),
        (hands.IPOKER, ("iPoker", "51", "EUR", "1", datetime(2012, 1, 30, 2, 30), False)),
        (pokernow(POKERNOW_HAND), ("PokerNow", "7", "Chips", "2", datetime(2026, 1, 1, 12), False)),
        (hands.OHH, ("Testville", "", "Chips", "1", datetime(2026, 2, 2, 20), False)),
    ],
    ids=range(11),
)
def test_headers(history, facts):
    hand, (*names, big_blind, time, anonymous) = ledger_of(history).hand, facts
    assert [hand.site, hand.id, hand.money] == names
    assert (hand.big_blind, hand.time, hand.anonymous) == (Decimal(big_blind), time, anonymous)


@pytest.mark.parametrize(
    ("history", "usual", "other", "money"),
    [
        (hands.PARTY_CASH, "Real Money", "Play Money", "Play money"),
        (hands.EIGHTS, "Real Money", "Practice Play", "Play money"),
        (hands.IPOKER, "real", "fun", "Play money"),
        (hands.COIN_OLD, "₮", "", "Chips"),
        (hands.COIN_SPLASH, "Table '1'", "Tournament '₮5 Turbo' '1'", "Tournament chips"),
        (pokernow(POKERNOW_HAND), "(100)", "(100.00)", "Chips in cents mode"),
        (hands.OHH, '"Chips"', '"XPM"', "Play money"),
        (hands.OHH, '"Chips"', '"USD", "tournament": true', "Tournament chips"),
    ],
    ids=range(8),
)
def test_chips_stay_apart_from_money(history, usual, other, money):
    assert ledger_of(history.replace(usual, other)).hand.money == money


@pytest.mark.parametrize(
    ("history", "seats"),
    [
        (hands.PARTY_CASH, {"Bob": "SB", "Cy": "BB", "Dee": "HJ", "Ed": "CO", "Ann": "BTN"}),
        (hands.PARTY_TOURNAMENT, {"Bob": "SB", "Cy": "BB", "Ann": "BTN"}),
        (
            hands.IGNITION_TOURNAMENT,
            {"Small Blind": "SB", "Big Blind": "BB", "UTG": "CO", "UTG+1": "BTN"},
        ),
    ],
    ids=range(3),
)
def test_positions(history, seats):
    assert positions(ledger_of(history).betting) == seats


@pytest.mark.parametrize(
    ("history", "usual", "other"),
    [
        (hands.PARTY_TOURNAMENT, "Cy", "Blindsided"),
        (hands.PARTY_TOURNAMENT, "Bob folds", "Bob: Blinds(5/10) soon\nBob folds"),
        (hands.PARTY_CASH, "Ed folds", "all-in-77 did not respond in time\nEd folds"),
        (hands.PARTY_CASH, "4.33 EUR\n", "4.33 EUR#Game No : 72"),
        (hands.EIGHTS, "[0,50 $ + 1 $]", "[ 0,50 $ + 1 $ ]"),
        (hands.IPOKER, "€", "kr"),
        (hands.IPOKER, " 0,50€/1€</gametype>", "</gametype><bigblind>1€</bigblind>"),
        (
            hands.OHH,
            '"dealer_seat": 5',
            '"dealer_seat": "5.0", "tournament": false, "tournament_info": {"name": ""}',
        ),
        (hands.OHH, "Testville", "\\ud83d"),
        (pokernow(POKERNOW_HAND), "entry,at,order", "Entry, At, Order"),
    ],
    ids=range(10),
)
def test_other_wordings_give_the_same_result(review, history, usual, other):
    (usually,), (otherwise,) = (
        review(text).results for text in (history, history.replace(usual, other))
    )
    assert (otherwise.net_bb, otherwise.position, otherwise.rake) == (
        usually.net_bb,
        usually.position,
        usually.rake,
    )


def test_a_shove_that_is_written_a_chip_short_is_still_all_in():
    history = hands.PARTY_NEW.replace("Hero ($60)", "Hero ($60.01)")
    assert "Hero (SB) raises to 60 all in" in record_of(history, "Hero").results[0].story


def test_a_short_big_blind_at_a_new_level(review):
    later = f"""
        -- starting hand #8  (No Limit Texas Hold'em) (dealer: {ANN}) --
        Player stacks: #1 {ANN} (100) | #9 {CY} (3)
        {ANN} posts a small blind of 3
        {CY} posts a big blind of 3 and go all in
        Flop:  [K♥, 7♥, 3♣]
        Turn: K♥, 7♥, 3♣ [3♠]
        River: K♥, 7♥, 3♣, 3♠ [9♦]
        {CY} collected 6 from pot
        -- ending hand #8 --
    """
    assert [r.stakes for r in review(pokernow(POKERNOW_HAND, later)).results] == ["1/2", "3/6"]


def test_files_of_different_formats_joined(review):
    found = review(hands.EIGHTS + hands.OHH + hands.IPOKER)
    assert {result.site for result in found.results} >= {"Testville", "iPoker"}
    assert len(found.results) + len(found.skipped) == 3


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    "other", [hands.OHH, hands.IPOKER, pokernow(POKERNOW_HAND)], ids=["OHH", "iPoker", "PokerNow"]
)
def test_a_format_is_found_however_late_in_a_joined_file(review, other, is_first):
    first, last = (other, stars(STEAL)) if is_first else (stars(STEAL), other)
    apart = {result.site for result in review(first, last).results}
    joined = review(first + ("\n" + " " * 99) * 11_000 + "\n" + last)
    assert len(apart) == 2 and {result.site for result in joined.results} == apart


def test_pokernows_owner_may_change_name(review):
    later = UNSHOWN.replace("#7", "#8").replace("Ann @", "Annie @")
    assert [r.hero for r in review(pokernow(POKERNOW_HAND, later)).results] == ["Ann", "Annie"]


def test_local_cards():
    hand = ledger_of(hands.EIGHTS).hand
    assert (hand.dealt["Ann"], hand.board) == (("Ah", "Qh"), ("Jh", "Th", "Ac"))


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
def test_russian_cards_in_any_encoding(review, encoding):
    assert review(hands.EIGHTS, encoding=encoding).results[0].board == "Jh Th Ac"


@pytest.mark.parametrize("history", [hands.OHH, ohh(3, 10, 7), ohh(3, 10, 10)], ids=range(3))
def test_each_way_of_writing_amounts_gives_the_same_play(history):
    assert record_of(history, "Ann").results[0].story == (
        "Hero (SB) raises to 3, BB raises to 10, Hero calls 7 | "
        "Flop Kh 7h 2c (pot 20): BB bets 5, Hero folds | BB wins"
    )


def test_all_in_ev_from_cards_dealt_face_up():
    # Aces have 81.26% against kings of the other two suits, as every odds table gives it.
    (result,) = record_of(hands.IGNITION_CASH, "Big Blind").results
    assert result.all_in_ev == pytest.approx(15.63 * 0.8126 - 8, abs=1e-3)
    assert (result.hero, result.rake, result.shown) == (
        "Hero",
        Decimal("0.82"),
        "CO 5c 4d, BTN Kc Kh",
    )


@pytest.mark.parametrize(
    ("history", "sound", "damaged", "reason"),
    [
        (hands.PARTY_CASH, "€4.33", "€4.13", "no plausible rake"),
        (hands.PARTY_CASH, "€4.33", "€4.53", "no plausible rake"),
        (hands.PARTY_CASH, "€0,75", "€0,70", "not the price"),
        (hands.PARTY_CASH, "Ann wins €4.33 EUR", "", "cut off"),
        (hands.PARTY_CASH, "Bob posts small blind [€0.10 EUR].", "", "A blind is missing"),
        (hands.PARTY_CASH, "Ed folds", "Ed folds\nEdd bets [€0.05]", "no rake stated"),
        (hands.PARTY_TOURNAMENT, "wins 2,000", "wins 1,990", "Does not balance"),
        (hands.PARTY_SLIP, "lost 2251625", "lost 2251725", "given as 2251725"),
        (hands.PARTY_CASH, "4.33 EUR\n", "4.3", "cut off"),
        (hands.PARTY_NEW, "Hero balance", "Hero", "Does not balance"),
        (hands.COIN_CASH_OUT, "Hero cashed", "bb22 cashed", "Does not balance"),
        (hands.EIGHTS, "9,50 $ ]", "9", "cut off"),
        (hands.EIGHTS, "Cy calls", "Cy matches", 'Cannot read the line "Cy matches'),
        (hands.EIGHTS, "Eh", "Do", 'Cannot read the card "Do"'),
        (hands.EIGHTS, "Ann collected [ 9,50 $ ]", "", "cut off"),
        (hands.COIN_OLD, "*** SUM", "*** HAND CANCELLED ***\n*** SUM", "cancelled"),
        (hands.COIN_SPLASH, "SPLASH d", "MEGA SPLASH d", "who was paid"),
        (hands.COIN_SPLASH, "₮97.56", "₮96.56", "Does not balance"),
        (hands.IGNITION_CASH, "of bet $17", "of bet $16", "not the one that went uncalled"),
        (hands.IGNITION_CASH, "*** SUMMARY ***", "", "cut off"),
        (hands.IPOKER, 'type="5"', 'type="55"', 'the action of type "55"'),
        (hands.IPOKER, "</players>", "", "XML is cut off or damaged"),
        (hands.IPOKER, "<gametype>", "<kind>", "heading"),
        (pokernow(POKERNOW_HAND), "-- ending hand #7 --", "", "stops before its end"),
        (pokernow(POKERNOW_HAND), "paid 3", "paid 4", "bounties"),
        (pokernow(POKERNOW_HAND), "calls 40", "matches 40", "Cannot read the line"),
        (hands.OHH, '"win_amount": 19', '"win_amount": 18', "Does not balance"),
        (hands.OHH, '"win_amount": 19', '"win_amount": NaN', "Cannot read the win_amount"),
        (hands.OHH, '"id": 7', '"id": 8', "No player has the id"),
        (hands.OHH, '"pots"', "", "JSON is cut off or damaged"),
    ],
    ids=range(30),
)
def test_a_damaged_hand_is_refused_with_its_reason(history, sound, damaged, reason):
    assert sound in history
    with pytest.raises(BadHandError, match=reason):
        ledger_of(history.replace(sound, damaged))


def test_a_rake_that_is_plausible_as_a_share_is_not_above_every_cap():
    big = hands.EIGHTS.replace("Cy ( 100", "Cy ( 900").replace("raises [4", "raises [400")
    big = big.replace("calls [3", "calls [399").replace("bets [1 000", "bets [500")
    assert ledger_of(big.replace("9,50", "797")).rake == 5
    with pytest.raises(BadHandError, match="no plausible rake"):
        ledger_of(big.replace("9,50", "762"))


OTHER_GAMES = [
    hands.PARTY_CASH.replace("NL Texas Hold'em", "FL Omaha Hi"),
    hands.PARTY_CASH.replace("NL Texas", "FL Texas"),
    hands.PARTY_NEW.replace("Texas Holdem", "Double Hold'em"),
    hands.EIGHTS.replace("No Limit", "Fix Limit"),
    hands.COIN_SPLASH.replace("NLH", "ShortDeck"),
    hands.IGNITION_CASH.replace("HOLDEM", "7CARD"),
    hands.IPOKER.replace("Holdem SL", "Holdem L"),
    hands.IPOKER.replace("Holdem ", "").replace("HA H10", "HA H10 S3 S4 S5"),
    pokernow(POKERNOW_HAND.replace("No Limit Texas Hold'em", "Pot Limit Texas Hold'em")),
    ohh(3, 10, 7, game_type="StudHiLo"),
    ohh(3, 10, 7, bet_limit={"bet_type": "PL"}),
]


@pytest.mark.parametrize("history", OTHER_GAMES, ids=range(len(OTHER_GAMES)))
def test_other_games_are_refused(history):
    with pytest.raises(OtherGameError):
        ledger_of(history)


def test_other_games_are_counted(review):
    found = review(*OTHER_GAMES[:3], stars(""), stars(STEAL))
    assert found.count_skipped() == "4 skipped, of which 3 are other games"


def test_text_sites_joined_in_one_file(review):
    joined = hands.PARTY_CASH + hands.EIGHTS + hands.COIN_OLD + stars(STEAL) + hands.IGNITION_CASH
    found = review(joined)
    assert (len({result.site for result in found.results}), found.skipped) == (5, [])


def test_hands_with_no_date_come_first_and_are_in_no_session(review):
    found = review(hands.EIGHTS, hands.BLAST)
    assert [result.session for result in found.results] == [None, 1]
    assert found.describe().endswith("on 888poker, 2011-07-03; 1 tournament")


def test_xml_that_declares_entities_is_refused(review):
    declared = hands.IPOKER.replace("<session", '<!DOCTYPE x [<!ENTITY a "Ann">]><session')
    found = review(declared, stars(STEAL))
    assert len(found.results) == 1 and "declares entities" in found.skipped[0].reason


def test_ipoker_sessions_joined_on_one_line(review):
    first = hands.IPOKER.replace("\n", "") + "</game></session>"
    second = first.replace("Ann", "Zoé").replace("€", "£").replace('"51"', '"52"')
    found = review(first + second)
    assert [(result.hero, result.money) for result in found.results] == [
        ("Ann", "EUR"),
        ("Zoé", "GBP"),
    ]


def test_an_ipoker_table_that_was_only_watched_has_no_hero(review):
    with pytest.raises(FileError, match="Likely names"):
        review(hands.IPOKER.replace("<nickname>Ann", "<nickname>Zed"))


def test_ignitions_owner_is_found_whatever_names_are_given(review):
    found = review(hands.IGNITION_CASH, stars(STEAL), heroes=["Cy"])
    assert [(result.hero, result.net) for result in found.results] == [
        ("Hero", Decimal("7.63")),
        ("Cy", -2),
    ]


def test_pokernows_owner_is_known_from_one_card_shown_in_any_hand(review):
    later = POKERNOW_HAND.replace("#7", "#8").replace("A♥, 10♥.", "10♥.")
    assert [(r.hero, r.cards) for r in review(pokernow(UNSHOWN, later)).results] == [
        ("Ann", "Ah Th")
    ] * 2


def test_otherwise_it_is_asked_for(review):
    with pytest.raises(FileError, match=r'Likely names.*"Ann"'):
        review(pokernow(UNSHOWN))
    (skipped,) = review(pokernow(UNSHOWN.replace("#7", "#8")), pokernow(POKERNOW_HAND)).skipped
    assert "name yourself as hero" in skipped.reason
    assert review(pokernow(UNSHOWN), heroes=["ann"]).results[0].cards == "Ah Th"


def test_the_owners_cards_are_never_given_to_another_player(review):
    assert review(pokernow(UNSHOWN), heroes=["Cy"]).results[0].cards == "7s 2d"
    assert review(pokernow(POKERNOW_HAND), heroes=['B @ "b"|ob']).results[0].cards == ""


def test_hand_numbers_restart_in_each_log(review):
    first = pokernow(POKERNOW_HAND)
    second = pokernow(POKERNOW_HAND.replace("10♥", "J♥"), time="2026-01-02T12:00:00.000Z")
    found = review(first + second, first)
    assert (len(found.results), found.duplicates) == (2, 1)


def test_a_pokernow_log_as_a_spreadsheet_saves_it(review):
    rows = [line.rpartition(",")[0] for line in pokernow(POKERNOW_HAND).splitlines()[1:-2]]
    saved = "entry;at;order\n" + "".join(
        ";".join(row.rsplit(",", 1)) + ";1,64E+14\n" for row in rows
    )
    assert review(saved).results[0].net == 1


def test_two_pokernow_players_of_one_name_stay_apart():
    nets = ledger_of(pokernow(POKERNOW_HAND.replace(CY, '"Ann @ c3"'))).nets
    assert (nets["Ann @ a1"], nets["Ann @ c3"]) == (1, 6)


def test_hands_without_numbers_are_not_taken_for_one_another(review):
    later = ohh(2.5, 9, 7, start_date_utc="2026-02-02T20:01:00")
    found = review(hands.OHH + later + hands.OHH, json.dumps([json.loads(later)]))
    assert (len(found.results), found.duplicates) == (2, 2)


def test_a_cash_out_replaces_the_win_and_a_payout_beside_one_is_reported():
    cashed = hands.OHH.replace('"win_amount": 19', '"win_amount": 19, "cashout_amount": 12')
    assert ledger_of(cashed).nets["Bob"] == 2
    payout = '"actions": [{"player_id": 7, "action": "Payout", "amount": 12}]'
    with pytest.raises(BadHandError, match="a Payout and a win"):
        ledger_of(hands.OHH.replace('"actions": []', payout))


def test_the_list_of_sites_is_derived(review):
    names = r"888poker, .*CoinPoker, .*GGPoker, .*, Winamax(, | or ).*WPN"
    with pytest.raises(FileError, match=names):
        review("Dear diary")
