"""The teacher's page that builds a Binder link and badge for their own repository."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from .._classroom.binder import badge, binder_link, html_badge, read_repository
from .._engine.errors import OhHellError, reading
from .._progress.course import shipped_lessons
from .._progress.store.store import Store
from .._scene.activity import Keep, Next, Step
from .._scene.blocks import Block, Button, fold, paragraph
from .._scene.form import Field, Form, Typed
from .._scene.scene import Click, Scene, Signal

_REPOSITORY = "repository"
"""The field, and the kind under which the browser keeps the last one that was given."""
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


def _fields(typed: Typed) -> Iterator[Field]:
    yield Field(
        _REPOSITORY,
        "Your repository",
        parse=read_repository,
        placeholder="https://github.com/OWNER/NAME",
        help="Paste its address. For a branch or a tag, open that first.",
    )
    yield Field("opens", "The link opens", "home", options=_OPENS)
    if (opens := typed.get("opens")) == "lesson":
        course = {each.name: each.label for each in shipped_lessons()}
        yield Field("lesson", "Lesson", "01-tricks", options=course)
    elif opens in _PASTED:
        yield Field(opens, _PASTED[opens][0], help=_PASTED[opens][1])


@dataclass(frozen=True, slots=True)
class BinderLinks:
    """A form. Once it has been sent, the link follows every change to it."""

    store: Store
    form: Form
    link: str = ""
    asked: bool = False
    """Whether a link has been asked for. Until then, half an address is no mistake."""

    @classmethod
    def start(cls, store: Store) -> BinderLinks:
        """With the repository of an earlier visit."""
        last = next((each.text for each in store.kept.all(_REPOSITORY)), "")
        form = Form("Your Binder link", _fields, {_REPOSITORY: last})
        return cls(store, form)._linked(form)

    def after(self, click: Click) -> Next[BinderLinks]:
        """Take the form, or an assignment from the address."""
        match click.action, click.value:
            case Signal.OPEN, {"assignment": str(link)}:
                return self._linked(self.form.holding(opens="assignment", assignment=link))
            case "change", _ if not self.asked:
                return replace(self, form=self.form.filled(click))._kept(click)
            case "change" | "make", _:
                page = self._linked(self.form.filled(click), insist=click.action == "make")
                return page._kept(click)
        return self

    def scene(self) -> Scene:
        make: Button = {"label": "Make the link", "action": "make", "primary": True}
        scene: Scene = {
            "title": "Host on Binder",
            "goal": "Binder is a free service that starts the tutor for each learner, with no "
            "accounts. It needs your own public copy of the tutor's files, called a repository: "
            "on GitHub or GitLab, press Fork to get one.",
            "ask": [self.form.block(*([] if self.link else [make]), on_change="change")],
        }
        if self.link:
            scene["ask"] += self._answer(str(self.form.values()[_REPOSITORY]))
        return scene

    def _kept(self, click: Click) -> Next[BinderLinks]:
        kept = self.store.kept
        before = next(iter(kept.all(_REPOSITORY)), None) or kept.new(_REPOSITORY, click.seed)
        with suppress(OhHellError):
            # The typed address may hold a password, which the browser should not store.
            if (address := self.form.values()[_REPOSITORY].address) != before.text:
                return Step(self, Keep(before.next(click.time, text=address)))
        return self

    def _linked(self, form: Form, *, insist: bool = False) -> BinderLinks:
        page = BinderLinks(self.store, form, asked=self.asked or insist or bool(form[_REPOSITORY]))
        try:
            values, opens = form.values(), form["opens"]
            chosen = {opens: values[opens]} if opens in ("lesson", *_PASTED) else {}
            with reading(opens if chosen else _REPOSITORY):
                if opens in _PASTED and not values[opens].strip():
                    raise OhHellError(f"Paste the {opens}'s link here.")
                link = binder_link(form[_REPOSITORY], lab=opens == "lab", **chosen)
        except OhHellError as error:
            # A field that has yet to be filled in is no mistake until the button is pressed.
            return replace(page, form=form.refusing(error)) if insist or form[error.part] else page
        return replace(page, link=link)

    def _answer(self, repository: str) -> list[Block]:
        return [
            {"kind": "link", "label": "The link for your class", "url": self.link},
            paragraph(
                f"It starts {repository}. Open it yourself the day before: that checks "
                "the address, and the first start takes some minutes. Binder stops after about "
                "ten idle minutes and keeps nothing, so learners must download their results."
            ),
            *fold(
                "A badge for your web page",
                {"kind": "link", "label": "In Markdown", "url": badge(self.link)},
                {"kind": "link", "label": "In HTML", "url": html_badge(self.link)},
            ),
        ]
