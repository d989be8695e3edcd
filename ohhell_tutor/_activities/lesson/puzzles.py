"""A lesson's puzzles: those that its author set, and practice from the library."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from ..._coach.themes import ALL_THEMES, theme_named
from ..._engine.errors import OhHellError, quoted
from ..._engine.notation import one_of, parse_number
from ..._progress.practice import Practice
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._scene.blocks import Block, paragraph
from ..._scene.clicks import Click
from ..._scene.scene import Outcome, Scene
from ..._text.words import counted
from ..puzzle.puzzle_run import PuzzleRun
from ..puzzle.recorded_play import RecordedPlay


@dataclass(frozen=True, slots=True)
class SetPuzzles:
    """An author's puzzles, done when each has been solved. They stay out of the reviews."""

    run: PuzzleRun
    solved: frozenset[int] = frozenset()
    """Their places in the run."""
    tried: frozenset[int] = frozenset()

    @property
    def count(self) -> int:
        """How many there are."""
        return len(self.run.puzzles)

    @property
    def outcome(self) -> Outcome:
        """How the puzzle on the table stands."""
        return self.run.attempting.solving.outcome

    @property
    def is_done(self) -> bool:
        """Whether all are solved."""
        return len(self.solved) == self.count

    def after(self, click: Click) -> SetPuzzles:
        """Pass the click on, and note a success."""
        run = self.run.after(click)
        if run is self.run:
            return self
        solved = {run.place} if run.attempting.is_solved else set()
        tried = {run.place} if run.attempting.has_ended else set()
        return SetPuzzles(run, self.solved | solved, self.tried | tried)

    def scene(self) -> Scene:
        """The puzzle on the table, and how many are solved."""
        scene = self.run.scene()
        if self.solved and self.count > 1:
            scene["subtitle"] += f" · {'all' if self.is_done else len(self.solved)} solved"
        return scene


@dataclass(frozen=True, slots=True)
class LessonPractice:
    """Library puzzles on some themes, shuffled, and recorded as the trainer's are."""

    ways: tuple[Practice, ...]
    """One for each theme."""
    waiting: tuple[Practice, ...]
    """The one on the table, and then those to come before any theme comes round again."""
    count: int
    attempting: RecordedPlay
    afterword: str = ""
    """Shown once `count` are solved."""
    title: str | None = None
    solved: frozenset[str] = frozenset()
    tried: frozenset[str] = frozenset()

    @classmethod
    def start(
        cls,
        themes: str | Iterable[str],
        store: Store,
        seed: int,
        *,
        count: int,
        level: str | None = None,
        title: str | None = None,
        afterword: str = "",
    ) -> LessonPractice:
        """Check what the author asked for, and open a puzzle that suits this learner."""
        several = isinstance(themes, Iterable) and not isinstance(themes, str)
        keys = [theme_named(theme).key for theme in (themes if several else [str(themes)])]
        if not keys:
            raise OhHellError('Give at least one theme, like theme="duck".')
        if (count := parse_number(count, "a number of puzzles")) < 1:
            raise OhHellError(f"A count of {count} leaves nothing to solve. Ask for 1 or more.")
        level = None if level is None else one_of(level, library.LEVELS, "a level")
        pools = {key: library.select(theme=key, level=level) for key in keys}
        sort = f"{level} puzzle" if level else "puzzle"
        if bare := [key for key, pool in pools.items() if not pool]:
            raise OhHellError(
                f"The library has no {sort} on the theme {quoted(bare[0])}. Leave the level out."
            )
        if (held := len(set().union(*pools.values()))) < count:
            raise OhHellError(
                f"The library has only {counted(held, sort)} of that kind. Lower the count."
            )
        ways = tuple(Practice("theme", key, level=level) for key in pools)
        waiting = _shuffled(ways, seed)
        return cls(ways, waiting, count, _opened(waiting[0], store, seed), str(afterword), title)

    @property
    def outcome(self) -> Outcome:
        """How the puzzle on the table stands."""
        return self.attempting.solving.outcome

    @property
    def is_done(self) -> bool:
        """Whether enough different puzzles are solved."""
        return len(self.solved) >= self.count

    def after(self, click: Click) -> LessonPractice:
        """Open another puzzle, or pass the click to this one."""
        if click.action == "next":
            waiting = self.waiting[1:] or _shuffled(self.ways, click.seed)
            opened = _opened(
                waiting[0], self.attempting.store, click.seed, self.attempting.puzzle.id
            )
            return replace(self, waiting=waiting, attempting=opened)
        attempting = self.attempting.after(click)
        if attempting is self.attempting:
            return self
        solved = {attempting.puzzle.id} if attempting.is_solved else set()
        tried = self.tried | ({attempting.puzzle.id} if attempting.has_ended else set())
        return replace(self, attempting=attempting, solved=self.solved | solved, tried=tried)

    def scene(self) -> Scene:
        """The puzzle, the count so far, and the way on."""
        scene, solving = self.attempting.scene(), self.attempting.solving
        tally = f"{len(self.solved)} of {self.count} solved"
        if self.is_done:
            tally = f"✓ Complete, with {len(self.solved)} solved"
        scene["subtitle"] = f"{self.title or 'Practice'} · {tally}"
        made = solving.outcome == "made" and not solving.replay
        label = "Next puzzle" if self.attempting.has_ended else "Skip"
        scene["buttons"].append(
            {
                "label": "One more" if self.is_done else label,
                "action": "next",
                "primary": made and not self.is_done,
            }
        )
        if made:
            theme = ALL_THEMES[self.waiting[0].theme or ""]
            told: list[Block] = [paragraph(theme.idea, theme.name)]
            if self.is_done and self.afterword:
                told = [paragraph(self.afterword, "The idea")]
            scene["blocks"] += told
        return scene


def _shuffled(ways: tuple[Practice, ...], seed: int) -> tuple[Practice, ...]:
    return tuple(Random(f"themes {seed}").sample(ways, len(ways)))


def _opened(way: Practice, store: Store, seed: int, leaving: str = "") -> RecordedPlay:
    return RecordedPlay.start(library.find(way.pick(store.record, seed, leaving)), store, way.mode)
