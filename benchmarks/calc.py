"""Time a live LibreOffice Calc on our functions and on native formulas; print a Markdown table.

Usage: python benchmarks/calc.py   (with LibreOffice, and pip install -e ".[test]")

Times are by the clock, as two processes share the work. A column's is the best of several hard
recalculations, and every row has its own pot, so no answer is reused. An example's includes typing
it and reading it back. The extension goes into a scratch profile.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from timing import example_rows, print_table, shown, time_examples

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.formula import Expr
from foldeq_xl.catalog.function import Function
from tests.live_calc import LiveCalc, live_calc

CELLS = 10_000
RUNS = 5


def recalculate(calc: LiveCalc, formula: str) -> tuple[float, list[float]]:
    """The best time for a column of the formula, and the values."""
    column = f"B1:B{CELLS}"
    calc.sheet({f"A1:A{CELLS}": [[40 + row] for row in range(CELLS)], "B1": f"={formula}"})
    calc.do("fill_down", column)
    seconds = min(calc.do("recalculate") for _ in range(RUNS))
    return seconds, [value for (value,) in calc.do("read", [column])[column]]


def main() -> None:
    with TemporaryDirectory() as folder, live_calc(folder) as calc:
        ours, values = recalculate(calc, "FE_CRIT(A1,30,0.001)")
        native, expected = recalculate(calc, FUNCTIONS["FE_CRIT"].cell(Expr("A1"), 30, 0.001).text)
        if any(abs(a - b) > 1e-9 for a, b in zip(values, expected, strict=True)):
            sys.exit("FE_CRIT disagrees with its native formula")

        def example(function: Function) -> None:
            calc.do("type", {"A1": f"={function.example_call}"})
            if str(value := calc.do("read", ["A1"])["A1"]).startswith(("#", "Err:")):
                sys.exit(f"{function.name} gives {value}")

        calc.sheet({})
        rows = [
            [f"{CELLS:,} cells of `FE_CRIT`", shown(ours)],
            ["The same in native functions", shown(native)],
            *example_rows(time_examples(example)),
        ]
    print_table(["In Calc", "Time"], rows)


if __name__ == "__main__":
    main()
