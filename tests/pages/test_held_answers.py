"""What a lesson page keeps back: prose that tells an answer, and whatever Jupyter hides."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from ohhell_tutor._pages.router import Setting
from ohhell_tutor._progress.course import finished, lessons
from ohhell_tutor._server.static_site import _previews
from tests.homework import after
from tests.lessons.answering import options
from tests.lessons.running import cells_of
from tests.pages.test_lesson_page import elements, ways_on, words
from tests.screens import opened

WAITS = {"tags": ["after-answer"]}
TOLD = {
    "07-exit-cards": ["try the other order", "lead the most dangerous of the others"],
    "12-house-rules": ["scoring tips the close decisions"],
    "13-a-whole-hand": [
        *("You say 3.", "You bid 3 and have won 1", "You lead the Q♣", "That is your three"),
        *("The 2♠ does its job", "Say that you throw the queen"),
    ],
    "14-overbid-and-underbid": [
        *("take a trick that is offered", "is a blunder at the second", "you grabbed a trick"),
    ],
    "15-no-trump": ["worth little without the lead", "ask who has the lead"],
    "16-the-last-rounds": ["the coach bids 1", "calls for opposite bids"],
    "lab-1-probability": ["has 12 cards above it", "buys half the error", "void 52%"],
    "lab-2-solver": ["quits at the first card that works"],
}
DEAL = 'oh.Position.from_hands(["AH 3D", "9H 8D", "6C JD"], trump="S", bids=[1, 0, 0])'
QUESTION = 'Question("Well?", {"No": "", "Yes": ""}, right="Yes"'
EXERCISES = {
    "wrong answer": (QUESTION, [("answer", 0)]),
    "right answer": (QUESTION, [("answer", 1)]),
    "choice": (f"Choice({DEAL}", [("play", "3D")]),
    "missed puzzle": (f"PuzzleTable({DEAL}", [("hint", None), ("play", "3D")]),
    "solved puzzle": (f"PuzzleTable({DEAL}", [("play", "AH")]),
    "solution": (f"PuzzleTable({DEAL}", [("solution", None)]),
    "two puzzles": (
        f"PuzzleTable([{DEAL}, {DEAL.replace('3D', '2D')}]",
        [("play", "3D"), ("retry", None), ("play", "3D"), ("next", None), ("play", "2D")],
    ),
    "practice": (
        'PuzzleTable(theme="duck", level="easy", count=2',
        [("solution", None), ("next", None), ("solution", None)],
    ),
    "drill": ('Drill("winner", count=2', [("answer", 0), ("next", None), ("answer", 0)]),
    "code": (
        'CodeCheck(abs, [-1], hint="Signs."',
        [("check", int), ("help", "hint"), ("help", "solution")],
    ),
}


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    def write(*cells):
        nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), tmp_path / "mine.ipynb")
        monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(tmp_path))
        return opened("lesson", lesson="mine")

    return write


def widget(call, **metadata):
    return new_code_cell(f"import ohhell_tutor as oh\noh.widgets.{call}", metadata=metadata)


def told(text="SECRET"):
    return new_markdown_cell(text, metadata=WAITS)


def sent(app):
    return json.dumps(app.scene(), ensure_ascii=False)


def reloaded(app):
    return opened("lesson", app.store.record, lesson=app.scene()["address"]["lesson"])


@pytest.mark.parametrize("name", TOLD)
def test_the_course_tells_no_answer_until_it_is_given_up(name):
    app = opened("lesson", lesson=name)
    assert [each for each in TOLD[name] if each in sent(app)] == []
    while ways := ways_on(app):
        app = after(app, (ways[0], None))
    assert [each for each in TOLD[name] if each not in sent(reloaded(app))] == []
    assert not finished(app.store.record)


def test_the_sites_previews_tell_no_answer():
    previews = json.dumps(_previews(Setting()), ensure_ascii=False)
    assert "The hook bars you from 4." in previews
    assert [each for name in TOLD for each in TOLD[name] if each in previews] == []


def test_lesson_13_moves_on_by_one_exercise_for_each_answer():
    app, story = opened("lesson", lesson="13"), TOLD["13-a-whole-hand"]
    for place, count in zip((1, 3, 5, 7, 9), (2, 3, 4, 5, 6), strict=True):
        _, wrong = options(app.started["lesson"].opened["13-a-whole-hand"][place].activity.task)
        app = after(app, (f"cell/{place}/{wrong[0][0]}", wrong[0][1]))
        assert [each for each in story if each in sent(app)] == story[:count]


def test_no_heading_above_the_first_exercise_of_lesson_14_answers_it():
    assert "enough to go round" not in sent(opened("lesson", lesson="14"))


def test_every_notebook_with_the_tag_is_checked_here():
    for each in lessons():
        tagged = sum("after-answer" in c.metadata.get("tags", ()) for c in cells_of(each.name))
        assert bool(tagged) == (each.name in TOLD)


@pytest.mark.parametrize("name", ['"mine/it"', None])
@pytest.mark.parametrize("kind", EXERCISES)
def test_prose_comes_with_the_last_answer_and_stays_after_a_reload(lesson, kind, name):
    call, clicks = EXERCISES[kind]
    app = lesson(widget(f"{call}, name={name})"), new_code_cell("6 * 7"), told())
    for action, value in clicks:
        assert ("SECRET" in sent(app), "SECRET" in sent(reloaded(app))) == (False, False)
        app = after(app, (f"cell/0/{action}", value))
    assert ways_on(app) == []
    assert "SECRET" in sent(after(app, ("cell/0/retry", None)))
    assert "SECRET" in sent(reloaded(app))


@pytest.mark.parametrize(
    "call",
    [
        *(f'{call}, name="mine/it")' for call in dict(EXERCISES.values())),
        "Game(players=3, cards=1)",
        "Odds(lambda p: {'Wins': p}, p=[0.5])",
        "Misspelt()",
    ],
)
def test_anything_can_be_given_up_and_that_earns_no_tick(lesson, call):
    app = lesson(widget(call), told(), told("SECRET too"))
    assert "SECRET" not in sent(app)
    (way,) = ways_on(app)
    app = reloaded(after(app, (way, None)))
    assert (sent(app).count("SECRET"), finished(app.store.record)) == (2, {})


def test_a_round_is_answered_when_it_is_over(lesson):
    app = lesson(widget('Game(deal=oh.Position.from_hands(["AH", "9H", "6C"], trump="S"))'), told())
    assert "SECRET" not in sent(app)
    app = after(app, ("cell/0/bid", 1), ("cell/0/play", "AH"))
    assert "SECRET" in sent(after(app, ("cell/0/again", None)))


def test_prose_waits_for_the_nearest_exercise_and_with_none_is_shown(lesson):
    asked = f"{QUESTION})"
    app = lesson(told("FREE"), widget(asked), told("ONE"), widget(asked), told("TWO"))
    app = after(app, ("cell/3/answer", 1))
    assert [each for each in ("FREE", "ONE", "TWO") if each in sent(app)] == ["FREE", "TWO"]


@pytest.mark.parametrize(
    "text",
    [
        "Seen\n\n<!-- SECRET\n\nSECRET -->",
        "Seen <!-- SECRET --> and <!--- SECRET -- SECRET\nSECRET ---> too",
        "- Seen <!-- SECRET -->\n\n| a |\n|---|\n| <!-- SECRET --> |",
        "Seen\n\n<!-- SECRET, and never closed",
        "Seen\n\n[//]: # (SECRET)",
        "Seen <span hidden>SECRET</span>",
        '<div style="display: none">\n<div>a</div>\n\nSECRET\n\n</div>\n\nSeen',
        "<div>\n<![x y]]>\n</div>\n\nSeen",
        "`<!-- Seen -->`",
    ],
)
def test_a_comment_or_hidden_element_is_not_sent(lesson, text):
    app = lesson(new_markdown_cell(text))
    assert ("Seen" in sent(app), "SECRET" in sent(app)) == (True, False)


@pytest.mark.parametrize("before", ["Bid?\n\n", "Bid? "])
def test_a_folded_answer_is_inside_its_fold(lesson, before):
    fold = '<details onclick="x()"><summary><b>Answer</b></summary>\n\nBid *two*.\n\n</details>'
    app = lesson(new_markdown_cell(f"{before}{fold}\n\nOne<br>Another"))
    (details,) = (each for each in elements(app.scene()) if each.get("tag") == "details")
    assert words(details).split() == ["Answer", "Bid", ".", "two"]
    assert ("<" in sent(app), "onclick" in sent(app), '"br"' in sent(app)) == (False, False, True)


@pytest.mark.parametrize(
    "cells",
    [
        [new_markdown_cell("SECRET", metadata={"jupyter": {"source_hidden": True}})],
        [new_markdown_cell("SECRET", metadata={"tags": ["hide-cell"]})],
        [new_code_cell("'SECRET'", metadata={"jupyter": {"outputs_hidden": True}})],
        [
            new_markdown_cell("## Answers", metadata={"jp-MarkdownHeadingCollapsed": True}),
            new_markdown_cell("### SECRET"),
            new_code_cell("'SECRET'"),
        ],
    ],
)
def test_what_was_collapsed_in_jupyter_is_folded(lesson, cells):
    app = lesson(*cells, new_markdown_cell("## Seen"))
    assert ("Seen" in sent(app), "SECRET" in sent(app)) == (True, False)
    (way,) = ways_on(app)
    assert "SECRET" in sent(after(app, (way, None)))


def test_a_removed_cell_runs_unseen_and_one_for_jupyterlab_is_skipped(lesson):
    app = lesson(
        new_code_cell("x = 'Seen'\n'SECRET'", metadata={"tags": ["remove-cell"]}),
        new_code_cell("x = 'SECRET'\nx", metadata={"tags": ["lab-only"]}),
        new_code_cell("x"),
    )
    assert ("Seen" in sent(app), "SECRET" in sent(app)) == (True, False)
