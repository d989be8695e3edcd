"""A class's marks on one assignment, and what they show about its puzzles and themes.

Attempts are marked by replaying them, so no stored outcome earns anything. An attempt holds the
opponents' cards too. Any legal reply is accepted, so the marks do not depend on which one a
release would choose.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .._coach.themes import theme_name
from .._engine.cached import cached_property
from .._engine.cards import Card, Choice
from .._engine.errors import OhHellError, SearchLimitError, quoted
from .._engine.notation import parse_number
from .._engine.position import Position, after_choice
from .._progress.course import Lesson, finished, lessons_named
from .._progress.record import Attempt, Grade, grade_of
from .._puzzles.puzzle import Puzzle
from .._puzzles.referee import referee_for
from .._solver.answers import runs_of_equals
from .._solver.searches import search_budget
from .._text.words import counted, listed
from .assignments import Assignment
from .class_list import Learner, by_assignment, roll, titles
from .results import Pile


class Slip(NamedTuple):
    """A wrong card or bid."""

    path: tuple[int, ...]
    """Which run of equals, or which bid, was chosen at each turn. Equal slips share it."""
    before: Position
    choice: Choice
    equals: tuple[Choice, ...]
    """The choice, with any cards that come to the same."""
    learners: int = 1
    """How many chose it or an equal."""

    @property
    def words(self) -> str:
        """Such as "Q♥ or K♥ at trick 2"."""
        if not isinstance(self.choice, Card):
            return f"a bid of {self.choice}"
        return f"{listed(self.equals, 'or')} at trick {self.before.trick_number}"


class Marked(NamedTuple):
    """One learner at one puzzle."""

    grade: Grade
    slips: tuple[Slip, ...]
    is_doubtful: bool
    """Whether some attempt does not replay as it was recorded."""


@dataclass
class Marker:
    """A moment of a puzzle, and the tree of lines played from it. Each is proved only once."""

    puzzle: Puzzle
    now: Position
    path: tuple[int, ...] = ()
    slip: Slip | None = None
    _next: dict[str, Marker] = field(default_factory=dict)

    def mark(self, attempts: Sequence[Attempt]) -> Marked:
        """Grade these attempts, oldest first. Slips count only until the first success."""
        borne_out, slips = [], []
        is_doubtful = was_made = False
        for attempt in attempts:
            with search_budget():
                end = self._end_of(attempt.choices)
                made = end is not None and end._is_made
            is_doubtful |= end is None or (attempt.outcome == "made" and not made)
            if end and end.slip and not was_made:
                slips.append(end.slip)
            was_made |= made
            # Only the learner's file can say that help was taken. The cards say the rest.
            is_help = attempt.outcome in ("shown", "hinted")
            outcome = attempt.outcome if is_help else "made" if made else "missed"
            borne_out.append(attempt._replace(outcome=outcome))
        return Marked(grade_of(borne_out), tuple(slips), is_doubtful)

    def _end_of(self, line: Sequence[str]) -> Marker | None:
        """Follow a line as far as its first slip. None if it breaks the rules."""
        moment = self
        for code in line:
            if code not in moment._next:
                try:
                    moment._next[code] = moment._after(code)
                except SearchLimitError:
                    raise
                except OhHellError:
                    return None
            moment = moment._next[code]
            if moment.slip:
                break
        return moment

    def _after(self, code: str) -> Marker:
        now = self.now
        choice = parse_number(code, "a bid") if now.is_bidding else Card(code)
        then = after_choice(now, choice)
        # With the hands hidden, the layout cannot say which cards are equal.
        is_open = isinstance(choice, Card) and not self.puzzle.view
        legal: Sequence[Choice] = now.legal_bids or now.legal_cards
        runs: Sequence[tuple[Choice, ...]] = runs_of_equals(now) if is_open else [*zip(legal)]
        step = next(n for n, run in enumerate(runs) if choice in run)
        path, is_own = (*self.path, step), now.to_move == self.puzzle.learner
        slip = Slip(path, now, choice, runs[step]) if is_own and choice not in self._right else None
        return Marker(self.puzzle, then, path, slip)

    @cached_property
    def _right(self) -> tuple[Choice, ...]:
        return referee_for(self.puzzle).right(self.now)

    @cached_property
    def _is_made(self) -> bool:
        return bool(self.path) and not self.slip and referee_for(self.puzzle).is_won(self.now)


class Row(NamedTuple):
    """One learner's marks."""

    name: str
    grades: tuple[Grade, ...]
    exercises: tuple[int, ...]
    """How many are done in each lesson."""
    sources: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def solved(self) -> int:
        """How many puzzles were solved without opening the solution."""
        return sum(grade.is_solved for grade in self.grades)


class Tally(NamedTuple):
    """How the class did at one puzzle."""

    puzzle: Puzzle
    tried: int
    first_try: int
    solved: int
    commonest: Slip | None

    @property
    def stumbling_point(self) -> Puzzle:
        """The puzzle from the moment of its commonest mistake, without its note."""
        now = self.commonest.before if self.commonest else self.puzzle.position
        return replace(self.puzzle, position=now, note="")


class ThemeMarks(NamedTuple):
    """Counted once for each learner at each puzzle that they tried."""

    name: str
    puzzles: int
    tried: int
    first_try: int

    @property
    def share(self) -> float:
        """The part of the first tries that was right."""
        return self.first_try / self.tried


@dataclass(frozen=True, slots=True)
class ClassMarks:
    """One assignment, marked."""

    title: str
    """The assignment's, with its id if another has the same."""
    lessons: tuple[Lesson, ...]
    rows: tuple[Row, ...]
    tallies: tuple[Tally, ...]
    learners: tuple[Learner, ...]
    """One for each row, and then those whom the teacher has left out."""

    @property
    def themes(self) -> list[ThemeMarks]:
        """Weakest first."""
        by_name = defaultdict(list)
        for tally in self.tallies:
            for name in _theme_names(tally.puzzle) if tally.tried else ():
                by_name[name].append(tally)
        scores = (
            ThemeMarks(name, len(own), sum(t.tried for t in own), sum(t.first_try for t in own))
            for name, own in by_name.items()
        )
        return sorted(scores, key=lambda score: (score.share, -score.tried, score.name))

    @property
    def notes(self) -> list[str]:
        """What a teacher should check, each under its learner's name."""
        return [f"{row.name}: {note}" for row in self.rows for note in row.notes]


def reports_of(pile: Pile) -> tuple[tuple[ClassMarks, ...], tuple[str, ...]]:
    """A report for each assignment, and a sentence for each file that is in none."""
    found = by_assignment(sorted(pile.hand_ins, key=lambda each: (each.results.saved, each.source)))
    by_id, reports, skipped = {each.id: each for each in found}, [], list(pile.skipped)
    for id, title in titles(found).items():
        learners = roll(found[by_id[id]])
        try:
            reports.append(_report(title, by_id[id], learners))
        except SearchLimitError:
            why = f"A puzzle of {quoted(title)} is too big to prove, so it cannot be marked."
            skipped += [f"{source}: {why}" for each in learners for source in each.sources]
    return tuple(reports), tuple(skipped)


def _report(title: str, assignment: Assignment, everyone: Sequence[Learner]) -> ClassMarks:
    learners = [each for each in everyone if not each.is_left_out]
    course = lessons_named(assignment.lessons)
    markers = [Marker(puzzle, puzzle.position) for puzzle in assignment.puzzles]
    marks = [_marks(learner, markers) for learner in learners]
    rows = (_row(learner, own, course) for learner, own in zip(learners, marks, strict=True))
    tallies = map(_tally, assignment.puzzles, zip(*marks, strict=True))
    return ClassMarks(title, course, tuple(rows), tuple(tallies), tuple(everyone))


def _marks(learner: Learner, markers: Sequence[Marker]) -> list[Marked]:
    record = learner.record
    return [marker.mark(record.attempts_at(marker.puzzle.id)) for marker in markers]


def _row(learner: Learner, marks: Sequence[Marked], course: Sequence[Lesson]) -> Row:
    notes, record = learner.notes, learner.record
    if doubtful := [number for number, mark in enumerate(marks, start=1) if mark.is_doubtful]:
        which = f"{'puzzles' if doubtful[1:] else 'puzzle'} {listed(doubtful)}"
        notes += (f"At {which}, the cards do not bear out what the file says. The cards count.",)
    for lesson in (each for each in course if not each.is_here):
        done = counted(
            sum(name.startswith(f"{lesson.name}/") for name in finished(record)), "exercise"
        )
        notes += (f"{done} done in {quoted(lesson.name)}. To mark that lesson, add --lessons.",)
    exercises = tuple(lesson.done_in(record) for lesson in course)
    return Row(learner.name, tuple(mark.grade for mark in marks), exercises, learner.sources, notes)


def _tally(puzzle: Puzzle, marks: Sequence[Marked]) -> Tally:
    grades = [mark.grade for mark in marks]
    tried = len(grades) - grades.count(Grade.UNTRIED)
    solved = sum(grade.is_solved for grade in grades)
    return Tally(puzzle, tried, grades.count(Grade.FIRST_TRY), solved, _commonest(marks))


def _commonest(marks: Sequence[Marked]) -> Slip | None:
    """A tie goes to the slip that comes earlier in the play."""
    alike: defaultdict[tuple[int, ...], list[Slip]] = defaultdict(list)
    for mark in marks:
        for slip in {slip.path: slip for slip in mark.slips}.values():
            alike[slip.path].append(slip)
    if not alike:
        return None
    slips = alike[min(alike, key=lambda path: (-len(alike[path]), len(path), path))]
    ((usual, _),) = Counter(slips).most_common(1)
    return usual._replace(learners=len(slips))


def _theme_names(puzzle: Puzzle) -> list[str]:
    names = [theme_name(key) for key in puzzle.themes]
    return [*names, "Choosing a bid"] if puzzle.position.is_bidding else names
