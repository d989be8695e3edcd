"""The result of a round is told once its last card has landed, and not before."""

import pytest
from playwright.sync_api import expect

from ohhell_tutor import Rules
from ohhell_tutor.widgets import Game, PuzzleTable
from tests.browser.stage import Stage
from tests.browser.test_table import KINGS, stop_the_clock, trick


def told(page):
    """All that is said round the table."""
    words = page.locator(".oh-head, .oh-panel").all_inner_texts()
    return words, page.locator(".oh-root").get_attribute("data-outcome")


def click(stage, button):
    turn = stage.roots.get_attribute("data-turn")
    button.click()
    expect(stage.roots).not_to_have_attribute("data-turn", turn)


def at_a_puzzles_end(page):
    stage = Stage(page, PuzzleTable(KINGS))
    for name in ("king of diamonds", "2 of hearts"):
        stage.press(name)
    return stage, stage.button("Finish the hand")


def at_a_games_end(page):
    stage = Stage(page, Game(rules=Rules(shape="down", max_cards=1), seed=1))
    stage.skip()
    while True:
        choice = page.locator("[data-choice]:enabled").first
        if "bid" not in choice.get_attribute("aria-label"):
            return stage, choice
        stage.press(choice.get_attribute("aria-label"))


@pytest.mark.parametrize("ending", [at_a_puzzles_end, at_a_games_end])
def test_nothing_round_the_table_changes_until_the_last_card_has_landed(new_page, ending):
    stop_the_clock(page := new_page(reduced_motion="no-preference"))
    stage, last = ending(page)
    before, scene = told(page), stage.widgets[0].scene
    click(stage, last)
    while (
        len(trick(page)) < len(scene["table"]["seats"]) or page.locator(".oh-hand .oh-card").count()
    ):
        assert told(page) == before
        page.clock.run_for(200)
    assert told(page) == before
    page.clock.run_for(300)
    expect(page.get_by_role("status")).to_contain_text(stage.widgets[0].scene["status"]["headline"])
    assert told(page)[1] == stage.widgets[0].scene["outcome"] != "playing"
    assert page.console_errors == []


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_skip_or_reduced_motion_shows_the_cards_and_the_result_at_once(new_page, motion):
    stop_the_clock(page := new_page(reduced_motion=motion))
    stage, last = at_a_puzzles_end(page)
    click(stage, last)
    if motion != "reduce":
        assert told(page)[1] == "playing"
        page.keyboard.press("Escape")
    assert (told(page)[1], len(trick(page))) == ("made", 3)


def test_a_result_that_is_taken_back_on_its_way_is_never_told(new_page):
    stop_the_clock(page := new_page(reduced_motion="no-preference"))
    stage, last = at_a_puzzles_end(page)
    click(stage, last)
    click(stage, stage.button("Retry"))
    page.clock.run_for(10_000)
    assert told(page)[1] == "playing"
    expect(stage.button("king of diamonds")).to_be_enabled()
