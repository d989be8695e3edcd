"""Step through a line of play on the table: a refutation or a solution."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .._coach.explanation import Line
from .._coach.reason import Parting, Picture
from .._coach.review import bid_and_taken
from .._engine.cards import Choice
from .._engine.position import Position
from .._engine.round import tricks_of
from .._puzzles.referee import Verdict, along, choices_between
from .._scene.blocks import Block
from .._scene.scene import Click, LineScene, Status, TableScene, click_on
from .._scene.table import Marks, Seating
from . import narration
from .move_list import line_scene, step_after


@dataclass(frozen=True, slots=True)
class Move:
    """One choice with the hands open, with the position it was made in and its verdict."""

    before: Position
    choice: Choice
    verdict: Verdict
    mattered: bool = True
    """Whether there was a wrong choice to be made."""

    def is_right(self, line: Line) -> bool:
        """Does this line start with a right choice? A reason sets right against wrong."""
        return (line.choices[0] == self.choice) == self.verdict.works

    def marks_on(self, now: Position, end: Position | None = None) -> Picture:
        """As much of the picture as is true just after the choice, or on a line to `end`."""
        picture, is_refuted = self.verdict.picture, not self.verdict.works
        if end:  # Another defence to the same choice need not throw the same card.
            wrong = (each for each in picture.partings if not each.works)
            is_refuted = any(self._passes(each, end) for each in wrong)
        struck = picture.struck if is_refuted else ()
        is_near = len(now.plays) <= len(self.before.plays) + (not self.before.is_bidding)
        return replace(picture, struck=struck) if is_near else Picture(struck=struck)

    def parting(self, click: Click) -> tuple[Parting, Line] | None:
        """The trick of the picture that a click names, and the line in which it is played."""
        for each in self.verdict.picture.partings:
            if click.value == {"choice": click_on(each.choice).value, "step": each.step}:
                for line in self.verdict.lines:
                    if self._passes(each, along(self.before, line.choices[: each.step])[-1]):
                        return each, line
        return None

    def replays(self, lines: Iterable[Line], watched: int) -> tuple[Replay, ...]:
        """Each of these lines of the verdict, under a heading that names it."""
        replays = []
        for line in lines:
            marks: Marks = {line.choices[0]: "good" if self.is_right(line) else "bad"}
            moments, name = along(self.before, line.choices), narration.line_name(line)
            told = self.verdict.told
            replays.append(Replay(moments, f"After {name}", told, watched, marks, move=self))
        return tuple(replays)

    def _passes(self, parting: Parting, end: Position) -> bool:
        starts_so = choices_between(self.before, end)[:1] == (parting.choice,)
        return starts_so and parting.trick in tricks_of(end)


@dataclass(frozen=True, slots=True)
class Replay:
    """A line of play, and how far the learner has looked."""

    moments: tuple[Position, ...]
    """The position before the line, then after each of its bids and cards."""
    headline: str
    reason: str
    watched: int
    """The seat whose bid is at stake."""
    marks: Marks
    step: int = 1
    came_from: int = 0
    asides: tuple[Replay, ...] = ()
    """The other lines that the reason tells of."""
    move: Move | None = None
    """With the hands open, the choice whose reason this is."""

    @property
    def choice(self) -> Choice:
        """The one that the line starts with."""
        return narration.last_choice(self.moments[1])

    def after(self, click: Click) -> Replay:
        """Move along the line. Other clicks change nothing."""
        if (step := step_after(self.moments, self.step, click)) is None:
            return self
        came_from = self.step if click.action == "trick" else step
        return replace(self, step=step, came_from=came_from)

    def table(self, seating: Seating) -> TableScene:
        now = self.moments[self.step]
        picture = self.move.marks_on(now, self.moments[-1]) if self.move else None
        return seating.table(now, linger=True, marks=self.marks, picture=picture)

    def line(self, seating: Seating) -> LineScene:
        return line_scene(self.moments, self.step, seating.names, {1: self.marks[self.choice]})

    def lead_up(self, seating: Seating) -> list[TableScene]:
        """The steps that a jump forward passes through."""
        passed = self.moments[self.came_from + 1 : self.step]
        return [seating.table(moment, linger=True, marks=self.marks) for moment in passed]

    def status(self, seating: Seating) -> Status:
        """What happened at this step, and on the way if it was a jump."""
        now, names = self.moments[self.step], seating.names
        passed = (*self.moments[self.came_from + 1 : self.step], now)
        text = " ".join(
            narration.last_play(each, names)
            if each.plays
            else f"{names[len(each.bids) - 1]} bid {each.bids[-1]}."
            for each in (passed if self.step else ())
        )
        text = text or "This is where the line starts."
        if now.is_over:
            text += f" {bid_and_taken(now, self.watched, names)}"
        headline = f"{self.headline}: step {self.step} of {len(self.moments) - 1}"
        return {"tone": "plain", "headline": headline, "text": text}

    def blocks(self, seating: Seating) -> list[Block]:
        """The ways to turn off the line. A plain line has none."""
        return []
