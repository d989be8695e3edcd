"""The fields in which house rules are typed, for a game's set-up and for the advice page."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from .._engine.errors import OhHellError, reading
from .._engine.rules import Rules, options_of, score_table
from .._engine.rules_text import as_words
from .._engine.scoring import SCORE_KEYS, read_points
from .._scene.blocks import FieldScene, select_field, text_field
from .._text.words import counted

OWN = "own"
"""The choice that opens more fields: for the rounds, the trumps or the points."""

PRESET_NAMES = {
    "classic": "Classic",
    "american": "American",
    "british": "British (Contract Whist)",
    "devils_bridge": "Devil's Bridge",
    "elevator": "Elevator",
    "kachuful": "Kachuful",
}
_SIZES = {str(cards): counted(cards, "card") for cards in range(1, 18)}
SELECTS: dict[str, tuple[str, dict[str, str]]] = {
    "shape": (
        "Cards per round",
        {
            **{"up_down": "Up, then down", "down_up": "Down, then up", "up": "Up", "down": "Down"},
            OWN: "Our own list",
        },
    ),
    "min_cards": ("Smallest hand", _SIZES),
    "dealer": ("Dealer", {"rotates": "Moves round the table", "fixed": "Stays the same"}),
    "trump": (
        "Trump",
        {
            "turned": "The suit of a turned card",
            "dealer_card": "The dealer's last card, shown to all",
            "rotating": "Spades, diamonds, clubs, hearts in turn",
            "spades": "Always spades",
            "none": "No trump",
            OWN: "Our own order",
        },
    ),
    "bidding": ("Bidding", {"in_turn": "In turn", "simultaneous": "All at once, with no hook"}),
    "hook": (
        "The hook on the dealer's bid",
        {
            "total": "Total must not equal tricks",
            "off": "Any bid is allowed",
            "overbid": "Total must exceed tricks",
        },
    ),
    "hook_from": (
        "The hook applies",
        {size: f"From {cards} up" for size, cards in _SIZES.items()} | {"1": "In every round"},
    ),
    "scoring": (
        "Scoring",
        {
            "exact": "Made: 10 + bid. Missed: 0",
            "tricks": "1 a trick, and 10 if made",
            "penalty": "Made: 5 + bid. Missed: minus the gap",
            "squares": "Made: 10 + bid². Missed: minus the gap²",
            OWN: "Our own points",
        },
    ),
    "zero_bonus": (
        "A made bid of zero",
        {"full": "Scores like any other", "by_cards": "Scores 5 + the number of cards"},
    ),
}
_SWITCHES = {
    "skip_even_rounds": "Skip every second round",
    "forehead": "In one-card rounds, see every card but your own",
}
_OWN_FIELDS = {
    "shape": {"hand_sizes": ("Cards in each round", "Like 7 7 6 6 5.")},
    "trump": {"trumps": ("Trump in each round", "Like hearts, clubs, none. It then starts again.")},
    "scoring": {
        "made": ("Made: points", "Halves are allowed, and a blank is 0."),
        "per_bid": ("Made: for each trick bid", ""),
        "per_bid_squared": ("Made: times the bid squared", ""),
        "zero": ("Made zero: points instead", "Blank scores it like any other bid."),
        "missed": ("Missed: points", "Give a loss a minus sign, like -5."),
        "per_trick": ("Missed: for each trick taken", ""),
        "per_trick_off": ("Missed: for each trick over or under", ""),
        "per_trick_off_squared": ("Missed: times that gap squared", ""),
    },
}
_EXAMPLES = ((2, 2), (2, 4), (0, 0))

Values = Mapping[str, Any]


def rule_values(rules: Rules) -> dict[str, Any]:
    """What each field holds for these rules."""
    options, table = options_of(rules), score_table(rules)
    values: dict[str, Any] = {name: str(options[name]) for name in SELECTS}
    values |= {name: options[name] for name in _SWITCHES}
    values |= {key: str(table.get(key, "")) for key in SCORE_KEYS}
    values |= {"max_cards": str(rules.max_cards or ""), "hand_sizes": "", "trumps": ""}
    if rules.hand_sizes:
        values |= {"shape": OWN, "hand_sizes": as_words(rules.hand_sizes)}
    if isinstance(rules.trump, tuple):
        values |= {"trump": OWN, "trumps": ", ".join(options["trump"])}
    return values if isinstance(rules.scoring, str) else values | {"scoring": OWN}


def rules_in(values: Values) -> Rules:
    """The rules that the fields describe. A mistake is an error that names its field."""
    rules = Rules()
    for name in ("max_cards", *SELECTS, *_SWITCHES):
        field, option, value = name, name, values[name]
        if name == "min_cards" and rules.hand_sizes:
            continue
        if name == "max_cards":
            value = value or None
        elif name == "scoring" and value == OWN:
            field, value = "made", _points(values)
        elif name in _OWN_FIELDS and value == OWN:
            (field,) = _OWN_FIELDS[name]
            option, value = "hand_sizes" if name == "shape" else name, _filled(values, name, field)
        with reading(field):
            rules = replace(rules, **{option: value})
    return rules


def rule_fields(
    values: Values, errors: Mapping[str, str], names: Iterable[str] = (*SELECTS, *_SWITCHES)
) -> list[FieldScene]:
    """These options' fields, each with its error, and followed by any that its choice opens."""
    fields: list[FieldScene] = []
    for name in names:
        if name in ("min_cards", "skip_even_rounds") and values["shape"] == OWN:
            continue
        if name in _SWITCHES:
            label = _SWITCHES[name]
            fields.append({"name": name, "label": label, "type": "switch", "value": values[name]})
            continue
        label, choices = SELECTS[name]
        if values[name] and values[name] not in choices:  # A link may hold any number.
            choices = {**choices, values[name]: values[name]}
        fields.append(select_field(name, label, values[name], choices.items()))
        for key, (label, tip) in _OWN_FIELDS[name].items() if values[name] == OWN else ():
            fields.append(text_field(key, label, values[key], help=tip))
    for each in fields:
        if each["name"] in errors:
            each["error"] = errors[each["name"]]
    return fields


def scored_examples(rules: Rules) -> str:
    """Some scores in a round of five cards, to check a table by."""
    return " ".join(f"Bid {b}, took {won}: {rules.score(b, won, 5)}." for b, won in _EXAMPLES)


def scoring_in_words(rules: Rules) -> str:
    """Those of the rules by which one round is bid and scored."""
    return rules_in_words(replace(rules, skip_even_rounds=False), leaving_out=("dealer", "trump"))


def rules_in_words(rules: Rules, leaving_out: Iterable[str] = ()) -> str:
    """The rules in force, in the form's own words."""
    values = rule_values(rules)
    moot = {"shape", "min_cards", *leaving_out}
    if rules.bidding == "simultaneous":
        moot.add("hook")
    if "hook" in moot or rules.hook == "off" or rules.hook_from == 1:
        moot.add("hook_from")
    told = []
    for each in rule_fields(values, {}, (name for name in SELECTS if name not in moot)):
        if each["value"] not in ("", OWN):
            text = dict(each.get("options", ())).get(each["value"], each["value"])
            told.append(f"{each['label']}: {text[0].lower()}{text[1:]}.")
    return " ".join(told + [f"{label}." for name, label in _SWITCHES.items() if values[name]])


def _points(values: Values) -> dict[str, float]:
    points = {}
    for key in SCORE_KEYS:
        if str(values[key]).strip():
            with reading(key):
                points[key] = read_points(values[key], key)
    return points


def _filled(values: Values, name: str, field: str) -> str:
    if not (text := str(values[field]).strip()):
        with reading(field):
            raise OhHellError(f"List the rounds. {_OWN_FIELDS[name][field][1]}")
    return text
