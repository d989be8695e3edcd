"""A list of kept things, and the one way in which any of them goes: Delete, and then Yes."""

from collections.abc import Iterable

from .._progress.store.kept import Kept
from .._progress.store.store import Store
from .._scene.blocks import Block, Cell
from .._scene.clicks import Click
from .._scene.scene import Scene

ASK = "kept/ask"
"""The action of a Delete button. Its value is the thing's key."""


def kept_list(label: str, rows: Iterable[tuple[Kept, Cell, Cell]]) -> list[Block]:
    """A fold with a row for each thing: what it is, a way to use it, and Delete."""
    cells = [
        [what, use, Cell(text="Delete", action=ASK, value=thing.key)] for thing, what, use in rows
    ]
    grid: Block = {"kind": "grid", "label": label, "head": [], "rows": cells}
    return [{"kind": "fold", "label": label, "blocks": [grid]}] if cells else []


def asked_to_delete(click: Click, things: Iterable[Kept]) -> Kept | None:
    """The one of these whose Delete button was pressed, if any."""
    return next((each for each in things if (click.action, click.value) == (ASK, each.key)), None)


def deleting(title: str, what: str, text: str) -> Scene:
    """Ask first."""
    return {
        "title": title,
        "outcome": "playing",
        "status": {"tone": "hint", "headline": f"Delete {what}?", "text": text},
        "buttons": [
            {"label": "No, keep it", "action": "kept/stay", "primary": True},
            {"label": "Yes, delete it", "action": "kept/delete", "careful": True},
        ],
    }


def is_answered(click: Click, thing: Kept, store: Store) -> bool:
    """Act on the answer, if this is one. The question is void once the thing has changed."""
    if store.kept.get(thing.key) != thing:
        return True
    if click.action == "kept/delete":
        store.kept.delete(thing)
    return click.action in ("kept/delete", "kept/stay")
