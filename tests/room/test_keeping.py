"""What a room keeps on disk: through restarts, a full disk, and a second room."""

import errno
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from ohhell_tutor._pages.room_menus import invitation
from ohhell_tutor._progress.record import Attempt
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._room.room import Visitor
from tests.homework import ADDRESS, WEEK, WRONG, named
from tests.in_room import LINK, Classroom

MISS = Attempt("5d1c", 1_800_000_000, "puzzle", "3f9a", "game", "missed", ("KH",))


@contextmanager
def full_disk():
    full = OSError(errno.ENOSPC, "No space left on device")
    with mock.patch.object(Path, "write_text", side_effect=full):
        yield


def test_the_assignment_stays_on_every_home_page_until_the_teacher_takes_it_off(tmp_path):
    teacher = Classroom(tmp_path).device("teacher").go("teacher")
    teacher.press("A first assignment").press("Show it on every home page")
    again = Classroom(tmp_path)
    ana = again.device("ana", assignment=WEEK).go("home").do("home/take_off")
    assert {"First tricks", WEEK.title} <= set(ana.labels)
    again.device("teacher").press("Take it off every home page")
    assert "First tricks" not in ana.labels + Classroom(tmp_path).device("ben").labels


def test_what_a_full_disk_refused_is_saved_later(tmp_path):
    classroom = Classroom(tmp_path)
    closed, ana = classroom.table("Ana")
    teacher = classroom.device("teacher")
    with full_disk():
        ana.go(**ADDRESS).do(*named("Ana")).press("Puzzle 1").do(*WRONG)
        classroom.room.set_work(WEEK)
        classroom.room.tables.remove(closed)
        assert not classroom.room.host.retry()
        assert ("No space left" in teacher.text, "cannot save" in ana.text) == (True, True)
        assert str(tmp_path) not in ana.text
    assert classroom.room.host.retry()
    classroom.settle()
    assert "cannot save" not in teacher.text + ana.text
    room, again = classroom.room, Classroom(tmp_path).room
    assert (again.results.all(), again.assignment) == (room.results.all(), WEEK)
    assert (len(again.results.pile().hand_ins), again.tables.all()) == (1, {})
    assert ["No space" in each for each in classroom.complaints] == [True, False]
    assert list(tmp_path.rglob("*.part")) == []


def test_mistakes_wait_for_their_learner_through_a_restart(tmp_path):
    Classroom(tmp_path).room.mistakes.hold("abc.def", MISS)
    Classroom(tmp_path).room.mistakes.collect("abc.def", store := Store())
    assert (store.record.attempts, Classroom(tmp_path).room.mistakes.all()) == ((MISS,), {})


def test_a_second_room_goes_on_from_what_the_first_has_saved(tmp_path):
    one = Classroom(tmp_path)
    key = one.device("ana").open_table()
    two = Classroom(tmp_path)
    one.device("ana").sit(key, "Ana")
    two.device("ben").sit(key, "Ben")
    seats = Classroom(tmp_path).room.tables.get(key).seats
    assert [seat.name for seat in seats if seat.token] == ["Ana", "Ben"]
    two.room.tables.remove(key)
    one.device("cy").sit(key, "Cy")
    assert (Classroom(tmp_path).room.tables.all(), one.complaints + two.complaints) == ({}, [])


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [('"format": 1', '"format": 9', "newer"), ("a1x", "a1", "link"), ("}", "", "damaged")],
)
def test_a_file_that_did_not_open_is_set_aside_and_never_replaced(tmp_path, before, after, cause):
    Classroom(tmp_path).room.set_work(WEEK)
    (file,) = tmp_path.glob("settings/*")
    file.write_text(text := file.read_text().replace(before, after))
    again = Classroom(tmp_path)
    again.room.set_work(WEEK)
    (aside,) = tmp_path.glob("settings/*.other")
    assert (aside.read_text(), Classroom(tmp_path).room.assignment) == (text, WEEK)
    assert all(word in again.complaints[0] for word in (file.name, cause))
    assert aside.name in again.complaints[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
def test_its_files_are_private(tmp_path):
    _, ana = Classroom(tmp_path / "room").table("Ana")
    ana.go(**ADDRESS).do(*named("Ana"))
    modes = {(path.is_dir(), path.stat().st_mode & 0o777) for path in tmp_path.rglob("*")}
    assert modes == {(True, 0o700), (False, 0o600)}


def test_a_link_too_long_for_a_qr_code_gets_the_rooms():
    teacher = Visitor(Classroom().room, "teacher", is_teacher=True)
    link, why, code = invitation(teacher, "The link", assignment="a" * 300)
    assert (link["url"].startswith(f"{LINK}?"), "too long" in why["text"]) == (True, True)
    assert code["rows"] == invitation(teacher, "The link")[1]["rows"]
