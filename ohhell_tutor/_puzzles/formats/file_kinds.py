"""Know each of the tutor's files by its first lines, to say where one opens if it is not here."""

import re
from typing import NamedTuple

from ..._engine.errors import OhHellError
from .text_files import shown

_FIRST_LETTERS = 5000
_JSON_KIND = r'"kind"\s*:\s*"ohhell-tutor '
_ASSIGNMENT_PAGE = 'choose "Open an assignment" on the home page'


class _Kind(NamedTuple):
    mark: str
    name: str
    advice: str


# The first that fits is taken: a table holds a game, and an assignment holds puzzles.
_KINDS = {
    "room": _Kind(
        _JSON_KIND + "(?!record|results|game|assignment)",
        "one of a room's own files",
        "Leave it in the room's folder, where ohhell-tutor dashboard --room opens it.",
    ),
    "progress": _Kind(
        _JSON_KIND + "record",
        "a progress file",
        'Press your name or "Guest" at the top of the tutor, then "Open a progress file".',
    ),
    "results": _Kind(
        _JSON_KIND + "results",
        "a results file",
        f"To carry on with that work, {_ASSIGNMENT_PAGE}. "
        'A teacher marks it with "Class report", under "For teachers".',
    ),
    "game": _Kind(_JSON_KIND + "game", "a saved game", 'Choose "Play", then "Open a saved game".'),
    "worksheet": _Kind(
        r"\A\s*<!doctype html",
        "a web page, such as a worksheet or an answer key",
        "Open it in a browser, to read or print it.",
    ),
    "marks": _Kind(
        r"\A\W*Learner\W+Assignment\W", "a class's marks", "Open it in a spreadsheet program."
    ),
    "notebook": _Kind(
        r'\A\s*\{\s*"cells"\s*:',
        "a notebook",
        "Open it in JupyterLab, or give its folder to ohhell-tutor dashboard --lessons.",
    ),
    "assignment": _Kind(
        r"^[^\w#\n]*+kind\W{1,9}ohhell-tutor assignment",
        "an assignment",
        f'To do it, {_ASSIGNMENT_PAGE}. A teacher changes it under "For teachers".',
    ),
    "deals": _Kind(
        r'^[^\w\n]*+(?:hands\s*=|deal\s*"|played\s*:)',
        "a file of puzzles or deals",
        'Choose "Analysis board" on the home page, then "Paste or upload". '
        "The command ohhell-tutor solve reads it too.",
    ),
}


def other_kind(text: str, wanted: str) -> str:
    """What this is and where it opens, or "" if it is of the wanted kind or of none that we know.

    >>> other_kind('{"kind": "ohhell-tutor game"}', "progress")
    'This is not a progress file, but a saved game. Choose "Play", then "Open a saved game".'
    """
    for key, (mark, name, advice) in _KINDS.items():
        if re.search(mark, text[:_FIRST_LETTERS], re.IGNORECASE | re.MULTILINE):
            return (
                "" if key == wanted else f"This is not {_KINDS[wanted].name}, but {name}. {advice}"
            )
    return ""


def check_kind(text: str, source: str, wanted: str) -> None:
    """Refuse a file that belongs elsewhere, and say where."""
    if other := other_kind(text, wanted):
        raise OhHellError(f"{shown(source)}: {other}")
