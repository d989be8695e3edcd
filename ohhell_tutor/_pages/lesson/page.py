"""A lesson, a lab or the glossary, built from its notebook: prose, with activities between."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import quote

from ..._classroom.enrolment import taken_up
from ..._progress.course import Lesson, notebook_file, reading_named
from ..._progress.store.store import Store
from ..._puzzles.formats.text_files import read_text
from ..._scene.clicks import Click, Signal
from ..._scene.scene import Activity, Download, LessonCell, Prose, Scene
from ..._text.game_name import USUAL_NAME, game_name, without_the_names_jokes
from ..lessons import TO_LAB, Shelf
from .cell_runner import CellRunner
from .prose import ProseReader, element, page_link

_CELL = "cell/"
"""An action meant for one activity begins so, and goes on with its place: "cell/3/play"."""


class Part(NamedTuple):
    """Some prose, or an activity with its scene."""

    shown: LessonCell
    activity: Activity | None = None


@dataclass(frozen=True, slots=True)
class LessonPage:
    """A lesson that is left half-way is as it was when the learner comes back."""

    store: Store
    shelf: Shelf
    lesson: Lesson | None = None
    opened: Mapping[str, tuple[Part, ...]] = field(default_factory=dict)
    download: Download | None = None

    def after(self, click: Click) -> LessonPage:
        """Open a lesson, or pass a click to one of its activities."""
        if click.action == Signal.OPEN and isinstance(click.value, dict):
            lesson = reading_named(click.value.get("lesson", "1"))
            parts = self.opened.get(lesson.name) or tuple(parts_of(lesson, self.store))
            return self._with(lesson, tuple(map(_at_rest, parts)))
        place, _, action = click.action.removeprefix(_CELL).partition("/")
        if not (self.lesson and click.action.startswith(_CELL)):
            return self
        now = {str(at): part for at, part in enumerate(self.opened[self.lesson.name])}
        before = now[place].activity if place in now else None
        if before is None or (activity := before.after(replace(click, action=action))) is before:
            return self
        scene = activity.scene()
        download = scene.pop("download", None)
        parts = tuple(
            _part(int(at), activity, scene) if at == place else _at_rest(part)
            for at, part in now.items()
        )
        return replace(self._with(self.lesson, parts), download=download)

    def scene(self) -> Scene:
        """The whole lesson."""
        if not (lesson := self.lesson):
            return {"title": "", "outcome": "playing"}
        back = [page_link("All lessons", page="lessons")]
        if any(lesson.name in each.lessons for each in taken_up(self.store.record)):
            back += [" · ", page_link("My assignment", page="assignment", task="list")]
        top = [element("p", *back), *([self._lab_note(lesson)] if lesson.is_lab else [])]
        scene = lesson_scene(lesson, [{"prose": top}, *(p.shown for p in self.opened[lesson.name])])
        return {**scene, "download": self.download} if self.download else scene

    def _with(self, lesson: Lesson, parts: tuple[Part, ...]) -> LessonPage:
        return replace(
            self, lesson=lesson, opened={**self.opened, lesson.name: parts}, download=None
        )

    def _lab_note(self, lab: Lesson) -> Prose:
        way: Prose = TO_LAB
        if self.shelf.labs is not None and not lab.is_own:
            url = f"{self.shelf.labs}{quote(lab.name)}.ipynb"
            way = {"tag": "a", "children": ["Open it in JupyterLab."], "url": url}
        return element(
            "blockquote",
            "Here you can read this lab. To write its code, you need JupyterLab. ",
            way,
        )


def lesson_scene(lesson: Lesson, cells: list[LessonCell]) -> Scene:
    """A page of these cells, at the lesson's address."""
    title = lesson.title if lesson.is_own else _renamed(lesson.title)
    return {"title": title, "outcome": "playing", "cells": cells, "address": {"lesson": lesson.key}}


def parts_of(lesson: Lesson, store: Store | None) -> Iterator[Part]:
    """Read the notebook and run its cells. With no store, they are left as gaps to be filled."""
    file, place = notebook_file(lesson), 0
    # Our own lessons open no files, and a room's threads share one working folder.
    runner = store and CellRunner(file.parent if lesson.is_own else None, store)
    text = (
        read_text(file)
        if lesson.is_own
        else without_the_names_jokes(file.read_text("utf-8"), game_name())
    )
    for cell in json.loads(text)["cells"]:
        source, marks = "".join(cell["source"]), cell.get("metadata", {})
        found: list[Part] = []
        if cell["cell_type"] == "markdown" and "lab-only" not in marks.get("tags", ()):
            reader = ProseReader(
                file.parent, cell.get("attachments", {}), str if lesson.is_own else _renamed
            )
            found = [Part({"prose": reader.read(source)})]
        elif cell["cell_type"] == "code" and lesson.is_lab:
            is_solution = marks.get("jupyter", {}).get("source_hidden")
            found = [] if is_solution else [Part({"prose": [element("pre", source)]})]
        elif cell["cell_type"] == "code" and runner:
            activities = enumerate(runner.run(source), start=place)
            found = [_part(at, activity, activity.scene()) for at, activity in activities]
        elif cell["cell_type"] == "code":
            found = [Part({})]
        place += len(found)
        yield from found


def _part(place: int, activity: Activity, scene: Scene) -> Part:
    return Part({"prefix": f"{_CELL}{place}/", "scene": scene}, activity)


def _at_rest(part: Part) -> Part:
    """Its cards do not move a second time."""
    if "lead_up" not in part.shown.get("scene", ()):
        return part
    scene = part.shown["scene"].copy()
    del scene["lead_up"]
    return part._replace(shown={**part.shown, "scene": scene})


def _renamed(text: str) -> str:
    return text.replace(USUAL_NAME, game_name())
