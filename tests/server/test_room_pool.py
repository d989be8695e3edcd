"""A room's pool: real processes, with no socket."""

import asyncio
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from operator import call
from types import ModuleType

import pytest

from ohhell_tutor import OhHellError, Rules, play_round
from ohhell_tutor._activities import review
from ohhell_tutor._activities.board import study
from ohhell_tutor._activities.hints_and_advice import hint_for, holdings
from ohhell_tutor._activities.lesson.exercise import DrillRun
from ohhell_tutor._coach.bots import Bot
from ohhell_tutor._coach.estimate import inference, rollouts
from ohhell_tutor._engine.cancelling import Cancelled
from ohhell_tutor._engine.game import deal
from ohhell_tutor._engine.heavy import ELSEWHERE, heavy
from ohhell_tutor._engine.notation import parse_card
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._room.room import Visitor
from ohhell_tutor._scene.scene import Click
from ohhell_tutor._server.room import pool as pools
from ohhell_tutor._server.room import tabs as pages
from ohhell_tutor._server.room.pool import FULL, Errand, Pool
from ohhell_tutor._session import Session
from ohhell_tutor._solver import searches
from ohhell_tutor._solver.answers import forcible_bids
from tests.in_room import Classroom, first_move
from tests.server.test_room_tabs import Line, run

NAMES = ("You", "Ana", "Ben")
HOLD = "import os, time\nwhile not os.path.exists({!r}): time.sleep(0.01)"


@pytest.fixture(scope="module")
def pool():
    yield (pool := Pool(size=1, most_waiting=2))
    pool.workers[0].stop()


def lent(pool, work, tab="ana"):
    context = copy_context()
    context.run(ELSEWHERE.set, partial(pool.run, Errand(tab)))
    return context.run(work)


@pytest.fixture
def occupied(pool, tmp_path, wait_until):
    """Threads to ask on, and the way to free the only worker."""
    gate, begun = tmp_path / "gate", tmp_path / "begun"
    code = f"open({str(begun)!r}, 'w').close()\n{HOLD.format(str(gate))}"
    with ThreadPoolExecutor(5) as threads:
        threads.submit(pool.run, Errand("slow"), partial(exec, code, {}))
        wait_until(begun.exists, "the slow job")
        yield threads, gate.touch
        gate.touch()


def test_the_pool_gives_the_same_answers_and_the_room_neither_samples_nor_proves(pool, monkeypatch):
    start, done = deal(Rules(), 3, 6, 1, 1), play_round(deal(Rules(), 3, 3, 2, 1), ["club"] * 3)
    drill = DrillRun.start("bid", 1, 0, 3, may_wait=True)

    def answers():
        review._recent_findings.cache_clear()
        opened = review.RoundReview.start(done, 0, NAMES)
        return (
            hint_for(start.view(0), NAMES),
            holdings(start.view(0), NAMES),
            Bot("expert").choose(start.view(0)),
            [opened.at(step).scene() for step in (0, 1, 4)],
            study.Study.start(make_puzzle(start)).proofs,
            drill.after(Click("next", seed=3)).scene(),
        )

    here = answers()
    for module, name in ((rollouts, "_results"), (inference, "weighed_layouts"), (study, "prove")):
        monkeypatch.setattr(module, name, None)
    assert lent(pool, answers) == here


def test_only_a_hard_question_goes_to_the_pool_and_it_is_paid_for(monkeypatch):
    position, sent = deal(Rules(), 3, 5, 1, 1), []

    def solved(glance):
        monkeypatch.setattr(searches, "glance", lambda: glance)
        searches.current_search().forget()
        ELSEWHERE.set(lambda work: sent.append(work) or copy_context().run(apart, work))
        with searches.search_budget() as budget:
            return forcible_bids(position, 0), bool(sent), budget.spent > 0

    def apart(work):
        ELSEWHERE.set(None)
        return work()

    right = forcible_bids(position, 0)
    assert copy_context().run(solved, 10**7) == (right, False, True)
    assert copy_context().run(solved, 0) == (right, True, True)


def test_a_teachers_own_code_runs_in_the_room_and_an_error_arrives_whole(pool, monkeypatch):
    monkeypatch.setitem(sys.modules, "teachers", module := ModuleType("teachers"))
    exec("import os\ndef where(): return os.getpid()", vars(module))
    places = [lent(pool, partial(heavy, each)) for each in (module.where, lambda: os.getpid())]
    assert places == [os.getpid()] * 2 != [lent(pool, partial(heavy, os.getpid))] * 2
    with pytest.raises(OhHellError, match="KX"):
        lent(pool, partial(heavy, parse_card, "KX"))


def test_one_answer_serves_a_class_but_not_the_same_tab_twice(
    pool, occupied, wait_until, monkeypatch
):
    (threads, release), draw = occupied, partial(os.urandom, 16)
    asked = [threads.submit(pool.run, Errand(tab), draw) for tab in ("ana", "ben")]
    wait_until(lambda: len(pool.waiting) == 2, "both to queue")
    release()
    (shared,) = {each.result() for each in asked}
    assert pool.run(Errand("cy"), draw) == shared != pool.run(Errand("cy"), draw)
    monkeypatch.setattr(pools, "KEPT_BYTES", 0)
    assert pool.run(Errand("cy"), draw) != pool.run(Errand("dee"), draw)


def test_quick_work_goes_first_and_a_click_under_way_keeps_its_place(pool, occupied, wait_until):
    threads, release = occupied
    log = "__import__('time').perf_counter_ns() + 0 * {}".format
    pool._seconds["call"] = 1
    under_way = Errand("cy", began=0, is_admitted=True)
    jobs = [
        (Errand("ana"), partial(call, eval, log(1), {})),
        (Errand("ben"), partial(eval, log(2), {})),
        (under_way, partial(eval, log(3), {})),
    ]
    asked = []
    for job in jobs:
        asked.append(threads.submit(pool.run, *job))
        wait_until(lambda: len(pool.waiting) == len(asked), "a place in the queue")
    with pytest.raises(Cancelled, match="very busy"):
        pool.run(Errand("dee"), partial(abs, 1))
    release()
    slow, quick, earliest = (each.result() for each in asked)
    assert earliest < quick < slow


def test_a_move_that_is_refused_cancelled_or_left_changes_no_table(pool, occupied, monkeypatch):
    monkeypatch.setattr(pages, "_NOTICE_SECONDS", 0.01)
    classroom, (_, release) = Classroom(), occupied
    keys = {name: classroom.table(name, level="expert")[0] for name in ("Ana", "Ben", "Cy")}
    tables, tabs = classroom.room.tables, pages.Tabs(3, pages.Threads(pool), lambda *_: None)

    async def seated(name):
        store, visitor = Store(), Visitor(classroom.room, f"token-of-{name}")
        tab = tabs.add(name, Line())
        await tab.start(lambda: Session(Router.start(Setting(store=store, visitor=visitor)), store))
        await click(tab, "0", "app/go", {"page": "table", "table": keys[name]})
        return tab

    async def click(tab, id, action, value):
        message = {"id": id, "turn": tab._session.turn, "action": action, "value": value}
        await tab.answer(message, [])
        return json.loads(tab._last[id])["problem"]

    def move(tab, id):
        return asyncio.create_task(click(tab, id, *first_move(tab._session.scene)))

    async def visit():
        ana, ben, cy = [await seated(name) for name in keys]
        before, waiting = dict(tables.all()), [move(ana, "1"), move(ben, "1")]
        while len(pool.waiting) < 2 or not all(
            pages.WAITING in str(t.line.said) for t in (ana, ben)
        ):
            assert not any(each.done() for each in waiting)
            await asyncio.sleep(0.01)
        assert (await move(cy, "1"))["text"] == FULL
        ana.cancelled.append("1")
        tabs.end(ben)
        assert all("Cancelled" in each["text"] for each in await asyncio.gather(*waiting))
        assert (pool.waiting, tables.all()) == ([], before)
        release()
        assert [await move(tab, "2") for tab in (ana, cy)] == [None, None]
        return [tables.get(key) != before[key] for key in keys.values()]

    assert run(visit()) == [True, False, True]
