"""`ohhell-tutor generate`: mine new puzzles into a file."""

import argparse
from itertools import chain, count
from pathlib import Path

from .._engine.errors import OhHellError, placed
from .._engine.rules_text import rules_from_text
from .._experiments.new_puzzles import new_puzzles
from .._puzzles.formats.puzzle_files import MAX_PUZZLES, dump_puzzles
from .._puzzles.formats.text_files import draft_of
from .._puzzles.library import HIDDEN, KINDS, LEVELS
from .._puzzles.mining.filters import FEWEST_CARDS, MOST_CARDS, Wanted
from .._puzzles.puzzle import Puzzle
from .._text.words import counted
from . import terminal
from .outputs import check_free

SUMMARY = "mine new puzzles from seeded deals into a file"


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", nargs="?", default="mined.toml", help="default: mined.toml")
    add("--count", type=int, default=20, metavar="N", help="how many puzzles (default: 20)")
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same puzzles")
    add("--theme", help="a theme's name, such as duck")
    add("--level", help=", ".join(LEVELS))
    add("--kind", help=", ".join((*KINDS, HIDDEN)))
    add("--players", type=int, metavar="N", help="3 to 7")
    add("--cards", type=int, metavar="N", help=f"cards in hand, {FEWEST_CARDS} to {MOST_CARDS}")
    add("--no-trump", action="store_true", help="only deals played with no trump suit")
    add("--rules", default="", help="a preset, options or both, like american,hook=off")
    add("--jobs", type=int, metavar="N", help="the most cores to use (default: all)")
    add("--force", action="store_true", help="replace the file if it exists")


def run(options: argparse.Namespace) -> None:
    filters = ("theme", "level", "kind", "players", "cards", "no_trump")
    with placed("--rules"):
        rules = rules_from_text(options.rules)
    wanted = Wanted(**{name: getattr(options, name) for name in filters}, rules=rules)
    if not 1 <= options.count <= MAX_PUZZLES:
        raise OhHellError(f"--count runs from 1 to {MAX_PUZZLES:,}, not {options.count}.")
    if options.jobs is not None and options.jobs < 1:
        raise OhHellError(f"--jobs is 1 or more, not {options.jobs}.")
    file = Path(options.file)
    check_free(file, options.force, "mined.toml")

    found: list[Puzzle] = []
    try:
        found.extend(new_puzzles(wanted, options.count, options.seed, options.jobs))
    except KeyboardInterrupt:
        terminal.complain(f"Stopped. {_save(found, file, options.force)}")
        raise
    except OhHellError as shortfall:
        raise OhHellError(f"{shortfall} {_save(found, file, options.force)}") from None
    terminal.say(_save(found, file, options.force))


def _save(found: list[Puzzle], file: Path, force: bool) -> str:
    """Write the whole file or none of it. If its name was taken meanwhile, use the next one."""
    if not found:
        return "No file was written."
    names = chain([file], (file.with_stem(f"{file.stem}-{number}") for number in count(2)))
    free = next(name for name in names if force or not name.exists())
    with draft_of(free) as draft:
        draft.write_text(dump_puzzles(found), encoding="utf-8")
    return f"Wrote {counted(len(found), 'puzzle')} to {free}."
