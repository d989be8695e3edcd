"""The class report that fills in as learners work."""

import pytest

from ohhell_tutor._classroom.report.hand_ins import from_paths
from ohhell_tutor._classroom.results import Results, dump_results, work_on
from ohhell_tutor._progress.record import Record
from tests import homework, screens
from tests.homework import ADDRESS, WEEK, WIN, WRONG, named
from tests.in_room import LINK, Classroom

TOLD = "Your teacher sees your name and your work"


@pytest.fixture
def classroom(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture
def teacher(classroom):
    return classroom.device("teacher").go("report")


def begun(classroom, name, token=None):
    return classroom.device(token or name).go(**ADDRESS).do(*named(name))


def solving(device):
    device.press("Puzzle 1")
    for step in WIN:
        device.press(step) if isinstance(step, str) else device.do(*step)
    return device


def rows(teacher, label="Learners by puzzles"):
    grids = [block for block in teacher.scene["blocks"] if block.get("label") == label]
    return [[cell["text"] for cell in row] for grid in grids for row in grid["rows"]]


def test_the_report_fills_in_and_learners_are_told_first(classroom, teacher):
    ana = classroom.device("ana").go(**ADDRESS)
    assert (TOLD in ana.text, rows(teacher)) == (True, [])
    ana.do(*named("Ana"))
    assert (TOLD in ana.text, rows(teacher)) == (True, [["Ana", "0", "·", "·"]])
    assert TOLD in solving(ana).text
    assert "Download before you leave" not in ana.text
    begun(classroom, "=Ben").press("Puzzle 1").do(*WRONG)
    assert rows(teacher) == [["=Ben", "0", "✗", "·"], ["Ana", "1", "✓", "·"]]
    csv = teacher.send("report/csv", ",")["download"]["text"]
    assert "'=Ben" in csv


def test_a_lessons_exercise_counts_after_a_reload(classroom, teacher):
    record = begun(classroom, "Ana").store.record
    ana = classroom.device("Ana", record).go("lesson", lesson="1")
    place, cell = next(each for each in enumerate(ana.scene["cells"]) if "'answer'" in str(each))
    for answer in range(4):
        if ana.scene["cells"][place]["scene"]["outcome"] != "made":
            ana.do(f"{cell['prefix']}answer", answer)
    assert rows(teacher, "Exercises done in the lessons")[0][1].startswith("1 of ")


def test_nothing_else_of_a_learners_reaches_the_room(classroom, teacher, tmp_path):
    at_home = homework.after(
        screens.opened(**ADDRESS), named("Ben"), "Puzzle 1", WRONG
    ).store.record
    classroom.device("ben", at_home).go("puzzles").press("Solution")
    ana = begun(classroom, "Ana").go("puzzles").press("Solution")
    assert ana.store.record.goes == 1
    (file,) = from_paths([tmp_path / "results"]).hand_ins
    assert (file.results.name, file.results.attempts) == ("Ana", ())


def test_a_learner_cannot_see_or_delete_them(classroom, teacher):
    solving(begun(classroom, "Anastasia"))
    ben = classroom.device("ben").go("report").do("report/ask_to_delete").do("report/delete")
    assert "Anastasia" not in ben.text
    assert "open the teacher's link" in ben.text
    assert len(rows(teacher)) == 1


def test_they_survive_a_restart_until_they_are_deleted(classroom, tmp_path):
    solving(begun(classroom, "Ana"))
    teacher = Classroom(tmp_path).device("teacher").go("report")
    teacher.press("Delete the live results").press("No, keep them")
    assert rows(teacher) == [["Ana", "1", "✓", "·"]]
    teacher.press("Delete the live results").press("Yes, delete them")
    assert (rows(teacher), list((tmp_path / "results").iterdir())) == ([], [])


def test_homework_files_join_them_and_nobody_counts_twice(classroom, teacher):
    ana = solving(begun(classroom, "Ana"))
    begun(classroom, "Ana", "her other device")
    for name, record in (("Ana", ana.store.record), ("Ben", Record("Ben"))):
        text = dump_results(Results(name, WEEK, work_on(WEEK, record), 1))
        teacher.do("report/upload", homework.upload(text)[1])
    assert [row[0] for row in rows(teacher)] == ["Ana", "Ben"]
    teacher.press("Close these files")
    assert [row[0] for row in rows(teacher)] == ["Ana"]
    solving(begun(classroom, "Ana", "a namesake"))
    assert [row[0] for row in rows(teacher)] == ["Ana (1)", "Ana (2)"]


def test_the_class_link_holds_the_learners_code(classroom, teacher):
    link = teacher.go("teacher", step="menu").press("A first assignment").scene["blocks"][0]
    assert link["url"].startswith(f"{LINK}?page=assignment&assignment=")


def test_the_teacher_alone_can_put_an_assignment_on_every_home_page(classroom, teacher):
    ana = classroom.device("ana").go("teacher").press("A first assignment").do("teacher/set")
    assert "First tricks" not in ana.go("home").labels
    teacher.go("teacher").press("A first assignment").press("Show it on every home page")
    assert teacher.scene["goal"].endswith(LINK)
    assert TOLD in ana.press("First tricks").text
    teacher.press("Show it on every home page")
    assert "First tricks" not in ana.go("home").labels


def test_a_mistyped_name_goes_but_one_with_work_stays(classroom, teacher):
    device = begun(classroom, "Anna")
    solving(device.press("I am not Anna").do(*named("Ana"))).press("Back to the assignment")
    device.press("I am not Ana").do(*named("Ben"))
    assert [row[0] for row in rows(teacher)] == ["Ana", "Ben"]
