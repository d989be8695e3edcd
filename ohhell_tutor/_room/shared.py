"""Values that every session in a room can read and change, kept on disk if they must last."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from .._engine.errors import OhHellError
from .._puzzles.formats.text_files import read_text, shown

_Value = TypeVar("_Value")


def _ignore(_text: str) -> None:
    """Nobody is listening."""


@dataclass(frozen=True, slots=True)
class Host:
    """What the server lends a room. The defaults suit one thread, and keep nothing."""

    folder: Path | None = None
    new_lock: Callable[[], AbstractContextManager[object]] = nullcontext
    announce: Callable[[str], None] = _ignore
    """Told each topic that has news."""
    complain: Callable[[str], None] = _ignore
    """Told what could not be read or saved."""
    defer: Callable[[Callable[[], None]], None] = operator.call
    """Given work that nobody need wait for."""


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
        """The value as it stands."""
        return self._values.get(key)

    def all(self) -> Mapping[str, _Value]:
        """A copy that no other thread will change."""
        return self._values.copy()

    def change(self, key: str, how: Callable[[_Value | None], _Value | None]) -> None:
        """Add, replace or remove a value."""
        with self._locks.setdefault(key, self._host.new_lock()):
            before = self._values.get(key)
            if (value := how(before)) is before:
                return
            if value is None:
                del self._values[key]
            else:
                self._values[key] = value
            self._save(key, value)
        self._host.announce(f"{self.topic}/{key}")
        if before is None or value is None or self._gist(before) != self._gist(value):
            self._host.announce(self.topic)

    def remove(self, key: str) -> None:
        """Forget a value."""
        self.change(key, lambda _: None)

    def _save(self, key: str, value: _Value | None) -> None:
        """These last only while the room runs."""


class Stored(Shared[_Value]):
    """Shared values with a file each. `read` takes a file's text and its name."""

    def __init__(
        self,
        topic: str,
        host: Host,
        write: Callable[[_Value], str],
        read: Callable[[str, str], _Value],
        gist: Callable[[_Value], object] = lambda value: value,
    ) -> None:
        super().__init__(topic, host, gist)
        self._folder, self._write = host.folder and host.folder / topic, write
        self._is_failing = False
        for file in sorted(self._folder.glob("[0-9a-f]*.json")) if self._folder else ():
            try:
                self._values[file.stem] = read(read_text(file), shown(file))
            except OhHellError as error:
                host.complain(f"{error} The file is left as it is, and is not in use.")

    def _save(self, key: str, value: _Value | None) -> None:
        if not (folder := self._folder):
            return
        file = folder / f"{key}.json"
        try:
            if value is None:
                file.unlink(missing_ok=True)
                return
            folder.mkdir(0o700, parents=True, exist_ok=True)
            draft = file.with_suffix(".part")
            draft.write_text(self._write(value), "utf-8")
            draft.replace(file)
            self._is_failing = False
        except OSError as error:
            if not self._is_failing:
                self._host.complain(
                    f"{shown(folder)} cannot be written ({error.strerror or error}). "
                    "The room goes on, but a restart would lose what has changed."
                )
            self._is_failing = True
