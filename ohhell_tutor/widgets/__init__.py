"""Card tables and questions for notebooks, and the whole tutor as one page.

A widget with several bases takes the arguments of its first.
"""

# mypy: allow-subclassing-any

import os
import posixpath
from pathlib import Path
from urllib.parse import urlsplit

from ipywidgets import ValueWidget

from .._activities import cells
from .._configuration import inherited
from .._pages.lessons import LessonsPage, Shelf
from .._pages.router import ADDRESS_KEYS, Router, Setting
from .._progress.course import START
from .._puzzles.formats.text_files import remarks_to
from ._view import SceneView, kernel_store

__all__ = [
    "AnalysisBoard",
    "Chart",
    "Choice",
    "CodeCheck",
    "Course",
    "Dashboard",
    "Drill",
    "Game",
    "HandPicker",
    "Number",
    "Odds",
    "PuzzleTable",
    "Question",
    "Table",
]
_RENDER = "/voila/render/"
_FOLDERS = ("", "notebooks/")


class AnalysisBoard(cells.AnalysisBoard, SceneView):
    __doc__ = cells.AnalysisBoard.__doc__


class Chart(cells.Chart, SceneView):
    __doc__ = cells.Chart.__doc__


class Choice(cells.Choice, SceneView, ValueWidget):
    __doc__ = cells.Choice.__doc__


class CodeCheck(cells.CodeCheck, SceneView):
    __doc__ = cells.CodeCheck.__doc__


class Drill(cells.Drill, SceneView):
    __doc__ = cells.Drill.__doc__


class Game(cells.Game, SceneView):
    __doc__ = cells.Game.__doc__


class HandPicker(cells.HandPicker, SceneView, ValueWidget):
    __doc__ = cells.HandPicker.__doc__

    def _on_message(self, widget: object, message: object, buffers: list[memoryview]) -> None:
        # The deck never moves, so a card that was pressed while observers were busy still counts.
        fresh = {**message, "turn": self.turn} if isinstance(message, dict) else message
        super()._on_message(widget, fresh, buffers)


class Number(cells.Number, SceneView, ValueWidget):
    __doc__ = cells.Number.__doc__


class Odds(cells.Odds, SceneView):
    __doc__ = cells.Odds.__doc__


class PuzzleTable(cells.PuzzleTable, SceneView):
    __doc__ = cells.PuzzleTable.__doc__


class Question(cells.Question, SceneView, ValueWidget):
    __doc__ = cells.Question.__doc__


class Table(cells.Table, SceneView):
    __doc__ = cells.Table.__doc__
    _presses = 0

    def _is_news(self, name: str) -> bool:
        if name != "choice":
            return super()._is_news(name)
        heard, self._presses = self._presses, self._state.presses
        return bool(heard != self._presses)  # The same bid twice running is two choices.


class Dashboard(SceneView):
    """The tutor as a full page. Given a file or folder of puzzles, it opens on the first."""

    def __init__(self, puzzles: str | os.PathLike[str] | None = None) -> None:
        store = kernel_store()
        remarks: list[str] = []
        with remarks_to(remarks.append):
            router = Router.start(Setting.served(puzzles, Shelf(_notebooks_in_lab()), store))
        super().__init__(router, store, full_page=True, address_keys=ADDRESS_KEYS)
        self.session.remarks += remarks


class Course(SceneView):
    """The lessons in order, with what the current profile has finished and where to go on.

    >>> course = Course()
    """

    def __init__(self) -> None:
        store = kernel_store()
        super().__init__(LessonsPage(store, Shelf(_notebooks_in_lab(), has_pages=False)), store)


def _notebooks_in_lab() -> str | None:
    """Where JupyterLab has the notebooks, as seen from the page that this kernel draws."""
    folder = next((each for each in _FOLDERS if Path(each, f"{START}.ipynb").is_file()), None)
    address = inherited("VOILA_REQUEST_URL")
    if folder is None or not address:
        return folder
    base, render, notebook = urlsplit(address).path.partition(_RENDER)
    # Without that part of the address, Voilà was given one notebook, and serves no other.
    return (
        f"{base}/lab/tree/{posixpath.join(posixpath.dirname(notebook), folder)}" if render else None
    )
