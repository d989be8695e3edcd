"""A teacher's commands: `assign`, `report` and `links`."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from .._classroom import assignments
from .._classroom.assignments import Assignment, read_assignment
from .._classroom.binder import DEFAULT_REF, badge, binder_link, html_badge, read_repository
from .._classroom.marks import ClassMarks, reports_of
from .._classroom.results import Pile, from_paths
from .._engine.errors import OhHellError
from .._pages.report import grids
from .._pages.report.grids import report_csv
from .._progress.record import file_label
from .._puzzles.formats.text_files import read_text, typed_path
from .._puzzles.library import LEVELS
from .._puzzles.puzzle import Puzzle
from .._puzzles.reader import as_puzzles
from .._room.live_results import LiveResults
from .._room.shared import KEEPS_TRYING, Host
from .._scene.blocks import Cell, Grid
from .._text.words import counted, in_columns
from . import shared_options
from .serving import prepare_lessons
from .shared_options import check_absent, check_free
from .terminal import complain, say


def assign_options(parser: argparse.ArgumentParser) -> None:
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


def assign(options: argparse.Namespace) -> None:
    """Set lessons and puzzles for a class, with a link, a worksheet and an answer key."""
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
    say(f"{assignment.title}: {lesson_count}, {counted(len(assignment.puzzles), 'puzzle')}.")
    for kind, file in files.items():
        say(f"  {HANDOUTS[kind][0]:15}  {file}")
    say(
        "To serve it to a class:\n"
        f'  ohhell-tutor dashboard --room --assignment "{files["assignment"]}"{own}\n'
        "Or end any dashboard's address with this, in place of any ? and what follows it:\n"
        f"  ?page=assignment&assignment={assignments.assignment_link(assignment)}"
    )
    if warning := assignments.login_warning(assignment):
        say(warning)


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


def report_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="results files, zips or folders")
    shared_options.add_lessons_option(parser)
    add("--csv", metavar="FILE", help="also write the marks for a spreadsheet")
    add("--semicolons", action="store_true", help="separate the cells with ; and not with ,")
    add("--force", action="store_true", help="replace the CSV file if it exists")


def report(options: argparse.Namespace) -> None:
    """Mark a class's results files, and show its weak themes and commonest mistakes."""
    if options.semicolons and not options.csv:
        raise OhHellError("--semicolons is about the CSV file. Name one with --csv FILE.")
    shared_options.use_lessons(options.lessons)
    with TemporaryDirectory(prefix="ohhell-tutor-") as copy:
        # Only a run tells which exercises the class could do.
        prepare_lessons(options.lessons, Path(copy), is_site=False)
        reports, skipped = reports_of(_gathered([*map(Path, options.paths)]))
    for marks in reports:
        say("\n\n".join(_parts(marks)) + "\n")
    for why in skipped:
        complain(f"Skipped {why}")
    if not reports:
        raise OhHellError('No results were found. They are what "Download my results" saves.')
    if options.csv:
        files = _files(Path(options.csv), reports)
        for file in files:
            check_free(file, options.force, "marks.csv")
        for file, marks in zip(files, reports, strict=True):
            file.write_bytes(report_csv(marks, ";" if options.semicolons else ",").encode())
            say(f"Wrote {file}.")


def _gathered(paths: list[Path]) -> Pile:
    """A room's folder counts as on its page, with the rows that were merged or removed there."""
    folders = {path: path.parent if path.name == "results" else path for path in paths}
    rooms = {path: folder for path, folder in folders.items() if (folder / "markbooks").is_dir()}
    hand_ins, skipped = from_paths(path for path in paths if path not in rooms)
    faults: list[str] = []
    for folder in dict.fromkeys(rooms.values()):
        hand_ins += LiveResults(Host(folder, complain=faults.append)).pile().hand_ins
    return Pile(hand_ins, (*skipped, *(why for why in faults if not why.endswith(KEEPS_TRYING))))


def _files(file: Path, reports: tuple[ClassMarks, ...]) -> list[Path]:
    """Assignments have different columns, so each gets a file."""
    if len(reports) == 1 or file.is_dir():
        return [file]
    labels = (file_label(f"{n} {each.title[:40]}") for n, each in enumerate(reports, start=1))
    return [file.with_stem(f"{file.stem}-{label}") for label in labels]


def _parts(report: ClassMarks) -> Iterator[str]:
    yield f"{report.title}: {counted(len(report.rows), 'learner')}"
    if report.tallies:
        yield f"{_table(grids.learners_grid(report))}\n  {grids.KEY}"
        yield _table(grids.puzzles_grid(report))
    if report.themes:
        yield _table(grids.themes_grid(report))
    if report.lessons:
        yield _table(grids.lessons_grid(report))
    if report.notes:
        yield "\n  ".join(["To check", *report.notes])


def _table(grid: Grid) -> str:
    rows = [grid["head"], *([_text(cell) for cell in row] for row in grid["rows"])]
    return "\n  ".join([grid["label"], *in_columns(rows)])


def _text(cell: Cell) -> str:
    return f"{cell['text']} ({cell['note']})" if "note" in cell else cell["text"]


def links_options(parser: argparse.ArgumentParser) -> None:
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


def links(options: argparse.Namespace) -> None:
    """Print the Binder link and badge for your own copy of the tutor."""
    link = binder_link(
        options.repository,
        ref=options.ref,
        lesson=options.lesson,
        puzzle=options.puzzle,
        assignment=None if options.assignment is None else _assignment(options.assignment),
        lab=options.lab,
    )
    say(
        f"For {read_repository(options.repository, options.ref)}. It must be public.\n\n"
        f"Link:\n{link}\n\nBadge in Markdown:\n{badge(link)}\n\nBadge in HTML:\n{html_badge(link)}"
    )


def _assignment(given: str) -> Assignment | str:
    if re.search(r"assignment(=|%3D)|\Aa[0-9]+x[a-z2-7]+\Z", given):
        return given
    file = typed_path(given)
    return read_assignment(read_text(file), str(file))
