"""Write a lesson's named exercise into the learner's record."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Protocol, Self, runtime_checkable

from ..._classroom.results import taken_up
from ..._configuration import inherited
from ..._engine.errors import OhHellError, quoted
from ..._progress.course import LESSON, finished
from ..._progress.record import Attempt, Record
from ..._progress.store.store import Store
from ..._scene.activity import Next, Step, Write, as_step
from ..._scene.blocks import Block, Tile
from ..._scene.clicks import Click, Signal
from ..._scene.scene import Outcome, Scene, extended
from ..._text.names import one_line
from ..lab.code_check import CodeExercise

DONE_BEFORE = "✓ Done before"
GIVE_UP = "give-up"
"""The action of a learner who wants to read on without answering."""
_PART = "part"
_DASHBOARD = "dashboard.ipynb"
_Parts = dict[str, tuple[str, ...]]
"""By exercise: the parts that have been solved."""
_Outcomes = dict[str, frozenset[str]]


class Task(Protocol):
    """An activity that can be got wrong, and finished."""

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""

    @property
    def is_done(self) -> bool:
        """Whether the learner has done all that it asks."""

    def scene(self) -> Scene:
        """Describe the page as it should look now."""

    def after(self, click: Click) -> Next[Self]:
        """The next state."""


@runtime_checkable
class InParts(Task, Protocol):
    """A task of several puzzles or questions, as a dataclass that has the field `solved`."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def solved(self) -> frozenset[str | int]:
        """The name or the place of each part that is done."""

    @property
    def tried(self) -> frozenset[str | int]:
        """Those that have had an answer in this sitting, or whose solution was opened."""

    @property
    def count(self) -> int:
        """How many it asks for."""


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
        earlier, task = self.store.record.summary(_outcomes).get(self.name or "", ()), self.task
        had = {*earlier, *(attempt.outcome for attempt in self.written)}
        goes_on = task.count > 1 if isinstance(task, InParts) else isinstance(task, CodeExercise)
        return "made" in had or "shown" in had or ("missed" in had and not goes_on)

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
            yield from (attempt(_PART, part) for part in _parts_of(task) - _parts_of(self.task))
        if task.outcome == "missed" and "missed" not in outcomes:
            yield attempt("missed")
        is_looked_up = task.outcome == "playing" and _is_answered(task) and not self.is_answered
        if (click.action == GIVE_UP or is_looked_up) and not self.is_on_record:
            yield attempt("shown")

    def _refreshed(self) -> Exercise:
        """Take in the parts that were done elsewhere. Another learner starts the task again."""
        record, exercise = self.store.record, self
        if (learner := self.store.profile.id) != self.learner:
            exercise = replace(self, task=self.untouched, learner=learner, written=())
            exercise = replace(exercise, is_answered=False)
        if not self.name or self.name in finished(record):
            return exercise
        task = _resumed(exercise.task, record.summary(_parts).get(self.name, ()))
        return exercise if task == exercise.task else replace(exercise, task=task)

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
    if isinstance(task, InParts):
        return len(task.tried | task.solved) >= task.count
    return task.outcome != "playing"


def _outcomes(earlier: _Outcomes | None, attempts: Sequence[Attempt]) -> _Outcomes:
    found = dict(earlier or {})
    for each in attempts:
        if each.kind == LESSON:
            found[each.subject] = found.get(each.subject, frozenset()) | {each.outcome}
    return found


def _parts_of(task: Task) -> set[str]:
    """As a record has them: a place has a "#" before it, since a name may be all digits too."""
    solved = task.solved if isinstance(task, InParts) else ()
    return {f"#{part}" if isinstance(part, int) else part for part in solved}


def _resumed(task: Task, parts: Sequence[str]) -> Task:
    """With the parts that were solved earlier, short of the last: only a click records a finish."""
    for part in parts:
        if isinstance(task, InParts):
            solved = int(part[1:]) if re.fullmatch("#[0-9]{1,9}", part) else part
            further = replace(task, solved=task.solved | {solved})
            task = task if further.is_done else further
    return task


def _parts(earlier: _Parts | None, attempts: Sequence[Attempt]) -> _Parts:
    parts = dict(earlier or {})
    for each in attempts:
        if each.kind == LESSON and each.outcome == _PART:
            parts[each.subject] = parts.get(each.subject, ()) + each.choices
    return parts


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
    return [{"kind": "tiles", "label": "Back to the list", "tiles": [tile]}]
