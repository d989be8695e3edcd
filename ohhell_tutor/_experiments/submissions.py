"""The scripts and notebooks that students hand in. Only a bot's own process ever runs one."""

import ast
import json
import os
import re
import sys
from codeop import Compile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from .._coach.bots import BotFault, SeatedBot, raised
from .._engine.errors import OhHellError, quoted
from .._engine.view import View
from .._puzzles.formats.text_files import read_text, shown, unreadable
from .._text.words import name_key, one_line
from .bot_host import load_coach

# A line that only IPython understands: `%magic`, `!shell`, `x = !shell`, or `name?` for help.
_MAGIC = re.compile(r"^([ \t]*)(?:%time +|((?:\w+ *= *)?[%!].*|\?.*|[\w.]+\?+ *$))", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Submission:
    """One file's code, as it stood when the tournament began."""

    file: Path
    cells: dict[str, str]
    """By the name that an error should give. A script is one cell."""
    flaw: str = ""
    """Why it could not be read, if it could not."""

    def __call__(self, view: View) -> NoReturn:
        raise OhHellError("A student's file plays only with a limit in seconds.")

    def load(self) -> object:
        """Run it afresh, and any helper module beside it too, and give its `bot`."""
        if self.flaw:
            raise BotFault(self.flaw)
        folder = self.file.parent
        os.chdir(folder)
        sys.path.append(str(folder))  # Last, so that a classmate's random.py hides nothing.
        before = set(sys.modules)
        if any("ohhell_tutor" in cell for cell in self.cells.values()):
            load_coach()
        module = sys.modules["submission"] = ModuleType("submission")
        vars(module).update(__file__=str(self.file), display=print, get_ipython=_no_ipython)
        errors = list(self._run(vars(module)))
        for name in set(sys.modules) - before:
            file = getattr(sys.modules[name], "__file__", None) or ""
            if file.startswith(str(folder / name.partition(".")[0])):
                del sys.modules[name]
        if "bot" not in vars(module) or (errors and not _is_notebook(self.file)):
            raise BotFault(errors[0] if errors else "defines no bot(view)")
        try:
            return SeatedBot.of(module.bot, 0).function
        except OhHellError:
            raise BotFault(f"sets bot to {quoted(module.bot)}, and not to a function") from None

    def _run(self, names: dict[str, Any]) -> Iterator[str]:
        """Give each error. A notebook goes on after one, as its author did."""
        compiled, is_notebook = Compile(), _is_notebook(self.file)
        for label, source in self.cells.items():
            try:
                parts: list[Any] = (_statements if is_notebook else _whole)(source, label)
            except (SyntaxError, ValueError) as error:
                parts = []
                yield raised(error)
            for part in parts:
                try:
                    exec(compiled(part, label, "exec"), names)
                except BaseException as error:
                    yield raised(error)


def _no_ipython() -> object:
    """A script exported from a notebook calls these for its magics."""
    calls = ("run_line_magic", "run_cell_magic", "system")
    return SimpleNamespace(**dict.fromkeys(calls, lambda *_: None))


def _whole(script: str, label: str) -> list[ast.Module]:
    return [ast.parse(script, label)]


def _statements(cell: str, label: str) -> list[ast.Module]:
    """A cell's statements, without its magics or its trials of the bot, which can take minutes."""
    try:
        tree = ast.parse(cell, label)
    except SyntaxError:
        tree = ast.parse(_MAGIC.sub(lambda line: line[1] + "pass" * bool(line[2]), cell), label)
    return [ast.Module([each], []) for each in tree.body if not _is_trial(each)]


def _is_trial(statement: ast.stmt) -> bool:
    """Whether it calls `bot` or passes it on, and defines nothing by that name."""
    nodes = list(ast.walk(statement))
    if any(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in nodes):
        return False
    owners = [node.value for node in nodes if isinstance(node, ast.Attribute)]
    uses = [n for n in nodes if isinstance(n, ast.Name) and n.id == "bot" and n not in owners]
    return bool(uses) and all(isinstance(use.ctx, ast.Load) for use in uses)


def read_submissions(folder: Path) -> dict[str, Submission]:
    """Each script or notebook in a folder, by its stem, or its whole name where two share one."""
    if folder.is_file():
        raise OhHellError(f"{shown(folder)} is a file. Name the folder that holds the bots.")
    try:
        files = sorted(
            file
            for file in folder.resolve().iterdir()
            if file.suffix.lower() in (".py", ".ipynb")
            and file.name[0] != "."
            and not file.is_dir()
        )
    except (OSError, ValueError) as error:
        raise unreadable(folder, error) from None
    if not files:
        raise OhHellError(f"{shown(folder)} has no .py or .ipynb file. Subfolders are not read.")
    stems = Counter(name_key(one_line(file.stem)) for file in files)
    found: dict[str, Submission] = {}
    for file in files:
        name = one_line(file.stem)
        name = name if name and stems[name_key(name)] == 1 else one_line(file.name)
        while name in found:
            name += " (again)"
        found[name] = _submission(file)
    return found


def _submission(file: Path) -> Submission:
    try:
        if not _is_notebook(file):
            with suppress(OSError, SyntaxError, ValueError):  # A script may declare its encoding.
                return Submission(file, {file.name: decode_source(file.read_bytes())})
            return Submission(file, {file.name: read_text(file)})
        cells = enumerate(json.loads(read_text(file))["cells"], start=1)
        code = {f"cell {n}": "".join(c["source"]) for n, c in cells if c["cell_type"] == "code"}
        return Submission(file, code)
    except OhHellError as error:
        return Submission(file, {}, f"could not be read. {error}".rstrip("."))
    except (ValueError, LookupError, TypeError, RecursionError):
        return Submission(file, {}, "is not a notebook that Jupyter could open")


def _is_notebook(file: Path) -> bool:
    return file.suffix.lower() == ".ipynb"
