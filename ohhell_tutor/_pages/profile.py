"""`?page=profile`: say who is playing, and carry their progress to another device."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .._engine.errors import OhHellError
from .._progress.record import GUEST, Record, file_label, game_file, profile_key, read_name
from .._progress.rounds import has_played, rounds_of
from .._progress.store.record_files import SUFFIX, read_record, write_record
from .._progress.store.store import Store
from .._puzzles.formats.text_files import MAX_BYTES, shown
from .._scene.activity import CLOSE, AreYouSure, Close, Download, Next, PlayAs, Rename, Show, Step
from .._scene.blocks import Block, Button, choices, paragraph, quiet_note, upload
from .._scene.form import Field, Form
from .._scene.scene import Click, Scene, Signal, Status, Tone, uploaded_files
from .._text.words import counted

_TITLE = "Who is playing?"
_BROWSER_ONLY = "It is kept in this browser, so download it before you leave."


_NAME = Field("name", "New profile's name", parse=read_name)
_BRING = Field("bring", "Start from the guest's progress", False, type="switch")
_ADDING = Form("Add a profile", (_NAME, _BRING))


@dataclass(frozen=True, slots=True)
class ProfilePage:
    """The list of profiles, and the ways to add to it."""

    store: Store
    adding: Form = _ADDING
    notice: Status | None = None

    def after(self, click: Click) -> Next[ProfilePage]:
        store, record, fresh = self.store, self.store.record, ProfilePage(self.store)
        match click.action, click.value:
            case Signal.OPEN, _:
                return fresh
            case "choose", name if name in store.profiles():
                return Step(fresh, PlayAs(Record(name)))
            case "name", _:
                return self._added(self._form.filled(click))
            case "rename", _ if record.profile:
                name = replace(_NAME, label=f"A new name for {self._name}", start=record.profile)
                return Step(fresh, Show(_Naming(store, Form("Rename", (name,)))))
            case "delete", _:
                return Step(fresh, Show(self._deleting()))
            case "say", tuple((tone, headline, text)):  # No click from the page holds a tuple.
                return self._saying(tone, headline, text)
            case "download", _:
                return Step(fresh, _download(record))
            case "upload", _:
                return self._uploaded(click)
        return self

    def scene(self) -> Scene:
        scene: Scene = {
            "title": _TITLE,
            "goal": f"In this tab you are playing as {self._name}, with "
            f"{_work(self.store.record)} so far. "
            "Each profile has its own rating, reviews and games.",
            "blocks": [*self._profiles(), *self._carrying()],
        }
        return {**scene, "status": self.notice} if self.notice else scene

    @property
    def _name(self) -> str:
        return self.store.record.profile or GUEST

    @property
    def _is_busy_guest(self) -> bool:
        store = self.store
        return not store.profile.name and bool(
            has_played(store.record) or store.kept.owned_by(store.profile.id)
        )

    @property
    def _form(self) -> Form:
        return self.adding if self._is_busy_guest else replace(self.adding, layout=(_NAME,))

    def _saying(self, tone: Tone, headline: str, text: str = "") -> ProfilePage:
        return ProfilePage(self.store, notice={"tone": tone, "headline": headline, "text": text})

    def _added(self, form: Form) -> Next[ProfilePage]:
        try:
            values = form.values()
            _check_free(values["name"], self.store.profiles())
        except OhHellError as error:
            return ProfilePage(self.store, form.refusing(error))
        brings = values.get("bring", False)
        record = Record(values["name"], self.store.record.attempts if brings else ())
        return Step(ProfilePage(self.store), PlayAs(record, brings))

    def _deleting(self) -> AreYouSure:
        record, said = self.store.record, ("good", f"{self._name}'s progress is deleted.", "")
        return AreYouSure(
            _TITLE,
            f"Delete {self._name}'s progress?",
            f"That is {_work(record)} and any games. It cannot be undone.",
            (Rename(None), Close(Click("say", said))),
            first=("Download it first", _download(record)),
        )

    def _uploaded(self, click: Click) -> Next[ProfilePage]:
        try:
            name, data = uploaded_files(click, MAX_BYTES)[0]
            record, damage = read_record(data, shown(name))
        except OhHellError as error:
            return self._saying("bad", "That file did not open.", str(error))
        if record.profile:
            return Step(self._saying(*_arrival(record, damage)), PlayAs(record))
        form = Form("The file's owner", (replace(_NAME, label="Whose progress is this?"),))
        return Step(ProfilePage(self.store), Show(_Naming(self.store, form, (record, damage))))

    def _profiles(self) -> list[Block]:
        playing = self.store.profile.name
        people: list[Button] = [
            {"label": name or GUEST, "action": "choose", "value": name, "pressed": name == playing}
            for name in self.store.profiles()
        ]
        verbs = ("rename", "delete") if playing else ("delete",) if self._is_busy_guest else ()
        return [
            *choices("Profiles", *people),
            self._form.block({"label": "Add profile", "action": "name", "primary": True}),
            *choices("This profile", *(Button(label=verb.title(), action=verb) for verb in verbs)),
        ]

    def _carrying(self) -> list[Block]:
        file = self.store.file
        saved = "After every attempt it is saved in a file, with a copy in this browser."
        carry = "To carry on somewhere else, open the downloaded file there."
        return [
            paragraph(f"{saved if file else _BROWSER_ONLY} {carry}", "Your progress"),
            *choices("Take it with you", {"label": "Download my progress", "action": "download"}),
            upload("Open a progress file", "upload", f"{SUFFIX},.json,.txt", MAX_BYTES),
            *([quiet_note(f"Saved in {shown(file)}")] if file else []),
        ]


@dataclass(frozen=True, slots=True)
class _Naming:
    """Ask for a profile's new name, or for the owner of a guest's file that has arrived."""

    store: Store
    form: Form
    arriving: tuple[Record, str] | None = None
    """The file, and any damage to it."""

    def after(self, click: Click) -> Next[_Naming]:
        if click.action != "name":
            return self
        form = self.form.filled(click)
        try:
            name = form.values()["name"]
            if not self.arriving:
                _check_free(name, set(self.store.profiles()) - {self.store.profile.name})
                return Step(self, Rename(name), Close())
        except OhHellError as error:
            return replace(self, form=form.refusing(error))
        record, damage = Record(name, self.arriving[0].attempts), self.arriving[1]
        return Step(self, PlayAs(record), Close(Click("say", _arrival(record, damage))))

    def scene(self) -> Scene:
        done = Button(label="Add it" if self.arriving else "Rename", action="name", primary=True)
        form = self.form.block(done, {"label": "Cancel", "action": CLOSE})
        scene: Scene = {"title": _TITLE, "blocks": [form]}
        if self.arriving:
            scene["goal"] = (
                f"This file holds {_work(self.arriving[0])} by a guest. Say whose they "
                "are: they join that profile for good. A new name starts a new profile."
            )
        return scene


def _check_free(name: str, taken: Iterable[str]) -> None:
    for other in taken:
        if profile_key(other) == profile_key(name):
            raise OhHellError(f"{other or GUEST} is here already. Add an initial.")


def _download(record: Record) -> Download:
    name = game_file(f"progress-{file_label(record.profile)}{SUFFIX}")
    return Download(name, write_record(record), "application/jsonl")


def _arrival(record: Record, damage: str) -> tuple[Tone, str, str]:
    text = f"The file holds {_work(record)}. Nothing here was replaced. {damage}"
    headline = f"{record.profile or GUEST}'s progress is here."
    return "hint" if damage else "good", headline, text.strip()


def _work(record: Record) -> str:
    goes, rounds = record.goes, len(rounds_of(record).by_id)
    attempts = {0: "no attempts", 1: "1 attempt"}.get(goes, f"{goes:,} attempts")
    return f"{counted(rounds, 'round')} and {attempts}" if rounds else attempts
