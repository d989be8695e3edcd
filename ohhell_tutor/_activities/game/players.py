"""The people and bots at a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..._coach.bots import LEVELS, PlayerLike, SeatedBot
from ..._engine.errors import OhHellError, quoted, reading
from ..._engine.notation import check_player_name, one_of, parse_list
from ..._engine.rules import PLAYER_COUNTS, check_players
from ..._text.words import is_you, name_key, seat_names

LONGEST_NAME = 24
_MOST = max(PLAYER_COUNTS)


@dataclass(frozen=True, slots=True)
class Player:
    """Someone at the table."""

    name: str
    bot: str | None = None
    """A bot's level. A person has none."""
    own: SeatedBot | None = field(default=None, repr=False)
    """A learner's own bot, which chooses in place of the level."""


def named(players: Sequence[Player]) -> tuple[Player, ...]:
    """Tidy the names, and give one that is not taken to each player who has none."""
    names = [" ".join(player.name.split()) for player in players]
    people = [place for place, player in enumerate(players) if not player.bot]
    alone = len(people) == 1
    # West and East make sense only from one person's chair.
    usual = seat_names(len(players), people[0]) if alone else ()
    spare = [*seat_names(_MOST, 0)[1:], *(f"Player {place + 1}" for place in range(_MOST))]
    for place, player in enumerate(players):
        if not names[place]:
            first = [usual[place]] if alone else [] if player.bot else [f"Player {place + 1}"]
            taken = set(map(name_key, names))
            names[place] = next(name for name in first + spare if name_key(name) not in taken)
    return tuple(replace(player, name=name) for name, player in zip(names, players, strict=True))


def checked(players: Sequence[Player]) -> tuple[Player, ...]:
    """Insist on a person, and on names of their own. A mistake names its field in the form."""
    check_players(len(players))
    people = {place for place, player in enumerate(players) if not player.bot}
    with reading("kind0"):
        if not people:
            raise OhHellError("Every player is a bot. Make at least one of them a person.")
    names = [player.name for player in players]
    for place, name in enumerate(names):
        with reading(f"name{place}"):
            check_player_name(name, names[:place], LONGEST_NAME)
            if is_you(name) and people - {place}:
                raise OhHellError(
                    f"{quoted(name)} would be mistaken for whoever holds the device. Choose a name."
                )
    return tuple(players)


def read_players(players: int | Iterable[PlayerLike], level: str) -> tuple[Player, ...]:
    """Read a number of players, all bots but one, or a list of names, levels and own bots.

    >>> [player.name for player in read_players(["Ana", "expert", "Zoë"], "club")]
    ['Ana', 'Ben', 'Zoë']
    """
    level = one_of(level, LEVELS, "a level")
    if not isinstance(players, Iterable):
        return named([Player(""), *[Player("", level)] * (check_players(players) - 1)])
    wanted = 'a number of players, or a list like ["Ana", "Ben", "expert"]'
    table: list[Player] = []
    for entry in parse_list(players, wanted):
        if callable(entry) or hasattr(entry, "choose"):
            own = SeatedBot.of(entry, 0)
            name = own.name[:LONGEST_NAME]
            is_taken = name_key(name) in (name_key(player.name) for player in table)
            table.append(Player("" if is_taken or name in LEVELS else name, level, own))
            continue
        if not isinstance(entry, str):
            raise OhHellError(f"{quoted(entry)} is not a name or a bot's level. Give {wanted}.")
        word = entry.strip().lower()
        bot = level if word == "bot" else word if word in LEVELS else None
        table.append(Player("" if bot else entry, bot))
    check_players(len(table))
    return checked(named(table))
