"""Mine as many new puzzles as are wanted, on any number of cores."""

import signal
from collections.abc import Generator, Hashable, Iterator
from contextlib import closing
from itertools import count as counting
from typing import TYPE_CHECKING

from .._engine.card_pictures import Gallery
from .._engine.errors import OhHellError
from .._engine.notation import parse_number
from .._engine.rules import read_rules
from .._puzzles.formats.puzzle_files import MAX_PUZZLES
from .._puzzles.library import HIDDEN
from .._puzzles.puzzle import Puzzle
from .rounds import RulesLike

if TYPE_CHECKING:
    from .._puzzles.mining.filters import Wanted

PATIENCE = 5_000
"""Give up after this many deals in a row with no new puzzle."""

_HIDDEN_COST = 12
"""The deals behind one try at a puzzle with the hands hidden."""
_BATCH = 10
_BATCHES_A_CORE = 8


def generate_puzzles(
    count: int = 5,
    seed: int = 0,
    players: int | None = None,
    cards: int | None = None,
    theme: str | None = None,
    rules: RulesLike = None,
) -> tuple[Puzzle, ...]:
    """Mine new puzzles, as `ohhell-tutor generate` does. The same seed gives the same ones.

    >>> (puzzle,) = generate_puzzles(count=1, players=3, cards=3)
    >>> puzzle.position.players
    3
    """
    from .._puzzles.mining.filters import Wanted

    count, seed = parse_number(count, "a count"), parse_number(seed, "a seed")
    if not 1 <= count <= MAX_PUZZLES:
        raise OhHellError(f"count runs from 1 to {MAX_PUZZLES:,}, not {count}.")
    wanted = Wanted(theme=theme, players=players, cards=cards, rules=read_rules(rules))
    return Gallery(new_puzzles(wanted, count, seed, jobs=1))


def new_puzzles(wanted: "Wanted", total: int, seed: int, jobs: int | None) -> Iterator[Puzzle]:
    """Each puzzle as it is found, so that a caller who is stopped keeps what there is."""
    from tqdm.auto import tqdm

    from .._puzzles.mining.filters import shape_of

    shapes: set[Hashable] = set()
    barren = 0
    # With `disable=None`, the bar is drawn only on a terminal or in a notebook.
    bar = tqdm(total=total, unit=" puzzles", leave=False, disable=None, miniters=0)
    with bar, closing(_mined(seed, wanted, jobs)) as deals:
        for number, puzzles in enumerate(deals, start=1):
            barren += _HIDDEN_COST if wanted.kind == HIDDEN else 1
            for puzzle in puzzles[: total - len(shapes)]:
                if (shape := shape_of(puzzle)) not in shapes:
                    shapes.add(shape)
                    barren = 0
                    yield puzzle
            bar.set_postfix_str(f"{number:,} deals", refresh=False)
            bar.update(len(shapes) - bar.n)
            if len(shapes) == total:
                return
            if barren >= PATIENCE:
                raise OhHellError(
                    f"Found {len(shapes)} of {total}, and then nothing new in {PATIENCE:,} deals. "
                    "Such puzzles are rare or impossible: drop or change a filter."
                )


def _mined(
    seed: int, wanted: "Wanted", jobs: int | None
) -> Generator[tuple[Puzzle, ...], None, None]:
    """What each deal gives, in the order of the deals however many cores share them."""
    from joblib import Parallel, cpu_count, delayed

    cores = min(jobs or cpu_count(), cpu_count())
    if cores == 1:
        yield from (_found(seed, number, wanted) for number in counting())
    batch = 1 if wanted.kind == HIDDEN else _BATCH
    wave = cores * _BATCHES_A_CORE * batch
    # Ctrl-C reaches every process of the terminal. Only this one should act on it.
    deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    with Parallel(cores, batch_size=batch, **deaf) as together:
        for start in counting(0, wave):
            numbers = range(start, start + wave)
            yield from together(delayed(_found)(seed, number, wanted) for number in numbers)


def _found(seed: int, number: int, wanted: "Wanted") -> tuple[Puzzle, ...]:
    from .._puzzles.mining import mine

    if wanted.kind == HIDDEN:
        from .._puzzles.mining.hidden_puzzle import mine_hidden  # Loads numpy.

        return mine_hidden(seed, number, wanted)
    return tuple(filter(None, [mine(seed, number, wanted)]))
