"""The card table in a real browser, wired straight to the Python widget."""

import random
import re
from dataclasses import dataclass
from functools import reduce

import pytest
from playwright.sync_api import expect

from ohhell_tutor import Position, Rules
from ohhell_tutor._scene.table import Seating
from ohhell_tutor._session import Session
from ohhell_tutor._text.words import seat_names
from ohhell_tutor.widgets import Dashboard, PuzzleTable, Question
from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage

KINGS = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids=[1, 1, 0])
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
LARGEST_DEALS = {2: 17, 3: 17, 4: 13, 5: 10, 6: 8, 7: 7, 8: 6, 9: 5, 10: 5}


@dataclass
class Still:
    """One scene, which fails when it is clicked."""

    shown: dict

    def scene(self):
        return {"title": "A deal", "outcome": "playing", **self.shown}

    def after(self, click):
        raise RuntimeError("out of order")


def crowded(players, cards, bidding):
    """The last player is to bid, or to play to the first trick."""
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "SHDC"]
    random.Random(players).shuffle(deck)
    hands = [" ".join(deck[seat::players][:cards]) for seat in range(players)]
    now = Position.from_hands(hands, trump="H", bids=[0] * (players - bidding))
    for _ in range(0 if bidding else players - 1):
        now = now.after_play(now.legal_cards[0])
    names = tuple(f"Bartholomew the Great {seat}" for seat in range(players))
    seating = Seating(names, now.to_move, (now.to_move,), {0: "target"})
    return Still({"table": seating.table(now, live=True)})


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def trick(page):
    plays = page.get_by_role("group", name="Trick").get_by_role("img")
    return plays.evaluate_all("plays => plays.map(play => play.ariaLabel)")


def test_a_puzzle_is_missed_explained_retried_and_made(page):
    stage = Stage(page, PuzzleTable(KINGS))
    stage.press("king of hearts")
    expect(stage.roots).to_have_attribute("data-outcome", "missed")
    expect(page.get_by_role("status")).to_contain_text("K♥")
    expect(stage.button("king of diamonds")).to_be_disabled()
    page.locator('[data-chip="KH"]').first.hover()
    expect(page.locator("[data-pointed]")).to_have_attribute("data-card", "KH")
    for name in ("Retry", "king of diamonds", "2 of hearts", "Finish the hand"):
        stage.press(name)
    expect(stage.roots).to_have_attribute("data-outcome", "made")
    assert page.console_errors == []


def test_cards_arrive_one_by_one_and_the_trick_stays_to_be_read(new_page):
    page = new_page(reduced_motion="reduce")
    stop_the_clock(page)
    stage = Stage(page, PuzzleTable(KINGS))
    stage.button("king of diamonds").click()
    expect(stage.roots).to_have_attribute("data-turn", "1")
    assert trick(page) == ["You: king of diamonds, led"]
    assert page.evaluate("document.getAnimations().filter(a => a.constructor == Animation)") == []
    page.clock.run_for(1900)
    assert trick(page) == [
        "You: king of diamonds, led, wins",
        "West: 4 of diamonds",
        "East: 7 of diamonds",
    ]
    page.clock.run_for(400)
    assert trick(page) == []
    expect(stage.button("2 of hearts")).to_be_enabled()


def test_a_double_click_plays_one_card_and_a_click_skips_ahead(page):
    stop_the_clock(page)
    stage = Stage(page, PuzzleTable(KINGS))
    stage.button("king of diamonds").dblclick()
    expect(stage.roots).to_have_attribute("data-turn", "1")
    assert len(trick(page)) == 1
    page.get_by_role("region", name="Card table").click()
    expect(stage.button("2 of hearts")).to_be_enabled()
    assert trick(page) == []


def test_the_keyboard_plays_and_the_notebook_never_hears_it(page):
    stop_the_clock(page)
    stage = Stage(page, PuzzleTable(KINGS))
    page.evaluate("heard = []; document.addEventListener('keydown', e => heard.push(e.key))")
    stage.button("king of hearts").focus()
    page.keyboard.press("ArrowLeft")
    expect(stage.button("king of diamonds")).to_be_focused()
    page.keyboard.press("Enter")
    expect(stage.roots).to_have_attribute("data-turn", "1")
    page.keyboard.press("Enter")
    expect(stage.button("king of hearts")).to_be_focused()
    page.keyboard.press("Enter")
    expect(stage.button("Show me")).to_be_focused()
    assert page.evaluate("heard") == []


def test_what_is_barred_is_disabled_and_says_why(new_page):
    page = new_page(viewport=PHONE, has_touch=True)
    hands = ["AH 7H", "5H 2C", "QH 4H"]
    following = Position.from_hands(hands, trump="S", bids=[1, 0, 0]).after_play("AH")
    dealing = Position.from_hands(["AS 7S", "5S 2D", "QS 4S"], trump="S", bids=[1, 0])
    stage = Stage(page, PuzzleTable(following), PuzzleTable(dealing))
    expect(page.get_by_role("status")).to_have_count(2)
    expect(stage.button("2 of clubs")).to_be_disabled()
    stage.button("2 of clubs").tap(force=True)
    expect(page.locator(".oh-remark").first).to_contain_text("must follow suit")
    expect(stage.button("bid 1")).to_be_disabled()
    expect(page.get_by_role("group", name="Bids")).to_contain_text("may not bid 1")
    assert stage.clicks == []
    stage.button("bid 0").tap()
    expect(stage.roots.last).to_have_attribute("data-turn", "1")
    expect(stage.roots.first).to_have_attribute("data-turn", "0")


COVERED = """() => {
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = ".oh-root * { pointer-events: auto !important }";
  const covered = [...document.querySelectorAll(".oh-cloth [data-card]")].filter((card) => {
    card.scrollIntoView({ block: "nearest" });
    const { left, top, width } = card.getBoundingClientRect();
    return [[0.08, 0.1], [0.28, 0.1], [0.16, 0.55]].some(
      ([x, y]) => !card.contains(document.elementFromPoint(left + x * width, top + y * width)),
    );
  });
  style.remove();
  return covered.map((card) => card.dataset.card);
}"""


HEAPED = """() => [...document.querySelectorAll(".oh-seat .oh-hand")].flatMap((hand) => {
  const cards = [...hand.querySelectorAll("[data-card]")];
  const box = (node) => node.getBoundingClientRect();
  const shared = (a, b) =>
    Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
    Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return cards.filter((card, place) => {
    const own = box(card);
    const hidden = cards.slice(place + 1).reduce((sum, next) => sum + shared(own, box(next)), 0);
    return hidden > 0.51 * own.width * own.height || box(card.querySelector("text")).height < 12;
  }).map((card) => card.dataset.card);
})"""
"""The rivals' cards that are over half hidden, or whose rank is too small to read."""


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_largest_deals_fit_with_every_index_showing(new_page, viewport):
    page = new_page(viewport=viewport, reduced_motion="reduce")
    view = SceneView(Still({}), full_page=True)
    stage = Stage(page, view)
    for players, cards in [*LARGEST_DEALS.items(), (4, 7)]:
        for bidding in (False, True):
            view.session = Session(crowded(players, cards, bidding))
            view._draw()
            stage.open()
            expect(page.locator("[data-card]")).to_have_count(players * cards)
            size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
            case = (players, bidding)
            assert size[0] == viewport["width"], case
            assert viewport is PHONE or size[1] == viewport["height"], case
            assert page.evaluate(COVERED) == page.evaluate(HEAPED) == [], case


def test_at_ten_seats_a_phone_shows_the_bids_and_the_hand_and_names_a_barring_rule(new_page):
    page = new_page(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    hands = ["AS KH", *(f"{rank}D {rank}C" for rank in "23456789T")]
    leading = Position.from_hands(hands, trump="S", rules=Rules(trump_lead="broken"))
    view = SceneView(Still({}), full_page=True)
    stage = Stage(page, view, query=None)
    for bids in (0, 10):
        now = reduce(Position.after_bid, [0] * bids, leading)
        table = Seating(seat_names(10, 0), 0, (0,)).table(now.view(0), live=True)
        view.session = Session(Still({"table": table}))
        view._draw()
        stage.open()
        expect(page.get_by_role("region", name="Card table")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Trumps not broken yet")).to_be_visible()
    assert stage.button("king of hearts").bounding_box()["width"] >= 44
    stage.button("ace of spades").tap(force=True)
    expect(page.locator(".oh-remark")).to_contain_text("until trumps are broken")


def test_text_is_never_markup_and_hidden_cards_have_no_name(page):
    markup = "<b id='typed'>bold</b>"
    question = Question(markup, {markup: markup, "No": ""}, right="No", table=KINGS.view(0))
    stage = Stage(page, question)
    stage.press(markup)
    expect(page.get_by_role("status")).to_contain_text(markup)
    expect(page.locator("#typed")).to_have_count(0)
    expect(stage.button(markup)).to_be_focused()
    expect(page.locator("[data-card]")).to_have_count(3)
    expect(page.get_by_role("group", name="3 face down")).to_have_count(2)


def test_a_failure_or_a_silence_shows_a_banner(page):
    view = SceneView(Still({"buttons": [{"label": "Go", "action": "go"}]}))
    view.reply_seconds = 0.2
    stage = Stage(page, view)
    stage.button("Go").click()
    expect(page.get_by_role("alert")).to_contain_text("RuntimeError: out of order")
    stage.button("Dismiss").click()
    expect(page.get_by_role("alert")).to_be_empty()
    stage.silent = True
    stage.button("Go").click()
    expect(page.get_by_role("alert")).to_contain_text("Python is not answering")


def test_the_address_opens_a_puzzle_and_back_returns_to_it(page, tmp_path):
    deal = 'trump = "spades"\nhands = ["AH 7H", "5H 2H", "QH 4H"]\nbids = [1, 0, 0]\n'
    path = tmp_path / "three.toml"
    path.write_text(
        "".join(f'[[puzzle]]\nid = "{name}"\ntitle = "{name}"\n{deal}' for name in "abc")
    )
    stage = Stage(page, Dashboard(path), query="?token=secret&puzzle=b")
    assert [sent["value"] for sent in stage.messages if sent["action"] == "app/open"] == [
        {"puzzle": "b"}
    ]
    assert "secret" not in str(stage.messages)
    title = page.get_by_role("heading", level=1)
    expect(title).to_have_text("b")
    stage.press("Next puzzle")
    expect(page).to_have_url(re.compile(r"puzzle=c\b"))
    page.go_back()
    expect(title).to_have_text("b")
    page.go_forward()
    expect(title).to_have_text("c")
    stage.open("?puzzle=missing")
    expect(page.get_by_role("status")).to_contain_text("no puzzle")


def test_the_theme_and_the_deck_are_remembered(new_page):
    page = new_page(color_scheme="dark")
    stage = Stage(page, SceneView(crowded(3, 3, False), full_page=True), PuzzleTable(KINGS))
    expect(page.locator('.oh-root[data-theme="dark"]')).to_have_count(2)
    stage.button("Dark theme").click()
    stage.button("Four-colour deck").first.click()
    expect(page.locator('.oh-root[data-deck="four"]')).to_have_count(2)
    stage.open()
    expect(page.locator('.oh-root[data-deck="four"]')).to_have_count(2)
    expect(stage.roots.first).to_have_attribute("data-theme", "light")
    expect(stage.roots.last).to_have_attribute("data-theme", "dark")
    page.evaluate("document.body.dataset.jpThemeLight = 'true'")
    expect(stage.roots.last).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize("host", ["voila", "lab"])
def test_only_a_page_of_its_own_fills_the_window(page, host):
    # Voilà's shell has the same class as JupyterLab's.
    page.add_init_script(f"""document.addEventListener("DOMContentLoaded", () => {{
      document.body.className = "jp-LabShell";
      document.body.dataset.{host} = "{host}";
    }})""")
    Stage(page, SceneView(Still({}), full_page=True))
    expect(page.locator("[data-full-page]")).to_have_count(int(host == "voila"))
