"""Walk the real dashboard. On each kind of screen, every enabled control must change something."""

import itertools
import json
import random
import secrets
import time
from collections import deque
from copy import deepcopy

import pytest

from ohhell_tutor._pages.router import PAGES
from ohhell_tutor._scene.scene import Signal
from ohhell_tutor._session import Session
from ohhell_tutor.widgets import Dashboard
from tests.attempts import forked
from tests.screens import STATES

MUST_REACH = {
    "game": {"Next decision", "Summary", "Close the review", "Next round", "Yes, delete it"},
    "assignment": {"Back to the puzzle", "Show me", "Next card"},
    "board": {"Back to the puzzle", "Follow best play from here", "Put every card back"},
    "teacher": {"Back to the puzzle", "Drop it", "Undo"},
    "report": {"Show me", "All mistakes"},
    "puzzles": {"Back to the puzzle", "Finish the hand", "Whole trick"},
}
"""Controls of embedded activities, which prove that the walk went deep."""


def controls(part, action="play"):
    """The label, action and value of everything in a scene that can be pressed."""
    if isinstance(part, list):
        for item in part:
            yield from controls(item, action)
    if not isinstance(part, dict) or not part.get("enabled", True):
        return
    if "prefix" in part:
        for label, own, value in controls(part["scene"]):
            yield label, own if own == Signal.GO else part["prefix"] + own, value
    elif part.get("kind") == "form":
        values = {field["name"]: field["value"] for field in part["fields"]}
        # To send a refused form again, unchanged, rightly gets the same refusal.
        is_refused = any("error" in field for field in part["fields"])
        for button in part["buttons"][is_refused:]:
            yield from controls({**button, "value": values})
    elif "moves" in part:  # Its cards share one action, and `test_panel.py` presses each of them.
        yield from controls(part["controls"])
        yield from list(controls(part["moves"]))[-1:]
    elif part.get("playable"):
        yield part["code"], action, part["code"]
    elif "bid" in part and "enabled" in part:
        yield f"bid {part['bid']}", "bid", part["bid"]
    elif "action" in part and "kind" not in part:
        # A tab or a line that is open already has nothing to change.
        if not (part.get("pressed", part.get("current")) and "value" in part):
            yield part.get("label", part.get("text")), part["action"], part.get("value")
    else:
        inner = [value for key, value in part.items() if key not in ("lead_up", "nav")]
        yield from controls(inner, part.get("action", action))


def kind_of(scene):
    """Two screens are of one kind if they offer the same actions. A lesson is walked one deep."""
    actions = (action for _, action, _ in controls(scene))
    return scene.get("outcome"), frozenset(each for each in actions if not each.startswith("cell/"))


def looks(scene):
    return json.dumps({key: part for key, part in scene.items() if key != "lead_up"})


class Browser:
    """The other end of the widget's channel."""

    def __init__(self):
        self.replies = []
        self.dashboard = Dashboard()
        self.dashboard.send = self.replies.append

    def show(self, app):
        self.dashboard.session = Session(app, app.store)
        self.dashboard.press(Signal.REFRESH)
        return self.dashboard.scene

    def go_back(self, moment):
        """Take up an earlier session, and leave it as it is for the next time."""
        unchanging = (moment.scene, moment._still, *moment.store.record.attempts)
        self.dashboard.session = deepcopy(moment, {id(each): each for each in unchanging})
        self.dashboard._draw()

    def press(self, action, value):
        message = {"id": "1", "turn": self.dashboard.turn, "action": action, "value": value}
        self.dashboard._on_message(None, json.loads(json.dumps(message)), [])
        return self.replies.pop()


@pytest.fixture
def browser(monkeypatch):
    clock = itertools.count(1_800_000_000)
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)
    monkeypatch.setattr(time, "time", lambda: float(next(clock)))
    return Browser()


@pytest.mark.parametrize("page", PAGES)
def test_every_enabled_control_changes_something(browser, page):
    waiting = deque(forked(app) for _, app in STATES[page]())
    seen, pressed, dead = set(), set(), []
    while waiting:
        scene = browser.show(waiting.popleft())
        if kind_of(scene) in seen:
            continue
        seen.add(kind_of(scene))
        moment, before = browser.dashboard.session, looks(scene)
        for label, action, value in list(controls(scene)):
            browser.go_back(moment)
            reply = browser.press(action, value)
            after = browser.dashboard.scene
            pressed.add(label)
            if reply["problem"] or (looks(after) == before and "download" not in reply):
                dead.append((scene["title"], label, action, reply["problem"]))
            elif after["address"]["page"] == page and kind_of(after) not in seen:
                waiting.append(browser.dashboard.activity)
    assert not dead
    assert pressed >= MUST_REACH.get(page, set())


def test_every_tab_of_the_top_bar_leads_to_its_page(browser):
    for tab in browser.dashboard.scene["nav"][::-1]:
        assert not browser.press(tab["action"], tab["value"])["problem"]
        assert browser.dashboard.scene["address"]["page"] == tab["value"]["page"]
