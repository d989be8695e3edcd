"""A lesson, a lab or the glossary, built from its notebook: prose, with activities between."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, chdir, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from ..._activities.lesson.exercise import GIVE_UP, Exercise
from ..._classroom.results import taken_up
from ..._engine.game import lot
from ..._progress.course import LESSON, PREPARED, Lesson, is_plain, notebook_file, reading_named
from ..._progress.record import Attempt, Record
from ..._progress.store.store import Store
from ..._puzzles.formats.text_files import read_text
from ..._scene.activity import Activity, Animate, Effect, Next, Step, Write, clicked
from ..._scene.prose import ProseReader, element, heading_level, page_link
from ..._scene.scene import Click, LessonCell, Prose, Scene, Signal
from ..._text.words import USUAL_NAME, game_name, listed, without_the_names_jokes
from ..lessons import TO_LAB, Shelf
from .outputs import RECIPE, CellRunner, Output, prose_of, remade

_CELL = "cell/"
"""An action meant for one activity begins so, and goes on with its place: "cell/3/play"."""
_UNFOLD = "unfold/"
_WAITING = "There is more here, once you have answered the exercise above.", "Give up and read on"
_FOLDED = "This part is folded away.", "Show it"
_UNRUN = "For the teacher: plots or pictures may be missing from {}. Serve it with --lessons."


@dataclass(frozen=True)
class Part:
    """Some prose, or an activity."""

    cell: LessonCell
    """The prose, or the activity's prefix."""
    activity: Activity | None = None
    mark: str = ""
    """If it may be an exercise, what the record calls it when it has no name to go by."""
    waits: bool = False
    """Whether it is held back until the exercise above it is answered or given up."""
    fold: str = ""
    """If its author folded it away, the action that opens the fold."""

    @cached_property
    def shown(self) -> LessonCell:
        """A click redraws only its own activity, once its effects have been performed."""
        return {**self.cell, "scene": self.activity.scene()} if self.activity else self.cell


@dataclass(frozen=True, slots=True)
class LessonPage:
    """A lesson that is left half-way is as it was when the learner comes back."""

    store: Store
    shelf: Shelf
    lesson: Lesson | None = None
    opened: Mapping[str, tuple[Part, ...]] = field(default_factory=dict)
    unfolded: frozenset[str] = frozenset()

    def after(self, click: Click) -> Next[Self]:
        """Open a lesson, or pass a click to one of its activities."""
        if click.action == Signal.OPEN and isinstance(click.value, dict):
            lesson = reading_named(click.value.get("lesson", "1"))
            with _beside(lesson):
                parts = self.opened.get(lesson.name) or tuple(_parts_of(lesson, self.store))
            return self._with(lesson, parts)
        if self.lesson and click.action.startswith(_UNFOLD):
            return replace(self, unfolded=self.unfolded | {click.action})
        if not (self.lesson and click.action.startswith(_CELL)):
            return self
        place, _, action = click.action.removeprefix(_CELL).partition("/")
        now = {str(at): part for at, part in enumerate(self.opened[self.lesson.name])}
        if (part := now.get(place)) is None:
            return self
        activity, effects = part.activity, list[Effect]()
        if activity:
            with _beside(self.lesson):
                step = clicked(activity, replace(click, action=action))
            prefix = f"{_CELL}{place}/"
            effects += (
                e._replace(cell=prefix) if isinstance(e, Animate) else e for e in step.effects
            )
            activity = step.state
        is_awaited = f"{_CELL}{place}/{GIVE_UP}" in _locks(now.values(), self.store.record)
        if is_awaited and (action == GIVE_UP or (activity and activity.scene().get("answered"))):
            effects += self._remembering(part.mark, activity, click)
        if activity is part.activity and not effects:
            return self
        now[place] = replace(part, activity=activity)
        return Step(self._with(self.lesson, tuple(now.values())), *effects)

    def scene(self) -> Scene:
        if not (lesson := self.lesson):
            return {"title": ""}
        back = [page_link("All lessons", page="lessons")]
        if any(lesson.name in each.lessons for each in taken_up(self.store.record)):
            back += [" · ", page_link("My assignment", page="assignment", task="list")]
        top = [element("p", *back), *([self._lab_note(lesson)] if lesson.is_lab else [])]
        cells = _on_show(self.opened[lesson.name], self.store.record, self.unfolded)
        return _lesson_scene(lesson, [{"prose": top}, *cells])

    def _remembering(self, mark: str, activity: Activity | None, click: Click) -> list[Write]:
        """Keep open what has come out, where the exercise has no entry of its own to say so."""
        if isinstance(activity, Exercise) and activity.is_on_record:
            return []
        id = self.store.record.next_id(click.time, click.seed, mark)
        return [Write([Attempt(id, click.time, LESSON, mark, LESSON, "shown")])]

    def _with(self, lesson: Lesson, parts: tuple[Part, ...]) -> Self:
        return replace(self, lesson=lesson, opened={**self.opened, lesson.name: parts})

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


def preview_of(lesson: Lesson) -> Scene:
    """The page before any cell has run. What is held back stays so, with nothing yet to press."""
    cells: list[LessonCell] = [{"prose": []}, *_on_show(tuple(_parts_of(lesson, None)), Record())]
    for cell in cells:
        if "button" in cell:
            cell["button"]["enabled"] = False
    return _lesson_scene(lesson, cells)


def left_out_of(notebook: dict[str, Any], folder: Path) -> Iterator[tuple[int, str]]:
    """Whatever its prose and its kept outputs have that no page shows, with the cell's number."""
    reader = ProseReader(folder)
    for number, cell in enumerate(notebook["cells"], start=1):
        if {"lab-only", "remove-cell"}.intersection(cell.get("metadata", {}).get("tags", ())):
            continue
        if cell["cell_type"] == "markdown":
            reader.markdown("".join(cell["source"]), cell.get("attachments"))
        elif cell["cell_type"] == "raw":
            reader.problems.append("A raw cell is not shown.")
        for output in (each["data"] for each in cell["outputs"] if RECIPE not in each["data"]):
            prose_of(output, reader)
        yield from ((number, problem) for problem in reader.problems)
        reader.problems.clear()


def _beside(lesson: Lesson) -> AbstractContextManager[None]:
    """A teacher's code runs in its folder. Ours must not, as a room's threads share that one."""
    return chdir(notebook_file(lesson).parent) if lesson.is_own else nullcontext()


def _lesson_scene(lesson: Lesson, cells: list[LessonCell]) -> Scene:
    """A page of these cells, at the lesson's address."""
    title = lesson.title if lesson.is_own else _renamed(lesson.title)
    return {"title": title, "cells": cells, "address": {"lesson": lesson.key}}


def _on_show(
    parts: Sequence[Part], record: Record, unfolded: Container[str] = ()
) -> Iterator[LessonCell]:
    """A cell for each part. Nothing of a held part is in it, and a run of them has one note."""
    last = ""
    for part, lock in zip(parts, _locks(parts, record), strict=True):
        # A fold comes first, or the note of an exercise inside it would stand outside.
        is_folded = part.fold and part.fold not in unfolded
        text, label, action = (*_FOLDED, part.fold) if is_folded else (*_WAITING, lock)
        if not action:
            yield part.shown
        elif action == last:
            yield {"prose": []}
        else:
            yield {"prose": [text], "button": {"label": label, "action": action}}
        last = action


def _locks(parts: Iterable[Part], record: Record) -> Iterator[str]:
    """For each part, the action that gives up the exercise which it waits for, if there is one."""
    lock = ""
    for place, part in enumerate(parts):
        is_held = bool(part.waits and lock)
        yield lock if is_held else ""
        if part.mark and not is_held:  # Nobody can answer an exercise that is itself held back.
            is_answered = part.shown.get("scene", {}).get("answered") or record.tried(part.mark)
            lock = "" if is_answered else f"{_CELL}{place}/{GIVE_UP}"


def _parts_of(lesson: Lesson, store: Store | None) -> Iterator[Part]:
    """Read the notebook, and make its widgets. With no store, they are gaps to be filled."""
    file, place = notebook_file(lesson), 0
    text = (
        read_text(file)
        if lesson.is_own
        else without_the_names_jokes(file.read_text("utf-8"), game_name())
    )
    reader = ProseReader(file.parent, str if lesson.is_own else _renamed)
    notebook = json.loads(text)
    is_live = notebook["metadata"].get(PREPARED, {}).get("is_live", True)
    is_unrun = lesson.is_own and not lesson.is_lab and PREPARED not in notebook["metadata"]
    doubtful: list[int] = []
    runner = store and CellRunner(file.parent, store)
    section, depth = "", 0  # The fold of a collapsed heading, and that heading's level.
    for number, cell in enumerate(notebook["cells"]):
        source, marks = "".join(cell["source"]), cell.get("metadata", {})
        tags = marks.get("tags", ())
        if "lab-only" in tags:
            continue
        mark = f"{lesson.name}/#{lot(cell.get('id', ''), source) % 16**12:x}"
        is_code, fold = cell["cell_type"] == "code", f"{_UNFOLD}{lesson.name}/{number}"
        inputs: list[Part] = []
        outputs: list[Activity | Output | None] = []
        level = 0
        if cell["cell_type"] == "markdown":
            prose = reader.markdown(source, cell.get("attachments"))
            inputs, level = [Part({"prose": prose})], heading_level(prose)
        elif is_code and lesson.is_lab:
            is_solution = marks.get("jupyter", {}).get("source_hidden")
            inputs = [] if is_solution else [Part(_code(source), mark=mark)]
        elif is_code:
            if is_live:
                outputs = [*runner.run(source)] if runner else [None]
            else:
                outputs = [_kept(each["data"], store) for each in cell["outputs"]]
            if source.strip() and ("show-input" in tags or notebook["metadata"].get("show_input")):
                inputs = [Part(_code(source))]
        section = "" if 0 < level <= depth else section
        for side, found in ("input", inputs), ("output", outputs):
            within = section or (fold if _is_collapsed(marks, side) else "")
            for at, each in enumerate(() if {"remove-cell", f"remove-{side}"} & {*tags} else found):
                part = (
                    each if isinstance(each, Part) else _part(each, reader, place, f"{mark}-{at}")
                )
                yield replace(part, waits="after-answer" in tags, fold=within)
                place += 1
        if level and marks.get("jp-MarkdownHeadingCollapsed") and not section:
            section, depth = fold, level
        if is_unrun and (reader.problems or (is_code and not is_plain(source))):
            doubtful.append(number + 1)
            reader.problems.clear()
    if doubtful:
        which = f"{file.name}, {'cells' if doubtful[1:] else 'cell'} {listed(doubtful)}"
        yield Part({"prose": [element("blockquote", _UNRUN.format(which))]})


def _code(source: str) -> LessonCell:
    code: Prose = {"tag": "code", "children": [source], "attributes": {"data-python": ""}}
    return {"prose": [element("pre", code)]}


def _kept(output: Output, store: Store | None) -> Activity | Output | None:
    if RECIPE not in output:
        return output
    return remade(output[RECIPE], store) if store else None


def _part(output: Activity | Output | None, reader: ProseReader, place: int, mark: str) -> Part:
    if output is None:
        return Part({}, mark=mark)
    if isinstance(output, Mapping):
        return Part({"prose": prose_of(output, reader)})
    is_exercise = "answered" in output.scene()
    return Part({"prefix": f"{_CELL}{place}/"}, output, mark if is_exercise else "")


def _is_collapsed(marks: dict[str, Any], side: str) -> bool:
    """By JupyterLab's marks, or by Jupyter Book's tags."""
    jupyter = marks.get("jupyter", {})
    by_lab = {
        "input": jupyter.get("source_hidden"),
        "output": jupyter.get("outputs_hidden") or marks.get("collapsed"),
    }
    return bool(by_lab[side] or {"hide-cell", f"hide-{side}"}.intersection(marks.get("tags", ())))


def _renamed(text: str) -> str:
    return text.replace(USUAL_NAME, game_name())
