"""One puzzle on the trainer's table, in one of the ways to practise."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..._activities.puzzle.recorded_play import RecordedPlay
from ..._coach.themes import ALL_THEMES, theme_name
from ..._progress import review_queue
from ..._progress.daily_puzzle import daily_grade, daily_id, printed_day
from ..._progress.grades import Grade, grade_of
from ..._progress.ladder import climb_of, rung_name
from ..._progress.practice import Practice
from ..._progress.rating import rating_of
from ..._progress.record import Record
from ..._progress.store.store import Store
from ..._progress.streak import streak_of
from ..._puzzles.puzzle import Puzzle, bare
from ..._scene.blocks import Block, Button, Figure, paragraph
from ..._scene.clicks import Click
from ..._scene.scene import Scene, extended
from . import rating_panel
from .tiles import analysis_buttons, mode_tabs, share_link, twin_offer


@dataclass(frozen=True, slots=True)
class PracticeTable:
    """A puzzle, with the learner's standing beside it. Begin with `PracticeTable.start`."""

    practice: Practice
    attempting: RecordedPlay
    heading: str
    time: float
    """That of the latest click."""
    counted: bool = False
    """Whether the first go, now that it is over, could move the rating or the streak."""
    change: int | None = None
    """What it did to the rating."""

    @classmethod
    def start(
        cls, practice: Practice, puzzle: Puzzle, store: Store, time: float, subject: str | None
    ) -> PracticeTable:
        """Open a puzzle."""
        attempting = RecordedPlay.start(puzzle, store, practice.recorded_mode, subject=subject)
        heading = practice.name
        if practice.mode == "daily":
            is_todays = puzzle.id == daily_id(time, is_hidden=practice.is_hidden)
            heading += f" · {printed_day(time) if is_todays else 'another day'}"
        elif practice.mode == "ladder":
            heading += f" · {rung_name(climb_of(store.record).ids.index(puzzle.id))}"
        return cls(practice, attempting, heading, time)

    @property
    def record(self) -> Record:
        """The learner's record, with every go at this puzzle."""
        return self.attempting.store.record

    @property
    def first_outcome(self) -> str | None:
        """The first thing that went into the record, which alone can count."""
        return next((attempt.outcome for attempt in self.attempting.written), None)

    @property
    def counts(self) -> bool:
        """Whether the first go can move the rating, or the streak."""
        subject = self.attempting.subject
        if self.first_outcome:
            return self.counted
        if self.practice.mode == "streak":
            return subject not in streak_of(self.record, is_hidden=self.practice.is_hidden).played
        return self.practice.mode == "rated" and not self.record.tried(subject)

    def after(self, click: Click) -> PracticeTable:
        """Pass the click to the puzzle, and note what it does to the rating."""
        counts, before = self.counts, self.record
        attempting = self.attempting.after(click)
        if attempting is self.attempting:
            return self
        then = replace(self, attempting=attempting, time=click.time, counted=counts)
        judged = not self.first_outcome and then.first_outcome not in (None, "hinted")
        if judged and counts and self.practice.mode == "rated":
            is_hidden = self.practice.is_hidden
            was, now = (
                round(rating_of(r, is_hidden=is_hidden).value) for r in (before, self.record)
            )
            return replace(then, change=now - was)
        return then

    def scene(self) -> Scene:
        """The puzzle's scene, with the way on and the learner's standing."""
        attempting, puzzle = self.attempting, self.attempting.puzzle
        solving = attempting.solving
        solved = solving.outcome == "made"
        if not (solved or attempting.deal or self.practice.theme or self.practice.mode == "ladder"):
            # A library puzzle's title may point to its theme.
            solving = replace(solving, puzzle=bare(puzzle))
        scene = solving.scene()
        scene["subtitle"] = self.heading
        if self.practice.mode == "daily" and self._daily_grade.is_solved:
            scene["subtitle"] += " · ✓ Solved"
        scene["address"] = {**self.practice.address, **attempting.address}
        scene["buttons"] = self._buttons(scene["buttons"])
        told = scene["blocks"]
        themes = [
            theme_paragraph(key) for key in puzzle.themes if solved or key == self.practice.theme
        ]
        # While a line is stepped through, its reason comes first.
        first, then = (told, self._standing()) if solving.replay else (self._standing(), told)
        scene["blocks"] = [*first, *then, *themes, *twin_offer(attempting)]
        return extended(scene, footer=[*mode_tabs(self.practice), share_link(attempting)])

    @property
    def is_todays(self) -> bool:
        """Whether this is the puzzle of the day, at the time of the latest click."""
        return self.attempting.subject == daily_id(self.time, is_hidden=self.practice.is_hidden)

    @property
    def _daily_grade(self) -> Grade:
        if self.is_todays:
            return daily_grade(self.record, self.time, is_hidden=self.practice.is_hidden)
        goes = (each for each in self.record.attempts if each.subject == self.attempting.subject)
        return grade_of(each for each in goes if each.mode == self.practice.recorded_mode)

    def _buttons(self, own: list[Button]) -> list[Button]:
        mode, solving = self.practice.mode, self.attempting.solving
        if mode == "streak" and self.counts and not self.first_outcome:
            return [button for button in own if button["action"] != "hint"]
        if mode in ("daily", "link"):
            label = "More puzzles"
        elif mode == "ladder":
            # The note comes when the hand is over, and the way on must not come before it.
            is_early = self.attempting.is_solved and solving.outcome != "made"
            if is_early or self.attempting.subject not in climb_of(self.record).solved:
                return [*own, *analysis_buttons(self.attempting)]
            label = "Next puzzle"
        elif mode == "streak" and self.counts and self.first_outcome != "made":
            label = "New streak"
        else:
            label = "Next puzzle" if self.attempting.has_ended else "Skip"
        primary = solving.outcome == "made" and not solving.replay
        on: Button = {"label": label, "action": "puzzles/next", "primary": primary}
        return [*own, *analysis_buttons(self.attempting), on]

    def _standing(self) -> list[Block]:
        figures, remark = self._stakes()
        rating = self.attempting.puzzle.rating
        if self.attempting.has_ended and rating is not None:
            figures.append({"label": "Puzzle rating", "text": str(rating)})
        blocks: list[Block] = []
        if figures:
            blocks.append({"kind": "figures", "label": "How you stand", "figures": figures})
        if remark:
            blocks.append({"kind": "paragraph", "text": remark, "quiet": not self.first_outcome})
        return blocks

    def _stakes(self) -> tuple[list[Figure], str]:
        outcome = self.first_outcome if self.counts else None
        match self.practice.mode:
            case "rated":
                solved = self.attempting.is_solved
                tried = "You have tried this puzzle before, so it is unrated."
                remark = rating_panel.rated_remark(outcome, solved=solved) if self.counts else tried
                is_hidden = self.practice.is_hidden
                figure = rating_panel.rating_figure(self.record, self.change, is_hidden=is_hidden)
                return [figure], remark
            case "streak":
                streak = streak_of(self.record, is_hidden=self.practice.is_hidden)
                played = "You have just played this puzzle, so it does not count again."
                remark = rating_panel.streak_remark(streak, outcome) if self.counts else played
                return [rating_panel.streak_figure(streak, outcome)], remark
            case "daily":
                return [], rating_panel.daily_remark(self._daily_grade, is_todays=self.is_todays)
            case "review":
                due = len(review_queue.due(self.record, self.time))
                return [{"label": "Reviews due", "text": str(due)}], ""
        return [], ""


def theme_paragraph(key: str) -> Block:
    """Name a theme, with its idea if it is one of ours."""
    if key not in ALL_THEMES:
        return paragraph(f"Theme: {theme_name(key)}")
    return paragraph(ALL_THEMES[key].idea, f"Theme: {ALL_THEMES[key].name}")
