"""The room's copy of a named learner's record, and who can get it back."""

import time

import pytest

from tests.homework import WRONG
from tests.in_room import Classroom
from tests.room.test_live_results import begun, rows, solving

YEAR = 366 * 24 * 3600


@pytest.fixture
def classroom(tmp_path):
    """Ana has solved a puzzle here, and the room has since been restarted."""
    solving(begun(Classroom(tmp_path), "Ana"))
    return Classroom(tmp_path)


def offers(teacher):
    return [label for label in teacher.labels if label.startswith("Give it")]


def on_disk(folder):
    return "".join(file.read_text() for file in folder.glob("copies/*"))


@pytest.mark.parametrize("token", ["Ana", "at a new address"], ids=["wiped", "moved"])
def test_a_name_only_asks_and_one_press_gives(classroom, tmp_path, token):
    teacher = classroom.device("teacher")
    ana = begun(classroom, "ANA", token).press("Puzzle 1").do(*WRONG)
    ana.press("Back to the assignment")
    (offer,) = offers(teacher)
    value = next(each["value"] for each in teacher.scene["ask"][0]["buttons"])
    assert (ana.do("room/give", value).store.record.goes, "1 attempt" in offer) == (1, True)
    assert "ask your teacher" in ana.text
    teacher.press(offer)
    assert (ana.store.record.goes, offers(teacher), "ask your" in ana.text) == (2, [], False)
    assert [row[1:3] for row in rows(teacher.go("report"))] == [["1", "✓"]]
    (copy,) = Classroom(tmp_path).room.copies.all().values()
    assert (copy.record, copy.state) == (ana.store.record, "kept")


def test_a_gift_waits_for_its_browser_through_a_restart(classroom, tmp_path):
    ana = classroom.device("new").go("profile").do("name", {"name": "Ana"})
    ana.close()
    teacher = classroom.device("teacher")
    teacher.press(*offers(teacher))
    again = Classroom(tmp_path)
    assert again.device("other", ana.store.record).go("home").store.record.goes == 0
    assert again.device("new", ana.store.record).go("home").store.record.goes == 1


def test_a_namesake_is_refused_once_and_deletes_only_their_own(classroom, tmp_path):
    before, teacher = on_disk(tmp_path), classroom.device("teacher")
    other = begun(classroom, "Ana")
    teacher.press("Refuse")
    assert (offers(teacher), "ask your teacher" in other.go("profile").text) == ([], False)
    other.press("Ask the teacher for my earlier progress")
    assert len(offers(teacher)) == 1
    other.press("Delete").press("Yes, delete it")
    assert (before in on_disk(tmp_path), on_disk(tmp_path).count("Ana")) == (True, 1)


def test_the_learner_or_the_teacher_deletes_it_and_it_stays_deleted(tmp_path):
    classroom = Classroom(tmp_path)
    ana, teacher = solving(begun(classroom, "Ana")).go("profile"), classroom.device("teacher")
    assert "This room keeps a copy" in ana.text
    ana.press("Delete the room's copy").go("puzzles").press("Solution")
    assert "Ana" not in on_disk(tmp_path)
    ana.go("profile").press("Keep a copy in this room")
    ((key, copy),) = classroom.room.copies.all().items()
    assert copy.record == ana.do("room/delete", key).store.record
    assert "Ana" in on_disk(tmp_path)
    teacher.press("Delete this copy")
    assert "keeps none now" in ana.go("home").go("profile").text
    assert "Ana" not in on_disk(tmp_path)


def test_it_follows_a_new_name_and_goes_with_its_profile(tmp_path):
    ana = solving(begun(Classroom(tmp_path), "Ana")).go("profile")
    ana.press("Rename").do("name", {"name": "Anya"})
    assert [name in on_disk(tmp_path) for name in ("Ana", "Anya")] == [False, True]
    ana.press("Delete").press("Yes, delete it")
    assert "Anya" not in on_disk(tmp_path)


def test_it_goes_after_a_year_unused(classroom, tmp_path):
    classroom.room.tidy(time.time() + YEAR - 3600)
    assert "Ana" in on_disk(tmp_path)
    classroom.room.tidy(time.time() + YEAR + 3600)
    assert on_disk(tmp_path) == ""


def test_a_guest_has_none(tmp_path):
    guest = Classroom(tmp_path).device("guest").go("puzzles").press("Solution").go("profile")
    assert ("no copy" in guest.text, on_disk(tmp_path)) == (True, "")
