"""Keep every profile's record in step with its file and with the browser's copy."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..._engine.errors import OhHellError
from ..._puzzles.formats.text_files import shown, typed_path
from ..._puzzles.formats.versions import NewerFormatError
from ..profiles import GUEST, profile_key, read_name
from ..record import Attempt, Record
from .browser_copy import BrowserCopy, Changes
from .record_file import RecordFile, last_playing, note_playing, profiles_in

_NAMED = "profile/"  # The browser has such a key for each profile, ending in its name.


class _Profile:
    def __init__(self, folder: Path | None, name: str) -> None:
        self.record = Record(name)
        self.file = RecordFile(folder, name) if folder else None
        self.copy = BrowserCopy(name)
        self.failure = ""

    def sync(self) -> None:
        if not self.file:
            return
        try:
            self.file.sync(self.record)
            self.failure = ""
        except NewerFormatError as error:
            self.failure = f"{error} It is left as it is, and new work stays in this browser."
        except OSError as error:
            self.failure = (
                f"{self.record.profile or GUEST}'s progress could not be saved in "
                f"{shown(self.file.path.parent)} ({error.strerror or error}). "
                "The tutor will keep trying."
            )
        self.record = self.record.merged(self.file.record)


class Store:
    """The records of those who use one browser. With no folder, only the browser keeps them."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._unsent: list[Changes] = []
        self._open: dict[str, _Profile] = {}
        self._in_browser: list[str] = []
        self._playing = self._profile(last_playing(folder) if folder else "")

    @property
    def record(self) -> Record:
        """That of whoever is playing."""
        return self._playing.record

    @property
    def file(self) -> Path | None:
        """Where that record is saved."""
        return self._playing.file.path if self._playing.file else None

    @property
    def is_behind(self) -> bool:
        """Whether a save has failed and not yet succeeded."""
        return any(profile.failure for profile in self._open.values())

    def warning(self) -> str:
        """Whatever the learner should be told about saving. Usually nothing."""
        file, failures = self._playing.file, [each.failure for each in self._open.values()]
        reports = [*failures, file.report if file else "", self._playing.copy.report]
        return " ".join(filter(None, reports))

    def profiles(self) -> tuple[str, ...]:
        """Every known name in order, with the guest's empty one first."""
        in_use = [profile.record.profile for profile in self._open.values()]
        on_disk = profiles_in(self.folder) if self.folder else []
        names = {profile_key(name): name for name in ("", *self._in_browser, *on_disk, *in_use)}
        return tuple(sorted(names.values(), key=str.casefold))

    def refresh(self) -> None:
        """Read what other tabs have saved, and try any failed save again."""
        for profile in self._open.values():
            if profile.failure or profile is self._playing:
                profile.sync()

    def choose(self, name: str) -> None:
        """Say who is playing. A new name starts a profile."""
        before, self._playing = self._playing, self._profile(name)
        if self.folder and self._playing is not before:
            note_playing(self.folder, self.record.profile)

    def add(self, *attempts: Attempt) -> None:
        """Add to the record of whoever is playing."""
        if attempts:
            self.save(self.record.adding(*attempts))

    def save(self, record: Record) -> None:
        """Add a record's attempts to its profile, which is then playing."""
        self.choose(record.profile)
        profile, before = self._playing, self.record
        profile.record = before.merged(record)
        if changes := profile.copy.additions(before, profile.record):
            self._unsent.append(changes)
        profile.sync()

    def rename(self, name: str) -> None:
        """Give whoever is playing another name, which nobody else may have."""
        old, renamed = self._playing, Record(name, self.record.attempts)
        if profile_key(name) == profile_key(old.record.profile):
            old.record = renamed
            self._forget_spellings(name)
            if old.file:
                old.file.retitle(renamed)
            return
        self.save(renamed)
        if not self._playing.failure:  # Or else the old file is the only one.
            self._erase(old)

    def delete(self) -> None:
        """Erase the record of whoever is playing. The guest plays next."""
        self._erase(self._playing)
        self.choose("")

    def for_browser(self) -> list[Changes]:
        """What the browser's copy must be told, in order. Each change is given once."""
        unsent, self._unsent = self._unsent, []
        return unsent

    def meet(self, keys: Collection[str]) -> list[str]:
        """Learn what the browser holds, and give the keys that are worth reading."""
        self._in_browser = []
        for key in keys:
            if key.startswith(_NAMED):
                with suppress(OhHellError):
                    self._in_browser.append(read_name(key.removeprefix(_NAMED)))
        self.refresh()
        return self._playing.copy.wanted(self.record, keys)

    def take(self, texts: Mapping[str, str]) -> None:
        """Merge the batches that the browser was asked for."""
        self._playing.record = self._playing.copy.read(self.record, texts)
        self._playing.sync()

    def tidy(self, keys: Collection[str]) -> None:
        """Have the browser's copy made whole and compact."""
        changes = self._playing.copy.tidied(self.record, keys)
        if self.record.profile and (named := _NAMED + self.record.profile) not in keys:
            changes["put"][named] = ""
        self._unsent.append(changes)

    def _erase(self, profile: _Profile) -> None:
        name = profile.record.profile
        if profile.file:
            profile.file.delete()
        del self._open[profile_key(name)]
        self._unsent.append(profile.copy.erased())
        self._forget_spellings(name)

    def _forget_spellings(self, name: str) -> None:
        gone = {
            name,
            *(each for each in self._in_browser if profile_key(each) == profile_key(name)),
        }
        self._in_browser = [each for each in self._in_browser if each not in gone]
        self._unsent.append({"put": {}, "drop": [_NAMED + each for each in gone], "needs": []})

    def _profile(self, name: str) -> _Profile:
        key = profile_key(name)
        if key not in self._open:
            spelling = next((each for each in self.profiles() if profile_key(each) == key), name)
            self._open[key] = _Profile(self.folder, spelling)
            self._open[key].sync()
        return self._open[key]


def home_folder() -> Path:
    """Where the tutor keeps its own files."""
    if chosen := os.environ.get("OHHELL_TUTOR_HOME"):
        return typed_path(chosen).absolute()
    from platformdirs import user_data_path

    return user_data_path("ohhell-tutor", appauthor=False)


def records_folder() -> Path | None:
    """Where records are saved. A dashboard that a class shares has no such place."""
    if os.environ.get("OHHELL_TUTOR_SHARED", "").strip().lower() not in ("", "0", "false", "no"):
        return None
    return home_folder() / "records"


@cache
def store_of(folder: Path | None) -> Store:
    """The one store that all the widgets of a notebook share."""
    return Store(folder)
