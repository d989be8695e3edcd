"""`ohhell-tutor check`: prove a file's puzzles again, and say which are no good."""

import argparse

from .._engine.errors import OhHellError, SearchLimitError
from .._puzzles.puzzle import Puzzle
from .._puzzles.reader import load_puzzles
from .._puzzles.soundness import can_be_failed, why_unsolvable
from .._solver.searches import search_budget
from .._text.words import counted
from . import terminal

SUMMARY = "prove the puzzles in a file or folder, and list any that are unsolvable or trivial"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a puzzle file, or a folder of them")


def run(options: argparse.Namespace) -> None:
    puzzles = load_puzzles(options.path)
    faulty = 0
    for number, puzzle in enumerate(puzzles, start=1):
        if fault := fault_of(puzzle):
            faulty += 1
            terminal.say(f"{number}. {puzzle.title} ({puzzle.id}): {fault}")
    if faulty:
        raise OhHellError(f"{faulty} of {counted(len(puzzles), 'puzzle')} did not pass.")
    verb = "Checked" if any(puzzle.view for puzzle in puzzles) else "Proved"
    terminal.say(f"{verb} {counted(len(puzzles), 'puzzle')}. None is unsolvable or trivial.")


def fault_of(puzzle: Puzzle) -> str | None:
    """Say what is wrong with a puzzle, if anything is."""
    try:
        if puzzle.view:
            from .._puzzles.mining.hidden_puzzle import why_doubtful  # Loads numpy.

            if why := why_doubtful(puzzle):
                return f"not borne out. {why}"
        with search_budget():
            if why := why_unsolvable(puzzle):
                return f"unsolvable. {why}"
            if not can_be_failed(puzzle):
                return "trivial. Every choice works, from here to the last card."
    except SearchLimitError:
        return "not proved. The solver ran out of budget: try fewer cards."
    return None
