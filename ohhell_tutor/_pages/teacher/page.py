"""The teacher's page: a menu, then choosing an assignment, then handing it out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..._activities.kept_list import ask_to_delete, asked_to_delete, kept_list
from ..._activities.puzzle.table import DecisionTable, Frame, FramedTable
from ..._classroom.assignments import MAX_TITLE, Assignment, assignment_link, contents
from ..._engine.errors import OhHellError
from ..._progress.store.kept import Kept
from ..._progress.store.store import Store
from ..._puzzles.reader import named_puzzle
from ..._room.room import Visitor
from ..._scene.activity import CLOSE, Close, Keep, Next, Show, Step
from ..._scene.blocks import Block, Button, Cell, Tile, quiet_note, tile, tile_menus
from ..._scene.scene import Click, Scene, Signal
from ..._text.words import one_line
from ..room_menus import invitation, teachers_tiles
from .assignment_form import UNTITLED, AssignmentForm, Draft, dump_draft, read_draft
from .handouts import handout, handouts_for

_DRAFT, _NEW = "draft", "new"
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
_BLANK = AssignmentForm()


@dataclass(frozen=True, slots=True)
class TeacherPage:
    """It reads no path, since anyone who can reach the dashboard can open it."""

    store: Store
    visitor: Visitor | None = None
    choosing: AssignmentForm = _BLANK
    kept: Kept | None = None
    """The version that the draft was last read from or saved as. An empty one has none."""
    is_menu: bool = True
    finished: Assignment | None = None
    """The draft as it is handed out, which is then on show in place of the form."""

    def after(self, click: Click) -> Next[TeacherPage]:
        if click.action == Signal.OPEN:
            return self._opened(click.value, click)
        if self.is_menu:
            return self._after_menu(click)
        if self.kept and self.store.kept.get(self.kept.key) != self.kept:
            page = self._at_draft(self.kept.id)  # Another tab has changed it.
            return Step(page._finishing() if self.finished and page.kept else page, Close())
        if self.finished:
            return self._after_finish(self.finished, click)
        if click.action == "try" and (puzzle := self.choosing.puzzle(click.value)):
            buttons: list[Button] = [
                {"label": "Drop it", "action": "teacher/drop", "value": puzzle.id},
                {"label": "Back to the assignment", "action": CLOSE},
            ]
            return Step(self, Show(FramedTable(DecisionTable.at(puzzle), Frame(buttons=buttons))))
        if (choosing := self.choosing.after(click)) is self.choosing:
            return self
        step = self._keeping(choosing, click)
        return step.then(TeacherPage._finishing) if click.action == "finish" else step

    def scene(self) -> Scene:
        if self.is_menu:
            return _menu(self.store.kept.all(_DRAFT), self.visitor)
        draft = self.kept.id if self.kept else _NEW
        if self.finished:
            return _handing_out(self.finished, draft, self.visitor)
        return {**self.choosing.scene(), "address": {"step": "choose", "draft": draft}}

    def _after_menu(self, click: Click) -> Next[TeacherPage]:
        menu = TeacherPage(self.store, self.visitor)
        if doomed := asked_to_delete(click, self.store.kept.all(_DRAFT)):
            text = "Links that you have handed out go on working."
            return Step(menu, ask_to_delete(doomed, "For teachers", f"“{_title(doomed)}”", text))
        if click.action == "first":
            return menu._keeping(_BLANK.holding(Draft.first()), click).then(TeacherPage._finishing)
        return Step(menu, Close()) if click.action == Signal.KEPT else self

    def _after_finish(self, assignment: Assignment, click: Click) -> Next[TeacherPage]:
        if click.action == "download" and click.value in list(handouts_for(assignment)):
            return Step(self, handout(assignment, click.value))
        if click.action == "teacher/set" and self.visitor and self.visitor.is_teacher:
            room = self.visitor.room
            room.set_work(None if room.assignment == assignment else assignment)
            return replace(self)
        return self

    def _keeping(self, choosing: AssignmentForm, click: Click) -> Step[TeacherPage]:
        """Show this form, and keep its draft if that has changed."""
        before = TeacherPage(self.store, self.visitor) if choosing.is_new else self
        page = replace(before, choosing=replace(choosing, is_new=False), is_menu=False)
        if (draft := choosing.draft) == before.choosing.draft:
            return Step(page)
        chosen = contents(draft.lessons, draft.puzzles) or "Nothing chosen"
        about = {"title": one_line(draft.title)[:MAX_TITLE], "contents": chosen}
        kept = before.kept or self.store.kept.new(_DRAFT, click.seed)
        kept = kept.next(click.time, text=dump_draft(draft), about=about)
        return Step(replace(page, kept=kept), Keep(kept))

    def _opened(self, address: Mapping[str, str], click: Click) -> Next[TeacherPage]:
        if address.get("step") not in ("choose", "share") and "add" not in address:
            return replace(self, is_menu=True)
        page = self._at_draft(address.get("draft"))
        if "add" not in address:
            return page._finishing() if address["step"] == "share" and page.kept else page
        try:
            return page._keeping(page.choosing.adding_own((named_puzzle(address["add"]),)), click)
        except OhHellError as error:
            return page._refusing("The puzzle was not added.", error)

    def _at_draft(self, id: str | None) -> TeacherPage:
        """With no id, the one in hand, or else the last that was changed."""
        id = id or (self.kept and self.kept.id)
        kept = next((each for each in self.store.kept.all(_DRAFT) if id in (None, each.id)), None)
        page = TeacherPage(self.store, self.visitor, is_menu=False)
        try:
            if kept:
                form = self.choosing if kept == self.kept else _BLANK.holding(read_draft(kept.text))
                return replace(page, choosing=form, kept=kept)
            if id not in (None, _NEW):
                raise OhHellError("It has been deleted, or it is kept in another browser.")
        except OhHellError as error:
            return page._refusing("That assignment did not open.", error)
        return page

    def _finishing(self) -> TeacherPage:
        try:
            return replace(self, finished=self.choosing.draft.finished())
        except OhHellError as error:
            return self._refusing("It is not ready yet.", error)

    def _refusing(self, headline: str, error: OhHellError) -> TeacherPage:
        return replace(self, choosing=self.choosing.refusing(headline, error))


def _title(kept: Kept) -> str:
    return str(kept.about.get("title") or UNTITLED)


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
        "goal": goal,
        "address": {"step": "menu"},
        "blocks": [
            *tile_menus({"Set some work": work}),
            *kept_list("Your assignments", rows),
            *tile_menus({"Run the class": more}),
        ],
    }


def _handing_out(assignment: Assignment, draft: str, visitor: Visitor | None) -> Scene:
    link = assignment_link(assignment)
    address = {"page": "assignment", "assignment": link}
    files: list[Tile] = [
        {"label": label, "text": use, "action": "download", "value": kind}
        for kind, (label, use) in handouts_for(assignment).items()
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
    scene: Scene = {
        "title": assignment.title,
        "subtitle": "Ready to hand out",
        "goal": f"{contents(assignment.lessons, assignment.puzzles)}.",
        "address": {"step": "share", "draft": draft},
        "blocks": way_in + tile_menus({"Download": files, "Next": ways}),
    }
    if visitor and visitor.is_teacher:
        is_set = visitor.room.assignment == assignment
        label = "Show it on every home page"
        scene["buttons"] = [{"label": label, "action": "teacher/set", "pressed": is_set}]
        if is_set:
            scene["goal"] += f" Learners find it at {visitor.room.link}"
    return scene
