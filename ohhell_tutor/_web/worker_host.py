"""The session inside the browser's web worker. `site/worker.js` calls these, with JSON."""

import json
import random
import sys
from importlib import import_module, invalidate_caches
from pathlib import Path
from zipfile import ZipFile

from .._configuration import configuration, configure
from .._pages.lessons import Shelf
from .._pages.router import ADDRESS_KEYS, PAGES, Router, Setting
from .._progress.store.store import Store
from .._session import Session, is_idle
from .._text.words import tutor_name

ROOT = "/tutor"
"""Where the worker unpacks the site's zip file."""
CONFIGURATION = "configuration.json"
TYPESETTERS = ("justhtml", "latex2mathml")
"""These come in a file of their own, when a lesson first has HTML or a formula."""


class LibraryWanted(BaseException):
    """It must be downloaded first. No handler for faults catches this."""


class _LibraryWatch:
    """The last of Python's finders, so it is asked only for what is absent."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "numpy" or name in TYPESETTERS:
            raise LibraryWanted("coach" if name == "numpy" else "typesetter")


class WorkerHost:
    """One tab's conversation."""

    def __init__(self) -> None:
        random.seed()  # A snapshot of memory would begin every visit with the same state.
        configure(**json.loads(Path(ROOT, CONFIGURATION).read_bytes()))
        sys.meta_path.append(_LibraryWatch())
        store = Store()
        setting = Setting.served(configuration().puzzles or None, Shelf(), store)
        self._session = Session(Router.start(setting), store)

    def greeting(self) -> str:
        """What the page needs to begin."""
        setup = {"name": tutor_name(), "addressKeys": ADDRESS_KEYS}
        return json.dumps({"setup": setup, "first": {"scene": self._session.scene, "turn": 0}})

    def answer(self, message: str) -> str:
        """The reply. One that `wants` a download asks for the same message again after it."""
        fields, page = json.loads(message), self._session.scene["address"]["page"]
        if is_idle(fields) and "numpy" not in sys.modules and not PAGES[page].grades:
            return json.dumps({"reply_to": fields["id"], "turn": 0})
        try:
            return json.dumps(self._session.answer(fields))
        except LibraryWanted as wanted:
            return json.dumps({"wants": str(wanted)})


def add_library(wheel: str) -> None:
    """Unpack it, without its tests and headers, which would only fill the memory."""
    with ZipFile(wheel) as zipped:
        names = (name for name in zipped.namelist() if "/tests/" not in name)
        zipped.extractall(ROOT, [name for name in names if not name.endswith((".h", ".pyi", ".a"))])
    Path(wheel).unlink()
    invalidate_caches()


def warm_up() -> None:
    """Import the busiest page, so that a snapshot of memory has it ready.

    A first visit waits for whatever is imported here.
    """
    import_module("ohhell_tutor._pages.puzzles.page")
