"""In a room, the teachers' pages need the teacher's link."""

import pytest

from tests.clicking import buttons
from tests.homework import ADDRESS
from tests.in_room import Classroom

LINK = ADDRESS["assignment"]
ACTIONS = [("first", None), ("finish", {}), ("download", "key"), ("teacher/set", None)]


@pytest.mark.parametrize("way", ["app/go", "app/open"])
@pytest.mark.parametrize(
    "address",
    [
        {"page": "teacher"},
        {"page": "teacher", "step": "share"},
        {"step": "choose"},
        {"page": "teacher", "add": "ad5586cb9be7"},
        {"page": "report", "assignment": LINK},
        {"page": "binder", "assignment": LINK},
    ],
)
def test_a_learner_finds_only_the_way_home(way, address):
    classroom = Classroom()
    ana = classroom.device("ana").do(way, address)
    assert not any("download" in ana.send(*action) for action in ACTIONS)
    assert (ana.labels, classroom.room.assignment) == (["Back to the home page"], None)
    assert "Back to the home page" not in classroom.device("teacher").do(way, address).labels


@pytest.mark.parametrize("page", ["home", "board"])
def test_only_the_teacher_is_offered_them(page):
    for token in ("ana", "teacher"):
        offered = [
            str(each.get("value")) for each in buttons(Classroom().device(token).go(page).scene)
        ]
        assert any("'page': 'teacher'" in each for each in offered) == (token == "teacher")
