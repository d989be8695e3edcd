"""The form for a set of house rules, and round it the one that sets up a game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from ..._coach.bots import LEVELS
from ..._engine.errors import OhHellError
from ..._engine.notation import one_of
from ..._engine.rules import PLAYER_COUNTS, PRESETS, Rules, as_words, check_players, has_hook
from ..._scene.form import Field, Form, Typed
from ..._scene.scene import Click
from ..._text.words import counted
from .players import Player, named
from .rule_fields import (
    MORE_POINTS,
    OWN,
    PRESET_NAMES,
    in_own_words,
    rule_fields,
    rule_values,
    rules_in,
    scored_results,
)
from .rules_summary import rules_in_words
from .saved import UNNAMED

USUAL_RULES = Rules(max_cards=7)
USUAL_PLAYERS = (Player(""), *[Player("", "club")] * 3)
"""A player whose name is blank is given one when the game starts."""
_PERSON = "person"
_KINDS = {_PERSON: "A person", **{level: f"{level.title()} bot" for level in LEVELS}}
_TABLE = "Names, and friends on this device"
_ROTATION = "hearts, clubs, diamonds, spades, none"
_RARE = "Rarer rules"
_GROUPS = {
    "House rules": ("shape", "trump", "hook", "must_trump"),
    "Scoring": ("scoring",),
    _RARE: (
        *("lowest_rank", "trump_lead", "min_cards", "dealer", "bidding", "hook_from"),
        *("zero_bonus", "skip_even_rounds", "forehead"),
    ),
}

Layout = Callable[[Typed], Iterable[Field]]


def rules_form(
    title: str,
    rules: Rules,
    players: int,
    first: Layout = lambda typed: (),
    last: Layout = lambda typed: (),
    **typed: str,
) -> Form:
    """The common questions, the rare ones folded away, and the whole set in a paragraph.

    Give each change to `refilled`. Other fields may come `first` or `last`, and hold `typed`.
    """

    def layout(typed: Typed) -> Iterator[Field]:
        rules = sound_rules(typed)
        for each in (*first(typed), *_basics(typed, rules)):
            yield replace(each, group=each.group or title)
        yield from _house_rules(typed, rules)
        yield _summary(typed)
        yield from last(typed)

    options = rule_values(rules).items()
    shared = {name: options & rule_values(Rules.preset(name)).items() for name in PRESETS}
    typed |= {"players": str(players), "preset": max(PRESETS, key=lambda name: len(shared[name]))}
    return _settled(Form(title, layout, typed | rule_values(rules)))


def setup_form(title: str, others: Layout, rules: Rules, players: Sequence[Player]) -> Form:
    """That form, after the number of players and the bots, and before these other fields."""
    typed = {"level": next((player.bot for player in players if player.bot), "club")}
    for place, usual in enumerate(named([Player("", player.bot) for player in players])):
        typed[f"kind{place}"] = usual.bot or _PERSON
        typed[f"name{place}"] = "" if players[place].name == usual.name else players[place].name
    table = (
        Field("players", "Players", options={str(each): str(each) for each in PLAYER_COUNTS}),
        Field("level", "Bots", options={level: level.title() for level in LEVELS}),
    )
    return rules_form(title, rules, len(players), lambda _: table, others, **typed)


def refilled(was: Form, click: Click) -> Form:
    """Take what was sent. A new preset sets the house rules, and a new level every bot."""
    form = was.filled(click)
    if form["level"] != was["level"]:
        level = one_of(form["level"], LEVELS, "a level")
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
    """The players folded away, and a name to keep it all by."""
    for place, usual in enumerate(named(players_of(typed))):
        label, kind = f"Player {place + 1}", usual.bot or _PERSON
        yield Field(f"kind{place}", label, kind, options=_KINDS, group=_TABLE, folded=not place)
        yield Field(f"name{place}", f"{label}'s name", placeholder=usual.name, group=_TABLE)
    yield Field("title", "Keep these rules and players as", placeholder=UNNAMED)


def _settled(form: Form) -> Form:
    """A field that is out of sight follows the rules, so that "our own" starts from them."""
    try:
        rules = rules_of(form.typed)
    except OhHellError as error:
        return form.refusing(error)
    values = rule_values(rules)
    values["hand_sizes"] = as_words(rules.schedule(check_players(form["players"])))
    values["trumps"] = values["trumps"] or _ROTATION
    shown = {each.name for each in rule_fields(form.typed, chain(*_GROUPS.values()))}
    return form.holding(**{name: value for name, value in values.items() if name not in shown})


def _basics(typed: Typed, rules: Rules | None) -> Iterator[Field]:
    count, preset = check_players(typed["players"]), one_of(typed["preset"], PRESETS, "a preset")
    yield Field("preset", "Start from", options=PRESET_NAMES, help=_warning(typed, rules))
    if typed["shape"] == OWN:
        return
    most = Rules(lowest_rank=typed["lowest_rank"]).most_cards(count)
    peaks = {str(cards): counted(cards, "card") for cards in range(1, most + 1)}
    if peak := typed["max_cards"]:
        peaks.setdefault(peak, f"{peak} cards (the deck allows {most})")
    peaks[""] = "As many as the deck allows"
    own = Rules.preset(preset).max_cards
    tip = f"{PRESET_NAMES[preset]}'s own largest hand is {own}." if own else ""
    yield Field("max_cards", "Largest hand", options=peaks, help=tip)


def _house_rules(typed: Typed, rules: Rules | None) -> Iterator[Field]:
    for group, names in _GROUPS.items():
        for each in rule_fields(typed, names):
            tip = _warning(typed, rules) if each.name == "dealer" else each.help
            own = each.group or group
            yield replace(each, help=tip, group=own, folded=own in (_RARE, MORE_POINTS))
        if "scoring" in names:
            yield replace(scored_results(typed), group="" if typed["scoring"] == OWN else group)


def _summary(typed: Typed) -> Field:
    try:
        text = rules_in_words(rules_of(typed), check_players(typed["players"]))
    except OhHellError as error:
        text = f"A rule above needs mending. {error}"
    return Field("summary", "Your rules, in short", text, type="note")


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
