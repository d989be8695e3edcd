"""The dashboard: several pages under one top bar. To add a page, add it to `PAGES`."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from .._classroom.assignments import Assignment, assignment_from_link
from .._configuration import configuration
from .._engine.errors import OhHellError, quoted
from .._progress.record import GUEST
from .._progress.store.store import Store
from .._puzzles.puzzle import Puzzle
from .._puzzles.reader import load_puzzles
from .._room.room import Standing, Visitor
from .._scene.activity import Activity, Go, Next, Step, clicked
from .._scene.scene import Click, Scene, Signal
from .home import HomePage
from .lessons import LessonsPage, Shelf
from .profile import ProfilePage
from .room_menus import TEACHERS_PAGES, act, in_room, needs_room, needs_teacher


@dataclass(frozen=True, slots=True)
class Setting:
    """What the pages may need to know about where they are served."""

    puzzles: tuple[Puzzle, ...] | None = None
    """Puzzles in place of the library. The dashboard then opens on the first of them."""
    shelf: Shelf = field(default_factory=Shelf)
    """Where JupyterLab has the labs, if anywhere."""
    assignment: Assignment | None = None
    """Work that is set for everyone here. The dashboard then opens on it."""
    store: Store = field(default_factory=Store)
    visitor: Visitor | None = None
    """Who this is, in a room."""

    @property
    def teacher(self) -> Visitor | None:
        """The visitor, if they came in by the teacher's link."""
        return self.visitor if self.visitor and self.visitor.is_teacher else None

    @classmethod
    def served(cls, puzzles: str | os.PathLike[str] | None, shelf: Shelf, store: Store) -> Self:
        """With a file or folder of puzzles, and any assignment that is configured."""
        link = configuration().assignment
        chosen = None if puzzles is None else load_puzzles(puzzles)
        return cls(chosen, shelf, assignment_from_link(link) if link else None, store)


@dataclass(frozen=True, slots=True)
class Page:
    """One tab. It starts when it is first visited, so `start` should do its own heavy imports."""

    label: str
    start: Callable[[Setting], Activity]
    address_keys: tuple[str, ...] = ()
    in_bar: bool = True
    """Without a tab of its own, a page is reached from other pages or by its address."""
    needs_room: bool = False


def _lesson(setting: Setting) -> Activity:
    from .lesson.page import LessonPage

    return LessonPage(setting.store, setting.shelf)


def _puzzles(setting: Setting) -> Activity:
    from .puzzles.page import PuzzlesPage

    return PuzzlesPage(setting.store, setting.puzzles)


def _today(setting: Setting) -> Activity:
    from .today import TodayPage

    return TodayPage(setting.store)


def _progress(setting: Setting) -> Activity:
    from .progress import ProgressPage

    return ProgressPage(setting.store)


def _assignment(setting: Setting) -> Activity:
    from .assignment.page import AssignmentPage

    return AssignmentPage(setting.store, setting.shelf, setting.assignment, setting.visitor)


def _teacher(setting: Setting) -> Activity:
    from .teacher.page import TeacherPage

    return TeacherPage(setting.store, visitor=setting.visitor)


def _binder(setting: Setting) -> Activity:
    from .binder import BinderLinks

    return BinderLinks.start(setting.store)


def _game(setting: Setting) -> Activity:
    from .._activities.game.page import GamePage

    return GamePage(setting.store, is_served=True)


def _games(setting: Setting) -> Activity:
    from .games import GamesPage

    return GamesPage(setting.store)


def _challenge(setting: Setting) -> Activity:
    from .challenge.page import ChallengePage

    return ChallengePage(setting.store, setting.store.profile.name)


def _pad(setting: Setting) -> Activity:
    from .pad.page import PadPage

    return PadPage(setting.store)


def _board(setting: Setting) -> Activity:
    from .._activities.board.board_screens import Board

    return Board.start(store=setting.store)


def _advice(setting: Setting) -> Activity:
    from .._activities.game.saved import house_rules
    from .advice import AdviceForm

    return AdviceForm.start(house_rules(setting.store))


def _report(setting: Setting) -> Activity:
    from .report.page import ClassReport, Markbooks

    room = setting.teacher.room if setting.teacher else None
    books = Markbooks(setting.store.kept, room.results if room else None)
    return ClassReport(books, lambda: (room and room.assignment) or setting.assignment)


def _table(setting: Setting) -> Activity:
    from .table.page import TablePage

    if not setting.visitor:
        return needs_room("Play with friends")
    return TablePage.start(setting.visitor, setting.store)


def _vote(setting: Setting) -> Activity:
    from .vote import Ballot, Projector

    if setting.teacher:
        assigned = setting.assignment.puzzles if setting.assignment else ()
        return Projector(setting.teacher, (*assigned, *(setting.puzzles or ())))
    return Ballot(setting.visitor) if setting.visitor else needs_room("Class vote")


PAGES: Mapping[str, Page] = {
    "home": Page(
        "Home", lambda at: HomePage(at.store, at.shelf, at.assignment, at.visitor, at.puzzles)
    ),
    "lessons": Page("Lessons", lambda at: LessonsPage(at.store, at.shelf, "Lessons")),
    "lesson": Page("Lesson", _lesson, ("lesson",), in_bar=False),
    "puzzles": Page(
        "Puzzles",
        _puzzles,
        ("puzzle", "deal", "mode", "theme", "kind", "level", "due"),
    ),
    "game": Page("Play", _game, ("start", "rules", "game", "review")),
    "table": Page("Friends", _table, ("table", "review"), needs_room=True),
    "challenge": Page("Challenge", _challenge, ("challenge", "review"), in_bar=False),
    "board": Page("Analyse", _board, ("deal", "puzzle", "round"), in_bar=False),
    "progress": Page("Progress", _progress),
    "vote": Page("Vote", _vote, ("puzzle", "deal"), needs_room=True),
    "kitchen": Page("Advice", _advice, ("typed", "show", "rules"), in_bar=False),
    "assignment": Page("Assignment", _assignment, ("assignment", "task"), in_bar=False),
    "today": Page("Today", _today, ("task",), in_bar=False),
    "teacher": Page("For teachers", _teacher, ("step", "draft"), in_bar=False),
    "games": Page("Your games", _games, ("game", "round", "step"), in_bar=False),
    "report": Page("Class report", _report, ("assignment",), in_bar=False),
    "binder": Page("Binder", _binder, ("assignment",), in_bar=False),
    "pad": Page("Score pad", _pad, ("evening", "step"), in_bar=False),
    "profile": Page("Profile", lambda at: ProfilePage(at.store)),
}
ADDRESS_KEYS = ("page", *dict.fromkeys(key for page in PAGES.values() for key in page.address_keys))
_KEPT_KINDS = ("game", "rules", "draft", "repository", "challenge", "pad")
"""A page opens on these, so the browser sends them first. Others come once they are asked for."""


@dataclass(frozen=True, slots=True)
class Router:
    """The pages visited so far, with one of them on show. Begin with `Router.start`."""

    setting: Setting
    pages: Mapping[str, Page]
    current: str = ""
    started: Mapping[str, Activity] = field(default_factory=dict)
    learner: str = ""
    """The id of the profile whose pages these are."""
    before: Standing | None = None
    """How things stood at this tab's own click, until its effects have been performed."""

    @classmethod
    def start(cls, setting: Setting, pages: Mapping[str, Page] = PAGES) -> Self:
        """Open the front page."""
        setting.store.kept.kinds.update(_KEPT_KINDS)
        router = cls(setting, pages, learner=setting.store.profile.id)
        return router._go(Click(Signal.OPEN, {})).state

    @property
    def store(self) -> Store:
        """The one that every page was started with."""
        return self.setting.store

    def after(self, click: Click) -> Next[Self]:
        """Act on a signal. Any other click belongs to the page on show."""
        visitor = self.setting.visitor
        if click.action == Signal.REFRESH:
            return self._refreshed(click)
        if visitor and click.action == Signal.NEWS:
            visitor.attend(self.store, None, click.time)
        router = replace(self, before=Standing.of(self.store))
        match click.action:
            case Signal.GO | Signal.OPEN:
                return router._go(click) if _is_texts(click.value) else self
            case Signal.KEPT:
                pages = {name: clicked(page, click).state for name, page in self.started.items()}
                return replace(self, started=pages)
            case action if visitor and action.startswith("room/"):
                act(visitor, self.store, click)
                return router
        step = clicked(self.started[self.current], click)
        if step.state is self.started[self.current] and not step.effects:
            return self if router.before == Standing.of(self.store) else router
        return router._showing(step, click)

    def scene(self) -> Scene:
        """The present page's scene, under the top bar."""
        scene = self.started[self.current].scene().copy()
        scene["address"] = {**scene.get("address", {}), "page": self.current}
        scene["nav"] = [
            {
                "label": (self.store.profile.name or GUEST) if name == "profile" else page.label,
                "action": Signal.GO,
                "value": {"page": name},
                "pressed": name == self.current,
            }
            for name, page in self.pages.items()
            if page.in_bar and (self.setting.visitor or not page.needs_room)
        ]
        visitor = self.setting.visitor
        return in_room(scene, self.current, visitor, self.store) if visitor else scene

    def _showing(self, step: Step[Activity], click: Click) -> Step[Self]:
        router = replace(self, started={**self.started, self.current: step.state})
        done = Step(router, *(each for each in step.effects if not isinstance(each, Go)))
        ways = [replace(click, value=each.address) for each in step.effects if isinstance(each, Go)]
        return done.then(lambda router: router._go(ways[0])) if ways else done

    def _refreshed(self, click: Click) -> Next[Self]:
        """Nobody inherits a half-played puzzle. Only the page that chose a new learner stays."""
        if visitor := self.setting.visitor:
            visitor.attend(self.store, self.before, click.time)
        learner = self.store.profile.id
        if self.before:  # The page hears that the effects of its click have been performed.
            others = self.started if learner == self.learner else {}
            router = replace(self, started=others, learner=learner, before=None)
            return router._showing(clicked(self.started[self.current], click), click)
        if learner == self.learner:
            return self
        fresh = replace(self, started={}, learner=learner)
        return fresh._go(replace(click, value=self.scene()["address"]))

    def _go(self, click: Click) -> Step[Self]:
        name = self._name_in(click.value)
        step = Step(self.started.get(name) or self._begin(name))
        # A page with an address of its own stays as it is, unless another address is asked for.
        scene = step.state.scene()
        here, asked = _own_keys(scene.get("address", {})), _own_keys(click.value)
        if not here or (asked != here and (asked or scene.get("is_spent"))):
            opening = replace(click, action=Signal.OPEN, value={**asked, "page": name})
            step = clicked(step.state, opening)
        return replace(self, current=name)._showing(step, click)

    def _begin(self, name: str) -> Activity:
        if name in TEACHERS_PAGES and self.setting.visitor and not self.setting.teacher:
            return needs_teacher(self.pages[name].label)
        return self.pages[name].start(self.setting)

    def _name_in(self, address: Mapping[str, str]) -> str:
        """The page that an address names, or else the first that knows one of its keys."""
        front = "home" if self.setting.puzzles is None else "puzzles"
        front = "assignment" if self.setting.assignment else front
        front = "home" if self.setting.teacher else front  # It has the link for the others.
        owners = (name for name, page in self.pages.items() if address.keys() & page.address_keys)
        name = address.get("page") or next(owners, front)
        if name not in self.pages:
            raise OhHellError(f"There is no page {quoted(name)} here. Check the address.")
        return name


def _is_texts(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())


def _own_keys(address: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in address.items() if key != "page"}
