"""A table that only reports what is pressed, for a program that moves the cards itself."""

from dataclasses import dataclass, replace
from typing import Self

from .._engine.cards import Choice
from .._engine.errors import OhHellError, quoted
from .._engine.position import Position
from .._engine.view import View
from .._puzzles.reader import read_deals
from .._scene.scene import Click, Scene, choice_in
from .._scene.table import Marks, Seating, total_badges
from .._text.words import does, numbered_seats, seat_names
from .game.panels import tricks_so_far


@dataclass(frozen=True, slots=True)
class BareTable:
    """In a position every seat can be played, and in a view only its own."""

    now: Position | View
    choice: Choice | None = None
    presses: int = 0
    is_marked: bool = False
    """Whether `choice` was pressed at this very moment."""

    @classmethod
    def start(cls, given: object) -> Self:
        """Take a position, a view or typed hands."""
        now = read_deals(given)[0] if isinstance(given, str) else given
        if not isinstance(now, Position | View):
            raise OhHellError(f"{quoted(given)} is not a position or a view. Get one from oh.deal.")
        return cls(now)

    def showing(self, given: object) -> Self:
        """With another moment on it."""
        return replace(self, now=self.start(given).now, is_marked=False)

    def after(self, click: Click) -> Self:
        """Note a legal bid or card."""
        legal = (*self.now.legal_bids, *self.now.legal_cards)
        if click.action not in ("bid", "play") or (choice := choice_in(click)) not in legal:
            return self
        return replace(self, choice=choice, presses=self.presses + 1, is_marked=True)

    def scene(self) -> Scene:
        """The table, whose turn it is, and the tricks so far."""
        now, seats = self.now, tuple(range(self.now.players))
        names, own = numbered_seats(now.players), seats
        if isinstance(now, View):
            names, own = seat_names(now.players, now.seat), (now.seat,)
        marks: Marks = {self.choice: "chosen"} if self.is_marked and self.choice is not None else {}
        seating, goal = Seating(names, own[0], own, total_badges(now)), "The round is over."
        if now.to_move is not None:
            goal = f"{does(names[now.to_move], 'bid' if now.is_bidding else 'play')} next."
        table = seating.table(now, live=True, linger=True, marks=marks)
        return {"title": "", "goal": goal, "table": table, "blocks": tricks_so_far(now, names)}
