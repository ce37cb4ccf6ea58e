"""Declarations: Omaha."""

from foldeq_xl import cards
from foldeq_xl.catalog import kinds, returns
from foldeq_xl.catalog.function import Arg, Example, Function, Topic
from foldeq_xl.catalog.ranges import BOARD, DEAD
from foldeq_xl.core.tables import Format

OMAHA_EQUITY = Function(
    cards.omaha_equity,
    "A row for each of 2 to 9 Omaha players: all-in equity, and its standard error (0 when exact).",
    (
        Arg("players", kinds.PLAYERS, "For each: 4, 5 or 6 cards, a four-card range, or *."),
        BOARD.or_else(""),
        Arg("dead", kinds.CARDS, "Other cards that are out of the deck.", ""),
    ),
    returns.Grid(Format.SHARE),
    Example("How do aces and kings fare against a rundown?", (("AsAhKsKh", "JdTd9c8c"),)),
)
OMAHA_PERCENT = Function(
    cards.omaha_percent,
    "An Omaha range as a share of the four-card hands that are still possible.",
    (Arg("hands", kinds.OMAHA_HANDS, 'A four-card range, such as "QQ+$ds, AKQ" or 15%.'), DEAD),
    returns.SHARE,
    Example("You hold an ace. How often does villain have two?", ("AA", "AsKsQhJh")),
)

TOPIC = Topic.of(
    "Omaha",
    "High only. Ranges are written as in ProPokerTools: AA is any hand with at least two aces.",
    globals(),
)
