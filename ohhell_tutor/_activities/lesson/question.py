"""Ask a question, and give the reason only after the learner has answered."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ..._engine.errors import OhHellError, quoted
from ..._engine.position import Position
from ..._engine.view import View
from ..._scene.blocks import Block, Button, choices
from ..._scene.clicks import Click
from ..._scene.scene import Outcome, Scene, Status, TableScene, Tone
from ..._scene.table import Seating
from ..._text.words import listed, seat_names

_MARKS: dict[Outcome, tuple[Tone, str]] = {
    "playing": ("plain", "Not done yet."),
    "missed": ("bad", "Not quite."),
    "made": ("good", "Right."),
}


@dataclass(frozen=True, slots=True)
class Quiz:
    """A multiple-choice question, perhaps about a table."""

    question: str
    answers: tuple[tuple[str, str], ...]
    """Each answer, with what to tell a learner who picks it."""
    right: frozenset[str]
    shown: Position | View | None = None
    picked: tuple[int, ...] = ()
    exhibits: tuple[Block, ...] = ()
    """Shown between the question and its answers."""
    table: TableScene | None = None
    """Shown until the learner answers, in place of a table that would give the answer away."""

    @classmethod
    def start(
        cls,
        question: str,
        answers: Mapping[str, str],
        right: str | Iterable[str],
        shown: Position | View | None = None,
    ) -> Quiz:
        """Check a question as its author typed it."""
        if not isinstance(answers, Mapping) or len(answers) < 2:
            raise OhHellError('Give two or more answers, like {"Yes": "why", "No": "why not"}.')
        offered = {str(answer): str(reason) for answer, reason in answers.items()}
        several = isinstance(right, Iterable) and not isinstance(right, str)
        accepted = frozenset(map(str, right)) if several else frozenset([str(right)])
        if not accepted or not accepted <= offered.keys():
            raise OhHellError(
                f"The right answer, {quoted(right)}, must be one of those offered: "
                f"{listed(map(quoted, offered), 'or')}."
            )
        if shown is not None and not isinstance(shown, Position | View):
            raise OhHellError(
                f"The table must be a position or a view, not {quoted(shown)}. "
                "Make one with Position.from_hands or View.from_hand."
            )
        return cls(str(question), tuple(offered.items()), accepted, shown)

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""
        if not self.picked:
            return "playing"
        return "made" if self.answers[self.picked[-1]][0] in self.right else "missed"

    @property
    def is_done(self) -> bool:
        """Whether the latest answer is right."""
        return self.outcome == "made"

    def after(self, click: Click) -> Quiz:
        """Take an answer. The learner may go on to read the reason behind any other."""
        if click.action == "answer" and click.value in range(len(self.answers)):
            return replace(self, picked=(*self.picked, int(click.value)))
        return self

    def scene(self) -> Scene:
        """The question. No reason is sent to the page before its answer is picked."""
        buttons: list[Button] = []
        for place, (answer, _) in enumerate(self.answers):
            buttons.append({"label": answer, "action": "answer", "value": place})
            if place in self.picked:
                buttons[-1]["mark"] = "good" if answer in self.right else "bad"
        scene: Scene = {"title": "", "outcome": self.outcome, "goal": self.question}
        scene["ask"] = [*self.exhibits, *choices("Your answer", *buttons)]
        if self.table and not self.picked:
            scene["table"] = self.table
        elif shown := self.shown:
            seat = shown.seat if isinstance(shown, View) else shown.to_move or 0
            seating = Seating(seat_names(shown.players, seat), seat)
            scene["table"] = seating.table(shown, linger=shown.is_over)
        if self.picked:
            scene["status"] = marked(self.outcome, self.answers[self.picked[-1]][1])
        return scene


def marked(outcome: Outcome, reason: str) -> Status:
    """What a learner is told of an answer."""
    tone, headline = _MARKS[outcome]
    return {"tone": tone, "headline": headline, "text": reason}
