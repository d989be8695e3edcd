"""The form on which a game is set up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ..._coach.bots import LEVELS
from ..._engine.errors import OhHellError
from ..._engine.notation import one_of
from ..._engine.rules import PLAYER_COUNTS, PRESETS, Rules, check_players, has_hook
from ..._engine.rules_text import as_words, rules_as_text
from ..._scene.blocks import Block, FieldScene, FormBlock, go_button, select_field
from ..._text.words import counted
from ..rules_form import (
    OWN,
    PRESET_NAMES,
    in_own_words,
    rule_fields,
    rule_values,
    rules_in,
    scored_examples,
)
from .players import Player, checked, name_fault, named

PERSON = "person"
_TITLE = "Set up your own game"
_TABLE = "Names, and friends on this device"
_HOUSE = "House rules"
_USUAL_PEAK = 7
_ROTATION = "hearts, clubs, diamonds, spades, none"


@dataclass(frozen=True, slots=True)
class Setup:
    """What the form says. A player whose name is blank is given one when the game starts."""

    players: tuple[Player, ...] = (Player(""), *[Player("", "club")] * 3)
    level: str = "club"
    preset: str = "classic"
    rules: Rules = field(default_factory=lambda: Rules(max_cards=_USUAL_PEAK))
    shows_faults: bool = False
    typed: Mapping[str, Any] = field(default_factory=dict)
    """The rules' fields as they were sent. `rules` are the last that made sense."""
    errors: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def like(cls, rules: Rules, players: Sequence[Player]) -> Setup:
        """The form filled in for another game like this one."""
        blank = [Player("", player.bot) for player in players]
        typed = [
            unnamed if usual == player else player
            for player, unnamed, usual in zip(players, blank, named(blank), strict=True)
        ]
        level = next((player.bot for player in players if player.bot), "club")
        return cls(tuple(typed), level).under(rules)

    @property
    def is_usual(self) -> bool:
        """Whether there is nothing to keep: no house rule, no name and no second person."""
        is_alone = sum(not player.bot for player in self.players) == 1
        is_named = any(player.name.strip() for player in self.players)
        return self.rules == Setup().rules and is_alone and not is_named

    def under(self, rules: Rules) -> Setup:
        """The same players, with other rules."""
        options = rule_values(rules).items()
        shared = {name: options & rule_values(Rules.preset(name)).items() for name in PRESETS}
        nearest = max(PRESETS, key=lambda name: len(shared[name]))
        return Setup(self.players, self.level, nearest, rules).filled({})

    def filled(self, values: Mapping[str, Any]) -> Setup:
        """Take the form's values. A new preset sets the house rules, and a new level every bot."""
        level = one_of(values.get("level", self.level), LEVELS, "a level")
        preset = one_of(values.get("preset", self.preset), PRESETS, "a preset")
        players = []
        for place in range(check_players(values.get("players", len(self.players)))):
            was = self.players[place] if place < len(self.players) else Player("", level)
            kind = values.get(f"kind{place}", was.bot or PERSON)
            kind = one_of(kind, (PERSON, *LEVELS), "a kind of player")
            bot = None if kind == PERSON else kind if level == self.level else level
            players.append(Player(str(values.get(f"name{place}", was.name)), bot))
        typed = {name: values.get(name, was) for name, was in self._values().items()}
        rules = self.rules
        try:
            if preset == self.preset:
                rules = rules_in(typed)
            else:
                rules = _preset_with_peak(preset, self.preset, typed["max_cards"])
                typed = rule_values(rules)
            with in_own_words("hand_sizes" if rules.hand_sizes else "min_cards"):
                rules.schedule(len(players))
        except OhHellError as error:
            return Setup(
                tuple(players), level, preset, rules, False, typed, {error.part: str(error)}
            )
        shown = {each.name: each.start for each in rule_fields(typed)}
        return Setup(tuple(players), level, preset, rules, False, shown)

    def faults(self) -> dict[str, str]:
        """What must be put right before the game can start, by field."""
        players = named(self.players)
        if all(player.bot for player in players):
            return {"kind0": "Every player is a bot. Make at least one of them a person."}
        faults = {f"name{place}": name_fault(players, place) for place in range(len(players))}
        return {**self.errors, **{name: fault for name, fault in faults.items() if fault}}

    def table(self) -> tuple[Player, ...]:
        """The players, each with a name."""
        return checked(named(self.players))

    def fields(self, title: str, others: Sequence[FieldScene]) -> list[FieldScene]:
        """Four plain choices, then these others, and the house rules folded away."""
        fields = [*self._basics(), *others, *self._house_rules()]
        faults = self.faults() if self.shows_faults else {}
        for each in fields:
            each.setdefault("group", title)
            if each["name"] in faults:
                each["error"] = faults[each["name"]]
        for group in {each["group"] for each in fields} - {title}:
            own = [each for each in fields if each["group"] == group]
            own[0]["folded"] = not any("error" in each for each in own)
        return fields

    def form(self, others: Sequence[FieldScene]) -> FormBlock:
        """The form for a game on one device, with these other fields in plain sight."""
        return {
            "kind": "form",
            "label": _TITLE,
            "fields": self.fields(_TITLE, [*others, *self._players()]),
            "buttons": [{"label": "Start this game", "action": "start", "primary": True}],
            "on_change": "change",
        }

    def sharing(self) -> list[Block]:
        """The ways to share these rules, once they make sense."""
        if self.errors:
            return []
        text = rules_as_text(self.rules)
        advice = go_button("Advice on a hand, under these rules", page="kitchen", rules=text)
        blocks: list[Block] = [
            {
                "kind": "link",
                "label": "Link to these rules",
                "address": {"page": "game", "rules": text},
            },
            {"kind": "choices", "label": "At your own table", "buttons": [advice]},
        ]
        return [{"kind": "fold", "label": "Share these rules", "blocks": blocks}]

    def with_faults_shown(self) -> Setup:
        """Point out what is wrong."""
        return replace(self, shows_faults=True)

    def _values(self) -> dict[str, Any]:
        """A field that is out of sight follows the rules, so that "our own" starts from them."""
        values = rule_values(self.rules)
        with suppress(OhHellError):
            values["hand_sizes"] = as_words(self.rules.schedule(len(self.players)))
        return {**values, "trumps": values["trumps"] or _ROTATION, **self.typed}

    def _basics(self) -> list[FieldScene]:
        count, values = len(self.players), self._values()
        peak = int(values["max_cards"]) if str(values["max_cards"]).isdecimal() else None
        most = 52 // count
        peaks = {str(cards): counted(cards, "card") for cards in range(1, most + 1)}
        if peak and peak > most:
            peaks[str(peak)] = f"{peak} cards (the deck allows {most})"
        peaks[""] = "As many as the deck allows"
        length = _select("max_cards", "Largest hand", str(peak or ""), peaks)
        length["help"] = self._rounds()
        if own := _own_peak(self.preset):
            length["help"] += f". {PRESET_NAMES[self.preset]}'s own largest hand is {own}."
        preset = _select("preset", "Rules", self.preset, PRESET_NAMES)
        if warning := self._warning():
            preset["help"] = warning
        return [
            _select("players", "Players", str(count), {str(n): str(n) for n in PLAYER_COUNTS}),
            _select("level", "Bots", self.level, {level: level.title() for level in LEVELS}),
            preset,
            *([] if values["shape"] == OWN else [length]),
        ]

    def _rounds(self) -> str:
        if self.errors:
            return "A house rule below needs mending"
        schedule = self.rules.schedule(len(self.players))
        return f"{counted(len(schedule), 'round')}: {as_words(schedule)}"

    def _players(self) -> list[FieldScene]:
        kinds = {PERSON: "A person", **{level: f"{level.title()} bot" for level in LEVELS}}
        usual = named(self.players)
        fields: list[FieldScene] = []
        for place, player in enumerate(self.players):
            label = f"Player {place + 1}"
            kind = _select(f"kind{place}", label, player.bot or PERSON, kinds)
            kind["group"] = _TABLE
            name: FieldScene = {
                "name": f"name{place}",
                "label": f"{label}'s name",
                "type": "text",
                "value": player.name,
                "placeholder": usual[place].name,
                "group": _TABLE,
            }
            fields += [kind, name]
        return fields

    def _house_rules(self) -> list[FieldScene]:
        rules, own = self.rules, rule_fields(self._values())
        fields = [each.shown(each.start, self.errors.get(each.name, "")) for each in own]
        for each in fields:
            each["group"] = _HOUSE
            if each["name"] == "dealer" and (warning := self._warning()):
                each["help"] = warning
            if each["name"] == "scoring" and each["value"] == OWN and not self.errors:
                each["help"] = scored_examples(rules)
        return fields

    def _warning(self) -> str:
        """What is unfair in these rules, if anything."""
        rules = self.rules
        sizes = () if self.errors else rules.schedule(len(self.players))
        hooked = [cards for cards in sizes if has_hook(rules, cards)]
        if rules.dealer != "fixed" or not hooked:
            return ""
        which = "" if len(hooked) == len(sizes) else f" of {rules.hook_from} or more cards"
        return (
            f"A fixed dealer is hooked in every round{which}. For a fairer game, "
            "let the deal move round, or turn the hook off."
        )


def _preset_with_peak(preset: str, earlier: str, typed: str) -> Rules:
    """A largest hand that the player chose outranks the preset's own."""
    chosen = Rules.preset(preset, max_cards=typed or None)
    is_usual = chosen.max_cards in (_USUAL_PEAK, _own_peak(earlier) or _USUAL_PEAK)
    return Rules.preset(preset) if is_usual and _own_peak(preset) else chosen


def _own_peak(preset: str) -> int | None:
    return Rules.preset(preset).max_cards


def _select(name: str, label: str, value: str, options: Mapping[str, str]) -> FieldScene:
    return select_field(name, label, value, options.items())
