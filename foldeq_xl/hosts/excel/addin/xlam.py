"""The add-in's file: the VBA, the function wizard's help, and a record of what it starts."""

import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from pyopenvba import ExcelFile

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.catalog.function import Function
from foldeq_xl.hosts.excel import CATEGORY
from foldeq_xl.hosts.excel.addin import vba
from foldeq_xl.hosts.excel.addin.vba import Target
from foldeq_xl.ooxml.parts import PROPERTIES, WORKBOOK, Parts, append, patch, unpack
from foldeq_xl.ooxml.seal import is_unedited, sealed

_DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"


def build(target: Target) -> bytes:
    """The same target and release always give the same bytes."""
    parts = _with_module(vba.source(target))
    append(parts, WORKBOOK, "workbook", _category())
    append(parts, WORKBOOK, "extLst", _argument_help())
    patch(parts, PROPERTIES, "<dc:creator>.*</cp:lastModifiedBy>", _properties(target))
    return sealed(parts)


def target_of(path: Path) -> Target | None:
    """The Python that an add-in starts, or None if the file is not ours or has been edited."""
    if not is_unedited(path):
        return None
    try:
        properties = ElementTree.fromstring(unpack(path)[PROPERTIES])
        return Target(**json.loads(properties.findtext(f"{_DUBLIN_CORE}identifier", "")))
    except (ElementTree.ParseError, ValueError, TypeError):
        return None


def _with_module(source: str) -> Parts:
    with TemporaryDirectory() as folder:
        path = Path(folder, "draft.xlam")
        with ExcelFile.create_new(path) as draft:
            project = draft.vba_project()
            project.add_module(vba.NAME, source)
            project.delete_module("Module1")
            draft.save()
        return unpack(path)


def _category() -> str:
    return (
        f'<functionGroups builtInGroupCount="{vba.BUILT_IN_CATEGORIES}">'
        f"<functionGroup name={quoteattr(CATEGORY)}/></functionGroups>"
    )


def _argument_help() -> str:
    """The help as XML, the way Excel saves it.

    The usual ``MacroOptions`` fails in a hidden add-in.
    """
    return (
        '<ext uri="{8193D73E-4604-4355-AFF4-8A2333D13BE4}" '
        'xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main">'
        f"<x14:definedNames>{''.join(map(_help_of, FUNCTIONS.values()))}</x14:definedNames></ext>"
    )


def _help_of(function: Function) -> str:
    arguments = "".join(
        f'<x14:argumentDescription index="{index}">{escape(arg.full_help)}'
        "</x14:argumentDescription>"
        for index, arg in enumerate(function.args)
    )
    return (
        f'<x14:definedName name="{function.name}">'
        f'<x14:argumentDescriptions count="{len(function.args)}">{arguments}'
        "</x14:argumentDescriptions></x14:definedName>"
    )


def _properties(target: Target) -> str:
    return (
        f"<dc:title>{escape(CATEGORY)}</dc:title><dc:creator>foldeq_xl</dc:creator>"
        f"<dc:identifier>{escape(json.dumps(asdict(target)))}</dc:identifier>"
    )
