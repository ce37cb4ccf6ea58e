"""Finding the files to read: in folders, in archives, and in archives within those."""

import glob
import io
import lzma
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, TextIO, TypeAlias

import chardet

from foldeq_xl.files import FileError
from foldeq_xl.review.sources import limits

_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_OPEN_SPREADSHEET = b"application/vnd.oasis.opendocument.spreadsheet"
# Given every encoding to choose from, chardet goes wrong on short logs.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le",
    "utf-32-be", "cp1252", "cp1251",
)  # fmt: skip
_BYTES_TO_DETECT = 16_000_000
_START_LENGTH = 1 << 20


READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


class FileKind(Enum):
    TEXT = auto()
    XLSX = auto()
    OTHER_WORKBOOK = auto()


class Skipped(NamedTuple):
    """A hand, a row or a whole file that the review leaves out, and why."""

    file: str
    line: int | None
    hand: str
    reason: str


class Upload(NamedTuple):
    """A file that is already in memory, as a web page has it."""

    name: str
    content: bytes


File: TypeAlias = Path | Upload


@dataclass(frozen=True, slots=True)
class Source:
    """A text file or a workbook. It can only be opened until the next source is requested."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    form: FileKind
    encoding: str | None = None
    start: str = ""
    """The first part of the text, from which a table's headings are recognised."""

    def text(self) -> TextIO:
        """Every kind of line end is read as a line feed."""
        return io.TextIOWrapper(self.open(), self.encoding, errors="replace")

    def pieces(self) -> Iterator[str]:
        """All the text, in pieces that end with a line, unless that line is very long."""
        if len(self.start) < _START_LENGTH:
            yield self.start
            return
        with self.text() as text:
            while piece := text.read(_START_LENGTH) + text.readline(_START_LENGTH):
                yield piece


def find_files(paths: Iterable[Path]) -> list[Path]:
    """The files at or under these paths, each once, in a repeatable order."""
    seen: set[str] = set()
    files: list[Path] = []
    for path in paths:
        for match in _matches(path):
            for file in _walk(match, seen):
                files.append(file)
                limits.check_files(len(files))
    return files


def uploads(files: Iterable[tuple[str, bytes]]) -> Iterator[Upload]:
    """A name that recurs is numbered, since hands are traced to their files by name.

    Clutter within a folder, such as hands/.DS_Store, is passed over as it is on disk.
    """
    seen: Counter[str] = Counter()
    for name, content in files:
        if any(map(_is_clutter, PurePosixPath(name).parts[1:])):
            continue
        seen[name] += 1
        yield Upload(f"{name} ({seen[name]})" if seen[name] > 1 else name, bytes(content))


def open_sources(files: Iterable[File]) -> Iterator[Source | Skipped]:
    """What these files hold, with archives unpacked as they are reached."""
    for file in files:
        if isinstance(file, Upload):
            name, content = file
            yield from _identify(name, len(content), partial(io.BytesIO, content), depth=0)
        elif os.path.isfile(file):  # noqa: PTH113 - unlike Path.is_file, it never raises
            yield from _identify(str(file), file.stat().st_size, partial(_open, file), depth=0)
        else:
            yield Skipped(str(file), None, "", "Cannot be read: not a file, or no permission")


def unreadable(name: str, error: Exception) -> Skipped:
    cause = getattr(error, "strerror", None) or "it is damaged"
    return Skipped(name, None, "", f"Cannot be read: {cause}")


def _matches(path: Path) -> list[Path]:
    """Expand wildcards, as in 2026-*/*.txt, because Windows shells leave that to the program."""
    if os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it never raises
        return [path]
    folders = str(path.parent).replace("[", "[[]")  # brackets in a folder's name are literal
    pattern = f"{folders}{os.sep}{path.name}"
    found = sorted(map(Path, glob.glob(pattern)))  # noqa: PTH207 - Path.glob refuses a full path
    if not found:
        raise FileError(f"cannot find {path}")
    return found


def _walk(path: Path, seen: set[str]) -> Iterator[Path]:
    if (real := os.path.realpath(path)) in seen:
        return
    seen.add(real)
    try:
        children = sorted(path.iterdir())
    except OSError:
        yield path
        return
    for child in children:
        if not _is_clutter(child.name):
            yield from _walk(child, seen)


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or (name.startswith((".", "~$")) and name != "..")


def _identify(
    name: str, size: int, opener: Callable[[], IO[bytes]], depth: int
) -> Iterator[Source | Skipped]:
    """Identify a file by its first bytes, and yield the sources in it."""
    try:
        with opener() as stream:
            head = stream.read(8)
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from _unpack(name, size, opener, depth)
        elif head.startswith(_OTHER_ARCHIVES):
            yield Skipped(name, None, "", "An archive other than a zip: unpack it first")
        elif head.startswith(_OLD_WORKBOOK):
            yield Source(name, size, opener, FileKind.OTHER_WORKBOOK)
        elif encoding := _encoding_of(opener):
            source = Source(name, size, opener, FileKind.TEXT, encoding)
            with source.text() as text:
                start = text.read(_START_LENGTH)
            yield replace(source, start=start)
        else:
            yield Skipped(name, None, "", "Not a text file, a workbook or a zip archive")
    except (*READ_ERRORS, ValueError) as error:
        yield unreadable(name, error)
    except RuntimeError:
        yield Skipped(name, None, "", "Locked, or packed in an unusual way: unpack it first")


def _encoding_of(opener: Callable[[], IO[bytes]]) -> str | None:
    with opener() as stream:
        start = stream.read(_BYTES_TO_DETECT).rstrip(b"\0")  # a crash can leave zeros
    found = chardet.detect(start, max_bytes=_BYTES_TO_DETECT, include_encodings=_ENCODINGS)
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def _unpack(
    name: str, size: int, opener: Callable[[], IO[bytes]], depth: int
) -> Iterator[Source | Skipped]:
    if depth >= limits.DEEPEST_ARCHIVE:
        yield Skipped(name, None, "", "An archive inside too many others: unpack it first")
        return
    if depth:
        # Read a nested archive into memory: seeking in a compressed stream rereads it from the
        # start.
        _check_size(name, size, limits.MAX_BYTES_IN_MEMORY)
        with opener() as packed:
            opener = partial(io.BytesIO, packed.read(size))

    with opener() as stream, zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        names = archive.namelist()
        if "xl/workbook.xml" in names:  # only the sheets that are read count against a limit
            yield Source(name, size, opener, FileKind.XLSX)
            return
        unpacked = sum(member.file_size for member in members)
        _check_size(name, unpacked, limits.MAX_BYTES)
        if "xl/workbook.bin" in names or ("mimetype" in names and _is_spreadsheet(archive)):
            yield Source(name, unpacked, opener, FileKind.OTHER_WORKBOOK)
        elif "mimetype" in names or "[Content_Types].xml" in names:
            yield Skipped(name, None, "", "A document, not a workbook")
        else:
            for member in sorted(members, key=lambda member: member.filename):
                parts = PurePosixPath(member.filename).parts
                if parts and not member.is_dir() and not any(map(_is_clutter, parts)):
                    inner = f"{name}/{member.filename}"
                    yield from _identify(
                        inner, member.file_size, partial(archive.open, member), depth + 1
                    )


def _is_spreadsheet(archive: zipfile.ZipFile) -> bool:
    with archive.open("mimetype") as kind:
        return kind.read(len(_OPEN_SPREADSHEET)) == _OPEN_SPREADSHEET


def _check_size(name: str, size: int, most: int) -> None:
    if size > most:
        raise limits.too_much(f"{name} unpacks to over {most // 1_000_000:,} MB")
