"""The page of a room's tables: it turns clicks into steps of a shared table, and follows it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..._activities.game.saved import house_rules
from ..._activities.game.setup_form import USUAL_RULES, refilled
from ..._activities.game.sitting import Sitting
from ..._activities.review import RoundReview
from ..._engine.errors import OhHellError
from ..._engine.notation import parse_number
from ..._progress.store.store import Store
from ..._room.room import TableVisit, Visitor
from ..._room.tables import Claim, RoomTable, set_of
from ..._scene.activity import AreYouSure, Close, Next, Show, Step, Write, as_step, passed
from ..._scene.form import Field, Form
from ..._scene.scene import Click, Scene, Signal
from . import screens
from .screens import ALL

_AGREED = Click("table/close", ())
"""The answer to the question. No click from the page holds a tuple."""


@dataclass(frozen=True, slots=True)
class TablePage:
    """The list, a set of tables, or one table as it stood at the last click or news."""

    visitor: Visitor
    store: Store
    new_table: Form
    key: str = ""
    """Empty until the page is opened."""
    time: float = 0.0
    visit: TableVisit | None = None
    sitting: Sitting | None = None
    joining: Form | None = None
    """Until it has been sent, it offers the profile's name."""
    older: int = 0
    """How many times the list has been asked for earlier tables."""

    @classmethod
    def start(cls, visitor: Visitor, store: Store) -> TablePage:
        """A new table has the house rules that were last played in this browser, if any."""
        rules = next((each.rules for each in house_rules(store)), USUAL_RULES)
        return cls(visitor, store, screens.table_form(rules))

    def after(self, click: Click) -> Next[TablePage]:
        return as_step(self._after(click)).then(lambda page: page._keeping(click))

    def scene(self) -> Scene:
        room = self.visitor.room
        topics = self.visit.topics if self.visit else [room.tables.topic]
        topics += [room.claims.topic]
        tables = [each.table for each in self._visits()]
        is_over = any(table.is_over for table in tables) and all(
            table.is_over for table in tables if table.people
        )
        is_spent = self.key != ALL and (is_over or not tables)
        scene = screens.with_requests(self._screen(), self.visitor)
        address = {"table": self.key} if self.key else {}
        return {**scene, "address": address, "follows": topics, "is_spent": is_spent}

    @property
    def _join_form(self) -> Form:
        name = Field("name", "Your name", self.store.record.profile)
        return self.joining or Form("Join", (name,))

    def _screen(self) -> Scene:
        visit = self.visit
        if self.key == ALL:
            return screens.table_list(self.visitor, self.new_table, self.time, self.older)
        if visit is None:
            tables = self.visitor.room.tables.in_set(self.key)
            return (
                screens.table_set(self.visitor, self.key, tables) if tables else screens.missing()
            )
        if self.sitting:
            return screens.seated(visit, self.sitting, self.sitting.report(self.store.record))
        if visit.table.is_started:
            return screens.outside(visit)
        return screens.lobby(visit, self._join_form)

    def _at(self, key: str, time: float) -> Step[TablePage]:
        return TablePage(self.visitor, self.store, self.new_table, key, time)._caught_up()

    def _caught_up(self) -> Step[TablePage]:
        visit, was = TableVisit.to(self.visitor, self.key), self.sitting
        if not (visit and visit.table.is_started and visit.place is not None):
            return Step(replace(self, visit=visit, sitting=None))
        sitting = replace(was or Sitting(visit.table, self.visitor.token), away=visit.away)
        step = sitting.following(visit.table)
        return step.then(lambda sitting: replace(self, visit=visit, sitting=sitting))

    def _stepped(self, how: Callable[[RoomTable], RoomTable]) -> Step[TablePage]:
        self.visitor.room.tables.step(self.key, how)
        return self._caught_up()

    def _visits(self) -> list[TableVisit]:
        """To this table, or to each one of this set."""
        keys = self.visitor.room.tables.in_set(self.key) or [self.key]
        return [visit for key in keys if (visit := TableVisit.to(self.visitor, key))]

    def _own_visits(self) -> list[TableVisit]:
        """Those in which the visitor has a share to give up."""
        visits = self._visits()
        return [at for at in visits if at.is_host or (self.sitting and at.place is not None)]

    def _reviewing(self, index: Any, step: Any = 0) -> Next[TablePage]:
        sitting = self.sitting
        if not (sitting and (review := sitting.review([index, *sitting.own, step]))):
            return self
        review = replace(review, address={"review": str(index + 1)})
        return Step(self, Show(_OwnReview(self.visitor, self.key, index, review)))

    def _after(self, click: Click) -> Next[TablePage]:
        tables = self.visitor.room.tables
        match click.action:
            case Signal.OPEN:
                number = parse_number(click.value.get("review", 0), "a round's number")
                step = self._at(click.value.get("table", ALL), click.time)
                return step.then(lambda page: page._reviewing(number - 1))
            case Signal.NEWS:
                step = self._caught_up()
                is_unseated = self.sitting and not step.state.sitting  # A review goes with it.
                return Step(step.state, Close()) if is_unseated else step
            case "table/change" | "table/open" if self.key == ALL:
                page = replace(self, new_table=refilled(self.new_table, click))
                if click.action == "table/change" or page.new_table.errors:
                    return page
                return page._at(screens.opened(page.new_table, self.visitor, click), click.time)
            case "table/older":
                return replace(self, older=self.older + 1)
            case "table/start":
                for key in (visit.key for visit in self._visits() if visit.may_start):
                    tables.step(key, partial(RoomTable.started, is_late=tables.has_scores(key)))
                return self._caught_up()
            case "table/ask_to_close" if own := self._own_visits():
                is_host = any(each.is_host and not each.table.is_closed for each in own)
                return Step(self, Show(_closing(is_host=is_host)))
            case "table/close" if click.value == _AGREED.value:
                deleted = partial(RoomTable.deleted_by, token=self.visitor.token)
                for each in self._own_visits():
                    tables.step(each.key, partial(deleted, is_host=each.is_host))
                return self._at(ALL, click.time)
        visit = TableVisit.to(self.visitor, self.key)
        return self._after_visitors(visit, click) if visit else self

    def _after_visitors(self, visit: TableVisit, click: Click) -> Next[TablePage]:
        place, token, sitting = visit.place, self.visitor.token, self.sitting
        match click.action, click.value:
            case "table/sit", _ if not visit.why_no_seat:
                form = self._join_form.filled(click)
                try:
                    page = replace(self, joining=form)
                    return page._stepped(lambda table: table.seating(token, form["name"]))
                except OhHellError as error:
                    return replace(self, joining=form.refusing(error))._caught_up()
            case "table/ask", int(other) if visit.may_ask and other in visit.table.owners.values():
                claim = Claim(click.seed, self.key, visit.table.seats[other], token)
                self.visitor.room.claims.put(claim)
                return self._caught_up()
            case "table/unseat", int(other) if visit.may_unseat(other):
                return self._stepped(lambda table: table.vacating(other).with_stand_in(other))
            case "table/hints", _ if place is not None:
                wanted = not visit.table.seats[place].wants_hints
                return self._stepped(lambda table: table.with_seat(place, wants_hints=wanted))
        # The seat may have gone to another browser since this page last heard.
        if not sitting or place is None:
            return self
        match click.action, click.value:
            case "bid" | "play" | "deal", _:
                return self._stepped(lambda table: sitting.moved(table, click))
            case "table/again", _ if sitting.game.is_over and not set_of(self.key):
                key = self.visitor.room.tables.again(self.key, token, click.time, click.seed)
                return self._at(key, click.time)
            case "table/return", _:
                return self._stepped(lambda table: table.taken_back(place))
            case "review", [index, whose, *step] if whose == place:
                return self._reviewing(index, *step[:1])
        return passed(self, "sitting", click)

    def _keeping(self, click: Click) -> Next[TablePage]:
        if not self.sitting or click.action in (Signal.REFRESH, Signal.KEPT):
            return self  # Their effects are not performed.
        entries = self.sitting.to_keep(self.store.record, click)
        return Step(self, Write(entries)) if entries else self


@dataclass(frozen=True, slots=True)
class _OwnReview:
    """A player's review of one round, with word of the table that goes on underneath."""

    visitor: Visitor
    key: str
    index: int
    review: RoundReview

    def after(self, click: Click) -> Next[_OwnReview]:
        return passed(self, "review", click)

    def scene(self) -> Scene:
        scene = self.review.scene()
        if visit := TableVisit.to(self.visitor, self.key):
            scene["ask"] = screens.review_notes(visit, self.index)
            scene["is_spent"] = visit.table.is_over
        return screens.with_requests(scene, self.visitor)


def _closing(*, is_host: bool) -> AreYouSure:
    verb = "close" if is_host else "delete"
    text = (
        "It leaves your list, with any score pad and reviews of yours. The others who played "
        "keep theirs, and can play on, until each deletes it too."
    )
    if is_host:
        text += " A table that has not started goes at once."
    question, yes = f"{verb.title()} it for good?", f"Yes, {verb} it"
    return AreYouSure("Play with friends", question, text, (Close(_AGREED),), yes, "No, go back")
