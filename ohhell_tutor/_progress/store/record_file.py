"""Records on disk, one file for each profile.

A file is only ever added to, and read back afterwards. So no write can harm an earlier attempt,
and processes need no lock: whatever one finds missing, it adds again.
"""

import os
import secrets
from contextlib import suppress
from functools import partial
from io import FileIO
from pathlib import Path

from ..._engine.errors import OhHellError
from ..._puzzles.formats.text_files import likeliest_text, shown
from ..._puzzles.formats.versions import NewerFormatError
from ..._text.words import counted
from ..record import Record
from .record_format import SUFFIX, Reading, heading, read_lines, write_lines

_TRIES = 5


class RecordFile:
    """One profile's file, which is headed by its first name for good."""

    def __init__(self, folder: Path, id: str, first_name: str) -> None:
        self.path = folder / f"{id}{SUFFIX}"
        self.record = Record(first_name)
        """What has been read from the disk so far."""
        self.report = ""
        """What was found damaged, and where it is kept."""
        self._saved = self.record  # What the file itself holds.
        self._seen = b""
        self._stamp: tuple[int, ...] | None = None

    def sync(self, record: Record) -> None:
        """Read what others have added, and add what the file lacks.

        If this raises an OSError or a NewerFormatError, nothing is lost and it can be tried again.
        """
        self._read()
        for _ in range(_TRIES):
            if not self._write(record):
                return
        raise OSError("the file does not keep what is written to it")

    def delete(self) -> None:
        """Remove the file, and any damaged copies of it."""
        try:
            for path in self.path.parent.glob(f"{self.path.stem}.*"):
                path.unlink(missing_ok=True)
        except OSError as error:
            message = f"The progress file could not be deleted ({error.strerror})."
            raise OhHellError(message) from None

    def _write(self, record: Record) -> bool:
        """Do what is left to do, and say whether there was anything."""
        # A damaged file is "mending" until what it held is safe, so a kill here is harmless.
        mending = sorted(self.path.parent.glob(f"{self.path.stem}.*.mending"))
        for path in mending:
            with suppress(FileNotFoundError):
                self._salvage(path)
        missing = record.merged(self.record).beyond(self._saved)
        is_behind = bool(missing or (self.record.profile and not self._seen))
        if is_behind:
            self._append(write_lines(missing))
            self._read()
        for path in mending:
            with suppress(FileNotFoundError):
                path.rename(path.with_suffix(".damaged"))
        return is_behind

    def _read(self) -> None:
        try:
            status = self.path.stat()
            stamp = (status.st_ino, status.st_size, status.st_mtime_ns)
            if stamp == self._stamp:
                return
            data = self.path.read_bytes()
        except FileNotFoundError:
            self._forget()
            return
        if not (self._seen.endswith(b"\n") and data.startswith(self._seen)):
            self._forget()
        reading = self._reading(data[len(self._seen) :])
        is_headless = bool(data) and not self._seen and reading.profile is None
        was_all = self._saved is self.record
        self._saved = self._saved.adding(*reading.attempts)
        self.record = self._saved if was_all else self.record.merged(self._saved)
        # Zeros mean a crash or UTF-16, and lines cannot be added to either.
        if reading.damaged or is_headless or data.find(b"\0", len(self._seen)) >= 0:
            with suppress(FileNotFoundError):
                self.path.rename(self.path.with_suffix(f".{secrets.token_hex(4)}.mending"))
            self._forget()
        else:
            self._seen, self._stamp = data, stamp

    def _forget(self) -> None:
        self._seen, self._stamp = b"", None
        if self._saved.attempts:
            self._saved = Record(self.record.profile)

    def _reading(self, data: bytes) -> Reading:
        """Another learner's attempts count as damage, and are not taken."""
        try:
            reading = read_lines(likeliest_text(data).text, shown(self.path))
        except NewerFormatError:
            raise
        except OhHellError:
            return Reading(None, [], [1])
        return reading if reading.is_of(self.record.profile) else Reading(None, [], [1])

    def _salvage(self, path: Path) -> None:
        reading = self._reading(path.read_bytes())
        self.record = self.record.adding(*reading.attempts)
        goes = Record("", reading.attempts).goes
        self.report = (
            f"Your progress file was damaged, and {counted(goes, 'attempt')} "
            f"could be read from it. It is kept as {shown(path.with_suffix('.damaged'))}."
        )

    def _append(self, lines: str) -> None:
        if not self._seen.endswith(b"\n"):
            lines = ("\n" if self._seen else heading(self.record.profile)) + lines
        data = lines.encode()
        with open_private(self.path) as file:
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


def open_private(path: Path) -> FileIO:
    """Open a file to add to. A new one, and a new folder, are for this account alone."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    return FileIO(path, "ab", opener=partial(os.open, mode=0o600))
