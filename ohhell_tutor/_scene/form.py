"""The one form. Its fields say what they are, and it holds what was typed and what is wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .._engine.errors import OhHellError, reading
from .blocks import Button, FieldScene, FormBlock
from .scene import Click

Typed = Mapping[str, Any]
"""What stands in each field, by its name: text, a switch's boolean, or a list of ticked values."""


@dataclass(frozen=True, slots=True)
class Field:
    """One input. With `options`, of value to label, it is a list to choose from."""

    name: str
    label: str
    start: Any = ""
    """What it holds until something is typed."""
    parse: Callable[[Any], Any] = lambda typed: typed
    """Gives its value, or raises an `OhHellError`, which is shown beside it."""
    type: Literal["text", "lines", "switch", "checks", "slider", "note", "figures"] = "text"
    """The last two take nothing, and show their `start`: a text, or pairs of label and figure."""
    options: Mapping[str, str] | None = None
    help: str = ""
    placeholder: str = ""
    group: str = ""
    """Neighbours of one group stand together under this heading."""
    folded: bool = False
    """On a group's first field: the group starts closed, unless something in it is wrong."""

    def takes(self, sent: object) -> bool:
        """Whether this input could have sent that."""
        if self.type in ("note", "figures"):
            return False
        if self.type == "checks":
            return isinstance(sent, list) and all(isinstance(each, str) for each in sent)
        if self.type == "slider":
            return isinstance(sent, str) and sent in (self.options or ())
        return isinstance(sent, bool if self.type == "switch" else str)

    def shown(self, value: object, error: str) -> FieldScene:
        """As the page draws it."""
        is_list = self.type == "text" and self.options is not None
        scene: Any = {"name": self.name, "label": self.label, "value": value}
        scene["type"] = "select" if is_list else self.type
        extras = {"help": self.help, "placeholder": self.placeholder, "group": self.group}
        extras |= {"error": error}
        more = {**extras, "folded": self.folded, "options": list((self.options or {}).items())}
        whole: FieldScene = scene | {key: each for key, each in more.items() if each}
        return whole


@dataclass(frozen=True, slots=True)
class Form:
    """`layout` is the fields, or gives them from what is typed, so one choice can open another.

    >>> from .._engine.notation import parse_card
    >>> form = Form("Your card", (Field("card", "Card", parse=parse_card),))
    >>> form.filled(Click("go", {"card": "qs"})).values()
    {'card': Card('QS')}
    """

    label: str
    layout: tuple[Field, ...] | Callable[[Typed], Iterable[Field]]
    typed: Typed = field(default_factory=dict)
    """A field that goes out of sight keeps its text here."""
    errors: Mapping[str, str] = field(default_factory=dict)

    @property
    def fields(self) -> tuple[Field, ...]:
        """Those on show."""
        return tuple(self.layout(self.typed)) if callable(self.layout) else self.layout

    def __getitem__(self, name: str) -> Any:
        """What stands in a field."""
        if name in self.typed:
            return self.typed[name]
        return next((each.start for each in self.fields if each.name == name), "")

    def holding(self, **typed: Any) -> Form:
        """With this in these fields, and no errors."""
        return replace(self, typed={**self.typed, **typed}, errors={})

    def filled(self, click: Click) -> Form:
        """With what a click sent for its fields, and for any that those bring into sight."""
        if not isinstance(sent := click.value, dict):
            raise OhHellError("The form did not arrive whole. Please send it again.")
        form = self
        for _ in range(2):
            own = (each for each in form.fields if each.takes(sent.get(each.name)))
            form = form.holding(**{each.name: sent[each.name] for each in own})
        return form

    def values(self) -> dict[str, Any]:
        """Each field's value. The first mistake is raised, and names its field."""
        values = {}
        for each in self.fields:
            with reading(each.name):
                values[each.name] = each.parse(self.typed.get(each.name, each.start))
        return values

    def refusing(self, error: OhHellError) -> Form:
        """With an error beside the field that it names, or else beside the first."""
        names = [each.name for each in self.fields]
        return replace(self, errors={error.part if error.part in names else names[0]: str(error)})

    def block(self, *buttons: Button, on_change: str = "", enter: str | None = None) -> FormBlock:
        """For a scene. `FormBlock` says what `on_change` and `enter` do."""
        fields = [
            each.shown(self.typed.get(each.name, each.start), self.errors.get(each.name, ""))
            for each in self.fields
        ]
        block = FormBlock(kind="form", label=self.label, fields=fields, buttons=list(buttons))
        if on_change:
            block["on_change"] = on_change
        if enter is not None:
            block["enter"] = enter
        return block
