"""Hands that stop too soon, and second copies of them."""

from decimal import Decimal

import pytest

from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.reading.errors import BadHandError
from tests.review.hands import CLASSIC, SOUND, STEAL, stars, text
from tests.review.more_hands import MORE, OHH, PARTY_NEW, POKERNOW_HAND, pokernow
from tests.review.reading import ledger_of, passages_in

MUCKED = stars("""
    *** HOLE CARDS ***
    Dealt to Ann [As Ad]
    Ann: raises $98 to $100 and is all-in
    Bob: folds
    Cy: calls $98 and is all-in
    *** FLOP *** [2c 7d 9h]
    *** TURN *** [2c 7d 9h] [3s]
    *** RIVER *** [2c 7d 9h 3s] [4s]
    *** SHOW DOWN ***
    Ann: shows [As Ad] (a pair of Aces)
    Cy: mucks hand
    Ann collected $201 from pot
    *** SUMMARY ***
    Total pot $201 | Rake $0
    Board [2c 7d 9h 3s 4s]
    Seat 1: Ann (button) showed [As Ad] and won ($201) with a pair of Aces
    Seat 2: Bob (small blind) folded before Flop
    Seat 3: Cy (big blind) mucked [Kc Kh]
""")
SMALL_SIDE_POT = text("""
    ***** 888poker Hand History for Game 83 *****
    $0.50/$1 Blinds No Limit Holdem - *** 03 07 2011 00:50:21
    Table Testville (Real Money)
    Seat 1 is the button
    Seat 1: Ann ( $30 )
    Seat 2: Bob ( $31 )
    Seat 3: Cy ( $31 )
    Bob posts small blind [$0.50]
    Cy posts big blind [$1]
    ** Dealing down cards **
    Ann raises [$30]
    Bob raises [$30.50]
    Cy calls [$30]
    ** Dealing flop ** [ 2c, 7d, 9h ]
    ** Dealing turn ** [ 3s ]
    ** Dealing river ** [ 4s ]
    ** Summary **
    Ann shows [ As, Ad ]
    Bob shows [ Kc, Kh ]
    Cy shows [ Qc, Qh ]
    Ann collected [ $87 ]
    Bob collected [ $2 ]
""")
HISTORIES = {name: history for name, (history, _) in (SOUND | MORE).items()} | {
    "cards in the summary alone": MUCKED,
    "a side pot no bigger than a rake": SMALL_SIDE_POT,
}


def facts(passage):
    ledger = settle(passage.read())
    hand = ledger.hand
    cards = {name: hand.hole_cards(name) for name in ledger.betting.contenders}
    return ledger.nets, ledger.rake, hand.hides_rake, hand.time, hand.big_blind, hand.board, cards


@pytest.mark.parametrize("name", HISTORIES)
def test_a_hand_cut_anywhere_is_skipped_as_cut_off_or_reads_the_same(name):
    history = HISTORIES[name]
    whole = facts(*passages_in(history))
    last_lines = max(len(history) - 250, 0)
    for length in [*range(0, last_lines, 23), *range(last_lines, len(history))]:
        for passage in passages_in(history[:length]):
            try:
                assert facts(passage) == whole, history[:length]
            except BadHandError as error:
                is_recognised = "Part of a hand" not in str(error)
                assert "cut off" in str(error) or not is_recognised, history[:length]


def test_a_log_cut_inside_a_time():
    log = pokernow(POKERNOW_HAND, time="2026-01-01T01:39:28.000Z")
    with pytest.raises(BadHandError, match="cut off"):
        ledger_of(log[: log.index("T01", log.index("-- starting")) + 3])


@pytest.mark.parametrize("order", [1, -1])
def test_a_whole_copy_wins_over_one_that_is_skipped(review, order):
    cut = PARTY_NEW.partition("[ Kc")[0]
    found = review(*[cut, PARTY_NEW][::order])
    (result,), (skipped,) = found.results, found.skipped
    # Aces have 81.26% against kings of other suits; the pot is 97 after rake.
    assert result.all_in_ev == pytest.approx(0.8126 * 97 - 50, abs=0.01)
    assert "cut off" in skipped.reason


@pytest.mark.parametrize("order", [1, -1])
def test_a_whole_copy_wins_over_one_whose_cut_cannot_be_seen(review, order):
    won = POKERNOW_HAND.replace("Your hand is A♥, 10♥", "Your hand is 7♠, 2♦")
    cut = "".join(won.partition("-- ending hand #7 --")[:2])  # before Cy's bounty of 3
    found = review(*[pokernow(cut), pokernow(won)][::order])
    assert ([result.net for result in found.results], found.duplicates) == ([Decimal(6)], 1)


@pytest.mark.parametrize(
    ("history", "other_games"),
    [
        (stars(STEAL).replace("Hold'em No Limit", "Omaha Limit"), 1),
        (CLASSIC.partition("------ Summary")[0], 0),
        (OHH.replace("Holdem", "Stud"), 1),
        (stars(STEAL).partition("\n")[2], 0),
    ],
    ids=["another game", "cut off", "no id", "no first line"],
)
def test_a_skipped_hand_in_two_files_is_listed_once(review, history, other_games):
    found = review(history, history.replace("\n", "\r\n") + "\n")
    assert (len(found.skipped), found.other_games, found.duplicates) == (1, other_games, 1)


def test_skipped_hands_that_share_only_an_id_are_both_listed(review):
    assert len(review(stars(""), stars("", time="2020/01/01 1:00:00 ET")).skipped) == 2
