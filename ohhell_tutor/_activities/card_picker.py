"""A deck whose cards are clicked into a form's fields, one field at a time, or into one hand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from .._engine.cards import DECK, Card, Hand, Suit
from .._engine.deal_checks import turned_or_trump
from .._engine.errors import reading
from .._engine.notation import CardsLike, parse_card, parse_cards
from .._engine.rules import Rules
from .._engine.view_checks import read_held
from .._scene.activity import Close, Next, Step
from .._scene.blocks import Button, CardRow, Cards, CardScene, choices
from .._scene.form import Typed
from .._scene.scene import Click, Scene
from .._scene.table import arranged
from .._text.words import counted

_TRUMPS = {**{suit.plural: suit for suit in Suit}, "no trump": None}
_PLACES = {"turned": "the turned card", "hand": "in your hand", "played": "among those played"}


@dataclass(frozen=True, slots=True)
class CardPicker:
    """Each field is a hand, but for "turned", "played" and "foreheads"."""

    typed: Typed
    labels: Mapping[str, str]
    """The fields to pick for, by name."""
    part: str
    frame: Callable[[Typed, str], Scene]
    """The words and buttons round the deck, given `typed` and `part`.

    The action "empty" blanks the fields in its value. "form" gives the form the one in its value.
    """
    changed: Callable[[Typed, Typed], Typed] = lambda typed, changes: {**typed, **changes}
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        self._held()  # A click rewrites a field, so what was typed there must be readable.

    def after(self, click: Click) -> Next[Self]:
        """Move a card into the field or out of it, or send the fields back to the form."""
        match click.action, click.value:
            case "form", str(action):
                return Step(self, Close(Click(action, dict(self.typed))))
            case "part", str(part) if part in self.labels:
                return replace(self, part=part)
            case "trump", str(word) if word in _TRUMPS:
                return self._with({"turned": word})
            case "empty", list(parts):
                return self._with({part: "" for part in self.typed if part in parts})
        card = next((card for card in self.rules.deck if card.code == click.value), None)
        if click.action == "pick" and card and self._face(card, self._held())["playable"]:
            return self._picked(card)
        return self

    def scene(self) -> Scene:
        """The deck, a suit to a row, and under it the cards picked so far."""
        held, told = self._held(), self.typed["turned"].strip()
        tabs: list[Button] = [
            {"label": label, "action": "part", "value": part, "pressed": part == self.part}
            for part, label in self.labels.items()
        ]
        trumps: list[Button] = []
        for word, trump in _TRUMPS.items():
            on = bool(told) and turned_or_trump(told)[1] is trump
            trumps.append(
                {"label": word.capitalize(), "action": "trump", "value": word, "pressed": on}
            )
        picked: list[CardRow] = [
            {
                "label": f"{self.labels[part]} ({len(cards)})",
                "cards": [{"code": c.code} for c in cards],
            }
            for part, cards in held.items()
            if part != "turned"
        ]
        scene = self.frame(self.typed, self.part)
        scene["ask"] = [
            *choices("Pick for", *tabs),
            _deck(lambda card: self._face(card, held), self.rules.deck),
            *scene.get("ask", ()),
            *choices("Trump", *trumps),
            {"kind": "cards", "label": "Picked so far", "rows": picked},
        ]
        return scene

    def _held(self) -> dict[str, Hand]:
        held: dict[str, Hand] = {}
        for part in self.labels:
            lines = [line for line in self.typed[part].splitlines() if line.strip()]
            with reading(part):
                if part == "turned" and lines:
                    turned = turned_or_trump(self.typed[part])[0]
                    held[part] = (turned,) if turned else ()
                else:
                    held[part] = parse_cards(lines)
        return held

    def _picked(self, card: Card) -> Self:
        held = self._held()[self.part]
        cards = tuple(other for other in held if other != card)
        if card not in held:
            cards = (card,) if self.part == "turned" else (*cards, card)
        if self.part not in ("played", "foreheads"):  # These keep the order of the clicks.
            return self._with({self.part: written(arranged(cards, None))})
        return self._with({self.part: written(cards, int(self.typed["players"]))})

    def _with(self, changes: Typed) -> Self:
        return replace(self, typed=self.changed(self.typed, changes))

    def _face(self, card: Card, held: Mapping[str, Hand]) -> CardScene:
        if card in held[self.part]:
            return {"code": card.code, "playable": True, "mark": "good"}
        for part, cards in held.items():
            # A card that the dealer shows is also held, and then played.
            is_shown = self.rules.trump == "dealer_card" and "turned" in (part, self.part)
            if card in cards and not is_shown and {part, self.part} != {"hand", "played"}:
                where = _PLACES.get(part, f"with {self.labels[part]}")
                return {"code": card.code, "playable": False, "why_not": f"The {card} is {where}."}
        return {"code": card.code, "playable": True}


@dataclass(frozen=True, slots=True)
class PickedHand:
    """The deck alone, with no form behind it."""

    cards: Hand

    @classmethod
    def start(cls, cards: CardsLike) -> Self:
        """Begin with these, which must all differ."""
        return cls(read_held(cards, None, "in the hand"))

    def after(self, click: Click) -> Self:
        """Move a card into the hand or out of it."""
        if click.action != "pick":
            return self
        card = parse_card(click.value)
        rest = tuple(other for other in self.cards if other != card)
        return replace(self, cards=rest if card in self.cards else (*rest, card))

    def scene(self) -> Scene:
        """The deck, and under it the hand."""
        faces: list[CardScene] = [{"code": card.code} for card in arranged(self.cards, None)]
        row: CardRow = {"label": counted(len(faces), "card"), "cards": faces}
        hand: Cards = {"kind": "cards", "label": "The hand", "rows": [row]}
        return {"title": "", "ask": [_deck(self._face), hand]}

    def _face(self, card: Card) -> CardScene:
        face: CardScene = {"code": card.code, "playable": True}
        return {**face, "mark": "chosen"} if card in self.cards else face


def _deck(face: Callable[[Card], CardScene], deck: Hand = DECK) -> Cards:
    rows: list[CardRow] = [
        {"label": suit.plural.title(), "cards": [face(c) for c in deck[::-1] if c.suit is suit]}
        for suit in Suit
    ]
    return {"kind": "cards", "label": "The deck", "rows": rows, "action": "pick"}


def written(cards: Sequence[Card], width: int = len(DECK)) -> str:
    """Cards as they stand in a field, with so many to a line."""
    lines = (cards[start : start + width] for start in range(0, len(cards), width))
    return "\n".join(" ".join(map(str, line)) for line in lines)
