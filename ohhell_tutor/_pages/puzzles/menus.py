"""What the trainer shows when no puzzle is on the table."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from math import ceil

from ..._coach.themes import ALL_THEMES, HIDDEN_THEMES
from ..._progress.practice import KIND_NAMES, Practice
from ..._progress.rating import theme_scores
from ..._progress.record import Record
from ..._progress.review_queue import queued
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._scene.blocks import Block
from ..._scene.clicks import Click
from ..._scene.scene import Scene
from ..._text.words import counted
from .tiles import hidden_tile, mode_tabs, practice_tiles, puzzle_tile, rated_tile, theme_tile

_KIND_TEXTS = {
    "play": "Make your bid, from the first trick.",
    "ending": "Make your bid with the last few cards.",
    "bid": "Choose a bid that you can force, then make it.",
    "break": "Stop a rival from making theirs.",
}
_HOUR = 3600


@dataclass(frozen=True, slots=True)
class Menu:
    """A page whose every button leads elsewhere."""

    store: Store

    def after(self, click: Click) -> Menu:
        """Nothing changes here."""
        return self

    def scene(self) -> Scene:
        """Until an address is opened, there is nothing to show."""
        return {"title": "Puzzles", "outcome": "playing"}


@dataclass(frozen=True, slots=True)
class Themes(Menu):
    """The library by theme, kind and level."""

    def scene(self) -> Scene:
        """Describe the page."""
        listings, scores = library.select(), theme_scores(self.store.record)
        themes = {key for each in listings for key in each.themes}
        kinds = {each.kind for each in listings}
        levels = Counter(library.level_of(each.rating) for each in listings)
        groups = {
            "By theme": [theme_tile(key, scores.get(key)) for key in ALL_THEMES if key in themes],
            "With the hands hidden": [theme_tile(key, scores.get(key)) for key in HIDDEN_THEMES],
            "By kind": [
                puzzle_tile(KIND_NAMES[kind], _KIND_TEXTS[kind], kind=kind)
                for kind in library.KINDS
                if kind in kinds
            ],
            "By level": [
                puzzle_tile(level.capitalize(), counted(levels[level], "puzzle"), level=level)
                for level in library.LEVELS
                if levels[level]
            ],
        }
        blocks: list[Block] = [
            {"kind": "tiles", "label": label, "tiles": tiles}
            for label, tiles in groups.items()
            if tiles
        ]
        return {
            "title": "Puzzles by theme",
            "goal": "Choose what to practise. These puzzles do not change your rating.",
            "outcome": "playing",
            "address": {"mode": "theme"},
            "blocks": [*mode_tabs(Practice("theme")), *blocks],
        }


@dataclass(frozen=True, slots=True)
class NothingDue(Menu):
    """The review page, between reviews."""

    time: float

    def scene(self) -> Scene:
        """Describe the page."""
        waiting = [
            each.due - self.time for each in queued(self.store.record) if not each.is_due(self.time)
        ]
        if waiting:
            title = "You are up to date"
            text = (
                f"Your next review is due {_in(waiting[0])}. You have "
                f"{counted(len(waiting), 'puzzle')} to come back to. The wait helps it stick."
            )
        else:
            title = "Nothing to review"
            text = (
                "When you miss a puzzle, or make a clear mistake in a game, it comes back here "
                "on later days until you have it."
            )
        return {
            "title": title,
            "goal": text,
            "outcome": "playing",
            # Unlike the address that leads here, so that coming again looks at the clock again.
            "address": {"mode": "review", "due": "none"},
            "blocks": _ways_on(self.store.record, self.time, but="review"),
        }


@dataclass(frozen=True, slots=True)
class Refusal(Menu):
    """An address that leads to no puzzle."""

    time: float
    reason: str

    def scene(self) -> Scene:
        """Describe the page."""
        headline = "That address could not be opened."
        return {
            "title": "Puzzles",
            "outcome": "playing",
            "status": {"tone": "bad", "headline": headline, "text": self.reason},
            "blocks": _ways_on(self.store.record, self.time),
        }


def _ways_on(record: Record, time: float, but: str = "") -> list[Block]:
    others = [way for way in practice_tiles(record, time) if way["value"]["mode"] != but]
    return [
        {"kind": "tiles", "label": "Carry on", "tiles": [rated_tile(), hidden_tile()]},
        {"kind": "tiles", "label": "More ways to practise", "tiles": others},
    ]


def _in(seconds: float) -> str:
    """Say how long a wait is.

    >>> _in(60), _in(5.5 * _HOUR), _in(24 * _HOUR), _in(70 * _HOUR)
    ('within the hour', 'in 6 hours', 'in about 1 day', 'in about 3 days')
    """
    hours = ceil(seconds / _HOUR)
    if hours < 24:
        return f"in {hours} hours" if hours > 1 else "within the hour"
    return f"in about {counted(round(hours / 24), 'day')}"
