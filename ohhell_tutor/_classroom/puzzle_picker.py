"""Pick library puzzles for an assignment, by theme and level."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from itertools import chain, zip_longest

from .._coach.proof.themes import BREAKING, THEMES
from .._coach.themes import HIDDEN_THEMES, theme_named
from .._puzzles import library
from .._puzzles.puzzle import Puzzle

USUAL_COUNT = 5
USUAL_LEVEL = "easy"


def pick(
    themes: Sequence[str], level: str, count: int, seed: int, without: Collection[str] = ()
) -> tuple[Puzzle, ...]:
    """Up to `count` library puzzles, easiest first, shared evenly among the themes.

    With no theme, they are a mix of the open-hand themes for making your own bid. The theme
    "hidden" stands for a mix of those with the hands hidden.

    >>> [puzzle.themes for puzzle in pick(["Duck"], "easy", 2, seed=0)]
    [('duck',), ('duck',)]
    """

    def shuffled(name: str) -> bytes:
        # Unlike a shuffle, this order survives additions to the library.
        return sha256(f"{seed} {name}".encode()).digest()

    keys = [theme_named(theme).key for theme in themes if theme.lower() != library.HIDDEN]
    keys += sorted(HIDDEN_THEMES, key=shuffled) if len(keys) < len(themes) else []
    keys = keys or sorted(THEMES.keys() - BREAKING, key=shuffled)
    found = ({each.id for each in library.select(theme=key, level=level)} for key in keys)
    piles = (sorted(ids.difference(without), key=shuffled) for ids in found)
    ids = list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*piles)))))
    return tuple(sorted(map(library.find, ids[:count]), key=lambda puzzle: puzzle.rating or 0))
