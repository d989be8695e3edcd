"""A room's tabs, limits and threads, with no socket and no clock."""

import asyncio
import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

from ohhell_tutor._engine.cached import cached_property
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._room.room import Room, Visitor
from ohhell_tutor._room.shared import Host
from ohhell_tutor._server.room import door
from ohhell_tutor._server.room import tabs as pages
from ohhell_tutor._server.room.admission import Admission
from ohhell_tutor._server.room.tabs import (
    DROPPED_SECONDS,
    IDLE_SECONDS,
    Goodbye,
    Tabs,
    Threads,
)
from ohhell_tutor._session import IDLE, Session
from tests.conftest import PATIENCE


class Line:
    def __init__(self):
        self.said, self.code = [], None

    def say(self, text):
        self.said.append(text)

    def beat(self, seconds):
        return True

    def close(self, code):
        self.code = code


def run(coroutine):
    with ThreadPoolExecutor(1) as pool:  # After a browser test, this thread has a running loop.
        return pool.submit(asyncio.run, coroutine).result()


def test_a_dropped_tab_is_kept_a_while_unless_its_place_is_needed():
    tabs = Tabs(3, None, print)
    ana, ben, _ = (tabs.add(name, Line()) for name in ("ana", "ben", "cy"))
    assert tabs.add("dee", Line()) is None
    tabs.drop(ben)
    tabs.tick(5)
    tabs.drop(ana)
    assert tabs.add("dee", Line())
    assert tabs.resume(ben.id, "ben", Line()) is None
    tabs.tick(DROPPED_SECONDS - 1)
    assert tabs.resume(ana.id, "ana", Line()) is ana
    tabs.drop(ana)
    tabs.tick(DROPPED_SECONDS)
    assert (len(tabs._open), tabs.resume(ana.id, "ana", Line())) == (2, None)


def test_an_idle_tab_ends_and_nothing_of_a_tab_is_left():
    async def visit():
        room, line = Room("link", Host()), Line()
        tabs = Tabs(1, Threads(), room.note_present)
        tab = tabs.add("ana", line)
        await tab.start(lambda: Session(Router.start(Setting(visitor=Visitor(room, "ana")))))
        tabs.tick(IDLE_SECONDS - 1)
        await tab.answer({"id": "1", "turn": 0, "action": "app/go", "value": {"page": "vote"}}, [])
        tabs.tick(IDLE_SECONDS - 1)
        assert (line.code, room.present("votes")) == (None, {"ana"})
        tabs.tick(1)
        assert (line.code, room.present("votes")) == (Goodbye.IDLE, set())
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        return weakref.ref(tab._session), tabs, room

    session, *_server = run(visit())
    gc.collect()
    assert session() is None


def socket_for(tabs):
    page = pages.PageSocket.__new__(pages.PageSocket)
    page.initialize(None, tabs, None)
    page.say, page.ping, page.close = mock.Mock(), mock.Mock(), mock.Mock()
    page._tab = tabs.add("ana", page)
    return page


def test_a_closed_lid_is_noticed_and_its_tab_is_kept():
    page = socket_for(tabs := Tabs(1, None, print))
    beats = pages.SILENT_SECONDS // 5
    for _ in range(3 * beats):
        tabs.tick(5)
        page.on_pong(b"")
    page.close.assert_not_called()
    for _ in range(beats + 1):
        tabs.tick(5)
    page.close.assert_called_once_with(Goodbye.SILENT)
    assert tabs.resume(page._tab.id, "ana", Line())


def test_messages_beyond_the_rate_are_made_to_wait(monkeypatch):
    clock, page = SimpleNamespace(now=1000.0), socket_for(Tabs(1, None, print))

    async def sleep(seconds):
        clock.now += seconds

    async def flood():
        page._tab.answer = mock.AsyncMock()
        for _ in range(pages.MESSAGES_AT_ONCE + 5 * pages.MESSAGES_PER_SECOND):
            await page.on_message('{"id": "1"}')

    monkeypatch.setattr(pages, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pages, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    run(flood())
    assert round(clock.now - 1000) == 5


def test_a_guesser_must_wait_even_with_the_right_code_and_holds_up_no_other_address(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 1000.0)
    monkeypatch.setattr(door, "time", clock)
    keeper = door.Doorkeeper(admission := Admission("127.0.0.1"), 8866)

    def tried(address, code):
        handler = mock.Mock(request=SimpleNamespace(remote_ip=address, cookies={}))
        handler.get_cookie.return_value = ""
        return keeper.admit(handler, code)

    assert {tried("guesser", "wrong") for _ in range(door.GUESSES_AT_ONCE)} == {403}
    assert (tried("guesser", admission.code), tried("ana", admission.code)) == (429, 303)
    clock.monotonic = lambda: 1000 + 1 / door.GUESSES_PER_SECOND
    assert [tried("guesser", "wrong"), tried("guesser", "wrong")] == [403, 429]


def test_an_idle_page_is_given_no_work_while_anyone_waits_for_a_click():
    async def visit():
        threads, line, clicked = Threads(), Line(), threading.Event()
        tab, setting = Tabs(1, threads, print).add("ana", line), Setting()
        await tab.start(lambda: Session(Router.start(setting), setting.store))
        click = asyncio.create_task(threads.run(clicked.wait))
        await asyncio.sleep(0)
        await tab.answer({"id": "1", "turn": 0, "action": "sync", "value": IDLE}, [])
        clicked.set()
        await click
        await tab.answer({"id": "2", "turn": 0, "action": "sync", "value": IDLE}, [])
        return line.said

    put_off, done = run(visit())
    assert ('"reply_to": "1"' in put_off, "has_work" in put_off) == (True, False)
    assert "has_work" in done


def test_two_threads_work_out_a_cached_property_at_once():
    both = threading.Barrier(2, timeout=PATIENCE)

    class Search:
        @cached_property
        def answer(self):
            return both.wait()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda search: search.answer, [Search(), Search()])) == {0, 1}
