import pytest

from ohhell_tutor._classroom.assignments import assignment_link, make_assignment
from ohhell_tutor._classroom.results import read_results
from ohhell_tutor._coach.proof.themes import THEMES
from ohhell_tutor._pages.lessons import Shelf
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.course import lessons
from ohhell_tutor._progress.record import Attempt, Record
from ohhell_tutor.widgets import CodeCheck
from tests.attempts import forked, given, store_with
from tests.clicking import clicked, labels
from tests.handing_in import marked
from tests.homework import ADDRESS, FILE, WEEK, WIN, WRONG, after, named, results_file, upload

BACK, DOWNLOAD = "Back to the assignment", "Download my results"
SHOW = "Show the solution"
DUE, SAFE = "You have work that is not downloaded.", "All your work is downloaded."


def fresh(*steps, record=None):
    return after(Router.start(Setting(shelf=Shelf(), store=store_with(record))), *steps)


def ana(*steps):
    return fresh(("app/open", ADDRESS), named("Ana"), *steps)


def tiles(app):
    menus = (block for block in app.scene()["blocks"] if block["kind"] == "tiles")
    return {tile["label"]: tile for menu in menus for tile in menu["tiles"]}


def headline(app):
    return app.scene()["status"]["headline"]


def test_the_results_hold_every_go_and_the_set_lessons_and_nothing_else():
    app = ana("Puzzle 1", "Hint", BACK, "Puzzle 1", "Hint: the threat", WRONG, "Retry", *WIN, BACK)
    others = [
        Attempt("a", 1, "lesson", "01-tricks/x", "lesson", "made"),
        Attempt("b", 2, "lesson", "08-trumps/x", "lesson", "made"),
        Attempt("c", 3, "puzzle", WEEK.puzzles[1].id, "rated", "made"),
    ]
    app = given(app, app.store.record.adding(*others))
    assert app.scene()["goal"] == "Ana: 1 of 3 done."
    file = results_file(app)
    assert file.name == "Ana-Week-1-Zoë-s-b-class-b-results.json"
    assert [
        (a.mode, a.outcome, a.choices[:1], a.hints) for a in read_results(file.text).attempts
    ] == [
        ("lesson", "made", (), 0),
        ("assignment", "hinted", (), 1),
        ("assignment", "missed", ("KH",), 2),
        ("assignment", "made", ("KD",), 0),
    ]


def test_the_reminder_stands_until_the_work_is_downloaded():
    assert "status" not in ana().scene()
    app = ana("Puzzle 1", WRONG)
    assert DOWNLOAD in labels(app)
    assert "work to download" in tiles(after(app, "Home"))[WEEK.title]["text"]
    assert headline(app := after(app, BACK)) == DUE
    assert headline(app := after(app, DOWNLOAD)) == SAFE
    assert headline(after(app, "Puzzle 1", "Retry", *WIN, BACK)) == DUE


def test_a_theme_and_a_note_wait_until_the_puzzle_is_solved():
    own, shipped = WEEK.puzzles
    for secret in (own.note, THEMES[own.themes[0]].name):
        assert secret not in str(ana().scene()) + str(ana("Puzzle 1", WRONG).scene())
        assert secret in str(ana("Puzzle 1", *WIN).scene())
    assert THEMES[shipped.themes[0]].name not in str(ana("Puzzle 2").scene())


def test_the_link_asks_who_is_there_and_learners_stay_apart():
    app = ana("Puzzle 1", *WIN, ("app/open", ADDRESS))
    assert after(app, "Carry on as Ana").scene()["goal"] == "Ana: 1 of 3 done."
    assert after(app, named(" ana ")).scene()["goal"] == "Ana: 1 of 3 done."
    ben = after(app, named("Ben"))
    assert ben.scene()["goal"] == "Ben: 0 of 3 done."
    assert after(ben, "Puzzle 1").scene()["outcome"] == "playing"


@pytest.mark.parametrize("name", [" ", "guest", "x" * 61])
def test_a_name_is_needed(name):
    scene = fresh(("app/open", ADDRESS), named(name)).scene()
    (form,) = (block for block in scene["blocks"] if block["kind"] == "form")
    assert "name" in form["fields"][0]["error"]


def test_a_results_file_alone_brings_the_work_back_and_adds_to_what_is_there():
    text = results_file(ana("Puzzle 1", *WIN)).text
    app = fresh(
        ("app/open", {"page": "assignment"}),
        upload(text),
        upload(text),
        ("assignment/task", "list"),
    )
    assert (app.scene()["goal"], headline(app)) == ("Ana: 1 of 3 done.", SAFE)
    both = ana("Puzzle 2", "Solution", SHOW, BACK, upload(text), ("assignment/task", "list"))
    assert [tile.get("badge") for tile in tiles(both).values()] == [
        None,
        "✓ Solved",
        "Solution seen",
    ]
    assert headline(both) == DUE


def test_a_new_page_finds_the_way_back_from_a_lesson_a_reload_or_home():
    assert tiles(ana())["1. Tricks, following suit and trumps"]["value"] == {
        "page": "lesson",
        "lesson": "01",
    }
    other = {**ADDRESS, "assignment": assignment_link(make_assignment("Week 2", ["2"]))}
    app = ana(("app/open", other), "Carry on as Ana", "Home", WEEK.title, "Puzzle 2")
    record = app.store.record
    back = fresh(("app/open", {"page": "assignment", "task": "list"}), record=record)
    assert back.scene()["title"] == WEEK.title
    reloaded = fresh(("app/open", app.scene()["address"]), record=record)
    assert reloaded.scene()["subtitle"] == "Ana · Puzzle 2 of 2"
    assert list(tiles(fresh(record=record)))[:2] == [WEEK.title, "Week 2"]
    assert "with no attempts" in after(app, "Ana").scene()["goal"]


def test_taking_up_an_assignment_leaves_a_newcomer_a_newcomer():
    home = ana("Home")
    assert home.scene()["blocks"][1:] == fresh().scene()["blocks"]
    assert "Your progress" not in labels(home)
    assert "Your progress" in labels(ana("Puzzle 1", WRONG, "Home"))


def test_an_assignment_comes_from_a_file_a_pasted_link_or_the_server():
    page = fresh(("app/open", {"page": "assignment"}))
    served = Router.start(Setting(assignment=WEEK))
    for app in (
        after(page, upload(FILE.read_text("utf-8"), "week.toml")),
        after(page, ("assignment/paste", {"link": ADDRESS["assignment"]})),
        served,
        after(served, "Home", WEEK.title),
    ):
        assert (app.scene()["address"], "Start" in labels(app)) == (ADDRESS, True)


def test_a_bad_link_or_file_is_explained():
    app = fresh(("app/open", {**ADDRESS, "assignment": ADDRESS["assignment"][:40]}))
    assert "cut short" in app.scene()["status"]["text"]
    assert "work.json: This is not a results file" in ana(upload("{}")).scene()["status"]["text"]
    assert ana(("assignment/task", "9" * 5000)).scene()["address"]["task"] == "list"


def test_a_refused_file_takes_the_last_success_off_the_screen():
    text = results_file(ana("Puzzle 1", *WIN)).text
    app = fresh(("app/open", {"page": "assignment"}), upload(text))
    assert headline(app) == "Ana's work is here."
    for bad in (upload(text[:-30]), upload("x", "a.toml"), ("upload", [])):
        refused = after(app, bad)
        assert (headline(refused), refused.store.record) == (
            "That file did not open.",
            app.store.record,
        )
    assert "status" not in given(app, Record("Ben")).scene()


def reported(app):
    """The teacher's grade for the first puzzle, from the file that this learner hands in."""
    (report,) = marked(results_file(app).text.encode())
    return report.rows[0].grades[0]


@pytest.mark.parametrize("before", [(), (WRONG,)])
def test_the_solution_comes_after_a_warning(before):
    app = ana("Puzzle 1", *before)
    warned = after(app, "Solution")
    assert "cannot count as solved" in warned.scene()["status"]["text"]
    assert warned.store.record == app.store.record
    assert after(warned, "Keep trying").scene() == app.scene()
    assert headline(after(warned, SHOW)).startswith("The solution")


@pytest.mark.parametrize(
    ("steps", "badge", "tally", "grade"),
    [
        (
            ("Solution", SHOW, "Retry", *WIN),
            "Solution seen",
            "0 of 3 done, 1 solution seen",
            "shown",
        ),
        (("Solution", "Keep trying", *WIN), "✓ Solved", "1 of 3 done", "first try"),
        ((*WIN, "Solution", "Back to the puzzle"), "✓ Solved", "1 of 3 done", "first try"),
        ((WRONG, "Show me", "Retry", *WIN), "✓ Solved", "1 of 3 done", "after retries"),
        (("Hint", *WIN), "✓ Solved", "1 of 3 done", "with hints"),
        ((WRONG,), "Try again", "0 of 3 done", "not solved"),
    ],
)
def test_the_learner_and_the_teacher_get_one_verdict(steps, badge, tally, grade):
    app = ana("Puzzle 1", *steps)
    assert ("does not count as solved" in str(app.scene())) == (grade == "shown")
    app = after(app, BACK)
    assert (tiles(app)["Puzzle 1"]["badge"], app.scene()["goal"]) == (badge, f"Ana: {tally}.")
    assert reported(app).value == grade


def as_guest(*steps):
    exercise = lessons()[0].exercises[0]
    work = [
        Attempt("a", 1, "lesson", exercise, "lesson", "made"),
        Attempt("b", 2, "lesson", "08-trumps/x", "lesson", "made"),
    ]
    return fresh(("app/open", ADDRESS), *steps, record=Record("", work))


def test_the_guests_lesson_work_is_offered_when_a_name_is_given():
    asked = as_guest(named("Ana"))
    assert "worked on 1 exercise of this assignment as Guest" in asked.scene()["status"]["text"]
    brought = results_file(after(forked(asked), "Yes, bring it along")).text
    assert [attempt.id for attempt in read_results(brought).attempts] == ["a"]
    declined = after(asked, "No, it is not mine")
    assert (declined.scene()["goal"], declined.store.record.goes) == ("Ana: 0 of 3 done.", 0)
    assert "Guest" not in given(asked, Record("Ben")).scene()["goal"]
    assert as_guest(upload(brought)).scene()["goal"] == "Ana: 0 of 3 done."


def test_a_lab_leads_back_to_the_assignment_that_set_it(tmp_path, monkeypatch):
    def links(record):
        exercise = given(CodeCheck(abs, [1], name="lab-1-probability/x").activity, record)
        return [
            tile["href"] for menu in exercise.scene().get("footer", []) for tile in menu["tiles"]
        ]

    address = {**ADDRESS, "assignment": assignment_link(make_assignment("Labs", ["lab-1"]))}
    record = fresh(("app/open", address), named("Ana")).store.record
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/ana/")
    assert links(record) == []
    (tmp_path / "dashboard.ipynb").touch()
    assert links(record) == ["/user/ana/voila/render/dashboard.ipynb?page=assignment&task=list"]
    assert links(Record("Ben")) == []


def test_setting_the_clock_back_does_not_hide_a_solution_that_was_seen():
    app = ana("Puzzle 1", "Solution", SHOW, "Retry")
    for card in ("KD", "2H"):
        app = clicked(app, "play", card, time=1_000)
    assert reported(app).value == "shown"
