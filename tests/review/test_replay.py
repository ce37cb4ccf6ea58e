"""The biggest pots, decision by decision. Prices and outs are worked out by hand."""

import random
from io import BytesIO

import openpyxl
import pytest

from foldeq_xl.cli import main
from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.intake import biggest
from foldeq_xl.review.mistakes.pot_prices import PotJob
from foldeq_xl.review.mistakes.pots import pot_of
from foldeq_xl.review.play.rows import rows_of
from scripts.make_example_history import EXAMPLE, deal_hands
from tests.review.hands import SOUND
from tests.review.judging import analysed
from tests.review.scripts import seen
from tests.review.simulated import after_the_flop
from tests.tools import marked

CALLED_DOWN = (
    "BTN to 5, BB to 22, BTN calls 17 | BB bets 15, BTN calls 15 | BB checks, BTN bets 50, "
    "BB bets 163, BTN calls 63"
)
THREE_BET = "BTN to 5, BB to 22, BTN calls 17 | "
TO_THE_RIVER = THREE_BET + "BB bets 15, BTN calls 15 | BB checks, BTN checks | "


def steps(script, hero="BTN", shown=(), **details):
    view = seen(script, hero, **details)
    view.hand.shown = dict(shown)
    return pot_of(view, rows_of(view), is_raked=False).steps


def verdicts(*views):
    """Those after the flop."""
    every = analysed(*views, pots=len(views)).pot_check.verdicts
    return [each for each in every if each.step.play.board]


def test_prices_leave_out_what_hero_cannot_match():
    opened, called, flop, bet, last = steps(CALLED_DOWN, stacks={"BTN": 150})
    assert (opened.did, opened.equity_needed, opened.folds_needed) == ("raises to 2.5", None, 5 / 8)
    assert (called.before, called.play.pot, called.play.to_call) == ("BB raises to 11", 28, 17)
    assert (flop.equity_needed, flop.stack_to_pot) == (15 / 75, 128 / 60)
    assert (bet.folds_needed, bet.play.strength.words) == (0.4, "ace high, flush draw")
    # The pot was 75, and each puts in 113 on the turn.
    assert (last.did, last.play.pot, last.equity_needed) == ("calls 31.5 all in", 238, 63 / 301)


def test_hindsight_is_against_the_hand_shown():
    *_, turn = steps(CALLED_DOWN, stacks={"BTN": 150}, shown={"BB": ("Ks", "Kd")})
    # Of nine hearts, the deuce and the three fill the set.
    assert turn.hindsight == pytest.approx(7 / 44)
    assert steps(CALLED_DOWN, stacks={"BTN": 150})[-1].hindsight is None


def test_shown_cards_and_the_result_never_enter_a_verdict():
    views = [seen(CALLED_DOWN, "BTN", stacks={"BTN": 150}, wins=name) for name in ("BB", "BTN")]
    views[0].hand.shown = {"BB": ("Ks", "Kd")}
    lost, won = (pot_of(view, rows_of(view), is_raked=False) for view in views)
    assert isinstance(lost.job, PotJob)
    assert (lost.job, lost.size) == (won.job, won.size)


def test_folding_the_nuts_costs_the_pot():
    view = seen(TO_THE_RIVER + "BB bets 163, BTN folds", "BTN", board="Kh 7h 2c 3s 9h")
    *_, fold = verdicts(view)
    pot = (75 + 163) / 2
    assert (fold.best, fold.words) == ("Call", f"Mistake: calling makes {pot:.1f}bb more.")
    assert fold.priced.evs == {Choice.FOLD: 0, Choice.CALL: pytest.approx(pot, abs=0.01)}


BLUNDERS = {
    "calls a river shove with the worst hand": ("5d 4d", "BB bets 163, BTN calls 163", "Fold"),
    "checks back the nuts": ("Ah Qh", "BB checks, BTN checks", "Bet"),
    "folds a set to a small bet": ("7c 7d", "BB bets 25, BTN folds", "Call"),
}


@pytest.mark.parametrize("name", marked("slow", *BLUNDERS))
def test_a_planted_blunder_on_the_river_is_found(name):
    cards, river, best = BLUNDERS[name]
    *_, last = verdicts(seen(TO_THE_RIVER + river, "BTN", cards=cards, board="Kh 7h 2c 3s 9h"))
    assert last.fault
    assert last.best in (best, "Raise")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cards", "script"),
    [
        ("Ks Qs", "BB bets 15, BTN folds"),
        ("6d 5d", "BB bets 45, BTN calls 45"),
        ("Ah Qh", "BB bets 15, BTN calls 15 | BB bets 20, BTN folds"),
        ("Jd Td", "BB checks, BTN checks | BB bets 40, BTN calls 40"),
    ],
)
def test_a_planted_blunder_on_the_flop_or_turn_is_found(cards, script):
    last = verdicts(seen(THREE_BET + script, "BTN", cards=cards))[-1]
    assert last.words.startswith("Mistake")


@pytest.mark.slow
def test_players_who_follow_the_solution_are_not_faulted():
    rng = random.Random(1)
    found = verdicts(*(view for _ in range(4) for view in after_the_flop(rng)))
    assert len([each for each in found if not each.left]) > 12
    assert [each.words for each in found if each.fault] == []


@pytest.mark.slow
def test_a_bluff_catcher_is_told_the_bluffs_that_it_needs():
    *_, call = verdicts(seen(TO_THE_RIVER + "BB bets 50, BTN calls 50", "BTN", cards="8c 8d"))
    assert f"A bluff-catcher needs {50 / 175:.0%} of such bets to be bluffs." in call.words


def test_a_multiway_pot_is_listed_and_not_judged():
    script = "CO to 5, BTN calls 5, BB calls 3 | BB bets 12, CO calls 12, BTN folds"
    (fold,) = verdicts(seen(script, "BTN"))
    assert (fold.words, fold.lost) == ("Not judged: three or more players were in the pot.", None)


def test_a_solve_that_fails_leaves_its_pot_unjudged(monkeypatch):
    monkeypatch.setattr(PotJob, "answer", lambda _: 1 / 0)
    (fold,) = verdicts(seen(THREE_BET + "BB bets 15, BTN folds", "BTN"))
    assert fold.words == "Not judged: the solver could not settle it."


@pytest.mark.slow
def test_each_formula_opens_the_game_that_was_solved(capsys):
    review_hands(EXAMPLE, pots=1).save(stream := BytesIO())
    sheet = openpyxl.load_workbook(stream)["Replay"]
    headings, *rows = (row for row in sheet.values if len([*filter(None, row)]) > 5)
    records = (dict(zip(headings, row, strict=True)) for row in rows)
    formulas = [row for row in records if row["Formula to paste"]][:8]
    assert {row["Formula to paste"][1:8] for row in formulas} == {"PREFLOP", "ACTION_"}
    for row in formulas:
        formula, own = row["Formula to paste"], row["Cards"].split()
        if row["OOP's range"]:
            oop, ip, rest = formula.removeprefix("=ACTION_EV(").split(",", 2)
            texts = (sheet[cell.rpartition("!")[2].replace("$", "")].value for cell in (oop, ip))
            formula = '=ACTION_EV("{}","{}",{}'.format(*texts, rest)
        assert main(["calc", formula]) == 0
        lines = [line.split() for line in capsys.readouterr().out.splitlines()]
        if row["OOP's range"]:
            (evs,) = (line[1:] for line in lines if line[0] in map("".join, (own, own[::-1])))
            assert pytest.approx(row["EV check or call"], abs=0.01) in map(float, evs)


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_review():
    alone, shared = (review_hands(EXAMPLE, pots=2, workers=workers) for workers in (1, 2))
    evs = [[each.priced for each in one.pot_check.verdicts] for one in (alone, shared)]
    assert str(alone) == str(shared)
    assert evs[0] == evs[1] and any(evs[0])


def test_the_biggest_pots_survive_the_thinning_and_count_once(monkeypatch):
    history = "".join(text for text, _ in deal_hands(400, seed=1)).encode()

    def sizes(**files):
        return [pot.size for pot in review_hands(files, quick=True).pot_check.pots]

    whole = sizes(hands=history)
    monkeypatch.setattr(biggest, "MOST_POTS", 15)
    monkeypatch.setattr(biggest, "_MOST_HELD", 31)
    assert sizes(hands=history, copy=history) == whole == sorted(whole, reverse=True)
    assert len(whole) >= 15


def test_action_shows_what_the_house_adds():
    (text,) = (text for name, (text, _) in SOUND.items() if "cash drop" in name)
    (result,) = review_hands({"hand.txt": text.encode()}, quick=True).contents.results
    assert result.story.startswith(f"The house adds {10 / result.big_blind:.0f}, ")
