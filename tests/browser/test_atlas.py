"""The atlas in the real dashboard, and on paper."""

import re

from playwright.sync_api import expect


def test_the_atlas_is_listed_and_prints_as_one_card(page, dashboard):
    page.goto(dashboard.at("?page=lessons"))
    page.get_by_role("button", name="Atlas").click()
    card, title = page.locator("[data-sheet]"), page.get_by_role("heading", level=1)
    expect(card).to_contain_text("Count your hand")
    expect(title).to_be_visible()
    page.emulate_media(media="print")
    expect(card).to_be_visible()
    expect(title).to_be_hidden()
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
    paper = page.pdf(format="Letter", margin=margin)  # Shorter than A4.
    assert len(re.findall(rb"/Type\s*/Page\b", paper)) == 1
    assert page.console_errors == []
