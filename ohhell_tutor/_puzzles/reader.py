"""Find the puzzles that something stands for: a notebook's argument, or pasted text.

Only `as_puzzles` reads a path, since anyone in a room can paste text.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from os import PathLike, fspath
from os.path import exists, splitext
from pathlib import Path
from typing import NoReturn

from .._engine.card_text import MAX_TEXT
from .._engine.errors import OhHellError, quoted
from .._engine.position import Position
from .._shipped import puzzles_folder
from .formats.deal_text import deals_in, is_bridge_record, is_deal_text
from .formats.file_kinds import check_kind
from .formats.puzzle_files import (
    Entry,
    check_count,
    entries_in,
    is_puzzle_file,
    puzzles_headed,
    read_puzzles,
    with_unique_ids,
)
from .formats.puzzle_links import from_link, has_link, unwrapped
from .formats.text_files import check_size, read_text, shown, typed_path, unreadable
from .library import find, listing
from .puzzle import Puzzle, make_puzzle

PuzzleLike = Puzzle | Position | str | PathLike[str]
PuzzlesLike = PuzzleLike | Iterable[PuzzleLike]

MOST_NAMED = 100
MAX_FOLDER_ITEMS = 100_000
_ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second ending unasked.
HIDDEN = (".", "~$", "__MACOSX")  # Jupyter's checkpoints, and what editors and archives leave.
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


def load_puzzles(
    path: str | os.PathLike[str] | None = None, *, hidden: bool = False
) -> tuple[Puzzle, ...]:
    """Load all the puzzles in a file or a folder, or with no path one of the shipped libraries.

    That is the one with open hands, unless you ask for the `hidden` one.

    A folder gives every `.toml` file in or below it, in order of name. A mistake in any of
    them raises an `OhHellError` that names the file, the puzzle, the field and the fix.
    """
    if path is None:
        return _library(bool(hidden))
    if not isinstance(path, str | os.PathLike) or not (typed := os.fsdecode(path)).strip():
        raise OhHellError(f"{quoted(path)} is not a path. Name a puzzle file or a folder.")
    start = typed_path(typed)
    # Unlike its namesake in pathlib, this never raises an error.
    files = _files_in(start) if os.path.isdir(start) else [start]  # noqa: PTH112
    texts = {shown(file): read_text(file) for file in files}
    check_count(sum(map(puzzles_headed, texts.values())), shown(start))
    entries: list[Entry] = []
    for source, text in texts.items():
        entries += entries_in(text, source)
        check_count(len(entries), shown(start))
    return with_unique_ids(entries)


@cache
def _library(is_hidden: bool) -> tuple[Puzzle, ...]:
    packs = sorted(puzzles_folder(is_hidden=is_hidden).glob("*.toml"))
    return tuple(puzzle for pack in packs for puzzle in load_puzzles(pack))


def _files_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise unreadable(error.filename, error) from None

    files: list[Path] = []
    seen = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        seen += len(folders) + len(names)
        if seen > MAX_FOLDER_ITEMS:
            raise OhHellError(
                f"{shown(folder)}: This folder holds over {MAX_FOLDER_ITEMS:,} items. "
                "Put the puzzles in a folder of their own."
            )
        folders[:] = [name for name in folders if not name.startswith(HIDDEN)]
        files += [
            Path(parent, name)
            for name in names
            if name.lower().endswith(_ENDINGS) and not name.startswith(HIDDEN)
        ]
    if not files:
        raise OhHellError(
            f"{shown(folder)}: There are no puzzle files in this folder. "
            "Their names must end in .toml."
        )
    try:
        check_size(sum(file.stat().st_size for file in files), shown(folder))
    except OSError as error:
        refuse(error)
    return sorted(files, key=_as_people_sort)


def _as_people_sort(file: Path) -> tuple[list[str], Path]:
    """Put week 2 before week 10, in any case."""
    return [re.sub(r"[0-9]+", lambda n: n[0].zfill(20), part.lower()) for part in file.parts], file
