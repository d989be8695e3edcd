"""Puzzles one after another, with each go added to the record. A `Source` says which, and why."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..._coach.themes import ALL_THEMES, theme_name
from ..._engine.errors import OhHellError
from ..._progress.practice import subject_of
from ..._progress.record import Attempt, Record
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._puzzles.formats.puzzle_links import fitted_link
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.referee import choices_between
from ..._puzzles.soundness import has_solution
from ..._scene.activity import AreYouSure, Close, Next, Show, Step, Write, passed
from ..._scene.blocks import Block, Button, paragraph
from ..._scene.scene import Click, Outcome, Scene
from .table import DecisionTable, Frame

NEXT = "next"
"""The action that asks the source for another puzzle."""
_WARNED = "solution/warned"


class Pick(NamedTuple):
    """A puzzle to put on the table, and the source as it stands from then on."""

    source: Source
    puzzle: Puzzle
    subject: str = ""
    """What its attempts go under, if not its own id."""


class Source:
    """Where a playlist's puzzles come from. Each is a frozen value, and overrides what it needs."""

    __slots__ = ()

    @property
    def recorded_mode(self) -> str:
        """The mode of its attempts. With none, nothing is written."""
        return ""

    @property
    def needed(self) -> int:
        """How many a lesson wants solved."""
        return 1

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        """The first puzzle, or the one after that which is left. None if there is no more."""
        return None

    def table_for(self, puzzle: Puzzle) -> DecisionTable:
        """Sit down at one of its puzzles."""
        return DecisionTable.at(puzzle)

    def frame(self, play: Playlist) -> Frame:
        """What it adds to the table's panel."""
        return Frame(buttons=[play.onward()])

    def disguise(self, play: Playlist) -> Puzzle:
        """The puzzle with the title and note that may be seen before it is solved."""
        return play.puzzle

    def warning(self, play: Playlist) -> AreYouSure | None:
        """What to ask before the solution is opened. The playlist supplies its `doing`."""
        return None

    def part(self, play: Playlist) -> str:
        """What the puzzle on the table is called among those solved and tried."""
        return play.puzzle.id


@dataclass(frozen=True, slots=True)
class Playlist:
    """A source, with one of its puzzles on the table. Begin with `start`, or with `at`.

    A go ends at a wrong choice, when the solution is opened, or as soon as nothing can go wrong.
    Undo and retry then begin another. A solution opened after a miss is written down too.
    Once the puzzle is solved, the learner explores, and nothing more is written.
    A puzzle with no solution leaves the record as it is, since failing it is no miss.
    """

    source: Source
    store: Store
    table: DecisionTable
    subject: str
    deal: str
    """The puzzle as a link, when it is not in the library."""
    opened: float
    """When it came on the table."""
    time: float
    """That of the latest click."""
    hints: int = 0
    """How many were taken in this go."""
    written: tuple[Attempt, ...] = ()
    """The goes and first hints at this puzzle, since it came on the table."""
    before: Record | None = None
    """The record just before the first of those."""
    solved: frozenset[str] = frozenset()
    tried: frozenset[str] = frozenset()

    @classmethod
    def at(
        cls, source: Source, store: Store, puzzle: Puzzle, time: float = 0, subject: str = ""
    ) -> Playlist:
        """Sit down at this puzzle. Its attempts go under `subject`, or else under its id."""
        own = subject_of(puzzle)
        deal = "" if own == puzzle.id and library.listing(own) else fitted_link(puzzle)
        return cls(source, store, source.table_for(puzzle), subject or own, deal, time, time)

    @classmethod
    def start(
        cls, source: Source, store: Store, click: Click, leaving: Playlist | None = None
    ) -> Playlist | None:
        """Sit down at the puzzle that the source picks, if it has one."""
        if (pick := source.pick(store.record, click, leaving)) is None:
            return None
        play = cls.at(pick.source, store, pick.puzzle, click.time, pick.subject)
        return replace(play, solved=leaving.solved, tried=leaving.tried) if leaving else play

    @property
    def puzzle(self) -> Puzzle:
        """The one on the table."""
        return self.table.puzzle

    @property
    def address(self) -> dict[str, str]:
        """What names this puzzle in an address, on anyone's dashboard."""
        return {"deal": self.deal} if self.deal else {"puzzle": self.puzzle.id}

    @property
    def outcome(self) -> Outcome:
        """How the puzzle on the table stands."""
        return self.table.outcome

    @property
    def count(self) -> int:
        """How many puzzles it asks for."""
        return self.source.needed

    @property
    def is_done(self) -> bool:
        """Whether so many different ones are solved."""
        return len(self.solved) >= self.count

    @property
    def earlier(self) -> Record:
        """The record without this sitting's goes, which says whether the first of them counts."""
        return self.before or self.store.record

    @property
    def first_outcome(self) -> str | None:
        """That of the first thing to be written."""
        return next((attempt.outcome for attempt in self.written), None)

    @property
    def has_ended(self) -> bool:
        """Whether some go at this puzzle has come to its end."""
        return any(attempt.outcome != "hinted" for attempt in self.written)

    @property
    def is_solved(self) -> bool:
        """Whether one of those has succeeded."""
        return any(attempt.outcome == "made" for attempt in self.written)

    @property
    def leads(self) -> bool:
        """Whether the way on is now the main thing to press."""
        return self.outcome == "made" and not self.table.replay

    @property
    def next_label(self) -> str:
        """What the way on is usually called."""
        return "Next puzzle" if self.has_ended else "Skip"

    def onward(self, label: str = "") -> Button:
        """The way to the source's next puzzle."""
        return {"label": label or self.next_label, "action": NEXT, "primary": self.leads}

    def after(self, click: Click) -> Next[Playlist]:
        """Move on, or pass the click to the table and write down a first hint or a go's end."""
        if click.action == NEXT:
            return Playlist.start(self.source, self.store, click, self) or self
        click = self.table.meant(click)
        if click.action == "solution" and (warning := self.source.warning(self)):
            return Step(self, Show(replace(warning, doing=(Close(Click(_WARNED, click.value)),))))
        click = replace(click, action="solution") if click.action == _WARNED else click
        step = passed(self, "table", click)
        if step.state is self:
            return step
        return step.then(lambda play: replace(play, time=click.time)._noting(click, self.table))

    def scene(self) -> Scene:
        """The table, in the source's frame."""
        table = self.table
        table = table if table.is_done else table.disguised(self.source.disguise(self))
        return table.scene(self.source.frame(self))

    def _noting(self, click: Click, last: DecisionTable) -> Next[Playlist]:
        if self.is_solved:
            return self
        if last.is_help(click):
            hinted = replace(self, hints=self.hints + 1)
            return hinted if self.hints else hinted._writing("hinted", click)
        if (ending := _ending(self.table)) and not _ending(last):
            return self._writing(ending, click).then(lambda play: replace(play, hints=0))
        if click.action == "solution" and self.outcome == "missed":
            return self._writing("shown", click)
        return self

    def _writing(self, outcome: str, click: Click) -> Step[Playlist]:
        record, puzzle, part = self.store.record, self.puzzle, {self.source.part(self)}
        made = choices_between(puzzle.position, self.table.now)
        attempt = Attempt(
            id=record.next_id(click.time, click.seed, self.subject),
            time=click.time,
            kind="puzzle",
            subject=self.subject,
            mode=self.source.recorded_mode,
            outcome=outcome,
            choices=tuple(str(each) if isinstance(each, int) else each.code for each in made),
            hints=self.hints,
            rating=puzzle.rating,
            themes=puzzle.themes,
            deal=self.deal,
        )
        play = replace(
            self,
            written=(*self.written, attempt),
            before=self.earlier,
            solved=self.solved | part if outcome == "made" else self.solved,
            tried=self.tried if outcome == "hinted" else self.tried | part,
        )
        is_kept = attempt.mode and (outcome == "made" or not self.deal or has_solution(puzzle))
        return Step(play, Write([attempt])) if is_kept else Step(play)


@dataclass(frozen=True, slots=True)
class InOrder(Source):
    """An author's puzzles, in a ring. They stay out of the record, and so out of the reviews."""

    puzzles: tuple[Puzzle, ...]
    place: int = 0
    afterword: str = ""
    """Shown whenever one is solved."""

    def __post_init__(self) -> None:
        if not self.puzzles:
            raise OhHellError("There are no puzzles to show. Give at least one.")

    @property
    def needed(self) -> int:
        return len(self.puzzles)

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick:
        step = 0 if leaving is None else -1 if click.value == "previous" else 1
        place = (self.place + step) % len(self.puzzles)
        return Pick(replace(self, place=place), self.puzzles[place])

    def table_for(self, puzzle: Puzzle) -> DecisionTable:
        return DecisionTable.at(puzzle, self.afterword)

    def frame(self, play: Playlist) -> Frame:
        tally = f" · {'all' if play.is_done else len(play.solved)} solved" if play.solved else ""
        return Frame(self.heading and self.heading + tally, self.neighbours(play))

    def part(self, play: Playlist) -> str:
        return f"#{self.place}"  # Two may share an id, and an id may be all digits.

    @property
    def heading(self) -> str:
        """Which it is, if there are several."""
        return f"Puzzle {self.place + 1} of {self.needed}" if self.needed > 1 else ""

    def neighbours(self, play: Playlist) -> list[Button]:
        """The ways to the puzzles on either side."""
        is_last = self.place + 1 == self.needed
        buttons = [play.onward("Back to the first" if is_last else "Next puzzle")]
        if self.place and not play.table.replay:
            buttons.insert(0, {"label": "Previous", "action": NEXT, "value": "previous"})
        return buttons if self.needed > 1 else []


def theme_paragraph(key: str) -> Block:
    """Name a theme, with its idea if it is one of ours."""
    if key not in ALL_THEMES:
        return paragraph(f"Theme: {theme_name(key)}")
    return paragraph(ALL_THEMES[key].idea, f"Theme: {ALL_THEMES[key].name}")


def _ending(table: DecisionTable) -> str | None:
    if table.judge.is_won:
        return "made"
    if table.outcome != "playing":
        return table.outcome
    return "shown" if table.replay else None
