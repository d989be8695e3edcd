"""The class report that fills in as learners work."""

import pytest

from ohhell_tutor._classroom import marks
from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._classroom.results import Results, dump_results, from_paths, work_on
from ohhell_tutor._progress.record import Record
from ohhell_tutor._puzzles.formats.puzzle_links import LinkFormat
from tests import homework, screens
from tests.handing_in import hand_in
from tests.homework import ADDRESS, WEEK, WIN, WRONG, named
from tests.in_room import LINK, Classroom

TOLD = "Your teacher sees your name and your work"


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


def answering(device):
    device.go("lesson", lesson="1")
    place, cell = next(each for each in enumerate(device.scene["cells"]) if "'answer'" in str(each))
    for answer in range(4):
        if device.scene["cells"][place]["scene"]["outcome"] != "made":
            device.do(f"{cell['prefix']}answer", answer)
    return device


def correcting(teacher, action, **names):
    """Send one of the row editor's forms, with the rows of these names chosen."""
    options = teacher.press("Merge or remove rows").scene["blocks"][0]["fields"][0]["options"]
    ids = {label.partition(":")[0]: id for id, label in options}
    return teacher.send(f"report/{action}", {field: ids[name] for field, name in names.items()})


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
    answering(classroom.device("Ana", record))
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
    ben = classroom.device("ben").go("report").do("report/ask", "live").do("report/delete", "live")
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
    teacher.press("Remove the added files").press("Yes, delete them")
    assert [row[0] for row in rows(teacher)] == ["Ana"]
    solving(begun(classroom, "Ana", "a namesake"))
    assert [row[0] for row in rows(teacher)] == ["Ana (1)", "Ana (2)"]


def test_the_class_link_holds_the_learners_code(classroom, teacher):
    link = teacher.go("teacher", step="menu").press("A first assignment").scene["blocks"][0]
    assert link["url"].startswith(f"{LINK}?page=assignment&assignment=")


def test_the_teacher_alone_can_put_an_assignment_on_every_home_page(classroom, teacher):
    ana = classroom.device("ana").go("teacher").do("first").do("teacher/set")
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


def restarted(folder):
    return Classroom(folder).device("teacher").go("report")


def test_merged_rows_stay_one_through_more_work_and_a_restart(classroom, teacher, tmp_path):
    solving(begun(classroom, "Ana"))
    phone = begun(classroom, "Annie", "her phone")
    correcting(teacher, "merge", row="Ana", into="Ana")
    assert "two different rows" in teacher.text
    teacher.press("Back to the report")
    correcting(teacher, "merge", row="Annie", into="Ana")
    answering(phone)
    for page in (teacher, restarted(tmp_path)):
        assert rows(page) == [["Ana", "1", "✓", "·"]]
        assert rows(page, "Exercises done in the lessons")[0][1].startswith("1 of ")
    teacher.press("Merge or remove rows").press("Separate Ana")
    assert [row[:2] for row in rows(teacher)] == [["Ana", "1"], ["Annie", "0"]]


def test_a_removed_row_stays_out_until_it_is_put_back(classroom, teacher, tmp_path):
    begun(classroom, "Ana")
    stray = begun(classroom, "Stray").press("Puzzle 1").do(*WRONG).press("Retry")
    correcting(teacher, "remove", row="Stray")
    solving(stray.press("Back to the assignment"))
    for page in (teacher, restarted(tmp_path)):
        assert rows(page) == [["Ana", "0", "·", "·"]]
        assert "Stray" not in page.text + page.send("report/csv", ",")["download"]["text"]
    assert "went wrong here" not in teacher.go("vote").text
    teacher.go("report").press("Merge or remove rows").press("Put back Stray")
    assert rows(teacher)[1] == ["Stray", "1", "R", "·"]


def test_the_last_row_can_be_removed_and_put_back(classroom, teacher):
    begun(classroom, "Ana")
    correcting(teacher, "remove", row="Ana")
    assert teacher.scene["goal"] == "Results from 0 learners. You have removed 1 row."
    assert len(rows(teacher.press("Merge or remove rows").press("Put back Ana"))) == 1


def test_seeing_it_as_a_learner_adds_no_row(classroom, teacher, tmp_path):
    teacher.go("teacher").press("A first assignment").press("See it as a learner")
    answering(teacher.do(*named("Miss Li")))
    assert classroom.room.results.all() == {}


def test_after_a_deletion_work_brings_a_learner_back_and_a_reload_does_not(classroom, tmp_path):
    records = {name: solving(begun(classroom, name)).store.record for name in ("Ana", "Ben", "Cy")}
    classroom.device("teacher").go("report").press("Delete the live results").press(
        "Yes, delete them"
    )
    teacher = (classroom := Classroom(tmp_path)).device("teacher").go("report")
    ana, ben, cy = (classroom.device(*each) for each in records.items())
    ana.go(**ADDRESS, task="list").press("Puzzle 2").go("puzzles").press("Solution")
    assert rows(teacher) == []
    answering(ben)
    cy.go(**ADDRESS, task="1").do(*WRONG)
    assert rows(teacher) == [["Ben", "1", "✓", "·"], ["Cy", "1", "✓", "·"]]


def test_every_way_in_opens_this_weeks_report(classroom, teacher):
    solving(begun(classroom, "Ana"))
    teacher.go("teacher").press("A first assignment").press("Class report")
    reloaded = classroom.device("teacher").go(**teacher.scene["address"])
    for page in (teacher, reloaded):
        assert (page.scene["title"], rows(page)) == ("First tricks", [])
    teacher.go("teacher", step="share").press("Show it on every home page")
    assert len(rows(teacher.go("report").press(WEEK.title))) == 1
    assert teacher.go("home").press("Live results").scene["title"] == "First tricks"
    assert classroom.device("teacher").go("report").scene["title"] == "First tricks"


def test_the_report_opens_on_the_assignment_that_the_room_was_started_with(classroom):
    solving(begun(classroom, "Ana"))
    teacher = classroom.device("teacher", assignment=make_assignment("Next", ["2"]))
    assert teacher.go("report").scene["title"] == "Next"


def test_homework_files_outlast_a_restart(teacher, tmp_path):
    text = dump_results(Results("Ben", WEEK, (), 1))
    teacher.do("report/upload", homework.upload(text)[1])
    again = restarted(tmp_path)
    assert rows(again) == [["Ben", "0", "·", "·"]]
    again.press("Remove the added files").press("Yes, delete them")
    assert rows(restarted(tmp_path)) == []


def test_a_learner_carries_on_in_their_row_from_a_new_browser(classroom, teacher):
    live, record = classroom.room.results, solving(begun(classroom, "Ana")).store.record
    (key,) = live.all()
    old = key.partition("-")[0]
    live.merge(old, "new.browser")
    live.follow("new.browser", Record("Anna", record.attempts), record, 1)
    classroom.settle()
    assert rows(teacher) == [["Anna", "1", "✓", "·"]]


def test_a_terms_results_are_read_once_and_only_one_week_is_marked(tmp_path, monkeypatch):
    (folder := tmp_path / "results").mkdir()
    for week in range(40):
        work = make_assignment(f"Term week {week}", puzzles=WEEK.puzzles[:1])
        for learner in range(3):
            file = folder / f"{learner}.0-{work.id}.json"
            file.write_bytes(hand_in(f"Learner {learner}", "missed KH", assignment=work))
    read, marked = [], []
    for module, name, calls in ((LinkFormat, "read", read), (marks, "_report", marked)):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, f=real, c=calls: c.append(a) or f(*a))
    teacher = (classroom := Classroom(tmp_path)).device("teacher").go("report")
    assert (len(read), len(marked), len(rows(teacher))) == (40, 1, 3)
    solving(begun(classroom, "Ana"))
    assert len(marked) == 1


def test_a_learner_who_renames_themselves_keeps_one_row(classroom, teacher):
    ana = solving(begun(classroom, "Ana"))
    ana.go("profile").do("rename").do("name", {"name": "Anna"})
    assert rows(teacher) == [["Anna", "1", "✓", "·"]]
    answering(ana.go(**ADDRESS, task="list"))
    assert rows(teacher) == [["Anna", "1", "✓", "·"]]
