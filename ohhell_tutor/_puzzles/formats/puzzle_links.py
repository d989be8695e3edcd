"""Write a whole puzzle as one word, to go in an address, and read it back.

A link is "v1x" and then a puzzle file, packed: in base 32, the file's CRC-32 and then the file
deflated. It holds only letters and digits, since mail and chat programs cut at punctuation or read
it as formatting.
"""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from ..._engine.errors import OhHellError, quoted
from ..puzzle import Puzzle, make_puzzle, odds_of
from .puzzle_files import dump_puzzles, read_file
from .versions import check_format

VERSION = 1
"""The file inside gives this as its format, as an assignment's gives its own."""
MAX_LINK = 20_000
"""In characters. A deal of the whole deck takes about 250, and the rest is room for a note."""
_LONGEST_ID = 1_000

# Deflate refers back to this text, so no link can be read without it. It must never change.
COMMON = (
    b'rules = { hook = "off" }\nrating = 1\nthemes = ["\nid = "\ntarget = "\nnames = ["\n'
    b'note = "\ntitle = "\ntrump = "none"\ntrump = "clubs"\ntrump = "diamonds"\n'
    b'trump = "hearts"\ntrump = "spades"\nhands = ["\nwon = [0, 1, 0]\nplayed = "'
    b'"]\nbids = [1, 0, 2, format = 1\n\n[[puzzle]]\nturned = "'
)
_LINK = re.compile(r"(?:\A[\W_]*+|deal=)v([0-9]{1,4})x([a-z2-7]*)")
_ASK_AGAIN = "Copy the whole of it again, or ask for the puzzle as a file."
MAX_FILE = 100_000
"""In bytes, once inflated."""

_RAW = -zlib.MAX_WBITS
_CHECK_BYTES = 4
# What wrapping a line, quoting it in a reply or showing it on a web page can put inside a link.
_BREAKS = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060\ufeff]+")


def to_link(puzzle: Puzzle) -> str:
    """The puzzle as the value of `deal=` in an address. Nothing in it is left out.

    >>> (puzzle,) = read_file('trump = "none"\\nhands = ["AH", "5H", "QH"]', "A file")
    >>> from_link(f"Try <?page=puzzles&deal={to_link(puzzle)}>!") == puzzle
    True
    """
    file = dump_puzzles([puzzle], VERSION).encode()
    link = f"v{VERSION}x{pack(file, COMMON)}"
    if limit := limit_passed(link, file, MAX_LINK):
        raise OhHellError(
            f"This puzzle is too long for a link: {limit}. Shorten its note, or use a file."
        )
    return link


def fitted_link(puzzle: Puzzle) -> str:
    """A link to the same question, always. Words that do not fit are left out, the note first."""
    for shorter in (puzzle, replace(puzzle, note="")):
        with suppress(OhHellError):
            return to_link(shorter)
    id = puzzle.id if len(puzzle.id) <= _LONGEST_ID else None
    now, target, odds = puzzle.position, puzzle.target, odds_of(puzzle)
    return to_link(make_puzzle(now, id=id, rating=puzzle.rating, target=target, odds=odds))


def from_link(text: str) -> Puzzle:
    """Read a link, alone or in its address, however a mail or chat program has wrapped it."""
    if not isinstance(text, str):
        raise OhHellError(f"{quoted(text)} is not a link. Give it as text.")
    if len(text) > 2 * MAX_LINK:  # The rest is room for the address and its line breaks.
        raise OhHellError(f"This is too long to be a link: the limit is {MAX_LINK:,} characters.")
    found = _LINK.search(unwrapped(text))
    if not found:
        raise OhHellError(f"{quoted(text)} is not a link to a deal. {_ASK_AGAIN}")
    check_format(found[1], VERSION)
    puzzle, *others = read_file(unpack(found[2], COMMON, "puzzle", _ASK_AGAIN), "The link")
    if others:
        raise OhHellError("A link holds one puzzle, and this has several. Ask for them as a file.")
    return puzzle


def has_link(text: str) -> bool:
    """Is this text meant as a link, whole or damaged?"""
    return _LINK.search(unwrapped(text[: 2 * MAX_LINK])) is not None


def pack(file: bytes, common: bytes) -> str:
    """Write a file as letters. Whatever it shares with `common` takes almost no room."""
    packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=_RAW, zdict=common)
    data = _check(file) + packer.compress(file) + packer.flush()
    return base64.b32encode(data).decode().rstrip("=").lower()


def limit_passed(link: str, file: bytes, longest: int) -> str:
    """Name the limit that a link or its file is over, or give "" if both fit."""
    if len(link) > longest:
        return f"the limit is {longest:,} characters, and it needs {len(link):,}"
    if len(file) > MAX_FILE:
        return f"the limit is {MAX_FILE:,} bytes of text, and it has {len(file):,}"
    return ""


def unpack(letters: str, common: bytes, item: str, advice: str) -> str:
    """Read back a file that holds one `item`. The advice follows any news of damage."""
    # Deflated data marks its own end, so the filling and any words after the link are not read.
    data = base64.b32decode(letters + "a" * (-len(letters) % 8), casefold=True)
    unpacker = zlib.decompressobj(_RAW, zdict=common)
    try:
        file = unpacker.decompress(data[_CHECK_BYTES:], MAX_FILE + 1)
    except zlib.error:
        file = b""
    if len(file) > MAX_FILE:
        raise OhHellError(f"This link holds over {MAX_FILE:,} bytes, which no {item} needs.")
    if not unpacker.eof or _check(file) != data[:_CHECK_BYTES]:
        raise OhHellError(f"This link is damaged or cut short. {advice}")
    return file.decode(errors="replace")


def unwrapped(text: str) -> str:
    """Undo what mail and chat programs do to an address."""
    # A mail filter may wrap the whole address in one of its own, with percent signs.
    # So does Binder, and one may wrap the other.
    return _BREAKS.sub("", unquote(unquote(text))).lower()


def _check(file: bytes) -> bytes:
    return zlib.crc32(file).to_bytes(_CHECK_BYTES)
