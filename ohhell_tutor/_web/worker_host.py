"""The session inside the browser's web worker. `site/worker.js` calls these, with JSON."""

import json
import random
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from .._configuration import configuration, configure
from .._engine.cancelling import IsCancelled
from .._pages.lessons import Shelf
from .._pages.router import ADDRESS_KEYS, Router, Setting
from .._progress.store.store import Store
from .._session import Session, is_idle
from .._solver.searches import load_browser_kernel
from .._text.words import tutor_name
from .worker_libraries import ROOT, DownloadFailed, Libraries

CONFIGURATION = "configuration.json"
_STEP_SECONDS = 0.02


class WorkerHost:
    """One tab's conversation."""

    def __init__(self, read_library: Callable[[str], Any]) -> None:
        random.seed()  # A snapshot of memory would begin every visit with the same state.
        load_browser_kernel()
        configure(**json.loads(Path(ROOT, CONFIGURATION).read_bytes()))
        sys.meta_path.insert(0, libraries := Libraries(read_library))
        self._steps = libraries.starting_coach()
        store = Store()
        setting = Setting.served(configuration().puzzles or None, Shelf(), store)
        self._session = Session(Router.start(setting), store)

    def greeting(self) -> str:
        """What the page needs to begin."""
        setup = {"name": tutor_name(), "addressKeys": ADDRESS_KEYS}
        return json.dumps({"setup": setup, "first": {"scene": self._session.scene, "turn": 0}})

    def answer(self, message: str, is_cancelled: IsCancelled | None = None) -> str:
        """The reply. Grading is put off until the coach has started."""
        fields = json.loads(message)
        if is_idle(fields) and "numpy" not in sys.modules:
            return json.dumps({"reply_to": fields["id"], "turn": 0})
        try:
            return json.dumps(self._session.answer(fields, (), is_cancelled))
        except DownloadFailed as failure:
            problem = {"kind": "refused", "text": str(failure)}
            return json.dumps(
                {"reply_to": fields["id"], "turn": fields["turn"], "problem": problem}
            )

    def prepare(self) -> bool:
        """Spend a moment on starting the coach, and say whether there may be more to do."""
        end = time.monotonic() + _STEP_SECONDS
        return any(time.monotonic() > end for _ in self._steps)


def warm_up() -> None:
    """Import the busiest page, so that a snapshot of memory has it ready.

    A first visit waits for whatever is imported here.
    """
    import_module("ohhell_tutor._pages.puzzles.page")
