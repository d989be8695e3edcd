"""The screens that lead to a table: the list with the form for a new one, and a set's own page."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ..._activities.game.setup_form import Setup
from ..._activities.rules_form import rules_in_words
from ..._engine.errors import OhHellError
from ..._engine.game import Game
from ..._engine.option_names import one_of
from ..._engine.rules_text import as_words, rules_from_text
from ..._room.room import Visitor
from ..._room.table import Table
from ..._room.tables import MOST_IN_SET, is_in_use, set_of
from ..._scene.blocks import Block, Button, Tile, go_button, paragraph, select_field, tile
from ..._scene.scene import Scene
from ..._text.words import counted, listed
from ..room_menus import invitation
from .comparison import comparison, table_name

ALL = "all"
"""The `table` in the address of the list."""
TO_LIST = go_button("All tables", page="table", table=ALL)
_TITLE = "Open a table"
_COPIES = {
    str(count): f"{count}, with the same deals" if count > 1 else "1"
    for count in range(1, MOST_IN_SET + 1)
}


@dataclass(frozen=True, slots=True)
class NewTable:
    """What the form for a new table says."""

    setup: Setup = field(default_factory=Setup)
    copies: str = "1"

    def filled(self, values: Mapping[str, Any]) -> NewTable:
        """Take the form's values."""
        copies = one_of(values.get("copies", self.copies), _COPIES, "a number of tables")
        return NewTable(self.setup.filled(values), copies)

    def under(self, kept: str) -> NewTable:
        """With the house rules that this browser keeps, unless a later release wrote them."""
        with suppress(OhHellError):
            return replace(self, setup=self.setup.under(rules_from_text(kept)))
        return self

    def opened(self, visitor: Visitor, time: float, seed: int) -> str:
        """Add it to the room, and give its key."""
        game = Game.start(self.setup.rules, len(self.setup.players), seed)
        table = Table.open(visitor.token, time, self.setup.level, game)
        return visitor.room.tables.open(table, int(self.copies))

    def form(self) -> Block:
        """The rules, as for any game. Bots take the seats that nobody does."""
        copies = select_field("copies", "Tables", self.copies, _COPIES.items())
        copies["help"] = "With several, a class can compare scores seat by seat."
        return {
            "kind": "form",
            "label": _TITLE,
            "fields": self.setup.fields(_TITLE, [copies]),
            "buttons": [{"label": "Open the table", "action": "table/open", "primary": True}],
            "on_change": "table/change",
        }


def table_list(visitor: Visitor, form: NewTable, time: float) -> Scene:
    """The visitor's own tables, those that they could join, and the form."""
    own: dict[str, Tile] = {}
    others: dict[str, Tile] = {}
    tables = visitor.room.tables.all()
    for key, table in sorted(tables.items(), key=lambda each: -each[1].opened):
        whole = set_of(key) or key
        is_free = not table.is_started and table.place_of("") is not None
        if table.place_of(visitor.token) is not None:
            own[whole] = {**_tile(title_of(key, table), key, table), "primary": True}
        elif table.host == visitor.token:
            own.setdefault(whole, _way_to(whole, key, table))
        elif is_in_use(table, time) and (is_free or visitor.is_teacher):
            others[whole] = _way_to(whole, key, table)
    menus = {
        "Your tables": list(own.values()),
        "Other tables": [way for key, way in others.items() if key not in own],
    }
    blocks: list[Block] = [
        {"kind": "tiles", "label": label, "tiles": tiles} for label, tiles in menus.items() if tiles
    ]
    return {
        "title": "Play with friends",
        "outcome": "playing",
        "goal": "Everyone plays on their own device, and bots take the seats that are left.",
        "blocks": [*blocks, form.form()],
    }


def table_set(visitor: Visitor, key: str, tables: Mapping[str, Table]) -> Scene:
    """The tables that play the same deals, for choosing one and for the projector."""
    first = next(iter(tables.values()))
    tiles = [_tile(table_name(own), own, table) for own, table in tables.items()]
    buttons: list[Button] = [TO_LIST]
    if visitor.hosts(first):
        can_start = any(table.people and not table.is_started for table in tables.values())
        start: Button = {"label": "Start every table", "action": "table/start", "primary": True}
        close: Button = {"label": "Close these tables", "action": "table/ask_to_close"}
        buttons = [{**start, "enabled": can_start}, TO_LIST, close]
    blocks: list[Block] = [*comparison(visitor, tables)]
    blocks.append({"kind": "tiles", "label": "The tables", "tiles": tiles})
    if not all(table.is_started for table in tables.values()):
        blocks += invitation(visitor, "The link to these tables", page="table", table=key)
    return {
        "title": f"The same deals at {counted(len(tables), 'table')}",
        "outcome": "playing",
        "goal": "Choose a table with a free seat. Each seat gets the same cards at every table.",
        "buttons": buttons,
        "blocks": [*blocks, rules_of(first)],
    }


def title_of(key: str, table: Table) -> str:
    """A table on its own goes by its first player's name."""
    if set_of(key):
        return table_name(key)
    return next((f"{seat.name}'s table" for seat in table.seats if seat.token), "A new table")


def rules_of(table: Table) -> Block:
    """All that its host chose."""
    sizes = as_words(table.game.schedule)
    text = f"Cards in each round: {sizes}. {rules_in_words(table.game.rules)} Bots: {table.level}."
    return paragraph(text, "The rules")


def stage_of(table: Table) -> str:
    """How far it has come, in a few words."""
    if not table.is_started:
        return f"{counted(sum(not seat.token for seat in table.seats), 'seat')} free"
    if table.game.is_over:
        return "Game over"
    return f"{table.rounds_played} of {counted(len(table.game.schedule), 'round')} played"


def _tile(label: str, key: str, table: Table) -> Tile:
    names = listed(seat.name for seat in table.seats if seat.token) or "Nobody yet"
    return tile(label, f"{names}.", badge=stage_of(table), page="table", table=key)


def _way_to(whole: str, key: str, table: Table) -> Tile:
    if whole == key:
        return _tile(title_of(key, table), key, table)
    return tile("Several tables", "They all play the same deals.", page="table", table=whole)
