"""Writing to a terminal or a pipe, whatever characters it can show."""

import codecs
import io
import os
import sys
import textwrap
import unicodedata

from .._text.words import printable

WIDTH = 80
_PLAIN = {
    "\N{BLACK SPADE SUIT}": "S",
    "\N{BLACK HEART SUIT}": "H",
    "\N{BLACK DIAMOND SUIT}": "D",
    "\N{BLACK CLUB SUIT}": "C",
    "\N{CHECK MARK}": "+",
    "\N{BALLOT X}": "x",
    "\N{MIDDLE DOT}": ".",
    "\N{PLUS-MINUS SIGN}": "+-",
    "\N{EN DASH}": "-",
    "\N{EM DASH}": "-",
    "\N{LEFT SINGLE QUOTATION MARK}": "'",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{LEFT DOUBLE QUOTATION MARK}": '"',
    "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
}


def prepare() -> None:
    """Let a terminal without suit symbols get letters in their place."""
    codecs.register_error("ohhell_plain", _spell_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ohhell_plain")


def say(text: str) -> None:
    """Print at once. A file's text cannot send the terminal control codes."""
    print(printable(text), flush=True)


def wrapped(text: str, first: str = "  ") -> str:
    """A paragraph that begins with `first`, and hangs from the end of that."""
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=" " * len(first))


def complain(message: str) -> None:
    """Give the cause of a failure, on one line."""
    print(f"ohhell-tutor: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


def discard_output() -> None:
    """Stop Python from reporting a closed pipe again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    return "".join(_PLAIN.get(letter) or _unaccented(letter) for letter in letters), error.end


def _unaccented(letter: str) -> str:
    return unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
