"""What learners and their teacher see of the room's copies of records."""

import time
from collections.abc import Iterator

from .._progress.store.store import Store
from .._room.copies import Held
from .._room.room import Visitor
from .._scene.blocks import Block, Button, paragraph
from .._text.words import counted

_KEPT = (
    "This room keeps a copy on the teacher's computer. If this browser loses your progress, type "
    "your name in the new one, and your teacher can give it back. The copy goes when you delete "
    "it or this profile, or after a year unused."
)
_FOR_GOOD = "Deleting cannot be undone. It leaves the learner's browser and the report alone."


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
    choices: list[Block] = [{"kind": "choices", "label": "In this room", "buttons": buttons}]
    return [paragraph(text, "The room's copy"), *(choices if buttons else ())]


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
        yield {"kind": "choices", "label": label, "buttons": buttons}


def all_copies(visitor: Visitor) -> list[Block]:
    """For the teacher's Home."""
    named = (each for each in visitor.room.copies.all().items() if each[1].record.profile)
    folds: list[Block] = []
    for key, held in sorted(named, key=lambda each: _about(each[1]).casefold()):
        button = Button(label="Delete this copy", action="room/delete", value=key, careful=True)
        way: Block = {"kind": "choices", "label": _FOR_GOOD, "buttons": [button]}
        folds.append({"kind": "fold", "label": _about(held), "blocks": [way]})
    label = f"The room's copies of learners' progress ({len(folds)})"
    return [{"kind": "fold", "label": label, "blocks": folds}] if folds else []


def _browser(learner: str) -> str:
    return learner[:4].upper()


def _about(held: Held) -> str:
    day = time.strftime("%d %b %Y", time.localtime(held.used)).lstrip("0")
    return f"{held.record.profile}'s progress ({counted(held.record.goes, 'attempt')}, {day})"
