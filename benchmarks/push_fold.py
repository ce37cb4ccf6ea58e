"""Time a whole table's push/fold on one thread, and print a Markdown table.

Usage: python benchmarks/push_fold.py

Each time is the best of several runs in processor time, with no solution cached.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
from timing import best_time, peak_allocated, print_table, shown

import foldeq_xl as fe
from foldeq_xl.solvers.push_fold import api
from foldeq_xl.solvers.push_fold.judge import Gain, judge

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.solvers.spots import random_spots, whole_table_gains

PRIZES = [30, 20, 14, 10, 8, 6, 5, 4, 3]
TABLES = 11
SPOTS, COMPARED = 3000, 150


def solve(stacks: list[float]) -> object:
    api.SOLVES.forget()
    return fe.push_fold_table(stacks, PRIZES[: len(stacks)], 1, bb_ante=1)


def final_tables() -> None:
    random, rows = np.random.default_rng(0), []
    for players in (3, 6, 9):
        tables = random.uniform(3, 30, (TABLES, players)).round(1).tolist()
        times = sorted(best_time(partial(solve, stacks), runs=2) for stacks in tables)
        peak = peak_allocated(partial(solve, tables[0]))
        prizes = PRIZES[:players]
        again = best_time(partial(fe.push_fold_range, tables[0], prizes, 1, 2, [1], bb_ante=1))
        rows.append([str(players), shown(times[TABLES // 2]), shown(times[-1]), peak, shown(again)])
    print_table(["Players", "Median", "Slowest", "Peak allocated", "Another cell"], rows)


def solve_field(stacks: list[float], prizes: object, others: object) -> object:
    api.SOLVES.forget()
    return fe.push_fold_table(stacks, prizes, 1, bb_ante=1, others=others)


def fields() -> None:
    random, rows = np.random.default_rng(0), []
    listed = random.uniform(3, 60, 500)
    counted = [("Stack", "Players"), *((stack, 900) for stack in (5, 12, 20, 35, 60))]
    for name, others, paid in (
        ("500 stacks", listed, 75),
        ("500 stacks", listed, 508),
        ("4,500 in five rows", counted, 700),
    ):
        prizes = 1000 / np.arange(1, paid + 1) ** 0.8
        tables = random.uniform(3, 30, (5, 9)).round(1).tolist()
        times = sorted(best_time(partial(solve_field, each, prizes, others), 1) for each in tables)
        rows.append([name, str(paid), shown(times[2]), shown(times[-1])])
    print_table(["Others", "Paid", "Median", "Slowest"], rows)


def shoves() -> None:
    spots, start = list(random_spots(SPOTS)), time.process_time()
    gains = [judge(spot) for spot in spots]
    seconds = time.process_time() - start
    misses = []
    for spot in spots[:COMPARED]:
        whole = whole_table_gains(spot)
        for hand in spot.hand, min(whole, key=lambda hand: abs(whole[hand])):
            if isinstance(gain := judge(spot._replace(hand=hand)), Gain):
                misses.append((abs(gain.big_blinds - whole[hand]), gain.error))
    miss, error = np.transpose(misses)
    judged = sum(isinstance(gain, Gain) for gain in gains)
    row = [f"{judged:,}", shown(seconds), f"{np.median(miss):.3f}", f"{miss.max():.2f}"]
    titles = ["Judged", "Time", "Median difference (bb)", "Largest", "Past the stated error"]
    print_table(titles, [[*row, f"{(miss > error).sum()} of {len(miss)}"]])


if __name__ == "__main__":
    final_tables()
    fields()
    shoves()
