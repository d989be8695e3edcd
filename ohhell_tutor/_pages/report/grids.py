"""A report's tables, for the page and the command, and as CSV."""

from ..._classroom.marks import ClassMarks, Row, Tally
from ..._progress.record import Grade
from ..._scene.blocks import Cell, Grid
from ..._text.spreadsheet import write_csv
from ..._text.words import counted

_SIGNS: dict[Grade, Cell] = {
    Grade.FIRST_TRY: {"text": "✓", "mark": "good"},
    Grade.RETRIED: {"text": "R", "mark": "hint"},
    Grade.HINTED: {"text": "H", "mark": "hint"},
    Grade.SHOWN: {"text": "S", "mark": "bad"},
    Grade.UNSOLVED: {"text": "✗", "mark": "bad"},
    Grade.UNTRIED: {"text": "·"},
}
KEY = ", ".join(f"{sign['text']}\N{NO-BREAK SPACE}= {key.value}" for key, sign in _SIGNS.items())


def learners_grid(report: ClassMarks) -> Grid:
    """Learners by puzzles."""
    head = ["Learner", "Solved", *(str(n + 1) for n in range(len(report.tallies)))]
    rows: list[list[Cell]] = [
        [_name(row), {"text": str(row.solved)}, *map(_sign, row.grades)] for row in report.rows
    ]
    return {"kind": "grid", "label": "Learners by puzzles", "head": head, "rows": rows}


def lessons_grid(report: ClassMarks) -> Grid:
    """Learners by lessons."""
    head = ["Learner", *(lesson.title for lesson in report.lessons)]
    totals = [len(lesson.exercises) for lesson in report.lessons]
    rows = [[_name(row), *map(_part, row.exercises, totals)] for row in report.rows]
    return {"kind": "grid", "label": "Exercises done in the lessons", "head": head, "rows": rows}


def themes_grid(report: ClassMarks) -> Grid:
    """The themes, weakest first."""
    rows: list[list[Cell]] = [
        [
            {"text": theme.name},
            {"text": str(theme.puzzles)},
            {**_part(theme.first_try, theme.tried), "note": f"{theme.share:.0%}"},
        ]
        for theme in report.themes
    ]
    head = ["Theme", "Puzzles", "First try"]
    return {"kind": "grid", "label": "Themes, weakest first", "head": head, "rows": rows}


def puzzles_grid(report: ClassMarks) -> Grid:
    """Each puzzle, with its commonest mistake as a button."""
    head = ["Puzzle", "Commonest mistake", "First try", "Solved"]
    rows = [_puzzle_row(number, tally) for number, tally in enumerate(report.tallies, start=1)]
    return {"kind": "grid", "label": "Puzzles, among those who tried", "head": head, "rows": rows}


def _puzzle_row(number: int, tally: Tally) -> list[Cell]:
    mistake: Cell = {"text": "none" if tally.tried else Grade.UNTRIED.value}
    if commonest := tally.commonest:
        note = f"by {counted(commonest.learners, 'learner')}"
        mistake = Cell(text=commonest.words, note=note, action="report/project", value=number)
    name: Cell = {"text": f"{number}. {tally.puzzle.title}"}
    return [name, mistake, _part(tally.first_try, tally.tried), _part(tally.solved, tally.tried)]


def _name(row: Row) -> Cell:
    return {"text": row.name, "note": "to check"} if row.notes else {"text": row.name}


def _sign(grade: Grade) -> Cell:
    return {**_SIGNS[grade], "means": grade.value}


def _part(some: int, total: int) -> Cell:
    return {"text": f"{some} of {total}", "bar": some / total} if total else {"text": ""}


def report_csv(report: ClassMarks, separator: str = ",") -> str:
    """A row for each learner. Each count has its own cell, since "3/5" would become a date."""
    head: list[str | int] = ["Learner", "Assignment", "Puzzles set", "Solved"]
    head += [grade.value.capitalize() for grade in Grade]
    head += [f"Puzzle {n}: {each.puzzle.title}" for n, each in enumerate(report.tallies, start=1)]
    head += [f"{each.title}: exercises done, of {len(each.exercises)}" for each in report.lessons]
    rows = [[*head, "To check", "Files"]]
    for row in report.rows:
        cells: list[str | int] = [row.name, report.title, len(row.grades), row.solved]
        cells += map(row.grades.count, Grade)
        cells += (grade.value for grade in row.grades)
        rows.append([*cells, *row.exercises, " ".join(row.notes), " | ".join(row.sources)])
    return write_csv(rows, separator)
