"""An assignment that is still being chosen, and the text that the browser keeps of it."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..._classroom.assignments import Assignment, lesson_names, make_assignment
from ..._engine.errors import OhHellError
from ..._puzzles import library
from ..._puzzles.formats.puzzle_links import fitted_link, from_link
from ..._puzzles.formats.versions import check_format
from ..._puzzles.puzzle import Puzzle

FORMAT = 1
DRAFT = "draft"
"""Their kind. They belong to everyone who uses the browser, so trying one as a learner is safe."""
UNTITLED = "Card practice"


@dataclass(frozen=True, slots=True)
class Draft:
    """Unlike an assignment, it may be empty or have no title."""

    title: str = ""
    lessons: tuple[str, ...] = ()
    puzzles: tuple[Puzzle, ...] = ()
    note: str = ""

    @classmethod
    def of(cls, assignment: Assignment) -> Draft:
        """Open a finished assignment to change it."""
        return cls(assignment.title, assignment.lessons, assignment.puzzles, assignment.note)

    @classmethod
    def first(cls) -> Draft:
        """A ready-made assignment for a class that has never played."""
        ids = ("4586c6509e9e", "147c9750c4c4", "2a5a59984a60", "2fa57ec278a7")
        return cls("First tricks", lesson_names()[:2], tuple(map(library.find, ids)))

    def adding(self, puzzles: Iterable[Puzzle]) -> Draft:
        """Add whichever are new. If one cannot be proved, or they do not fit, add none."""
        proved = make_assignment(UNTITLED, (), (*self.puzzles, *puzzles))
        return replace(self, puzzles=proved.puzzles)

    def edited_like(self, was: Draft, now: Draft) -> Draft:
        """Make the changes to the title, note and lessons that turned `was` into `now`."""
        added, removed = {*now.lessons} - {*was.lessons}, {*was.lessons} - {*now.lessons}
        ticked = ({*self.lessons} | added) - removed
        return Draft(
            self.title if now.title == was.title else now.title,
            tuple(name for name in lesson_names() if name in ticked),
            self.puzzles,
            self.note if now.note == was.note else now.note,
        )

    def finished(self) -> Assignment:
        """The assignment to hand out."""
        title = self.title.strip() or UNTITLED
        return make_assignment(title, self.lessons, self.puzzles, self.note)


def dump_draft(draft: Draft) -> str:
    """Write a draft, with each puzzle as its link."""
    parts = {"title": draft.title, "note": draft.note, "lessons": draft.lessons}
    return json.dumps({"format": FORMAT, **parts, "puzzles": list(map(fitted_link, draft.puzzles))})


def read_draft(text: str) -> Draft:
    """Read what `dump_draft` wrote."""
    try:
        kept = json.loads(text)
    except (ValueError, RecursionError):
        kept = None
    if isinstance(kept, dict) and "format" in kept:
        check_format(kept["format"], FORMAT)
    match kept:
        case {"title": str(title), "note": str(note), "lessons": [*ticked], "puzzles": [*links]}:
            lessons = tuple(name for name in lesson_names() if name in ticked)
            return Draft(title, lessons, tuple(map(from_link, links)), note)
    raise OhHellError("The unfinished assignment is damaged. Please choose it again.")
