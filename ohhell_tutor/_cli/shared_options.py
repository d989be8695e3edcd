"""The options that several commands share, and the files that they name."""

import argparse
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from .._classroom.assignments import assignment_link, read_assignment
from .._configuration import configure
from .._engine.errors import OhHellError, quoted
from .._progress.course import own_lessons
from .._puzzles.formats.text_files import read_text, typed_path
from .._puzzles.reader import load_puzzles
from .._text.words import LONGEST_NAME, tidy_name


def add_server_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that every server takes."""
    add, port = parser.add_argument, partial(number, 0, 65535)
    add("--port", type=port, metavar="N", help="the port to serve on (default: a free one)")
    add("--no-browser", action="store_true", help="only print the address")
    add_name_option(parser)


def add_name_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--name", type=_name, help='show the game under another name, such as "Oh Well"'
    )


def add_content_options(parser: argparse.ArgumentParser) -> None:
    """Add those that bring in a teacher's own puzzles, assignment and lessons."""
    add = parser.add_argument
    add("--puzzles", metavar="PATH", help="a puzzle file or folder, in place of the library")
    add("--assignment", metavar="FILE", help="open on this assignment")
    add_lessons_option(parser)


def add_lessons_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lessons", metavar="FOLDER", help="a folder of your own lesson notebooks")


def use_content(options: argparse.Namespace) -> None:
    """Configure the tutor by those three. A fault is easier to read here than on the page."""
    use_lessons(options.lessons)
    configure(puzzles="")
    if options.puzzles is not None:
        load_puzzles(options.puzzles)
        configure(puzzles=str(typed_path(options.puzzles).resolve()))
    if options.assignment is not None:
        file = typed_path(options.assignment)
        configure(assignment=assignment_link(read_assignment(read_text(file), str(file))))


def use_lessons(folder: str | None) -> None:
    """Add the folder's lessons to the course, once they prove sound."""
    if folder is not None:
        own_lessons(typed_path(folder))
    configure(lessons="" if folder is None else str(typed_path(folder)))


def _name(text: str) -> str:
    if not 0 < len(name := tidy_name(text)) <= LONGEST_NAME:
        raise argparse.ArgumentTypeError(
            f"{quoted(text)} is not a name of 1 to {LONGEST_NAME} characters"
        )
    return name


def number(least: int, most: int, text: str) -> int:
    """An option's whole number."""
    if not (text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number from {least} to {most}")
    return int(text)


def check_free(file: Path, force: bool, example: str) -> None:
    """Find out before the work, and not after it, that its result cannot be saved."""
    if file.is_dir():
        raise OhHellError(f"{file} is a folder. Name a file, such as {file / example}.")
    check_absent(file, force, "Name another file")
    if not file.parent.is_dir():
        raise OhHellError(f"There is no folder {file.parent}. Make it, or name another file.")
    try:
        TemporaryFile(dir=file.parent).close()
    except OSError as error:
        raise OhHellError(f"{file} cannot be written: {error.strerror}.") from None


def check_absent(file: Path, force: bool, other_way: str) -> None:
    """Replace nothing unasked, not even a link that leads nowhere."""
    if os.path.lexists(file) and not force:
        raise OhHellError(f"{file} already exists. {other_way}, or replace it with --force.")
