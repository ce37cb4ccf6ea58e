"""Write the page's two archives of Python. This runs in Pyodide, with page.py's folder at /page.

Compiling would take most of the page's start-up. So it reviews some hands, and each module that
this loads goes in as bytecode. The rest stay as source, which is smaller.
"""

import importlib.util
import marshal
import sys
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile, ZipInfo

FOLDER = Path("/page")
LIBRARY = FOLDER / "library"
_UNCHECKED = b"\1\0\0\0" + bytes(8)
"""After the magic number: the flags and hash of bytecode that is not held against a source."""


def loaded_by_a_review() -> set[str | None]:
    sys.path.insert(0, str(LIBRARY))
    import bridge

    files = [("hands.txt", (FOLDER / "hands.txt").read_bytes())]
    next(bridge.outcomes((files, [], None), lambda stage, done: None))  # before any solving
    return {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def write(
    name: str, root: str, files: Iterable[tuple[str, bytes]], loaded: set[str | None]
) -> None:
    """The archive is not compressed, as the browser unpacks gzip faster than Python can."""
    with ZipFile(FOLDER / name, "w") as archive:
        for path, content in files:
            if path.endswith(".py") and f"{root}/{path}" in loaded:
                code = marshal.dumps(compile(content, path, "exec", dont_inherit=True))
                archive.writestr(
                    ZipInfo(f"{path}c"), importlib.util.MAGIC_NUMBER + _UNCHECKED + code
                )
            else:
                archive.writestr(ZipInfo(path), content)


def main() -> None:
    sys.dont_write_bytecode = True
    loaded = loaded_by_a_review()
    paths = sorted(path for path in LIBRARY.rglob("*") if path.is_file())
    files = ((str(path.relative_to(LIBRARY)), path.read_bytes()) for path in paths)
    write("library.zip", str(LIBRARY), files, loaded)
    root = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(root) as standard:
        files = ((name, standard.read(name)) for name in standard.namelist())
        write("python_stdlib.zip", root, files, loaded)


main()
