"""The teacher's page of results: those that are uploaded, and in a room those that are live."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from ..._activities.puzzle.table import DecisionTable, Frame, FramedTable
from ..._classroom.assignments import Assignment, assignment_from_link, assignment_link
from ..._classroom.class_list import Markbook, by_assignment, dump_markbook, read_markbook, titles
from ..._classroom.marks import ClassMarks, Slip, reports_of
from ..._classroom.results import SUFFIX, HandIn, Pile, from_files, too_large
from ..._engine.errors import OhHellError
from ..._progress.record import file_label
from ..._progress.store.kept import Kept, KeptThings
from ..._puzzles.formats.puzzle_links import fitted_link
from ..._puzzles.formats.text_files import MAX_BYTES
from ..._puzzles.puzzle import bare
from ..._room.live_results import LiveResults
from ..._scene.activity import AreYouSure, Close, Download, Keep, Next, Show, Step
from ..._scene.blocks import Block, Button, choices, fold, go_button, paragraph, quiet_note, upload
from ..._scene.form import Field, Form
from ..._scene.scene import Click, Scene, Signal, Status, uploaded_files
from ..._text.words import counted
from . import grids
from .grids import report_csv

_KIND = "markbook"
_SOURCE = "What this browser had kept"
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
        "Delete the live results",
        "Delete this assignment's live results?",
        "Download the CSV first to keep the marks. Learners keep their own work, and "
        "anyone who works on the assignment here afterwards comes back into the report.",
    ),
    "files": (
        "Remove the added files",
        "Remove the files that you added to this report?",
        "Only the report's copies go. The files themselves are not touched.",
    ),
}
_SKIPPED = "The list of skipped files says why."
_DISCUSS = "Ask the class, then press “Show me”."
_NAMELESS = "No learner is named here. Press a mistake to put it on the table."
_ROW_ACTIONS = ("report/merge", "report/remove", "report/separate", "report/put_back")
_HOW_TO_EDIT = (
    "A merged row counts the work of both. A removed row stays out of the report and the CSV, "
    "even if that learner works on. You can take either back here."
)
_MERGE = {"row": "Merge this row", "into": "Into this row, whose name stays"}


class Marking(NamedTuple):
    """One assignment's results as they stand, and their report if they can be marked."""

    hand_ins: tuple[HandIn, ...] = ()
    report: ClassMarks | None = None
    skipped: tuple[str, ...] = ()


class Markbooks:
    """They are no profile's, since a teacher tries several. Each version is read only once."""

    def __init__(self, kept: KeptThings, live: LiveResults | None) -> None:
        self.live = live
        """Only the teacher's link to a room brings them."""
        self.faults: list[str] = []
        """Why any could not be read."""
        self._kept, self._last = kept, Marking()
        self._read: dict[str, tuple[Kept, Markbook]] = {}

    def assignments(self) -> list[Assignment]:
        """Those that have results, with the latest first."""
        found = [each.results for book in self._all().values() for each in book.files]
        found += self.live.all().values() if self.live else ()
        return [each.assignment for each in sorted(found, key=lambda each: -each.saved)]

    def marking(self, assignment: Assignment) -> Marking:
        """It is worked out again only when the results change."""
        book = self._all().get(assignment.id) or Markbook(assignment)
        hand_ins = book.hand_ins(self.live.hand_ins(assignment) if self.live else ())
        if hand_ins != self._last.hand_ins:
            reports, skipped = reports_of(Pile(hand_ins))
            self._last = Marking(hand_ins, next(iter(reports), None), skipped)
        return self._last

    def change(self, assignment: Assignment, how: Callable[[Markbook], Markbook]) -> list[Keep]:
        """A room's changes at once, and the browser's by these effects."""
        if self.live:
            self.live.note(assignment, how)
            return []
        thing = self._kept.get(key := f"{_KIND}/{assignment.id}") or Kept(key)
        # One that cannot be read is never replaced.
        book = read_markbook(thing.text, _SOURCE) if thing.text else Markbook(assignment)
        return [Keep(thing.next(0, text=dump_markbook(how(book))))]

    def _all(self) -> dict[str, Markbook]:
        if self.live:
            return dict(self.live.markbooks.all())
        self.faults = []
        for thing in self._kept.all(_KIND):
            try:
                if thing.id not in self._read or self._read[thing.id][0] != thing:
                    self._read[thing.id] = thing, read_markbook(thing.text, _SOURCE)
            except OhHellError as error:
                self.faults.append(str(error))
        return {id: book for id, (_, book) in self._read.items()}


@dataclass(frozen=True, slots=True)
class ClassReport:
    """One view of one assignment's report. No other assignment is marked meanwhile."""

    books: Markbooks
    set_work: Callable[[], Assignment | None]
    """Gives the assignment that is set for everyone, on which the page opens."""
    assignment: Assignment | None = None
    unread: tuple[str, ...] = ()
    """A sentence for each uploaded file that was skipped."""
    view: str = "learners"
    """One of `_VIEWS`, or the editor of rows."""
    status: Status | None = None

    def after(self, click: Click) -> Next[ClassReport]:
        match click.action, click.value:
            case Signal.OPEN, {"assignment": str(link)}:
                return ClassReport(self.books, self.set_work, assignment_from_link(link))
            case Signal.OPEN, _:
                return ClassReport(self.books, self.set_work)._at_first()
            case Signal.NEWS | Signal.KEPT, _ if not self.assignment:
                return self._at_first()
            case "report/assignment", str(id) if id in self._on_offer:
                return replace(self, assignment=self._on_offer[id], status=None)
            case "report/view", str(view) if view in (*_VIEWS, _ROWS):
                return replace(self, view=view, status=None)
            case "report/upload", _:
                try:
                    return self._with(_uploaded(click))
                except OhHellError as error:
                    return self._refusing(str(error))
        return self._after_results(self.assignment, click) if self.assignment else self

    def scene(self) -> Scene:
        scene: Scene = {"title": "Class report"}
        names, live, marking = titles(self._on_offer.values()), self.books.live, self._marking
        if self.assignment:
            scene["title"] = names[self.assignment.id]
            scene["subtitle"] = "Class report, live" if live else "Class report"
            scene["address"] = {"assignment": assignment_link(self.assignment)}
            scene["is_spent"] = True  # A way in that names no assignment leads to the present one.
        if status := self._refusing(_SKIPPED).status if marking.skipped else self.status:
            scene["status"] = status
        if (report := marking.report) and self.view == _ROWS:
            scene["buttons"] = [_view_button("Back to the report", "learners")]
            return {**scene, "goal": _HOW_TO_EDIT, "blocks": _row_editor(report)}
        scene |= {"ask": self._assignments(names), "blocks": self._roll(marking)}
        if live:
            scene["follows"] = [live.topic, live.markbooks.topic]
        if not report:
            return {**scene, "goal": f"No results yet. {_HOW_LIVE if live else _HOW}"}
        scene["goal"] = f"Results from {counted(len(report.rows), 'learner')}."
        if removed := len(report.learners) - len(report.rows):
            scene["goal"] += f" You have removed {counted(removed, 'row')}."
        views = _VIEWS.items() if report.tallies else ()
        scene["buttons"] = [
            {**_view_button(label, view), "pressed": view == self.view} for view, label in views
        ]
        scene["buttons"].append({"label": "Download CSV", "action": "report/csv", "value": ","})
        if self.view == "puzzles" and report.tallies:
            themes = [grids.themes_grid(report)] if report.themes else []
            scene["blocks"] = [quiet_note(_NAMELESS), grids.puzzles_grid(report), *themes]
        return scene

    @property
    def _on_offer(self) -> dict[str, Assignment]:
        """By id. First is any that is set, and then the one with the latest results."""
        found = (self.set_work(), *self.books.assignments(), self.assignment)
        return {each.id: each for each in found if each}

    @property
    def _marking(self) -> Marking:
        return self.books.marking(self.assignment) if self.assignment else Marking()

    def _at_first(self) -> ClassReport:
        return replace(self, assignment=next(iter(self._on_offer.values()), None))

    def _after_results(self, assignment: Assignment, click: Click) -> Next[ClassReport]:
        report, books = self._marking.report, self.books
        front = ClassReport(books, self.set_work, assignment)
        match click.action, click.value:
            case "report/ask", str(which) if which in _DELETIONS:
                doing = (Close(Click("report/delete", which)),)
                title, (_, question, text) = self.scene()["title"], _DELETIONS[which]
                sure = AreYouSure(title, question, text, doing, "Yes, delete them", "No, keep them")
                return Step(self, Show(sure))
            case "report/delete", "files":
                return Step(front, *books.change(assignment, Markbook.without_files))
            case "report/delete", "live" if books.live:
                books.live.delete(assignment)
                return front
            case action, _ if report and action in _ROW_ACTIONS:
                try:
                    keeping = books.change(assignment, partial(_corrected, report, click))
                except OhHellError as error:
                    return self._refusing(str(error), "Nothing was changed.")
                return Step(replace(front, unread=self.unread), *keeping)
            case "report/csv", "," | ";" as separator if report:
                name = f"{file_label(f'{report.title[:40]} report')}.csv"
                return Step(self, Download(name, report_csv(report, separator), "text/csv"))
            case "report/project", int(number) if report and number in _with_mistakes(report):
                table = _projected(report, number, can_vote=books.live is not None)
                return Step(replace(self, view="puzzles", status=None), Show(table))
        return self

    def _refusing(self, why: str, headline: str = "") -> ClassReport:
        usual = "Nothing was added." if self._marking.report else "No results were found."
        return replace(self, status={"tone": "bad", "headline": headline or usual, "text": why})

    def _with(self, more: Pile) -> Next[ClassReport]:
        """Stay with the assignment on show if it has gained, or else go to the one with most."""
        unread = tuple(dict.fromkeys(self.unread + more.skipped))
        if not (gained := by_assignment(more.hand_ins)):
            return replace(self, unread=unread)._refusing(_SKIPPED)
        most = max(gained, key=lambda each: len(gained[each]))
        shown = next((each for each in gained if each == self.assignment), most)
        keeping = []
        for assignment, files in gained.items():
            keeping += self.books.change(assignment, partial(Markbook.adding, files=files))
        return Step(ClassReport(self.books, self.set_work, shown, unread), *keeping)

    def _assignments(self, names: dict[str, str]) -> list[Block]:
        shown = self.assignment and self.assignment.id
        buttons: list[Button] = [
            {"label": title, "action": "report/assignment", "value": id, "pressed": id == shown}
            for id, title in names.items()
        ]
        menu = choices("Assignments", *buttons) if len(names) > 1 else []
        return fold("Other assignments", *menu) if len(names) > _FEW else menu

    def _roll(self, marking: Marking) -> list[Block]:
        skipped = [*self.unread, *marking.skipped, *self.books.faults]
        blocks = _list(f"{counted(len(skipped), 'file')} skipped", skipped)
        buttons: list[Button] = []
        if report := marking.report:
            blocks += _list(f"{counted(len(report.notes), 'thing')} to check", report.notes)
            if report.tallies:
                blocks += [quiet_note(grids.KEY), grids.learners_grid(report)]
            if report.lessons:
                blocks.append(grids.lessons_grid(report))
            buttons.append(_view_button("Merge or remove rows", _ROWS))
            buttons.append({"label": "CSV with semicolons", "action": "report/csv", "value": ";"})
        for which in sorted({"live" if each.key else "files" for each in marking.hand_ins}):
            buttons.append({"label": _DELETIONS[which][0], "action": "report/ask", "value": which})
        kept = _KEPT.format("on this computer" if self.books.live else "in this browser")
        label = "Add more results" if report else "Choose results files, or a zip"
        more = upload(label, "report/upload", f"{SUFFIX},.zip,.txt", MAX_BYTES, multiple=True)
        return [*blocks, *choices("More", *buttons), more, quiet_note(f"{_LIMITS} {kept}")]


def _with_mistakes(report: ClassMarks) -> dict[int, Slip]:
    """Each puzzle's commonest, by its number."""
    return {n: each.commonest for n, each in enumerate(report.tallies, start=1) if each.commonest}


def _projected(report: ClassMarks, number: int, *, can_vote: bool) -> FramedTable:
    tally, mistakes = report.tallies[number - 1], _with_mistakes(report)
    buttons: list[Button] = []
    if later := [other for other in mistakes if other > number]:
        buttons.append({"label": "Next mistake", "action": "report/project", "value": later[0]})
    if can_vote:
        link = fitted_link(bare(tally.stumbling_point))
        buttons.append(go_button("Put it to a vote", page="vote", deal=link))
    buttons.append(_view_button("All mistakes", "puzzles"))
    mistake = mistakes[number]
    who = f"{mistake.learners} of {counted(tally.tried, 'learner')}"
    table = DecisionTable.discussing(tally.stumbling_point, mistake.choice, _DISCUSS)
    return FramedTable(table, Frame(f"Puzzle {number}: {who} chose {mistake.words}", buttons))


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


def _view_button(label: str, view: str) -> Button:
    return {"label": label, "action": "report/view", "value": view}


def _list(label: str, lines: list[str]) -> list[Block]:
    blocks: list[Block] = [paragraph(line) for line in lines]
    whole: Block = {"kind": "fold", "label": label, "blocks": blocks, "open": len(lines) <= _FEW}
    return [whole] if lines else []


def _corrected(report: ClassMarks, click: Click, book: Markbook) -> Markbook:
    """The markbook after one of the `_ROW_ACTIONS`."""
    ids = {each.files[0].id: [file.id for file in each.files] for each in report.learners}
    form = _form(_MERGE, {}).filled(click)
    row, into = ids.get(form["row"]), ids.get(form["into"])
    if not row:
        raise OhHellError("Choose a row first.")
    match click.action:
        case "report/merge" if into and into != row:
            return book.merging(row, into)
        case "report/merge":
            raise OhHellError("Choose two different rows.")
        case "report/remove":
            return book.leaving_out(row)
    return book.separating(row) if click.action == "report/separate" else book.putting_back(row)


def _row_editor(report: ClassMarks) -> list[Block]:
    """Forms that merge or remove rows, and a button for each thing that can be taken back."""
    options = {"": "Choose a row"}
    for row, each in zip(report.rows, report.learners, strict=False):
        work = f"{counted(row.solved, 'puzzle')} and {counted(sum(row.exercises), 'exercise')}"
        options[each.files[0].id] = f"{row.name}: {work} done"
    found: list[Block] = [
        _form(asked, options, label).block({"label": label, "action": action, "primary": True})
        for label, action, asked in (
            ("Merge the rows", "report/merge", _MERGE),
            ("Remove the row", "report/remove", {"row": "Or remove this row"}),
        )
    ]
    undo: list[Button] = [
        {
            "label": f"{'Put back' if each.is_left_out else 'Separate'} {each.name}",
            "action": "report/put_back" if each.is_left_out else "report/separate",
            "value": {"row": each.files[0].id},
        }
        for each in report.learners
        if each.is_left_out or sum(bool(file.row) for file in each.files) > 1
    ]
    return found + choices("Take back", *undo)


def _form(asked: dict[str, str], options: dict[str, str], label: str = "") -> Form:
    return Form(label, tuple(Field(name, words, options=options) for name, words in asked.items()))
