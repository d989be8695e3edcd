"""The three files of an assignment: itself, a worksheet and an answer key."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..._activities import narration
from ..._activities.puzzle.judges import stored_grades
from ..._activities.puzzle.table import judge_for
from ..._classroom.assignments import SUFFIX, Assignment, dump_assignment
from ..._coach.drawings import all_drawings, drawings_html
from ..._coach.plan import outline
from ..._coach.reason import Picture
from ..._coach.themes import theme_name
from ..._coach.voice import voice_for
from ..._engine.cards import Choice
from ..._engine.errors import SearchLimitError
from ..._engine.round import Play, tricks_of, winning_play
from ..._progress.course import Lesson, lessons
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.referee import OpenHandReferee, along, referee_for
from ..._scene.activity import Download
from ..._solver.searches import search_budget
from ..._text.words import does, game_name, is_you, listed, printable

HANDOUTS = {
    "assignment": ("Assignment file", "To send, or to use again."),
    "worksheet": ("Worksheet", "Open it in a browser, and print."),
    "key": ("Answer key", "Every choice, with its reason."),
}
_LONGEST_STEM = 50
_MOST_TURNS = 4
"""How many of the learner's turns get their cases printed."""
# Without colour, the red suits are told from the black by being hollow.
_HOLLOW = str.maketrans("♥♦", "♡♢")


class _Solution(NamedTuple):
    """What the key says of a puzzle."""

    choices: dict[tuple[str, str], list[Choice]]
    """Every legal first choice, by its verdict and the reason for that."""
    first: Choice | None
    """The right choice that the plan and the best play follow."""
    cases: list[tuple[int, str]]
    """Each with the number of turns that come before it."""
    tricks: Sequence[Sequence[Play]]
    drawn: str
    """The HTML of the picture for the first right choice."""


def handouts_for(assignment: Assignment) -> dict[str, tuple[str, str]]:
    """The name and use of each kind that it has. Lessons alone leave nothing to print."""
    return HANDOUTS if assignment.puzzles else {"assignment": HANDOUTS["assignment"]}


def handout(assignment: Assignment, kind: str) -> Download:
    """One of the `HANDOUTS`, named after the title."""
    letters = (c if unicodedata.category(c)[0] in "LMN" else " " for c in assignment.title.lower())
    stem = "-".join([*"".join(letters)[:_LONGEST_STEM].split(), kind])
    if kind == "assignment":
        return Download(stem + SUFFIX, dump_assignment(assignment), "application/toml")
    return Download(f"{stem}.html", _printed(assignment, kind), "text/html")


def lesson_label(lesson: Lesson) -> str:
    """A lesson's number and title."""
    return f"Lesson {lesson.number}: {lesson.title}" if lesson.number else lesson.title


def _printed(assignment: Assignment, kind: str) -> str:
    from jinja2 import Environment, FileSystemLoader

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["theme_name"] = theme_name
    page = templates.get_template("worksheet.html.j2").render(
        kind=kind,
        assignment=assignment,
        game=game_name(),
        lessons=[lesson_label(each) for each in lessons() if each.name in assignment.lessons],
        task=_task,
        answer=_solution,
        trick_in_words=_trick_in_words,
        tricks_of=tricks_of,
        listed=listed,
    )
    return printable(page).translate(_HOLLOW)


def _trick_in_words(puzzle: Puzzle, trick: Sequence[Play]) -> str:
    plays = ", ".join(f"{puzzle.names[seat]}\N{NO-BREAK SPACE}{card}" for seat, card in trick)
    return f"{plays}. {does(puzzle.names[winning_play(trick, puzzle.position.trump).seat], 'win')}."


def _task(puzzle: Puzzle) -> str:
    name = puzzle.names[puzzle.learner]
    seat = "" if is_you(name) else f"You are {name}. "
    asked = judge_for(puzzle).ruling()
    if puzzle.view:
        return f"{seat}{asked.goal} {asked.opposition}"
    if puzzle.position.is_bidding and puzzle.target is None:
        return f"{seat}{narration.terms(puzzle.position)} The first player listed will lead."
    return seat + asked.goal


def _solution(puzzle: Puzzle) -> _Solution:
    now, referee = puzzle.position, referee_for(puzzle)
    legal: tuple[Choice, ...] = now.legal_bids or now.legal_cards
    choices: dict[tuple[str, str], list[Choice]] = {}
    first, line, plan = None, None, None
    picture = None
    for choice in legal:
        said = "Unknown", "This choice is too big to prove."
        with suppress(SearchLimitError), search_budget():
            verdict = referee.judge(now, choice)
            said = "Right" if verdict.works else "Wrong", verdict.reason
            if verdict.works:
                picture = picture or verdict.picture
            if verdict.works and line is None and isinstance(referee, OpenHandReferee):
                line = referee.played_out(along(now, verdict.line or (choice,))[-1])[-1]
                first, plan = choice, referee.plan(now, choice, line)
        choices.setdefault(said, []).append(choice)
    tricks = () if line is None else tricks_of(line)[len(now.plays) // now.players :]
    cases = [(level, text) for level, text in (outline(plan, _MOST_TURNS) if plan else ()) if text]
    voice = voice_for(puzzle.learner, now.players, puzzle.names)
    drawn = drawings_html(all_drawings(picture or Picture(), voice, stored_grades(puzzle)))
    return _Solution(choices, first, cases, tricks, drawn)
