"""The biggest pots, decision by decision. Prices and outs are worked out by hand."""

import re

import pytest
from foldeq_xl.review.play.steps import steps_of

from foldeq_xl.cli import main
from foldeq_xl.hand_review import review_hands
from foldeq_xl.review.intake import biggest
from foldeq_xl.review.play.results import big_pots, result_of
from scripts.make_example_history import deal_hands
from tests.review.hands import SOUND
from tests.review.scripts import HEADS_UP, SIX, seen

NINE = ("BTN", "SB", "BB", "UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO")
CALLED_DOWN = (
    "BTN to 5, BB to 22, BTN calls 17 | BB bets 15, BTN calls 15 | BB checks, BTN bets 50, "
    "BB bets 163, BTN calls 63"
)
FLOP = "| BB checks, {0} bets 5, BB folds"


def steps(script, hero="BTN", shown=(), **details):
    view = seen(script, hero, **details)
    view.hand.shown = dict(shown)
    return list(steps_of(view, result_of(view)))


def test_prices_leave_out_what_hero_cannot_match():
    opened, called, flop, bet, last = steps(CALLED_DOWN, stacks={"BTN": 150})
    assert (opened.did, opened.equity_needed) == ("raises to 2.5", None)
    assert opened.folds_needed == 5 / 8
    assert (called.before, called.pot, called.to_call) == ("BB raises to 11", 14, 8.5)
    assert (flop.pot, flop.equity_needed, flop.stack_to_pot) == (30, 15 / 75, 128 / 60)
    assert (bet.folds_needed, bet.to_call, bet.holding) == (0.4, 0, "ace high, flush draw")
    # The pot was 75, and each puts in 113 on the turn.
    assert (last.did, last.pot, last.to_call) == ("calls 31.5 all in", 119, 31.5)
    assert last.equity_needed == 63 / 301


def test_hindsight_is_against_the_hand_shown():
    *_, turn = steps(CALLED_DOWN, stacks={"BTN": 150}, shown={"BB": ("Ks", "Kd")})
    # Of nine hearts, the deuce and the three fill the set.
    assert (turn.shown, turn.hindsight) == ("BB Ks Kd", pytest.approx(7 / 44))
    assert steps(CALLED_DOWN, stacks={"BTN": 150})[-1].hindsight is None


def test_the_formulas_name_both_lines():
    formulas = [step.study.formula for step in steps(CALLED_DOWN, stacks={"BTN": 150})]
    assert formulas[:4] == [
        "",
        '=RANGE_EQUITY("AhQh","BB 3-bet v BTN")',
        '=RANGE_BREAKDOWN("BB 3-bet v BTN","Kh7h2c","AhQh")',
        '=COMBO_EQUITY("BTN call 3-bet v BB","BB 3-bet v BTN","Kh7h2c3s")',
    ]


@pytest.mark.parametrize(
    ("opener", "table", "named"),
    [("UTG", SIX, "UTG open"), ("LJ", NINE, "UTG open"), ("UTG", NINE, ""), ("SB", HEADS_UP, "")],
)
def test_seats_count_back_from_the_button(opener, table, named):
    facing = steps(f"{opener} to 5, BB folds", "BB", table=table)[0]
    assert facing.study.formula == (named and f'=RANGE_EQUITY("AhQh","{named}")')


@pytest.mark.parametrize(
    ("script", "details"),
    [
        ("BTN calls 2, BB checks " + FLOP.format("BTN"), {}),
        ("CO to 5, BTN calls 5, BB calls 3 | BB checks, CO checks, BTN checks", {}),
        ("CO to 5, BTN to 15, BB calls 13, CO folds " + FLOP.format("BTN"), {}),
        ("BTN to 5, SB calls 4 | SB checks, BTN checks", {}),
        ("BTN to 5, BB calls 3 " + FLOP.format("BTN"), {"stacks": {"BB": 40}}),
        ("BTN to 5, BB calls 3 " + FLOP.format("BTN"), {"money": "Tournament chips"}),
    ],
    ids=["limped", "multiway", "a cold call", "an empty chart", "short", "a tournament"],
)
def test_no_formula_where_the_charts_do_not_apply(script, details):
    assert steps(script, **details)[-1].study.formula == ""


@pytest.fixture(scope="module")
def history():
    return {"hands.txt": "".join(text for text, _ in deal_hands(400, seed=1)).encode()}


def test_every_formula_evaluates(history, capsys):
    own = steps("BTN to 5, SB calls 4 | SB checks, BTN checks", "SB")
    formulas = {step.study.formula for step in [*review_hands(history).contents.steps, *own]} - {""}
    assert len({formula.partition("(")[0] for formula in formulas}) == 3
    for formula in formulas:
        assert main(["calc", formula]) == 0, formula
        assert re.search(r"\d", out := capsys.readouterr().out) and "#" not in out


def test_the_biggest_pots_survive_the_thinning_and_count_once(history, monkeypatch):
    monkeypatch.setattr(biggest, "_MOST_HELD", 31)
    contents = review_hands(history | {"copy.txt": history["hands.txt"]}).contents
    replayed = list(dict.fromkeys(step.result for step in contents.steps))
    assert replayed == [each for each in big_pots(contents.results) if abs(each.net_bb) >= 5]
    assert len(replayed) > 20


def test_action_shows_what_the_house_adds():
    (text,) = (text for name, (text, _) in SOUND.items() if "cash drop" in name)
    (result,) = review_hands({"hand.txt": text.encode()}).contents.results
    assert result.story.startswith(f"The house adds {10 / result.big_blind:.0f}, ")
