"""The cards that an explanation names are pointed at on the table, whatever the input device."""

from playwright.sync_api import expect

from ohhell_tutor import Position
from ohhell_tutor.widgets import PuzzleTable, Question
from tests.browser.stage import Stage

HANDS = ["JS 8D AD 7C", "7S 5H QD AC", "9S KH 3D TC", "KS 2H 5D QC"]
STRANDED_ACE = Position.from_hands(HANDS, trump="S", bids=[1, 0, 0, 0])


def miss(page):
    stage = Stage(page, PuzzleTable(STRANDED_ACE))
    stage.press("8 of diamonds")
    return stage


def test_a_named_card_rises_at_a_touch(new_page):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    miss(page)
    for code in ("JS", "AD"):
        page.locator(f'.oh-status [data-chip="{code}"]').first.tap()
        expect(page.locator("[data-pointed]")).to_have_attribute("data-card", code)


def test_the_end_of_a_word_is_no_card(page):
    Stage(page, Question("K♠10♥ (2♦) OK♠ 110♥ éA♣ 牌Q♦ 1♣?", {"Yes": "", "No": ""}, right="Yes"))
    expect(page.locator(".oh-chip")).to_have_text(["K♠", "10♥", "2♦"])


def test_the_keyboard_steps_through_the_named_cards(new_page):
    page = new_page(reduced_motion="reduce")
    stage = miss(page)
    stage.button("Show me").focus()
    for key, code in (("Shift+Tab", "8D"), ("ArrowRight", "AD"), ("ArrowRight", "JS")):
        page.keyboard.press(key)
        expect(page.locator("[data-pointed]")).to_have_attribute("data-card", code)
    page.keyboard.press("Tab")
    expect(stage.button("Show me")).to_be_focused()
    expect(page.locator("[data-pointed]")).to_have_count(0)
    assert page.console_errors == []
