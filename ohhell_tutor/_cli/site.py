"""`ohhell-tutor site`: the whole tutor as static files, for any web server."""

import argparse

from .._configuration import configure
from .._puzzles.formats.text_files import typed_path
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


def run(options: argparse.Namespace) -> None:
    from .._server.static_site import runtime_in, write_site  # It imports every page.

    runtime = {} if options.runtime is None else runtime_in(typed_path(options.runtime))
    configure(assignment="")  # A site is public, so it holds only what the options name.
    shared_options.use_content(options)
    folder = typed_path(options.folder)
    write_site(folder, runtime)
    terminal.say(
        f"Wrote the site to {folder}. Put its files on any web server. To try it here:\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"'
    )
