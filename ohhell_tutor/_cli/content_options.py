"""The options that bring a teacher's own puzzles, assignment and lessons into the tutor."""

import argparse
import os

from .._classroom import assignments
from .._progress.course import LESSONS_VARIABLE, own_lessons
from .._puzzles.formats.text_files import read_text, typed_path
from .._puzzles.reader import load_puzzles

PUZZLES_VARIABLE = "OHHELL_TUTOR_PUZZLES"


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add all three."""
    add = parser.add_argument
    add("--puzzles", metavar="PATH", help="a puzzle file or folder, in place of the library")
    add("--assignment", metavar="FILE", help="open on this assignment")
    add_lessons_option(parser)


def add_lessons_option(parser: argparse.ArgumentParser) -> None:
    """Add `--lessons` alone."""
    parser.add_argument("--lessons", metavar="FOLDER", help="a folder of your own lesson notebooks")


def use(options: argparse.Namespace) -> None:
    """Pass all three on to every kernel. A fault is easier to read here than on the page."""
    use_lessons(options.lessons)
    os.environ.pop(PUZZLES_VARIABLE, None)
    if options.puzzles is not None:
        load_puzzles(options.puzzles)
        os.environ[PUZZLES_VARIABLE] = str(typed_path(options.puzzles).resolve())
    if options.assignment is not None:
        file = typed_path(options.assignment)
        assignment = assignments.read_assignment(read_text(file), str(file))
        os.environ[assignments.VARIABLE] = assignments.assignment_link(assignment)


def use_lessons(folder: str | None) -> None:
    """Add the folder's lessons to the course, once they prove sound."""
    os.environ.pop(LESSONS_VARIABLE, None)
    if folder is not None:
        own_lessons(typed_path(folder))
        os.environ[LESSONS_VARIABLE] = str(typed_path(folder))
