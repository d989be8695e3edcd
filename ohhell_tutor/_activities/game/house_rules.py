"""The named sets of house rules that a family keeps, each with its players."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ..._engine.errors import OhHellError
from ..._engine.rules import Rules
from ..._engine.rules_text import rules_as_text, rules_from_text
from ..._progress.store.kept import Kept
from ..._progress.store.store import Store
from ..._puzzles.formats.versions import structured
from ..._scene.clicks import Click
from ..._text.names import one_line
from .players import Player
from .saved_game import SavedPlayer

RULES = "rules"
"""Their kind. They belong to everyone who uses the browser."""
UNNAMED = "your house rules"
_LONGEST_NAME = 40


class HouseRules(NamedTuple):
    """One set. It has no players if it was kept without any."""

    kept: Kept
    name: str
    rules: Rules
    players: tuple[Player, ...]


@dataclass(frozen=True, slots=True)
class _About:
    name: str = UNNAMED
    players: tuple[SavedPlayer, ...] = ()


def house_rules(store: Store) -> list[HouseRules]:
    """With the last one played first. Any that a later release wrote is left as it is."""
    found = []
    for kept in store.kept.all(RULES):
        with suppress(OhHellError):
            about = structured(kept.about, _About)
            players = tuple(each.read() for each in about.players)
            found.append(HouseRules(kept, about.name, rules_from_text(kept.text), players))
    return found


def set_to_keep(
    store: Store, name: str, rules: Rules, players: Sequence[Player], click: Click
) -> Kept:
    """A new set, or the same one put first under any new name. No other set is touched."""
    sets, name = house_rules(store), one_line(name)[:_LONGEST_NAME]
    same = next((s for s in sets if s.rules == rules and s.players in ((), tuple(players))), None)
    name = name or (same.name if same else UNNAMED)
    taken = {each.name for each in sets if each is not same}
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    about = {
        "name": next(each for each in names if each not in taken),
        "players": [{"name": player.name, "bot": player.bot} for player in players],
    }
    before = same.kept if same else store.kept.new(RULES, click.seed)
    return before.next(click.time, text=rules_as_text(rules), about=about)
