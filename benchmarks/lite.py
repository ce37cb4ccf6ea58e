"""Time the code of functions_lite.xlsx in Pyodide under Node.

Usage: python benchmarks/lite.py   (after bash .ci/lite)

Times are by the clock.
"""

import sys
from pathlib import Path

from timing import example_rows, print_table, shown

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from foldeq_xl.catalog import FUNCTIONS
from tests.lite import engines


def main() -> None:
    calls = [
        [name, *map(engines.as_lite_passes, function.example.cells)]
        for name, function in FUNCTIONS.items()
    ]
    report = engines.pyodide(calls)
    rows = [
        ["Starting Pyodide and numpy", shown(report["pyodide"])],
        ["Loading `main.py`", shown(report["start-up"])],
        *example_rows(report["seconds"]),
    ]
    print_table(["In Pyodide", "Time"], rows)
    print(f"main.py is {len(engines.stored()['main.py']) / 1000:.0f} KB.")


if __name__ == "__main__":
    main()
