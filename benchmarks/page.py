"""Time the review page in each browser beside the command, and print a Markdown table.

Usage: python benchmarks/page.py [HANDS]   (from the project's folder; 14,000 hands by default)

It needs what tests/page needs. Times are processor time, with the clock's in brackets. "Ready" is
from opening the file. The long history is timed to its results and findings, as with --quick, and
the example to its last verdict. Time and memory are those of the whole browser, with memory that
its processes share counted once.
"""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from timing import print_table, shown

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))
from tests.page.browser import BROWSERS, Page, programs  # noqa: E402

HANDS = int(sys.argv[1]) if sys.argv[1:] else 14_000
EXAMPLE = ROOT / "examples" / "hands.txt"


def python(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)


def processor_time() -> float:
    """Of all the processes that this one has started, running or ended."""
    own = psutil.Process().cpu_times()
    total = own.children_user + own.children_system
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(child.cpu_times()[:4])
    return total


def seconds(*steps: Callable[[], object]) -> tuple[float, float]:
    """In processor time, and by the clock."""
    used, start = processor_time(), time.perf_counter()
    for step in steps:
        step()
    return processor_time() - used, time.perf_counter() - start


def both(times: tuple[float, float]) -> str:
    return f"{shown(times[0])} ({shown(times[1])})"


@contextmanager
def memory_of_children() -> Iterator[list[int]]:
    """A list that gains a reading, in bytes, every two seconds."""
    readings, stop = [0], threading.Event()

    def watch() -> None:
        while not stop.wait(2):
            with suppress(psutil.Error):
                memories = [each.memory_full_info() for each in psutil.Process().children(True)]
                readings.append(sum(getattr(each, "pss", each.uss) for each in memories))

    threading.Thread(target=watch).start()
    try:
        yield readings
    finally:
        stop.set()


def in_a_browser(name: str, file: Path, history: Path) -> list[str]:
    with closing(Page(name, file, history.parent)) as page:
        ready = seconds(page.open, page.started)
        with memory_of_children() as readings:
            example = seconds(lambda: page.review(EXAMPLE))
            seconds(page.open, page.started)
            results = seconds(
                lambda: page.pick("files", history),
                lambda: page.wait(lambda: page.view == "result"),
            )
    return [name.capitalize(), both(ready), both(results), both(example), peak(readings)]


def in_the_command(history: Path) -> list[str]:
    def review(*arguments: str | Path) -> str:
        out = "--out", history.with_suffix(".xlsx"), "--force"
        return both(seconds(lambda: python("-m", "foldeq_xl", "review", *arguments, *out)))

    with memory_of_children() as readings:
        times = review(history, "--quick"), review(EXAMPLE)
    return ["`foldeq review`", "", *times, peak(readings)]


def peak(readings: list[int]) -> str:
    return f"{max(readings) / 1e6:,.0f} MB"


def main() -> None:
    with TemporaryDirectory() as folder:
        file, history = Path(folder, "page.html"), Path(folder, "hands.txt")
        python(ROOT / "scripts" / "release" / "page.py", file)
        print(f"The page is {file.stat().st_size / 1e6:.1f} MB.\n")
        dealer = ROOT / "scripts" / "make_example_history.py"
        python(dealer, "--hands", str(HANDS), "--out", history)
        rows = [in_the_command(history)]
        rows += [in_a_browser(name, file, history) for name in filter(programs, BROWSERS)]
        titles = ["Where", "Ready", f"{HANDS:,} hands, to results", "The example", "Peak memory"]
        print_table(titles, rows)


if __name__ == "__main__":
    main()
