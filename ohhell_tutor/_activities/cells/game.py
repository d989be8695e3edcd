"""A game with hidden cards, for a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..._coach.bots import PlayerLike
from ..._engine.errors import OhHellError, quoted
from ..._engine.game import GameSoFar, lot
from ..._engine.notation import parse_number
from ..._engine.position import Position
from ..._engine.rules import Rules, changed_options, read_rules
from ..._progress.store.kept import GAME
from ..._puzzles.reader import read_deals
from ..._scene.clicks import fresh_seed
from ..game.page import GamePage
from ..game.players import Player, read_players
from ..game.setup_form import USUAL_RULES
from ..game.table import GameTable
from .hosted import Hosted


class Game(Hosted):
    """A game against bots, or among friends who pass one device. `Game()` opens on a menu.

    `players` is a number, for you and bots of `level`, or a clockwise list of people's names and
    bots' levels. The list may also hold a bot of your own. `rules` is a `Rules` or a preset's name,
    and `seed` fixes the deals. The browser keeps the game, so running the same cell again resumes
    it. With `cards`, there is just one round of that many cards, and with `deal`, one round from
    that position, where a list of players goes by seat. Those, and games with your own bot, are
    not kept.

    >>> import ohhell_tutor as oh
    >>> game = oh.widgets.Game(players=["Ana", "Ben", "expert"], rules="kachuful")
    >>> one_round = oh.widgets.Game(cards=5, level="beginner", seed=1)
    """

    def __init__(
        self,
        *,
        players: int | Iterable[PlayerLike] | None = None,
        rules: Rules | str | Mapping[str, Any] | None = None,
        level: str | None = None,
        seed: int | None = None,
        cards: int | None = None,
        deal: Position | str | None = None,
    ) -> None:
        store = self.host_store()
        shuffle = fresh_seed() if seed is None else parse_number(seed, "a seed")
        if deal is not None:
            if (rules, cards) != (None, None):
                raise OhHellError("A deal has its own rules and cards. Leave out rules and cards.")
            page = GamePage.start(store, _prepared(deal, players, level or "club", shuffle), None)
        elif any(choice is not None for choice in (players, rules, level, seed, cards)):
            table = read_players(4 if players is None else players, level or "club")
            chosen = USUAL_RULES if rules is None else read_rules(rules)
            game = GameSoFar.start(chosen, len(table), shuffle, cards)
            is_kept = cards is None and not any(player.own for player in table)
            kind = _kind(table, chosen, seed) if is_kept else None
            page = GamePage.start(store, GameTable.on_one_device(game, table), kind)
        else:
            page = GamePage.start(store)
        super().__init__(page, store)


def _kind(players: Sequence[Player], rules: Rules, seed: int | None) -> str:
    """Each set-up has its own place in the browser, so that no cell replaces another's game.

    Games are stored under a hash of this very text. An option at its default leaves no mark in it.
    """
    table = ", ".join(f"Player(name={each.name!r}, bot={each.bot!r})" for each in players)
    options = ", ".join(f"{key}={value!r}" for key, value in changed_options(rules).items())
    return f"{GAME}-{lot(f'(({table}), Rules({options}), {seed!r})') % 16**12:x}"


def _prepared(
    deal: Position | str, players: int | Iterable[PlayerLike] | None, level: str, seed: int
) -> GameTable:
    """With no list of players, the learner is whoever moves next."""
    position = read_deals(deal)[0] if isinstance(deal, str) else deal
    if not isinstance(position, Position):
        raise OhHellError(f"{quoted(deal)} is not a deal. Get one from oh.deal or oh.read_deals.")
    table = read_players(position.players if players is None else players, level)
    if len(table) != position.players:
        raise OhHellError(
            f"This deal has {position.players} hands, and needs as many players, not {len(table)}."
        )
    first_seat = 0 if isinstance(players, Iterable) else position.to_move or 0
    return GameTable.on_one_device(GameSoFar.prepared(position, seed, first_seat), table)
