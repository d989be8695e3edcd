"""Turn play at a puzzle into the attempts of a learner's record."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..._progress.record import Attempt, Record
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._puzzles.formats.puzzle_links import fitted_link
from ..._puzzles.puzzle import Puzzle, bare
from ..._puzzles.referee import choices_between
from ..._puzzles.soundness import has_solution
from ..._scene.clicks import Click
from ..._scene.scene import Scene
from .puzzle_table import PuzzlePlay
from .solving import Solving, start_solving


@dataclass(frozen=True, slots=True)
class RecordedPlay:
    """A puzzle that adds each go to the record. Begin with `RecordedPlay.start`.

    A go ends at a wrong choice, when the solution is opened, or as soon as nothing can go wrong.
    Undo and retry then begin another. A solution opened after a miss is written down too.
    Once the puzzle is solved, the learner explores, and nothing more is written.
    A puzzle with no solution leaves the record as it is, since failing it is no miss.
    """

    solving: Solving
    store: Store
    puzzle: Puzzle
    """As it is recorded. The one on the table may hold back its title and note."""
    mode: str
    kind: str
    subject: str
    deal: str
    hints: int = 0
    """How many were taken in this go."""
    written: tuple[Attempt, ...] = ()
    """The goes and first hints of this sitting."""

    @classmethod
    def start(
        cls,
        puzzle: Puzzle,
        store: Store,
        mode: str,
        *,
        kind: str = "puzzle",
        subject: str | None = None,
        afterword: str = "",
    ) -> RecordedPlay:
        """Sit down at a puzzle. Its attempts go under `subject`, or else under its id."""
        own = _subject_of(puzzle)
        deal = "" if own == puzzle.id and library.listing(own) else fitted_link(puzzle)
        return cls(
            start_solving(puzzle, afterword), store, puzzle, mode, kind, subject or own, deal
        )

    @property
    def address(self) -> dict[str, str]:
        """What names this puzzle in an address, on anyone's dashboard."""
        return {"deal": self.deal} if self.deal else {"puzzle": self.puzzle.id}

    @property
    def has_ended(self) -> bool:
        """Whether some go has come to its end."""
        return any(attempt.outcome != "hinted" for attempt in self.written)

    @property
    def is_solved(self) -> bool:
        """Whether some go of this sitting has succeeded."""
        return any(attempt.outcome == "made" for attempt in self.written)

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        return self.solving.scene()

    def after(self, click: Click) -> RecordedPlay:
        """Pass the click to the puzzle, and write down a first hint or the end of a go."""
        solving = self.solving.after(click)
        if solving is self.solving:
            return self
        then = replace(self, solving=solving)
        if self.is_solved:
            return then
        if click.action == "hint":
            then = replace(then, hints=self.hints + 1)
            return then if self.hints else then._write("hinted", click)
        if (ending := _ending(solving)) and not _ending(self.solving):
            return replace(then._write(ending, click), hints=0)
        if click.action == "solution" and solving.outcome == "missed":
            return then._write("shown", click)
        return then

    def _write(self, outcome: str, click: Click) -> RecordedPlay:
        made = choices_between(self.puzzle.position, self.solving.now)
        attempt = Attempt(
            id=self.store.record.next_id(click.time, click.seed, self.subject),
            time=click.time,
            kind=self.kind,
            subject=self.subject,
            mode=self.mode,
            outcome=outcome,
            choices=tuple(str(each) if isinstance(each, int) else each.code for each in made),
            hints=self.hints,
            rating=self.puzzle.rating,
            themes=self.puzzle.themes,
            deal=self.deal,
        )
        if outcome == "made" or not self.deal or has_solution(self.puzzle):
            self.store.add(attempt)
        return replace(self, written=(*self.written, attempt))


def solved_among(puzzles: Iterable[Puzzle], record: Record) -> list[bool]:
    """For each puzzle, whether the learner has ever solved it."""
    made = {attempt.subject for attempt in record.attempts if attempt.outcome == "made"}
    # Telling a library puzzle from its namesake reads a pack, so it comes last.
    return [
        (each.id in made or (bool(library.listing(each.id)) and _question(each) in made))
        and _subject_of(each) in made
        for each in puzzles
    ]


def _subject_of(puzzle: Puzzle) -> str:
    """A file may reuse a library id for another deal, which must not share its history."""
    if library.listing(puzzle.id) and _question(library.find(puzzle.id)) != _question(puzzle):
        return _question(puzzle)
    return puzzle.id


def _question(puzzle: Puzzle) -> str:
    return bare(puzzle).id


def _ending(solving: Solving) -> str | None:
    if isinstance(solving, PuzzlePlay) and solving.can_finish:
        return "made"
    if solving.outcome != "playing":
        return solving.outcome
    return "shown" if solving.replay else None
