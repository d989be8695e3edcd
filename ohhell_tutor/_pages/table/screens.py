"""The screens of one table: before the game, in a seat, and from outside."""

from ..._activities.game.panels import score_pad
from ..._activities.game.sitting import Sitting
from ..._room.room import Visitor
from ..._room.table import FREE
from ..._room.table_visit import TableVisit
from ..._room.tables import set_of
from ..._scene.blocks import Block, Button, Cell, go_button, paragraph, quiet_note
from ..._scene.form import Form
from ..._scene.scene import Scene, extended
from ..._text.words import listed
from ..room_menus import invitation
from .menus import TO_LIST, comparison, rules_block, stage_of, title_of


def lobby(visit: TableVisit, joining: Form) -> Scene:
    """Take a seat, invite the others, and start."""
    table, is_seated = visit.table, visit.place is not None
    scene: Scene = {"title": "A table for friends", "outcome": "playing", "ask": [], "buttons": []}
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
        "outcome": "playing",
        "goal": "You have no seat here, so you see no cards.",
        "blocks": [*pad, _seats(visit), *_asking(visit), *_controls(visit)],
    }


def seated(visit: TableVisit, sitting: Sitting) -> Scene:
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
        "outcome": "playing",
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
