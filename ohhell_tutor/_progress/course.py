"""The course: its lessons in order, and how far a learner has come."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .._configuration import configuration
from .._engine.errors import OhHellError, placed, quoted
from .._engine.rules import PLAYER_COUNTS, Rules
from .._puzzles.formats.text_files import read_text, shown, unreadable
from .._shipped import notebooks_folder
from .._text.words import one_line
from .record import TODAY, Attempt, Record
from .rounds import rounds_of, standing_of

START = "00-start"
LESSON = "lesson"
"""The kind and the mode of an attempt at an exercise."""
SHORT_GAME = (5, 6, 7, 7, 6, 5)
"""The hand sizes of a game that is just long enough to tell a beginner from the rest."""

PREPARED = "ohhell_tutor"
"""The key in the metadata of a teacher's notebook that has been run, and copied for a host."""

_PLAIN = {"ohhell_tutor", "collections", "fractions", "functools", "itertools", "math", "random"}
"""Modules that open no file, and that every host has."""
_TIMED = re.compile(r"^([ \t]*)%%?time\b *", re.MULTILINE)
_NOT_PYTHON = re.compile(r"^([ \t]*)([%!]{1,2}[a-z].*|[\w.]+\?+$)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Lesson:
    """One notebook of the course."""

    name: str
    """The file's name without its suffix, such as "05-bidding-zero"."""
    title: str
    exercises: tuple[str, ...]
    """The names of its exercises, as a record has them."""
    is_own: bool = False
    """Whether a teacher wrote it."""

    @property
    def number(self) -> int | None:
        """Its place in the course. A lab or a teacher's lesson has none."""
        return int(self.name[:2]) if self.name[:2].isdecimal() and not self.is_own else None

    @property
    def key(self) -> str:
        """What stands for it in an address."""
        return self.name[:2] if self.number else self.name

    @property
    def is_here(self) -> bool:
        """False for a teacher's lesson that an assignment names, where the tutor lacks it."""
        return self in lessons()

    @property
    def is_lab(self) -> bool:
        """Whether the learner writes code in it, which takes JupyterLab."""
        return self.name.startswith("lab-")

    @property
    def label(self) -> str:
        """Its title, after its number if it has one."""
        return f"{self.number}. {self.title}" if self.number else self.title

    def done_in(self, record: Record) -> int:
        """How many of its exercises the learner has done."""
        return sum(name in finished(record) for name in self.exercises)

    def is_finished_in(self, record: Record) -> bool:
        """Whether the learner has done every exercise."""
        return 0 < self.done_in(record) == len(self.exercises)


GLOSSARY = Lesson("glossary", "Glossary", ())
ATLAS = Lesson("atlas", "An atlas of bidding", ())


def lessons() -> tuple[Lesson, ...]:
    """The lessons, the labs and then a teacher's own. Each notebook is read once, and not run."""
    folder = configuration().lessons
    return shipped_lessons() + (own_lessons(Path(folder)) if folder else ())


@cache
def shipped_lessons() -> tuple[Lesson, ...]:
    """Those that come with the tutor."""
    files = (file for file in sorted(notebooks_folder().glob("*-*.ipynb")) if file.stem != START)
    return tuple(_lesson(file.stem, json.loads(file.read_bytes())) for file in files)


@cache
def own_lessons(folder: Path) -> tuple[Lesson, ...]:
    """The notebooks in a teacher's folder, in order of name."""
    try:
        files = sorted(file for file in folder.iterdir() if file.suffix == ".ipynb")
    except (OSError, ValueError) as error:
        raise unreadable(folder, error) from None
    found = tuple(_own_lesson(file) for file in files if not file.name.startswith("."))
    if not found:
        raise OhHellError(f"{shown(folder)}: There are no .ipynb notebooks in this folder.")
    return found


def reading_named(typed: object) -> Lesson:
    """A lesson, a lab, the glossary or the atlas, by its number or its name."""
    wanted = _dashed(str(typed)).removesuffix(".ipynb")
    known = (*lessons(), GLOSSARY, ATLAS)
    exact = (each for each in known if _dashed(each.name) == wanted)
    begun = (
        each for each in known if each.name.startswith(f"{wanted.zfill(2)}-") and wanted != "lab"
    )
    if found := next(exact, None) or next(begun, None):
        return found
    raise OhHellError(
        f'There is no lesson {quoted(typed)}. Give its number or name, like 5 or "05-bidding-zero".'
    )


def notebook_file(lesson: Lesson) -> Path:
    """Where a lesson is."""
    folder = Path(configuration().lessons) if lesson.is_own else notebooks_folder()
    return folder.absolute() / f"{lesson.name}.ipynb"


def plain_python(cell: str) -> str:
    """A cell's code, without what only IPython can run."""
    with suppress(SyntaxError, ValueError):
        ast.parse(cell)
        return cell
    cell = _TIMED.sub(r"\1", cell)
    return "" if cell.startswith("%%") else _NOT_PYTHON.sub(r"\1pass", cell)


def is_plain(code: str) -> bool:
    """Whether any host can run it: it has no magics, files or other libraries."""
    with suppress(SyntaxError, ValueError):
        compile(code, "<lesson>", "exec")
        nodes = list(ast.walk(ast.parse(code)))
        modules = [each.name for n in nodes if isinstance(n, ast.Import) for each in n.names]
        modules += [n.module or "" for n in nodes if isinstance(n, ast.ImportFrom)]
        names = {n.id for n in nodes if isinstance(n, ast.Name)}
        is_known = {name.partition(".")[0] for name in modules} <= _PLAIN
        return is_known and not names & {"open", "get_ipython", "_", "In", "Out"}
    return False


def lessons_named(names: Iterable[str]) -> tuple[Lesson, ...]:
    """These lessons, in the order given."""
    known = {lesson.name: lesson for lesson in lessons()}
    return tuple(known.get(name) or Lesson(name, name, (), is_own=True) for name in names)


def finished(record: Record) -> Mapping[str, str]:
    """The name of each exercise that has been done, with the id of the attempt that first did."""
    return record.summary(_finished)


class Background(NamedTuple):
    """What a learner brings from their own table."""

    has_played: bool
    players: int
    is_told: bool = True


def short_game(players: int) -> tuple[int, ...]:
    """The hand sizes of a short game, cut to what the deck gives a big table."""
    return tuple(min(cards, Rules().most_cards(players)) for cards in SHORT_GAME)


def background_of(record: Record) -> Background:
    """Their latest answers. Without any, it goes by the rounds that they have played here."""
    rounds = rounds_of(record).by_id
    has_played = len(rounds) >= len(SHORT_GAME)
    for entry in reversed(record.attempts_at(TODAY)):
        if entry.mode == "answers" and entry.deal in map(str, PLAYER_COUNTS):
            return Background(entry.outcome == "yes", int(entry.deal))
    graded = (each.grades for each in reversed([*rounds.values()]))
    sizes = (each.graded.players for each in graded if each)
    return Background(has_played, next((n for n in sizes if n in PLAYER_COUNTS), 4), False)


def first_lesson(record: Record) -> int:
    """The number at which the course starts: past the rules, or past the basics as well."""
    if not background_of(record).has_played:
        return 1
    report = standing_of(record)
    return 3 if report.seems_beginner or report.rounds < len(SHORT_GAME) else 9


def next_lesson(record: Record) -> Lesson | None:
    """The first unfinished lesson from the one last worked on, or else from the learner's first."""
    course = [lesson for lesson in lessons() if lesson.exercises and not lesson.is_lab]
    places = {name: place for place, lesson in enumerate(course) for name in lesson.exercises}
    begun = any(map(record.tried, places))
    subjects = (attempt.subject for attempt in reversed(record.attempts if begun else ()))
    first = first_lesson(record) - 1
    last = next((places[subject] for subject in subjects if subject in places), first)
    onward = course[last:] + course[first:last]
    return next((lesson for lesson in onward if not lesson.is_finished_in(record)), None)


def _finished(earlier: dict[str, str] | None, attempts: Sequence[Attempt]) -> dict[str, str]:
    made = (each for each in reversed(attempts) if each.kind == LESSON and each.outcome == "made")
    return {each.subject: each.id for each in made} | (earlier or {})


def _dashed(name: str) -> str:
    return "-".join(name.lower().split())


def _own_lesson(file: Path) -> Lesson:
    text = read_text(file)
    with placed(shown(file)):
        if (notebooks_folder() / file.name.lower()).exists() or file.stem == "dashboard":
            raise OhHellError("One of the tutor's own notebooks has this name. Rename the file.")
        try:
            lesson = _lesson(file.stem, json.loads(text))
        except OhHellError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise OhHellError("This is not a whole notebook. Save it again in Jupyter.") from None
    return replace(lesson, is_own=True)


def _lesson(name: str, notebook: dict[str, Any]) -> Lesson:
    headings: list[str] = []
    exercises: list[str] = []
    # Another library's `name="km/h"` is no exercise.
    is_ours = any("ohhell_tutor" in "".join(cell["source"]) for cell in notebook["cells"])
    for number, cell in enumerate(notebook["cells"], start=1):
        text = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            headings += re.findall(r"^# +(.+)", text, re.MULTILINE)
        elif cell["cell_type"] == "code" and re.search(r"[(,]\s*(#.*\s*)?name\s*=", text):
            with placed(f"Cell {number}"):
                exercises += _names_in(text, name) if is_ours else ()
    exercises = notebook["metadata"].get(PREPARED, {}).get("exercises", exercises)
    title = notebook["metadata"].get("title") or next(iter(headings), name)
    return Lesson(name, one_line(str(title)), tuple(dict.fromkeys(exercises)))


def _names_in(code: str, lesson: str) -> Iterator[str]:
    try:
        tree = ast.parse(plain_python(code))
    except SyntaxError as error:
        raise OhHellError(f"Line {error.lineno} is not Python: {error.msg}.") from None
    for node in ast.walk(tree):
        match node:
            case ast.keyword("name", ast.Constant(str(name))) if name.count("/") == 1:
                if not name.startswith(f"{lesson}/"):
                    fixed = f"{lesson}/{name.partition('/')[2]}"
                    raise OhHellError(
                        f"An exercise's name begins with its notebook's. Change {quoted(name)} to "
                        f"{quoted(fixed, 200)}, or rename the file."
                    )
                yield name
