"""A class's bots against each other: `tournament`."""

import argparse
from collections.abc import Iterator
from math import isfinite
from pathlib import Path

from .._engine.errors import placed
from .._engine.game import lot
from .._engine.rules import rules_from_text
from .._experiments.match_results import MatchResult
from .._experiments.matches import played_match, programme_of
from .._puzzles.formats.text_files import typed_path
from .._text.spreadsheet import write_csv
from .._text.words import counted
from .shared_options import check_free
from .terminal import say

_SEEDS = 10**12


def tournament_options(parser: argparse.ArgumentParser) -> None:
    add, length = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("folder", metavar="FOLDER", help=".py or .ipynb files that each define bot(view)")
    length("--deals", type=int, default=200, metavar="N", help="how many deals (default: 200)")
    length("--games", type=int, metavar="N", help="play whole games instead")
    add("--seconds", type=float, default=1, metavar="S", help="for each choice (default: 1)")
    add("--players", type=int, default=4, metavar="N", help="at each table (default: 4)")
    add("--cards", type=int, default=5, metavar="N", help="in each hand of a deal (default: 5)")
    add("--rules", default="", help="a preset, options or both, like american,hook=off")
    add("--seed", type=int, metavar="N", help="fixes the deals (default: drawn from the files)")
    add("--jobs", type=int, default=1, metavar="N", help="tables at once, or -1 (default: 1)")
    add("--csv", metavar="FILE", help="also write the marks for a spreadsheet")
    add("--force", action="store_true", help="replace the CSV file if it exists")


def tournament(options: argparse.Namespace) -> None:
    """Rank a folder of students' bots. It runs their code, and is no sandbox."""
    from .._experiments.submissions import read_submissions

    with placed("--rules"):
        rules = rules_from_text(options.rules)
    programme = programme_of(options.players, options.cards, options.deals, options.games, rules)
    if options.csv:
        check_free(Path(options.csv), options.force, "marks.csv")
    entrants = read_submissions(typed_path(options.folder))
    # With a seed known beforehand, a bot could deal itself the same cards and look them up.
    unforeseen = lot(ascii([each.cells for each in entrants.values()])) % _SEEDS
    seed = unforeseen if options.seed is None else options.seed
    say(f"{counted(len(entrants), 'entrant')}, with --seed {seed}.")
    result = played_match(
        entrants, programme, seed, options.jobs, True, options.seconds, always_shown=True
    )
    if options.csv:  # First, so that a closed pipe cannot lose the marks.
        Path(options.csv).write_bytes(write_csv(_marks(result)).encode())
    for name, faults in result.faults.items():
        say(f"\n{name}: {faults}")
    say(f"\n{result}")
    if options.csv:
        say(f"Wrote {options.csv}.")


def _marks(result: MatchResult) -> Iterator[tuple[str | float, ...]]:
    yield "rank", "name", "points", "margin", "faults"
    for name, rank in result.ranks.items():
        points, margin = (round(each, 3) if isfinite(each) else "" for each in result.points[name])
        yield rank, name, points, margin, result.faults[name].count if name in result.faults else 0
