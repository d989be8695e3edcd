"""`?page=kitchen`: what should I have bid? Advice on a hand from a real table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from .._activities.card_picker import CardPicker
from .._activities.game.rule_fields import OWN, PRESET_NAMES, rule_fields, rule_values, rules_in
from .._activities.game.saved import HouseRules
from .._activities.hints_and_advice import WHO_HOLDS, advice_panel, holdings
from .._coach.advice import reason_with
from .._coach.own_turns import OwnTurn, decisions, told_view, who_is_who
from .._engine.cards import Card
from .._engine.deal_checks import turned_or_trump, with_totals
from .._engine.errors import OhHellError, reading
from .._engine.notation import check_names, parse_cards
from .._engine.position import round_text
from .._engine.rules import PLAYER_COUNTS, PRESETS, Rules, rules_from_text
from .._engine.scoring import SCORE_KEYS
from .._engine.view import View
from .._engine.view_checks import bidder
from .._progress.rounds import home_entry
from .._puzzles.formats.deals import DealSpec, deal_of
from .._scene.activity import CLOSE, Close, Go, Next, Show, Step, Write
from .._scene.blocks import Block, Button, Mark, go_button, paragraph, quiet_note, side_roads
from .._scene.form import Field, Form, Typed
from .._scene.scene import Click, Scene, Signal, Tone
from .._scene.table import Seating
from .._text.words import ORDINALS, YOU, counted, seat_names

_RULES = "Rules and scoring"
_PLAYERS = {str(count): str(count) for count in PLAYER_COUNTS}
_AS_PRESET = {"": "As in the game chosen"}
_SELECTS = (
    *("scoring", "zero_bonus", "hook", "hook_from", "bidding"),
    *("trump", "must_trump", "trump_lead", "lowest_rank"),
)
"""The options that bear on one hand."""
_HOUSE_RULES = (*_SELECTS, *SCORE_KEYS)
_TRUMP_RULES = ("turned", "dealer_card")

_OF_ONE_HAND = ("hand", "turned", "bids", "played", "cards", "foreheads")
_OF_A_GAME = ("totals", "rounds_to_come", "names", "evening")
"""From the score pad. `names` go clockwise from the player's own, and `evening` is an id."""
_LONGEST_ADDRESS = 2_000

BLANK: Typed = {
    **dict.fromkeys((*_OF_ONE_HAND, *_OF_A_GAME, *_HOUSE_RULES), ""),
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
    "foreheads": "Click the card on each other forehead, clockwise from your left.",
}
_PICK_LABELS = {"hand": "My cards", "turned": "Turned card", "played": "Cards played"}


def _rules_of(typed: Typed) -> Rules:
    with reading("rules"):
        house = {name: typed[name] for name in _HOUSE_RULES if typed[name] or name in SCORE_KEYS}
        return rules_in(rule_values(Rules.preset(typed["rules"])) | house)


def view_of(typed: Typed) -> View:
    """The round that the form describes. A mistake is an error that names its field."""
    rules = _rules_of(typed)
    with reading("hand"):
        hand = parse_cards(typed["hand"])
        if not (hand or rules.forehead or typed["cards"].strip()):
            raise OhHellError("Give your cards, like AS 10H 3C.")
    view = told_view(typed if rules.forehead else {**typed, "foreheads": ""}, rules)
    return with_totals(view, typed["totals"].split() or None, typed["rounds_to_come"])


def _names(typed: Typed, view: View) -> tuple[str, ...]:
    """By seat: those on the score pad, while they still fit the table."""
    with suppress(OhHellError):
        clockwise = check_names([YOU, *typed["names"].splitlines()[1:]], view.players)
        return tuple(clockwise[(seat - view.seat) % view.players] for seat in range(view.players))
    return seat_names(view.players, view.seat)


def _back_to_pad(typed: Typed) -> list[Button]:
    way = go_button("Back to the score pad", page="pad", evening=typed["evening"])
    return [way] if typed["evening"] else []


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
    if typed["evening"]:
        yield Field("totals", "Totals so far", help="In order from the dealer's left.")
        yield Field("rounds_to_come", "Cards in the later rounds")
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
                blank = _typed_rules(rules_from_text(click.value.get("rules", "")))
                typed = EXAMPLE if text == "example" else _filled(blank, dict(parse_qsl(text)))
                action = {"advice": "advise", "deck": "deck"}.get(click.value.get("show"), "")
                return self.holding(typed).after(Click(action, {}))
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
                    return Step(page, Show(_picker(typed)))
                case "advise":
                    return Step(page, Show(AdviceAnswer(typed, decisions(view_of(typed)))))
                case "clear":
                    return AdviceForm(
                        page.form.holding(**dict.fromkeys(_OF_ONE_HAND + _OF_A_GAME, ""))
                    )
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
        back = side_roads("From the score pad", _back_to_pad(self.form.typed))
        goal = "Describe a hand from a real game. The coach needs only what you could see."
        if self.form.typed == EXAMPLE:
            goal += " Try this example, or type your own cards over it: its bids and plays then go."
        return {
            "title": TITLE,
            "goal": goal,
            "ask": [*back, self.form.block(*buttons, on_change="change")],
            "address": _address_of(self.form.typed),
        }


def _picker(typed: Typed) -> CardPicker:
    """A deck of the cards in use. For the score pad, it asks only for what the pad cannot know."""
    rules = _rules_of(typed)
    labels, frame = _PICK_LABELS, _round_the_deck
    if typed["evening"]:
        is_blind = rules.forehead and typed["cards"] == "1"
        labels = {"foreheads": "Their cards"} if is_blind else {"hand": "My cards"}
        labels, frame = labels | {"turned": "Turned card"}, _round_the_pads_deck
    return CardPicker(typed, labels, next(iter(labels)), frame, _filled, rules)


def _round_the_pads_deck(typed: Typed, part: str) -> Scene:
    told, ask = "That is all that the coach needs.", Button(label="Ask the coach", action="form")
    try:
        view_of(typed)
    except OhHellError as error:
        told, ask["enabled"] = str(error), False
        if part == "hand" and (picked := str(len(parse_cards(typed["hand"])))) != typed["cards"]:
            told = f"{picked} of {typed['cards']} picked."
        elif error.part == "turned" and not typed["turned"]:
            told = "Pick the turned card, or the trump suit."
    ways = [*_back_to_pad(typed), ask | {"value": "advise", "primary": True}]
    return {
        "title": "Check my bid",
        "subtitle": typed["names"].partition("\n")[0],
        "goal": _PICKING[part],
        "dock": [paragraph(told), *side_roads("Next", ways)],
        "address": {**_address_of(typed), "show": "deck"},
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
        names = _names(self.typed, view)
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
        onward, *_ = *_back_to_pad(self.typed), Button(label="Another hand", action="another")
        seats = who_is_who(view, names)
        if taken:
            seats += " This is the table as you saw it then: the coach uses nothing later."
        return {
            "title": turn.question,
            "subtitle": f"{view.players} players, {counted(view.cards, 'card')} each",
            "table": Seating(names, view.seat).table(view, marks=marks, picture=told.picture),
            "ask": asked,
            "status": {"tone": tone, "headline": turn.verdict, "text": reason_with(told, names)},
            "buttons": [
                onward | {"primary": True},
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
