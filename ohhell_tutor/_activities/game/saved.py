"""What is kept of games: each game, and the named sets of house rules with their players.

A game is JSON. The text holds a seed and the moves, and no hand.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from ..._coach.bots import LEVELS
from ..._engine.cards import codes
from ..._engine.errors import OhHellError, placed
from ..._engine.game import GameSoFar
from ..._engine.notation import one_of, parse_cards
from ..._engine.rules import Rules, options_of, read_rules, rules_as_text, rules_from_text
from ..._progress.store.kept import Kept
from ..._progress.store.store import Store
from ..._puzzles.formats.versions import JsonFormat, check_kind, structured
from ..._scene.scene import Click
from ..._text.words import counted, one_line
from .players import Player, checked

FORMAT = 3
"""Format 2 added house rules. Format 3 added rules of play, stripped decks and 2 to 10 players."""
MAX_BYTES = 8_000_000
"""The longest game takes under 25 kB. The rest lets a wrong file arrive, and be named."""

# A mail program may have curled the quotes. Inside straight ones, they belong to a name.
_STRAIGHT = {"\u201c": '"', "\u201d": '"', "\u201e": '"', "\u00a0": " "}
_STRING_OR_CURL = re.compile(rf'"(?:[^"\\\n]|\\.)*+"?|[{"".join(_STRAIGHT)}]')
_FOREIGN = "This is not a saved game. Choose a file made by the Download button of a game."
RULES = "rules"
"""Their kind. They belong to everyone who uses the browser."""
UNNAMED = "your house rules"
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class SavedPlayer:
    """A name and a bot's level, as JSON has them."""

    name: str
    bot: str | None

    def read(self) -> Player:
        """With the level checked."""
        return Player(self.name, None if self.bot is None else one_of(self.bot, LEVELS, "a level"))


@dataclass(frozen=True, slots=True)
class _Moves:
    bids: tuple[int, ...]
    played: str


@dataclass(frozen=True, slots=True)
class _SavedGame:
    rules: dict[str, Any]
    players: tuple[SavedPlayer, ...]
    seed: int
    rounds: tuple[_Moves, ...]


_FILE = JsonFormat("ohhell-tutor game", FORMAT, _SavedGame, "game", "Try another copy.")


def write_game(game: GameSoFar, players: Sequence[Player]) -> str:
    """The text of a saved game. It has what a view has, and so no secret bid."""
    rounds = (
        _Moves(played.view(0).bids, codes(play.card for play in played.plays))
        for played in game.rounds
    )
    table = tuple(SavedPlayer(player.name, player.bot) for player in players)
    return _FILE.write(
        _SavedGame(options_of(game.rules), table, game.seed, tuple(rounds)), indent=1
    )


def read_game(text: str, source: str) -> tuple[GameSoFar, tuple[Player, ...]]:
    """Deal a saved game again and make its recorded moves. `source` names it in an error."""
    check_kind(text, source, "game")
    if _FILE.kind not in text:
        raise OhHellError(f"{source}: {_FOREIGN}")
    text = _STRING_OR_CURL.sub(lambda found: _STRAIGHT.get(found[0], found[0]), text)
    saved = _FILE.read(text, source)
    with placed(source):
        players = checked([player.read() for player in saved.players])
        game = GameSoFar.start(read_rules(saved.rules), len(players), saved.seed)
        for index, moves in enumerate(saved.rounds):
            try:
                game = _replayed(game.next_round() if index else game, moves, players)
            except OhHellError as error:
                raise OhHellError(f"Round {index + 1} is damaged. {error}") from None
    return game, players


def _replayed(game: GameSoFar, moves: _Moves, players: Sequence[Player]) -> GameSoFar:
    for bid in moves.bids:
        game = game.after(bid)
    for played, card in enumerate(parse_cards(moves.played)):
        now, place = game.now, game.to_move
        # The engine's own message would list the hand, which may be a hidden one.
        if place is not None and not now.is_bidding and card not in now.legal_cards:
            raise OhHellError(
                f"After {counted(played, 'card')}, {players[place].name} cannot play the {card}."
            )
        game = game.after(card)
    return game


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
