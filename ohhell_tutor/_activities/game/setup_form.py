"""The fields in which house rules are typed, and round them the form that sets up a game."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ..._coach.bots import LEVELS
from ..._engine.errors import OhHellError, reading
from ..._engine.notation import one_of
from ..._engine.rules import (
    PLAYER_COUNTS,
    PRESETS,
    Rules,
    as_words,
    check_players,
    has_hook,
    options_of,
    score_table,
)
from ..._engine.scoring import SCORE_KEYS, ScoreTable, read_points
from ..._scene.form import Field, Form, Typed
from ..._scene.scene import Click
from ..._text.words import counted
from .players import Player, named
from .saved import UNNAMED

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
        **{"up_down": "Up, then down", "down_up": "Down, then up", "up": "Up", "down": "Down"},
        OWN: "Our own list",
    },
    "min_cards": _SIZES,
    "dealer": {"rotates": "Moves round the table", "fixed": "Stays the same"},
    "trump": {
        "turned": "The suit of a turned card",
        "dealer_card": "The dealer's last card, shown to all",
        "rotating": "Spades, diamonds, clubs, hearts in turn",
        "spades": "Always spades",
        "none": "No trump",
        OWN: "Our own order",
    },
    "bidding": {"in_turn": "In turn", "simultaneous": "All at once, with no hook"},
    "hook": {
        "total": "Total must not equal tricks",
        "off": "Any bid is allowed",
        "overbid": "Total must exceed tricks",
    },
    "hook_from": {size: f"From {n} up" for size, n in _SIZES.items()} | {"1": "In every round"},
    "scoring": {
        "exact": "Made: 10 + bid. Missed: 0",
        "tricks": "1 a trick, and 10 if made",
        "penalty": "Made: 5 + bid. Missed: minus the gap",
        "squares": "Made: 10 + bid². Missed: minus the gap²",
        OWN: "Our own points",
    },
    "zero_bonus": {"full": "Scores like any other", "by_cards": "Scores 5 + the number of cards"},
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
    "min_cards": "Smallest hand",
    "shape": "Cards per round",
    "dealer": "Dealer",
    "trump": "Trump",
    "bidding": "Bidding",
    "hook": "The hook on the dealer's bid",
    "hook_from": "The hook applies",
    "scoring": "Scoring",
    "zero_bonus": "A made bid of zero",
    **{name: label for opened in _OWN_FIELDS.values() for name, (label, _) in opened.items()},
}
_CLASHES = {
    "forehead": "The dealer cannot show a last card to all and not see it. "
    "Turn this off, or choose another trump.",
    "zero_bonus": f"“{_LABELS['zero']}” scores a made zero too. Clear that, or change this.",
}
"""What is wrong when a choice that is on offer is refused."""
USUAL_RULES = Rules(max_cards=7)
USUAL_PLAYERS = (Player(""), *[Player("", "club")] * 3)
"""A player whose name is blank is given one when the game starts."""
_PERSON = "person"
_KINDS = {_PERSON: "A person", **{level: f"{level.title()} bot" for level in LEVELS}}
_TABLE = "Names, and friends on this device"
_ROTATION = "hearts, clubs, diamonds, spades, none"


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
        label, choices = _LABELS[name], _SELECTS[name]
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


def setup_form(
    title: str, others: Callable[[Typed], Iterable[Field]], rules: Rules, players: Sequence[Player]
) -> Form:
    """Four plain choices, then these other fields, and the house rules folded away."""

    def layout(typed: Typed) -> Iterator[Field]:
        rules = sound_rules(typed)
        for each in (*_basics(typed, rules), *others(typed), *_house_rules(typed, rules)):
            yield replace(each, group=each.group or title)

    options = rule_values(rules).items()
    shared = {name: options & rule_values(Rules.preset(name)).items() for name in PRESETS}
    typed = {
        "players": str(len(players)),
        "level": next((player.bot for player in players if player.bot), "club"),
        "preset": max(PRESETS, key=lambda name: len(shared[name])),
    }
    for place, usual in enumerate(named([Player("", player.bot) for player in players])):
        typed[f"kind{place}"] = usual.bot or _PERSON
        typed[f"name{place}"] = "" if players[place].name == usual.name else players[place].name
    return _settled(Form(title, layout, typed | rule_values(rules)))


def refilled(was: Form, click: Click) -> Form:
    """Take what was sent. A new preset sets the house rules, and a new level every bot."""
    form = was.filled(click)
    if (level := one_of(form["level"], LEVELS, "a level")) != was["level"]:
        bots = (key for key, kind in form.typed.items() if key[:4] == "kind" and kind != _PERSON)
        form = form.holding(**dict.fromkeys(bots, level))
    if (preset := one_of(form["preset"], PRESETS, "a preset")) != was["preset"]:
        form = form.holding(**rule_values(_with_peak(preset, was["preset"], form["max_cards"])))
    return _settled(form)


def rules_of(typed: Typed) -> Rules:
    """The rules in the form, if its players can be dealt them. A mistake names its field."""
    rules, players = rules_in(typed), check_players(typed["players"])
    with in_own_words("hand_sizes" if rules.hand_sizes else "min_cards"):
        rules.schedule(players)
    return rules


def sound_rules(typed: Typed) -> Rules | None:
    """The same, or None while they need mending."""
    with suppress(OhHellError):
        return rules_of(typed)
    return None


def players_of(typed: Typed) -> tuple[Player, ...]:
    """With their names as typed."""
    players = []
    for place in range(check_players(typed["players"])):
        kind = one_of(typed.get(f"kind{place}", typed["level"]), _KINDS, "a kind of player")
        players.append(Player(typed.get(f"name{place}", ""), None if kind == _PERSON else kind))
    return tuple(players)


def is_usual(typed: Typed) -> bool:
    """Whether there is nothing to keep: no house rule, no name and no second person."""
    players = players_of(typed)
    is_alone = sum(not player.bot for player in players) == 1
    is_named = any(player.name.strip() for player in players)
    return sound_rules(typed) == USUAL_RULES and is_alone and not is_named


def one_device_fields(typed: Typed) -> Iterator[Field]:
    """A name for anything that is worth keeping, and the players folded away."""
    if not is_usual(typed):
        yield Field("title", "Keep these rules and players as", placeholder=UNNAMED)
    for place, usual in enumerate(named(players_of(typed))):
        label, kind = f"Player {place + 1}", usual.bot or _PERSON
        yield Field(f"kind{place}", label, kind, options=_KINDS, group=_TABLE, folded=not place)
        yield Field(f"name{place}", f"{label}'s name", placeholder=usual.name, group=_TABLE)


def _settled(form: Form) -> Form:
    """A field that is out of sight follows the rules, so that "our own" starts from them."""
    try:
        rules = rules_of(form.typed)
    except OhHellError as error:
        return form.refusing(error)
    values = rule_values(rules)
    values["hand_sizes"] = as_words(rules.schedule(check_players(form["players"])))
    values["trumps"] = values["trumps"] or _ROTATION
    return form.holding(**values | {each.name: each.start for each in rule_fields(form.typed)})


def _basics(typed: Typed, rules: Rules | None) -> Iterator[Field]:
    count, preset = check_players(typed["players"]), one_of(typed["preset"], PRESETS, "a preset")
    yield Field("players", "Players", options={str(each): str(each) for each in PLAYER_COUNTS})
    yield Field("level", "Bots", options={level: level.title() for level in LEVELS})
    yield Field("preset", "Rules", options=PRESET_NAMES, help=_warning(typed, rules))
    if typed["shape"] == OWN:
        return
    most = (rules or USUAL_RULES).most_cards(count)
    peaks = {str(cards): counted(cards, "card") for cards in range(1, most + 1)}
    if peak := typed["max_cards"]:
        peaks.setdefault(peak, f"{peak} cards (the deck allows {most})")
    peaks[""] = "As many as the deck allows"
    rounds = "A house rule below needs mending"
    if rules:
        rounds = f"{counted(len(sizes := rules.schedule(count)), 'round')}: {as_words(sizes)}"
    if own := Rules.preset(preset).max_cards:
        rounds += f". {PRESET_NAMES[preset]}'s own largest hand is {own}."
    yield Field("max_cards", "Largest hand", options=peaks, help=rounds)


def _house_rules(typed: Typed, rules: Rules | None) -> Iterator[Field]:
    tips = {"dealer": _warning(typed, rules)}
    if rules and typed["scoring"] == OWN:
        tips["scoring"] = scored_examples(rules)
    for place, each in enumerate(rule_fields(typed)):
        tip = tips.get(each.name, each.help)
        yield replace(each, help=tip, group="House rules", folded=not place)


def _warning(typed: Typed, rules: Rules | None) -> str:
    """What is unfair in these rules, if anything."""
    if not rules or rules.dealer != "fixed":
        return ""
    hooked = [has_hook(rules, cards) for cards in rules.schedule(check_players(typed["players"]))]
    which = "" if all(hooked) else f" of {rules.hook_from} or more cards"
    cure = "For a fairer game, let the deal move round, or turn the hook off."
    return f"A fixed dealer is hooked in every round{which}. {cure}" if any(hooked) else ""


def _with_peak(preset: str, earlier: str, typed: str) -> Rules:
    """A largest hand that the player chose outranks the preset's own."""
    own, chosen = Rules.preset(preset), Rules.preset(preset, max_cards=typed or None)
    usual = (USUAL_RULES.max_cards, Rules.preset(earlier).max_cards or USUAL_RULES.max_cards)
    return own if own.max_cards and chosen.max_cards in usual else chosen
