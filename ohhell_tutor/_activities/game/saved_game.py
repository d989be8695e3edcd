"""Write a game as JSON and read it back. The text holds a seed and the moves, and no hand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..._coach.bots import LEVELS
from ..._engine.cards import codes
from ..._engine.errors import OhHellError, placed
from ..._engine.game import GameSoFar
from ..._engine.notation import one_of, parse_cards
from ..._engine.rules import options_of, read_rules
from ..._puzzles.formats.file_kinds import check_kind
from ..._puzzles.formats.versions import JsonFormat
from ..._text.words import counted
from .players import Player, checked

FORMAT = 2
"""Format 2 adds house rules."""
MAX_BYTES = 8_000_000
"""The longest game takes under 25 kB. The rest lets a wrong file arrive, and be named."""

# A mail program may have curled the quotes. Inside straight ones, they belong to a name.
_STRAIGHT = {"\u201c": '"', "\u201d": '"', "\u201e": '"', "\u00a0": " "}
_STRING_OR_CURL = re.compile(rf'"(?:[^"\\\n]|\\.)*+"?|[{"".join(_STRAIGHT)}]')
_FOREIGN = "This is not a saved game. Choose a file made by the Download button of a game."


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
    for count, card in enumerate(parse_cards(moves.played)):
        now, place = game.now, game.to_move
        # The engine's own message would list the hand, which may be a hidden one.
        if place is not None and not now.is_bidding and card not in now.legal_cards:
            raise OhHellError(
                f"After {counted(count, 'card')}, {players[place].name} cannot play the {card}."
            )
        game = game.after(card)
    return game
