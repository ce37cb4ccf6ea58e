"""What the tests ask of Windows. The installed Python runs this, and prints the answer as JSON.

Usage: python inside.py FUNCTION ARGUMENT...
"""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))  # last, so foldeq_xl is the installed one


def formulas():
    """Through the installed add-in's VBA, xlwings' DLL and COM."""
    from foldeq_xl.hosts.excel.addin import setup
    from tests.addin.excel import Excel
    from tests.windows.system import System

    with closing(System()) as system:
        excel = Excel(setup.path(), system)
        answers = excel.call("FE_CRIT", 40, 30, 0.25), excel.call("RANGE_COMBOS", "JJ+,AK")
        assert callable(system.server), excel.why()
        return [*answers, system.ask_server("__import__('foldeq_xl').__file__")]


def import_everything():
    """Each of our modules, and the libraries that they load late or can do without."""
    from importlib import import_module
    from pkgutil import walk_packages
    from zoneinfo import ZoneInfo

    import foldeq_xl

    ours = (module.name for module in walk_packages(foldeq_xl.__path__, "foldeq_xl."))
    run_elsewhere = ("__main__", "calc.component", "lite.runtime")
    libraries = "bz2 chardet colorama ironcalc lzma python_calamine ssl threadpoolctl tqdm"
    for name in [*ours, *libraries.split()]:
        if not name.endswith(run_elsewhere):
            import_module(name)
    ZoneInfo("America/New_York")
    return sys.path


def run_while_excel_is_open(*command):
    """A window of Excel's class stands in for it."""
    import win32gui

    kind = win32gui.WNDCLASS()
    kind.lpszClassName = "XLMAIN"
    win32gui.CreateWindow(win32gui.RegisterClass(kind), "Excel", 0, 0, 0, 1, 1, 0, 0, 0, None)
    return subprocess.call(command)


def run_while_python_is_in_use(*command):
    return subprocess.call(command)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
