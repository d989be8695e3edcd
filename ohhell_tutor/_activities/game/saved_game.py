"""Write a game as JSON and read it back. The text holds a seed and the moves, and no hand."""

import json
import re
from collections.abc import Sequence
from typing import Any

from ..._coach.bots import LEVELS
from ..._engine.cards import codes
from ..._engine.errors import OhHellError, placed, quoted
from ..._engine.game import GameSoFar
from ..._engine.notation import known_keys, one_of, parse_cards, parse_list, parse_numbers
from ..._engine.rules import SECOND_FORMAT_OPTIONS, fits_first_format, options_of, read_rules
from ..._puzzles.formats.file_kinds import check_kind
from ..._puzzles.formats.versions import check_format
from ..._text.words import counted
from .players import Player, checked

KIND = "ohhell-tutor game"
FORMAT = 2
"""Format 2 adds house rules. A game without them is still written as format 1."""
MAX_BYTES = 8_000_000
"""The longest game takes under 25 kB. The rest lets a wrong file arrive, and be named."""

# A mail program may have curled the quotes. Inside straight ones, they belong to a name.
_STRAIGHT = {"\u201c": '"', "\u201d": '"', "\u201e": '"', "\u00a0": " "}
_STRING_OR_CURL = re.compile(rf'"(?:[^"\\\n]|\\.)*+"?|[{"".join(_STRAIGHT)}]')
_FOREIGN = "This is not a saved game. Choose a file made by the Download button of a game."


def write_game(game: GameSoFar, players: Sequence[Player]) -> str:
    """The text of a saved game."""
    rounds = [
        # A view leaves out simultaneous bids until all are in. After a reload they are made again.
        {"bids": played.view(0).bids, "played": codes(play.card for play in played.plays)}
        for played in game.rounds
    ]

    def rows(items: Sequence[object]) -> str:
        lines = [f"    {json.dumps(item, ensure_ascii=False)}" for item in items]
        return "[\n" + ",\n".join(lines) + "\n  ]"

    rules, is_plain = options_of(game.rules), fits_first_format(game.rules)
    if is_plain:
        rules = {key: value for key, value in rules.items() if key not in SECOND_FORMAT_OPTIONS}
    parts = {
        "kind": json.dumps(KIND),
        "format": 1 if is_plain else FORMAT,
        "rules": json.dumps(rules),
        "players": rows([{"name": player.name, "bot": player.bot} for player in players]),
        "seed": game.seed,
        "rounds": rows(rounds),
    }
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in parts.items()) + "\n}\n"


def read_game(text: str, source: str) -> tuple[GameSoFar, tuple[Player, ...]]:
    """Deal a saved game again and make its recorded moves. `source` names it in an error."""
    check_kind(text, source, "game")
    with placed(source):
        saved = _document(text)
        players = checked([read_player(entry) for entry in parse_list(saved["players"], "players")])
        game = GameSoFar.start(read_rules(saved["rules"]), len(players), saved["seed"])
        for index, moves in enumerate(parse_list(saved["rounds"], "a list of rounds")):
            try:
                game = _replayed(game.next_round() if index else game, moves, players)
            except OhHellError as error:
                raise OhHellError(f"Round {index + 1} is damaged. {error}") from None
    return game, players


def _document(text: str) -> dict[str, Any]:
    if KIND not in text:
        raise OhHellError(_FOREIGN)
    text = _STRING_OR_CURL.sub(lambda found: _STRAIGHT.get(found[0], found[0]), text)
    try:
        saved = json.loads(text, object_pairs_hook=_each_once)
    except json.JSONDecodeError as error:
        raise OhHellError(
            f"This game is damaged or cut short at line {error.lineno}, column {error.colno}. "
            "Try another copy."
        ) from None
    except OhHellError:
        raise
    except (ValueError, RecursionError):  # An integer of thousands of digits, or deep nesting.
        raise OhHellError(_FOREIGN) from None
    if not isinstance(saved, dict) or saved.get("kind") != KIND:
        raise OhHellError(_FOREIGN)
    check_format(saved.get("format"), FORMAT)
    return _table(saved, ("kind", "format", "rules", "players", "seed", "rounds"), "a game")


def _each_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise OhHellError(f"{quoted(key)} is given twice. Keep one.")
        table[key] = value
    return table


def _table(entry: object, keys: Sequence[str], what: str) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise OhHellError(f"{quoted(entry)} is not {what}.")
    table = known_keys(entry, keys, f"a part of {what}")
    for key in keys:
        if key not in table:
            raise OhHellError(f'{what.capitalize()} needs "{key}", which is missing.')
    return table


def read_player(entry: object) -> Player:
    """A name and a bot's level, as JSON has them."""
    player = _table(entry, ("name", "bot"), "a player")
    if not isinstance(name := player["name"], str):
        raise OhHellError(f"{quoted(name)} is not a name.")
    return Player(name, None if player["bot"] is None else one_of(player["bot"], LEVELS, "a level"))


def _replayed(game: GameSoFar, entry: object, players: Sequence[Player]) -> GameSoFar:
    moves = _table(entry, ("bids", "played"), "a round")
    for bid in parse_numbers(moves["bids"], "a bid"):
        game = game.after(bid)
    for count, card in enumerate(parse_cards(moves["played"])):
        now, place = game.now, game.to_move
        # The engine's own message would list the hand, which may be a hidden one.
        if place is not None and not now.is_bidding and card not in now.legal_cards:
            raise OhHellError(
                f"After {counted(count, 'card')}, {players[place].name} cannot play the {card}."
            )
        game = game.after(card)
    return game
