"""The three files of an assignment: itself, a worksheet and an answer key."""

import unicodedata
from contextlib import suppress

from ..._activities import narration
from ..._activities.game import commentary
from ..._activities.puzzle import goal_and_hints
from ..._classroom.assignments import SUFFIX, Assignment, dump_assignment
from ..._classroom.worksheet import Answer, KeyReason, Problem, answer_key, worksheet
from ..._coach.plan import outline
from ..._engine.cards import Choice
from ..._engine.errors import SearchLimitError
from ..._engine.round import tricks_of
from ..._progress.course import Lesson, lessons
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.referee import along, referee_for
from ..._scene.scene import Download
from ..._solver.searches import search_budget
from ..._text.names import is_you

HANDOUTS = {"assignment": "Assignment file", "worksheet": "Worksheet", "key": "Answer key"}
_LONGEST_STEM = 50
_MOST_TURNS = 4
"""How many of the learner's turns get their cases printed."""


def kinds_for(assignment: Assignment) -> tuple[str, ...]:
    """Its `HANDOUTS`. Lessons alone leave nothing to print."""
    return tuple(HANDOUTS) if assignment.puzzles else ("assignment",)


def handout(assignment: Assignment, kind: str) -> Download:
    """One of the `HANDOUTS`, named after the title."""
    letters = (c if unicodedata.category(c)[0] in "LMN" else " " for c in assignment.title.lower())
    stem = "-".join([*"".join(letters)[:_LONGEST_STEM].split(), kind])
    if kind == "assignment":
        text = dump_assignment(assignment)
        return {"name": stem + SUFFIX, "text": text, "type": "application/toml"}
    titles = [lesson_label(each) for each in lessons() if each.name in assignment.lessons]
    problems = [Problem(puzzle, _task(puzzle)) for puzzle in assignment.puzzles]
    if kind == "worksheet":
        text = worksheet(assignment, titles, problems)
    else:
        text = answer_key(assignment, titles, [(each, _answer(each.puzzle)) for each in problems])
    return {"name": f"{stem}.html", "text": text, "type": "text/html"}


def lesson_label(lesson: Lesson) -> str:
    """A lesson's number and title."""
    return f"Lesson {lesson.number}: {lesson.title}" if lesson.number else lesson.title


def _task(puzzle: Puzzle) -> str:
    name = puzzle.names[puzzle.learner]
    seat = "" if is_you(name) else f"You are {name}. "
    if view := puzzle.view:
        return f"{seat}{commentary.goal(view)} {goal_and_hints.opposition(puzzle)}"
    if puzzle.position.is_bidding and puzzle.target is None:
        return f"{seat}{narration.trumps(puzzle.position)} The first player listed will lead."
    return seat + goal_and_hints.goal(puzzle, puzzle.position)


def _answer(puzzle: Puzzle) -> Answer:
    now = puzzle.position
    choices: tuple[Choice, ...] = now.legal_bids or now.legal_cards
    reasons, line, plan = [], None, None
    for choice in choices:
        reason = KeyReason(choice, None, "This choice is too big to prove.")
        with suppress(SearchLimitError), search_budget():
            verdict = referee_for(puzzle).judge(now, choice)
            reason = KeyReason(choice, verdict.works, verdict.reason)
            if verdict.works and line is None and not puzzle.view:
                line = referee_for(puzzle).played_out(along(now, verdict.line or (choice,))[-1])[-1]
                plan = referee_for(puzzle).plan(now, choice, line)
        reasons.append(reason)
    tricks = () if line is None else tricks_of(line)[len(now.plays) // now.players :]
    cases = outline(plan, _MOST_TURNS) if plan else ()
    told = tuple((level, text) for level, text in cases if text)
    return Answer(tuple(reasons), told, tuple(tricks))
