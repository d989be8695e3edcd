"""The page of a room's tables: it turns clicks into steps of a shared table, and follows it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ..._activities.game.misses import misses
from ..._activities.review.round_review import RoundReview
from ..._engine.errors import OhHellError
from ..._engine.notation import parse_number
from ..._progress.store.store import Store
from ..._room.claims import Claim
from ..._room.room import Visitor
from ..._room.table import Table
from ..._room.table_visit import TableVisit
from ..._room.tables import set_of
from ..._scene.activity import Next, passed
from ..._scene.clicks import Click, Signal, choice_in, form_values
from ..._scene.scene import Scene
from . import menus, screens
from .menus import ALL, NewTable
from .own_seat import OWN_ACTIONS, OwnSeat

_FOR_WHOLE_TABLES = ("table/start", "table/ask_to_close", "table/stay", "table/close")


@dataclass(frozen=True, slots=True)
class TablePage:
    """The list, a set of tables, or one table as it stood at the last click or news."""

    visitor: Visitor
    store: Store
    key: str = ""
    """Empty until the page is opened."""
    time: float = 0.0
    form: NewTable = field(default_factory=NewTable)
    visit: TableVisit | None = None
    seat: OwnSeat | None = None
    review: RoundReview | None = None
    reviewed: int = 0
    """The index of its round."""
    typed: str | None = None
    """The name in the form, once it has been sent."""
    error: str = ""
    is_closing: bool = False
    older: int = 0
    """How many times the list has been asked for earlier tables."""
    searched: tuple[int, int] | None = None
    """The seed and index of the last round that was searched for mistakes."""

    def after(self, click: Click) -> Next[TablePage]:
        """The next state. A click that makes no sense now gives back this same state."""
        if self.review and click.action != "close" and "/" not in click.action:
            return passed(self, "review", click)
        return self._after(click)._with_search(click)

    def _after(self, click: Click) -> TablePage:
        match click.action:
            case Signal.OPEN:
                page = self._at(click.value.get("table", ALL), click.time)
                number = parse_number(click.value.get("review", 0), "a round's number")
                return page._reviewing(number - 1) or page
            case Signal.NEWS:
                return self._caught_up()
            case "table/change" | "table/open" if self.key == ALL:
                form = self.form.filled(form_values(click))
                if click.action == "table/change" or form.setup.errors:
                    return replace(self, form=form)
                key = form.opened(self.visitor, click.time, click.seed)
                return replace(self, form=form)._at(key, click.time)
            case "table/older":
                return replace(self, older=self.older + 1)
            case "table/give" | "table/refuse":
                return self._answering(click)
        if self.review:
            return self._caught_up(review=None) if click.action == "close" else self
        act = self._after_whole if click.action in _FOR_WHOLE_TABLES else self._after_visitors
        return act(click) or self

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        room, learner = self.visitor.room, self.visitor.learner(self.store)
        topics = self.visit.topics if self.visit else [room.tables.topic]
        topics += [room.claims.topic, f"{room.mistakes.topic}/{learner}"]
        address = {"table": self.key} if self.key else {}
        if self.review:
            address["review"] = str(self.reviewed + 1)
        tables = [each.table for each in self._visits()]
        is_over = any(table.is_over for table in tables) and all(
            table.is_over for table in tables if table.people
        )
        is_spent = self.key != ALL and (is_over or not tables)
        scene = self._screen()
        if requests := screens.requests(self.visitor):
            scene["ask"] = [*requests, *scene.get("ask", [])]
        return {**scene, "address": address, "follows": topics, "is_spent": is_spent}

    def _screen(self) -> Scene:
        visit = self.visit
        if self.key == ALL:
            return menus.table_list(self.visitor, self.form, self.time, self.older)
        if self.is_closing:
            return screens.closing(
                is_host=any(each.is_host and not each.table.is_closed for each in self._visits())
            )
        if visit is None:
            tables = self.visitor.room.tables.in_set(self.key)
            return menus.table_set(self.visitor, self.key, tables) if tables else screens.missing()
        if self.seat and self.review:
            return screens.reviewing(self.seat, self.review)
        if self.seat:
            return screens.seated(visit, self.seat)
        if visit.table.is_started:
            return screens.outside(visit)
        typed = self.store.record.profile if self.typed is None else self.typed
        return screens.lobby(visit, typed, self.error)

    def _at(self, key: str, time: float) -> TablePage:
        page = TablePage(self.visitor, self.store, key, time, self.form, searched=self.searched)
        return page._caught_up()

    def _caught_up(self, **changes: Any) -> TablePage:
        visit, seat = TableVisit.to(self.visitor, self.key), None
        if visit and visit.table.is_started and visit.place is not None:
            seat = OwnSeat.at(visit.table, visit.place, visit.away, self.seat)
        review = self.review if seat else None
        return replace(self, **{"visit": visit, "seat": seat, "review": review, **changes})

    def _reviewing(self, index: Any) -> TablePage | None:
        review = self.seat.state.review([index, self.seat.place]) if self.seat else None
        return self._caught_up(review=review, reviewed=index) if review else None

    def _stepped(self, how: Callable[[Table], Table]) -> TablePage:
        self.visitor.room.tables.step(self.key, how)
        return self._caught_up()

    def _visits(self) -> list[TableVisit]:
        """To this table, or to each one of this set."""
        keys = self.visitor.room.tables.in_set(self.key) or [self.key]
        return [visit for key in keys if (visit := TableVisit.to(self.visitor, key))]

    def _answering(self, click: Click) -> TablePage:
        claims, hosts = self.visitor.room.claims, self.visitor.hosts
        for claim in claims.waiting(hosts):
            if claim.id == click.value and click.action == "table/give":
                claims.grant(claim, hosts)
            elif claim.id == click.value:
                claims.refuse(claim)
        return self._caught_up()

    def _after_whole(self, click: Click) -> TablePage | None:
        """What is done to a whole table, or to each one of a set."""
        tables, visits = self.visitor.room.tables, self._visits()
        own = [
            visit for visit in visits if visit.is_host or (self.seat and visit.place is not None)
        ]
        match click.action:
            case "table/start":
                for key in (visit.key for visit in visits if visit.may_start):
                    tables.step(key, partial(Table.started, is_late=tables.has_scores(key)))
                return self._caught_up()
            case "table/ask_to_close" | "table/stay" if own:
                return self._caught_up(is_closing=click.action != "table/stay")
            case "table/close" if self.is_closing:
                token = self.visitor.token
                for visit in own:
                    tables.step(
                        visit.key, partial(Table.deleted_by, token=token, is_host=visit.is_host)
                    )
                return self._at(ALL, click.time)
        return None

    def _after_visitors(self, click: Click) -> TablePage | None:
        if (visit := TableVisit.to(self.visitor, self.key)) is None:
            return None
        place = visit.place
        match click.action, click.value:
            case "table/sit", _ if not visit.why_no_seat:
                typed = str(form_values(click).get("name", ""))
                try:
                    self._stepped(lambda table: table.seating(self.visitor.token, typed))
                except OhHellError as error:
                    return self._caught_up(typed=typed, error=str(error))
                return self._caught_up(typed=typed, error="")
            case "table/ask", int(other) if visit.may_ask and other in visit.table.owners.values():
                claim = Claim(click.seed, self.key, visit.table.seats[other], self.visitor.token)
                self.visitor.room.claims.put(claim)
                return self._caught_up()
            case "table/unseat", int(other) if visit.may_unseat(other):
                return self._stepped(lambda table: table.vacating(other).with_stand_in(other))
            case "table/hints", _ if place is not None:
                wanted = not visit.table.seats[place].wants_hints
                return self._stepped(lambda table: table.with_hints(place, wanted))
        # The seat may have gone to another browser since this page last heard.
        return self._after_players(self.seat, click) if self.seat and place is not None else None

    def _after_players(self, seat: OwnSeat, click: Click) -> TablePage | None:
        place = seat.place
        match click.action:
            case "bid" | "play":
                choice = choice_in(click)
                return self._stepped(lambda table: table.choosing(place, choice))
            case "table/ready":
                return self._stepped(lambda table: table.readied(place))
            case "table/again" if seat.table.is_over and not set_of(self.key):
                tables, time = self.visitor.room.tables, click.time
                return self._at(tables.again(self.key, self.visitor.token, time, click.seed), time)
            case "table/return":
                return self._stepped(lambda table: table.taken_back(place))
            case "review" if isinstance(click.value, list) and click.value[1:] == [place]:
                return self._reviewing(click.value[0])
            case action if action in OWN_ACTIONS and (action != "hint" or seat.table.has_hints):
                return None if (then := seat.after(click)) is seat else replace(self, seat=then)
        return None

    def _with_search(self, click: Click) -> TablePage:
        """Have a finished round searched for this learner's mistakes, unless a bot took part."""
        seat, record = self.seat, self.store.record
        if not (seat and seat.game.now.is_over):
            return self
        searched = (seat.game.seed, seat.game.index)
        if searched == self.searched or seat.game.index in seat.table.seats[seat.place].helped_in:
            return self
        find = partial(misses, seat.state, record, click)
        self.visitor.room.mistakes.search(self.visitor.learner(self.store), find)
        return replace(self, searched=searched)
