"""A record as text, and the records folder: each profile's file and name, and who played last.

The text is a heading, then one attempt to a line, so that damage stays where it is. A file of
attempts is only ever added to, and read back afterwards. So no write can harm an earlier attempt,
and processes need no lock: whatever one finds missing, it adds again.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from functools import partial
from io import FileIO
from itertools import chain, pairwise, repeat
from pathlib import Path
from typing import Any, NamedTuple

from ..._engine.errors import OhHellError, quoted
from ..._puzzles.formats.text_files import decode, draft_of, likeliest_text, shown, stamp
from ..._puzzles.formats.versions import NewerFormatError, check_format, check_kind
from ..._text.words import counted
from ..record import GUEST, Attempt, Record, is_profile_id, profile_key, read_name
from .kept import Kept, read_kept

FORMAT = 2
"""Format 2 adds the entries of `rounds.py`. A file that is added to keeps its heading."""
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
FOLDER_FORMAT = 2
PROFILE = "profile"
"""The kind of a kept profile, and the ending of its file."""
_PLAYING = "playing.txt"
_HEADING_BYTES = 2000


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


class RecordFile:
    """One profile's file, which is headed by its first name for good.

    After an OSError or a NewerFormatError, nothing is lost and the call can be made again.
    """

    def __init__(self, folder: Path, id: str, first_name: str) -> None:
        self.path = folder / f"{id}{SUFFIX}"
        self.report = ""
        """What was found damaged, and where it is kept."""
        self._name = first_name
        self._mending: list[Path] = []  # Damaged files whose attempts may be nowhere else yet.
        self._held, self._seen = Record(first_name), b""
        self._stamp: object = None

    def read(self) -> Iterator[Record]:
        """What the file holds, if it has changed, and then what is left of any damaged one."""
        try:
            yield from self._changed()
        except FileNotFoundError:
            self._forget()
        self._mending = sorted(self.path.parent.glob(f"{self.path.stem}.*.mending"))
        for path in self._mending:
            with suppress(FileNotFoundError):
                salvage = Record(self._name, self._reading(path.read_bytes()).attempts)
                self.report = (
                    f"Your progress file was damaged, and {counted(salvage.goes, 'attempt')} "
                    f"could be read from it. It is kept as {shown(path.with_suffix('.damaged'))}."
                )
                yield salvage

    def write(self, record: Record) -> bool:
        """Add what the file lacked when it was read, and say whether there was anything."""
        if (missing := record.beyond(self._held)) or (self._name and not self._seen):
            self._append(write_lines(missing))
            return True
        for path in self._mending:  # Only now is all that it held safe, so a kill is harmless.
            with suppress(FileNotFoundError):
                path.rename(path.with_suffix(".damaged"))
        return False

    def delete(self) -> None:
        """Remove the file, and any damaged copies of it."""
        try:
            for path in self.path.parent.glob(f"{self.path.stem}.*"):
                path.unlink(missing_ok=True)
        except OSError as error:
            message = f"The progress file could not be deleted ({error.strerror})."
            raise OhHellError(message) from None

    def _changed(self) -> Iterator[Record]:
        if (now := stamp(self.path)) == self._stamp and now:
            return
        data = self.path.read_bytes()
        if not (self._seen.endswith(b"\n") and data.startswith(self._seen)):
            self._forget()
        lines = self._reading(data[len(self._seen) :])
        is_headless = bool(data) and not self._seen and lines.profile is None
        self._held = self._held.adding(*lines.attempts)
        yield self._held
        # Zeros mean a crash or UTF-16, and lines cannot be added to either.
        if lines.damaged or is_headless or data.find(b"\0", len(self._seen)) >= 0:
            self.path.rename(self.path.with_suffix(f".{os.urandom(4).hex()}.mending"))
            self._forget()
        else:
            self._seen, self._stamp = data, now

    def _forget(self) -> None:
        self._held, self._seen, self._stamp = Record(self._name), b"", None

    def _reading(self, data: bytes) -> Reading:
        return read_copy(likeliest_text(data).text, shown(self.path), self._name)

    def _append(self, lines: str) -> None:
        if not self._seen.endswith(b"\n"):
            lines = ("\n" if self._seen else heading(self._name)) + lines
        data = lines.encode()
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with FileIO(self.path, "ab", opener=partial(os.open, mode=0o600)) as file:
            size, written = file.tell(), 0
            try:
                while written < len(data):
                    written += file.write(data[written:])
            except OSError:
                # The disk is full. Take back half a line, unless another process has added more.
                if written and os.fstat(file.fileno()).st_size == size + written:
                    file.truncate(size)
                raise
            os.fsync(file.fileno())


class ProfileFiles:
    """Beside each record, `ID.profile` has its name, or says that it was deleted.

    Whatever cannot be written here is in the browser too, and is tried again at the next click.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        with suppress(OSError):
            path.chmod(0o700)

    def exchange(self, profiles: Iterable[Kept]) -> list[Kept]:
        """Store whichever of these are later than the folder's, and give what it held."""
        held = {each.key: each for each in self._held()}
        for profile in profiles:
            if is_profile_id(profile.id) and profile.outdates(held.get(profile.key)):
                file = self._path / f"{profile.id}.{PROFILE}"
                self._write(file, json.dumps({"format": FOLDER_FORMAT, **profile._asdict()}))
        return list(held.values())

    def last_playing(self) -> str:
        """The name of whoever was chosen last, or else the guest's."""
        return _name_in(self._path / _PLAYING) or ""

    def note_playing(self, name: str) -> None:
        """Remember a choice."""
        self._write(self._path / _PLAYING, heading(name))

    def _held(self) -> Iterator[Kept]:
        """Until it is renamed or deleted, a record's own heading is all that a profile needs."""
        with suppress(OSError):
            for file in self._path.glob(f"*{SUFFIX}"):
                if (name := _name_in(file)) and file.stem.startswith(profile_key(name)):
                    yield Kept(f"{PROFILE}/{file.stem}", name, about={"first": name}, version=1)
            for file in self._path.glob(f"*.{PROFILE}"):
                with suppress(OSError, ValueError, RecursionError):
                    profile = read_kept(json.loads(file.read_bytes()))
                    if profile and profile.id == file.stem:
                        yield profile

    def _write(self, file: Path, text: str) -> None:
        with suppress(OSError):
            self._path.mkdir(0o700, parents=True, exist_ok=True)
            with draft_of(file, 0o600) as draft:
                draft.write_bytes(text.encode())


def _name_in(file: Path) -> str | None:
    with suppress(OSError, OhHellError), file.open("rb") as stream:
        top = likeliest_text(stream.read(_HEADING_BYTES)).text.lstrip().partition("\n")[0]
        return read_lines(top, "").profile
    return None
