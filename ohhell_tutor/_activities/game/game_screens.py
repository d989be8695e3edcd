"""The page for playing: start, keep, download, open and review games."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..._engine.errors import OhHellError, placed
from ..._engine.game import GameSoFar
from ..._engine.notation import parse_numbers
from ..._engine.rules import Rules
from ..._engine.rules_text import rules_as_text, rules_from_text
from ..._progress.profiles import game_file
from ..._progress.store.kept import EVERYONE, GAME, Kept
from ..._progress.store.store import Store
from ..._puzzles.formats.text_files import decode, shown
from ..._scene.activity import Activity, Close, Next, Step, as_step
from ..._scene.blocks import Block, Button, paragraph, text_field
from ..._scene.clicks import Click, Signal, form_values, uploaded_files
from ..._scene.scene import Scene, Status
from ..._text.words import listed
from ..kept_list import ask_to_delete, asked_to_delete
from ..rules_form import rules_in_words
from .game_menu import all_kept, play_now, standing
from .game_table import GameTable
from .house_rules import RULES, UNNAMED, HouseRules, house_rules, keep_house_rules
from .misses import misses
from .saved_game import MAX_BYTES, read_game, write_game
from .setup_form import Setup

_TITLE = "Play a game"
_DOWNLOAD: Button = {"label": "Download this game", "action": "game/download"}
_GONE: Status = {
    "tone": "hint",
    "headline": "That game is not here.",
    "text": "It has been deleted, or it belongs to another profile or another browser.",
}


@dataclass(frozen=True, slots=True)
class GamePage:
    """The menu, or one game. Begin with `GamePage.start`."""

    store: Store
    kind: str | None = GAME
    """That of its kept games. None for a lesson's single round, which has no menu."""
    is_served: bool = False
    """Whether this is a page of the dashboard, whose address says which game to show."""
    opening: GameTable | None = None
    """The game that a notebook's cell asks for, until it has one that is kept."""
    sitting: GameTable | None = None
    """The game on the table. With none, the menu is on show."""
    kept: Kept | None = None
    """The version that it was last read from or saved as. Alone, one that would not open."""
    review: tuple[str, Activity] | None = None
    """With what names it in the address."""
    form: Setup | None = None
    """Until something is typed, it follows the rules that were last played."""
    name: str = ""
    """As typed, for the form's rules."""
    linked: Rules | None = None
    notice: Status | None = None
    download: str = ""
    has_clicked: bool = False
    """Until then, a cell takes up its last game, and a page waits to be told its address."""

    @classmethod
    def start(
        cls,
        store: Store,
        sitting: GameTable | None = None,
        kind: str | None = GAME,
        *,
        is_served: bool = False,
    ) -> GamePage:
        """Open on the menu, or on a game that is ready. In a notebook a kept one comes first."""
        if kind:
            store.kept.kinds.update((kind, RULES))
        return cls(store, kind, is_served, sitting, sitting)._caught_up()

    @property
    def setup(self) -> Setup:
        """What the form says."""
        if self.opening and not self.form:
            return Setup.like(self.opening.game.rules, self.opening.players)
        return self.form or next(map(_form_of, house_rules(self.store)), Setup())

    def after(self, click: Click) -> Next[GamePage]:
        """The next state. A click that makes no sense now gives back this same state."""
        if click.action == Signal.OPEN and isinstance(click.value, dict):
            return replace(self._at(click.value, click), has_clicked=True)
        if not self.sitting and click.action == Signal.KEPT:
            return Step(self._caught_up(), Close())
        if doomed := asked_to_delete(click, self._games):
            return Step(
                self._at_menu(), ask_to_delete(doomed, _TITLE, "this game", standing(doomed))
            )
        if doomed := asked_to_delete(click, self.store.kept.all(RULES)):
            text = "Games that were played by them stay."
            return Step(self._at_menu(), ask_to_delete(doomed, _TITLE, "these rules", text))
        if (page := self._caught_up()) is not self or click.action.startswith("app/"):
            return page
        if click.action == "game/download" and (text := self._text()):
            return self._next(download=text, notice=self.notice)
        if self.review:
            where, before = self.review
            if click.action == "close":
                return self._next(review=None)
            return as_step(before.after(click)).then(
                lambda review: self if review is before else self._next(review=(where, review))
            )
        page = self._after_table(self.sitting, click) if self.sitting else self._after_menu(click)
        return page if page is self else replace(page, has_clicked=True)

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        address = {"game": self.kept.id} if self.kept else {"start": "menu"}
        if self.review:
            address["review"], scene = self.review[0], self.review[1].scene()
        elif self.sitting:
            scene = self._table(self.sitting)
        else:
            scene = self._menu()
            address = {"rules": rules_as_text(self.linked)} if self.linked else address
        if self.kind and (self.has_clicked or not self.is_served):
            scene["address"] = address
        if self.download:
            name = game_file("game.json")
            scene["download"] = {"name": name, "text": self.download, "type": "application/json"}
        return scene

    @property
    def _games(self) -> list[Kept]:
        return self.store.own(self.kind) if self.kind else []

    def _caught_up(self) -> GamePage:
        """Follow what another tab has done to the game, so that no move is made on an old one."""
        if not self.kept:
            is_waiting = not (self.is_served or self.has_clicked)
            return self._opened(self._games[0]) if is_waiting and self._games else self
        latest = self.store.kept.get(self.kept.key) or self.kept
        if latest.text and latest.owner in (EVERYONE, self.store.profile.id):
            return self if latest == self.kept else self._opened(latest)
        page = GamePage.start(self.store, self.opening, self.kind, is_served=self.is_served)
        return replace(page, has_clicked=self.is_served, notice=None if latest.text else _GONE)

    def _at(self, address: Mapping[str, str], click: Click) -> GamePage:
        if "rules" in address:
            with placed("The rules in this link"):
                rules = rules_from_text(address["rules"])
            return self._at_menu(form=self.setup.under(rules), linked=rules)
        if address.get("start") == "quick":
            return self._new(Setup(), click)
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

    def _after_table(self, sitting: GameTable, click: Click) -> GamePage:
        game = sitting.game
        match click.action:
            case "menu" if self.kind:
                return self._at_menu()
            case "again" if game.is_over:
                cards = None if game.is_whole else game.now.cards
                fresh = GameSoFar.start(game.rules, game.players, click.seed, cards)
                return self._saved(GameTable.start(fresh, sitting.players), None, click)
            case "review":
                return self._reviewing(sitting, click.value)
        following = sitting.after(click)
        if following is sitting:
            return self
        if following.game is game:
            return self._next(sitting=following)
        if following.game.now.is_over and not game.now.is_over:
            self.store.add(*misses(following.state, self.store.record, click))
        return self._saved(following, self.kept, click)

    def _after_menu(self, click: Click) -> GamePage:
        sets = house_rules(self.store)
        house = next((each for each in sets if each.kept.key == click.value), None)
        match click.action:
            case "resume" if games := [each for each in self._games if each.key == click.value]:
                return self._opened(games[0])
            case "quick":
                return self._new(Setup(), click)
            case "house" if house:
                return self._started(_form_of(house), house.name, click)
            case "linked" if self.linked:
                return self._started(self.setup.under(self.linked), "", click)
            case "load" if house:
                return self._next(form=_form_of(house), name="")
            case "change" | "start":
                values = form_values(click)
                setup, name = self.setup.filled(values), str(values.get("title", self.name))
                if click.action == "change":
                    return self._next(form=setup, name=name)
                return self._started(setup, name, click)
            case "upload":
                name, data = uploaded_files(click, MAX_BYTES)[0]
                game, players = read_game(decode(data, shown(name)), shown(name))
                text = write_game(game, players)
                if twins := [each for each in self._games if each.text == text]:
                    return self._opened(twins[0])
                return self._saved(GameTable.start(game, players), None, click)
        return self

    def _started(self, setup: Setup, name: str, click: Click) -> GamePage:
        if setup.faults():
            return self._next(form=setup.with_faults_shown(), name=name)
        page = self._new(setup, click)
        if name.strip() or not setup.is_usual:
            keep_house_rules(self.store, name, setup.rules, setup.players, click)
        return replace(page, form=None, name="", linked=None)

    def _next(self, **changes: Any) -> GamePage:
        """Change some things. Cards do not move twice, and a file is not saved twice."""
        still = self.sitting and replace(self.sitting, lead_up=())
        quiet = {"sitting": still, "download": "", "notice": None}
        return replace(self, **{**quiet, **changes})

    def _at_menu(self, **changes: Any) -> GamePage:
        return self._next(**{"sitting": None, "kept": None, "review": None, **changes})

    def _new(self, setup: Setup, click: Click) -> GamePage:
        players = setup.table()
        game = GameSoFar.start(setup.rules, len(players), click.seed)
        return self._saved(GameTable.start(game, players), None, click)

    def _saved(self, sitting: GameTable, before: Kept | None, click: Click) -> GamePage:
        """Put a game on the table, and keep it as the next version of `before`, or as a new one."""
        game, kept = sitting.game, None
        if self.kind:
            about: dict[str, object] = {"standing": _standing(sitting), "is_over": game.is_over}
            if game.now.view(0).bids != game.now.bids:  # A game's file holds no secret bid.
                about["secret_bids"] = list(game.now.bids)
            kept = self.store.kept.save(
                before or self.store.kept.new(self.kind, click.seed),
                click.time,
                text=write_game(game, sitting.players),
                owner=self.store.profile.id,
                about=about,
            )
        return self._next(sitting=sitting, kept=kept, review=None)

    def _opened(self, kept: Kept) -> GamePage:
        try:
            game, players = read_game(kept.text, "The game kept in this browser")
            for bid in parse_numbers(kept.about.get("secret_bids", ()), "a bid"):
                game = game.after(bid)
        except OhHellError as error:
            notice = {"tone": "bad", "headline": "That game would not open.", "text": str(error)}
            return self._at_menu(kept=kept, notice=notice)
        return self._next(sitting=GameTable.start(game, players), kept=kept, review=None)

    def _reviewing(self, sitting: GameTable, which: Any) -> GamePage:
        if not (review := sitting.state.review(which)):
            return self
        where = "-".join(str(number + 1) for number in which)
        return self._next(review=(where, review), sitting=sitting.put_down())

    def _text(self) -> str:
        if self.sitting and self.kind:
            return write_game(self.sitting.game, self.sitting.players)
        return self.kept.text if self.kept else ""

    def _table(self, sitting: GameTable) -> Scene:
        scene = sitting.scene()
        if sitting.game.is_over:
            label = "Play again" if sitting.game.is_whole else "Deal again"
            again: Button = {"label": label, "action": "again", "primary": True}
            scene["buttons"], scene["is_spent"] = [again, *scene["buttons"]], True
        more: list[Block] = [paragraph(rules_in_words(sitting.game.rules))]
        scene["blocks"].append({"kind": "fold", "label": "The rules at this table", "blocks": more})
        if self.kind:
            buttons: list[Button] = [{"label": "New or saved game", "action": "menu"}, _DOWNLOAD]
            scene["blocks"].append({"kind": "choices", "label": "This game", "buttons": buttons})
        return scene

    def _menu(self) -> Scene:
        games, sets, setup = self._games, house_rules(self.store), self.setup
        name = text_field("title", "Keep these rules and players as", self.name)
        name["placeholder"] = UNNAMED
        scene: Scene = {
            "title": _TITLE,
            "outcome": "playing",
            "blocks": [
                play_now(games, sets, self.linked),
                *all_kept(games, sets),
                setup.form([] if setup.is_usual else [name]),
                *(setup.sharing() if self.is_served else []),
                {
                    "kind": "upload",
                    "label": "Open a saved game",
                    "action": "upload",
                    "accept": ".json,.txt,application/json",
                    "limit": MAX_BYTES,
                },
            ],
        }
        if self.notice:
            scene["status"], scene["buttons"] = self.notice, [_DOWNLOAD] if self.kept else []
        return scene


def _form_of(house: HouseRules) -> Setup:
    return Setup.like(house.rules, house.players or Setup().players)


def _standing(sitting: GameTable) -> str:
    game = sitting.game
    scores = zip(sitting.players, game.totals(), strict=True)
    stage = "Final score" if game.is_over else f"Round {game.index + 1} of {len(game.schedule)}"
    return f"{stage}: {listed(f'{player.name} {total}' for player, total in scores)}."
