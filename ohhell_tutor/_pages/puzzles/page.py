"""The dashboard's puzzle page: what each of its addresses opens, and what comes next."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from ..._activities.puzzle.puzzle_run import PuzzleRun
from ..._activities.puzzle.recorded_play import solved_among
from ..._engine.errors import OhHellError
from ..._progress import review_queue
from ..._progress.daily_puzzle import daily_id
from ..._progress.ladder import climb_of
from ..._progress.practice import Practice
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._puzzles.formats.puzzle_links import from_link
from ..._puzzles.puzzle import Puzzle
from ..._scene.blocks import Block, Button, go_button
from ..._scene.clicks import Click, Signal
from ..._scene.scene import Scene, extended
from .ladder_menu import LadderMenu
from .menus import Menu, NothingDue, Refusal, Themes
from .practice_table import PracticeTable
from .tiles import FROM_TEACHER, analysis_buttons, given_tile, share_link

Showing = PracticeTable | PuzzleRun | Menu

_RATED, _REVIEW, _LADDER = Practice("rated"), Practice("review"), Practice("ladder")
_RATED_HIDDEN = Practice("rated", kind=library.HIDDEN)
_MOST_LISTED = 20


@dataclass(frozen=True, slots=True)
class PuzzlesPage:
    """A puzzle or a menu. Begin with `PuzzlesPage.start`, then open an address."""

    store: Store
    showing: Showing
    given: tuple[Puzzle, ...] | None = None
    """Someone's own puzzles, which come in order when the address names no mode."""

    @classmethod
    def start(cls, store: Store, given: tuple[Puzzle, ...] | None = None) -> PuzzlesPage:
        """Get ready, without choosing from the library."""
        return cls(store, Menu(store) if given is None else PuzzleRun.start(given, store), given)

    def after(self, click: Click) -> PuzzlesPage:
        """Open an address, move on to the next puzzle, or pass the click to this one."""
        showing = self.showing
        if click.action == Signal.OPEN and isinstance(click.value, dict):
            try:
                showing = self._open(click.value, click)
            except OhHellError as error:
                showing = Refusal(self.store, click.time, str(error))
        elif click.action == "puzzles/next" and isinstance(showing, PracticeTable):
            practice = showing.practice
            if practice.mode in ("daily", "link"):
                practice = _RATED_HIDDEN if showing.attempting.puzzle.view else _RATED
            showing = self._offer(practice, click, leaving=showing.attempting.subject)
        else:
            showing = showing.after(click)
        return self if showing is self.showing else replace(self, showing=showing)

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        scene = self.showing.scene()
        if isinstance(self.showing, PracticeTable | PuzzleRun):
            scene["puzzle"] = self.showing.attempting.address
        if isinstance(self.showing, PuzzleRun):
            play = self.showing.attempting
            footer = [*self._places(self.showing), share_link(play)]
            return extended(scene, buttons=analysis_buttons(play), footer=footer)
        if self.given:
            back = given_tile(self.given, self.store.record)
            return extended(
                scene, footer=[{"kind": "tiles", "label": FROM_TEACHER, "tiles": [back]}]
            )
        return scene

    def _places(self, run: PuzzleRun) -> list[Block]:
        """The way to each of the given puzzles near this one, ticked if it is solved."""
        solved, first = (
            solved_among(run.puzzles, self.store.record),
            run.place // _MOST_LISTED * _MOST_LISTED,
        )
        buttons: list[Button] = [
            {
                **go_button(f"{place + 1}{' ✓' * solved[place]}", page="puzzles", puzzle=each.id),
                "pressed": place == run.place,
            }
            for place, each in enumerate(run.puzzles[first : first + _MOST_LISTED], first)
        ]
        label = f"Your teacher's puzzles: {sum(solved)} of {len(solved)} solved"
        return [{"kind": "choices", "label": label, "buttons": buttons}]

    def _open(self, address: Mapping[str, str], click: Click) -> Showing:
        if run := self._given_at(address):
            return run
        practice, showing = Practice.at(address), self.showing
        if "deal" in address:
            return self._train_on_deal(practice, address["deal"], click)
        if "puzzle" in address:
            puzzle = library.find(address["puzzle"])
            return self._train(practice.for_puzzle(puzzle.id), puzzle, click)
        if practice == Practice("theme"):
            return Themes(self.store)
        if practice == _LADDER:
            return LadderMenu(self.store)
        if isinstance(showing, PracticeTable) and showing.practice == practice:
            is_daily = practice.mode == "daily"
            stale = is_daily and not replace(showing, time=click.time).is_todays
            if not (stale or showing.attempting.has_ended):
                return showing
        return self._offer(_RATED if practice.mode == "link" else practice, click)

    def _given_at(self, address: Mapping[str, str]) -> PuzzleRun | None:
        if self.given is None or address.keys() - {"page", "puzzle"}:
            return None
        wanted = address.get("puzzle", self.given[0].id)
        if all(puzzle.id != wanted for puzzle in self.given):
            return None
        run = PuzzleRun.start(self.given, self.store)
        return run.after(Click(Signal.OPEN, {"puzzle": wanted}))

    def _offer(self, practice: Practice, click: Click, leaving: str = "") -> Showing:
        if practice.mode == "review":
            return self._review(click, leaving)
        if practice == _LADDER:
            return self._climb(click, leaving)
        if practice.mode == "daily":
            id = daily_id(click.time, is_hidden=practice.is_hidden)
        else:
            id = practice.pick(self.store.record, click.seed, leaving)
        return self._train(practice, library.find(id), click)

    def _climb(self, click: Click, leaving: str) -> Showing:
        """The puzzle above this one, if it is open."""
        climb = climb_of(self.store.record)
        rung = climb.ids.index(leaving) + 1
        if rung < len(climb.ids) and climb.is_open(rung):
            return self._train(_LADDER, library.find(climb.ids[rung]), click)
        return LadderMenu(self.store)

    def _review(self, click: Click, leaving: str) -> Showing:
        """The next review that is due. One that is skipped comes round again after the rest."""
        due = review_queue.due(self.store.record, click.time)
        start = next((place + 1 for place, each in enumerate(due) if each.subject == leaving), 0)
        for review in (*due[start:], *due[:start]):
            # A record from another release may name a puzzle that this one cannot open.
            with suppress(OhHellError):
                puzzle = from_link(review.deal) if review.deal else library.find(review.subject)
                return self._train(_REVIEW, puzzle, click, review.subject)
        return NothingDue(self.store, click.time)

    def _train_on_deal(self, practice: Practice, deal: str, click: Click) -> PracticeTable:
        """A deal from outside the library is a review or a link, and is never rated."""
        puzzle = from_link(deal)
        subjects = [
            each.subject for each in review_queue.queued(self.store.record) if each.deal == deal
        ]
        if practice == _REVIEW and subjects:
            return self._train(_REVIEW, puzzle, click, subjects[0])
        return self._train(Practice("link"), puzzle, click)

    def _train(
        self, practice: Practice, puzzle: Puzzle, click: Click, subject: str | None = None
    ) -> PracticeTable:
        return PracticeTable.start(practice, puzzle, self.store, click.time, subject)
