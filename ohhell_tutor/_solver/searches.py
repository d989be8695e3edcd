"""Choose between the compiled kernel and the plain search."""

from importlib import import_module
from typing import Protocol

from .._configuration import VARIABLES, configuration
from .._engine.errors import OhHellError, quoted
from . import plain
from .question import Question


class Search(Protocol):
    """What the two searches have in common. See `plain` for the meaning of each part."""

    NAME: str
    DEFAULT_BUDGET: int
    TABLE_LIMIT: int

    def solve(self, question: Question, nodes: int) -> tuple[bool | None, int]: ...
    def forget(self) -> None: ...
    def table_entries(self) -> int: ...


def _load_kernel() -> Search | None:
    try:
        kernel: Search = import_module(f"{__package__}.kernel.search")
    except ImportError:  # It was installed without a C compiler.
        return None
    return kernel


KERNEL = _load_kernel()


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


def search_in_use() -> str:
    """Say which search answers questions: "kernel" or "plain"."""
    return current_search().NAME
