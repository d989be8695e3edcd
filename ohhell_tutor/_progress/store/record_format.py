"""A record as text: a heading, then one attempt to a line, so that damage stays where it is."""

import json
import re
from collections.abc import Iterable, Set
from contextlib import suppress
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple

from ..._engine.errors import OhHellError, quoted
from ..._puzzles.formats.file_kinds import check_kind
from ..._puzzles.formats.text_files import decode
from ..._puzzles.formats.versions import NewerFormatError, check_format
from ..profiles import GUEST, profile_key, read_name
from ..record import Attempt, Record

FORMAT = 1
SUFFIX = ".jsonl"
_KIND = "ohhell-tutor record"
END_OF_TIME = 32_000_000_000  # Later dates cannot be shown on every system.
_LINES_AT_ONCE = 200
_ENOUGH_TO_REFUSE = 10_000
_TEXT, _LIST = {str}, {list}
_TYPES: tuple[Set[object], ...] = (
    *(_TEXT, {int, float}, _TEXT, _TEXT, _TEXT, _TEXT),
    *(_LIST, {int}, {int, type(None)}, _LIST, _TEXT),
)
_compact = json.JSONEncoder(separators=(",", ":")).encode


class Reading(NamedTuple):
    """What could be read of a text."""

    profile: str | None
    """None if it has no heading."""
    attempts: list[Attempt]
    damaged: list[int]
    """The numbers of the lines that could not be read."""


def heading(profile: str) -> str:
    """A record's first line."""
    return json.dumps({"format": FORMAT, "kind": _KIND, "profile": profile}) + "\n"


def write_lines(attempts: Iterable[Attempt]) -> str:
    """One line for each attempt. It is all ASCII, which no change of encoding can garble."""
    return "".join([_compact(attempt) + "\n" for attempt in attempts])


def write_record(record: Record) -> str:
    """A whole record as the text of one file."""
    return heading(record.profile) + write_lines(record.attempts)


def read_record(data: bytes, source: str) -> tuple[Record, str]:
    """Open a file that a learner has chosen. The text says what was damaged, if anything."""
    text = decode(data, source, may_be_damaged=True)
    reading = read_lines(text if _KIND in text else text[:_ENOUGH_TO_REFUSE], source)
    if reading.profile is None:
        check_kind(text, source, "progress")
        if reading.attempts:
            raise OhHellError(
                f"{source}: The line that says whose progress this is has been lost or changed. "
                f"Put it back at the top, with their name: {heading('NAME').strip()}"
            )
        raise OhHellError(
            f"{source}: This is not a progress file. "
            f'Choose the {SUFFIX} file that "Download my progress" saved.'
        )
    record = Record(reading.profile, reading.attempts)
    if len(lost := reading.damaged) > 1:
        return record, f"{len(lost)} lines could not be read, starting at line {lost[0]}."
    return record, f"Line {lost[0]} could not be read." if lost else ""


def read_copy(text: str, source: str, profile: str) -> Reading:
    """Read what was stored for a learner. Another's attempts count as damage, and are not taken."""
    try:
        reading = read_lines(text, source)
        if reading.profile is None or profile_key(reading.profile) == profile_key(profile):
            return reading
    except NewerFormatError:
        raise
    except OhHellError:
        pass
    return Reading(None, [], [1])


def read_lines(text: str, source: str) -> Reading:
    """Read every line that can be read. Only a newer format or a mix of learners is refused."""
    newer = re.match(r'\s*\{\s*"format"\s*:\s*(\d{1,9})', text)
    if newer and _KIND in text[:1000]:
        check_format(newer[1], FORMAT, source)
    names: dict[str, str] = {}
    attempts: list[Attempt] = []
    damaged = []
    text = re.sub(r"\0+", "\n\0\n", text)  # A crash can leave zeros before a sound line.
    lines = (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")
    # Sound lines are read many at a time, which is several times quicker. The heading and
    # the empty last line each stand alone, so as not to slow their neighbours.
    cuts = sorted({0, *range(1, len(lines), _LINES_AT_ONCE), len(lines) - 1, len(lines)})
    for start, end in pairwise(cuts):
        some = lines[start:end]
        found = read_rows(_json(f"[{','.join(some)}]"))
        if len(found) == len(some):
            attempts += found
            continue
        for number, line in enumerate(some, start + 1):
            value = _json(line.strip().removesuffix(","))
            if found := read_rows([value]):
                attempts += found
            elif (name := _name(value, source)) is not None:
                names.setdefault(profile_key(name), name)
            elif line.strip():
                damaged.append(number)
    if len(names) > 1:
        one, other, *_ = (quoted(name or GUEST) for name in names.values())
        raise OhHellError(f"{source}: This mixes {one} with {other}. Use one file for each.")
    return Reading(next(iter(names.values()), None), attempts, damaged)


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def read_rows(rows: Any) -> list[Attempt]:
    """All of these rows, or none if any is unsound."""
    if not rows or set(map(type, rows)) != _LIST or set(map(len, rows)) != {len(_TYPES)}:
        return []
    columns: list[Any] = list(zip(*rows, strict=True))
    if not all(set(map(type, each)) <= types for each, types in zip(columns, _TYPES, strict=True)):
        return []
    _, times, _, _, _, _, choices, _, ratings, themes, _ = columns
    if not (
        set(map(type, chain(*choices, *themes))) <= _TEXT
        and all(0 <= time < END_OF_TIME for time in times)
        and all(abs(rating or 0) < 2**63 for rating in set(ratings))
    ):
        return []
    columns[6], columns[9] = map(tuple, choices), map(tuple, themes)
    return list(map(tuple.__new__, repeat(Attempt), zip(*columns, strict=True)))


def _name(value: object, source: str) -> str | None:
    match value:
        case {"format": int(version), "kind": kind, **rest} if kind == _KIND:
            check_format(version, FORMAT, source)
            if isinstance(name := rest.get("profile"), str):
                with suppress(OhHellError):
                    return read_name(name or GUEST)
    return None
