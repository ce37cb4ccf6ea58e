"""Time every example, the formulas, the cell layer, ICM and the workbook builds.

Usage: python benchmarks/functions.py   (after pip install -e ".[bench]")

Each time is the best of several runs in processor time, on one thread.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pokerkit
from timing import best_time, example_rows, peak_allocated, print_table, shown, time_examples

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import foldeq_xl as fe
from foldeq_xl import udfs
from foldeq_xl.books import WORKBOOKS
from tests.hosts.examples import work_example

RNG = np.random.default_rng(0)


def examples() -> None:
    seconds = time_examples(work_example, time.process_time)
    print_table(["From Python", "Time"], example_rows(seconds))


def core() -> None:
    pot, bet = RNG.uniform(1, 200, (2, 1_000_000))
    folds, equity = RNG.uniform(0, 1, (2, 1_000_000))

    def bare_fe_crit() -> object:
        loss = np.maximum(bet - equity * (pot + 2 * bet), 0)
        return loss / (loss + pot)

    pairs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "foldeq_ev": (
            lambda: fe.foldeq_ev(pot, bet, folds, equity),
            lambda: folds * pot + (1 - folds) * (equity * (pot + 2 * bet) - bet),
        ),
        "fe_crit": (lambda: fe.fe_crit(pot, bet, equity), bare_fe_crit),
        "bluff_alpha": (lambda: fe.bluff_alpha(pot, bet), lambda: bet / (pot + bet)),
        "cold_bluff_range": (
            lambda: fe.cold_bluff_range(pot, bet, folds),
            lambda: folds * (pot + bet) / pot,
        ),
        "swap_ev": (
            lambda: fe.swap_ev(pot, bet, folds),
            lambda: pot * (1 - folds) + bet * folds,
        ),
    }
    rows = [[f"`{name}`", *(shown(best_time(one)) for one in both)] for name, both in pairs.items()]
    print_table(["A million spots", "Ours", "Bare numpy"], rows)


def cells() -> None:
    pots, bets = [[10.0 * n] for n in range(1, 21)], [[10.0 * n for n in range(1, 21)]]
    work: list[tuple[str, Callable[[], object]]] = [
        ("One `FE_CRIT` cell", lambda: udfs.FE_CRIT([[40.0]], [[30.0]], [[0.25]])),
        ("A 20 x 20 `FE_CRIT` spill", lambda: udfs.FE_CRIT(pots, bets, [[0.25]])),
    ]
    rows = [[name, shown(best_time(call))] for name, call in work]
    building = best_time(lambda: [book().to_bytes() for book in WORKBOOKS.values()], runs=1)
    rows.append([f"All {len(WORKBOOKS)} workbooks", shown(building)])
    print_table(["Cells and workbooks", "Ours"], rows)


def icm() -> None:
    rows = []
    for players, paid in ((9, 9), (1000, 150), (5000, 750)):
        stacks, payouts = RNG.lognormal(10, 1, players), 1e4 / np.arange(1, paid + 1)
        ours = best_time(partial(fe.icm_equity, stacks, payouts))
        memory = peak_allocated(partial(fe.icm_equity, stacks, payouts))
        theirs = None
        if players < 10:
            theirs = best_time(partial(pokerkit.calculate_icm, payouts.tolist(), stacks.tolist()))
        rows.append([f"{players:,} players, {paid} paid", shown(ours), memory, shown(theirs)])
    print_table(["ICM", "Ours", "Memory", "PokerKit"], rows)


if __name__ == "__main__":
    examples()
    core()
    cells()
    icm()
