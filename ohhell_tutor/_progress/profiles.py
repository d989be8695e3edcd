"""Learners' names, and the keys under which their records are stored."""

import re
import unicodedata
from hashlib import sha256

from .._engine.errors import OhHellError
from .._engine.notation import check_player_name
from .._text.game_name import game_name
from .._text.names import one_line, visible

GUEST = "Guest"
"""What pages call the profile whose name is empty."""
MAX_LETTERS = 60


def read_name(text: str) -> str:
    """Tidy a typed name. The guest's comes back empty."""
    name = unicodedata.normalize("NFC", one_line(text))
    if not visible(name):
        raise OhHellError("Type a name first.")
    check_player_name(name, longest=MAX_LETTERS)
    return "" if visible(name) == visible(GUEST) else name


def profile_key(name: str) -> str:
    """A file name's stem, safe on any disk. Spellings that differ only in case share one.

    Stored records are found by it, so it must never change.

    >>> profile_key("../Ana"), profile_key("ZOË") == profile_key("zoë") != profile_key("Zoe")
    ('ana-b70672d70e6c', True)
    """
    plain = visible(name or GUEST)
    letters = re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", plain))[:20]
    return f"{letters or 'profile'}-{sha256(plain.encode()).hexdigest()[:12]}"


def is_profile_id(text: str) -> bool:
    """An id is the key of a profile's first name, with a number if that had been used.

    >>> is_profile_id("ana-b70672d70e6c-2"), is_profile_id("Ana")
    (True, False)
    """
    return re.fullmatch("[a-z0-9]{1,20}-[0-9a-f]{12}(-[0-9]{1,9})?", text) is not None


def file_label(name: str) -> str:
    """A name as part of a download's file name, in its own script."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name or GUEST)
    return "-".join("".join(kept).split()) or "profile"


def game_file(rest: str) -> str:
    """The name of a download, which begins with that of the game."""
    return f"{file_label(game_name()).lower()}-{rest}"
