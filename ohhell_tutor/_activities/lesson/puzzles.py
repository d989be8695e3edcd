"""A lesson's practice: a source of library puzzles on the themes that it has taught."""

from dataclasses import dataclass, replace
from random import Random

from ..._coach.themes import ALL_THEMES
from ..._engine.errors import OhHellError, quoted
from ..._progress.practice import at_own_level
from ..._progress.record import Record
from ..._puzzles import library
from ..._scene.blocks import paragraph
from ..._scene.clicks import Click
from ..._text.words import counted
from ..puzzle.playlist import Pick, Playlist, Source
from ..puzzle.table import Frame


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
