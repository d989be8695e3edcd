from pathlib import Path

from ..question import TrickQuestion

NAME: str
DEFAULT_BUDGET: int
TABLE_LIMIT: int
SOURCE_CHECKSUM: int
WEIGHTS: Path
NETWORK_SHAPE: tuple[int, int, int]

def solve(question: TrickQuestion, nodes: int) -> tuple[bool | None, int]: ...
def forget() -> None: ...
def table_entries() -> int: ...
def use_weights(weights: bytes) -> None: ...
def examples_from(
    question: TrickQuestion, nodes: int, rate: float
) -> tuple[bool | None, list[tuple[int, bytes, list[bool], list[int]]]]: ...
