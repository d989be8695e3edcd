"""A teacher's own lessons join the course and assignments, and only their names travel."""

import nbformat
import pytest

import ohhell_tutor as oh
from ohhell_tutor._classroom.assignments import (
    assignment_from_link,
    assignment_link,
    dump_assignment,
    make_assignment,
)
from ohhell_tutor._classroom.marks import reports_of
from ohhell_tutor._classroom.results import Results, dump_results, from_paths
from ohhell_tutor._cli import main
from ohhell_tutor._progress.course import LESSON, PREPARED, own_lessons
from ohhell_tutor._progress.record import Attempt, Record
from ohhell_tutor._server.own_lessons import prepared_for_server
from tests.homework import after, named
from tests.own_lessons import CODE, NAME, write_lesson
from tests.screens import opened

DONE = Attempt("a1", 1.0, LESSON, f"{NAME}/first", LESSON, "made")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(write_lesson(tmp_path / "mine")))
    return tmp_path / "mine"


def tiles(app):
    return {t["label"]: t for block in app.scene()["blocks"] for t in block.get("tiles", [])}


def test_it_is_listed_under_its_heading_and_ticked(folder):
    tile = tiles(opened("lessons", Record("Ana", [DONE])))["Kings <b>"]
    assert (tile["value"]["lesson"], tile["badge"]) == (NAME, "✓ Finished")


def test_an_assignment_holds_only_its_name_and_opens_without_it(folder, monkeypatch, tmp_path):
    week = make_assignment("Week", ["1", NAME.upper()])
    assert dump_assignment(week).endswith(f'lessons = ["01-tricks", "own/{NAME}"]\n')
    link = assignment_link(week)
    (file := tmp_path / "ana.json").write_text(dump_results(Results("Ana", week, (DONE,), 2.0)))
    assert (
        "action" in tiles(after(opened("assignment", assignment=link), named("Ana")))["Kings <b>"]
    )
    assert reports_of(from_paths([file]))[0][0].rows[0].exercises == (0, 1)

    monkeypatch.delenv("OHHELL_TUTOR_LESSONS")
    assignment_from_link.cache_clear()
    assert assignment_from_link(link) == week
    assert "action" not in tiles(after(opened("assignment", assignment=link), named("Ana")))[NAME]
    assert "1 exercise done in" in reports_of(from_paths([file]))[0][0].notes[0]


def test_the_command_sets_it(folder, capsys):
    words = ["assign", "Week", "--lesson", NAME, "--folder", str(folder)]
    assert main([*words, "--lessons", str(folder)]) == 0
    assert f'--lessons "{folder}"' in capsys.readouterr().out
    assert main([*words, "--force"]) == 1


def test_the_report_counts_only_what_a_page_could_offer(tmp_path, monkeypatch):
    code = f"{CODE}, oh.widgets.CodeCheck(abs, [1], name='{NAME}/code'))"
    folder = write_lesson(tmp_path / "mine", code=code.replace("\noh.", "\ndisplay(oh."))
    monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(folder))
    assert len(own_lessons(folder)[0].exercises) == 2
    results = Results("Ana", make_assignment("Week", [NAME]), (DONE,), 2.0)
    (file := tmp_path / "ana.json").write_text(dump_results(results))
    marks = tmp_path / "marks.csv"
    assert main(["report", str(file), "--lessons", str(folder), "--csv", str(marks)]) == 0
    assert "exercises done, of 1" in marks.read_text("utf-8")


def test_a_server_has_its_lessons_run_or_else_starts_without(folder, tmp_path, capsys):
    copy = tmp_path / "copy"
    assert prepared_for_server(copy, seconds=0) == str(folder)
    assert "took over 0 seconds" in capsys.readouterr().err
    write_lesson(folder, code="")
    assert prepared_for_server(copy, seconds=60) == str(copy)
    assert PREPARED in nbformat.read(copy / f"{NAME}.ipynb", 4).metadata


def test_a_lesson_for_reading_cannot_be_set(tmp_path, monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(write_lesson(tmp_path, code="1 + 1")))
    with pytest.raises(oh.OhHellError, match="no exercise with a name"):
        make_assignment("Week", [NAME])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "week-2"}, r"week-2.ipynb: Cell 2: .*Change .* to 'week-2/first'"),
        ({"name": "01-tricks"}, "Rename the file"),
        ({"code": "import ohhell_tutor; f(name='a'"}, "Cell 2: Line 1 is not Python"),
    ],
)
def test_a_faulty_lesson_is_named(tmp_path, changes, message):
    with pytest.raises(oh.OhHellError, match=message):
        own_lessons(write_lesson(tmp_path, **changes))


def test_a_folder_without_lessons_is_refused(tmp_path):
    for folder, message in [(tmp_path / "none", "no such file"), (tmp_path, "no .ipynb")]:
        with pytest.raises(oh.OhHellError, match=message):
            own_lessons(folder)
    (tmp_path / "cut.ipynb").write_text(nbformat.writes(nbformat.v4.new_notebook())[:-9])
    with pytest.raises(oh.OhHellError, match=r"cut\.ipynb: This is not a whole notebook"):
        own_lessons(tmp_path)
