"""What should I have bid? In a real browser."""

from playwright.sync_api import expect

from ohhell_tutor._pages.advice import AdviceForm
from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage


def press(stage, name):
    turn = stage.roots.get_attribute("data-turn")
    stage.button(name).click()
    expect(stage.roots).not_to_have_attribute("data-turn", turn)


def test_a_hand_is_typed_corrected_clicked_and_judged(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    stage = Stage(page, SceneView(AdviceForm.start()))
    press(stage, "Clear")
    page.get_by_label("My cards").fill("ace of spades, kx")
    page.get_by_label("Turned card").fill("2s")
    page.get_by_label("Bids so far").fill("2 0")
    page.get_by_label("I bid").select_option("second")
    press(stage, "Ask the coach")
    expect(stage.roots).to_contain_text("'kx' is not a card")
    expect(page.get_by_label("My cards")).to_have_value("ace of spades, kx")
    page.get_by_label("My cards").fill("ace of spades")
    for name in ("Click cards from a deck", "king of spades", "Done", "Ask the coach"):
        press(stage, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.get_by_role("status")).to_contain_text("The coach would have bid 2.")
    assert page.console_errors == []
