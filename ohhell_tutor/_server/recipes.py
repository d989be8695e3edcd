"""In the kernel that runs a teacher's notebook: note how each of our widgets was made.

A page makes the same call again for each learner, and so needs none of the code that led up to it.
"""

import dis
import linecache
import sys
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator, KeysView, ValuesView
from contextlib import suppress
from functools import wraps
from io import BytesIO
from os import PathLike, fspath
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from .. import widgets
from .._configuration import configure
from .._engine.position import Position
from .._engine.view import View
from .._pages.lesson.outputs import RECIPE, Recipe, codes_in, recompiled
from .._puzzles.formats.text_files import remarks_to


def watch(shell: Any, game: str) -> None:
    """From now on a widget's state, and a position's output, hold a recipe."""
    configure(name=game, shared="1")  # The teacher's own record stays out of the lesson.
    # So do the paths on their computer, which a warning would name.
    warnings.formatwarning = lambda text, kind, *_, **__: f"{kind.__name__}: {text}\n"
    warnings.filterwarnings("ignore", "To exit: use")
    for name in widgets.__all__:
        kind = getattr(widgets, name)
        kind.__init__ = _noting(name, kind.__init__)
    for kind in (Position, View):
        shell.display_formatter.mimebundle_formatter.for_type(
            kind, lambda value: {RECIPE: _recipe("", [value], {}, {})}
        )


def _noting(kind: str, make: Callable[..., None]) -> Callable[..., None]:
    @wraps(make)
    def noted(widget: Any, /, *given: Any, **named: Any) -> None:
        arguments = [_lasting(each) for each in given]
        keywords = {key: _lasting(each) for key, each in named.items()}
        traits: dict[str, Any] = {}
        remarks: list[str] = []

        def note(change: Any = None) -> None:
            traits.update({change.name: change.new} if change else {})
            recipe = _recipe(kind, arguments, keywords, traits)
            widget._setup = {**widget._setup, RECIPE: {**recipe, "remarks": remarks}}

        with remarks_to(remarks.append):
            make(widget, *arguments, **keywords)
        for key in (key for key in widget.TRAITS if not widget.traits()[key].read_only):
            widget.observe(note, key)
        note()

    return noted


def _lasting(value: object) -> object:
    return list(value) if isinstance(value, Iterator | KeysView | ValuesView) else value


def _recipe(kind: str, arguments: list[Any], keywords: dict[str, Any], traits: object) -> Recipe:
    # No page can import a module that is beside the notebook.
    for file in Path.cwd().glob("*.py"):
        if getattr(module := sys.modules.get(file.stem), "__file__", None) == str(file):
            cloudpickle.register_pickle_by_value(module)
    packer = _Packer(packed := BytesIO())
    recipe: Recipe = {"kind": kind, "name": keywords.get("name"), "imports": [], "texts": []}
    try:
        packer.dump((arguments, keywords, traits))
    except Exception as error:
        return {**recipe, "fault": f"What it was given cannot be copied to a page: {error}."}
    call = b64encode(packed.getvalue()).decode()
    return {**recipe, "call": call, "imports": [*packer.imports], "texts": [*packer.texts]}


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Packs code as its source, as the site's Python is another version, and notes what it uses."""

    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.imports: set[str] = set()
        self.texts: set[str] = set()

    def persistent_id(self, value: object) -> None:
        """Pickle shows every value here first."""
        if isinstance(value, str | PathLike):
            self.texts.add(str(fspath(value)))
        elif isinstance(value, ModuleType | FunctionType | type):
            name = value.__name__ if isinstance(value, ModuleType) else value.__module__
            if name not in cloudpickle.list_registry_pickle_by_value():
                self.imports.add(name or "builtins")
        elif isinstance(value, CodeType):
            for step in (step for code in codes_in(value) for step in dis.get_instructions(code)):
                if isinstance(step.argval, str):
                    (self.imports if step.opname == "IMPORT_NAME" else self.texts).add(step.argval)

    def reducer_override(self, value: object) -> Any:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        source = "".join(linecache.getlines(value.co_filename))
        label, spans = (value.co_qualname, value.co_firstlineno), set(value.co_positions())
        with suppress(SyntaxError, ValueError):
            codes = codes_in(compile(source, "<lesson>", "exec", dont_inherit=True))
            twins = [each for each in codes if (each.co_qualname, each.co_firstlineno) == label]
            # Several lambdas may share a line.
            own = min(twins, key=lambda each: len(spans ^ set(each.co_positions())))
            return recompiled, (source, *label, twins.index(own))
        self.imports.add(f"the source of {value.co_qualname}")  # Its bytecode will have to do.
        return NotImplemented
