"""The pad's forms: to begin an evening, keep a family's rules, seat a latecomer and mend a name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from ..._activities.game.rule_fields import PRESET_NAMES
from ..._activities.game.saved import UNNAMED, HouseRules, set_to_keep
from ..._activities.game.setup_form import refilled, rules_form, rules_of
from ..._engine.errors import reading
from ..._engine.notation import one_of, parse_number
from ..._engine.rules import PLAYER_COUNTS, Rules
from ..._engine.scoring import read_points
from ..._progress.store.store import Store
from ..._scene.activity import CLOSE, Close, Keep, Next, Step
from ..._scene.blocks import Button
from ..._scene.form import Field, Form
from ..._scene.scene import Click, Scene
from ..._text.words import counted, one_line
from .evening import MOST_START, Evening


def starting_form(sets: Sequence[HouseRules], last: Evening | None) -> Form:
    """It offers the last evening's players and rules, then the kept sets, then the presets."""
    offered = {"last": ("As last time", last.rules)} if last else {}
    offered |= {each.kept.id: (each.name[:1].upper() + each.name[1:], each.rules) for each in sets}
    offered |= {key: (label, Rules.preset(key)) for key, label in PRESET_NAMES.items()}
    family = [player.name for each in sets[:1] for player in each.players if not player.bot]
    names = ", ".join(filter(None, last.present if last else family))
    tip = "One to a line, or with commas. Go clockwise from the first dealer."
    labels = {key: label for key, (label, _) in offered.items()}
    sizes = range(1, Rules().most_cards(min(PLAYER_COUNTS)) + 1)
    peaks = {"": "As in those rules"} | {str(cards): counted(cards, "card") for cards in sizes}

    def rules(key: str) -> Rules:
        return offered[one_of(key, offered, "a set of rules")][1]

    fields = (
        Field("names", "Who is playing?", names, _names, type="lines", help=tip),
        Field("rules", "Rules", next(iter(offered)), rules, options=labels),
        Field("peak", "Largest hand", options=peaks),
    )
    return Form("A new evening", fields)


def evening_in(form: Form, time: float) -> Evening:
    """The evening that the starting form describes."""
    values = form.values()
    with reading("peak"):
        rules = _capped(values["rules"], values["peak"])
    return Evening.start(values["names"], rules, date.fromtimestamp(time).isoformat())


@dataclass(frozen=True, slots=True)
class OwnRules:
    """The game's form for house rules. Once they are kept, the starting form chooses them."""

    store: Store
    form: Form

    @classmethod
    def start(cls, store: Store, starting: Form) -> OwnRules:
        """From the rules that are chosen there, for as many players as it names."""
        values = starting.values()
        players = len(values["names"]) if len(values["names"]) in PLAYER_COUNTS else 4
        rules = _capped(values["rules"], values["peak"])
        name = Field("title", "Keep these rules as", placeholder=UNNAMED)
        return cls(store, rules_form("Your game", rules, players, last=lambda _: [name]))

    def after(self, click: Click) -> Next[OwnRules]:
        if click.action not in ("change", "keep"):
            return self
        form = refilled(self.form, click)
        if click.action == "change" or form.errors:
            return replace(self, form=form)
        kept = set_to_keep(self.store, form["title"], rules_of(form.typed), (), click)
        return Step(self, Keep(kept), Close(Click("change", {"rules": kept.id, "peak": ""})))

    def scene(self) -> Scene:
        keep = Button(label="Keep these rules", action="keep", primary=True)
        return {
            "title": "Our own rules",
            "buttons": [{"label": "Back to the score pad", "action": CLOSE}],
            "blocks": [self.form.block(keep, on_change="change")],
        }


def joining_form(evening: Evening) -> Form:
    """Unless the table says otherwise, a latecomer starts level with whoever is last."""
    totals = evening.running_totals()[-1]
    lowest = str(min(totals[name] for name in evening.present))
    seats = {name: name for name in evening.present}
    tip = f"The lowest at the table is {lowest}."
    fields = (
        Field("name", "Newcomer's name", parse=one_line),
        Field("left_of", "Sits on the left of", evening.present[-1], options=seats),
        Field("start", "Starting total", lowest, _total, help=tip),
    )
    return Form("Someone joins", fields)


def renaming_form(evening: Evening) -> Form:
    """For a name that was mistyped."""
    names = {each.name: each.name for each in evening.people}
    new = Field("new", "New name", parse=one_line)
    return Form("Change a name", (new, Field("old", "In place of", min(names), options=names)))


def _names(typed: str) -> list[str]:
    return [name for name in map(one_line, re.split(r"[,\n]", typed)) if name]


def _total(typed: str) -> float:
    return read_points(typed.strip() or 0, "A total", MOST_START)


def _capped(rules: Rules, peak: str) -> Rules:
    if not peak:
        return rules
    most = parse_number(peak, "a number of cards")
    sizes = rules.hand_sizes and tuple(min(cards, most) for cards in rules.hand_sizes)
    return replace(rules, max_cards=most, min_cards=min(rules.min_cards, most), hand_sizes=sizes)
