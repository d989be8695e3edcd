"""An exercise in code: the verdict on the learner's function, a hint and a solution."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from textwrap import dedent

from ..._engine.errors import OhHellError, quoted
from ..._scene.blocks import Block, Button, paragraph
from ..._scene.clicks import Click
from ..._scene.scene import Outcome, Scene
from ..lesson.question import marked
from .function_call import Function, plain
from .marker import UNWRITTEN, Case, CodeVerdict, mark


@dataclass(frozen=True, slots=True)
class CodeExercise:
    """An exercise, and how the learner's latest function fared."""

    solution: Function
    cases: tuple[Case, ...]
    tolerance: float = 0
    hint: str = ""
    function: Function | None = None
    verdict: CodeVerdict = UNWRITTEN
    shown: frozenset[str] = frozenset()
    """Which of "hint" and "solution" are on the page."""

    def __post_init__(self) -> None:
        if not isinstance(self.tolerance, int | float) or not self.tolerance >= 0:
            raise OhHellError(f"The tolerance must be 0 or more, not {quoted(self.tolerance)}.")

    @property
    def working(self) -> Function:
        """The learner's function if it has passed, and otherwise the solution."""
        return self.function if self.function and self.is_done else self.solution

    @property
    def outcome(self) -> Outcome:
        """How the latest function stands."""
        return self.verdict.outcome

    @property
    def is_done(self) -> bool:
        """Whether the latest function has passed."""
        return self.outcome == "made"

    def after(self, click: Click) -> CodeExercise:
        """Mark a function, which comes from a cell and not the page, or show or hide some help."""
        if click.action == "check":
            function = click.value
            _check_function(function, "What you check")
            verdict = mark(function, _name_of(function), self.cases, self.tolerance)
            return replace(self, function=function, verdict=verdict)
        if click.action == "help" and click.value in self._offers():
            return replace(self, shown=self.shown ^ {click.value})
        return self

    def scene(self) -> Scene:
        """The verdict. Neither the hint nor the solution is sent before it is asked for."""
        verdict = self.verdict
        blocks: list[Block] = []
        if verdict.evidence:
            blocks.append({"kind": "code", "label": "The case", "text": verdict.evidence})
        if verdict.printed:
            blocks.append({"kind": "code", "label": "It printed", "text": verdict.printed})
        buttons: list[Button] = [
            {"label": each.title(), "action": "help", "value": each, "pressed": each in self.shown}
            for each in self._offers()
        ]
        blocks.append({"kind": "choices", "label": "Show me", "buttons": buttons})
        if "hint" in self.shown:
            blocks.append(paragraph(self.hint, "Hint"))
        if "solution" in self.shown:
            blocks.append({"kind": "code", "label": "One solution", "text": self._source()})
        status = marked(self.outcome, verdict.text)
        return {"title": "", "outcome": self.outcome, "status": status, "blocks": blocks}

    def _offers(self) -> list[str]:
        return ["hint", "solution"] if self.hint else ["solution"]

    def _source(self) -> str:
        """The solution under the name of the learner's function, so that it can be pasted."""
        try:
            source = dedent(inspect.getsource(self.solution)).rstrip()
        except (OSError, TypeError):
            return "# Python has not kept the text of this solution."
        ours, theirs = _name_of(self.solution), _name_of(self.function or self.solution)
        return re.sub(rf"(?<![\w.]){re.escape(ours)}(?=\()", theirs, source)


def answered(cases: object, solution: Function, right: Function | None) -> Iterator[Case]:
    """Check an author's cases, and work out the answer to each."""
    judge = solution if right is None else right
    _check_function(solution, "The solution")
    _check_function(judge, "right")
    listed = list(cases) if isinstance(cases, Iterable) and not isinstance(cases, str) else []
    if not listed:
        raise OhHellError("Give a list of cases, each a tuple of arguments: [(1, 2), (3, 4)].")
    for number, case in enumerate(listed, 1):
        arguments = case if type(case) is tuple else (case,)
        try:
            yield arguments, plain(judge(*deepcopy(arguments)))
        except Exception as error:
            raise OhHellError(
                f"The exercise has no answer for case {number}, {quoted(case, 200)}: "
                f"{type(error).__name__}: {error}"
            ) from error


def _name_of(function: Function) -> str:
    name = str(getattr(function, "__name__", ""))
    return name if name.isidentifier() else "your_function"


def _check_function(function: object, what: str) -> None:
    if not callable(function):
        raise OhHellError(
            f"{what} must be a function, not {quoted(function)}. "
            "Give its name alone, with no brackets after it."
        )
