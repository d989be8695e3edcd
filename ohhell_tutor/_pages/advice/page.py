"""What should I have bid? Advice on a hand from the kitchen table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..._activities.game.house_rules import HouseRules
from ..._activities.hints_and_advice import advice_blocks
from ..._engine.cards import DECK, Card, Hand
from ..._engine.errors import OhHellError, reading
from ..._engine.notation import parse_cards
from ..._engine.position import Position, after_plays
from ..._engine.round_display import round_text
from ..._engine.rules_text import rules_from_text
from ..._engine.seat_text import turned_or_trump
from ..._engine.view import View
from ..._engine.view_checks import bidder
from ..._scene.blocks import Block, Button, CardScene, Mark, go_button, paragraph, quiet_note
from ..._scene.clicks import Click, Signal, Typed, form_values
from ..._scene.scene import Scene, Tone
from ..._scene.table import Seating, deck_rows
from ..._text.words import counted, seat_names
from .hand_form import (
    EXAMPLE,
    address_of,
    cleared,
    filled,
    form_fields,
    typed_at,
    typed_rules,
    view_of,
)
from .turns import OwnTurn, decisions, who_is_who

TITLE = "What should I have bid?"
_PICKING = {
    "hand": "Click each of your cards. A second click puts it back.",
    "turned": "Click the turned card.",
    "played": "Click everyone's cards in the order played. A second click takes one back.",
}
_PICK_LABELS = {"hand": "My cards", "turned": "Turned card", "played": "Cards played"}
_FORM_ACTIONS = ("advise", "change", "deck", "clear")


@dataclass(frozen=True, slots=True)
class AdviceForm:
    """The form. It leads to a deck to click cards from, and to the answer."""

    typed: Typed
    errors: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def start(cls, kept: Sequence[HouseRules] = ()) -> AdviceForm:
        """Open under the last house rules, or else on an example, which shows what it does."""
        return cls(typed_rules(kept[0].rules) if kept else EXAMPLE)

    def after(self, click: Click) -> AdviceForm | AdviceDeck | AdviceAnswer:
        """Keep whatever was typed, and then do what the button says."""
        if click.action == Signal.OPEN:
            return _opened(click) or self
        if click.action == "example":
            return AdviceForm(EXAMPLE)
        if click.action not in _FORM_ACTIONS:
            return self
        typed = filled(self.typed, form_values(click))
        if click.action == "clear":
            return AdviceForm(cleared(typed))
        if click.action == "change":
            return AdviceForm(typed)
        try:
            if click.action == "deck":
                return AdviceDeck.start(typed)
            return AdviceAnswer(typed, decisions(view_of(typed)))
        except OhHellError as error:
            return AdviceForm(typed, {error.part: str(error)})

    def scene(self) -> Scene:
        """The form, with any mistake beside its field."""
        empty = not self.typed["hand"].strip()
        buttons: list[Button] = [
            {"label": "Ask the coach", "action": "advise", "primary": True},
            {"label": "Click cards from a deck", "action": "deck"},
            {"label": "Fill in an example", "action": "example"}
            if empty
            else {"label": "Clear", "action": "clear"},
        ]
        goal = "Describe a hand from a real game. The coach needs only what you could see."
        if self.typed == EXAMPLE:
            goal += " Try this example, or type your own cards over it: its bids and plays then go."
        form: Block = {
            "kind": "form",
            "label": "Your hand",
            "fields": form_fields(self.typed, self.errors),
            "buttons": buttons,
            "on_change": "change",
        }
        return {
            "title": TITLE,
            "outcome": "playing",
            "goal": goal,
            "ask": [form],
            "address": address_of(self.typed),
        }


@dataclass(frozen=True, slots=True)
class AdviceDeck:
    """A deck, whose cards go into one field of the form at a time."""

    typed: Typed
    part: str = "hand"

    @classmethod
    def start(cls, typed: Typed) -> AdviceDeck:
        """Insist that the cards typed so far can be read, since a click rewrites their field."""
        picking = cls(typed)
        for part in _PICKING:
            picking._cards(part)
        return picking

    def after(self, click: Click) -> AdviceForm | AdviceDeck | AdviceAnswer:
        """Move a card into the field or out of it."""
        if click.action == Signal.OPEN:
            return _opened(click) or self
        if click.action == "edit":
            return AdviceForm(self.typed)
        if click.action == "part" and click.value in tuple(_PICKING):
            return replace(self, part=click.value)
        if click.action == "empty":
            return self._with(())
        card = next((card for card in DECK if card.code == click.value), None)
        if click.action != "pick" or card is None or self._why_not(card):
            return self
        picked = self._cards(self.part)
        if card in picked:
            return self._with(tuple(other for other in picked if other != card))
        return self._with((card,) if self.part == "turned" else (*picked, card))

    def scene(self) -> Scene:
        """The deck, with the cards picked so far marked."""
        picked = self._cards(self.part)
        tabs: list[Button] = [
            {"label": label, "action": "part", "value": part, "pressed": part == self.part}
            for part, label in _PICK_LABELS.items()
        ]
        rows = deck_rows(lambda card: self._face(card, picked))
        so_far = " ".join(map(str, picked)) or self.typed[self.part].strip() or "none yet"
        return {
            "title": TITLE,
            "outcome": "playing",
            "goal": _PICKING[self.part],
            "ask": [
                {"kind": "choices", "label": "Pick", "buttons": tabs},
                {"kind": "cards", "label": "The deck", "rows": rows, "action": "pick"},
                paragraph(f"{_PICK_LABELS[self.part]}: {so_far}."),
                *self._whose_turn(),
            ],
            "buttons": [
                {"label": "Done", "action": "edit", "primary": True},
                {"label": "Put these back", "action": "empty", "enabled": bool(picked)},
            ],
            "address": address_of(self.typed),
        }

    def _cards(self, part: str) -> Hand:
        text = self.typed[part]
        if part == "turned":
            turned = turned_or_trump(text)[0] if text.strip() else None
            return (turned,) if turned else ()
        with reading(part):
            return parse_cards([line for line in text.splitlines() if line.strip()])

    def _with(self, cards: Hand) -> AdviceDeck:
        width = int(self.typed["players"]) if self.part == "played" else len(DECK)
        lines = (cards[start : start + width] for start in range(0, len(cards), width))
        text = "\n".join(" ".join(map(str, line)) for line in lines)
        return replace(self, typed=filled(self.typed, {self.part: text}))

    def _why_not(self, card: Card) -> str:
        if self.part != "turned":
            taken = card in self._cards("turned") and card not in self._cards(self.part)
            return f"The {card} is the turned card." if taken else ""
        taken = card in self._cards("hand") and card not in self._cards("turned")
        return f"The {card} is in your hand." if taken else ""

    def _face(self, card: Card, picked: Hand) -> CardScene:
        face: CardScene = {"code": card.code, "playable": True}
        if why_not := self._why_not(card):
            face.update({"playable": False, "why_not": why_not})
        if card in picked:
            face["mark"] = "good"
        return face

    def _whose_turn(self) -> list[Block]:
        if self.part != "played":
            return []
        try:
            now = view_of(self.typed)
        except OhHellError as error:
            return [paragraph(str(error))]
        if now.is_bidding:
            text = "Everyone bids before the first card, so add all the bids to the form."
        elif now.to_move is None:
            text = "That is the whole round."
        else:
            who = "you" if now.to_move == now.seat else bidder(now.to_move, now.players)
            text = f"The next card comes from {who}."
        return [quiet_note(text)]


@dataclass(frozen=True, slots=True)
class AdviceAnswer:
    """The coach's view of one of the player's turns, with a way to each of the others."""

    typed: Typed
    turns: tuple[OwnTurn, ...]
    shown: int = 0

    def after(self, click: Click) -> AdviceForm | AdviceDeck | AdviceAnswer:
        """Look at another turn, or go back to the form."""
        if click.action == Signal.OPEN:
            return _opened(click) or self
        if click.action == "turn" and click.value in range(len(self.turns)):
            return replace(self, shown=int(click.value))
        if click.action == "edit":
            return AdviceForm(self.typed)
        if click.action == "another":
            return AdviceForm(cleared(self.typed))
        return self

    def scene(self) -> Scene:
        """The table as it stood at that turn, and the advice."""
        turn, last = self.turns[self.shown], self.turns[-1]
        view, best, taken = turn.view, turn.advice[0], turn.taken
        names = seat_names(view.players, view.seat)
        marks: dict[Card | int, Mark] = {best.choice: "hint"}
        tone: Tone = "hint"
        if taken:
            tone = marks[taken.choice] = "good" if taken.as_good_as_best else "bad"
        asked: list[Block] = []
        if len(self.turns) > 1:
            tabs: list[Button] = [
                {"label": _tab(each), "action": "turn", "value": place, "pressed": each is turn}
                for place, each in enumerate(self.turns)
            ]
            asked.append({"kind": "choices", "label": "Look at", "buttons": tabs})
        blocks = list(advice_blocks(view, turn.advice, names, chosen=turn.chosen))
        if last.chosen is None and last is not turn:
            text = f"It is your turn in trick {last.trick}. {last.verdict}"
            asked.append(paragraph(text))
        goal = who_is_who(view, names)
        if taken:
            goal += " This is the table as you saw it then; the coach uses nothing that came later."
        return {
            "title": turn.question,
            "subtitle": f"{view.players} players, {counted(view.cards, 'card')} each",
            "outcome": "playing",
            "goal": goal,
            "table": Seating(names, view.seat).table(view, marks=marks),
            "ask": asked,
            "status": {"tone": tone, "headline": turn.verdict, "text": best.reason},
            "buttons": [
                {"label": "Change the hand", "action": "edit"},
                {"label": "Another hand", "action": "another"},
                *_review_button(view_of(self.typed)),
            ],
            "blocks": blocks,
            "address": {**address_of(self.typed), "show": "advice"},
        }


def _opened(click: Click) -> AdviceForm | AdviceDeck | AdviceAnswer | None:
    """The form or the answer at an address, if it holds a hand or rules."""
    match click.value:
        case {"typed": str(text), "show": "advice"}:
            return AdviceForm(typed_at(text)).after(Click("advise", {}))
        case {"typed": str(text)}:
            return AdviceForm(typed_at(text))
        case {"rules": str(text)}:
            return AdviceForm(typed_rules(rules_from_text(text)))
    return None


def _review_button(now: View) -> list[Button]:
    """Once every card is known, the round can have a game's review."""
    if not now.is_over:
        return []
    hands = [[card for by, card in now.plays if by == seat] for seat in range(now.players)]
    deal = Position.from_hands(
        hands, trump=now.trump, turned=now.turned, bids=now.bids, rules=now.rules
    )
    done = after_plays(deal, (card for _, card in now.plays))
    text = round_text(done, seat_names(now.players, now.seat))
    return [go_button("Review the whole round", page="board", round=text)]


def _tab(turn: OwnTurn) -> str:
    if turn.trick is None:
        return "My bid"
    return "My turn now" if turn.chosen is None else f"Trick {turn.trick}: {turn.chosen}"
