"""The options that several commands share, and the greeting of those that serve."""

import argparse
import ipaddress
from contextlib import suppress
from functools import partial

from .._classroom.assignments import assignment_link, read_assignment
from .._configuration import configure
from .._engine.errors import OhHellError, quoted
from .._progress.course import own_lessons
from .._puzzles.formats.text_files import read_text, typed_path
from .._puzzles.reader import load_puzzles
from .._server.room.admission import USUAL_PAGES, Admission, make_room_for, network_address
from .._text.game_name import LONGEST_NAME, tidy_name
from . import terminal


def add_server_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that every server takes."""
    add, port = parser.add_argument, partial(_number, range(2**16))
    add("--port", type=port, metavar="N", help="the port to serve on (default: a free one)")
    add("--no-browser", action="store_true", help="only print the address")
    add_name_option(parser)


def add_name_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--name", type=_name, help='show the game under another name, such as "Oh Well"'
    )


def use_name(name: str | None) -> None:
    """Show the game under this name, if one is given."""
    if name:
        configure(name=name)


def add_content_options(parser: argparse.ArgumentParser) -> None:
    """Add those that bring in a teacher's own puzzles, assignment and lessons."""
    add = parser.add_argument
    add("--puzzles", metavar="PATH", help="a puzzle file or folder, in place of the library")
    add("--assignment", metavar="FILE", help="open on this assignment")
    add_lessons_option(parser)


def add_lessons_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lessons", metavar="FOLDER", help="a folder of your own lesson notebooks")


def use_content(options: argparse.Namespace) -> None:
    """Configure the tutor by those three. A fault is easier to read here than on the page."""
    use_lessons(options.lessons)
    configure(puzzles="")
    if options.puzzles is not None:
        load_puzzles(options.puzzles)
        configure(puzzles=str(typed_path(options.puzzles).resolve()))
    if options.assignment is not None:
        file = typed_path(options.assignment)
        configure(assignment=assignment_link(read_assignment(read_text(file), str(file))))


def use_lessons(folder: str | None) -> None:
    """Add the folder's lessons to the course, once they prove sound."""
    if folder is not None:
        own_lessons(typed_path(folder))
    configure(lessons="" if folder is None else str(typed_path(folder)))


def add_room_options(parser: argparse.ArgumentParser) -> None:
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
        type=partial(_number, range(1, 10_000)),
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


def greet(what: str, address: str, terms: str = "") -> None:
    """Tell the user where to go and how to stop."""
    advice = f"{terms}\nPress Ctrl-C here to stop it.".lstrip()
    try:
        terminal.say(f"{what} is ready at\n\n    {address}\n\n{advice}")
    except BrokenPipeError:
        terminal.discard_output()


def _name(text: str) -> str:
    if not 0 < len(name := tidy_name(text)) <= LONGEST_NAME:
        raise argparse.ArgumentTypeError(
            f"{quoted(text)} is not a name of 1 to {LONGEST_NAME} characters"
        )
    return name


def _number(allowed: range, text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) in allowed):
        wanted = f"a number from {allowed[0]} to {allowed[-1]}"
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not {wanted}")
    return int(text)


def _address(text: str) -> str:
    with suppress(ValueError):
        address = ipaddress.IPv4Address("127.0.0.1" if text == "localhost" else text.strip())
        if not address.is_unspecified:  # It would serve every network, and make no link.
            return str(address)
    raise argparse.ArgumentTypeError(
        f"{quoted(text)} is not one address of this computer, such as 192.168.1.20"
    )
