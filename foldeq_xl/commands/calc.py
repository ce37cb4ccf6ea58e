"""``foldeq calc``: evaluate a function as a cell would."""

import argparse
import re
from typing import Any

from foldeq_xl.catalog.cells import Answer, Cell, CellError, answer_rows
from foldeq_xl.catalog.evaluate import evaluate
from foldeq_xl.catalog.function import Arg, Function
from foldeq_xl.catalog.kinds import CellLayout, Content
from foldeq_xl.commands import CommandError, Commands
from foldeq_xl.commands.formula import Call, parse
from foldeq_xl.commands.functions import explain, find
from foldeq_xl.core.numerals import quote

_EXAMPLES = """\
examples:
  foldeq calc FE_CRIT 40 30 25%
  foldeq calc "=FE_CRIT(40,30,25%)"                   as typed in a cell
  foldeq calc FE_CRIT 15 97 villain_call=89           name an argument to skip others
  foldeq calc ICM_EQUITY "5000 3000 2000" "70 30"     lists
  foldeq calc MDF "{10;20}" 5                         arrays as in Excel: ; starts a new row
  foldeq calc MULTIWAY_EQUITY "AhKh; QQ+,AK; random"  players
"""
_FORMULA = re.compile(r"[\s{=+@]*[\w.]+\s*\(|=[^A-Za-z]")
_ITEM = re.compile(r'((?:"[^"]*"|[^,;"])*)([,;]|$)')
# Lists that could be read two ways: both commas and spaces between digits, a comma that may be a
# thousands mark, or a group with a leading zero such as 000.
_UNCLEAR_LIST = re.compile(r"\d,\d.*\d +\d|\d +\d.*\d,\d|(?<![\d.])([1-9]\d{0,2},\d{3}(?!\d)|0\d)")


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "calc",
        help="evaluate a function",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("name", help="a function, such as FE_CRIT, or a whole formula")
    words = parser.add_argument("words", nargs=argparse.REMAINDER, help="its arguments")
    words.required = False
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    line = " ".join([options.name, *options.words])  # a shell splits a formula at its spaces
    if _FORMULA.match(line):
        answer = _answer(parse(line))
    else:
        function = find(options.name.removeprefix("="))
        if {"-h", "--help"} & set(options.words):
            explain(function)
            return 0
        answer = evaluate(function, _cells(function, options.words))
    rows = answer_rows(answer)
    errors = [cell for row in rows for cell in row if isinstance(cell, CellError)]
    if len(errors) == sum(map(len, rows)):
        raise CommandError(str(errors[0]))
    for row in rows:
        print("\t".join(map(_shown, row)))
    # #N/A marks a cell that has no answer, which is normal. Any other error means bad input.
    if fault := next((error for error in errors if error.code != "#N/A"), None):
        raise CommandError(str(fault))
    return 0


def _answer(call: Call) -> Answer:
    function = find(call.name)
    if missing := [arg for arg in function.args[len(call.arguments) :] if not arg.optional]:
        raise CommandError(f"{missing[0].name} is missing from {function.signature}")
    cells = [_passed_on(_answer(one)) if isinstance(one, Call) else one for one in call.arguments]
    return evaluate(function, cells)


def _passed_on(answer: Answer) -> list[list[float | str]]:
    """An inner call's answer as an argument. Errors travel as text, as they do from a host."""
    rows = answer_rows(answer)
    return [[str(cell) if isinstance(cell, CellError) else cell for cell in row] for row in rows]


def _cells(function: Function, words: list[str]) -> list[Any]:
    names = [arg.name for arg in function.args]
    typed: dict[str, str] = {}
    for place, word in enumerate(words):
        name, equals, value = word.partition("=")
        if not equals:
            if place >= len(names):
                raise CommandError(f"too many arguments for {function.signature}")
            name, value = names[place], word
        if name not in names:
            raise CommandError(f"{quote(name)} is not an argument of {function.signature}")
        if name in typed:
            raise CommandError(f"{name} is given twice")
        typed[name] = value
    if missing := [arg.name for arg in function.args if not arg.optional and arg.name not in typed]:
        raise CommandError(f"{missing[0]} is missing from {function.signature}")
    return [_cell(arg, typed.get(arg.name, "").strip()) for arg in function.args]


def _cell(arg: Arg, word: str) -> Any:
    """The value that a spreadsheet would pass if this word were typed as the argument."""
    if word.startswith("{") and word.endswith("}"):
        return _array(word[1:-1])
    if arg.kind.layout in (CellLayout.LIST, CellLayout.TABLE):
        if arg.kind.content is not Content.NUMBERS:
            return word.split(";")
        if _UNCLEAR_LIST.search(word):
            raise CommandError(
                f"{arg.name} could be read two ways; separate its numbers by spaces, "
                "with decimal points and no thousands marks"
            )
        return [re.split(r"(?i)\s*,\s*|(?<!all)\s+", row.strip()) for row in word.split(";")]
    return _value(word)


def _array(text: str) -> list[list[float | str]]:
    rows: list[list[float | str]] = [[]]
    for item, separator in _ITEM.findall(text):
        rows[-1].append(_value(item.strip()))
        if separator == ";":
            rows.append([])
        elif not separator:
            break
    return rows


def _value(word: str) -> float | str:
    return float(word) if re.fullmatch("[0-9]+", word) else word.strip('"')


def _shown(cell: Cell) -> str:
    if isinstance(cell, CellError):
        return cell.code
    return cell if isinstance(cell, str) else f"{cell:.12g}"
