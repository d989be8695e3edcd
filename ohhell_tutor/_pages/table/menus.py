"""The screens that lead to a table: the list with the form for a new one, and a set's own page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import localtime, strftime
from typing import Any, NamedTuple

from ..._activities.game.house_rules import HouseRules
from ..._activities.game.setup_form import Setup
from ..._activities.rules_form import rules_in_words
from ..._engine.game import GameSoFar
from ..._engine.notation import one_of
from ..._engine.rules_text import as_words
from ..._room.room import Visitor
from ..._room.table import Listing, Table
from ..._room.tables import MOST_IN_SET, is_in_use, set_of
from ..._scene.blocks import Block, Button, Tile, go_button, paragraph, select_field, tile
from ..._scene.scene import Scene
from ..._text.words import counted, listed
from ..room_menus import invitation
from .comparison import comparison, table_name

ALL = "all"
"""The `table` in the address of the list."""
TO_LIST = go_button("All tables", page="table", table=ALL)
_AT_ONCE = 12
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

    @classmethod
    def under(cls, kept: Sequence[HouseRules]) -> NewTable:
        """With the house rules that were last played in this browser, if any."""
        return cls(Setup().under(kept[0].rules)) if kept else cls()

    def opened(self, visitor: Visitor, time: float, seed: int) -> str:
        """Add it to the room, and give its key."""
        game = GameSoFar.start(self.setup.rules, len(self.setup.players), seed)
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


def table_list(visitor: Visitor, form: NewTable, time: float, older: int) -> Scene:
    """The visitor's own tables, the others in use, and the form. Each older dozen is asked for."""
    own: dict[str, _Way] = {}
    in_use: dict[str, _Way] = {}
    earlier: dict[str, _Way] = {}
    for key, table in visitor.room.tables.newest_first().items():
        whole, is_host = set_of(key) or key, table.host == visitor.token
        if visitor.token in table.owners:
            own[whole] = _Way(key, table, is_due=not table.is_over)
        elif is_host and not table.is_closed:
            own.setdefault(whole, _Way(whole, table, whole != key))
        elif not is_host and table.place_of(visitor.token) is None:
            menu = in_use if is_in_use(table, time) else earlier
            menu[whole] = _Way(whole, table, whole != key)
    rest = [way for key, way in earlier.items() if key not in own and key not in in_use]
    most_own, most_earlier = _AT_ONCE * (older + 1), _AT_ONCE * older
    menus = {
        "Your tables": list(own.values())[:most_own],
        "Other tables": [way for key, way in in_use.items() if key not in own],
        "Earlier tables": rest[:most_earlier],
    }
    blocks: list[Block] = [
        {"kind": "tiles", "label": label, "tiles": [way.tile() for way in ways]}
        for label, ways in menus.items()
        if ways
    ]
    if len(own) > most_own or len(rest) > most_earlier:
        more: Button = {"label": "Show earlier tables", "action": "table/older"}
        blocks.append({"kind": "choices", "label": "Looking for a game?", "buttons": [more]})
    return {
        "title": "Play with friends",
        "outcome": "playing",
        "goal": "Everyone plays on their own device, and bots take the seats that are left.",
        "blocks": [*blocks, form.form()],
    }


def table_set(visitor: Visitor, key: str, tables: Mapping[str, Table]) -> Scene:
    """The tables that play the same deals, for choosing one and for the projector."""
    first = next(iter(tables.values()))
    tiles = [_tile(own, table) for own, table in tables.items()]
    buttons: list[Button] = [TO_LIST]
    if any(map(visitor.hosts, tables.values())):
        can_start = any(table.people and not table.is_started for table in tables.values())
        start: Button = {"label": "Start every table", "action": "table/start", "primary": True}
        close: Button = {"label": "Close these tables", "action": "table/ask_to_close"}
        buttons = [{**start, "enabled": can_start}, TO_LIST]
        buttons += [] if all(table.is_closed for table in tables.values()) else [close]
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


def title_of(key: str, table: Listing) -> str:
    """A table on its own goes by its first player's name."""
    if set_of(key):
        return table_name(key)
    return next((f"{seat.name}'s table" for seat in table.seats if seat.token), "A new table")


def rules_of(table: Table) -> Block:
    """All that its host chose."""
    sizes = as_words(table.game.schedule)
    text = f"Cards in each round: {sizes}. {rules_in_words(table.game.rules)} Bots: {table.level}."
    return paragraph(text, "The rules")


def stage_of(table: Listing) -> str:
    """How far it has come, in a few words."""
    if not table.is_started:
        return f"{counted(sum(not seat.token for seat in table.seats), 'seat')} free"
    if table.is_over:
        return "Game over"
    return f"{table.rounds_played} of {counted(table.progress[1], 'round')} played"


def _tile(key: str, table: Listing) -> Tile:
    names = listed(seat.name for seat in table.seats if seat.token) or "Nobody yet"
    return tile(title_of(key, table), f"{names}.", badge=stage_of(table), page="table", table=key)


class _Way(NamedTuple):
    """A line of the list. Only those on show are put into words."""

    key: str
    table: Listing
    is_set: bool = False
    is_due: bool = False

    def tile(self) -> Tile:
        way = _tile(self.key, self.table)
        if self.is_set:
            way = tile("Several tables", "They play the same deals.", page="table", table=self.key)
        opened = strftime("%d %b %Y, %H:%M", localtime(self.table.opened))
        return {**way, "text": f"{way['text']} Opened {opened}.", "primary": self.is_due}
