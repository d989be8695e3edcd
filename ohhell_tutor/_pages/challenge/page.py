"""Play a challenge once, compare it with the expert and with friends, and send it on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from ..._activities.game.sitting import Sitting
from ..._activities.game.table import HERE, GameTable, Seat
from ..._activities.review import RoundReview
from ..._coach.bots import steady_choice
from ..._engine.errors import OhHellError
from ..._engine.game import GameSoFar, lot
from ..._engine.heavy import heavy
from ..._engine.position import Position, moments_up_to
from ..._progress.practice import day_of
from ..._progress.record import read_name
from ..._progress.rounds import Played, round_entry, rounds_of
from ..._progress.store.kept import Kept
from ..._progress.store.store import Store
from ..._scene.activity import Keep, Next, Show, Step, Write
from ..._scene.blocks import Block, Button, Cell, Link, fold, go_button, quiet_note, side_roads
from ..._scene.form import Field, Form
from ..._scene.scene import Click, Scene, Signal, Status
from ..._text.words import YOU, counted, listed, seat_names, visible
from . import deals
from .deals import FILE, PLAYERS, SIZES, Challenge, Friend, dealt, from_link, replayed, written

_KIND, _TODAY = "challenge", "today"
_LAST = len(SIZES) - 1
# A club bot samples nothing, and of cards that only rounding parts it takes the first.
_SEATS = (Seat(YOU, token=HERE), *(Seat(name, "club") for name in seat_names(PLAYERS, 0)[1:]))
_PASTING = Form("Open a friend's link", (Field("link", "A friend's link", parse=from_link),))
_NAME = Field("name", "Your name, for the link", parse=lambda name: name and read_name(name))
_NAMING = Form("Send your play", (_NAME,))
_TERMS = "You get one go at each deal, with no hints. An exact bid scores 10 plus the bid."


@dataclass(frozen=True, slots=True)
class ChallengePage:
    """The play is always read from the store, so no tab can go back to an earlier moment."""

    store: Store
    name: str
    """The learner's, as typed for their link."""
    deals: tuple[str, ...] = ()
    is_today: bool = False
    reached: int = 0
    """The last deal that this tab has asked for."""
    pasting: Form = _PASTING

    def after(self, click: Click) -> Next[ChallengePage]:
        match click.action, click.value:
            case Signal.OPEN, dict(address):
                link = address.get("challenge", _TODAY)
                step = self._opening(_daily(click) if link == _TODAY else from_link(link), click)
                return step.then(lambda page: page._reviewing(address.get("review")))
            case "bid" | "play", _:
                return self._moved(click)
            case "deal", _ if self._sitting.game.is_over and self._index < _LAST:
                return replace(self, reached=self._index + 1)
            case "review", which:
                return self._reviewing(which)
            case "fresh", _:
                return self._opening(dealt(click.seed), click)
            case "name", _:
                (form := _NAMING.filled(click)).values()  # Refuses what no link could carry.
                return replace(self, name=form["name"])
            case "paste", _:
                form = self.pasting.filled(click)
                try:
                    return self._opening(form.values()["link"], click)
                except OhHellError as error:
                    return replace(self, pasting=form.refusing(error))
        return self

    def scene(self) -> Scene:
        if not self.deals:
            return {"title": "A challenge"}
        challenge, sitting, index = self._challenge, self._sitting, self._index
        scene, played = sitting.scene(), _finished(challenge)
        scene["subtitle"] = f"Deal {index + 1} of {len(SIZES)}: {scene['title']}"
        scene["title"] = "Today's challenge" if self.is_today else "A challenge"
        if sitting.game.is_over:
            review = Button(label="Review this deal", action="review", value=f"{index + 1}-1")
            onward = Button(label="Next deal", action="deal", primary=True)
            scene["buttons"], scene["blocks"] = [onward, review] if index < _LAST else [review], []
        terms = quiet_note(f"{_TERMS} Then see how {listed(_rivals(played))} did with your cards.")
        scene["blocks"] += _comparison(played) if played[YOU] else [terms]
        if len(played[YOU]) > _LAST:
            scene["goal"] = f"That was the last deal. {scene['status']['text']}"
            scene["status"], scene["is_spent"] = _result(played), True
            naming = _NAMING.holding(name=self.name).block(on_change="name", enter="")
            label = "Link to send, with your play" + (self.name and f" as {self.name}")
            scene["blocks"] += [naming, _link(label, challenge, Friend(self.name, challenge.own))]
        pasting = self.pasting.block({"label": "Open the link", "action": "paste"})
        alone = _link("Link to these deals alone", challenge)
        ways = [Button(label="Make a new challenge", action="fresh")]
        ways += [] if self.is_today else [go_button("Today's challenge", challenge=_TODAY)]
        scene["blocks"] += fold("Send these deals, or open a link", alone, pasting)
        scene["blocks"] += side_roads("Other deals", ways)
        if self._kept or not self.is_today:  # Until then, a bookmark would do for every day.
            scene["address"] = {"challenge": challenge.link()}
        return scene

    @property
    def _kept(self) -> Kept | None:
        id = Challenge(self.deals).id
        return next((each for each in self.store.own(_KIND) if each.about.get("id") == id), None)

    @property
    def _challenge(self) -> Challenge:
        kept, source = self._kept, "The challenge kept in this browser"
        return deals.read_challenge(kept.text, source) if kept else Challenge(self.deals)

    @property
    def _index(self) -> int:
        """The deal on the table. Another tab may have gone further."""
        return max([self.reached, *(n for n, own in enumerate(self._challenge.own) if own)])

    @property
    def _sitting(self) -> Sitting:
        index = self._index
        return Sitting(_table(replayed(self.deals[index], self._challenge.own[index]), index))

    def _opening(self, sent: Challenge, click: Click) -> Step[ChallengePage]:
        """Take in any new friend, and any deal that the record shows was played elsewhere."""
        page = ChallengePage(self.store, self.name, sent.deals, sent.deals == _daily(click).deals)
        before = challenge = page._challenge
        rounds = (each.played for each in rounds_of(self.store.record).games.get(sent.id, ()))
        ends = {moments_up_to(each.finished)[0]: each.finished for each in rounds if each}
        for index, (cards, own) in enumerate(zip(sent.deals, before.own, strict=True)):
            if (end := ends.get(replayed(cards, ""))) and not replayed(cards, own).is_over:
                challenge = _advanced(challenge, index, end)
        known = (*before.friends, Friend(_NAME.parse(self.name), challenge.own))
        friends = (*before.friends, *(each for each in sent.friends if each not in known))
        challenge = replace(challenge, friends=friends[-deals.MOST_FRIENDS :])
        page = replace(page, reached=min(len(_finished(challenge)[YOU]), _LAST))
        return Step(page) if challenge == before else Step(page, page._keep(challenge, click))

    def _moved(self, click: Click) -> Next[ChallengePage]:
        challenge, sitting, index = self._challenge, self._sitting, self._index
        if (table := sitting.moved(sitting.table, click)) is sitting.table:
            return self
        challenge = _advanced(challenge, index, table.game.now)
        ended = (each for each in _finished(challenge)[YOU] if each.number == index + 1)
        write = Write([round_entry(challenge.id, each, _KIND, click.time) for each in ended])
        return Step(self, self._keep(challenge, click), write, *sitting.following(table).effects)

    def _keep(self, challenge: Challenge, click: Click) -> Keep:
        """Two tabs that begin at once make the same key, so only one of them is kept."""
        owner, about = self.store.profile.id, {"id": challenge.id}
        before = self._kept or self.store.kept.new(_KIND, lot(owner, challenge.id) % 16**12)
        return Keep(before.next(click.time, text=FILE.write(challenge), owner=owner, about=about))

    def _reviewing(self, which: object) -> Next[ChallengePage]:
        """`which` is the comparison's row and column, from 1, such as "3-2"."""
        for column, own in enumerate(_finished(self._challenge).values(), start=1):
            for finished, seat, names, number in own:
                if which == (place := f"{number}-{column}"):
                    whose = f"This is {names[seat]}'s play, told as if it were yours."
                    review = RoundReview.start(finished, seat, names, whose if column > 1 else "")
                    return Step(self, Show(replace(review, address={"review": place})))
        return self


def _daily(click: Click) -> Challenge:
    return dealt(day_of(click.time).isoformat())


def _table(now: Position, index: int) -> GameTable:
    """A deal for its points alone, at the challenger's next turn. Their seat moves round."""
    return GameTable(game=GameSoFar.prepared(now, 0, index % PLAYERS), seats=_SEATS).played_on()


def _advanced(challenge: Challenge, index: int, now: Position) -> Challenge:
    """The expert keeps step, so a click waits for one choice, which is the same on every host."""
    cards, own, expert = challenge.deals[index], [*challenge.own], [*challenge.expert]
    table = _table(replayed(cards, expert[index]), index)
    while not table.game.is_over:
        view = table.game.now.view(index % PLAYERS)
        first, *others = view.legal_bids or view.legal_cards
        table = table.choosing(0, heavy(steady_choice, view) if others else first)
        if not now.is_over:
            break
    own[index], expert[index] = written(cards, now), written(cards, table.game.now)
    return replace(challenge, own=tuple(own), expert=tuple(expert))


def _finished(challenge: Challenge) -> dict[str, list[Played]]:
    """By name, the deals that the learner has played out. Nothing else of anyone's is shown."""
    goes = {YOU: challenge.own, "Expert": challenge.expert}
    for friend in challenge.friends:
        name, taken = friend.name or "A friend", {*map(visible, [*goes, *seat_names(PLAYERS, 0)])}
        spare = (f"{name} ({number})" if number > 1 else name for number in count(1))
        goes[next(each for each in spare if visible(each) not in taken)] = friend.choices
    played: dict[str, list[Played]] = {name: [] for name in goes}
    for index, cards in enumerate(challenge.deals):
        for name in goes if replayed(cards, challenge.own[index]).is_over else ():
            seat = index % PLAYERS
            names = tuple(name if each == YOU else each for each in seat_names(PLAYERS, seat))
            played[name].append(Played(replayed(cards, goes[name][index]), seat, names, index + 1))
    return played


def _rivals(played: Mapping[str, Sequence[Played]]) -> list[str]:
    return ["the expert", *list(played)[2:]]


def _total(rounds: Sequence[Played]) -> float:
    return sum(each.finished.scores[each.seat] for each in rounds)


def _comparison(played: Mapping[str, Sequence[Played]]) -> Iterator[Block]:
    rows = []
    for deal in zip(*played.values(), strict=True):
        row = [Cell(text=f"Deal {deal[0].number}", note=counted(deal[0].finished.cards, "card"))]
        for column, (end, seat, _, number) in enumerate(deal, start=1):
            bid, won = end.bids[seat], end.tricks_won[seat]
            cell = Cell(text=str(end.scores[seat]), action="review", value=f"{number}-{column}")
            cell["note"] = f"bid {bid}, took {won}"
            row.append({**cell, "mark": "good"} if bid == won else cell)
        rows.append(row)
    foot = [Cell(text=str(each)) for each in ("Total", *map(_total, played.values()))]
    label = "The same cards, in the same seat"
    yield {"kind": "grid", "label": label, "head": ["Deal", *played], "rows": rows, "foot": foot}
    yield quiet_note("Choose any score to review that play. Five deals leave much to luck.")


def _result(played: Mapping[str, Sequence[Played]]) -> Status:
    own, *others = map(_total, played.values())
    told = []
    for name, other in zip(_rivals(played), others, strict=True):
        gap = f"{abs(own - other)} {'ahead of' if own > other else 'behind'}"
        told.append(f"{'level with' if own == other else gap} {name}")
    headline, text = f"You scored {counted(own, 'point')}.", f"That is {listed(told)}."
    return {"tone": "good" if own >= max(others) else "plain", "headline": headline, "text": text}


def _link(label: str, challenge: Challenge, *sender: Friend) -> Link:
    address = {"page": "challenge", "challenge": challenge.link(*sender)}
    return Link(kind="link", label=label, address=address)
