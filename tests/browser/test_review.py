"""The review in a real browser."""

import pytest
from playwright.sync_api import expect

from ohhell_tutor import Position
from ohhell_tutor._activities.review import RoundReview
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage

DEAL = Position.from_hands(["8H 2C", "9H 3C", "AS QD"], trump="S", bids=[0, 0, 1])
RUFFED = after_plays(DEAL, ["8H", "9H", "AS", "QD", "2C", "3C"])


@pytest.mark.parametrize("width", [1280, 360])
def test_a_learner_finds_the_mistake_and_puts_it_right(new_page, width):
    page = new_page(viewport={"width": width, "height": 800})
    review = RoundReview.start(RUFFED, 2, ("West", "East", "You"))
    stage = Stage(page, SceneView(review, full_page=True))
    status = page.get_by_role("status").first
    expect(status).to_contain_text("better choices were there")
    stage.press("Trick 1, You: A♠, won, wrong")
    expect(status).to_contain_text("was a mistake")
    page.get_by_text("More figures").click()
    expect(page.get_by_text("Tricks to expect").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    stage.press("Replay as a puzzle")
    stage.press("queen of diamonds")
    stage.press("Finish the hand")
    expect(stage.roots).to_have_attribute("data-outcome", "made")
    stage.press("Back to the review")
    expect(status).to_contain_text("was a mistake")
    assert page.console_errors == []
