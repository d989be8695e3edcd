"""Find the first case on which a learner's function is wrong, and say how."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from math import isclose
from numbers import Number
from typing import Any

from ..._engine.errors import quoted
from ..._scene.scene import Outcome
from ..._text.words import counted
from .function_call import Function, RunawayError, Trial, attempt, is_stub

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
