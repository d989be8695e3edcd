"""Where the teacher chooses the next question: the library, the class's mistakes, or any deal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..._classroom.assignments import USUAL_LEVEL, pick_puzzles
from ..._classroom.hand_ins import Pile
from ..._classroom.marks import reports_of
from ..._coach.themes import ALL_THEMES
from ..._engine.errors import OhHellError
from ..._engine.notation import one_of
from ..._puzzles import library
from ..._puzzles.puzzle import Puzzle, bare
from ..._scene.blocks import Block, Button, Tile, Tiles, select_field, text_field
from ..._scene.clicks import Click, form_values
from ..._text.words import counted
from ..teacher.own_puzzles import own_puzzles

_MOST_OFFERED = 24
_THEMES = {"": "Any, face up", library.HIDDEN: "Any, with hidden hands"}


class Offer(NamedTuple):
    """A question that is one press away."""

    label: str
    text: str
    puzzle: Puzzle


@dataclass(frozen=True, slots=True)
class QuestionPicker:
    """The offers, and what the two forms say."""

    given: Sequence[Puzzle] = ()
    """The puzzles that the room was started with, or that were last pasted."""
    mistakes: tuple[Offer, ...] = ()
    typed: Mapping[str, Any] = field(default_factory=dict)
    error: str = ""

    def with_mistakes(self, pile: Pile) -> QuestionPicker:
        """Offer each puzzle's commonest mistake, without saying which choice it was."""
        found = [
            (tally.commonest.learners, f"{report.title}, puzzle {number}", tally.stumbling_point)
            for report in reports_of(pile)[0]
            for number, tally in enumerate(report.tallies, start=1)
            if tally.commonest
        ]
        offers = (
            Offer(label, f"{counted(learners, 'learner')} went wrong here.", puzzle)
            for learners, label, puzzle in sorted(found, key=lambda each: -each[0])
        )
        return replace(self, mistakes=tuple(offers)[:_MOST_OFFERED])

    def after(self, click: Click) -> tuple[QuestionPicker, Puzzle | None]:
        """The next state, and the puzzle that the click chose."""
        offers = [*self.mistakes, *self._given]
        if click.action == "vote/offer" and click.value in range(len(offers)):
            return self, offers[int(click.value)].puzzle
        if click.action not in ("vote/pick", "vote/paste"):
            return self, None
        typed = {**self.typed, **form_values(click)}
        picker = replace(self, typed=typed, error="")
        if click.action == "vote/pick":
            return picker, _picked(str(typed.get("theme", "")), typed.get("level"), click.seed)
        try:
            first, *more = own_puzzles(str(typed.get("text", "")), "The text")
        except OhHellError as error:
            return replace(picker, error=str(error)), None
        return (replace(picker, given=(first, *more)), None) if more else (picker, first)

    def blocks(self) -> list[Block]:
        """The ways to a question."""
        tiles: list[Tile] = [
            {"label": offer.label, "text": offer.text, "action": "vote/offer", "value": number}
            for number, offer in enumerate((*self.mistakes, *self._given))
        ]
        menus = {
            "The commonest mistakes": tiles[: len(self.mistakes)],
            "Your puzzles": tiles[len(self.mistakes) :],
        }
        themes = {**_THEMES, **{key: theme.name for key, theme in ALL_THEMES.items()}}
        levels = [(level, level.title()) for level in library.LEVELS]
        choices = [
            select_field("theme", "Theme", self.typed.get("theme", ""), themes.items()),
            select_field("level", "Level", self.typed.get("level", USUAL_LEVEL), levels),
        ]
        label = "Or paste a deal, a puzzle's link or a puzzle file"
        text = text_field("text", label, self.typed.get("text", ""), self.error)
        text["type"] = "lines"
        ask: Button = {"label": "Ask a library puzzle", "action": "vote/pick", "primary": True}
        paste: Button = {"label": "Ask this", "action": "vote/paste"}
        return [
            {"kind": "form", "label": "From the library", "fields": choices, "buttons": [ask]},
            *(Tiles(kind="tiles", label=label, tiles=own) for label, own in menus.items() if own),
            {"kind": "form", "label": "Your own", "fields": [text], "buttons": [paste]},
        ]

    @property
    def _given(self) -> list[Offer]:
        numbered = enumerate(self.given[:_MOST_OFFERED], start=1)
        return [Offer(f"Puzzle {number}", bare(each).title, each) for number, each in numbered]


def _picked(theme: str, level: object, seed: int) -> Puzzle:
    found = pick_puzzles(
        [theme] if theme else [], one_of(level, library.LEVELS, "a level"), 1, seed
    )
    if not found:
        raise OhHellError("The library has no puzzle on that theme at that level. Try another.")
    return found[0]
