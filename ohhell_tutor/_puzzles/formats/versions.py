"""What users store: the one check on its version, and the one way between JSON and typed values."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args, get_origin

from ..._engine.errors import OhHellError, quoted
from ..._engine.notation import parse_number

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
    if type(value) is not wanted and (wanted, type(value)) != (float, int):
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
