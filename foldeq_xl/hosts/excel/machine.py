"""Checks of a Windows computer for what most often stops xlwings functions."""

import locale
import os
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from foldeq_xl.hosts import system
from foldeq_xl.hosts.excel import addin, settings
from foldeq_xl.hosts.findings import Finding, fault, fine, note

TRUST_CENTER = (
    "In Excel, open File > Options > Trust Center > Trust Center Settings > Macro Settings"
)

_SIGNED_OR_NO_MACROS = (3, 4)
# It skips xlwings' exit handler, which ends any Excel that has no window.
_START_SERVER = f"import os, xlwings.com_server, {settings.MODULE}; os._exit(0)"


def excel_version() -> str | None:
    """As the registry's paths spell it: ``16.0`` for every Excel since 2016."""
    name = system.registry(r"HKEY_CLASSES_ROOT\Excel.Application\CurVer")
    return f"{str(name).rpartition('.')[2]}.0" if name else None


def store_excel() -> Finding | None:
    """Excel from the Microsoft Store, which is sandboxed and so keeps out of the registry."""
    package = "Packages/Microsoft.Office.Desktop_8wekyb3d8bbwe"
    if not Path(os.environ.get("LOCALAPPDATA", ""), package).is_dir():
        return None
    fact = 'Excel seems to be from the Microsoft Store: "Could not activate Python COM server".'
    cure = "If File > Account says Microsoft Store, uninstall Office and get it from office.com."
    return note(fact, cure) if excel_version() else fault(fact, cure)


def findings(*, importing: bool) -> Iterator[Finding]:
    """``importing`` says that the functions have yet to be imported, which takes more trust."""
    if store := store_excel():
        yield store
    elif excel_version() is None:
        yield note("Excel was not found.")
    if excel := excel_version():
        yield fine(f"Excel {excel} is installed.")
        yield _addin()
        yield _macros(excel)
        if importing:
            yield _trust(excel)
        yield _python()
        yield _libraries()
        yield from _default_python()


def _addin() -> Finding:
    if addin.is_current():
        return fine(f"The add-in matches xlwings {version('xlwings')}.")
    if addin.path().exists():
        return fault(
            f"The add-in is not the one that came with xlwings {version('xlwings')}.",
            "Close Excel and run: foldeq install excel --replace-addin",
        )
    return fault("The xlwings add-in is not installed.", "Run: foldeq install excel")


def _security(excel: str, name: str) -> tuple[str | int | None, str]:
    """A Trust Center setting, and a warning to add if it is not the user's to change."""
    key = rf"Microsoft\Office\{excel}\Excel\Security"
    policy = system.registry(rf"HKEY_CURRENT_USER\Software\Policies\{key}", name)
    if policy is not None:
        return policy, " A policy sets this, so ask your administrator."
    return system.registry(rf"HKEY_CURRENT_USER\Software\{key}", name), ""


def _macros(excel: str) -> Finding:
    setting, policy = _security(excel, "VBAWarnings")
    if setting not in _SIGNED_OR_NO_MACROS:
        return fine("Excel lets you enable macros.")
    return fault(
        "Excel blocks macros without asking.",
        f'{TRUST_CENTER} and choose "Disable VBA macros with notification".{policy}',
    )


def _trust(excel: str) -> Finding:
    setting, policy = _security(excel, "AccessVBOM")
    if setting == 1:
        return fine("Excel lets xlwings import functions.")
    return fault(
        "Excel does not let xlwings import functions.",
        f'{TRUST_CENTER} and tick "Trust access to the VBA project object model". '
        f"You may untick it once the functions are imported.{policy}",
    )


def _python() -> Finding:
    if "windowsapps" in sys.base_prefix.lower():
        return fault(
            "This Python is from the Microsoft Store, and Excel cannot call it.",
            "Install Python from python.org, and foldeq_xl into that.",
        )
    try:
        sys.executable.encode(locale.getencoding())
    except UnicodeEncodeError:
        return fault(
            f"xlwings cannot pass on all the letters in {sys.executable}.",
            r"Install foldeq_xl into a virtual environment in a plain folder, such as C:\foldeq.",
        )
    if why := system.why_python_fails([sys.executable, "-P", "-c", _START_SERVER]):
        return fault(
            f"Python cannot serve the functions: {why}",
            f'Run: "{sys.executable}" -m pip install --force-reinstall pywin32 xlwings',
        )
    return fine("Python loads xlwings' COM server and the functions.")


def _libraries() -> Finding:
    """The add-in looks only beside Python and one folder up, which ``pip --user`` misses."""
    name = f"xlwings64-{version('xlwings')}.dll"
    if any((folder / name).is_file() for folder in Path(sys.executable).parents[:2]):
        return fine(f"{name} is where the add-in looks.")
    return fault(
        f"{name} is not beside {sys.executable}.",
        "Install foldeq_xl into a virtual environment, or without pip's --user.",
    )


def _default_python() -> Iterator[Finding]:
    if not is_this_python(settings.read(settings.home_file()).get(settings.INTERPRETER, "")):
        yield note(
            f"While a workbook with no {settings.NAME} sheet is in front, "
            "xlwings may start another Python.",
            f"If cells then fail, set Interpreter on Excel's xlwings tab to {sys.executable}",
        )


def is_this_python(interpreter: str) -> bool:
    """By its folder, as ``pythonw.exe`` is as good as ``python.exe``."""
    return Path(os.path.expandvars(interpreter)).parent == Path(sys.executable).parent
