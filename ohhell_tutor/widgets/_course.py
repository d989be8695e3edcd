"""The way through the course, with links that suit the server."""

import posixpath
from pathlib import Path
from urllib.parse import urlsplit

from .._configuration import inherited
from .._pages.lessons import LessonsPage, Shelf
from .._progress.course import START
from ._view import SceneView, kernel_store

_RENDER = "/voila/render/"
_FOLDERS = ("", "notebooks/")


class Course(SceneView):
    """The lessons in order, with what the current profile has finished and where to go on.

    >>> course = Course()
    """

    def __init__(self) -> None:
        store = kernel_store()
        super().__init__(LessonsPage(store, Shelf(notebooks_in_lab(), has_pages=False)), store)


def notebooks_in_lab() -> str | None:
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
