"""The page for playing: start, keep, download, open and review games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..._engine.errors import OhHellError, placed
from ..._engine.game import GameSoFar
from ..._engine.rules import Rules, rules_as_text, rules_from_text
from ..._progress.course import background_of, short_game
from ..._progress.record import game_file
from ..._progress.store.kept import EVERYONE, GAME, Kept
from ..._progress.store.store import Store
from ..._puzzles.formats.text_files import decode, shown
from ..._scene.activity import Close, Download, Keep, Next, Show, Step, Write, as_step, passed
from ..._scene.blocks import Block, Button, Cell, Tile, go_button, paragraph, side_roads, upload
from ..._scene.form import Form
from ..._scene.scene import Click, Scene, Signal, Status, uploaded_files
from ..._text.words import listed, one_line
from ..kept_list import ask_to_delete, asked_to_delete, kept_list
from . import setup_form as setup
from .players import Player, checked, named
from .rules_summary import rules_in_words
from .saved import MAX_BYTES, RULES, HouseRules, house_rules, read_game, set_to_keep, write_game
from .sitting import Sitting
from .table import GameTable

_TITLE = "Play a game"
_DOWNLOAD: Button = {"label": "Download this game", "action": "game/download"}
_PAST = go_button("Past games and their reports", page="games")
_GONE: Status = {
    "tone": "hint",
    "headline": "That game is not here.",
    "text": "It has been deleted, or it belongs to another profile or another browser.",
}


@dataclass(frozen=True, slots=True)
class GamePage:
    """The menu, or one game. In a notebook, begin with `GamePage.start`."""

    store: Store
    kind: str | None = GAME
    """That of its kept games. None for a lesson's single round, which has no menu."""
    is_served: bool = False
    """Whether this is a page of the dashboard, whose address says which game to show."""
    opening: GameTable | None = None
    """The game that a notebook's cell asks for, until it has one that is kept."""
    sitting: Sitting | None = None
    """The game on the table. With none, the menu is on show."""
    kept: Kept | None = None
    """The version that it was last read from or saved as. Alone, one that would not open."""
    form: Form | None = None
    """Until something is typed, it follows the rules that were last played."""
    linked: Rules | None = None
    notice: Status | None = None
    has_clicked: bool = False
    """Until then, a cell takes up its last game, and a page waits to be told its address."""

    @classmethod
    def start(cls, store: Store, table: GameTable | None = None, kind: str | None = GAME) -> Self:
        """Open on the menu, or on a game that is ready. A kept one comes first."""
        if kind:
            store.kept.kinds.update((kind, RULES))
        sitting = Sitting(table) if table else None
        return cls(store, kind, opening=table, sitting=sitting)._caught_up()

    def after(self, click: Click) -> Next[GamePage]:
        if click.action == Signal.OPEN and isinstance(click.value, dict):
            return replace(self, has_clicked=True)._at(click.value, click)
        page = self._caught_up()
        if click.action.startswith("app/"):
            # A review or a question is void once what it is about may have changed.
            is_void = page is not self or (click.action == Signal.KEPT and not self.sitting)
            return Step(page, Close()) if is_void else self
        if page is not self:
            return page
        if click.action == "game/download" and (text := self._text()):
            return Step(self, Download(game_file("game.json"), text, "application/json"))
        step = self._after_table(self.sitting, click) if self.sitting else self._after_menu(click)
        if as_step(step).state is self:
            return self
        return as_step(step).then(lambda page: replace(page, has_clicked=True))

    def scene(self) -> Scene:
        scene = self._table(self.sitting) if self.sitting else self._menu()
        address = {"game": self.kept.id} if self.kept else {"start": "menu"}
        if self.linked and not self.sitting:
            address = {"rules": rules_as_text(self.linked)}
        if self.kind and (self.has_clicked or not self.is_served):
            scene["address"] = address
        return scene

    @property
    def _games(self) -> list[Kept]:
        return self.store.own(self.kind) if self.kind else []

    @property
    def _form(self) -> Form:
        if self.form:
            return self.form
        if self.opening:
            return _form_for(self.opening.game.rules, self.opening.seats)
        last = (_form_for(each.rules, each.players) for each in house_rules(self.store))
        return next(last, None) or _form_for(setup.USUAL_RULES, ())

    def _caught_up(self) -> Self:
        """Follow what another tab has done to the game, so that no move is made on an old one."""
        if not self.kept:
            is_waiting = not (self.is_served or self.has_clicked)
            return self._opened(self._games[0]) if is_waiting and self._games else self
        latest = self.store.kept.get(self.kept.key) or self.kept
        if latest.text and latest.owner in (EVERYONE, self.store.profile.id):
            return self if latest == self.kept else self._opened(latest)
        page = self._at_menu(form=None, linked=None)
        page = page if self.is_served else self.start(self.store, self.opening, self.kind)
        return replace(page, notice=None if latest.text else _GONE)

    def _at(self, address: Mapping[str, str], click: Click) -> Next[GamePage]:
        if "rules" in address:
            with placed("The rules in this link"):
                rules = rules_from_text(address["rules"])
            form = _form_for(rules, setup.players_of(self._form.typed))
            return self._at_menu(form=form, linked=rules)
        if address.get("start") == "quick":
            return self._new(setup.USUAL_RULES, setup.USUAL_PLAYERS, click)
        if address.get("start") == "short":
            you, bot, *_ = setup.USUAL_PLAYERS
            bots = [bot] * (background_of(self.store.record).players - 1)
            return self._new(Rules(hand_sizes=short_game(len(bots) + 1)), [you, *bots], click)
        if "game" not in address:
            games = [] if "start" in address else self._games[:1]
            is_under_way = games and not games[0].about.get("is_over")
            return self._opened(games[0]) if is_under_way else self._at_menu()
        kept = next((each for each in self._games if each.id == address["game"]), None)
        if kept is None:
            return self._at_menu(notice=_GONE)
        page = self._opened(kept)
        number, _, place = address.get("review", "").partition("-")
        if page.sitting and number.isdecimal() and place.isdecimal() and len(number + place) < 9:
            return page._reviewing(page.sitting, [int(number) - 1, int(place) - 1])
        return page

    def _after_table(self, sitting: Sitting, click: Click) -> Next[GamePage]:
        game = sitting.game
        match click.action:
            case "menu" if self.kind:
                return self._at_menu()
            case "again" if game.is_over:
                cards = None if game.is_whole else game.now.cards
                return self._new(game.rules, sitting.table.seats, click, cards)
            case "review":
                return self._reviewing(sitting, click.value)
        if (table := sitting.moved(sitting.table, click)) is sitting.table:
            step = passed(self, "sitting", click)
        else:
            step = sitting.following(table).then(lambda now: self._saved(now, self.kept, click))
        now = step.state.sitting
        entries = now.to_keep(self.store.record, click) if now and now is not sitting else ()
        return step.then(lambda page: Step(page, Write(entries))) if entries else step

    def _after_menu(self, click: Click) -> Next[GamePage]:
        sets = house_rules(self.store)
        house = next((each for each in sets if each.kept.key == click.value), None)
        if doomed := asked_to_delete(click, self._games):
            asking = ask_to_delete(doomed, _TITLE, "this game", _standing(doomed))
            return Step(self._at_menu(), asking)
        if doomed := asked_to_delete(click, (each.kept for each in sets)):
            text = "Games that were played by them stay."
            return Step(self._at_menu(), ask_to_delete(doomed, _TITLE, "these rules", text))
        match click.action:
            case "resume" if games := [each for each in self._games if each.key == click.value]:
                return self._opened(games[0])
            case "quick":
                return self._new(setup.USUAL_RULES, setup.USUAL_PLAYERS, click)
            case "house" if house:
                form = _form_for(house.rules, house.players).holding(title=house.name)
                return self._started(form, click)
            case "linked" if self.linked:
                form = _form_for(self.linked, setup.players_of(self._form.typed))
                return self._started(form, click)
            case "load" if house:
                return replace(self, form=_form_for(house.rules, house.players), notice=None)
            case "change":
                return replace(self, form=setup.refilled(self._form, click), notice=None)
            case "start" | "keep":
                return self._started(setup.refilled(self._form, click), click)
            case "upload":
                return self._uploaded(click)
        return self

    def _started(self, form: Form, click: Click) -> Next[GamePage]:
        players, name = setup.players_of(form.typed), form["title"]
        try:
            rules = setup.rules_of(form.typed)
            checked(named(players))
        except OhHellError as error:
            return replace(self, form=form.refusing(error), notice=None)
        house = set_to_keep(self.store, name, rules, players, click)
        if click.action == "keep":
            return Step(replace(self, form=form, notice=None), Keep(house))
        step = replace(self, form=None, linked=None)._new(rules, players, click)
        if setup.is_usual(form.typed) and not name.strip():
            return step
        return step.then(lambda page: Step(page, Keep(house)))

    def _uploaded(self, click: Click) -> Next[GamePage]:
        name, data = uploaded_files(click, MAX_BYTES)[0]
        table = GameTable.on_one_device(*read_game(decode(data, shown(name)), shown(name)))
        page = self._saved(Sitting(table), None, click)
        twins = (self._opened(each) for each in self._games if str(table.game.seed) in each.text)
        return next((twin for twin in twins if twin._text() == page.state._text()), page)

    def _at_menu(self, **changes: Any) -> Self:
        return replace(replace(self, sitting=None, kept=None, notice=None), **changes)

    def _new(
        self, rules: Rules, players: Sequence[Player], click: Click, cards: int | None = None
    ) -> Step[GamePage]:
        game = GameSoFar.start(rules, len(players), click.seed, cards)
        return self._saved(Sitting(GameTable.on_one_device(game, named(players))), None, click)

    def _saved(self, sitting: Sitting, before: Kept | None, click: Click) -> Step[GamePage]:
        """Put a game on the table, and keep it as the next version of `before`, or as a new one."""
        game, seats = sitting.game, sitting.table.seats
        if not self.kind:
            return Step(replace(self, sitting=sitting))
        scores = (f"{seat.name} {total}" for seat, total in zip(seats, game.totals(), strict=True))
        stage = "Final score" if game.is_over else f"Round {game.index + 1} of {len(game.schedule)}"
        about: dict[str, object] = {"standing": f"{stage}: {listed(scores)}."}
        about["is_over"] = game.is_over
        if sitting.table.is_sealing:  # A game's file holds no secret bid.
            about["sealed_bids"] = [seat.sealed_bid for seat in seats]
        kept = (before or self.store.kept.new(self.kind, click.seed)).next(
            click.time, text=write_game(game, seats), owner=self.store.profile.id, about=about
        )
        return Step(replace(self, sitting=sitting, kept=kept, notice=None), Keep(kept))

    def _opened(self, kept: Kept) -> Self:
        try:
            table = GameTable.on_one_device(*read_game(kept.text, "The game kept in this browser"))
            for place, bid in enumerate(kept.about.get("sealed_bids", ())):
                table = table if bid is None else table.choosing(place, bid)
        except OhHellError as error:
            notice = {"tone": "bad", "headline": "That game would not open.", "text": str(error)}
            return self._at_menu(kept=kept, notice=notice)
        return replace(self, sitting=Sitting(table), kept=kept, notice=None)

    def _reviewing(self, sitting: Sitting, which: Any) -> Next[GamePage]:
        if not (review := sitting.review(which)):
            return self
        address = {"review": "-".join(str(number + 1) for number in which[:2])} if self.kind else {}
        page = replace(self, sitting=sitting.put_down())
        return Step(page, Show(replace(review, address=address)))

    def _text(self) -> str:
        if self.sitting and self.kind:
            return write_game(self.sitting.game, self.sitting.table.seats)
        return self.kept.text if self.kept else ""

    def _table(self, sitting: Sitting) -> Scene:
        scene = sitting.scene()
        if sitting.game.is_over:
            label = "Play again" if sitting.game.is_whole else "Deal again"
            again: Button = {"label": label, "action": "again", "primary": True}
            if self.is_served and sitting.game.rules.hand_sizes == short_game(sitting.game.players):
                again = go_button("Back to Today", page="today") | {"primary": True}
            scene["buttons"], scene["is_spent"] = [again, *scene["buttons"]], True
            scene["blocks"][:0] = sitting.report(self.store.record)
        more: list[Block] = [paragraph(rules_in_words(sitting.game.rules, sitting.game.players))]
        scene["blocks"].append({"kind": "fold", "label": "The rules at this table", "blocks": more})
        if self.kind:
            buttons: list[Button] = [{"label": "New or saved game", "action": "menu"}, _DOWNLOAD]
            scene["blocks"] += side_roads("This game", buttons)
        return scene

    def _menu(self) -> Scene:
        games, sets, form = self._games, house_rules(self.store), self._form
        start: Button = {"label": "Start this game", "action": "start", "primary": True}
        rules, players = setup.sound_rules(form.typed), setup.players_of(form.typed)
        in_form = next((s for s in sets if s.rules == rules and s.players in ((), players)), None)
        scene: Scene = {
            "title": _TITLE,
            "outcome": "playing",
            "blocks": [
                _play_now(games, sets, self.linked, len(players)),
                *(side_roads("Looking back", [_PAST]) if self.is_served else []),
                *_all_kept(games, sets, in_form),
                form.block(start, _keeping(form, in_form), on_change="change", enter=""),
                *([_sharing(rules)] if rules and self.is_served else []),
                upload("Open a saved game", "upload", ".json,.txt,application/json", MAX_BYTES),
            ],
        }
        if self.notice:
            scene["status"], scene["buttons"] = self.notice, [_DOWNLOAD] if self.kept else []
        return scene


def _form_for(rules: Rules, players: Sequence[Player]) -> Form:
    title, players = "Set up your own game", players or setup.USUAL_PLAYERS
    return setup.setup_form(title, setup.one_device_fields, rules, players)


def _keeping(form: Form, in_form: HouseRules | None) -> Button:
    """For a family that plays with real cards, and wants no game here."""
    is_kept = in_form is not None and one_line(form["title"]) in ("", in_form.name)
    label = "These rules are kept" if is_kept else "Keep them for later"
    return {"label": label, "action": "keep", "enabled": not is_kept}


def _sharing(rules: Rules) -> Block:
    text = rules_as_text(rules)
    address = {"page": "game", "rules": text}
    link: Block = {"kind": "link", "label": "Link to these rules", "address": address}
    advice = go_button("Advice on a hand, under these rules", page="kitchen", rules=text)
    at_home: Block = {"kind": "choices", "label": "At your own table", "buttons": [advice]}
    return {"kind": "fold", "label": "Share these rules", "blocks": [link, at_home]}


def _standing(game: Kept) -> str:
    """How far a kept game has come."""
    return str(game.about.get("standing", "A game from an earlier visit."))


def _play_now(
    games: Sequence[Kept], sets: Sequence[HouseRules], linked: Rules | None, players: int
) -> Block:
    """A tile for the last game, for each set of rules, and for a quick game."""
    tiles: list[Tile] = []
    is_under_way = bool(games and not games[0].about.get("is_over"))
    if games:
        label = "Continue your game" if is_under_way else "See your last game"
        tiles.append(Tile(label=label, text=_standing(games[0]), primary=is_under_way))
        tiles[0] |= {"action": "resume", "value": games[0].key}
    if linked:
        label = "Play by the rules in this link"
        tiles.append(Tile(label=label, text=rules_in_words(linked, players), action="linked"))
    for each in sets:
        count = len(each.players or setup.USUAL_PLAYERS)
        text = f"{_who(each)} {rules_in_words(each.rules, count)}".strip()
        label = f"Play by {each.name}"
        tiles.append({"label": label, "text": text, "action": "house", "value": each.kept.key})
    quick: Tile = {
        "label": "Quick game",
        "text": "About ten minutes against three bots: 1 card up to 7, and down again.",
        "action": "quick",
        "cards": ["AS", "7H", "2C"],
        "primary": not is_under_way,
    }
    return {"kind": "tiles", "label": "Play now", "tiles": [*tiles, quick]}


def _all_kept(
    games: Sequence[Kept], sets: Sequence[HouseRules], in_form: HouseRules | None
) -> list[Block]:
    """Each game and each set of rules, to use or to delete."""
    game_rows = [
        (game, Cell(text=_standing(game)), Cell(text="Open", action="resume", value=game.key))
        for game in games
    ]
    set_rows = [
        (
            each.kept,
            Cell(text=each.name[0].upper() + each.name[1:], note=_who(each)),
            Cell(text="In the form")
            if each is in_form
            else Cell(text="Fill in the form", action="load", value=each.kept.key),
        )
        for each in sets
    ]
    return [*kept_list("Your games", game_rows), *kept_list("Your sets of rules", set_rows)]


def _who(house: HouseRules) -> str:
    return f"{listed(player.name for player in named(house.players))}." if house.players else ""
