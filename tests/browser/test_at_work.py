"""A control that waits for Python shows it, wherever on the page it is."""

from playwright.sync_api import expect

from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage
from tests.browser.test_blocks import Script, form, gallery
from tests.browser.test_table import PHONE, crowded

HOLD_CLICKS = """() => {
  const takes = window.pythonTakes;
  window.held = [];
  window.pythonTakes = (place, message) => ["c", "sync"].includes(message.action)
    ? takes(place, message)
    : new Promise((done) => held.push(() => done(takes(place, message))));
}"""


def is_marked_until_answered(page, key):
    busy = page.locator("[aria-busy=true]")
    expect(busy.locator(".oh-at-work")).to_be_visible()
    expect(
        busy.and_(page.locator(f"[data-key='{key}'], :has(> [data-key='{key}'])"))
    ).to_be_visible()
    expect(page.locator("[aria-live]", has_text="Working…")).to_have_count(1)
    page.evaluate("held.shift()()")
    expect(page.locator("[aria-busy], .oh-at-work")).to_have_count(0)
    expect(page.get_by_text("Working…")).to_have_count(0)


def test_each_kind_of_control_is_marked_while_it_waits(new_page):
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    tiles = {"kind": "tiles", "label": "Go", "tiles": [{"label": "On", "text": "", "action": "on"}]}
    blocks = [block for block in gallery() if block["kind"] in ("form", "cards", "upload")]
    script = Script({"blocks": [*blocks, tiles], **crowded(3, 2, True).shown})
    view = SceneView(script, full_page=True)
    view.reply_seconds = 60
    stage = Stage(page, view)
    page.evaluate(HOLD_CLICKS)
    for key in ("bid 1", "tile On", "small play TD", "redraw null"):
        page.locator(f"[data-key='{key}']").click()
        if key == "bid 1":
            script.shown.update(crowded(3, 2, False).shown)
        is_marked_until_answered(page, key)
    card = page.locator(".oh-pick:enabled").first
    key = card.get_attribute("data-key")
    card.click()
    is_marked_until_answered(page, key)
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"}
    page.locator("input[type=file]").set_input_files(file)
    is_marked_until_answered(page, "upload file")

    # What was typed is reported first, and the answer to that draws the button anew.
    script.shown["blocks"] = [form(help="Changed")]
    page.get_by_label("My cards").fill("AS")
    page.keyboard.press("Enter")
    is_marked_until_answered(page, "ask null")
    expect(stage.roots).to_contain_text("Changed")
    assert page.console_errors == []
