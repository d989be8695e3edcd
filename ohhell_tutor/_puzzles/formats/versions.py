"""What users store: its kind, the one check on its version, and the one way from JSON to values."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from math import isfinite
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, get_args, get_origin

from ..._engine.errors import OhHellError, quoted
from ..._engine.notation import parse_number
from .text_files import shown

if TYPE_CHECKING:
    from cattrs import Converter

_Shape = TypeVar("_Shape")
_WANTED = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
}
_FIRST_LETTERS = 5000
_JSON_KIND = r'"kind"\s*:\s*"ohhell-tutor '
_ASSIGNMENT_PAGE = 'choose "Open an assignment" on the home page'


class NewerFormatError(OhHellError):
    """A later release wrote this, so it must be left as it is."""


def check_format(typed: object, newest: int, source: str = "") -> None:
    """Refuse a format that this release does not know. `source` names the file."""
    number, place = parse_number(typed, "a format number"), source and f"{source}: "
    if number > newest:
        raise NewerFormatError(
            f"{place}A newer release of ohhell-tutor wrote this, in format {number}; "
            f"this release reads format {newest}. Upgrade to open it."
        )
    if number < 1:
        raise OhHellError(f"{place}There is no format {number}. Write format = {newest}.")


@dataclass(frozen=True, slots=True)
class JsonFormat(Generic[_Shape]):
    """A stored document. `shape` is a dataclass of its keys; one that came later has a default."""

    kind: str
    version: int
    shape: type[_Shape]
    noun: str
    """What an error calls it."""
    advice: str = ""
    """What to do about a damaged one."""

    def write(self, value: _Shape, indent: int | None = None) -> str:
        """It is all ASCII, which no change of encoding can garble."""
        document = {"format": self.version, "kind": self.kind, **_parts(value)}
        return json.dumps(document, indent=indent, default=_parts) + "\n"

    def read(self, text: str, source: str) -> _Shape:
        """Read this format or an older one. `source` names the file in an error."""
        try:
            document = json.loads(text.lstrip("\ufeff"), object_pairs_hook=_each_once)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise self.damaged(source, f"It is cut short or changed at {place}.") from None
        except OhHellError as error:
            raise self.damaged(source, str(error)) from None
        except (ValueError, RecursionError):  # An integer of thousands of digits, or deep nesting.
            raise self.damaged(source, "It cannot be read.") from None
        if not isinstance(document, dict) or document.get("kind", self.kind) != self.kind:
            raise OhHellError(f"{source}: This is no {self.noun}.")
        if type(document.get("format")) is not int:
            raise self.damaged(source, 'The value of "format" is missing or changed.')
        check_format(document["format"], self.version, source)
        try:
            return structured(document, self.shape)
        except OhHellError as error:
            raise self.damaged(source, str(error)) from None

    def damaged(self, source: str, how: str) -> OhHellError:
        """The error for any fault in it, such as one that its shape cannot show."""
        return OhHellError(f"{source}: This {self.noun} is damaged. {how} {self.advice}".strip())


def structured(value: object, shape: type[_Shape]) -> _Shape:
    """A dataclass from what JSON gave. Nothing is coerced, and unknown keys are passed over."""
    import cattrs

    try:
        return _converter().structure(value, shape)
    except cattrs.BaseValidationError as errors:
        first = cattrs.transform_error(errors, format_exception=_cause)[0]
        cause, _, path = first.partition(" @ $")
        raise OhHellError(f'The value of "{path.lstrip(".")[:80]}" {cause}.') from None


def _parts(value: Any) -> dict[str, object]:
    return {each.name: getattr(value, each.name) for each in fields(value)}


def _cause(error: BaseException, _: object) -> str:
    if isinstance(error, OhHellError):
        return str(error)
    return "is missing" if isinstance(error, KeyError) else "has been changed"


def _each_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise OhHellError(f"{quoted(key)} is given twice.")
        table[key] = value
    return table


def _exactly(value: Any, wanted: type) -> Any:
    is_kind = type(value) is wanted or (wanted, type(value)) == (float, int)
    if not is_kind or (wanted is float and not isfinite(value)):  # Python's JSON reads NaN.
        raise OhHellError(f"should be {_WANTED[wanted]}")
    return value


@cache
def _converter() -> "Converter":
    """Left to itself, cattrs would take any value as text, and text as a list of letters."""
    from cattrs import Converter
    from cattrs.cols import list_structure_factory

    def is_list(shape: Any) -> bool:
        return get_origin(shape) in (list, frozenset) or ... in get_args(shape)

    def from_list(shape: Any) -> Callable[[Any, Any], Any]:
        items = list_structure_factory(shape, converter)
        return lambda value, _: get_origin(shape)(items(_exactly(value, list), shape))

    converter = Converter()
    for plain in (str, int, float, bool):
        converter.register_structure_hook(plain, _exactly)
    converter.register_structure_hook_factory(is_list, from_list)
    return converter


class _Kind(NamedTuple):
    mark: str
    name: str
    advice: str


# The first that fits is taken: a table holds a game, and an assignment holds puzzles.
_KINDS = {
    "room": _Kind(
        _JSON_KIND + "(?!record|results|game|assignment|score)",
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
