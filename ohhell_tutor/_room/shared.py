"""Values that every session in a room can read and change, kept on disk if they must last."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Generic, TypeVar

from .._engine.cancelling import past_cancelling
from .._engine.errors import OhHellError
from .._puzzles.formats.text_files import draft_of, read_text, shown, stamp

DISK = "disk"
"""The topic of whether the room can save."""
KEEPS_TRYING = "The room keeps trying. Until it succeeds, a restart would lose what has changed."
_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True)
class Host:
    """What the server lends a room. The defaults suit one thread, and keep nothing."""

    folder: Path | None = None
    new_lock: Callable[[], AbstractContextManager[object]] = nullcontext
    announce: Callable[[str], None] = lambda _: None
    """Told each topic that has news."""
    complain: Callable[[str], None] = lambda _: None
    """Told what could not be read or saved."""
    keeps_copies: bool = True
    """Whether learners' records may be copied to the folder."""
    stored: list[Stored[Any]] = field(default_factory=list)
    """All that is kept in the folder."""

    @property
    def failure(self) -> str:
        """Why the room cannot save, or "" if it can."""
        return next(filter(None, (each.failure for each in self.stored)), "")

    def retry(self) -> bool:
        """Save whatever could not be saved before, and say whether that is all of it."""
        for each in self.stored:
            if each.failure or each.unsaved:
                each.retry()
        return not any(each.unsaved for each in self.stored)


class Shared(Generic[_Value]):
    """Values by key. Each is immutable, so reading takes no lock, and a change waits only for
    other changes to the same key.

    Every change is announced as `topic/key`. One that alters a value's `gist` is announced as
    `topic` too, so that a hundred pages are not redrawn for news that none of them shows.
    """

    def __init__(
        self, topic: str, host: Host, gist: Callable[[_Value], object] = lambda value: value
    ) -> None:
        self.topic, self._host, self._gist = topic, host, gist
        self._values: dict[str, _Value] = {}
        self._locks: dict[str, AbstractContextManager[object]] = {}

    def get(self, key: str) -> _Value | None:
        return self._values.get(key)

    def all(self) -> Mapping[str, _Value]:
        """A copy that no other thread will change."""
        return self._values.copy()

    def change(self, key: str, how: Callable[[_Value | None], _Value | None]) -> None:
        """Add, replace or remove a value."""
        with self._lock(key):
            known = self._values.get(key)
            self._catch_up(key)
            before = self._values.get(key)
            if (value := how(before)) is not before:
                past_cancelling()
                if value is None:
                    del self._values[key]
                else:
                    self._values[key] = value
                self._save(key)
        if value is known:
            return
        self._host.announce(f"{self.topic}/{key}")
        if known is None or value is None or self._gist(known) != self._gist(value):
            self._host.announce(self.topic)

    def remove(self, key: str) -> None:
        self.change(key, lambda _: None)

    def _lock(self, key: str) -> AbstractContextManager[object]:
        return self._locks.setdefault(key, self._host.new_lock())

    def _catch_up(self, key: str) -> None:
        """Nobody else can change these."""

    def _save(self, key: str) -> None:
        """These last only while the room runs."""


class Stored(Shared[_Value]):
    """Shared values with a private file each. `read` takes a file's text and its name.

    Another room may use the same folder. So a change starts from the file as it is now, and a
    file that has not been read is never replaced.
    """

    def __init__(
        self,
        topic: str,
        host: Host,
        write: Callable[[_Value], str],
        read: Callable[[str, str], _Value],
        gist: Callable[[_Value], object] = lambda value: value,
    ) -> None:
        super().__init__(topic, host, gist)
        self._folder, self._write, self._read = host.folder and host.folder / topic, write, read
        self._stamps: dict[str, object] = {}
        self.unsaved: set[str] = set()
        self.failure = ""
        host.stored.append(self)
        for file in sorted(self._folder.glob("[0-9a-f]*.json")) if self._folder else ():
            try:
                self._load(file)
            except (OhHellError, OSError) as error:
                host.complain(f"{error} The file is left as it is, and is not in use.")
        self.retry()

    def retry(self) -> None:
        """Find out whether the folder can be written, and save what is waiting."""
        if not (folder := self._folder):
            return None
        try:
            nearest = next(each for each in (folder, *folder.parents) if each.exists())
            with TemporaryFile(dir=nearest) as trial:
                trial.write(b"A full disk has room for an empty file.")
        except OSError as error:
            return self._report(error)
        for key in self.unsaved.copy():
            with self._lock(key):
                self._save(key)
        return self._report(None)

    def _load(self, file: Path) -> None:
        now = stamp(file)
        self._values[file.stem] = self._read(read_text(file), shown(file))
        self._stamps[file.stem] = now

    def _catch_up(self, key: str) -> None:
        if not self._folder or key in self.unsaved:
            return
        file = self._folder / f"{key}.json"
        with suppress(OhHellError, OSError):
            if (now := stamp(file)) == self._stamps.get(key):
                return
            if now:
                self._load(file)
            elif self._folder.is_dir():  # It was deleted, and has not merely been unplugged.
                del self._values[key], self._stamps[key]

    def _save(self, key: str) -> None:
        if not self._folder:
            return
        try:
            self._put(self._folder / f"{key}.json", self._values.get(key))
        except OSError as error:
            self.unsaved.add(key)
            self._report(error)
        else:
            self.unsaved.discard(key)

    def _put(self, file: Path, value: _Value | None) -> None:
        if value is None:
            self._spare(file)
            file.unlink(missing_ok=True)
        else:
            for folder in (file.parent.parent, file.parent):
                folder.mkdir(0o700, parents=True, exist_ok=True)
            with draft_of(file, 0o600) as draft:
                draft.write_text(self._write(value), "utf-8")
                self._spare(file)
        self._stamps[file.stem] = stamp(file)

    def _spare(self, file: Path) -> None:
        """Move aside a version that has not been read."""
        if stamp(file) not in (None, self._stamps.get(file.stem)):
            aside = file.rename(file.with_suffix(f".{secrets.token_hex(4)}.other"))
            self._host.complain(
                f"{shown(file)} was damaged, or another room changed it. "
                f"That version is kept as {aside.name}."
            )

    def _report(self, error: OSError | None) -> None:
        before = self._host.failure
        if error:
            self.failure = f"{shown(self._folder)} cannot be written ({error.strerror or error})."
        elif not self.unsaved:
            self.failure = ""
        if bool(before) != bool(now := self._host.failure):
            self._host.announce(DISK)
            self._host.complain(f"{now} {KEEPS_TRYING}" if now else "All is saved again.")
