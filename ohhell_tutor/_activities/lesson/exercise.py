"""Write a lesson's named exercise into the learner's record."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Protocol, Self

from ..._classroom.results import taken_up
from ..._configuration import inherited
from ..._engine.errors import OhHellError, quoted
from ..._progress.course import LESSON, finished
from ..._progress.record import Attempt, Record
from ..._progress.store.store import Store
from ..._scene.activity import Activity, Next, Step, Write, as_step
from ..._scene.blocks import Block, Tile, tile_menus
from ..._scene.clicks import Click, Signal
from ..._scene.scene import Outcome, Scene, extended
from ..._text.names import one_line
from ..puzzle.playlist import Playlist
from .code_check import CodeExercise
from .drills.drill import DrillRun

DONE_BEFORE = "✓ Done before"
GIVE_UP = "give-up"
"""The action of a learner who wants to read on without answering."""
_PART = "part"
_DASHBOARD = "dashboard.ipynb"
_InParts = Playlist | DrillRun
"""A task of `count` puzzles or questions, which names those `solved` and `tried` so far."""


class Task(Activity, Protocol):
    """An activity that can be got wrong, and finished."""

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""

    @property
    def is_done(self) -> bool:
        """Whether the learner has done all that it asks."""

    def after(self, click: Click) -> Next[Self]:
        """The next state."""


def check_name(name: object) -> str:
    """Insist on a lesson's name and an exercise's, with a slash between."""
    if isinstance(name, str) and name == one_line(name) and re.fullmatch("[^/]+/[^/]+", name):
        return name
    raise OhHellError(
        f"{quoted(name)} cannot name an exercise. Give the notebook's name, a slash and a word, "
        'like name="my-lesson/first".'
    )


@dataclass(frozen=True, slots=True)
class Exercise:
    """A task that records its first miss, each part and its finish, if it has a name."""

    name: str | None
    task: Task
    untouched: Task
    """The task as it began, for whoever plays next."""
    store: Store
    learner: str
    """Whose go this is."""
    written: tuple[Attempt, ...] = ()
    """What this sitting has added to the record."""
    assignment_list: str | None = None
    """In a lab, the address that leads back to an assignment."""
    is_answered: bool = False
    """Whether it was answered or given up in this sitting. Undo and Retry do not take that back."""

    @classmethod
    def start(cls, task: Task, name: str | None, store: Store) -> Exercise:
        """Check the name as its author typed it."""
        name = None if name is None else check_name(name)
        back = _list_address() if name and name.startswith("lab-") else None
        return cls(name, task, task, store, store.profile.id, assignment_list=back)._refreshed()

    def after(self, click: Click) -> Next[Exercise]:
        """Pass the click to the task, and write down what came of it."""
        if click.action == Signal.REFRESH:
            return self._refreshed()
        step = as_step(self.task.after(click))
        task = step.state
        is_answered = self.is_answered or click.action == GIVE_UP or _is_answered(task)
        if task is self.task and is_answered == self.is_answered and not step.effects:
            return self
        news = tuple(self._news(task, click))
        exercise = replace(self, task=task, written=self.written + news, is_answered=is_answered)
        return Step(exercise, *step.effects, Write(news))

    @property
    def is_on_record(self) -> bool:
        """Whether the record says that it has been answered or given up."""
        had, task = {each.outcome for each in (*self._recorded, *self.written)}, self.task
        goes_on = task.count > 1 if isinstance(task, _InParts) else isinstance(task, CodeExercise)
        return "made" in had or "shown" in had or ("missed" in had and not goes_on)

    @property
    def _recorded(self) -> list[Attempt]:
        attempts = self.store.record.attempts_at(self.name) if self.name else ()
        return [each for each in attempts if each.kind == LESSON]

    def _news(self, task: Task, click: Click) -> Iterator[Attempt]:
        name, record = self.name, self.store.record
        outcomes = {attempt.outcome for attempt in self.written}
        if name is None or "made" in outcomes:
            return

        def attempt(outcome: str, *parts: str) -> Attempt:
            id = record.next_id(click.time, click.seed, " ".join((name, outcome, *parts)))
            return Attempt(id, click.time, LESSON, name, LESSON, outcome, parts)

        if task.is_done:
            yield attempt("made")
            return
        if name not in finished(record):
            yield from (attempt(_PART, part) for part in _solved(task) - _solved(self.task))
        if task.outcome == "missed" and "missed" not in outcomes:
            yield attempt("missed")
        is_looked_up = task.outcome == "playing" and _is_answered(task) and not self.is_answered
        if (click.action == GIVE_UP or is_looked_up) and not self.is_on_record:
            yield attempt("shown")

    def _refreshed(self) -> Exercise:
        """Take in the parts that were done elsewhere. Another learner starts the task again."""
        if self.store.profile.id != self.learner:
            return Exercise.start(self.untouched, self.name, self.store)
        task = self.task
        if not isinstance(task, _InParts) or self.name in finished(self.store.record):
            return self
        parts = (each.choices for each in self._recorded if each.outcome == _PART)
        for part in chain.from_iterable(parts):
            further = replace(task, solved=task.solved | {part})
            task = task if further.is_done else further  # Only a click records a finish.
        return self if task == self.task else replace(self, task=task)

    def scene(self) -> Scene:
        """The task's scene. One that was done earlier says so, and keeps its answer back."""
        scene = self.task.scene()
        scene["answered"] = self.is_answered or self.is_on_record
        first = finished(self.store.record).get(self.name or "")
        if first and all(attempt.id != first for attempt in self.written):
            scene["subtitle"] = " · ".join(filter(None, (DONE_BEFORE, scene.get("subtitle"))))
        if self.name and self.assignment_list:
            back = _way_back(self.assignment_list, self.name.partition("/")[0], self.store.record)
            return extended(scene, footer=back)
        return scene


def _is_answered(task: Task) -> bool:
    """Whether all that it asks has had an answer, right or wrong. Code is mended until it works."""
    if isinstance(task, CodeExercise):
        return task.is_done or "solution" in task.shown
    if isinstance(task, _InParts):
        return len(task.tried | task.solved) >= task.count
    return task.outcome != "playing"


def _solved(task: Task) -> frozenset[str]:
    return task.solved if isinstance(task, _InParts) else frozenset()


def _list_address() -> str | None:
    """The assignment's list, if this notebook's server has the dashboard, as a hub or Binder has.

    No other server links from the list to a lab, so there the list is still open in its own tab.
    """
    if not Path("..", _DASHBOARD).is_file():
        return None
    base = inherited("JUPYTERHUB_SERVICE_PREFIX") or "/"
    return f"{base}voila/render/{_DASHBOARD}?page=assignment&task=list"


def _way_back(address: str, lab: str, record: Record) -> list[Block]:
    """A link to the list, if the learner's present assignment sets this lab."""
    present = next(iter(taken_up(record)), None)
    if present is None or lab not in present.lessons:
        return []
    tile: Tile = {"label": "My assignment", "text": present.title, "href": address}
    return tile_menus({"Back to the list": [tile]})
