"""Declarations: push or fold at a whole table."""

from foldeq_xl.catalog import kinds, returns
from foldeq_xl.catalog.function import Arg, Example, Function, Topic
from foldeq_xl.core.tables import Format
from foldeq_xl.solvers.push_fold import api
from foldeq_xl.solvers.table import naming

_BIG_BLIND = Arg("big_blind", kinds.POSITIVE, "The big blind, in the unit of the stacks.")
_TABLE = (
    Arg(
        "stacks",
        kinds.AmountsBySeat(kinds.AMOUNT),
        f"2 to {naming.MAX_PLAYERS} stacks before posting, in order of action: "
        "the last two are the small and the big blind. A blank or 0 is out.",
    ),
    Arg(
        "payouts",
        kinds.NumberList(kinds.RATIO),
        "The prizes still to be won, from first place down. One prize means chip EV.",
    ),
    _BIG_BLIND,
)
_POSTS = (
    Arg("ante", kinds.AMOUNT, "The ante that every player posts.", 0.0),
    Arg("bb_ante", kinds.AMOUNT, "The ante that the big blind alone posts.", 0.0),
    Arg("small_blind", kinds.AMOUNT, "The small blind.", _BIG_BLIND, share_copied=0.5),
)
OTHERS = Arg(
    "others",
    kinds.CountedStacks(),
    "The stacks at other tables, or two columns under the headings Stack and Players.",
    (),
)
_FIELD = (
    OTHERS,
    Arg(
        "bounties",
        kinds.AmountsBySeat(kinds.RATIO),
        "For each seat, the cash collected at once for knocking it out, in the unit of payouts.",
        (),
    ),
)
_SEAT = kinds.SeatNumber(naming.SEAT)
_DECISION = (
    Arg("seat", _SEAT, "The player to act: a place in stacks, counting from 1, or a name."),
    Arg("all_in", kinds.SeatList(_SEAT), "Earlier seats that are all in. Others folded.", ()),
)
_THREE_LEFT = ((3000, 2000, 1000), (65, 35), 200)

PUSH_FOLD_RANGE = Function(
    api.push_fold_range,
    "The equilibrium range with which a seat pushes, or calls earlier all-ins, in prize money.",
    (*_TABLE, *_DECISION, *_POSTS, *_FIELD),
    returns.TEXT,
    Example("Two of three are paid. What does the small blind call with?", (*_THREE_LEFT, 2, 1)),
    max_cells=100,
)
PUSH_FOLD_TABLE = Function(
    api.push_fold_table,
    "A row for every push, call and overcall. Gap is the most that the player could gain by "
    "changing strategy, as a share of the prizes.",
    (*_TABLE, *_POSTS, *_FIELD),
    returns.Headed(api.DECISIONS),
    Example("And what should everybody do?", _THREE_LEFT),
)
PUSH_FOLD_GRID = Function(
    api.push_fold_grid,
    "What each hand gains by going all in rather than folding, in the unit of payouts, as a "
    "13 x 13 grid. For chips, give the chips in play as the one prize.",
    (*_TABLE, *_DECISION, *_POSTS, *_FIELD),
    returns.Grid(Format.AMOUNT, "the two players all in almost always hold this hand's cards"),
    Example("How much does each hand gain by that call?", (*_THREE_LEFT, 2, 1)),
)

TOPIC = Topic.of(
    "Push or fold at a whole table",
    "Every player goes all in or folds, and at most three are all in. Cells that ask about one "
    "table share one solve.",
    globals(),
)
