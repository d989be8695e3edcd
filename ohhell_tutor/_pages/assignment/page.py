"""The dashboard's assignment page: open one, give a name, work, and hand in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..._activities.puzzle.playlist import Playlist
from ..._classroom.assignments import (
    Assignment,
    assignment_from_link,
    assignment_link,
    read_assignment,
)
from ..._classroom.results import (
    SUFFIX,
    Results,
    dump_results,
    has_taken_up,
    is_results,
    read_results,
    taken_up,
    with_download,
    with_opening,
    work_on,
)
from ..._engine.errors import OhHellError
from ..._progress.profiles import file_label, read_name
from ..._progress.record import Attempt, Record
from ..._progress.store.store import Store
from ..._puzzles.formats.text_files import decode, shown
from ..._room.room import Visitor
from ..._scene.activity import Next, as_step
from ..._scene.blocks import quiet_note
from ..._scene.clicks import Click, Signal, form_values, uploaded_files
from ..._scene.scene import Download, Scene, Status
from ..._text.words import counted
from ..lessons import Shelf
from . import screens
from .checklist import LIST, Checklist

_TITLE_IN_FILE_NAME = 30
_TRIAL = "This browser is the teacher's, so nothing done in it joins the live results."


@dataclass(frozen=True, slots=True)
class AssignmentPage:
    """A learner's name is their profile, so those who share a computer stay apart."""

    store: Store
    shelf: Shelf
    assignment: Assignment | None = None
    visitor: Visitor | None = None
    """In a room, work is handed in as it is done."""
    task: str = ""
    """The list, or a puzzle's number. A teacher's link has none, and so always asks for a name."""
    sittings: Mapping[str, Playlist] = field(default_factory=dict)
    """By task. A go that is left half-way goes on, with its hints still counted."""
    guest_work: tuple[Attempt, ...] = ()
    """What the guest had done of the assignment when a name was given, until it is claimed."""
    typed: str = ""
    error: str = ""
    notice: Status | None = None
    download: Download | None = None

    @property
    def record(self) -> Record:
        """That of whoever is playing."""
        return self.store.record

    def after(self, click: Click) -> Next[AssignmentPage]:
        """The next state. A click that makes no sense now gives back this same state."""
        step = as_step(self._after(click))
        page = step.state
        if page.visitor and page.assignment and page._is_working and not page.visitor.is_teacher:
            learner = page.visitor.learner(page.store)
            page.visitor.room.results.hand_in(learner, page.record, page.assignment, click.time)
        return step

    def _after(self, click: Click) -> Next[AssignmentPage]:
        match click.action:
            case Signal.OPEN if isinstance(click.value, dict):
                return self._opened(click.value, click.time)
            case "assignment/upload":
                try:
                    return self._uploaded(*uploaded_files(click, screens.MAX_UPLOAD)[0], click.time)
                except OhHellError as error:
                    return self._refusing("That file did not open.", error)
            case "assignment/paste" | "assignment/name":
                return self._answered(click)
            case "assignment/resume" if self.record.profile:
                return self._begun(self.record.profile, click.time)
        if not (self.assignment and self._is_working):
            return self
        match click.action:
            case "assignment/task" if isinstance(click.value, str):
                return self._next(task=click.value)._seated()
            case "assignment/bring" if self.guest_work:
                self.store.add(*self.guest_work)
                return self._next(guest_work=())
            case "assignment/decline" if self.guest_work:
                return self._next(guest_work=())
            case "assignment/leave":
                return self._next(task="")
            case "assignment/download":
                return self._handed_in(self.assignment, click.time)
        before = self.sittings.get(self.task)
        if before is None:
            return self
        return as_step(before.after(click)).then(
            lambda play: (
                self if play is before else self._next(sittings={**self.sittings, self.task: play})
            )
        )

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        scene = self._screen()
        if self.assignment:
            scene["address"] = {"assignment": assignment_link(self.assignment)}
            if self._is_working:
                scene["address"]["task"] = self.task
        if self.visitor and self.visitor.is_teacher:
            scene["ask"] = [quiet_note(_TRIAL), *scene.get("ask", [])]
        if self.notice:
            scene["status"] = self.notice
        if self.download:
            scene["download"] = self.download
        return scene

    def _screen(self) -> Scene:
        if not self.assignment:
            return screens.finding(self.typed, self.error)
        is_live, name = self.visitor is not None, self.record.profile
        if not self._is_working:
            return screens.naming(self.assignment, name, self.typed, self.error, is_live=is_live)
        if self._unclaimed:
            return screens.offering(self.assignment, name, self._unclaimed)
        if sitting := self.sittings.get(self.task):
            return sitting.scene()
        return screens.listing(Checklist(self.assignment, self.record, is_live), self.shelf)

    @property
    def _is_working(self) -> bool:
        return bool(self.task and self.assignment and has_taken_up(self.record, self.assignment))

    @property
    def _unclaimed(self) -> tuple[Attempt, ...]:
        return Record("", self.guest_work).beyond(self.record) if self.guest_work else ()

    def _refusing(self, headline: str, error: OhHellError) -> AssignmentPage:
        return self._next(notice={"tone": "bad", "headline": headline, "text": str(error)})

    def _next(self, **changes: Any) -> AssignmentPage:
        """Change some things. What was said or sent about the last click is dropped."""
        quiet = replace(self, typed="", error="", notice=None, download=None)
        return replace(quiet, **changes)

    def _showing(self, assignment: Assignment | None, task: str = "") -> AssignmentPage:
        page = self if assignment == self.assignment else replace(self, sittings={}, guest_work=())
        return page._next(assignment=assignment, task=task)

    def _seated(self) -> AssignmentPage:
        """Put the task's puzzle on the table. A task that is no puzzle's number is the list."""
        if not (self.assignment and self.task):
            return self
        puzzles = {str(n): puzzle for n, puzzle in enumerate(self.assignment.puzzles, start=1)}
        if self.task not in puzzles:
            return replace(self, task=LIST)
        source = screens.Assigned(self.assignment, int(self.task), self.visitor is not None)
        sitting = self.sittings.get(self.task) or Playlist.at(
            source, self.store, puzzles[self.task]
        )
        return replace(self, sittings={**self.sittings, self.task: sitting})

    def _opened(self, address: Mapping[str, str], time: float) -> AssignmentPage:
        task, latest = address.get("task", ""), next(iter(taken_up(self.record)), None)
        assignment = (latest or self.assignment) if task else (self.assignment or latest)
        try:
            if "assignment" in address:
                assignment = assignment_from_link(address["assignment"])
        except OhHellError as error:
            return self._showing(None)._refusing("That link did not open.", error)
        page = self._showing(assignment, task)
        return page._begun(self.record.profile, time) if page._is_working else page

    def _answered(self, click: Click) -> AssignmentPage:
        key = "name" if click.action == "assignment/name" else "link"
        typed = str(form_values(click).get(key, ""))
        try:
            if key == "link":
                return self._showing(assignment_from_link(typed))
            if name := read_name(typed):
                return self._begun(name, click.time)
            raise OhHellError("Type your own name, so that your teacher knows whose work this is.")
        except OhHellError as error:
            return self._next(typed=typed, error=str(error))

    def _begun(self, name: str, time: float) -> AssignmentPage:
        """Put this learner's name to the assignment. They inherit no half-played puzzle."""
        if not self.assignment:
            return self
        before, page = self.record, self._next(task=self.task or LIST)
        self.store.choose(name)
        self.store.save(with_opening(self.record, self.assignment, time))
        if self.record.profile != before.profile:
            work = () if before.profile else work_on(self.assignment, before)
            page = replace(page, sittings={}, guest_work=work)
        return page._seated()

    def _uploaded(self, source: str, data: bytes, time: float) -> AssignmentPage:
        given = decode(data, shown(source))
        if not is_results(given) and not source.lower().endswith(SUFFIX):
            return self._showing(read_assignment(given, source))
        results = read_results(given, source)
        page = self._showing(results.assignment)._begun(results.name, time)
        self.store.save(with_download(self.record.adding(*results.attempts), results))
        text = f"The file holds {counted(len(results.attempts), 'attempt')}. Nothing was replaced."
        notice = {"tone": "good", "headline": f"{results.name}'s work is here.", "text": text}
        return page._next(notice=notice)

    def _handed_in(self, assignment: Assignment, time: float) -> AssignmentPage:
        name = self.record.profile
        results = Results(name, assignment, work_on(assignment, self.record), time)
        label = file_label(f"{name} {assignment.title[:_TITLE_IN_FILE_NAME]} results")
        file = {"name": label + SUFFIX, "text": dump_results(results), "type": "application/json"}
        self.store.save(with_download(self.record, results))
        return self._next(download=file)._seated()
