"""Write a whole puzzle as one word, to go in an address, and read it back.

A link is "v1x" and then a puzzle file, packed: in base 32, the file's CRC-32 and then the file
deflated. It holds only letters and digits, since mail and chat programs cut at punctuation or read
it as formatting.
"""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import unquote

from ..._engine.errors import OhHellError, quoted
from ..puzzle import Puzzle, make_puzzle, odds_of
from .puzzle_files import dump_puzzles, read_file
from .versions import check_format

FORMAT = 1
MAX_FILE = 100_000
"""In bytes, once inflated."""

# Deflate refers back to this text, so no link can be read without it. It must never change.
COMMON = (
    b'rules = { hook = "off" }\nrating = 1\nthemes = ["\nid = "\ntarget = "\nnames = ["\n'
    b'note = "\ntitle = "\ntrump = "none"\ntrump = "clubs"\ntrump = "diamonds"\n'
    b'trump = "hearts"\ntrump = "spades"\nhands = ["\nwon = [0, 1, 0]\nplayed = "'
    b'"]\nbids = [1, 0, 2, format = 1\n\n[[puzzle]]\nturned = "'
)
_LONGEST_ID = 1_000
_LONGEST_PASTED = 40_000  # A link, with room for its address and line breaks.
_RAW = -zlib.MAX_WBITS
_CHECK_BYTES = 4
# What wrapping a line, quoting it in a reply or showing it on a web page can put inside a link.
_BREAKS = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060\ufeff]+")


@dataclass(frozen=True, slots=True)
class LinkFormat:
    """How a file that holds one `item` goes in an address, as the value of `key`."""

    item: str
    key: str
    letter: str
    version: int
    common: bytes
    """Whatever a file shares with this takes almost no room."""
    longest: int
    """In characters."""
    has_file: bool = True
    """Whether the item can be sent as a file too."""

    def write(self, text: str, cure: str) -> str:
        """The link. The `cure` is for a file that is too long."""
        file = text.encode()
        packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=_RAW, zdict=self.common)
        data = _check(file) + packer.compress(file) + packer.flush()
        link = f"{self.letter}{self.version}x{base64.b32encode(data).decode().rstrip('=').lower()}"
        limits = (len(link), self.longest, "characters"), (len(file), MAX_FILE, "bytes of text")
        for size, limit, unit in limits:
            if size > limit:
                raise OhHellError(
                    f"This {self.item} is too long for a link: "
                    f"the limit is {limit:,} {unit}, and it needs {size:,}. {cure}"
                )
        return link

    def search(self, text: str) -> re.Match[str] | None:
        """Find what is meant as a link, whole or damaged, alone or in its address."""
        link = rf"(?:\A[\W_]*+|{self.key}=){self.letter}([0-9]{{1,4}})x([a-z2-7]*)"
        return re.search(link, unwrapped(text[:_LONGEST_PASTED]))

    def read(self, text: str) -> str:
        """The file, however a mail or chat program has wrapped its link."""
        instead = f", or ask for the {self.item} as a file" if self.has_file else ""
        advice = f"Copy the whole of it again{instead}."
        if not (found := isinstance(text, str) and self.search(text)):
            raise OhHellError(f"{quoted(text)} is not a link to any {self.item}. {advice}")
        if len(text) > _LONGEST_PASTED:
            raise OhHellError(
                f"This is too long to be a link: the limit is {self.longest:,} characters."
            )
        check_format(found[1], self.version)
        # Deflated data marks its own end, so the filling and any words after the link are not read.
        data = base64.b32decode(found[2] + "a" * (-len(found[2]) % 8), casefold=True)
        unpacker = zlib.decompressobj(_RAW, zdict=self.common)
        try:
            file = unpacker.decompress(data[_CHECK_BYTES:], MAX_FILE + 1)
        except zlib.error:
            file = b""
        if len(file) > MAX_FILE:
            raise OhHellError(
                f"This link holds over {MAX_FILE:,} bytes, which no {self.item} needs."
            )
        if not unpacker.eof or _check(file) != data[:_CHECK_BYTES]:
            raise OhHellError(f"This link is damaged or cut short. {advice}")
        return file.decode(errors="replace")


# A deal of the whole deck takes about 250 characters, and the rest is room for a note.
LINK = LinkFormat("puzzle", "deal", "v", FORMAT, COMMON, longest=20_000)


def to_link(puzzle: Puzzle) -> str:
    """The puzzle as the value of `deal=` in an address. Nothing in it is left out.

    >>> (puzzle,) = read_file('trump = "none"\\nhands = ["AH", "5H", "QH"]', "A file")
    >>> from_link(f"Try <?page=puzzles&deal={to_link(puzzle)}>!") == puzzle
    True
    """
    return LINK.write(dump_puzzles([puzzle]), "Shorten its note, or use a file.")


def fitted_link(puzzle: Puzzle) -> str:
    """A link to the same question, always. Words that do not fit are left out, the note first."""
    for shorter in (puzzle, replace(puzzle, note="")):
        with suppress(OhHellError):
            return to_link(shorter)
    id = puzzle.id if len(puzzle.id) <= _LONGEST_ID else None
    now, target, odds = puzzle.position, puzzle.target, odds_of(puzzle)
    return to_link(make_puzzle(now, id=id, rating=puzzle.rating, target=target, odds=odds))


def from_link(text: str) -> Puzzle:
    """Read what `to_link` wrote."""
    puzzle, *others = read_file(LINK.read(text), "The link")
    if others:
        raise OhHellError("A link holds one puzzle, and this has several. Ask for them as a file.")
    return puzzle


def unwrapped(text: str) -> str:
    """Undo what mail and chat programs do to an address."""
    # A mail filter may wrap the whole address in one of its own, with percent signs.
    # So does Binder, and one may wrap the other.
    return _BREAKS.sub("", unquote(unquote(text))).lower()


def _check(file: bytes) -> bytes:
    return zlib.crc32(file).to_bytes(_CHECK_BYTES)
