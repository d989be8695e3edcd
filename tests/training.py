"""A learner at the dashboard's trainer, with a clock."""

import json

from ohhell_tutor._activities.puzzle.playlist import NEXT, Playlist
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._scene.scene import Click
from tests.attempts import store_with
from tests.clicking import buttons, clicked

NOON = 1_800_014_400  # 15 January 2027, UTC
DAY = 86_400


def choices(app):
    """The right and the wrong choices at the puzzle on the table."""
    solving = app.started[app.current].play.table
    right = referee_for(solving.puzzle).right(solving.now)
    return right, [c for c in solving.now.legal_bids or solving.now.legal_cards if c not in right]


def playing(source, store=None, seed=0):
    """A playlist at its source's first puzzle."""
    return Playlist.start(source, store or Store(), Click(NEXT, seed=seed))


class Learner:
    def __init__(self, record=None, puzzles=None, time=NOON):
        self.app = Router.start(Setting(puzzles, store=store_with(record)))
        self.time = time

    @property
    def scene(self):
        return self.app.scene()

    @property
    def text(self):
        return json.dumps(self.scene, ensure_ascii=False)

    @property
    def puzzle(self):
        return self.app.started[self.app.current].play.puzzle

    @property
    def figures(self):
        return {
            figure["label"]: f"{figure['text']} {figure.get('note', '')}".strip()
            for block in self.scene["blocks"]
            for figure in block.get("figures", [])
        }

    def button(self, label):
        return next((each for each in buttons(self.scene) if each["label"] == label), None)

    def click(self, action, value=None):
        self.time += 1
        self.app = clicked(self.app, action, value, self.time, seed=self.time)
        return self

    def open(self, page="puzzles", **keys):
        return self.click("app/open", {"page": page, **keys})

    def press(self, label):
        button = self.button(label)
        return self.click(button["action"], button.get("value"))

    def choose(self, choice):
        return self.click(*(("bid", choice) if isinstance(choice, int) else ("play", choice.code)))

    def solve(self):
        while self.scene["outcome"] == "playing":
            self.choose(choices(self.app)[0][0])
        return self

    def miss(self):
        while self.scene["outcome"] == "playing":
            right, wrong = choices(self.app)
            self.choose((wrong or right)[0])
        return self

    def reloaded(self):
        return Learner(self.app.store.record, time=self.time).open(**self.scene["address"])
