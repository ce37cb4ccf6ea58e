"""Every cell function, declared once. Hosts, workbooks, commands and docs derive from it."""

from foldeq_xl.catalog import (
    bankroll,
    betting,
    boards,
    omaha,
    postflop,
    preflop,
    push_fold,
    ranges,
    reraises,
    sizing,
    staking,
    swaps,
    tournaments,
)
from foldeq_xl.catalog.function import Function

_HANDS = (betting, reraises, sizing, ranges, preflop, boards, postflop, omaha)
TOPICS = tuple(
    module.TOPIC for module in (*_HANDS, tournaments, push_fold, swaps, staking, bankroll)
)
FUNCTIONS: dict[str, Function] = {
    function.name: function for topic in TOPICS for function in topic.functions
}
