"""iPoker's text layout and PokerNow's JSON download. The nets are derived from the bets."""

import json
import re
import zipfile
from datetime import datetime
from decimal import Decimal

import pytest

from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.intake.gathering import read_contents
from foldeq_xl.review.play.positions import positions
from foldeq_xl.review.reading.errors import BadHandError, OtherGameError
from scripts.make_example_history import deal_hands
from tests.review.hands import STEAL, stars
from tests.review.more_hands import OHH
from tests.review.reading import ledger_of, passages_in
from tests.review.test_public_histories import read_all
from tests.review.writers import file_of

CASH = """\
GAME #7700000101 Version:26.3.1.12 Uncalled:Y Texas Hold'em NL €0.05/€0.10 2026-05-11 19:22:07/GMT
Table Testville
Seat 1: Ann (€10.00 in chips)  DEALER
Seat 3: Bob: Jr (€1,012.45 in chips)
Seat 5: Cy (€9.10 in chips)
Seat 6: Dee (€5.00 in chips) (REBUY) (ADDON)
Seat 8: Ed (€5.00 in chips)
Bob: Jr: Post SB €0.05
Cy: Post BB €0.10
Dee: Post BB €0.15
*** HOLE CARDS ***
Dealt to Ann [HA D10]
Dee: Check
Ed:
Ann: Raise (NF) €0.30
Bob: Jr: Fold
Cy: Fold
Dee: Call €0.20
*** FLOP *** [S10 C6 D2]
Dee: Check
Ann: Bet €0.40
Dee: Fold
*** SUMMARY ***
Total pot €0.77 Rake €0.03
Cy: Shows [D9 X]
Ann: wins €0.77
"""
CASH_NETS = {"Ann": "0.47", "Bob: Jr": "-0.05", "Cy": "-0.1", "Dee": "-0.35"}
WALK = "Cy: Post BB €0.10\nAnn: Fold\nTotal pot €0.10 Rake €0.00\nCy: wins €0.10"
TOURNAMENT = """\
GAME #7700000102 Version:26.3.1.12 Uncalled:Y Texas Hold'em NL  Tournament 2026-05-11 19:22:07/GMT
Table Info: Size: 3, Blinds: 500/1,000, Ante: 100
Table €5/€10 Omaha Satellite, 9, 8 (Tournament: €5/€10 Omaha Satellite Buy-In: €4,65 + €0,35)
Seat 1: Ann (€9,000.00 in chips) DEALER
Seat 2: Bob (€3,100.00 in chips)
Seat 3: Cy (€400.00 in chips)
Bob: Post Ante €100.00
Cy: Post Ante €100.00
Ann: Post Ante €100.00
Bob: Post SB €500.00
Cy: Post BB Allin €300.00
*** HOLE CARDS ***
Dealt to Ann [HK DK]
Ann: Raise (NF) €5,000.00
Bob: Allin €2,500.00
*** FLOP *** [S10 C6 D2]
*** TURN *** [S3]
*** RIVER *** [H8]
*** SUMMARY ***
Total pot €6,600.00 Rake €0.00
Ann: Shows [HK DK] One Pair, Kings
Bob: Mucks [HQ DQ] One Pair, Queens
Cy: Shows [HA DA] One Pair, Aces
Ann: wins €5,400.00
Cy: wins €1,200.00
"""
TOURNAMENT_NETS = {"Ann": 2300, "Bob": -3100, "Cy": 800}


def event(kind, seat=None, value=None, **more):
    fields = {"type": kind, "seat": seat, "value": value, **more}
    return {"payload": {name: each for name, each in fields.items() if each is not None}}


def board(turn, cards, run=1):
    return event(9, turn=turn, run=run, cards=cards.split())


def json_hand(*events, **changes):
    """A 1/2 hand. Ann owns it and has the button; Bob and Cy are the blinds, and then Dee."""
    stacks = {"Ann": 100, "Bob": 20, "Cy": 50, "Dee": 100}
    players = [
        {"id": f"id{seat}", "seat": seat, "name": name, "stack": stack}
        for seat, (name, stack) in enumerate(stacks.items(), 1)
    ]
    players[0]["hand"] = ["Ah", "Td"]
    facts = {"id": "a1", "handVersion": 2, "gameType": "th", "cents": False, "dealerSeat": 1}
    stakes = {"smallBlind": 1, "bigBlind": 2, "startedAt": 1767268800250, "doubleBoard": None}
    return facts | stakes | {"players": players, "events": events} | changes


def download(*hands, heading=(("playerId", "id1"), ("gameId", "pgl1")), **style):
    return json.dumps({**dict(heading), "hands": hands}, **style)


BLINDS, END = (event(3, 2, 1), event(2, 3, 2)), event(15)
FOLDS = event(11, 2), event(11, 3)
RAISE_WINS = (*BLINDS, event(11, 4), event(8, 1, 6), *FOLDS, event(16, 1, 4), END, event(10, 1, 5))
TWO_HANDS = json_hand(*RAISE_WINS), json_hand(*RAISE_WINS, id="a2")
BOMB_POT = json_hand(
    *(event(1 if seat == 2 else 7, seat, 5, bombPot=True) for seat in (2, 3, 4, 1)),
    *(board(1, "2c 7d Js"), event(0, 2), event(0, 3), event(7, 4, 2), event(7, 1, 2), *FOLDS),
    *(board(2, "3c"), event(0, 4), event(1, 1, 9), event(11, 4), event(16, 1, 9), END),
    *(event(10, 1, 23), event(19, value=1)),
)
RUN_TWICE = json_hand(
    *(*BLINDS, event(11, 4), event(8, 1, 60), event(7, 2, 20, allIn=True)),
    *(event(7, 3, 50, allIn=True), event(16, 1, 10), event(14, approved=True)),
    *(event(12, 2, cards=["Kh", None]), event(12, 2, cards=[None, "Kd"])),
    *(board(1, "2c 7d Js"), board(2, "3c"), board(3, "8h")),
    *(board(1, "As 7c 4s", run=2), board(2, "5d", run=2), board(3, "9h", run=2), END),
    *(event(10, 2, 30, position=1), event(10, 3, 30, position=2, cards=["Qh", "Qd"])),
    *(event(10, 1, 30, position=1), event(10, 1, 30, position=2)),
)
NETS = {
    "both missed blinds, a sitter and a refund outside the win": (CASH, CASH_NETS),
    "the old header, with the refund inside the win": (
        CASH.replace(" Version:26.3.1.12 Uncalled:Y", ":").replace("0.77", "1.17"),
        CASH_NETS,
    ),
    "decimal commas": (CASH.replace("1,012", "1 012").replace(".", ","), CASH_NETS),
    "a straddle written as a big blind": (
        CASH.replace("BB €0.15", "BB €0.25")
        .replace("Call €0.20", "Call €0.05")
        .replace("77\n", "72\n")
        .replace("0.77", "0.72"),
        CASH_NETS | {"Ann": "0.42", "Dee": "-0.3"},
    ),
    "antes, a short blind and a side pot": (TOURNAMENT, TOURNAMENT_NETS),
    "JSON: antes, missed blinds and a straddle": (
        download(
            json_hand(
                *(event(13, seat, 1) for seat in (1, 2, 3, 4)),
                *(*BLINDS, event(6, 4, 4), event(5, 1, 1), event(4, 1, 2), event(8, 1, 12)),
                *(*FOLDS, event(11, 4), event(16, 1, 8), END, event(10, 1, 16)),
            )
        ),
        {"Ann": 10, "Bob": -2, "Cy": -3, "Dee": -5},
    ),
    "JSON: a bomb pot, a bet written as a call, and rake": (
        download(BOMB_POT),
        {"Ann": 16, "Bob": -5, "Cy": -5, "Dee": -7},
    ),
    "JSON: a side pot run twice": (
        download(RUN_TWICE),
        {"Ann": 10, "Bob": 10, "Cy": -20, "Dee": 0},
    ),
    "JSON: cents": (
        download(json_hand(*RAISE_WINS, cents=True)),
        {"Ann": "0.03", "Bob": "-0.01", "Cy": "-0.02", "Dee": 0},
    ),
}


@pytest.fixture
def review(tmp_path):
    def read(*histories, encoding="utf-8", newline="\n", heroes=()):
        with zipfile.ZipFile(tmp_path / "hands.dat", "w") as archive:
            for number, history in enumerate(histories):
                archive.writestr(str(number), history.replace("\n", newline).encode(encoding))
        return read_contents([tmp_path / "hands.dat"], heroes)

    return read


def outcomes(history):
    """For each hand, its nets or the reason that it is refused."""
    for passage in passages_in(history):
        try:
            yield settle(passage.read()).nets
        except BadHandError as error:
            yield str(error)


@pytest.mark.parametrize("trap", NETS)
def test_every_players_net_is_exact(trap):
    history, nets = NETS[trap]
    assert ledger_of(history).nets == {name: Decimal(net) for name, net in nets.items()}


EVENING, NOON = datetime(2026, 5, 11, 19, 22, 7), datetime(2026, 1, 1, 12, 0, 0, 250_000)


@pytest.mark.parametrize(
    ("history", "facts"),
    [
        (CASH, ("EUR", "0.05", "0.1", EVENING)),
        (
            CASH.replace("€", "£").replace("2026-05-11", "05-11-2026"),
            ("GBP", "0.05", "0.1", EVENING),
        ),
        (CASH.replace("19:22:07/GMT", "21:22:07/CEST"), ("EUR", "0.05", "0.1", EVENING)),
        (TOURNAMENT, ("Tournament chips", 500, 1000, EVENING)),
        (TOURNAMENT.replace("Blinds: 500/1,000", ""), ("Tournament chips", 500, 1000, EVENING)),
        (download(TWO_HANDS[0]), ("Chips", 1, 2, NOON)),
        (NETS["JSON: cents"][0], ("Chips in cents mode", "0.01", "0.02", NOON)),
        (
            download(TWO_HANDS[0], heading={"playerId": "id1", "tournamentSlug": "x"}),
            ("Tournament chips", 1, 2, NOON),
        ),
    ],
)
def test_the_owner_money_blinds_and_time(history, facts):
    ledger = ledger_of(history)
    hand, (money, small, big, time) = ledger.hand, facts
    assert (hand.whose(), positions(ledger.betting)["Ann"]) == ("Ann", "BTN")
    assert (hand.money, hand.time) == (money, time)
    assert (hand.small_blind, hand.big_blind) == (Decimal(small), Decimal(big))


def test_an_opening_bet_written_as_a_call_is_a_bet():
    flop = ledger_of(download(BOMB_POT)).betting.decisions[1]
    assert [each.choice for each in flop] == ["Check", "Check", "Raise", "Call", "Fold", "Fold"]


def test_a_straddle_is_live_and_a_missed_small_blind_is_dead():
    straddled = ledger_of(NETS["a straddle written as a big blind"][0])
    assert straddled.betting.dead["Dee"] == 0
    assert ledger_of(CASH).betting.dead["Dee"] == Decimal("0.05")


def test_a_hand_run_twice_keeps_its_first_board_its_pots_and_the_cards_shown():
    ledger = ledger_of(download(RUN_TWICE))
    assert ledger.hand.board == ("2c", "7d", "Js", "3c", "8h")
    assert ledger.hand.shown == {"Bob": ("Kh", "Kd"), "Cy": ("Qh", "Qd")}
    assert [award.pot for award in ledger.hand.awards] == [0, 1, 0, 1]


@pytest.mark.parametrize("spelling", [r"\1.0", r'"\1"'])
def test_json_numbers_may_be_saved_with_a_point_or_as_text(spelling):
    history = download(RUN_TWICE)
    saved = re.sub(r"(?<=: )(\d+)", spelling, history)
    assert ledger_of(saved).hand == ledger_of(history).hand


def test_players_who_share_a_name_stay_apart():
    ledger = ledger_of(download(TWO_HANDS[0]).replace("Bob", "Ann"))
    assert (ledger.hand.owner, ledger.nets["Ann @ id1"]) == ("Ann @ id1", 3)


@pytest.mark.parametrize(
    "history",
    [
        CASH.replace("Texas Hold'em NL", "Omaha FL"),
        CASH.replace(" NL ", " FL "),
        CASH.replace("Texas Hold'em", "Six Plus Hold'em"),
        download(json_hand(*RAISE_WINS, gameType="stud")),
    ],
)
def test_other_games_are_named_as_such(history):
    with pytest.raises(OtherGameError):
        ledger_of(history)


@pytest.mark.parametrize(
    ("fields", "name"),
    [({"gameType": "omaha"}, "Omaha"), ({"doubleBoard": True}, "Double-board Hold'em")],
)
def test_a_download_names_its_variant(fields, name):
    assert str(ledger_of(download(json_hand(*RAISE_WINS, **fields))).hand.variant) == name


@pytest.mark.parametrize(
    ("history", "reason"),
    [
        (CASH.replace("Dee: Call €0.20", "").replace("Check\nEd:", "Call €0.20"), "the price"),
        (CASH.replace("Dee: Call", "Dee: Suit"), "Cannot read the line"),
        (re.sub(r"(?s)Bob: Jr: Post.*", WALK, CASH), "A blind is missing"),
        ("MERGE_" + CASH, "another site"),
        (download(json_hand(*RAISE_WINS, event(18))), "7-2 bounty"),
        (download(json_hand(*RAISE_WINS, event(99))), "event of type"),
        (download(json_hand(*RAISE_WINS, cents=None)), "has no cents"),
        (download(json_hand(*RAISE_WINS, startedAt=10**14)), "date and time"),
        (download(json_hand(*RAISE_WINS, event(12, 9))), "Nobody sits"),
        (download(json_hand(*BLINDS)), "before its end"),
    ],
)
def test_what_is_not_understood_is_refused_with_its_cause(history, reason):
    with pytest.raises(BadHandError, match=reason):
        ledger_of(history)


@pytest.mark.parametrize("history", [CASH, TOURNAMENT])
def test_text_cut_anywhere_is_cut_off_or_has_lost_only_zeros(history):
    whole = ledger_of(history).nets
    for cut in range(len("GAME #77000"), len(history)):
        (outcome,) = outcomes(history[:cut])
        assert outcome == whole if re.fullmatch(r"\.?0*\n", history[cut:]) else "cut off" in outcome


@pytest.mark.parametrize("sort_keys", [False, True])
def test_json_cut_anywhere_keeps_its_whole_hands_if_it_still_names_the_owner(sort_keys):
    history = download(*TWO_HANDS, sort_keys=sort_keys)
    sound = {"Ann": 3, "Bob": -1, "Cy": -2, "Dee": 0}
    texts = [json.dumps(hand, sort_keys=sort_keys) for hand in TWO_HANDS]
    for cut in range(history.index("[") + 1, len(history) - 1):
        found = list(outcomes(history[:cut]))
        whole = 0 if sort_keys else sum(text in history[:cut] for text in texts)
        assert found[:whole] == [sound] * whole
        assert found[whole:] and all("cut off" in reason for reason in found[whole:])


def test_json_that_has_lost_its_start_is_cut_off():
    reasons = list(outcomes(download(*TWO_HANDS)[60:]))
    assert len(reasons) == 2 and all("cut off" in reason for reason in reasons)


def test_damage_to_one_json_hand_spares_the_next(review):
    read = review(download(*TWO_HANDS, indent=1).replace('"cents":', '"cents"', 1))
    assert [result.hand for result in read.results] == ["a2"]
    assert [(each.line, each.reason) for each in read.skipped] == [
        (4, "The JSON is cut off or damaged")
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_read_the_same_however_they_were_saved(review, encoding, newline):
    pretty = download(*TWO_HANDS, indent="\t", sort_keys=True).replace("Ann", "Zoë")
    read = review(CASH, pretty, encoding=encoding, newline=newline)
    assert [(each.hero, each.money, each.net) for each in read.results] == [
        *[("Zoë", "Chips", 3)] * 2,
        ("Ann", "EUR", Decimal("0.47")),
    ]


def test_joined_files_keep_their_own_owners(review):
    cut = download(*TWO_HANDS, separators=(",", ":"))[:-40]
    bobs = download(json_hand(*RAISE_WINS, id="b"), heading={"playerId": "id2"}, sort_keys=True)
    read = review("\ufeff".join([CASH.strip(), TOURNAMENT, cut, bobs, OHH, "\n" + stars(STEAL)]))
    results = {each.hand: (each.hero, each.net) for each in read.results}
    assert (results["a1"], results["b"], len(results)) == (("Ann", 3), ("Bob", -1), 6)
    assert [each.reason for each in read.skipped] == ["The JSON is cut off or damaged"]


@pytest.mark.parametrize("layouts", [("iPoker", "iPoker (text)"), ("PokerNow (JSON)", "PokerNow")])
@pytest.mark.parametrize("are_joined", [False, True])
def test_a_hand_in_both_of_a_sites_layouts_counts_once(review, layouts, are_joined):
    ledgers = [ledger_of(history) for history, _ in deal_hands(40, seed=5)]
    ledgers = [ledger for ledger in ledgers if not ledger.rake]
    first = file_of(layouts[0], ledgers)
    for ledger in ledgers:  # one layout may be in local time, and list the seats in another order
        ledger.hand.time = ledger.hand.time.replace(year=2020)
        ledger.hand.seats = dict(reversed(ledger.hand.seats.items()))
    files = [first, file_of(layouts[1], ledgers)]
    read = review(
        *(["".join(file.strip() for file in files)] if are_joined else files), heroes=["Hero"]
    )
    assert (len(read.results), read.duplicates, read.skipped) == (len(ledgers), len(ledgers), [])


@pytest.mark.parametrize("site", ["ipoker", "pokernow"])
def test_the_public_files_give_their_expected_results(hand_histories, site):
    folder = hand_histories.with_name("new-layouts") / site
    files = json.loads((folder / "expected.json").read_bytes(), parse_float=Decimal)
    for name, expected in files.items():
        ((ledgers, reasons),) = read_all([folder / name]).values()
        assert (len(ledgers), reasons) == (expected["hands"], [])
        (ledger,) = (each for each in ledgers if each.hand.id == expected["hand_id"])
        assert ledger.hand.whose() == expected["hero"]
        assert ledger.nets[expected["hero"]] == expected["net"]


def test_pokernows_own_figure_for_the_owner_agrees(hand_histories):
    path = hand_histories.with_name("new-layouts") / "pokernow" / "sample.json"
    ((ledgers, _),) = read_all([path]).values()
    stated = [hand.get("playerNet") for hand in json.loads(path.read_bytes())["hands"]]
    assert [ledger.nets.get(ledger.hand.owner) for ledger in ledgers] == stated
