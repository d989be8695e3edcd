"""The teacher's page of results: those that are uploaded, and in a room those that are live."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..._activities.puzzle.table import DecisionTable, Frame
from ..._classroom import results
from ..._classroom.assignments import Assignment, assignment_from_link, assignment_link
from ..._classroom.class_list import titles
from ..._classroom.hand_ins import HandIn, Pile, from_files, too_large
from ..._classroom.markbook import Markbook
from ..._classroom.marks import ClassMarks, Tally, reports_of
from ..._classroom.spreadsheet import report_csv
from ..._engine.errors import OhHellError
from ..._progress.profiles import file_label
from ..._puzzles.formats.puzzle_links import fitted_link
from ..._puzzles.formats.text_files import MAX_BYTES
from ..._puzzles.puzzle import bare
from ..._room.live_results import LiveResults
from ..._room.shared import Shared
from ..._scene.activity import Next, as_step
from ..._scene.blocks import Block, Button, go_button, paragraph, quiet_note
from ..._scene.clicks import Click, Signal, uploaded_files
from ..._scene.scene import Download, Scene, Status
from ..._text.words import counted
from . import grids, row_editor
from .kept_markbooks import KeptMarkbooks

_VIEWS = {"learners": "Learners", "puzzles": "Mistakes and themes"}
_ROWS = "rows"
_FEW = 5
_HOW = (
    "Each learner hands in the file that “Download my results” saved. Choose them all at once, "
    "or the zip that your school's platform gives you."
)
_HOW_LIVE = (
    "It fills in by itself as learners in this room work on an assignment. "
    "For homework, add the files that they hand in."
)
_LIMITS = (
    "The report replays every card, and takes no score on trust. It is still no exam security."
)
_KEPT = "Results stay {} until you delete them."
_DELETIONS = {
    "live": (
        "Delete this assignment's live results?",
        "Download the CSV first to keep the marks. Learners keep their own work, and "
        "anyone who works on the assignment here afterwards comes back into the report.",
    ),
    "files": (
        "Remove the files that you added to this report?",
        "Only the report's copies go. The files themselves are not touched.",
    ),
}
_DISCUSS = "Ask the class, then press “Show me”."
_NAMELESS = "No learner is named here. Press a mistake to put it on the table."


@dataclass(frozen=True, slots=True)
class ClassReport:
    """One view of one assignment's report. No other assignment is marked meanwhile."""

    markbooks: Shared[Markbook] | KeptMarkbooks
    live: LiveResults | None = None
    """Only the teacher's link to a room brings them."""
    set_work: Callable[[], Assignment | None] = lambda: None
    """Gives the assignment that is set for everyone, on which the page opens."""
    assignment: Assignment | None = None
    hand_ins: tuple[HandIn, ...] = ()
    report: ClassMarks | None = None
    unread: tuple[str, ...] = ()
    unmarked: tuple[str, ...] = ()
    """With `unread`, a sentence for each file that was skipped."""
    view: str = "learners"
    """One of `_VIEWS`, or the editor of rows, or one of the `_DELETIONS` to agree to."""
    projected: tuple[int, DecisionTable] | None = None
    """A puzzle's number, and the table with its commonest mistake."""
    download: Download | None = None
    status: Status | None = None

    def after(self, click: Click) -> Next[ClassReport]:
        """The next state. A click that makes no sense now gives back this same state."""
        match click.action, click.value:
            case Signal.OPEN, {"assignment": str(link)}:
                return self._opened(assignment_from_link(link))
            case Signal.OPEN, _:
                return self._opened(None)
            case Signal.NEWS | Signal.KEPT, _ if self.view in _VIEWS and not self.projected:
                return self._marked(self.assignment)
            case "report/assignment", str(id) if id in self._on_offer:
                return self._next()._marked(self._on_offer[id])
            case "report/upload", _:
                try:
                    return self._with(_uploaded(click))
                except OhHellError as error:
                    return self._refusing(str(error))
            case "report/view", str(view) if view in (*_VIEWS, _ROWS, *self._deletable):
                return self._next(view=view)._marked(self.assignment)
            case "report/delete", _ if self.assignment and self.view in _DELETIONS:
                if self.live and self.view == "live":
                    self.live.delete(self.assignment)
                else:
                    self._note(self.assignment, Markbook.without_files)
                return self._opened(self.assignment)
            case action, _ if action in row_editor.ACTIONS and self.assignment and self.report:
                try:
                    self._note(self.assignment, partial(row_editor.corrected, self.report, click))
                except OhHellError as error:
                    return self._refusing(str(error), "Nothing was changed.")
                return self._next(view="learners")._marked(self.assignment)
            case "report/csv", "," | ";" as separator if self.report:
                name = f"{file_label(f'{self.report.title[:40]} report')}.csv"
                text = report_csv(self.report, separator)
                return self._next(download={"name": name, "text": text, "type": "text/csv"})
            case "report/project", int(number) if number in self._with_mistakes:
                return self._next(view="puzzles", projected=(number, self._table(number)))
        if self.projected:
            number, before = self.projected
            if (step := as_step(before.after(click))).state is not before:
                return step.then(lambda table: self._next(projected=(number, table)))
        return self

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        scene = self._projector(*self.projected) if self.projected else self._screen()
        if self.assignment:
            scene["address"] = {"assignment": assignment_link(self.assignment)}
            scene["is_spent"] = True  # A way in that names no assignment leads to the present one.
        if self.status:
            scene["status"] = self.status
        if self.download:
            scene["download"] = self.download
        return scene

    def _screen(self) -> Scene:
        scene: Scene = {"title": "Class report", "outcome": "playing"}
        names, report = titles(self._on_offer.values()), self.report
        if self.assignment:
            scene["title"] = names[self.assignment.id]
            scene["subtitle"] = "Class report, live" if self.live else "Class report"
        if self.view in _DELETIONS:
            headline, text = _DELETIONS[self.view]
            scene["status"] = {"tone": "hint", "headline": headline, "text": text}
            agree: Button = {"label": "Yes, delete them", "action": "report/delete"}
            keep = _view_button("No, keep them", "learners")
            return {**scene, "buttons": [{**keep, "primary": True}, {**agree, "careful": True}]}
        if self.view == _ROWS and report:
            scene["buttons"] = [_view_button("Back to the report", "learners")]
            return {**scene, "goal": row_editor.HOW, "blocks": row_editor.blocks(report)}
        scene |= {"ask": self._assignments(names), "blocks": self._roll()}
        if self.live:
            scene["follows"] = [self.live.topic, self.live.markbooks.topic]
        if not report:
            return {**scene, "goal": f"No results yet. {_HOW_LIVE if self.live else _HOW}"}
        scene["goal"] = f"Results from {counted(len(report.rows), 'learner')}."
        if removed := len(report.learners) - len(report.rows):
            scene["goal"] += f" You have removed {counted(removed, 'row')}."
        views = _VIEWS.items() if report.tallies else ()
        scene["buttons"] = [
            {**_view_button(label, view), "pressed": view == self.view} for view, label in views
        ]
        scene["buttons"].append({"label": "Download CSV", "action": "report/csv", "value": ","})
        if self.view == "puzzles" and report.tallies:
            scene["blocks"] = _puzzles(report)
        return scene

    @property
    def _on_offer(self) -> dict[str, Assignment]:
        """By id. First is any that is set, and then the one with the latest results."""
        found = [each.results for book in self.markbooks.all().values() for each in book.files]
        found += self.live.all().values() if self.live else ()
        latest = (each.assignment for each in sorted(found, key=lambda each: -each.saved))
        return {each.id: each for each in (self.set_work(), *latest, self.assignment) if each}

    @property
    def _tallies(self) -> tuple[Tally, ...]:
        return self.report.tallies if self.report else ()

    @property
    def _with_mistakes(self) -> list[int]:
        return [number for number, tally in enumerate(self._tallies, start=1) if tally.commonest]

    @property
    def _deletable(self) -> set[str]:
        return {"live" if each.key else "files" for each in self.hand_ins}

    def _next(self, **changes: Any) -> ClassReport:
        return replace(replace(self, projected=None, download=None, status=None), **changes)

    def _opened(self, assignment: Assignment | None) -> ClassReport:
        return self._next(view="learners", unread=(), assignment=None)._marked(assignment)

    def _refusing(self, why: str, headline: str = "") -> ClassReport:
        headline = headline or ("Nothing was added." if self.report else "No results were found.")
        return self._next(status={"tone": "bad", "headline": headline, "text": why})

    def _note(self, assignment: Assignment, how: Callable[[Markbook], Markbook]) -> None:
        self.markbooks.change(assignment.id, lambda book: how(book or Markbook(assignment)))

    def _with(self, more: Pile) -> ClassReport:
        """Stay with the assignment on show if it has gained, or else go to the one with most."""
        by_id = defaultdict(list)
        for each in more.hand_ins:
            by_id[each.results.assignment.id].append(each)
        for files in by_id.values():
            self._note(files[0].results.assignment, partial(Markbook.adding, files=files))
        shown = self.assignment
        if by_id and not (shown and shown.id in by_id):
            shown = max(by_id.values(), key=len)[0].results.assignment
        unread = tuple(dict.fromkeys(self.unread + more.skipped))
        page = self._next(view="learners", unread=unread)._marked(shown)
        is_added = by_id and page.report
        return page if is_added else page._refusing("The list of skipped files says why.")

    def _marked(self, assignment: Assignment | None) -> ClassReport:
        """Show this assignment, or else the first on offer, as its results now stand."""
        if not (assignment := assignment or next(iter(self._on_offer.values()), None)):
            return self
        book = self.markbooks.all().get(assignment.id) or Markbook(assignment)
        hand_ins = book.hand_ins(self.live.hand_ins(assignment) if self.live else ())
        if (assignment, hand_ins) == (self.assignment, self.hand_ins):
            return self
        reports, unmarked = reports_of(Pile(hand_ins))
        page = replace(self, assignment=assignment, hand_ins=hand_ins, download=None)
        return replace(page, report=next(iter(reports), None), unmarked=unmarked)

    def _assignments(self, names: dict[str, str]) -> list[Block]:
        shown = self.assignment and self.assignment.id
        buttons: list[Button] = [
            {"label": title, "action": "report/assignment", "value": id, "pressed": id == shown}
            for id, title in names.items()
        ]
        menu: Block = {"kind": "choices", "label": "Assignments", "buttons": buttons}
        if len(names) > _FEW:
            return [{"kind": "fold", "label": "Other assignments", "blocks": [menu]}]
        return [menu] if len(names) > 1 else []

    def _roll(self) -> list[Block]:
        report, skipped = self.report, [*self.unread, *self.unmarked]
        skipped += self.markbooks.faults if isinstance(self.markbooks, KeptMarkbooks) else ()
        blocks = _list(f"{counted(len(skipped), 'file')} skipped", skipped)
        buttons: list[Button] = []
        if report:
            blocks += _list(f"{counted(len(report.notes), 'thing')} to check", report.notes)
            if report.tallies:
                blocks += [quiet_note(grids.key()), grids.learners_grid(report)]
            if report.lessons:
                blocks.append(grids.lessons_grid(report))
            buttons.append(_view_button("Merge or remove rows", _ROWS))
            buttons.append({"label": "CSV with semicolons", "action": "report/csv", "value": ";"})
        ways = {"files": "Remove the added files", "live": "Delete the live results"}
        buttons += (_view_button(ways[each], each) for each in sorted(self._deletable))
        if buttons:
            blocks.append({"kind": "choices", "label": "More", "buttons": buttons})
        kept = _KEPT.format("on this computer" if self.live else "in this browser")
        label = "Add more results" if report else "Choose results files, or a zip"
        return [*blocks, _upload(label), quiet_note(f"{_LIMITS} {kept}")]

    def _table(self, number: int) -> DecisionTable:
        tally = self._tallies[number - 1]
        assert tally.commonest
        return DecisionTable.discussing(tally.stumbling_point, tally.commonest.choice, _DISCUSS)

    def _projector(self, number: int, table: DecisionTable) -> Scene:
        tally = self._tallies[number - 1]
        assert tally.commonest
        later = [other for other in self._with_mistakes if other > number]
        buttons: list[Button] = [
            {"label": "Next mistake", "action": "report/project", "value": each}
            for each in later[:1]
        ]
        if self.live:
            link = fitted_link(bare(tally.stumbling_point))
            buttons.append(go_button("Put it to a vote", page="vote", deal=link))
        buttons.append(_view_button("All mistakes", "puzzles"))
        who = f"{tally.commonest.learners} of {counted(tally.tried, 'learner')}"
        return table.scene(Frame(f"Puzzle {number}: {who} chose {tally.commonest.words}", buttons))


def _uploaded(click: Click) -> Pile:
    """A file that was too large to send must not keep the others out."""
    sent, large = [], []
    for each in click.value if isinstance(click.value, list) else ():
        match each:
            case {"name": str(name), "base64": None}:
                large.append(too_large(name))
            case _:
                sent.append(each)
    files = uploaded_files(replace(click, value=sent), MAX_BYTES) if sent or not large else ()
    read = from_files(files)
    return Pile(read.hand_ins, (*read.skipped, *large))


def _puzzles(report: ClassMarks) -> list[Block]:
    themes = [grids.themes_grid(report)] if report.themes else []
    return [quiet_note(_NAMELESS), grids.puzzles_grid(report), *themes]


def _view_button(label: str, view: str) -> Button:
    return {"label": label, "action": "report/view", "value": view}


def _upload(label: str) -> Block:
    return {
        "kind": "upload",
        "label": label,
        "action": "report/upload",
        "accept": f"{results.SUFFIX},.zip,.txt",
        "limit": MAX_BYTES,
        "multiple": True,
    }


def _list(label: str, lines: list[str]) -> list[Block]:
    blocks: list[Block] = [paragraph(line) for line in lines]
    fold: Block = {"kind": "fold", "label": label, "blocks": blocks, "open": len(lines) <= _FEW}
    return [fold] if lines else []
