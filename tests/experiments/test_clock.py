"""Matches with a limit in seconds, in which each bot has its own process."""

import gc
import os
import random
import time
from threading import Lock

import numpy as np
import psutil
import pytest

import ohhell_tutor as oh
from ohhell_tutor._engine import game


def test_a_bot_that_cannot_be_interrupted_is_stopped_three_times_and_then_not_asked(tmp_path):
    log = tmp_path / "asked"
    log.touch()

    def stubborn(view):
        with log.open("a") as file:
            asked = file.tell()
            file.write("x")
        if asked == 0:
            sum(range(10**15))  # One call in C.
        if asked == 1:
            os._exit(1)
        while True:
            try:
                print("thinking")
                time.sleep(0.01)
            except BaseException:
                pass

    before = psutil.Process().children()
    entrants = {"stubborn": stubborn, "beginner": "beginner"}
    result = oh.match(entrants, cards=2, deals=3, forfeit=True, seconds=0.4)
    faults = result.faults["stubborn"]
    assert (log.read_text(), faults.count, len(result.faults)) == ("xxx", 12, 1)
    assert "took more than 0.4 seconds" in faults.message
    assert faults.view == oh.deal(cards=2, seed=0).view(0)
    assert result.points["stubborn"].mean == 0 < result.points["beginner"].mean
    assert set(psutil.Process().children()) <= set(before)


def test_a_timed_bot_is_given_the_same_views_and_has_no_other_way_to_the_deal():
    def telling(view):
        legal = view.legal_bids or view.legal_cards
        return legal[game.lot(repr(view)) % len(legal)]

    seats = set()

    def prying(view):
        if not seats:
            assert not any(type(each) is oh.Position for each in gc.get_objects())
        seats.add(view.seat)
        assert len(seats) == 1, "It remembers the deal from another seat."
        return telling(view)

    rules = {"max_cards": 3, "shape": "up", "dealer": "fixed", "forehead": True}
    timed = oh.match({"a": prying, "b": "beginner"}, 3, games=1, rules=rules, seconds=30)
    plain = oh.match({"a": telling, "b": "beginner"}, 3, games=1, rules=rules)
    assert (timed.rows, timed.rounds) == (plain.rows, plain.rounds)


def test_timed_chance_does_not_depend_on_the_jobs():
    entrants = {"dice": lambda view: random.choice(view.legal_bids or view.legal_cards)}
    one, two = (oh.match(entrants, cards=2, deals=4, jobs=jobs, seconds=30) for jobs in (1, 2))
    assert one.rows == two.rows
    assert len({row.bid for row in one.rows}) == 3


def test_the_generators_do_not_give_away_the_seed_of_the_deal():
    seen = set()

    def prying(view):
        seen.add(int(np.random.get_state()[1][0]))
        return (view.legal_bids or view.legal_cards)[0]

    oh.match({"a": prying}, deals=3)
    assert len(seen - {0, 1, 2}) == 3


def test_a_bot_that_cannot_be_sent_or_a_limit_that_is_none_is_explained():
    lock = Lock()
    with pytest.raises(oh.OhHellError, match="cannot be sent to another process"):
        oh.match({"locked": lambda view: lock}, seconds=1)
    for seconds in (0, "soon", True):
        with pytest.raises(oh.OhHellError, match="seconds is above 0"):
            oh.match({"a": "club"}, seconds=seconds)
