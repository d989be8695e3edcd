"""Tidy and compare what people type as a name or a title."""

import html
import re
import unicodedata

YOU = "You"

# Control codes would garble a terminal, and half of a character cannot be saved.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# These reorder the text round them. Right-to-left letters need none, and joiners are not here.
_REORDERING = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")


def one_line(text: str) -> str:
    """Tidy a title, a name or the like into one line with single spaces."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def tidy_note(text: str) -> str:
    """Tidy a text that may have several lines."""
    return _UNPRINTABLE.sub("", "\n".join(text.splitlines())).strip()


def printable(text: str) -> str:
    """Text on its way out, with no code that steers a terminal or turns its neighbours round.

    What is stored keeps them, since keys and ids are made from it. `_web/dom.js` does the same.

    >>> printable("Ana\\u202e 10")
    'Ana 10'
    """
    return _UNPRINTABLE.sub(" ", _REORDERING.sub("", text))


def as_html(text: str) -> str:
    """Text on its way into a web page."""
    return html.escape(printable(text))


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, accent codes and apostrophes."""
    return unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")


def visible(name: str) -> str:
    """A name's key without the marks that take no room."""
    return one_line("".join(c for c in name_key(name) if unicodedata.category(c) != "Cf"))


def is_you(name: str) -> bool:
    """Whether a player of this name is the reader.

    >>> is_you("YOU"), is_you("Yousef")
    (True, False)
    """
    return name_key(name) == name_key(YOU)
