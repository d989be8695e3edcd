"""The screens of one table: before the game, in a seat, and from outside."""

from ..._activities.review.round_review import RoundReview
from ..._room.table import FREE
from ..._room.table_visit import TableVisit
from ..._room.tables import set_of
from ..._scene.blocks import Block, Button, Cell, go_button, paragraph, quiet_note, text_field
from ..._scene.scene import Scene, extended
from ..._text.words import listed
from ..room_menus import invitation
from .comparison import comparison
from .menus import TO_LIST, rules_of, stage_of, title_of
from .own_seat import OwnSeat


def lobby(visit: TableVisit, typed: str, error: str) -> Scene:
    """Take a seat, invite the others, and start."""
    table, is_seated = visit.table, visit.place is not None
    scene: Scene = {"title": "A table for friends", "outcome": "playing", "ask": [], "buttons": []}
    if set_of(visit.key):
        scene["title"] = title_of(visit.key, table)
    if visit.is_host and table.people:
        scene["goal"] = "Start when everyone is here. Bots take the seats that are left."
        scene["buttons"] = [{"label": "Start the game", "action": "table/start"}]
        scene["buttons"][0]["primary"] = is_seated
    elif is_seated:
        scene["goal"] = "You have a seat. The game begins when the host starts it."
    elif table.place_of("") is None:
        scene["goal"] = "Every seat is taken."
    else:
        scene["goal"] = "Take a seat. It stays yours on this device, even if you reload."
    if not is_seated and table.place_of("") is not None:
        sit: Button = {"label": "Take a seat", "action": "table/sit", "primary": True}
        field = text_field("name", "Your name", typed, error)
        scene["ask"] = [{"kind": "form", "label": "Join", "fields": [field], "buttons": [sit]}]
    scene["blocks"] = [
        _seats(visit),
        *invitation(visit.visitor, "The link to this table", page="table", table=visit.key),
        *_controls(visit),
    ]
    return scene


def outside(visit: TableVisit) -> Scene:
    """For one who has no seat in a game under way. It shows no card and no score."""
    goal = "You have no seat here, so you see no cards."
    if not visit.is_host:
        goal = "It is too late to join. If you had a seat, use the same device and browser."
    return {
        "title": title_of(visit.key, visit.table),
        "subtitle": stage_of(visit.table),
        "outcome": "playing",
        "goal": goal,
        "blocks": [_seats(visit), *_controls(visit)],
    }


def seated(visit: TableVisit, seat: OwnSeat) -> Scene:
    """The game, and what lets it go on."""
    table, game, scene = visit.table, visit.table.game, seat.scene()
    first: list[Button] = []
    if table.seats[seat.place].has_stand_in:
        scene["ask"] = [paragraph("A bot is playing your cards.")]
        first.append({"label": "Take my seat back", "action": "table/return", "primary": True})
    elif game.now.is_over and not (game.is_over and set_of(visit.key)):
        label = "Play again" if game.is_over else "Next round"
        is_awaited = seat.place in table.awaited
        first.append({"label": label, "action": "table/ready", "enabled": is_awaited})
        first[0]["primary"] = is_awaited
        if not is_awaited:
            names = listed(table.seats[place].name for place in table.awaited)
            scene["ask"] = [paragraph(f"You are ready. Waiting for {names}.")]
    is_stuck = not game.is_over or table.seats[seat.place].is_ready
    holding_up = [place for place in table.awaited if is_stuck and place in visit.away]
    scene["buttons"] = [*first, *scene["buttons"], *_unseating(visit, holding_up)]
    if game.now.is_over:
        tables = visit.visitor.room.tables.in_set(set_of(visit.key))
        scene["blocks"][1:1] = comparison(visit.visitor, tables)
    more: Block = {"kind": "fold", "label": "This table", "blocks": _controls(visit, holding_up)}
    return extended(scene, blocks=[more])


def reviewing(seat: OwnSeat, review: RoundReview) -> Scene:
    """The player's own review, with a word if they are holding the others up."""
    table, notes = seat.table, []
    rounds = (table.game.rounds[index] for index in table.seats[seat.place].helped_in)
    if review.report.finished in rounds:
        notes.append("A bot played for you in this round, so some of these choices may be its own.")
    is_due = not table.game.now.is_over or any(each.is_ready for each in table.seats)
    if is_due and seat.place in table.awaited:
        notes.append("The table is waiting for you.")
    return {**review.scene(), "ask": list(map(paragraph, notes))}


def closing() -> Scene:
    """Ask before a game is destroyed."""
    text = "The game and its scores are deleted, for everyone who sits there."
    return {
        "title": "Play with friends",
        "outcome": "playing",
        "status": {"tone": "hint", "headline": "Close it for good?", "text": text},
        "buttons": [
            {"label": "No, go back", "action": "table/stay", "primary": True},
            {"label": "Yes, close it", "action": "table/close", "careful": True},
        ],
    }


def missing() -> Scene:
    """For a link to a table that is not here."""
    text = "It has been closed, or the link is not whole."
    return {
        "title": "Play with friends",
        "outcome": "playing",
        "status": {"tone": "plain", "headline": "There is no such table.", "text": text},
        "buttons": [{**TO_LIST, "primary": True}],
    }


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
    if visit.place is not None:
        wants = table.seats[visit.place].wants_hints
        switch: Button = {"label": "Allow hints", "action": "table/hints", "pressed": wants}
        against = [seat.name for seat in table.seats if seat.token and not seat.wants_hints]
        state = f"off until everyone allows them. Not yet: {listed(against)}" if against else "on"
        blocks.append({"kind": "choices", "label": "Hints", "buttons": [switch]})
        blocks.append(quiet_note(f"Hints are {state}."))
    buttons = _unseating(visit, [place for place in table.people if place not in (shown or ())])
    if whole := set_of(visit.key):
        buttons.append(go_button("The other tables", page="table", table=whole))
    buttons.append(TO_LIST)
    if visit.is_host:
        buttons.append({"label": "Close the table", "action": "table/ask_to_close"})
    blocks.append({"kind": "choices", "label": "Seats and tables", "buttons": buttons})
    return [*blocks, rules_of(table)]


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
