"""Copying the shipped notebooks to where a server will show them."""

from pathlib import Path

from .._shipped import notebooks_folder
from .._text.game_name import game_name
from .lesson_renamer import name_in, renamed

_OWN_ENDINGS = (".ipynb", ".toml", ".pbn", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def shipped_files() -> list[Path]:
    """The notebooks and the files beside them, in order, relative to their folder."""
    folder = notebooks_folder()
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(
        file for file in files if not any(part.startswith((".", "__")) for part in file.parts)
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
            given, wanted = _under(name_in(held), shipped), _under(name, shipped)
            if given != wanted and held == given:
                _write(copy, wanted)
            elif given != wanted:
                unrenamed.append(file)
    return unrenamed


def copy_own_lessons(own: Path, folder: Path) -> None:
    """Copy a teacher's notebooks, and the files beside them, such as puzzles and pictures."""
    for file in own_files(own):
        _write(folder / file.name, file.read_bytes())


def own_files(own: Path) -> list[Path]:
    """What a teacher's lessons can open. Anything else in their folder stays private."""
    files = sorted(file for file in own.iterdir() if file.suffix.lower() in _OWN_ENDINGS)
    return [file for file in files if file.is_file() and not file.name.startswith(".")]


def rename_shipped_lessons() -> None:
    """Give the shipped lessons themselves the game's name. Binder serves a throwaway checkout."""
    for file in shipped_files():
        shipped = notebooks_folder() / file
        _write(shipped, _under(game_name(), shipped))


def _under(name: str, shipped: Path) -> bytes:
    data = shipped.read_bytes()
    return renamed(data, name) if shipped.suffix == ".ipynb" else data


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # Half a notebook, left by a full disk or Ctrl-C, would later pass for the learner's work.
    draft = file.with_name(f".{file.name}.part")
    try:
        draft.write_bytes(data)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
