"""Write a table as JSON and read it back: a saved game, and who has each seat."""

import json
from dataclasses import asdict, dataclass, fields
from functools import cached_property

from .._activities.game.players import Player
from .._activities.game.saved_game import read_game, write_game
from .._coach.bots import LEVELS
from .._engine.errors import OhHellError
from .._puzzles.formats.versions import check_format
from .table import Listing, Seat, Table

FORMAT = 2
"""Format 2 adds the progress, the marks below, and who has deleted the game."""
_KIND = "ohhell-tutor table"
_FIRST_MARKS = {"is_late": False, "is_closed": False, "sequel": ""}


@dataclass(frozen=True, kw_only=True)
class Shelved(Listing):
    """A table from its file. A room keeps every game, and replays only those that are looked at."""

    saved: str
    source: str
    stated: tuple[int, int]

    @property
    def progress(self) -> tuple[int, int]:
        """How many rounds are over, and out of how many."""
        return self.stated

    @cached_property
    def whole(self) -> Table:
        """Deal again and check each move."""
        game, _ = read_game(self.saved, self.source)
        table = Table(game=game, **{key.name: getattr(self, key.name) for key in fields(Listing)})
        if not _can_go_on(table):
            raise _damaged(self.source, "Its seats do not fit its game.")
        return table


def write_table(table: Listing) -> str:
    """The text of a table's file. It holds the seed, so it never goes to a browser."""
    game = write_game(table.whole.game, [Player(seat.name) for seat in table.seats])
    document = {
        "kind": _KIND,
        "format": FORMAT,
        "host": table.host,
        "opened": table.opened,
        "level": table.level,
        "is_started": table.is_started,
        **{mark: getattr(table, mark) for mark in _FIRST_MARKS},
        "progress": table.progress,
        "seats": [{k: v for k, v in asdict(seat).items() if k != "name"} for seat in table.seats],
        "game": json.loads(game),
    }
    return json.dumps(document, indent=1) + "\n"


def read_table(text: str, source: str) -> Listing:
    """Read all of a table but its moves. `source` names the file in an error."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise _damaged(source, "It is cut short or changed.") from None
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        raise OhHellError(f"{source}: This is not a table's file.")
    check_format(document.get("format"), FORMAT, source)
    match _FIRST_MARKS | {"progress": [0, 0]} | document:
        case {
            "host": str(host),
            "opened": float(opened) | int(opened),
            "level": str(level),
            "is_started": bool(is_started),
            "is_late": bool(is_late),
            "is_closed": bool(is_closed),
            "sequel": str(sequel),
            "progress": [int(played), int(rounds)],
            "seats": list(entries),
            "game": {"players": list(players)} as saved,
        } if level in LEVELS:
            seats = tuple(filter(None, map(_seat, entries, players)))
            if not len(seats) == len(entries) == len(players):
                raise _damaged(source, "Its seats do not fit its game.")
            table = Shelved(
                host=host,
                opened=opened,
                level=level,
                seats=seats,
                is_started=is_started,
                is_late=is_late,
                is_closed=is_closed,
                sequel=sequel,
                saved=json.dumps(saved),
                source=source,
                stated=(played, rounds),
            )
            return table if rounds else table.whole  # Format 1 does not state its progress.
    raise _damaged(source, "A part is missing or changed.")


def _seat(entry: object, player: object) -> Seat | None:
    if not (isinstance(entry, dict) and isinstance(player, dict)):
        return None
    match {"is_deleted": False} | entry | player:
        case {
            "name": str(name),
            "token": str(token),
            "has_stand_in": bool(has_stand_in),
            "helped_in": list(rounds),
            "wants_hints": bool(wants_hints),
            "is_ready": bool(is_ready),
            "sealed_bid": int() | None as bid,
            "is_deleted": bool(is_deleted),
        } if all(isinstance(index, int) for index in rounds):
            return Seat(
                name, token, has_stand_in, tuple(rounds), wants_hints, is_ready, bid, is_deleted
            )
    return None


def _can_go_on(table: Table) -> bool:
    bids = {seat.sealed_bid for seat in table.seats} - {None}
    is_waiting = table.awaited or table.game.is_over or not table.is_started
    return bool(is_waiting) and bids <= set(table.game.now.legal_bids)


def _damaged(source: str, how: str) -> OhHellError:
    return OhHellError(f"{source}: This table is damaged. {how}")
