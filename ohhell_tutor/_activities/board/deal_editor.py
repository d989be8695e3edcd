"""Set up a deal: type it in the form, or click its cards from a deck."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..._engine.cards import Card, Suit
from ..._engine.errors import OhHellError
from ..._engine.game import deal
from ..._engine.seat_text import turned_or_trump
from ..._puzzles.formats.deal_fields import (
    HANDS,
    OF_ONE_DEAL,
    hands_of,
    labels_of,
    players_of,
    rules_of,
)
from ..._scene.blocks import Block, Button, CardRow, CardScene
from ..._scene.clicks import Click, Typed, form_values
from ..._scene.scene import Scene
from ..._scene.table import arranged, deck_rows
from .deal_form import filled, form_fields, study_of, typed_position, written
from .study import Study

_TITLE = "Set up a deal"
_TRUMPS = (*(suit.plural for suit in Suit), "no trump")


@dataclass(frozen=True, slots=True)
class DealEditor:
    """The form."""

    typed: Typed
    errors: Mapping[str, str] = field(default_factory=dict)

    def after(self, click: Click) -> DealEditor | DealDeck | Study:
        """Keep whatever was typed, and then do what the button says."""
        if click.action not in ("analyse", "change", "deck", "random", "clear"):
            return self
        form = DealEditor(filled(self.typed, form_values(click)))
        cleared = {**form.typed, **dict.fromkeys(OF_ONE_DEAL, "")}
        try:
            match click.action:
                case "analyse":
                    return form.analysed()
                case "deck":
                    return DealDeck.start(form)
                case "clear":
                    return replace(form, typed=cleared)
                case "random":
                    rules, cards = rules_of(cleared), int(cleared["cards"])
                    dealt = deal(rules, players_of(cleared), cards, click.seed, 1)
                    return replace(form, typed={**cleared, **typed_position(dealt)})
        except OhHellError as error:
            return form._blaming(error)
        return form

    def analysed(self) -> DealEditor | Study:
        """The deal on the board, or else the form with its mistake."""
        try:
            return study_of(self.typed)
        except OhHellError as error:
            return self._blaming(error)

    def scene(self) -> Scene:
        """The form, with any mistake beside its field."""
        form: Block = {
            "kind": "form",
            "label": "The deal",
            "fields": form_fields(self.typed, self.errors),
            "buttons": [
                {"label": "Analyse", "action": "analyse", "primary": True},
                {"label": "Click cards from a deck", "action": "deck"},
                {"label": "Random deal", "action": "random"},
                {"label": "Clear", "action": "clear"},
                {"label": "Cancel", "action": "close"},
            ],
            "on_change": "change",
        }
        goal = "Give every hand, clockwise from the dealer's left."
        return {"title": _TITLE, "outcome": "playing", "goal": goal, "ask": [form]}

    def _blaming(self, error: OhHellError) -> DealEditor:
        return replace(self, errors={error.part: str(error)})


@dataclass(frozen=True, slots=True)
class DealDeck:
    """A deck, whose cards go into one hand at a time, or become the turned card."""

    form: DealEditor
    part: str = HANDS[0]

    @classmethod
    def start(cls, form: DealEditor) -> DealDeck:
        """Insist that the cards typed so far can be read, since a click rewrites their field."""
        picking = cls(form)
        picking._held()
        return picking

    def after(self, click: Click) -> DealEditor | DealDeck | Study:
        """Move a card into the field or out of it."""
        match click.action:
            case "edit":
                return self.form
            case "done":
                return self.form.analysed()
            case "part" if click.value in tuple(self._labels()):
                return replace(self, part=click.value)
            case "trump" if click.value in _TRUMPS:
                return self._with({"turned": click.value})
            case "empty":
                return self._with(dict.fromkeys(OF_ONE_DEAL, ""))
            case "pick":
                return self._pick(Card(click.value))
        return self

    def scene(self) -> Scene:
        """The deck, and under it the hands so far."""
        held, labels = self._held(), self._labels()
        tabs: list[Button] = [
            {"label": label, "action": "part", "value": part, "pressed": part == self.part}
            for part, label in labels.items()
        ]
        deck = deck_rows(lambda card: self._face(card, held))
        hands: list[CardRow] = [
            {
                "label": f"{label} ({len(held[part])})",
                "cards": [{"code": card.code} for card in arranged(held[part], None)],
            }
            for part, label in labels.items()
            if part != "turned"
        ]
        trumps: list[Button] = [
            {"label": word.capitalize(), "action": "trump", "value": word, "pressed": on}
            for word in _TRUMPS
            for on in [word == self._trump()]
        ]
        return {
            "title": _TITLE,
            "outcome": "playing",
            "goal": "Choose a player, and click their cards. A second click puts one back.",
            "ask": [
                {"kind": "choices", "label": "Give cards to", "buttons": tabs},
                {"kind": "cards", "label": "The deck", "rows": deck, "action": "pick"},
                {"kind": "choices", "label": "Trump", "buttons": trumps},
                {"kind": "cards", "label": "The hands", "rows": hands},
            ],
            "buttons": [
                {"label": "Analyse", "action": "done", "primary": True},
                {"label": "Put every card back", "action": "empty", "enabled": any(held.values())},
                {"label": "Back to the form", "action": "edit"},
            ],
        }

    def _labels(self) -> dict[str, str]:
        return dict(zip(HANDS, labels_of(self.form.typed), strict=False), turned="Turned card")

    def _held(self) -> dict[str, tuple[Card, ...]]:
        typed = self.form.typed
        turned = turned_or_trump(typed["turned"])[0] if typed["turned"].strip() else None
        return dict(zip(HANDS, hands_of(typed), strict=False), turned=(turned,) if turned else ())

    def _trump(self) -> str:
        if not (text := self.form.typed["turned"].strip()):
            return ""
        suit = turned_or_trump(text)[1]
        return suit.plural if suit else _TRUMPS[-1]

    def _pick(self, card: Card) -> DealDeck:
        held = self._held()
        if not self._face(card, held)["playable"]:
            return self
        others = tuple(other for other in held[self.part] if other != card)
        if card not in held[self.part]:
            others = (card,) if self.part == "turned" else (*others, card)
        return self._with({self.part: written(others)})

    def _with(self, changes: Typed) -> DealDeck:
        return replace(self, form=replace(self.form, typed={**self.form.typed, **changes}))

    def _face(self, card: Card, held: Mapping[str, tuple[Card, ...]]) -> CardScene:
        if card in held[self.part]:
            return {"code": card.code, "playable": True, "mark": "good"}
        for part, cards in held.items():
            if card in cards:
                where = "the turned card" if part == "turned" else f"with {self._labels()[part]}"
                return {"code": card.code, "playable": False, "why_not": f"The {card} is {where}."}
        return {"code": card.code, "playable": True}
