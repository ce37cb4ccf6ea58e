"""Time calls through xlwings' real DLL and COM server, as the add-in's VBA makes them.

Usage: python benchmarks/addin.py   (on Windows; elsewhere: bash .ci/wine benchmarks/addin.py)

Times are by the clock, as the work is in another process. Excel and its VBA are not in them.
"""

import sys
import time
import timeit
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import example_rows, print_table, shown, time_examples

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from foldeq_xl.catalog.function import Function
from foldeq_xl.hosts.excel import MODULE
from foldeq_xl.hosts.excel.addin import xlam
from foldeq_xl.hosts.excel.addin.vba import Target
from tests.addin.excel import Excel, Table
from tests.windows.system import System


def best(work: Callable[[], object], number: int) -> str:
    return shown(min(timeit.repeat(work, number=number, repeat=5)) / number)


def main() -> None:
    with TemporaryDirectory() as folder, closing(System()) as system:
        path = Path(folder, "foldeq.xlam")
        path.write_bytes(xlam.build(Target.here()))
        excel = Excel(path, system)
        start = time.perf_counter()
        excel.call("FE_CRIT", 40, 30, 0.25)
        first = time.perf_counter() - start

        def call(name: str, *cells: object) -> object:
            return system.server("CallUDF", MODULE, name, list(cells))

        def example(function: Function) -> object:
            cells = function.example.cells
            return call(
                function.name, *(Table(one) if type(one) is tuple else one for one in cells)
            )

        columns = [Table([first + row / 1e5] for row in range(10_000)) for first in (40, 30, 0.25)]
        blanks = None, None, None
        rows = [
            ["The first cell, which starts Python", shown(first)],
            ["A COM call that does nothing", best(lambda: system.server("Bool", 1), 100)],
            ["One `FE_CRIT` cell", best(lambda: call("FE_CRIT", 40, 30, 0.25, *blanks), 100)],
            ["One over three columns of 10,000", best(lambda: call("FE_CRIT", *columns), 1)],
            *example_rows(time_examples(example)),
        ]
    print_table(["Through the add-in", "Time"], rows)


if __name__ == "__main__":
    main()
