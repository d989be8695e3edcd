"""The analysis board, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from ohhell_tutor import load_puzzles, widgets
from tests.browser.stage import Stage

TITLE = "<img src=x onerror=alert(1)>"


def test_a_deal_is_typed_corrected_played_saved_and_opened_again(new_page):
    page = new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    stage = Stage(page, widgets.AnalysisBoard())
    stage.press("Change the deal")
    page.get_by_label("Ben (second)").fill("5h 4d kx")
    stage.press("Analyse")
    expect(stage.roots).to_contain_text("'kx' is not a card")
    expect(page.get_by_label("Ben (second)")).to_have_value("5h 4d kx")
    page.get_by_label("Ben (second)").fill("5h 4d")
    for name in ("Click cards from a deck", "Ben", "9 of clubs", "Analyse", "king of hearts"):
        stage.press(name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.get_by_role("status")).to_contain_text("Not the K")
    for name in ("5 of hearts", "Step back", "Reset", "Save or share"):
        stage.press(name)
    page.get_by_label("Title").fill(TITLE)
    with page.expect_download() as saved:
        stage.press("Download the file")
    file = Path(saved.value.path())
    assert str(load_puzzles(file)[0].position.hands[1][-1]) == "9♣"
    stage.press("Back to the board")
    stage.press("Paste or upload")
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("heading", name=TITLE)).to_be_visible()
    assert page.console_errors == []
