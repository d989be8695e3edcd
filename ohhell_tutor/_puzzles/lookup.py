"""Find the puzzles that something stands for: a notebook's argument, or pasted text.

Only `as_puzzles` reads a path, since anyone in a room can paste text.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike, fspath
from os.path import exists, splitext

from .._engine.card_text import MAX_TEXT
from .._engine.errors import OhHellError, quoted
from .._engine.position import Position
from .formats.deal_text import deals_in, is_bridge_record, is_deal_text
from .formats.file_kinds import check_kind
from .formats.link_codec import unwrapped
from .formats.puzzle_files import is_puzzle_file, load_puzzles, read_puzzles
from .formats.puzzle_links import from_link, has_link
from .formats.text_files import shown
from .library import find, listing
from .puzzle import Puzzle, make_puzzle

PuzzleLike = Puzzle | Position | str | PathLike[str]
PuzzlesLike = PuzzleLike | Iterable[PuzzleLike]

MOST_NAMED = 100
_ID = re.compile(r"(?:\A\W*|[?&;]puzzle=)([0-9a-f]{12})(?![0-9a-z])")
# What can begin an entry: an address, a bare link, or an id that stands alone.
_ENTRY = re.compile(r"\S*(?:://|\?page=)|\W*v[0-9]+x|\W*[0-9a-f]{12}\W*\Z", re.IGNORECASE)


def as_puzzles(wanted: PuzzlesLike | None, title: str | None = None) -> tuple[Puzzle, ...]:
    """Turn puzzles, positions, library ids and paths into puzzles. None is the whole library."""
    if wanted is None:
        puzzles = load_puzzles()
    elif isinstance(wanted, Iterable) and not isinstance(wanted, str):
        puzzles = tuple(puzzle for item in wanted for puzzle in _found(item))
    else:
        puzzles = _found(wanted)
    return puzzles if title is None else tuple(replace(puzzle, title=title) for puzzle in puzzles)


def _found(wanted: object) -> tuple[Puzzle, ...]:
    if isinstance(wanted, Puzzle):
        return (wanted,)
    if isinstance(wanted, Position):
        return (make_puzzle(wanted),)
    if not isinstance(wanted, str | PathLike):
        raise OhHellError(f"{quoted(wanted)} is not a puzzle, a position, an id or a file.")
    name = fspath(wanted)
    if isinstance(wanted, str) and not exists(name):  # noqa: PTH110
        if has_link(name):
            return (from_link(name),)
        if is_deal_text(name):
            return read_puzzles(name)
    if exists(name) or splitext(name)[1]:  # noqa: PTH110, PTH122 (pathlib raises on odd text)
        return load_puzzles(name)
    if listing(name):
        return (find(name),)
    raise OhHellError(f"{quoted(name)} is neither the id of a library puzzle nor a file.")


def read_deals(text: str) -> tuple[Position, ...]:
    """Read typed hands, a whole round, a PBN file, a puzzle file, library ids or links.

    >>> (deal,) = read_deals("AH 7H / 5H 2H / QH 4H\\ntrump: spades")
    >>> deal.players
    3
    """
    if not isinstance(text, str):
        raise OhHellError(f"{quoted(text)} is not text. For a file, give Path(name).read_text().")
    check_kind(text, "The text", "deals")
    if is_typed_hands(text) or is_bridge_record(text):
        return tuple(deal.position for deal in deals_in(text, "The text"))
    return tuple(puzzle.position for puzzle in pasted_puzzles(text, "The text"))


def is_typed_hands(text: str) -> bool:
    """Whether this is meant as the hands of one deal, and not as a file, an id or a link."""
    if not text.strip() or is_bridge_record(text) or names_puzzles(text) or "://" in text:
        return False
    return "=" not in text or is_deal_text(text)


def pasted_puzzles(text: str, source: str) -> tuple[Puzzle, ...]:
    """Read anything that can be pasted, as puzzles."""
    if not text.strip():
        raise OhHellError(f"{shown(source)} is empty. Give hands, a puzzle file or a link.")
    if not is_bridge_record(text):
        if names_puzzles(text):
            return puzzles_in(text, source)
        if "://" in text:
            raise OhHellError("This address holds no deal. Copy the whole of it again.")
    return read_puzzles(text, source)


def puzzles_in(text: str, source: str) -> tuple[Puzzle, ...]:
    """Read a puzzle file, or else a list of library ids and links.

    >>> len(puzzles_in("4586c6509e9e, ?page=puzzles&puzzle=2a5a59984a60", "The text"))
    2
    """
    check_kind(text, source, "deals")
    if is_puzzle_file(text):
        return read_puzzles(text, source)
    entries: list[list[str]] = []
    for word in text.replace(",", " ").split():
        if len(entries) > 2 * MOST_NAMED:  # Room for a bullet before each.
            break
        # A mail program may break a long link over several lines.
        if _ENTRY.match(word) or not entries or not _is_open(entries[-1]):
            entries.append([word])
        else:
            entries[-1].append(word)
    named = [entry for entry in map("".join, entries) if any(map(str.isalnum, entry))]
    if not 0 < len(named) <= MOST_NAMED or len(entries) > 2 * MOST_NAMED:
        raise OhHellError(f"{source}: Give a puzzle file, or 1 to {MOST_NAMED} ids or links.")
    return tuple(map(named_puzzle, named))


def names_puzzles(text: str) -> bool:
    """Whether this is meant for `puzzles_in`, and is not the hands of a deal."""
    words = text[:MAX_TEXT].replace(",", " ").split()
    return is_puzzle_file(text) or has_link(text) or any(map(is_id_or_link, words))


def is_id_or_link(text: str) -> bool:
    """Whether this is meant as a library id or a puzzle's address."""
    return has_link(text) or _ID.search(unwrapped(text)) is not None


def named_puzzle(text: str) -> Puzzle:
    """The puzzle that one id or link names."""
    if has_link(text):
        return from_link(text)
    if found := _ID.search(unwrapped(text)):
        return find(found[1])
    raise OhHellError(
        f"{quoted(text)} is not a puzzle's id or link. Copy the whole of it again, "
        "or set the deal up on the analysis board."
    )


def _is_open(words: list[str]) -> bool:
    """Whether these words begin a link that the next word may continue."""
    return _ENTRY.match(words[0]) is not None and not _ID.search(unwrapped("".join(words[:4])))
