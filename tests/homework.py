"""A sample assignment, and a learner who works on it through the dashboard's pages."""

import base64
from itertools import count
from pathlib import Path

from ohhell_tutor._classroom.assignments import assignment_link, read_assignment
from ohhell_tutor._scene.activity import Download
from ohhell_tutor._scene.scene import Click
from tests.clicking import buttons, click_of, clicked, effect

SAMPLES = Path(__file__).parent / "samples"
FILE = SAMPLES / "assignment-1.toml"
WEEK = read_assignment(FILE.read_bytes())
ADDRESS = {"page": "assignment", "assignment": assignment_link(WEEK)}
WRONG, WIN = ("play", "KH"), (("play", "KD"), ("play", "2H"), "Finish the hand")
"""At its first puzzle."""
_CLOCK = count(1_800_000_000)


def after(app, *steps):
    """Each step is a button's label, or an action and its value. "upload" is the page's own."""
    for step in steps:
        if isinstance(step, str):
            (button,) = (each for each in buttons(app.scene()) if each["label"] == step)
            step = button["action"], button.get("value")
        elif step[0] == "upload":
            ways = (each for each in buttons(app.scene()) if each.get("kind") == "upload")
            step = next(ways)["action"], step[1]
        app = clicked(app, *step, next(_CLOCK))
    return app


def results_file(app):
    """What "Download my results" saves."""
    action = click_of(app, "Download my results").action
    return effect(Download, app, Click(action, time=next(_CLOCK)))


def named(name):
    return "assignment/name", {"name": name}


def upload(text, name="work.json"):
    return "upload", [{"name": name, "base64": base64.b64encode(text.encode()).decode()}]
