"""A teacher's lessons, made ready for a host: run once, and copied with what they showed.

Whatever a learner's page will lack is told to the teacher now, by file and cell.
"""

import asyncio
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

from jupyter_core.utils import run_sync

from .._configuration import configuration
from .._engine.errors import OhHellError
from .._pages.lesson.outputs import RECIPE, SIZE, Output, Recipe
from .._pages.lesson.page import left_out_of
from .._progress.course import PREPARED, Lesson, is_plain, own_lessons
from .._puzzles.formats.text_files import MAX_BYTES, read_text, shown
from .kernel_run import KernelRun

_ENDINGS = (".toml", ".pbn", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_MOST_LETTERS = 50_000
_MOST_KERNELS = min(os.cpu_count() or 1, 4)
_ON_THE_SITE = {*sys.stdlib_module_names, "__main__", "cloudpickle", "numpy", "ohhell_tutor"}
_ASKING = re.compile(r"\b(Choice|CodeCheck|Drill|Game|Number|Odds|PuzzleTable|Question)\b")
"""The widgets whose answers a notebook's code could give away."""
_CALLBACK = re.compile(r"\.(observe|on_choice|on_click)\(|\b(js)?d?link\(\s*\(")
_CAUSES = {
    "StdinNotImplementedError": "It asks for input(), which a page cannot give.",
    "SystemExit": "It calls sys.exit().",
}


def prepare(
    own: Path, copy: Path, tell: Callable[[str], None], *, is_site: bool, limit: int | None = None
) -> None:
    """Fill `copy` from the teacher's folder. Data that no widget opens stays private."""
    notebooks = [_Notebook(own, lesson, is_site) for lesson in own_lessons(own)]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        run_sync(asyncio.wait_for)(_run_all(notebooks, scratch), limit)
    written = ""
    for each in notebooks:
        written += unquote(text := json.dumps(each.document, ensure_ascii=False))
        (copy / each.file.name).write_text(text, "utf-8", errors="backslashreplace")
    given = {os.path.normpath(text) for each in notebooks for text in each.texts}
    for file in _files_in(own):
        is_used = file.parent == Path() or file.as_posix() in written or str(file.parent) in given
        if (is_used and file.suffix.lower() in _ENDINGS) or str(file) in given:
            (copy / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(own / file, copy / file)
    for each in notebooks:
        notes = dict.fromkeys([*each.notes, *left_out_of(each.document, copy)])
        for number, note in sorted(notes, key=lambda pair: pair[0]):
            tell(f"{shown(each.file.name)}, cell {number}: {note}")


def prepared_for_server(copy: Path, seconds: int) -> str:
    """The folder that Binder or a hub should serve. A server starts, whatever the lessons do."""
    own, tell = configuration().lessons, partial(print, file=sys.stderr)
    try:
        shutil.rmtree(copy, ignore_errors=True)
        copy.mkdir()
        prepare(Path(own).absolute(), copy, tell, is_site=False, limit=seconds)
    except (OhHellError, OSError) as error:
        tell(f"The lessons are served unrun. {str(error) or f'They took over {seconds} seconds.'}")
        return own
    return str(copy)


def _files_in(own: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(own):
        inner[:] = [name for name in inner if not name.startswith(".")]
        files = (Path(folder, name) for name in names if not re.match(r"\.|.*\.ipynb$", name))
        yield from (file.relative_to(own) for file in files if file.is_file())


async def _run_all(notebooks: Iterable["_Notebook"], scratch: str) -> None:
    turn = asyncio.Semaphore(_MOST_KERNELS)

    async def run(notebook: _Notebook) -> None:
        async with turn:
            try:
                await notebook.run(scratch)
            except (RuntimeError, LookupError, TypeError, AttributeError) as error:
                cause = f"It could not be run ({error!r}). Run it in JupyterLab, and save it again."
                raise OhHellError(f"{shown(notebook.file)}: {cause}") from error

    await asyncio.gather(*map(run, notebooks))


class _Notebook:
    """Its `document` gets the outputs that a page shows, and `notes` says what they lack."""

    def __init__(self, own: Path, lesson: Lesson, is_site: bool) -> None:
        self.file, self._lesson, self._is_site = own / f"{lesson.name}.ipynb", lesson, is_site
        self.document = json.loads(read_text(self.file))
        self.notes: list[tuple[int, str]] = []
        self.texts: set[str] = set()
        """All that its widgets were given."""
        self._doable: set[str | None] = set()
        self._states: dict[str, dict[str, Any]] = {}
        self._number = 0
        code = str([cell["source"] for cell in self.document["cells"] if _is_run(cell)])
        self._asks = "ohhell_tutor" in code and bool(_ASKING.search(code))
        unrun = [{**cell, "outputs": []} for cell in self.document["cells"]]
        self._room = 0.9 * MAX_BYTES - len(json.dumps(unrun))

    async def run(self, scratch: str) -> None:
        cells, about = self.document["cells"], self.document["metadata"]
        about.pop("widgets", None)
        if self._lesson.is_lab:
            for cell in cells:
                cell["outputs"] = []
            return
        sources = ["".join(cell["source"]) if _is_run(cell) else "" for cell in cells]
        run = KernelRun(sources)
        language = about.get("kernelspec", {}).get("language") or "python"
        if not language.lower().startswith("python"):
            run.stopped = {at: f"It is in {language}." for at, code in enumerate(sources) if code}
        elif any(sources):
            await run.run_in(self.file.parent, scratch)
        self._states, is_live = run.widget_state, all(map(is_plain, sources))
        for index, cell in enumerate(cells):
            self._number = index + 1
            fresh, stopped = run.nb.cells[index].outputs, run.stopped.get(index, "")
            cell["outputs"] = self._kept(cell, fresh, stopped) if sources[index] else []
            is_live &= all(RECIPE in each["data"] for each in cell["outputs"])
            if self._states and _CALLBACK.search(sources[index]):
                self._note("Its callbacks and links work only in JupyterLab.")
        for name in (name for name in self._lesson.exercises if name not in self._doable):
            self._number = next((n for n, c in enumerate(cells, 1) if name in str(c["source"])), 1)
            self._note(f"The exercise {name} cannot be done here, so the tick does not need it.")
        about.setdefault("show_input", not self._asks)
        # If nothing else on the page can disagree, whatever is random is so for each learner.
        about[PREPARED] = {
            "is_live": is_live and not self.notes,
            "exercises": [name for name in self._lesson.exercises if name in self._doable],
        }

    def _note(self, text: str) -> None:
        self.notes.append((self._number, text))

    def _kept(self, cell: dict[str, Any], fresh: list[Any], cause: str) -> list[dict[str, Any]]:
        """A cell that fails here shows what was saved with it, as it does in JupyterLab."""
        tags, saved = cell.get("metadata", {}).get("tags", ()), cell.get("outputs") or []
        error = next((each for each in fresh if "ename" in each), None)
        if error and not cause and "raises-exception" not in tags:
            cause = _CAUSES.get(error.ename) or f"{error.ename}: {error.evalue[:500]}"
        is_whole = saved and not any(_WIDGET in each.get("data", ()) for each in saved)
        if cause:
            self._note(f"{cause} (Its saved output is shown.)" if is_whole else cause)
        if {"remove-cell", "remove-output"}.intersection(tags):
            return []
        if cause and not is_whole:
            before = self._outputs(each for each in fresh if each is not error)
            outputs = [*before, {RECIPE: {"fault": cause}}]
        else:
            outputs = [*self._outputs(saved if cause else fresh)]
        if (size := len(json.dumps(outputs))) > self._room:
            self._note(cause := "The notebook has grown too big to show this. Split it.")
            outputs, size = [{RECIPE: {"fault": cause}}], 0
        self._room -= size
        return [{"output_type": "display_data", "data": each, "metadata": {}} for each in outputs]

    def _outputs(self, outputs: Iterable[Any]) -> Iterator[Output]:
        """Text that was printed in pieces becomes one output."""
        printed = ""
        for output in outputs:
            if "data" not in output:
                error = "ename" in output and f"{output['ename']}: {output['evalue']}\n"
                printed += error or "".join(output.get("text", ""))
                continue
            yield from self._text(printed)
            printed, data = "", output["data"]
            if _WIDGET in data:
                yield from self._widget(data[_WIDGET]["model_id"])
            elif RECIPE in data:
                yield self._checked(data[RECIPE])
            elif list(data) == ["text/plain"]:
                yield from self._text("".join(data["text/plain"]))
            else:
                forms = {k: v if k.endswith("json") else "".join(v) for k, v in data.items()}
                sizes = (v for k, v in output.get("metadata", {}).items() if k.startswith("image/"))
                yield {**forms, SIZE: next(sizes, {})}
        yield from self._text(printed)

    def _text(self, printed: str) -> Iterator[Output]:
        """As a terminal would leave it, without its colours."""
        lines = _COLOUR.sub("", printed).split("\n")
        text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
        if len(text) > _MOST_LETTERS:
            self._note(f"Only the first {_MOST_LETTERS:,} characters printed are shown.")
            text = f"{text[:_MOST_LETTERS]}\n…"
        if text.strip():
            yield {"text/plain": text}

    def _widget(self, id: str) -> Iterator[Output]:
        """Ours come out of their boxes. Of any other, what needs no kernel is kept."""
        state = self._states.get(id.removeprefix("IPY_MODEL_"), {})
        kind = state.get("_model_name", "").removesuffix("Model")
        if recipe := state.get("_setup", {}).get(RECIPE):
            yield self._checked(recipe)
        elif "children" in state:
            if kind in ("Accordion", "Tab", "Stack"):  # To open them all might tell an answer.
                yield self._control(kind)
                return
            for child in state["children"]:
                yield from self._widget(child)
        elif kind == "Output":
            yield from self._outputs(state["outputs"])
        elif kind in ("HTML", "HTMLMath", "Label"):
            yield {"text/html" if kind == "HTML" else "text/markdown": state["value"]}
        else:
            yield self._control(kind, state.get("description"), state.get("value"))

    def _control(self, kind: str, label: object = None, value: object = None) -> Output:
        self._note(f"Its {kind or 'unknown'} widget works only in JupyterLab.")
        standing = f"{label} = {value}. " if label and value is not None else ""
        return {"text/html": f"<p><i>{escape(standing)}This control needs JupyterLab.</i></p>"}

    def _checked(self, recipe: Recipe) -> Output:
        fault = recipe.get("fault")
        self._asks |= bool(_ASKING.match(recipe["kind"]))  # A module beside it may have made it.
        self.notes += ((self._number, remark) for remark in recipe.get("remarks", ()))
        modules = {name.partition(".")[0] for name in recipe["imports"]}
        if self._is_site and (lacking := sorted(modules - _ON_THE_SITE)):
            fault = f"Its {recipe['kind']} needs {lacking[0]}, which the site lacks."
        if recipe["kind"] == "Dashboard":
            fault = "A Dashboard cannot stand inside a lesson."
        if fault:
            self._note(fault)
            return {RECIPE: {"fault": fault}}
        if recipe["kind"] == "CodeCheck":
            self._note("A CodeCheck can be read here, but code is written only in JupyterLab.")
        else:
            self._doable.add(recipe["name"])
        self.texts.update(recipe["texts"])
        return {RECIPE: {"kind": recipe["kind"], "call": recipe["call"]}}


def _is_run(cell: dict[str, Any]) -> bool:
    tags = cell.get("metadata", {}).get("tags", ())
    return cell["cell_type"] == "code" and not {"lab-only", "skip-execution"}.intersection(tags)
