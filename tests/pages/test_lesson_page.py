"""A notebook as a page of the dashboard."""

import json
import subprocess
import sys

import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._progress.course import ATLAS, GLOSSARY, finished, lessons
from tests import homework
from tests.homework import after, named
from tests.lessons.running import cells_of
from tests.own_lessons import NAME, write_lesson
from tests.screens import opened


def elements(part):
    if isinstance(part, dict):
        yield part
        for child in part.get("children") or part.get("prose") or part.get("cells") or ():
            yield from elements(child)


def words(part):
    texts = (each for node in elements(part) for each in node.get("children", ()))
    return " ".join(each for each in texts if isinstance(each, str))


def tables(app):
    return [cell for cell in app.scene()["cells"] if "scene" in cell]


def ways_on(app):
    """The actions that bring out what is held back."""
    return [cell["button"]["action"] for cell in app.scene()["cells"] if "button" in cell]


def own(tmp_path, monkeypatch, code):
    monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(write_lesson(tmp_path, code=code)))
    return opened("lesson", lesson=NAME)


@pytest.mark.parametrize("lesson", [*lessons(), GLOSSARY], ids=lambda each: each.name)
def test_every_notebook_opens_whole_and_its_links_lead_somewhere(lesson):
    app = opened("lesson", lesson=lesson.name)
    while ways := ways_on(app):
        app = after(app, (ways[0], None))
    code = [cell for cell in cells_of(lesson.name) if cell.cell_type == "code"]
    assert len(tables(app)) == (0 if lesson.is_lab else len(code))
    assert all(cell["scene"].get("status", {}).get("tone") != "bad" for cell in tables(app))
    text = words(app.scene())
    assert lesson.title in text
    assert [
        each for each in ("Run All", "**", "](", "def our_") if each in text and not lesson.is_lab
    ] == []
    assert "def our_" not in text
    names = {each.name for each in (*lessons(), GLOSSARY)}
    assert {
        node["address"].get("lesson", lesson.name)
        for node in elements(app.scene())
        if node.get("tag") and "address" in node
    } <= names


def test_the_atlas_is_drawn_from_its_stored_results_with_no_code():
    scene = opened("lesson", lesson="atlas").scene()
    assert scene["title"] == ATLAS.title
    assert "should bid 1 with any trump" in words(scene)
    assert "The bidding card" in words(scene)
    assert [each for each in ("MY_RULES", "cannot be shown") if each in json.dumps(scene)] == []


@pytest.mark.parametrize("typed", ["07", "7", "07-exit-cards", "07-exit-cards.ipynb"])
def test_a_lesson_is_found_by_number_or_name(typed):
    assert opened("lesson", lesson=typed).scene()["address"] == {"page": "lesson", "lesson": "07"}


def test_an_unknown_lesson_is_named():
    with pytest.raises(OhHellError, match="no lesson '99'"):
        opened("lesson", lesson="99")


def test_a_click_reaches_one_table_and_the_record_and_the_lesson_waits(tmp_path, monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(write_lesson(tmp_path)))
    app = opened("lesson", lesson=NAME)
    for stray in ("play", "cell/0/play", "cell/99/play", "cell/x/play"):
        assert after(app, (stray, "JD")).scene() == app.scene()
    app = after(app, (tables(app)[0]["prefix"] + "play", "JD"))
    assert list(finished(app.store.record)) == [f"{NAME}/first"]
    away = after(app, ("app/go", {"page": "lesson", "lesson": "2"}), "Home")
    back = after(away, ("app/go", {"page": "lesson", "lesson": NAME}))
    assert tables(back)[0]["scene"]["outcome"] == "made"


def test_a_slow_drill_is_dealt_only_when_it_is_started(tmp_path, monkeypatch):
    code = "import ohhell_tutor as oh\noh.widgets.Drill('bid', cards=3)"
    (waiting,) = tables(app := own(tmp_path, monkeypatch, code))
    (start,) = waiting["scene"]["buttons"]
    (begun,) = tables(after(app, (waiting["prefix"] + start["action"], None)))
    assert ("table" in waiting["scene"], "table" in begun["scene"]) == (False, True)
    assert waiting["scene"]["answered"] is begun["scene"]["answered"] is False


def test_a_lesson_that_is_set_leads_back_to_the_assignment():
    app = after(opened(**homework.ADDRESS), named("Ana"))
    seen = {n: words(after(app, ("app/go", {"page": "lesson", "lesson": n})).scene()) for n in "15"}
    assert ("My assignment" in seen["1"], "My assignment" in seen["5"]) == (True, False)


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("from ohhell_tutor.widgets import Drill\nDrill('score')", "What do you score"),
        ("from ohhell_tutor import widgets as w\ndisplay(w.Drill('score'))", "What do you score"),
        ("import ohhell_tutor.widgets\nohhell_tutor.widgets.Course()", "Learn the game"),
        ("import ohhell_tutor as oh\noh.deal()", '"seats"'),
        ("print(6 * 7)", "42"),
        ("print(open('note.toml').read())", "beside it"),
        ("1 / 0", "ZeroDivisionError"),
        ("import sys\nsys.exit()", "SystemExit"),
        ("%%time\nn = 50\n%time n += 6\nn", "56"),
        ("from IPython.display import display, Markdown\ndisplay(Markdown('**a**'))", "strong"),
    ],
)
def test_a_teachers_cell_shows_what_it_would_in_a_notebook(tmp_path, monkeypatch, code, shown):
    (tmp_path / "note.toml").write_text("beside it")
    assert shown in json.dumps(own(tmp_path, monkeypatch, code).scene())


@pytest.mark.parametrize(("code", "is_named"), [("import json", True), ("1 + 1", False)])
def test_a_lesson_that_jupyter_never_ran_names_what_it_may_lack(
    tmp_path, monkeypatch, code, is_named
):
    text = words(own(tmp_path, monkeypatch, code).scene())
    assert (f"missing from {NAME}.ipynb, cell 2." in text) == is_named


def test_the_game_goes_by_its_other_name(monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_NAME", "*Blackout*")
    text = " ".join(words(opened("lesson", lesson=n).scene()) for n in ("1", "2", "glossary"))
    assert ("*Blackout*" in text, "Oh Hell" in text, "got its name" in text) == (True, False, False)


def test_a_lesson_needs_no_jupyter_and_no_numpy_until_the_coach_does():
    program = """import sys
from ohhell_tutor._pages.router import Router, Setting, Click
Router.start(Setting()).after(Click("app/go", {"lesson": "7"})).state.scene()
print({"numpy", "ipywidgets"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
