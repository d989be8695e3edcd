"""Solve one puzzle against perfect defence."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ..._coach.review import bid_and_taken
from ..._engine.cards import Card, Choice
from ..._engine.errors import SearchLimitError
from ..._engine.notation import parse_number
from ..._engine.position import Position, after_choice
from ..._puzzles import library
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.referee import Referee, along, choices_between, referee_for
from ..._scene.blocks import Block, Button, paragraph, quiet_note
from ..._scene.clicks import Click
from ..._scene.scene import Outcome, Scene, Status
from ..._scene.table import Marks, Seating
from ..._solver.searches import glance, search_budget
from ..._text.words import counted
from .. import narration
from ..replay import Replay
from . import goal_and_hints
from .rematch import Rematch
from .solution import Solution
from .steps import Step, judged


@dataclass(frozen=True, slots=True)
class PuzzlePlay:
    """A puzzle in progress. Begin with `PuzzlePlay.start`."""

    puzzle: Puzzle
    now: Position
    status: Status
    afterword: str = ""
    """Shown once the puzzle is solved."""
    steps: tuple[Step, ...] = ()
    lead_up: tuple[Position, ...] = ()
    can_finish: bool = False
    hints: int = 0
    """The grade of hint given for this decision."""
    marks: Marks = field(default_factory=dict)
    replay: Replay | None = None
    """A refutation or a solution."""
    aside: Replay | None = None
    """Another of a reason's lines, on show over the rest. It gives nothing away."""
    rematch: Rematch = field(default_factory=Rematch)

    @classmethod
    def start(cls, puzzle: Puzzle, afterword: str = "") -> PuzzlePlay:
        """Sit down at a puzzle."""
        return cls(puzzle, puzzle.position, _opening_status(puzzle), afterword)

    @property
    def mistake(self) -> Step | None:
        """The wrong choice that is on the table, if there is one."""
        return self.steps[-1] if self.steps and not self.steps[-1].verdict.works else None

    @property
    def outcome(self) -> Outcome:
        """How the attempt stands."""
        if self.mistake:
            return "missed"
        if not self.now.is_over:
            return "playing"
        return "made" if self._referee.is_won(self.now) else "missed"

    def after(self, click: Click) -> PuzzlePlay:
        """The next state. A click that makes no sense now gives back this same state."""
        choosing = self.outcome == "playing" and self._watching is None
        match click.action:
            case "aside" if click.value in range(len(asides := self._asides())):
                return self._next(aside=asides[int(click.value)])
            case "resume" if self.aside:
                return self._next(aside=None)
            case "play" if choosing:
                return self._choose(Card(click.value))
            case "bid" if choosing:
                return self._choose(parse_number(click.value, "a bid"))
            case "hint" if choosing and self.hints < len(goal_and_hints.HINT_LABELS):
                status, marks = goal_and_hints.hint(self.puzzle, self.now, self.hints + 1)
                return self._next(status=status, marks=marks, hints=self.hints + 1)
            case "finish" if choosing and self.can_finish:
                return self._arrive(self._referee.played_out(self.now)[1:], self.steps)
            case "undo" if self.steps:
                return self._undo()
            case "retry":
                return self._restart(self.rematch)
            case "rematch" if rematch := self._rematch_on_offer():
                return self._restart(rematch)
            case "show" if self.mistake:
                return self._next(replay=self._refutation(self.mistake), aside=None)
            case "solution":
                return self._next(aside=None)._solution(of_last=click.value == "last")
            case "resume" if self.replay:
                return self._undo() if self.mistake else self._next(replay=None)
        if self._watching and (moved := self._watching.after(click)) is not self._watching:
            return self._next(aside=moved) if self.aside else self._next(replay=moved)
        return self

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        puzzle, watching = self.puzzle, self._watching
        seating = Seating.at_puzzle(puzzle)
        scene: Scene = {
            "title": puzzle.title,
            "outcome": self.outcome,
            "goal": goal_and_hints.goal(puzzle, watching.moments[0] if watching else self.now),
            "buttons": self._buttons(),
            "blocks": self._blocks(seating),
            "footer": [quiet_note(goal_and_hints.opposition(puzzle))],
        }
        if watching:
            scene["table"] = watching.table(seating)
            scene["lead_up"] = watching.lead_up(seating)
            scene["status"] = watching.status(seating)
        else:
            playing = self.outcome == "playing"
            scene["table"] = seating.table(
                self._referee.seen(self.now), live=playing, linger=not playing, marks=self.marks
            )
            scene["lead_up"] = seating.lead_up([*map(self._referee.seen, self.lead_up)])
            scene["status"] = self.status
        return scene

    def _next(self, **changes: Any) -> PuzzlePlay:
        """Change some things. Cards that have already moved do not move again."""
        return replace(self, **{"lead_up": (), **changes})

    def _moved(
        self, now: Position, status: Status, steps: tuple[Step, ...], **more: Any
    ) -> PuzzlePlay:
        """Come to another position, with no hint or replay left over."""
        kept = PuzzlePlay(self.puzzle, now, status, self.afterword, steps, rematch=self.rematch)
        return replace(kept, **more)

    def _restart(self, rematch: Rematch) -> PuzzlePlay:
        start = replace(PuzzlePlay.start(self.puzzle, self.afterword), rematch=rematch)
        if not rematch.script:
            return start
        text = f"The others will defend differently this time. {start.status['text']}"
        return replace(start, status={**start.status, "text": text})

    def _rematch_on_offer(self) -> Rematch | None:
        is_solved = self.outcome == "made" and not self._watching
        return self.rematch.following(self._referee, self.steps) if is_solved else None

    def _choose(self, choice: Choice) -> PuzzlePlay:
        then = after_choice(self.now, choice)
        steps = (*self.steps, judged(self._referee, self.now, choice))
        if (verdict := steps[-1].verdict).works:
            return self._arrive(self.rematch.replies(self._referee, steps), steps)
        status: Status = {"tone": "bad", "headline": verdict.headline, "text": verdict.reason}
        return self._moved(then, status, steps, marks={choice: "bad"})

    def _arrive(self, moments: tuple[Position, ...], steps: tuple[Step, ...]) -> PuzzlePlay:
        """Pass through these moments after a right choice."""
        puzzle, now, verdict = self.puzzle, moments[-1], steps[-1].verdict
        headline, text = verdict.headline, verdict.reason
        can_finish = not now.is_over and self._referee.is_won(now)
        if now.is_over:
            headline = "Bid made!" if puzzle.target is None else "Bid broken!"
            text = bid_and_taken(now, self._watched, puzzle.names)
        elif can_finish:
            text = f"{text} Nothing can go wrong now." if steps[-1].mattered else _PLAIN_SAILING
        status: Status = {"tone": "good", "headline": headline, "text": text}
        return self._moved(now, status, steps, lead_up=moments, can_finish=can_finish)

    def _undo(self) -> PuzzlePlay:
        *steps, last = self.steps
        if not steps:
            return self._restart(self.rematch)
        status, can_finish = _prompt(self.puzzle, last.before), self._referee.is_won(last.before)
        return self._moved(last.before, status, tuple(steps), can_finish=can_finish)

    @property
    def _referee(self) -> Referee:
        return referee_for(self.puzzle)

    @property
    def _watched(self) -> int:
        return self.puzzle.learner if self.puzzle.target is None else self.puzzle.target

    @property
    def _watching(self) -> Replay | None:
        return self.aside or self.replay

    @property
    def _told(self) -> Step | None:
        """The choice whose reason is on the page, outside any replay."""
        if self.outcome == "made":
            keys = (step for step in self.steps if step.mattered and isinstance(step.choice, Card))
            return None if self.afterword else next(keys, None)
        last = self.steps[-1] if self.steps else None
        return last if last and last.verdict.reason in self.status["text"] else None

    def _asides(self) -> tuple[Replay, ...]:
        """The lines of the reason on the page that are free to see and have no other button."""
        if self.replay:
            return self.replay.asides
        if (step := self._told) is None:
            return ()
        is_decided = self.can_finish or self.outcome == "made"
        lines = step.verdict.lines[step is self.mistake :]
        free = (line for line in lines if is_decided or not step.is_right(line))
        return step.replays(free, self._watched)

    def _refutation(self, mistake: Step) -> Replay:
        wrong = (line for line in mistake.verdict.lines if not mistake.is_right(line))
        own, *others = mistake.replays(wrong, self._watched)
        return replace(own, headline="What goes wrong", asides=tuple(others))

    def _solution(self, *, of_last: bool) -> PuzzlePlay:
        """Open the plan at a mistake's remedy, or at the last choice, or else at a right one."""
        step = self.mistake or (self._told if of_last else None)
        if step is None:
            start = self.puzzle.position if self.now.is_over or self.can_finish else self.now
            if right := self._referee.right(start):
                step = judged(self._referee, start, self._planned(start) or right[0])
        if step is None or not (step.verdict.works or step.verdict.remedy):
            return self._next(status=_UNSOLVABLE, replay=None)
        return self._next(replay=Solution.start(self._referee, step, self._watched))

    def _planned(self, turn: Position) -> Choice | None:
        """The card that the last verdict's plan has for this turn, if it is the next one."""
        if not (self.steps and turn == self.now and (last := self.steps[-1]).verdict.line):
            return None
        plan = self._referee.plan(
            last.before, last.choice, along(last.before, last.verdict.line)[-1]
        )
        onward = plan and plan.after(choices_between(last.before, turn)[1:])
        return onward.choice if onward else None

    def _buttons(self) -> list[Button]:
        undo: Button = {"label": "Undo", "action": "undo", "enabled": bool(self.steps)}
        retry: Button = {"label": "Retry", "action": "retry"}
        solution: Button = {"label": "Solution", "action": "solution"}
        resume: Button = {"label": "Back to the puzzle", "action": "resume"}
        if self.aside:
            resume["label"] = "Back to the first line" if self.replay else resume["label"]
            return [*self.aside.buttons(), resume, retry]
        if self.replay:
            return [*self.replay.buttons(), undo if self.mistake else resume, retry]
        if self.mistake:
            return [{"label": "Show me", "action": "show", "primary": True}, undo, retry, solution]
        if self.now.is_over:
            again: Button = {"label": "Try another defence", "action": "rematch"}
            return [*([again] if self._rematch_on_offer() else []), undo, retry, solution]
        retry["enabled"] = bool(self.steps)
        if self.can_finish:
            return [{"label": "Finish the hand", "action": "finish", "primary": True}, undo, retry]
        return [goal_and_hints.hint_button(self.now, self.hints), undo, retry, solution]

    def _ways_to_lines(self) -> list[Button]:
        """A button for each line of the reason that the main buttons do not open."""
        if self.aside:
            return []
        ways: list[Button] = [
            {"label": aside.headline, "action": "aside", "value": number}
            for number, aside in enumerate(self._asides())
        ]
        step = self._told
        if self.replay:
            if step and step.verdict.remedy and self.replay.moments[1] == self.now:
                ways.append({"label": "Solution", "action": "solution"})
        elif step and step.verdict.lines and self.outcome == "playing" and not self.can_finish:
            label = f"Solution from {narration.line_name(step.verdict.lines[0])}"
            ways.append({"label": label, "action": "solution", "value": "last"})
        return ways

    def _blocks(self, seating: Seating) -> list[Block]:
        blocks: list[Block] = []
        if self._watching:
            blocks += [*self._watching.blocks(seating), paragraph(self._watching.reason, "Why")]
        elif self.outcome == "made" and self.afterword:
            blocks.append(paragraph(self.afterword, "The idea"))
        elif self.outcome == "made" and (key := self._told):
            heading = f"Why the {key.choice} worked"
            blocks.append(paragraph(key.verdict.reason, heading))
        if ways := self._ways_to_lines():
            blocks.append({"kind": "choices", "label": "See it played", "buttons": ways})
        if self.outcome == "made" and not self._watching:
            blocks += goal_and_hints.real_table_warning(self.puzzle)
        # A library puzzle's note tells its answer.
        if self.puzzle.note and (self.outcome == "made" or not library.listing(self.puzzle.id)):
            blocks.append(paragraph(self.puzzle.note))
        return blocks


_PLAIN_SAILING = "Nothing can go wrong now. Play on, or let the hand finish itself."
_UNSOLVABLE: Status = {
    "tone": "plain",
    "headline": "This puzzle has no solution.",
    "text": "Against best play, every choice fails. Try one to see how.",
}


def _opening_status(puzzle: Puzzle) -> Status:
    right = None
    with suppress(SearchLimitError), search_budget(glance()):
        right = referee_for(puzzle).right(puzzle.position)
    if right == ():
        return _UNSOLVABLE
    status = _prompt(puzzle, puzzle.position)
    if right is None:
        status["text"] += " This deal is big: it may have no solution, and a verdict may be slow."
    return status


def _prompt(puzzle: Puzzle, now: Position) -> Status:
    if now.is_bidding:
        text = f"Choose how many of the {counted(now.cards, 'trick')} you will take."
        return {"tone": "plain", "headline": "Your bid.", "text": text}
    if not now.trick:
        return {"tone": "plain", "headline": "Your lead.", "text": "Choose any card."}
    text = narration.to_follow(now, puzzle.names)
    return {"tone": "plain", "headline": "Your turn.", "text": text}
