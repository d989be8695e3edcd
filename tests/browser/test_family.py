"""A family's evening: their own rules, a link to them, and the review of a round from home."""

import re

from playwright.sync_api import expect

from tests.screens import FROM_HOME


def test_rules_are_kept_and_shared_and_a_round_is_reviewed(page, dashboard, new_page):
    page.goto(dashboard.at("?page=game"))
    page.get_by_label("How do the rounds go?").select_option("own")
    page.get_by_label("Cards in each round").fill("3 3 2")
    page.get_by_label("How is trump chosen?").select_option("dealer_card")
    page.get_by_label("How do you score?").select_option("own")
    points = page.get_by_label("For each trick over or under").element_handle()
    points.evaluate("node => node.addEventListener('blur', () => (node.dataset.left = true))")
    points.focus()
    page.keyboard.type("-")
    expect(page.get_by_text("Bid 2 and take 4: you score ?")).to_be_visible()
    page.keyboard.type("0.5")
    expect(page.get_by_text("Bid 2 and take 4: you score -1.")).to_be_visible()
    # It is the same field and was never left, so a phone keeps its keyboard.
    assert points.evaluate("node => node == document.activeElement && !node.dataset.left")
    expect(page.get_by_label("Your rules, in short")).to_contain_text("3 rounds, of 3, 3 and 2")
    page.get_by_text("Share these rules").click()
    link = page.get_by_label("Link to these rules", exact=True).input_value()
    page.get_by_role("button", name="Start this game").click()
    expect(page.get_by_text("Round 1 of 3: 3 cards")).to_be_visible()
    expect(page.get_by_text("the dealer has shown the")).to_be_visible()

    page.goto(dashboard.at("?page=kitchen"))
    expect(page.get_by_label("For each trick over or under")).to_have_value("-0.5")

    friend = new_page(viewport={"width": 360, "height": 740})
    assert "token" not in link
    friend.goto(dashboard.at(f"?{link.partition('?')[2]}"))
    friend.get_by_role("button", name="Play by the rules in this link").click()
    expect(friend.get_by_text("Round 1 of 3: 3 cards")).to_be_visible()

    friend.get_by_role("button", name="Home", exact=True).click()
    friend.get_by_role("button", name="Review a round").click()
    friend.get_by_label("Your round").fill(FROM_HOME)
    expect(friend.get_by_label("Played by")).to_have_value(re.compile("trump=dealer_card"))
    friend.get_by_label("Played by").select_option(label="the classic rules")
    friend.get_by_role("button", name="Open", exact=True).click()
    expect(friend.get_by_role("status")).to_contain_text("You bid 1 and took 3")
    friend.reload()
    expect(friend.get_by_role("status")).to_contain_text("You bid 1 and took 3")
    assert page.console_errors == friend.console_errors == []
