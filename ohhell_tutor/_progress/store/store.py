"""All that those who use one browser keep: their profiles, their records and their things."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import TypedDict

from ..._configuration import configuration
from ..._engine.errors import OhHellError, quoted
from ..._engine.notation import check_player_name
from ..._engine.position import Position
from ..._puzzles.formats.text_files import shown, typed_path
from ..._puzzles.formats.versions import NewerFormatError
from ..._text.words import counted, listed
from ..grader import Grader
from ..record import GUEST, Attempt, Record, is_profile_id, profile_key, read_name
from ..rounds import rounds_of
from .kept import Kept, KeptThings
from .record_files import PROFILE, ProfileFiles, RecordFile, heading, read_copy, write_lines

BATCH = 500
_TRIES = 5
_SOURCE = "Some progress kept in this browser"
_DELETED = "The profile that this tab was using has been deleted. You are now playing as Guest."


class Changes(TypedDict):
    """One transaction. The browser drops nothing unless it then holds every key in `needs`."""

    put: dict[str, str]
    drop: list[str]
    needs: list[str]


class Log:
    """One profile's log of attempts, which is in charge wherever the tutor runs.

    Its id outlasts a change of name, and is never used again. Its file and the browser's batches
    are copies. Whatever one holds is imported into the log, and whatever it then lacks is written
    to it. No copy is ever compared with another.

    A batch is stored under a digest of its ids. So two tabs never write different things under one
    key, and a list of keys is enough to show that the browser has nothing new.
    """

    def __init__(self, folder: Path | None, id: str, first_name: str, name: str) -> None:
        self.id, self.record = id, Record(name)
        self.file = RecordFile(folder, id, first_name) if folder else None
        self.failure = ""
        """Why the file is behind, if it is."""
        self.report = ""
        """What the browser holds that could not be read."""
        self.grader = Grader()
        self._prefix, self._first_name = _prefix(id), first_name
        self._known: set[str] = set()  # Batches whose every attempt is in the record.
        self._damaged: dict[str, str] = {}
        self.sync()

    @property
    def name(self) -> str:
        """It is empty for the guest."""
        return self.record.profile

    def add(self, record: Record) -> list[Changes]:
        """Import a record's attempts, and give the browser just those that are new."""
        before, self.record = self.record, self.record.merged(record)
        batches = self._cut(self.record.beyond(before))
        self.sync()
        return [{"put": self._texts(batches), "drop": [], "needs": []}] if batches else []

    def sync(self) -> None:
        """Import what others have added to the file, and add what it lacks."""
        if not self.file:
            return
        self.failure = ""
        try:
            for _ in range(_TRIES):
                for found in self.file.read():
                    self.record = self.record.merged(found)
                if not self.file.write(self.record):
                    return
            raise OSError("the file does not keep what is written to it")
        except NewerFormatError as error:
            self.failure = f"{error} It is left as it is, and new work stays in this browser."
        except OSError as error:
            self.failure = (
                f"{self.name or GUEST}'s progress could not be saved in "
                f"{shown(self.file.path.parent)} ({error.strerror or error}). "
                "The tutor will keep trying."
            )

    def wanted(self, keys: Collection[str]) -> list[str]:
        """Which of the browser's keys may hold something that the log lacks."""
        self._cut(self.record.attempts)
        return [key for key in keys if key.startswith(self._prefix) and key not in self._known]

    def take(self, texts: Mapping[str, str]) -> None:
        """Import the batches that the browser was asked for."""
        attempts = []
        for key, text in texts.items():
            if not key.startswith(self._prefix):
                continue
            try:
                reading = read_copy(text, _SOURCE, self._first_name)
            except NewerFormatError as error:
                self.report = str(error)
                continue
            attempts += reading.attempts
            if reading.damaged or not reading.attempts:
                self._damaged[key] = text
                self.report = f"{_SOURCE} was damaged. It is set aside, and the rest is in use."
            self._known.add(key)
        self.record = self.record.adding(*attempts)
        self.sync()

    def tidied(self, keys: Collection[str]) -> Changes:
        """Fill the browser's gaps, and replace small or overlapping batches with full ones."""
        batches = self._cut(self.record.attempts)
        damaged, self._damaged = self._damaged, {}
        sound = set(keys) - damaged.keys()
        put = self._texts({key: batch for key, batch in batches.items() if key not in sound})
        put |= {f"damaged/{key}": text for key, text in damaged.items()}
        drop = [key for key in keys if key in self._known and key not in batches]
        return {"put": put, "drop": drop, "needs": list(batches)}

    def erase(self) -> Changes:
        """Delete the file, and have the browser drop every batch that has been read or written."""
        if self.file:
            self.file.delete()
        return {"put": {}, "drop": sorted(self._known), "needs": []}

    def _cut(self, attempts: Sequence[Attempt]) -> dict[str, Sequence[Attempt]]:
        """Some of the log's attempts as batches, whose keys are known from now on."""
        runs = (attempts[start : start + BATCH] for start in range(0, len(attempts), BATCH))
        batches = {self._prefix + _digest(run): run for run in runs}
        self._known.update(batches)
        return batches

    def _texts(self, batches: Mapping[str, Sequence[Attempt]]) -> dict[str, str]:
        top = heading(self._first_name)
        return {key: top + write_lines(batch) for key, batch in batches.items()}


def _prefix(id: str) -> str:
    return f"attempts/{id}/"


def _digest(batch: Sequence[Attempt]) -> str:
    ids = "\n".join([attempt.id for attempt in batch])
    return sha256(ids.encode(errors="surrogatepass")).hexdigest()[:24]


class Store:
    """With no folder, only the browser keeps the profiles and their records."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self.kept = KeptThings()
        self.notice = ""
        """What the learner should be told, once, of a change that was made elsewhere."""
        self._disk = ProfileFiles(folder) if folder else None
        self._unsent: list[Changes] = []
        self._open: dict[str, Log] = {}
        self._share_profiles()
        last = self._disk.last_playing() if self._disk else ""
        self.profile = self._opened(self._id_of(last) or self._guests_id())
        """The log of whoever is playing."""

    @property
    def record(self) -> Record:
        """That of whoever is playing."""
        return self.profile.record

    @property
    def file(self) -> Path | None:
        """Where that record is saved."""
        return self.profile.file.path if self.profile.file else None

    @property
    def is_behind(self) -> bool:
        """Whether a save has failed and not yet succeeded."""
        return any(profile.failure for profile in self._open.values())

    def warning(self) -> str:
        """Whatever the learner should be told about saving. Usually nothing."""
        file, failures = self.profile.file, [each.failure for each in self._open.values()]
        reports = [*failures, file.report if file else "", self.profile.report]
        return " ".join(filter(None, reports))

    def profiles(self) -> tuple[str, ...]:
        """Every name in order, with the guest's empty one first."""
        return "", *sorted({each.text for each in self._named()}, key=str.casefold)

    def record_of(self, name: str | None) -> Record:
        """A profile's, up to date, without choosing it. None is whoever is playing."""
        self.refresh()
        if name is None:
            return self.record
        name = read_name(check_player_name(name or GUEST))
        if not (id := self._id_of(name) if name else self._guests_id()):
            names = listed((each or GUEST for each in self.profiles()), "or")
            raise OhHellError(f"There is no profile {quoted(name)} here. Choose {names}.")
        (log := self._opened(id)).sync()
        return log.record

    def own(self, kind: str) -> list[Kept]:
        """The things of a kind that whoever is playing may use, with the last saved first."""
        return self.kept.all(kind, self.profile.id)

    def refresh(self) -> None:
        """Take in what other tabs have done, and try any failed save again."""
        self._share_profiles()
        for thing in self.kept.versions(PROFILE):
            if not thing.text:
                self._forget(thing.id)
            elif (profile := self._open.get(thing.id)) and profile.name != thing.text:
                profile.record = Record(thing.text, profile.record.attempts)
        if self.profile.id not in self._open:
            self.profile, self.notice = self._opened(self._guests_id()), _DELETED
        for profile in self._open.values():
            if profile.failure or profile is self.profile:
                profile.sync()

    def choose(self, name: str) -> None:
        """Say who is playing. A new name starts a profile."""
        self._share_profiles()
        if not (id := self._id_of(name) if name else self._guests_id()):
            id = self._unused_id(name)
            self._name(id, name)
        self._play_as(id)

    def resume(self, learner: str) -> None:
        """Go back to a tab's learner, by their id. A database of version 2 has their name."""
        if learner == self.profile.id:
            return
        self._share_profiles()
        thing = self.kept.get(f"{PROFILE}/{learner}")
        if not is_profile_id(learner):
            with suppress(OhHellError):
                self.choose(read_name(learner or GUEST))
        elif thing and thing.text:
            self._play_as(learner)
        else:
            self.choose("")
            self.notice = _DELETED if thing else self.notice

    def add(self, *attempts: Attempt) -> None:
        """Add to the record of whoever is playing."""
        if attempts:
            self.save(self.record.adding(*attempts))

    def save(self, record: Record, *, bringing: bool = False) -> None:
        """Add a record's attempts to its profile, which then plays. The games may come too."""
        things = self.kept.owned_by(self.profile.id) if bringing else ()
        if record.profile != self.profile.name:
            self.choose(record.profile)
        for thing in things:
            self.kept.put(thing.next(thing.time, owner=self.profile.id))
        self._unsent += self.profile.add(record)

    def rename(self, name: str) -> None:
        """Give whoever is playing another name, which nobody else may have."""
        if thing := self.kept.get(f"{PROFILE}/{self.profile.id}"):
            self.kept.put(thing.next(0, text=name))
            self.refresh()
            self._note_playing()

    def delete(self) -> None:
        """Erase whoever is playing, with all that they own. The guest plays next."""
        key = f"{PROFILE}/{self.profile.id}"
        self._unsent.append(self.profile.erase())
        self.kept.put((self.kept.get(key) or Kept(key)).deleted())
        self.refresh()
        self._note_playing()
        self.notice = ""

    def for_browser(self) -> list[Changes]:
        """What the browser's copy of the records must be told, in order. Each is given once."""
        unsent, self._unsent = self._unsent, []
        return unsent

    def meet(self, keys: Collection[str]) -> list[str]:
        """Learn what the browser holds, and give the keys that are worth reading."""
        for key in _listed(keys):
            with suppress(OhHellError):
                name = read_name(key.partition("/")[2])
                if name and not self.kept.get(f"{PROFILE}/{profile_key(name)}"):
                    self._name(profile_key(name), name)
        self.refresh()
        return self.profile.wanted(keys)

    def tidy(self, keys: Collection[str]) -> None:
        """Have the browser's copy made whole and compact, and rid of the deleted."""
        changes = self.profile.tidied(keys)
        changes["drop"] += _listed(keys)
        for thing in self.kept.versions(PROFILE):
            if not thing.text:  # Its damaged batches have the prefix too, further in.
                changes["drop"] += [key for key in keys if _prefix(thing.id) in key]
        self._unsent.append(changes)

    def _share_profiles(self) -> None:
        """The folder has the profiles too, for other browsers."""
        if self._disk:
            self.kept.learn(self._disk.exchange(self.kept.versions(PROFILE)))

    def _name(self, id: str, name: str) -> None:
        self.kept.put(Kept(f"{PROFILE}/{id}", name, about={"first": name}, version=1))
        self._share_profiles()

    def _named(self) -> list[Kept]:
        """An id comes from the browser, and names a file."""
        return [each for each in self.kept.all(PROFILE) if is_profile_id(each.id)]

    def _id_of(self, name: str) -> str | None:
        key = profile_key(name)
        return next((each.id for each in self._named() if profile_key(each.text) == key), None)

    def _guests_id(self) -> str:
        """The guest has no name to keep, so is stored only on being deleted."""
        return self._unused_id("")

    def _unused_id(self, name: str) -> str:
        """It is made from the name, so two tabs that add one name at once add one profile."""
        ids = (profile_key(name) + (f"-{number}" if number > 1 else "") for number in count(1))
        return next(id for id in ids if not self.kept.get(f"{PROFILE}/{id}"))

    def _play_as(self, id: str) -> None:
        if id != self.profile.id:
            self.profile = self._opened(id)
            self._note_playing()

    def _note_playing(self) -> None:
        if self._disk:
            self._disk.note_playing(self.profile.name)

    def _opened(self, id: str) -> Log:
        if id not in self._open:
            thing = self.kept.get(f"{PROFILE}/{id}") or Kept("")
            self._open[id] = Log(self._folder, id, str(thing.about.get("first", "")), thing.text)
        return self._open[id]

    def _forget(self, id: str) -> None:
        self._open.pop(id, None)
        for thing in self.kept.owned_by(id):
            self.kept.put(thing.deleted())


def _listed(keys: Collection[str]) -> list[str]:
    """A database of version 2 lists its profiles among the batches, each as "profile/NAME"."""
    return [key for key in keys if key.startswith(f"{PROFILE}/")]


def history(profile: str | None = None) -> tuple[tuple[Position, int], ...]:
    """A learner's finished rounds, oldest first, as (position, seat) pairs.

    With no name, they are those of whoever is playing. `assess` takes them as they are.

    >>> history()
    ()
    """
    rounds = rounds_of(store_of(records_folder()).record_of(profile)).by_id.values()
    found = [(played.finished, played.seat) for each in rounds if (played := each.played)]
    if lost := len(rounds) - len(found):
        warnings.warn(f"{counted(lost, 'round')} could not be read.", stacklevel=2)
    return tuple(found)


def home_folder() -> Path:
    """Where the tutor keeps its own files."""
    if chosen := configuration().home:
        return typed_path(chosen).absolute()
    from platformdirs import user_data_path

    return user_data_path("ohhell-tutor", appauthor=False)


def records_folder() -> Path | None:
    """Where records are saved. A dashboard that a class shares has no such place."""
    if configuration().shared.strip().lower() not in ("", "0", "false", "no"):
        return None
    return home_folder() / "records"


store_of = cache(Store)
"""One store to a folder, which all the widgets of a notebook share."""
