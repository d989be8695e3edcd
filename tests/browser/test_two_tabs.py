"""Two tabs of one browser, each with a kernel of its own, work on the same kept things."""

import json
import random
import re
from collections import Counter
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


HOME, PUZZLES, PLAY, PROGRESS, PROFILE = 0, 2, 3, 4, -1


class Walk:
    """Each step does something in a tab, and notes what the tab acknowledged."""

    def __init__(self, context, seed):
        self.random, self.names = random.Random(seed), (f"Name {n}" for n in count())
        self.tabs = [Tab(context), Tab(context)]
        self.profiles, self.goes = {}, Counter()
        self.games, self.sets, self.drafts = {}, set(), {}
        self.done = Counter()

    def step(self):
        """Half the time it goes on with whatever the tab shows, however stale that is."""
        tab = self.random.choice(self.tabs)
        onward = {"game": self.move, "draft": self.retitle, "puzzle": self.give_up}
        onward = [step for key, step in onward.items() if tab.at(key)]
        starts = [self.start_game, self.open_game, self.keep_rules, self.start_draft, self.solve]
        others = [self.open_draft, self.add_profile, self.choose_profile, self.rename, Tab.reload]
        ends = [self.delete_game, self.delete_rules, self.delete_draft, self.delete_profile]
        steps = onward if onward and self.random.random() < 0.5 else starts + others + ends
        step = min(
            self.random.sample(steps, min(3, len(steps))), key=lambda s: self.done[s.__name__]
        )
        self.done[step.__name__] += step(tab) is not False

    def _note_game(self, tab):
        _, before = self.games.get(tab.at("game"), (None, []))
        assert tab.moves[: len(before)] == before
        self.games[tab.at("game")] = tab.store.profile.id, tab.moves

    def _own_game(self, tab):
        tab.game_menu()
        own = [id for id, (owner, _) in self.games.items() if owner == tab.store.profile.id]
        return own and own[-1]

    def start_game(self, tab):
        tab.go(HOME)
        assert tab.do("Play a game")
        self._note_game(tab)

    def open_game(self, tab):
        if not (id := self._own_game(tab)):
            return False
        assert tab.do(tab.row("Your games", f"game/{id}", "Open"))
        assert tab.moves == self.games[id][1]
        return self.move(tab)

    def move(self, tab):
        if is_taken := tab.move():
            assert tab.at("game") in self.games
            self._note_game(tab)
        return is_taken

    def delete_game(self, tab):
        if not (id := self._own_game(tab)):
            return False
        assert tab.do(tab.row("Your games", f"game/{id}", "Delete"))
        assert tab.do("Yes, delete it")
        return self.games.pop(id)

    def keep_rules(self, tab):
        tab.game_menu()
        name = next(self.names)
        tab.unfold("Names, and friends")
        tab.page.get_by_label("Player 1's name").fill(name)
        tab.page.get_by_label("Keep these rules and players as").fill(name)
        tab.press("Start this game")
        expect(tab.page.get_by_role("heading", name="Round 1 of")).to_be_visible()
        self.sets.add(name)
        self._note_game(tab)

    def delete_rules(self, tab):
        if not self.sets:
            return False
        tab.game_menu()
        kept = tab.store.kept.all("rules")[-1]
        assert tab.do(tab.row("Your sets of rules", kept.key, "Delete"))
        assert tab.do("Yes, delete it")
        return self.sets.remove(kept.about["name"])

    def start_draft(self, tab):
        tab.teachers_menu()
        assert tab.do("A first assignment")
        self.drafts[tab.at("draft")] = "First tricks"
        assert tab.do("Change it")

    def open_draft(self, tab):
        if not self.drafts:
            return False
        tab.teachers_menu()
        id = [*self.drafts][-1]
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
        tab.teachers_menu()
        id = [*self.drafts][-1]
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
            self.goes[tab.store.profile.id] += 1
            tab.reload()
        return is_taken

    def add_profile(self, tab):
        tab.go(PROFILE)
        tab.page.get_by_label("New profile's name").fill(name := next(self.names))
        assert tab.do("Add profile")
        self.profiles[tab.store.profile.id] = name

    def choose_profile(self, tab):
        """The other tab's, so that both work on the same games."""
        other = self.tabs[tab is self.tabs[0]].store.profile.id
        tab.go(PROFILE)
        people = tab.page.get_by_role("group", name="Profiles")
        assert tab.do(
            people.get_by_role("button", name=self.profiles.get(other, "Guest"), exact=True)
        )

    def rename(self, tab):
        tab.go(PROFILE)
        if tab.store.profile.id not in self.profiles:
            return False
        assert tab.do("Rename")
        tab.page.get_by_label("A new name").fill(name := next(self.names))
        self.profiles[tab.store.profile.id] = name
        return tab.do("Rename")

    def delete_profile(self, tab):
        tab.go(PROFILE)
        if not tab.button("Delete").count():
            return False
        id = tab.store.profile.id
        assert tab.do("Delete")
        assert tab.do("Yes, delete it")
        self.games = {key: game for key, game in self.games.items() if game[0] != id}
        return self.profiles.pop(id, None)

    def check(self, tab):
        tab.reload()
        tab.go(PROFILE)
        assert sorted(tab.store.profiles()) == sorted(["", *self.profiles.values()])
        for name in tab.store.profiles():
            people = tab.page.get_by_role("group", name="Profiles")
            assert tab.do(people.get_by_role("button", name=name or "Guest", exact=True))
            tab.reload()
            id, attempts = tab.store.profile.id, tab.store.record.attempts
            assert (
                sum(each.kind == "puzzle" and each.mode != "game" for each in attempts)
                == self.goes[id]
            )
            games = {key: moves for key, (owner, moves) in self.games.items() if owner == id}
            assert {each.id for each in tab.store.own("game")} == games.keys()
            for key, moves in games.items():
                tab.game_menu()
                assert tab.do(tab.row("Your games", f"game/{key}", "Open"))
                assert tab.moves == moves
            tab.go(PROFILE)
        kept = tab.store.kept
        assert sorted(each.about["name"] for each in kept.all("rules")) == sorted(self.sets)
        assert {
            each.id: json.loads(each.text)["title"] for each in kept.all("draft")
        } == self.drafts


@pytest.mark.parametrize(("seed", "shared"), [(1, "0"), (2, "1")])
def test_nothing_acknowledged_is_lost_doubled_or_brought_back(page, monkeypatch, seed, shared):
    monkeypatch.setenv("OHHELL_TUTOR_SHARED", shared)
    walk = Walk(page.context, seed)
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
