"""`ohhell-tutor report`: mark the results that a class has handed in."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from .._classroom.hand_ins import Pile, from_paths
from .._classroom.marks import ClassMarks, reports_of
from .._classroom.spreadsheet import report_csv
from .._engine.errors import OhHellError
from .._pages.report import grids
from .._progress.profiles import file_label
from .._room.live_results import LiveResults
from .._room.shared import KEEPS_TRYING, Host
from .._scene.blocks import Cell, Grid
from .._text.words import counted, in_columns
from . import shared_options, terminal
from .outputs import check_free

SUMMARY = "mark a class's results files, and show its weak themes and commonest mistakes"


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="results files, zips or folders")
    shared_options.add_lessons_option(parser)
    add("--csv", metavar="FILE", help="also write the marks for a spreadsheet")
    add("--semicolons", action="store_true", help="separate the cells with ; and not with ,")
    add("--force", action="store_true", help="replace the CSV file if it exists")


def run(options: argparse.Namespace) -> None:
    if options.semicolons and not options.csv:
        raise OhHellError("--semicolons is about the CSV file. Name one with --csv FILE.")
    shared_options.use_lessons(options.lessons)
    reports, skipped = reports_of(_gathered([*map(Path, options.paths)]))
    for report in reports:
        terminal.say("\n\n".join(_parts(report)) + "\n")
    for why in skipped:
        terminal.complain(f"Skipped {why}")
    if not reports:
        raise OhHellError('No results were found. They are what "Download my results" saves.')
    if options.csv:
        files = _files(Path(options.csv), reports)
        for file in files:
            check_free(file, options.force, "marks.csv")
        for file, report in zip(files, reports, strict=True):
            file.write_bytes(report_csv(report, ";" if options.semicolons else ",").encode())
            terminal.say(f"Wrote {file}.")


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
