"""The screen on which a teacher chooses lessons and puzzles."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..._activities.board.paste_box import MAX_UPLOAD
from ..._classroom.assignments import (
    MAX_TITLE,
    USUAL_COUNT,
    USUAL_LEVEL,
    assignment_from_link,
    lesson_names,
    pick_puzzles,
    read_assignment,
)
from ..._coach.proof.themes import THEMES
from ..._coach.themes import ALL_THEMES, HIDDEN_THEMES, theme_name
from ..._engine.errors import OhHellError
from ..._engine.notation import parse_number
from ..._progress.course import lessons
from ..._puzzles import library
from ..._puzzles.formats.puzzle_links import unwrapped
from ..._puzzles.formats.text_files import decode, shown
from ..._puzzles.puzzle import Puzzle
from ..._scene.blocks import Block, Button, Cell, FieldScene, paragraph, select_field
from ..._scene.clicks import Click, Signal, form_values, uploaded_files
from ..._scene.scene import Scene, Status
from ..._text.names import one_line
from ..._text.words import counted
from .draft import UNTITLED, Draft
from .handouts import lesson_label
from .own_puzzles import own_puzzles, warnings

_USUAL = {"theme": "", "level": USUAL_LEVEL, "count": str(USUAL_COUNT), "pasted": ""}
_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20)
_ASSIGNMENT_FILE = re.compile(r"^[^\w\n]*+kind\s*=.{1,20}assignment", re.IGNORECASE | re.MULTILINE)
_ASSIGNMENT_LINK = re.compile(r"(?:\A\W*|assignment=)a[0-9]{1,4}x")


@dataclass(frozen=True, slots=True)
class AssignmentForm:
    """A draft, and the forms that change it."""

    draft: Draft = field(default_factory=Draft)
    typed: Mapping[str, str] = field(default_factory=_USUAL.copy)
    news: Status | None = None
    """What the last click did, or why it did nothing."""
    before: AssignmentForm | None = None
    """What Undo brings back. Whatever is entered afterwards is entered there too."""
    is_new: bool = False
    """Whether the last click began another draft, which is to be kept beside the one before."""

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
                    opened = then._given([("The text", then.typed["pasted"])])
                    return replace(opened, typed={**then.typed, "pasted": ""})
                case "upload":
                    files = uploaded_files(click, MAX_UPLOAD)
                    named = ((shown(name), data) for name, data in files)
                    return self._given([(name, decode(data, name)) for name, data in named])
                case "teacher/drop" if puzzle := self.puzzle(click.value):
                    rest = tuple(each for each in self.draft.puzzles if each is not puzzle)
                    return self._with(replace(self.draft, puzzles=rest), "Dropped 1 puzzle.")
                case "clear":
                    return self._another(Draft(), "Here is a new assignment.")
                case "undo" if self.before is not None:
                    return self.before
        except OhHellError as error:
            return then.refusing("Nothing was added.", error)
        return self

    def puzzle(self, id: object) -> Puzzle | None:
        """The chosen puzzle that has this id."""
        return next((puzzle for puzzle in self.draft.puzzles if puzzle.id == id), None)

    def adding(self, puzzles: tuple[Puzzle, ...], remark: str = "") -> AssignmentForm:
        """Prove some puzzles and add them."""
        draft = self.draft.adding(puzzles)
        added = len(draft.puzzles) - len(self.draft.puzzles)
        if repeats := len(puzzles) - added:
            remark = f"{counted(repeats, 'puzzle')} had been chosen already."
        return self._with(draft, f"Added {counted(added, 'puzzle')}.", remark)

    def adding_own(self, puzzles: tuple[Puzzle, ...]) -> AssignmentForm:
        """Add puzzles that the library has not vetted, and warn of any that ask nothing."""
        added = self.adding(puzzles)
        new = list(enumerate(added.draft.puzzles, start=1))[len(self.draft.puzzles) :]
        if not (added.news and (told := warnings(dict(new)))):
            return added
        text = " ".join([*told, added.news["text"]]).strip()
        return replace(added, news={**added.news, "tone": "hint", "text": text})

    def refusing(self, headline: str, error: OhHellError) -> AssignmentForm:
        """Say what is wrong, and change nothing."""
        return replace(self, news={"tone": "bad", "headline": headline, "text": str(error)})

    def scene(self) -> Scene:
        """The form, then what the last click did, then the puzzles so far."""
        buttons: list[Button] = []
        if self.before is not None:
            buttons.append({"label": "Undo", "action": "undo"})
        if self.draft != Draft():
            buttons.append({"label": "Start another", "action": "clear"})
        scene: Scene = {
            "title": "Set an assignment",
            "outcome": "playing",
            "goal": "Tick some lessons, add some puzzles, or both. Then get the link.",
            "ask": [self._form()],
            "buttons": buttons,
            "blocks": [*self._chosen(), self._own()],
        }
        return {**scene, "status": self.news} if self.news else scene

    def _with(self, draft: Draft, headline: str, text: str = "") -> AssignmentForm:
        news: Status = {"tone": "good", "headline": headline, "text": text}
        return AssignmentForm(draft, self.typed, news, AssignmentForm(self.draft, self.typed))

    def _another(self, draft: Draft, headline: str) -> AssignmentForm:
        text = "" if self.draft == Draft() else "The one before is kept in the teacher's menu."
        news: Status = {"tone": "good", "headline": headline, "text": text}
        return AssignmentForm(draft, {**self.typed, "pasted": ""}, news, is_new=True)

    def _filled(self, click: Click) -> AssignmentForm:
        sent, draft = form_values(click), self.draft
        ticked = sent.get("lessons", draft.lessons)
        draft = Draft(
            str(sent.get("title", draft.title)),
            tuple(
                name
                for name in lesson_names()
                if isinstance(ticked, list | tuple) and name in ticked
            ),
            draft.puzzles,
            str(sent.get("note", draft.note)),
        )
        typed = {key: str(sent.get(key, text)) for key, text in self.typed.items()}
        if self.before is None:
            return AssignmentForm(draft, typed)
        edits = dict(typed.items() - self.typed.items())
        earlier = self.before.draft.edited_like(self.draft, draft)
        # A refusal was of what has now changed. Other news says what Undo would undo.
        news = self.news if self.news and self.news["tone"] != "bad" else None
        return AssignmentForm(
            draft, typed, news, AssignmentForm(earlier, {**self.before.typed, **edits})
        )

    def _picked(self, seed: int) -> AssignmentForm:
        theme, count = self.typed["theme"], parse_number(self.typed["count"], "a number")
        chosen = {puzzle.id for puzzle in self.draft.puzzles}
        puzzles = pick_puzzles([theme] if theme else [], self.typed["level"], count, seed, chosen)
        advice = "The library has no more of this theme at this level. Try another level."
        if not puzzles:
            raise OhHellError(advice)
        return self.adding(puzzles, advice if len(puzzles) < count else "")

    def _given(self, texts: list[tuple[str, str]]) -> AssignmentForm:
        """Add the puzzles in these texts, or open the one assignment."""
        source, text = texts[0]
        is_file = _ASSIGNMENT_FILE.search(text)
        if len(texts) == 1 and (is_file or _ASSIGNMENT_LINK.search(unwrapped(text))):
            assignment = read_assignment(text, source) if is_file else assignment_from_link(text)
            return self._another(Draft.of(assignment), "Opened the assignment.")
        found = (each for name, text in texts for each in own_puzzles(text, name))
        return self.adding_own(tuple(found))

    def _form(self) -> Block:
        draft = self.draft
        title: FieldScene = {
            "name": "title",
            "label": "Title",
            "type": "text",
            "value": draft.title,
        }
        title["placeholder"] = UNTITLED
        if len(one_line(draft.title)) > MAX_TITLE:
            title["error"] = f"Shorten this to {MAX_TITLE} letters."
        course = [(lesson.name, lesson_label(lesson)) for lesson in lessons() if lesson.exercises]
        themes = sorted((key, theme.name) for key, theme in THEMES.items())
        themes.append((library.HIDDEN, "Hidden hands: a mix"))
        themes += ((key, f"Hidden hands: {each.name}") for key, each in HIDDEN_THEMES.items())
        theme = self._select("theme", "Puzzle theme", [("", "A mix"), *themes])
        if self.typed["theme"] in ALL_THEMES:
            theme["help"] = ALL_THEMES[self.typed["theme"]].idea
        fields: list[FieldScene] = [
            title,
            {"name": "note", "label": "A note for the class", "type": "text", "value": draft.note},
            {
                "name": "lessons",
                "label": "Lessons to do",
                "type": "checks",
                "value": list(draft.lessons),
                "options": course,
                "help": "The three labs need JupyterLab.",
                "group": "Choose lessons",
                "folded": True,
            },
            theme,
            self._select("level", "Level", [(level, level.title()) for level in library.LEVELS]),
            self._select("count", "How many", [(str(count), str(count)) for count in _COUNTS]),
        ]
        if "\n" in draft.note:
            fields[1]["type"] = "lines"
        is_empty = not (draft.lessons or draft.puzzles)
        return {
            "kind": "form",
            "label": "The assignment",
            "fields": fields,
            "buttons": [
                {"label": "Add puzzles", "action": "pick", "primary": is_empty},
                {"label": "Get the link", "action": "finish", "primary": not is_empty},
            ],
            "on_change": "change",
            "enter": "",
        }

    def _select(self, name: str, label: str, options: list[tuple[str, str]]) -> FieldScene:
        return select_field(name, label, self.typed[name], options)

    def _chosen(self) -> list[Block]:
        blocks = lessons_set(self.draft.lessons)
        if rows := [_row(n, puzzle) for n, puzzle in enumerate(self.draft.puzzles, start=1)]:
            label = f"{counted(len(rows), 'puzzle')} chosen"
            blocks.append({"kind": "grid", "label": label, "head": [], "rows": rows})
        return blocks

    def _own(self) -> Block:
        box: FieldScene = {
            "name": "pasted",
            "label": "Hands, puzzle links or ids, or a puzzle file",
            "type": "lines",
            "value": self.typed["pasted"],
            "help": "Give hands a line each, then lines like trump: spades and bids: 1 1 0. "
            "Your own puzzles are proved as they are added. An assignment's link or file "
            "opens it, and this one is kept.",
        }
        paste: Button = {"label": "Add these", "action": "paste"}
        board: Button = {"label": "Analysis board", "action": Signal.GO, "value": {"page": "board"}}
        return {
            "kind": "fold",
            "label": "Add your own puzzles, or open an earlier assignment",
            "blocks": [
                {
                    "kind": "form",
                    "label": "Your own",
                    "fields": [box],
                    "buttons": [paste],
                    "on_change": "change",
                },
                {
                    "kind": "upload",
                    "label": "Or choose files",
                    "action": "upload",
                    "accept": ".toml,.txt",
                    "limit": MAX_UPLOAD,
                    "multiple": True,
                },
                {"kind": "choices", "label": "Or set up a deal", "buttons": [board]},
            ],
        }


def lessons_set(names: tuple[str, ...]) -> list[Block]:
    """A line that lists these lessons, if there are any."""
    text = "; ".join(lesson_label(lesson) for lesson in lessons() if lesson.name in names)
    heading = f"{counted(len(names), 'lesson')} chosen"
    return [paragraph(text, heading)] if names else []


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
