"""Mark the work that takes long, so that a host with processes to spare can have it done there."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")

ELSEWHERE: ContextVar[Callable[[partial[Any]], Any] | None] = ContextVar("elsewhere", default=None)
"""How a room has the heavy work of one click done. Other hosts do it on the spot."""


def heavy(
    function: Callable[_Arguments, _Answer], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Answer:
    """Call a function, perhaps in another process, or take another learner's answer from it.

    So it must change nothing, and depend on its arguments alone: a search budget does not follow.
    """
    if elsewhere := ELSEWHERE.get():
        answer: _Answer = elsewhere(partial(function, *args, **kwargs))
        return answer
    return function(*args, **kwargs)
