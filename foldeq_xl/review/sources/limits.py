"""Limits on the size of one review. A sheet ends at 1,048,576 rows."""

import sys

from foldeq_xl.files import FileError

_IN_A_BROWSER = sys.platform == "emscripten"
"""As the review page is, where a tab holds less."""

MAX_BYTES = 200_000_000 if _IN_A_BROWSER else 2_000_000_000
"""The total size of the text, once unpacked."""
MAX_FILES = 20_000 if _IN_A_BROWSER else 500_000
MAX_ROWS = 200_000 if _IN_A_BROWSER else 1_000_000
"""The most hands, and also the most spots."""
MAX_LOG_ROWS = 100_000
MAX_BYTES_IN_MEMORY = 200_000_000
"""The largest spot log, PokerNow file or nested archive, once unpacked."""
DEEPEST_ARCHIVE = 3


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise too_much(f"the files hold over {MAX_BYTES // 1_000_000:,} MB")


def check_files(count: int) -> None:
    if count > MAX_FILES:
        raise too_much(f"there are over {MAX_FILES:,} files")


def check_rows(count: int, what: str) -> None:
    if count > MAX_ROWS:
        raise too_much(f"the files hold over {MAX_ROWS:,} {what}")


def check_fits_in_memory(name: str, size: int) -> None:
    """For a file that has to be held whole."""
    if size > MAX_BYTES_IN_MEMORY:
        raise too_much(f"{name} is over {MAX_BYTES_IN_MEMORY // 1_000_000} MB unpacked")


def too_much(what: str) -> FileError:
    return FileError(f"{what}, which is more than one review takes; review a part at a time")
