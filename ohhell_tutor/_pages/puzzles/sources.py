"""The trainer's sources of puzzles. Each is one class, which is listed in `SOURCES`."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import ClassVar

from ..._activities.puzzle.playlist import InOrder, Pick, Playlist, Source, theme_paragraph
from ..._activities.puzzle.table import Frame
from ..._coach.themes import HIDDEN_THEMES, theme_name, theme_named
from ..._engine.errors import OhHellError
from ..._engine.notation import one_of
from ..._progress import practice, review_queue
from ..._progress.grades import Grade, grade_of
from ..._progress.rating import rating_of
from ..._progress.record import Record
from ..._puzzles import library
from ..._puzzles.formats.puzzle_links import from_link
from ..._puzzles.puzzle import Puzzle, bare
from ..._scene.blocks import Block, Button, Figure, go_button
from ..._scene.clicks import Click
from ..._scene.scene import Scene
from ..._text.words import counted
from . import menus

_MOST_LISTED = 20
_SETTLED = 110
"""With a larger deviation than this, a rating is provisional."""

_RATED_REMARKS = {
    None: "A hint makes this puzzle unrated. Opening the solution counts as a miss.",
    "hinted": "You took a hint, so this puzzle is unrated.",
    "shown": "You opened the solution, which counts as a miss.",
    "missed": "Only your first go is rated. Try again, and find the way.",
}
_STREAK_ENDINGS = {"missed": "That miss", "shown": "The solution", "hinted": "The hint"}


@dataclass(frozen=True, slots=True)
class Practice(Source):
    """A way to practise, at the address `?page=puzzles&mode=`. Its fields are further keys.

    One needs only its `mode`, its `name`, its `tab` and `pick`.
    """

    mode: ClassVar[str]
    name: ClassVar[str]
    tab: ClassVar[str] = ""
    """Its label in the switch under every puzzle."""
    has_both_kinds: ClassVar[bool] = False
    """Whether it runs apart for puzzles with the hands hidden, which is then its `kind`."""
    kind: str | None = None

    @property
    def recorded_mode(self) -> str:
        return practice.mode_for(self.mode, self.kind) if self.has_both_kinds else self.mode

    @property
    def address(self) -> dict[str, str]:
        """What leads back to it."""
        return {"mode": self.mode} | {key: value for key, value in asdict(self).items() if value}

    def menu(self, record: Record, time: float) -> Scene:
        """What is shown when it picks no puzzle."""
        return menus.refusal(record, time, "There is no puzzle of that sort just now.")

    def offers(self, puzzle: Puzzle) -> bool:
        """Whether a library puzzle may count as one of its own."""
        return True

    def named(self, puzzle: Puzzle, deal: str, record: Record) -> Pick:
        """Take the puzzle that an address names. One that it never offers is a plain link."""
        return Pick(self if not deal and self.offers(puzzle) else Shared(), puzzle)

    def resumes(self, play: Playlist, time: float) -> bool:
        """Whether its address leads back to the puzzle that is on the table."""
        return not play.has_ended

    def heading(self, play: Playlist) -> str:
        """What stands under the puzzle's title."""
        return " · ".join(filter(None, (self.name, self.kind and menus.KIND_NAMES[self.kind])))

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        """How the learner stands, and a remark on that."""
        return [], ""

    def ways_on(self, play: Playlist) -> list[Button]:
        """The buttons that leave this puzzle."""
        return [*_analysis(play), play.onward()]

    def disguise(self, play: Playlist) -> Puzzle:
        """A library puzzle's title may point to its theme."""
        return play.puzzle if play.deal else bare(play.puzzle)

    def frame(self, play: Playlist) -> Frame:
        figures, remark = self.stakes(play)
        if play.has_ended and play.puzzle.rating is not None:
            figures.append({"label": "Puzzle rating", "text": str(play.puzzle.rating)})
        standing: list[Block] = []
        if figures:
            standing.append({"kind": "figures", "label": "How you stand", "figures": figures})
        if remark:
            standing.append({"kind": "paragraph", "text": remark, "quiet": not play.written})
        told = (key for key in play.puzzle.themes if play.table.is_done or self._tells(key))
        blocks = [*map(theme_paragraph, told), *_twin(play)]
        footer = [*self.tabs(), _share_link(play)]
        return Frame(self.heading(play), self.ways_on(play), standing, blocks, footer)

    def tabs(self) -> list[Block]:
        """A compact switch between the ways to practise and, where both exist, the kinds."""

        def tab(label: str, mode: str, kind: str | None) -> Button:
            way = source_at({"mode": mode, "kind": kind or ""})
            is_here = (mode, way.kind) == (self.mode, hidden if way.has_both_kinds else None)
            return {**go_button(label, page="puzzles", **way.address), "pressed": is_here}

        hidden = self._hidden_kind
        modes = [tab(each.tab, mode, hidden) for mode, each in SOURCES.items() if each.tab]
        blocks: list[Block] = [{"kind": "choices", "label": "Ways to practise", "buttons": modes}]
        if self.has_both_kinds:
            kinds = [tab("Face up", self.mode, None), tab("Hidden", self.mode, library.HIDDEN)]
            blocks.append({"kind": "choices", "label": "The other hands", "buttons": kinds})
        return blocks

    @property
    def _hidden_kind(self) -> str | None:
        return self.kind

    def _tells(self, theme: str) -> bool:
        return False


class Rated(Practice):
    """Puzzles near the learner's rating, which their first go moves."""

    mode, name, tab, has_both_kinds = "rated", "Rated puzzle", "Rated", True

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick:
        pool, left = library.select(kind=self.kind), leaving.subject if leaving else ""
        return Pick(self, practice.at_own_level(pool, record, click.seed, left))

    def offers(self, puzzle: Puzzle) -> bool:
        return any(each.id == puzzle.id for each in library.select(kind=self.kind))

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        mode, earlier, first = self.recorded_mode, play.earlier, play.first_outcome
        if earlier.tried(play.subject):
            remark = "You have tried this puzzle before, so it is unrated."
            return [rating_figure(play.store.record, mode)], remark
        change = None
        if first not in (None, "hinted"):
            was, now = (
                rating_of(r, mode).value for r in (earlier, earlier.adding(play.written[0]))
            )
            change = round(now) - round(was)
        remark = "" if play.is_solved and first == "missed" else _RATED_REMARKS.get(first, "")
        return [rating_figure(play.store.record, mode, change)], remark


class Ladder(Practice):
    """The most instructive puzzles, each of which opens the next."""

    mode, name, tab = "ladder", "Ladder", "Ladder"

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        climb = practice.climb_of(record)
        rung = climb.ids.index(leaving.subject) + 1 if leaving else len(climb.ids)
        is_open = rung < len(climb.ids) and climb.is_open(rung)
        return Pick(self, library.find(climb.ids[rung])) if is_open else None

    def menu(self, record: Record, time: float) -> Scene:
        return menus.ladder(record, self.tabs())

    def offers(self, puzzle: Puzzle) -> bool:
        return any(each.id == puzzle.id for each in library.ladder())

    def resumes(self, play: Playlist, time: float) -> bool:
        return False

    def heading(self, play: Playlist) -> str:
        rung = [each.id for each in library.ladder()].index(play.subject)
        return f"{self.name} · {practice.rung_name(rung)}"

    def ways_on(self, play: Playlist) -> list[Button]:
        # The note comes when the hand is over, and the way on must not come before it.
        is_early = play.is_solved and not play.table.is_done
        if is_early or play.subject not in practice.climb_of(play.store.record).solved:
            return _analysis(play)
        return [*_analysis(play), play.onward("Next puzzle")]

    def disguise(self, play: Playlist) -> Puzzle:
        return play.puzzle


@dataclass(frozen=True, slots=True)
class Themed(Practice):
    """The library, narrowed to a theme, a kind or a level."""

    mode, name, tab = "theme", "Practice", "Themes"
    theme: str | None = None
    level: str | None = None

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        if self == Themed() and not leaving:
            return None
        pool = library.select(theme=self.theme, kind=self.kind, level=self.level)
        left = leaving.subject if leaving else ""
        return Pick(self, practice.at_own_level(pool, record, click.seed, left))

    def menu(self, record: Record, time: float) -> Scene:
        return menus.themes(record, self.tabs())

    def resumes(self, play: Playlist, time: float) -> bool:
        return self != Themed() and not play.has_ended

    def heading(self, play: Playlist) -> str:
        narrowed = (
            self.theme and theme_name(self.theme),
            self.kind and menus.KIND_NAMES[self.kind],
            self.level and self.level.capitalize(),
        )
        return " · ".join(filter(None, (self.name, *narrowed)))

    def disguise(self, play: Playlist) -> Puzzle:
        return play.puzzle if self.theme else bare(play.puzzle)

    @property
    def _hidden_kind(self) -> str | None:
        return (
            library.HIDDEN if self.kind == library.HIDDEN or self.theme in HIDDEN_THEMES else None
        )

    def _tells(self, theme: str) -> bool:
        return theme == self.theme


class Shared(Practice):
    """One puzzle from a link, which leads on to rated ones of its kind."""

    mode, name = "link", "Shared puzzle"

    @property
    def address(self) -> dict[str, str]:
        return {}

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick:
        kind = library.HIDDEN if leaving and leaving.puzzle.view else None
        return Rated(kind).pick(record, click, leaving)

    def ways_on(self, play: Playlist) -> list[Button]:
        return [*_analysis(play), play.onward("More puzzles")]


class Daily(Practice):
    """The puzzle of the day."""

    mode, name, tab, has_both_kinds = "daily", "Daily puzzle", "Daily", True

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick:
        if leaving:
            return Shared().pick(record, click, leaving)
        return Pick(self, library.find(practice.daily_id(click.time, self.kind)))

    def resumes(self, play: Playlist, time: float) -> bool:
        return self._is_todays(play, time) and not play.has_ended

    def heading(self, play: Playlist) -> str:
        is_todays = self._is_todays(play, play.opened)
        day = practice.printed_day(play.opened) if is_todays else "another day"
        return f"{super().heading(play)} · {day}{' · ✓ Solved' * self._grade(play).is_solved}"

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        grade = self._grade(play)
        seen = "You have seen the solution to this puzzle. " if grade.is_final else ""
        done = "You have solved this puzzle. " if grade.is_solved else seen
        if not self._is_todays(play, play.time):
            return [], f"{done}Today has a different puzzle: choose “Daily” for it."
        return [], done and f"{done}A new one comes at midnight, UTC."

    def ways_on(self, play: Playlist) -> list[Button]:
        return Shared().ways_on(play)

    def _is_todays(self, play: Playlist, time: float) -> bool:
        return play.subject == practice.daily_id(time, self.kind)

    def _grade(self, play: Playlist) -> Grade:
        if self._is_todays(play, play.time):
            return practice.daily_grade(play.store.record, play.time, self.kind)
        goes = (each for each in play.store.record.attempts if each.subject == play.subject)
        return grade_of(each for each in goes if each.mode == self.recorded_mode)


class Streaking(Practice):
    """Ever harder puzzles, until the first miss."""

    mode, name, tab, has_both_kinds = "streak", "Streak", "Streak", True

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick:
        streak = practice.streak_of(record, self.recorded_mode)
        return Pick(self, practice.next_in_streak(library.select(kind=self.kind), record, streak))

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        streak = practice.streak_of(play.store.record, self.recorded_mode)
        length, remark = (
            streak.length,
            "The puzzles get harder as you go. One miss ends the streak.",
        )
        if not self._counts(play):
            remark = "You have just played this puzzle, so it does not count again."
        elif play.first_outcome in _STREAK_ENDINGS:
            length = streak.ended
            after = f" after {counted(length, 'puzzle')}" if length else ""
            remark = f"{_STREAK_ENDINGS[play.first_outcome]} ended your streak{after}."
        return [{"label": "Streak", "text": str(length), "note": f"best {streak.best}"}], remark

    def frame(self, play: Playlist) -> Frame:
        frame = super().frame(play)
        if not self._counts(play) or play.first_outcome == "made":
            return frame
        if not play.written:
            return frame._replace(buttons=[], offers_hints=False)
        return frame._replace(buttons=[*_analysis(play), play.onward("New streak")])

    def _counts(self, play: Playlist) -> bool:
        return play.subject not in practice.streak_of(play.earlier, self.recorded_mode).played


class Reviewing(Practice):
    """The misses that are due again. One that is skipped comes round after the rest."""

    mode, name, tab = "review", "Review", "Review"

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        due, left = review_queue.due(record, click.time), leaving and leaving.subject
        start = next((place + 1 for place, each in enumerate(due) if each.subject == left), 0)
        for review in (*due[start:], *due[:start]):
            # A record from another release may name a puzzle that this one cannot open.
            with suppress(OhHellError):
                puzzle = from_link(review.deal) if review.deal else library.find(review.subject)
                return Pick(self, puzzle, review.subject)
        return None

    def menu(self, record: Record, time: float) -> Scene:
        return menus.nothing_due(record, time)

    def named(self, puzzle: Puzzle, deal: str, record: Record) -> Pick:
        subjects = [each.subject for each in review_queue.queued(record) if each.deal == deal]
        if deal and subjects:
            return Pick(self, puzzle, subjects[0])
        return super().named(puzzle, deal, record)

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        due = review_queue.due(play.store.record, play.time)
        return [{"label": "Reviews due", "text": str(len(due))}], ""


SOURCES: Mapping[str, type[Practice]] = {
    each.mode: each for each in (Rated, Ladder, Themed, Daily, Streaking, Reviewing, Shared)
}
"""By mode, in the order of their tabs."""


class Given(InOrder):
    """A teacher's own puzzles, which come when the address names no mode."""

    @property
    def recorded_mode(self) -> str:
        return Shared.mode

    def frame(self, play: Playlist) -> Frame:
        """With the way to each puzzle near this one, ticked if it is solved."""
        solved = practice.solved_among(self.puzzles, play.store.record)
        first = self.place // _MOST_LISTED * _MOST_LISTED
        places: list[Button] = [
            go_button(f"{place + 1}{' ✓' * solved[place]}", page="puzzles", puzzle=each.id)
            | {"pressed": place == self.place}
            for place, each in enumerate(self.puzzles[first : first + _MOST_LISTED], first)
        ]
        label = f"Your teacher's puzzles: {sum(solved)} of {len(solved)} solved"
        footer: list[Block] = [{"kind": "choices", "label": label, "buttons": places}]
        buttons = [*self.neighbours(play), *_analysis(play)]
        return Frame(self.heading, buttons, footer=[*footer, _share_link(play)])


def source_at(address: Mapping[str, str]) -> Practice:
    """Read an address. One that names only a puzzle is a shared link."""
    theme, kind, level = (address.get(key) or None for key in ("theme", "kind", "level"))
    kind = kind and one_of(kind, tuple(menus.KIND_NAMES), "a kind of puzzle")
    if theme or level or kind not in (None, library.HIDDEN):
        level = level and one_of(level, library.LEVELS, "a level")
        return Themed(kind, theme and theme_named(theme).key, level)
    usual = Shared.mode if address.keys() & {"puzzle", "deal"} else Rated.mode
    way = SOURCES[one_of(address.get("mode") or usual, tuple(SOURCES), "a way to practise")]
    return way(kind) if way.has_both_kinds else way()


def rating_figure(record: Record, mode: str, change: int | None = None) -> Figure:
    """The learner's rating, with its latest change or else a warning that it is provisional."""
    rating = rating_of(record, mode)
    label = "Your rating" if mode == Rated.mode else "Your hidden-hand rating"
    figure: Figure = {"label": label, "text": str(round(rating.value))}
    if change:
        sign = "+" if change > 0 else "\N{MINUS SIGN}"
        return {**figure, "note": f"{sign}{abs(change)}", "mark": "good" if change > 0 else "bad"}
    if change == 0:
        return {**figure, "note": "no change"}
    return {**figure, "note": "provisional"} if rating.deviation > _SETTLED else figure


def _twin(play: Playlist) -> list[Block]:
    """After a go at a hidden-hand puzzle, the way to the same hand at a differently bid table."""
    if not (play.puzzle.view and play.has_ended and (twin := library.twin_of(play.puzzle.id))):
        return []
    way = go_button("Try the same hand after other bids", page="puzzles", puzzle=twin)
    return [{"kind": "choices", "label": "This puzzle has a twin", "buttons": [way]}]


def _share_link(play: Playlist) -> Block:
    """The puzzle's address, with nothing of this learner's mode in it."""
    address = {"page": "puzzles", **play.address}
    return {"kind": "link", "label": "Share this puzzle", "address": address}


def _analysis(play: Playlist) -> list[Button]:
    """The way to the analysis board, once it can no longer give a first go away."""
    if not play.has_ended or play.table.replay:
        return []
    return [go_button("Analyse it", page="board", **play.address)]
