"""What ``foldeq_xl`` offers to Python. Each module of the maths lists its own names."""

import inspect as _inspect
import textwrap as _textwrap

import foldeq_xl.cards as cards
import foldeq_xl.core as core
import foldeq_xl.solvers as solvers
from foldeq_xl.cards import *
from foldeq_xl.cards.reraises import *
from foldeq_xl.catalog import FUNCTIONS as _FUNCTIONS
from foldeq_xl.catalog.function import Function as _Function
from foldeq_xl.core.bankroll import *
from foldeq_xl.core.betting import *
from foldeq_xl.core.deals import *
from foldeq_xl.core.errors import *
from foldeq_xl.core.icm import *
from foldeq_xl.core.sizing import *
from foldeq_xl.core.staking import *
from foldeq_xl.core.swaps import *
from foldeq_xl.core.swings import *
from foldeq_xl.solvers.postflop import *
from foldeq_xl.solvers.preflop import *
from foldeq_xl.solvers.push_fold import *

NAMES = ["cards", "core"]
NAMES += cards.__all__
NAMES += cards.reraises.__all__
NAMES += core.bankroll.__all__
NAMES += core.betting.__all__
NAMES += core.deals.__all__
NAMES += core.errors.__all__
NAMES += core.icm.__all__
NAMES += core.sizing.__all__
NAMES += core.staking.__all__
NAMES += core.swaps.__all__
NAMES += core.swings.__all__
NAMES += solvers.preflop.__all__
NAMES += solvers.push_fold.__all__
NAMES += solvers.postflop.__all__


def _document(function: _Function) -> None:
    """Append a declaration's help to its function's docstring, in numpy's style."""
    own = _inspect.getdoc(function.compute) or ""
    lines = [own, ""] if own else []
    if function.help not in " ".join(own.split()):
        lines += [*_textwrap.wrap(f"In a sheet, {function.name}: {function.help}", 92), ""]
    lines += ["Parameters", "----------"]
    for arg in function.args:
        arrays = "; or an array of such" if function.returns.single and arg.kind.broadcasts else ""
        lines.append(f"{arg.name} : {arg.kind.words}{arrays}")
        lines += (f"    {line}" for line in _textwrap.wrap(arg.full_help, 88))
    lines += ["", "Returns", "-------", *_textwrap.wrap(function.returns.words, 92)]
    function.compute.__doc__ = "\n".join(lines)


for _function in _FUNCTIONS.values():
    _document(_function)
