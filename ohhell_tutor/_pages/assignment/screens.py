"""What the assignment page shows: the ways in, the list, and one puzzle."""

from dataclasses import dataclass

from ..._activities.puzzle.playlist import Playlist, Source, theme_paragraph
from ..._activities.puzzle.table import Frame
from ..._classroom import assignments, results
from ..._classroom.assignments import Assignment, assignment_from_link, contents
from ..._engine.errors import OhHellError
from ..._progress.grades import Grade
from ..._progress.profiles import read_name
from ..._progress.record import ASSIGNED, Attempt
from ..._puzzles.puzzle import Puzzle
from ..._scene.activity import AreYouSure, Write
from ..._scene.blocks import Block, Button, paragraph, quiet_note, upload
from ..._scene.form import Field, Form
from ..._scene.scene import Scene, Status, Tone
from ..._text.words import counted
from ..lessons import Shelf
from .checklist import DOWNLOAD, LIST, Checklist, unspoilt

MAX_UPLOAD = 8_000_000
_CARRY_ON = "Started on another day or computer? Open the results file that you downloaded."
_WARNING = (
    "Once you have seen the solution, it cannot count as solved, even if you solve it "
    "afterwards. Your teacher will see that you opened it."
)
_LIVE = "Your teacher sees your name and your work on this assignment as you do it."
_SEEN = "You opened the solution, so this puzzle does not count as solved. You can still practise."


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
        "outcome": "playing",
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
        "outcome": "playing",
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
    is_due = standing.is_due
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
        "outcome": "playing",
        "ask": _note(assignment),
        "buttons": [
            {**DOWNLOAD, "primary": is_due, "enabled": bool(standing.work)},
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
        scene["status"] = _reminder(standing, is_due=is_due)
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
            label = f"{standing.tally}. Download before you leave"
            footer.append({"kind": "choices", "label": label, "buttons": [DOWNLOAD]})
        return Frame(
            f"{standing.record.profile} · Puzzle {number} of {len(self.assignment.puzzles)}",
            buttons,
            [paragraph(_SEEN)] if standing.grades[number] is Grade.SHOWN else [],
            [theme_paragraph(key) for key in play.puzzle.themes if play.table.is_done],
            footer,
        )


def _reminder(standing: Checklist, *, is_due: bool) -> Status:
    is_finished = not standing.left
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
