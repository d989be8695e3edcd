"""A cancelled click leaves the scene and the store as they were, wherever it had got to."""

from itertools import count

import pytest

from ohhell_tutor import Rules, View, forcible_bids, sure_cards
from ohhell_tutor._activities.lesson.function_call import attempt as call
from ohhell_tutor._engine.cancelling import Cancelled, cancellable, check_cancelled
from ohhell_tutor._engine.game import deal
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._room.shared import Host, Shared
from ohhell_tutor._scene.activity import Step, Write
from ohhell_tutor._session import Session
from ohhell_tutor._solver import plain
from ohhell_tutor._solver.question import question_of
from tests import games
from tests.attempts import attempt
from tests.clicking import buttons
from tests.handing_in import KINGS
from tests.screens import opened

CANCELLED = {"kind": "remark", "text": "Cancelled. Nothing has changed."}


def after_checks(number):
    """Cancels once it has been asked this often."""
    asked = count()
    return lambda: next(asked) >= number


def click(session, action, value=None, is_cancelled=None):
    message = {"id": "a", "turn": session.turn, "action": action, "value": value}
    return session.answer(message, is_cancelled=is_cancelled)


def a_review():
    *_, over = games.pages(games.seated(4, hand_sizes=(4,)))
    session = Session(over, over.store)
    button = next(each for each in buttons(session.scene) if each["label"].startswith("Review"))
    return session, button["action"], button.get("value")


def a_board():
    app = opened("home")
    address = {"page": "board", "deal": to_link(make_puzzle(KINGS))}
    return Session(app, app.setting.store), "app/open", address


@pytest.mark.parametrize("start", [a_review, a_board])
def test_work_that_is_cancelled_on_the_way_changes_nothing_and_can_be_done_again(start):
    session, *asked = start()
    first = click(session, "sync")
    scene, record = session.scene, session.store.record
    for checks in 0, 1, 3:
        reply = click(session, *asked, after_checks(checks))
        assert (reply["problem"], reply["turn"]) == (CANCELLED, first["turn"])
        assert (reply["changes"], reply["kept"], session.store.record) == ([], [], record)
        assert session.activity.scene() == scene
    assert click(session, *asked)["scene"] != scene


class Recording:
    """Its click writes an attempt, and what follows is slow to draw."""

    def __init__(self, is_written=False):
        self.is_written = is_written

    def scene(self):
        check_cancelled()
        return {"title": str(self.is_written)}

    def after(self, click):
        return Step(Recording(True), Write([attempt(1)])) if click.action == "write" else self


@pytest.mark.parametrize(("checks", "is_done"), [(0, False), (1, False), (2, True), (3, True)])
def test_a_click_that_has_stored_something_runs_to_its_end(checks, is_done):
    session = Session(Recording(), store := Store())
    reply = click(session, "write", None, after_checks(checks))
    assert reply["problem"] == (None if is_done else CANCELLED)
    assert (session.scene["title"], store.record.goes) == (str(is_done), int(is_done))


def test_a_room_is_changed_by_the_whole_of_a_click_or_by_none_of_it():
    values = Shared("values", Host())
    with cancellable(after_checks(0)), pytest.raises(Cancelled):
        values.change("a", lambda _: 1)
    with cancellable(after_checks(1)):
        values.change("b", lambda _: 2)
        values.change("c", lambda _: 3)
    assert values.all() == {"b": 2, "c": 3}


def for_ever():
    while True:
        pass


BIG = deal(Rules(), 4, 13, 0, 1)


@pytest.mark.parametrize(
    "work",
    [
        lambda: forcible_bids(KINGS, 0),
        lambda: plain.solve(question_of(BIG, [0, 2], [0, 2], 7, 7), 20_000),
        lambda: sure_cards(View.from_hand("KH 2H KD", players=3, seat=0, trump="S", bids="1 1 0")),
        lambda: call(for_ever, ()),
    ],
    ids=["solver", "one long search", "sure cards", "a learner's function"],
)
def test_each_long_loop_can_be_left(work):
    with cancellable(after_checks(1)), pytest.raises(Cancelled):
        work()
