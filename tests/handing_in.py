"""Results files, as a class would hand them in."""

import io
import zipfile

from ohhell_tutor import Position
from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._classroom.marks import reports_of
from ohhell_tutor._classroom.results import Results, dump_results, from_files
from ohhell_tutor._progress.record import ASSIGNED, Attempt
from ohhell_tutor._puzzles.puzzle import make_puzzle

# With a bid of 1, only KD and then 2H works.
KINGS = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids=[1, 0, 1])
WON = "KD 4D 7D 2H 5H TH AC"
WEEK = make_assignment("Week 1", ["1"], [make_puzzle(KINGS, themes=["exit"])])


def hand_in(name, *goes, assignment=WEEK, who=None, puzzle=0):
    """Each go is an outcome and a line. Files made by one `who` share their attempts' ids."""
    subject = assignment.puzzles[puzzle].id
    attempts = tuple(
        Attempt(f"{who or name}{n}", n, "puzzle", subject, ASSIGNED, outcome, tuple(line))
        for n, (outcome, *line) in enumerate(map(str.split, goes))
    )
    return dump_results(Results(name, assignment, attempts, len(goes))).encode()


def marked(*files):
    """The reports on these files, which are called 1.json and so on."""
    reports, skipped = reports_of(from_files((f"{n}.json", d) for n, d in enumerate(files, 1)))
    assert skipped == ()
    return reports


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return archive.getvalue()
