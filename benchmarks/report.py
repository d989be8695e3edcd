"""Time the class report on made-up results, from the command's start to its last line.

Run: python benchmarks/report.py [LEARNERS [FOLDER]]. A folder that is named keeps the files.
"""

import os
import random
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._classroom.results import Results, dump_results
from ohhell_tutor._engine.position import after_choice
from ohhell_tutor._progress.course import lessons
from ohhell_tutor._progress.record import ASSIGNED, Attempt
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.puzzle import aim_of
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._solver.aims import no_decision_left
from ohhell_tutor._solver.searches import KERNEL

PUZZLES = 20
replies, rights = (
    cache(lambda puzzle, now: referee_for(puzzle).replies(now)),
    cache(lambda puzzle, now: referee_for(puzzle).right(now)),
)


def go(puzzle, chance, skill):
    """One go by a learner who guesses whenever their skill fails: its outcome and its line."""
    start = now = puzzle.position
    while True:
        right = rights(puzzle, now)
        knows = chance.random() < skill
        choice = chance.choice(right if knows else now.legal_bids or now.legal_cards)
        now = after_choice(now, choice)
        if choice in right:
            now = replies(puzzle, now)[-1]
        if choice not in right or no_decision_left(now, aim_of(puzzle)):
            cards = (play.card.code for play in now.plays[len(start.plays) :])
            line = (*map(str, now.bids[len(start.bids) :]), *cards)
            return "made" if choice in right else "missed", line


def work(assignment, chance):
    """A learner's attempts, without their ids and times."""
    skill = chance.uniform(0.3, 0.95)
    for puzzle in assignment.puzzles[: chance.choice((PUZZLES, PUZZLES, 14))]:
        for _ in range(3):
            outcome, line = go(puzzle, chance, skill)
            yield "puzzle", puzzle.id, ASSIGNED, outcome, line, int(chance.random() < 0.1)
            if outcome == "made":
                break
            if chance.random() < 0.15:
                yield "puzzle", puzzle.id, ASSIGNED, "shown", line
    for lesson in lessons()[:2]:
        for name in lesson.exercises[: chance.randrange(12)]:
            yield "lesson", name, "lesson", "made"


def write_class(folder, learners):
    chance = random.Random(1)
    puzzles = [library.find(each.id) for each in chance.sample(library.listings(), PUZZLES)]
    assignment = make_assignment("Week 1", ["1", "2"], puzzles)
    for number in range(1, learners + 1):
        facts = enumerate(work(assignment, chance))
        attempts = tuple(Attempt(f"{number}-{n}", n, *rest) for n, rest in facts)
        results = Results(f"Learner {number}", assignment, attempts, len(attempts))
        Path(folder, f"{number}.json").write_text(dump_results(results), "ascii")


def main():
    learners = int(sys.argv[1]) if sys.argv[1:] else 300
    with TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if sys.argv[2:] else scratch)
        folder.mkdir(exist_ok=True)
        write_class(folder, learners)
        print("| Search | Files | Seconds | CPU seconds |\n|---|---|---|---|")
        for search in ("kernel", "plain") if KERNEL else ("plain",):
            command = [sys.executable, "-m", "ohhell_tutor", "report", folder]
            start, used = time.perf_counter(), sum(os.times()[2:4])
            environment = {**os.environ, "OHHELL_TUTOR_SEARCH": search}
            subprocess.run(command, env=environment, check=True, capture_output=True)
            seconds, used = time.perf_counter() - start, sum(os.times()[2:4]) - used
            print(f"| {search} | {learners} | {seconds:.1f} | {used:.1f} |", flush=True)


if __name__ == "__main__":
    main()
