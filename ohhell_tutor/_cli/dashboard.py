"""`ohhell-tutor dashboard`: the card table in a browser, with no code in sight."""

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
from .._server.lesson_copies import own_files
from .._server.room.admission import USUAL_PAGES, Admission, make_room_for, network_address
from .._text.game_name import tutor_name
from . import shared_options, terminal

SUMMARY = "play in your browser"
NOTEBOOK = "dashboard.ipynb"
_USUAL_PORT = 8866


def add_options(parser: argparse.ArgumentParser) -> None:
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


def run(options: argparse.Namespace) -> None:
    shared_options.use_content(options)
    admission = room_asked_for(options)
    host = admission.host if admission else launcher.LOOPBACK
    port = launcher.choose_port(options.port, _USUAL_PORT, host)
    with tempfile.TemporaryDirectory(prefix="ohhell-tutor-", ignore_cleanup_errors=True) as scratch:
        (own := Path(scratch, "own")).mkdir()
        if options.lessons is not None:
            # The pages read a copy, so that a lesson can be edited while a class is at work.
            for file in own_files(typed_path(options.lessons)):
                shutil.copyfile(file, own / file.name)
            configure(lessons=str(own))
        serve = partial(_serve_room, admission) if admission else _serve_one
        serve(Path(scratch), port, not options.no_browser)


def _serve_room(admission: Admission, scratch: Path, port: int, open_browser: bool) -> None:
    from .._server.room.server import serve  # Slow to import, as Voilà is.

    link, teachers_link = admission.links(port)
    way_in = _link_file(scratch, teachers_link)
    greet = partial(_greet, link, way_in if open_browser else None, admission.terms(way_in))
    with chdir(scratch / "own"):  # A lesson's cells open its files from here, on any thread.
        serve(admission, port, greet, terminal.complain)


def _serve_one(scratch: Path, port: int, open_browser: bool) -> None:
    # Keeps the user's IPython start-up files out of our kernels, and us out of their history.
    launcher.use_our_jupyter_settings(IPYTHONDIR=str(scratch))
    from .._server.voila_server import DashboardServer, kept_token

    site = scratch / "site"
    site.mkdir()  # Voilà will run any notebook in this folder, so it holds only one.
    shutil.copyfile(launcher.JUPYTER_FILES / NOTEBOOK, site / NOTEBOOK)
    token = kept_token(home_folder() / "token")
    link = f"http://{launcher.LOOPBACK}:{port}/?token={token}"
    greet = partial(_greet, link, _link_file(scratch, link) if open_browser else None)
    DashboardServer(site / NOTEBOOK, port, token).serve(greet)


def _link_file(folder: Path, address: str) -> str:
    """A private file that leads to a secret address. Anyone can read a browser's command line."""
    (file := folder / "open.html").touch(0o600)
    file.write_text(f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={address}">')
    return file.as_uri()


def _greet(link: str, to_open: str | None, terms: str = "") -> None:
    shared_options.greet(tutor_name(), link, terms)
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
