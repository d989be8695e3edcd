"""The records folder's list of profiles, and its note of who played last.

Whatever cannot be written here is in the browser too, and is tried again at the next click.
"""

import json
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ..._engine.errors import OhHellError
from ..._puzzles.formats.text_files import likeliest_text
from ..profiles import is_profile_id, profile_key
from .kept import Kept, read_kept
from .record_file import open_private
from .record_format import SUFFIX, heading, read_lines

FORMAT = 2
PROFILE = "profile"
"""The kind of a kept profile, and the ending of its file."""
_PLAYING = "playing.txt"
_HEADING_BYTES = 2000


class ProfileFiles:
    """Beside each record, `ID.profile` has its name, or says that it was deleted."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with suppress(OSError):
            path.chmod(0o700)

    def exchange(self, profiles: Iterable[Kept]) -> list[Kept]:
        """Store whichever of these are later than the folder's, and give what it held."""
        held = {each.key: each for each in (*self._records(), *self._listed())}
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

    def _listed(self) -> Iterator[Kept]:
        for file in self._files(f".{PROFILE}"):
            with suppress(OSError, ValueError, RecursionError):
                profile = read_kept(json.loads(file.read_bytes()))
                if profile and profile.id == file.stem:
                    yield profile

    def _records(self) -> Iterator[Kept]:
        """Until it is renamed or deleted, a record's own heading is all that a profile needs."""
        for file in self._files(SUFFIX):
            if (name := _name_in(file)) and file.stem.startswith(profile_key(name)):
                yield Kept(f"{PROFILE}/{file.stem}", name, about={"first": name}, version=1)

    def _files(self, suffix: str) -> list[Path]:
        with suppress(OSError):
            return list(self._path.glob(f"*{suffix}"))
        return []

    def _write(self, file: Path, text: str) -> None:
        draft = file.with_suffix(f".{secrets.token_hex(4)}.part")
        with suppress(OSError):
            try:
                with open_private(draft) as stream:
                    stream.write(text.encode())
                if draft.stat().st_size == len(text):
                    draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)


def _name_in(file: Path) -> str | None:
    with suppress(OSError, OhHellError), file.open("rb") as stream:
        top = likeliest_text(stream.read(_HEADING_BYTES)).text.lstrip().partition("\n")[0]
        return read_lines(top, "").profile
    return None
