"""An exercise in code: the first case on which a function is wrong, a hint and a solution."""

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from math import isclose
from numbers import Number
from textwrap import dedent
from typing import Any, Self

from ..._engine.errors import OhHellError, quoted
from ..._scene.blocks import Block, Button, choices, paragraph
from ..._scene.scene import Click, Outcome, Scene
from ..._text.words import counted
from .function_call import Function, RunawayError, Trial, attempt, is_stub, plain
from .question import marked

Case = tuple[tuple[Any, ...], Any]
"""Some arguments, and the right answer."""

_LONGEST = 400


@dataclass(frozen=True, slots=True)
class CodeVerdict:
    """How a function fared."""

    outcome: Outcome
    text: str
    evidence: str = ""
    """The call that went wrong, ready to paste, with what it gave and what was right."""
    printed: str = ""


UNWRITTEN = CodeVerdict(
    "playing", "Put your code in place of the three dots and run the cell again."
)


def mark(function: Function, name: str, cases: Sequence[Case], tolerance: float) -> CodeVerdict:
    """Try the cases in order, up to the first that fails."""
    for number, (arguments, right) in enumerate(cases, 1):
        trial = attempt(function, arguments)
        if trial.error is None and agrees(trial.value, right, tolerance):
            continue
        if _is_unwritten(function, trial):
            return UNWRITTEN
        lines = [f"{name}({', '.join(quoted(each, _LONGEST) for each in arguments)})"]
        if trial.error is None:
            lines.append(f"# gave:  {_written(trial.value)}")
        elif trial.line:
            lines.append(f"# stopped at:  {trial.line}")
        lines.append(
            f"# right: {_written(right)}" + f", give or take {tolerance}" * bool(tolerance)
        )
        text = f"On case {number} of {len(cases)}, {_fault(function, arguments, trial, right)}"
        return CodeVerdict("missed", text, "\n".join(lines), trial.printed)
    return CodeVerdict("made", f"Your function is right on {len(cases)} of {len(cases)} cases.")


def agrees(given: Any, right: Any, tolerance: float) -> bool:
    """Compare two plain values. Where a set is right, the order does not matter.

    >>> agrees([2, 1], {1, 2}, 0), agrees([2, 1], [1, 2], 0), agrees(0.1 + 0.2, 0.3, 0)
    (True, False, True)
    """
    if not _same_kind(given, right):
        return False
    if isinstance(right, set):
        items = [tuple(item) if isinstance(item, list) else item for item in given]
        return len(items) == len(right) and all(item in items for item in right)
    if isinstance(right, list):
        pairs = zip(given, right, strict=True)
        return len(given) == len(right) and all(agrees(*pair, tolerance) for pair in pairs)
    if isinstance(right, dict):
        same_keys = given.keys() == right.keys()
        return same_keys and all(agrees(given[key], right[key], tolerance) for key in right)
    if _kind(right) != "a number" or given == right:
        return bool(given == right)
    # A count must be exact. Any other number may be as rough as numpy's 32-bit floats.
    slack = 0 if isinstance(right, int) else 1e-6
    try:
        return isclose(given, right, rel_tol=slack, abs_tol=max(tolerance, 1e-9))
    except OverflowError:
        return False


def _kind(value: Any) -> str:
    if isinstance(value, bool):
        return "True or False"
    if isinstance(value, Number) and not isinstance(value, complex):
        return "a number"
    if isinstance(value, str):
        return "a string"
    return "None" if value is None else f"a {type(value).__name__}"


def _same_kind(given: Any, right: Any) -> bool:
    if isinstance(right, set) and isinstance(given, list):
        return True
    if {_kind(given), _kind(right)} == {"True or False", "a number"}:
        return given in (0, 1) and right in (0, 1)
    return _kind(given) == _kind(right)


def _is_unwritten(function: Function, trial: Trial) -> bool:
    if trial.error is not None:
        return isinstance(trial.error, NotImplementedError)
    return trial.value is ... or (trial.value is None and is_stub(function))


def _fault(function: Function, arguments: tuple[Any, ...], trial: Trial, right: Any) -> str:
    match trial.error:
        case None if trial.value is None:
            printing = " Printing an answer does not return it." * bool(trial.printed)
            return f"it returned nothing. Does every path end in a return?{printing}"
        case None if not _same_kind(trial.value, right):
            wanted = "a list" if isinstance(right, set) else _kind(right)
            return f"it gave {_kind(trial.value)}, and the answer should be {wanted}."
        case None:
            return "it gave a different answer. Work this one out by hand, then follow your code."
        case RecursionError():
            return "it kept calling itself. Does each call get nearer to a case that stops?"
        case RunawayError() | KeyboardInterrupt():
            return "it ran for so long that it was stopped. Look for a loop that never ends."
        case TypeError() if not _accepts(function, arguments):
            given = counted(len(arguments), "argument")
            return f"it could not be called with {given}. Keep the def line as it was."
        case error:
            return f"Python stopped it with {type(error).__name__}: {str(error)[:_LONGEST]}"


def _accepts(function: Function, arguments: tuple[Any, ...]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError) as error:  # A ValueError says that the signature is unknown.
        return isinstance(error, ValueError)
    return True


def _written(value: Any) -> str:
    if isinstance(value, set):
        return f"{quoted(sorted(value, key=repr), _LONGEST)} in any order"
    return quoted(float(f"{value:.8g}") if isinstance(value, float) else value, _LONGEST)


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

    def after(self, click: Click) -> Self:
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
        blocks += choices("Show me", *buttons)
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
