"""One device at a table: who holds it, and what its screen may show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ..._engine.game import GameSoFar
from ..._engine.heavy import heavy
from ..._engine.position import Position, moments_up_to
from ..._engine.rules import rules_as_text
from ..._engine.view import View
from ..._progress.record import Attempt, Record, profile_key
from ..._progress.rounds import (
    HINT,
    OPEN_HANDS,
    PLAYED,
    STAND_IN,
    KeptRound,
    Played,
    game_id,
    note_entry,
    round_entry,
    rounds_of,
)
from ..._puzzles.referee import along, choices_between
from ..._scene.activity import Animate, Step
from ..._scene.blocks import Block, Button, Cell, paragraph, side_roads
from ..._scene.scene import Click, Scene, Status, choice_in
from ..._scene.table import Seating
from ..._text.words import counted, listed
from .. import narration
from ..hints_and_advice import WHO_HOLDS, Hint, hint_for, holdings
from ..review import RoundReview
from . import commentary, panels
from .report import report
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

    @property
    def view(self) -> View | None:
        """That of the holder."""
        return None if self.holder is None else self._seen(self.game.now)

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
                return replace(self, hint=None if self.hint else heavy(hint_for, view, names))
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
        """The review of a finished round, given its index, a place of this device and any step."""
        game = self.game
        match which:
            case [int(index), int(place), *step] if 0 <= index <= game.index and place in self.own:
                if game.rounds[index].is_over:
                    finished, seat, names, _ = self._played(place, index)
                    review = RoundReview.start(finished, seat, names)
                    return review.at(step[0]) if step and type(step[0]) is int else review
        return None

    def to_keep(self, record: Record, click: Click) -> list[Attempt]:
        """What the learner's record lacks of this game, now that this click has been made.

        A friends' table plays on while its page is shut, and is open to every profile on the
        device. So there a move leaves a note, by which its round is claimed once it is over.
        """
        if (place := self._learners_place(record)) is None:
            return []
        game, id, is_shared = self.game, self._id(place), self.token != HERE
        is_move, now = click.action in ("bid", "play"), game.index + 1
        notes = [(now, HINT)] if (self.hint or self.rivals) and self.holder == place else []
        notes += [(now, PLAYED)] if is_move and is_shared else []
        notes += [(now, OPEN_HANDS)] if is_move and game.first_dealer is not None else []
        kept = {each.id for each in record.attempts_at(id)}
        rounds = []
        for index in range(now - (not game.now.is_over)):
            has_stand_in = index in self.table.seats[place].helped_in
            is_claimed = note_entry(id, index + 1, PLAYED, 0).id in kept or (has_stand_in and kept)
            if is_claimed or (is_move and index == game.index):
                rounds.append(self._entry(place, index, click.time))
                notes += [(index + 1, STAND_IN)] if has_stand_in else []
        entries = [note_entry(id, number, note, click.time) for number, note in notes]
        return [each for each in entries + rounds if each.id not in kept]

    def report(self, record: Record) -> list[Block]:
        """Once the game is over, the report on as much of it as the learner's record holds."""
        if not self.game.is_over or (place := self._learners_place(record)) is None:
            return []
        kept = rounds_of(record).by_id
        ids = [self._entry(place, index, 0).id for index in range(len(self.game.rounds))]

        def way(_: KeptRound, played: Played, step: int) -> Cell:
            return {"text": "", "action": "review", "value": [played.number - 1, place, step]}

        return report([kept[id] for id in ids if id in kept], way) if self.game.is_whole else []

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
            if not self._are_few:
                each = (self._review_button(at) | {"label": seats[at].name} for at in self.own)
                blocks += side_roads("Review this round for", list(each))
        elif self.holder is None:
            scene["status"] = commentary.handover(view, names[view.seat], names)
        else:
            scene["goal"] = commentary.goal(view)
            scene["status"] = self.hint.status if self.hint else self._prompt(view, names)
            blocks += [*self.rivals, *(self.hint.blocks if self.hint else ())]
        blocks += [] if now.is_over else panels.memory_aids(view, names)
        scene["blocks"] = blocks + (panels.score_pad(game, seats, self.own) if whole else [])
        return scene

    def _learners_place(self, record: Record) -> int | None:
        """On a device with several seats, the learner is known by name."""
        key, own = profile_key(record.profile), self.own
        named = (place for place in own if profile_key(self.table.seats[place].name) == key)
        return next(named, None) if own[1:] else own[0]

    def _id(self, place: int) -> str:
        game = self.game
        return game_id(game.rounds[0], game.seed, rules_as_text(game.rules), place)

    def _played(self, place: int, index: int) -> Played:
        seat, names = self.game.seat(place, index), self.table.names(index)
        return Played(self.game.rounds[index], seat, names, index + 1)

    def _entry(self, place: int, index: int, time: float) -> Attempt:
        mode = "solo" if self.token == HERE else "table"
        return round_entry(self._id(place), self._played(place, index), mode, time)

    @property
    def _are_few(self) -> bool:
        return len(self.own) <= commentary.FEW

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
            return [*deals, *map(self._review_button, self.own)] if self._are_few else deals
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
