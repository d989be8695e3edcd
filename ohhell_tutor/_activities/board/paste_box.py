"""Open what was pasted or uploaded: hands, a round, a file or a link."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..._engine.errors import OhHellError
from ..._engine.notation import parse_number
from ..._engine.rules import Rules
from ..._engine.rules_text import rules_as_text
from ..._puzzles.reader import Found, read
from ..._scene.activity import CLOSE, Close, Next, Step
from ..._scene.blocks import Button, upload
from ..._scene.clicks import Click, uploaded_files
from ..._scene.form import Field, Form
from ..._scene.scene import Scene
from ..game.house_rules import HouseRules

NEW_ROUND = "new"
MAX_UPLOAD = 7_000_000
_MOST_LISTED = 200
_TITLE = "Open a deal"
_EXAMPLE = "KH 2H KD\n5H 4D 8C\n10H 7D AC\ntrump: spades"
_ROUND = "Me: KH 2H KD\nturned: 7S\nbids: 1 1 0\nplayed: KH 5H 10H, KD 4D 7D, 2H 8C AC"
_ANYTHING = Field(
    "text",
    "Hands, a round, a file or a link",
    type="lines",
    placeholder=_EXAMPLE,
    help="Put each hand on a line of its own, clockwise from the dealer's left.",
)
_A_ROUND = Field(
    "text",
    "Your round",
    type="lines",
    placeholder=_ROUND,
    help="Give your cards, the turned card, the bids from the dealer's left, and every card "
    "in the order played. Begin those lines Me:, turned:, bids: and played:.",
)


@dataclass(frozen=True, slots=True)
class PasteBox:
    """A box for text, and a way to choose a file."""

    form: Form
    for_review: bool
    """Whether it asks for a finished round. It takes anything, either way."""

    @classmethod
    def start(cls, kept: Sequence[HouseRules] = (), *, for_review: bool = False) -> PasteBox:
        """A round from home is taken to be under the house rules that were last played."""
        named = {rules_as_text(_of_a_round(each.rules)): each.name for each in reversed(kept)}
        options = dict(reversed(named.items())) | {"": "the classic rules"}
        rules = Field("rules", "Played by", next(iter(options)) * for_review, options=options)
        box = _A_ROUND if for_review else _ANYTHING
        return cls(Form(_TITLE, (box, rules) if kept else (box,)), for_review)

    def after(self, click: Click) -> Next[PasteBox | PuzzleChooser]:
        """Open the text or the file. After a mistake the text stays in its box."""
        if click.action not in ("paste", "upload"):
            return self
        form = self.form.filled(click) if click.action == "paste" else self.form
        try:
            if click.action == "paste":
                found = read(form["text"], rules=form["rules"])
            else:
                name, data = uploaded_files(click, MAX_UPLOAD)[0]
                found = read(data, name, form["rules"])
        except OhHellError as error:
            return replace(self, form=form.refusing(OhHellError(str(error))))
        if found[1:]:
            return PuzzleChooser.among(found)
        return Step(self, Close(Click("open", found[0])))

    def scene(self) -> Scene:
        """The box, with any mistake beside it."""
        file = upload("Or choose a file", "upload", ".toml,.txt,.pbn", MAX_UPLOAD)
        return {
            "title": "Review a round" if self.for_review else _TITLE,
            "ask": [self.form.block(*_buttons("paste")), file],
            "address": {"round": NEW_ROUND} if self.for_review else {},
        }


@dataclass(frozen=True, slots=True)
class PuzzleChooser:
    """The puzzles of a file that holds several."""

    found: Found
    form: Form

    @classmethod
    def among(cls, found: Found) -> PuzzleChooser:
        """A list of the titles or, for a long file, a place for a number."""
        listed = enumerate(found if len(found) <= _MOST_LISTED else (), start=1)
        options = {str(number): f"{number}. {each.title[:80]}" for number, each in listed}
        return cls(found, Form(_TITLE, (Field("number", "Puzzle", "1", options=options or None),)))

    def after(self, click: Click) -> Next[PuzzleChooser]:
        """Open one of them."""
        if click.action != "choose":
            return self
        form = self.form.filled(click)
        with suppress(OhHellError):
            if 1 <= (number := parse_number(form["number"], "a number")) <= len(self.found):
                return Step(self, Close(Click("open", self.found[number - 1])))
        error = OhHellError(f"Give a number from 1 to {len(self.found)}.")
        return replace(self, form=form.refusing(error))

    def scene(self) -> Scene:
        goal = f"This file holds {len(self.found):,} puzzles. Choose one by its number."
        form = self.form.block(*_buttons("choose"))
        return {"title": _TITLE, "goal": goal, "ask": [form]}


def _buttons(action: str) -> list[Button]:
    return [
        {"label": "Open", "action": action, "primary": True},
        {"label": "Cancel", "action": CLOSE},
    ]


def _of_a_round(rules: Rules) -> Rules:
    """Without what only a whole game needs. A typed round says what was trump."""
    names = ("scoring", "zero_bonus", "hook", "hook_from", "bidding", "forehead")
    trump = "dealer_card" if rules.trump == "dealer_card" else "turned"
    return Rules(trump=trump, **{name: getattr(rules, name) for name in names})
