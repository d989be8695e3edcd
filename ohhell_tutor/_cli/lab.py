"""`ohhell-tutor lab`: the lessons in JupyterLab, where learners can change the code."""

import argparse
from functools import partial

from .._engine.errors import OhHellError
from .._puzzles.formats.text_files import typed_path
from .._server import launcher
from .._server.lesson_copies import copy_lessons
from . import shared_options, terminal

SUMMARY = "open the lesson notebooks in JupyterLab"
_USUAL_FOLDER = "~/ohhell-notebooks"
_USUAL_PORT = 8888


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        default=_USUAL_FOLDER,
        metavar="FOLDER",
        help="where your copies are kept (default: %(default)s)",
    )
    shared_options.add_server_options(parser)


def run(options: argparse.Namespace) -> None:
    folder = typed_path(options.folder).absolute()
    if folder.exists() and not folder.is_dir():
        raise OhHellError(f"{folder} is a file. Name a folder to keep the notebooks in.")
    port = launcher.choose_port(options.port, _USUAL_PORT)
    unrenamed = copy_lessons(folder)
    terminal.say(f"Your notebooks are in {folder}")
    if unrenamed:
        terminal.say(
            "These hold your changes, so they keep the game's earlier name: "
            f"{', '.join(map(str, unrenamed))}. Delete or move one to get a fresh copy."
        )
    launcher.use_our_jupyter_settings()

    from .._server.lab_server import serve  # Slow to import, and no other command needs it.

    greet = partial(shared_options.greet, "JupyterLab")
    serve(folder, port, greet, open_browser=not options.no_browser)
