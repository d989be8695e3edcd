"""The puzzle trainer, in a real browser."""

import re

from playwright.sync_api import expect

from ohhell_tutor._progress.record import Attempt
from ohhell_tutor._puzzles.library import listings
from ohhell_tutor.widgets import Dashboard
from ohhell_tutor.widgets._view import kernel_store
from tests.browser.stage import Stage
from tests.training import choices


def test_a_rated_puzzle_is_solved_shared_and_counted(new_page):
    page = new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    miss = Attempt("a", 0, "puzzle", listings()[-1].id, "link", "missed")
    kernel_store().add(miss)
    view = Dashboard()
    stage = Stage(page, view)
    page.locator("summary", has_text="More puzzles").click()
    expect(stage.button("Review my misses")).to_contain_text("1 due")
    stage.press("Solve a puzzle")
    expect(page).to_have_url(re.compile("mode=rated"))
    shared = f"http://localhost/?page=puzzles&puzzle={view.scene['address']['puzzle']}"
    expect(page.get_by_label("Share this puzzle", exact=True)).to_have_value(shared)

    while view.scene["outcome"] == "playing":
        choice = choices(view.activity)[0][0]
        stage.press(f"bid {choice}" if isinstance(choice, int) else choice.name)
    expect(page.get_by_role("group", name="How you stand")).to_contain_text("provisional")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    def press_as_click(number, name):
        stage.button(name).dispatch_event("click", {"detail": number})

    # The later clicks of a burst press the same button again, but never one that is new.
    stage.press("Solution")
    stage.messages.clear()
    for number, name in enumerate(["Next card", "Next card", "Retry"], start=1):
        press_as_click(number, name)
        expect(stage.roots).not_to_have_attribute("data-waiting", "")
    assert [message["action"] for message in stage.clicks] == ["forward", "forward"]

    stage.button("Progress").click()
    expect(page.get_by_role("group", name="Totals")).to_contain_text("1 (50%)")
    assert page.console_errors == []
