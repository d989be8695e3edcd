"""The errors that a user can cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class OhHellError(ValueError):
    """Something that was typed, loaded or played is not possible. The message says why."""

    part = ""
    """The field or keyword at fault, where that is known."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback, which would bury the lesson.
        return [f"{type(self).__name__}: {self}"]


class SearchLimitError(OhHellError):
    """The solver ran out of budget. The answer is unknown, which is not the same as "no"."""


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Begin the message of any mistake found here with its place."""
    try:
        yield
    except OhHellError as error:
        raise OhHellError(f"{place}: {error}") from None


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Blame any mistake in this block or function on one field, so that a form can point at it."""
    try:
        yield
    except OhHellError as error:
        error.part = error.part or part
        raise


def quoted(value: object, limit: int = 40) -> str:
    """Show a user's value inside a message: on one line, and cut short if it is long.

    >>> quoted("KX")
    "'KX'"
    """
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # An integer of thousands of digits, or deep nesting.
        return "that value"
    if not text.isprintable():  # Some values, such as numpy arrays, print on several lines.
        text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1] + "…"
