"""One device at a table: who holds it, and what its screen may show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from ..._engine.game import GameSoFar
from ..._engine.position import Position, moments_up_to
from ..._engine.view import View
from ..._progress.record import Attempt, Record, profile_key
from ..._puzzles.formats.puzzle_links import to_link
from ..._puzzles.referee import along, choices_between
from ..._scene.activity import Animate, Step
from ..._scene.blocks import Block, Button, paragraph
from ..._scene.scene import Click, Scene, Status, choice_in
from ..._scene.table import Seating
from ..._text.words import counted, listed
from .. import narration
from ..hints_and_advice import WHO_HOLDS, Hint, hint_for, holdings
from ..review import RoundReview
from . import commentary, panels
from .table import HERE, GameTable

_Table = TypeVar("_Table", bound=GameTable)


@dataclass(frozen=True, slots=True)
class Sitting:
    """Its page gives a click to `moved` and to `after`, and any new table to `following`."""

    table: GameTable
    token: str = HERE
    away: frozenset[int] = frozenset()
    """The places whose own devices do not have the table open."""
    uncovered: int | None = None
    """On a device with several seats, the place of the person who has it."""
    hint: Hint | None = None
    rivals: Sequence[Block] = ()
    """Who holds what. It is a kind of hint, and lasts as long."""

    @property
    def game(self) -> GameSoFar:
        return self.table.game

    @property
    def own(self) -> tuple[int, ...]:
        """This device's places."""
        return self.table.places_of(self.token)

    @property
    def holder(self) -> int | None:
        """The place whose cards are on show. With None, every hand is covered."""
        return self.uncovered if self.own[1:] else self.own[0]

    def put_down(self) -> Sitting:
        """Leave the table for a moment. Anyone might pick up a shared device, so it is covered."""
        return replace(self._unhelped, uncovered=None)

    def moved(self, table: _Table, click: Click) -> _Table:
        """A table after what this click does for everyone. In a room it may be newer than ours."""
        if click.action in ("bid", "play") and self.holder is not None:
            return table.choosing(self.holder, choice_in(click))
        return table.readied(self.token) if click.action == "deal" else table

    def after(self, click: Click) -> Sitting:
        """What a click does to this screen alone. Any other gives back this same state."""
        match click.action:
            case "uncover" if self.holder is None and not self.game.now.is_over:
                return replace(self, uncovered=self._mover)
            case "hint" | "holdings" if self._is_choosing and self.table.has_hints:
                view, names = self._seen(self.game.now), self.table.names(self.game.index)
                if click.action == "holdings":
                    return replace(self, rivals=() if self.rivals else holdings(view, names))
                return replace(self, hint=None if self.hint else hint_for(view, names))
        return self

    def following(self, table: GameTable) -> Step[Sitting]:
        """At a later state of the table, by way of whatever has been played since."""
        was, now, sitting = self.game.now, table.game.now, replace(self, table=table)
        is_same_round = table.game.index == self.game.index
        if not (is_same_round and (now.is_over or self.holder in table.awaited)):
            sitting = sitting.put_down()
        if now == was:
            return Step(sitting if table.has_hints else sitting._unhelped)
        moments = along(was, choices_between(was, now))[1:] if is_same_round else moments_up_to(now)
        is_secret = now.rules.bidding == "simultaneous"  # Then there are no bids to watch.
        views = [sitting._seen(then) for then in moments if not (is_secret and then.is_bidding)]
        return Step(sitting._unhelped, Animate(sitting._seating().lead_up(views)))

    def review(self, which: object) -> RoundReview | None:
        """The review of a finished round, given its index and one of this device's places."""
        game = self.game
        match which:
            case [int(index), int(place)] if 0 <= index <= game.index and place in self.own:
                if game.rounds[index].is_over:
                    seat, names = game.seat(place, index), self.table.names(index)
                    return RoundReview.start(game.rounds[index], seat, names)
        return None

    def misses(self, record: Record, click: Click) -> Iterator[Attempt]:
        """The clear mistakes of the round just finished, as puzzles with the hands hidden.

        On a device with several seats they are only the learner's, who is known by name.
        """
        from ..._puzzles.mining.hidden_puzzle import posed_mistake  # Loads numpy.

        game, key, own = self.game, profile_key(record.profile), self.own
        named = [place for place in own if profile_key(self.table.seats[place].name) == key]
        seats = {game.seat(place, game.index) for place in (named if own[1:] else own)}
        for now, then in pairwise(moments_up_to(game.now)):
            (choice,) = choices_between(now, then)
            is_question = now.cards > 1 and len(now.legal_bids or now.legal_cards) > 1
            if now.to_move in seats and is_question and (puzzle := posed_mistake(now, choice)):
                yield Attempt(
                    id=record.next_id(click.time, click.seed, puzzle.id),
                    time=click.time,
                    kind="puzzle",
                    subject=puzzle.id,
                    mode="game",
                    outcome="missed",
                    choices=(str(choice) if isinstance(choice, int) else choice.code,),
                    deal=to_link(replace(puzzle, title="From one of your games")),
                )

    def scene(self) -> Scene:
        game, now, seats = self.game, self.game.now, self.table.seats
        names, view, whole = self.table.names(game.index), self._seen(now), game.is_whole
        marks, picture = (self.hint.marks, self.hint.picture) if self.hint else (None, None)
        seating = self._seating()
        table = seating.table(view, live=True, linger=now.is_over, marks=marks, picture=picture)
        cards = counted(now.cards, "card")
        scene: Scene = {
            "title": f"Round {game.index + 1} of {len(game.schedule)}: {cards}" if whole else cards,
            "outcome": "playing",
            "answered": game.is_over,
            "goal": narration.trumps(now),
            "table": table,
            "buttons": self._buttons(),
        }
        blocks: list[Block] = []
        if now.is_over:
            is_made = now.bids[view.seat] == now.tricks_won[view.seat]
            scene["outcome"] = "made" if is_made else "missed"
            scene["status"] = commentary.round_result(game, self.own, names)
            if game.is_over and whole:
                scene["title"] = "Game over"
                scene["goal"] = f"That was the last round. {scene['status']['text']}"
                scene["status"] = commentary.game_result(game, seats, self.own)
            if seats[self.own[0]].is_ready:
                scene["ask"] = [paragraph(f"You are ready. Waiting for {listed(self._awaited)}.")]
            blocks.append(panels.round_summary(game, seats))
        elif self.holder is None:
            scene["status"] = commentary.handover(view, names[view.seat], names)
        else:
            scene["goal"] = commentary.goal(view)
            scene["status"] = self.hint.status if self.hint else self._prompt(view, names)
            blocks += [*self.rivals, *(self.hint.blocks if self.hint else ())]
        blocks += [] if now.is_over else panels.memory_aids(view, names)
        scene["blocks"] = blocks + (panels.score_pad(game, seats, self.own) if whole else [])
        return scene

    @property
    def _unhelped(self) -> Sitting:
        return replace(self, hint=None, rivals=())

    @property
    def _is_choosing(self) -> bool:
        return self.holder in self.table.awaited and not self.game.now.is_over

    @property
    def _awaited(self) -> list[str]:
        return [self.table.seats[place].name for place in self.table.awaited]

    @property
    def _mover(self) -> int | None:
        """Whose turn it is. Secret bids are made in any order, so ours comes first."""
        if self.game.now.is_over or self._is_choosing:
            return self.holder
        places = self.game.places(self.game.index)
        return next(place for place in places if place in self.table.awaited)

    @property
    def _nearest(self) -> int:
        """The place at the bottom of the screen."""
        return next(each for each in (self.holder, self._mover, self.own[0]) if each is not None)

    def _seen(self, then: Position) -> View:
        """A moment as the screen may show it. Every card on the table comes through here."""
        places = self.game.places(self.game.index)
        view = then.view(places.index(self._nearest))
        if self.table.is_sealing:
            view = replace(view, to_move=places.index(self._mover))
        return replace(view, hands=((),) * view.players) if self.holder is None else view

    def _seating(self) -> Seating:
        table, places = self.table, self.game.places(self.game.index)
        badges = dict.fromkeys(self.away, "away")
        badges |= {place: "bot" for place in places if table.seats[place].has_stand_in}
        return Seating(
            table.names(self.game.index),
            bottom=places.index(self._nearest),
            controlled=() if self.holder is None else (places.index(self.holder),),
            badges={places.index(place): badge for place, badge in badges.items()},
            sealed=tuple(map(places.index, table.sealed)) if table.is_sealing else (),
        )

    def _prompt(self, view: View, names: Sequence[str]) -> Status:
        if self._is_choosing:
            return commentary.prompt(view, names)
        status = commentary.waiting(view, self._awaited, names)
        if (bid := self.table.seats[self._nearest].sealed_bid) is not None:
            status["text"] = f"You bid {bid}. {status['text']}"
        return status

    def _buttons(self) -> list[Button]:
        game, seat = self.game, self.table.seats[self._nearest]
        if game.now.is_over:
            is_due = not seat.is_ready
            deal = Button(label="Next round", action="deal", enabled=is_due, primary=is_due)
            deals = [deal] if seat.is_person and not game.is_over else []
            return [*deals, *map(self._review_button, self.own)]
        if self.holder is None:
            has_own = bool(game.now.view(game.seat(self._nearest, game.index)).hand)
            cards = "'s cards" if has_own else " the others' cards"
            label = f"Show {seat.name}{cards}"
            return [{"label": label, "action": "uncover", "primary": True, "careful": True}]
        hint: Button = {"label": "Hint", "action": "hint", "pressed": self.hint is not None}
        helps: list[Button] = [hint, {**WHO_HOLDS, "pressed": bool(self.rivals)}]
        return [each | {"enabled": self._is_choosing} for each in helps if self.table.has_hints]

    def _review_button(self, place: int) -> Button:
        whose = f" for {self.table.seats[place].name}" if self.own[1:] else ""
        value = [self.game.index, place]
        return {"label": f"Review this round{whose}", "action": "review", "value": value}
