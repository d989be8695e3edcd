"""The command line. Each command is a function, beside one called `NAME_options`."""

import argparse
import sys
from collections.abc import Sequence
from functools import cache
from typing import NoReturn

from .. import __version__
from .._configuration import configuration, configure, follow_environment
from .._engine.errors import OhHellError
from .._puzzles.formats.text_files import remarks_to
from .._text.words import game_name
from . import coaching, competing, puzzles, serving, teaching, terminal

_COMMANDS = {
    serving: ("dashboard", "lab", "site"),
    puzzles: ("solve", "check", "generate"),
    coaching: ("advise", "review"),
    teaching: ("assign", "report", "links"),
    competing: ("tournament",),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        terminal.complain(f"{message}. See `{self.prog} --help`.")
        sys.exit(2)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    terminal.prepare()
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "dashboard")
    options = _parser().parse_args(words)
    configure(name=options.name or configuration().name)
    try:
        with remarks_to(cache(terminal.complain)):  # Once, though a file may be read twice.
            options.run(options)
    except OhHellError as error:
        terminal.complain(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        terminal.discard_output()
        return 141
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        terminal.complain(f"{place}{error.strerror or error}.")
        return 1
    finally:
        follow_environment()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="ohhell-tutor",
        description=f"Learn the card game {game_name()}. With no command, open the dashboard.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.set_defaults(name=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module, names in _COMMANDS.items():
        for name in names:
            run = getattr(module, name)
            summary = run.__doc__ and run.__doc__[0].lower() + run.__doc__[1:-1]
            # Abbreviations would become part of the interface, and a new option could break them.
            own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
            getattr(module, f"{name}_options")(own)
            own.set_defaults(run=run)
    return parser
