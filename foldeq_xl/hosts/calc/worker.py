"""The process that answers Calc, a line of JSON at a time, until its input ends."""

import json
import sys
from typing import Any

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.cells import Answer, CellError, answer_rows
from foldeq_xl.catalog.evaluate import evaluate
from foldeq_xl.core.errors import FoldeqError
from foldeq_xl.hosts.calc import arguments


def reply(name: str, given: list[Any], decimal_mark: str) -> dict[str, Any]:
    """The rows to show, and the cause of the first error among them."""
    rows = answer_rows(_answer(name, given, decimal_mark))
    error = next((cell for row in rows for cell in row if isinstance(cell, CellError)), None)
    return {
        "rows": [
            [{"error": cell.code} if isinstance(cell, CellError) else cell for cell in row]
            for row in rows
        ],
        "why": f"{name}: {error.message or f'an argument is {error.code}'}" if error else "",
    }


def _answer(name: str, given: list[Any], decimal_mark: str) -> Answer:
    function = FUNCTIONS.get(name)
    if function is None or len(given) > len(function.args):
        return CellError("#NAME?", "the extension is from another release; foldeq install calc")
    try:
        pairs = zip(function.args, given, strict=False)
        return evaluate(function, [arguments.read(function, *pair, decimal_mark) for pair in pairs])
    except FoldeqError as error:
        return CellError.of(error)
    except Exception as error:  # a bug in one function must not take the sheet's others with it
        return CellError("#VALUE!", f"foldeq_xl failed with {error!r}; please report this")


def main() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    for line in sys.stdin.buffer:
        replies.write(json.dumps(reply(*json.loads(line))).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
