"""A short game in a real browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

from ohhell_tutor import Rules, widgets
from tests.browser.stage import Stage


def move(stage):
    """Make the first bid, or play the first card, that the page allows."""
    choice = stage.page.locator("[data-choice]:enabled").first
    stage.press(choice.get_attribute("aria-label"))


def test_a_game_set_up_in_the_form_is_played_to_its_end(page):
    widget = widgets.Game()
    stage = Stage(page, widget)
    page.get_by_label("Largest hand").select_option("2")
    expect(page.get_by_text("4 players have 3 rounds")).to_be_visible()
    stage.press("Start this game")
    for number, cards in enumerate((1, 2, 1), start=1):
        expect(page.get_by_role("heading", name=f"Round {number} of 3")).to_be_visible()
        expect(page.locator(".oh-hand [data-card]")).to_have_count(cards)
        for _ in range(1 + cards):
            move(stage)
        if number < 3:
            stage.press("Next round")
    best = max(widget.activity.sitting.game.totals())
    expect(page.get_by_role("status")).to_contain_text(f"with {best} points")
    expect(stage.button("Play again")).to_be_visible()
    assert page.console_errors == []


def test_a_game_outlives_its_kernel_and_comes_back_covered(page):
    def cell():
        return widgets.Game(players=["Ana", "Ben", "Cy"], rules=Rules(shape="down", max_cards=3))

    first = cell()
    stage = Stage(page, first)
    stage.press(page.get_by_role("button", name="'s cards").inner_text())
    expect(page.locator(".oh-hand [data-card]")).to_have_count(3)
    stage.press("bid 2")
    expect(page.locator(".oh-hand [data-card]")).to_have_count(0)
    with page.expect_download() as saving:
        stage.press("Download this game")
    assert json.loads(Path(saving.value.path()).read_bytes())["rounds"][0]["bids"] == [2]

    second, tab = cell(), page.context.new_page()
    Stage(tab, second)
    expect(tab.locator(".oh-plate", has_text="bid 2")).to_be_visible()
    expect(tab.locator(".oh-hand [data-card]")).to_have_count(0)
    assert second.activity.sitting.game == first.activity.sitting.game
