"""The one table that asks for a bid or card. Its judge is the solver, stored odds or the coach."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..._engine.cards import Choice
from ..._engine.position import Position
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.referee import referee_for
from ..._scene.activity import Animate, Close, Next, Step, as_step, passed
from ..._scene.blocks import Block, Button, paragraph, quiet_note
from ..._scene.scene import Click, Outcome, Scene, Status, click_on
from ..._scene.table import Marks
from ..._text.words import listed
from ..narration import choice_name
from ..replay import Replay
from .judges import RETRY, Judge, OddsJudge, PuzzleJudge
from .solver_judge import SolverJudge

_HINTS = 3
"""The count, then the threat, then the answer."""


class Frame(NamedTuple):
    """What a table's owner adds to its panel."""

    subtitle: str = ""
    buttons: Sequence[Button] = ()
    standing: Sequence[Block] = ()
    """Above the reason, except while a line is stepped through."""
    blocks: Sequence[Block] = ()
    footer: Sequence[Block] = ()
    offers_hints: bool = True


_NO_FRAME = Frame()


@dataclass(frozen=True, slots=True)
class DecisionTable:
    """A judge, with any hint or line that is on show. For a puzzle, begin with `at`."""

    judge: Judge
    discussion: tuple[Choice, str] | None = None
    """A wrong choice that is put to a class, and what they are asked to do."""
    hints: int = 0
    """The grade of hint given for this decision."""
    notice: Status | None = None
    """It stands in for the judge's status, until the next move."""
    pointing: Marks = field(default_factory=dict)
    replay: Replay | None = None
    """A refutation, a solution or a layout played out."""
    aside: Replay | None = None
    """Another of a reason's lines, on show over the rest. It gives nothing away."""

    @classmethod
    def at(cls, puzzle: Puzzle, afterword: str = "") -> DecisionTable:
        """Sit down at a puzzle of either sort. The afterword is shown once it is solved."""
        return cls(judge_for(puzzle, afterword).checked())

    @classmethod
    def discussing(cls, puzzle: Puzzle, choice: Choice, text: str) -> DecisionTable:
        """Ask what is wrong with a choice. Its verdict would name the right one, so it waits."""
        return cls(judge_for(puzzle).putting(choice), (choice, text))

    @property
    def puzzle(self) -> Puzzle:
        """That of a table begun with `at`."""
        return self._posed.puzzle

    @property
    def now(self) -> Position:
        """How far the puzzle has been played."""
        return self._posed.now

    @property
    def outcome(self) -> Outcome:
        """How the latest choice stands."""
        return self.judge.outcome

    @property
    def is_done(self) -> bool:
        """Whether the latest choice has succeeded."""
        return self.outcome == "made"

    def disguised(self, puzzle: Puzzle) -> DecisionTable:
        """The same table, under the title and note of this copy of its puzzle."""
        return replace(self, judge=replace(self._posed, puzzle=puzzle))

    def after(self, click: Click) -> Next[DecisionTable]:
        """The next state. A click that makes no sense now gives back this same state."""
        judge, watching = self.judge, self.aside or self.replay
        match click.action:
            case "play" | "bid" if watching or not judge.takes_choice:
                return self
            case "hint" if self._takes_hints and self.hints < _HINTS:
                return self._hinting(self.hints + 1)
            case "aside" if click.value in range(len(asides := self._asides())):
                return replace(self, aside=asides[int(click.value)])
            case "resume" if watching:
                return replace(self, aside=None, replay=self.aside and self.replay)
        if isinstance(line := judge.line(click), Replay):
            return replace(self, replay=line, aside=None)
        if line:
            return replace(self, notice=line, replay=None, aside=None)
        if watching and (moved := watching.after(click)) is not watching:
            table = replace(self, aside=moved) if self.aside else replace(self, replay=moved)
            return Step(table, Animate(moved.lead_up(judge.seating)))
        if (step := as_step(judge.after(click))).state is judge:
            return self
        return Step(DecisionTable(step.state, self.discussion), *step.effects)

    def scene(self, frame: Frame = _NO_FRAME) -> Scene:
        """The table and its whole panel."""
        judge, seating, watching = self.judge, self.judge.seating, self.aside or self.replay
        ruling, is_live = judge.ruling(watching), judge.takes_choice
        if watching:
            table, status = watching.table(seating), watching.status(seating)
            why = [*watching.blocks(seating), paragraph(watching.reason, "Why")]
        else:
            marks = {**ruling.marks, **self.pointing}
            table = seating.table(ruling.seen, live=is_live, linger=not is_live, marks=marks)
            status, why = self.notice or self._doubt() or ruling.status, list(ruling.why)
        told = [*why, *self._ways(), *judge.evidence(watching)]
        first, then = (told, frame.standing) if self.replay else (frame.standing, told)
        small_print = [quiet_note(ruling.opposition)] if ruling.opposition else []
        scene: Scene = {
            "title": ruling.title,
            "outcome": self.outcome,
            "goal": ruling.goal,
            "table": table,
            "status": status,
            "buttons": [*self._buttons(offers_hints=frame.offers_hints), *frame.buttons],
            "blocks": [*first, *then, *frame.blocks],
            "footer": [*small_print, *frame.footer],
        }
        return {**scene, "subtitle": frame.subtitle} if frame.subtitle else scene

    @property
    def _posed(self) -> PuzzleJudge:
        assert isinstance(self.judge, PuzzleJudge)
        return self.judge

    @property
    def _takes_hints(self) -> bool:
        is_open = self.outcome == "playing" and not (self.judge.is_won or self.aside or self.replay)
        return is_open and isinstance(self.judge, PuzzleJudge)

    def _hinting(self, grade: int) -> DecisionTable:
        referee, marks = referee_for(self.puzzle), self.pointing
        if not (right := referee.right(self.now)):
            headline, text = "No hint can help.", "Against best play, every choice here fails."
        elif grade < _HINTS:
            headline = ("The count", "The threat")[grade - 1]
            text = referee.hints(self.now)[grade - 1]
        else:
            headline, verb = ("The bid", "Bid") if self.now.is_bidding else ("The card", "Play the")
            text, marks = f"{verb} {listed(right, 'or')}.", dict.fromkeys(right, "hint")
        notice: Status = {"tone": "hint", "headline": headline, "text": text}
        return replace(self, hints=grade, notice=notice, pointing=marks)

    def _doubt(self) -> Status | None:
        if not self.discussion or (choice := self._posed.doubted(self.discussion[0])) is None:
            return None
        headline = f"What is wrong with {choice_name(choice)}?"
        return {"tone": "plain", "headline": headline, "text": self.discussion[1]}

    def _buttons(self, *, offers_hints: bool) -> list[Button]:
        if self.aside:
            back = "Back to the first line" if self.replay else "Back to the puzzle"
            return [*self.aside.buttons(), {"label": back, "action": "resume"}, RETRY]
        buttons = self.replay.buttons() if self.replay else []
        if self._takes_hints and self.discussion and self._doubt():
            made = click_on(self.discussion[0])
            buttons += [Button(label="Show me", action=made.action, value=made.value, primary=True)]
        if self._takes_hints and offers_hints:
            last = "Hint: the bid" if self.now.is_bidding else "Hint: the card"
            label = ("Hint", "Hint: the threat", last, last)[self.hints]
            buttons.append({"label": label, "action": "hint", "enabled": self.hints < _HINTS})
        return buttons + self.judge.buttons(self.replay)

    def _asides(self) -> tuple[Replay, ...]:
        if self.replay:
            return self.replay.asides
        return () if self.notice else self.judge.asides()

    def _ways(self) -> list[Block]:
        """A button for each line of the reason that the main buttons do not open."""
        ways: list[Button] = [
            {"label": aside.headline, "action": "aside", "value": number}
            for number, aside in enumerate(self._asides())
        ]
        ways += [] if self.notice else self.judge.ways(self.replay)
        if self.aside or not ways:
            return []
        return [{"kind": "choices", "label": "See it played", "buttons": ways}]


@dataclass(frozen=True, slots=True)
class FramedTable:
    """A table to `Show` over a page. A button of its frame closes it, and goes to that page."""

    table: DecisionTable
    frame: Frame
    is_spent: bool = True

    def after(self, click: Click) -> Step[FramedTable]:
        if any(click.action == button["action"] for button in self.frame.buttons):
            return Step(self, Close(click))
        return passed(self, "table", click)

    def scene(self) -> Scene:
        return {**self.table.scene(self.frame), "is_spent": self.is_spent}


def judge_for(puzzle: Puzzle, afterword: str = "") -> PuzzleJudge:
    """The judge who suits a puzzle."""
    return (OddsJudge if puzzle.view else SolverJudge)(puzzle, puzzle.position, afterword)


def question(puzzle: Puzzle, marks: Marks, frame: Frame, *, live: bool) -> Scene:
    """Only what a puzzle asks, for a choice that is judged later, as in a vote."""
    judge = judge_for(puzzle)
    scene = DecisionTable(judge).scene(frame)
    table = judge.seating.table(judge.ruling().seen, live=live, marks=marks)
    del scene["status"]
    return {**scene, "table": table, "buttons": list(frame.buttons)}
