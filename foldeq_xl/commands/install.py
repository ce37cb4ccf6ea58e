"""``foldeq install``: put the functions into Excel or LibreOffice Calc."""

import argparse
import platform
import sys
from pathlib import Path

from foldeq_xl.catalog import FUNCTIONS
from foldeq_xl.commands import CommandError, Commands
from foldeq_xl.files import check_writable, keep_copy, writing
from foldeq_xl.hosts.diagnosis import Status
from foldeq_xl.hosts.excel import ELSEWHERE, STARTER
from foldeq_xl.hosts.system import SetupError, holds


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("install", help="put the functions into Calc or Excel")
    programs = parser.add_subparsers(title="programs", metavar="PROGRAM", required=True)

    addin = programs.add_parser("excel-addin", help="Excel on Windows, in every workbook")
    instead = addin.add_mutually_exclusive_group()
    instead.add_argument("--remove", action="store_true", help="take the add-in out again")
    instead.add_argument(
        "--out", type=Path, metavar="FILE", help="only write the add-in there, on any system"
    )
    addin.add_argument("--force", action="store_true", help="even if that file is not our add-in")
    addin.set_defaults(run=run, set_up=_excel_addin)

    calc = programs.add_parser("calc", help="LibreOffice Calc, on any system")
    calc.add_argument("--remove", action="store_true", help="take the functions out again")
    calc.add_argument(
        "--all-users", action="store_true", help="as root, which can only install for everyone"
    )
    calc.set_defaults(run=run, set_up=_calc)

    lite = programs.add_parser("lite", help="code to paste into xlwings Lite, for Mac and the web")
    lite.add_argument(
        "--out", type=Path, default=Path("foldeq-lite"), metavar="DIR", help="default: %(default)s"
    )
    lite.add_argument("--force", action="store_true", help="replace files that are already there")
    lite.set_defaults(run=run, set_up=_lite)

    excel = programs.add_parser("excel", help="Excel on Windows, in one workbook, by xlwings")
    excel.add_argument(
        "--out", type=Path, default=STARTER, metavar="FILE", help=f"default: {STARTER}"
    )
    excel.add_argument("--force", action="store_true", help="replace that workbook if it exists")
    excel.add_argument(
        "--replace-addin", action="store_true", help="replace another version of the xlwings add-in"
    )
    excel.set_defaults(run=run, set_up=_excel)


def run(options: argparse.Namespace) -> int:
    options.set_up(options)
    return 0


def _calc(options: argparse.Namespace) -> None:
    from foldeq_xl.hosts.calc import office

    calc = office.find()
    if options.remove:
        removed = calc.remove()
        print(
            "Removed the functions from Calc." if removed else "Calc does not have the functions."
        )
        return
    if office.for_all_users() and not options.all_users:
        raise CommandError(
            "as root, LibreOffice installs extensions for every user of this computer; "
            "add --all-users if you want that, or else run this as yourself"
        )
    calc.install()
    whom = ", for every user of this computer" if office.for_all_users() else ""
    print(f"Added {len(FUNCTIONS)} functions to LibreOffice Calc{whom}.")
    print("Open Calc and type =FE_CRIT(40;30;25%). The function wizard lists them under Add-in.")
    if calc.borrows_python:
        print(office.FROM_THE_MENU)


def _lite(options: argparse.Namespace) -> None:
    from foldeq_xl.hosts.lite import program, runtime

    folder = options.out.expanduser()
    wanted = {folder / name: text.encode() for name, text in program.sources().items()}
    changed = {path: content for path, content in wanted.items() if not holds(path, content)}
    for path in changed:
        check_writable(path, replace=options.force)
    for path, content in changed.items():
        if path.is_file():
            print(f"Kept the old file as {keep_copy(path)}")
        with writing(path, replace=options.force) as stream:
            stream.write(content)
    print(f"main.py and requirements.txt are in {folder}. In Excel, open xlwings Lite, then:")
    print("  1. Open each file in a text editor, and paste it over Lite's file of the same name.")
    print("  2. Restart Lite.")
    print(f"  3. Type ={runtime.CHECK}(Z1) in a cell, leaving Z1 empty.")


def _excel_addin(options: argparse.Namespace) -> None:
    from foldeq_xl.hosts.excel import machine
    from foldeq_xl.hosts.excel.addin import setup

    if options.out:
        path = options.out.expanduser()
        if path.suffix.lower() != ".xlam":
            raise CommandError(f"an add-in must end in .xlam, unlike {path.name}")
        setup.write(path, replace=options.force)
        print(f"Wrote {path}. It starts {sys.executable}, so it serves only this computer.")
        return
    _require_windows()
    if options.remove:
        removed = setup.remove(force=options.force)
        print(f"Removed {setup.path()}." if removed else "Excel does not have the add-in.")
        return

    _require_x64_python()
    setup.write(setup.path(), replace=options.force)
    print(f"Added {len(FUNCTIONS)} functions to Excel, in {setup.path()}")
    found = [machine.excel(), *setup.findings(), machine.python()]
    for finding in found:
        if finding.status is not Status.FINE:
            print(f"{finding.fact} {finding.cure}".rstrip())
    if any(finding.status is Status.FAULT for finding in found):
        raise CommandError("the functions will not work until that is mended")
    print("Restart Excel. In any workbook, =FE_CRIT(40,30,25%) should then give 11.1%.")


def _require_windows() -> None:
    if platform.system() != "Windows":
        raise CommandError(f"Excel runs Python functions only on Windows; {ELSEWHERE}")


def _require_x64_python() -> None:
    from foldeq_xl.hosts.excel import machine

    if wrong := machine.wrong_python():
        raise CommandError(f"{wrong.fact} {wrong.cure}")


def _excel(options: argparse.Namespace) -> None:
    _require_windows()
    _require_x64_python()
    from foldeq_xl.hosts.excel import machine
    from foldeq_xl.hosts.excel.fallback import checks, settings, workbook, xlwings_addin

    path = options.out.expanduser().absolute()
    if path.suffix.lower() != ".xlsm":
        raise CommandError(f"a workbook with macros must end in .xlsm, unlike {path.name}")
    if machine.excel_version() is None:
        raise CommandError("no Excel that can run Python functions was found; try: foldeq doctor")

    xlwings_addin.install(replace=options.replace_addin)
    settings.start_home_file()
    print(f"The xlwings add-in is in {machine.start_up_folder()}")
    ours = _write_starter(path, replace=options.force)

    found = [*checks.findings(importing=True), machine.python()]
    steps = [f"{one.fact} {one.cure}" for one in found if one.status is Status.FAULT]
    imported = ours and not steps and _import_functions(path)
    steps.append(f"Restart Excel, open {path} and click Enable Content if it asks.")
    if not imported:
        steps.append(workbook.IMPORT)
    print("\nWhat is left to do:")
    for number, step in enumerate(steps, 1):
        print(f"  {number}. {step}")
    print(f'\n=FE_CRIT(40,30,25%) should then give 11.1%. If not, run: foldeq doctor "{path}"')


def _write_starter(path: Path, *, replace: bool) -> bool:
    """Write the starter workbook. Return False if the user's own file was kept instead."""
    from foldeq_xl.books import starter
    from foldeq_xl.hosts.excel.fallback import macros, settings

    book = starter.build(settings.NAME, settings.for_workbook())
    macros.name_as_in_template(book.workbook)
    content = macros.with_project(book.to_bytes())
    if path.is_file() and not holds(path, content):
        if not replace:
            print(f"Kept your {path} as it is. For a fresh one, add --out FILE or --force.")
            return False
        print(f"Kept your own copy as {keep_copy(path)}")
    with writing(path, replace=True) as stream:
        stream.write(content)
    print(f"Wrote {path}, with an example of each of the {len(FUNCTIONS)} functions.")
    return True


def _import_functions(path: Path) -> bool:
    from foldeq_xl.books.starter import FIRST_ANSWER
    from foldeq_xl.hosts.excel.fallback.automation import import_functions

    print("Starting Excel to import the functions. If it asks a question, please answer it.")
    try:
        import_functions(path, FIRST_ANSWER)
    except SetupError as error:
        print(f"That did not work: {error}")
        return False
    print("The first example gave an answer, and the workbook is saved.")
    return True
