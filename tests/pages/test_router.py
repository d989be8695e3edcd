import subprocess
import sys
from dataclasses import dataclass, replace

import pytest

from ohhell_tutor import OhHellError, Position, load_puzzles
from ohhell_tutor._pages.router import PAGES, Page, Router, Setting
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._scene.activity import Download, Step
from ohhell_tutor._scene.scene import Click
from tests.clicking import buttons, clicked, stepped


@dataclass(frozen=True)
class Listener:
    heard: tuple = ()

    def scene(self):
        address = {"step": "1"} if self.heard else {}
        return {"title": "", "outcome": "playing", "address": address}

    def after(self, click):
        files = [Download("a", "", "text/plain")] if click.action == "save" else []
        return Step(replace(self, heard=(*self.heard, click)), *files)


@pytest.fixture
def app():
    return Router.start(Setting(), {**PAGES, "game": Page("Play", lambda _: Listener())})


def go(app, page, **keys):
    return clicked(app, "app/go", {"page": page, **keys}, time=5, seed=7)


def tiles(scene):
    return list(buttons(scene["blocks"]))


def test_every_tab_and_tile_leads_to_its_page():
    app = Router.start(Setting())
    scene = app.scene()
    assert scene["address"] == {"page": "home"}
    for way in [*scene["nav"], *tiles(scene)]:
        there = clicked(app, way["action"], way["value"]).scene()
        assert there["address"]["page"] == way["value"]["page"]
        pressed = [tab["value"]["page"] for tab in there["nav"] if tab["pressed"]]
        assert pressed == [way["value"]["page"]] * PAGES[way["value"]["page"]].in_bar
        assert bool(way.get("primary")) == (there["title"] == "Today")


def test_given_puzzles_are_the_front_page():
    puzzles = load_puzzles()[3:5]
    app = Router.start(Setting(puzzles))
    assert app.scene()["title"] == puzzles[0].title
    assert clicked(go(app, "home"), "app/open", {}).current == "puzzles"


def test_a_puzzle_needs_no_page_in_its_address_and_stays_as_it_was_left(app):
    wanted = load_puzzles()[2].id
    app = clicked(clicked(app, "app/open", {"puzzle": wanted}), "hint")
    assert app.scene()["address"] == {"page": "puzzles", "puzzle": wanted}
    for keys in ({}, {"puzzle": wanted}):
        assert go(go(app, "home"), "puzzles", **keys).scene()["status"]["tone"] == "hint"


def test_a_page_gets_its_address_when_it_starts_and_hears_of_kept_things_while_out_of_sight(app):
    assert list(app.started) == ["home"]
    app = clicked(go(go(app, "game", start="quick"), "home"), "app/kept")
    assert app.started["game"].heard == (
        Click("app/open", {"page": "game", "start": "quick"}, 5, 7),
        Click("app/refresh", None, 5, 7),
        Click("app/kept"),
    )


def test_coming_back_to_a_page_does_not_save_its_file_again(app):
    saving = stepped(go(app, "game"), Click("save"))
    assert saving.effects == (Download("a", "", "text/plain"),)
    assert not stepped(go(saving.state, "home"), Click("app/go", {"page": "game"})).effects


def test_a_bad_address_is_refused(app):
    with pytest.raises(OhHellError, match=r"no page .nowhere."):
        go(app, "nowhere")
    for value in (None, ["game"], {"page": ["game"]}):
        assert clicked(app, "app/go", value) is app


def test_the_front_page_and_the_puzzles_do_not_import_numpy():
    script = (
        "import sys; from ohhell_tutor._pages.router import Router, Click, Setting;"
        "Router.start(Setting()).after(Click('app/go', {'page': 'puzzles'})).state.scene();"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("bids", "title", "goal"),
    [
        ([], None, "Choose your bid, then play the hand."),
        ([0, 1, 0], None, "You bid 0."),
        ([1, 0, 0], None, "You bid 1."),
        ([1, 0, 0], "Take", "You bid 1: take exactly 1 trick."),
    ],
)
def test_the_goal_does_not_repeat_the_title(bids, title, goal):
    deal = Position.from_hands(["AH 7H", "5H 2H", "QH 4H"], trump="S", bids=bids)
    scene = Router.start(Setting((make_puzzle(deal, title=title),))).scene()
    assert scene["goal"] == f"{goal} Spades are trump."
