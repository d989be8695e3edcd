"""A real room on loopback, spoken to as a page would, without a browser."""

import itertools
import json
import os
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest
import websocket

from ohhell_tutor import Rules
from ohhell_tutor._engine.game import deal
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._room.tables import read_table
from ohhell_tutor._server.room.admission import make_room_for
from ohhell_tutor._server.room.door import GUESSES_AT_ONCE
from ohhell_tutor._server.room.pool import DIED
from ohhell_tutor._server.room.tabs import MOST_BYTES, MOST_PIECES, Goodbye
from tests import homework
from tests.conftest import PATIENCE
from tests.in_room import Page, cards_in, first_move, may_know, teachers_file, teachers_link

ROOM = ("--room", "--host", "127.0.0.1")


class Browser:
    def __init__(self, server, *, code=0):
        """`code` is 0 for the learners' link, 1 for the teacher's, and None for neither."""
        self.jar = CookieJar()
        self._open = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar)).open
        self.visit(server, code)

    def visit(self, server, code=0):
        self.host = urlsplit(server.url).netloc
        self.codes = [link.rpartition("/")[2] for link in (server.url, teachers_link(server))]
        if code is not None:
            assert self.ask(f"/{self.codes[code]}") == 200

    def ask(self, path, data=None):
        try:
            answer = self._open(Request(f"http://{self.host}{path}", data))
        except HTTPError as refusal:
            answer = refusal
        with answer:
            self.address, self.text = answer.url, answer.read().decode()
            return answer.status

    def connect(self, tab="", **options):
        return websocket.create_connection(
            f"ws://{self.host}/socket?tab={tab}",
            timeout=PATIENCE,
            cookie="; ".join(f"{cookie.name}={cookie.value}" for cookie in self.jar),
            http_no_proxy=["127.0.0.1"],
            **options,
        )


class Tab(Page):
    """It keeps every frame that it is sent."""

    _ids = itertools.count()

    def __init__(self, browser):
        self.browser, self.frames, self.line = browser, [], browser.connect()
        self.id = self.until(lambda frame: "tab" in frame)["tab"]

    def until(self, is_wanted):
        while True:
            self.frames.append(frame := json.loads(self.line.recv()))
            if "scene" in frame:
                self.scene, self.turn = frame["scene"], frame["turn"]
            if is_wanted(frame):
                return frame

    def post(self, action, value=None):
        self.last = {
            "id": str(next(self._ids)),
            "turn": self.turn,
            "action": action,
            "value": value,
        }
        self.line.send(json.dumps(self.last))

    def reply(self):
        return self.until(lambda frame: frame.get("reply_to") == self.last["id"])

    def send(self, action, value=None):
        self.post(action, value)
        return self.reply()


def goodbye(line):
    """The code with which the server closes this socket."""
    while (frame := line.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        continue
    return int.from_bytes(frame.data[:2])


def running_first(code, folder):
    """An environment in which Python runs this code as it starts."""
    Path(folder, "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.getenv("PYTHONPATH")]))}


@pytest.fixture(scope="module")
def room(serve_for_module):
    return serve_for_module(*ROOM)


def test_nothing_is_served_without_the_code(room):
    stranger = Browser(room, code=None)
    for path in ("/", "/elsewhere", "/socket", "/aaaa-aaaa-aaaa", "/favicon.ico", "/?page=vote"):
        assert stranger.ask(path) == 403
        assert "Room code" in stranger.text
    assert stranger.ask("/", b"code=\xff") == 403
    assert "That is not the code" in stranger.text
    assert list(stranger.jar) == []
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        stranger.connect()


def test_the_whole_link_leads_to_the_page_asked_for(room):
    ana = Browser(room, code=None)
    assert ana.ask("/?page=game", f"code={room.url.upper()}".encode()) == 200
    assert ana.address == f"http://{ana.host}/?page=game"
    assert not any(code in f"{ana.text} {list(ana.jar)}" for code in ana.codes)
    assert room.output.count(ana.codes[0]) == 1


def test_a_page_from_another_origin_cannot_connect(room):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Browser(room).connect(origin="http://127.0.0.1:1")


def test_only_the_second_link_makes_a_teacher(room):
    teacher, ana = Browser(room, code=1), Browser(room)
    teacher.visit(room)  # Trying the class's link does not demote them.
    tabs = [Tab(each).go("vote") for each in (teacher, ana)]
    assert ["Ask a library puzzle" in tab.labels for tab in tabs] == [True, False]
    assert teacher.codes[1] not in json.dumps([tab.frames for tab in tabs])
    (cookie,) = (each for each in ana.jar if each.name.startswith("room-"))
    cookie.value = cookie.value.replace("bGVhcm5lcg==", "dGVhY2hlcg==")  # The role, in base 64.
    assert ana.ask("/") == 403


def test_the_terminal_gives_nothing_away(room):
    code = Browser(room).codes[1]
    assert (len(code), code in room.output, room.output.count("http://")) == (19, False, 1)
    assert sys.platform == "win32" or teachers_file(room.output).stat().st_mode & 0o077 == 0


def test_compression_is_declined(room):
    line = Browser(room).connect(header=["Sec-WebSocket-Extensions: permessage-deflate"])
    assert "sec-websocket-extensions" not in line.getheaders()


def test_a_learner_reads_no_file_and_runs_no_code(room, tmp_path):
    private, mark = tmp_path / "marks.ipynb", tmp_path / "mark"
    cell = {"cell_type": "code", "source": f"open({str(mark)!r}, 'w')  # Top secret"}
    private.write_text(json.dumps({"cells": [cell], "metadata": {}}))
    ana = Browser(room)
    for path in (private, "/api/kernels", "/voila/files/index.html", "/%2e%2e/door.html"):
        assert ana.ask(str(path)) == 404
        assert "There is no such page" in ana.text
    tab = Tab(ana)
    for page, key in (("lesson", "lesson"), ("board", "deal"), ("puzzles", "puzzle")):
        for name in (str(private), str(private.with_suffix(""))):
            tab.send("app/go", {"page": page, key: name})
    tab.go("board").press("Paste or upload")
    (form,) = (each for each in tab.scene["ask"] if "fields" in each)
    tab.send(form["buttons"][0]["action"], {"text": str(private)})
    assert "marks.ipynb" in tab.text  # It was read as cards.
    assert "Top secret" not in json.dumps(tab.frames)
    assert not mark.exists()


@pytest.mark.parametrize(
    "frames",
    [
        ["{"],
        ["[]"],
        ["[" * 100_000],
        ['{"id": 1}'],
        ['{"id": "1", "piece": true}'],
        [b"piece"] * (MOST_PIECES + 1),
    ],
    ids=range(6),
)
def test_a_malformed_message_ends_only_its_senders_page(room, frames):
    ana, ben = Tab(Browser(room)), Tab(Browser(room))
    for frame in frames:
        ben.line.send_bytes(frame) if isinstance(frame, bytes) else ben.line.send(frame)
    assert goodbye(ben.line) == Goodbye.MALFORMED
    assert goodbye(ben.browser.connect(ben.id)) == Goodbye.GONE
    assert "table" in ana.go("puzzles").scene
    assert "Traceback" not in room.output


def test_a_message_has_a_size_limit_and_a_large_value_comes_in_pieces(room):
    ana = Tab(Browser(room)).go("assignment")
    text = homework.FILE.read_text("utf-8") + "#" * MOST_BYTES
    data = json.dumps(homework.upload(text, "week.toml")[1]).encode()
    for start in range(0, len(data), 2**20):
        ana.line.send_bytes(data[start : start + 2**20])
    assert ana.do("assignment/upload").scene["title"] == homework.WEEK.title
    ana.line.sock.sendall(b"\x81\xff" + (MOST_BYTES + 1).to_bytes(8) + bytes(4))  # Its heading.
    assert goodbye(ana.line) == 1009


def test_a_dropped_page_resumes_and_its_last_click_counts_once(room):
    ana = Tab(Browser(room)).go("puzzles").press("Hint")
    ana.post("solution")
    lost = ana.reply()
    ana.line.sock.close()
    assert goodbye(Browser(room).connect(ana.id)) == Goodbye.GONE  # Not for another device.
    ana.line = ana.browser.connect(ana.id)
    assert ana.until(lambda frame: "tab" in frame)["scene"] == lost["scene"]
    ana.line.send(json.dumps(ana.last))
    assert ana.reply() == lost
    assert lost["changes"]


def test_no_frame_on_the_wire_holds_a_hidden_card_and_the_game_outlasts_a_restart(serve, tmp_path):
    env = {"OHHELL_TUTOR_HOME": str(tmp_path)}
    room = serve(*ROOM, env=env)
    tabs = [Tab(Browser(room)) for _ in range(2)]
    key = tabs[0].open_table(bidding="simultaneous", forehead=True)
    for tab, name in zip(tabs, ("Ana", "Ben"), strict=True):
        tab.sit(key, name).frames.clear()  # The home page has cards as pictures.
    tabs[0].do("table/start")
    file, steps = tmp_path / "room/tables" / f"{key}.json", 0
    while not (table := read_table(file.read_text(), key).whole).game.is_over:
        for place, tab in enumerate(tabs):
            tab.do("app/news")
            assert set() < cards_in(tab.frames) <= may_know(table.game, place)
            secrets = (table.game.seed, *(seat.token for seat in table.seats if seat.token))
            assert not any(str(each) in json.dumps(tab.frames) for each in secrets)
            tab.frames.clear()
        if (steps := steps + 1) == 2:
            room.stop()
            room = serve(*ROOM, env=env)
            for place, browser in enumerate(tab.browser for tab in tabs):
                browser.visit(room, None)
                assert browser.ask("/") == 403
                browser.visit(room)
                tabs[place] = Tab(browser)
                tabs[place].frames.clear()
                tabs[place].go("table", table=key)
        mover = tabs[table.awaited[0]].do("app/news")
        mover.do(*first_move(mover.scene) or ("deal",))
        for tab in tabs:
            tab.do("app/news")
            if table.game.now.is_over:  # What was played in the last round is no secret.
                tab.frames.clear()
    assert steps > 6
    assert not any(cookie.value in file.read_text() for cookie in tabs[0].browser.jar)
    assert not (tmp_path / "records").exists()


SLOW_LESSON = """
import pathlib, sys, ohhell_tutor as oh
def odds(p):
    while "--room" in sys.argv:  # Only a learner's page is held up.
        pathlib.Path({started!r}).touch()
        sum(range(10_000))
    return dict(wins=p)
oh.widgets.Odds(odds, p=[0.5])
"""


def test_a_page_that_is_busy_holds_up_nobody_and_not_ctrl_c(serve, tmp_path, wait_until):
    started = tmp_path / "started"
    code = SLOW_LESSON.format(started=str(started))
    cells = [{"cell_type": "code", "source": code}]
    notebook = {"cells": cells, "metadata": {"title": "Slow"}, "nbformat": 4}
    (tmp_path / "slow.ipynb").write_text(json.dumps(notebook))
    room = serve(*ROOM, "--lessons", tmp_path)
    Tab(Browser(room)).post("app/go", {"page": "lesson", "lesson": "slow"})
    wait_until(started.exists, "the slow lesson")
    assert Tab(Browser(room)).go("puzzles").press("Solution").scene["outcome"] == "playing"
    room.process.terminate()
    assert room.process.wait(PATIENCE) == 0
    assert room.output.endswith("Press Ctrl-C here to stop it.\n")
    socket.create_server(("127.0.0.1", urlsplit(room.url).port)).close()


ENDLESS_BOARD = """
import os, pathlib
from ohhell_tutor._activities.board.study import Study

def _proved(self, line, *rest, usual=Study._proved):
    if line[0].cards == 17:
        pathlib.Path({folder!r}, f"{{os.getpid()}}.busy").touch()
        while True:
            pass
    return usual(self, line, *rest)

Study._proved = _proved
os.cpu_count = lambda: 1
"""


def test_a_worker_ends_with_a_cancel_or_a_killed_room_and_its_death_costs_one_click(
    serve, tmp_path, wait_until
):
    room = serve(*ROOM, env=running_first(ENDLESS_BOARD.format(folder=str(tmp_path)), tmp_path))
    tab = Tab(Browser(room))
    big, small = (to_link(make_puzzle(deal(Rules(), 3, cards, 1, 1))) for cards in (17, 6))

    def busy_worker():
        tab.post("app/go", {"page": "board", "deal": big})
        wait_until(lambda: any(tmp_path.glob("*.busy")), "a worker to begin")
        (sign,) = tmp_path.glob("*.busy")
        sign.unlink()
        assert int(sign.stem) != room.process.pid
        return psutil.Process(int(sign.stem))

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    worker = busy_worker()
    tab.line.send(json.dumps({"id": tab.last["id"], "cancel": True}))
    assert "Cancelled" in tab.reply()["problem"]["text"]
    assert has_ended(worker)
    busy_worker().kill()
    assert tab.reply()["problem"]["text"] == DIED
    assert tab.go("board", deal=small).scene["address"]["deal"] == small
    worker = busy_worker()
    room.process.kill()
    wait_until(lambda: has_ended(worker), "the worker to end")


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="It reads a process's limits.")
def test_the_limits_on_pages_open_files_and_guesses(serve, tmp_path, wait_until):
    few_files = "import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (58, 58))\n"
    room = serve(*ROOM, env=running_first(few_files, tmp_path))
    assert "at most 2 (this computer allows no more)" in room.output
    process, browsers = psutil.Process(room.process.pid), [Browser(room) for _ in range(6)]

    def enter(browser):
        line = browser.connect()
        return line if line.recv_frame().opcode == websocket.ABNF.OPCODE_TEXT else line.close()

    with ThreadPoolExecutor(6) as pool:
        lucky = list(filter(None, pool.map(enter, browsers)))
    assert len(lucky) == 2
    assert goodbye(browsers[0].connect()) == Goodbye.FULL
    for line in lucky:
        line.close()
    wait_until(lambda: len(process.net_connections()) == 1, "every socket to close")
    assert enter(browsers[0])

    guesser = Browser(room, code=None)
    answers = [guesser.ask("/aaaa-aaaa-aaaa") for _ in range(3 * GUESSES_AT_ONCE)]
    assert answers[:GUESSES_AT_ONCE] == [403] * GUESSES_AT_ONCE
    assert 429 in answers
    assert browsers[0].ask("/") == 200  # Those who are in stay in.


LIKE_WINDOWS = """
import selectors, types
from ohhell_tutor._server.room import admission

class Selector(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

admission.make_room_for(400)
selectors.DefaultSelector, admission.sys = Selector, types.SimpleNamespace(platform="win32")
"""


def test_on_windows_spare_connections_make_way_and_pages_stay(serve, tmp_path):
    room = serve(*ROOM, env=running_first(LIKE_WINDOWS, tmp_path))
    ana = Tab(Browser(room))
    make_room_for(400)
    with ExitStack() as spares:
        for _ in range(600):
            spares.enter_context(socket.create_connection(("127.0.0.1", urlsplit(room.url).port)))
        assert "table" in Tab(Browser(room)).go("puzzles").scene
        assert "table" in ana.go("puzzles").scene
    assert "Traceback" not in room.output


@pytest.mark.parametrize("is_mended", [True, False])
def test_what_could_not_be_saved_is_tried_again_at_exit(serve, tmp_path, is_mended):
    (tmp_path / "room").write_text("A file, where the folder should be.")
    room = serve(*ROOM, env={"OHHELL_TUTOR_HOME": str(tmp_path)})
    assert str(tmp_path / "room") in room.output.partition("is ready")[0]
    Tab(Browser(room)).go(**homework.ADDRESS).do(*homework.named("Ana"))
    if is_mended:
        (tmp_path / "room").unlink()
    room.stop()
    assert len(list(tmp_path.glob("room/results/*.json"))) == is_mended
    assert (room.process.returncode == 0, "not saved" not in room.output) == (is_mended,) * 2


@pytest.mark.parametrize("shared", ["0", "1"])
def test_records_are_copied_unless_the_setting_forbids_it(serve, shared):
    room = serve(*ROOM, env={"OHHELL_TUTOR_SHARED": shared})
    ana = Tab(Browser(room)).go(**homework.ADDRESS).do(*homework.named("Ana")).go("profile")
    copies = list(room.home.glob("ohhell-tutor/room/copies/*"))
    assert (bool(copies), "keeps a copy" in ana.text) == (shared == "0",) * 2


def test_the_folder_that_the_first_release_wrote_opens_whole(serve, tmp_path):
    shutil.copytree(homework.SAMPLES / "room-1", tmp_path / "room")
    room = serve(*ROOM, env={"OHHELL_TUTOR_HOME": str(tmp_path)})
    assert room.output.startswith("Oh Hell tutor is ready")
    for letter, card in (("a", "KD"), ("b", "8D")):  # Each browser comes back with its cookie.
        browser = Browser(room)
        next(each for each in browser.jar if each.name == "ohhell-device").value = letter * 32
        table = Tab(browser).go("table", table="93036427").scene["table"]
        assert [each["code"] for each in table["seats"][table["bottom"]]["hand"]] == [card]
    report = Tab(Browser(room, code=1)).go("report").text
    assert all(name in report for name in ("Zoë 李", "Ben"))
    assert sys.platform == "win32" or (tmp_path / "room").stat().st_mode & 0o077 == 0
