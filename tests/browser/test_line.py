"""The move list and its controls, in a puzzle, a review and on the board."""

import pytest
from playwright.sync_api import expect

import ohhell_tutor as oh
from ohhell_tutor._activities.board.board_screens import Board
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._activities.review import RoundReview
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._puzzles.library import find
from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage
from tests.clicking import clicked, press
from tests.screens import FORKED

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 760}
DEAL = oh.Position.from_hands(["8H 2C", "9H 3C", "AS QD"], trump="S", bids=[0, 0, 1])
RUFFED = after_plays(DEAL, ["8H", "9H", "AS", "QD", "2C", "3C"])
LINES = {
    "puzzle": lambda: clicked(press(DecisionTable.at(find(FORKED)), "Solution"), "first"),
    "review": lambda: RoundReview.start(RUFFED, 2, ("West", "East", "You")),
    "board": lambda: clicked(press(Board.start(), "Follow best play from here"), "first"),
}
BOXES = """(nodes) => nodes.map((node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  const edges = Object.entries({ left, top, right, bottom });
  return Object.fromEntries(edges.map(([edge, at]) => [edge, Math.round(at)]));
})"""


def staged(new_page, activity, viewport):
    page = new_page(viewport=viewport, reduced_motion="reduce")
    return Stage(page, SceneView(activity, full_page=True))


def boxes(stage, selector):
    return stage.page.locator(selector).evaluate_all(BOXES)


def is_clear(stage, selector):
    """Whether it is on a phone's screen, whole, and above the controls."""
    (box,), (controls,) = boxes(stage, selector), boxes(stage, ".oh-steps")
    return box["top"] >= -1 and box["bottom"] <= controls["top"]


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("line", LINES)
def test_the_controls_never_shift_and_the_table_stays_in_sight(new_page, line, viewport):
    stage = staged(new_page, LINES[line](), viewport)
    places, steps = boxes(stage, ".oh-steps button"), 0
    while stage.button("Next card").is_enabled():
        stage.press("Next card")
        steps += 1
        assert boxes(stage, ".oh-steps button") == places
        assert viewport is LAPTOP or is_clear(stage, ".oh-felt")
    assert steps == stage.page.locator(".oh-moves [data-tags]").count() >= 9
    assert stage.page.console_errors == []


def test_the_keys_and_the_cards_of_the_list_move_along_the_line(new_page):
    stage = staged(new_page, LINES["puzzle"](), LAPTOP)
    status = stage.page.get_by_role("status")
    for key, step in (("ArrowRight", 1), ("End", 4), ("ArrowLeft", 3), ("Home", 0)):
        stage.page.keyboard.press(key)
        expect(status).to_contain_text(f"step {step} of")
    stage.page.locator('.oh-moves [data-key="cell jump 11"]').click()
    expect(stage.page.locator('[aria-current="step"]')).to_have_count(1)
    expect(status).to_contain_text("step 11 of")
    # A key that is pressed once too often does not reach the way out of the line.
    stage.button("Next card").press("Enter")
    expect(status).to_contain_text("step 12 of 12")
    expect(stage.roots).to_be_focused()
    stage.page.keyboard.press("ArrowLeft")
    expect(status).to_contain_text("step 11 of")


def test_on_a_phone_a_case_is_chosen_with_the_table_in_sight(new_page):
    stage = staged(new_page, press(LINES["puzzle"](), "Next card"), PHONE)
    case = stage.page.locator('[data-action="case"]').last
    stage.page.mouse.wheel(0, 330)
    expect(case).to_be_in_viewport(ratio=1)
    stage.press(case.get_attribute("aria-label"))
    expect(stage.page.get_by_role("status")).not_to_contain_text("step 1 of")
    assert stage.page.evaluate("scrollY") > 200
    assert is_clear(stage, ".oh-felt")


def test_on_a_phone_the_board_draws_each_card_once_and_its_verdict_is_in_sight(new_page):
    stage = staged(new_page, Board.start(oh.deal(4, 5, 1)), PHONE)
    for move in range(8):
        stage.page.evaluate("scrollTo(0, 400)")
        turn = stage.roots.get_attribute("data-turn")
        stage.page.locator("[data-choice]:enabled").first.click()
        expect(stage.roots).not_to_have_attribute("data-turn", turn)
        drawn = stage.page.locator(".oh-hand [data-card]")
        assert drawn.count() == 20 - max(0, move - 3)
        assert is_clear(stage, ".oh-headline")
        assert boxes(stage, ".oh-headline")[0]["top"] >= boxes(stage, ".oh-felt")[0]["bottom"]
