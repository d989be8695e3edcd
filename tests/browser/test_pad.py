"""The score pad on a phone, with a reload and a second tab."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.stage import ADDRESS
from tests.browser.test_two_tabs import Tab
from tests.evenings import NINE


def key(tab, number):
    return tab.page.locator(".oh-dock").get_by_role("button", name=str(number), exact=True)


def test_the_keys_stay_under_the_thumb_and_every_tap_is_kept(new_page):
    one = Tab(new_page(viewport={"width": 360, "height": 640}).context, "?page=pad")
    one.page.get_by_label("Who is playing?").fill(", ".join(["<b>Jo</b>", *NINE]))
    one.button("Start").click()
    expect(key(one, 0)).to_be_in_viewport(ratio=1)
    place = key(one, 0).bounding_box()
    assert place["y"] > 480
    two = Tab(one.page.context, one.page.url.removeprefix(ADDRESS))
    assert one.do(key(one, 1))
    assert not two.do(key(two, 0))
    expect(two.page.get_by_role("alert")).to_contain_text("changed in another tab")
    assert two.do(key(two, 0))
    one.reload()
    expect(one.page.get_by_role("heading", name="Cy bids")).to_be_visible()
    assert all(one.do(key(one, 0)) for _ in range(7))
    expect(one.page.get_by_text("<b>Jo</b> deals, and may not bid 0.")).to_be_visible()
    assert key(one, 0).bounding_box() == place
    assert all(one.do(key(one, number)) for number in (1, 1, *[0] * 9))
    assert one.do("End the evening")
    names = [each.bounding_box() for each in one.page.locator(".oh-runner b").all()]
    assert len(names) == 10
    assert all(a["y"] + a["height"] <= b["y"] for a, b in pairwise(names))
    assert one.page.evaluate("document.documentElement.scrollWidth") <= 360
