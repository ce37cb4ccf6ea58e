"""What a tournament cost and paid, when its files disagree or fall silent; and how that reads."""

import io
import json
from decimal import Decimal

import openpyxl
import pytest

from foldeq_xl.hand_review import NoHeroError, review_hands
from foldeq_xl.review.tournaments.wording import reading
from tests.review.test_tournaments import HANDS, STARS, SUMMARY, floats, read
from tests.tools import shared


def winamax(buy_in="4.50€ + 0.50€", won="", *, number=1, place="61st", pool=450, kind="normal"):
    return (
        f"Winamax Poker - Tournament summary : Soir({number})\nPlayer : Ann\nBuy-In : {buy_in}\n"
        f"Registered players : 100\nPrizepool : {pool}€\nType : {kind}\n"
        f"Tournament started 2026/06/09 10:10:00 UTC\nYou played {1 if place == '...' else 9}min\n"
        f"You finished in {place} place\n{won and f'You won {won}'}\n\n"
    )


def winamax_hand(buy_in, *, hand=1, stack=2000):
    """With a stack of 20, Ann loses every chip."""
    play = "Ann folds\nBob folds" if stack > 20 else "Ann calls 20 and is all-in\nBob folds"
    board = (
        "*** FLOP *** [2c 7d Kh]\n*** TURN *** [2c 7d Kh][4s]\n*** RIVER *** [2c 7d Kh 4s][Jh]\n"
    )
    pot = 30 if stack > 20 else 50
    return (
        f'Winamax Poker - Tournament "Soir" buyIn: {buy_in} level: 1 - HandId: #43-{hand}-17 - '
        f"Holdem no limit (10/20) - 2026/06/09 10:1{hand}:20 UTC\n"
        "Table: 'Soir(1)#001' 6-max (real money) Seat #1 is the button\n"
        f"Seat 1: Ann ({stack})\nSeat 2: Bob (2000)\nSeat 3: Cat (2000)\n*** ANTE/BLINDS ***\n"
        "Bob posts small blind 10\nCat posts big blind 20\nDealt to Ann [9s 3d]\n"
        f"*** PRE-FLOP ***\n{play}\n{board * (stack <= 20)}Cat collected {pot} from pot\n"
        f"*** SUMMARY ***\nTotal pot {pot} | No rake\nSeat 3: Cat (big blind) won {pot}\n\n\n"
    )


def only(*texts):
    contents = read(*texts)
    assert contents.skipped == []
    (played,) = contents.tournaments
    return played


def review_of(*texts):
    return review_hands({"a.txt": "".join(texts).encode()}, quick=True)


def headline(*texts):
    return review_of(*texts).sections[0].points[0]


def test_the_hands_show_a_buy_in_that_the_summary_understates():
    played = only(winamax("4.50€ + 1€", pool=1000), winamax_hand("4,50€ + 4,50€ + 1€"))
    assert played.standing.cost == 10
    assert "The hands show a buy-in of 10.00, and the summary 5.50" in played.note


@pytest.mark.parametrize(
    ("pool", "kind", "cost"), [(900, "knockout", 10), (900, "normal", 5.5), (450, "knockout", 5.5)]
)
def test_so_does_a_knockouts_pool(pool, kind, cost):
    assert only(winamax("4.50€ + 1€", pool=pool, kind=kind)).standing.cost == Decimal(cost)


def test_the_hands_show_a_re_entry_that_the_summary_lacks():
    hands = winamax_hand("4,50€ + 0,50€", stack=20), winamax_hand("4,50€ + 0,50€", hand=2)
    assert only(winamax(), *hands).standing.cost == 10
    assert "the hands and the summary disagree" in headline(winamax(), *hands).small_print
    assert only(winamax(), hands[0]).standing.cost == 5


@pytest.mark.parametrize("won", ["Ticket 500€", "451€", "400€ + Ticket 60€"])
def test_a_prize_above_the_pool_is_named_and_left_out(won):
    point = headline(winamax(won=won, place="3rd"), winamax(number=2))
    assert (point.headline, point.figure) == (
        "Tournaments in EUR: lost 5.00 in 1 played",
        "ROI -100%",
    )
    assert 'Not believed, and left out: the summary of "Soir" (1) states' in point.small_print


def test_bounties_and_tickets_from_outside_the_pool_are_believed():
    assert only(winamax(won="450€ + Bounty 99€", place="1st")).profit == 544
    assert only(winamax("0€ + 0€", "Ticket 5€", place="1st", pool=0)).profit == 5


BOUNTY = "Hero wins $0.68 for eliminating river_rat and their own bounty increases by $0.67 to $2\n"
WITH_A_BOUNTY = HANDS.replace("*** SUMMARY", BOUNTY + "*** SUMMARY", 1)


def test_a_silent_summary_erases_no_bounty_and_a_stated_one_counts_once():
    assert only(WITH_A_BOUNTY, SUMMARY).standing.won == Decimal("21.68")
    stated = SUMMARY + "You collected 2 bounties for a total of USD 1.50.\n"
    assert only(WITH_A_BOUNTY, stated).standing.won == Decimal("22.50")


def test_the_hands_show_a_prize_that_the_summary_lacks():
    played = only(HANDS, SUMMARY.replace(" $21.00 (35%)", ""))
    assert (played.standing.won, played.note) == (
        21,
        "The hands show a prize of 21.00, and the summary 0.00",
    )


def test_roi_says_in_how_many_knockouts_it_is_before_bounties():
    knockouts = [winamax(number=number, kind="knockout") for number in (1, 2)]
    others = winamax(number=3), winamax(won="Bounty 2€", number=4, kind="knockout")
    assert "ROI is before bounties in 2 knockouts" in headline(*knockouts, *others).text
    assert "before bounties" not in headline(*others).text


def test_bounties_alone_are_not_in_the_money():
    results = ["Bounty 9€", "1€ + Bounty 9€", "Step 2 Qualifier", ""]
    summaries = (winamax(won=won, number=number) for number, won in enumerate(results))
    point = headline(*summaries)
    assert "In the money: 2 of 4 (50%)" in point.text
    assert "Not counted: 1 ticket with no stated value" in point.small_print


@pytest.mark.parametrize(
    ("wins", "words"),
    [(20, "Losing"), (50, "Could be luck"), (56, "Could be luck"), (80, "Winning")],
)
def test_a_verdict_needs_the_whole_interval(wins, words):
    # Double or nothing: Clopper and Pearson's interval for 56 of 100 is 46% to 66%.
    duels = (
        winamax("5€ + 0€", "10€" * (number < wins), number=number, place="2nd")
        .replace("players : 100", "players : 2")
        for number in range(100)
    )  # fmt: skip
    assert reading(review_of(*duels).returns[0]) == words


def test_a_summary_from_before_the_end_gives_way_to_the_final_one():
    early, final = winamax(place="..."), winamax(won="9€", place="1st")
    for texts in ([early + final], [final, early]):
        assert floats(only(*texts).standing[:3]) == (5, 1, 9)
    next_entry = early.replace("players : 100", "players : 120")
    assert only(winamax() + next_entry).standing.cost == 10


UNPLACED = SUMMARY.replace("in 2nd place", "the tournament (eliminated at hand #9)")


def test_a_summary_that_names_no_place_is_read():
    assert floats(only(UNPLACED, HANDS).standing[:3]) == (11, 2, 21)
    assert only(UNPLACED).profit is None  # some were paid, and nothing says who hero is
    nobody_paid = UNPLACED.replace("$39.00 (65%)", "still playing").replace(" $21.00 (35%)", "")
    assert only(nobody_paid).profit == -11


FRIENDS = [SUMMARY.replace("in 2nd", "in 1st").replace("0001,", f"000{n},") for n in (1, 7)]


def test_hero_is_whoever_owns_the_hands():
    contents = read(FRIENDS[0], SUMMARY, FRIENDS[1], HANDS)
    assert [played.profit for played in contents.tournaments] == [10]
    assert ['not of "Hero"' in each.reason for each in contents.skipped] == [True, True]


def test_summaries_of_several_players_ask_who_hero_is():
    with pytest.raises(NoHeroError, match=r'"river_rat" \(2 tournaments\), "Hero" \(1 tournament'):
        read(*FRIENDS, SUMMARY)
    assert [one.profit for one in read(*FRIENDS, SUMMARY, heroes=["hero"]).tournaments] == [10]
    with pytest.raises(NoHeroError, match='no summary belongs to "Zed"'):
        read(SUMMARY, heroes=["Zed"])


def test_another_room_may_write_pokerstars_summaries():
    played = only((HANDS + SUMMARY).replace("PokerStars", "Betfair"))
    assert (played.site, played.entrants, len(played.results) > 1) == ("Betfair", 6, True)


@pytest.mark.parametrize("stray", [STARS[25:], "You won 12€\n", "Acme Cup 7\nBuy in 5\n"])
@pytest.mark.parametrize("gaps", ["\n", "\n\n"])
def test_no_text_with_a_figure_is_dropped_unsaid(stray, gaps):
    hand = winamax_hand("1€")
    for before, after in (("", hand), (hand, ""), (hand, winamax_hand("1€", hand=2))):
        contents = read(f"{before}{stray}\n{after}".replace("\n", gaps))
        assert len(contents.results) == bool(before) + bool(after)
        (skipped,) = contents.skipped
        assert skipped.line == 1 + before.count("\n") * len(gaps)
        assert stray.partition("\n")[0] in skipped.reason


def test_results_are_split_by_buy_in_with_freerolls_apart():
    review = review_of(
        winamax("0€ + 0€", "30€", number=1, place="3rd"),
        winamax("0.90€ + 0.10€", "4€", number=2, place="9th"),
        winamax("3€", number=3),
        winamax(number=4),
    )
    point = review.sections[0].points[0]
    assert (point.headline, point.figure) == (
        "Tournaments in EUR: won 25.00 in 4 played",
        "ROI -56%",
    )
    assert "1 freeroll won 30.00, which ROI leaves out" in point.text
    review.save(stream := io.BytesIO())
    headings, *rows = openpyxl.load_workbook(stream)["Tournaments"].iter_rows(
        4, 8, values_only=True
    )
    wanted = [headings.index(title) for title in ("Buy-in", "Total cost", "Total profit", "ROI")]
    assert [[row[place] for place in wanted] for row in rows] == [
        ["All but freerolls", 9, -5, pytest.approx(-5 / 9)],
        ["1.00", 1, 3, 3],
        ["3.00 to 5.00", 8, -8, -1],
        ["Freerolls", 0, 30, None],
    ]


def test_the_reported_files_give_their_stated_values():
    folder = shared("faults/files")
    for name, wanted in json.loads((folder / "expected.json").read_text("utf-8")).items():
        review = review_hands(folder / name, quick=True)
        assert review.skipped == [], name
        if "hero_net" in wanted:
            assert [float(each.net) for each in review.contents.results] == wanted["hero_net"]
        facts = wanted.get("summary", {})
        for fact in facts.keys() & {"cost", "finish", "won", "tickets", "bounties"}:
            assert float(getattr(review.tournaments[0].standing, fact)) == facts[fact], name


def test_a_loss_that_the_hands_announce_counts_though_they_name_no_place():
    unplaced = HANDS.replace(" in 2nd place and received $21.00.", "")
    assert floats(only(unplaced).standing[:3]) == (11, None, 0)
    assert only(unplaced.replace("Hero finished the tournament\n", "")).profit is None
    unpaid_win = HANDS.replace(
        "finished the tournament in 2nd place and received $21.00.", "wins the tournament"
    )
    assert only(unpaid_win).profit is None  # a winner had a ticket or the like


def test_the_hands_give_the_result_where_the_summary_does_not():
    unknown = SUMMARY.replace("You finished in 2nd place.", "")
    assert floats(only(WITH_A_BOUNTY, unknown).standing[:3]) == (11, 2, 21.68)


def test_a_re_entry_costs_the_corrected_buy_in():
    hands = winamax_hand("9€ + 1€", stack=20), winamax_hand("9€ + 1€", hand=2)
    played = only(winamax("4.50€ + 1€"), *hands)
    assert (played.standing.cost, played.buy_in) == (20, 10)


def test_of_two_copies_the_one_with_more_in_it_counts_and_the_other_is_a_duplicate():
    less, more = (winamax(won=won, place="3rd") for won in ("9€", "9€ + Ticket 5€"))
    for contents in (read(less, more), read(more, less)):
        assert (contents.tournaments[0].profit, contents.duplicates) == (9, 1)


def test_the_currency_played_most_comes_first_and_play_money_last():
    play = [
        SUMMARY.replace("$", "").replace(" USD", "").replace("0001,", f"000{n},") for n in "234"
    ]
    free = SUMMARY.replace("Buy-In: $10.00/$1.00 USD", "Freeroll").replace("0001,", "0009,")
    free = "".join(line for line in free.splitlines(True) if "Pool" not in line)
    free = free.replace("$39.00 (65%)", "").replace("$21.00 (35%)", "")
    returns = review_of(*play, SUMMARY, winamax(), winamax(number=2), free).returns
    assert [(each.money, len(each.counted)) for each in returns] == [
        ("EUR", 3),  # a freeroll that paid nothing joins the usual currency
        ("USD", 1),
        ("Play money", 3),
    ]
