"""A challenge in the dashboard, with a reload, a second tab and a friend."""

from playwright.sync_api import expect

from tests import challenges
from tests.browser.stage import ADDRESS
from tests.browser.test_two_tabs import Tab


def move(tab):
    tab.skip()
    return tab.do(tab.page.locator("[data-choice]:enabled").first)


def seen(tab):
    return tab.widgets[0].scene["table"]


def test_a_friends_challenge_is_played_once_whatever_the_tab(page):
    link = challenges.link_of(challenges.finished("<b>Ana</b>"))
    one = Tab(page.context, f"?page=challenge&challenge={link}")
    expect(one.page.get_by_text("the expert and <b>Ana</b> did")).to_be_visible()
    two = Tab(page.context, one.page.url.removeprefix(ADDRESS))
    assert move(one)
    assert not move(two)
    expect(two.page.get_by_role("alert")).to_contain_text("changed in another tab")
    assert all(move(two) for _ in range(2))
    one.reload()
    assert seen(one) == seen(two)
    assert move(one)
    expect(one.page.get_by_role("columnheader", name="<b>Ana</b>")).to_be_visible()
    assert one.do(one.page.locator("td button").last)
    one.reload()
    expect(one.page.get_by_role("status")).to_contain_text("<b>Ana</b> bid 3")
    assert one.do("Close the review")
    expect(one.page.get_by_text("Deal 2 of 5")).to_be_visible()
