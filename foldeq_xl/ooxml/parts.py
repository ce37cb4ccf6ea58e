"""Unpacking an Office file, patching its XML and repacking it. A patch with no match raises."""

import posixpath
import re
from pathlib import Path
from typing import BinaryIO, TypeAlias
from zipfile import BadZipFile, ZipFile

from foldeq_xl.files import zipped
from foldeq_xl.ooxml.schema import in_order

Parts: TypeAlias = dict[str, str]
"""A file's parts by name. A binary part is held as text too, and comes back byte for byte."""

WORKBOOK = "xl/workbook.xml"
PROPERTIES = "docProps/core.xml"
CONTENT_TYPES = "[Content_Types].xml"

_MAX_UNPACKED_BYTES = 50_000_000
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"


def unpack(source: Path | BinaryIO) -> Parts:
    with ZipFile(source) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise BadZipFile("too large to be one of ours")
        return {
            name: archive.read(name).decode(errors="surrogateescape") for name in archive.namelist()
        }


def pack(parts: Parts) -> bytes:
    return zipped({name: as_bytes(part) for name, part in sorted(parts.items())})


def as_bytes(part: str) -> bytes:
    return part.encode(errors="surrogateescape")


def patched(xml: str, pattern: str, new: str) -> str:
    """Replace the only match of a regular expression in ``xml`` with literal text.

    >>> patched("<a><b>1</b></a>", "<b>.*</b>", "<c/>")
    '<a><c/></a>'
    >>> patched("<a/>", "<b/>", "")
    Traceback (most recent call last):
    LookupError: <b/> matches 0 times, not once
    """
    xml, count = re.subn(pattern, lambda _: new, xml, flags=re.DOTALL)
    if count != 1:
        raise LookupError(f"{pattern} matches {count} times, not once")
    return xml


def patch(parts: Parts, name: str, pattern: str, new: str) -> None:
    parts[name] = patched(parts[name], pattern, new)


def append(parts: Parts, name: str, element: str, child: str) -> None:
    """Add a child, where the schema wants it, to an element of which the part has exactly one."""
    parts[name] = in_order(patched(parts[name], f"(?=</{element}>)", child), element)


def add_part(parts: Parts, name: str, content: str, *, media: str, owner: str, role: str) -> str:
    """Add a part that ``owner`` links to ("" is the file itself), and return the link's id."""
    parts[name] = content
    append(parts, CONTENT_TYPES, "Types", f'<Override PartName="/{name}" ContentType="{media}"/>')
    folder, file = posixpath.split(owner)
    links = posixpath.join(folder, "_rels", f"{file}.rels")
    parts.setdefault(links, f'<Relationships xmlns="{_RELATIONSHIPS}"></Relationships>')
    link = f"rId{Path(name).stem.title()}"
    target = posixpath.relpath(f"/{name}", f"/{folder}")
    append(
        parts,
        links,
        "Relationships",
        f'<Relationship Id="{link}" Type="{role}" Target="{target}"/>',
    )
    return link
