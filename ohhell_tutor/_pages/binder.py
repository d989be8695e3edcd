"""The teacher's page that builds a Binder link and badge for their own repository."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from .._classroom.binder import badge, binder_link, html_badge, read_repository
from .._engine.errors import OhHellError
from .._progress.course import shipped_lessons
from .._progress.store.store import Store
from .._scene.blocks import Block, Button, FieldScene, select_field
from .._scene.clicks import Click, Signal, form_values
from .._scene.scene import Scene

_REPOSITORY = "repository"
"""The kind under which the browser keeps the last one that was given."""
_OPENS = {
    "home": "The home page",
    "assignment": "An assignment",
    "lesson": "A lesson",
    "puzzle": "A puzzle",
    "lab": "The lessons in JupyterLab, where learners see the code",
}
_PASTED = {
    "assignment": ("The assignment's link", "Paste the link that you got when you made it."),
    "puzzle": ("The puzzle's link or id", "Open the puzzle here, and copy the browser's address."),
}
_BLANK = {"repository": "", "opens": "home", "lesson": "01-tricks", "puzzle": "", "assignment": ""}


@dataclass(frozen=True, slots=True)
class BinderLinks:
    """A form. Once it has been sent, the link follows every change to it."""

    store: Store
    typed: Mapping[str, str]
    link: str = ""
    errors: Mapping[str, str] = field(default_factory=dict)
    asked: bool = False
    """Whether a link has been asked for. Until then, half an address is no mistake."""

    @classmethod
    def start(cls, store: Store) -> BinderLinks:
        """With the repository of an earlier visit."""
        last = next((each.text for each in store.kept.all(_REPOSITORY)), "")
        return cls(store, _BLANK | {"repository": last})._linked()

    def after(self, click: Click) -> BinderLinks:
        """Take the form, or an assignment from the address."""
        match click.action, click.value:
            case Signal.OPEN, {"assignment": str(link)}:
                return self._with({"opens": "assignment", "assignment": link})._linked()
            case "change", _:
                page = self._with(form_values(click))._kept(click)
                return page._linked() if self.asked else page
            case "make", _:
                return self._with(form_values(click))._kept(click)._linked(insist=True)
        return self

    def scene(self) -> Scene:
        """The form, and under it what to copy."""
        make: Button = {"label": "Make the link", "action": "make", "primary": True}
        form: Block = {
            "kind": "form",
            "label": "Your Binder link",
            "fields": self._fields(),
            "buttons": [] if self.link else [make],
            "on_change": "change",
        }
        scene: Scene = {
            "title": "Host on Binder",
            "outcome": "playing",
            "goal": "Binder is a free service that starts the tutor for each learner, with no "
            "accounts. It needs your own public copy of the tutor's files, called a repository: "
            "on GitHub or GitLab, press Fork to get one.",
            "ask": [form],
        }
        if self.link:
            scene["ask"] += self._answer(str(read_repository(self.typed["repository"])))
        return scene

    def _kept(self, click: Click) -> BinderLinks:
        kept = self.store.kept
        before = next(iter(kept.all(_REPOSITORY)), None) or kept.new(_REPOSITORY, click.seed)
        with suppress(OhHellError):
            # The typed address may hold a password, which the browser should not store.
            if (address := read_repository(self.typed["repository"]).address) != before.text:
                kept.save(before, click.time, text=address)
        return self

    def _with(self, values: Mapping[str, object]) -> BinderLinks:
        typed = {name: str(values.get(name, was)) for name, was in self.typed.items()}
        typed["opens"] = typed["opens"] if typed["opens"] in _OPENS else "home"
        return BinderLinks(self.store, typed, asked=self.asked)

    def _linked(self, *, insist: bool = False) -> BinderLinks:
        typed, opens, part = self.typed, self.typed["opens"], "repository"
        page = replace(self, asked=self.asked or insist or bool(typed[part]))
        try:
            read_repository(typed[part])
            part = opens if opens in typed else part
            if opens in _PASTED and not typed[opens].strip():
                raise OhHellError(f"Paste the {opens}'s link here.")
            chosen = {opens: typed[opens]} if opens in typed else {}
            link = binder_link(
                typed["repository"],
                lesson=chosen.get("lesson"),
                puzzle=chosen.get("puzzle"),
                assignment=chosen.get("assignment"),
                lab=opens == "lab",
            )
        except OhHellError as error:
            # A field that has yet to be filled in is no mistake until the button is pressed.
            return replace(page, errors={part: str(error)}) if insist or typed[part] else page
        return replace(page, link=link)

    def _fields(self) -> list[FieldScene]:
        opens = self.typed["opens"]
        fields: list[FieldScene] = [
            {
                "name": "repository",
                "label": "Your repository",
                "type": "text",
                "value": self.typed["repository"],
                "placeholder": "https://github.com/OWNER/NAME",
                "help": "Paste its address. For a branch or a tag, open that first.",
            },
            self._select("opens", "The link opens", list(_OPENS.items())),
        ]
        if opens == "lesson":
            course = [(each.name, each.label) for each in shipped_lessons()]
            fields.append(self._select("lesson", "Lesson", course))
        elif opens in _PASTED:
            label, how = _PASTED[opens]
            value = self.typed[opens]
            fields.append(
                {"name": opens, "label": label, "type": "text", "value": value, "help": how}
            )
        for each in fields:
            if each["name"] in self.errors:
                each["error"] = self.errors[each["name"]]
        return fields

    def _select(self, name: str, label: str, options: list[tuple[str, str]]) -> FieldScene:
        return select_field(name, label, self.typed[name], options)

    def _answer(self, repository: str) -> list[Block]:
        return [
            {"kind": "link", "label": "The link for your class", "url": self.link},
            {
                "kind": "paragraph",
                "text": f"It starts {repository}. Open it yourself the day before: that checks "
                "the address, and the first start takes some minutes. Binder stops after about "
                "ten idle minutes and keeps nothing, so learners must download their results.",
            },
            {
                "kind": "fold",
                "label": "A badge for your web page",
                "blocks": [
                    {"kind": "link", "label": "In Markdown", "url": badge(self.link)},
                    {"kind": "link", "label": "In HTML", "url": html_badge(self.link)},
                ],
            },
        ]
