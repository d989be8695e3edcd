"""Each of our files, opened anywhere, opens or says what it is and where it does."""

import base64
import json
from pathlib import Path

import pytest

from ohhell_tutor._classroom.assignments import read_assignment
from ohhell_tutor._cli import main
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._pages.teacher.handouts import handout
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._session import Session
from tests.clicking import buttons
from tests.puzzles.test_text_files import POLISH

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"
PBN = b'[Board "1"]\n[Deal "N:A... K... Q... J..."]\n'
ROUND = b"Me: 4H 9C\ntrump: none\nbids: 0 2 1\nplayed: AH 7H 4H, KC 2C 9C\n"
DEALS = "a file of puzzles or deals"
PAGES = {
    "profile": ({"page": "profile"}, ["a progress file"]),
    "game": ({"page": "game"}, ["a saved game"]),
    "board": ({"page": "board", "round": "new"}, [DEALS]),
    "assignment": ({"page": "assignment"}, ["an assignment", "a results file"]),
    "teacher": ({"page": "teacher", "step": "choose"}, ["an assignment", DEALS]),
    "report": ({"page": "report"}, ["a results file"]),
}
COMMANDS = {
    "solve": DEALS,
    "check": DEALS,
    "review": DEALS,
    "report": "a results file",
    "links OWNER/NAME --assignment": "an assignment",
    "assign Week --puzzle": DEALS,
    "dashboard --no-browser --puzzles": DEALS,
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Each file, with what it is called."""
    folder = tmp_path_factory.mktemp("files")
    week = read_assignment((SAMPLES / "assignment-1.toml").read_bytes())
    (folder / "sheet.html").write_text(handout(week, "worksheet").text, "utf-8")
    main(["report", str(SAMPLES / "results-1.json"), "--csv", str(folder / "marks.csv")])
    (folder / "club.pbn").write_bytes(PBN)
    (folder / "round.txt").write_bytes(ROUND)
    return {
        SAMPLES / "record-1.jsonl": "a progress file",
        SAMPLES / "results-1.json": "a results file",
        SAMPLES / "game-2.json": "a saved game",
        SAMPLES / "assignment-1.toml": "an assignment",
        SAMPLES / "table-1.json": "one of a room's own files",
        SAMPLES / "format-2.toml": DEALS,
        folder / "club.pbn": DEALS,
        folder / "round.txt": DEALS,
        folder / "sheet.html": "a web page, such as a worksheet",
        folder / "marks.csv": "a class's marks",
        ROOT / "notebooks/01-tricks.ipynb": "a notebook",
    }


def opened(address):
    """A page's session, and its upload block."""
    store = Store()
    session = Session(Router.start(Setting(store=store)), store)
    session.press("app/open", address)
    return session, next(each for each in buttons(session.scene) if each.get("kind") == "upload")


def told(session, upload, name, data):
    """All that the page hears after this file is chosen."""
    sent = [{"name": name, "base64": base64.b64encode(data).decode()}]
    reply = session.answer({"action": upload["action"], "value": sent, "turn": session.turn})
    return json.dumps([reply["problem"], reply.get("scene")])


@pytest.mark.parametrize(("address", "taken"), PAGES.values(), ids=PAGES)
def test_an_upload_names_a_file_that_belongs_elsewhere(files, address, taken):
    for file, name in files.items():
        news = told(*opened(address), file.name, file.read_bytes())
        assert (f", but {name}" in news) == (name not in taken), file.name


@pytest.mark.parametrize(("address", "taken"), PAGES.values(), ids=PAGES)
def test_python_keeps_to_the_limit_that_the_page_was_given(address, taken):
    session, upload = opened(address)
    assert "too large to open here" in told(session, upload, "a", bytes(upload["limit"] + 1))


def test_a_page_says_once_how_it_read_a_file():
    session, upload = opened(PAGES["board"][0])
    news = told(session, upload, "polish.toml", POLISH)
    assert "polish.toml: This is not in Unicode" in news
    assert "aneta" in news
    assert session.answer({"action": "sync", "value": {}})["problem"] is None


@pytest.mark.parametrize(("command", "taken"), COMMANDS.items(), ids=COMMANDS)
def test_a_command_names_a_file_that_belongs_elsewhere(files, capsys, command, taken):
    for file, name in files.items():
        if name != taken:
            assert main([*command.split(), str(file)]) == 1
            assert f"{file.name}: This is not {taken}, but {name}" in capsys.readouterr().err


def test_a_command_says_once_how_it_read_a_file(tmp_path, capsys):
    (file := tmp_path / "polish.toml").write_bytes(POLISH)
    assert main(["solve", str(file)]) == 0
    assert capsys.readouterr().err.count("read as Western text") == 1
