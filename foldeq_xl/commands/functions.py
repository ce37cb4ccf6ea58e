"""``foldeq functions``: list the functions, or explain one."""

import argparse
import difflib
import textwrap

from foldeq_xl.catalog import FUNCTIONS, TOPICS
from foldeq_xl.catalog.function import Function
from foldeq_xl.commands import CommandError, Commands
from foldeq_xl.core.numerals import quote
from foldeq_xl.hosts.reference import reference_page


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("functions", help="list the functions, or explain one")
    parser.add_argument("name", nargs="?", help="a function to explain, such as FE_CRIT")
    parser.add_argument("--markdown", action="store_true", help="print the whole reference")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    if options.markdown:
        print(reference_page(), end="")
    elif options.name:
        explain(find(options.name))
    else:
        for topic in TOPICS:
            print(topic.title)
            for function in topic.functions:
                print(f"  {function.signature}\n{_wrap(function.help, 6)}")
            print()
    return 0


def find(name: str) -> Function:
    """The function of that name, in any letter case."""
    if function := FUNCTIONS.get(name.upper()):
        return function
    near = difflib.get_close_matches(name.upper(), FUNCTIONS, n=1)
    hint = f"did you mean {near[0]}?" if near else "foldeq functions lists them"
    raise CommandError(f"there is no function {quote(name)}; {hint}")


def explain(function: Function) -> None:
    print(f"{function.signature}\n{_wrap(function.help, 2)}\n")
    for arg in function.args:
        print(f"  {arg.name}\n{_wrap(arg.full_help, 6)}")
    print(f"\n{function.example.question}\n  ={function.example_call}")


def _wrap(text: str, indent: int) -> str:
    return textwrap.indent(textwrap.fill(text, 79 - indent), " " * indent)
