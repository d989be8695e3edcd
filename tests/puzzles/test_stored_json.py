"""The one way between stored JSON and typed values."""

import json
from dataclasses import dataclass
from typing import Literal

import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._puzzles.formats.versions import JsonFormat, NewerFormatError


@dataclass(frozen=True)
class Line:
    name: str
    bids: tuple[int, ...]
    sealed: int | None = None


@dataclass(frozen=True)
class Pad:
    lines: list[Line]
    time: float
    notes: dict[str, tuple[str, ...]]
    state: Literal["open", "over"] = "open"


PADS = JsonFormat("pad", 2, Pad, "score pad", "Try another copy.")
PAD = Pad([Line("Zoë", (1, 0), 2)], 5, {"Zoë": ("late",)})
TEXT = PADS.write(PAD)


def changed(**parts):
    return json.dumps(json.loads(TEXT) | parts)


def test_what_is_written_is_ascii_and_reads_back():
    assert TEXT.isascii()
    assert PADS.read(TEXT, "a.json") == PADS.read("\ufeff" + TEXT, "a.json") == PAD


def test_an_older_format_gets_the_defaults_and_a_newer_one_is_refused():
    old = changed(format=1, lines=[{"name": "Al", "bids": []}])
    assert PADS.read(old, "a.json").lines == [Line("Al", ())]
    with pytest.raises(NewerFormatError):
        PADS.read(changed(format=3, lines=None), "a.json")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT[:-9], "cut short or changed at line 1, column"),
        ("[" * 100_000, "cannot be read"),
        ("[]", "is no score pad"),
        (changed(kind="game"), "is no score pad"),
        (changed(format="x"), '"format" is missing or changed. Try another copy.'),
        (TEXT.replace('"time"', '"time": 1, "time"'), "'time' is given twice"),
        (changed(time="5"), '"time" should be a number'),
        (changed(time=float("nan")), '"time" should be a number'),
        (changed(time=float("inf")), '"time" should be a number'),
        (changed(state="lost"), '"state" has been changed'),
        (changed(lines={}), '"lines" should be a list'),
        (changed(lines=[7]), '"lines[0]'),
        (changed(lines=[{"bids": []}]), '"lines[0].name" is missing'),
        (changed(lines=[{"name": None, "bids": []}]), '"lines[0].name" should be text'),
        (changed(lines=[{"name": "", "bids": [1, True]}]), 'bids[1]" should be a whole number'),
        (changed(lines=[{"name": "", "bids": [], "sealed": "2"}]), 'sealed" should be a whole'),
        (changed(notes={"Al": "late"}), "should be a list"),
        (changed(notes=[]), '"notes" has been changed'),
    ],
    ids=lambda each: each[:30],
)
def test_a_fault_is_named_with_its_place(text, cause):
    with pytest.raises(OhHellError, match=r"^a\.json: This") as raised:
        PADS.read(text, "a.json")
    assert cause in str(raised.value)
