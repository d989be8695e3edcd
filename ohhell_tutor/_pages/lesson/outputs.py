"""What a code cell shows: outputs kept from a run in Jupyter, or those of plain Python run now."""

import ast
import builtins
import html
import json
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping
from io import StringIO
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any, TypedDict

from ..._activities import cells
from ..._activities.cells import PAGE_STORE, Hosted
from ..._engine.errors import OhHellError
from ..._engine.position import Position
from ..._engine.view import View
from ..._progress.course import plain_python
from ..._progress.store.store import Store
from ..._puzzles.formats.text_files import remarks_to
from ..._scene.activity import Activity, Still
from ..._scene.prose import ProseReader, element
from ..._scene.scene import Prose, Status
from ..._scene.table import Seating
from ..._text.words import seat_names
from ..lessons import LessonsPage, Shelf

Output = Mapping[str, Any]
"""As in Jupyter: one thing in several forms, by media type. Its `SIZE` is that of a picture."""
RECIPE, SIZE = "application/vnd.ohhell-tutor.recipe+json", "size"
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_REPRS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
}
_PACKAGE = __name__.partition(".")[0]


class Recipe(TypedDict, total=False):
    """How to make one of our widgets again, or with no `kind` a position. Or else why not."""

    kind: str
    name: str | None
    call: str
    """Its arguments and the traits set since, pickled from the teacher's own notebook."""
    imports: list[str]
    texts: list[str]
    """Every text in the call, as any may name a file."""
    remarks: list[str]
    """What the teacher should hear of, such as a missing picture in its text."""
    fault: str


def prose_of(output: Output, reader: ProseReader) -> list[Prose]:
    """The form that JupyterLab would choose, of those that need no script."""
    picture = next((kind for kind in _PICTURES if kind in output), None)
    if "text/html" in output and not (picture and "<script" in output["text/html"]):
        return reader.html(output["text/html"]) or _in_place_of(reader)
    if text := output.get("text/markdown") or output.get("text/latex"):
        return reader.markdown(text)
    if picture:
        data = output[picture]
        data = b64encode(data.encode()).decode() if "svg" in picture else "".join(data.split())
        given = {"alt": "A figure", **output.get(SIZE, {}), "src": f"data:{picture};base64,{data}"}
        pairs = (f'{key}="{html.escape(str(value))}"' for key, value in given.items())
        return reader.html(f"<p><img {' '.join(pairs)}></p>")
    if "application/json" in output:
        text = json.dumps(output["application/json"], indent=2, ensure_ascii=False)
    elif others := [kind for kind in output if not kind.startswith(("text/", SIZE))]:
        reader.problems.append(f"An output of type {others[0]} needs JupyterLab.")
        return _in_place_of(reader)
    text = text or output.get("text/plain", "").rstrip()
    return [element("pre", text)] if text else []


def _in_place_of(reader: ProseReader) -> list[Prose]:
    return [element("blockquote", "This output needs JupyterLab.")] if reader.problems else []


def remade(recipe: Recipe, store: Store) -> Activity:
    """This learner's own copy of a widget."""
    if "fault" in recipe:
        return _fault(recipe["fault"])
    token = PAGE_STORE.set(store)
    try:
        arguments, keywords, traits = pickle.loads(b64decode(recipe["call"]))
        kind = recipe["kind"]
        with remarks_to(lambda _: None):  # The teacher has heard them.
            made = _widgets()[kind](*arguments, **keywords) if kind else arguments[0]
        for name, value in traits.items():
            setattr(made, name, value)
        return _activity(made)
    except (Exception, SystemExit) as error:
        return _fault(_cause(error))
    finally:
        PAGE_STORE.reset(token)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """It, and that of every function inside it."""
    yield code
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield from codes_in(inner)


def recompiled(source: str, name: str, line: int, nth: int) -> CodeType:
    """The code of a function in a recipe, for this version of Python."""
    codes = codes_in(compile(source, "<lesson>", "exec", dont_inherit=True))
    return [each for each in codes if (each.co_qualname, each.co_firstlineno) == (name, line)][nth]


class CellRunner:
    """Runs a lesson with no kernel. Its cells share their names, and `open` files in `folder`."""

    def __init__(self, folder: Path, store: Store) -> None:
        self._store = store
        self._shown: list[object] = []
        own = {
            "__import__": self._import,
            "open": lambda file, *how, **more: (folder / file).open(*how, **more),
            "display": self._show,
            "print": self._print,
        }
        self._names: dict[str, Any] = {"__name__": "__main__", "__builtins__": vars(builtins) | own}

    def run(self, code: str) -> list[Activity | Output]:
        """What the cell shows. A fault is shown in its place, and spares the rest of the lesson."""
        self._shown = []
        token = PAGE_STORE.set(self._store)
        try:
            self._shown.append(self._value_of(code))
            return [_output(each) for each in self._shown if each is not None]
        except (Exception, SystemExit) as error:
            return [_fault(_cause(error))]
        finally:
            PAGE_STORE.reset(token)

    def _import(
        self, name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0
    ) -> object:
        """Our widgets, and IPython's `display`, would look for a kernel."""
        if name not in (_PACKAGE, f"{_PACKAGE}.widgets"):
            module = __import__(name, scope, local, fromlist, level)
            if name == "IPython.display" and fromlist:
                return SimpleNamespace(**vars(module) | {"display": self._show})
            return module
        widgets = SimpleNamespace(**_widgets())
        package = SimpleNamespace(**vars(__import__(_PACKAGE)) | {"widgets": widgets})
        return widgets if fromlist and name != _PACKAGE else package

    def _show(self, *values: object) -> None:
        self._shown += values

    def _print(self, *values: object, **how: Any) -> None:
        if not (self._shown and isinstance(self._shown[-1], StringIO)):
            self._shown.append(StringIO())
        print(*values, **{"file": self._shown[-1], **how})

    def _value_of(self, code: str) -> object:
        """Run the code, and give the value of its last line if that has one."""
        tree = ast.parse(plain_python(code))
        last = tree.body[-1] if tree.body and not code.rstrip().endswith(";") else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, "<lesson>", "exec"), self._names)
        if not isinstance(last, ast.Expr):
            return None
        return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), self._names)


def _output(value: object) -> Activity | Output:
    if isinstance(value, Hosted | Position | View):
        return _activity(value)
    if isinstance(value, StringIO):
        return {"text/plain": value.getvalue()}
    for kind, method in _REPRS.items():
        if not isinstance(value, type) and isinstance(form := getattr(value, method, int)(), str):
            return {kind: form}
    return {"text/plain": repr(value)}


def _activity(value: Hosted | Position | View) -> Activity:
    if isinstance(value, Hosted):
        return value.activity
    seat = value.seat if isinstance(value, View) else value.to_move or 0
    table = Seating(seat_names(value.players, seat), seat).table(value)
    return Still({"title": "", "table": table})


def _cause(error: BaseException) -> str:
    return str(error) if isinstance(error, OhHellError) else f"{type(error).__name__}: {error}"


def _fault(cause: str) -> Still:
    headline = "This part of the lesson cannot be shown."
    status: Status = {"tone": "bad", "headline": headline, "text": cause}
    # It may have been an exercise, whose answer must not come out for that.
    return Still({"title": "", "answered": False, "status": status})


def _widgets() -> dict[str, Callable[..., Hosted]]:
    """What `oh.widgets` has, without Jupyter."""
    classes = (each for each in vars(cells).values() if isinstance(each, type))
    course = {"Course": lambda: Hosted(LessonsPage(PAGE_STORE.get(), Shelf()))}
    return {each.__name__: each for each in classes if issubclass(each, Hosted)} | course
