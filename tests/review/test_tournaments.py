"""Tournament summaries, and their joining with hands. Amounts are added up by hand in comments."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.intake.gathering import read_contents
from foldeq_xl.review.reading.reader import FoundSummary
from foldeq_xl.review.reading.readers import read_source
from foldeq_xl.review.sources.files import Upload, open_sources
from foldeq_xl.review.tournaments.returns import roi_interval
from scripts.make_example_tournament import HANDS_FILE, SUMMARY_FILE, example_tournament
from tests.review.hands import STEAL, stars

PUBLIC = Path(__file__).resolve().parents[3] / "shared" / "tournaments"
HANDS, SUMMARY = (file.read_text(encoding="utf-8") for file in (HANDS_FILE, SUMMARY_FILE))

STARS = """\
PokerStars Tournament #11, No Limit Hold'em
Buy-In: $5.00/$4.00/$1.00 USD
3 players
Total Prize Pool: $20.00 USD
Tournament started 2025/03/01 12:00:00 ET
  1: Bob (Korea (South)), $13.00 (65%)
  2: Ann [2] (Peru), $7.00 (35%)
  3: Cy (Peru),
  4: Ann (Peru),

You finished in 2nd place.
You made 1 re-entries for a total of $10.00.
You collected 2 bounties for a total of USD 6.50.
"""
GG = """\
Tournament #22, $8 Step, to $1M #3, Hold'em No Limit
Buy-in: $7.36+$0.64
90 Players
Total Prize Pool: $662.4
Tournament started 2025/03/02 12:00:00
4th : Hero, $55 Entry$2.25
You finished the tournament in 4th place.
You made 2 re-entries and received a total of $55 Entry$2.25.
"""
WINAMAX_ENTRY = """\
Winamax Poker - Tournament summary : Soir (KO)(33) - Late Registration
Player : Ann
Buy-In : 2€ + 2.50€ + 0.50€
Rebuy cost : 4€ + 0.50€
Your rebuys : {}
Registered players : {}
Total rebuys : 40
Mode : ttType : knockout
Tournament started 2025/03/03 12:00:00 UTC
You played 9min 1s
You finished in {} place
You won {}

"""
WINAMAX = WINAMAX_ENTRY.format(2, 70, "61st", "Bounty 1.25€") + WINAMAX_ENTRY.format(
    0, 95, "3rd", "30.10€ + Ticket 10€ + Bounty 4€"
)
EIGHTS = """\
***** Tournament Summary *****
Tournament ID: 44
Buy-In: 0,90 € + 0,10 €
Rebuy: 0,90 €
Add-On: 2 €
Ann performed 3 rebuys
Ann performed 1 add-ons
Ann finished 12/340 and won 1.012,50 €
"""
WPN_NAME = "TS20250304 T55 E9 NL Hold’em $3.00 + $0.30.ots"


def wpn(*places):
    listed = [
        {"player_name": name, "finish_position": place, "prize": prize, "ticket_value": 0}
        for place, (name, prize) in enumerate(places, 1)
    ]
    facts = {"tournament_number": "T#55", "currency": "USD", "player_count": len(listed)}
    return json.dumps({**facts, "tournament_finishes_and_winnings": listed})


WPN = wpn(("Bob", 6), ("Ann", 3.5), ("Ann", 0))
ROWS = {
    STARS: ("11", "USD", 3, 20, 2, 13.5, 0),  # 10 + 10; 7 + 6.50
    GG: ("22", "USD", 90, 24, 4, 2.25, 55),  # 3 entries of 8
    WINAMAX: ("33", "EUR", 95, 19, 3, 35.35, 10),  # 5 + 2 * 4.50 + 5; 1.25 + 30.10 + 4
    EIGHTS: ("44", "EUR", 340, 5.7, 12, 1012.5, 0),  # 1 + 3 * 0.90 + 2
}


def read(*texts, name="a.txt", heroes=()):
    saved = (text.encode() if isinstance(text, str) else text for text in texts)
    return read_contents([Upload(name, each) for each in saved], heroes)


def floats(amounts):
    return tuple(None if amount is None else float(amount) for amount in amounts)


def rows(contents):
    """Each tournament's number, money, entrants, cost, finish, won and tickets."""
    played = contents.tournaments
    return sorted(
        (one.number, one.money, one.entrants, *floats(one.standing[:4])) for one in played
    )


def zipped(text):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("in/a.txt", text)
    return stream.getvalue()


@pytest.mark.parametrize("text", ROWS, ids=["PokerStars", "GGPoker", "Winamax", "888poker"])
def test_a_summary_reads_the_same_however_it_was_saved_and_counts_once(text):
    copies = [
        text,
        text.replace("\n", "\r\n").encode("cp1252"),
        text.encode("utf-16"),
        zipped(text),
    ]
    for contents in (*map(read, copies), read(*copies), read(text * 2)):
        assert (rows(contents), contents.skipped) == ([ROWS[text]], [])


def test_summaries_and_hands_may_share_a_file():
    contents = read(STARS.replace("Ann", "Hero") + HANDS + GG + WPN + WINAMAX + EIGHTS + SUMMARY)
    assert not contents.skipped
    assert len(contents.results) == HANDS.count("PokerStars Hand")
    example, without_name = (
        ("4000000001", "USD", 6, 11, 2, 21, 0),
        ("55", "USD", 3, None, None, None, None),
    )
    assert rows(contents) == sorted([*ROWS.values(), example, without_name])


@pytest.mark.parametrize("text", [STARS, GG, WINAMAX.split("\n\n")[1] + "\n", EIGHTS])
def test_a_cut_summary_is_reported_or_says_less_and_the_whole_copy_wins(text):
    (whole,) = rows(read(text))
    for end in range(60, len(text)):
        cut = text[:end]
        assert rows(read(cut, text)) == [whole]
        if text is STARS and cut.rstrip().endswith(("place.", "$10.00.")):
            continue  # a whole summary could end there
        for row in rows(read(cut)):
            assert all(mine in (None, true) for mine, true in zip(row, whole, strict=True)), cut


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (STARS + "You were refunded $3.00.\n", "You were refunded"),
        (STARS.replace("$7.00 (35%)", "a T-shirt"), "a T-shirt"),
        (STARS.replace("$5.00/$4.00/$1.00 USD", "500 FPP"), "mixes FPP and USD"),
        (GG + "You paid a tax of $1.\n", "You paid a tax"),
        (EIGHTS.replace("Rebuy: 0,90 €\n", ""), "the Rebuy cost"),
        (WPN[:-30], "cut off"),
    ],
)
def test_a_summary_that_is_not_understood_is_reported(text, reason):
    contents = read(text)
    assert not contents.tournaments
    assert [reason in each.reason for each in contents.skipped] == [True]


def test_a_summary_may_list_a_very_large_field():
    crowd = "".join(f"  {place}: Player{place} (Peru),\n" for place in range(5, 30_000))
    assert rows(read(STARS.replace("\nYou finished", crowd + "\nYou finished"))) == [ROWS[STARS]]


def test_wpn_takes_hero_from_the_folder_or_a_name_and_the_later_file_wins():
    row, earlier = ("55", "USD", 3, 6.6, 2, 3.5, 0), wpn(("Bob", 0), ("Ann", 0))
    assert rows(read(WPN, earlier, name=f"C:\\Summaries\\Ann\\{WPN_NAME}")) == [row]
    assert rows(read(earlier, WPN, name=WPN_NAME, heroes=["ann"])) == [row]
    assert rows(read(WPN, name=WPN_NAME)) == [("55", "USD", 3, None, None, None, None)]


def test_another_players_summary_is_not_counted():
    bobs = STARS.replace("#11", "#12").replace("in 2nd", "in 1st")
    contents = read(STARS, bobs, GG, heroes=["Ann"])
    assert rows(contents) == [ROWS[STARS], ROWS[GG]]  # a name for one site leaves the others alone
    assert len(contents.skipped) == 1


def test_hands_fill_the_row_when_there_is_no_summary():
    assert rows(read(HANDS)) == [("4000000001", "USD", None, 11, 2, 21, None)]
    first = HANDS.partition("\n\n\n")[0] + "\n"
    assert rows(read(first)) == [("4000000001", "USD", None, 11, None, None, None)]
    again = HANDS + first.replace("2025/03/01", "2025/03/02").replace("#91", "#92")
    assert rows(read(again)) == [("4000000001", "USD", None, None, None, None, None)]


def test_summaries_alone_make_a_review_whose_totals_say_what_they_leave_out():
    unfinished = WINAMAX_ENTRY.format(0, 9, "...", "").replace("You won \n", "").replace("33", "34")
    review = review_hands({"a.txt": "".join([*ROWS, unfinished]).encode()})
    assert "Tournaments in USD: won 26.75 in 2 played [ROI +61%]" in str(review)  # 70.75 for 44
    assert "Left out: 1 tournament, costing at least 5.00," in str(review)
    review.save(stream := io.BytesIO())
    sheet = openpyxl.load_workbook(stream)["Tournaments"]
    cells = {row[0]: row for row in sheet.iter_rows(values_only=True)}
    listed = dict(zip(cells["Tournament"], cells["34"], strict=True))
    assert [listed[title] for title in ("Cost", "Entrants", "Finish", "Won")] == [5, 9, None, None]
    assert cells["USD"][4:8] == (44, 15.75, 55, 26.75)


def test_chips_of_different_levels_are_not_added_up():
    review_hands({"a.txt": HANDS.encode()}, quick=True).save(stream := io.BytesIO())
    book = openpyxl.load_workbook(stream, data_only=True)

    def under(sheet, title):
        table = list(book[sheet].iter_rows(values_only=True))
        top = next(place for place, row in enumerate(table) if title in row)
        return table[top + 1][table[top].index(title)]

    sums = [("Summary", "Net"), ("Summary", "All-in EV"), ("Sessions", "Net")]
    assert [under(*each) for each in sums] == [None] * 3
    assert (under("Hands", "Tournament"), under("Hands", "Stack (bb)")) == ("4000000001", 15)
    assert under("Stats", "Stack") == under("Hands", "Effective stack (bb)") == "Up to 15"


def test_the_interval_is_clopper_and_pearsons_for_double_or_nothing():
    # Their 95% interval for 60 of 100 is 0.4972 to 0.6967.
    interval = roi_interval([1] * 100, [2] * 60 + [0] * 40, [2] * 100)
    assert interval == pytest.approx((2 * 0.4972 - 1, 2 * 0.6967 - 1), abs=0.015)


def test_the_interval_holds_the_true_roi_in_large_fields_where_the_usual_one_often_misses():
    prizes = np.pad(1 / np.arange(1, 151), (0, 850))
    prizes *= 1000 / prizes.sum()  # so the true ROI is 0
    samples = np.random.default_rng(1).choice(prizes, (100, 100))
    intervals = [roi_interval([1] * 100, sample, [1000] * 100) for sample in samples]
    assert sum(low <= 0 <= high for low, high in intervals) >= 95
    assert np.sum(abs(samples.mean(1) - 1) <= 1.96 * samples.std(1, ddof=1) / 10) < 80


def test_the_advice_is_for_the_game_played_most_with_a_line_for_the_other():
    review = review_hands([HANDS_FILE, ("cash.txt", stars(STEAL).encode())], pots=0)
    (advice,) = (section for section in review.sections if section.title == "What to change")
    assert [point.headline for point in advice.points] == [
        "1. Call fewer all-ins",
        "2. Shove more hands with a short stack",
        "In USD: Open fewer hands from the CO and BTN",  # it opened 72o
    ]


def test_the_example_is_what_its_script_deals():
    assert example_tournament() == (HANDS, SUMMARY)


@pytest.mark.skipif(not PUBLIC.exists(), reason="the public summaries are not here")
def test_public_summaries_give_their_model_labelled_values():
    for name, (wanted,) in json.loads((PUBLIC / "expected.json").read_text("utf-8")).items():
        facts = ("tournament", "money", "entrants", "cost", "finish", "won", "tickets")
        assert rows(read_contents([PUBLIC / name])) == [tuple(map(wanted.get, facts))], name
        found = [each for source in open_sources([PUBLIC / name]) for each in read_source(source)]
        assert isinstance(found[-1], FoundSummary)
        assert found[-1].summary.hero == (wanted["hero"] or ""), name
