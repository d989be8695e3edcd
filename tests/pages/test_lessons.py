from ohhell_tutor._pages.lessons import LessonsPage, Shelf
from ohhell_tutor._progress.course import lessons, next_lesson
from ohhell_tutor._progress.record import Attempt, Record
from tests.attempts import finished_lessons, store_with


def having_done(*names, outcome="made"):
    done = (Attempt(n, time, "lesson", n, "lesson", outcome) for time, n in enumerate(names))
    return Record("Ana", done)


def tiles(record):
    scene = LessonsPage(store_with(record), Shelf("", has_pages=False)).scene()
    return [tile for block in scene["blocks"] for tile in block["tiles"]]


def test_a_newcomer_is_sent_to_the_first_lesson_and_can_reach_every_one():
    first, *rest, glossary, atlas = tiles(Record())
    assert (first["label"], first["href"]) == ("Start lesson 1", "01-tricks.ipynb")
    assert [tile["href"] for tile in rest] == [f"{lesson.name}.ipynb" for lesson in lessons()]
    assert (glossary["href"], atlas["href"]) == ("glossary.ipynb", "atlas.ipynb")


def test_a_lesson_is_finished_by_all_its_exercises_and_the_path_goes_on_from_there():
    third = lessons()[2]
    begun = tiles(having_done(third.exercises[0]))
    assert begun[0]["label"] == "Go on with lesson 3"
    assert begun[3]["badge"] == f"1 of {len(third.exercises)} done"
    record = having_done(*third.exercises)
    assert finished_lessons(record) == (third,)
    assert (tiles(record)[0]["label"], tiles(record)[3]["badge"]) == (
        "Start lesson 4",
        "✓ Finished",
    )
    assert finished_lessons(having_done(*third.exercises, outcome="missed")) == ()


def test_the_path_comes_back_for_a_skipped_lesson_and_then_ends():
    skipped, *rest = (lesson for lesson in lessons() if not lesson.is_lab)
    names = [name for lesson in rest for name in lesson.exercises]
    assert next_lesson(having_done(*names)) == skipped
    scene = LessonsPage(
        store_with(having_done(*names, *skipped.exercises)), Shelf("", has_pages=False)
    ).scene()
    assert scene["goal"].startswith("Ana has finished all")
    assert scene["blocks"][0]["label"] != "Up next"
