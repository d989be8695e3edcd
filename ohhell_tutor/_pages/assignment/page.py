"""The dashboard's assignment page: open one, give a name, work, and hand in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from ..._activities.puzzle.playlist import Playlist, Source, theme_paragraph
from ..._activities.puzzle.table import Frame
from ..._classroom import assignments, results
from ..._classroom.assignments import Assignment, assignment_from_link, contents
from ..._classroom.results import Results
from ..._engine.errors import OhHellError
from ..._progress.record import ASSIGNED, Attempt, Grade, Record, file_label, profile_key, read_name
from ..._progress.store.store import Store
from ..._puzzles.formats.text_files import decode, shown
from ..._puzzles.puzzle import Puzzle
from ..._room.room import Visitor
from ..._scene.activity import AreYouSure, Download, Next, PlayAs, Show, Step, Write, as_step
from ..._scene.blocks import Block, Button, choices, paragraph, quiet_note, upload
from ..._scene.form import Field, Form
from ..._scene.scene import Click, Scene, Signal, Status, Tone, uploaded_files
from ..._text.words import counted
from ..lessons import Shelf
from .checklist import DOWNLOAD, LIST, Checklist, unspoilt

_TITLE_IN_FILE_NAME = 30
_TRIAL = "This browser is the teacher's, so nothing done in it joins the live results."
MAX_UPLOAD = 8_000_000
_CARRY_ON = "Started on another day or computer? Open the results file that you downloaded."
_WARNING = (
    "Once you have seen the solution, it cannot count as solved, even if you solve it "
    "afterwards. Your teacher will see that you opened it."
)
_LIVE = "Your teacher sees your name and your work on this assignment as you do it."
_SEEN = "You opened the solution, so this puzzle does not count as solved. You can still practise."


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

    def after(self, click: Click) -> Next[Self]:
        page, record = replace(self, refused=None, notice=None), self.store.record
        match click.action, self.assignment:
            case Signal.OPEN, _ if isinstance(click.value, dict):
                return page._opened(click.value, click.time)
            case "assignment/upload", _:
                try:
                    return page._uploaded(*uploaded_files(click, MAX_UPLOAD)[0], click.time)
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
            return finding(self._form)
        is_live, record = self.visitor is not None, self.store.record
        if not self._is_working:
            return naming(self.assignment, record.profile, self._form, is_live=is_live)
        if sitting := self._sitting(self.assignment):
            return sitting.scene()
        return listing(Checklist(self.assignment, record, is_live), self.shelf)

    @property
    def _form(self) -> Form:
        return self.refused or (NAME_FORM if self.assignment else LINK_FORM)

    @property
    def _is_working(self) -> bool:
        record = self.store.record
        return bool(self.task and self.assignment and results.has_taken_up(record, self.assignment))

    def _sitting(self, assignment: Assignment) -> Playlist | None:
        if self.task == LIST or self.task in self.sittings:
            return self.sittings.get(self.task)
        source = Assigned(assignment, int(self.task), self.visitor is not None)
        return Playlist.at(source, self.store, assignment.puzzles[source.number - 1])

    def _refusing(self, headline: str, error: OhHellError) -> Self:
        return replace(self, notice={"tone": "bad", "headline": headline, "text": str(error)})

    def _showing(self, assignment: Assignment | None, task: str = "") -> Self:
        """A task that is no puzzle's number is the list."""
        numbers = map(str, range(1, len(assignment.puzzles) + 1)) if assignment else ()
        task = task if task in ("", *numbers) else LIST
        sittings = self.sittings if assignment == self.assignment else {}
        return replace(self, assignment=assignment, task=task, sittings=sittings)

    def _opened(self, address: Mapping[str, str], time: float) -> Next[Self]:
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

    def _answered(self, click: Click) -> Next[Self]:
        form = self._form.filled(click)
        try:
            typed = form.values()
        except OhHellError as error:
            return replace(self, refused=form.refusing(error))
        if self.assignment:
            return self._begun(self.assignment, typed["name"], click.time)
        return self._showing(typed["link"])

    def _begun(self, assignment: Assignment, name: str, time: float) -> Step[Self]:
        """Put this learner's name to the assignment. They inherit no half-played puzzle."""
        record, page = self.store.record, replace(self, task=self.task or LIST)
        if profile_key(name) != profile_key(record.profile):
            work = () if record.profile else results.work_on(assignment, record)
            record, page = Record(name), replace(page, sittings={}, guest_work=work)
        return Step(page, PlayAs(results.with_opening(record, assignment, time)))

    def _refreshed(self, assignment: Assignment, time: float) -> Next[Self]:
        """The record is now that of whoever gave their name, with their last click in it."""
        record, visitor = self.store.record, self.visitor
        if visitor and not visitor.is_teacher:
            visitor.room.results.hand_in(visitor.learner(self.store), record, assignment, time)
        page = replace(self, guest_work=())
        if unclaimed := Record("", self.guest_work).beyond(record):
            return Step(page, Show(offering(assignment, record.profile, unclaimed)))
        return page

    def _uploaded(self, source: str, data: bytes, time: float) -> Next[Self]:
        given = decode(data, shown(source))
        if not results.is_results(given) and not source.lower().endswith(results.SUFFIX):
            return self._showing(assignments.read_assignment(given, source))
        work = results.read_results(given, source)
        text = f"The file holds {counted(len(work.attempts), 'attempt')}. Nothing was replaced."
        notice = Status(tone="good", headline=f"{work.name}'s work is here.", text=text)
        page = replace(self._showing(work.assignment), notice=notice)
        restoring = Write([*work.attempts, results.download_entry(work)])
        return page._begun(work.assignment, work.name, time).then(lambda it: Step(it, restoring))

    def _downloading(self, assignment: Assignment, time: float) -> Step[Self]:
        record = self.store.record
        work = Results(record.profile, assignment, results.work_on(assignment, record), time)
        label = file_label(f"{work.name} {assignment.title[:_TITLE_IN_FILE_NAME]} results")
        file = Download(label + results.SUFFIX, results.dump_results(work), "application/json")
        return Step(self, file, Write([results.download_entry(work)]))


def _own_name(typed: str) -> str:
    if not (name := read_name(typed)):
        raise OhHellError("Type your own name, so that your teacher knows whose work this is.")
    return name


_SAME_NAME = "As your teacher knows you. Type it the same way each time, to find your work."
NAME_FORM = Form("Who are you?", (Field("name", "Your name", parse=_own_name, help=_SAME_NAME),))
LINK_FORM = Form("Link", (Field("link", "Or paste the link", parse=assignment_from_link),))


def finding(form: Form) -> Scene:
    """Ask for an assignment."""
    button: Button = {"label": "Open the link", "action": "assignment/paste"}
    return {
        "title": "Open an assignment",
        "goal": "Choose the file from your teacher, or your own results file to carry on.",
        "blocks": [_upload("Open an assignment or results file"), form.block(button)],
    }


def naming(assignment: Assignment, playing: str, form: Form, *, is_live: bool) -> Scene:
    """Ask who is at the keyboard. The last learner's name is offered, and never assumed."""
    buttons: list[Button] = [{"label": "Start", "action": "assignment/name", "primary": True}]
    if playing:
        buttons.append({"label": f"Carry on as {playing}", "action": "assignment/resume"})
    return {
        "title": assignment.title,
        "subtitle": "Assignment",
        "goal": f"{contents(assignment.lessons, assignment.puzzles)}.",
        "blocks": [
            *_note(assignment),
            *([paragraph(_LIVE)] if is_live else []),
            form.block(*buttons),
            quiet_note(_CARRY_ON),
            _upload("Open a results file"),
        ],
    }


def offering(assignment: Assignment, name: str, work: tuple[Attempt, ...]) -> AreYouSure:
    """Ask whether the guest's work is this learner's. On a shared computer it may not be."""
    exercises = counted(len({attempt.subject for attempt in work}), "exercise")
    text = (
        f"Someone here worked on {exercises} of this assignment as Guest. "
        "That work is in your results only if you bring it along."
    )
    yes, no = "Yes, bring it along", "No, it is not mine"
    return AreYouSure(assignment.title, f"{name}, was that you?", text, (Write(work),), yes, no)


def listing(standing: Checklist, shelf: Shelf) -> Scene:
    """Show everything that is set, and the way to hand it in."""
    assignment, name = standing.assignment, standing.record.profile
    told = (
        "Your results file holds your name, every go at these puzzles with the cards and hints "
        "in it, and the exercises that you did. You can download it as often as you like: hand in "
        "the last one."
    )
    if standing.is_live:
        told = (
            "There is nothing to hand in here. Your teacher gets every go at these puzzles, with "
            "the cards and hints in it, and the exercises that you did. To carry on at home, "
            "download your results."
        )
    scene: Scene = {
        "title": assignment.title,
        "subtitle": "Assignment",
        "goal": f"{name}: {standing.tally}.",
        "ask": _note(assignment),
        "buttons": [
            {**DOWNLOAD, "primary": standing.is_due, "enabled": bool(standing.work)},
            {"label": f"I am not {name}", "action": "assignment/leave"},
        ],
        "blocks": [
            *standing.menus(shelf),
            paragraph(told, "Handing in"),
            _upload("Open a results file, or another assignment"),
        ],
    }
    if standing.is_live:
        headline = "Your work goes straight to your teacher." if standing.left else "All done."
        tone: Tone = "plain" if standing.left else "good"
        scene["status"] = {"tone": tone, "headline": headline, "text": _LIVE}
    elif standing.work:
        scene["status"] = _reminder(standing)
    return scene


@dataclass(frozen=True, slots=True)
class Assigned(Source):
    """One of an assignment's puzzles. Its theme and note wait for a success."""

    assignment: Assignment
    number: int
    is_live: bool

    @property
    def recorded_mode(self) -> str:
        return ASSIGNED

    def disguise(self, play: Playlist) -> Puzzle:
        return unspoilt(play.puzzle)

    def warning(self, play: Playlist) -> AreYouSure | None:
        if Checklist(self.assignment, play.store.record, self.is_live).grades[self.number].is_final:
            return None
        title, question = self.disguise(play).title, "Give up on this puzzle?"
        return AreYouSure(title, question, _WARNING, (), "Show the solution", "Keep trying")

    def frame(self, play: Playlist) -> Frame:
        standing, number = Checklist(self.assignment, play.store.record, self.is_live), self.number
        others = sorted(set(standing.unsettled) - {number}, key=lambda each: (each < number, each))
        buttons = [_task(play.next_label, str(each), primary=play.leads) for each in others[:1]]
        buttons.append(_task("Back to the assignment", LIST, primary=play.leads and not others))
        footer: list[Block] = [quiet_note(_LIVE)] if self.is_live else []
        if standing.is_due:
            footer += choices(f"{standing.tally}. Download before you leave", DOWNLOAD)
        return Frame(
            f"{standing.record.profile} · Puzzle {number} of {len(self.assignment.puzzles)}",
            buttons,
            [paragraph(_SEEN)] if standing.grades[number] is Grade.SHOWN else [],
            [theme_paragraph(key) for key in play.puzzle.themes if play.table.is_done],
            footer,
        )


def _reminder(standing: Checklist) -> Status:
    is_due, is_finished = standing.is_due, not standing.left
    if is_due and is_finished:
        text = "Download your results, and hand that file to your teacher."
        headline = "One step is left." if standing.shown else "All done. One step is left."
        return {"tone": "good", "headline": headline, "text": text}
    if is_due:
        text = "Download it before you leave. That file brings it back on any computer."
        return {"tone": "hint", "headline": "You have work that is not downloaded.", "text": text}
    text = "Hand that file to your teacher." if is_finished else "Open that file to carry on later."
    return {"tone": "good", "headline": "All your work is downloaded.", "text": text}


def _task(label: str, task: str, *, primary: bool) -> Button:
    return {"label": label, "action": "assignment/task", "value": task, "primary": primary}


def _note(assignment: Assignment) -> list[Block]:
    lines = filter(str.strip, assignment.note.splitlines())
    return [paragraph(line) for line in lines]


def _upload(label: str) -> Block:
    accept = f"{results.SUFFIX},{assignments.SUFFIX},.txt"
    return upload(label, "assignment/upload", accept, MAX_UPLOAD)
