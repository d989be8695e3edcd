"""The analysis board: a study, and the screens that lead to one or from it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..._engine.errors import OhHellError
from ..._engine.position import Position
from ..._engine.round_display import round_text
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._puzzles.formats.deal_text import deals_in, is_deal_text
from ..._puzzles.formats.puzzle_links import fitted_link, from_link
from ..._puzzles.reader import PuzzleLike, as_puzzles
from ..._scene.activity import Next, Step, passed
from ..._scene.blocks import go_button
from ..._scene.clicks import Click, Signal, Typed
from ..._scene.scene import Scene
from ..game.house_rules import house_rules
from ..review import COACH_SEED, RoundReview
from .deal_editor import DealDeck, DealEditor
from .deal_form import typed_study
from .paste_box import PasteBox, PuzzleChooser
from .share_form import PuzzleTrial, ShareForm, first_typed, posed
from .study import Study
from .study_scene import study_scene

Screen = DealEditor | DealDeck | PasteBox | PuzzleChooser | ShareForm | PuzzleTrial | RoundReview

NEW_ROUND = "new"
EXAMPLE = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids=[1, 1, 0])


@dataclass(frozen=True, slots=True)
class Board:
    """Begin with `Board.start`."""

    study: Study
    store: Store | None
    """Given to a page of the dashboard, which has an address and the house rules."""
    screen: Screen | None = None
    """What is on show in place of the study."""
    address: Mapping[str, str] = field(default_factory=dict)
    saved: ShareForm | None = None
    """The form that was last closed, whose goal holds for its position."""

    @classmethod
    def start(cls, wanted: PuzzleLike | None = None, *, store: Store | None = None) -> Board:
        """Open a position, a puzzle, a link, a library id, a file or typed hands, or an example."""
        if isinstance(wanted, str) and is_deal_text(wanted) and "\n" in wanted.strip():
            deal, *others = deals_in(wanted, "The text")
            if not others:
                return cls.start(store=store)._opened(Study.of_deal(deal))
        if wanted is None or isinstance(wanted, Position):
            return cls(Study.of(wanted or EXAMPLE), store)
        puzzles = as_puzzles(wanted)
        if not puzzles:
            raise OhHellError("There is no position to show. Give one, or none for an example.")
        return cls(Study.start(puzzles[0]), store, PuzzleChooser(puzzles) if puzzles[1:] else None)

    def after(self, click: Click) -> Next[Board]:
        """The next state. A click that makes no sense now gives back this same state."""
        if click.action == Signal.OPEN:
            return self._open(click.value) if isinstance(click.value, dict) else self
        if isinstance(self.screen, RoundReview) and click.action != "close":
            return passed(self, "screen", click)
        if self.screen:
            return self._after_screen(self.screen, click)
        study = self.study
        match click.action:
            case "edit":
                return replace(self, screen=DealEditor(typed_study(study)))
            case "review" if study.line[-1].is_over:
                return self._reviewing()
            case "import":
                return replace(self, screen=self._paste_box(for_review=False))
            case "save" if not study.now.is_over:
                return replace(self, screen=ShareForm.start(study, self._typed(), bool(self.store)))
            case "try" if not study.now.is_over:
                return replace(self, screen=PuzzleTrial.start(posed(study, self._typed())))
        study = study.after(click)
        return self if study is self.study else replace(self, study=study)

    def scene(self) -> Scene:
        """The screen on show, at the address of the deal as it was set up."""
        if self.screen:
            scene = self.screen.scene()
        else:
            scene, live = study_scene(self.study), not self.study.now.is_over
            scene["buttons"] = [
                {"label": "Change the deal", "action": "edit"},
                {"label": "Paste or upload", "action": "import"},
                {"label": "Save or share", "action": "save", "enabled": live},
                {"label": "Solve it as a puzzle", "action": "try", "enabled": live},
            ]
            if self.store and live:
                link = fitted_link(posed(self.study, self._typed()))
                scene["buttons"].append(go_button("Add to an assignment", page="teacher", add=link))
                scene["puzzle"] = {"deal": link}
            if self.study.line[-1].is_over:
                scene["buttons"].insert(0, {"label": "Review this round", "action": "review"})
            if self.study.best_play:
                scene["buttons"].insert(
                    0, {"label": "Follow best play from here", "action": "best"}
                )
        scene["address"] = dict(self.address)
        return scene

    def _after_screen(self, screen: Screen, click: Click) -> Next[Board]:
        # A puzzle on trial has actions of its own, so the way out of it is named for the board.
        is_closing = click.action == ("board/close" if isinstance(screen, PuzzleTrial) else "close")
        then = screen if isinstance(screen, RoundReview) else screen.after(click)
        if isinstance(then, Step):
            return (
                replace(self, screen=None)
                if is_closing
                else then.then(lambda top: replace(self, screen=top))
            )
        if isinstance(then, Study):
            return self._opened(then)
        if not is_closing:
            return self if then is screen else replace(self, screen=then)
        if not isinstance(then, ShareForm):
            return replace(self, screen=None)
        study = then.titled()
        board = self if study is self.study else self._showing(study)
        return replace(board, screen=None, saved=then)

    def _paste_box(self, *, for_review: bool) -> PasteBox:
        return PasteBox.start(house_rules(self.store) if self.store else (), for_review=for_review)

    def _typed(self) -> Typed:
        """The title, note and goal for the position on the table."""
        if self.saved and self.saved.study.now == self.study.now:
            return self.saved.typed
        return first_typed(self.study)

    def _open(self, address: Mapping[str, str]) -> Board:
        if address.get("round") == NEW_ROUND:
            return replace(
                self, screen=self._paste_box(for_review=True), address={"round": NEW_ROUND}
            )
        if "round" in address:
            return self._opened(Study.of_deal(deals_in(address["round"], "The link")[0]))
        if "deal" in address:
            key, puzzle = "deal", from_link(address["deal"])
        elif "puzzle" in address:
            key, puzzle = "puzzle", library.find(address["puzzle"])
        else:
            return self
        return Board(Study.start(puzzle), self.store, None, {key: address[key]})

    def _opened(self, study: Study) -> Board:
        """A finished round opens on its review."""
        board = self._showing(study)
        return board._reviewing() if study.given[-1].is_over else board

    def _reviewing(self) -> Board:
        study = self.study
        review = RoundReview.start(study.line[-1], study.own_seat, study.opening.names, COACH_SEED)
        return replace(self, screen=review)

    def _showing(self, study: Study) -> Board:
        if (done := study.given[-1]).is_over:
            text = round_text(done, study.opening.names)
            with suppress(OhHellError):
                if deals_in(text, "")[0][:2] == (done, study.opening.names):
                    return Board(study, self.store, None, {"round": text})
            # Names such as "Bids" would not be read back.
            return Board(study, self.store, None, {"round": round_text(done)})
        try:
            link = fitted_link(study.opening)
            from_link(link)
        except OhHellError:  # A "You" who is not next has no address.
            return Board(study, self.store)
        return Board(study, self.store, None, {"deal": link})
