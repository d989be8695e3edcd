"""The dashboard's puzzle page: what each of its addresses opens, and what comes next."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from ..._activities.puzzle.playlist import NEXT, Playlist
from ..._engine.errors import OhHellError
from ..._progress.record import Record
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._puzzles.formats.puzzle_links import from_link
from ..._puzzles.puzzle import Puzzle
from ..._scene.activity import Next, passed
from ..._scene.blocks import tile_menus
from ..._scene.scene import Click, Scene, Signal, extended
from .menus import FROM_TEACHER, given_tile, refusal
from .sources import Given, Practice, source_at


@dataclass(frozen=True, slots=True)
class PuzzlesPage:
    """A puzzle or a menu. Until an address is opened, there is nothing to show."""

    store: Store
    puzzles: tuple[Puzzle, ...] | None = None
    """Someone's own puzzles, which come in order when the address names no mode."""
    play: Playlist | None = None
    menu: Callable[[Record], Scene] = lambda record: {"title": "Puzzles"}
    """What is shown while no puzzle is."""

    def after(self, click: Click) -> Next[PuzzlesPage]:
        """Open an address, move on to the next puzzle, or pass the click to this one."""
        if click.action == Signal.OPEN and isinstance(click.value, dict):
            try:
                return self._open(click.value, click)
            except OhHellError as error:
                menu = partial(refusal, time=click.time, reason=str(error))
                return replace(self, play=None, menu=menu)
        if self.play and click.action == NEXT and isinstance(self.play.source, Practice):
            return self._offer(self.play.source, click, self.play)
        return passed(self, "play", click) if self.play else self

    def scene(self) -> Scene:
        if (play := self.play) is None:
            scene = self.menu(self.store.record)
        elif isinstance(play.source, Practice):
            address = play.source.address | play.address
            scene = {**play.scene(), "puzzle": play.address, "address": address}
        else:
            return {**play.scene(), "puzzle": play.address, "address": {"puzzle": play.puzzle.id}}
        if not self.puzzles:
            return scene
        back = given_tile(self.puzzles, self.store.record)
        return extended(scene, footer=tile_menus({FROM_TEACHER: [back]}))

    def _open(self, address: Mapping[str, str], click: Click) -> PuzzlesPage:
        if self.puzzles and address.keys() <= {"page", "puzzle"}:
            ids = [puzzle.id for puzzle in self.puzzles]
            if (wanted := address.get("puzzle", ids[0])) in ids:
                given = Given(self.puzzles, ids.index(wanted))
                return replace(self, play=Playlist.start(given, self.store, click))
        source, deal = source_at(address), address.get("deal")
        if deal is not None or "puzzle" in address:
            puzzle = library.find(address["puzzle"]) if deal is None else from_link(deal)
            pick = source.named(puzzle, deal or "", self.store.record)
            play = Playlist.at(pick.source, self.store, puzzle, click.time, pick.subject)
            return replace(self, play=play)
        if self.play and self.play.source == source and source.resumes(self.play, click.time):
            return self
        return self._offer(source, click)

    def _offer(
        self, source: Practice, click: Click, leaving: Playlist | None = None
    ) -> PuzzlesPage:
        play = Playlist.start(source, self.store, click, leaving)
        return replace(self, play=play, menu=partial(source.menu, time=click.time))
