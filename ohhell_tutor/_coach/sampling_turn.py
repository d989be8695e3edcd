"""Lets a host with several threads have them sample one at a time."""

from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

_AT_ONCE = nullcontext()

SAMPLING_TURN: ContextVar[AbstractContextManager[object]] = ContextVar("turn", default=_AT_ONCE)
"""Held for each sample. numpy gives up Python's lock at each of its many small steps, so threads
that sample together take twice as long as they would in turn."""
