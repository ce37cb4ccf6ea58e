"""Time Omaha equity beside xiapl, on one thread, and print Markdown tables.

Usage: python benchmarks/omaha.py   (after pip install -e ".[bench]")

Each time is the best of several runs in processor time, and includes reading the range text.
Where we sample, xiapl plays the deals that give the same standard error. The answers must agree.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

import subprocess
import sys
from functools import partial

from timing import best_time, print_table, shown
from xiapl import simulation
from xiapl.card import Card
from xiapl.range import Range
from xiapl.utils import cards_to_mask

from foldeq_xl.cards import omaha_equity

OMAHA = simulation.GameType.Plo
KNOWN = [
    (["AsAhKsKh", "JdTd9c8c"], ""),
    (["AsAhKd3d", "KsKhQcJc", "9d8d7c6c"], ""),
    (["KsKh4d3c", "AdQdJsTs"], "Kd9d2c"),
]
RANGES = [
    (["AA**", "KK**"], ""),
    (["AA**", "****"], ""),
    (["AdQdJsTs", "KK**"], "Kd9d2c"),
]
OURS_ALONE = [["AsAhKsKhQd9c", "*"], ["15%", "30%"], ["10%", "20%", "30%", "40%", "50%", "*"]]

FIRST_CALL = """
import time, foldeq_xl.cards as cards
start = time.process_time()
cards.omaha_equity({players})
print(time.process_time() - start)
"""


def mask(cards: str) -> int:
    return cards_to_mask([Card.from_string(cards[at : at + 2]) for at in range(0, len(cards), 2)])


def options(deals: int) -> simulation.SimulationOptions:
    """For one thread, and exact if ``deals`` is 0."""
    kinds = simulation.SimulationOptions
    chosen = kinds.mc_seeded(deals, 1) if deals else kinds.exact()
    chosen.threads = 1
    return chosen


def xiapl_known(players: list[str], board: str, deals: int) -> float:
    holes = [mask(hand) for hand in players]
    result = simulation.calculate_equity(holes, mask(board), options(deals), game=OMAHA)
    return result.players[0].equity


def xiapl_ranges(players: list[str], board: str, deals: int) -> float:
    hero, villain = (Range.from_string(text, game=OMAHA) for text in players)
    mode = simulation.RangeEquityMode.AggregateOnly
    result = simulation.calculate_range_equity(hero, villain, mask(board), options(deals), mode)
    return result.hero_aggregate_equity


def label(players: list[str], board: str = "") -> str:
    return f"`{' v '.join(players)}`" + (f" on {board}" if board else "")


def first_call(players: list[str]) -> float:
    command = [sys.executable, "-c", FIRST_CALL.format(players=players)]
    return min(float(subprocess.check_output(command)) for _ in range(3))


def main() -> None:
    rows = []
    for peer, cases in (xiapl_known, KNOWN), (xiapl_ranges, RANGES):
        for players, board in cases:
            ours = partial(omaha_equity, players, board)
            equity, error = ours()[0]
            deals = round(equity * (1 - equity) / error**2) if error else 0
            theirs = partial(peer, players, board, deals)
            assert abs(theirs() - equity) <= 5 * error + 1e-12, players
            name = f"{label(players, board)}, {'to 0.1%' if error else 'exact'}"
            rows.append([name, shown(best_time(ours, 3)), shown(best_time(theirs, 3))])
    for players in OURS_ALONE:
        seconds = best_time(partial(omaha_equity, players), 3)
        rows.append([f"{label(players)}, to 0.1%", shown(seconds), shown(None)])
    for players in KNOWN[0][0], ["15%", "30%"]:
        rows.append([f"{label(players)}, first call", shown(first_call(players)), shown(None)])
    print_table(["Omaha equity", "Ours", "xiapl"], rows)


if __name__ == "__main__":
    main()
