import base64
from pathlib import Path
from unittest.mock import ANY

import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._classroom.assignments import assignment_from_link, read_assignment
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._pages.teacher.assignment_form import read_draft
from ohhell_tutor._pages.teacher.page import TeacherPage
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.library import select
from ohhell_tutor._puzzles.reader import read_puzzles
from ohhell_tutor._scene.activity import Download
from ohhell_tutor._scene.scene import Click
from tests.attempts import store_keeping
from tests.clicking import choose, clicked, effect, labels, press

KINGS = 'trump = "spades"\nhands = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]\nbids = [1, 1, 0]\n'
HOPELESS = KINGS.replace("[1, 1, 0]", "[2, 1, 1]")
LINK = to_link(read_puzzles(KINGS)[0])
RUFF, TOP = "4586c6509e9e", "147c9750c4c4"


def form():
    return clicked(TeacherPage(Store()), "app/open", {"step": "choose"})


def pasted(text, page=None):
    return clicked(page or form(), "paste", {"pasted": text})


def uploaded(*texts):
    files = [{"name": "mine.toml", "base64": base64.b64encode(text).decode()} for text in texts]
    return clicked(form(), "upload", files)


def kept(page):
    return read_draft(page.store.kept.all("draft")[0].text)


def handed_out(page):
    return assignment_from_link(page.scene()["blocks"][0]["address"]["assignment"])


def test_the_defaults_give_five_easy_puzzles_of_different_themes():
    app = press(press(Router.start(Setting()), "For teachers"), "Set an assignment")
    app = clicked(clicked(app, "pick", {}), "finish", {})
    puzzles = handed_out(app).puzzles
    assert [puzzle.rating < 1200 for puzzle in puzzles] == [True] * 5
    assert len({puzzle.themes for puzzle in puzzles}) == 5
    assert read_assignment(effect(Download, app, "Assignment file").text).puzzles == puzzles
    for way in ("Change it", "See it as a learner", "Make a Binder link", "Class report"):
        assert press(app, way).scene()["address"] != app.scene()["address"]


def test_a_theme_that_runs_out_says_so_and_repeats_nothing():
    all_but_one = len(select(theme="draw-trumps", level="easy")) - 1
    wanted = Click("pick", {"theme": "draw-trumps", "count": str(all_but_one)})
    page = clicked(clicked(form(), wanted), wanted)
    assert page.scene()["status"]["headline"] == "Added 1 puzzle."
    assert "no more" in page.scene()["status"]["text"]
    assert clicked(page, wanted).scene()["status"]["tone"] == "bad"


@pytest.mark.parametrize(
    "text",
    [
        f"{RUFF}, {LINK} {TOP}",
        f"- {RUFF.upper()}\r\n- http://h/?page=board&deal={LINK}\r\n- <http://h/?puzzle={TOP}>",
        f"> {RUFF}\n> http://h/?deal={LINK[:30]}\n> {LINK[30:]}\n\n> {TOP}",
    ],
)
def test_ids_and_links_are_read_as_people_paste_them(text):
    ids = [puzzle.id for puzzle in kept(pasted(text)).puzzles]
    assert ids == [RUFF, read_puzzles(KINGS)[0].id, TOP]


@pytest.mark.parametrize(
    ("text", "why"),
    [(HOPELESS, "can force 1 or 3"), ("0" * 12, "no puzzle"), (LINK[:-9], "again"), ("", "Give")],
)
def test_a_refusal_gives_the_reason_and_loses_nothing(text, why):
    page = pasted(text, pasted(RUFF))
    assert why in page.scene()["status"]["text"]
    assert [puzzle.id for puzzle in kept(page).puzzles] == [RUFF]
    assert page.choosing.own["pasted"] == text


def test_the_page_reads_no_path(tmp_path):
    (file := tmp_path / "kings.toml").write_text(KINGS)
    for page in (pasted(str(file)), clicked(form(), "app/open", {"add": str(file)})):
        assert "not a puzzle's id or link" in page.scene()["status"]["text"]


def test_files_add_their_puzzles_and_an_assignment_opens_whole():
    assert len(kept(uploaded(KINGS.encode("utf-16"), RUFF.encode())).puzzles) == 2
    first = press(TeacherPage(Store()), "A first assignment")
    file = effect(Download, first, "Assignment file").text
    link = first.scene()["blocks"][0]["address"]["assignment"]
    assert kept(uploaded(file.encode())) == kept(pasted(link)) == kept(first)


def test_a_puzzle_is_tried_dropped_and_brought_back():
    page = pasted(KINGS)
    trying = clicked(page, "try", kept(page).puzzles[0].id)
    assert choose(trying, "KH").scene()["outcome"] == "missed"
    assert press(trying, "Back to the assignment").scene() == page.scene()
    dropped = press(trying, "Drop it")
    assert kept(dropped).puzzles == ()
    assert "empty" in clicked(dropped, "finish", {}).scene()["status"]["text"]
    assert kept(press(dropped, "Undo")) == page.choosing.draft


def test_one_click_adds_the_deal_on_the_board():
    board = clicked(Router.start(Setting()), "app/go", {"page": "board", "puzzle": RUFF})
    app = press(board, "Add to an assignment")
    assert [puzzle.id for puzzle in kept(app).puzzles] == [RUFF]
    assert app.scene()["address"] == {"page": "teacher", "step": "choose", "draft": ANY}


def test_a_draft_survives_a_reload_and_an_untouched_page_does_not_wipe_it():
    typed = {"title": "李 <b>", "note": "By Friday", "lessons": ["11-defence"]}
    page = clicked(pasted(KINGS), "finish", typed)
    app = Router.start(Setting(store=store_keeping(page.kept)))
    assert handed_out(clicked(app, "app/open", {"page": "teacher", "step": "share"})) == handed_out(
        page
    )
    assert "Carry on with your assignment" in labels(clicked(app, "app/open", {"page": "teacher"}))
    assert form().kept is None


def test_a_second_assignment_is_kept_beside_the_first_until_that_is_deleted():
    first = press(TeacherPage(Store()), "A first assignment")
    link, store = first.scene()["blocks"][0]["address"]["assignment"], first.store
    page = press(clicked(first, "app/open", {"step": "choose"}), "Start another")
    page = pasted(link, pasted(KINGS, page))
    assert sorted(len(read_draft(each.text).puzzles) for each in store.kept.all("draft")) == [
        1,
        4,
        4,
    ]
    asking = clicked(clicked(page, "app/open", {}), "kept/ask", first.kept.key)
    assert asking.scene()["status"]["headline"] == "Delete “First tricks”?"
    press(asking, "Yes, delete it")
    assert len(store.kept.all("draft")) == 2
    assert "deleted" in clicked(first, "app/kept").scene()["status"]["text"]


def test_a_lesson_that_is_no_longer_served_is_named_and_not_quietly_left_out():
    thing = clicked(pasted(RUFF), "change", {"lessons": ["01-tricks"]}).kept
    store = store_keeping(thing._replace(text=thing.text.replace("01-tricks", "my-own")))
    page = clicked(TeacherPage(store), "app/open", {"step": "share"})
    assert "my-own" in page.scene()["status"]["text"]


def test_a_draft_of_the_first_format_opens():
    draft = read_draft((Path(__file__).parents[1] / "samples/draft-1.json").read_text())
    assert (draft.title, draft.lessons) == ("Week 1", ("01-tricks",))
    assert draft.puzzles == read_puzzles(KINGS)


@pytest.mark.parametrize(("text", "why"), [("{", "damaged"), ('{"format": 2}', "newer")])
def test_a_draft_that_cannot_be_read_is_refused(text, why):
    with pytest.raises(OhHellError, match=why):
        read_draft(text)
