"""A teacher's notebooks are run once in Jupyter, and a page shows what they put out."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from ohhell_tutor._pages.lesson.page import preview_of
from ohhell_tutor._progress.course import reading_named
from ohhell_tutor._server import kernel_run
from ohhell_tutor._server.own_lessons import prepare
from tests.homework import after
from tests.pages.test_lesson_page import elements, tables, words
from tests.screens import opened


def asking(name, question="'Well?'"):
    return f"oh.widgets.Question({question}, dict(Yes='', No=''), right='Yes', name='{name}')"


def code(source, *tags, **more):
    return new_code_cell(source, metadata={"tags": list(tags)}, **more)


SHOWN = [
    code("import ohhell_tutor as oh, csv, sys\nfrom IPython.display import *"),
    code("%%time\nfive = 5"),
    code("%time six = 6\nprint('sum', five + six)\n'UNSEEN';"),
    code("display(Markdown('**Bid one**'), Math('p^2'), SVG('<svg><g/></svg>'))"),
    code("HTML('<table onclick=\"UNSEEN()\"><tr><td>cell</table><script>UNSEEN()</script>')"),
    code("Javascript('UNSEEN()')"),
    code("print('UNSEEN')\nclear_output()\nprint('\\x1b[31mUNSEEN\\rred')"),
    code("import ipywidgets as w\nw.interact(lambda bid: print('scores', 10 + bid), bid=(0, 4));"),
    code("import absent", outputs=[new_output("stream", text="as saved")]),
    code("1 / 0", "raises-exception", "show-input"),
    code("oh.deal?"),
    new_markdown_cell("![here](images/a%20b.png) ![gone](images/gone.png)"),
]
ASKED = [
    code("import ohhell_tutor as oh, csv, ipywidgets as w\nfrom helper import half"),
    code("who = next(csv.reader(open('marks.csv')))[0]"),
    code(f"who += ' ![](lost.png) $a^$'\ndisplay(w.HBox([{asking('asked/first', 'who')}]))"),
    code("print('HE' + 'LD')", "after-answer"),
    code(
        "ways = lambda p: 0, lambda p: {open('a.txt').read(): half(p)}\n"
        "oh.widgets.Odds(ways[1], p=(p for p in [0.5, 0.9]))"
    ),
    code("oh.widgets.Odds(lambda p: {w.__name__: p}, p=[1])"),
    code(asking("asked/broken", "misspelt")),
    code(asking("asked/lab"), "lab-only"),
    code("oh.widgets.CodeCheck(abs, [1], name='asked/code')"),
    code("(chart := oh.widgets.Chart('Bids', {'before': 1}))"),
    code("chart.values = {'afterwards': 2}"),
    code("oh.deal(seed=1)"),
]
STUCK = [
    new_code_cell("input()", metadata={"collapsed": True}),
    code("import sys\nsys.exit()"),
    code("while True: print('x' * 1_000)"),
    code("print('still', 'here')", "hide-input"),
    code("import os\nos._exit(1)"),
    code("print('late')", "remove-output"),
]
DICE = [code(f"import random, ohhell_tutor as oh\n{asking('dice/it', 'str(random.random())')}")]
FILES = {
    "helper.py": "def half(p):\n    return p / 2",
    "marks.csv": "Ana,3",
    "a.txt": "From a file",
    "images/a b.png": "png",
    "images/class.png": "private",
}


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    own, copy, notes = tmp_path_factory.mktemp("own"), tmp_path_factory.mktemp("copy"), []
    (own / "images").mkdir()
    for name, text in FILES.items():
        (own / name).write_text(text)
    for name, cells in {"shown": SHOWN, "asked": ASKED, "stuck": STUCK, "dice": DICE}.items():
        about = {"show_input": False} if name == "shown" else {}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=about), own / f"{name}.ipynb")
    with pytest.MonkeyPatch.context() as patch:
        # Only the endless cell runs out of time, however slow the computer.
        patch.setattr(kernel_run.KernelRun, "seconds_for", lambda _, cell: patience(cell.source))
        prepare(own, copy, notes.append, is_site=True)
    return copy, notes


def patience(source):
    return 1 if source.startswith("while") else 30


@pytest.fixture
def page(prepared, monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(prepared[0]))
    return lambda name: opened("lesson", lesson=name)


def test_outputs_are_as_in_jupyter_and_none_is_script(page):
    scene = page("shown").scene()
    wanted = ("sum 11", "Bid one", "cell", "red", "scores 12", "as saved", "1 / 0", "Signature")
    assert [each for each in (*wanted, "ZeroDivisionError") if each not in words(scene)] == []
    assert {"strong", "math", "td"} <= {each.get("tag") for each in elements(scene)}
    sent = json.dumps(scene)
    assert ("data:image/svg+xml" in sent, "data:image/png;base64,cG5n" in sent) == (True, True)
    assert [each for each in ("UNSEEN", "object at", "five", "u001b") if each in sent] == []


def test_the_teacher_is_told_of_all_that_is_missing_and_nothing_else(prepared):
    wanted = [
        ("asked", 3, "lost.png"),
        ("asked", 3, "$a^$ cannot be read"),
        ("asked", 6, "needs ipywidgets, which the site lacks"),
        ("asked", 7, "NameError"),
        ("asked", 7, "asked/broken cannot be done"),
        ("asked", 8, "asked/lab cannot be done"),
        ("asked", 9, "CodeCheck"),
        ("asked", 9, "asked/code cannot be done"),
        ("shown", 5, "<script>"),
        ("shown", 6, "application/javascript"),
        ("shown", 8, "IntSlider"),
        ("shown", 9, "saved output"),
        ("shown", 12, "gone.png"),
        ("stuck", 1, "input()"),
        ("stuck", 2, "sys.exit()"),
        ("stuck", 3, "stopped after"),
        ("stuck", 3, "characters printed"),
        ("stuck", 5, "ended Python"),
        ("stuck", 6, "not run"),
    ]
    for note, (name, number, cause) in zip(prepared[1], wanted, strict=True):
        assert note.startswith(f"{name}.ipynb, cell {number}: ")
        assert cause in note


def test_a_cell_that_fails_or_never_ends_spares_the_next(page):
    assert "still here" in words(page("stuck").scene())


def test_code_is_shown_where_it_gives_no_answer_away_and_folds_apart_from_its_output(page):
    def sources(app):
        coloured = (e for e in elements(app.scene()) if "data-python" in e.get("attributes", ()))
        return [each["children"][0] for each in coloured]

    app, written = page("stuck"), [cell.source for cell in STUCK]
    assert sources(app) == written[:3] + written[4:]
    assert sources(after(app, ("unfold/stuck/3", None))) == written
    assert sources(page("asked")) == sources(page("dice")) == []
    assert sources(page("shown")) == ["1 / 0"]


def test_an_exercise_from_a_csv_holds_its_answer_and_alone_earns_the_tick(page):
    app, lesson = page("asked"), reading_named("asked")
    assert "Ana" in json.dumps(tables(app)[0])
    assert "HELD" not in json.dumps([app.scene(), preview_of(lesson)])
    app = after(app, (f"{tables(app)[0]['prefix']}answer", 0))
    assert "HELD" in words(app.scene())
    assert lesson.is_finished_in(app.store.record)
    assert "table" in tables(app)[-1]["scene"]


def test_a_function_comes_to_the_page_with_its_module_and_its_file(page):
    app = page("asked")
    odds = json.dumps(tables(after(app, (f"{tables(app)[1]['prefix']}slide", {"p": "1"})))[1])
    assert ("From a file" in odds, "45%" in odds) == (True, True)


def test_a_widget_is_shown_as_the_notebook_left_it(page):
    assert tables(page("asked"))[-2]["scene"]["blocks"][0]["steps"] == ["afterwards"]


def test_only_what_a_page_opens_is_copied(prepared):
    files = {each.name for each in prepared[0].rglob("*.*") if each.suffix != ".ipynb"}
    assert files == {"a.txt", "a b.png"}


def test_a_lesson_of_widgets_alone_is_dealt_afresh_for_each_learner(page):
    assert tables(page("dice")) != tables(page("dice"))
