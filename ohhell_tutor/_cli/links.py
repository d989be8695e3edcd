"""`ohhell-tutor links`: the Binder link and badge for a teacher's own repository."""

import argparse
import re

from .._classroom.assignments import Assignment, read_assignment
from .._classroom.binder import DEFAULT_REF, badge, binder_link, html_badge, read_repository
from .._puzzles.formats.text_files import read_text, typed_path
from . import terminal

SUMMARY = "print the Binder link and badge for your own copy of the tutor"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "repository", metavar="REPOSITORY", help="its address, or OWNER/NAME on GitHub"
    )
    parser.add_argument(
        "--ref",
        default=DEFAULT_REF,
        help="a branch, tag or commit (default: the one in the address, or the default branch)",
    )
    opens = parser.add_mutually_exclusive_group()
    opens.add_argument("--lesson", metavar="N", help="open this lesson, by number or name")
    opens.add_argument("--puzzle", metavar="ID", help="open this puzzle, by its id or its link")
    opens.add_argument(
        "--assignment", metavar="FILE", help="open this assignment, from its file or its link"
    )
    parser.add_argument("--lab", action="store_true", help="open the lessons in JupyterLab")


def run(options: argparse.Namespace) -> None:
    link = binder_link(
        options.repository,
        ref=options.ref,
        lesson=options.lesson,
        puzzle=options.puzzle,
        assignment=None if options.assignment is None else _assignment(options.assignment),
        lab=options.lab,
    )
    terminal.say(
        f"For {read_repository(options.repository, options.ref)}. It must be public.\n\n"
        f"Link:\n{link}\n\nBadge in Markdown:\n{badge(link)}\n\nBadge in HTML:\n{html_badge(link)}"
    )


def _assignment(given: str) -> Assignment | str:
    if re.search(r"assignment(=|%3D)|\Aa[0-9]+x[a-z2-7]+\Z", given):
        return given
    file = typed_path(given)
    return read_assignment(read_text(file), str(file))
