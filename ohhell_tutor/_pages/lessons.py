"""The page that shows the way through the course."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import quote

from .._progress.course import ATLAS, GLOSSARY, Lesson, lessons, next_lesson
from .._progress.record import Record
from .._progress.store.store import Store
from .._scene.blocks import Tile, quiet_note, tile, tile_menus
from .._scene.scene import Click, Scene
from .._text.words import counted

_STAGES = {
    "Learn the game": {
        "01-tricks": "Follow suit, trump, and see who wins.",
        "02-bids-and-scores": "Make a promise, and play your first whole round.",
    },
    "Bid well": {
        "03-one-card-rounds": "One card, one bid, and the exact odds.",
        "04-counting-your-tricks": "Turn a hand into a number.",
        "05-bidding-zero": "Losing every trick takes skill.",
    },
    "Play well": {
        "06-dangerous-cards": "Spot the card that will win a trick too many.",
        "07-exit-cards": "Win first, or lose first?",
        "08-trumps": "When to spend a trump, and when to keep it.",
    },
    "Beat the table": {
        "09-reading-the-bids": "What the other bids tell you about your own.",
        "10-counting-cards": "Work out what the hidden hands hold.",
        "11-defence": "Make a rival miss.",
        "12-house-rules": "New scoring, new bids.",
    },
    "At a real table": {
        "13-a-whole-hand": "Eight cards, from the bid to the last trick.",
        "14-overbid-and-underbid": "The same cards, other bids, another play.",
        "15-no-trump": "Long suits, and who has the lead.",
        "16-the-last-rounds": "Play to the scoreboard, then take the test.",
    },
    "Labs, for a maths or computing class": {
        "lab-1-probability": "Find the odds behind a bid, in Python.",
        "lab-2-solver": "Write a program that plays perfectly.",
        "lab-3-bot": "Write a bot, one rule at a time, and enter it in a tournament.",
    },
}
TO_LAB = "Install the tutor, and run the command “ohhell-tutor lab” in a terminal."


@dataclass(frozen=True, slots=True)
class Shelf:
    """Where lessons open. A folder is what to put before a notebook's file name to link to it."""

    labs: str | None = None
    """The folder in JupyterLab, if this host has one."""
    has_pages: bool = True
    """Whether this is the dashboard, in which a lesson is a page. Elsewhere it is a notebook."""

    def tile(self, lesson: Lesson, label: str, text: str) -> Tile:
        """A tile that opens this lesson, if it can be reached."""
        if self.labs is not None and not lesson.is_own and (lesson.is_lab or not self.has_pages):
            return {"label": label, "text": text, "href": f"{self.labs}{quote(lesson.name)}.ipynb"}
        if self.has_pages:
            return tile(label, text, page="lesson", lesson=lesson.key)
        return {"label": label, "text": text}


@dataclass(frozen=True, slots=True)
class LessonsPage:
    """Every lesson, with what the learner has done and where to go on."""

    store: Store
    shelf: Shelf
    title: str = ""

    def after(self, click: Click) -> Self:
        """Every tile leads elsewhere, so there is nothing to do."""
        return self

    def scene(self) -> Scene:
        record, known = self.store.record, {lesson.name: lesson for lesson in lessons()}
        blocks = tile_menus({"Up next": onward_tiles(self.shelf, record)})
        if self.shelf.labs is None and not self.shelf.has_pages:
            blocks = [quiet_note(f"The lessons cannot be opened from this page. {TO_LAB}")]
        own = {each.name: _size(each) for each in known.values() if each.is_own}
        for stage, texts in ({"From your teacher": own} | _STAGES).items():
            here = (known[name] for name in texts if name in known)
            tiles = [lesson_tile(self.shelf, each, record, texts[each.name]) for each in here]
            blocks += tile_menus({stage: tiles})
        if self.shelf.has_pages and self.shelf.labs is None:
            blocks.append(quiet_note(f"To write a lab's code, you need JupyterLab. {TO_LAB}"))
        words = self.shelf.tile(GLOSSARY, "Glossary", "The game's words, and its other names.")
        charts = self.shelf.tile(ATLAS, "Atlas", "What every card is worth, and a card to print.")
        blocks += tile_menus({"Look it up": [words, charts]})
        return {"title": self.title, "goal": self._goal(), "blocks": blocks}

    def _goal(self) -> str:
        course = [lesson for lesson in lessons() if lesson.exercises and not lesson.is_lab]
        count = sum(lesson.is_finished_in(self.store.record) for lesson in course)
        who = f"{self.store.record.profile} has" if self.store.record.profile else "You have"
        if count == len(course):
            return f"{who} finished all {count} lessons. Time to take on the expert bots!"
        if count:
            return f"{who} finished {count} of the {len(course)} lessons."
        return f"{len(course)} short lessons. Do all the exercises in one, and it gets its tick."


def lesson_tile(shelf: Shelf, lesson: Lesson, record: Record, text: str) -> Tile:
    """The way into a lesson, with how much of it the learner has done."""
    tile = shelf.tile(lesson, lesson.label, text)
    if lesson.is_finished_in(record):
        tile["badge"] = "✓ Finished"
    elif done := lesson.done_in(record):
        tile["badge"] = f"{done} of {len(lesson.exercises)} done"
    return tile


def onward_tiles(shelf: Shelf, record: Record) -> list[Tile]:
    """The way into the lesson to take next, unless all are finished."""
    if not (lesson := next_lesson(record)):
        return []
    verb = "Go on with" if lesson.done_in(record) else "Start"
    which = f"lesson {lesson.number}" if lesson.number else "your teacher's lesson"
    tile = shelf.tile(lesson, f"{verb} {which}", lesson.title)
    return [{**tile, "cards": ["7C", "QH", "AS"], "primary": True}]


def _size(lesson: Lesson) -> str:
    return counted(len(lesson.exercises), "exercise") if lesson.exercises else "For reading"
