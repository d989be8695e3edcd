"""What holds for every notebook. Each lesson's own claims are in its own file."""

import ast
import json
import re
from dataclasses import replace
from functools import cache

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.lesson.exercise import DrillRun, LessonPractice
from ohhell_tutor._coach.proof.themes import BID_THEMES, THEMES
from ohhell_tutor._coach.themes import HIDDEN_THEMES
from ohhell_tutor._progress.course import lessons
from ohhell_tutor._progress.record import Record
from ohhell_tutor._shipped import notebooks_folder
from tests.attempts import finished_lessons, store_with
from tests.lessons.answering import answered, completed, feedback, leaks
from tests.lessons.running import cells_of, exercises, run_cell

NOTEBOOKS = sorted(file.stem for file in notebooks_folder().glob("*.ipynb"))
COURSE = {lesson.name: lesson for lesson in lessons() if not lesson.is_lab}
each_notebook = pytest.mark.parametrize("name", NOTEBOOKS)
each_lesson = pytest.mark.parametrize("name", COURSE)
widgets_of = cache(lambda name: list(exercises(name).values()))


def sources(name, kind):
    return [cell.source for cell in cells_of(name) if cell.cell_type == kind]


def prose(name):
    return "\n".join(sources(name, "markdown"))


def test_there_are_sixteen_lessons_and_three_labs():
    assert [int(name[:2]) for name in COURSE] == list(range(1, 17))
    assert [lesson.name[:5] for lesson in lessons() if lesson.is_lab] == ["lab-1", "lab-2", "lab-3"]


@each_notebook
def test_a_notebook_is_committed_without_outputs(name):
    for cell in cells_of(name):
        assert not cell.get("outputs")
        assert cell.get("execution_count") is None


@each_notebook
def test_every_link_leads_to_a_notebook_or_a_heading(name):
    anchors = {f"#{h.replace(' ', '-')}" for h in re.findall(r"^#+ (.*)", prose(name), re.M)}
    links = set(re.findall(r"\]\(([^)]+)\)", prose(name)))
    assert links
    assert links <= anchors | {f"{other}.ipynb" for other in NOTEBOOKS}


@each_notebook
def test_a_notebook_uses_public_names_only(name):
    public = {"oh": {*oh.__all__, "widgets", "__version__"}, "oh.widgets": set(oh.widgets.__all__)}
    for source in sources(name, "code"):
        assert not re.search(r"ohhell_tutor[\w.]*\._", source)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Attribute):
                assert not re.match("_[a-z]", node.attr)
                assert node.attr in public.get(ast.unparse(node.value), {node.attr})


@pytest.mark.parametrize("name", ["00-start", *(lesson.name for lesson in lessons())])
def test_the_first_line_says_how_to_start_in_jupyterlab(name):
    first = cells_of(name)[0]
    assert first.metadata.tags == ["lab-only"]
    assert re.search("Run All Cells|Shift", first.source)


@each_lesson
def test_a_lesson_ends_with_links_to_the_next_and_to_them_all(name):
    following = lessons()[lessons().index(COURSE[name]) + 1]
    last = cells_of(name)[-1].source
    label = re.search(rf"\[(?:Next: )?([^]]+)\]\({following.name}.ipynb\)", last)[1]
    assert following.is_lab or following.title.startswith(label)
    assert "[All lessons](00-start.ipynb)" in last


@each_lesson
def test_code_is_collapsed_behind_a_comment(name):
    for cell in cells_of(name):
        if cell.cell_type == "code":
            assert cell.metadata.jupyter.source_hidden
            assert cell.source.startswith("# ")


@each_lesson
def test_a_lesson_is_about_600_to_1000_words_as_a_learner_meets_it(name):
    words = len(prose(name).split())
    for widget in widgets_of(name):
        # A learner reads the question, one of its reasons and the afterword.
        *reasons, afterword = (len(text.split()) for text in feedback(widget))
        words += len(widget.scene.get("goal", "").split()) + max(reasons, default=0) + afterword
    assert 550 <= words <= 1150


def is_practice(task):
    return isinstance(getattr(task, "source", task), DrillRun | LessonPractice)


@each_lesson
def test_there_are_three_things_to_do_and_then_practice(name):
    tasks = [widget.activity.task for widget in widgets_of(name)]
    assert len(tasks) > 3
    assert is_practice(tasks[-1])


@each_lesson
def test_every_exercise_is_named_as_the_start_page_expects(name):
    assert tuple(widget.activity.name for widget in widgets_of(name)) == COURSE[name].exercises
    made = re.findall(r"widgets\.(?:Question|Choice|PuzzleTable|Drill)\(", str(cells_of(name)))
    assert len(made) == len(COURSE[name].exercises)


@each_lesson
def test_cells_run_backwards_and_again_with_the_same_result(name):
    first = {widget.activity.name: widget for widget in widgets_of(name)}
    names = {}
    for source in reversed(sources(name, "code")):
        widget = run_cell(source, names)
        assert widget.scene.get("outcome", "playing") == "playing"
        earlier = first.get(getattr(widget.activity, "name", None))
        if earlier and not is_practice(widget.activity.task):
            assert widget.scene == earlier.scene


@each_lesson
def test_no_reason_is_on_the_page_before_an_answer(name):
    scenes = json.dumps([widget.scene for widget in widgets_of(name)], ensure_ascii=False)
    comments = [source.splitlines()[0] for source in sources(name, "code")]
    assert leaks(widgets_of(name), f"{prose(name)} {scenes} {comments}") == []
    assert leaks(widgets_of(name), str(sources(name, "code")))


@each_lesson
def test_every_exercise_can_be_missed_and_doing_them_all_finishes_the_lesson(name):
    record = Record()
    for widget in widgets_of(name):
        exercise = replace(widget.activity, store=store_with(record))
        missed = answered(replace(exercise, store=store_with(record)), rightly=False)
        assert missed.scene()["outcome"] == "missed", f"{exercise.name} cannot be got wrong."
        assert missed.scene()["status"]["text"]
        assert finished_lessons(missed.store.record) == ()
        done = completed(exercise)
        assert done.scene()["status"]["tone"] == "good"
        record = done.store.record
    assert finished_lessons(record) == (COURSE[name],)


@pytest.mark.parametrize("themes", [THEMES, BID_THEMES, HIDDEN_THEMES], ids=["card", "bid", "hid"])
def test_the_glossary_has_every_theme(themes):
    entries = " ".join(re.findall(r"\*+([^*]+)\*", prose("glossary"))).lower()
    assert [theme.name for theme in themes.values() if theme.name.lower() not in entries] == []
