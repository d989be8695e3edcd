"""Two tabs of one browser, each with a kernel of its own, work on the same kept things."""

import json
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from ohhell_tutor import Rules, widgets
from ohhell_tutor._progress.store.store import store_of
from tests.browser.stage import ADDRESS, Stage

SAMPLES = Path(__file__).parents[1] / "samples"


class Tab(Stage):
    def __init__(self, context, query=""):
        super().__init__(context.new_page(), self._kernel(), query=query)

    def _kernel(self):
        store_of.cache_clear()
        return widgets.Dashboard()

    def reload(self):
        query, self.silent = self.page.url.removeprefix(ADDRESS), True
        self.page.goto("about:blank")  # The old page's last words must not reach the new kernel.
        self.widgets, self.silent = (self._kernel(),), False
        self.open(query)

    def do(self, control):
        """Press it, and say whether the page took the press."""
        if isinstance(control, str):
            control = self.page.get_by_role("button", name=control).first
        sent = len(self.clicks)
        control.evaluate("(control) => ((control.disabled = false), control.click())")
        while len(self.clicks) == sent or self.page.locator("[data-waiting]").count():
            self.page.wait_for_timeout(2)
        return not self.page.locator(".oh-banner").count()

    def go(self, tab):
        assert self.do(self.page.get_by_role("navigation").get_by_role("button").nth(tab))

    def at(self, key):
        return parse_qs(urlsplit(self.page.url).query).get(key, [None])[0]

    @property
    def store(self):
        return self.widgets[0].session.store

    @property
    def moves(self):
        """Those of the game on the table."""
        game = self.widgets[0].activity.started["game"].sitting.game
        return [move for now in game.rounds for move in (*now.bids, *now.plays)]

    @property
    def table(self):
        """What a game shows: its round, each player's bid and tricks, and the cards in hand."""
        if self.at("page") != "game" or not self.page.locator(".oh-felt").count():
            return None
        self.skip()
        parts = ":is(h1, h2):has-text('Round'), [data-plate], [data-hand] [data-card]"
        shown = "(parts) => parts.map((part) => part.dataset.card ?? part.textContent)"
        return self.page.locator(parts).evaluate_all(shown)

    @property
    def people(self):
        return self.page.get_by_role("group", name="Profiles").get_by_role("button")

    def move(self):
        self.skip()
        choices = self.page.locator("[data-choice]:enabled")
        return self.do(choices.first if choices.count() else "Next round")

    def game_menu(self):
        self.go(PLAY)
        if self.at("game"):
            assert self.do("New or saved game")

    def teachers_menu(self):
        self.go(HOME)
        assert self.do("For teachers")

    def unfold(self, label):
        self.page.locator("summary", has_text=label).evaluate("(s) => (s.parentNode.open = true)")

    def row(self, fold, key, action):
        self.unfold(fold)
        return self.page.locator(f"[data-key*='{key}']", has_text=action).last

    def listed(self, fold):
        """The text of each row of a list of kept things."""
        folds = self.page.locator("details", has=self.page.locator("summary", has_text=fold))
        return folds.locator("tbody tr").all_text_contents()


HOME, PUZZLES, PLAY, PROGRESS, PROFILE = 0, 2, 3, 4, -1


@dataclass(eq=False)
class Game:
    id: str
    table: list


@dataclass(eq=False)
class Person:
    name: str
    goes: int = 0
    games: list = field(default_factory=list)


class Walk:
    """Each step does something in a tab, and notes what the tab acknowledged.

    Every note and check is read from the page or its address, as a user would read it.
    """

    def __init__(self, context, seed):
        self.random, self.names = random.Random(seed), (f"Name {n:03}" for n in count())
        self.tabs = [Tab(context), Tab(context)]
        self.people, self.sets, self.drafts = [Person("Guest")], [], {}
        self.playing, self.done = {}, Counter()

    def begin(self):
        """Both tabs are on Home, and each starts a game, so there is something to lose at once."""
        for tab in self.tabs:
            assert tab.do("Play a game")
            self._note_game(tab)
            assert self.move(tab)
        self.reload(self.tabs[0])

    def step(self):
        """Half the time it goes on with whatever the tab shows, however stale that is."""
        tab = self.random.choice(self.tabs)
        onward = {"draft": self.retitle, "puzzle": self.give_up}
        onward = [step for key, step in onward.items() if tab.at(key)]
        onward += [self.move] if tab in self.playing else []
        starts = [self.start_game, self.open_game, self.keep_rules, self.start_draft, self.solve]
        others = [self.open_draft, self.add_profile, self.choose_profile, self.rename, self.reload]
        ends = [self.delete_game, self.delete_rules, self.delete_draft, self.delete_profile]
        steps = onward if onward and self.random.random() < 0.5 else starts + others + ends
        step = min(
            self.random.sample(steps, min(3, len(steps))), key=lambda s: self.done[s.__name__]
        )
        if step not in (self.move, self.reload):
            self.playing.pop(tab, None)
        self.done[step.__name__] += step(tab) is not False

    def _who(self, tab):
        name = tab.page.locator(".oh-nav button").last.text_content()
        return next((each for each in self.people if each.name in name), self.people[0])

    def _is_kept(self, game):
        return any(game in each.games for each in self.people)

    def _note_game(self, tab):
        assert tab.table, "No game has begun."
        self.playing[tab] = Game(tab.at("game"), tab.table)
        self._who(tab).games.append(self.playing[tab])

    def _games(self, tab):
        tab.game_menu()
        games = self._who(tab).games
        assert len(tab.listed("Your games")) == len(games)
        return games

    def _sets(self, tab):
        tab.game_menu()
        assert sorted(row[:8] for row in tab.listed("Your sets of rules")) == self.sets
        return self.sets

    def _drafts(self, tab):
        tab.teachers_menu()
        rows = zip(
            sorted(tab.listed("Your assignments")), sorted(self.drafts.values()), strict=True
        )
        assert all(row.startswith(title) for row, title in rows)
        return [*self.drafts]

    def _profile(self, tab):
        tab.go(PROFILE)
        assert sorted(tab.people.all_text_contents()) == sorted(each.name for each in self.people)
        person = self._who(tab)
        said = tab.page.get_by_text(f"playing as {person.name},")
        expect(said).to_contain_text(f" {person.goes or 'no'} attempt")
        return person

    def _open(self, tab, game):
        assert tab.do(tab.row("Your games", f"game/{game.id}", "Open"))
        assert tab.table == game.table

    def reload(self, tab):
        tab.reload()
        if game := self.playing.pop(tab, None):
            if not self._is_kept(game):
                assert tab.table != game.table, "A deleted game is back."
                return
            assert tab.table == game.table, "The tab's game is lost."
            self.playing[tab] = game

    def start_game(self, tab):
        tab.go(HOME)
        assert tab.do("Play a game")
        self._note_game(tab)

    def open_game(self, tab):
        if not (games := self._games(tab)):
            return False
        self._open(tab, games[-1])
        self.playing[tab] = games[-1]
        return self.move(tab)

    def move(self, tab):
        game, before = self.playing[tab], tab.table
        if is_taken := tab.move():
            assert self._is_kept(game), "A deleted game goes on."
            assert before == game.table, "A stale tab's move replaces later ones."
            game.table = tab.table
        elif not self._is_kept(game):
            del self.playing[tab]
        return is_taken

    def delete_game(self, tab):
        if not (games := self._games(tab)):
            return False
        assert tab.do(tab.row("Your games", f"game/{games[-1].id}", "Delete"))
        assert tab.do("Yes, delete it")
        return games.pop()

    def keep_rules(self, tab):
        tab.game_menu()
        name = next(self.names)
        tab.unfold("Names, and friends")
        tab.page.get_by_label("Player 1's name").fill(name)
        tab.page.get_by_label("Keep these rules and players as").fill(name)
        tab.press("Start this game")
        expect(tab.page.get_by_role("heading", name="Round 1 of")).to_be_visible()
        self.sets.append(name)
        self._note_game(tab)

    def delete_rules(self, tab):
        if not (sets := self._sets(tab)):
            return False
        tab.unfold("Your sets of rules")
        assert tab.do(tab.page.locator("tr", has_text=sets[-1]).locator("[data-key*=rules]").last)
        assert tab.do("Yes, delete it")
        return sets.pop()

    def start_draft(self, tab):
        tab.teachers_menu()
        assert tab.do("A first assignment")
        self.drafts[tab.at("draft")] = "First tricks"
        assert tab.do("Change it")

    def open_draft(self, tab):
        if not self.drafts:
            return False
        id = self._drafts(tab)[-1]
        assert tab.do(tab.row("Your assignments", id, "Open"))
        return expect(tab.page.get_by_label("Title")).to_have_value(self.drafts[id])

    def retitle(self, tab):
        title, sent = next(self.names), len(tab.clicks)
        tab.page.get_by_label("Title").fill(title)
        while len(tab.clicks) == sent or tab.page.locator("[data-waiting]").count():
            tab.page.wait_for_timeout(20)
        if is_taken := not tab.page.locator(".oh-banner").count():
            self.drafts[tab.at("draft")] = title
        else:
            tab.reload()
        return is_taken

    def delete_draft(self, tab):
        if not self.drafts:
            return False
        id = self._drafts(tab)[-1]
        assert tab.do(tab.row("Your assignments", id, "Delete"))
        assert tab.do("Yes, delete it")
        return self.drafts.pop(id)

    def solve(self, tab):
        tab.go(HOME)
        assert tab.do(tab.page.locator(".oh-tile", has_text="Solve a puzzle"))

    def give_up(self, tab):
        if not tab.button("Solution").count():
            return False
        if is_taken := tab.do("Solution"):
            self._who(tab).goes += 1
            tab.reload()
        return is_taken

    def add_profile(self, tab):
        self._profile(tab)
        tab.page.get_by_label("New profile's name").fill(name := next(self.names))
        assert tab.do("Add profile")
        self.people.append(Person(name))

    def choose_profile(self, tab):
        """The other tab's, so that both work on the same games."""
        other = self._who(self.tabs[tab is self.tabs[0]])
        self._profile(tab)
        assert tab.do(tab.people.filter(has_text=other.name))

    def rename(self, tab):
        if (person := self._profile(tab)) is self.people[0]:
            return False
        assert tab.do("Rename")
        tab.page.get_by_label("A new name").fill(name := next(self.names))
        person.name = name
        return tab.do("Rename")

    def delete_profile(self, tab):
        person = self._profile(tab)
        if not tab.button("Delete").count():
            return False
        assert tab.do("Delete")
        assert tab.do("Yes, delete it")
        place = self.people.index(person)
        self.people[place : place + 1] = [] if place else [Person("Guest")]
        return place > 0

    def check(self, tab):
        tab.reload()
        for person in self.people:
            self._profile(tab)
            assert tab.do(tab.people.filter(has_text=person.name))
            tab.reload()
            assert self._profile(tab) is person
            for game in self._games(tab):
                tab.game_menu()
                self._open(tab, game)
        self._sets(tab)
        self._drafts(tab)


@pytest.mark.parametrize(("seed", "shared"), [(1, "0"), (2, "1")])
def test_nothing_acknowledged_is_lost_doubled_or_brought_back(page, monkeypatch, seed, shared):
    monkeypatch.setenv("OHHELL_TUTOR_SHARED", shared)
    walk = Walk(page.context, seed)
    walk.begin()
    for _ in range(120):
        if len(+walk.done) < 17 or walk.done.total() < 40:
            walk.step()
    walk.check(walk.tabs[0])
    assert len(+walk.done) == 17, "Every kind of step is taken."


def test_a_stale_tab_catches_up_and_overwrites_nothing(page):
    one = Tab(page.context, "?page=game&start=quick")
    two = Tab(page.context, one.page.url.removeprefix(ADDRESS))
    for _ in range(4):
        assert one.move()
    assert not two.move()
    expect(two.page.get_by_role("alert")).to_contain_text("changed in another tab")
    assert two.moves == one.moves
    assert two.move()
    one.reload()
    assert one.moves == two.moves


def test_of_two_moves_made_at_once_the_first_stands(page):
    one = Tab(page.context, "?page=game&start=quick")
    assert all(one.move() for _ in range(3))
    two = Tab(page.context, one.page.url.removeprefix(ADDRESS))
    # The second tab has looked for news, and Python is still thinking, when the first moves.
    two.page.evaluate("""() => { const take = pythonTakes; window.pythonTakes = async (...sent) => {
        if (sent[1].action === "bid") await new Promise((go) => (window.go = go));
        return take(...sent) } }""")
    two.page.locator("[data-choice]:enabled").last.click()
    two.page.wait_for_function("'go' in window")
    assert one.move()
    two.page.evaluate("go()")
    expect(two.page.get_by_text("another tab")).to_be_visible()
    assert two.moves == one.moves
    two.reload()
    assert two.moves == one.moves


def test_a_tab_is_told_that_its_profile_was_deleted(page, home):
    one = Tab(page.context, "?page=profile")
    one.page.get_by_label("New profile's name").fill("Ana")
    assert one.do("Add profile")
    two = Tab(page.context, "?page=puzzles&mode=rated")
    assert all([two.do("Solution"), one.do("Delete"), one.do("Yes, delete it")])
    two.go(PROGRESS)
    expect(two.page.get_by_text("has been deleted")).to_be_visible()
    assert (two.store.profiles(), list(home.rglob("ana-*.jsonl"))) == (("",), [])


def test_a_move_that_python_had_not_answered_is_made_once_after_a_reload(page):
    tab = Tab(page.context, "?page=game&start=quick")
    before, tab.silent = tab.moves, True
    tab.page.locator("[data-choice]:enabled").first.click()
    tab.reload()
    expect(tab.page.get_by_role("status")).to_contain_text(re.compile("Your (lead|turn)"))
    after = tab.moves
    tab.reload()
    expect(tab.page.get_by_role("status")).to_contain_text(re.compile("Your (lead|turn)"))
    assert len(before) < len(after) == len(tab.moves)


@pytest.mark.parametrize("method", ["IDBFactory.prototype.open", "IDBObjectStore.prototype.put"])
def test_storage_that_is_refused_or_full_only_warns(page, method):
    page.context.add_init_script(f"{method} = () => {{ throw new DOMException('No room') }}")
    tab = Tab(page.context, "?page=game&start=quick")
    expect(tab.page.get_by_text("not keeping your progress")).to_be_visible()
    assert tab.move()


def test_a_browser_profile_made_by_the_release_opens_whole(new_page, monkeypatch):
    """The sample is all that Chromium held after a visit to that release's dashboard."""
    monkeypatch.setenv("OHHELL_TUTOR_SHARED", "1")
    (origin,) = json.loads((SAMPLES / "chromium-2.json").read_bytes())["origins"]
    state = {"origins": [{**origin, "origin": ADDRESS.rstrip("/")}]}
    tab = Tab(new_page(storage_state=state).context, "?page=game")
    for _ in range(2):
        assert (tab.store.profiles(), tab.store.record.profile) == (("", "Ben", "Zoë"), "Zoë")
        assert (tab.store.record.goes, tab.moves[:4]) == (1, [0, 1, 0, 1])
        tab.reload()
    assert tab.move()
    tab.game_menu()
    assert tab.do("Play by your house rules")
    assert tab.widgets[0].activity.started["game"].sitting.game.rules == Rules.preset("kachuful")
    tab.teachers_menu()
    assert tab.do("Carry on with your assignment")
    expect(tab.page.get_by_text("4 puzzles chosen")).to_be_visible()
    tab.teachers_menu()
    assert tab.do("Links for Binder")
    expect(tab.page.get_by_label("Your repository")).to_have_value("https://github.com/OWNER/NAME")
    tab.go(PROFILE)
    assert tab.do("Ben")
    expect(tab.page.get_by_text("as Ben, with 1 attempt")).to_be_visible()
