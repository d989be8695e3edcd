"""A lesson's exercise, which goes into the learner's record, and the two that come in parts.

Those are practice from the library, and a drill of fresh questions.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from operator import call
from pathlib import Path
from random import Random
from typing import Protocol, Self

from ..._classroom.results import taken_up
from ..._coach.themes import ALL_THEMES
from ..._configuration import inherited
from ..._engine.errors import OhHellError, quoted
from ..._engine.heavy import heavy
from ..._engine.notation import one_of, parse_number
from ..._engine.rules import Rules
from ..._progress.course import LESSON, finished
from ..._progress.practice import at_own_level
from ..._progress.record import Attempt, Record
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._scene.activity import Activity, Next, Step, Write, as_step, passed
from ..._scene.blocks import Block, Button, Tile, paragraph, tile_menus
from ..._scene.scene import Click, Outcome, Scene, Signal, extended
from ..._text.words import counted, one_line
from ..puzzle.judges import CoachJudge
from ..puzzle.playlist import Pick, Playlist, Source
from ..puzzle.table import DecisionTable, Frame
from . import drills
from .code_check import CodeExercise
from .question import Quiz

DONE_BEFORE = "✓ Done before"
GIVE_UP = "give-up"
"""The action of a learner who wants to read on without answering."""
_PART = "part"
_DASHBOARD = "dashboard.ipynb"
KINDS: Mapping[str, Callable[[Random, int | None], Quiz | CoachJudge]] = {
    "winner": drills.winner,
    "legal": drills.legal,
    "score": drills.score,
    "hook": drills.hook,
    "one_card": drills.one_card,
    "bid": drills.bid,
    "table": drills.table,
    "voids": drills.voids,
    "scoring": drills.scoring,
    "play": drills.play,
}
_SLOW_TO_DRAW = ("one_card", "bid", "table", "voids", "scoring")
_MOST = Rules().most_cards(4, one_aside=True)
_SIZES = {"legal": (4, _MOST), "score": (2, Rules().most_cards(4)), "hook": (2, 10), "play": (3, 9)}
_SIZES |= dict.fromkeys(("bid", "table", "scoring"), (3, _MOST)) | {"voids": (5, _MOST)}
_SIZES |= dict.fromkeys(("winner", "one_card"), (1, 1))


class Task(Activity, Protocol):
    """An activity that can be got wrong, and finished."""

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""

    @property
    def is_done(self) -> bool:
        """Whether the learner has done all that it asks."""

    def after(self, click: Click) -> Next[Self]:
        """The next state."""


def check_name(name: object) -> str:
    """Insist on a lesson's name and an exercise's, with a slash between."""
    if isinstance(name, str) and name == one_line(name) and re.fullmatch("[^/]+/[^/]+", name):
        return name
    raise OhHellError(
        f"{quoted(name)} cannot name an exercise. Give the notebook's name, a slash and a word, "
        'like name="my-lesson/first".'
    )


@dataclass(frozen=True, slots=True)
class Exercise:
    """A task that records its first miss, each part and its finish, if it has a name."""

    name: str | None
    task: Task
    untouched: Task
    """The task as it began, for whoever plays next."""
    store: Store
    learner: str
    """Whose go this is."""
    written: tuple[Attempt, ...] = ()
    """What this sitting has added to the record."""
    assignment_list: str | None = None
    """In a lab, the address that leads back to an assignment."""
    is_answered: bool = False
    """Whether it was answered or given up in this sitting. Undo and Retry do not take that back."""

    @classmethod
    def start(cls, task: Task, name: str | None, store: Store) -> Self:
        """Check the name as its author typed it."""
        name = None if name is None else check_name(name)
        back = _list_address() if name and name.startswith("lab-") else None
        return cls(name, task, task, store, store.profile.id, assignment_list=back)._refreshed()

    def after(self, click: Click) -> Next[Self]:
        """Pass the click to the task, and write down what came of it."""
        if click.action == Signal.REFRESH:
            return self._refreshed()
        step = as_step(self.task.after(click))
        task = step.state
        is_answered = self.is_answered or click.action == GIVE_UP or _is_answered(task)
        if task is self.task and is_answered == self.is_answered and not step.effects:
            return self
        news = tuple(self._news(task, click))
        exercise = replace(self, task=task, written=self.written + news, is_answered=is_answered)
        return Step(exercise, *step.effects, Write(news))

    @property
    def is_on_record(self) -> bool:
        """Whether the record says that it has been answered or given up."""
        had, task = {each.outcome for each in (*self._recorded, *self.written)}, self.task
        goes_on = task.count > 1 if isinstance(task, _InParts) else isinstance(task, CodeExercise)
        return "made" in had or "shown" in had or ("missed" in had and not goes_on)

    @property
    def _recorded(self) -> list[Attempt]:
        attempts = self.store.record.attempts_at(self.name) if self.name else ()
        return [each for each in attempts if each.kind == LESSON]

    def _news(self, task: Task, click: Click) -> Iterator[Attempt]:
        name, record = self.name, self.store.record
        outcomes = {attempt.outcome for attempt in self.written}
        if name is None or "made" in outcomes:
            return

        def attempt(outcome: str, *parts: str) -> Attempt:
            id = record.next_id(click.time, click.seed, " ".join((name, outcome, *parts)))
            return Attempt(id, click.time, LESSON, name, LESSON, outcome, parts)

        if task.is_done:
            yield attempt("made")
            return
        if name not in finished(record):
            yield from (attempt(_PART, part) for part in _solved(task) - _solved(self.task))
        if task.outcome == "missed" and "missed" not in outcomes:
            yield attempt("missed")
        is_looked_up = task.outcome == "playing" and _is_answered(task) and not self.is_answered
        if (click.action == GIVE_UP or is_looked_up) and not self.is_on_record:
            yield attempt("shown")

    def _refreshed(self) -> Self:
        """Take in the parts that were done elsewhere. Another learner starts the task again."""
        if self.store.profile.id != self.learner:
            return self.start(self.untouched, self.name, self.store)
        task = self.task
        if not isinstance(task, _InParts) or self.name in finished(self.store.record):
            return self
        parts = (each.choices for each in self._recorded if each.outcome == _PART)
        for part in chain.from_iterable(parts):
            further = replace(task, solved=task.solved | {part})
            task = task if further.is_done else further  # Only a click records a finish.
        return self if task == self.task else replace(self, task=task)

    def scene(self) -> Scene:
        """The task's scene. One that was done earlier says so, and keeps its answer back."""
        scene = self.task.scene()
        scene["answered"] = self.is_answered or self.is_on_record
        first = finished(self.store.record).get(self.name or "")
        if first and all(attempt.id != first for attempt in self.written):
            scene["subtitle"] = " · ".join(filter(None, (DONE_BEFORE, scene.get("subtitle"))))
        if self.name and self.assignment_list:
            back = _way_back(self.assignment_list, self.name.partition("/")[0], self.store.record)
            return extended(scene, footer=back)
        return scene


def _is_answered(task: Task) -> bool:
    """Whether all that it asks has had an answer, right or wrong. Code is mended until it works."""
    if isinstance(task, CodeExercise):
        return task.is_done or "solution" in task.shown
    if isinstance(task, _InParts):
        return len(task.tried | task.solved) >= task.count
    return task.outcome != "playing"


def _solved(task: Task) -> frozenset[str]:
    return task.solved if isinstance(task, _InParts) else frozenset()


def _list_address() -> str | None:
    """The assignment's list, if this notebook's server has the dashboard, as a hub or Binder has.

    No other server links from the list to a lab, so there the list is still open in its own tab.
    """
    if not Path("..", _DASHBOARD).is_file():
        return None
    base = inherited("JUPYTERHUB_SERVICE_PREFIX") or "/"
    return f"{base}voila/render/{_DASHBOARD}?page=assignment&task=list"


def _way_back(address: str, lab: str, record: Record) -> list[Block]:
    """A link to the list, if the learner's present assignment sets this lab."""
    present = next(iter(taken_up(record)), None)
    if present is None or lab not in present.lessons:
        return []
    tile: Tile = {"label": "My assignment", "text": present.title, "href": address}
    return tile_menus({"Back to the list": [tile]})


@dataclass(frozen=True, slots=True)
class LessonPractice(Source):
    """The themes are shuffled, and goes are recorded as the trainer's are."""

    themes: tuple[str, ...]
    needed: int = 3
    level: str | None = None
    title: str | None = None
    afterword: str = ""
    """Shown once the `needed` are solved."""
    waiting: tuple[str, ...] = ()
    """The theme on the table, and then those to come before any comes round again."""

    recorded_mode = "theme"

    def __post_init__(self) -> None:
        if not self.themes:
            raise OhHellError('Give at least one theme, like theme="duck".')
        if (count := self.needed) < 1:
            raise OhHellError(f"A count of {count} leaves nothing to solve. Ask for 1 or more.")
        pools = {key: library.select(theme=key, level=self.level) for key in self.themes}
        sort = f"{self.level} puzzle" if self.level else "puzzle"
        if bare := [key for key, pool in pools.items() if not pool]:
            raise OhHellError(
                f"The library has no {sort} on the theme {quoted(bare[0])}. Leave the level out."
            )
        if (held := len(set().union(*pools.values()))) < count:
            raise OhHellError(
                f"The library has only {counted(held, sort)} of that kind. Lower the count."
            )

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick:
        shuffled = Random(f"themes {click.seed}").sample(self.themes, len(self.themes))
        waiting = self.waiting[1:] or tuple(shuffled)
        pool = library.select(theme=waiting[0], level=self.level)
        puzzle = at_own_level(pool, record, click.seed, leaving.subject if leaving else "")
        return Pick(replace(self, waiting=waiting), puzzle)

    def frame(self, play: Playlist) -> Frame:
        tally, onward = f"{len(play.solved)} of {self.needed} solved", play.onward()
        theme = ALL_THEMES[self.waiting[0]]
        idea = paragraph(theme.idea, theme.name)
        if play.is_done:
            tally = f"✓ Complete, with {len(play.solved)} solved"
            onward |= {"label": "One more", "primary": False}
            idea = paragraph(self.afterword, "The idea") if self.afterword else idea
        heading = f"{self.title or 'Practice'} · {tally}"
        return Frame(heading, [onward], blocks=[idea] if play.leads else [])


@dataclass(frozen=True, slots=True)
class DrillRun:
    """A run of questions. Only the first answer to each counts. Begin with `DrillRun.start`."""

    kind: str
    count: int
    asked: Quiz | DecisionTable | None
    """None while the first question is put off."""
    solved: frozenset[str] = frozenset()
    """A name for each question that was answered rightly."""
    cards: int | None = None
    """The size of the hands. With None, each kind has its own."""
    tried: frozenset[str] = frozenset()

    @classmethod
    def start(
        cls, kind: str, count: int, seed: int, cards: int | None = None, *, may_wait: bool = False
    ) -> Self:
        """Check the drill as its author typed it, and draw the first question.

        If it `may_wait`, a question that needs the coach is drawn only when the learner asks.
        """
        kind, count = one_of(kind, KINDS, "a kind of drill"), parse_number(count, "a count")
        if count < 1:
            raise OhHellError(f"A drill needs a count of 1 or more, not {count}.")
        if cards is not None:
            cards, (least, most) = parse_number(cards, "a number of cards"), _SIZES[kind]
            if not least <= cards <= most:
                sizes = f"{least} to {most} cards" if least < most else "one card"
                raise OhHellError(f"The {kind} drill deals {sizes} each, not {cards}.")
        asked = None if may_wait and kind in _SLOW_TO_DRAW else _drawn(kind, seed, cards, None)
        return cls(kind, count, asked, cards=cards)

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""
        return self.asked.outcome if self.asked else "playing"

    @property
    def is_done(self) -> bool:
        """Whether enough have been answered rightly."""
        return len(self.solved) >= self.count

    def after(self, click: Click) -> Self:
        """Take an answer, or go on from a question that has been answered."""
        is_new = self.outcome == "playing"
        if click.action == "next" and not (is_new and self.asked):
            draw = heavy if self.kind in _SLOW_TO_DRAW else call
            last = _face(self.asked) if self.asked else None
            return replace(self, asked=draw(_drawn, self.kind, click.seed, self.cards, last))
        asked = self.asked and passed(self, "asked", click).state.asked
        if asked is None or asked is self.asked:
            return self
        # The seed keeps apart the answers given on two computers, so that they add up.
        name = f"{len(self.tried | self.solved) + 1}-{click.seed}"
        tried = {name} if is_new and asked.outcome != "playing" else set()
        solved = tried if asked.outcome == "made" else set()
        return replace(self, asked=asked, solved=self.solved | solved, tried=self.tried | tried)

    def scene(self) -> Scene:
        """The question, with the tally and the way to the next."""
        start: Button = {"label": "Start the drill", "action": "next", "primary": True}
        unstarted: Scene = {
            "title": "",
            "goal": "Each question is dealt afresh.",
            "buttons": [start],
        }
        scene = self.asked.scene() if self.asked else unstarted
        if self.is_done:
            scene["subtitle"] = f"✓ Done, with {len(self.solved)} right. Go on if you like."
        else:
            scene["subtitle"] = f"{len(self.solved)} of {self.count} right at the first try"
        if self.outcome != "playing":
            label = "One more" if self.is_done else "Next question"
            onward: Button = {"label": label, "action": "next", "primary": not self.is_done}
            scene["buttons"] = [onward]
        return scene


def _drawn(kind: str, seed: int, cards: int | None, last: object) -> Quiz | DecisionTable:
    """The same question twice running would look like a click that did nothing."""
    chance = Random(seed)
    while True:
        found = KINDS[kind](chance, cards)
        asked = found if isinstance(found, Quiz) else DecisionTable(found)
        if _face(asked) != last:
            return asked


def _face(asked: Quiz | DecisionTable) -> object:
    return (asked.question, asked.shown) if isinstance(asked, Quiz) else asked.judge.ruling().seen


_InParts = Playlist | DrillRun
"""A task of `count` puzzles or questions, which names those `solved` and `tried` so far."""
