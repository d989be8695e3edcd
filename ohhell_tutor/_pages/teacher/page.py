"""The teacher's page: a menu, then choosing an assignment, then handing it out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..._activities.puzzle.hidden_table import HiddenPlay
from ..._activities.puzzle.puzzle_table import PuzzlePlay
from ..._activities.puzzle.solving import Solving, start_solving
from ..._classroom.assignments import Assignment, assignment_link, login_warning
from ..._engine.errors import OhHellError
from ..._puzzles.lookup import named_puzzle
from ..._room.room import Visitor
from ..._scene.blocks import Block, Tile, quiet_note, tile
from ..._scene.clicks import Click, Signal
from ..._scene.scene import Download, Scene
from ..._text.words import counted, listed
from ..room_menus import invitation, teachers_tiles
from .assignment_form import AssignmentForm
from .draft import Draft, dump_draft, read_draft
from .handouts import HANDOUTS, handout, kinds_for

_REACH = (
    "The link holds the whole assignment. It begins with the address that you are using now, "
    "so learners must be able to reach that address. An address with 127.0.0.1 works on this "
    "computer only, and on Binder you need a Binder link."
)
_IN_ROOM = (
    "The link holds the whole assignment and the room's code, which is new at each start. "
    "For homework, hand out the assignment file or a Binder link."
)
_USES = {
    "assignment": "To send, or to use again.",
    "worksheet": "Open it in a browser, and print.",
    "key": "Every choice, with its reason.",
}


@dataclass(frozen=True, slots=True)
class TeacherPage:
    """It reads no path, since anyone who can reach the dashboard can open it."""

    choosing: AssignmentForm = field(default_factory=AssignmentForm)
    screen: AssignmentForm | Solving | Assignment | None = None
    """What is on show: the form, a puzzle on trial, the finished assignment, or else the menu."""
    download: Download | None = None
    has_draft: bool = False
    """Until it has, whatever the browser holds is left alone."""
    visitor: Visitor | None = None

    def after(self, click: Click) -> TeacherPage:
        """The next state. A click that makes no sense now gives back this same state."""
        match click.action, self.screen:
            case Signal.RESTORE, _:
                choosing = AssignmentForm(read_draft(click.value["draft"]))
                return self._at_form(choosing)._open(self._address())
            case Signal.OPEN, _:
                return self._open(click.value)
            case "first", None if self.choosing.draft == Draft():
                return self._at_form(AssignmentForm(Draft.first()))._finished()
            case "download", Assignment() as assignment if click.value in kinds_for(assignment):
                return replace(self, download=handout(assignment, click.value))
            case "teacher/set", Assignment() as assignment if self.visitor:
                if self.visitor.is_teacher:
                    room = self.visitor.room
                    room.set_work(None if room.assignment == assignment else assignment)
                    return replace(self, download=None)
            case "try", AssignmentForm() if puzzle := self.choosing.puzzle(click.value):
                return replace(self, screen=start_solving(puzzle))
            case "teacher/close", PuzzlePlay() | HiddenPlay():
                return self._at_form(self.choosing)
            case action, (PuzzlePlay() | HiddenPlay()) as solving if action != "teacher/drop":
                then = solving.after(click)
                return self if then is solving else replace(self, screen=then)
            case action, AssignmentForm() | PuzzlePlay() | HiddenPlay():
                if (choosing := self.choosing.after(click)) is not self.choosing:
                    page = self._at_form(choosing)
                    return page._finished() if action == "finish" else page
        return self

    def scene(self) -> Scene:
        """The screen on show, and the draft for the browser to keep."""
        match self.screen:
            case None:
                scene = _menu(self.choosing.draft, self.visitor)
            case Assignment():
                scene = _handing_out(self.screen, self.visitor)
            case PuzzlePlay() | HiddenPlay():
                scene = self.screen.scene()
                scene["buttons"] += [
                    {"label": "Drop it", "action": "teacher/drop", "value": self.screen.puzzle.id},
                    {"label": "Back to the assignment", "action": "teacher/close"},
                ]
            case AssignmentForm():
                scene = self.screen.scene()
        scene["address"] = self._address()
        if self.has_draft:
            scene["keep"] = {"draft": dump_draft(self.choosing.draft)}
        if self.download:
            scene["download"] = self.download
        return scene

    def _address(self) -> dict[str, str]:
        if self.screen is None:
            return {"step": "menu"}
        return {"step": "share" if isinstance(self.screen, Assignment) else "choose"}

    def _open(self, address: Mapping[str, str]) -> TeacherPage:
        if "add" in address:
            try:
                return self._at_form(self.choosing.adding_own((named_puzzle(address["add"]),)))
            except OhHellError as error:
                return self._at_form(self.choosing.refusing("The puzzle was not added.", error))
        step = address.get("step")
        screen = self.choosing if step in ("choose", "share") else None
        page = replace(self, screen=screen, download=None)
        return page._finished() if step == "share" else page

    def _finished(self) -> TeacherPage:
        try:
            return replace(self, screen=self.choosing.draft.finished())
        except OhHellError as error:
            return replace(self, screen=self.choosing.refusing("It is not ready yet.", error))

    def _at_form(self, choosing: AssignmentForm) -> TeacherPage:
        return TeacherPage(choosing, choosing, has_draft=True, visitor=self.visitor)


def _contents(work: Draft | Assignment) -> str:
    counts = ((len(work.lessons), "lesson"), (len(work.puzzles), "puzzle"))
    return listed(counted(count, noun) for count, noun in counts if count) or "Nothing chosen"


def _menu(draft: Draft, visitor: Visitor | None) -> Scene:
    is_new = draft == Draft()
    label = "Set an assignment" if is_new else "Carry on with your assignment"
    text = "Choose lessons and puzzles, and get one link." if is_new else f"{_contents(draft)}."
    work = [tile(label, text, page="teacher", step="choose")]
    work[0] |= {"cards": ["2H", "KH", "KD"], "primary": True}
    if is_new:
        text = "Ready-made for beginners: the rules, and four small puzzles."
        work.append({"label": "A first assignment", "text": text, "action": "first"})
        work[1] |= {"cards": ["AS"], "primary": True}
    more = [
        tile("Class report", "Open the results files that learners hand in.", page="report"),
        tile("Links for Binder", "Let learners work at home, with no install.", page="binder"),
    ]
    goal = "One link goes out, and one file from each learner comes back. No accounts."
    if visitor and visitor.is_teacher:
        more[:1] = teachers_tiles()
        goal = "One link goes out, and the results come in as learners work. No accounts."
    elif visitor:
        goal = "For the class vote and live results, open the teacher's link from the terminal."
    return {
        "title": "For teachers",
        "outcome": "playing",
        "goal": goal,
        "blocks": [
            {"kind": "tiles", "label": "Set some work", "tiles": work},
            {"kind": "tiles", "label": "Run the class", "tiles": more},
        ],
    }


def _handing_out(assignment: Assignment, visitor: Visitor | None) -> Scene:
    link = assignment_link(assignment)
    address = {"page": "assignment", "assignment": link}
    files: list[Tile] = [
        {"label": HANDOUTS[kind], "text": _USES[kind], "action": "download", "value": kind}
        for kind in kinds_for(assignment)
    ]
    ways = [
        tile("Change it", "Or clear it, and start another.", page="teacher", step="choose"),
        tile("See it as a learner", "Try the whole thing.", page="assignment", assignment=link),
        tile("Make a Binder link", "For work at home.", page="binder", assignment=link),
        tile("Class report", "See how they are doing.", page="report"),
    ]
    label = "The link for your class"
    way_in: list[Block] = [
        {"kind": "link", "label": label, "address": address},
        quiet_note(f"{_REACH} {login_warning(assignment)}".strip()),
    ]
    if visitor:
        way_in = [*invitation(visitor, label, **address), quiet_note(_IN_ROOM)]
    blocks: list[Block] = [
        *way_in,
        {"kind": "tiles", "label": "Download", "tiles": files},
        {"kind": "tiles", "label": "Next", "tiles": ways},
    ]
    scene: Scene = {
        "title": assignment.title,
        "subtitle": "Ready to hand out",
        "outcome": "playing",
        "goal": f"{_contents(assignment)}.",
        "blocks": blocks,
    }
    if visitor and visitor.is_teacher:
        is_set = visitor.room.assignment == assignment
        label = "Show it on every home page"
        scene["buttons"] = [{"label": label, "action": "teacher/set", "pressed": is_set}]
        if is_set:
            scene["goal"] += f" Learners find it at {visitor.room.link}"
    return scene
