"""The contract between an activity and the page: scenes go out as JSON, and clicks come back.

Every string is shown as plain text. In `goal`, a status and a paragraph, the page draws a printed
card such as "10♦" as a small chip that points at that card on the table.
Nothing that comes back is taken on trust.
"""

import base64
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NotRequired, TypedDict

from .._engine.cards import Card, Choice
from .._engine.errors import OhHellError
from .._engine.notation import parse_card, parse_number
from .._puzzles.formats.text_files import MAX_BYTES
from .blocks import GO, Block, Button, CardScene, Grid, Mark
from .blocks import Prose as Prose

Outcome = Literal["playing", "made", "missed"]
Tone = Literal["plain", "good", "bad", "hint"]
_SEED_BITS = 48  # A seed must survive JSON, where a browser holds 53 bits.


class SeatScene(TypedDict):
    """A player at the table."""

    name: str
    bid: int | None
    won: int
    hand: list[CardScene]
    dealer: bool
    controlled: bool
    """Whether the learner plays this hand, so that its cards are buttons."""
    badge: NotRequired[str]
    """A word or two beside the name, such as "target"."""
    has_sealed: NotRequired[bool]
    """Whether they have made a bid that is still secret."""


class PlayScene(CardScene):
    """A card in the trick."""

    seat: int


class BidScene(TypedDict):
    """A bid on offer. Choosing it sends the action "bid" with its number."""

    bid: int
    enabled: bool
    why_not: NotRequired[str]
    mark: NotRequired[Mark]


class TableScene(TypedDict):
    """The card table at one moment."""

    seats: list[SeatScene]
    bottom: int
    """The seat drawn nearest the learner. The others follow clockwise."""
    to_move: int | None
    trump: str | None
    """A suit's letter."""
    turned: str | None
    cards: int
    """The number of tricks in the round."""
    trick: list[PlayScene]
    winner: int | None
    """The seat that takes `trick`, once it is complete."""
    bids: list[BidScene]
    in_force: NotRequired[list[str]]
    """A few words for each house rule that bears on the play."""
    arrows: NotRequired[list[tuple[str, str]]]
    """From a card in sight to the one that must beat it."""
    told: NotRequired[str]
    """The twin of a picture's marks on these cards."""


class LineScene(TypedDict):
    """A line of play that is stepped through. Its controls keep their places at every step."""

    controls: list[Button]
    """First, back, next and whole trick. A fifth is the main action, in place of the third."""
    moves: Grid


class Status(TypedDict):
    """The verdict and its reason."""

    tone: Tone
    headline: str
    text: str
    prose: NotRequired[list[Prose]]


class LessonCell(TypedDict, total=False):
    """Prose, or an activity, whose actions get the `prefix`. With neither, it is still to come."""

    prose: list[Prose]
    scene: "Scene"
    prefix: str
    button: Button
    """With the prose, it stands in for cells that are held back, and brings them out."""


class Scene(TypedDict):
    """Everything on the page."""

    title: str
    subtitle: NotRequired[str]
    outcome: NotRequired[Outcome]
    """When absent, it is "playing"."""
    answered: NotRequired[bool]
    """Only an exercise has it. Until it is true, a lesson holds back what tells the answer."""
    nav: NotRequired[list[Button]]
    goal: NotRequired[str]
    prose: NotRequired[list[Prose]]
    """Drawn in place of the goal."""
    table: NotRequired[TableScene]
    lead_up: NotRequired[list[TableScene]]
    """The session adds these from an `Animate`. The page plays them on its way to `table`."""
    ask: NotRequired[list[Block]]
    """Shown above the status."""
    line: NotRequired[LineScene]
    status: NotRequired[Status]
    buttons: NotRequired[list[Button]]
    """Beside a table, all but a primary one are drawn small."""
    blocks: NotRequired[list[Block]]
    """Shown below the buttons."""
    footer: NotRequired[list[Block]]
    """Shown last: small print, and ways to elsewhere."""
    dock: NotRequired[list[Block]]
    """It stays at the foot of the screen, under the thumb. Its choices are drawn as large keys."""
    cells: NotRequired[list[LessonCell]]
    """A lesson, which is shown in place of all the above but `nav`."""
    address: NotRequired[dict[str, str]]
    """The query parameters that lead back to this page."""
    is_spent: NotRequired[bool]
    """Nothing is left to do here, so the page's tab leads to its front and not back to this."""
    puzzle: NotRequired[dict[str, str]]
    """Those that name the puzzle on the table, where a teacher may put it to a vote."""
    follows: NotRequired[list[str]]
    """In a room, the topics whose news can change this scene without a click."""


def extended(
    scene: Scene,
    *,
    buttons: Iterable[Button] = (),
    blocks: Iterable[Block] = (),
    footer: Iterable[Block] = (),
) -> Scene:
    """An inner activity's scene, with its owner's additions at the end of each part."""
    return {
        **scene,
        "buttons": [*scene.get("buttons", ()), *buttons],
        "blocks": [*scene.get("blocks", ()), *blocks],
        "footer": [*scene.get("footer", ()), *footer],
    }


class Signal(StrEnum):
    """The actions that belong to the session and the router. No other begins with "app/"."""

    GO = GO
    OPEN = "app/open"
    """The browser has come to the address in its value."""
    KEPT = "app/kept"
    """Kept things have arrived from the browser, or have been changed elsewhere."""
    REFRESH = "app/refresh"
    """The record, or whose it is, may have changed elsewhere."""
    NEWS = "app/news"
    """In a room, something that the scene `follows` may have changed."""


@dataclass(frozen=True, slots=True)
class Click:
    """What the learner chose. The value comes from the page, so an activity must check it."""

    action: str
    value: Any = None
    time: float = 0.0
    """When it was made, in seconds since 1970."""
    seed: int = 0
    """A fresh random number, for whatever the click must shuffle or draw."""


def choice_in(click: Click) -> Choice:
    """The bid or the card of a click whose action is "bid" or "play"."""
    return parse_number(click.value, "a bid") if click.action == "bid" else parse_card(click.value)


def click_on(choice: Choice) -> Click:
    """The click that makes this bid or plays this card."""
    return Click("play", choice.code) if isinstance(choice, Card) else Click("bid", choice)


def fresh_seed() -> int:
    """A random number for whatever must be shuffled."""
    return secrets.randbits(_SEED_BITS)


def uploaded_files(click: Click, limit: int) -> tuple[tuple[str, bytes], ...]:
    """Each file's name and bytes, from an upload block, whose `limit` this is: at least one."""
    if not isinstance(click.value, list) or not click.value:
        raise OhHellError("No file arrived. Please choose it again.")
    files = tuple(_decoded(sent, limit) for sent in click.value)
    if sum(len(data) for _, data in files) > MAX_BYTES:
        raise OhHellError("These files are too large to open together. Choose fewer at a time.")
    return files


def _decoded(sent: object, limit: int) -> tuple[str, bytes]:
    match sent:
        case {"name": str(name), "base64": str() | None as text}:
            if text is None or len(text.rstrip("=")) * 3 // 4 > limit:
                raise OhHellError(
                    f"{name} is too large to open here, where the limit is {limit // 10**6} MB. "
                    "Is it the right file?"
                )
            try:
                return name, base64.b64decode(text, validate=True)
            except ValueError:
                raise OhHellError(f"{name} did not arrive whole. Please choose it again.") from None
    raise OhHellError("No file arrived. Please choose it again.")
