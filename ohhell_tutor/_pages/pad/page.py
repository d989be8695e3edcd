"""The score pad's screens: the menu, a round with its keys, the players, and the result."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from ..._activities.game.rules_summary import rules_in_words
from ..._activities.game.saved import house_rules
from ..._activities.kept_list import ask_to_delete, asked_to_delete, kept_list
from ..._engine.errors import OhHellError
from ..._engine.rules import as_words
from ..._progress.record import game_file
from ..._progress.store.kept import PAD, Kept
from ..._progress.store.store import Store
from ..._scene.activity import Close, Download, Keep, Next, Show, Step
from ..._scene.blocks import (
    GO,
    Block,
    Button,
    Cell,
    choices,
    fold,
    go_button,
    paragraph,
    quiet_note,
    side_roads,
)
from ..._scene.form import Form
from ..._scene.scene import Click, Scene, Signal, Status
from ..._text.words import ORDINALS, counted, listed
from . import sheet
from .evening import FILE, TRUMPS, Box, Evening, read_evening
from .forms import OwnRules, evening_in, joining_form, renaming_form, starting_form

_TITLE, _MENU, _PLAYERS = "Score pad", "menu", "players"
_SOURCE = "The evening kept in this browser"
_GONE = "It has been deleted, or it belongs to another profile or another browser."
_TO_MENU = go_button("New or past evening", page="pad", step=_MENU)
_CSV = Button(label="Download CSV", action="csv")


@dataclass(frozen=True, slots=True)
class PadPage:
    """The evening is always read from the store, so no tab writes on an old one."""

    store: Store
    id: str = ""
    """The evening's. Without one, the menu is on show."""
    step: str = ""
    """The menu, the players, or a round's number. When empty, whatever the evening waits for."""
    chosen: Box | None = None
    """The box that the keys write in, if it is not the next empty one."""
    form: Form | None = None
    """The one on show, once something has been typed in it."""

    def after(self, click: Click) -> Next[PadPage]:
        if click.action == Signal.OPEN:
            return self._at(click.value)
        if click.action == Signal.KEPT:  # A round or a question may no longer be what it was.
            return Step(replace(self, chosen=None), Close())
        if click.action in tuple(Signal):
            return self
        evening = self._read(self._kept)
        if not isinstance(evening, Evening):
            return self._after_menu(click)
        match click.action, click.value:
            case "csv", _:
                name = game_file("score-pad.csv")
                return Step(self, Download(name, sheet.as_csv(evening), "text/csv"))
            case "end", bool(is_ended) if not evening.rounds[-1].is_scored:
                return self._saved(replace(evening, is_ended=is_ended), click)
        if self.step == _PLAYERS:
            return self._after_players(evening, click)
        index = self._shown(evening)
        return self if index is None else self._after_round(evening, index, click)

    def scene(self) -> Scene:
        evening = self._read(self._kept)
        if not isinstance(evening, Evening):
            scene = self._menu(evening)
        elif self.step == _PLAYERS:
            scene = self._players(evening)
        else:
            index = self._shown(evening)
            scene = self._result(evening) if index is None else self._round(evening, index)
        address = {"evening": self.id, "step": self.step}
        return {**scene, "address": {key: text for key, text in address.items() if text}}

    @property
    def _kept(self) -> Kept | None:
        return next((each for each in self.store.own(PAD) if each.id == self.id), None)

    @staticmethod
    def _read(kept: Kept | None) -> Evening | str:
        """The evening, or why there is none."""
        try:
            return read_evening(kept.text, _SOURCE) if kept else _GONE
        except OhHellError as error:
            return str(error)

    @property
    def _starting(self) -> Form:
        last = self._read(next(iter(self.store.own(PAD)), None))
        fresh = starting_form(house_rules(self.store), last if isinstance(last, Evening) else None)
        return replace(self.form, layout=fresh.layout) if self.form else fresh

    def _at(self, address: Mapping[str, str]) -> PadPage:
        id, step = address.get("evening", ""), address.get("step", "")
        if not (id or step):
            under_way = (
                each.id for each in self.store.own(PAD)[:1] if not each.about.get("is_over")
            )
            id = next(under_way, "")
        return PadPage(self.store, id, step if id else _MENU)

    def _shown(self, evening: Evening) -> int | None:
        """The round on show. None is the result."""
        numbers = [str(number + 1) for number in range(len(evening.rounds) - evening.is_ended)]
        return numbers.index(self.step) if self.step in numbers else evening.waiting

    def _box(self, evening: Evening, index: int) -> Box | None:
        now = evening.rounds[index]
        return self.chosen if self.chosen in now.boxes else now.next_box

    def _saved(self, evening: Evening, click: Click, step: str = "") -> Step[PadPage]:
        """Keep it as the next version of the one on show, or as a new one."""
        is_over = evening.waiting is None
        stage = "" if is_over else f"Round {len(evening.rounds)} of {len(evening.plan)}. "
        who = sheet.leaders(evening, "win" if is_over else "lead") or f"{listed(evening.present)}."
        about = {"standing": f"{evening.day}: {stage}{who}", "is_over": is_over}
        before = self._kept or self.store.kept.new(PAD, click.seed)
        text, owner = FILE.write(evening), self.store.profile.id
        kept = before.next(click.time, text=text, owner=owner, about=about)
        return Step(PadPage(self.store, kept.id, step), Keep(kept))

    def _after_menu(self, click: Click) -> Next[PadPage]:
        if doomed := asked_to_delete(click, self.store.own(PAD)):
            asking = ask_to_delete(doomed, _TITLE, "this evening", _standing(doomed))
            return Step(replace(self, id="", step=_MENU), asking)
        if click.action == "raw" and (kept := self._kept):
            return Step(self, Download(game_file("score-pad.json"), kept.text, "application/json"))
        if click.action not in ("change", "start", "rules"):
            return self
        form = self._starting.filled(click)
        if click.action == "rules":
            return Step(replace(self, form=form), Show(OwnRules.start(self.store, form)))
        if click.action == "start":
            try:  # An evening that would not open is left as it is.
                return PadPage(self.store)._saved(evening_in(form, click.time), click)
            except OhHellError as error:
                form = form.refusing(error)
        return replace(self, form=form)

    def _after_round(self, evening: Evening, index: int, click: Click) -> Next[PadPage]:
        now, box = evening.rounds[index], self._box(evening, index)
        step = str(index + 1) if now.is_scored or index < len(evening.rounds) - 1 else ""
        match click.action, click.value:
            case "choose", [part, seat] if (part, seat) in now.boxes:
                return replace(self, chosen=now.boxes[now.boxes.index(Box(part, seat))])
            case "write", number if box and number in _numbers(evening, index, box):
                return self._saved(evening.written(index, box, int(number)), click, step)
            case "trump", trump if trump in TRUMPS:
                saved = self._saved(evening.with_trump(index, trump), click, self.step)
                return saved.then(lambda page: replace(page, chosen=self.chosen))
            case "undo", _ if not step:
                return self._saved(evening.undone(), click)
        return self

    def _after_players(self, evening: Evening, click: Click) -> Next[PadPage]:
        match click.action, click.value:
            case "deals", name if name in evening.present:
                return self._saved(evening.dealt_by(name), click)
            case "leaves" | "returns", str(name):
                moved = evening.moved(name, is_away=click.action == "leaves")
                return self._saved(moved, click, _PLAYERS)
            case "join" | "rename", _:
                joins = click.action == "join"
                form = (joining_form if joins else renaming_form)(evening).filled(click)
                try:
                    changed = (evening.joined if joins else evening.renamed)(**form.values())
                    return self._saved(changed, click)
                except OhHellError as error:
                    return replace(self, form=form.refusing(error))
        return self

    def _menu(self, why: str) -> Scene:
        form, evenings = self._starting, self.store.own(PAD)
        start = Button(label="Start", action="start", primary=True)
        own = Button(label="Our own rules", action="rules")
        blocks: list[Block] = [form.block(start, own, on_change="change")]
        with suppress(OhHellError):
            new = evening_in(form, 0)
            blocks.append(quiet_note(rules_in_words(new.rules, len(new.present))))
        rows = []
        for each in evenings:
            way = Cell(text="Open", action=GO, value={"page": "pad", "evening": each.id})
            rows.append((each, Cell(text=_standing(each)), way))
        blocks += kept_list("Past evenings", rows)
        goal = "For an evening with real cards. It is saved in this browser after every tap."
        scene: Scene = {"title": _TITLE, "goal": goal, "blocks": blocks}
        if self.id:
            scene["status"] = Status(tone="bad", headline="That evening would not open.", text=why)
            scene["buttons"] = (
                [Button(label="Download it as it is", action="raw")] if self._kept else []
            )
        return scene

    def _round(self, evening: Evening, index: int) -> Scene:
        now, box = evening.rounds[index], self._box(evening, index)
        trump = f", {now.trump}" + (" are trump" if now.trump in TRUMPS[:-1] else "")
        ask = [sheet.round_grid(evening, index, box)]
        blocks = [*sheet.all_rounds(evening, self.id, index)]
        if not evening.set_trump(index):
            suits = [
                Button(
                    label=each.capitalize(), action="trump", value=each, pressed=each == now.trump
                )
                for each in TRUMPS
            ]
            if now.trump:
                blocks[:0] = fold("Change the trump", *choices("Trump", *suits))
            else:
                ask[:0] = choices("Trump", *suits)
        ways = [self._way("Change the players or dealer", _PLAYERS), _CSV, _TO_MENU]
        if not (evening.is_ended or evening.rounds[-1].is_scored):
            ways.insert(1, Button(label="End the evening", action="end", value=True))
        return {
            "subtitle": f"Round {index + 1} of {len(evening.plan)} · {now.dealer} deals",
            "title": counted(now.cards, "card") + (trump if now.trump else ""),
            "ask": ask,
            "blocks": blocks + side_roads("This evening", ways),
            "dock": self._keys(evening, index, box),
        }

    def _keys(self, evening: Evening, index: int, box: Box | None) -> list[Block]:
        """What is asked, the numbers to answer with, and the ways on. All are under the thumb."""
        now, first = evening.rounds[index], evening.rounds[0]
        ways = []
        if index == evening.waiting == len(evening.rounds) - 1:
            ways.append(
                Button(label="Undo", action="undo", enabled=index > 0 or not first.is_blank)
            )
        elif index != evening.waiting:
            ways.append(self._way("Done", "") | {"primary": True})
        if box is None:
            told = "This round adds up."
            if not now.is_scored:
                told = f"The tricks add up to {now.taken}, not {now.cards}."
            tip = "Tap a number to change it." + " Until then, the round is not scored." * (
                not now.is_scored
            )
            return [
                paragraph(f"{tip} {_hook(evening, index)}".strip(), told),
                *side_roads("Next", ways),
            ]
        name, allowed = now.seats[box.seat].name, _numbers(evening, index, box)
        asked = f"{name} bids" if box.part == "bid" else f"{name} took"
        keys = [
            Button(label=str(number), action="write", value=number, enabled=number in allowed)
            for number in range(now.cards + 1)
        ]
        check = go_button("Check my bid", **_advice_address(evening, index, box.seat, self.id))
        is_ready = all(each.bid is not None for each in now.seats[: box.seat])
        ways.append(check | {"enabled": is_ready})
        return [
            paragraph(_so_far(evening, index, box), asked),
            *choices(asked, *keys),
            *side_roads("Next", ways),
        ]

    def _players(self, evening: Evening) -> Scene:
        last, totals, rows = evening.rounds[-1], evening.running_totals()[-1], []
        for name, total in totals.items():
            deals, move = Cell(text=""), Cell(text="Comes back", action="returns", value=name)
            if name in evening.present:
                move = Cell(text="Leaves", action="leaves", value=name)
                deals = (
                    Cell(text="Make dealer", action="deals", value=name) if last.is_blank else deals
                )
            deals = Cell(text="dealer") if name == last.dealer else deals
            rows.append([Cell(text=name, note=str(total)), deals, move])
        first = len(evening.rounds) - last.is_blank
        goal = "The last round has begun, so there is no other to join or leave."
        if sizes := evening.sizes_after(first - 1):
            goal = f"Changes count from round {first + 1}, and whoever leaves keeps their total. "
            goal += f"Cards to come: {as_words(tuple(sizes))}."
        table: Block = {"kind": "grid", "label": "Clockwise", "head": [], "rows": rows}
        joining, renaming = (
            self.form if self.form and self.form.label == fresh.label else fresh
            for fresh in (joining_form(evening), renaming_form(evening))
        )
        blocks = [table, joining.block(Button(label="Join", action="join"))] if sizes else []
        return {
            "title": "Who is playing",
            "goal": goal,
            "buttons": [self._way("Back to the score pad", "") | {"primary": True}],
            "blocks": [*blocks, renaming.block(Button(label="Rename", action="rename"))],
        }

    def _result(self, evening: Evening) -> Scene:
        status, blocks = sheet.result(evening)
        more = [Button(label="Play on", action="end", value=False)] if evening.is_ended else []
        return {
            "title": "Final score",
            "subtitle": evening.day,
            "status": status,
            "buttons": [_TO_MENU | {"primary": True}, _CSV, *more],
            "blocks": [*blocks, *sheet.all_rounds(evening, self.id)],
            "is_spent": True,
        }

    def _way(self, label: str, step: str) -> Button:
        return go_button(label, page="pad", evening=self.id, **({"step": step} if step else {}))


def _standing(kept: Kept) -> str:
    return str(kept.about.get("standing", "An evening"))


def _numbers(evening: Evening, index: int, box: Box) -> list[int]:
    """Those that may go in a box. Once tricks are written, a bid is whatever was in fact said."""
    now = evening.rounds[index]
    is_hooked = box == ("bid", len(now.seats) - 1) and not now.taken
    barred = evening.barred(index) if is_hooked else []
    return [number for number in range(now.cards + 1) if number not in barred]


def _hook(evening: Evening, index: int) -> str:
    """The dealer's barred bids, while they have yet to bid or if they have made one of them."""
    dealer, barred = evening.rounds[index].seats[-1], evening.barred(index)
    if barred and dealer.bid in (None, *barred):
        return f"{dealer.name} deals, and may not bid {listed(barred, 'or')}."
    return ""


def _so_far(evening: Evening, index: int, box: Box) -> str:
    now, tricks = evening.rounds[index], counted(evening.rounds[index].cards, "trick")
    if box.part == "took":
        bid = now.seats[box.seat].bid
        told = "" if bid is None else f"Bid {bid}. "
        told += f"{now.taken} of {tricks} counted. The bids come to {sum(now.bids)}."
    elif now.is_blank and index:
        made = [each.name for each in evening.rounds[index - 1].seats if each.bid == each.took]
        told = f"Made it in round {index}: {listed(made) or 'nobody'}."
    else:
        told = f"Bids so far: {sum(now.bids)} of {tricks}."
    return f"{told}\n{_hook(evening, index)}".strip()


def _advice_address(evening: Evening, index: int, seat: int, id: str) -> dict[str, str]:
    """The advice page, with all that this seat knew when it bid, but for its hand."""
    now, totals = evening.rounds[index], evening.running_totals()[index]
    names, rules = [each.name for each in now.seats], evening.rules
    bids = now.bids[: seat + (now.seats[seat].bid is not None)]
    if rules.bidding == "simultaneous":
        bids = now.bids if len(now.bids) == len(names) else []
    most = rules.most_cards(len(names))
    typed = {
        "players": len(names),
        "seat": ORDINALS[seat],
        "bids": as_words(tuple(bids)),
        "cards": now.cards,
        "turned": now.trump,
        "totals": as_words(tuple(totals[name] for name in names)),
        "rounds_to_come": as_words(tuple(min(n, most) for n in evening.sizes_after(index))),
        "names": "\n".join(names[seat:] + names[:seat]),
        "evening": id,
    }
    return {
        "page": "kitchen",
        "rules": evening.rules_text,
        "typed": urlencode(typed),
        "show": "deck",
    }
