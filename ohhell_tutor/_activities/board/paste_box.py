"""Open what was pasted or uploaded: hands, a round, a file or a link."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from ..._engine.errors import OhHellError
from ..._engine.notation import parse_number
from ..._puzzles.formats.deal_fields import BLANK
from ..._puzzles.formats.file_kinds import check_kind
from ..._puzzles.formats.text_files import decode, shown
from ..._puzzles.formats.typed_hands import typed_hands
from ..._puzzles.lookup import is_typed_hands, pasted_puzzles
from ..._puzzles.puzzle import Puzzle
from ..._scene.blocks import Block, Field
from ..._scene.clicks import Click, form_values, uploaded_files
from ..._scene.scene import Scene
from .deal_editor import DealEditor
from .deal_form import filled
from .study import Study

MAX_UPLOAD = 7_000_000
_MOST_LISTED = 200
_TITLE = "Open a deal"
_EXAMPLE = "KH 2H KD\n5H 4D 8C\n10H 7D AC\ntrump: spades"
_ROUND = "Me: KH 2H KD\nturned: 7S\nbids: 1 1 0\nplayed: KH 5H 10H, KD 4D 7D, 2H 8C AC"


@dataclass(frozen=True, slots=True)
class PasteBox:
    """A box for text, and a way to choose a file."""

    text: str = ""
    error: str = ""
    for_review: bool = False
    """Whether it asks for a finished round. It takes anything, either way."""

    def after(self, click: Click) -> PasteBox | PuzzleChooser | DealEditor | Study:
        """Open the text or the file. After a mistake the text stays in its box."""
        text = self.text
        try:
            if click.action == "paste":
                text = str(form_values(click).get("text", ""))
                return opened_text(text, "The text")
            if click.action == "upload":
                name, data = uploaded_files(click)[0]
                return opened_text(decode(data, shown(name)), name)
        except OhHellError as error:
            return replace(self, text=text, error=str(error))
        return self

    def scene(self) -> Scene:
        """The box, with any mistake beside it."""
        box: Field = {
            "name": "text",
            "label": "Hands, a round, a file or a link",
            "type": "lines",
            "value": self.text,
            "placeholder": _EXAMPLE,
            "help": "Put each hand on a line of its own, clockwise from the dealer's left.",
        }
        if self.for_review:
            box["label"], box["placeholder"] = "Your round", _ROUND
            box["help"] = (
                "Give your cards, the turned card, the bids from the dealer's left, and every card "
                "in the order played. Begin those lines Me:, turned:, bids: and played:."
            )
        if self.error:
            box["error"] = self.error
        upload: Block = {
            "kind": "upload",
            "label": "Or choose a file",
            "action": "upload",
            "accept": ".toml,.txt,.pbn",
            "limit": MAX_UPLOAD,
        }
        title = "Review a round" if self.for_review else _TITLE
        return {"title": title, "outcome": "playing", "ask": [_form(box, "paste"), upload]}


@dataclass(frozen=True, slots=True)
class PuzzleChooser:
    """The puzzles of a file that holds several."""

    puzzles: tuple[Puzzle, ...]
    typed: str = "1"
    error: str = ""

    def after(self, click: Click) -> PuzzleChooser | Study:
        """Open one of them."""
        if click.action != "choose":
            return self
        typed = str(form_values(click).get("number", ""))
        with suppress(OhHellError):
            if 1 <= (number := parse_number(typed, "a number")) <= len(self.puzzles):
                return Study.start(self.puzzles[number - 1])
        return replace(self, typed=typed, error=f"Give a number from 1 to {len(self.puzzles)}.")

    def scene(self) -> Scene:
        """A list of the titles or, for a long file, a place for a number."""
        which: Field = {"name": "number", "label": "Puzzle", "type": "text", "value": self.typed}
        if len(self.puzzles) <= _MOST_LISTED:
            numbered = enumerate(self.puzzles, start=1)
            which["type"] = "select"
            which["options"] = [(str(n), f"{n}. {puzzle.title[:80]}") for n, puzzle in numbered]
        if self.error:
            which["error"] = self.error
        goal = f"This file holds {len(self.puzzles):,} puzzles. Choose one by its number."
        return {
            "title": _TITLE,
            "outcome": "playing",
            "goal": goal,
            "ask": [_form(which, "choose")],
        }


def _form(field: Field, action: str) -> Block:
    return {
        "kind": "form",
        "label": _TITLE,
        "fields": [field],
        "buttons": [
            {"label": "Open", "action": action, "primary": True},
            {"label": "Cancel", "action": "close"},
        ],
    }


def opened_text(text: str, source: str) -> PuzzleChooser | DealEditor | Study:
    """The deal in some text, or the list to choose from, or the form that shows its mistake."""
    check_kind(text, source, "deals")
    if is_typed_hands(text):
        return DealEditor(filled(BLANK, typed_hands(text))).analysed()
    puzzles = pasted_puzzles(text, source)
    return PuzzleChooser(puzzles) if len(puzzles) > 1 else Study.start(puzzles[0])
