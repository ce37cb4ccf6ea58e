"""Putting the add-in into Excel's start-up folder, taking it out, and checking it."""

from collections.abc import Iterator
from pathlib import Path

from foldeq_xl.files import writing
from foldeq_xl.hosts.diagnosis import Diagnosis, fault, fine
from foldeq_xl.hosts.excel import machine
from foldeq_xl.hosts.excel.addin import xlam
from foldeq_xl.hosts.excel.addin.vba import Target
from foldeq_xl.hosts.system import SetupError, holds

FILE_NAME = "foldeq.xlam"
"""Users' workbooks link to the add-in by this name, so it must never change."""

INSTALL = "foldeq install excel-addin"
_RENEW = f"Close Excel and run: {INSTALL}"


def path() -> Path:
    return machine.start_up_folder() / FILE_NAME


def write(file: Path, *, replace: bool) -> None:
    """Write the add-in. It overwrites one that we wrote, but any other file only if ``replace``."""
    content = xlam.build(Target.here())
    if holds(file, content):
        return
    if not replace:
        _require_ours(file, "replace")
    with writing(file, replace=True) as stream:
        stream.write(content)


def remove(*, force: bool) -> bool:
    """Remove the add-in, and say whether there was one."""
    if not path().exists():
        return False
    if not force:
        _require_ours(path(), "remove")
    try:
        path().unlink()
    except OSError as error:
        raise SetupError(f"cannot remove {path()}; close Excel and try again") from error
    return True


def findings() -> Iterator[Diagnosis]:
    """Check the installed add-in."""
    yield _file()
    for dll in Target.here().dll32, Target.here().dll64:
        if not Path(dll).is_file():
            yield fault(f"{dll} is missing.", machine.reinstall_xlwings())
    if machine.trusted_folders_are_off():
        yield machine.macros()


def _require_ours(file: Path, action: str) -> None:
    if file.is_file() and xlam.target_of(file) is None:
        raise SetupError(f"{file} was edited, or is not our add-in; add --force to {action} it")


def _file() -> Diagnosis:
    installed, here = xlam.target_of(path()), Target.here()
    if installed is None:
        return fault(f"{path()} is damaged, edited or not ours.", f"{_RENEW} --force")
    if not Path(installed.python).is_file():
        return fault(f"The add-in starts {installed.python}, which has moved or gone.", _RENEW)
    if Path(installed.python) != Path(here.python):
        return fault(f"The add-in starts {installed.python}, not this Python.", _RENEW)
    if installed.xlwings != here.xlwings:
        fact = f"The add-in is for xlwings {installed.xlwings}, and this is {here.xlwings}."
        return fault(fact, _RENEW)
    if not holds(path(), xlam.build(installed)) or Path(installed.dll64) != Path(here.dll64):
        return fault("The add-in was written by another release of foldeq_xl.", _RENEW)
    return fine("The add-in is up to date, and starts this Python.")
