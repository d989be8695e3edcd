"""The records folder: a file of attempts for each profile, its name, and who played last.

A file of attempts is only ever added to, and read back afterwards. So no write can harm an earlier
attempt, and processes need no lock: whatever one finds missing, it adds again.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import FileIO
from pathlib import Path

from ..._engine.errors import OhHellError
from ..._puzzles.formats.text_files import draft_of, likeliest_text, shown, stamp
from ..._text.words import counted
from ..profiles import is_profile_id, profile_key
from ..record import Record
from .kept import Kept, read_kept
from .record_format import SUFFIX, Reading, heading, read_copy, read_lines, write_lines

FORMAT = 2
PROFILE = "profile"
"""The kind of a kept profile, and the ending of its file."""
_PLAYING = "playing.txt"
_HEADING_BYTES = 2000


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
                self._write(file, json.dumps({"format": FORMAT, **profile._asdict()}))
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
