"""The dashboard's assignment page: open one, give a name, work, and hand in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..._activities.puzzle.playlist import Playlist
from ..._classroom import assignments, results
from ..._classroom.assignments import Assignment
from ..._classroom.results import Results
from ..._engine.errors import OhHellError
from ..._progress.profiles import file_label, profile_key
from ..._progress.record import Attempt, Record
from ..._progress.store.store import Store
from ..._puzzles.formats.text_files import decode, shown
from ..._room.room import Visitor
from ..._scene.activity import Download, Next, PlayAs, Show, Step, Write, as_step
from ..._scene.blocks import quiet_note
from ..._scene.clicks import Click, Signal, uploaded_files
from ..._scene.form import Form
from ..._scene.scene import Scene, Status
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
    """What the guest had done of the assignment when a name was given, until it is offered."""
    refused: Form | None = None
    """The link or the name as it was typed, with what is wrong with it."""
    notice: Status | None = None

    def after(self, click: Click) -> Next[AssignmentPage]:
        page, record = replace(self, refused=None, notice=None), self.store.record
        match click.action, self.assignment:
            case Signal.OPEN, _ if isinstance(click.value, dict):
                return page._opened(click.value, click.time)
            case "assignment/upload", _:
                try:
                    return page._uploaded(*uploaded_files(click, screens.MAX_UPLOAD)[0], click.time)
                except OhHellError as error:
                    return page._refusing("That file did not open.", error)
            case "assignment/paste" | "assignment/name", _:
                return page._answered(click)
            case "assignment/resume", Assignment() as assignment if record.profile:
                return page._begun(assignment, record.profile, click.time)
        if not (self.assignment and self._is_working):
            return self
        match click.action:
            case Signal.REFRESH:
                return self._refreshed(self.assignment, click.time)
            case "assignment/task" if isinstance(click.value, str):
                return page._showing(self.assignment, click.value)
            case "assignment/leave":
                return replace(page, task="")
            case "assignment/download":
                return page._downloading(self.assignment, click.time)
        if not (sitting := self._sitting(self.assignment)):
            return self
        step = as_step(sitting.after(click))
        if step.state is sitting:
            return Step(self, *step.effects)
        return step.then(lambda play: replace(page, sittings={**self.sittings, self.task: play}))

    def scene(self) -> Scene:
        scene = self._screen()
        if self.assignment:
            scene["address"] = {"assignment": assignments.assignment_link(self.assignment)}
            if self._is_working:
                scene["address"]["task"] = self.task
        if self.visitor and self.visitor.is_teacher:
            scene["ask"] = [quiet_note(_TRIAL), *scene.get("ask", [])]
        return {**scene, "status": self.notice} if self.notice else scene

    def _screen(self) -> Scene:
        if not self.assignment:
            return screens.finding(self._form)
        is_live, record = self.visitor is not None, self.store.record
        if not self._is_working:
            return screens.naming(self.assignment, record.profile, self._form, is_live=is_live)
        if sitting := self._sitting(self.assignment):
            return sitting.scene()
        return screens.listing(Checklist(self.assignment, record, is_live), self.shelf)

    @property
    def _form(self) -> Form:
        return self.refused or (screens.NAME_FORM if self.assignment else screens.LINK_FORM)

    @property
    def _is_working(self) -> bool:
        record = self.store.record
        return bool(self.task and self.assignment and results.has_taken_up(record, self.assignment))

    def _sitting(self, assignment: Assignment) -> Playlist | None:
        if self.task == LIST or self.task in self.sittings:
            return self.sittings.get(self.task)
        source = screens.Assigned(assignment, int(self.task), self.visitor is not None)
        return Playlist.at(source, self.store, assignment.puzzles[source.number - 1])

    def _refusing(self, headline: str, error: OhHellError) -> AssignmentPage:
        return replace(self, notice={"tone": "bad", "headline": headline, "text": str(error)})

    def _showing(self, assignment: Assignment | None, task: str = "") -> AssignmentPage:
        """A task that is no puzzle's number is the list."""
        numbers = map(str, range(1, len(assignment.puzzles) + 1)) if assignment else ()
        task = task if task in ("", *numbers) else LIST
        sittings = self.sittings if assignment == self.assignment else {}
        return replace(self, assignment=assignment, task=task, sittings=sittings)

    def _opened(self, address: Mapping[str, str], time: float) -> Next[AssignmentPage]:
        record = self.store.record
        task, latest = address.get("task", ""), next(iter(results.taken_up(record)), None)
        assignment = (latest or self.assignment) if task else (self.assignment or latest)
        try:
            if "assignment" in address:
                assignment = assignments.assignment_from_link(address["assignment"])
        except OhHellError as error:
            return self._showing(None)._refusing("That link did not open.", error)
        page = self._showing(assignment, task)
        if assignment and page._is_working:
            return page._begun(assignment, record.profile, time)
        return page

    def _answered(self, click: Click) -> Next[AssignmentPage]:
        form = self._form.filled(click)
        try:
            typed = form.values()
        except OhHellError as error:
            return replace(self, refused=form.refusing(error))
        if self.assignment:
            return self._begun(self.assignment, typed["name"], click.time)
        return self._showing(typed["link"])

    def _begun(self, assignment: Assignment, name: str, time: float) -> Step[AssignmentPage]:
        """Put this learner's name to the assignment. They inherit no half-played puzzle."""
        record, page = self.store.record, replace(self, task=self.task or LIST)
        if profile_key(name) != profile_key(record.profile):
            work = () if record.profile else results.work_on(assignment, record)
            record, page = Record(name), replace(page, sittings={}, guest_work=work)
        return Step(page, PlayAs(results.with_opening(record, assignment, time)))

    def _refreshed(self, assignment: Assignment, time: float) -> Next[AssignmentPage]:
        """The record is now that of whoever gave their name, with their last click in it."""
        record, visitor = self.store.record, self.visitor
        if visitor and not visitor.is_teacher:
            visitor.room.results.hand_in(visitor.learner(self.store), record, assignment, time)
        page = replace(self, guest_work=())
        if unclaimed := Record("", self.guest_work).beyond(record):
            return Step(page, Show(screens.offering(assignment, record.profile, unclaimed)))
        return page

    def _uploaded(self, source: str, data: bytes, time: float) -> Next[AssignmentPage]:
        given = decode(data, shown(source))
        if not results.is_results(given) and not source.lower().endswith(results.SUFFIX):
            return self._showing(assignments.read_assignment(given, source))
        work = results.read_results(given, source)
        text = f"The file holds {counted(len(work.attempts), 'attempt')}. Nothing was replaced."
        notice = Status(tone="good", headline=f"{work.name}'s work is here.", text=text)
        page = replace(self._showing(work.assignment), notice=notice)
        restoring = Write([*work.attempts, results.download_entry(work)])
        return page._begun(work.assignment, work.name, time).then(lambda it: Step(it, restoring))

    def _downloading(self, assignment: Assignment, time: float) -> Step[AssignmentPage]:
        record = self.store.record
        work = Results(record.profile, assignment, results.work_on(assignment, record), time)
        label = file_label(f"{work.name} {assignment.title[:_TITLE_IN_FILE_NAME]} results")
        file = Download(label + results.SUFFIX, results.dump_results(work), "application/json")
        return Step(self, file, Write([results.download_entry(work)]))
