"""Answer any exercise, rightly or wrongly, and list what it must keep back until then."""

import re
from itertools import count

from ohhell_tutor import advise
from ohhell_tutor._activities.lesson.exercise import DrillRun
from ohhell_tutor._activities.lesson.question import Quiz
from ohhell_tutor._activities.puzzle.judges import CoachJudge
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._puzzles.referee import referee_for
from tests.clicking import clicked

_CLICKS = count(1)


def click(activity, action, value=None):
    number = next(_CLICKS)
    return clicked(activity, action, value, time=number, seed=number)


def options(task):
    """The right clicks and the wrong ones, for the decision on show."""
    match task:
        case DrillRun(asked=inner) | DecisionTable(judge=inner):
            return options(inner)
        case Quiz():
            verdicts = {
                ("answer", place): answer in task.right
                for place, (answer, _) in enumerate(task.answers)
            }
        case CoachJudge():
            verdicts = {_move(each.choice): each.as_good_as_best for each in advise(task.view)}
        case _:
            solving = task.table
            now, right = solving.now, referee_for(solving.puzzle).right(solving.now)
            verdicts = {_move(each): each in right for each in now.legal_bids or now.legal_cards}
    return [[move for move in verdicts if verdicts[move] is side] for side in (True, False)]


def answered(exercise, *, rightly):
    """Go on until the question or deal on show has its verdict."""
    while exercise.task.outcome == "playing":
        right, wrong = options(exercise.task)
        assert right, "No answer is right."
        exercise = click(exercise, *(right if rightly else wrong or right)[0])
    return exercise


def completed(exercise):
    """Answer rightly until the whole exercise is done."""
    for _ in range(20):
        exercise = answered(exercise, rightly=True)
        assert exercise.task.outcome == "made"
        if exercise.task.is_done:
            return exercise
        exercise = click(exercise, "next")
    raise AssertionError("Right answers never finish it.")


def feedback(widget):
    """What the author wrote to be read after an answer. It takes a widget from `exercises`."""
    task = widget.activity.task
    reasons = [reason for _, reason in task.answers] if isinstance(task, Quiz) else []
    return [*reasons, widget.call.get("afterword", "")]


def leaks(widgets, text):
    """The long phrases of their feedback that are in this text. Cards are drawn, so not counted."""
    told = (reason for widget in widgets for reason in feedback(widget))
    phrases = (_letters(part) for reason in told for part in re.split(r"\w*[♠♥♦♣]|\. ", reason))
    shown = _letters(text)
    return [phrase for phrase in phrases if len(phrase) >= 32 and phrase in shown]


def _letters(text):
    return re.sub("[^a-z]", "", text.lower())


def _move(choice):
    return ("bid", choice) if isinstance(choice, int) else ("play", choice.code)
