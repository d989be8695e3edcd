"""The commands for a round from a real table: `advise` and `review`."""

import argparse
import json
import sys
import textwrap

from .._activities.hints_and_advice import advice_blocks
from .._coach.advice import is_sure, shown_chance
from .._coach.own_turns import OwnTurn, decisions, told_view, who_is_who
from .._coach.review import review as reviewed
from .._coach.wording.pictures import label
from .._engine.errors import OhHellError, placed, reading
from .._engine.round import tricks_of
from .._engine.rules import PLAYER_COUNTS, rules_from_text
from .._engine.view import View
from .._puzzles.formats.deals import Deal
from .._puzzles.formats.text_files import MAX_BYTES, read_text, shown, typed_path
from .._puzzles.formats.typed_deals import seat_named
from .._puzzles.reader import read
from .._scene.blocks import ChartBlock
from .._scene.table import arranged
from .._text.words import counted, in_points, listed, seat_names
from .terminal import WIDTH, say, wrapped

_BAR = 30
_ADVICE_KEYS = (
    *("choice", "chance", "points", "tricks"),
    *("samples", "margin", "as_good_as_best", "reason"),
)


def advise_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'Example: ohhell-tutor advise "AS 9S KH" --turned 7S --players 4 --seat first'
    add = parser.add_argument
    add("hand", nargs="*", metavar="CARD", help="your cards as dealt, like AS 10H 3C")
    counts = f"from {PLAYER_COUNTS[0]} to {PLAYER_COUNTS[-1]}"
    add("--players", required=True, metavar="N", help=counts)
    add("--seat", required=True, metavar="WHEN", help="when you bid: first, second, ... or last")
    trump = parser.add_mutually_exclusive_group(required=True)
    trump.add_argument("--turned", metavar="CARD", help="the turned card")
    trump.add_argument("--trump", metavar="SUIT", help="the trump suit, or none")
    add("--bids", nargs="+", default=[], metavar="BID", help="so far, from the dealer's left")
    add("--played", nargs="+", default=[], metavar="CARD", help="everyone's so far, in order")
    add("--cards", metavar="N", help="the number dealt, if you list only the cards left")
    add("--foreheads", nargs="+", default=[], metavar="CARD", help="the others', from your left")
    add("--rules", default="", help="a preset, options or both, like american,hook=off")
    add("--review", action="store_true", help="also judge each card that you have played")
    add("--json", action="store_true", help="print the answers as JSON")


def advise(options: argparse.Namespace) -> None:
    """Say what to bid or play with a hand from a real game, and what you should have bid."""
    try:
        now = _view(options)
        turns = decisions(now)
    except OhHellError as error:
        flags = {"hand": "your cards", "turned": "--turned" if options.turned else "--trump"}
        raise OhHellError(f"{flags.get(error.part, f'--{error.part}')}: {error}") from None
    asked = [turn for turn in turns if options.review or not turn.trick or turn.chosen is None]
    if options.json:
        say(json.dumps([*map(_answer, asked)], indent=2, default=str))
        return
    say(wrapped(_setting(now), ""))
    for turn in asked:
        say("\n" + "\n".join(_told(turn)))
    if len(asked) < len(turns):
        say("\nAdd --review to judge each card that you have played.")


def _view(options: argparse.Namespace) -> View:
    with reading("rules"):
        rules = rules_from_text(options.rules)
    typed = {
        key: " ".join(getattr(options, key)) for key in ("hand", "bids", "played", "foreheads")
    }
    typed |= {"players": options.players, "seat": options.seat, "cards": options.cards or ""}
    return told_view({**typed, "turned": options.turned or options.trump or ""}, rules)


def _answer(turn: OwnTurn) -> dict[str, object]:
    advice = [{key: getattr(each, key) for key in _ADVICE_KEYS} for each in turn.advice]
    return {"trick": turn.trick, "chosen": turn.chosen, "verdict": turn.verdict, "advice": advice}


def _setting(now: View) -> str:
    trump = f"{now.trump.plural} are trump" if now.trump else "no trump"
    table = f"{now.players} players, {counted(now.cards, 'card')} each, {trump}."
    return f"{table} {who_is_who(now, seat_names(now.players, now.seat))}"


def _told(turn: OwnTurn) -> list[str]:
    view = turn.view
    lines = [turn.question, wrapped(_seen(view)), ""]
    lines += map(wrapped, (turn.verdict, turn.advice[0].reason))
    lines += ["", *_choices(turn)]
    names = seat_names(view.players, view.seat)
    for block in advice_blocks(view, turn.advice, names, chosen=turn.chosen):
        if block["kind"] == "chart":
            lines += ["", *_chart(block)]
        elif block["kind"] == "paragraph":
            lines += ["", wrapped(block["text"])]
    return lines


def _choices(turn: OwnTurn) -> list[str]:
    heads = ("Choice", "Makes the bid", "Average points")
    lines = ["  " + "  ".join(heads)]
    for each in turn.advice:
        points = in_points(each.points).replace("\N{MINUS SIGN}", "-")
        texts = (label(each.choice), shown_chance(each), points)
        cells = [text.rjust(len(head)) for text, head in zip(texts, heads, strict=True)]
        rank = "best" if each is turn.advice[0] else "as good" * each.as_good_as_best
        notes = ("chosen" * (each.choice == turn.chosen), "certain" * is_sure(each), rank)
        lines.append(f"  {'  '.join(cells)}  {', '.join(filter(None, notes))}".rstrip())
    return lines


def _chart(chart: ChartBlock) -> list[str]:
    lines = []
    for series in chart["series"]:
        lines.append(f"  {chart['label']}: {series['name']}")
        for step, share in zip(chart["steps"], series["values"], strict=True):
            lines.append(f"  {step:>3}  {share:>4.0%}  {'#' * round(share * _BAR)}".rstrip())
    return lines


def _seen(view: View) -> str:
    names = seat_names(view.players, view.seat)
    hand = " ".join(map(str, arranged(view.hand, view.trump)))
    parts = [f"Your hand: {hand}." if hand else "You cannot see your card."]
    if view.bids:
        parts.append(f"Bids: {listed(f'{names[at]} {bid}' for at, bid in enumerate(view.bids))}.")
    if sum(view.tricks_won):
        parts.append(f"You have won {view.tricks_won[view.seat]}.")
    if view.trick:
        plays = listed(f"{names[seat]} {card}" for seat, card in tricks_of(view)[-1])
        parts.append(f"On the table: {plays}.")
    return " ".join(parts)


def review_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="the round as text, or - to paste it")
    add("--seat", metavar="WHO", help="a name, or first, second, ... last (default: everyone)")


def review(options: argparse.Namespace) -> None:
    """Grade every choice in a finished round from your own table."""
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
        lines = f"{names[seat]}: {opening}{reviewed(done, seat, names=names)}".splitlines()
        filled = [textwrap.fill(line, WIDTH, subsequent_indent="  ") for line in lines]
        say(("" if seat == seats[0] else "\n") + "\n  ".join(filled))
