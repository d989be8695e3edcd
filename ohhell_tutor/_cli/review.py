"""`ohhell-tutor review`: go over a finished round, choice by choice."""

import argparse
import sys
import textwrap

from .._coach.review import review
from .._engine.errors import OhHellError, placed
from .._engine.seat_text import seat_called
from .._puzzles.formats.deal_text import deals_in
from .._puzzles.formats.file_kinds import check_kind
from .._puzzles.formats.puzzle_files import is_puzzle_file
from .._puzzles.formats.text_files import MAX_BYTES, decode, read_text, shown, typed_path
from .._text.names import name_key
from .._text.words import counted
from . import terminal

SUMMARY = "grade every choice in a finished round from your own table"
_WIDTH = 80


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="the round as text, or - to paste it")
    add("--seat", metavar="WHO", help="a name, or first, second, ... last (default: everyone)")


def run(options: argparse.Namespace) -> int:
    source = "The text" if options.file == "-" else shown(options.file)
    if options.file == "-":
        text = decode(sys.stdin.buffer.read(MAX_BYTES + 1), source)
    else:
        text = read_text(typed_path(options.file))
    check_kind(text, source, "deals")
    if is_puzzle_file(text):
        raise OhHellError(f"{source}: This is a puzzle file. Give it to ohhell-tutor solve.")
    deal = deals_in(text, source)[0]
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
            named = [seat for seat in seats if name_key(names[seat]) == name_key(options.seat)]
            seats = named or [seat_called(options.seat, done.players)]
    for seat in seats:
        lines = f"{names[seat]}: {review(done, seat, names=names)}".splitlines()
        wrapped = [textwrap.fill(line, _WIDTH, subsequent_indent="  ") for line in lines]
        terminal.say(("" if seat == seats[0] else "\n") + "\n  ".join(wrapped))
    return 0
