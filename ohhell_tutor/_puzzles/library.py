"""Look up the shipped puzzles through their index, without reading the packs."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from .._coach.themes import HIDDEN_THEMES
from .._engine.errors import OhHellError, quoted
from .._engine.notation import one_of
from .._shipped import puzzles_folder
from .formats.puzzle_files import read_file
from .index import DEEP, INDEX_FORMAT, SHELVES, Listing, index_of, is_offered, shelved
from .puzzle import Puzzle, odds_of

KINDS = ("play", "ending", "bid", "break")
_OPEN, HIDDEN = SHELVES
"""`HIDDEN` is also the kind of every puzzle with the hands hidden. The `KINDS` have them open."""
LEVELS = ("easy", "medium", "hard")
TWINS, REAL_TABLE = "twins.json", "real-table.json"
LADDER = "13-ladder.toml"
"""The pack of chosen puzzles, in the order in which they are climbed."""
HEADING = "[[puzzle]]\n"

_MEDIUM_FROM, HARD_FROM = 1200, 1800


class RealTable(NamedTuple):
    """Two bids or card codes, each with the deals in 100 in which it makes the bid."""

    answer: int | str
    answer_makes: int
    best: int | str
    best_makes: int


def kind_of(puzzle: Puzzle) -> str:
    """Say which of the `KINDS` a puzzle is. Any play after the first trick counts as an ending."""
    if odds_of(puzzle):
        return HIDDEN
    if puzzle.target is not None:
        return "break"
    if puzzle.position.is_bidding:
        return "bid"
    return "ending" if any(puzzle.position.tricks_won) else "play"


def level_of(rating: float) -> str:
    """Say which of the `LEVELS` a rating falls in.

    >>> level_of(1199), level_of(1200), level_of(1800)
    ('easy', 'medium', 'hard')
    """
    return LEVELS[(rating >= _MEDIUM_FROM) + (rating >= HARD_FROM)]


def listing_of(puzzle: Puzzle) -> Listing:
    """Describe a rated puzzle as the index does."""
    if puzzle.rating is None:
        raise OhHellError(f"The puzzle {quoted(puzzle.id)} needs a rating before it can be listed.")
    now = puzzle.position
    cards = len(now.hands[puzzle.learner])
    return Listing(puzzle.id, puzzle.rating, puzzle.themes, kind_of(puzzle), now.players, cards)


def listings() -> tuple[Listing, ...]:
    """Every shipped open-hand puzzle, in the order of `load_puzzles()`."""
    return tuple(each for each, _, _ in index_of(_OPEN).values())


def ladder() -> tuple[Listing, ...]:
    """The ladder's puzzles, from the bottom up."""
    return tuple(each for each, pack, _ in index_of(_OPEN).values() if pack == LADDER)


def listing(id: str) -> Listing | None:
    """The listing with this id, if the library has one."""
    return found[0] if (found := shelved(id)) else None


def shelf_for(kind: str | None, theme: str | None = None) -> str:
    """Where such puzzles are: `HIDDEN`, or "" for those with the hands face up."""
    return HIDDEN if kind == HIDDEN or theme in HIDDEN_THEMES else _OPEN


def select(
    *,
    theme: str | None = None,
    level: str | None = None,
    kind: str | None = None,
    players: int | None = None,
) -> tuple[Listing, ...]:
    """The listings of a rated pool that pass every filter given. `theme` is a key.

    The pool is the open-hand one, unless the kind or the theme is of the other.
    """
    level = None if level is None else one_of(level, LEVELS, "a level")
    kind = None if kind is None else one_of(kind, (*KINDS, HIDDEN), "a kind of puzzle")
    return _selected(theme, level, kind, players)


@lru_cache(maxsize=256)  # One lesson asks many times, and a whole class opens the same one.
def _selected(
    theme: str | None, level: str | None, kind: str | None, players: int | None
) -> tuple[Listing, ...]:
    return tuple(
        each
        for each, pack, _ in index_of(shelf_for(kind, theme)).values()
        if not pack.endswith((LADDER, DEEP))
        and (theme is None or theme in each.themes)
        and (level is None or level == level_of(each.rating))
        and kind in (None, each.kind)
        and players in (None, each.players)
    )


def find(id: str) -> Puzzle:
    """Read one shipped puzzle, and nothing else of its pack."""
    if (where := shelved(id)) is None:
        raise OhHellError(f"There is no puzzle {quoted(id)} in the library. Check the id.")
    listed, pack, place = where
    folder = puzzles_folder(shelf_for(listed.kind))
    tables = (folder / pack).read_text("utf-8").split(HEADING)[1:]
    found = read_file(tables[place], pack) if place < len(tables) else ()
    if not found or found[0].id != id:
        raise OhHellError(
            f"{pack} has changed since the library's index was made, and the puzzle {quoted(id)} "
            "is not where the index says. Restore the pack, or install ohhell-tutor again."
        )
    return found[0]


def twin_of(id: str) -> str | None:
    """The offered hidden-hand puzzle that differs from this one only in the rivals' bids."""
    twin: str | None = _extras(TWINS, HIDDEN).get(id)
    return twin if twin and is_offered(twin) else None


def at_a_real_table(id: str) -> RealTable | None:
    """For an open-hand puzzle whose answer is clearly worse with the hands hidden, by how much."""
    found = _extras(REAL_TABLE, _OPEN).get(id)
    return RealTable(*found) if found else None


def dump_index(packs: Mapping[str, Sequence[Puzzle]]) -> str:
    """Write the index of these packs, given by file name, with one line for each puzzle."""
    shelves = [
        f"{json.dumps(pack)}: [\n" + ",\n".join(json.dumps(listing_of(p)) for p in puzzles) + "\n]"
        for pack, puzzles in packs.items()
    ]
    return f'{{"format": {INDEX_FORMAT}, "packs": {{\n' + ",\n".join(shelves) + "\n}}\n"


@cache
def _extras(name: str, shelf: str) -> dict[str, Any]:
    by_id: dict[str, Any] = json.loads((puzzles_folder(shelf) / name).read_bytes())
    return by_id
