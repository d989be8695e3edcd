"""How far a learner has come through an assignment, and the tiles that show it."""

from dataclasses import dataclass, replace

from ..._classroom.assignments import Assignment, assignment_link, contents
from ..._classroom.results import has_taken_up, needs_download, taken_up, work_on
from ..._engine.cached import cached_property
from ..._progress.course import Lesson, lessons_named
from ..._progress.record import Attempt, Grade, Record, grade_of
from ..._puzzles import library
from ..._puzzles.puzzle import Puzzle, bare
from ..._scene.blocks import Block, Button, Tile, tile_menus
from ..._scene.scene import Signal
from ..._text.words import counted
from ..lessons import Shelf, lesson_tile

LIST = "list"
"""The `task` in the address of the list. A puzzle's is its number."""
DOWNLOAD: Button = {"label": "Download my results", "action": "assignment/download"}
_ON_HOME_PAGE = 3


@dataclass(frozen=True)
class Checklist:
    """One learner's progress through one assignment."""

    assignment: Assignment
    record: Record
    is_live: bool = False
    """Whether the teacher sees the work as it is done, as in a room."""

    @property
    def is_due(self) -> bool:
        """Whether some work has yet to be downloaded, and cannot reach the teacher otherwise."""
        return not self.is_live and needs_download(self.record, self.assignment)

    @cached_property
    def lessons(self) -> tuple[Lesson, ...]:
        """Those that are set, in the teacher's order."""
        return lessons_named(self.assignment.lessons)

    @cached_property
    def work(self) -> tuple[Attempt, ...]:
        """What the results would hold."""
        return work_on(self.assignment, self.record)

    @cached_property
    def grades(self) -> dict[int, Grade]:
        """By each puzzle's number, as the teacher's report will give them."""
        return {
            number: grade_of(each for each in self.work if each.subject == puzzle.id)
            for number, puzzle in enumerate(self.assignment.puzzles, start=1)
        }

    @property
    def unsettled(self) -> list[int]:
        """The numbers of the puzzles that can still count as solved, and do not yet."""
        return [number for number, grade in self.grades.items() if not grade.is_final]

    @property
    def shown(self) -> int:
        """How many puzzles had their solution opened before they were solved."""
        return list(self.grades.values()).count(Grade.SHOWN)

    @property
    def left(self) -> int:
        """How many lessons and puzzles are still to do."""
        # A teacher's lesson may have no exercise that can be done on this host.
        owed = (lesson for lesson in self.lessons if lesson.exercises or not lesson.is_here)
        unfinished = sum(not lesson.is_finished_in(self.record) for lesson in owed)
        return unfinished + len(self.unsettled)

    @property
    def tally(self) -> str:
        """Such as "2 of 5 done"."""
        total = len(self.lessons) + len(self.assignment.puzzles)
        seen = f", {counted(self.shown, 'solution')} seen" if self.shown else ""
        return f"{total - self.left - self.shown} of {total} done{seen}"

    def menus(self, shelf: Shelf) -> list[Block]:
        """Every lesson and puzzle, with how it stands."""
        lessons = [self._lesson_tile(shelf, lesson) for lesson in self.lessons]
        puzzles = [self._puzzle_tile(*each) for each in enumerate(self.assignment.puzzles, start=1)]
        return tile_menus({"Lessons": lessons, "Puzzles": puzzles})

    def _lesson_tile(self, shelf: Shelf, lesson: Lesson) -> Tile:
        if not lesson.is_here:
            return {"label": lesson.title, "text": "Your teacher's own. Open it from their link."}
        return lesson_tile(shelf, lesson, self.record, counted(len(lesson.exercises), "exercise"))

    def _puzzle_tile(self, number: int, puzzle: Puzzle) -> Tile:
        tile: Tile = {"label": f"Puzzle {number}", "text": unspoilt(puzzle).title}
        tile |= {"action": "assignment/task", "value": str(number)}
        if (grade := self.grades[number]).is_solved:
            tile["badge"] = "✓ Solved"
        elif grade is not Grade.UNTRIED:
            tile["badge"] = "Solution seen" if grade is Grade.SHOWN else "Try again"
        return tile


def unspoilt(puzzle: Puzzle) -> Puzzle:
    """Without its note, or a library title, which may name the theme. A teacher's title stays."""
    if library.listing(puzzle.id) is None:
        return replace(puzzle, note="")
    return bare(puzzle)


def assignment_menus(
    record: Record, given: list[Assignment | None], *, is_live: bool
) -> list[Block]:
    """For the home page: the ways back to the latest assignments, and to those being served."""
    mine = list(taken_up(record, _ON_HOME_PAGE))
    for served in filter(None, given):
        if all(each.id != served.id for each in mine):
            mine.insert(0, served)
    tiles = [_way_back(Checklist(assignment, record, is_live)) for assignment in mine]
    label = "Your assignment" if len(tiles) == 1 else "Your assignments"
    return tile_menus({label: tiles})


def _way_back(standing: Checklist) -> Tile:
    assignment = standing.assignment
    address = {"page": "assignment", "assignment": assignment_link(assignment), "task": LIST}
    text = f"{contents(assignment.lessons, assignment.puzzles)}."
    tile = Tile(label=assignment.title, text=text, action=Signal.GO, value=address, primary=True)
    if has_taken_up(standing.record, assignment):
        tile["badge"] = standing.tally
        if standing.is_due:
            tile["text"] += " You have work to download."
    return tile
