"""Write the page's two archives of Python. This runs in Pyodide, with page.py's folder at /page.

Compiling would take most of the page's start-up. So it reviews some hands, and each module that
this loads goes in as bytecode. The rest stay as source, which is smaller.
"""

import py_compile
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo

FOLDER = Path("/page")
LIBRARY = FOLDER / "library"
STANDARD, BYTECODE = Path("/tmp/standard"), Path("/tmp/module.pyc")


def loaded_by_a_review() -> set[str | None]:
    sys.path.insert(0, str(LIBRARY))
    import bridge

    files = [("hands.txt", (FOLDER / "hands.txt").read_bytes())]
    next(bridge.outcomes((files, [], None), lambda stage, done: None))  # before any solving
    return {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def write(name: str, folder: Path, loaded_from: str, loaded: set[str | None]) -> None:
    """The archive is not compressed, as the browser unpacks gzip faster than Python can."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with ZipFile(FOLDER / name, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            path = str(file.relative_to(folder))
            if path.endswith(".py") and f"{loaded_from}/{path}" in loaded:
                py_compile.compile(
                    str(file), str(BYTECODE), path, doraise=True, invalidation_mode=unchecked
                )
                archive.writestr(ZipInfo(f"{path}c"), BYTECODE.read_bytes())
            else:
                archive.writestr(ZipInfo(path), file.read_bytes())


def main() -> None:
    sys.dont_write_bytecode = True
    loaded = loaded_by_a_review()
    write("library.zip", LIBRARY, str(LIBRARY), loaded)

    standard = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(standard) as archive:
        archive.extractall(STANDARD)
    write("python_stdlib.zip", STANDARD, standard, loaded)


main()
