"""`ohhell-tutor dashboard`: the card table in a browser, with no code in sight."""

import argparse
import shutil
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from .._configuration import configure
from .._progress.store.store import home_folder
from .._puzzles.formats.text_files import typed_path
from .._server import launcher
from .._server.lesson_copies import copy_own_lessons
from .._server.room.admission import Admission
from .._text.game_name import tutor_name
from . import shared_options, terminal

SUMMARY = "play in your browser"
NOTEBOOK = "dashboard.ipynb"
_USUAL_PORT = 8866


def add_options(parser: argparse.ArgumentParser) -> None:
    shared_options.add_content_options(parser)
    shared_options.add_server_options(parser)
    shared_options.add_room_options(parser)


def run(options: argparse.Namespace) -> None:
    shared_options.use_name(options.name)
    shared_options.use_content(options)
    admission = shared_options.room_asked_for(options)
    host = admission.host if admission else launcher.LOOPBACK
    port = launcher.choose_port(options.port, _USUAL_PORT, host)
    with tempfile.TemporaryDirectory(prefix="ohhell-tutor-", ignore_cleanup_errors=True) as scratch:
        own = Path(scratch, "own")
        own.mkdir()
        if options.lessons is not None:
            # The pages read a copy, so that a lesson can be edited while a class is at work.
            copy_own_lessons(typed_path(options.lessons), own)
            configure(lessons=str(own))
        if admission:
            _serve_room(admission, port, own, open_browser=not options.no_browser)
        else:
            _serve_one(Path(scratch), port, open_browser=not options.no_browser)


def _serve_room(admission: Admission, port: int, own: Path, *, open_browser: bool) -> None:
    from .._server.room.server import RoomServer  # Slow to import, as Voilà is.

    server = RoomServer(admission, port, terminal.complain)
    teachers_file = launcher.link_file(own.parent, server.teachers_link)

    def greet() -> None:
        shared_options.greet(tutor_name(), server.room.link, admission.terms(teachers_file))
        if open_browser:
            launcher.open_in_browser(teachers_file)

    with chdir(own):  # A lesson's cells open its files from here, on any thread.
        server.serve(greet)


def _serve_one(scratch: Path, port: int, *, open_browser: bool) -> None:
    # Keeps the user's IPython start-up files out of our kernels, and us out of their history.
    launcher.use_our_jupyter_settings(IPYTHONDIR=str(scratch))
    from .._server.voila_server import DashboardServer, kept_token

    site = scratch / "site"
    site.mkdir()  # Voilà will run any notebook in this folder, so it holds only one.
    shutil.copyfile(launcher.JUPYTER_FILES / NOTEBOOK, site / NOTEBOOK)
    server = DashboardServer(site / NOTEBOOK, port, kept_token(home_folder() / "token"))
    server.serve(partial(shared_options.greet, tutor_name()), open_browser=open_browser)
