"""All the English of explanations. Each module registers its kinds of clause with `say`."""

from collections.abc import Iterable
from functools import singledispatch

from ..reason import Clause
from ..voice import Voice


@singledispatch
def say(clause: Clause, voice: Voice) -> str:
    """A clause in words, ready for the middle of a sentence."""
    raise NotImplementedError(type(clause))


def told(clauses: Iterable[Clause], voice: Voice) -> str:
    """A sentence for each clause."""
    return voice.sentences(*(say(clause, voice) for clause in clauses))
