"""Open what was pasted or uploaded: hands, a puzzle file or a link."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import unquote

from ..._engine.errors import OhHellError
from ..._engine.naming import game_name
from ..._engine.notation import parse_cards, parse_number
from ..._engine.rules import PLAYER_COUNTS
from ..._engine.spelling import plain
from ..._engine.words import counted
from ..._puzzles import library
from ..._puzzles.encodings import decode, shown
from ..._puzzles.files import is_puzzle_file, read_puzzles
from ..._puzzles.links import from_link, has_link
from ..._puzzles.puzzle import Puzzle
from ..blocks import Block, Field
from ..inputs import Typed, form_values, uploaded_files
from ..scene import Click, Scene
from .editing import Editing
from .form import BLANK, HANDS, filled
from .study import Study

MAX_UPLOAD = 7_000_000
_MOST_LISTED = 200
_TITLE = "Open a deal"
_LIBRARY_ADDRESS = re.compile(r"[?&;]puzzle=([\w%-]+)")
_PBN_HAND = re.compile(r"(?:[-02-9tjqka1]*\.){3}[-02-9tjqka1]*", re.IGNORECASE)
_LABELS = {"trump": "turned", "trumps": "turned"} | {
    part: part for part in ("turned", "bids", "won", "played", "title")
}
_EXAMPLE = "KH 2H KD\n5H 4D 8C\n10H 7D AC\ntrump: spades"


@dataclass(frozen=True, slots=True)
class Pasting:
    """A box for text, and a way to choose a file."""

    text: str = ""
    error: str = ""

    def after(self, click: Click) -> Pasting | Choosing | Editing | Study:
        """Open the text or the file. After a mistake the text stays in its box."""
        text = self.text
        try:
            if click.action == "paste":
                text = str(form_values(click).get("text", ""))
                return _opened(text, "The text")
            if click.action == "upload":
                name, data = uploaded_files(click)[0]
                return _opened(decode(data, shown(name)), name)
        except OhHellError as error:
            return Pasting(text, str(error))
        return self

    def scene(self) -> Scene:
        """The box, with any mistake beside it."""
        box: Field = {
            "name": "text",
            "label": "Hands, a puzzle file or a link",
            "type": "lines",
            "value": self.text,
            "placeholder": _EXAMPLE,
            "help": "Put each hand on a line of its own, clockwise from the dealer's left.",
        }
        if self.error:
            box["error"] = self.error
        upload: Block = {
            "kind": "upload",
            "label": "Or choose a puzzle file",
            "action": "upload",
            "accept": ".toml,.txt",
            "limit": MAX_UPLOAD,
        }
        return {"title": _TITLE, "outcome": "playing", "ask": [_form(box, "paste"), upload]}


@dataclass(frozen=True, slots=True)
class Choosing:
    """The puzzles of a file that holds several."""

    puzzles: tuple[Puzzle, ...]
    typed: str = "1"
    error: str = ""

    def after(self, click: Click) -> Choosing | Study:
        """Open one of them."""
        if click.action != "choose":
            return self
        typed = str(form_values(click).get("number", ""))
        with suppress(OhHellError):
            if 1 <= (number := parse_number(typed, "a number")) <= len(self.puzzles):
                return Study.start(self.puzzles[number - 1])
        return replace(self, typed=typed, error=f"Give a number from 1 to {len(self.puzzles)}.")

    def scene(self) -> Scene:
        """A list of the titles or, for a long file, a place for a number."""
        which: Field = {"name": "number", "label": "Puzzle", "type": "text", "value": self.typed}
        if len(self.puzzles) <= _MOST_LISTED:
            numbered = enumerate(self.puzzles, start=1)
            which["type"] = "select"
            which["options"] = [(str(n), f"{n}. {puzzle.title[:80]}") for n, puzzle in numbered]
        if self.error:
            which["error"] = self.error
        goal = f"This file holds {len(self.puzzles):,} puzzles. Choose one by its number."
        return {
            "title": _TITLE,
            "outcome": "playing",
            "goal": goal,
            "ask": [_form(which, "choose")],
        }


def _form(field: Field, action: str) -> Block:
    return {
        "kind": "form",
        "label": _TITLE,
        "fields": [field],
        "buttons": [
            {"label": "Open", "action": action, "primary": True},
            {"label": "Cancel", "action": "close"},
        ],
    }


def _opened(text: str, source: str) -> Choosing | Editing | Study:
    if not text.strip():
        raise OhHellError(f"{shown(source)} is empty. Give hands, a puzzle file or a link.")
    is_file = is_puzzle_file(text)
    if not is_file and has_link(text):
        return Study.start(from_link(text))
    if not is_file and (address := _LIBRARY_ADDRESS.search(text)):
        return Study.start(library.find(unquote(address[1])))
    if not is_file and "://" in text:
        raise OhHellError("This address holds no deal. Copy the whole of it again.")
    if not is_file and "=" not in text:
        return Editing(_typed_hands(text)).analysed()
    puzzles = read_puzzles(text, source)
    return Choosing(puzzles) if len(puzzles) > 1 else Study.start(puzzles[0])


def _typed_hands(text: str) -> Typed:
    """Sort lines of hands into the form's fields. The form then finds any mistake in them."""
    lines = [line.strip() for line in plain(text).splitlines() if line.strip(" \t`")]
    typed: dict[str, str] = {}
    seats: list[tuple[str, str]] = []
    for line in lines:
        label, cards = _labelled(line)
        if part := _LABELS.get(label.lower()):
            typed[part] = f"{typed.get(part, '')} {cards}".strip()
        elif len(several := _PBN_HAND.findall(line)) >= PLAYER_COUNTS[0]:
            seats += [("", hand) for hand in several]
        else:
            seats.append((label, cards))
    if len(seats) == 1:
        seats = [_labelled(hand) for hand in re.split(r"[|/;]", seats[0][1])]
    if len(seats) not in PLAYER_COUNTS:
        raise OhHellError(
            f"{game_name()} is for 3 to 7 players, and this has {counted(len(seats), 'hand')}. "
            "Put each hand on a line of its own."
        )
    names, hands = zip(*seats, strict=True)
    typed |= dict(zip(HANDS, hands, strict=False), names=", ".join(names) if all(names) else "")
    return filled(BLANK, {**typed, "players": str(len(seats))})


def _labelled(line: str) -> tuple[str, str]:
    """Split "Ana: AS KD" at its colon, but not "S: AT D: K", where the colon follows a suit."""
    with suppress(OhHellError):
        parse_cards(line)
        return "", line
    label, colon, rest = line.partition(":")
    if not colon or (label.strip() in tuple("SHDC♠♥♦♣") and ":" in rest):
        return "", line
    return label.strip(), rest.strip()
