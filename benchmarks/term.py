"""Time a room that has stored many weeks of one class's results, in CPU seconds.

Run `python -m benchmarks.term`. Each size gets a fresh process, so that nothing is cached.
"""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import PUZZLES, work
from ohhell_tutor._classroom.assignments import assignment_link, make_assignment
from ohhell_tutor._classroom.results import Results, dump_results, with_opening
from ohhell_tutor._progress.record import Attempt, Record
from ohhell_tutor._puzzles import library
from tests.in_room import Classroom

LEARNERS, WEEKS = 30, (10, 20, 50)


def write_week(folder, week):
    """Store a class's results, and give the assignment."""
    chance = random.Random(week)
    puzzles = [library.find(each.id) for each in chance.sample(library.listings(), PUZZLES)]
    assignment = make_assignment(f"Week {week}", ["1", "2"], puzzles)
    for number in range(LEARNERS):
        facts = enumerate(work(assignment, chance))
        attempts = tuple(Attempt(f"{week}-{number}-{n}", n, *rest) for n, rest in facts)
        text = dump_results(Results(f"Learner {number}", assignment, attempts, week))
        Path(folder, "results", f"{number:012x}.0-{assignment.id}.json").write_text(text, "ascii")
    return assignment


def timed(act):
    start = time.process_time()
    return act(), time.process_time() - start


def measure(folder, record, link):
    """The click is a hint, which the open report must show, by a learner who has had every week."""
    classroom, start = timed(lambda: Classroom(folder))
    _, report = timed(lambda: classroom.device("teacher").go("report", assignment=link))
    ana = classroom.device("ana", record).go("assignment", assignment=link, task="1")
    _, click = timed(lambda: ana.do("hint"))
    return start, report, click


def main():
    print("| Assignments | Start | Open the report | A learner's click |\n|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        Path(scratch, "results").mkdir()
        record = Record("Ana")
        for week in range(1, max(WEEKS) + 1):
            assignment = write_week(scratch, week)
            record = with_opening(record, assignment, week)
            if week in WEEKS:
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    job = pool.submit(measure, Path(scratch), record, assignment_link(assignment))
                print("| {} | {:.2f} | {:.2f} | {:.2f} |".format(week, *job.result()), flush=True)


if __name__ == "__main__":
    main()
