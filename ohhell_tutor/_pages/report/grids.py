"""A report's tables, for the page and the command, and as CSV that holds no formula or date."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from ..._classroom.marks import ClassMarks, Row, Tally
from ..._progress.record import Grade
from ..._scene.blocks import Cell, Grid
from ..._text.words import counted, printable

_SIGNS: dict[Grade, Cell] = {
    Grade.FIRST_TRY: {"text": "✓", "mark": "good"},
    Grade.RETRIED: {"text": "R", "mark": "hint"},
    Grade.HINTED: {"text": "H", "mark": "hint"},
    Grade.SHOWN: {"text": "S", "mark": "bad"},
    Grade.UNSOLVED: {"text": "✗", "mark": "bad"},
    Grade.UNTRIED: {"text": "·"},
}
KEY = ", ".join(f"{sign['text']}\N{NO-BREAK SPACE}= {key.value}" for key, sign in _SIGNS.items())
_TRUTHS = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso", "vero"}
# "May 2" is a date, and the months have other names in other languages, so few words are safe.
_WORD_AND_NUMBER = re.compile(
    r"(?!week|day|lesson|period|unit|homework|assignment|class|group|learner|student|pupil)"
    r"[^\W\d_]+[\s./,-]*\d[\d\s./,:-]*(?:[ap]m?)?",
    re.IGNORECASE,
)
# A spreadsheet that expects the other separator ignores the quotes, and starts a cell here.
_INNER_FORMULA = re.compile(r"([,;\t\r\n][\s\"]*)(?=[=+@-])")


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


def write_csv(rows: Iterable[Iterable[str | int]], separator: str = ",") -> str:
    """The text of a file to save in UTF-8. Its first character tells Excel that encoding."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return "\N{ZERO WIDTH NO-BREAK SPACE}" + file.getvalue()


def _as_text(text: str) -> str:
    """Put an apostrophe before whatever might be taken for more than text.

    >>> print(*map(_as_text, ["Zoë", "=1+1", "007", "May 2"]))
    Zoë '=1+1 '007 'May 2
    """
    text = _INNER_FORMULA.sub(r"\1'", printable(text))
    plain = unicodedata.normalize("NFKC", text).strip()
    is_safe = text[:1].isalpha() and not (
        plain.casefold() in _TRUTHS or _WORD_AND_NUMBER.fullmatch(plain)
    )
    return text if is_safe or not text else f"'{text}"
