"""Choose between the compiled kernel and the plain search, and bound their work.

Work is counted in nodes, the cards tried, and never in seconds.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from pathlib import Path
from typing import Protocol, TypeVar
from zlib import crc32

from .._configuration import VARIABLES, configuration
from .._engine.cancelling import check_cancelled
from .._engine.errors import OhHellError, SearchLimitError, quoted
from .._engine.heavy import ELSEWHERE, heavy
from .._engine.notation import parse_number
from . import plain
from .question import TrickQuestion

_MOST_NODES = 2**62  # The kernel counts in 64 bits.
_KERNEL_NAME = f"{__package__}.kernel.search"
BROWSER_KERNEL = Path(__file__).parent / "kernel/search.wasm"
"""Built by scripts/build_browser_kernel.py. Its last four bytes are the checksum of the rest."""

_Answer = TypeVar("_Answer")


class Search(Protocol):
    """What the two searches have in common. See `plain` for the meaning of each part."""

    NAME: str
    DEFAULT_BUDGET: int

    def solve(self, question: TrickQuestion, nodes: int) -> tuple[bool | None, int]: ...
    def forget(self) -> None: ...


try:
    KERNEL: Search | None = import_module(_KERNEL_NAME)
except ImportError:  # It was installed without a C compiler.
    KERNEL = None


def load_browser_kernel(file: Path = BROWSER_KERNEL) -> None:
    """On Pyodide, use the kernel from now on, or say in the console why not.

    A snapshot of memory cannot hold compiled code, so no import does this: call it afterwards.
    """
    global KERNEL
    loader = ExtensionFileLoader(_KERNEL_NAME, str(file))
    try:
        code = file.read_bytes()
        if crc32(code[:-4]) != int.from_bytes(code[-4:], "little"):
            raise ImportError(f"{file.name} is damaged.")  # It might run, and answer wrongly.
        module = loader.create_module(ModuleSpec(_KERNEL_NAME, loader, origin=str(file)))
        loader.exec_module(module)
        KERNEL = module
    except (ImportError, OSError) as error:
        print(f"The plain search stands in for the compiled solver: {error}", file=sys.stderr)


def current_search() -> Search:
    """The kernel if it was built, unless the environment asks for the plain search."""
    choice = configuration().search.strip().lower()
    if choice not in ("", "plain", "kernel"):
        raise OhHellError(f"{VARIABLES.search} is 'plain' or 'kernel', not {quoted(choice)}.")
    if choice == "kernel" and KERNEL is None:
        raise OhHellError(
            f"{VARIABLES.search} asks for the kernel, but it was not built. "
            "Install a C compiler and then this package again, or unset the variable."
        )
    return plain if choice == "plain" or KERNEL is None else KERNEL


@dataclass(slots=True)
class Budget:
    """An allowance of nodes, which also draws on any budget around it."""

    nodes: int
    outer: Budget | None = None
    spent: int = 0

    @property
    def left(self) -> int:
        """The nodes that may still be spent."""
        own = self.nodes - self.spent
        return own if self.outer is None else min(own, self.outer.left)

    def attempt(self, question: TrickQuestion, nodes: int = _MOST_NODES) -> bool | None:
        """Search for up to `nodes`. None means that they were too few but the budget has more."""
        check_cancelled()
        answer, tried = _solved(question, min(nodes, self.left))
        budget: Budget | None = self
        while budget is not None:
            budget.spent += tried
            budget = budget.outer
        if answer is None and self.left <= 0:
            raise SearchLimitError(
                "The solver ran out of budget, so the answer is unknown. "
                "Try a position with fewer cards left, or give it a larger budget."
            )
        return answer


def _solved(question: TrickQuestion, nodes: int) -> tuple[bool | None, int]:
    """In a room, a question that turns out to be hard starts again as heavy work."""
    search = current_search()
    if ELSEWHERE.get() and nodes > (few := glance() // 5):
        found = search.solve(question, few)
        return heavy(_solved, question, nodes) if found[0] is None else found
    return search.solve(question, nodes)


_current: ContextVar[Budget | None] = ContextVar("search_budget", default=None)


@contextmanager
def search_budget(nodes: int | None = None) -> Iterator[Budget]:
    """Put one budget over every search inside the `with` block.

    None shares the budget already in force, or else starts the default for the search in use.
    A budget inside another can only tighten it.
    """
    outer = _current.get()
    if nodes is None:
        budget = outer or Budget(current_search().DEFAULT_BUDGET)
    else:
        nodes = parse_number(nodes, "a budget")
        if nodes < 0:
            raise OhHellError(f"A budget is 0 or more cards to try, not {quoted(nodes)}.")
        budget = Budget(nodes, outer)
    token = _current.set(budget)
    try:
        yield budget
    finally:
        _current.reset(token)


def glance() -> int:
    """The nodes that the search in use gets through before a learner notices a wait."""
    return max(current_search().DEFAULT_BUDGET // 100, 50_000)


def within(nodes: int, search: Callable[[], _Answer]) -> _Answer | None:
    """The answer, or None if it needs more nodes. A budget around this one still raises."""
    with search_budget() as outer:
        try:
            with search_budget(nodes):
                return search()
        except SearchLimitError:
            if outer.left <= 0:
                raise
    return None
