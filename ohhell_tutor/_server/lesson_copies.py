"""The shipped notebooks as a server shows them: copied, and under the game's present name."""

import json
import string
from pathlib import Path
from typing import Any

from .._puzzles.formats.text_files import draft_of
from .._shipped import notebooks_folder
from .._text.words import USUAL_NAME, game_name, tutor_name, without_the_names_jokes

_UNSEEN = (".", "__pycache__")
_MARK = "game_name"
"""The key in a renamed notebook's metadata that says which name it was given."""


def shipped_files(folder: Path | None = None) -> list[Path]:
    """The files of a shipped folder, or else the notebooks', in order and relative to it."""
    folder = folder or notebooks_folder()
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(
        file for file in files if not any(part.startswith(_UNSEEN) for part in file.parts)
    )


def copy_lessons(folder: Path) -> list[Path]:
    """Add the files that the folder lacks, and give untouched lessons the game's present name.

    Anything else that is there is the learner's. Returns those of theirs that have another name.
    """
    folder.mkdir(0o700, parents=True, exist_ok=True)
    name, unrenamed = game_name(), []
    for file in shipped_files():
        shipped, copy = notebooks_folder() / file, folder / file
        if not (copy.exists() or copy.is_symlink()):
            _write(copy, _under(name, shipped))
        elif copy.is_file() and not copy.is_symlink() and not copy.samefile(shipped):
            held = copy.read_bytes()
            given, wanted = _under(_name_in(held), shipped), _under(name, shipped)
            if given != wanted and held == given:
                _write(copy, wanted)
            elif given != wanted:
                unrenamed.append(file)
    return unrenamed


def rename_shipped_lessons() -> None:
    """Give the shipped lessons themselves the game's name. Binder serves a throwaway checkout."""
    for file in shipped_files():
        shipped = notebooks_folder() / file
        _write(shipped, _under(game_name(), shipped))


class Namer:
    """An nbconvert preprocessor. Our page template's conf.json loads it, whoever runs Voilà."""

    def __call__(self, notebook: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        """Name the page, and the tab of a notebook whose title was written with the usual name."""
        resources["tutor_name"] = tutor_name()
        if isinstance(title := notebook.metadata.get("title"), str):
            notebook.metadata["title"] = title.replace(USUAL_NAME, game_name())
        return notebook, resources


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # Half a notebook, left by a full disk or Ctrl-C, would later pass for the learner's work.
    with draft_of(file) as draft:
        draft.write_bytes(data)


def _under(name: str, shipped: Path) -> bytes:
    """A shipped file. A notebook has this name in its prose and its title."""
    notebook = shipped.read_bytes()
    if name == USUAL_NAME or shipped.suffix != ".ipynb":
        return notebook
    document = json.loads(notebook)
    before = json.dumps(document)
    for cell in document["cells"]:
        text = without_the_names_jokes("".join(cell["source"]), name)
        if cell["cell_type"] == "markdown":
            text = text.replace(USUAL_NAME, _as_markdown(name))
        cell["source"] = text.splitlines(keepends=True)
    metadata: dict[str, Any] = document["metadata"]
    if "title" in metadata:
        metadata["title"] = metadata["title"].replace(USUAL_NAME, name)
    if json.dumps(document) == before:
        return notebook
    metadata[_MARK] = name
    return f"{json.dumps(document, indent=1, ensure_ascii=False)}\n".encode()


def _name_in(notebook: bytes) -> str:
    """The name that a copy was made under. The learner may have put anything in the file since."""
    try:
        name = json.loads(notebook)["metadata"][_MARK]
        return name.encode().decode() if isinstance(name, str) else USUAL_NAME
    except (ValueError, LookupError, TypeError, RecursionError):
        return USUAL_NAME


def _as_markdown(text: str) -> str:
    entities = {ord(mark): f"&#{ord(mark)};" for mark in string.punctuation}
    # MathJax reads the finished page, but finds no formula that runs across elements.
    spans = {ord(mark): f"<span>&#{ord(mark)};</span>" for mark in "$\\"}
    return text.translate(entities | spans)
