"""The manual's two programs with widgets, and a learner's go at each."""

from playwright.sync_api import expect

import ohhell_tutor as oh
from tests.browser.typed_puzzle import button
from tests.manual_pages import blocks, page

PROGRAMS = blocks(page("widgets.md"), "python")


def play_own_game(cell):
    button(cell, "bid 1").click()
    expect(cell).to_contain_text("You play next.")
    hand = cell.get_by_role("group", name="Hand: You").get_by_role("button")
    for left in 1, 0:
        hand.and_(cell.locator(":enabled")).first.click()
        expect(hand).to_have_count(left)
    expect(cell).to_contain_text("The round is over.")


def follow_the_chart(cell):
    def shows(cards):
        hand = cell.get_by_role("group", name="The hand")
        for card in cards.split():
            expect(hand.get_by_role("img", name=oh.Card(card).name)).to_be_attached()
        best = oh.advise(oh.View.from_hand(cards, players=4, seat=0, trump="spades"))[0]
        expect(cell.locator(".oh-root").last).to_contain_text(f"{best.chance:.0%}")

    shows("2S 9H")
    cell.get_by_role("slider").press("End")
    shows("AS 9H")
    button(cell, "king of spades").click()
    shows("AS 9H KS")
