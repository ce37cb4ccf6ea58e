"""The zip file around a workbook: tidy, the same at every build, and sealed.

The seal is a digest of the other parts, kept in the document's properties. Any program that saves
the workbook breaks it, so a file of any release can be told from one that a user has edited.
"""

import hashlib
import re
import zlib
from pathlib import Path
from typing import BinaryIO, TypeAlias
from zipfile import BadZipFile, ZipFile

from foldeq_xl.files import zipped

Parts: TypeAlias = dict[str, str]

_PROPERTIES = "docProps/core.xml"
_LARGEST = 50_000_000
"""Unpacked bytes. Nothing that we seal comes near it."""

_FONT_ORDER = ("b", "i", "strike", "u", "sz", "color", "name", "family", "charset", "scheme")
_OFFICE = "http://schemas.openxmlformats.org"
_DYNAMIC_ARRAYS = (
    f'<metadata xmlns="{_OFFICE}/spreadsheetml/2006/main" '
    'xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">'
    '<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" '
    'pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" '
    'clearComments="1" assign="1" coerce="1" cellMeta="1"/></metadataTypes>'
    '<futureMetadata name="XLDAPR" count="1"><bk><extLst>'
    '<ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">'
    '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>'
    '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>'
)


def unpack(source: Path | BinaryIO) -> Parts:
    """The XML parts of a workbook, by name."""
    with ZipFile(source) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _LARGEST:
            raise BadZipFile("too large to be one of ours")
        return {name: archive.read(name).decode() for name in archive.namelist()}


def pack(parts: Parts) -> bytes:
    return zipped(dict(sorted(parts.items())))


def seal(parts: Parts) -> bytes:
    """The finished file."""
    _make_arrays_dynamic(parts)
    undated = re.sub(r"<dcterms:(created|modified)\b.*?</dcterms:\1>", "", parts[_PROPERTIES])
    parts[_PROPERTIES] = undated.replace("</cp:coreP", f"{_seal_of(parts)}</cp:coreP")
    return pack(parts)


def is_unedited(path: Path) -> bool:
    """Whether a file is exactly as some release of this program built it."""
    try:
        parts = unpack(path)
        ends_as_built = path.read_bytes()[-22:].startswith(b"PK\x05\x06")  # nothing after the zip
    except (OSError, BadZipFile, ValueError, RuntimeError, EOFError, zlib.error):
        return False
    return ends_as_built and _seal_of(parts) in parts.get(_PROPERTIES, "")


def fonts_in_schema_order(styles: str) -> str:
    """openpyxl writes a font's attributes in an order that strict validators reject."""

    def ordered(font: re.Match[str]) -> str:
        children = re.finditer(r"<(\w+)[^>]*/>", font[1])
        in_order = sorted(children, key=lambda child: _FONT_ORDER.index(child[1]))
        return f"<font>{''.join(child[0] for child in in_order)}</font>"

    return re.sub("<font>(.*?)</font>", ordered, styles)


def _seal_of(parts: Parts) -> str:
    digest = hashlib.sha256()
    for name in sorted(parts.keys() - {_PROPERTIES}):
        digest.update(f"{name}\0{parts[name]}\0".encode())
    return f"<cp:version>{digest.hexdigest()[:32]}</cp:version>"


def _make_arrays_dynamic(parts: Parts) -> None:
    """openpyxl writes only fixed-size array formulas. Marked like this, they spill instead."""
    marked = {
        name: re.sub(r'(<c [^>]*)(><f t="array")', r'\1 cm="1"\2', xml)
        for name, xml in parts.items()
        if '<f t="array"' in xml
    }
    if not marked:
        return
    parts.update(marked)
    parts["xl/metadata.xml"] = _DYNAMIC_ARRAYS
    media = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml"
    role = f"{_OFFICE}/officeDocument/2006/relationships/sheetMetadata"
    link = f'<Relationship Id="rIdMetadata" Type="{role}" Target="metadata.xml"/>'
    for name, entry in {
        "[Content_Types].xml": f'<Override PartName="/xl/metadata.xml" ContentType="{media}"/>',
        "xl/_rels/workbook.xml.rels": link,
    }.items():
        head, _, tail = parts[name].rpartition("</")
        parts[name] = f"{head}{entry}</{tail}"
