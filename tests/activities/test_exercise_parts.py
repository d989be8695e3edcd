"""Part of an exercise outlasts a download, and counts on another computer."""

from dataclasses import replace
from itertools import count

import pytest

from ohhell_tutor._activities.lesson.exercise import DrillRun, Exercise, LessonPractice
from ohhell_tutor._activities.puzzle.playlist import InOrder
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.course import finished
from ohhell_tutor._progress.record import Record
from ohhell_tutor._puzzles.reader import as_puzzles
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._scene.scene import Click
from tests.attempts import forked, given, store_with
from tests.clicking import buttons, choose, clicked, labels, press
from tests.handing_in import KINGS
from tests.homework import ADDRESS, after, named, results_file, upload
from tests.training import playing

NAME = "01-tricks/several"
SEEDS = count(1)
TASKS = {
    "drill": lambda: DrillRun.start("winner", 3, 1),
    "practice": lambda: playing(LessonPractice(("duck",), 3), seed=next(SEEDS)),
    "set": lambda: playing(InOrder(as_puzzles([replace(KINGS, bids=(1, n, 0)) for n in range(3)]))),
}
each_task = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)


def sitting(task, record):
    return Exercise.start(task(), NAME, store_with(record))


def moved_on(exercise):
    onward = {"Next question", "Next puzzle", "Skip"}.intersection(labels(exercise))
    return press(exercise, onward.pop()) if onward else exercise


def one_right(exercise):
    if isinstance(exercise.task, DrillRun):
        seed = next(SEEDS)
        answers = (Click(b["action"], b["value"], 0, seed) for b in buttons(exercise.scene()))
        return next(
            each
            for each in (clicked(forked(exercise), answer) for answer in answers)
            if each.task.outcome == "made"
        )
    while exercise.task.puzzle.id in exercise.task.solved:
        exercise = clicked(exercise, "next", seed=next(SEEDS))
    while exercise.task.outcome == "playing":
        solving = exercise.task.table
        exercise = choose(exercise, referee_for(solving.puzzle).right(solving.now)[0])
    return exercise


@each_task
def test_one_of_three_comes_back_from_the_results_file(task):
    app = after(Router.start(Setting()), ("app/open", ADDRESS), named("Ana"))
    here = one_right(sitting(task, app.store.record))
    file = results_file(given(app, here.store.record)).text
    elsewhere = after(Router.start(Setting()), ("app/open", {"page": "assignment"}), upload(file))
    there = sitting(task, elsewhere.store.record)
    assert there.scene()["subtitle"] == here.scene()["subtitle"] != task().scene()["subtitle"]
    assert given(forked(there), Record("Ben")).task.solved == frozenset()

    there = one_right(moved_on(there))
    assert not finished(there.store.record)
    there = one_right(moved_on(there))
    assert list(finished(there.store.record)) == [NAME]
    assert sitting(task, there.store.record).task.solved == frozenset()


def test_parts_from_two_computers_add_up_but_never_look_finished_unrecorded():
    records = [one_right(sitting(TASKS["drill"], Record())).store.record for _ in range(4)]
    assert len(sitting(TASKS["drill"], records[0].merged(records[1])).task.solved) == 2
    all_four = sitting(TASKS["drill"], Record("", [r.attempts[0] for r in records]))
    assert len(all_four.task.solved) == 2
    assert finished(one_right(all_four).store.record)
