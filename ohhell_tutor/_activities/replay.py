"""Step through a line of play on the table: a refutation or a solution."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .._coach.review import bid_and_taken
from .._engine.position import Position
from .._scene.blocks import Block, Button
from .._scene.scene import Click, Status, TableScene
from .._scene.table import Marks, Seating
from . import narration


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

    def after(self, click: Click) -> Replay:
        """Move along the line. Other clicks change nothing."""
        last = len(self.moments) - 1
        trick_ends = (
            step
            for step in range(self.step + 1, last)
            if self.moments[step].plays and not self.moments[step].trick
        )
        steps = {"back": self.step - 1, "forward": self.step + 1, "trick": next(trick_ends, last)}
        step = steps.get(click.action, self.step)
        if step == self.step or not 0 <= step <= last:
            return self
        return replace(self, step=step, came_from=self.step)

    def table(self, seating: Seating) -> TableScene:
        return seating.table(self.moments[self.step], linger=True, marks=self.marks)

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

    def buttons(self, onward: str = "Next card", *, is_primary: bool = True) -> list[Button]:
        """The controls for stepping. `onward` labels the single step."""
        more = self.step < len(self.moments) - 1
        return [
            {"label": "Back", "action": "back", "enabled": self.step > 0},
            {"label": onward, "action": "forward", "enabled": more, "primary": more and is_primary},
            {"label": "Whole trick", "action": "trick", "enabled": more},
        ]

    def blocks(self, seating: Seating) -> list[Block]:
        """The ways to turn off the line. A plain line has none."""
        return []
