"""The analysis board: a study, and the screens that lead to one or from it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..._engine.errors import OhHellError
from ..._engine.position import Position, round_text
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._puzzles.formats.deals import NAMES, Deal
from ..._puzzles.formats.puzzle_links import fitted_link, from_link
from ..._puzzles.formats.typed_deals import read_typed
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.reader import Found, PuzzleLike, as_puzzles, is_text, read
from ..._scene.activity import Next, Show, Stack, Step, passed
from ..._scene.blocks import go_button
from ..._scene.clicks import Click, Signal
from ..._scene.form import Typed
from ..._scene.scene import Scene
from ..._text.words import ORDINALS
from ..game.house_rules import house_rules
from ..review import RoundReview
from .deal_editor import DealEditor
from .paste_box import NEW_ROUND, PasteBox, PuzzleChooser
from .share_form import PuzzleTrial, ShareForm, first_typed, posed
from .study import Study
from .study_scene import study_scene

EXAMPLE = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids=[1, 1, 0])


@dataclass(frozen=True, slots=True)
class Board:
    """Begin with `Board.start`. A screen answers "open" with a deal or a puzzle."""

    study: Study
    store: Store | None
    """Given to a page of the dashboard, which has an address and the house rules."""
    address: Mapping[str, str] = field(default_factory=dict)
    saved: ShareForm | None = None
    """The form that was last closed, whose goal holds for its position."""

    @classmethod
    def start(
        cls, wanted: PuzzleLike | None = None, *, store: Store | None = None
    ) -> Board | Stack:
        """Open a position, a puzzle, a link, a library id, a file or typed hands, or an example."""
        found: Found
        if wanted is None or isinstance(wanted, Position):
            now = wanted or EXAMPLE
            return cls(Study.of(Deal(now, NAMES[: now.players])), store)
        found = read(wanted) if isinstance(wanted, str) and is_text(wanted) else as_puzzles(wanted)
        if not found:
            raise OhHellError("There is no position to show. Give one, or none for an example.")
        step = _opened(found[0], store)
        shown = [each.screen for each in step.effects if isinstance(each, Show)]
        screens = [PuzzleChooser.among(found)] if found[1:] else shown
        return Stack(step.state, screens[0]) if screens else step.state

    def after(self, click: Click) -> Next[Board]:
        study = self.study
        match click.action, click.value:
            case Signal.OPEN, dict(given):
                return self._at(given)
            case "open", Puzzle() | Deal() as found:
                return _opened(found, self.store)
            case "saved", ShareForm() as form:
                titled = form.titled()
                address = self.address if titled.opening == study.opening else _address(titled)
                return Board(titled, self.store, address, form)
            case "edit", _:
                return Step(self, Show(DealEditor.of(study)))
            case "review", _ if study.line[-1].is_over:
                return Step(self, _review(study))
            case "import", _:
                return Step(self, self._paste_box(for_review=False))
            case "save", _ if not study.now.is_over:
                return Step(self, Show(ShareForm.start(study, self._typed(), bool(self.store))))
            case "try", _ if not study.now.is_over:
                return Step(self, Show(PuzzleTrial.start(posed(study, self._typed()), "the board")))
        return passed(self, "study", click)

    def scene(self) -> Scene:
        """The study, at the address of the deal as it was set up."""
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
            scene["buttons"].insert(0, {"label": "Follow best play from here", "action": "best"})
        return {**scene, "address": dict(self.address)}

    def _paste_box(self, *, for_review: bool) -> Show:
        kept = house_rules(self.store) if self.store else ()
        return Show(PasteBox.start(kept, for_review=for_review))

    def _typed(self) -> Typed:
        """The title, note and goal for the position on the table."""
        if self.saved and self.saved.study.now == self.study.now:
            return self.saved.form.typed
        return first_typed(self.study)

    def _at(self, address: Mapping[str, str]) -> Next[Board]:
        if address.get("round") == NEW_ROUND:
            return Step(replace(self, address={}), self._paste_box(for_review=True))
        if "round" in address:
            return _opened(read(address["round"], "The link")[0], self.store)
        if "deal" in address:
            key, puzzle = "deal", from_link(address["deal"])
        elif "puzzle" in address:
            key, puzzle = "puzzle", library.find(address["puzzle"])
        else:
            return self
        return Board(Study.start(puzzle), self.store, {key: address[key]})


def _opened(found: Puzzle | Deal, store: Store | None) -> Step[Board]:
    """A finished round opens on its review."""
    study = Study.of(found) if isinstance(found, Deal) else Study.start(found)
    board = Board(study, store, _address(study))
    if isinstance(found, Deal) and found.position.is_over:
        return Step(board, _review(study, found.assumptions()))
    return Step(board)


def _review(study: Study, opening: str = "") -> Show:
    done, names = study.line[-1], study.opening.names
    return Show(RoundReview.start(done, study.own_seat, names, opening))


def _address(study: Study) -> dict[str, str]:
    if (done := study.given[-1]).is_over:
        seat = f"\nseat: {ORDINALS[study.own_seat]}" * bool(study.own_seat)
        text = round_text(done, study.opening.names) + seat
        with suppress(OhHellError):
            if read_typed(text, "")[0][:2] == (done, study.opening.names):
                return {"round": text}
        return {"round": round_text(done) + seat}  # Names such as "Bids" would not be read back.
    try:
        from_link(link := fitted_link(study.opening))
    except OhHellError:  # A "You" who is not next has no address.
        return {}
    return {"deal": link}
