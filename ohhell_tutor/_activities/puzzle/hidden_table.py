"""Solve a puzzle with the hands hidden: one choice, then the figures and one layout to play out."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..._engine.cards import Card, Choice
from ..._engine.notation import parse_number
from ..._engine.position import Position, after_choice
from ..._puzzles.puzzle import CERTAIN, Puzzle, best_of, odds_of
from ..._puzzles.referee import referee_for
from ..._scene.blocks import Block, Button, Cell, paragraph, quiet_note
from ..._scene.clicks import Click
from ..._scene.scene import Outcome, Scene, Status
from ..._scene.table import Marks, Seating
from ..._text.words import in_percent
from ..game import commentary, panels
from ..hints_and_advice import label, named
from ..replay import Replay
from . import goal_and_hints

_ONE_OF_MANY = (
    "The hands now face up are one layout of many that fit what you saw. Go by the figures: a "
    "wrong choice that happens to work here is still wrong."
)


@dataclass(frozen=True, slots=True)
class HiddenPlay:
    """No other hand reaches the scene until the learner has chosen, or asked for the solution."""

    puzzle: Puzzle
    afterword: str = ""
    """Shown once the puzzle is solved."""
    chosen: Choice | None = None
    hints: int = 0
    replay: Replay | None = None

    @property
    def now(self) -> Position:
        """The deal, after the learner's choice if there is one."""
        start = self.puzzle.position
        return start if self.chosen is None else after_choice(start, self.chosen)

    @property
    def outcome(self) -> Outcome:
        """How the attempt stands."""
        if self.chosen is None:
            return "playing"
        return "made" if self.chosen in self.puzzle.right else "missed"

    def after(self, click: Click) -> HiddenPlay:
        """The next state. A click that makes no sense now gives back this same state."""
        choosing = self.chosen is None and self.replay is None
        match click.action:
            case "play" | "bid" if choosing:
                is_bid = click.action == "bid"
                choice = parse_number(click.value, "a bid") if is_bid else Card(click.value)
                after_choice(self.puzzle.position, choice)  # It says why a choice is not legal.
                return replace(self, chosen=choice)
            case "hint" if choosing and self.hints < len(goal_and_hints.HINT_LABELS):
                return replace(self, hints=self.hints + 1)
            case "solution" if choosing:
                return replace(self, replay=self._played_out(self._best))
            case "show" if not choosing and click.value in range(len(self._shown)):
                return replace(self, replay=self._played_out(self._shown[int(click.value)]))
            case "retry" if not choosing:
                return HiddenPlay(self.puzzle, self.afterword)
        if self.replay and (moved := self.replay.after(click)) is not self.replay:
            return replace(self, replay=moved)
        return self

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        puzzle = self.puzzle
        view, seating = puzzle.view, Seating(puzzle.names, puzzle.learner, (puzzle.learner,))
        assert view
        scene: Scene = {
            "title": puzzle.title,
            "outcome": self.outcome,
            "goal": commentary.goal(view),
            "buttons": self._buttons(),
            "footer": [quiet_note(goal_and_hints.opposition(puzzle))],
        }
        history = panels.tricks_so_far(view, puzzle.names)
        if self.replay:
            scene["table"] = self.replay.table(seating)
            scene["lead_up"] = self.replay.lead_up(seating)
            scene["status"] = self.replay.status(seating)
            scene["blocks"] = [paragraph(self.replay.reason, "Why"), *self._evidence(), *history]
        elif self.chosen is None:
            status = commentary.prompt(view, puzzle.names)
            marks: Marks = {}
            if self.hints:
                status, marks = goal_and_hints.hint(puzzle, puzzle.position, self.hints)
            scene["table"] = seating.table(view, live=True, marks=marks)
            scene["status"], scene["blocks"] = status, history
        else:
            marks = self._marks(self.chosen)
            scene["table"] = seating.table(self.now, linger=True, marks=marks)
            scene["status"], scene["blocks"] = (
                self._verdict(self.chosen),
                self._evidence() + history,
            )
            if self.outcome == "made" and self.afterword:
                scene["blocks"].insert(0, paragraph(self.afterword, "The idea"))
        if puzzle.note and self.outcome == "made":
            scene["blocks"].append(paragraph(puzzle.note))
        return scene

    @property
    def _best(self) -> Choice:
        return best_of(odds_of(self.puzzle)).choice

    @property
    def _shown(self) -> tuple[Choice, ...]:
        """The learner's choice or else the best, and then one with the other verdict."""
        own, right = self._best if self.chosen is None else self.chosen, self.puzzle.right
        wrong = [choice for choice in self.puzzle.chances if choice not in right]
        return (own, *wrong[:1]) if own in right else (own, self._best)

    def _marks(self, choice: Choice) -> Marks:
        return {choice: "good" if choice in self.puzzle.right else "bad"}

    def _verdict(self, choice: Choice) -> Status:
        verdict = referee_for(self.puzzle).judge(self.puzzle.position, choice)
        headline, text = verdict.headline, verdict.reason
        return {"tone": "good" if verdict.works else "bad", "headline": headline, "text": text}

    def _played_out(self, choice: Choice) -> Replay:
        start, told = self.puzzle.position, self._verdict(self._shown[0])
        moments = (start, *referee_for(self.puzzle).played_out(after_choice(start, choice)))
        headline, reason = f"After {_name(choice)}", f"{told['headline']} {told['text']}"
        return Replay(moments, headline, reason, self.puzzle.learner, self._marks(choice))

    def _buttons(self) -> list[Button]:
        retry: Button = {"label": "Retry", "action": "retry"}
        if self.replay:
            return [*self.replay.buttons(), retry]
        if self.chosen is not None:
            return [retry]
        hint = goal_and_hints.hint_button(self.puzzle.position, self.hints)
        return [hint, {"label": "Solution", "action": "solution"}]

    def _evidence(self) -> list[Block]:
        """The ways to play the layout out, and the figures that count."""
        watched = self.replay.headline if self.replay else ""
        ways: list[Button] = [
            {"label": f"Play out {_name(choice)}", "action": "show", "value": number}
            for number, choice in enumerate(self._shown)
            if watched != f"After {_name(choice)}"
        ]
        rows: list[list[Cell]] = []
        for choice, makes, _ in sorted(odds_of(self.puzzle), key=lambda each: -each.makes):
            name: Cell = {"text": label(choice), "note": "chosen" * (choice == self.chosen)}
            chance: Cell = {"text": in_percent(makes / CERTAIN, is_certain=makes == CERTAIN)}
            chance |= {"bar": makes / CERTAIN, "note": "certain" * (makes == CERTAIN)}
            rows.append(
                [name, {**chance, "mark": "good"} if choice in self.puzzle.right else chance]
            )
        head = ["Choice", "Makes the bid"]
        return [
            {"kind": "choices", "label": "On this layout", "buttons": ways},
            quiet_note(_ONE_OF_MANY),
            {"kind": "grid", "label": "Over all the layouts", "head": head, "rows": rows},
        ]


def _name(choice: Choice) -> str:
    text = named([choice])
    return text[0].lower() + text[1:]
