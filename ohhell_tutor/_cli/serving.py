"""The commands that put the tutor in a browser: `dashboard`, `lab` and `site`."""

import argparse
import ipaddress
import shutil
import tempfile
import threading
import webbrowser
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path

from .._configuration import configure
from .._engine.errors import OhHellError, quoted
from .._progress.store.store import home_folder
from .._puzzles.formats.text_files import typed_path
from .._server import launcher
from .._server.lesson_copies import copy_lessons
from .._server.room.admission import USUAL_PAGES, Admission, make_room_for, network_address
from .._text.words import tutor_name
from . import shared_options
from .terminal import complain, discard_output, say

NOTEBOOK = "dashboard.ipynb"
_DASHBOARD_PORT = 8866
_USUAL_FOLDER = "~/ohhell-notebooks"
_LAB_PORT = 8888


def dashboard_options(parser: argparse.ArgumentParser) -> None:
    shared_options.add_content_options(parser)
    shared_options.add_server_options(parser)
    group = parser.add_argument_group("for a class, or friends")
    group.add_argument(
        "--room", action="store_true", help="let computers on your network in, with a code"
    )
    group.add_argument(
        "--host",
        type=_address,
        metavar="ADDRESS",
        help="which of this computer's addresses serves the room (default: its usual one)",
    )
    group.add_argument(
        "--max-pages",
        type=partial(shared_options.number, 1, 9999),
        metavar="N",
        help=f"how many pages the room keeps open at once (default: {USUAL_PAGES})",
    )


def room_asked_for(options: argparse.Namespace) -> Admission | None:
    """The room that the options describe, if any, with as many pages as the system allows."""
    if options.room:
        wanted = options.max_pages or USUAL_PAGES
        pages = make_room_for(wanted)
        return Admission(options.host or network_address(), pages, is_capped=pages < wanted)
    if options.host or options.max_pages:
        flag = "--host" if options.host else "--max-pages"
        raise OhHellError(f"{flag} is for serving a class. Add --room, or leave it out.")
    return None


def dashboard(options: argparse.Namespace) -> None:
    """Play in your browser."""
    shared_options.use_content(options)
    admission = room_asked_for(options)
    host = admission.host if admission else launcher.LOOPBACK
    port = launcher.choose_port(options.port, _DASHBOARD_PORT, host)
    with tempfile.TemporaryDirectory(prefix="ohhell-tutor-", ignore_cleanup_errors=True) as scratch:
        (own := Path(scratch, "own")).mkdir()
        prepare_lessons(options.lessons, own, is_site=False)
        serve = partial(_serve_room, admission) if admission else _serve_one
        serve(Path(scratch), port, not options.no_browser)


def prepare_lessons(folder: str | None, copy: Path, *, is_site: bool) -> None:
    """The pages read a copy, so that a lesson can be edited while a class is at work."""
    if folder is not None:
        say("Running your lessons. One with exercises shows only the code tagged show-input.")
        launcher.skip_slow_imports()
        from .._server.own_lessons import prepare  # Slow to import.

        prepare(typed_path(folder).absolute(), copy, complain, is_site=is_site)
        configure(lessons=str(copy))


def _serve_room(admission: Admission, scratch: Path, port: int, open_browser: bool) -> None:
    from .._server.room.server import serve  # Slow to import, as Voilà is.

    link, teachers_link = admission.links(port)
    way_in = _link_file(scratch, teachers_link)
    greet = partial(_greet, link, way_in if open_browser else "", admission.terms(way_in))
    with chdir(scratch / "own"):  # A lesson's cells open its files from here, on any thread.
        serve(admission, port, greet, complain)


def _serve_one(scratch: Path, port: int, open_browser: bool) -> None:
    # Keeps the user's IPython start-up files out of our kernels, and us out of their history.
    launcher.use_our_jupyter_settings(IPYTHONDIR=str(scratch))
    from .._server.voila_server import DashboardServer, kept_token

    served = scratch / "site"
    served.mkdir()  # Voilà will run any notebook in this folder, so it holds only one.
    shutil.copyfile(launcher.JUPYTER_FILES / NOTEBOOK, served / NOTEBOOK)
    token = kept_token(home_folder() / "token")
    link = f"http://{launcher.LOOPBACK}:{port}/?token={token}"
    greet = partial(_greet, link, _link_file(scratch, link) if open_browser else "")
    DashboardServer(served / NOTEBOOK, port, token).serve(greet)


def _link_file(folder: Path, address: str) -> str:
    """A private file that leads to a secret address. Anyone can read a browser's command line."""
    (file := folder / "open.html").touch(0o600)
    file.write_text(f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={address}">')
    return file.as_uri()


def _greet(address: str, to_open: str = "", terms: str = "", what: str = "") -> None:
    """Tell the user where to go and how to stop."""
    advice = f"{terms}\nPress Ctrl-C here to stop it.".lstrip()
    try:
        say(f"{what or tutor_name()} is ready at\n\n    {address}\n\n{advice}")
    except BrokenPipeError:
        discard_output()
    if to_open:  # Without waiting, since some browsers do not return until they close.
        threading.Thread(target=webbrowser.open, args=(to_open,), daemon=True).start()


def _address(text: str) -> str:
    with suppress(ValueError):
        address = ipaddress.IPv4Address("127.0.0.1" if text == "localhost" else text.strip())
        if not address.is_unspecified:  # It would serve every network, and make no link.
            return str(address)
    raise argparse.ArgumentTypeError(
        f"{quoted(text)} is not one address of this computer, such as 192.168.1.20"
    )


def lab_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        default=_USUAL_FOLDER,
        metavar="FOLDER",
        help="where your copies are kept (default: %(default)s)",
    )
    shared_options.add_server_options(parser)


def lab(options: argparse.Namespace) -> None:
    """Open the lesson notebooks in JupyterLab."""
    folder = typed_path(options.folder).absolute()
    if folder.exists() and not folder.is_dir():
        raise OhHellError(f"{folder} is a file. Name a folder to keep the notebooks in.")
    port = launcher.choose_port(options.port, _LAB_PORT)
    unrenamed = copy_lessons(folder)
    say(f"Your notebooks are in {folder}")
    if unrenamed:
        say(
            "These hold your changes, so they keep the game's earlier name: "
            f"{', '.join(map(str, unrenamed))}. Delete or move one to get a fresh copy."
        )
    launcher.use_our_jupyter_settings()

    from .._server.lab_server import serve  # Slow to import, and no other command needs it.

    serve(folder, port, partial(_greet, what="JupyterLab"), open_browser=not options.no_browser)


def site_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="where to write it")
    parser.add_argument(
        "--runtime",
        metavar="FOLDER",
        help="Pyodide and numpy, for the site to carry (default: take them from Pyodide's CDN)",
    )
    shared_options.add_content_options(parser)
    shared_options.add_name_option(parser)


def site(options: argparse.Namespace) -> None:
    """Write the tutor as a web site that needs no server of its own."""
    from .._server.static_site import runtime_in, write_site  # It imports every page.

    runtime = {} if options.runtime is None else runtime_in(typed_path(options.runtime))
    configure(assignment="")  # A site is public, so it holds only what the options name.
    shared_options.use_content(options)
    folder = typed_path(options.folder)
    with tempfile.TemporaryDirectory(prefix="ohhell-tutor-") as copy:
        prepare_lessons(options.lessons, Path(copy), is_site=True)
        write_site(folder, runtime)
    say(
        f"Wrote the site to {folder}. Put its files on any web server. To try it here:\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"'
    )
