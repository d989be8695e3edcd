"""`ohhell-tutor site`: the whole tutor as static files, for any web server."""

import argparse

from .._configuration import configuration
from .._puzzles.formats.puzzle_files import dump_puzzles
from .._puzzles.formats.text_files import typed_path
from .._server.lesson_copies import own_files
from .._text.game_name import game_name
from . import shared_options, terminal

SUMMARY = "write the tutor as a web site that needs no server of its own"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="where to write it")
    parser.add_argument(
        "--runtime",
        metavar="FOLDER",
        help="Pyodide and numpy, for the site to carry (default: take them from Pyodide's CDN)",
    )
    shared_options.add_content_options(parser)
    shared_options.add_name_option(parser)


def run(options: argparse.Namespace) -> int:
    from .._pages.lessons import Shelf
    from .._pages.router import Setting
    from .._progress.store.store import Store
    from .._server.site.archive import archive
    from .._server.site.builder import write_site
    from .._server.site.runtime import Runtime, runtime_in
    from .._web.site.worker_host import ROOT

    runtime = Runtime() if options.runtime is None else runtime_in(typed_path(options.runtime))
    shared_options.use_name(options.name)
    shared_options.use_content(options)
    setting = Setting.served(options.puzzles, Shelf(), Store())
    configured, own = {"name": game_name()}, {}
    if setting.puzzles is not None:
        own["puzzles.toml"] = dump_puzzles(setting.puzzles).encode()
        configured["puzzles"] = f"{ROOT}/puzzles.toml"
    if options.assignment is not None:
        configured["assignment"] = configuration().assignment
    if options.lessons is not None:
        files = own_files(typed_path(options.lessons))
        own |= {f"own-lessons/{file.name}": file.read_bytes() for file in files}
        configured["lessons"] = f"{ROOT}/own-lessons"
    folder = typed_path(options.folder)
    write_site(folder, setting, archive(configured, own), runtime)
    terminal.say(
        f"Wrote the site to {folder}. Put its files on any web server. To try it here:\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"'
    )
    return 0
