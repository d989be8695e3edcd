"""What a room adds to the ordinary pages: invitations, ways to its pages, and copies of records."""

import time
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import urlencode

from .._progress.store.store import Store
from .._room.copies import Held, owner_of
from .._room.room import Visitor
from .._room.shared import DISK, KEEPS_TRYING
from .._scene.activity import Still
from .._scene.blocks import Block, Button, Code, Tile, choices, fold, go_button, paragraph, tile
from .._scene.scene import Click, Scene, Signal, extended
from .._text.words import counted

TEACHERS_PAGES = ("teacher", "report", "binder")
"""In a room, these need the teacher's link."""
TAKE_OFF = "home/take_off"
_LONGEST_IN_QR = 300
"""Letters. A denser code cannot be read from across a classroom."""
_ROOMS_LINK = "The link to this room"
_UNSAVED = (
    "The teacher's computer cannot store your work or your table, and keeps trying. Your progress "
    "is still in this browser. If this notice is here when you leave, download it."
)
_TOO_LONG = (
    "This link is too long for a QR code, so the code below opens the room's home page. "
    "Learners find the assignment there while “Show it on every home page” is on."
)
_KEPT = (
    "This room keeps a copy on the teacher's computer. If this browser loses your progress, type "
    "your name in the new one, and your teacher can give it back. The copy goes when you delete "
    "it or this profile, or after a year unused."
)
_FOR_GOOD = "Deleting cannot be undone. It leaves the learner's browser and the report alone."


def needs_room(title: str) -> Still:
    """What stands at the address of a room's page, anywhere else."""
    how = "Run this on one computer. It prints a link for everyone on the same network."
    command = Code(kind="code", label="The command", text="ohhell-tutor dashboard --room")
    goal = "This page needs a room, which joins several devices together."
    way = go_button("Play on this device", page="game")
    return _dead_end(title, goal, way, paragraph(how), command)


def needs_teacher(title: str) -> Still:
    """What a learner finds in a room, at the address of a teacher's page."""
    goal = (
        "In a room, this page is the teacher's. If that is you, open the teacher's link: "
        "it is in the file that the terminal names."
    )
    return _dead_end(title, goal, go_button("Back to the home page", page="home"))


def _dead_end(title: str, goal: str, way: Button, *blocks: Block) -> Still:
    return Still(extended({"title": title, "goal": goal}, buttons=[way], blocks=blocks))


def invitation(visitor: Visitor, label: str, **address: str) -> list[Block]:
    """A link that holds the room's code, and a QR code: of the same, or else of the room."""
    url = visitor.room.link + (f"?{urlencode(address)}" if address else "")
    blocks: list[Block] = [{"kind": "link", "label": label, "url": url}]
    if len(url) > _LONGEST_IN_QR:
        url, label = visitor.room.link, _ROOMS_LINK
        blocks.append(paragraph(_TOO_LONG))
    return [*blocks, {"kind": "qr", "label": f"QR code: {label}", "rows": list(_squares(url))}]


def teachers_tiles() -> list[Tile]:
    """What only the teacher's link opens."""
    return [
        tile(
            "Class vote", "Put a question on the projector, and see how they choose.", page="vote"
        ),
        tile("Live results", "The class report, filling in as they work.", page="report"),
    ]


def home_menus(visitor: Visitor) -> list[Block]:
    """For the front page. The teacher's has the link for everyone else."""
    table = tile("Play with friends", "One table, and everyone on their own device.", page="table")
    if not visitor.is_teacher:
        vote = tile("Class vote", "Answer the question on the projector.", page="vote")
        return [{"kind": "tiles", "label": "In this room", "tiles": [table, vote]}]
    work = tile(
        "Set an assignment", "Lessons and puzzles, in one link.", page="teacher", step="menu"
    )
    blocks = invitation(visitor, _ROOMS_LINK)
    if shown := visitor.room.assignment:  # It outlasts the draft that it was made from.
        button: Button = {"label": "Take it off every home page", "action": TAKE_OFF}
        blocks = choices(f"On show: {shown.title}", button) + blocks
    tiles = [table, work, *teachers_tiles()]
    return [*blocks, {"kind": "tiles", "label": "In this room", "tiles": tiles}]


def in_room(scene: Scene, page: str, visitor: Visitor, store: Store) -> Scene:
    """Any page's scene, with the room's notices above it and the room's own parts below."""
    copies, learner = visitor.room.copies, visitor.learner(store)
    notices: list[Block] = []
    topics: list[str] = []
    if failure := visitor.room.host.failure:
        text = f"{failure} {KEEPS_TRYING}" if visitor.is_teacher else _UNSAVED
        notices.append(paragraph(text, "The room cannot save just now"))
        topics.append(DISK)
    if copies.wanted(learner) and "table" not in scene:
        notices.append(own_request(learner))
        topics.append(copies.requests.topic)
    if visitor.is_teacher and page in ("home", *TEACHERS_PAGES) and "table" not in scene:
        notices += requests(visitor)
        topics += [DISK, copies.requests.topic, copies.topic]
    if visitor.is_teacher and page == "home":
        scene = extended(scene, footer=all_copies(visitor))
    if visitor.is_teacher and "puzzle" in scene:  # Whatever is on the table can go to the class.
        vote = go_button("Put it to a vote", page="vote", **scene["puzzle"])
        scene = extended(scene, buttons=[vote])
    if not visitor.is_teacher and "blocks" in scene:
        scene["blocks"] = list(map(_for_learners, scene["blocks"]))
    if page == "profile" and "buttons" not in scene:
        scene = extended(scene, footer=own_copy(visitor, store))
    if notices:
        scene["ask"] = [*notices, *scene.get("ask", ())]
    return {**scene, "follows": [*scene.get("follows", ()), *topics]} if topics else scene


def act(visitor: Visitor, store: Store, click: Click) -> None:
    """Do what a button of the room's own says, on any page: about a copy, or a claim to a seat."""
    copies, learner = visitor.room.copies, visitor.learner(store)
    match click.action, click.value:
        case "room/ask", _:
            copies.ask(learner, store.record)
        case "room/delete_own", _:
            copies.delete(learner, [*copies.own(learner, store.record)], click.time)
        case "room/keep", _:
            copies.remove(learner)
        case "room/give", [str(asker), str(key)] if visitor.is_teacher:
            visitor.room.give(key, asker, click.time)
        case "room/refuse", str(asker) if visitor.is_teacher:
            copies.requests.remove(asker)
        case "room/delete", str(key) if visitor.is_teacher and copies.get(key):
            copies.delete(owner_of(key), [key], click.time)
        case "room/give_seat" | "room/refuse_seat" as action, int(claim):
            visitor.room.claims.answer(claim, visitor.hosts, is_granted=action == "room/give_seat")


def _for_learners(block: Block) -> Block:
    """Without any button that leads to a teacher's page."""
    if block["kind"] != "choices":
        return block
    return {**block, "buttons": [each for each in block["buttons"] if not _is_teachers(each)]}


def _is_teachers(button: Button) -> bool:
    return button["action"] == Signal.GO and button["value"].get("page") in TEACHERS_PAGES


@lru_cache(maxsize=128)
def _squares(url: str) -> tuple[str, ...]:
    import segno  # The static site has no room, and does not carry it.

    return tuple("".join(map(str, row)) for row in segno.make_qr(url).matrix)


def own_copy(visitor: Visitor, store: Store) -> list[Block]:
    """For a learner's Profile page."""
    copies, learner, record = visitor.room.copies, visitor.learner(store), store.record
    own = copies.own(learner, record).values()
    buttons: list[Button] = []
    if not (own or visitor.room.host.keeps_copies):
        text = "This room keeps no copy."
    elif not record.profile:
        text = "This room keeps no copy of a guest's progress. Add a profile, and it will."
    elif any(held.state == "deleted" for held in own):
        text = "The room's copy was deleted, and it keeps none now."
        buttons.append({"label": "Keep a copy in this room", "action": "room/keep"})
    else:
        is_whole = not record.attempts or any(not record.beyond(held.record) for held in own)
        text = _KEPT if is_whole else "This room cannot keep all of your progress, so download it."
        buttons.append({"label": "Delete the room's copy", "action": "room/delete_own"})
    if copies.earlier(record) and not copies.wanted(learner):
        buttons.append({"label": "Ask the teacher for my earlier progress", "action": "room/ask"})
    return [paragraph(text, "The room's copy"), *choices("In this room", *buttons)]


def own_request(learner: str) -> Block:
    """For a learner who is waiting."""
    text = (
        "This room has earlier progress under your name. If it is yours, ask your teacher to give "
        f"it to browser {_browser(learner)}, which is this one. You can carry on meanwhile."
    )
    return paragraph(text, "Have you been here before?")


def requests(visitor: Visitor) -> Iterator[Block]:
    """For the teacher. The browser's label tells a learner from one who has typed their name."""
    copies = visitor.room.copies
    for asker in filter(copies.wanted, copies.requests.all()):
        give: Button = {"label": "Give it", "action": "room/give", "careful": True}
        buttons: list[Button] = [
            {**give, "label": f"Give it {_about(held)}", "value": [asker, key]}
            for key, held in copies.wanted(asker).items()
        ]
        buttons.append({"label": "Refuse", "action": "room/refuse", "value": asker})
        label = (
            f"Browser {_browser(asker)} asks for a learner's earlier progress. "
            "Check that their screen shows the same label."
        )
        yield from choices(label, *buttons)


def all_copies(visitor: Visitor) -> list[Block]:
    """For the teacher's Home."""
    named = (each for each in visitor.room.copies.all().items() if each[1].record.profile)
    folds: list[Block] = []
    for key, held in sorted(named, key=lambda each: _about(each[1]).casefold()):
        button = Button(label="Delete this copy", action="room/delete", value=key, careful=True)
        folds += fold(_about(held), *choices(_FOR_GOOD, button))
    return fold(f"The room's copies of learners' progress ({len(folds)})", *folds)


def _browser(learner: str) -> str:
    return learner[:4].upper()


def _about(held: Held) -> str:
    day = time.strftime("%d %b %Y", time.localtime(held.used)).lstrip("0")
    return f"{held.record.profile}'s progress ({counted(held.record.goes, 'attempt')}, {day})"
