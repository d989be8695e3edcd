"""What a room adds to the ordinary pages: invitations, and the ways to its own pages."""

from functools import lru_cache
from urllib.parse import urlencode

from .._room.room import Visitor
from .._scene.blocks import Block, Button, Tile, go_button, paragraph, tile
from .._scene.scene import Scene, Still, extended

TAKE_OFF = "home/take_off"
_LONGEST_IN_QR = 300
"""Letters. A denser code cannot be read from across a classroom."""
_ROOMS_LINK = "The link to this room"
_TOO_LONG = (
    "This link is too long for a QR code, so the code below opens the room's home page. "
    "Learners find the assignment there while “Show it on every home page” is on."
)


def needs_room(title: str) -> Still:
    """What stands at the address of a room's page, anywhere else."""
    how = "Run this on one computer. It prints a link for everyone on the same network."
    command: Block = {
        "kind": "code",
        "label": "The command",
        "text": "ohhell-tutor dashboard --room",
    }
    scene: Scene = {
        "title": title,
        "outcome": "playing",
        "goal": "This page needs a room, which joins several devices together.",
        "blocks": [paragraph(how), command],
        "buttons": [go_button("Play on this device", page="game")],
    }
    return Still(scene)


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
    blocks: list[Block] = []
    if shown := visitor.room.assignment:  # It outlasts the draft that it was made from.
        button: Button = {"label": "Take it off every home page", "action": TAKE_OFF}
        blocks.append({"kind": "choices", "label": f"On show: {shown.title}", "buttons": [button]})
    return [
        *blocks,
        *invitation(visitor, _ROOMS_LINK),
        {"kind": "tiles", "label": "In this room", "tiles": [table, work, *teachers_tiles()]},
    ]


def with_way_to_vote(scene: Scene) -> Scene:
    """For the teacher: whatever puzzle a page has on its table can go to the class."""
    if "puzzle" not in scene:
        return scene
    return extended(scene, buttons=[go_button("Put it to a vote", page="vote", **scene["puzzle"])])


@lru_cache(maxsize=128)
def _squares(url: str) -> tuple[str, ...]:
    import segno  # The static site has no room, and does not carry it.

    return tuple("".join(map(str, row)) for row in segno.make_qr(url).matrix)
