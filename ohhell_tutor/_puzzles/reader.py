"""Find the deals and puzzles in any text, file or folder, or in a notebook's argument.

Only `load_puzzles` and `as_puzzles` read a path, since anyone in a room can paste text.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NoReturn

from .._engine.card_pictures import Gallery
from .._engine.card_text import MAX_TEXT
from .._engine.errors import OhHellError, quoted
from .._engine.position import Position
from .._shipped import puzzles_folder
from .formats.deals import Deal
from .formats.pbn import is_pbn, read_pbn
from .formats.puzzle_files import check_count, puzzles_headed, read_file
from .formats.puzzle_links import LINK, from_link, unwrapped
from .formats.text_files import as_text, check_size, read_text, shown, typed_path, unreadable
from .formats.typed_deals import has_hands, read_typed
from .formats.versions import check_kind
from .index import is_offered
from .library import find
from .puzzle import Puzzle, derived_id, make_puzzle, own_title

PuzzleLike = Puzzle | Position | str | os.PathLike[str]
PuzzlesLike = PuzzleLike | Iterable[PuzzleLike]
Found = Sequence[Puzzle | Deal]

MOST_NAMED = 100
MAX_FOLDER_ITEMS = 100_000
HIDDEN = (".", "~$", "__MACOSX")  # Jupyter's checkpoints, and what editors and archives leave.
_ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second ending unasked.
_QUICK_TO_PARSE = 500_000  # Characters. Up to here, a wrong file gets the parser's closer account.

_FILE = re.compile(r"^[^\w\n]*+(?:hands[^\w\n]*?=|puzzle\W?\])", re.IGNORECASE | re.MULTILINE)
_HANDS = re.compile(r"hands\W{0,9}=", re.IGNORECASE)
_SETTING = re.compile(r"""^[^\w\n]*+\w++[ \t]*+=[ \t]*+["'“\[{]""", re.MULTILINE)
_LIN = re.compile(r"(?:^|[|=\s]|%7c)md(?:\||%7c)[0-4]?s", re.IGNORECASE)
_ID = re.compile(r"(?:\A\W*|[?&;]puzzle=)([0-9a-f]{12})(?![0-9a-z])")
# What can begin an entry: an address, a bare link, or an id that stands alone.
_ENTRY = re.compile(r"\S*(?:://|\?page=)|\W*v[0-9]+x|\W*[0-9a-f]{12}\W*\Z", re.IGNORECASE)
_NOT_READ = (
    "This is a LIN record, from a bridge site. Export the deal as PBN and paste that, "
    "or type each hand on a line of its own."
)


def read(text: str | bytes, source: str = "The text", rules: str = "") -> Found:
    """All that a text holds, in the first format that it fits. `source` names it in an error.

    A typed deal that names no rules is played by `rules`.
    """
    source = shown(source)
    text = as_text(text, source)
    check_kind(text, source, "deals")
    if not text.strip():
        raise OhHellError(
            f"{source} is empty, so there are no puzzles here. Give hands, a puzzle file or a link."
        )
    is_short, typed = len(text) <= _QUICK_TO_PARSE, partial(read_typed, rules=rules)
    formats: list[tuple[Callable[[str], object], Callable[[str, str], Found] | str]] = [
        (_FILE.search, read_file),
        (is_pbn, read_pbn),
        (_LIN.search, _NOT_READ),
        (_SETTING.search if is_short else _HANDS.search, read_file),
        (_names_puzzles, _read_named),
        (lambda text: "://" in text, "This address holds no deal. Copy the whole of it again."),
        (has_hands, typed),
        # What is left is damaged, and goes to the reader that can best say how.
        (lambda text: is_short and "=" in text, read_file),
        (lambda text: len(text) <= MAX_TEXT and text.split()[1:], typed),
    ]
    nothing = (
        f"There are no puzzles or deals here: {quoted(text[:99])} is not a puzzle's id or link. "
        f"For typed hands, the limit is {MAX_TEXT:,} characters."
    )
    reader = next((reader for fits, reader in formats if fits(text)), nothing)
    if isinstance(reader, str):
        raise OhHellError(f"{source}: {reader}")
    return reader(text, source)


def read_deals(text: str) -> tuple[Position, ...]:
    """Read typed hands, a whole round, a PBN file, a puzzle file, library ids or links.

    >>> (deal,) = read_deals("AH 7H / 5H 2H / QH 4H\\ntrump: spades")
    >>> deal.players
    3
    """
    if not isinstance(text, str):
        raise OhHellError(f"{quoted(text)} is not text. For a file, give Path(name).read_text().")
    return Gallery(each.position for each in read(text))


def read_puzzles(text: str | bytes, source: str = "The text") -> tuple[Puzzle, ...]:
    """All that a text holds, as puzzles.

    >>> len(read_puzzles("4586c6509e9e, ?page=puzzles&puzzle=2a5a59984a60"))
    2
    """
    found = read(text, source)
    return tuple(each.as_puzzle() if isinstance(each, Deal) else each for each in found)


def load_puzzles(
    path: str | os.PathLike[str] | None = None, *, hidden: bool = False
) -> tuple[Puzzle, ...]:
    """Load all the puzzles in a file or a folder, or with no path one of the shipped libraries.

    That is the one with open hands, unless you ask for the `hidden` one.

    A folder gives every `.toml` file in or below it, in order of name. A mistake in any of
    them raises an `OhHellError` that names the file, the puzzle, the field and the fix.
    """
    if path is None:
        return _library("hidden" if hidden else "")
    if not isinstance(path, str | os.PathLike) or not (typed := os.fsdecode(path)).strip():
        raise OhHellError(f"{quoted(path)} is not a path. Name a puzzle file or a folder.")
    start = typed_path(typed)
    # Unlike its namesake in pathlib, this never raises an error.
    files = _files_in(start) if os.path.isdir(start) else [start]  # noqa: PTH112
    texts = {shown(file): read_text(file) for file in files}
    check_count(sum(map(puzzles_headed, texts.values())), shown(start))
    puzzles: dict[str, tuple[Puzzle, ...]] = {}
    count = 0
    for source, text in texts.items():
        puzzles[source] = read_puzzles(text, source)
        check_count(count := count + len(puzzles[source]), shown(start))
    return Gallery(_with_unique_ids(puzzles))


def as_puzzles(wanted: PuzzlesLike | None, title: str | None = None) -> tuple[Puzzle, ...]:
    """Turn puzzles, positions, library ids and paths into puzzles. None is all those offered."""
    if wanted is None:
        puzzles = tuple(puzzle for puzzle in load_puzzles() if is_offered(puzzle.id))
    elif isinstance(wanted, Iterable) and not isinstance(wanted, str):
        puzzles = tuple(puzzle for item in wanted for puzzle in _found(item))
    else:
        puzzles = _found(wanted)
    return puzzles if title is None else tuple(replace(puzzle, title=title) for puzzle in puzzles)


def is_text(wanted: str) -> bool:
    """Whether an argument holds its deals itself, and is not a path."""
    is_read = "\n" in wanted.strip() or _names_puzzles(wanted) or has_hands(wanted)
    return is_read and not os.path.exists(wanted)  # noqa: PTH110 (pathlib raises on odd text)


def named_puzzle(text: str) -> Puzzle:
    """The puzzle that one id or link names."""
    if LINK.search(text):
        return from_link(text)
    if found := _ID.search(unwrapped(text)):
        return find(found[1])
    raise OhHellError(
        f"{quoted(text)} is not a puzzle's id or link. Copy the whole of it again, "
        "or set the deal up on the analysis board."
    )


def _found(wanted: object) -> tuple[Puzzle, ...]:
    if isinstance(wanted, Puzzle):
        return (wanted,)
    if isinstance(wanted, Position):
        return (make_puzzle(wanted),)
    if not isinstance(wanted, str | os.PathLike):
        raise OhHellError(f"{quoted(wanted)} is not a puzzle, a position, an id or a file.")
    name = os.fspath(wanted)
    if isinstance(wanted, str) and is_text(name):
        return read_puzzles(name)
    if os.path.exists(name) or os.path.splitext(name)[1]:  # noqa: PTH110, PTH122
        return load_puzzles(name)
    raise OhHellError(f"{quoted(name)} is neither the id of a library puzzle nor a file.")


def _names_puzzles(text: str) -> bool:
    words = text[:MAX_TEXT].replace(",", " ").split()
    return any(map(LINK.search, (text, *words))) or any(map(_ID.search, map(unwrapped, words)))


def _read_named(text: str, source: str) -> Found:
    """Read a list of library ids and links."""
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


def _is_open(words: list[str]) -> bool:
    """Whether these words begin a link that the next word may continue."""
    return _ENTRY.match(words[0]) is not None and not _ID.search(unwrapped("".join(words[:4])))


@cache
def _library(shelf: str) -> tuple[Puzzle, ...]:
    packs = sorted(puzzles_folder(shelf).glob("*.toml"))
    return Gallery(puzzle for pack in packs for puzzle in load_puzzles(pack))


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


def _with_unique_ids(files: Mapping[str, Sequence[Puzzle]]) -> tuple[Puzzle, ...]:
    """Refuse an id that is typed twice, and number the repeats of a derived one."""
    counts = Counter(puzzle.id for puzzles in files.values() for puzzle in puzzles)
    typed: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    unique = []
    for source, puzzles in files.items():
        for number, puzzle in enumerate(puzzles, start=1):
            id = puzzle.id
            if counts[id] > 1 and id != derived_id(puzzle.position, puzzle.target, puzzle.chances):
                place = f"{source}, puzzle {number}"
                if typed.setdefault(id, place) != place:
                    raise OhHellError(
                        f"{place} ({quoted(own_title(puzzle) or id, 60)}), id: {quoted(id)} is "
                        f"already the id of {typed[id]}. Change one of them."
                    )
            repeats[id] += 1
            while repeats[puzzle.id] > 1 and (id := f"{puzzle.id}-{repeats[puzzle.id]}") in counts:
                repeats[puzzle.id] += 1
            unique.append(puzzle if id == puzzle.id else replace(puzzle, id=id))
    return tuple(unique)
