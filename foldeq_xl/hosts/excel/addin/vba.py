"""The add-in's VBA: ``module.bas``, filled in from the declarations."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path, PureWindowsPath
from string import Template
from subprocess import list2cmdline

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.calls import NO_CAUSE, WHY, WHY_HELP
from foldeq_xl.catalog.evaluate import WHOLE_LINE
from foldeq_xl.catalog.function import Arg, Function
from foldeq_xl.hosts.excel import MODULE, library
from foldeq_xl.hosts.excel.addin import server
from foldeq_xl.hosts.excel.com_values import ERROR_NUMBERS

NAME = "Foldeq"
BUILT_IN_CATEGORIES = 19
"""The number of Excel's own categories in the function wizard. Ours is the next one."""

RETRY_SECONDS = 30
"""How long calls fail at once, after Python has failed to start."""

MAX_CELLS_SENT = 2_100_000
"""The most cells in one argument, blanks included: enough for two full columns."""

_PIECES_PER_LINE = 40
"""How many pieces of a string expression go on a line, to stay under VBA's 1,023 characters."""


@dataclass(frozen=True)
class Target:
    """The Python that an add-in starts. It is fixed when the add-in is written."""

    python: str
    xlwings: str
    """The version, which is part of the DLLs' names."""
    dll32: str
    dll64: str

    @classmethod
    def here(cls) -> "Target":
        python = Path(sys.executable)
        windowless = python.with_name("pythonw.exe")
        return cls(
            str(windowless if windowless.is_file() else python),
            library.version(),
            str(library.dll(32)),
            str(library.dll(64)),
        )


def source(target: Target) -> str:
    """The whole module, in ASCII, with Windows line ends."""
    python = PureWindowsPath(target.python)
    # The DLL puts the server's class id in place of $(CLSID).
    command = list2cmdline([f".\\{python.name}", *server.ARGUMENTS, "$(CLSID)"])
    template = Template((files(__package__) / "module.bas").read_text("ascii"))
    return template.substitute(
        functions="\n\n".join(map(_function, FUNCTIONS.values())),
        why=WHY,
        why_head=_head(WHY, (), WHY_HELP),
        no_cause=_text(NO_CAUSE),
        error_cases="\n".join(
            f'        Case "{code}": CellValue = CVErr({number})'
            for code, number in ERROR_NUMBERS.items()
        ),
        module=MODULE,
        command=_text(command),
        python_folder=_text(str(python.parent)),
        dll32=_text(target.dll32),
        dll64=_text(target.dll64),
        dll32_name=PureWindowsPath(target.dll32).name,
        dll64_name=PureWindowsPath(target.dll64).name,
        retry_seconds=RETRY_SECONDS,
        whole_line=WHOLE_LINE,
        max_cells_sent=MAX_CELLS_SENT,
    ).replace("\n", "\r\n")


def _function(function: Function) -> str:
    name, arguments = function.name, ", ".join(arg.name for arg in function.args)
    return (
        f"{_head(name, function.args, function.help)}\n"
        f'    {name} = AskPython("{name}", {arguments})\n'
        "End Function"
    )


def _head(name: str, args: Sequence[Arg], help: str) -> str:
    """A function's first line, and the attributes in which Excel keeps its help and category."""
    declared = (f"Optional {arg.name}" if arg.optional else arg.name for arg in args)
    parameters = ", ".join(f"{name} As Variant" for name in declared)
    return (
        f"Public Function {name}({parameters}) As Variant\n"
        f"Attribute {name}.VB_Description = {_quoted(help)}\n"
        f'Attribute {name}.VB_ProcData.VB_Invoke_Func = " \\n{BUILT_IN_CATEGORIES + 1}"'
    )


def _text(text: str) -> str:
    """A VBA expression for any text, using only ASCII, as VBA source depends on the code page."""
    pieces = []
    for plain, other in re.findall("([ -~]+)|(.)", text, re.DOTALL):
        if plain:
            pieces.append(_quoted(plain))
        else:
            units = memoryview(other.encode("utf-16-le", "surrogatepass")).cast("H")
            pieces += [f"ChrW({unit})" for unit in units]
    lines = (pieces[at : at + _PIECES_PER_LINE] for at in range(0, len(pieces), _PIECES_PER_LINE))
    return " & _\n        ".join(" & ".join(line) for line in lines)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
