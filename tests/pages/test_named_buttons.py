"""No text tells the learner to press a button that is not on the screen."""

import re
from functools import cache

import pytest

from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._puzzles import library
from tests.clicking import buttons
from tests.handing_in import hand_in
from tests.hidden import BLIND, wrong_in
from tests.homework import after, upload
from tests.screens import STATES, opened
from tests.training import Learner

WORDS = ("title", "goal", "headline", "text", "help", "note", "error")
ELSEWHERE = {("vote", "Put it to a vote"), ("report", "Download my results")}
"""By page, the buttons whose sentence says on which other screen they are."""
NAMED = re.compile(
    r"\b(?:[Pp]ress|[Cc]lick|[Tt]ap|[Cc]hoose|[Uu]se) (?:the )?([A-Z][^.,:;]*)|“(.*?)”"
)


def texts(part):
    if isinstance(part, dict):
        yield from (part[key] for key in WORDS if isinstance(part.get(key), str))
        part = [value for key, value in part.items() if key != "cells"]
    if isinstance(part, list):
        for item in part:
            yield from texts(item)


def trainer_scenes():
    """Each way to practise, with either sort of puzzle, through a hint, a miss and a solve."""
    ways = [{"mode": mode} for mode in ("rated", "daily", "streak")]
    ways += [{**way, "kind": "hidden"} for way in ways]
    ways += [{"mode": "ladder", "puzzle": library.ladder()[0].id}, {"theme": "duck"}]
    for way in ways:
        learner = Learner().open(**way)
        yield learner.scene
        for step in ("Hint", Learner.miss, "Show me", "Retry", "Solution", "Retry", Learner.solve):
            if callable(step):
                yield step(learner).scene
            elif learner.button(step):
                yield learner.press(step).scene


def projected_mistakes():
    for puzzle in (BLIND, library.find(library.select(kind="play")[0].id)):
        wrong = (
            wrong_in(puzzle)
            if puzzle.view
            else min({*puzzle.position.legal_cards} - {*puzzle.right})
        )
        file = hand_in(
            "Ana", f"missed {wrong.code}", assignment=make_assignment("Week", [], [puzzle])
        )
        yield after(
            opened("report"), upload(file.decode()), "Mistakes and themes", ("report/project", 1)
        ).scene()


@cache
def scenes():
    shown = [app.scene() for states in STATES.values() for _, app in states()]
    return [*shown, *trainer_scenes(), *projected_mistakes()]


def absent(scene, known):
    """The known buttons that a scene names and does not have."""
    here = {button["label"] for button in buttons(scene)}
    for text in texts(scene):
        for pressed, quoted in NAMED.findall(text):
            named = {label for label in known if f"{pressed or quoted} ".startswith(f"{label} ")}
            if named and not named & here:
                yield scene["address"]["page"], max(named, key=len)


def test_no_text_names_an_absent_button():
    known = {button["label"] for scene in scenes() for button in buttons(scene)}
    assert {found for scene in scenes() for found in absent(scene, known)} <= ELSEWHERE


@pytest.mark.parametrize("text", ["Then press “Show me”.", "Press Show me to watch."])
def test_an_absent_button_would_be_noticed(text):
    scene = {"address": {"page": "home"}, "blocks": [{"kind": "paragraph", "text": text}]}
    assert list(absent(scene, {"Show me"})) == [("home", "Show me")]
    assert not list(
        absent({**scene, "buttons": [{"label": "Show me", "action": "show"}]}, {"Show me"})
    )
