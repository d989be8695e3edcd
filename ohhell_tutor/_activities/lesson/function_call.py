"""Call a learner's function once, and come back whatever it does."""

import dis
import io
import sys
import sysconfig
import time
import traceback
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from ..._engine.cancelling import check_cancelled
from ..._shipped import PACKAGE

Function = Callable[..., Any]

MOST_STEPS = 5_000_000
"""Calls and lines in one trial. Counting them gives a slow machine the same verdict."""
MOST_SECONDS = 20
"""Of processor time, for a loop whose every step is a long one inside numpy."""
MOST_ITEMS = 1_000_000
MOST_PRINTED = 600

_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(PACKAGE),
    "<frozen",
)
_IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


class RunawayError(BaseException):
    """Stops the function. It is no `Exception`, so that `except Exception` lets it through."""


@dataclass(frozen=True, slots=True)
class Trial:
    """What came of one call."""

    value: Any = None
    error: BaseException | None = None
    line: str = ""
    """The learner's own line that was running at the error."""
    printed: str = ""


def attempt(function: Function, arguments: tuple[Any, ...]) -> Trial:
    """Call the function on copies of the arguments, and keep the start of what it prints."""
    arguments, printed, earlier = deepcopy(arguments), _Printed(), sys.gettrace()
    try:
        with redirect_stdout(printed):
            sys.settrace(_watchdog())
            try:
                value = plain(function(*arguments))
            finally:
                sys.settrace(earlier)
    except (Exception, RunawayError, KeyboardInterrupt, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.line for frame in frames if not _is_library(frame.filename)]
        line = lines[-1] or "" if lines else ""
        return Trial(error=error.with_traceback(None), line=line, printed=printed.getvalue())
    return Trial(value, printed=printed.getvalue())


def is_stub(function: Function) -> bool:
    """Whether the function does nothing but return a constant, as a body of `...` does."""
    code = getattr(function, "__code__", None)
    return code is not None and all(step.opname in _IDLE for step in dis.get_instructions(code))


def plain(value: Any) -> Any:
    """The value with numpy's types made Python's, and every sequence or generator a list."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return {item.item() if hasattr(item, "item") else item for item in value}
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return value
    items = []
    for item in value:
        items.append(plain(item))
        if len(items) > MOST_ITEMS:
            raise RunawayError
    return items


@lru_cache(maxsize=1024)
def _is_library(file: str) -> bool:
    return file.startswith(_LIBRARIES)


@lru_cache(maxsize=1024)
def _spins(code: CodeType) -> bool:
    """`while True: pass` on one line is a jump to itself, which Python reports as no new line."""
    jumps = (step for step in dis.get_instructions(code) if "JUMP" in step.opname)
    return any(step.argval == step.offset for step in jumps)


def _watchdog() -> Function:
    steps, deadline = 0, time.process_time() + MOST_SECONDS

    def step(frame: FrameType, event: str, _: object) -> Function | None:
        nonlocal steps
        steps += 1
        if not steps % 256:
            check_cancelled()
        if steps > MOST_STEPS or (not steps % 256 and time.process_time() > deadline):
            raise RunawayError
        if event == "call":
            if _is_library(frame.f_code.co_filename):
                return None
            frame.f_trace_opcodes = _spins(frame.f_code)
        return step

    return step


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)
