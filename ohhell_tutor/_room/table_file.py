"""Write a table as JSON and read it back: a saved game, and who has each seat."""

import json
from dataclasses import asdict

from .._activities.game.players import Player
from .._activities.game.saved_game import read_game, write_game
from .._coach.bots import LEVELS
from .._engine.errors import OhHellError
from .._puzzles.formats.versions import check_format
from .table import Seat, Table

FORMAT = 1
_KIND = "ohhell-tutor table"


def write_table(table: Table) -> str:
    """The text of a table's file. It holds the seed, so it never goes to a browser."""
    game = write_game(table.game, [Player(seat.name) for seat in table.seats])
    document = {
        "kind": _KIND,
        "format": FORMAT,
        "host": table.host,
        "opened": table.opened,
        "level": table.level,
        "is_started": table.is_started,
        "seats": [{k: v for k, v in asdict(seat).items() if k != "name"} for seat in table.seats],
        "game": json.loads(game),
    }
    return json.dumps(document, indent=1) + "\n"


def read_table(text: str, source: str) -> Table:
    """Set a table up again as it was left. `source` names the file in an error."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise _damaged(source, "It is cut short or changed.") from None
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        raise OhHellError(f"{source}: This is not a table's file.")
    check_format(document.get("format"), FORMAT, source)
    match document:
        case {
            "host": str(host),
            "opened": float(opened) | int(opened),
            "level": str(level),
            "is_started": bool(is_started),
            "seats": list(entries),
            "game": saved,
        } if level in LEVELS:
            game, players = read_game(json.dumps(saved), source)
            seats = [_seat(*each) for each in zip(entries, players, strict=False)]
            table = Table(host, opened, level, game, tuple(filter(None, seats)), is_started)
            if len(table.seats) == len(entries) == game.players and _can_go_on(table):
                return table
            raise _damaged(source, "Its seats do not fit its game.")
    raise _damaged(source, "A part is missing or changed.")


def _seat(entry: object, player: Player) -> Seat | None:
    match entry:
        case {
            "token": str(token),
            "has_stand_in": bool(has_stand_in),
            "helped_in": list(rounds),
            "wants_hints": bool(wants_hints),
            "is_ready": bool(is_ready),
            "sealed_bid": int() | None as bid,
        } if all(isinstance(index, int) for index in rounds):
            return Seat(player.name, token, has_stand_in, tuple(rounds), wants_hints, is_ready, bid)
    return None


def _can_go_on(table: Table) -> bool:
    bids = {seat.sealed_bid for seat in table.seats} - {None}
    is_waiting = table.awaited or table.game.is_over or not table.is_started
    return bool(is_waiting) and bids <= set(table.game.now.legal_bids)


def _damaged(source: str, how: str) -> OhHellError:
    return OhHellError(f"{source}: This table is damaged. {how}")
