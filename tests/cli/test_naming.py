"""The game under a milder name."""

import json
import re

import nbformat
import pytest

from ohhell_tutor import OhHellError, Position
from ohhell_tutor._pages.teacher.handouts import handout
from ohhell_tutor._scene.activity import Download
from ohhell_tutor._server import lesson_copies
from ohhell_tutor._server.lesson_copies import copy_lessons, shipped_files
from ohhell_tutor._shipped import notebooks_folder
from ohhell_tutor._text.words import _JOKES, game_name
from tests import screens
from tests.clicking import effect
from tests.homework import WEEK

CODE = r"ohhell[-_]tutor|OhHellError"
START = "00-start.ipynb"


def hells(text):
    return re.findall(r"(?i).{0,30}(?:\bhell\b|ohhell).{0,30}", re.sub(CODE, "", text))


def files(folder):
    return {str(file): (folder / file).read_bytes() for file in shipped_files()}


def text_of(notebook):
    return "\n".join("".join(cell["source"]) for cell in json.loads(notebook)["cells"])


@pytest.fixture
def call_it(monkeypatch):
    return lambda name: monkeypatch.setenv("OHHELL_TUTOR_NAME", name)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("", "Oh Hell"), (" \n", "Oh Hell"), ('"Oh\tWell" ', "Oh Well"), ("x" * 99, "x" * 40)],
)
def test_the_variable_is_read_as_people_type_it(call_it, typed, shown):
    call_it(typed)
    assert game_name() == shown


@pytest.mark.parametrize("command", ["dashboard", "lab"])
@pytest.mark.parametrize("name", [" ", "x" * 41])
def test_the_flag_refuses_what_is_no_name(run, command, name):
    assert "1 to 40 characters" in run(command, "--name", name).complaint


def test_no_page_widget_download_or_message_says_hell(call_it, run):
    assert hells(json.dumps(screens.opened("home").scene()))
    call_it("Oh Well")
    scenes = [app.scene() for states in screens.STATES.values() for _, app in states()]
    scenes += [widget.scene for widget in screens.lesson_widgets()]
    papers = [handout(WEEK, kind) for kind in ("worksheet", "key")]
    apps = dict(screens.game())["over"], screens.opened("profile", screens.practised())
    for app, label in zip(apps, ("Download this game", "Download my progress"), strict=True):
        papers.append(effect(Download, app, label))
    with pytest.raises(OhHellError) as refusal:
        Position.from_hands(["AS"], trump="S")
    said = json.dumps([scenes, papers, str(refusal.value), run("--help").out], ensure_ascii=False)
    assert hells(said) == []
    for words in ("play Oh Well", "Oh Well worksheet", "oh-well-game.json", "oh-well-progress-Ana"):
        assert words in said


def test_no_lesson_says_hell(call_it, tmp_path):
    assert hells(str(files(notebooks_folder())))
    call_it("Oh Well")
    copy_lessons(tmp_path)
    for name, notebook in files(tmp_path).items():
        if name.endswith(".ipynb"):
            nbformat.validate(json.loads(notebook))
        assert hells(notebook.decode()) == [], name
    assert "# Learn to play Oh Well" in text_of(files(tmp_path)[START])
    assert "Oh Well is also" not in text_of(files(tmp_path)["glossary.ipynb"])


@pytest.mark.parametrize(("name", "stay"), [("Oh Well", True), ("Blackout", False)])
def test_jokes_on_the_name_stay_only_where_they_work(call_it, tmp_path, name, stay):
    call_it(name)
    copy_lessons(tmp_path)
    text = "".join(text_of(each) for at, each in files(tmp_path).items() if at.endswith(".ipynb"))
    assert {joke in text for joke in _JOKES} == {stay}


def test_untouched_lessons_follow_the_name_and_a_learners_do_not(call_it, tmp_path):
    copy_lessons(tmp_path)
    mine = {
        START: files(tmp_path)[START].replace(b"joy", b"delight"),
        "01-tricks.ipynb": b"\xff not a notebook",
    }
    for name, data in mine.items():
        (tmp_path / name).write_bytes(data)
    for name in ("Oh Well", "Blackout"):
        call_it(name)
        assert [str(file) for file in copy_lessons(tmp_path)] == list(mine)
        assert f"play {name}, and" in text_of(files(tmp_path)["12-house-rules.ipynb"])
    call_it("")
    assert copy_lessons(tmp_path) == []
    assert files(tmp_path) == files(notebooks_folder()) | mine


def test_only_binder_renames_the_shipped_lessons(call_it, tmp_path, monkeypatch):
    copy_lessons(tmp_path)
    monkeypatch.setattr(lesson_copies, "notebooks_folder", lambda: tmp_path)
    call_it("Oh Well")
    copy_lessons(tmp_path)
    assert files(tmp_path) == files(notebooks_folder())
    lesson_copies.rename_shipped_lessons()
    assert hells(str(files(tmp_path))) == []
