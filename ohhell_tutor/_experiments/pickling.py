"""Pack a learner's bots for another process."""

import sys
from importlib import import_module
from io import BytesIO
from pickle import PicklingError

from cloudpickle import Pickler

_SEEDED = ("random", "numpy.random")


def packed(things: object) -> bytes:
    """Pickle these, with any function that a notebook's cell defined."""
    file = BytesIO()
    try:
        _SharingPickler(file).dump(things)
    except Exception as error:  # Each kind of thing refuses in its own way.
        raise PicklingError(error) from error
    return file.getvalue()


class _SharingPickler(Pickler):  # type: ignore[misc]
    """After `from random import choice`, a bot would take along a copy that nobody seeds."""

    def reducer_override(self, thing: object) -> object:
        for module in _SEEDED:
            if module in sys.modules and thing is _shared_generator(module):
                return _shared_generator, (module,)
        return super().reducer_override(thing)


def _shared_generator(module: str) -> object:
    """The generator behind a module's own functions."""
    return import_module(module).shuffle.__self__
