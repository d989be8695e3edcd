"""`ohhell-tutor review`: go over a finished round, choice by choice."""

import argparse
import sys
import textwrap

from .._coach.review import review
from .._engine.errors import OhHellError, placed
from .._puzzles.formats.deals import Deal
from .._puzzles.formats.text_files import MAX_BYTES, read_text, shown, typed_path
from .._puzzles.formats.typed_deals import seat_named
from .._puzzles.reader import read
from .._text.words import counted
from . import terminal

SUMMARY = "grade every choice in a finished round from your own table"


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="the round as text, or - to paste it")
    add("--seat", metavar="WHO", help="a name, or first, second, ... last (default: everyone)")


def run(options: argparse.Namespace) -> None:
    is_pasted = options.file == "-"
    source = "The text" if is_pasted else shown(options.file)
    text = (
        sys.stdin.buffer.read(MAX_BYTES + 1) if is_pasted else read_text(typed_path(options.file))
    )
    if not isinstance(deal := read(text, source)[0], Deal):
        raise OhHellError(f"{source}: This is a puzzle file. Give it to ohhell-tutor solve.")
    done, names = deal.position, deal.names
    if not done.is_over:
        left = sum(map(len, done.hands))
        raise OhHellError(
            f"{source}: This round has {counted(left, 'card')} still to play. "
            'Give every bid after "bids:", and every card after "played:".'
        )
    seats = sorted(range(done.players), key=lambda seat: seat != deal.seat)
    if options.seat is not None:
        with placed("--seat"):
            seats = [seat_named(options.seat, names)]
    for seat in seats:
        opening = f"{deal.assumptions()}\n" if seat == deal.seat else ""
        lines = f"{names[seat]}: {opening}{review(done, seat, names=names)}".splitlines()
        wrapped = [textwrap.fill(line, terminal.WIDTH, subsequent_indent="  ") for line in lines]
        terminal.say(("" if seat == seats[0] else "\n") + "\n  ".join(wrapped))
