"""`ohhell-tutor assign`: write an assignment, its worksheet and its key, and print its link."""

import argparse

from .._classroom import assignments
from .._engine.errors import OhHellError
from .._puzzles.formats.text_files import typed_path
from .._puzzles.library import LEVELS
from .._puzzles.puzzle import Puzzle
from .._puzzles.reader import as_puzzles
from .._text.words import counted
from . import shared_options, terminal
from .outputs import check_absent

SUMMARY = "set lessons and puzzles for a class, with a link, a worksheet and an answer key"


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("title", metavar="TITLE", help='such as "Week 1"; the files are named after it')
    for option, metavar, text in (
        ("--lesson", "N", "lessons, by number or name"),
        ("--puzzle", "PUZZLE", "library ids, links, or puzzle files or folders"),
        ("--theme", "NAME", 'pick from the library in these themes, or "hidden" (default: a mix)'),
    ):
        add(option, metavar=metavar, help=text, nargs="+", action="extend", default=[])
    shared_options.add_lessons_option(parser)
    add("--level", help=f"{', '.join(LEVELS)} (default: easy)")
    add("--count", type=int, metavar="N", help="how many puzzles to pick (default: 5)")
    add("--seed", type=int, metavar="N", help="change it to pick other puzzles (default: 0)")
    add("--note", default="", metavar="TEXT", help="a note for the class")
    add("--folder", default=".", help="where to write (default: here)")
    add("--force", action="store_true", help="replace files of the same names")


def run(options: argparse.Namespace) -> None:
    from .._pages.teacher.handouts import HANDOUTS, handout, handouts_for

    shared_options.use_lessons(options.lessons)
    named = [puzzle for text in options.puzzle for puzzle in as_puzzles(text)]
    lessons = [name for text in options.lesson for name in text.split(",") if name.strip()]
    puzzles = [*named, *_picked(options, named)]
    assignment = assignments.make_assignment(options.title, lessons, puzzles, options.note)

    folder = typed_path(options.folder)
    made = {kind: handout(assignment, kind) for kind in handouts_for(assignment)}
    files = {kind: folder / download.name for kind, download in made.items()}
    for file in files.values():
        check_absent(file, options.force, "Change the title or --folder")
    if folder.is_file():
        raise OhHellError(f"{folder} is a file. Give --folder the name of a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for kind, file in files.items():
        with file.open("w" if options.force else "x", encoding="utf-8") as stream:
            stream.write(made[kind].text)

    own = "" if options.lessons is None else f' --lessons "{options.lessons}"'
    lesson_count = counted(len(assignment.lessons), "lesson")
    terminal.say(
        f"{assignment.title}: {lesson_count}, {counted(len(assignment.puzzles), 'puzzle')}."
    )
    for kind, file in files.items():
        terminal.say(f"  {HANDOUTS[kind][0]:15}  {file}")
    terminal.say(
        "To serve it to a class:\n"
        f'  ohhell-tutor dashboard --room --assignment "{files["assignment"]}"{own}\n'
        "Or end any dashboard's address with this, in place of any ? and what follows it:\n"
        f"  ?page=assignment&assignment={assignments.assignment_link(assignment)}"
    )
    if warning := assignments.login_warning(assignment):
        terminal.say(warning)


def _picked(options: argparse.Namespace, named: list[Puzzle]) -> tuple[Puzzle, ...]:
    """Pick from the library when asked to, or when nothing else is set."""
    asked = options.theme or (options.level, options.count, options.seed) != (None, None, None)
    if not asked and (named or options.lesson):
        return ()
    count = assignments.USUAL_COUNT if options.count is None else options.count
    if not 1 <= count <= assignments.MAX_PUZZLES:
        raise OhHellError(f"--count runs from 1 to {assignments.MAX_PUZZLES}, not {count}.")
    level, taken = options.level or assignments.USUAL_LEVEL, {puzzle.id for puzzle in named}
    puzzles = assignments.pick_puzzles(options.theme, level, count, options.seed or 0, taken)
    if len(puzzles) < count:
        raise OhHellError(
            f"The library has {counted(len(puzzles), 'such puzzle')}, and not {count}. "
            "Lower --count, add a theme, or try another --level."
        )
    return puzzles
