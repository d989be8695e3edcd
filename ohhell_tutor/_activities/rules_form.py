"""The fields in which house rules are typed, for a game's set-up and for the advice page."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from .._engine.errors import OhHellError, reading
from .._engine.rules import PLAYER_COUNTS, Rules, options_of, score_table
from .._engine.rules_text import as_words
from .._engine.scoring import SCORE_KEYS, ScoreTable, read_points
from .._scene.form import Field, Typed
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
_MOST_CARDS = Rules().most_cards(min(PLAYER_COUNTS))
_SIZES = {str(cards): counted(cards, "card") for cards in range(1, _MOST_CARDS + 1)}
_SELECTS: dict[str, tuple[str, dict[str, str]]] = {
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
_LABELS = {
    "max_cards": "Largest hand",
    **{name: label for name, (label, _) in _SELECTS.items()},
    **{name: label for opened in _OWN_FIELDS.values() for name, (label, _) in opened.items()},
}
_CLASHES = {
    "forehead": "The dealer cannot show a last card to all and not see it. "
    "Turn this off, or choose another trump.",
    "zero_bonus": f"“{_LABELS['zero']}” scores a made zero too. Clear that, or change this.",
}
"""What is wrong when a choice that is on offer is refused."""


def rule_values(rules: Rules) -> dict[str, Any]:
    """What each field holds for these rules."""
    options, table = options_of(rules), score_table(rules)
    values: dict[str, Any] = {name: str(options[name]) for name in _SELECTS}
    values |= {name: options[name] for name in _SWITCHES}
    values |= {key: str(table.get(key, "")) for key in SCORE_KEYS}
    values |= {"max_cards": str(rules.max_cards or ""), "hand_sizes": "", "trumps": ""}
    if rules.hand_sizes:
        values |= {"shape": OWN, "hand_sizes": as_words(rules.hand_sizes)}
    if isinstance(rules.trump, tuple):
        values |= {"trump": OWN, "trumps": ", ".join(options["trump"])}
    return values if isinstance(rules.scoring, str) else values | {"scoring": OWN}


def rules_in(values: Typed) -> Rules:
    """The rules that the fields describe. A mistake is an error that names its field."""
    rules = Rules()
    for name in ("max_cards", *_SELECTS, *_SWITCHES):
        field, option, value = name, name, values[name]
        if name == "min_cards" and rules.hand_sizes:
            continue
        if name == "max_cards":
            value = value or None
        elif name == "scoring" and value == OWN:
            value = _score_table(values)
        elif name in _OWN_FIELDS and value == OWN:
            (field,) = _OWN_FIELDS[name]
            option, value = "hand_sizes" if name == "shape" else name, str(values[field]).strip()
        with in_own_words(field):
            if field != name and not value:
                raise OhHellError(f"List the rounds. {_OWN_FIELDS[name][field][1]}")
            rules = replace(rules, **{option: value})
    return rules


@contextmanager
def in_own_words(field: str) -> Iterator[None]:
    """Blame a field for a mistake in the rules, and call each option by its label, not its key."""
    with reading(field):
        try:
            yield
        except OhHellError as error:
            text = re.sub(r"^\w+: ", "", _CLASHES.get(field, str(error)))
            keys = "|".join(key for key in _LABELS if "_" in key)
            text = re.sub(rf"\b({keys})\b", lambda key: f"“{_LABELS[key[0]]}”", text)
            raise OhHellError(text) from None


def rule_fields(values: Typed, names: Iterable[str] = (*_SELECTS, *_SWITCHES)) -> Iterator[Field]:
    """These options' fields, each followed by any that its choice opens. They start at `values`."""
    for name in names:
        if name in ("min_cards", "skip_even_rounds") and values["shape"] == OWN:
            continue
        if name in _SWITCHES:
            yield Field(name, _SWITCHES[name], values[name], type="switch")
            continue
        label, choices = _SELECTS[name]
        if values[name] and values[name] not in choices:  # A link may hold any number.
            choices = {**choices, values[name]: values[name]}
        yield Field(name, label, values[name], options=choices)
        for key, (label, tip) in _OWN_FIELDS[name].items() if values[name] == OWN else ():
            yield Field(key, label, values[key], help=tip)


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
    for each in rule_fields(values, (name for name in _SELECTS if name not in moot)):
        if each.start not in ("", OWN):
            text = (each.options or {}).get(each.start, each.start)
            told.append(f"{each.label}: {text[0].lower()}{text[1:]}.")
    return " ".join(told + [f"{label}." for name, label in _SWITCHES.items() if values[name]])


def _score_table(values: Typed) -> ScoreTable:
    points = {}
    for key in SCORE_KEYS:
        if str(values[key]).strip():
            with reading(key):
                points[key] = read_points(values[key], "This")
    try:
        return ScoreTable(points)
    except OhHellError:
        text = "With these points, making a bid of 1 earns no more than missing it."
    field = max(
        ("missed", "per_trick_off", "per_trick_off_squared"), key=lambda k: points.get(k, 0)
    )
    if (gain := points.get(field, 0)) > 0:
        cure = f"To take points away, type a minus sign: -{gain}."
    else:
        field, cure = "made", "Give more points for a made bid."
    with reading(field):
        raise OhHellError(f"{text} {cure}")
