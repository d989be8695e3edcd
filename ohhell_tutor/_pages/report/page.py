"""The teacher's page of results: those that are uploaded, and in a room those that are live."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from ..._activities.puzzle.hidden_table import HiddenPlay
from ..._activities.puzzle.puzzle_table import PuzzlePlay
from ..._activities.puzzle.solving import Solving
from ..._classroom import results
from ..._classroom.report.csv_file import report_csv
from ..._classroom.report.hand_ins import Pile, from_files, too_large
from ..._classroom.report.summary import ClassMarks, reports_of
from ..._engine.cards import Card
from ..._engine.errors import OhHellError
from ..._progress.profiles import file_label
from ..._puzzles.formats.puzzle_links import fitted_link
from ..._puzzles.formats.text_files import MAX_BYTES
from ..._puzzles.puzzle import bare
from ..._room.live_results import LiveResults
from ..._scene.blocks import Block, Button, go_button, paragraph, quiet_note
from ..._scene.clicks import Click, Signal, click_on, uploaded_files
from ..._scene.scene import Download, Scene
from ..._text.words import counted
from . import grids

_VIEWS = {"learners": "Learners", "puzzles": "Mistakes and themes"}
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
_NOT_TEACHER = "For this room's live results, open the teacher's link from the terminal."
_UNSAVED = "Nothing here is saved, so download the CSV to keep the marks."
_KEPT = "Live results stay on this computer until you delete them. Files that you add are not kept."
_DELETING: Scene = {
    "title": "Class report",
    "outcome": "playing",
    "status": {
        "tone": "hint",
        "headline": "Delete this assignment's live results?",
        "text": "Download the CSV first to keep the marks. Learners keep their own work, and "
        "anyone who works on the assignment here afterwards comes back into the report.",
    },
    "buttons": [
        {"label": "No, keep them", "action": "report/view", "value": "learners", "primary": True},
        {"label": "Yes, delete them", "action": "report/delete", "careful": True},
    ],
}
_DISCUSS = "Ask the class, then press “Show me”."
_NAMELESS = "No learner is named here. Press a mistake to put it on the table."


@dataclass(frozen=True, slots=True)
class ClassReport:
    """The files opened so far, and one view of one assignment's report."""

    live: LiveResults | None = None
    """Only the teacher's link to a room brings them."""
    is_in_room: bool = False
    pile: Pile = field(default_factory=Pile)
    live_pile: Pile = field(default_factory=Pile)
    reports: tuple[ClassMarks, ...] = ()
    skipped: tuple[str, ...] = ()
    place: int = 0
    view: str = "learners"
    projected: tuple[int, Solving] | None = None
    """A puzzle's number, and the table with its commonest mistake."""
    download: Download | None = None
    refusal: str = ""
    """Why the last upload added nothing."""
    deleting: str = ""
    """The id of the assignment whose live results will go, if the teacher agrees."""

    def after(self, click: Click) -> ClassReport:
        """The next state. A click that makes no sense now gives back this same state."""
        match click.action, click.value:
            case "report/upload", _:
                try:
                    return self._with(_uploaded(click))
                except OhHellError as error:
                    return self._next(refusal=str(error))
            case "report/clear", _:
                return ClassReport(self.live, self.is_in_room)._marked(Pile())
            case Signal.OPEN | Signal.NEWS, _ if self.live and not self.projected:
                return self if self.live.pile() == self.live_pile else self._marked(self.pile)
            case "report/ask_to_delete", _ if self._is_live:
                return self._next(deleting=self._report.assignment_id)
            case "report/delete", _ if self.live and self.deleting:
                self.live.delete(self.deleting)
                return self._next()._marked(self.pile)
            case "report/assignment", int(place) if 0 <= place < len(self.reports):
                return self._next(place=place)
            case "report/view", str(view) if view in _VIEWS:
                return self._next(view=view)
            case "report/csv", "," | ";" as separator if self.reports:
                name = f"{file_label(f'{self._report.title[:40]} report')}.csv"
                text = report_csv(self._report, separator)
                return self._next(download={"name": name, "text": text, "type": "text/csv"})
            case "report/project", int(number) if number in self._with_mistakes:
                return self._next(view="puzzles", projected=(number, self._table(number)))
        if self.projected:
            number, before = self.projected
            if (solving := before.after(click)) is not before:
                return self._next(projected=(number, solving))
        return self

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        if self.projected:
            return self._projector(*self.projected)
        if self.deleting:
            return _DELETING.copy()
        scene = self._marks() if self.reports else self._empty()
        if self.live:
            scene["follows"] = [self.live.topic]
        elif self.is_in_room:
            scene["ask"] = [paragraph(_NOT_TEACHER), *scene.get("ask", [])]
        if self.refusal:
            headline = "Nothing was added." if self.reports else "No results were found."
            scene["status"] = {"tone": "bad", "headline": headline, "text": self.refusal}
        return scene

    def _marks(self) -> Scene:
        report = self._report
        scene: Scene = {
            "title": report.title,
            "subtitle": "Class report, live" if self._is_live else "Class report",
            "outcome": "playing",
            "goal": f"Results from {counted(len(report.rows), 'learner')}.",
            "buttons": [
                {
                    "label": label,
                    "action": "report/view",
                    "value": view,
                    "pressed": view == self.view,
                }
                for view, label in _VIEWS.items()
                if report.tallies
            ],
            "blocks": self._puzzles()
            if self.view == "puzzles" and report.tallies
            else self._roll(),
        }
        scene["buttons"].append({"label": "Download CSV", "action": "report/csv", "value": ","})
        if len(self.reports) > 1:
            buttons: list[Button] = [
                {
                    "label": each.title,
                    "action": "report/assignment",
                    "value": n,
                    "pressed": each is report,
                }
                for n, each in enumerate(self.reports)
            ]
            scene["ask"] = [{"kind": "choices", "label": "Assignments", "buttons": buttons}]
        if self.download:
            scene["download"] = self.download
        return scene

    @property
    def _report(self) -> ClassMarks:
        return self.reports[self.place]

    @property
    def _with_mistakes(self) -> list[int]:
        tallies = self._report.tallies if self.reports else ()
        return [number for number, tally in enumerate(tallies, start=1) if tally.commonest]

    @property
    def _is_live(self) -> bool:
        return bool(self.live and self.reports and self.live.has(self._report.assignment_id))

    @property
    def _small_print(self) -> Block:
        return quiet_note(f"{_LIMITS} {_KEPT if self.live else _UNSAVED}")

    def _next(self, **changes: Any) -> ClassReport:
        quiet = replace(self, projected=None, download=None, refusal="", deleting="")
        return replace(quiet, **changes)

    def _with(self, more: Pile) -> ClassReport:
        page = self._next(view="learners")._marked(self.pile.joined(more))
        is_refused = page.skipped and not (more.hand_ins and page.reports)
        return replace(page, refusal="The list of skipped files says why." if is_refused else "")

    def _marked(self, pile: Pile) -> ClassReport:
        """Stay with the assignment on show, or else open the one with most learners."""
        live = self.live.pile() if self.live else Pile()
        reports, skipped = reports_of(pile.joined(live))
        shown = self._report.assignment_id if self.reports else None
        ranks = [(each.assignment_id == shown, len(each.rows)) for each in reports]
        place = ranks.index(max(ranks)) if ranks else 0
        page = replace(self, pile=pile, live_pile=live, download=None)
        return replace(page, reports=reports, skipped=skipped, place=place)

    def _empty(self) -> Scene:
        return {
            "title": "Class report",
            "outcome": "playing",
            "goal": _HOW_LIVE if self.live else _HOW,
            "blocks": [
                *self._skipped(),
                _upload("Choose results files, or a zip"),
                self._small_print,
            ],
        }

    def _roll(self) -> list[Block]:
        report = self._report
        blocks = self._skipped()
        if report.notes:
            blocks.append(_list(f"{counted(len(report.notes), 'thing')} to check", report.notes))
        if report.tallies:
            blocks += [quiet_note(grids.key()), grids.learners_grid(report)]
        if report.lessons:
            blocks.append(grids.lessons_grid(report))
        buttons: list[Button] = [
            {"label": "CSV with semicolons", "action": "report/csv", "value": ";"}
        ]
        if self.pile != Pile():
            buttons.append({"label": "Close these files", "action": "report/clear"})
        if self._is_live:
            buttons.append({"label": "Delete the live results", "action": "report/ask_to_delete"})
        blocks.append({"kind": "choices", "label": "More", "buttons": buttons})
        return [*blocks, _upload("Add more results"), self._small_print]

    def _puzzles(self) -> list[Block]:
        themes = [grids.themes_grid(self._report)] if self._report.themes else []
        return [quiet_note(_NAMELESS), grids.puzzles_grid(self._report), *themes]

    def _skipped(self) -> list[Block]:
        label = f"{counted(len(self.skipped), 'file')} skipped"
        return [_list(label, list(self.skipped))] if self.skipped else []

    def _table(self, number: int) -> Solving:
        tally = self._report.tallies[number - 1]
        assert tally.commonest
        if tally.puzzle.view:  # A choice would turn the hands up, and show the figures.
            return HiddenPlay(tally.stumbling_point)
        return PuzzlePlay.start(tally.stumbling_point).after(click_on(tally.commonest.choice))

    def _projector(self, number: int, solving: Solving) -> Scene:
        tally = self._report.tallies[number - 1]
        assert tally.commonest
        scene = solving.scene()
        if isinstance(solving, HiddenPlay):
            choice = tally.commonest.choice if solving == HiddenPlay(solving.puzzle) else None
            if solving.chosen is None and not solving.replay:
                made = click_on(tally.commonest.choice)
                show: Button = {"label": "Show me", "action": made.action, "value": made.value}
                scene["buttons"].insert(0, {**show, "primary": True})
        else:
            choice = solving.mistake.choice if solving.mistake and not solving.replay else None
        if choice is not None:
            # The verdict names the right card, which the class should look for first.
            chosen = f"the {choice}" if isinstance(choice, Card) else f"a bid of {choice}"
            headline = f"What is wrong with {chosen}?"
            scene["status"] = {"tone": "plain", "headline": headline, "text": _DISCUSS}
        who = f"{tally.commonest.learners} of {counted(tally.tried, 'learner')}"
        scene["subtitle"] = f"Puzzle {number}: {who} chose {tally.commonest.words}"
        if later := [other for other in self._with_mistakes if other > number]:
            onward: Button = {
                "label": "Next mistake",
                "action": "report/project",
                "value": later[0],
            }
            scene["buttons"].append(onward)
        if self.live:
            link = fitted_link(bare(tally.stumbling_point))
            scene["buttons"].append(go_button("Put it to a vote", page="vote", deal=link))
        scene["buttons"].append(
            {"label": "All mistakes", "action": "report/view", "value": "puzzles"}
        )
        return scene


def _uploaded(click: Click) -> Pile:
    """A file that was too large to send must not keep the others out."""
    sent, large = [], []
    for each in click.value if isinstance(click.value, list) else ():
        match each:
            case {"name": str(name), "base64": None}:
                large.append(too_large(name))
            case _:
                sent.append(each)
    files = uploaded_files(replace(click, value=sent)) if sent or not large else ()
    return from_files(files).joined(Pile(skipped=tuple(large)))


def _upload(label: str) -> Block:
    return {
        "kind": "upload",
        "label": label,
        "action": "report/upload",
        "accept": f"{results.SUFFIX},.zip,.txt",
        "limit": MAX_BYTES,
        "multiple": True,
    }


def _list(label: str, lines: list[str]) -> Block:
    blocks: list[Block] = [paragraph(line) for line in lines]
    return {"kind": "fold", "label": label, "blocks": blocks, "open": len(lines) <= _FEW}
