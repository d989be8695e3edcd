"""Let a learner call off a click that is taking long.

Long loops call `check_cancelled` wherever it is safe to leave them. Nothing is ever interrupted
from outside, so no other code can be hit, and nothing is left half done.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

IsCancelled = Callable[[], bool]

_is_cancelled: ContextVar[IsCancelled | None] = ContextVar("is_cancelled", default=None)


class Cancelled(BaseException):
    """It is no `Exception`, so that no handler for faults catches it."""


@contextmanager
def cancellable(is_cancelled: IsCancelled | None) -> Iterator[None]:
    """Have the checks inside the `with` block ask this. With None, the block runs to its end."""
    token = _is_cancelled.set(is_cancelled)
    try:
        yield
    finally:
        _is_cancelled.reset(token)


def check_cancelled() -> None:
    """Leave the work in hand, if it has been cancelled."""
    if (is_cancelled := _is_cancelled.get()) and is_cancelled():
        raise Cancelled


def past_cancelling() -> None:
    """The last check, made before anything is changed. From here the work runs to its end."""
    check_cancelled()
    _is_cancelled.set(None)
