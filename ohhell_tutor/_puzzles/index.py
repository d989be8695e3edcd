"""The index of each shelf of the library: where every puzzle is, and whether it is offered."""

import json
from functools import cache
from typing import NamedTuple

from .._shipped import puzzles_folder
from .formats.versions import check_format

SHELVES = ("", "hidden")
"""The folders of the puzzles with the hands open, and of those with them hidden."""
INDEX, INDEX_FORMAT = "index.json", 1
DEEP = "deep.toml"
"""A pack whose name ends so is never offered. Its puzzles only open by id."""


class Listing(NamedTuple):
    """What the index knows of a puzzle."""

    id: str
    rating: int
    themes: tuple[str, ...]
    kind: str
    players: int
    cards: int
    """The cards in the learner's hand at the start of the puzzle."""


Shelved = tuple[Listing, str, int]
"""A listing, with its pack and its place there."""


@cache
def index_of(shelf: str) -> dict[str, Shelved]:
    """By id, in the order of the packs."""
    index = json.loads((puzzles_folder(shelf) / INDEX).read_text("utf-8"))
    check_format(index["format"], INDEX_FORMAT)
    return {
        id: (Listing(id, rating, tuple(themes), kind, players, cards), pack, place)
        for pack, rows in index["packs"].items()
        for place, (id, rating, themes, kind, players, cards) in enumerate(rows)
    }


def shelved(id: str) -> Shelved | None:
    """Look an id up, reading no more shelves than it takes."""
    found = (index_of(shelf).get(id) for shelf in SHELVES if isinstance(id, str))
    return next(filter(None, found), None)


def is_offered(id: str) -> bool:
    """Whether the trainer ever deals the puzzle with this id."""
    return (found := shelved(id)) is not None and not found[1].endswith(DEEP)
