"""`?page=profile`: say who is playing, and carry their progress to another device."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from .._engine.errors import OhHellError
from .._progress.profiles import GUEST, file_label, game_file, profile_key, read_name
from .._progress.record import Record
from .._progress.store.record_format import SUFFIX, read_record, write_record
from .._progress.store.store import Store
from .._puzzles.formats.text_files import MAX_BYTES, shown
from .._scene.blocks import Block, Button, Field, paragraph, quiet_note, text_field
from .._scene.clicks import Click, Signal, form_values, uploaded_files
from .._scene.scene import Scene, Status, Tone

_BROWSER_ONLY = "It is kept in this browser, so download it before you leave."


@dataclass(frozen=True, slots=True)
class ProfilePage:
    """The list of profiles, or one question about them."""

    store: Store
    asking: Literal["", "rename", "delete", "owner"] = ""
    arriving: tuple[Record, str] | None = None
    """A guest's file and any damage to it, while its owner is asked for."""
    typed: str = ""
    error: str = ""
    notice: Status | None = None
    is_downloading: bool = False

    def after(self, click: Click) -> ProfilePage:
        """The next state. A click that makes no sense now gives back this same state."""
        store, fresh = self.store, ProfilePage(self.store)
        match click.action, self.asking:
            case Signal.OPEN | "cancel", _:
                return fresh
            case "choose", "" if click.value in store.profiles():
                store.choose(click.value)
                return fresh
            case "ask", "" if click.value == "rename" and store.record.profile:
                return replace(fresh, asking="rename", typed=store.record.profile)
            case "ask", "" if click.value == "delete":
                return replace(fresh, asking="delete")
            case "delete", "delete":
                name = self._name
                store.delete()
                return self._saying("good", f"{name}'s progress is deleted.")
            case "download", _:
                return replace(fresh, asking=self.asking, is_downloading=True)
            case "upload", "":
                return self._uploaded(click)
            case "name", "" | "rename" | "owner":
                values = form_values(click)
                typed = str(values.get("name", ""))
                try:
                    return self._named(read_name(typed), brings=values.get("bring") is True)
                except OhHellError as error:
                    return replace(self, typed=typed, error=str(error), notice=None)
        return self

    def scene(self) -> Scene:
        """Describe the page."""
        record = self.store.record
        scene: Scene = {"title": "Who is playing?", "outcome": "playing"}
        if self.asking == "delete":
            text = f"That is {_attempts(record.goes)} and any games. It cannot be undone."
            headline = f"Delete {self._name}'s progress?"
            scene["status"] = {"tone": "hint", "headline": headline, "text": text}
            scene["buttons"] = [
                {"label": "No, keep it", "action": "cancel", "primary": True},
                {"label": "Download it first", "action": "download"},
                {"label": "Yes, delete it", "action": "delete", "careful": True},
            ]
        elif self.asking == "rename":
            scene["blocks"] = [self._form("Rename", f"A new name for {self._name}", "Rename")]
        elif self.arriving:
            scene["goal"] = (
                f"This file holds {_attempts(self.arriving[0].goes)} by a guest. Say whose they "
                "are: they join that profile for good. A new name starts a new profile."
            )
            scene["blocks"] = [self._form("The file's owner", "Whose progress is this?", "Add it")]
        else:
            scene["goal"] = (
                f"In this tab you are playing as {self._name}, with {_attempts(record.goes)} "
                "so far. Each profile has its own rating, reviews and games."
            )
            scene["blocks"] = [*self._profiles(), *self._carrying()]
        if self.notice:
            scene["status"] = self.notice
        if self.is_downloading:
            name = game_file(f"progress-{file_label(record.profile)}{SUFFIX}")
            text = write_record(record)
            scene["download"] = {"name": name, "text": text, "type": "application/jsonl"}
        return scene

    @property
    def _name(self) -> str:
        return self.store.record.profile or GUEST

    def _saying(self, tone: Tone, headline: str, text: str = "") -> ProfilePage:
        return ProfilePage(self.store, notice={"tone": tone, "headline": headline, "text": text})

    def _named(self, name: str, *, brings: bool) -> ProfilePage:
        store, before = self.store, self.store.record
        if self.arriving:
            return self._joined(Record(name, self.arriving[0].attempts), self.arriving[1])
        for other in store.profiles():
            is_own = self.asking == "rename" and other == before.profile
            if profile_key(other) == profile_key(name) and not is_own:
                raise OhHellError(f"{other or GUEST} is here already. Add an initial.")
        if self.asking == "rename":
            store.rename(name)
        else:
            brings = brings and not before.profile
            things = store.kept.owned_by(store.profile.id) if brings else ()
            store.save(Record(name, before.attempts if brings else ()))
            for thing in things:
                store.kept.save(thing, thing.time, owner=store.profile.id)
        return ProfilePage(store)

    def _uploaded(self, click: Click) -> ProfilePage:
        try:
            name, data = uploaded_files(click, MAX_BYTES)[0]
            record, damage = read_record(data, shown(name))
        except OhHellError as error:
            return self._saying("bad", "That file did not open.", str(error))
        if record.profile:
            return self._joined(record, damage)
        return ProfilePage(self.store, "owner", (record, damage))

    def _joined(self, record: Record, damage: str) -> ProfilePage:
        self.store.save(record)
        text = f"The file holds {_attempts(record.goes)}. Nothing here was replaced. {damage}"
        headline = f"{self._name}'s progress is here."
        return self._saying("hint" if damage else "good", headline, text.strip())

    def _form(self, label: str, question: str, verb: str, *more: Field) -> Block:
        buttons: list[Button] = [{"label": verb, "action": "name", "primary": True}]
        if self.asking:
            buttons.append({"label": "Cancel", "action": "cancel"})
        fields = [text_field("name", question, self.typed, self.error), *more]
        return {"kind": "form", "label": label, "fields": fields, "buttons": buttons}

    def _profiles(self) -> list[Block]:
        record = self.store.record
        people: list[Button] = [
            {"label": name or GUEST, "action": "choose", "value": name, "pressed": is_playing}
            for name in self.store.profiles()
            for is_playing in [name == record.profile]
        ]
        has_work = record.goes or self.store.kept.owned_by(self.store.profile.id)
        label = "Start from the guest's progress"
        bring: Field = {"name": "bring", "label": label, "type": "switch", "value": False}
        more = [bring] if has_work and not record.profile else []
        blocks: list[Block] = [
            {"kind": "choices", "label": "Profiles", "buttons": people},
            self._form("Add a profile", "New profile's name", "Add profile", *more),
        ]
        verbs = ("rename", "delete") if record.profile else ("delete",) if has_work else ()
        if changes := [Button(label=verb.title(), action="ask", value=verb) for verb in verbs]:
            blocks.append({"kind": "choices", "label": "This profile", "buttons": changes})
        return blocks

    def _carrying(self) -> list[Block]:
        file = self.store.file
        saved = "After every attempt it is saved in a file, with a copy in this browser."
        carry = "To carry on somewhere else, open the downloaded file there."
        download: Button = {"label": "Download my progress", "action": "download"}
        return [
            paragraph(f"{saved if file else _BROWSER_ONLY} {carry}", "Your progress"),
            {"kind": "choices", "label": "Take it with you", "buttons": [download]},
            {
                "kind": "upload",
                "label": "Open a progress file",
                "action": "upload",
                "accept": f"{SUFFIX},.json,.txt",
                "limit": MAX_BYTES,
            },
            *([quiet_note(f"Saved in {shown(file)}")] if file else []),
        ]


def _attempts(count: int) -> str:
    return {0: "no attempts", 1: "1 attempt"}.get(count, f"{count:,} attempts")
