"""A game on one device: who holds it, and what their screen may show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..._engine.game import GameSoFar
from ..._engine.position import Position
from ..._engine.view import View
from ..._scene.blocks import Block, Button
from ..._scene.clicks import Click, choice_in
from ..._scene.scene import Outcome, Scene, Status
from ..._scene.table import Marks, Seating
from ..._text.words import counted
from .. import narration
from ..hints_and_advice import hint_for
from . import commentary, panels
from .game_state import COACH_SEED, GameState
from .players import Player


@dataclass(frozen=True, slots=True)
class GameTable:
    """A game at a person's turn, or between rounds. Begin with `GameTable.start`."""

    state: GameState
    holder: int | None
    """The place of the person who has the device. With None, every hand is covered."""
    lead_up: tuple[Position, ...] = ()
    hint: tuple[Status, Marks, list[Block]] | None = None
    shows_last_trick: bool = False
    shows_cards_gone: bool = False

    @classmethod
    def start(cls, game: GameSoFar, players: Sequence[Player]) -> GameTable:
        """Sit down at a game, new or under way."""
        return cls(GameState(game, tuple(players)), None)._played_on(game).put_down()

    @property
    def game(self) -> GameSoFar:
        """The game as it stands."""
        return self.state.game

    @property
    def players(self) -> tuple[Player, ...]:
        """Clockwise round the table."""
        return self.state.players

    def put_down(self) -> Self:
        """Leave the table for a moment. Anyone might pick up a shared device, so it is covered."""
        holder = self.state.people[0] if len(self.state.people) == 1 else None
        return replace(self, holder=holder, lead_up=(), hint=None)

    def after(self, click: Click) -> Self:
        """The next state. A click that makes no sense now gives back this same state."""
        game = self.game
        choosing = self._is_choosing
        still = replace(self, lead_up=())
        match click.action:
            case "bid" | "play" if choosing:
                return self._played_on(game.after(choice_in(click)))
            case "uncover" if self.holder is None and game.to_move is not None:
                return replace(still, holder=game.to_move)
            case "deal" if game.now.is_over and not game.is_over:
                return self.put_down()._played_on(game.next_round())
            case "hint" if choosing:
                view, names = self._seen(game.now), self.state.names(game.index)
                return replace(still, hint=None if self.hint else hint_for(view, COACH_SEED, names))
            case "last_trick":
                return replace(still, shows_last_trick=not self.shows_last_trick)
            case "cards_gone":
                return replace(still, shows_cards_gone=not self.shows_cards_gone)
        return self

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        game, now = self.game, self.game.now
        names, view, seating = self.state.names(game.index), self._seen(now), self._seating()
        marks = self.hint[1] if self.hint else None
        # While bids are secret there is nothing to watch.
        secret = game.rules.bidding == "simultaneous"
        moments = [self._seen(then) for then in self.lead_up if not (secret and then.is_bidding)]
        cards = counted(now.cards, "card")
        whole = game.is_whole
        scene: Scene = {
            "title": f"Round {game.index + 1} of {len(game.schedule)}: {cards}" if whole else cards,
            "outcome": self._outcome(),
            "answered": self.game.is_over,
            "goal": narration.trumps(now),
            "table": seating.table(view, live=True, linger=now.is_over, marks=marks),
            "lead_up": seating.lead_up(moments),
            "buttons": self._buttons(),
        }
        blocks: list[Block] = []
        if now.is_over:
            scene["status"] = commentary.round_result(game, self.players, names)
            if game.is_over and whole:
                scene["title"] = "Game over"
                scene["goal"] = f"That was the last round. {scene['status']['text']}"
                scene["status"] = commentary.game_result(game, self.players)
            blocks.append(panels.round_summary(game, self.players))
        elif self.holder is None:
            scene["status"] = commentary.handover(view, names[view.seat], names)
        else:
            scene["goal"] = commentary.goal(view)
            scene["status"] = self.hint[0] if self.hint else self._prompt(view, names)
            blocks += self.hint[2] if self.hint else []
        if self.shows_last_trick and not now.is_over:
            blocks += panels.last_trick(view, names)
        if self.shows_cards_gone and not now.is_over:
            blocks += panels.cards_gone(view, names)
        scene["blocks"] = blocks + (panels.score_pad(game, self.players) if whole else [])
        return scene

    def _played_on(self, game: GameSoFar) -> Self:
        state, moments = self.state.played_on(game)
        holder = self.holder if state.game.to_move in (None, self.holder) else None
        return replace(self, state=state, holder=holder, lead_up=moments, hint=None)

    @property
    def _is_choosing(self) -> bool:
        return self.holder is not None and self.holder == self.game.to_move

    def _prompt(self, view: View, names: Sequence[str]) -> Status:
        return commentary.prompt(view, names)

    @property
    def _nearest(self) -> int:
        """The seat at the bottom of the screen."""
        game = self.game
        places = (self.holder, game.to_move, self.state.people[0])
        return game.seat(next(place for place in places if place is not None), game.index)

    def _seen(self, then: Position) -> View:
        """A moment as the screen may show it. Every card on the table comes through here."""
        view = then.view(self._nearest)
        return replace(view, hands=((),) * view.players) if self.holder is None else view

    def _seating(self) -> Seating:
        game = self.game
        controlled = () if self.holder is None else (self._nearest,)
        return Seating(self.state.names(game.index), self._nearest, controlled)

    def _outcome(self) -> Outcome:
        now, seat = self.game.now, self._nearest
        if not now.is_over:
            return "playing"
        return "made" if now.bids[seat] == now.tricks_won[seat] else "missed"

    def _buttons(self) -> list[Button]:
        game = self.game
        if game.to_move is None:
            deal: Button = {"label": "Next round", "action": "deal", "primary": True}
            return [*([] if game.is_over else [deal]), *map(self._review_button, self.state.people)]
        if self.holder is None:
            name = self.players[game.to_move].name
            has_own = bool(game.now.view(self._nearest).hand)
            label = f"Show {name}'s cards" if has_own else f"Show {name} the others' cards"
            return [{"label": label, "action": "uncover", "primary": True, "careful": True}]
        return [
            {"label": "Hint", "action": "hint", "pressed": self.hint is not None},
            {
                "label": "Last trick",
                "action": "last_trick",
                "pressed": self.shows_last_trick,
                "enabled": any(game.now.tricks_won),
            },
            {"label": "Cards gone", "action": "cards_gone", "pressed": self.shows_cards_gone},
        ]

    def _review_button(self, place: int) -> Button:
        whose = "" if len(self.state.people) == 1 else f" for {self.players[place].name}"
        value = [self.game.index, place]
        return {"label": f"Review this round{whose}", "action": "review", "value": value}
