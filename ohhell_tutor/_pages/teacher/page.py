"""The teacher's page: a menu, then choosing an assignment, then handing it out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..._activities.kept_list import ask_to_delete, asked_to_delete, kept_list
from ..._activities.puzzle.table import DecisionTable
from ..._classroom.assignments import MAX_TITLE, Assignment, assignment_link
from ..._engine.errors import OhHellError
from ..._progress.store.kept import Kept
from ..._progress.store.store import Store
from ..._puzzles.reader import named_puzzle
from ..._room.room import Visitor
from ..._scene.activity import Close, Next, Step, as_step, passed
from ..._scene.blocks import Block, Cell, Tile, quiet_note, tile
from ..._scene.clicks import Click, Signal
from ..._scene.scene import Download, Scene
from ..._text.names import one_line
from ..._text.words import counted, listed
from ..room_menus import invitation, teachers_tiles
from .assignment_form import AssignmentForm
from .draft import DRAFT, UNTITLED, Draft, dump_draft, read_draft
from .handouts import HANDOUTS, handout, kinds_for

_NEW = "new"
_CHOOSE = {"page": "teacher", "step": "choose"}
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

    store: Store
    visitor: Visitor | None = None
    choosing: AssignmentForm = field(default_factory=AssignmentForm)
    kept: Kept | None = None
    """The version that the draft was last read from or saved as. An empty one has none."""
    saved: Draft = field(default_factory=Draft)
    """What that version holds."""
    screen: AssignmentForm | DecisionTable | Assignment | None = None
    """What is on show: the form, a puzzle on trial, the finished assignment, or else the menu."""
    download: Download | None = None

    def after(self, click: Click) -> Next[TeacherPage]:
        """The next state. A click that makes no sense now gives back this same state."""
        if click.action == Signal.OPEN:
            return self._open(click.value)._saved(click)
        if self.screen is None and click.action == Signal.KEPT:
            return Step(TeacherPage(self.store, self.visitor), Close())
        if self.screen is None and (doomed := asked_to_delete(click, self.store.kept.all(DRAFT))):
            text = "Links that you have handed out go on working."
            asking = ask_to_delete(doomed, "For teachers", f"“{_title(doomed)}”", text)
            return Step(TeacherPage(self.store, self.visitor), asking)
        if self.kept and self.store.kept.get(self.kept.key) != self.kept:
            page = self._at_draft(self.kept.id)  # Another tab has changed it.
            return page._open(self._address()) if page.kept or not self.screen else page
        return as_step(self._after(click)).then(lambda page: page._saved(click))

    def scene(self) -> Scene:
        """The screen on show."""
        match self.screen:
            case None:
                scene = _menu(self.store.kept.all(DRAFT), self.visitor)
            case Assignment():
                scene = _handing_out(self.screen, self._address()["draft"], self.visitor)
            case DecisionTable():
                scene = self.screen.scene()
                scene["buttons"] += [
                    {"label": "Drop it", "action": "teacher/drop", "value": self.screen.puzzle.id},
                    {"label": "Back to the assignment", "action": "teacher/close"},
                ]
            case AssignmentForm():
                scene = self.screen.scene()
        scene["address"] = self._address()
        if self.download:
            scene["download"] = self.download
        return scene

    def _after(self, click: Click) -> Next[TeacherPage]:
        match click.action, self.screen:
            case "first", None:
                return self._at_form(AssignmentForm(Draft.first(), is_new=True))._finished()
            case "download", Assignment() as assignment if click.value in kinds_for(assignment):
                return replace(self, download=handout(assignment, click.value)._asdict())
            case "teacher/set", Assignment() as assignment if self.visitor:
                if self.visitor.is_teacher:
                    room = self.visitor.room
                    room.set_work(None if room.assignment == assignment else assignment)
                    return replace(self, download=None)
            case "try", AssignmentForm() if puzzle := self.choosing.puzzle(click.value):
                return replace(self, screen=DecisionTable.at(puzzle))
            case "teacher/close", DecisionTable():
                return self._at_form(self.choosing)
            case action, DecisionTable() if action != "teacher/drop":
                return passed(self, "screen", click)
            case action, AssignmentForm() | DecisionTable():
                if (choosing := self.choosing.after(click)) is not self.choosing:
                    page = self._at_form(choosing)
                    return page._finished() if action == "finish" else page
        return self

    def _saved(self, click: Click) -> TeacherPage:
        """Keep the draft, if it has changed."""
        draft, kept = self.choosing.draft, self.kept
        if draft == self.saved:
            return self
        about = {"title": one_line(draft.title)[:MAX_TITLE], "contents": _contents(draft)}
        before = kept or self.store.kept.new(DRAFT, click.seed)
        kept = self.store.kept.save(before, click.time, text=dump_draft(draft), about=about)
        return replace(self, kept=kept, saved=draft)

    def _address(self) -> dict[str, str]:
        if self.screen is None:
            return {"step": "menu"}
        step = "share" if isinstance(self.screen, Assignment) else "choose"
        return {"step": step, "draft": self.kept.id if self.kept else _NEW}

    def _open(self, address: Mapping[str, str]) -> TeacherPage:
        step, wanted = address.get("step"), address.get("draft")
        if step not in ("choose", "share") and "add" not in address:
            return replace(self, screen=None, download=None)
        page = self._at_draft(wanted)
        if "add" in address:
            try:
                return page._at_form(page.choosing.adding_own((named_puzzle(address["add"]),)))
            except OhHellError as error:
                return page._at_form(page.choosing.refusing("The puzzle was not added.", error))
        return page._finished() if step == "share" and page.kept else page

    def _at_draft(self, id: str | None) -> TeacherPage:
        """With no id, the one in hand, or else the last that was changed."""
        id = id or (self.kept and self.kept.id)
        kept = next((each for each in self.store.kept.all(DRAFT) if id in (None, each.id)), None)
        choosing = AssignmentForm()
        try:
            if kept:
                choosing = (
                    self.choosing if kept == self.kept else AssignmentForm(read_draft(kept.text))
                )
            elif id not in (None, _NEW):
                raise OhHellError("It has been deleted, or it is kept in another browser.")
        except OhHellError as error:
            kept, choosing = None, choosing.refusing("That assignment did not open.", error)
        return TeacherPage(self.store, self.visitor, choosing, kept, choosing.draft, choosing)

    def _finished(self) -> TeacherPage:
        try:
            return replace(self, screen=self.choosing.draft.finished())
        except OhHellError as error:
            return replace(self, screen=self.choosing.refusing("It is not ready yet.", error))

    def _at_form(self, choosing: AssignmentForm) -> TeacherPage:
        page = TeacherPage(self.store, self.visitor) if choosing.is_new else self
        choosing = replace(choosing, is_new=False)
        return replace(page, choosing=choosing, screen=choosing, download=None)


def _title(kept: Kept) -> str:
    return str(kept.about.get("title") or UNTITLED)


def _contents(work: Draft | Assignment) -> str:
    counts = ((len(work.lessons), "lesson"), (len(work.puzzles), "puzzle"))
    return listed(counted(count, noun) for count, noun in counts if count) or "Nothing chosen"


def _menu(drafts: Sequence[Kept], visitor: Visitor | None) -> Scene:
    text = "Choose lessons and puzzles, and get one link."
    work = [tile("Set an assignment", text, page="teacher", step="choose", draft=_NEW)]
    work[0] |= {"cards": ["2H", "KH", "KD"], "primary": True}
    text = "Ready-made for beginners: the rules, and four small puzzles."
    work.append({"label": "A first assignment", "text": text, "action": "first"})
    work[1] |= {"cards": ["AS"], "primary": not drafts}
    if drafts:
        label, text = "Carry on with your assignment", f"{_title(drafts[0])}."
        work.insert(0, tile(label, text, page="teacher", step="choose", draft=drafts[0].id))
    rows = [
        (
            each,
            Cell(text=_title(each), note=str(each.about.get("contents", ""))),
            Cell(text="Open", action=Signal.GO, value={**_CHOOSE, "draft": each.id}),
        )
        for each in drafts
    ]
    more = [
        tile("Class report", "Open the results files that learners hand in.", page="report"),
        tile("Links for Binder", "Let learners work at home, with no install.", page="binder"),
    ]
    goal = "One link goes out, and one file from each learner comes back. No accounts."
    if visitor and visitor.is_teacher:
        more[:1] = teachers_tiles()
        goal = "One link goes out, and the results come in as learners work. No accounts."
    return {
        "title": "For teachers",
        "outcome": "playing",
        "goal": goal,
        "blocks": [
            {"kind": "tiles", "label": "Set some work", "tiles": work},
            *kept_list("Your assignments", rows),
            {"kind": "tiles", "label": "Run the class", "tiles": more},
        ],
    }


def _handing_out(assignment: Assignment, draft: str, visitor: Visitor | None) -> Scene:
    link = assignment_link(assignment)
    address = {"page": "assignment", "assignment": link}
    files: list[Tile] = [
        {"label": HANDOUTS[kind], "text": _USES[kind], "action": "download", "value": kind}
        for kind in kinds_for(assignment)
    ]
    ways = [
        tile("Change it", "That makes a new link.", **_CHOOSE, draft=draft),
        tile("Start another", "This one is kept.", **_CHOOSE, draft=_NEW),
        tile("See it as a learner", "Try the whole thing.", page="assignment", assignment=link),
        tile("Make a Binder link", "For work at home.", page="binder", assignment=link),
        tile("Class report", "See how they are doing.", page="report", assignment=link),
    ]
    label = "The link for your class"
    way_in: list[Block] = [
        {"kind": "link", "label": label, "address": address},
        quiet_note(_REACH),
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
