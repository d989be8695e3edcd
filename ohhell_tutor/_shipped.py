"""Where the puzzles and notebooks that come with the package are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def puzzles_folder(shelf: str = "") -> Path:
    """The folder of the puzzle library, or a `shelf` inside it, like the hidden-hand puzzles'."""
    return _find("puzzles") / shelf


def notebooks_folder() -> Path:
    """The folder of the lesson notebooks."""
    return _find("notebooks")


def _find(name: str) -> Path:
    # A wheel carries these folders inside the package. A checkout keeps them beside it.
    installed = PACKAGE / "_content" / name
    return installed if installed.is_dir() else PACKAGE.parent / name
