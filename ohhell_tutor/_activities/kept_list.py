"""A list of kept things, and the one way in which any of them goes: Delete, and then Yes."""

from collections.abc import Iterable

from .._progress.store.kept import Kept
from .._scene.activity import AreYouSure, Keep, Show
from .._scene.blocks import Block, Cell, fold
from .._scene.scene import Click

ASK = "kept/ask"
"""The action of a Delete button. Its value is the thing's key."""


def kept_list(label: str, rows: Iterable[tuple[Kept, Cell, Cell]]) -> list[Block]:
    """A fold with a row for each thing: what it is, a way to use it, and Delete."""
    cells = [
        [what, use, Cell(text="Delete", action=ASK, value=thing.key)] for thing, what, use in rows
    ]
    grid: Block = {"kind": "grid", "label": label, "head": [], "rows": cells}
    return fold(label, grid) if cells else []


def asked_to_delete(click: Click, things: Iterable[Kept]) -> Kept | None:
    """The one of these whose Delete button was pressed, if any."""
    return next((each for each in things if (click.action, click.value) == (ASK, each.key)), None)


def ask_to_delete(thing: Kept, title: str, what: str, text: str) -> Show:
    """The question. Its page should `Close` it at `Signal.KEPT`, as the thing may have changed."""
    return Show(AreYouSure(title, f"Delete {what}?", text, (Keep(thing.deleted()),)))
