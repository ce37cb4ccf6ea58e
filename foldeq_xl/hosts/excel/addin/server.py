"""The Python process that the add-in starts. It ends when Excel does."""

import os
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from foldeq_xl.hosts.excel import MODULE
from foldeq_xl.hosts.excel.library import import_xlwings
from foldeq_xl.process import use_one_thread

ARGUMENTS = (
    "-E",  # ignore PYTHON* variables, which may be meant for another Python
    "-P",  # import nothing from the current folder
    "-c",
    f"import {__name__} as server; server.main()",
)
"""The interpreter's arguments.

The COM class id follows; without one the server only tests imports.
"""

CONNECT_TIMEOUT = 15
"""Seconds to wait for Excel to connect before exiting.

A sandboxed Excel cannot see the server, and would hang for two minutes if it kept running.
"""

_USER_FOLDERS = ("TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA")


def main() -> None:
    use_one_thread()
    _mend_user_folders()
    xlwings = import_xlwings()
    # This fails if pywin32 is broken; importing xlwings does not.
    com_server: Any = import_module("xlwings.com_server")
    functions = import_module(MODULE)
    if len(sys.argv) < 2:
        return
    called = threading.Event()

    def call_udf(_module: str, name: str, cells: Sequence[Any], *_caller: Any) -> Any:
        called.set()
        answer = getattr(functions, name)(*cells)
        return answer if isinstance(answer, list) else [[answer]]

    def end_if_unused() -> None:
        if not called.is_set():
            os._exit(1)

    # For every cell, xlwings' own would look on disk for a newer module, and convert each value.
    com_server.call_udf = call_udf
    timer = threading.Timer(CONNECT_TIMEOUT, end_if_unused)
    timer.daemon = True
    timer.start()
    xlwings.serve(sys.argv[1])


def _mend_user_folders() -> None:
    """Ask Windows again for folders whose names were spoilt on the way here.

    xlwings' DLL passes on variables without the letters that the system's code page lacks. If the
    user's name has any, TEMP then names no folder, and pywin32 cannot load.
    """
    if sys.platform == "win32":
        lost = [name for name in _USER_FOLDERS if not Path(os.environ.get(name, "")).is_dir()]
        if lost:
            import win32api
            import win32profile
            import win32security

            access = win32security.TOKEN_QUERY | win32security.TOKEN_DUPLICATE
            user = win32security.OpenProcessToken(win32api.GetCurrentProcess(), access)
            variables = win32profile.CreateEnvironmentBlock(user, False)
            os.environ.update({name: variables[name] for name in lost if name in variables})
