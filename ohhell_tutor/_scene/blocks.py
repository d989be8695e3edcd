"""The parts of a page other than the card table: text, buttons, forms, grids and charts.

Every string is shown as plain text. A printed card such as "10♦" is drawn as a small chip.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict, TypeVar

from .._coach.reason import Standing
from .._engine.card_pictures import Part
from .._text.words import as_html

GO = "app/go"
"""The action of a button that leads to the address in its value."""
Mark = Literal["good", "bad", "hint", "chosen"]
Tag = Literal["led", "won", "current"]


class Element(TypedDict):
    """A piece of an author's prose, from `prose.py`. A link has a page's `address` or a `url`."""

    tag: str
    children: list[Prose]
    attributes: NotRequired[dict[str, str]]
    address: NotRequired[dict[str, str]]
    url: NotRequired[str]


Prose = str | Element


class Authored(str):
    """A widget's text as its author typed it, with what its Markdown means. See `prose.py`."""

    prose: list[Prose]

    def __str__(self) -> str:
        return self

    def __html__(self) -> str:
        drawn = "".join(map(_prose_html, self.prose))
        # This is unseen, except where a viewer strips MathML, and would leave a half as "12".
        typed = f"<semantics><mrow></mrow><annotation>{as_html(f' ({self})')}</annotation>"
        return f"{drawn}<math>{typed}</semantics></math>" if "<math" in drawn else drawn


def _prose_html(part: Prose) -> str:
    if isinstance(part, str):
        return as_html(part)
    tag, inner = part["tag"], "".join(map(_prose_html, part["children"]))
    given = part.get("attributes", {}) | ({"href": part["url"]} if "url" in part else {})
    pairs = "".join(f' {name}="{as_html(value)}"' for name, value in given.items())
    return f"<{tag}{pairs}>" + ("" if tag in ("br", "hr", "img") else f"{inner}</{tag}>")


class Typeset(TypedDict, total=False):
    """A part whose text, label or goal may be `Authored`. The page then draws `prose` instead."""

    prose: list[Prose]


class CardScene(TypedDict):
    """A card in a hand or a row. Choosing it sends the action "play" with its code."""

    code: str | None
    """Such as "TD". None is a card seen from the back."""
    playable: NotRequired[bool]
    why_not: NotRequired[str]
    """The rule that bars the card, when it is this hand's turn."""
    mark: NotRequired[Mark]
    standing: NotRequired[Standing]
    struck: NotRequired[bool]


class Button(TypedDict):
    """Something to press. It sends its action and value."""

    label: str
    prose: NotRequired[list[Prose]]
    action: str
    value: NotRequired[Any]
    enabled: NotRequired[bool]
    """True when absent."""
    primary: NotRequired[bool]
    pressed: NotRequired[bool]
    """Given for a switch or a tab: whether it is on."""
    mark: NotRequired[Mark]
    careful: NotRequired[bool]
    """It shows a secret or destroys work, so the focus never comes to it unasked."""


class Paragraph(TypedDict):
    """A run of text, under an optional heading."""

    kind: Literal["paragraph"]
    text: str
    prose: NotRequired[list[Prose]]
    heading: NotRequired[str]
    quiet: NotRequired[bool]


class Code(TypedDict):
    """Python, with its spacing kept, to read or to copy."""

    kind: Literal["code"]
    label: str
    text: str


class Choices(TypedDict):
    """A group of buttons, such as the answers to a question."""

    kind: Literal["choices"]
    label: str
    buttons: list[Button]
    quiet: NotRequired[bool]
    """They are side roads, and are drawn as a row of small links."""


class FieldScene(TypedDict):
    """One input. A switch sends a boolean, checks a list of option values, and the rest text."""

    name: str
    label: str
    type: Literal["text", "lines", "select", "switch", "checks", "slider", "note", "figures"]
    value: Any
    options: NotRequired[list[tuple[str, str]]]
    """The value and label of each choice in a select, checks or slider."""
    help: NotRequired[str]
    placeholder: NotRequired[str]
    error: NotRequired[str]
    group: NotRequired[str]
    """Neighbouring fields of one group stand together under this heading."""
    folded: NotRequired[bool]
    """On a group's first field: the group starts closed."""


class FormBlock(TypedDict):
    """Fields to fill in. Each button sends its action with {field name: value}."""

    kind: Literal["form"]
    label: str
    fields: list[FieldScene]
    buttons: list[Button]
    on_change: NotRequired[str]
    """An action sent in the same way when a choice moves or typing pauses, and before any other
    click on the page. Answer it with a new state whose fields hold the text just as it came."""
    enter: NotRequired[str]
    """The action of the button that Enter presses in a line of text: "" for none. When absent,
    the first button."""


class Cell(TypedDict):
    """One cell of a grid. With an action it is a button."""

    text: str
    note: NotRequired[str]
    """Smaller, beside the text."""
    mark: NotRequired[Mark]
    means: NotRequired[str]
    """Given when the text is only a sign: its words, for a tooltip and a screen reader."""
    bar: NotRequired[float]
    """From 0 to 1: a bar drawn under the text."""
    tags: NotRequired[list[Tag]]
    """In a move list, its part in the trick, and whether it is the step on the table."""
    action: NotRequired[str]
    value: NotRequired[Any]


class Grid(TypedDict):
    """A table of figures, such as a score pad. The first cell of a row names it."""

    kind: Literal["grid"]
    label: str
    head: list[str]
    rows: list[list[Cell]]
    foot: NotRequired[list[Cell]]
    large: NotRequired[bool]
    """To be read from the back of a room."""


class Series(TypedDict):
    """One set of bars, or one line."""

    name: str
    values: list[float]
    first: NotRequired[int]
    """In a race, the step of the first value. A line may begin late, and end early."""


class ChartBlock(TypedDict):
    """Bars or lines over labelled steps."""

    kind: Literal["chart"]
    label: str
    type: Literal["bars", "lines"]
    steps: list[str]
    series: list[Series]
    axis: NotRequired[str]
    """What the steps count."""
    percent: NotRequired[bool]
    """The values run from 0 to 1, and are shown as percentages."""
    log: NotRequired[bool]
    highlight: NotRequired[list[int]]
    """The steps that matter most."""
    race: NotRequired[bool]
    """Each line is named at its end, so they are listed with the highest finish first."""


class Figure(TypedDict):
    """A number worth showing large, such as a rating."""

    label: str
    text: str
    note: NotRequired[str]
    """Smaller, beside the text."""
    mark: NotRequired[Mark]
    """Colours the note."""


class Figures(TypedDict):
    """A few figures side by side."""

    kind: Literal["figures"]
    label: str
    figures: list[Figure]


class DrawingRow(TypedDict):
    """Something drawn, and its twin for a screen reader. With an action it is a button."""

    label: str
    drawn: Part
    current: NotRequired[bool]
    action: NotRequired[str]
    value: NotRequired[Any]


class DrawingBlock(TypedDict):
    """Part of a reason's picture, as `_coach/drawings.py` has it."""

    kind: Literal["drawing"]
    label: str
    key: Part | None
    rows: list[DrawingRow]
    abreast: bool


class CardRow(TypedDict):
    """Some small cards under one label."""

    label: str
    cards: list[CardScene]


class Cards(TypedDict):
    """Rows of small cards. A playable one sends `action` with its code."""

    kind: Literal["cards"]
    label: str
    rows: list[CardRow]
    action: NotRequired[str]


class Tile(TypedDict):
    """A large button with a line of explanation. With `href` it is a link within this site."""

    label: str
    text: str
    action: NotRequired[str]
    value: NotRequired[Any]
    href: NotRequired[str]
    cards: NotRequired[list[str]]
    """Codes of up to three cards, fanned as its picture."""
    badge: NotRequired[str]
    primary: NotRequired[bool]


class Tiles(TypedDict):
    """A menu."""

    kind: Literal["tiles"]
    label: str
    tiles: list[Tile]


class Upload(TypedDict):
    """A way to choose files. It sends its action with a list of {"name", "base64"}."""

    kind: Literal["upload"]
    label: str
    action: str
    accept: str
    limit: int
    """In bytes for each file. A larger one is sent by name alone, with "base64" null."""
    multiple: NotRequired[bool]


class Link(TypedDict):
    """An address to copy: this page's own with these query parameters, or else `url`."""

    kind: Literal["link"]
    label: str
    address: NotRequired[dict[str, str]]
    url: NotRequired[str]


class QrCode(TypedDict):
    """An address for a phone's camera."""

    kind: Literal["qr"]
    label: str
    rows: list[str]
    """A "1" for each dark square, and a "0" for each light one."""


class Fold(TypedDict):
    """Blocks that stay closed until the learner opens them."""

    kind: Literal["fold"]
    label: str
    blocks: list[Block]
    open: NotRequired[bool]


Block = (
    Paragraph
    | Code
    | Choices
    | FormBlock
    | Grid
    | ChartBlock
    | Figures
    | DrawingBlock
    | Cards
    | Tiles
    | Upload
    | Link
    | QrCode
    | Fold
)


_Shown = TypeVar("_Shown", bound=Typeset)


def typeset(part: _Shown, text: str) -> _Shown:
    """Give the part of a scene that shows this text its prose too, if it has any."""
    if isinstance(text, Authored):
        part["prose"] = text.prose
    return part


def paragraph(text: str, heading: str = "") -> Paragraph:
    """A run of text."""
    block = typeset(Paragraph(kind="paragraph", text=text), text)
    return {**block, "heading": heading} if heading else block


def choices(label: str, *buttons: Button) -> list[Block]:
    """A group of these buttons, if there are any."""
    return [Choices(kind="choices", label=label, buttons=list(buttons))] if buttons else []


def fold(label: str, *blocks: Block) -> list[Block]:
    """These blocks folded away, if there are any."""
    return [Fold(kind="fold", label=label, blocks=list(blocks))] if blocks else []


def upload(label: str, action: str, accept: str, limit: int, *, multiple: bool = False) -> Upload:
    """A way to choose files with the endings in `accept`."""
    block = Upload(kind="upload", label=label, action=action, accept=accept, limit=limit)
    return {**block, "multiple": True} if multiple else block


def go_button(label: str, **address: str) -> Button:
    """A button that leads to an address."""
    return {"label": label, "action": GO, "value": address}


def side_roads(label: str, buttons: list[Button]) -> list[Block]:
    """A quiet row of these buttons, if there are any."""
    return [Choices(kind="choices", label=label, buttons=buttons, quiet=True)] if buttons else []


def quiet_note(text: str) -> Paragraph:
    """A remark in small print."""
    return {"kind": "paragraph", "text": text, "quiet": True}


def tile(label: str, text: str, *, page: str, badge: str = "", **keys: str) -> Tile:
    """A tile that goes to an address."""
    way: Tile = {"label": label, "text": text, "action": GO, "value": {"page": page, **keys}}
    return {**way, "badge": badge} if badge else way


def tile_menus(groups: Mapping[str, list[Tile]]) -> list[Block]:
    """A menu under each of these labels that has any tiles."""
    return [Tiles(kind="tiles", label=label, tiles=own) for label, own in groups.items() if own]
