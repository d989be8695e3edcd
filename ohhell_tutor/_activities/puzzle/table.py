"""The one table that asks for a bid or card. Its judge is the solver, stored odds or the coach."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..._coach.reason import Picture
from ..._coach.voice import voice_for
from ..._engine.cards import Choice
from ..._engine.position import Position
from ..._engine.view import View
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.referee import referee_for
from ..._scene.activity import Animate, Close, Next, Step, as_step, passed
from ..._scene.blocks import Block, Button, paragraph, quiet_note, side_roads, typeset
from ..._scene.pictures import picture_blocks
from ..._scene.scene import Click, Outcome, Scene, Status, click_on
from ..._scene.table import Marks
from ..._text.words import listed
from ..hints_and_advice import WHO_HOLDS, holdings
from ..narration import choice_name
from ..replay import Move, Replay
from .judges import RETRY, Judge, OddsJudge, PuzzleJudge
from .solution import Solution
from .solver_judge import SolverJudge

_HINTS = 3
"""The count, then the threat, then the answer."""


class Frame(NamedTuple):
    """What a table's owner adds to its panel."""

    subtitle: str = ""
    buttons: Sequence[Button] = ()
    standing: Sequence[Block] = ()
    """Under the picture of the reason."""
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
    picture: Picture | None = None
    """That of a hint."""
    rivals: Sequence[Block] = ()
    """Who holds what, once that has been asked."""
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

    @property
    def watching(self) -> Replay | None:
        """The line that is on the table, if any."""
        return self.aside or self.replay

    def disguised(self, puzzle: Puzzle) -> DecisionTable:
        """The same table, under the title and note of this copy of its puzzle."""
        return replace(self, judge=replace(self._posed, puzzle=puzzle))

    def meant(self, click: Click) -> Click:
        """To open the right line where it parts from a wrong choice is to open the solution."""
        found = click.action == "parting" and self._move and self._move.parting(click)
        is_answer = found and found[0].works and not self._is_answer_out
        return replace(click, action="solution") if is_answer else click

    def is_help(self, click: Click) -> bool:
        """Whether a click that this table takes counts as a hint."""
        return click.action in ("hint", "holdings") and self._takes_hints

    def after(self, click: Click) -> Next[DecisionTable]:
        """The next state. A click that makes no sense now gives back this same state."""
        judge, watching, click = self.judge, self.watching, self.meant(click)
        match click.action:
            case "play" | "bid" if watching or not judge.takes_choice:
                return self
            case "hint" if self._takes_hints and self.hints < _HINTS:
                return self._hinting(self.hints + 1)
            case "holdings" if view := self._unread_view:
                return replace(self, rivals=holdings(view, judge.seating.names))
            case "parting" if parted := self._parted(click):
                return replace(self, aside=parted)
            case "aside" if click.value in range(len(asides := self._asides())):
                return replace(self, aside=asides[int(click.value)])
            case "resume" if watching:
                return replace(self, aside=None, replay=self.aside and self.replay)
        if isinstance(line := judge.line(click), Replay):
            return replace(self, replay=line, aside=self._parted(click))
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
        judge, seating, watching = self.judge, self.judge.seating, self.watching
        ruling, is_live, lines = judge.ruling(watching), judge.takes_choice, self._picture()
        if watching:
            table, status = watching.table(seating), watching.status(seating)
            why = [*watching.blocks(seating), *lines, paragraph(watching.reason, "Why")]
        else:
            marks, notice = {**ruling.marks, **self.pointing}, self.notice or self._doubt()
            picture = self.picture if notice else ruling.picture
            table = seating.table(
                ruling.seen, live=is_live, linger=not is_live, marks=marks, picture=picture
            )
            status, why = notice or ruling.status, [*ruling.why, *lines]
        told = [*self.rivals, *why, *self._ways(lines), *judge.evidence(watching)]
        buttons = [*self._buttons(offers_hints=frame.offers_hints), *frame.buttons]
        if watching:  # The main action is the next card, and at the end it is the way back.
            is_over = watching.step == len(watching.moments) - 1
            buttons = [{**each, "primary": is_over and each is buttons[0]} for each in buttons]
        small_print = [quiet_note(ruling.opposition)] if ruling.opposition else []
        scene: Scene = {
            "title": ruling.title,
            "outcome": self.outcome,
            "goal": ruling.goal,
            "table": table,
            "status": status,
            "buttons": buttons,
            "blocks": [*told, *frame.standing, *frame.blocks],
            "footer": [*small_print, *frame.footer],
        }
        typeset(scene, ruling.goal)
        if watching:
            scene["line"] = watching.line(seating)
        return {**scene, "subtitle": frame.subtitle} if frame.subtitle else scene

    @property
    def _posed(self) -> PuzzleJudge:
        assert isinstance(self.judge, PuzzleJudge)
        return self.judge

    @property
    def _is_answer_out(self) -> bool:
        return self.judge.is_won or isinstance(self.replay, Solution)

    @property
    def _takes_hints(self) -> bool:
        is_open = self.outcome == "playing" and not (self.judge.is_won or self.watching)
        return is_open and isinstance(self.judge, PuzzleJudge)

    @property
    def _unread_view(self) -> View | None:
        """The view whose rivals may be asked about: as a hint, or once the choice is made."""
        is_allowed = self._takes_hints or self.outcome != "playing" or self.replay
        return self.judge.hidden if is_allowed and not self.rivals else None

    @property
    def _move(self) -> Move | None:
        """With the hands open, the choice whose reason is on show."""
        if watching := self.watching:
            return watching.move
        return None if self.notice or self._doubt() else self.judge.explained

    def _picture(self) -> list[Block]:
        """The two lines where they part. The right one waits until the words have told it."""
        if (move := self._move) is None:
            return []
        picture, names = move.verdict.picture, self.puzzle.names
        picture = picture if move.verdict.remedy or self._is_answer_out else picture.unspoiled()
        voice, watching = voice_for(self.puzzle.learner, len(names), names), self.watching
        chosen = watching.choice if watching else None
        return picture_blocks(picture, voice, chosen=chosen, action="parting")

    def _parted(self, click: Click) -> Replay | None:
        """The line of the parting that a click names, at that trick."""
        if not (self._move and (found := self._move.parting(click))):
            return None
        (line,), step = self._move.replays(found[1:], self._posed.watched), found[0].step
        return replace(line, step=step, came_from=step)

    def _hinting(self, grade: int) -> DecisionTable:
        referee, marks, picture = referee_for(self.puzzle), self.pointing, self.picture
        if not (right := referee.right(self.now)):
            headline, text = "No hint can help.", "Against best play, every choice here fails."
        elif grade < _HINTS:
            headline = ("The count", "The threat")[grade - 1]
            text = referee.hints(self.now)[grade - 1]
            picture = picture or Picture(referee.judge(self.now, right[0]).picture.count)
        else:
            headline, verb = ("The bid", "Bid") if self.now.is_bidding else ("The card", "Play the")
            text, marks = f"{verb} {listed(right, 'or')}.", dict.fromkeys(right, "hint")
        notice: Status = {"tone": "hint", "headline": headline, "text": text}
        return replace(self, hints=grade, notice=notice, pointing=marks, picture=picture)

    def _doubt(self) -> Status | None:
        if not self.discussion or (choice := self._posed.doubted(self.discussion[0])) is None:
            return None
        headline = f"What is wrong with {choice_name(choice)}?"
        return {"tone": "plain", "headline": headline, "text": self.discussion[1]}

    def _buttons(self, *, offers_hints: bool) -> list[Button]:
        if self.aside:
            first = self.replay.headline.lower() if self.replay else "the puzzle"
            return [{"label": f"Back to {first}", "action": "resume"}, RETRY]
        buttons: list[Button] = []
        if self._takes_hints and self.discussion and self._doubt():
            made = click_on(self.discussion[0])
            buttons += [Button(label="Show me", action=made.action, value=made.value, primary=True)]
        if self._takes_hints and offers_hints:
            last = "Hint: the bid" if self.now.is_bidding else "Hint: the card"
            label = ("Hint", "Hint: the threat", last, last)[self.hints]
            buttons.append({"label": label, "action": "hint", "enabled": self.hints < _HINTS})
        is_asked = self._unread_view and (offers_hints or not self._takes_hints)
        return [*buttons, *self.judge.buttons(self.replay), *([WHO_HOLDS] if is_asked else [])]

    def _asides(self) -> tuple[Replay, ...]:
        if self.replay:
            return self.replay.asides
        return () if self.notice else self.judge.asides()

    def _ways(self, picture: list[Block]) -> list[Block]:
        """A button for each line of the reason that nothing else opens."""
        if self.aside:
            return []
        rows = (row for block in picture if block["kind"] == "drawing" for row in block["rows"])
        parted = (self._parted(Click("parting", row.get("value"))) for row in rows)
        shown = [line.moments for line in parted if line]
        ways: list[Button] = [
            {"label": aside.headline, "action": "aside", "value": number}
            for number, aside in enumerate(self._asides())
            if aside.step == 0 or aside.moments not in shown
        ]
        ways += [] if self.notice else self.judge.ways(self.replay)
        return side_roads("See it played", ways)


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


def question(
    puzzle: Puzzle, marks: Marks, frame: Frame, *, live: bool, picture: Picture | None = None
) -> Scene:
    """Only what a puzzle asks, for a choice that is judged later, as in a vote."""
    judge = judge_for(puzzle)
    scene = DecisionTable(judge).scene(frame)
    table = judge.seating.table(judge.ruling().seen, live=live, marks=marks, picture=picture)
    del scene["status"]
    return {**scene, "table": table, "buttons": list(frame.buttons)}
