"""The declarations as a reference page."""

from itertools import islice

from foldeq_xl.catalog import TOPICS
from foldeq_xl.catalog.cells import Answer, Cell, CellError
from foldeq_xl.catalog.evaluate import evaluate
from foldeq_xl.catalog.function import Function
from foldeq_xl.catalog.returns import AnswerKind
from foldeq_xl.core.tables import Format
from foldeq_xl.core.wording import counted

_INTRODUCTION = """\
# Functions

<!-- Made from the declarations: foldeq functions --markdown > docs/functions.md -->

`[x]` is optional. A function marked λ is also in [the no-install workbook](hosts.md).
[The model](model.md) has the conventions, and [Ranges](ranges.md) the range text.
In Python the same functions have lower-case names: `foldeq_xl.fe_crit(40, 30, 0.25)`.
"""


def reference_page() -> str:
    """Markdown for every function, with its example worked out."""
    lines = [_INTRODUCTION, "| Topic | Functions |", "|---|---|"]
    for topic in TOPICS:
        links = (f"[{function.name}](#{function.name.lower()})" for function in topic.functions)
        lines.append(f"| {topic.title} | {', '.join(links)} |")
    for topic in TOPICS:
        lines += ["", f"## {topic.title}", "", topic.note]
        for function in topic.functions:
            lines += _entry(function)
    return "\n".join(lines) + "\n"


def _entry(function: Function) -> list[str]:
    answer = summary(evaluate(function, function.example.cells), function.returns)
    if function.returns.format is Format.TEXT:
        answer = f"`{answer}`"
    return [
        "",
        f"### {function.name}",
        "",
        f"`{function.signature}`" + (" λ" if function.formula else ""),
        "",
        function.help,
        "",
        "| Argument | Meaning | Must be |",
        "|---|---|---|",
        *(f"| `{arg.name}` | {arg.full_help} | {arg.kind.words} |" for arg in function.args),
        "",
        *([function.columns_help, ""] if function.returns.columns else []),
        f"{function.example.question} `={function.example_call}` gives {answer}.",
    ]


def summary(answer: Answer, returns: AnswerKind) -> str:
    """An answer in a few words."""
    if not isinstance(answer, list):
        return _shown(answer, returns.format)
    if returns.follows_first_argument:
        return "; ".join(_shown(cell, returns.format) for row in answer for cell in row)
    rows = answer[1:] if returns.columns else answer
    first = (_shown(cell, returns.format_of(at)) for at, cell in enumerate(rows[0]) if cell != "")
    columns = "under headings" if returns.columns else f"of {len(rows[0])}"
    shape = f"{counted(len(rows), 'row')} {columns}"
    return f"{shape}, starting {', '.join(islice(first, 4 if returns.columns else 3))}"


def _shown(cell: Cell, format: Format) -> str:
    if isinstance(cell, str | CellError):
        text = str(cell)
        return text if len(text) <= 60 else f"{text[:50].rpartition(',')[0]},..."
    if format is Format.SHARE:
        return f"{cell:.1%}"
    return f"{cell:,.2f}".rstrip("0").rstrip(".")
