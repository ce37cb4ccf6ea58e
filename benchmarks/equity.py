"""Time the equity engine beside eval7 and PokerKit, on one thread, and print Markdown tables.

Usage: python benchmarks/equity.py   (after pip install -e ".[bench]")

Each time is the best of several runs in processor time, and includes reading the range text.
Its terms are cached, but no equity is. Both peers only sample, so each is timed for the 250,000
deals that give a standard error of 0.1%: eval7 in full, PokerKit scaled up from fewer.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

import subprocess
import sys
from functools import partial
from math import prod

import eval7
import pokerkit
from timing import best_time, print_table, shown

from foldeq_xl.cards import (
    multiway_equity,
    nash_grids,
    range_combos,
    shove_grid,
)
from foldeq_xl.cards.deck import CARD_NAMES, combos
from foldeq_xl.cards.holdings import describe_holding
from foldeq_xl.cards.ranges import read_range
from foldeq_xl.cards.showdown import pot_shares

W = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"
FLOP = "Ks7d2c"
THREE = ["TT+,AK", "JJ+,AQ+", "77,22,KQs,KJs,87s,76s"]
DEALS = 250_000
POKERKIT_DEALS = 2_000
POKERKIT_MAX_MATCHUPS = 10_000
"""PokerKit lists every matchup before it samples. Beyond this, the listing swamps the timing."""

CASES = [
    ("TT v JJ+,AK preflop", ["TT", "JJ+,AK"], ""),
    ("W v random preflop", [W, "random"], ""),
    (f"W v random on {FLOP}", [W, "random"], FLOP),
    ("Three known hands preflop", ["AhKh", "QsQd", "7c6c"], ""),
    ("Six of W preflop", [W] * 6, ""),
    (f"Three of W on {FLOP}", [W] * 3, FLOP),
    (f"W, W and K9s, W and Q9s on {FLOP}", [W, f"{W},K9s", f"{W},Q9s"], FLOP),
    (f"{' v '.join(THREE)} on {FLOP}", THREE, FLOP),
    ("Six ranges, 10% to random, preflop", ["10%", W, "20%", "30%", "50%", "random"], ""),
    ("AhQh v W preflop", ["AhQh", W], ""),
    (f"AhQh v W on {FLOP}", ["AhQh", W], FLOP),
]

FRESH_PROCESS = """
import time, tracemalloc, foldeq_xl.cards as cards
if {trace}:
    tracemalloc.start()
start = time.process_time()
cards.{call}
print(time.process_time() - start, tracemalloc.get_traced_memory()[1])
"""
FIRST_CALLS = [
    'range_equity("TT", "JJ+,AK")',
    f'range_equity("random", "random", "{FLOP}")',
    'multiway_equity(["AhKh", "QsQd", "7c6c"])',
    'multiway_equity(["15%"] * 6)',
    "nash_push(10)",
]


def holes(hands: str) -> list[list[str]]:
    cards = combos().cards[:, read_range("hands", hands) > 0]
    return [[CARD_NAMES[card] for card in hole] for hole in cards.T]


def time_eval7(players: list[str], board: str) -> float | None:
    if len(players) > 2:
        return None
    hero, villain = ([(tuple(map(eval7.Card, hole)), 1.0) for hole in holes(p)] for p in players)
    cards = [eval7.Card(board[place : place + 2]) for place in range(0, len(board), 2)]
    if len(hero) == 1:
        work = partial(eval7.py_hand_vs_range_monte_carlo, hero[0][0], villain, cards, DEALS)
    else:
        work = partial(eval7.py_all_hands_vs_range, hero, villain, cards, DEALS // len(hero))
    return best_time(work, runs=3)


def time_pokerkit(players: list[str], board: str) -> float | None:
    if prod(map(range_combos, players)) > POKERKIT_MAX_MATCHUPS:
        return None
    ranges = [[list(pokerkit.Card.parse(*hole)) for hole in holes(hands)] for hands in players]
    work = partial(
        pokerkit.calculate_equities,
        ranges,
        list(pokerkit.Card.parse(board)),
        2,
        5,
        pokerkit.Deck.STANDARD,
        [pokerkit.StandardHighHand],
    )
    # Its set-up is counted once, and only the dealing is scaled.
    few, many = (best_time(partial(work, sample_count=n), runs=1) for n in (1, 1 + POKERKIT_DEALS))
    return few + (many - few) * DEALS / POKERKIT_DEALS


def fresh_process(call: str, trace: bool) -> list[float]:
    script = FRESH_PROCESS.format(call=call, trace=trace)
    return [float(word) for word in subprocess.check_output([sys.executable, "-c", script]).split()]


def main() -> None:
    rows = []
    for name, players, board in CASES:
        work = partial(multiway_equity, players, board)
        kind = "to 0.1%" if work()[:, 1].any() else "exact"
        times = best_time(work), time_eval7(players, board), time_pokerkit(players, board)
        rows.append([f"{name}, {kind}", *map(shown, times)])
    print(f"W is {W}.\n")
    print_table(["Equity", "Ours", "eval7", "PokerKit"], rows)

    unseen_stacks = (10 + step / 1000 for step in range(10_000))
    others = (
        (f"`SHOVE_GRID` on {FLOP}", partial(shove_grid, 20, 60, "random", W, FLOP)),
        ("Nash push and call for one stack", lambda: nash_grids(next(unseen_stacks))),
        ("Two known hands preflop", partial(pot_shares, ["AsKd", "QhQc"], "", [[0, 1]])),
        ("Describing a hand on a flop", partial(describe_holding, "AhQh", FLOP)),
    )
    rows = [[name, shown(best_time(call))] for name, call in others]
    print_table(["Other work", "Ours"], rows)

    rows = []
    for call in FIRST_CALLS:
        seconds = min(fresh_process(call, trace=False)[0] for _ in range(3))
        memory = f"{fresh_process(call, trace=True)[1] / 1e6:.0f} MB"
        rows.append([f"`{call}`", shown(seconds), memory])
    print_table(["First call after import", "Time", "Peak allocated"], rows)


if __name__ == "__main__":
    main()
