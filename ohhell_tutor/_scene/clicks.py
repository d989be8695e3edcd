"""What comes back from the page: clicks, forms and files. Nothing in them is taken on trust."""

import base64
import secrets
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from .._engine.cards import Card, Choice
from .._engine.errors import OhHellError
from .._engine.notation import parse_card, parse_number
from .._puzzles.formats.text_files import MAX_BYTES

_SEED_BITS = 48  # A seed must survive JSON, where a browser holds 53 bits.


class Signal(StrEnum):
    """The actions that belong to the session and the router. No other begins with "app/"."""

    GO = "app/go"
    """A button that leads to the address in its value."""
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
