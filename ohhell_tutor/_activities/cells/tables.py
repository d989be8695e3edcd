"""The cells that hold cards, and ask nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

from ..._coach.bots import PlayerLike
from ..._engine.cards import Card, Hand
from ..._engine.errors import OhHellError, quoted
from ..._engine.game import GameSoFar, lot
from ..._engine.notation import CardsLike, parse_number
from ..._engine.position import Position
from ..._engine.rules import Rules, changed_options, read_rules
from ..._engine.view import View
from ..._progress.store.kept import GAME
from ..._puzzles.reader import PuzzleLike, read_deals
from ..._scene.scene import Click, fresh_seed
from ..bare_table import BareTable
from ..board.board_screens import Board
from ..card_picker import PickedHand
from ..game.page import GamePage
from ..game.players import Player, read_players
from ..game.setup_form import USUAL_RULES
from ..game.table import GameTable
from .hosted import Hosted


class Table(Hosted):
    """A position face up, or a view, with no bots and no verdicts. It moves on only when told.

    >>> import ohhell_tutor as oh
    >>> table = oh.widgets.Table(oh.deal(players=3, cards=2))
    >>> table.position = table.position.after_bid(1)
    """

    TRAITS = ("position", "choice")

    def __init__(self, position: Position | View | str) -> None:
        super().__init__(BareTable.start(position))

    @property
    def position(self) -> Position | View:
        """What is on the table."""
        return cast(BareTable, self._state).now

    @position.setter
    def position(self, position: Position | View | str) -> None:
        self._begin(self._state.showing(position))

    @property
    def choice(self) -> Card | int | None:
        """The last card or bid that was pressed."""
        return cast(BareTable, self._state).choice

    def on_choice(self, callback: Callable[[Any], object]) -> Callable[[Any], object]:
        """Have it called with each bid or card that is pressed."""
        if not callable(callback):
            raise OhHellError(f"{quoted(callback)} is not a function. Leave out the brackets.")
        self.observe(lambda change: callback(change.new), "choice")
        return callback


class HandPicker(Hosted):
    """A deck whose cards are pressed into a hand, and out of it.

    >>> import ohhell_tutor as oh
    >>> oh.widgets.HandPicker("AS 9H").value
    (Card('AS'), Card('9H'))
    """

    TRAITS = ("value",)

    def __init__(self, value: CardsLike = "") -> None:
        super().__init__(PickedHand.start(value))

    @property
    def value(self) -> Hand:
        """The cards, in the order picked."""
        return cast(PickedHand, self._state).cards

    @value.setter
    def value(self, value: CardsLike) -> None:
        self._begin(PickedHand.start(value))


class AnalysisBoard(Hosted):
    """Any deal face up: play every hand, and see the verdict on each card and bid.

    `position` is a position, a puzzle, a library id, a file, a link or typed hands. A round typed
    to its last card opens on its review. With none, the board opens on an example.

    >>> import ohhell_tutor as oh
    >>> board = oh.widgets.AnalysisBoard(oh.deal(players=3, cards=2))
    """

    TRAITS = ("position",)

    def __init__(self, position: PuzzleLike | None = None) -> None:
        super().__init__(Board.start(position))

    @property
    def position(self) -> Position:
        """The moment on the table."""
        return cast(Board, self._state).study.now

    @position.setter
    def position(self, position: PuzzleLike | None) -> None:
        if position == self.position:
            return
        board: Any = Board.start(position)
        if isinstance(position, Position) and position.is_over:  # It opens on its first lead.
            board = board.after(Click("jump", len(board.study.line) - 1)).state
        self._begin(board)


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

    TRAITS = ("view", "rounds")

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

    @property
    def view(self) -> View | None:
        """The person's. None at the menu, and while a shared device is covered."""
        sitting = cast(GamePage, self._state).sitting
        return sitting.view if sitting else None

    @property
    def rounds(self) -> tuple[Position, ...]:
        """The finished ones."""
        sitting = cast(GamePage, self._state).sitting
        return tuple(each for each in sitting.game.rounds if each.is_over) if sitting else ()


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
