"""Scores from the tables that play the same deals, seat by seat."""

from collections.abc import Mapping

from ..._room.room import Visitor
from ..._room.table import Table
from ..._scene.blocks import Block, Cell, quiet_note
from ..._text.words import counted, listed


def table_name(key: str) -> str:
    """What a table is called within its set."""
    return f"Table {key.rpartition('-')[2]}"


def comparison(visitor: Visitor, tables: Mapping[str, Table]) -> list[Block]:
    """A score hints at the cards, so a player sees none for a deal that they have yet to play.

    A host's page may be on the projector, so it keeps pace with the slowest table that began on
    time. One that began late would take scores off it that the whole class has seen.
    """
    own = [table for table in tables.values() if table.place_of(visitor.token) is not None]
    hosted = [table for table in tables.values() if table.is_started and visitor.hosts(table)]
    on_time = [table for table in hosted if not (table.is_late or table.is_closed)]
    if own or on_time:
        rounds = min(table.rounds_played for table in own or on_time)
    else:
        rounds = max((table.rounds_played for table in hosted), default=0)
    if not rounds:
        slow = [
            key for key, table in tables.items() if table in on_time and not table.rounds_played
        ]
        text = f"The scores wait for a round to end at {listed(map(table_name, slow))}."
        return [quiet_note(text)] if slow and not own else []
    playing = {key: table for key, table in tables.items() if table.rounds_played}
    level = {key: table for key, table in playing.items() if table.rounds_played >= rounds}
    totals = {key: table.game.totals(rounds) for key, table in level.items()}
    columns = list(zip(*totals.values(), strict=True))
    rows = []
    for key, table in playing.items():
        row: list[Cell] = [{"text": table_name(key)}]
        if key not in totals:
            row[0]["note"] = f"after {counted(table.rounds_played, 'round')}"
        for place, total in enumerate(totals.get(key) or table.game.totals()):
            row.append({"text": str(total), "note": table.seats[place].name})
            if key in totals and total == max(columns[place]) > min(columns[place]):
                row[-1]["mark"] = "good"
        rows.append(row)
    head = ["Table", *(f"Seat {place + 1}" for place in range(len(columns)))]
    label = f"Seat by seat, after {counted(rounds, 'round')}"
    return [
        {"kind": "grid", "label": label, "head": head, "rows": rows},
        quiet_note("Everyone in a column held the same cards. The best score in each is marked."),
    ]
