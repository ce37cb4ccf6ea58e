"""What the benchmarks share: a stopwatch, the catalog's examples, and Markdown tables."""

import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from statistics import median

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.function import Function

SLOWEST_SHOWN = 3


def best_time(work: Callable[[], object], runs: int = 7) -> float:
    """Processor seconds for one call. Quick calls are timed in bulk, as the clock is coarse."""
    timer = timeit.Timer(work, timer=time.process_time)
    number, _ = timer.autorange()
    return min(timer.repeat(runs, number)) / number


def time_examples(
    run: Callable[[Function], object], timer: Callable[[], float] = time.perf_counter
) -> list[float]:
    """Seconds for each function's example. It runs once, so it pays for any table or solve."""
    seconds = []
    for function in FUNCTIONS.values():
        start = timer()
        run(function)
        seconds.append(timer() - start)
    return seconds


def example_rows(seconds: Sequence[float]) -> list[list[str]]:
    """The total, the median and the slowest few, from a time for each function in turn."""
    slowest = sorted(zip(seconds, FUNCTIONS, strict=True), reverse=True)[:SLOWEST_SHOWN]
    return [
        [f"All {len(FUNCTIONS)} examples", shown(sum(seconds))],
        ["The median one", shown(median(seconds))],
        *([f"`{name}`", shown(each)] for each, name in slowest),
    ]


def peak_allocated(work: Callable[[], object]) -> str:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.1f} MB"


def shown(seconds: float | None) -> str:
    if seconds is None:
        return "n/a"
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.0f} µs"


def print_table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(titles)} |\n|---{'|--:' * (len(titles) - 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
