"""The trainer's sources of puzzles. Each is one class, which is listed in `SOURCES`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import ClassVar

from ..._activities.puzzle.playlist import InOrder, Pick, Playlist, Source, theme_paragraph
from ..._activities.puzzle.table import Frame
from ..._coach.themes import theme_name, theme_named
from ..._engine.notation import one_of
from ..._progress import practice
from ..._progress.rating import rating_history, rating_of
from ..._progress.record import Grade, Record, grade_of
from ..._puzzles import library
from ..._puzzles.index import Listing
from ..._puzzles.library import HIDDEN
from ..._puzzles.puzzle import Puzzle, bare
from ..._scene.blocks import Block, Button, Figure, choices, go_button, side_roads
from ..._scene.scene import Click, Scene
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

    One needs only its `mode`, its `name`, its `tab`, and either a `pool` or its own `pick`.
    That returns `Pick(self, library.find(id))`, or None to show its `menu`. `leaving.subject` is
    the last puzzle's id, and at first `leaving` is None. A tile on Home is one entry in
    `menus.practice_tiles`. Another page subclasses `Source` and holds a `Playlist` instead.
    """

    mode: ClassVar[str]
    name: ClassVar[str]
    tab: ClassVar[str] = ""
    """Its label in the switch under every puzzle."""
    has_both_kinds: ClassVar[bool] = False
    """Whether it runs apart for puzzles with the hands hidden, which is then its `kind`."""
    keeps_to_pool: ClassVar[bool] = False
    """Whether a puzzle that an address names must be of its `pool`."""
    way_on: ClassVar[str] = ""
    """The label of the button that leads on, if not the usual one."""
    kind: str | None = None
    theme: str | None = None
    level: str | None = None

    def pool(self, record: Record) -> Sequence[Listing]:
        """The library puzzles that it draws from."""
        return library.select(theme=self.theme, kind=self.kind, level=self.level)

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        """One of the pool at the learner's level, and a new one while any is left."""
        left = leaving.subject if leaving else ""
        return Pick(self, practice.at_own_level(self.pool(record), record, click.seed, left))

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

    def named(self, puzzle: Puzzle, deal: str, record: Record) -> Pick:
        """Take the puzzle that an address names. One that cannot count here is a plain link."""
        is_stray = self.keeps_to_pool and all(each.id != puzzle.id for each in self.pool(record))
        return Pick(FromLink() if deal or is_stray else self, puzzle)

    def resumes(self, play: Playlist, time: float) -> bool:
        """Whether its address leads back to the puzzle that is on the table."""
        return not play.has_ended

    def heading(self, play: Playlist) -> str:
        """What stands under the puzzle's title."""
        theme, level = self.theme and theme_name(self.theme), self.level and self.level.capitalize()
        kind = self.kind and menus.KIND_NAMES[self.kind]
        return " · ".join(filter(None, (self.name, theme, kind, level)))

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        """How the learner stands, and a remark on that."""
        return [], ""

    def ways_on(self, play: Playlist) -> list[Button]:
        """The buttons that leave this puzzle."""
        return [*_analysis(play), play.onward(self.way_on)]

    def disguise(self, play: Playlist) -> Puzzle:
        """A library puzzle's title may point to its theme."""
        return play.puzzle if play.deal or self.theme else bare(play.puzzle)

    def frame(self, play: Playlist) -> Frame:
        figures, remark = self.stakes(play)
        if play.has_ended and play.puzzle.rating is not None:
            figures.append({"label": "Puzzle rating", "text": str(play.puzzle.rating)})
        standing: list[Block] = []
        if figures:
            standing.append({"kind": "figures", "label": "How you stand", "figures": figures})
        if remark:
            standing.append({"kind": "paragraph", "text": remark, "quiet": not play.written})
        told = (key for key in play.puzzle.themes if play.table.is_done or key == self.theme)
        blocks = [*map(theme_paragraph, told), *_twin(play)]
        footer = [_more(play, self.tabs())]
        return Frame(self.heading(play), self.ways_on(play), standing, blocks, footer)

    def tabs(self) -> list[Block]:
        """A compact switch between the ways to practise and, where both exist, the kinds."""

        def tab(label: str, mode: str, kind: str | None) -> Button:
            way = source_at({"mode": mode, "kind": kind or ""})
            is_here = (mode, way.kind) == (self.mode, hidden if way.has_both_kinds else None)
            return {**go_button(label, page="puzzles", **way.address), "pressed": is_here}

        hidden = library.shelf_for(self.kind, self.theme) or None
        modes = [tab(each.tab, mode, hidden) for mode, each in SOURCES.items() if each.tab]
        blocks = choices("Ways to practise", *modes)
        if self.has_both_kinds:
            kinds = [tab("Face up", self.mode, None), tab("Hidden", self.mode, HIDDEN)]
            blocks += choices("The other hands", *kinds)
        return blocks


class Rated(Practice):
    """Puzzles near the learner's rating, which their first go moves."""

    mode, name, tab, has_both_kinds = "rated", "Rated puzzle", "Rated", True
    keeps_to_pool = True

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        mode, earlier, first = self.recorded_mode, play.earlier, play.first_outcome
        remark = "" if play.is_solved and first == "missed" else _RATED_REMARKS.get(first, "")
        change, record = None, play.store.record
        if earlier.tried(play.subject):
            remark = "You have tried this puzzle before, so it is unrated."
        elif first not in (None, "hinted") and rating_history(earlier, mode):
            now = rating_of(earlier.adding(play.written[0]), mode)
            change = round(now.value) - round(rating_of(earlier, mode).value)
        return [rating_figure(record, mode, change)] if rating_history(record, mode) else [], remark


class Ladder(Practice):
    """The most instructive puzzles, each of which opens the next."""

    mode, name, tab = "ladder", "Ladder", "Ladder"
    keeps_to_pool, way_on = True, "Next puzzle"

    def pool(self, record: Record) -> Sequence[Listing]:
        return library.ladder()

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        ids = practice.ladder_ids()[: practice.next_rung(record) + 1]
        above = dict(pairwise(ids)).get(leaving.subject) if leaving else None
        return Pick(self, library.find(above)) if above else None

    def menu(self, record: Record, time: float) -> Scene:
        return menus.ladder(record, self.tabs())

    def resumes(self, play: Playlist, time: float) -> bool:
        return False

    def heading(self, play: Playlist) -> str:
        return f"{self.name} · {practice.rung_name(practice.ladder_ids().index(play.subject))}"

    def ways_on(self, play: Playlist) -> list[Button]:
        # The note comes when the hand is over, and the way on must not come before it.
        is_early = play.is_solved and not play.table.is_done
        is_offered = play.store.record.has_made(play.subject) and not is_early
        return super().ways_on(play) if is_offered else _analysis(play)

    def disguise(self, play: Playlist) -> Puzzle:
        return play.puzzle


class Themed(Practice):
    """The library, narrowed to a theme, a kind or a level."""

    mode, name, tab = "theme", "Practice", "Themes"

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        return super().pick(record, click, leaving) if leaving or self != Themed() else None

    def menu(self, record: Record, time: float) -> Scene:
        return menus.themes(record, self.tabs())

    def resumes(self, play: Playlist, time: float) -> bool:
        return self != Themed() and not play.has_ended


class FromLink(Practice):
    """One puzzle from a link, which leads on to rated ones of its kind."""

    mode, name, way_on = "link", "Shared puzzle", "More puzzles"

    @property
    def address(self) -> dict[str, str]:
        return {}

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        kind = HIDDEN if leaving and leaving.puzzle.view else None
        return Rated(kind).pick(record, click, leaving)


class Daily(Practice):
    """The puzzle of the day."""

    mode, name, tab, has_both_kinds = "daily", "Daily puzzle", "Daily", True
    way_on = FromLink.way_on

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        if leaving:
            return FromLink().pick(record, click, leaving)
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

    def _is_todays(self, play: Playlist, time: float) -> bool:
        return play.subject == practice.daily_id(time, self.kind)

    def _grade(self, play: Playlist) -> Grade:
        if self._is_todays(play, play.time):
            return practice.daily_grade(play.store.record, play.time, self.kind)
        goes = play.store.record.attempts_at(play.subject)
        return grade_of(each for each in goes if each.mode == self.recorded_mode)


class Streaking(Practice):
    """Ever harder puzzles, until the first miss."""

    mode, name, tab, has_both_kinds = "streak", "Streak", "Streak", True

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick:
        streak = practice.streak_of(record, self.recorded_mode)
        return Pick(self, practice.next_in_streak(self.pool(record), record, streak))

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        streak = practice.streak_of(play.store.record, self.recorded_mode)
        length = streak.length
        remark = "The puzzles get harder as you go. One miss ends the streak."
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
        due, left = practice.due(record, click.time), leaving and leaving.subject
        start = next((place + 1 for place, each in enumerate(due) if each.subject == left), 0)
        for review in (*due[start:], *due[:start]):
            if puzzle := practice.puzzle_under(review.subject, record):
                return Pick(self, puzzle, review.subject)
        return None

    def menu(self, record: Record, time: float) -> Scene:
        return menus.nothing_due(record, time)

    def named(self, puzzle: Puzzle, deal: str, record: Record) -> Pick:
        subjects = [each.subject for each in practice.queued(record) if each.deal == deal]
        if deal and subjects:
            return Pick(self, puzzle, subjects[0])
        return super().named(puzzle, deal, record)

    def stakes(self, play: Playlist) -> tuple[list[Figure], str]:
        due = practice.due(play.store.record, play.time)
        return [{"label": "Reviews due", "text": str(len(due))}], ""


SOURCES: Mapping[str, type[Practice]] = {
    each.mode: each for each in (Rated, Ladder, Themed, Daily, Streaking, Reviewing, FromLink)
}
"""By mode, in the order of their tabs."""


class Given(InOrder):
    """A teacher's own puzzles, which come when the address names no mode."""

    recorded_mode = FromLink.mode

    def frame(self, play: Playlist) -> Frame:
        """With the way to each puzzle near this one, ticked if it is solved."""
        solved = [practice.is_solved(each, play.store.record) for each in self.puzzles]
        first = self.place // _MOST_LISTED * _MOST_LISTED
        places: list[Button] = [
            go_button(f"{place + 1}{' ✓' * solved[place]}", page="puzzles", puzzle=each.id)
            | {"pressed": place == self.place}
            for place, each in enumerate(self.puzzles[first : first + _MOST_LISTED], first)
        ]
        label = f"Your teacher's puzzles: {sum(solved)} of {len(solved)} solved"
        buttons = [*self.neighbours(play), *_analysis(play)]
        return Frame(self.heading, buttons, footer=[*side_roads(label, places), _more(play, [])])


def source_at(address: Mapping[str, str]) -> Practice:
    """Read an address. One that names only a puzzle is a shared link."""
    theme, kind, level = (address.get(key) or None for key in ("theme", "kind", "level"))
    kind = kind and one_of(kind, tuple(menus.KIND_NAMES), "a kind of puzzle")
    if theme or level or kind not in (None, HIDDEN):
        level = level and one_of(level, library.LEVELS, "a level")
        return Themed(kind, theme and theme_named(theme).key, level)
    usual = FromLink.mode if address.keys() & {"puzzle", "deal"} else Rated.mode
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
    return side_roads("This puzzle has a twin", [way])


def _more(play: Playlist, tabs: list[Block]) -> Block:
    """The other modes, and the puzzle's address with nothing of this learner's mode in it."""
    address = {"page": "puzzles", **play.address}
    link: Block = {"kind": "link", "label": "Share this puzzle", "address": address}
    label = "Other ways to practise, and sharing" if tabs else "Sharing"
    return {"kind": "fold", "label": label, "blocks": [*tabs, link]}


def _analysis(play: Playlist) -> list[Button]:
    """The way to the analysis board, once it can no longer give a first go away."""
    if not play.has_ended or play.table.watching:
        return []
    return [go_button("Analyse it", page="board", **play.address)]
