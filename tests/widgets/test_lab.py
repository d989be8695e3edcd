"""The widgets behind the labs, as a teacher would use them."""

import json
import sys
from itertools import count

import numpy as np
import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._activities.lesson import function_call
from ohhell_tutor._activities.lesson.code_check import agrees
from ohhell_tutor._progress.store.store import Store, records_folder
from ohhell_tutor.widgets import Chart, CodeCheck
from tests.clicking import press
from tests.lessons.labs import series
from tests.lessons.running import run_cell
from tests.manual_pages import blocks, page


def our_score(bid, won):
    return 10 + bid if won == bid else 0


def exercise(**options):
    return CodeCheck(our_score, [(1, 1), (0, 0), (2, 1)], hint="A miss is nothing.", **options)


def told(body):
    names = {}
    run_cell(f"def score(bid, won):\n    {body}", names)
    scene = exercise().check(names["score"]).scene
    parts = [*scene["status"].values(), *(block.get("text", "") for block in scene["blocks"])]
    return "\n".join(parts)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "Not done yet"),
        ("pass", "Not done yet"),
        ("return ...", "Not done yet"),
        ("raise NotImplementedError", "Not done yet"),
        ("return 10 + bid", "score(2, 1)\n# gave:  12\n# right: 0"),
        ("return 10 + bid", "On case 3 of 3"),
        ("if bid == won: return 10 + bid", "returned nothing"),
        ("print(10 + bid)", "Printing an answer does not return it."),
        ("return str(10 + bid)", "gave a string, and the answer should be a number"),
        ("return 10**5000", "different answer"),
        ("return 11 // bid", "ZeroDivisionError"),
        ("return 11 // bid", "# stopped at:  return 11 // bid"),
        ("raise SystemExit", "SystemExit"),
        ("raise KeyboardInterrupt", "was stopped"),
        ("return score(bid, won)", "kept calling itself"),
        ("while True: pass", "was stopped"),
        ("while True:\n        try: print(bid)\n        except Exception: pass", "was stopped"),
    ],
)
def test_every_kind_of_slip_gets_its_own_message(body, words, monkeypatch, capsys):
    monkeypatch.setattr(function_call, "MOST_STEPS", 20_000)
    tracer, text = sys.gettrace(), told(body)
    assert words in text
    assert len(text) < 1000
    assert (sys.gettrace(), capsys.readouterr().out) == (tracer, "")


def test_a_slow_loop_and_an_endless_answer_are_stopped(monkeypatch):
    monkeypatch.setattr(function_call, "MOST_STEPS", 10**12)
    monkeypatch.setattr(function_call, "MOST_ITEMS", 100)
    assert "was stopped" in exercise().check(lambda bid, won: count()).scene["status"]["text"]
    monkeypatch.setattr(function_call, "MOST_SECONDS", 0)
    assert "was stopped" in told("while True: pass")


def test_a_changed_def_line_is_named():
    assert "with 2 arguments" in exercise().check(lambda bid: 0).scene["status"]["text"]


@pytest.mark.parametrize(
    ("given", "right", "same"),
    [
        (np.float32(0.1), 0.1, True),
        (np.True_, True, True),
        (1, True, True),
        (2, True, False),
        (10**9 + 1, 10**9, False),
        (float("nan"), 0.5, False),
        ((1, (2, 3)), [1, [2, 3]], True),
        ([1, 2], [1, 2, 3], False),
        ({1, 2}, [1, 2], False),
        ([1, 1, 2], {1, 2}, False),
        ([(1, 2)], {(1, 2)}, True),
        ({"a": np.arange(2)}, {"a": [0, 1]}, True),
        ({"a": 1}, {"b": 1}, False),
    ],
)
def test_answers_are_compared_by_meaning(given, right, same):
    assert agrees(function_call.plain(given), right, 0) is same


def test_a_function_cannot_change_the_cases():
    check = CodeCheck(lambda cards: cards[-1], [[1, 2, 3]])
    assert [check.check(list.pop).scene["outcome"] for _ in range(2)] == ["made", "made"]


def test_help_reaches_the_page_only_when_asked_for():
    def score(bid, won): ...

    activity = exercise().check(score).activity
    hinted, solved = press(activity, "Hint"), press(activity, "Solution")
    assert [
        ("A miss is" in text, "def score(bid, won)" in text)
        for text in (json.dumps(each.scene()) for each in (activity, hinted, solved))
    ] == [(False, False), (True, False), (False, True)]
    assert press(solved, "Solution").scene() == {**activity.scene(), "answered": True}


def test_later_steps_get_the_learners_function_only_while_it_passes():
    def right(bid, won):
        return (10 + bid) * (bid == won)

    check = exercise()
    assert check.check(right).working is right
    assert check.check(max).working is our_score


def test_a_pass_is_saved_once_under_its_name():
    check = exercise(name="my-lab/score")
    for function in (lambda bid, won: None, max, our_score, our_score):
        check.check(function)
    saved = [(a.kind, a.subject, a.outcome) for a in Store(records_folder()).record.attempts]
    assert sorted(saved) == [("lesson", "my-lab/score", end) for end in ("made", "missed")]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: CodeCheck(11, [(1, 1)]), "must be a function"),
        (lambda: CodeCheck(our_score, []), "list of cases"),
        (lambda: CodeCheck(our_score, [(1, 1), [0, 0]]), "no answer for case 2"),
        (lambda: exercise(tolerance=-1), "tolerance"),
        (lambda: exercise(name="score"), "slash"),
        (lambda: exercise().check(our_score(1, 1)), "no brackets"),
        (lambda: Chart("", [1, 2]), "labels and numbers"),
        (lambda: Chart("", {"a": float("nan")}), "'a' must be a number"),
        (lambda: Chart("", {"a": 0}, log=True), "above 0"),
        (lambda: Chart("", {"a": {1: 1}, "b": {2: 1}}), "same labels"),
    ],
)
def test_an_authors_slip_is_explained(make, words):
    with pytest.raises(OhHellError, match=words):
        make()


def test_a_chart_lines_up_its_series_by_label():
    chart = Chart("Odds", {"a": {1: np.int64(3), 2: 4}, "b": {2: np.float32(0.5), 1: 6}})
    assert json.loads(json.dumps(series(chart))) == {"a": [3, 4], "b": [6, 0.5]}


def test_the_examples_in_the_manual_run():
    names = {}
    _, stub, chart = (run_cell(source, names) for source in blocks(page("labs.md"), "python"))
    assert stub.scene["status"]["headline"] == "Not done yet."
    assert series(chart) == {"Points for a made bid": [10, 11, 12, 13]}
