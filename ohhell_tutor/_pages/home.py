"""The dashboard's front page."""

from dataclasses import dataclass, replace
from typing import Self

from .._classroom.assignments import Assignment
from .._progress.course import lessons
from .._progress.practice import begun_plan
from .._progress.record import TODAY
from .._progress.rounds import has_played, standing_of
from .._progress.store.kept import GAME, PAD
from .._progress.store.store import Store
from .._puzzles.puzzle import Puzzle
from .._room.room import SETTINGS, Visitor
from .._scene.blocks import Button, Tile, fold, go_button, paragraph, side_roads, tile, tile_menus
from .._scene.scene import Click, Scene, Signal
from .._text.words import game_name
from .assignment.checklist import assignment_menus
from .lessons import Shelf, onward_tiles
from .puzzles.menus import FROM_TEACHER, given_tile, hidden_tile, practice_tiles, rated_tile
from .room_menus import TAKE_OFF, home_menus


@dataclass(frozen=True, slots=True)
class HomePage:
    """A menu of things to do."""

    store: Store
    shelf: Shelf
    assignment: Assignment | None
    """Work that is set for everyone here."""
    visitor: Visitor | None = None
    puzzles: tuple[Puzzle, ...] | None = None
    """A teacher's own."""
    time: float = 0.0
    """When the page was last opened, which decides what is due."""

    def after(self, click: Click) -> Self:
        """Note the time of each visit. Every tile leads to another page."""
        if click.action == TAKE_OFF and self.visitor and self.visitor.is_teacher:
            self.visitor.room.set_work(None)
        return replace(self, time=click.time) if click.action in (Signal.OPEN, TAKE_OFF) else self

    def scene(self) -> Scene:
        """One main button, a few tiles, and the rest folded or small."""
        record = self.store.record
        start = tile_menus({FROM_TEACHER: self._from_teacher(), "Your practice": [self._today()]})
        given, visitor = [self.assignment], self.visitor
        if visitor:
            place = 0 if visitor.is_teacher else len(start)
            start[place:place] = home_menus(visitor)
            given.append(visitor.room.assignment)
        start[:0] = assignment_menus(record, given, is_live=bool(visitor))
        start += tile_menus({"Or choose for yourself": self._choices()})
        label = "More puzzles: daily, streak, ladder and others"
        more = tile_menus({label: [_plain(hidden_tile()), *practice_tiles(record, self.time)]})
        menus = fold(label, *more) + side_roads("Go further", self._further())
        told = (paragraph(text, heading) for heading, text in _RULES.items())
        rules = fold("New to the game? The rules in a minute", *told)
        scene: Scene = {
            "title": f"Learn to play {game_name()}",
            "goal": "Say how many tricks you will take, then take exactly that many.",
            "blocks": start + (menus + rules if has_played(record) else rules + menus),
        }
        return {**scene, "follows": [SETTINGS]} if visitor else scene

    def _from_teacher(self) -> list[Tile]:
        tiles = [given_tile(self.puzzles, self.store.record)] if self.puzzles else []
        if own := [lesson.title for lesson in lessons() if lesson.is_own]:
            text = own[0] + (f", and {len(own) - 1} more" if own[1:] else "")
            tiles.append(tile("Your teacher's lessons", text, page="lessons"))
        return tiles

    def _today(self) -> Tile:
        record = self.store.record
        text = "Start here. Answer two questions, and get about ten minutes of practice."
        if leaks := standing_of(record).leaks:
            text = f"About ten minutes, to mend a leak. {leaks[0].sentence}"
        elif record.tried(TODAY) or has_played(record):
            text = "About ten minutes of practice, chosen for you."
        plan = begun_plan(record, self.time)
        today = tile("Today", text, page="today", badge=plan.tally if plan else "")
        return today | {"cards": ["7C", "QH", "AS"], "primary": True}

    def _choices(self) -> list[Tile]:
        text = "Ten minutes against the computer, with a coach at your side."
        games = [tile("Play a game", text, page="game", start="quick")]
        for last in self.store.own(GAME)[:1]:
            if not last.about.get("is_over"):
                text = str(last.about.get("standing", "A game from an earlier visit."))
                games.insert(0, tile("Continue your game", text, page="game", game=last.id))
        text = "Five deals, the same for everyone. Compare with the expert, and with a friend."
        games.append(tile("Today's challenge", text, page="challenge", challenge="today"))
        text = "Playing with real cards? Keep the score here, a tap at a time."
        for last in self.store.own(PAD)[:1]:
            text = text if last.about.get("is_over") else str(last.about.get("standing", text))
        games.append(tile("Score pad", text, page="pad"))
        return [*map(_plain, [*onward_tiles(self.shelf, self.store.record), rated_tile()]), *games]

    def _further(self) -> list[Button]:
        ways = [
            go_button("What should I have bid?", page="kitchen"),
            go_button("Review a round", page="board", round="new"),
            go_button("Analysis board", page="board"),
            go_button("Open an assignment", page="assignment"),
        ]
        if has_played(self.store.record):
            ways.append(go_button("Your progress", page="progress"))
        return [*ways, go_button("For teachers", page="teacher", step="menu")]


def _plain(way: Tile) -> Tile:
    return way | {"cards": [], "primary": False}


_RULES = {
    "Deal": "Everyone gets the same number of cards. One more is turned up, and its suit is trump.",
    "Bid": "In turn, each player says how many tricks they will take. At many tables the dealer, "
    "who bids last, may not make the bids add up to the number of tricks.",
    "Play": "A trick is one card from each player. Play the suit that was led if you can; if you "
    "cannot, play any card. The highest trump wins, or else the highest card of the suit led. "
    "Aces are high, and the winner leads next.",
    "Score": "The big points come from taking exactly what you bid. One too many is a miss, and "
    "so is one too few.",
}
