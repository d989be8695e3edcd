"""The screen on which a teacher chooses lessons and puzzles, and the draft that is kept of it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..._activities.board.board_screens import easy_ones
from ..._activities.board.deal_editor import MAX_UPLOAD
from ..._classroom.assignments import (
    LINK,
    MAX_TITLE,
    USUAL_COUNT,
    USUAL_LEVEL,
    Assignment,
    assignment_from_link,
    check_room_for,
    make_assignment,
    pick_puzzles,
    read_assignment,
)
from ..._coach.proof.themes import BID_THEMES, THEMES
from ..._coach.themes import ALL_THEMES, HIDDEN_THEMES, theme_name
from ..._engine.errors import OhHellError
from ..._engine.notation import parse_number
from ..._progress.course import lessons
from ..._puzzles import library
from ..._puzzles.formats.puzzle_files import puzzles_headed
from ..._puzzles.formats.puzzle_links import fitted_link, from_link
from ..._puzzles.formats.text_files import decode, shown
from ..._puzzles.formats.versions import JsonFormat
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.reader import read_puzzles
from ..._scene.blocks import Block, Button, Cell, choices, fold, go_button, paragraph, upload
from ..._scene.form import Field, Form, Typed
from ..._scene.scene import Click, Scene, Status, uploaded_files
from ..._text.words import counted, one_line
from .handouts import lesson_label

UNTITLED = "Card practice"
_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20)
_ASSIGNMENT_FILE = re.compile(r"^[^\w\n]*+kind\s*=.{1,20}assignment", re.IGNORECASE | re.MULTILINE)
_PASTED = Field(
    "pasted",
    "Hands, puzzle links or ids, or a puzzle file",
    type="lines",
    help="Give hands a line each, then lines like trump: spades and bids: 1 1 0. "
    "Your own puzzles are proved as they are added. An assignment's link or file "
    "opens it, and this one is kept.",
)


@dataclass(frozen=True, slots=True)
class Draft:
    """Unlike an assignment, it may be empty or have no title."""

    title: str = ""
    lessons: tuple[str, ...] = ()
    puzzles: tuple[Puzzle, ...] = ()
    note: str = ""

    @classmethod
    def first(cls) -> Draft:
        """A ready-made assignment for a class that has never played."""
        ids = ("4586c6509e9e", "147c9750c4c4", "2a5a59984a60", "2fa57ec278a7")
        opening = tuple(each.name for each in lessons()[:2])
        return cls("First tricks", opening, tuple(map(library.find, ids)))

    def finished(self) -> Assignment:
        """The assignment to hand out."""
        title = self.title.strip() or UNTITLED
        return make_assignment(title, self.lessons, self.puzzles, self.note)


@dataclass(frozen=True, slots=True)
class _StoredDraft:
    title: str
    lessons: tuple[str, ...]
    puzzles: tuple[str, ...]
    note: str


_FORMAT = JsonFormat("ohhell-tutor draft", 1, _StoredDraft, "draft", "Choose its work again.")


def dump_draft(draft: Draft) -> str:
    """Write a draft, with each puzzle as its link."""
    links = tuple(map(fitted_link, draft.puzzles))
    return _FORMAT.write(_StoredDraft(draft.title, draft.lessons, links, draft.note))


def read_draft(text: str) -> Draft:
    """Read what `dump_draft` wrote."""
    kept = _FORMAT.read(text, "The unfinished assignment")
    return Draft(kept.title, kept.lessons, tuple(map(from_link, kept.puzzles)), kept.note)


def _fields(typed: Typed) -> Iterator[Field]:
    yield Field("title", "Title", placeholder=UNTITLED)
    is_long = "\n" in typed.get("note", "")
    yield Field("note", "A note for the class", type="lines" if is_long else "text")
    yield Field(
        "lessons",
        "Lessons to do",
        [],
        type="checks",
        options={each.name: lesson_label(each) for each in lessons() if each.exercises},
        help="The three labs need JupyterLab.",
        group="Choose lessons",
        folded=True,
    )
    themes = {"": "A mix"} | {key: THEMES[key].name for key in sorted(THEMES)}
    themes |= {key: f"Bidding: {each.name}" for key, each in BID_THEMES.items()}
    themes[library.HIDDEN] = "Hidden hands: a mix"
    themes |= {key: f"Hidden hands: {each.name}" for key, each in HIDDEN_THEMES.items()}
    theme = ALL_THEMES.get(typed.get("theme", ""))
    yield Field("theme", "Puzzle theme", options=themes, help=theme.idea if theme else "")
    yield Field("level", "Level", USUAL_LEVEL, options={k: k.title() for k in library.LEVELS})
    yield Field("count", "How many", str(USUAL_COUNT), options={str(n): str(n) for n in _COUNTS})


_BLANK, _OWN = Form("The assignment", _fields), Form("Your own", (_PASTED,))


@dataclass(frozen=True, slots=True)
class AssignmentForm:
    """A draft's words and lessons in a form, its puzzles, and the ways to add more."""

    form: Form = _BLANK
    own: Form = _OWN
    puzzles: tuple[Puzzle, ...] = ()
    news: Status | None = None
    """What the last click did, or why it did nothing."""
    before: tuple[tuple[Puzzle, ...], str] | None = None
    """What Undo brings back: the puzzles, and the pasted text. Whatever was typed since stays."""
    is_new: bool = False
    """Whether the last click began another draft, which is to be kept beside the one before."""

    @property
    def draft(self) -> Draft:
        """What has been chosen so far."""
        form = self.form
        return Draft(form["title"], tuple(form["lessons"]), self.puzzles, form["note"])

    def holding(self, work: Draft | Assignment) -> AssignmentForm:
        """With this in place of its draft."""
        form = self.form.holding(title=work.title, note=work.note, lessons=list(work.lessons))
        return AssignmentForm(form, puzzles=work.puzzles)

    def after(self, click: Click) -> AssignmentForm:
        """The next state. Whatever was typed is kept, even when the click is refused."""
        then = self
        try:
            match click.action:
                case "change" | "finish":
                    return self._filled(click)
                case "pick":
                    then = self._filled(click)
                    return then._picked(click.seed)
                case "paste":
                    then = self._filled(click)
                    return replace(then._given([("The text", then.own["pasted"])]), own=_OWN)
                case "upload":
                    files = uploaded_files(click, MAX_UPLOAD)
                    named = ((shown(name), data) for name, data in files)
                    return self._given([(name, decode(data, name)) for name, data in named])
                case "teacher/drop" if puzzle := self.puzzle(click.value):
                    rest = tuple(each for each in self.puzzles if each is not puzzle)
                    return self._with(rest, "Dropped 1 puzzle.")
                case "clear":
                    return self._another(Draft(), "Here is a new assignment.")
                case "undo" if self.before:
                    own = self.own.holding(pasted=self.own["pasted"] or self.before[1])
                    return AssignmentForm(self.form, own, self.before[0])
        except OhHellError as error:
            return then.refusing("Nothing was added.", error)
        return self

    def puzzle(self, id: object) -> Puzzle | None:
        """The chosen puzzle that has this id."""
        return next((puzzle for puzzle in self.puzzles if puzzle.id == id), None)

    def adding(self, puzzles: tuple[Puzzle, ...], remark: str = "") -> AssignmentForm:
        """Add whichever are new. If one cannot be proved, or they do not fit, add none."""
        proved = make_assignment(UNTITLED, (), (*self.puzzles, *puzzles)).puzzles
        added = len(proved) - len(self.puzzles)
        if repeats := len(puzzles) - added:
            remark = f"{counted(repeats, 'puzzle')} had been chosen already."
        return self._with(proved, f"Added {counted(added, 'puzzle')}.", remark)

    def adding_own(self, puzzles: tuple[Puzzle, ...]) -> AssignmentForm:
        """Add puzzles that the library has not vetted, and warn of any that ask nothing."""
        added = self.adding(puzzles)
        new = list(enumerate(added.puzzles, start=1))[len(self.puzzles) :]
        if not (added.news and (told := easy_ones(dict(new)))):
            return added
        text = " ".join([*told, added.news["text"]]).strip()
        return replace(added, news={**added.news, "tone": "hint", "text": text})

    def refusing(self, headline: str, error: OhHellError) -> AssignmentForm:
        """Say what is wrong, and change nothing."""
        return replace(self, news={"tone": "bad", "headline": headline, "text": str(error)})

    def scene(self) -> Scene:
        """The form, then what the last click did, then the puzzles so far."""
        buttons: list[Button] = []
        if self.before:
            buttons.append({"label": "Undo", "action": "undo"})
        if self.draft != Draft():
            buttons.append({"label": "Start another", "action": "clear"})
        scene: Scene = {
            "title": "Set an assignment",
            "goal": "Tick some lessons, add some puzzles, or both. Then get the link.",
            "ask": [self._form()],
            "buttons": buttons,
            "blocks": [*self._chosen(), *self._own()],
        }
        return {**scene, "status": self.news} if self.news else scene

    def _with(self, puzzles: tuple[Puzzle, ...], headline: str, text: str = "") -> AssignmentForm:
        news: Status = {"tone": "good", "headline": headline, "text": text}
        return replace(self, puzzles=puzzles, news=news, before=(self.puzzles, self.own["pasted"]))

    def _another(self, work: Draft | Assignment, headline: str) -> AssignmentForm:
        text = "" if self.draft == Draft() else "The one before is kept in the teacher's menu."
        news: Status = {"tone": "good", "headline": headline, "text": text}
        return replace(self.holding(work), news=news, is_new=True)

    def _filled(self, click: Click) -> AssignmentForm:
        # A refusal was of what has now changed. Other news says what Undo would undo.
        news = self.news if self.before and self.news and self.news["tone"] != "bad" else None
        return replace(self, form=self.form.filled(click), own=self.own.filled(click), news=news)

    def _picked(self, seed: int) -> AssignmentForm:
        theme, count = self.form["theme"], parse_number(self.form["count"], "a number")
        chosen = {puzzle.id for puzzle in self.puzzles}
        puzzles = pick_puzzles([theme] if theme else [], self.form["level"], count, seed, chosen)
        advice = "The library has no more of this theme at this level. Try another level."
        if not puzzles:
            raise OhHellError(advice)
        return self.adding(puzzles, advice if len(puzzles) < count else "")

    def _given(self, texts: list[tuple[str, str]]) -> AssignmentForm:
        """Add the puzzles in these texts, or open the one assignment."""
        source, text = texts[0]
        is_file = _ASSIGNMENT_FILE.search(text)
        if len(texts) == 1 and (is_file or LINK.search(text)):
            assignment = read_assignment(text, source) if is_file else assignment_from_link(text)
            return self._another(assignment, "Opened the assignment.")
        check_room_for(sum(puzzles_headed(text) for _, text in texts))
        found = (each for name, text in texts for each in read_puzzles(text, name))
        return self.adding_own(tuple(found))

    def _form(self) -> Block:
        form, is_empty = self.form, not (self.draft.lessons or self.puzzles)
        if len(one_line(form["title"])) > MAX_TITLE:
            form = replace(form, errors={"title": f"Shorten this to {MAX_TITLE} letters."})
        return form.block(
            {"label": "Add puzzles", "action": "pick", "primary": is_empty},
            {"label": "Get the link", "action": "finish", "primary": not is_empty},
            on_change="change",
            enter="",
        )

    def _chosen(self) -> Iterator[Block]:
        if names := self.draft.lessons:
            text = "; ".join(lesson_label(each) for each in lessons() if each.name in names)
            yield paragraph(text, f"{counted(len(names), 'lesson')} chosen")
        if rows := [_row(n, puzzle) for n, puzzle in enumerate(self.puzzles, start=1)]:
            label = f"{counted(len(rows), 'puzzle')} chosen"
            yield {"kind": "grid", "label": label, "head": [], "rows": rows}

    def _own(self) -> list[Block]:
        return fold(
            "Add your own puzzles, or open an earlier assignment",
            self.own.block({"label": "Add these", "action": "paste"}, on_change="change"),
            upload("Or choose files", "upload", ".toml,.txt", MAX_UPLOAD, multiple=True),
            *choices("Or set up a deal", go_button("Analysis board", page="board")),
        )


def _row(number: int, puzzle: Puzzle) -> list[Cell]:
    now = puzzle.position
    facts = [
        *(["hands hidden"] if puzzle.view else []),
        *map(theme_name, puzzle.themes),
        "your own" if puzzle.rating is None else library.level_of(puzzle.rating),
        counted(len(now.hands[puzzle.learner]), "card"),
    ]
    return [
        {"text": f"{number}. {puzzle.title}", "note": ", ".join(facts)},
        {"text": "Try", "action": "try", "value": puzzle.id},
        {"text": "Drop", "action": "teacher/drop", "value": puzzle.id},
    ]
