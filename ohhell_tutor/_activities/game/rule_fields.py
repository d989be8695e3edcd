"""The fields in which house rules are typed, each asked as a family would ask it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ..._engine.errors import OhHellError, reading
from ..._engine.rules import LOWEST_RANKS, PLAYER_COUNTS, Rules, as_words, options_of, score_table
from ..._engine.scoring import SCORE_KEYS, ScoreTable, read_points
from ..._scene.form import Field, Typed
from ..._text.words import counted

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
_SELECTS = {
    "shape": {
        "up_down": "Small hands first, up, then down",
        "down_up": "Big hands first, down, then up",
        "up": "One more card each round",
        "down": "One card fewer each round",
        OWN: "Our own list",
    },
    "min_cards": _SIZES,
    "lowest_rank": {
        str(low): f"{low} to ace: {len(Rules(lowest_rank=low).deck)} cards" for low in LOWEST_RANKS
    }
    | {"2": "All 52"},
    "dealer": {"rotates": "Each of us in turn", "fixed": "Always the same player"},
    "trump": {
        "turned": "We turn up a card",
        "dealer_card": "The dealer shows their last card",
        "rotating": "Spades, diamonds, clubs, hearts in turn",
        "spades": "It is always spades",
        "none": "We have no trump",
        OWN: "Our own order",
    },
    "must_trump": {"False": "Play any card", "True": "You must trump if you can"},
    "trump_lead": {
        "free": "At any time",
        "broken": "Once trumps are broken",
        "not_first": "After the first trick",
    },
    "bidding": {"in_turn": "One after another", "simultaneous": "All at once, with no hook"},
    "hook": {
        "total": "No: the dealer is hooked",
        "off": "Yes: any bid is allowed",
        "overbid": "No: they must come to more",
    },
    "hook_from": {size: f"From {n} up" for size, n in _SIZES.items()} | {"1": "In every round"},
    "scoring": {
        "exact": "10 plus the bid. A miss gets nothing",
        "tricks": "1 a trick, and 10 more if you make it",
        "penalty": "5 plus the bid. A miss loses 1 a trick off",
        "squares": "Big bids and big misses count more",
        OWN: "Our own points",
    },
    "zero_bonus": {"full": "Like any other made bid", "by_cards": "5, plus 1 for each card"},
}
_SWITCHES = {
    "skip_even_rounds": "We skip every second round",
    "forehead": "In one-card rounds, you see every card but your own",
}
_LISTS = {
    "shape": ("hand_sizes", "Cards in each round", "Like 7 7 6 6 5."),
    "trump": ("trumps", "Trump in each round", "Like hearts, clubs, none. It then starts again."),
}
_MADE, _MISSED = "When you make your bid", "When you miss it"
MORE_POINTS = "More points: a bid of zero, over or under, big bids"
_POINTS = {
    "made": (_MADE, "Points for making it", (1, 1, 5)),
    "per_bid": (_MADE, "Extra for each trick that you bid", (3, 3, 5)),
    "missed": (_MISSED, "Points for missing it", (0, 1, 5)),
    "per_trick_off": (_MISSED, "For each trick over or under", (2, 4, 5)),
    "per_trick": (_MISSED, "For each trick that you took", (4, 3, 5)),
    "zero": (MORE_POINTS, "A made zero gets this instead", (0, 0, 1)),
    "zero_per_card": (MORE_POINTS, "A made zero: extra for each card dealt", (0, 0, 3)),
    "per_trick_over": (MORE_POINTS, "A miss: for each trick too many", (1, 3, 5)),
    "per_trick_under": (MORE_POINTS, "A miss: for each trick too few", (3, 1, 5)),
    "per_bid_missed": (MORE_POINTS, "A miss: for each trick that you bid", (2, 1, 5)),
    "per_bid_squared": (MORE_POINTS, "Making 1, 2 or 3 adds this 1, 4 or 9 times", (3, 3, 5)),
    "per_trick_off_squared": (MORE_POINTS, "1, 2 or 3 off adds this 1, 4 or 9 times", (1, 4, 5)),
}
"""Each key's group and label, and a result that it bears on: the bid, tricks taken and cards."""
_RESULTS = ((0, 0, 5), (1, 1, 5), (3, 3, 5), (0, 1, 5), (1, 3, 5), (3, 1, 5))
_LABELS = {
    "max_cards": "Largest hand",
    "min_cards": "Smallest hand",
    "shape": "How do the rounds go?",
    "lowest_rank": "Which cards are in the deck?",
    "dealer": "Who deals?",
    "trump": "How is trump chosen?",
    "must_trump": "What if you cannot follow suit?",
    "trump_lead": "When may a trump be led?",
    "bidding": "How do you bid?",
    "hook": "May the bids add up to the tricks?",
    "hook_from": "When is the dealer hooked?",
    "scoring": "How do you score?",
    "zero_bonus": "How does a made zero score?",
    **{name: label for name, label, _ in _LISTS.values()},
}
_CLASHES = {
    "forehead": "The dealer cannot show a last card to all and not see it. "
    "Turn this off, or choose another trump.",
    "zero_bonus": "Your own points score a made zero too. Clear that, or change this.",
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
        elif name == "scoring":
            value = _scoring(values)
        elif name in _LISTS and value == OWN:
            field = _LISTS[name][0]
            option, value = "hand_sizes" if name == "shape" else name, str(values[field]).strip()
        with in_own_words(field):
            if field != name and not value:
                raise OhHellError(f"List the rounds. {_LISTS[name][2]}")
            rules = with_choice(rules, option, value)
    return rules


def with_choice(rules: Rules, option: str, value: Any) -> Rules:
    """With one option as its field has it. A list can only send text."""
    chosen: Any = value == "True" if option == "must_trump" else value
    return replace(rules, **{option: chosen})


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


def rule_fields(values: Typed, names: Iterable[str]) -> Iterator[Field]:
    """These options' fields, each followed by any that its choice opens. They start at `values`."""
    for name in names:
        if name in ("min_cards", "skip_even_rounds") and values["shape"] == OWN:
            continue
        if name in _SWITCHES:
            yield Field(name, _SWITCHES[name], values[name], type="switch")
            continue
        label, choices = _LABELS[name], _SELECTS[name]
        if values[name] and values[name] not in choices:  # A link may hold any number.
            choices = {**choices, values[name]: values[name]}
        yield Field(name, label, values[name], options=choices)
        if values[name] == OWN and name in _LISTS:
            key, label, tip = _LISTS[name]
            yield Field(key, label, values[key], help=tip)
        elif values[name] == OWN:
            yield from _point_fields(values)


def scored_results(values: Typed) -> Field:
    """What a few results would score, to check a scoring by."""
    labels = (f"Bid {bid}, took {won}" for bid, won, _ in _RESULTS)
    scores = list(zip(labels, _scores(values, _RESULTS), strict=True))
    return Field("results", "So with five cards each, you would score", scores, type="figures")


def _point_fields(values: Typed) -> Iterator[Field]:
    """Each shows a score of its own, since a phone's keyboard hides all but the field in use."""
    scores = _scores(values, [result for *_, result in _POINTS.values()])
    for (key, (group, label, (bid, won, cards))), score in zip(
        _POINTS.items(), scores, strict=True
    ):
        hand = f" with {counted(cards, 'card')}" * (bid == won == 0)
        tip = f"Bid {bid} and take {won}{hand}: you score {score}."
        blank = "The same as any made bid" if key == "zero" else "0"
        if won != bid:
            blank = "0, or a loss like -1"
        yield Field(key, label, values[key], help=tip, placeholder=blank, group=group)


def _scores(values: Typed, results: Sequence[tuple[int, int, int]]) -> list[str]:
    """They are unknown only while the points themselves need mending."""
    with suppress(OhHellError):
        rules = Rules(scoring=_scoring(values), zero_bonus=values["zero_bonus"] or "full")
        return [str(rules.score(*result)) for result in results]
    return ["?"] * len(results)


def _scoring(values: Typed) -> str | ScoreTable:
    if values["scoring"] != OWN:
        return str(values["scoring"])
    points = {}
    for key in SCORE_KEYS:
        if str(values[key]).strip():
            with reading(key):
                points[key] = read_points(values[key], "This")
    try:
        return ScoreTable(points)
    except OhHellError:
        text = "With these points, making a bid of 1 earns no more than missing it."
    at_fault = ("per_trick_off", "per_trick_off_squared", "per_trick_under", "per_bid_missed")
    field = max(("missed", *at_fault), key=lambda key: points.get(key, 0))
    if (gain := points.get(field, 0)) > 0:
        cure = f"To take points away, type a minus sign: -{gain}."
    else:
        field, cure = "made", "Give more points for a made bid."
    with reading(field):
        raise OhHellError(f"{text} {cure}")
