"""Run a lesson's code cells, against an `oh.widgets` that has no Jupyter behind it."""

import ast
import builtins
from contextlib import chdir, nullcontext
from functools import partial
from io import StringIO
from pathlib import Path
from types import ModuleType
from typing import Any

from ..._activities import cells
from ..._activities.cells.hosted import PAGE_STORE, Hosted
from ..._engine.errors import OhHellError
from ..._engine.position import Position
from ..._engine.view import View
from ..._progress.course import plain_python
from ..._progress.store.store import Store
from ..._scene.activity import Activity, Still
from ..._scene.scene import Scene, Status
from ..._scene.table import Seating
from ..._text.words import seat_names
from ..lessons import LessonsPage, Shelf

_PACKAGE = __name__.partition(".")[0]


class CellRunner:
    """The cells of one lesson share their names, as in a notebook. They run in `folder`, if any."""

    def __init__(self, folder: Path | None, store: Store) -> None:
        self._folder, self._store = folder, store
        own = {**vars(builtins), "__import__": _import_without_jupyter}
        self._names: dict[str, Any] = {"__name__": "__main__", "__builtins__": own}

    def run(self, code: str) -> list[Activity]:
        """What the cell shows. A fault is shown in its place, and spares the rest of the lesson."""
        shown: list[object] = []
        printed = StringIO()
        self._names["__builtins__"] |= {
            "print": partial(print, file=printed),
            "display": shown.append,
        }
        token = PAGE_STORE.set(self._store)
        try:
            with chdir(self._folder) if self._folder else nullcontext():
                shown.append(self._value_of(code))
        except Exception as error:
            return [_fault(error)]
        finally:
            PAGE_STORE.reset(token)
        return [
            _activity(each) for each in (printed.getvalue() or None, *shown) if each is not None
        ]

    def _value_of(self, code: str) -> object:
        """Run the code, and give the value of its last line if that has one."""
        tree = ast.parse(plain_python(code))
        last = tree.body[-1] if tree.body else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, "<lesson>", "exec"), self._names)
        if not isinstance(last, ast.Expr):
            return None
        return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), self._names)


def _fault(error: Exception) -> Still:
    cause = str(error) if isinstance(error, OhHellError) else f"{type(error).__name__}: {error}"
    headline = "This part of the lesson cannot be shown."
    status: Status = {"tone": "bad", "headline": headline, "text": cause}
    # It may have been an exercise, whose answer must not come out for that.
    return Still({"title": "", "outcome": "playing", "answered": False, "status": status})


def _activity(value: object) -> Activity:
    if isinstance(value, Hosted):
        return value.activity
    scene: Scene = {"title": "", "outcome": "playing"}
    if isinstance(value, Position | View):
        seat = value.seat if isinstance(value, View) else value.to_move or 0
        return Still(
            {**scene, "table": Seating(seat_names(value.players, seat), seat).table(value)}
        )
    return Still({**scene, "blocks": [{"kind": "code", "label": "Output", "text": str(value)}]})


def _course() -> Hosted:
    return Hosted(LessonsPage(PAGE_STORE.get(), Shelf()))


def _import_without_jupyter(
    name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    if name not in (_PACKAGE, f"{_PACKAGE}.widgets"):
        return __import__(name, scope, local, fromlist, level)
    package, widgets = ModuleType(_PACKAGE), ModuleType("widgets")
    vars(widgets).update(vars(cells), Course=_course, __all__=[*cells.__all__, "Course"])
    vars(package).update(vars(__import__(_PACKAGE)), widgets=widgets)
    return widgets if fromlist and name != _PACKAGE else package
