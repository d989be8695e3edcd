"""A teacher's own puzzles and lessons can be found again, and say what is done."""

from dataclasses import replace

from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.handing_in import KINGS
from tests.own_lessons import write_lesson
from tests.training import Learner

SET = tuple(replace(make_puzzle(KINGS), id=f"own-{n}", title=f"Kings {n}") for n in (1, 2, 3))
WAY = "Your teacher's puzzles"


def test_home_and_the_trainer_lead_back_to_the_first_unsolved_puzzle_of_the_set():
    learner = Learner(puzzles=SET).solve().open("home")
    assert learner.button(WAY)["badge"] == "1 of 3 solved"
    assert learner.press(WAY).scene["title"] == "Kings 2"
    learner.solve().open("home").press("Solve a puzzle")
    assert learner.press(WAY).scene["title"] == "Kings 3"
    assert Learner().open("home").button(WAY) is None


def test_the_set_remembers_which_are_solved():
    record = Learner(puzzles=SET).press("2").solve().press("3").miss().app.store.record
    learner = Learner(record, puzzles=SET)
    assert f"{WAY}: 1 of 3 solved" in learner.text
    assert [bool(learner.button(label)) for label in ("1", "2 ✓", "3")] == [True] * 3


def test_a_library_puzzle_does_not_tick_its_namesake():
    id = library.select()[0].id
    given, record = (replace(SET[0], id=id),), Learner().open(puzzle=id).solve().app.store.record
    learner = Learner(record, puzzles=given)
    assert "0 of 1 solved" in learner.text
    assert "1 of 1 solved" in learner.solve().text


def test_home_names_the_teachers_lessons(tmp_path, monkeypatch):
    assert Learner().open("home").button("Your teacher's lessons") is None
    monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(write_lesson(tmp_path / "lessons")))
    learner = Learner().open("home")
    assert "Kings <b>" in learner.button("Your teacher's lessons")["text"]
    assert "Kings <b>" in learner.press("Your teacher's lessons").text
