"""The `purelin` command. Each subcommand is a module here with `describe` and `run`."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from purelin import __version__
from purelin.cli.parser import Parser
from purelin.errors import PurelinError, unknown

COMMANDS = {
    "slides": "compute every worked number of the lectures",
    "fit": "fit a model to a data table or a problem file",
    "worksheet": "print the blank worksheet of a problem",
    "check": "find the first wrong step in a hand calculation",
    "grade": "mark a class's hand calculations and code",
    "bundle": "write a Gradescope autograder",
}
_HELP = """\
usage: purelin COMMAND ...

The linear models of two machine-learning lectures: exact, step by step, and checkable.

commands:
{commands}

examples:
  purelin slides
  purelin fit data.csv --target price
  purelin fit homework.toml --steps
  purelin check homework.toml my_work.md
  purelin grade assignment.toml submissions.zip --out marks

`purelin COMMAND --help` has the options and more examples. Exit status: 0 done,
1 `check` found a mistake, 2 the input is bad or the problem has no answer."""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
        return status
    except PurelinError as error:
        print(f"purelin: {str(error).rstrip('.')}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\npurelin: interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _dispatch(arguments: list[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name in ("-h", "--help", "help"):
        commands = "\n".join(f"  {command:<10} {does}" for command, does in COMMANDS.items())
        print(_HELP.format(commands=commands), file=sys.stdout if arguments else sys.stderr)
        return 0 if arguments else 2
    if name == "--version":
        print(f"purelin {__version__}")
        return 0
    if name not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    command = import_module(f"purelin.cli.{name}")  # only this one, so that starting is quick
    parser = Parser(name, command.__doc__ or "")
    command.describe(parser)
    return int(command.run(parser.read(rest)))
