"""The columns that `pandas.DataFrame` makes of a list of results.

pandas gives a dataclass to `dataclasses.asdict`, and offers no hook. So a result's inner workings
are hidden from `dataclasses.fields`, while `replace`, copies and pickles still carry them.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import fields
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type[Any])


def columns(*names: str) -> Callable[[_Class], _Class]:
    """Make these fields and properties of a dataclass its only columns."""

    def shown(cls: _Class) -> _Class:
        stored: dict[str, Any] = {each.name: copy(each) for each in fields(cls)}
        public = {}
        for name in names:
            public[name] = copy(stored.get(name) or fields(cls)[0])
            public[name].name, public[name].init = name, name in stored
        for each in stored.values():
            each._field_type = None  # `fields` passes over it, and `replace` does not.
        cls.__dataclass_fields__ = public | {n: f for n, f in stored.items() if n not in public}

        def state(self: object) -> dict[str, object]:
            return {name: getattr(self, name) for name in stored}

        def restore(self: object, state: dict[str, object]) -> None:
            for name, value in state.items():
                object.__setattr__(self, name, value)

        for name, method in (("__getstate__", state), ("__setstate__", restore)):
            setattr(cls, name, method)
        return cls

    return shown
