import json
import subprocess
import sys
import time

import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._scene.scene import Signal
from ohhell_tutor._session import Session
from tests.clicking import buttons
from tests.screens import STATES


class Counter:
    def __init__(self, count=0, error=None):
        self.count, self.error = count, error

    def scene(self):
        return {"title": str(10 // (2 - self.count)), "outcome": "playing"}

    def after(self, click):
        if self.error:
            raise self.error
        return Counter(self.count + 1) if click.action == "count" else self


def test_the_second_half_of_a_double_click_is_answered_but_ignored():
    session = Session(Counter())
    for name in "ab":
        reply = session.answer({"id": name, "turn": 0, "action": "count"})
        assert (reply["reply_to"], reply["turn"], "scene" in reply) == (name, 1, name == "a")
    assert session.scene["title"] == "10"


@pytest.mark.parametrize("message", [None, [], {}, {"turn": 0}, {"turn": 0, "action": "other"}])
def test_a_message_that_means_nothing_changes_nothing(message):
    assert Session(Counter()).answer(message) == {"reply_to": None, "turn": 0, "problem": None}


@pytest.mark.parametrize(
    ("error", "kind", "text"),
    [
        (OhHellError("Follow suit."), "refused", "Follow suit."),
        (KeyboardInterrupt(), "refused", "Python was interrupted, so nothing changed."),
        (KeyError("seat"), "fault", "KeyError: 'seat'"),
    ],
)
def test_a_failure_is_sent_to_the_page(error, kind, text):
    reply = Session(Counter(error=error)).answer({"turn": 0, "action": "count"})
    assert reply["problem"] == {"kind": kind, "text": text}


def test_a_state_that_cannot_be_drawn_does_not_replace_the_last():
    session = Session(Counter(1))
    assert session.answer({"turn": 0, "action": "count"})["problem"]["kind"] == "fault"
    assert (session.activity.count, session.turn) == (1, 0)


def test_each_click_is_stamped_with_the_time_and_a_fresh_seed():
    session, clicks = Session(Counter()), []
    session.activity.after = lambda click: clicks.append(click) or session.activity
    before = time.time()
    for _ in range(2):
        session.answer({"turn": 0, "action": "count", "time": 1, "seed": 1})
    assert before <= clicks[0].time <= time.time()
    assert clicks[0].seed != clicks[1].seed


def dashboard(store):
    return Session(Router.start(Setting(store=store)), store)


def say(session, action, value=None, **more):
    message = {"id": "1", "turn": session.turn, "action": action, "value": value, **more}
    reply = session.answer(json.loads(json.dumps(message)))
    assert reply["problem"] is None
    return json.loads(json.dumps(reply))


def test_learners_in_one_process_never_see_each_other():
    sessions = {name: dashboard(Store()) for name in ("Ana", "Ben", "Cy")}
    for name, session in sessions.items():
        say(session, "app/go", {"page": "profile"})
        say(session, "name", {"name": name})
        say(session, "app/go", {"page": "puzzles"})
    say(sessions["Ana"], "solution")
    for name, session in sessions.items():
        assert (session.store.profiles(), session.store.record.goes) == (("", name), name == "Ana")


def test_a_tab_keeps_its_learner_whoever_was_chosen_last(tmp_path):
    Store(tmp_path).choose("Ben")
    session = dashboard(Store(tmp_path))
    assert say(session, "sync", {"meet": []}, learner="Ana")["record"]["name"] == "Ana"
    say(session, "app/go", {"page": "puzzles"}, learner="Ana")
    say(session, "solution", learner="Ana")
    assert (session.store.record.profile, session.store.record.goes) == ("Ana", 1)
    session.store.choose("Ben")
    assert session.store.record.goes == 0


def test_a_large_value_arrives_in_pieces():
    session = dashboard(Store())
    for piece in (b'{"page": "pro', b'gress"}'):
        assert session.answer({"id": "1", "piece": True}, [piece]) is None
    assert say(session, "app/go")["scene"]["address"] == {"page": "progress"}


def test_no_page_uses_an_action_of_the_routers_but_to_go_somewhere():
    scenes = (app.scene() for states in STATES.values() for _, app in states())
    actions = {button["action"] for scene in scenes for button in buttons(scene)}
    assert {action for action in actions if action.startswith("app/")} == {Signal.GO}


def test_a_session_needs_no_jupyter():
    script = (
        "import sys; from ohhell_tutor._session import Session;"
        "from ohhell_tutor._pages.router import Router, Setting;"
        "Session(Router.start(Setting())).press('app/go', {'page': 'puzzles'});"
        "sys.exit(any(name in sys.modules for name in ('IPython', 'traitlets', 'ipywidgets')))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_click_that_overtakes_the_news_of_a_switch_does_not_undo_it():
    session = dashboard(Store())
    say(session, "app/go", {"page": "profile"}, learner="")
    assert say(session, "name", {"name": "Ana"}, learner="")["switched"]
    assert "Ana" in say(session, "download", learner="")["download"]["name"]
