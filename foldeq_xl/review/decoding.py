"""Text out of bytes, in whichever encoding and line ends a program left them."""

import codecs
import io
from typing import IO, TextIO

HEAD = 4096
"""How many of a file's first bytes are enough to tell what it is."""

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_CONTROL_BYTES = bytes([*range(1, 9), *range(14, 26), *range(28, 32)])


def encoding_of(head: bytes) -> str | None:
    """The encoding that a file's first bytes suggest, or None if they are not text."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 10 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    return None if controls > len(head) / 25 else "utf-8"


def as_text(stream: IO[bytes], encoding: str) -> TextIO:
    """Decode without ever failing. Every kind of line end is read as a line feed."""
    errors = "foldeq-windows" if encoding == "utf-8" else "ignore"
    return io.TextIOWrapper(stream, encoding, errors)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are taken as Windows-1252: joined files may well hold both."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("foldeq-windows", _as_windows_text)
