"""The form that describes a hand from a real table, and the view that it stands for.

Its fields are named after the keywords of `View.from_hand`.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ..._activities.rules_form import OWN, PRESET_NAMES, rule_fields, rule_values, rules_in
from ..._engine.errors import OhHellError, reading
from ..._engine.notation import parse_cards
from ..._engine.rules import PLAYER_COUNTS, PRESETS, Rules
from ..._engine.scoring import SCORE_KEYS
from ..._engine.seat_text import seat_called, turned_or_trump
from ..._engine.view import View
from ..._scene.blocks import FieldScene, select_field
from ..._scene.clicks import Typed
from ..._text.words import ORDINALS

_AS_PRESET = ("", "As in the game chosen")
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


def view_of(typed: Typed) -> View:
    """The round that the form describes. A mistake is an error that names its field."""
    with reading("rules"):
        house = {name: typed[name] for name in _HOUSE_RULES if typed[name] or name in SCORE_KEYS}
        rules = rules_in(rule_values(Rules.preset(typed["rules"])) | house)
    with reading("hand"):
        hand = parse_cards(typed["hand"])
        if not (hand or rules.forehead or typed["cards"].strip()):
            raise OhHellError("Give your cards, like AS 10H 3C.")
    turned, trump = turned_or_trump(typed["turned"])
    players = _players(typed)
    # The engine reads numbers from text, and explains what is wrong with any other text.
    cards: Any = typed["cards"].strip() or None
    return View.from_hand(
        hand,
        players=players,
        seat=seat_called(typed["seat"], players),
        trump=trump,
        turned=turned,
        bids=typed["bids"],
        played=[line for line in typed["played"].splitlines() if line.strip()],
        cards=cards,
        foreheads=typed["foreheads"] if rules.forehead else (),
        rules=rules,
    )


def filled(typed: Typed, values: Mapping[str, Any]) -> Typed:
    """Take what the page sent. A seat that the table no longer has becomes the dealer's."""
    sent = {name: text for name, text in values.items() if name in BLANK and isinstance(text, str)}
    now = {**typed, **sent}
    if now["trump"] not in _TRUMP_RULES:
        now["trump"] = ""
    now["players"] = str(_players(now))
    if now["seat"] in ORDINALS[_players(now) - 1 :]:
        now["seat"] = "last"
    return _without_leftovers(typed, now)


def address_of(typed: Typed) -> dict[str, str]:
    """The address that brings this form back, unless it would be too long for a web server."""
    text = urlencode({name: text for name, text in typed.items() if text})
    if len(text) > _LONGEST_ADDRESS:
        return {}
    return {"typed": "example" if typed == EXAMPLE else text}


def typed_at(text: str) -> Typed:
    """Read what `address_of` wrote."""
    return EXAMPLE if text == "example" else filled(BLANK, dict(parse_qsl(text)))


def typed_rules(rules: Rules) -> Typed:
    """A blank form, under these rules."""
    preset = "devils_bridge" if rules.forehead else "classic"
    values, usual = rule_values(rules), rule_values(Rules.preset(preset))
    house = {name: values[name] for name in _SELECTS if values[name] != usual[name]}
    if rules.trump not in _TRUMP_RULES:
        del house["trump"]
    if values["scoring"] == OWN:
        house |= {key: values[key] for key in SCORE_KEYS}
    return {**BLANK, **house, "rules": preset}


def cleared(typed: Typed) -> Typed:
    """Forget the hand, and keep the table and its rules."""
    return {**typed, **dict.fromkeys(_OF_ONE_HAND, "")}


def form_fields(typed: Typed, errors: Mapping[str, str]) -> list[FieldScene]:
    """The fields as they were typed, each with its error."""
    places = [(word, word) for word in ORDINALS[: _players(typed) - 1]]
    counts = [(str(players), str(players)) for players in PLAYER_COUNTS]
    hand = "As dealt, typed any way: AS 10H, or ace of spades, ten of hearts."
    bids = "In order from the dealer's left. Include yours to have it judged."
    played = "Optional. Everyone's, in the order played; a line for each trick is easiest."
    fields = [
        _text("hand", "My cards", hand),
        _text("turned", "Turned card", 'Or the trump suit, or "no trump".'),
        _select("players", "Players", counts),
        _select("seat", "I bid", [*places, ("last", "last, as dealer")]),
        _text("bids", "Bids so far", bids),
        _text("cards", "Number of cards dealt", "Only if you list just the cards left."),
        _text("played", "Cards played so far", played),
    ]
    fields[-1]["type"] = "lines"
    if PRESETS.get(typed["rules"], {}).get("forehead"):
        seen = "One-card rounds only: clockwise from your left. Your own card may stay blank."
        fields.append(_text("foreheads", "Cards on the other foreheads", seen))
    house = rule_fields(typed, errors, _SELECTS)
    for field in house:
        if options := field.get("options"):
            is_trump = field["name"] == "trump"
            offered = (each for each in options if not is_trump or each[0] in _TRUMP_RULES)
            field["options"] = [_AS_PRESET, *offered]
    more = [_select("rules", "Game", [*PRESET_NAMES.items()]), *house]
    for field in more:
        field["group"] = "Rules and scoring"
    names = [field["name"] for field in more]
    more[0]["folded"] = all(typed[name] == BLANK[name] and name not in errors for name in names)
    for field in fields + more:
        field["value"] = typed[field["name"]]
        if field["name"] in errors:
            field["error"] = errors[field["name"]]
    return fields + more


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


def _players(typed: Typed) -> int:
    counts = {str(players): players for players in PLAYER_COUNTS}
    return counts.get(typed["players"], int(BLANK["players"]))


def _text(name: str, label: str, remark: str) -> FieldScene:
    return {"name": name, "label": label, "type": "text", "value": "", "help": remark}


def _select(name: str, label: str, options: list[tuple[str, str]]) -> FieldScene:
    return select_field(name, label, "", options)
