"""Declarations: a hand before the flop, solved or priced against given ranges."""

from dataclasses import replace

from foldeq_xl import cards
from foldeq_xl.cards.preflop_grids import REALISATION, RULE_OF_THUMB
from foldeq_xl.catalog import kinds, returns
from foldeq_xl.catalog.betting import BET, POT, RAKE_CALLED, TO_CALL, VILLAIN_CALL
from foldeq_xl.catalog.function import Arg, Example, Function, Topic
from foldeq_xl.catalog.push_fold import OTHERS
from foldeq_xl.catalog.ranges import HANDS, NOT_DEALT, VILLAIN_RANGE
from foldeq_xl.core.tables import Format
from foldeq_xl.solvers.preflop import api

_TO_ACT = Arg("spot", kinds.SPOT, 'What has happened, and last who is to act: "CO raise 2.2, BB".')
_TAKEN = replace(_TO_ACT, help='What has happened, ending with an action: "CO raise, BB all in".')
_GAME = (
    Arg(
        "game",
        kinds.GAME,
        'Seats, depth, and any ante, straddle or rake: "9 max 25bb, bb ante". '
        "Blank is six seats at 100bb, with 5% rake capped at 3bb.",
        "",
    ),
    Arg(
        "stacks",
        kinds.NumberList(kinds.POSITIVE),
        "Each seat's stack in big blinds, from UTG to the big blind, in place of the depth.",
        (),
    ),
    Arg(
        "payouts",
        kinds.NumberList(kinds.RATIO),
        "The prizes still to be won, from first place down. EV is then in their unit.",
        (),
    ),
    replace(OTHERS, help=OTHERS.help.replace("The stacks", "The stacks in big blinds")),
    Arg(
        "locks",
        kinds.LOCKS,
        'A read, as rows of a line such as "CO raise" and the only hands that take its last '
        "action. All else is solved knowing it.",
        (),
    ),
)
_SHORT = "9 max 22bb, bb ante"
"""The examples share one solve, as Lite's self-check works them all in one call."""

PREFLOP_STRATEGY = Function(
    api.preflop_strategy,
    "A row for each of the 169 hands of the seat to act. After Weight comes how often the hand "
    "takes each action, and then each action's EV against folding.",
    (_TO_ACT, *_GAME),
    returns.Headed(api.STRATEGY),
    Example("With 22 big blinds on the button, do you open or shove?", ("BTN", _SHORT)),
)
PREFLOP_SUMMARY = Function(
    api.preflop_summary,
    "A row for each action of the seat to act: how often it is taken, the folds that a raise wins "
    "and that a pure bluff would need, and the hands.",
    (_TO_ACT, *_GAME),
    returns.Headed(api.SUMMARY),
    Example("How should the small blind meet that open?", ("BTN raise, SB", _SHORT)),
)
PREFLOP_GRID = Function(
    api.preflop_grid,
    "What each hand gains by the spot's last action, against folding, as a 13 x 13 grid.",
    (_TAKEN, *_GAME),
    returns.Grid(Format.AMOUNT),
    Example("What does a re-shove earn at 22 big blinds?", ("BTN raise, BB all in", _SHORT)),
)
PREFLOP_RANGE = Function(
    api.preflop_range,
    "Weighted range text with which the spot's last action is taken. A chart's name alone, such "
    'as "BB call v BTN", gives that baseline chart, which is model-written.',
    (_TAKEN, *_GAME),
    returns.TEXT,
    Example("And which hands make it?", ("BTN raise, BB all in", _SHORT)),
)

_STACK = Arg("stack", kinds.POSITIVE, "The effective stack that you have behind now.")
_AFTER_THE_FLOP = (
    Arg("position", kinds.POSITION, '"IP" if you act last after the flop, or else "OOP".'),
    RAKE_CALLED,
    Arg(
        "realisation",
        kinds.NumberOrGrid(kinds.Number(REALISATION), or_word=RULE_OF_THUMB),
        "The share of its equity that a hand collects after the flop, such as 85%, or a 13 x 13 "
        "grid of them. All in, it is always 100%.",
        RULE_OF_THUMB,
    ),
)

RANGE_SCALE = Function(
    cards.range_scale,
    "Range text with each weight multiplied, and capped at 1.",
    (HANDS, Arg("factor", kinds.RATIO, "What to multiply by, such as 50%.")),
    returns.TEXT,
    Example("Villain plays these only half the time. What is left?", ("QQ+,A5s:0.5", 0.5)),
    max_cells=100,
)
CALL_GRID = Function(
    cards.call_grid,
    "The EV of calling before the flop with each of the 169 hands, against folding, as a 13 x 13 "
    "grid. It leaves out players still to act.",
    (POT, TO_CALL, _STACK, VILLAIN_RANGE, *_AFTER_THE_FLOP),
    returns.Grid(Format.AMOUNT, NOT_DEALT),
    Example(
        "The button opens to 2.5. What does each hand earn by calling from the big blind?",
        (4, 1.5, 99, "BTN open", "OOP"),
    ),
)
RERAISE_GRID = Function(
    cards.reraise_grid,
    "The EV of raising before the flop with each of the 169 hands, against folding, as a 13 x 13 "
    "grid. You meet a raise by folding or playing for stacks. It leaves out players still to act.",
    (
        POT,
        BET,
        VILLAIN_CALL,
        _STACK,
        VILLAIN_RANGE,
        Arg("calling_range", kinds.HANDS, "The hands that call, as far as they do not raise."),
        Arg("raising_range", kinds.HANDS, 'The hands that raise again, or "none".'),
        *_AFTER_THE_FLOP,
    ),
    returns.Grid(Format.AMOUNT, NOT_DEALT),
    Example(
        "And by 3-betting to 11?",
        (4, 10, 8.5, 99, "BTN open", "BTN call 3-bet v BB", "BTN 4-bet v BB", "OOP"),
    ),
)

TOPIC = Topic.of(
    "Before the flop",
    "What a flop is worth is a fitted model, so an EV within 5% of the pot is too close to call, "
    "and the choice between calling and raising is rough. Cells that ask about one game share "
    "one solve.",
    globals(),
)
