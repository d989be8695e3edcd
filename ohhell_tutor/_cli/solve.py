"""`ohhell-tutor solve`: what can be forced in each position of a puzzle file."""

import argparse
import json

from .._engine.errors import SearchLimitError
from .._engine.position import Position, mover
from .._puzzles.puzzle import Puzzle
from .._puzzles.reader import load_puzzles
from .._solver.answers import forcible_bids, safe_cards
from . import terminal
from .puzzle_text import describe, verdicts

SUMMARY = "explain each position in a puzzle file or folder"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a puzzle file, or a folder of them")
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def run(options: argparse.Namespace) -> int:
    puzzles = load_puzzles(options.path)
    answers = []
    unsolved = []
    for number, puzzle in enumerate(puzzles, start=1):
        try:
            if options.json:
                answers.append(_figures(puzzle) if puzzle.view else _answer(puzzle.position))
            else:
                terminal.say(("\n" if number > 1 else "") + describe(puzzle, number) + "\n")
                for paragraph in verdicts(puzzle):
                    terminal.say(paragraph)
        except SearchLimitError as error:
            unsolved.append(number)
            if options.json:
                answers.append({**_unanswered(puzzle.position), "error": str(error)})
            else:
                terminal.say(f"  Not solved. {error}")
    if options.json:
        terminal.say("[\n" + ",\n".join(f"  {json.dumps(answer)}" for answer in answers) + "\n]")
    if unsolved:
        raise SearchLimitError(
            f"The solver ran out of budget on {len(unsolved)} of {len(puzzles)}, "
            f"first on puzzle {unsolved[0]}. Those answers are unknown."
        )
    return 0


def _answer(position: Position) -> dict[str, object]:
    answer = _unanswered(position)
    answer["forcible_bids"] = forcible_bids(position, seat=mover(position))
    if not position.is_bidding:
        answer["safe_cards"] = [str(card) for card in safe_cards(position)]
    return answer


def _figures(puzzle: Puzzle) -> dict[str, object]:
    """With the hands hidden, what can be forced on the stored deal is beside the point."""
    chances = {str(choice): chance for choice, chance in puzzle.chances.items()}
    return {**_unanswered(puzzle.position), "right": [*map(str, puzzle.right)], "chances": chances}


def _unanswered(position: Position) -> dict[str, object]:
    return {"to_move": position.to_move, "forcible_bids": None, "safe_cards": None}
