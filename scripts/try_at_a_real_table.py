"""Find the open-hand puzzles whose answer is clearly worse with the hands hidden.

Run `python scripts/try_at_a_real_table.py` after adding puzzles or changing the coach.
"""

import json

from joblib import Parallel, delayed

import ohhell_tutor as oh
from ohhell_tutor._coach.advice import outlooks
from ohhell_tutor._coach.estimate.outlook import in_100
from ohhell_tutor._puzzles.library import REAL_TABLE, RealTable
from ohhell_tutor._puzzles.puzzle import CLEARLY_WORSE
from ohhell_tutor._shipped import puzzles_folder

LAYOUTS = (100, 800)
"""A quick look, and then a fresh and larger sample for the figures."""


def at_a_real_table(puzzle: oh.Puzzle) -> RealTable | None:
    """The best of the puzzle's answers beside the coach's choice, if it is clearly worse."""
    view, right = puzzle.position.view(puzzle.learner), puzzle.right
    for seed, layouts in enumerate(LAYOUTS):
        ranked = outlooks(view, seed, layouts)
        answer = max(
            (each for each in ranked if each.choice in right), key=lambda e: e.chance(view)
        )
        own, best = (in_100(each.chance(view)) for each in (answer, ranked[0]))
        if best - own < (CLEARLY_WORSE if seed else CLEARLY_WORSE // 2):
            return None
    named = [c if isinstance(c, int) else c.code for c in (answer.choice, ranked[0].choice)]
    return RealTable(named[0], own, named[1], best)


if __name__ == "__main__":
    puzzles = [puzzle for puzzle in oh.load_puzzles() if puzzle.target is None]
    found = zip(puzzles, Parallel(-1)(map(delayed(at_a_real_table), puzzles)), strict=True)
    lines = sorted(f'"{puzzle.id}": {json.dumps(worse)}' for puzzle, worse in found if worse)
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    (puzzles_folder() / REAL_TABLE).write_text(text, "utf-8", newline="\n")
    print(f"{len(lines)} of {len(puzzles)} answers are clearly worse at a real table.")
