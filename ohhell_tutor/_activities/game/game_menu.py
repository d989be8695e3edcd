"""The front of the page for playing: the games and the house rules that are kept."""

from collections.abc import Sequence

from ..._engine.rules import Rules
from ..._progress.store.kept import Kept
from ..._scene.blocks import Block, Cell, Tile
from ..._text.words import listed
from ..kept_list import kept_list
from ..rules_form import rules_in_words
from .house_rules import HouseRules
from .players import named


def standing(game: Kept) -> str:
    """How far a kept game has come."""
    return str(game.about.get("standing", "A game from an earlier visit."))


def play_now(games: Sequence[Kept], sets: Sequence[HouseRules], linked: Rules | None) -> Block:
    """A tile for the last game, for each set of rules, and for a quick game."""
    tiles: list[Tile] = []
    is_under_way = bool(games and not games[0].about.get("is_over"))
    if games:
        label = "Continue your game" if is_under_way else "See your last game"
        tiles.append(Tile(label=label, text=standing(games[0]), primary=is_under_way))
        tiles[0] |= {"action": "resume", "value": games[0].key}
    if linked:
        label = "Play by the rules in this link"
        tiles.append({"label": label, "text": rules_in_words(linked), "action": "linked"})
    for each in sets:
        text = f"{_who(each)} {rules_in_words(each.rules)}".strip()
        label = f"Play by {each.name}"
        tiles.append({"label": label, "text": text, "action": "house", "value": each.kept.key})
    quick: Tile = {
        "label": "Quick game",
        "text": "About ten minutes against three bots: 1 card up to 7, and down again.",
        "action": "quick",
        "cards": ["AS", "7H", "2C"],
        "primary": not is_under_way,
    }
    return {"kind": "tiles", "label": "Play now", "tiles": [*tiles, quick]}


def all_kept(games: Sequence[Kept], sets: Sequence[HouseRules]) -> list[Block]:
    """Each game and each set of rules, to use or to delete."""
    game_rows = [
        (game, Cell(text=standing(game)), Cell(text="Open", action="resume", value=game.key))
        for game in games
    ]
    set_rows = [
        (
            each.kept,
            Cell(text=each.name[0].upper() + each.name[1:], note=_who(each)),
            Cell(text="Fill in the form", action="load", value=each.kept.key),
        )
        for each in sets
    ]
    return [*kept_list("Your games", game_rows), *kept_list("Your sets of rules", set_rows)]


def _who(house: HouseRules) -> str:
    return f"{listed(player.name for player in named(house.players))}." if house.players else ""
