"""The lessons and puzzles that a teacher sets, as a small file and as a link.

The file is TOML, and names a library puzzle by its id alone. A link is "a1x" and that file, packed.
"""

import json
import re
from collections.abc import Collection, Iterable, Sequence, Sized
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import chain, zip_longest
from typing import Any

from .._coach.proof.themes import BREAKING, THEMES
from .._coach.themes import HIDDEN_THEMES, theme_named
from .._engine.errors import OhHellError, SearchLimitError, placed, quoted
from .._engine.notation import known_keys, parse_list
from .._progress.course import reading_named, shipped_lessons
from .._puzzles import library
from .._puzzles.formats.puzzle_files import puzzle_lines, puzzles_headed, read_table, toml_value
from .._puzzles.formats.puzzle_links import COMMON, LinkFormat
from .._puzzles.formats.text_files import as_text, shown
from .._puzzles.formats.toml_reader import read_document
from .._puzzles.formats.versions import check_kind
from .._puzzles.puzzle import Puzzle, make_puzzle, names_around, odds_of, own_title
from .._puzzles.soundness import why_unsolvable
from .._solver.searches import search_budget
from .._text.words import counted, listed, one_line, tidy_note

FORMAT = 2
"""Format 2 holds the puzzles of a puzzle file in format 3."""
LINK_FORMAT = 1
SUFFIX = ".toml"
MAX_PUZZLES = 100
MAX_TITLE = 100
USUAL_COUNT = 5
USUAL_LEVEL = "easy"
MAX_LINK_AT_LOGIN = 1_900
"""A hub's sign-in by OAuth keeps the address, twice in base 64, in a cookie of 4,096 bytes."""

_KIND = "ohhell-tutor assignment"
_NAMES_KIND = re.compile(r"ohhell-tutor\s+assignment", re.IGNORECASE)
_OWN = "own/"
"""Marks a teacher's lesson, which is only named: the assignment opens where the lesson is not."""
_KEYS = ("kind", "title", "note", "lessons", "puzzle")
# No link can be read without this text. It must never change.
_COMMON = COMMON + (
    b'format = 1\nkind = "ohhell-tutor assignment"\ntitle = "\nlessons = ["01-tricks", '
    b'"02-bids-and-scores", "03-one-card-rounds", "04-counting-your-tricks", "05-bidding-zero", '
    b'"06-dangerous-cards", "07-exit-cards", "08-trumps", "09-reading-the-bids", '
    b'"10-counting-cards", "11-defence", "12-house-rules"]\n\n[[puzzle]]\nlibrary = "'
)
# Web servers commonly refuse an address of over 8,000 characters.
LINK = LinkFormat("assignment", "assignment", "a", LINK_FORMAT, _COMMON, longest=6_000)


@dataclass(frozen=True, slots=True)
class Assignment:
    """Some work for a class. Begin with `make_assignment`."""

    id: str
    """Derived from the title, the note, the lessons and the deals."""
    title: str
    lessons: tuple[str, ...]
    """The notebooks' names, such as "05-bidding-zero"."""
    puzzles: tuple[Puzzle, ...]
    """Each one's id is derived from its deal, and is the subject of the attempts at it."""
    note: str = ""


def make_assignment(
    title: str, lessons: Iterable[str] = (), puzzles: Iterable[Puzzle] = (), note: str = ""
) -> Assignment:
    """Put some work together, and prove any puzzle that is not the library's.

    A lesson is given by its number or its name. Whatever is given twice is set once.

    >>> make_assignment("Week 1", ["1", "05-bidding-zero"]).lessons
    ('01-tricks', '05-bidding-zero')
    """
    puzzles = tuple(puzzles)
    assignment = _assembled(title, lessons, puzzles, note)
    assignment_link(assignment)
    for number, puzzle in enumerate(puzzles, start=1):
        if not _is_shipped(puzzle):
            _prove(puzzle, number)
    return assignment


def dump_assignment(assignment: Assignment) -> str:
    """Write the file."""
    top = {"format": FORMAT, "kind": _KIND, "title": assignment.title}
    shipped = {lesson.name for lesson in shipped_lessons()}
    names = tuple(name if name in shipped else _OWN + name for name in assignment.lessons)
    top |= {"note": assignment.note, "lessons": names}
    lines = [f"{key} = {toml_value(value)}" for key, value in top.items() if value]
    for puzzle in assignment.puzzles:
        lines += ["", "[[puzzle]]"]
        lines += [f'library = "{puzzle.id}"'] if _is_shipped(puzzle) else puzzle_lines(puzzle)
    return "\n".join(lines) + "\n"


def read_assignment(text: str | bytes, source: str = "The file") -> Assignment:
    """Read a file, which `source` names in an error. It may have been edited, so it is proved."""
    source = shown(source)
    parts = _parts(as_text(text, source), source)
    with placed(source):
        return make_assignment(*parts)


@lru_cache(maxsize=32)
def assignment_link(assignment: Assignment) -> str:
    """The whole assignment as the value of `assignment=` in an address."""
    return LINK.write(dump_assignment(assignment), "Shorten its notes, or split it in two.")


def login_warning(assignment: Assignment) -> str:
    """What to hand out on a hub in place of a long link, or "" for a short one."""
    if len(assignment_link(assignment)) <= MAX_LINK_AT_LOGIN:
        return ""
    return (
        f"On a JupyterHub, whose login loses a link of over {MAX_LINK_AT_LOGIN:,} characters, "
        'hand out the assignment file. Learners choose "Open an assignment" on the home page.'
    )


@lru_cache(maxsize=256)  # Every results file holds a link, and a year of them should fit.
def assignment_from_link(text: str) -> Assignment:
    """Read a link, alone or in its address, however a mail or chat program has wrapped it.

    >>> week = make_assignment("Week 1", ["1"])
    >>> assignment_from_link(f"<?page=assignment&assignment={assignment_link(week)}>") == week
    True
    """
    return _assembled(*_parts(LINK.read(text), "The link"))


def contents(lessons: Sized, puzzles: Sized) -> str:
    """Such as "1 lesson and 4 puzzles"."""
    counts = {"lesson": len(lessons), "puzzle": len(puzzles)}
    return listed(counted(count, noun) for noun, count in counts.items() if count)


def pick_puzzles(
    themes: Sequence[str], level: str, count: int, seed: int, without: Collection[str] = ()
) -> tuple[Puzzle, ...]:
    """Up to `count` library puzzles, easiest first, shared evenly among the themes.

    With no theme, they are a mix of the open-hand themes for making your own bid. The theme
    "hidden" stands for a mix of those with the hands hidden.

    >>> [puzzle.themes for puzzle in pick_puzzles(["Duck"], "easy", 2, seed=0)]
    [('duck',), ('duck',)]
    """

    def shuffled(name: str) -> bytes:
        # Unlike a shuffle, this order survives additions to the library.
        return sha256(f"{seed} {name}".encode()).digest()

    keys = [theme_named(theme).key for theme in themes if theme.lower() != library.HIDDEN]
    keys += sorted(HIDDEN_THEMES, key=shuffled) if len(keys) < len(themes) else []
    keys = keys or sorted(THEMES.keys() - BREAKING, key=shuffled)
    found = ({each.id for each in library.select(theme=key, level=level)} for key in keys)
    piles = (sorted(ids.difference(without), key=shuffled) for ids in found)
    ids = list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*piles)))))
    return tuple(sorted(map(library.find, ids[:count]), key=lambda puzzle: puzzle.rating or 0))


def _assembled(
    title: str, lessons: Iterable[str], puzzles: Iterable[Puzzle], note: str
) -> Assignment:
    title, note = one_line(title), tidy_note(note)
    if not 0 < len(title) <= MAX_TITLE:
        raise OhHellError(f"Give the assignment a title, of up to {MAX_TITLE} letters.")
    names = tuple(dict.fromkeys(map(_lesson, lessons)))
    by_id: dict[str, Puzzle] = {}
    for puzzle in map(_posed, puzzles):
        by_id.setdefault(puzzle.id, puzzle)
    if not names and not by_id:
        raise OhHellError("The assignment is empty. Choose at least one lesson or puzzle.")
    check_room_for(len(by_id))
    # Results files are grouped by this id, so the text that is hashed must never change.
    id = sha256(json.dumps([title, note, names, list(by_id)]).encode()).hexdigest()[:12]
    return Assignment(id, title, names, tuple(by_id.values()), note)


def check_room_for(puzzles: int) -> None:
    """Refuse more puzzles than an assignment holds."""
    if puzzles > MAX_PUZZLES:
        raise OhHellError(
            f"An assignment holds up to {MAX_PUZZLES} puzzles, and this has {puzzles:,}. Split it."
        )


def _lesson(typed: object) -> str:
    if own := re.fullmatch(f"{_OWN}([^/]+)", one_line(str(typed))):
        return own[1]
    if not (lesson := reading_named(typed)).exercises:
        raise OhHellError(
            f"The lesson {quoted(typed)} has no exercise with a name, so nobody could finish it. "
            f'Give one a name, like name="{lesson.name}/first".'
        )
    return lesson.name


def _posed(puzzle: Puzzle) -> Puzzle:
    """Name a teacher's puzzle by its deal, since two weeks may each have a puzzle "1"."""
    if _is_shipped(puzzle):
        return puzzle
    spare = (f"Player {seat + 1}" for seat in range(len(puzzle.names)))
    names = names_around(puzzle.names, puzzle.learner, spare)
    return make_puzzle(
        puzzle.position,
        title=own_title(puzzle),
        themes=puzzle.themes,
        rating=puzzle.rating,
        target=puzzle.target,
        note=puzzle.note,
        names=names,
        odds=odds_of(puzzle),
    )


def _prove(puzzle: Puzzle, number: int) -> None:
    name = f"Puzzle {number}, {quoted(puzzle.title, 60)},"
    try:
        with search_budget():
            why = why_unsolvable(puzzle)
    except SearchLimitError:
        raise OhHellError(f"{name} is too big to prove. Try it with fewer cards.") from None
    if why:
        raise OhHellError(f"{name} cannot be solved. {why} Change it, or leave it out.")


_shipped = lru_cache(maxsize=4 * MAX_PUZZLES)(library.find)


def _is_shipped(puzzle: Puzzle) -> bool:
    return library.listing(puzzle.id) is not None and _shipped(puzzle.id) == puzzle


def _parts(text: str, source: str) -> tuple[str, list[Any], list[Puzzle], str]:
    """A file's title, lessons, puzzles and note."""
    if not _NAMES_KIND.search(text):
        check_kind(text, source, "assignment")
        raise OhHellError(
            f"{source}: This is not an assignment, or its line that begins with kind is lost. "
            f"Choose the {SUFFIX} file that the teacher made."
        )
    with placed(source):
        check_room_for(puzzles_headed(text))
    document = read_document(text, source, item="puzzle", newest=FORMAT)
    with placed(source):
        values = known_keys(document, _KEYS, "a key of an assignment")
        title, note = (values.get(key, "") for key in ("title", "note"))
        if not isinstance(title, str) or not isinstance(note, str):
            raise OhHellError("The title and the note are text. Put each in quotes.")
        lessons = list(parse_list(values.get("lessons", []), "a list of lessons, like [1, 2]"))
        tables = values.get("puzzle", [])
        tables = tables if isinstance(tables, list) else [tables]
        check_room_for(len(tables))
    puzzles = [_puzzle(table, f"{source}, puzzle {n}") for n, table in enumerate(tables, start=1)]
    return title, lessons, puzzles, note


def _puzzle(table: object, place: str) -> Puzzle:
    if not isinstance(table, dict) or "library" not in table:
        return read_table(table, place)
    if len(table) > 1:
        raise OhHellError(f"{place}: A library puzzle has only its id. Add [[puzzle]] below it.")
    if library.listing(id := str(table["library"]).strip().lower()) is None:
        raise OhHellError(
            f"{place}: There is no puzzle {quoted(id)} in the library. "
            "Check the id, or upgrade the tutor."
        )
    return _shipped(id)
