"""Serve, build, test and measure Foothold. Each command installs what it needs."""

import sys
from argparse import ArgumentParser

if sys.version_info < (3, 11):  # noqa: UP036 (this message is for older versions)
    sys.exit("Foothold's tools need Python 3.11 or later.")

from . import commands

parser = ArgumentParser(prog="python3 -m tools", description=__doc__)
choices = parser.add_subparsers(dest="command", required=True)
for name, command in commands.ALL.items():
    options = choices.add_parser(name, help=command.__doc__)
    if name == "serve":
        options.add_argument(
            "--host",
            nargs="?",
            default="127.0.0.1",
            const="0.0.0.0",
            help="address to listen on; alone, it serves a phone on the same network",
        )
        options.add_argument("--port", type=int, help="default: 8000, or any free one")
    if name == "test":
        options.add_argument("--quick", action="store_true", help="only what needs no browser")
        options.add_argument("--all-browsers", action="store_true", help="add WebKit and Firefox")
        options.add_argument("--webkit", action="store_true", help="add WebKit alone")
        options.add_argument(
            "--seeds", type=int, metavar="N", help="only the random play, on N fresh seeds"
        )
        options.add_argument("paths", nargs="*", help="only these tests")
    if name == "bench":
        options.add_argument("measures", nargs="*", help="only these, as measures.py names them")

arguments = vars(parser.parse_args())
commands.ALL[arguments.pop("command")](**arguments)
