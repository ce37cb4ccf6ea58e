"""Time the session review beside PokerKit, on generated hands, and print Markdown tables.

Usage: python benchmarks/review.py   (after pip install -e ".[bench]"; from the project's folder)

Reading is from a file to every player's net, best of three in processor time. A whole review is
`foldeq review` in a fresh process, by the clock, with openpyxl told not to use lxml. Judging shoves
is what a review of short stacks takes, less one of the same hands with 100 times the chips.
"""

import os
import shutil
import subprocess
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from pokerkit import HandHistory
from timing import print_table, shown

from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.reading.reader import Passage
from foldeq_xl.review.reading.readers import read_source
from foldeq_xl.review.sources.files import Source, open_sources

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))
from tests.review.shoves import text_of  # noqa: E402
from tests.review.writers import WRITERS, file_of  # noqa: E402
from tests.solvers.spots import random_spots  # noqa: E402

SIZES = (10_000, 500, 100_000)
SHOVES = 3_000
READ_BY_POKERKIT = 500
FOLDEQ = "import sys; from foldeq_xl.cli import main; sys.exit(main())"


def passages(path: Path) -> Iterator[Passage]:
    for source in open_sources([path]):
        assert isinstance(source, Source)
        yield from (found for found in read_source(source) if isinstance(found, Passage))


def read_with_foldeq(path: Path) -> int:
    return sum(bool(settle(passage.read()).nets) for passage in passages(path))


def read_with_pokerkit(path: Path) -> int:
    """PokerKit finds the nets by replaying a hand to its last state."""
    text = "".join(passage.text for passage in islice(passages(path), READ_BY_POKERKIT))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return sum(bool(deque(hand, 1)[0].payoffs) for hand in HandHistory.from_pokerstars(text))


def hands_a_second(read: Callable[[Path], int], history: Path) -> str:
    speeds = []
    for _ in range(3):
        start = time.process_time()
        speeds.append(read(history) / (time.process_time() - start))
    return f"{max(speeds):,.0f}"


def whole_review(history: Path, *options: str) -> tuple[float, float, float]:
    """Seconds, the peak memory of all its processes together in MB, and the workbook's MB."""
    out = history.with_suffix(".xlsx")
    command = [sys.executable, "-c", FOLDEQ, "review", str(history), "--out", str(out), "--force"]
    start, peak = time.perf_counter(), 0
    environment = os.environ | {"OPENPYXL_LXML": "False"}
    child = psutil.Popen([*command, *options], env=environment, stdout=subprocess.DEVNULL)
    while child.poll() is None:
        with suppress(psutil.Error):
            # Pages that the workers share with their parent count once.
            own = sum(worker.memory_full_info().uss for worker in child.children())
            peak = max(peak, child.memory_info().rss + own)
        time.sleep(0.25)
    if child.returncode:
        raise SystemExit("foldeq review failed")
    return time.perf_counter() - start, peak / 1e6, out.stat().st_size / 1e6


def shoves(history: Path) -> None:
    """Processor time is that of every process together. Windows does not report it."""
    times = []
    for depth in (100, 1):
        hands = (
            text_of(spot._replace(stacks=[depth * each for each in spot.stacks]), number)
            for number, spot in enumerate(random_spots(SHOVES), 1)
        )
        history.write_text("".join(hands), "utf-8")
        start = os.times().children_user
        times.append((whole_review(history)[0], os.times().children_user - start))
    added = (shown(short - deep) for deep, short in zip(*times, strict=True))
    print_table(["Shoves judged", "Time added", "Processor time added"], [[f"{SHOVES:,}", *added]])


def main() -> None:
    with TemporaryDirectory() as folder:
        shoves(Path(folder, "shoves.txt"))
        histories = {size: Path(folder, f"{size}.txt") for size in SIZES}
        for size, path in histories.items():
            script = ROOT / "scripts" / "make_example_history.py"
            subprocess.run(
                [sys.executable, script, "--hands", str(size), "--out", path], check=True
            )

        example = Path(shutil.copy(ROOT / "examples" / "hands.txt", folder))
        named = {"The example": example} | {f"{n:,}": histories[n] for n in sorted(SIZES)}
        rows = []
        for name, path in named.items():
            quick, (seconds, memory, size) = whole_review(path, "--quick")[0], whole_review(path)
            rows.append([name, shown(seconds), shown(quick), f"{memory:.0f} MB", f"{size:.1f} MB"])
        print_table(["Hands to a workbook", "Time", "With `--quick`", "Peak memory", "File"], rows)

        short = histories[SIZES[0]]
        speeds = [hands_a_second(read, short) for read in (read_with_foldeq, read_with_pokerkit)]
        rows = [["PokerStars", *speeds]]
        ledgers = [settle(passage.read()) for passage in passages(short)]
        for site in WRITERS:
            short.write_text(file_of(site, ledgers), "utf-8")
            rows.append([site, hands_a_second(read_with_foldeq, short), ""])
        print_table(["Hands read in a second", "Ours", "PokerKit"], rows)


if __name__ == "__main__":
    main()
