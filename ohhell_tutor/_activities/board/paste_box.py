"""Open what was pasted or uploaded: hands, a round, a file or a link."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..._engine.errors import OhHellError
from ..._engine.notation import parse_number
from ..._engine.rules import Rules
from ..._engine.rules_text import rules_as_text
from ..._puzzles.formats.deal_fields import BLANK
from ..._puzzles.formats.file_kinds import check_kind
from ..._puzzles.formats.text_files import decode, shown
from ..._puzzles.formats.typed_hands import typed_hands
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.reader import is_typed_hands, pasted_puzzles
from ..._scene.blocks import Block, FieldScene, select_field
from ..._scene.clicks import Click, form_values, uploaded_files
from ..._scene.scene import Scene
from ..game.house_rules import HouseRules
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
    choices: tuple[tuple[str, str], ...] = ()
    """The text and the name of each set of rules on offer."""
    rules: str = ""
    """For typed cards that name no rules of their own."""

    @classmethod
    def start(cls, kept: Sequence[HouseRules], *, for_review: bool) -> PasteBox:
        """A round from home is taken to be under the house rules that were last played."""
        named = {rules_as_text(_of_a_round(each.rules)): each.name for each in reversed(kept)}
        choices = (*reversed(named.items()), ("", "the classic rules")) if kept else ()
        return cls("", "", for_review, choices, choices[0][0] if kept and for_review else "")

    def after(self, click: Click) -> PasteBox | PuzzleChooser | DealEditor | Study:
        """Open the text or the file. After a mistake the text stays in its box."""
        text, rules = self.text, self.rules
        try:
            if click.action == "paste":
                values = form_values(click)
                text, rules = str(values.get("text", "")), str(values.get("rules", rules))
                return opened_text(text, "The text", rules)
            if click.action == "upload":
                name, data = uploaded_files(click, MAX_UPLOAD)[0]
                return opened_text(decode(data, shown(name)), name, rules)
        except OhHellError as error:
            return replace(self, text=text, rules=rules, error=str(error))
        return self

    def scene(self) -> Scene:
        """The box, with any mistake beside it."""
        box: FieldScene = {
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
        rules = [select_field("rules", "Played by", self.rules, self.choices)]
        form = _form("paste", box, *(rules if self.choices else ()))
        return {"title": title, "outcome": "playing", "ask": [form, upload]}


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
        which: FieldScene = {
            "name": "number",
            "label": "Puzzle",
            "type": "text",
            "value": self.typed,
        }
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
            "ask": [_form("choose", which)],
        }


def _form(action: str, *fields: FieldScene) -> Block:
    return {
        "kind": "form",
        "label": _TITLE,
        "fields": list(fields),
        "buttons": [
            {"label": "Open", "action": action, "primary": True},
            {"label": "Cancel", "action": "close"},
        ],
    }


def _of_a_round(rules: Rules) -> Rules:
    """Without what only a whole game needs. A typed round says what was trump."""
    names = ("scoring", "zero_bonus", "hook", "hook_from", "bidding", "forehead")
    trump = "dealer_card" if rules.trump == "dealer_card" else "turned"
    return Rules(trump=trump, **{name: getattr(rules, name) for name in names})


def opened_text(text: str, source: str, rules: str = "") -> PuzzleChooser | DealEditor | Study:
    """The deal in some text, or the list to choose from, or the form that shows its mistake."""
    check_kind(text, source, "deals")
    if is_typed_hands(text):
        typed = typed_hands(text)
        return DealEditor(filled(BLANK, {**typed, "rules": typed["rules"] or rules})).analysed()
    puzzles = pasted_puzzles(text, source)
    return PuzzleChooser(puzzles) if len(puzzles) > 1 else Study.start(puzzles[0])
