from ohhell_tutor._classroom.assignments import make_assignment
from tests.handing_in import WEEK, WON, hand_in, zipped
from tests.homework import ADDRESS, named
from tests.in_room import Classroom


def test_a_folder_is_marked_and_its_strays_are_named(run, tmp_path):
    (tmp_path / "late").mkdir()
    (tmp_path / "late" / "all.zip").write_bytes(zipped({"a.json": hand_in("李雷", "missed KH")}))
    (tmp_path / "ana.json").write_bytes(hand_in("Ana", f"made {WON}"))
    (tmp_path / "notes.txt").write_text("milk")
    (tmp_path / ".DS_Store").write_text("")
    marks = tmp_path / "marks.csv"
    status, out, err = run("report", tmp_path, "--csv", marks, "--semicolons")
    assert status == 0
    assert "  Ana      1       ✓\n  李雷     0       ✗\n" in out
    assert "K♥ at trick 1 (by 1 learner)" in out
    assert err == f"ohhell-tutor: Skipped {tmp_path / 'notes.txt'}: This is not a results file.\n"
    assert marks.read_bytes().startswith(b'\xef\xbb\xbf"Learner";')
    assert b"\r\r" not in marks.read_bytes()
    assert "already exists" in run("report", tmp_path / "ana.json", "--csv", marks).complaint
    assert run("report", tmp_path / "ana.json", "--csv", marks, "--force").status == 0
    assert len(marks.read_bytes().splitlines()) == 2


def test_each_assignment_gets_its_own_csv(run, tmp_path):
    other = make_assignment("Week 10/11", puzzles=WEEK.puzzles)
    (tmp_path / "a.json").write_bytes(hand_in("Ana"))
    (tmp_path / "b.json").write_bytes(hand_in("Ana", assignment=other))
    assert run("report", tmp_path, "--csv", tmp_path / "m.csv").status == 0
    names = sorted(file.name for file in tmp_path.glob("*.csv"))
    assert names == ["m-1-Week-1.csv", "m-2-Week-10-11.csv"]


def test_a_rooms_folder_is_marked_with_the_rows_as_the_teacher_left_them(run, tmp_path):
    classroom = Classroom(tmp_path)
    for name in ("Ana", "Annie", "Stray"):
        classroom.device(name).go(**ADDRESS).do(*named(name))
    ids = {each.name: key for key, each in classroom.room.results.all().items()}
    teacher = classroom.device("teacher").go("report")
    teacher.do("report/merge", {"row": ids["Annie"], "into": ids["Ana"]})
    teacher.do("report/remove", {"row": ids["Stray"]})
    for folder in (tmp_path, tmp_path / "results"):
        status, out, err = run("report", folder)
        assert (status, err) == (0, "")
        assert [name for name in ids if name in out] == ["Ana"]


def test_refusals(run, tmp_path):
    assert "No results were found" in run("report", tmp_path).complaint
    assert "no such file or folder" in run("report", tmp_path / "lost").complaint
    assert "--csv FILE" in run("report", tmp_path, "--semicolons").complaint
