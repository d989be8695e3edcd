"""The whole tutor as one page."""

import os

from .._pages.lessons import Shelf
from .._pages.router import ADDRESS_KEYS, Router, Setting
from .._puzzles.formats.text_files import remarks_to
from ._course import notebooks_in_lab
from ._view import SceneView, kernel_store


class Dashboard(SceneView):
    """The tutor as a full page. Given a file or folder of puzzles, it opens on the first."""

    def __init__(self, puzzles: str | os.PathLike[str] | None = None) -> None:
        store = kernel_store()
        remarks: list[str] = []
        with remarks_to(remarks.append):
            router = Router.start(Setting.served(puzzles, Shelf(notebooks_in_lab()), store))
        super().__init__(router, store, full_page=True, address_keys=ADDRESS_KEYS)
        self.session.remarks += remarks
