"""The screens of a room's tables: the list, a set, and one table before, in and outside a game."""

from collections.abc import Mapping
from time import localtime, strftime

from ..._activities.game.panels import score_pad
from ..._activities.game.rules_summary import rules_in_words
from ..._activities.game.setup_form import USUAL_PLAYERS, rules_of, setup_form
from ..._activities.game.sitting import Sitting
from ..._coach.bots import LEVELS
from ..._engine.game import GameSoFar
from ..._engine.notation import one_of
from ..._engine.rules import Rules, check_players
from ..._room.room import TableVisit, Visitor
from ..._room.tables import FREE, MOST_IN_SET, ListedTable, RoomTable, is_in_use, set_of
from ..._scene.blocks import Block, Button, Cell, Tile, go_button, paragraph, quiet_note, tile
from ..._scene.form import Field, Form
from ..._scene.scene import Click, Scene, extended
from ..._text.words import counted, listed
from ..room_menus import invitation

ALL = "all"
"""The `table` in the address of the list."""
TO_LIST = go_button("All tables", page="table", table=ALL)
_AT_ONCE = 12
_COPIES = {
    str(count): f"{count}, with the same deals" if count > 1 else "1"
    for count in range(1, MOST_IN_SET + 1)
}


def table_form(rules: Rules) -> Form:
    """The rules, as for any game. Bots take the seats that nobody does."""
    tip = "With several, a class can compare scores seat by seat."
    copies = Field("copies", "Tables", "1", options=_COPIES, help=tip)
    return setup_form("Open a table", lambda _: [copies], rules, USUAL_PLAYERS)


def opened(form: Form, visitor: Visitor, click: Click) -> str:
    """Add the form's table or set to the room, and give its key."""
    copies = int(one_of(form["copies"], _COPIES, "a number of tables"))
    game = GameSoFar.start(rules_of(form.typed), check_players(form["players"]), click.seed)
    level = one_of(form["level"], LEVELS, "a level")
    return visitor.room.tables.open(RoomTable.open(visitor.token, click.time, level, game), copies)


def table_list(visitor: Visitor, form: Form, time: float, older: int) -> Scene:
    """The visitor's own tables, the others in use, and the form. Each older dozen is asked for."""
    tables, token = visitor.room.tables.newest_first(), visitor.token
    own: dict[str, str] = {}  # For each set, or table on its own, the key that stands for it.
    in_use: dict[str, str] = {}
    earlier: dict[str, str] = {}
    for key, table in tables.items():
        whole, is_host = set_of(key) or key, table.host == token
        if token in table.owners:
            own[whole] = key
        elif is_host and not table.is_closed:
            own.setdefault(whole, key)
        elif not is_host and table.place_of(token) is None:
            (in_use if is_in_use(table, time) else earlier)[whole] = key
    rest = [key for whole, key in earlier.items() if whole not in own and whole not in in_use]
    most_own, most_earlier = _AT_ONCE * (older + 1), _AT_ONCE * older
    menus = {
        "Your tables": list(own.values())[:most_own],
        "Other tables": [key for whole, key in in_use.items() if whole not in own],
        "Earlier tables": rest[:most_earlier],
    }
    blocks: list[Block] = [
        {"kind": "tiles", "label": label, "tiles": [_way(key, tables[key], token) for key in keys]}
        for label, keys in menus.items()
        if keys
    ]
    if len(own) > most_own or len(rest) > most_earlier:
        more: Button = {"label": "Show earlier tables", "action": "table/older"}
        blocks.append({"kind": "choices", "label": "Looking for a game?", "buttons": [more]})
    opening: Button = {"label": "Open the table", "action": "table/open", "primary": True}
    return {
        "title": "Play with friends",
        "goal": "Everyone plays on their own device, and bots take the seats that are left.",
        "blocks": [*blocks, form.block(opening, on_change="table/change", enter="")],
    }


def table_set(visitor: Visitor, key: str, tables: Mapping[str, RoomTable]) -> Scene:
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
        "goal": "Choose a table with a free seat. Each seat gets the same cards at every table.",
        "buttons": buttons,
        "blocks": [*blocks, rules_block(first)],
    }


def title_of(key: str, table: ListedTable) -> str:
    """A table on its own goes by its first player's name."""
    if set_of(key):
        return _table_name(key)
    return next((f"{seat.name}'s table" for seat in table.seats if seat.token), "A new table")


def rules_block(table: RoomTable) -> Block:
    """All that its host chose."""
    text = f"{rules_in_words(table.game.rules, table.game.players)} Bots: {table.level}."
    return paragraph(text, "The rules")


def stage_of(table: ListedTable) -> str:
    """How far it has come, in a few words."""
    if not table.is_started:
        return f"{counted(sum(not seat.token for seat in table.seats), 'seat')} free"
    if table.is_over:
        return "Game over"
    return f"{table.rounds_played} of {counted(table.progress[1], 'round')} played"


def _tile(key: str, table: ListedTable) -> Tile:
    names = listed(seat.name for seat in table.seats if seat.token) or "Nobody yet"
    return tile(title_of(key, table), f"{names}.", badge=stage_of(table), page="table", table=key)


def _way(key: str, table: ListedTable, token: str) -> Tile:
    """A line of the list. It leads to the table's set, unless the visitor has a seat at it."""
    way, is_seated = _tile(key, table), token in table.owners
    if set_of(key) and not is_seated:
        way = tile("Several tables", "They play the same deals.", page="table", table=set_of(key))
    when = strftime("%d %b %Y, %H:%M", localtime(table.opened))
    is_due = is_seated and not table.is_over
    return {**way, "text": f"{way['text']} Opened {when}.", "primary": is_due}


def _table_name(key: str) -> str:
    """What a table is called within its set."""
    return f"Table {key.rpartition('-')[2]}"


def comparison(visitor: Visitor, tables: Mapping[str, RoomTable]) -> list[Block]:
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
        text = f"The scores wait for a round to end at {listed(map(_table_name, slow))}."
        return [quiet_note(text)] if slow and not own else []
    playing = {key: table for key, table in tables.items() if table.rounds_played}
    level = {key: table for key, table in playing.items() if table.rounds_played >= rounds}
    totals = {key: table.game.totals(rounds) for key, table in level.items()}
    columns = list(zip(*totals.values(), strict=True))
    rows = []
    for key, table in playing.items():
        row: list[Cell] = [{"text": _table_name(key)}]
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


def lobby(visit: TableVisit, joining: Form) -> Scene:
    """Take a seat, invite the others, and start."""
    table, is_seated = visit.table, visit.place is not None
    scene: Scene = {"title": "A table for friends", "ask": [], "buttons": []}
    if set_of(visit.key):
        scene["title"] = title_of(visit.key, table)
    if visit.may_start and table.people:
        scene["goal"] = "Start when everyone is here. Bots take the seats that are left."
        scene["buttons"] = [{"label": "Start the game", "action": "table/start"}]
        scene["buttons"][0]["primary"] = is_seated
    elif is_seated:
        scene["goal"] = "You have a seat. The game begins when the host starts it."
    elif table.place_of("") is None:
        scene["goal"] = "Every seat is taken."
    else:
        scene["goal"] = visit.why_no_seat or "Take a seat. It stays yours, even if you reload."
    if not is_seated and table.place_of("") is not None and not visit.why_no_seat:
        sit: Button = {"label": "Take a seat", "action": "table/sit", "primary": True}
        scene["ask"] = [joining.block(sit)]
    scene["blocks"] = [
        _seats(visit),
        *_asking(visit),
        *invitation(visit.visitor, "The link to this table", page="table", table=visit.key),
        *_controls(visit),
    ]
    return scene


def outside(visit: TableVisit) -> Scene:
    """For one who has no seat in a game that has started. It shows no card."""
    table = visit.table
    pad = score_pad(table.game, table.seats, own=())[:1] if visit.sees_scores else []
    return {
        "title": title_of(visit.key, table),
        "subtitle": stage_of(table),
        "goal": "You have no seat here, so you see no cards.",
        "blocks": [*pad, _seats(visit), *_asking(visit), *_controls(visit)],
    }


def seated(visit: TableVisit, sitting: Sitting, report: list[Block]) -> Scene:
    """The game, and what lets it go on."""
    table, game, scene = visit.table, visit.table.game, sitting.scene()
    first: list[Button] = []
    if game.is_over:
        if not set_of(visit.key):  # The tables of a set keep their one game, to be compared.
            first.append({"label": "Play again", "action": "table/again", "primary": True})
        sequel = visit.visitor.room.tables.get(table.sequel)
        if sequel and sequel.people and not sequel.is_started:
            names = listed(sequel.seats[place].name for place in sequel.people)
            scene["ask"] = [paragraph(f"Waiting to play again: {names}.")]
    elif table.seats[sitting.own[0]].has_stand_in:
        scene["ask"] = [paragraph("A bot is playing your cards.")]
        first.append({"label": "Take my seat back", "action": "table/return", "primary": True})
    holding_up = [place for place in table.awaited if place in visit.away]
    scene["buttons"] = [*first, *scene["buttons"], *_unseating(visit, holding_up)]
    if game.now.is_over:
        tables = visit.visitor.room.tables.in_set(set_of(visit.key))
        scene["blocks"][1:1] = comparison(visit.visitor, tables)
    scene["blocks"][:0] = report
    more: Block = {"kind": "fold", "label": "This table", "blocks": _controls(visit, holding_up)}
    return extended(scene, blocks=[more])


def review_notes(visit: TableVisit, index: int) -> list[Block]:
    """For the player's own review of a round: a word if they are holding the others up."""
    table, notes = visit.table, []
    if visit.place is not None and index in table.seats[visit.place].helped_in:
        notes.append("A bot played for you in this round, so some of these choices may be its own.")
    is_due = not table.game.now.is_over or any(each.is_ready for each in table.seats)
    if is_due and visit.place in table.awaited:
        notes.append("The table is waiting for you.")
    return list(map(paragraph, notes))


def missing() -> Scene:
    """For a link to a table that is not here."""
    text = "It has been deleted, its file is damaged, or the link is not whole."
    return {
        "title": "Play with friends",
        "status": {"tone": "plain", "headline": "There is no such table.", "text": text},
        "buttons": [{**TO_LIST, "primary": True}],
    }


def with_requests(scene: Scene, visitor: Visitor) -> Scene:
    """For a host, begin with who asks to have a seat back, at any of their tables."""
    room, blocks = visitor.room, list[Block]()
    for claim in room.claims.waiting(visitor.hosts):
        if not (visit := TableVisit.to(visitor, claim.table)):
            continue
        name, where = claim.seat.name, title_of(claim.table, visit.table)
        label = (
            f"Someone asks for {name}'s seat at {where}. Does {name}'s screen show {claim.number}?"
        )
        if claim.seat.token in visit.present:
            label += " That seat is open in another browser now."
        give = Button(label=f"Give {name} the seat", action="room/give_seat", careful=True)
        refuse = Button(label="Refuse", action="room/refuse_seat")
        buttons: list[Button] = [{**each, "value": claim.id} for each in (give, refuse)]
        blocks.append({"kind": "choices", "label": label, "buttons": buttons})
    return {**scene, "ask": [*blocks, *scene.get("ask", [])]} if blocks else scene


def _asking(visit: TableVisit) -> list[Block]:
    """For someone whose browser has forgotten them."""
    if not (visit.may_ask and visit.table.owners):
        return []
    buttons: list[Button] = [
        {"label": f"I am {visit.table.seats[place].name}", "action": "table/ask", "value": place}
        for place in visit.table.owners.values()
    ]
    label = "Was one of these seats yours? Ask the host for it back."
    blocks: list[Block] = [{"kind": "choices", "label": label, "buttons": buttons}]
    if not (claim := visit.visitor.room.claims.of(visit.key, visit.visitor.token)):
        return blocks
    if claim.is_refused:
        return [*blocks, paragraph(f"The host did not give you {claim.seat.name}'s seat.")]
    text = (
        f"Show this number to the host, who can give you {claim.seat.name}'s seat under Friends. "
        "If the host has lost theirs too, so can whoever has the teacher's link."
    )
    return [*blocks, paragraph(text, f"Your number is {claim.number}")]


def _seats(visit: TableVisit) -> Block:
    rows: list[list[Cell]] = []
    for place, seat in enumerate(visit.table.seats):
        notes = {
            "you": place == visit.place,
            "away": place in visit.away,
            "a bot is playing": seat.has_stand_in,
        }
        name = seat.name if seat.token or visit.table.is_started else FREE
        note = ", ".join(text for text, holds in notes.items() if holds)
        rows.append([{"text": str(place + 1)}, {"text": name, "note": note}])
    return {"kind": "grid", "label": "The seats", "head": ["Seat", "Player"], "rows": rows}


def _controls(visit: TableVisit, shown: list[int] | None = None) -> list[Block]:
    """`shown` are the places whose buttons stand elsewhere."""
    table, blocks = visit.table, list[Block]()
    if visit.place is not None and not table.is_over:
        wants = table.seats[visit.place].wants_hints
        switch: Button = {"label": "Allow hints", "action": "table/hints", "pressed": wants}
        owners = (table.seats[place] for place in table.owners.values())
        against = [seat.name for seat in owners if not seat.wants_hints]
        state = f"off until everyone allows them. Not yet: {listed(against)}" if against else "on"
        blocks.append({"kind": "choices", "label": "Hints", "buttons": [switch]})
        blocks.append(quiet_note(f"Hints are {state}."))
    buttons = _unseating(visit, [place for place in table.people if place not in (shown or ())])
    if whole := set_of(visit.key):
        buttons.append(go_button("The other tables", page="table", table=whole))
    buttons.append(TO_LIST)
    if visit.is_host and not table.is_closed:
        buttons.append({"label": "Close the table", "action": "table/ask_to_close"})
    elif visit.place is not None and table.is_started:
        buttons.append({"label": "Delete this game", "action": "table/ask_to_close"})
    blocks.append({"kind": "choices", "label": "Seats and tables", "buttons": buttons})
    return [*blocks, rules_block(table)]


def _unseating(visit: TableVisit, places: list[int]) -> list[Button]:
    def label(place: int) -> str:
        name = "me" if place == visit.place else visit.table.seats[place].name
        if visit.table.is_started:
            return f"Let a bot play for {name}"
        return "Leave my seat" if place == visit.place else f"Free {name}'s seat"

    return [
        {"label": label(place), "action": "table/unseat", "value": place}
        for place in places
        if visit.may_unseat(place)
    ]
