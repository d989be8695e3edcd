"""`?page=kitchen`: what should I have bid? Advice on a hand from a real table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from .._activities.card_picker import CardPicker
from .._activities.game.saved import HouseRules
from .._activities.game.setup_form import OWN, PRESET_NAMES, rule_fields, rule_values, rules_in
from .._activities.hints_and_advice import WHO_HOLDS, advice_panel, holdings
from .._coach.own_turns import OwnTurn, decisions, told_view, who_is_who
from .._engine.cards import Card
from .._engine.deal_checks import turned_or_trump
from .._engine.errors import OhHellError, reading
from .._engine.notation import parse_cards
from .._engine.position import round_text
from .._engine.rules import PLAYER_COUNTS, PRESETS, Rules, rules_from_text
from .._engine.scoring import SCORE_KEYS
from .._engine.view import View
from .._engine.view_checks import bidder
from .._progress.rounds import home_entry
from .._puzzles.formats.deals import DealSpec, deal_of
from .._scene.activity import CLOSE, Close, Go, Next, Show, Step, Write
from .._scene.blocks import Block, Button, Mark, paragraph, quiet_note, side_roads
from .._scene.form import Field, Form, Typed
from .._scene.scene import Click, Scene, Signal, Tone
from .._scene.table import Seating
from .._text.words import ORDINALS, counted, seat_names

_RULES = "Rules and scoring"
_PLAYERS = {str(count): str(count) for count in PLAYER_COUNTS}
_AS_PRESET = {"": "As in the game chosen"}
_SELECTS = ("scoring", "zero_bonus", "hook", "hook_from", "bidding", "trump")
"""The options that bear on one hand."""
_HOUSE_RULES = (*_SELECTS, *SCORE_KEYS)
_TRUMP_RULES = ("turned", "dealer_card")

_OF_ONE_HAND = ("hand", "turned", "bids", "played", "cards", "foreheads")
_LONGEST_ADDRESS = 2_000

BLANK: Typed = {
    **dict.fromkeys((*_OF_ONE_HAND, *_HOUSE_RULES), ""),
    "players": "4",
    "seat": "first",
    "rules": "classic",
}
EXAMPLE: Typed = {
    **BLANK,
    "hand": "A♠ 9♠ K♥ 4♥ 3♣",
    "turned": "7♠",
    "seat": "second",
    "bids": "1 3 0 2",
    "played": "Q♥ K♥ 2♥ A♥\n10♦ J♦",
}
TITLE = "What should I have bid?"
_REVIEW: Button = {"label": "Review the whole round", "action": "review"}
_PICKING = {
    "hand": "Click each of your cards. A second click puts it back.",
    "turned": "Click the turned card.",
    "played": "Click everyone's cards in the order played. A second click takes one back.",
}
_PICK_LABELS = {"hand": "My cards", "turned": "Turned card", "played": "Cards played"}


def view_of(typed: Typed) -> View:
    """The round that the form describes. A mistake is an error that names its field."""
    with reading("rules"):
        house = {name: typed[name] for name in _HOUSE_RULES if typed[name] or name in SCORE_KEYS}
        rules = rules_in(rule_values(Rules.preset(typed["rules"])) | house)
    with reading("hand"):
        hand = parse_cards(typed["hand"])
        if not (hand or rules.forehead or typed["cards"].strip()):
            raise OhHellError("Give your cards, like AS 10H 3C.")
    return told_view(typed if rules.forehead else {**typed, "foreheads": ""}, rules)


def _filled(typed: Typed, values: Mapping[str, Any]) -> Typed:
    """Take what the page sent. A seat that the table no longer has becomes the dealer's."""
    sent = {name: text for name, text in values.items() if name in BLANK and isinstance(text, str)}
    now = {**typed, **sent}
    if now["trump"] not in _TRUMP_RULES:
        now["trump"] = ""
    if now["players"] not in _PLAYERS:
        now["players"] = BLANK["players"]
    if now["seat"] in ORDINALS[int(now["players"]) - 1 :]:
        now["seat"] = "last"
    return _without_leftovers(typed, now)


def _address_of(typed: Typed) -> dict[str, str]:
    """The address that brings this form back, unless it would be too long for a web server."""
    text = urlencode({name: text for name, text in typed.items() if text})
    if len(text) > _LONGEST_ADDRESS:
        return {}
    return {"typed": "example" if typed == EXAMPLE else text}


def _typed_rules(rules: Rules) -> Typed:
    """A blank form, under these rules."""
    preset = "devils_bridge" if rules.forehead else "classic"
    values, usual = rule_values(rules), rule_values(Rules.preset(preset))
    house = {name: values[name] for name in _SELECTS if values[name] != usual[name]}
    if rules.trump not in _TRUMP_RULES:
        del house["trump"]
    if values["scoring"] == OWN:
        house |= {key: values[key] for key in SCORE_KEYS}
    return {**BLANK, **house, "rules": preset}


def _fields(typed: Typed) -> Iterator[Field]:
    places = {word: word for word in ORDINALS[: int(typed["players"]) - 1]}
    yield Field(
        "hand", "My cards", help="As dealt, typed any way: AS 10H, or ace of spades, ten of hearts."
    )
    yield Field("turned", "Turned card", help='Or the trump suit, or "no trump".')
    yield Field("players", "Players", options=_PLAYERS)
    yield Field("seat", "I bid", options={**places, "last": "last, as dealer"})
    tip = "In order from the dealer's left. Include yours to have it judged."
    yield Field("bids", "Bids so far", help=tip)
    yield Field("cards", "Number of cards dealt", help="Only if you list just the cards left.")
    tip = "Optional. Everyone's, in the order played; a line for each trick is easiest."
    yield Field("played", "Cards played so far", type="lines", help=tip)
    if PRESETS.get(typed["rules"], {}).get("forehead"):
        tip = "One-card rounds only: clockwise from your left. Your own card may stay blank."
        yield Field("foreheads", "Cards on the other foreheads", help=tip)
    is_usual = all(typed[name] == BLANK[name] for name in ("rules", *_SELECTS))
    yield Field("rules", "Game", options=PRESET_NAMES, group=_RULES, folded=is_usual)
    for each in rule_fields(typed, _SELECTS):
        options = each.options or {}
        offered = {key: options[key] for key in (_TRUMP_RULES if each.name == "trump" else options)}
        yield replace(each, options=_AS_PRESET | offered if offered else None, group=_RULES)


def _without_leftovers(was: Typed, now: Typed) -> Typed:
    """Take out what is left of the example, once the deal that it belongs to has changed."""

    def changed(*names: str) -> bool:
        return was["hand"] == EXAMPLE["hand"] and any(now[name] != was[name] for name in names)

    left = {name for name, text in EXAMPLE.items() if was[name] == now[name] == text}
    gone = {}
    if changed("hand", "turned", "players", "seat", "bids"):
        gone["played"] = ""
    if changed("hand", "players") and "bids" in left:
        gone |= {"bids": "", "seat": BLANK["seat"]}
    with suppress(OhHellError):
        turned, trump = turned_or_trump(EXAMPLE["turned"])
        if trump and turned in parse_cards(now["hand"]):
            gone["turned"] = trump.plural
    return {**now, **{name: text for name, text in gone.items() if name in left}}


@dataclass(frozen=True, slots=True)
class AdviceForm:
    """The form. It leads to a deck to click cards from, and to the answer."""

    form: Form

    @classmethod
    def start(cls, kept: Sequence[HouseRules] = ()) -> AdviceForm:
        """Open under the last house rules, or else on an example, which shows what it does."""
        return cls.holding(_typed_rules(kept[0].rules) if kept else EXAMPLE)

    @classmethod
    def holding(cls, typed: Typed) -> AdviceForm:
        return cls(Form("Your hand", _fields, typed))

    def after(self, click: Click) -> Next[AdviceForm]:
        """Keep whatever was typed, and then do what the button says."""
        match click.action, click.value:
            case Signal.OPEN, {"typed": str(text)}:
                typed = EXAMPLE if text == "example" else _filled(BLANK, dict(parse_qsl(text)))
                page, is_asked = self.holding(typed), click.value.get("show") == "advice"
                return page.after(Click("advise", {})) if is_asked else page
            case Signal.OPEN, {"rules": str(text)}:
                return self.holding(_typed_rules(rules_from_text(text)))
            case "example", _:
                return self.holding(EXAMPLE)
        if click.action not in ("advise", "change", "deck", "clear"):
            return self
        typed = _filled(self.form.typed, self.form.filled(click).typed)
        page = self.holding(typed)
        try:
            match click.action:
                case "deck":
                    deck = CardPicker(typed, _PICK_LABELS, "hand", _round_the_deck, _filled)
                    return Step(page, Show(deck))
                case "advise":
                    return Step(page, Show(AdviceAnswer(typed, decisions(view_of(typed)))))
                case "clear":
                    return AdviceForm(page.form.holding(**dict.fromkeys(_OF_ONE_HAND, "")))
        except OhHellError as error:
            return AdviceForm(page.form.refusing(error))
        return page

    def scene(self) -> Scene:
        """The form, with any mistake beside its field."""
        empty = not self.form["hand"].strip()
        buttons: list[Button] = [
            {"label": "Ask the coach", "action": "advise", "primary": True},
            {"label": "Click cards from a deck", "action": "deck"},
            {"label": "Fill in an example", "action": "example"}
            if empty
            else {"label": "Clear", "action": "clear"},
        ]
        goal = "Describe a hand from a real game. The coach needs only what you could see."
        if self.form.typed == EXAMPLE:
            goal += " Try this example, or type your own cards over it: its bids and plays then go."
        return {
            "title": TITLE,
            "goal": goal,
            "ask": [self.form.block(*buttons, on_change="change")],
            "address": _address_of(self.form.typed),
        }


def _round_the_deck(typed: Typed, part: str) -> Scene:
    return {
        "title": TITLE,
        "goal": _PICKING[part],
        "ask": [_whose_turn(typed)] if part == "played" else [],
        "buttons": [
            {"label": "Done", "action": "form", "value": "change", "primary": True},
            {"label": "Put these back", "action": "empty", "value": [part]},
        ],
        "address": _address_of(typed),
    }


def _whose_turn(typed: Typed) -> Block:
    try:
        now = view_of(typed)
    except OhHellError as error:
        return paragraph(str(error))
    if now.is_bidding:
        return quiet_note("Everyone bids before the first card, so add all the bids to the form.")
    if now.to_move is None:
        return quiet_note("That is the whole round.")
    who = "you" if now.to_move == now.seat else bidder(now.to_move, now.players)
    return quiet_note(f"The next card comes from {who}.")


@dataclass(frozen=True, slots=True)
class AdviceAnswer:
    """The coach's view of one of the player's turns, with a way to each of the others."""

    typed: Typed
    turns: tuple[OwnTurn, ...]
    shown: int = 0
    shows_rivals: bool = False

    def after(self, click: Click) -> Next[AdviceAnswer]:
        """Look at another turn, or go back to the form."""
        if click.action == "turn" and click.value in range(len(self.turns)):
            return replace(self, shown=int(click.value))
        if click.action == "review" and (now := view_of(self.typed)).is_over:
            return Step(self, *_reviewing(now, click.time))
        if click.action == "holdings":
            return replace(self, shows_rivals=not self.shows_rivals)
        return Step(self, Close(Click("clear", {}))) if click.action == "another" else self

    def scene(self) -> Scene:
        """The table as it stood at that turn, and the advice."""
        turn, last = self.turns[self.shown], self.turns[-1]
        view, best, taken = turn.view, turn.advice[0], turn.taken
        names = seat_names(view.players, view.seat)
        marks: dict[Card | int, Mark] = {best.choice: "hint"}
        tone: Tone = "hint"
        told = taken or best
        if taken:
            tone = marks[taken.choice] = "good" if taken.as_good_as_best else "bad"
        asked: list[Block] = []
        if len(self.turns) > 1:
            tabs: list[Button] = [
                {"label": _tab(each), "action": "turn", "value": place, "pressed": each is turn}
                for place, each in enumerate(self.turns)
            ]
            asked += side_roads("Look at", tabs)
        blocks = holdings(view, names) if self.shows_rivals else []
        blocks += advice_panel(view, turn.advice, names, taken)
        if last.chosen is None and last is not turn:
            text = f"It is your turn in trick {last.trick}. {last.verdict}"
            asked.append(paragraph(text))
        seats = who_is_who(view, names)
        if taken:
            seats += " This is the table as you saw it then: the coach uses nothing later."
        return {
            "title": turn.question,
            "subtitle": f"{view.players} players, {counted(view.cards, 'card')} each",
            "table": Seating(names, view.seat).table(view, marks=marks, picture=told.picture),
            "ask": asked,
            "status": {"tone": tone, "headline": turn.verdict, "text": told.reason},
            "buttons": [
                {"label": "Another hand", "action": "another", "primary": True},
                {**WHO_HOLDS, "pressed": self.shows_rivals},
                {"label": "Change the hand", "action": CLOSE},
                *([_REVIEW] if view_of(self.typed).is_over else []),
            ],
            "blocks": blocks,
            "footer": [quiet_note(seats)],
            "address": {"show": "advice"},
        }


def _reviewing(now: View, time: float) -> tuple[Write, Go]:
    """Once every card is known, the round is kept, and can have a game's review."""
    played = [card for _, card in now.plays]
    spec = DealSpec([None] * now.players, now.rules, now.turned, now.trump, now.bids, played=played)
    done, names = deal_of(spec).position, seat_names(now.players, now.seat)
    address = {"page": "board", "round": round_text(done, names)}
    return Write([home_entry(done, now.seat, names, time)]), Go(address)


def _tab(turn: OwnTurn) -> str:
    if turn.trick is None:
        return "My bid"
    return "My turn now" if turn.chosen is None else f"Trick {turn.trick}: {turn.chosen}"
