"""Load puzzles from a file, a folder or pasted text."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NoReturn

from ..._engine.errors import OhHellError, quoted
from ..._shipped import puzzles_folder
from ..puzzle import Puzzle
from .deal_text import as_puzzle, deals_in, is_deal_text
from .file_kinds import check_kind
from .puzzle_fields import FORMAT, Entry, check_count, read_entries
from .text_files import check_size, decode, read_text, shown, typed_path, unreadable
from .toml_reader import read_document
from .toml_writer import dump_puzzles

__all__ = ["dump_puzzles", "is_puzzle_file", "load_puzzles", "read_puzzles"]

MAX_FOLDER_ITEMS = 100_000
_FILE = re.compile(r"^[^\w\n]*+(?:hands[^\w\n]*?=|puzzle\W?\])", re.IGNORECASE | re.MULTILINE)
_QUICK_TO_PARSE = 500_000  # Characters. Up to here, a wrong file gets the parser's closer account.
_HANDS = re.compile(r"hands\W{0,9}=", re.IGNORECASE)
_HEADING = re.compile(r"^[ \t]*+\[\[ ?puzzle ?\]\]", re.IGNORECASE | re.MULTILINE)
_ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second ending unasked.
HIDDEN = (".", "~$", "__MACOSX")  # Jupyter's checkpoints, and what editors and archives leave.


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
        entries += _entries(text, source)
        check_count(len(entries), shown(start))
    return _with_unique_ids(entries)


def read_puzzles(text: str | bytes, source: str = "The text") -> tuple[Puzzle, ...]:
    """Read a puzzle file that was pasted or uploaded. `source` names it in an error.

    >>> (puzzle,) = read_puzzles('trump = "none"\\nhands = ["AH", "5H", "QH"]\\nbids = [1]')
    >>> puzzle.learner
    1
    """
    source = shown(source)
    if isinstance(text, bytes):
        text = decode(text, source)
    if not isinstance(text, str):
        raise OhHellError(f"{source}: {quoted(text)} is not text. Give the text of a puzzle file.")
    check_count(puzzles_headed(text), source)
    return _with_unique_ids(list(_entries(text, source)))


def puzzles_headed(text: str) -> int:
    """Count the headings, so that too many can be refused before any is read."""
    return len(_HEADING.findall(text))


def is_puzzle_file(text: str) -> bool:
    """Is this text meant as a puzzle file, whole or damaged?"""
    return _FILE.search(text) is not None


@cache
def _library(is_hidden: bool) -> tuple[Puzzle, ...]:
    packs = sorted(puzzles_folder(is_hidden=is_hidden).glob("*.toml"))
    return tuple(puzzle for pack in packs for puzzle in load_puzzles(pack))


def _entries(text: str, source: str) -> Iterator[Entry]:
    check_kind(text, source, "deals")
    if is_deal_text(text) and not is_puzzle_file(text):
        return (Entry(as_puzzle(deal), source, False) for deal in deals_in(text, source))
    if len(text) > _QUICK_TO_PARSE and not (is_puzzle_file(text) or _HANDS.search(text)):
        raise OhHellError(f"{source}: There are no puzzles or deals here. Is it the right file?")
    return read_entries(read_document(text, source, item="puzzle", newest=FORMAT), source)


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


def _with_unique_ids(entries: Sequence[Entry]) -> tuple[Puzzle, ...]:
    """Refuse an id that is typed twice, and number the repeats of a derived one."""
    taken: dict[str, str] = {}
    for puzzle, place, has_own_id in entries:
        if has_own_id and puzzle.id in taken:
            raise OhHellError(
                f"{place}, id: {quoted(puzzle.id)} is already the id of {taken[puzzle.id]}. "
                "Change one of them."
            )
        if has_own_id:
            taken[puzzle.id] = place
    puzzles = []
    repeats: Counter[str] = Counter()
    for puzzle, place, has_own_id in entries:
        unique = puzzle.id
        while not has_own_id and unique in taken:
            repeats[puzzle.id] += 1
            unique = f"{puzzle.id}-{repeats[puzzle.id] + 1}"
        taken[unique] = place
        puzzles.append(puzzle if unique == puzzle.id else replace(puzzle, id=unique))
    return tuple(puzzles)
