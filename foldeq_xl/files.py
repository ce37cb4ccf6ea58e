"""Writing files: zipped the same way every time, and saved so that nothing is lost."""

import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


class FileError(Exception):
    """A file could not be read or written. The message is one line, worded for a player."""


def zipped(parts: Mapping[str, str | bytes]) -> bytes:
    """A zip archive of the parts, in their order. It is undated, so its bytes never vary."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(ZipInfo(name), part, ZIP_DEFLATED)
    return content.getvalue()


def check_writable(path: Path, *, replace: bool) -> None:
    """Refuse now, before any long work, a target that `writing` would refuse."""
    if path.is_dir():
        raise FileError(f"{path} is a folder; give the name of a file")
    if not path.exists():
        return
    if not replace:
        raise FileError(f"{path} already exists; choose another name, or add --force to replace it")
    # Only Windows locks an open file. Elsewhere the owner files of Excel and Calc are the sign.
    for owner in (f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(owner).exists():
            raise FileError(
                f"{path} is open in Excel or Calc; close it and try again "
                f"(if it is not open, delete the hidden file {owner} beside it)"
            )


@contextmanager
def writing(path: Path, *, replace: bool) -> Iterator[BinaryIO]:
    """A stream whose bytes appear at ``path`` all at once, or not at all."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        check_writable(path, replace=replace)
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = draft.open("xb")
        try:
            with stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            check_writable(path, replace=replace)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except PermissionError as error:
        raise FileError(
            f"cannot write {path}: it is open in Excel or read-only; close it and try again"
        ) from error
    except (FileExistsError, NotADirectoryError) as error:
        raise FileError(f"cannot write {path}: {path.parent} is not a folder") from error
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror or error}") from error
