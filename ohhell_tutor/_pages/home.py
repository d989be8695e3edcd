"""The dashboard's front page."""

from dataclasses import dataclass, replace
from typing import Self

from .._classroom.assignments import Assignment
from .._progress.course import lessons
from .._progress.store.kept import GAME
from .._progress.store.store import Store
from .._puzzles.puzzle import Puzzle
from .._room.room import SETTINGS, Visitor
from .._scene.blocks import Tile, fold, paragraph, tile, tile_menus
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
        """Describe the page. A newcomer finds the rules straight after the ways to start."""
        text = "Ten minutes against the computer, with a coach at your side."
        game = tile("Play a game", text, page="game", start="quick")
        game |= {"cards": ["JC", "QD", "AS"], "primary": True}
        games = [game]
        for last in self.store.own(GAME)[:1]:
            if not last.about.get("is_over"):
                text = str(last.about.get("standing", "A game from an earlier visit."))
                games.insert(0, tile("Continue your game", text, page="game", game=last.id))
        lesson = onward_tiles(self.shelf, self.store.record)
        start = tile_menus({FROM_TEACHER: self._from_teacher(), "Learn": lesson})
        label = "Or go straight to the table" if start else "Start here"
        start += tile_menus({label: [rated_tile(), hidden_tile()], "Play": games})
        given, visitor = [self.assignment], self.visitor
        if visitor:
            place = 0 if visitor.is_teacher else len(start)
            start[place:place] = home_menus(visitor)
            given.append(visitor.room.assignment)
        start[:0] = assignment_menus(self.store.record, given, is_live=bool(visitor))
        practice = practice_tiles(self.store.record, self.time)
        menus = tile_menus({"Practise": practice, "Go further": self._further()})
        told = (paragraph(text, heading) for heading, text in _RULES.items())
        rules = fold("New to the game? The rules in a minute", *told)
        scene: Scene = {
            "title": f"Learn to play {game_name()}",
            "goal": "Say how many tricks you will take, then take exactly that many.",
            "blocks": start + (menus + rules if self.store.record.goes else rules + menus),
        }
        return {**scene, "follows": [SETTINGS]} if visitor else scene

    def _from_teacher(self) -> list[Tile]:
        tiles = [given_tile(self.puzzles, self.store.record)] if self.puzzles else []
        if own := [lesson.title for lesson in lessons() if lesson.is_own]:
            text = own[0] + (f", and {len(own) - 1} more" if own[1:] else "")
            tiles.append(tile("Your teacher's lessons", text, page="lessons"))
        return tiles

    def _further(self) -> list[Tile]:
        advice = "Type in a hand from your own table, and ask the coach."
        review = "Type in a round that you have played, and see what each choice cost."
        tiles = [
            tile("What should I have bid?", advice, page="kitchen"),
            tile("Review a round", review, page="board", round="new"),
            tile("Analysis board", "Set up any deal, and see which cards work.", page="board"),
            tile("Open an assignment", "From its file, or from your results.", page="assignment"),
        ]
        if self.store.record.goes:
            text = "Your rating, and your strong and weak themes."
            tiles.append(tile("Your progress", text, page="progress"))
        if self.visitor and not self.visitor.is_teacher:
            return tiles
        text = "Set an assignment, print a worksheet, and see how the class did."
        return [*tiles, tile("For teachers", text, page="teacher", step="menu")]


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
